"""Time and memory at a usual size and at ten times that size."""

import random
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from harness import counterplay, data, print_table, run_json

# Makes the input for a size in a folder, and returns the command's arguments.
Job = Callable[[int, Path], list[str]]


def records(games: int, folder: Path) -> list[str]:
    file = str(folder / "games.pgn")
    options = ["--games", str(games), "--max-plies", "80", "--seed", "1", "--output", file]
    run_json("match", "chess", "random", "random", *options)
    return ["replay", "chess", file, "--output", str(folder / "games.jsonl")]


def batch(positions: int, folder: Path) -> list[str]:
    file = folder / "batch.txt"
    file.write_text(data("connect4/Test_L3_R1").read_text() * (positions // 1_000))
    return ["solve", "connect4", "--batch", str(file)]


def grid(cells: int, folder: Path) -> list[str]:
    """Corner to corner, with a fifth of the inner cells blocked."""
    side, rng, file = int(cells**0.5), random.Random(1), folder / "grid.map"
    inner = ["." + "".join(rng.choices("....@", k=side - 2)) + "." for _ in range(side - 2)]
    header = ["type octile", f"height {side}", f"width {side}", "map"]
    file.write_text("\n".join([*header, "." * side, *inner, "." * side]))
    ends = ["--start", "0,0", "--goal", f"{side - 1},{side - 1}"]
    return ["puzzle", "grid", "--file", str(file), *ends]


def facts(count: int, folder: Path) -> list[str]:
    program, file = folder / "chain.clp", folder / "chain.fct"
    program.write_text("(defrule skip (edge ?a ?b) (edge ?b ?c) => (assert (hop ?a ?c)))")
    file.write_text("".join(f"(edge {at} {at + 1})\n" for at in range(count)))
    return ["rules", str(program), "--facts", str(file)]


def actors(count: int, _: Path) -> list[str]:
    return ["life", "run", "--population", str(count), "--days", "1", "--threads", "1"]


def matches(games: int, folder: Path) -> list[str]:
    options = ["--games", str(games), "--output", str(folder / "games.jsonl")]
    return ["match", "connect4", "random", "random", *options]


JOBS: list[tuple[str, Job, int]] = [
    ("PGN games converted", records, 2_000),
    ("positions in a batch", batch, 10_000),
    ("cells of a map", grid, 1_000_000),
    ("facts joined", facts, 40_000),
    ("actors for a day", actors, 1_000),
    ("games of a match", matches, 10_000),
]


def measure(job: Job, size: int) -> tuple[float, float]:
    """The processor seconds and peak MiB of the command alone."""
    with TemporaryDirectory() as folder:
        command = [counterplay(), *job(size, Path(folder))]
        # A direct child's peak would start at this process's own, which making inputs inflates.
        timed = ["/usr/bin/time", "--format", "%U %S %M", *command]
        done = subprocess.run(timed, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit(f"{' '.join(command)} failed: {done.stderr.decode()}")
    user, system, kib = map(float, done.stderr.split()[-3:])
    return user + system, kib / 1024


def main() -> None:
    rows = []
    for name, job, size in JOBS:
        (time, memory), (time10, memory10) = measure(job, size), measure(job, 10 * size)
        costs = [f"{time:.2f} s, {memory:.0f} MiB", f"{time10:.2f} s, {memory10:.0f} MiB"]
        rows.append([f"{size:,} {name}", *costs])
    print_table(["job", "at this size", "at ten times"], rows)


if __name__ == "__main__":
    main()
