"""Manners and Waltz against CLIPS, through clipspy.

The programs are the `examples` folder of the CLIPS distribution; give its path.
"""

import argparse
import time
from contextlib import suppress
from pathlib import Path

import clips

from harness import print_table, processor_time, run_json

RUNS = 5


class Silence(clips.Router):  # type: ignore[misc]
    """Takes what the programs print."""

    def query(self, name: str) -> bool:
        return name == "stdout"

    def write(self, name: str, message: str) -> None:
        pass


def theirs(program: Path, facts: Path) -> tuple[float, int]:
    """The seconds from loading to the last firing, and the firings."""
    environment = clips.Environment()
    environment.add_router(Silence("silence", 50))
    began = time.process_time()
    # Waltz defines `atan2`, which CLIPS now has itself; it says so, and loads the rest.
    with suppress(clips.CLIPSError):
        environment.load(str(program))
    environment.reset()
    environment.load_facts(str(facts))
    fired = environment.run()
    return time.process_time() - began, fired


def ours(program: Path, facts: Path) -> tuple[float, int]:
    """The same, for the whole process."""
    began = processor_time()
    fired = run_json("rules", str(program), "--facts", str(facts))[0]["fired"]
    return processor_time() - began, fired


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("examples", type=Path)
    examples = parser.parse_args().examples
    rows = []
    for name, size in [("manners", 64), ("manners", 128), ("waltz", 25), ("waltz", 50)]:
        files = examples / name / f"{name}.clp", examples / name / f"{name}{size}.fct"
        (we, fired), (they, expected) = (
            min(run(*files) for _ in range(RUNS)) for run in (ours, theirs)
        )
        rows.append(
            [
                f"{name} {size}",
                f"{fired:,}",
                f"{expected:,}",
                f"{we:.2f} s",
                f"{they:.2f} s",
                f"{we / they:.2f}",
            ]
        )
    print_table(["program", "firings", "in CLIPS", "Counterplay", "CLIPS", "ratio"], rows)


if __name__ == "__main__":
    main()
