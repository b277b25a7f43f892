"""What the engines answer. The fields are those of the command line's JSON."""

import html
from dataclasses import dataclass, field
from typing import Any, Literal

from . import _native
from ._wire import Path

Verdict = Literal["win", "loss", "draw", "unknown"]


@dataclass(frozen=True, kw_only=True)
class Report:
    """A player's move. Scores take the mover's view, and `score_kind` gives their unit."""

    best: str
    score: float | None
    score_kind: Literal["exact", "bound", "points", "expected", "unknown"]
    outcome: Verdict
    plies: int | None
    proven: bool
    line: list[str]
    depth: int
    nodes: int
    stop: str
    reason: str | None
    budget_reached: float | None = field(default=None, compare=False)
    """From a level whose time ran out: the share of its budget that it reached."""
    visits: dict[str, int] = field(default_factory=dict)
    """From a Monte Carlo search: how often it tried each move at the root."""
    lines: "list[Report] | None" = None
    """If `lines` were asked for: a report on each of the best moves, this one first."""
    seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Proof:
    """The solver's verdict for the mover. After a limit it is "unknown", and `best` is a guess."""

    outcome: Verdict
    score: float | None
    plies: int | None
    best: str | None
    line: list[str] | None
    nodes: int
    stop: str
    seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Equilibrium:
    """What `solve` finds in a game with secrets. After a limit it is the best so far."""

    value: float
    """For seat 0."""
    exploitability: float | None
    """The mean gain of the two best responses; None if the tree is too large for them."""
    information_sets: int
    iterations: int
    algorithm: str
    stop: str
    seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Check:
    """What the rules checker found. It is true if that is nothing, in at least one whole game."""

    ok: bool
    fault: str | None
    hook: str | None
    moves: list[str] | None
    games: int | None = None
    """Without a fault: the games played to the end."""
    positions: int | None = None
    """The positions checked."""
    skipped: int | None = None
    """The positions that were only played through, to save time."""
    solved: int | None = None
    stop: str | None = None

    def __bool__(self) -> bool:
        return self.ok


@dataclass(frozen=True, kw_only=True, repr=False)
class Picture:
    """A drawing as text, as SVG and, for a search, as a page to step through."""

    text: str
    svg: str
    html: str | None
    steps: str | None = None
    """For a search: a numbered sentence for each of its first 10,000 steps, and for the last."""

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes the form that the file's ending names: .svg, .png, .pdf, .html or .txt.

        Without `overwrite`, it replaces only one of our pictures.
        """
        _native.save_picture(path, self.text, self.svg, self.html, overwrite)

    def __repr__(self) -> str:
        return self.text

    def _repr_svg_(self) -> str:
        return self.svg

    def _repr_html_(self) -> str | None:
        # The frame keeps the page's keys, styles and names apart from those of the notebook.
        return self.html and (
            '<iframe title="A search, step by step" sandbox="allow-scripts" '
            f'style="width:100%;height:680px;border:0" srcdoc="{html.escape(self.html)}"></iframe>'
        )


@dataclass(frozen=True, kw_only=True)
class Explanation:
    """A search, with its picture."""

    algorithm: str
    value: float | None
    best: str | None
    line: list[str]
    depth: int | None
    nodes: int
    stop: str
    leaves_visited: int
    leaves_pruned: int | None
    leaves: list[float] = field(default_factory=list)
    """In a typed tree: the first 100 values visited."""
    compared: "Explanation | None" = None
    """The second search of a comparison. The first one's picture shows both."""
    nodes_saved: int | None = None
    """This search's nodes minus those of the second."""
    picture: Picture = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.picture.svg

    def _repr_html_(self) -> str | None:
        return self.picture._repr_html_()


@dataclass(frozen=True, kw_only=True)
class Milestone:
    """A point of a learning curve.

    Where `trials` games were played against the best untrained engine, `elo` is the lead over it,
    or `gain` for a player alone, with a 95% interval from `low` to `high`.
    """

    games: int
    moves: int
    score: float
    seconds: float = field(compare=False)
    elo: float | None = field(default=None, compare=False)
    gain: float | None = field(default=None, compare=False)
    low: float | None = field(default=None, compare=False)
    high: float | None = field(default=None, compare=False)
    trials: int | None = field(default=None, compare=False)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """A game of a contest. Its lists are in the order in which the players were named."""

    number: int
    players: list[str]
    seats: list[int]
    returns: list[float]
    moves: list[str]
    position: str
    ending: str
    reason: str | None


@dataclass(frozen=True, kw_only=True)
class Standing:
    """A player's results. The ends of intervals are at 95%, and None where there is none."""

    player: str
    games: int
    wins: int
    draws: int
    losses: int
    forfeits: int
    score: float | None
    mean: float | None
    """The mean payoff in a game."""
    mean_low: float | None
    mean_high: float | None
    elo: float | None
    elo_low: float | None
    elo_high: float | None


@dataclass(frozen=True, kw_only=True)
class Standings:
    """The end of a match or a tournament."""

    standings: list[Standing]
    """Best first."""
    first: Standing | None
    """In a match: the first named player, rated against the rest."""
    games: int
    distinct: int
    counted: int
    """The games that the figures rest on: all but the repeats of deterministic players."""
    openings: str | None
    """How the games began, in words."""
    distinct_openings: int
    random_plies: int | None
    """The most in any opening."""
    pentanomial: list[int] | None
    """In a match of two: the pairs in which the first player took 0, ½, 1, 1½ and 2 points."""
    played: list[Outcome] = field(repr=False)
    seed: int
    warnings: list[str]
    sprt: dict[str, Any] | None

    def _repr_html_(self) -> str:
        columns = ["player", "games", "wins", "draws", "losses", "score", "elo"]

        def cell(value: object) -> str:
            return html.escape(
                f"{value:.3g}" if isinstance(value, float) else "" if value is None else str(value)
            )

        rows = [columns] + [[getattr(row, name) for name in columns] for row in self.standings]
        lines = ("".join(f"<td>{cell(value)}</td>" for value in row) for row in rows)
        return f"<table><tr>{'</tr><tr>'.join(lines)}</tr></table>"


@dataclass(frozen=True, kw_only=True)
class Answer:
    """A puzzle's solution, or why there is none."""

    solved: bool
    outcome: str
    cost: float | None
    steps: list[str]
    path: list[Any]
    """For a puzzle written in Python: the states, from the start to the goal."""
    optimal: bool
    solutions: int | None
    algorithm: str
    expanded: int
    stop: str
    reason: str | None
    picture: Picture = field(repr=False)
    seconds: float = field(compare=False)

    def _repr_svg_(self) -> str:
        return self.picture.svg

    def _repr_html_(self) -> str | None:
        return self.picture._repr_html_()


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A plan. If none is found and `stop` is "finished", there is none."""

    solved: bool
    cost: int | None
    steps: list[str]
    optimal: bool
    expanded: int
    stop: str
    seconds: float = field(compare=False)


@dataclass(frozen=True, kw_only=True)
class Validity:
    """Whether a plan works. `step` counts from 1, and is None if it is the goal that fails."""

    valid: bool
    cost: int | None
    step: int | None
    reason: str | None

    def __bool__(self) -> bool:
        return self.valid
