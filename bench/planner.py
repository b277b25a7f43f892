"""The planner against Fast Downward: A* with LM-cut, and LAMA's first plan."""

import csv
import importlib.util
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from harness import data, print_table, processor_time, run_json


@dataclass
class Timing:
    """Processor seconds of the whole run, and the search's own."""

    total: float
    search: float


def fast_downward() -> Path:
    """Its driver, found without importing the package, which needs a larger library."""
    package = importlib.util.find_spec("up_fast_downward")
    if package is None or package.origin is None:
        sys.exit("up-fast-downward is missing; pip install -r bench/requirements.txt")
    return Path(package.origin).parent / "downward" / "fast-downward.py"


def theirs(files: list[str], heuristic: str | None) -> Timing:
    options = (
        [*files, "--search", f"astar({heuristic}())"]
        if heuristic
        else ["--alias", "lama-first", *files]
    )
    with tempfile.TemporaryDirectory() as folder:
        began = processor_time()
        command = [sys.executable, str(fast_downward()), *options]
        log = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout
    return Timing(processor_time() - began, float(re.findall(r"Search time: ([\d.]+)s", log)[-1]))


def ours(files: list[str], least: int | None) -> Timing:
    began = processor_time()
    report = run_json("plan", *files, *([] if least is None else ["--optimal"]))[0]
    timing = Timing(processor_time() - began, report["seconds"])
    verdict = run_json("plan", *files, "--validate", "-", stdin="\n".join(report["steps"]))[0]
    if not verdict["valid"] or least not in (None, report["cost"]):
        sys.exit(f"{files[1]}: wrong plan")
    return timing


def row(name: str, we: float, they: float) -> list[str]:
    return [name, f"{we:.2f} s", f"{they:.2f} s", f"{we / they:.2f}"]


def main() -> None:
    runs: dict[str, list[tuple[str, Timing, Timing]]] = {"greedy": [], "optimal": []}
    with data("pddl/expected.tsv").open() as table:
        for case in csv.DictReader(table, delimiter="\t"):
            files = [
                str(data(f"pddl/{case['domain']}/{case[key]}"))
                for key in ("domain_file", "problem")
            ]
            name = f"{case['domain']} {Path(case['problem']).stem}"
            runs["greedy"].append((name, ours(files, None), theirs(files, None)))
            if case["optimal_cost"].isdigit():
                least, heuristic = int(case["optimal_cost"]), case["optimal_heuristic"]
                runs["optimal"].append((name, ours(files, least), theirs(files, heuristic)))
    rows = [
        row(
            f"all {len(timed)} {kind}",
            sum(run[1].total for run in timed),
            sum(run[2].total for run in timed),
        )
        for kind, timed in runs.items()
    ]
    hardest = sorted(runs["optimal"], key=lambda run: -run[2].search)[:5]
    rows += [row(f"{name}, search alone", we.search, they.search) for name, we, they in hardest]
    print_table(["problems", "Counterplay", "Fast Downward", "ratio"], rows)


if __name__ == "__main__":
    main()
