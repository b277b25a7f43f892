"""The life simulation. A world is the path of its file, or None for the bundled town."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _native
from ._wire import Path, build

__all__ = ["Entry", "Finding", "Study", "Town", "study"]

DAY = 24 * 60
CONTROLLERS = ("utility", "rules", "planner")


def _or_all_cores(threads: int | None) -> int:
    return threads or os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A line of an actor's diary. `reason` is a sentence, and `detail` has its numbers."""

    tick: int
    actor: str
    kind: str
    text: str
    reason: str | None
    says: str | None
    detail: str | None = None


class Town:
    """A world in motion. With `keep_journal` it keeps what happens, and why, for `take_journal`."""

    def __init__(
        self,
        world: Path | None = None,
        *,
        seed: int = 0,
        population: int | None = None,
        controller: Path | None = None,
        keep_journal: bool = False,
        encoding: str | None = None,
    ) -> None:
        scenario = _native.scenario(
            world, seed, population, None if controller is None else os.fspath(controller), encoding
        )
        self._native = _native.Town(scenario, keep_journal)

    @classmethod
    def resume(cls, path: Path, *, tick: int | None = None, keep_journal: bool = False) -> "Town":
        """The town at the end of a save, or forked from it at an earlier tick."""
        town = cls.__new__(cls)
        town._native = _native.Town.resume(_native.read_text(path), tick, keep_journal)
        return town

    def _get(self, name: str) -> Any:
        return json.loads(self._native.get(name))

    @property
    def tick(self) -> int:
        """The minutes that have passed."""
        return int(self._get("tick"))

    @property
    def hash(self) -> str:
        """Stands for the whole state."""
        return str(self._get("hash"))

    @property
    def actors(self) -> list[str]:
        """Everybody's name."""
        return list(self._get("actors"))

    @property
    def due(self) -> list[str]:
        """Who is idle. Their controllers choose for them at the next tick, unless you do."""
        return list(self._get("due"))

    def run(self, *, days: float = 0, ticks: int = 0, threads: int | None = None) -> None:
        """Lets time pass. Districts share `threads`, by default one a core, with the same hash."""
        self._native.run(round(days * DAY) + ticks, _or_all_cores(threads))

    def choose(self, actor: str, action: str) -> None:
        """Sets what an actor does next, such as "cook@stove"; that interrupts a busy one."""
        self._native.choose(actor, action)

    def portrait(self, actor: str) -> dict[str, Any]:
        """An actor's needs, mood, skills, relations, `actions`, `locked`, `reason` and `diary`."""
        return dict(json.loads(self._native.portrait(actor)))

    def take_journal(self) -> list[Entry]:
        """The entries since the last call."""
        names = self.actors
        return [build(Entry, entry, actor=names[entry["actor"]]) for entry in self._get("journal")]

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes a save. Without `overwrite`, it replaces only a saved town."""
        self._native.save(path, overwrite)

    def __repr__(self) -> str:
        return f"<Town of {len(self.actors)} on {self._get('date')}>"


@dataclass(frozen=True, kw_only=True)
class Finding:
    """An estimate with its 95% interval, or a `note` of why there is none: "not reached"."""

    controller: str
    measure: str
    skill: str | None
    value: float | None
    low: float | None
    high: float | None
    began: int | None
    censored: int | None
    completions: int | None = None
    method: str = ""
    note: str | None = None


@dataclass(frozen=True, kw_only=True, repr=False)
class Study:
    """A study's findings, and the same as tables, as CSV and as a page with charts.

    `best` is the controller that the `conclusion` names, or None if it is too close to tell.
    """

    findings: list[Finding]
    text: str
    csv: str
    html: str = field(compare=False)
    conclusion: str = ""
    best: str | None = None

    def __repr__(self) -> str:
        return self.text


def scenarios_of(
    world: Path | None,
    controllers: Sequence[Path],
    seed: int,
    population: int | None,
    encoding: str | None,
) -> list[str]:
    return [
        _native.scenario(world, seed, population, os.fspath(controller), encoding)
        for controller in controllers
    ]


def study_of(report: str) -> Study:
    found = json.loads(report)
    return build(Study, found, findings=[build(Finding, finding) for finding in found["findings"]])


def study(
    world: Path | None = None,
    *,
    runs: int = 20,
    days: int = 30,
    controllers: Sequence[Path] = CONTROLLERS,
    seed: int = 0,
    population: int | None = None,
    threads: int | None = None,
    encoding: str | None = None,
) -> Study:
    """Compares controllers on the same seeds: which skills, how fast, and by which mode."""
    native = _native.Study(scenarios_of(world, controllers, seed, population, encoding), runs, days)
    return study_of(native.report(native.run(_or_all_cores(threads))))
