"""What the benchmarks share: finding the product and the data, running it, and printing ratios."""

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent

Json = dict[str, Any]


@cache
def counterplay() -> str:
    """The binary named by COUNTERPLAY, or else a fresh release build."""
    if given := os.environ.get("COUNTERPLAY"):
        return given
    subprocess.run(["cargo", "build", "--release", "-p", "counterplay-cli"], cwd=ROOT, check=True)
    return str(ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / "release" / "counterplay")


def data(relative: str) -> Path:
    """A file under COUNTERPLAY_DATA, or else under ../shared/data. Exits if it is missing."""
    path = Path(os.environ.get("COUNTERPLAY_DATA", ROOT.parent / "shared" / "data")) / relative
    if not path.exists():
        sys.exit(f"{path} is missing; set COUNTERPLAY_DATA to the folder that holds {relative}")
    return path


def run_json(*arguments: str, stdin: str | None = None, program: str | None = None) -> list[Json]:
    """The objects that a command prints with --json. Exits if the command refuses its input."""
    command = [program or counterplay(), *arguments, "--json"]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed: {done.stderr.strip()}")
    return [json.loads(line) for line in done.stdout.splitlines()]


def processor_time() -> float:
    """Seconds that this process and its finished children have run, whatever else is running."""
    counterplay()  # A build must be over before any clock starts.
    return sum(os.times()[:4])


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    """Prints a Markdown table, with its columns lined up."""
    cells = [[str(cell) for cell in row] for row in [header, *rows]]
    widths = [max(len(row[column]) for row in cells) for column in range(len(header))]
    cells.insert(1, ["-" * width for width in widths])
    for row in cells:
        padded = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print("| " + " | ".join(padded) + " |", flush=True)
