"""The life simulation's speed on one thread and on two, and the time that a save takes to open."""

import tempfile
import time
from pathlib import Path

from harness import Json, print_table, processor_time, run_json

TRIES = 3


def timed(*arguments: str) -> tuple[Json, float, float]:
    """The last line of a `life` command, and its least processor time and time by the clock."""
    used, passed = [], []
    for _ in range(TRIES):
        began, clock = processor_time(), time.perf_counter()
        [*_, last] = run_json("life", *arguments)
        used.append(processor_time() - began)
        passed.append(time.perf_counter() - clock)
    return last, min(used), min(passed)


def crowd(controller: str, population: int, days: int) -> list[str]:
    """One thread is timed by the processor. Two are timed by the clock, on quiet cores."""
    options = f"run --controller {controller} --population {population} --days {days}".split()
    alone, seconds, _ = timed(*options, "--threads", "1")
    shared, _, clock = timed(*options, "--threads", "2")
    if alone["hash"] != shared["hash"]:
        raise SystemExit(f"{controller}: the hash depends on the threads")
    rates = [f"{alone['ticks'] * population / each / 1e6:.1f}M" for each in (seconds, clock)]
    decisions, neglect = f"{alone['decisions'] / seconds:,.0f}", f"{alone['neglect']:.2%}"
    return [controller, f"{population:,}", str(days), *rates, decisions, neglect]


def opening(days: int) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        save = Path(folder, "town.life")
        run_json("life", "run", "--controller", "utility", "--days", str(days), "--save", str(save))
        *_, clock = timed("run", "--resume", str(save), "--days", "0")
        return [f"{days:,}", f"{save.stat().st_size / 1e6:.1f} MB", f"{clock * 1000:.0f} ms"]


def main() -> None:
    crowds = [
        ("utility", 1_000, 10),
        ("utility", 10_000, 10),
        ("planner", 1_000, 2),
        ("rules", 1_000, 2),
    ]
    header = [
        "controller",
        "actors",
        "days",
        "actor-ticks a second",
        "on two threads",
        "decisions a second",
        "worst need critical",
    ]
    print_table(header, [crowd(*each) for each in crowds])
    print_table(["age in days", "save", "opens in"], [opening(days) for days in (3, 365, 3_650)])
    began = processor_time()
    run_json("life", "study", "--controller", "utility", "--runs", "100", "--days", "30")
    print(f"100 runs of 30 days: {processor_time() - began:.1f} s of processor time")


if __name__ == "__main__":
    main()
