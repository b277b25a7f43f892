"""The planner against Fast Downward: A* with LM-cut, and LAMA's first plan.

With no arguments it compares their times. With `--coverage` it counts the problems that each
solves, of the first three in every domain of aibasel/downward-benchmarks.
"""

import argparse
import csv
import importlib.util
import json
import re
import resource
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from pathlib import Path

from harness import counterplay, data, print_table, processor_time, run_json

PROBLEMS_PER_DOMAIN = 3
SECONDS = 5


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


def compare_times() -> None:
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


@dataclass
class Attempt:
    """Processor seconds, children included, and the plan if one was found in time."""

    seconds: float
    steps: list[str] | None


def first_problems(folder: Path) -> Iterator[tuple[str, list[str]]]:
    """The name and the two files of each domain's first problems, in the order of their names."""
    for domain in sorted(path for path in folder.resolve().iterdir() if path.is_dir()):
        problems = sorted(path for path in domain.glob("*.pddl") if "domain" not in path.name)
        for problem in problems[:PROBLEMS_PER_DOMAIN]:
            name = problem.name
            names = [f"domain_{name}", f"domain-{name}", f"{name[:3]}-domain.pddl", "domain.pddl"]
            own = next(domain / name for name in names if (domain / name).exists())
            yield f"{domain.name}/{problem.stem}", [str(own), str(problem)]


def limited(command: list[str], seconds: int, folder: str | None = None) -> tuple[float, str]:
    """The processor time and the output of a command whose processes each get `seconds`."""

    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))

    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    began = spent()
    done = subprocess.run(
        command, cwd=folder, preexec_fn=limit, capture_output=True, text=True, check=False
    )
    return spent() - began, done.stdout


def their_attempt(files: list[str]) -> Attempt:
    # The driver rounds down what is left for its search, so it gets a second more than counts.
    options = ["--overall-time-limit", f"{SECONDS + 1}s", "--alias", "lama-first", *files]
    with tempfile.TemporaryDirectory() as folder:
        seconds, _ = limited([sys.executable, str(fast_downward()), *options], SECONDS + 1, folder)
        plan = Path(folder, "sas_plan")
        if seconds > SECONDS or not plan.exists():
            return Attempt(seconds, None)
        return Attempt(seconds, [line for line in plan.read_text().splitlines() if line[0] == "("])


def our_attempt(files: list[str], validator: str) -> Attempt:
    seconds, output = limited([counterplay(), "plan", *files, "--json"], SECONDS)
    if seconds > SECONDS or not output.endswith("\n") or not json.loads(output)["solved"]:
        return Attempt(seconds, None)
    steps = json.loads(output)["steps"]
    with tempfile.TemporaryDirectory() as folder:
        domain, plan = Path(folder, "domain.pddl"), Path(folder, "plan")
        # VAL takes some names of variables, such as `?after`, for keywords.
        domain.write_bytes(Path(files[0]).read_bytes().replace(b"?", b"?v-"))
        plan.write_text("".join(f"{step}\n" for step in steps))
        command = [validator, str(domain), files[1], str(plan)]
        verdict = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    if "Plan valid" not in verdict:
        sys.exit(f"{files[1]}: VAL does not accept the plan\n{verdict}")
    return Attempt(seconds, steps)


def kept_attempts(path: Path) -> dict[str, Attempt]:
    lines = path.read_text().splitlines() if path.exists() else []
    return {name: Attempt(**fields) for name, fields in map(json.loads, lines)}


def compare_coverage(folder: Path, results: Path, planners: list[str]) -> None:
    """Makes the attempts that `results` lacks. To repeat one, delete its line there."""
    validator = shutil.which("Validate") or ""
    if "ours" in planners and not validator:
        sys.exit("`Validate`, of the plan validator VAL (KCL-Planning/VAL), is not on the PATH")
    results.mkdir(parents=True, exist_ok=True)
    problems = dict(first_problems(folder))
    for planner in planners:
        path = results / f"{planner}.jsonl"
        for name in sorted(problems.keys() - kept_attempts(path).keys()):
            files = problems[name]
            attempt = our_attempt(files, validator) if planner == "ours" else their_attempt(files)
            with path.open("a") as kept:
                print(json.dumps([name, asdict(attempt)]), file=kept)
    print_coverage(list(problems), results)


def print_coverage(names: list[str], results: Path) -> None:
    kept = [kept_attempts(results / f"{planner}.jsonl") for planner in ("ours", "theirs")]
    solved = [
        {name for name in names if name in own and own[name].steps is not None} for own in kept
    ]
    both = solved[0] & solved[1]
    rows: list[list[object]] = [[f"solved, of {len(names)}", *map(len, solved)]]
    seconds = (f"{sum(own[name].seconds for name in both):.0f}" for own in kept)
    rows.append([f"seconds for the {len(both)} that both solve", *seconds])
    rows.append(["steps in those", *(sum(len(own[n].steps or []) for n in both) for own in kept)])
    for name in sorted(solved[0] ^ solved[1]):
        rows.append([name, *("solved" if name in own else "" for own in solved)])
    print_table(["", "Counterplay", "Fast Downward"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--coverage", type=Path, metavar="FOLDER", help="the collection")
    parser.add_argument("--results", type=Path, metavar="FOLDER", help="keep and reuse attempts")
    parser.add_argument("--only", choices=["ours", "theirs"], help="run one of the planners")
    arguments = parser.parse_args()
    if arguments.coverage is None:
        return compare_times()
    with tempfile.TemporaryDirectory() as scratch:
        planners = [arguments.only] if arguments.only else ["ours", "theirs"]
        compare_coverage(arguments.coverage, arguments.results or Path(scratch), planners)


if __name__ == "__main__":
    main()
