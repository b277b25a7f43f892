"""A match, and its players."""

import json
import os
import random
import warnings
from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _native
from ._rules import rules_of
from ._wire import Limits, Path, build, settings
from .game import Game
from .perspective import Perspective, Step, board_text
from .results import Check, Equilibrium, Explanation, Milestone, Proof, Report
from .teaching import explanation

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Match:
    """A game in progress. Moves are named by text.

    `game` is a spec such as "connect4:width=6", a game file such as "hornets.wasm", or an instance
    of a `Game`, whose rules are compiled unless `compiled` is false. `encoding` is that of the
    player files and books that its players read.

    In a game with secrets a match knows all, as a referee does, but draws only what a spectator
    sees. Show a seat its `perspective`.
    """

    def __init__(
        self,
        game: "str | Game[Any, Any]",
        position: str | None = None,
        moves: "str | Iterable[object]" = (),
        *,
        encoding: str | None = None,
        compiled: bool = True,
    ) -> None:
        self.game = game
        rules = game if isinstance(game, str) else rules_of(game, compiled)
        self._interpreter = (
            rules["compiled"][1] if isinstance(rules, dict) and rules["compiled"] else None
        )
        self._native = _native.Match(rules, position, encoding)
        if isinstance(moves, str):
            self._native.play_list(moves)
        else:
            for move in moves:
                self.play(move)

    def _with(self, native: _native.Match) -> "Match":
        other = Match.__new__(Match)
        other.game, other._native, other._interpreter = self.game, native, self._interpreter
        return other

    def _get(self, name: str, seat: int | None = None) -> Any:
        return json.loads(self._native.get(name, seat))

    @property
    def seats(self) -> int:
        """The number of players."""
        return int(self._get("seats"))

    @property
    def to_move(self) -> int | Literal["chance"] | None:
        """A seat from 0, "chance", or None at the end."""
        mover: int | Literal["chance"] | None = self._get("to_move")
        return mover

    @property
    def is_over(self) -> bool:
        """Whether the game has ended."""
        return self.to_move is None

    @property
    def moves(self) -> list[str]:
        """The legal moves."""
        return list(self._get("moves"))

    @property
    def odds(self) -> list[float] | None:
        """The probability of each of `moves`, when chance is to move."""
        odds: list[float] | None = self._get("odds")
        return odds

    @property
    def returns(self) -> list[float] | None:
        """Each seat's payoff, once the game is over."""
        returns: list[float] | None = self._get("returns")
        return returns

    @property
    def position(self) -> str:
        """The position in the game's notation, or else the moves played."""
        return str(self._get("position"))

    @property
    def history(self) -> list[str]:
        """The moves played."""
        return list(self._get("history"))

    @property
    def board(self) -> dict[str, Any]:
        """The board as data: `columns`, `rows`, `cells` and `notes`, as the server sends it."""
        return dict(self._get("board"))

    @property
    def state(self) -> Any:
        """The state of a game written in Python; None for a bundled one."""
        if self._interpreter is None:
            return self._native.state()
        return self._interpreter.state(self._native.position_bytes())

    @property
    def is_compiled(self) -> bool:
        """Whether the moves are found and played by machine code, and not by the interpreter."""
        return isinstance(self.game, str) or self._interpreter is not None

    @property
    def has_secrets(self) -> bool:
        """Whether the game has hidden information or simultaneous moves."""
        return bool(self._get("has_secrets"))

    def perspective(self, seat: int | None = None) -> Perspective:
        """All that `seat` may be shown, or a spectator."""
        seen = self._get("perspective", seat)
        steps = [build(Step, step) for step in seen["steps"]]
        return build(Perspective, seen, steps=steps, svg=self._get("svg", seat))

    def information_state(self, seat: int | None = None) -> str:
        """What `seat` has learned from each move. It names the information set."""
        return str(self._get("information_state", seat))

    def imagined(self, seat: int | None = None, *, seed: int = 0) -> "Match":
        """A match that `seat` cannot tell from this one, drawn from what it knows alone."""
        return self._with(self._native.imagined(seat, seed))

    def play(self, move: object) -> str:
        """Plays a move, given by name or as a Python game's own value, and returns its name."""
        return self._native.play(self._name_of(move))

    def _name_of(self, move: object) -> str:
        if not isinstance(self.game, str) and (not isinstance(move, str) or move not in self.moves):
            move = (
                self.game.move_name(self.state, move)
                if not self.is_over and move in self.game.moves(self.state)
                else move
            )
        return str(move)

    def play_random(self, rng: random.Random | None = None) -> str | None:
        """Plays a move drawn by lot; for chance, by its odds."""
        return self._native.play_random((rng or random).getrandbits(64))

    def undo(self) -> str | None:
        """Takes back the last move and returns its name."""
        return self._native.undo()

    def copy(self) -> "Match":
        """A copy that goes its own way."""
        return self._with(self._native.copy())

    def save(self, path: Path, *, overwrite: bool = False) -> None:
        """Writes a record, in the format that the file's ending names.

        Without `overwrite`, it replaces only records of this game that have no annotations.
        """
        self._native.save(path, overwrite)

    def analyze(
        self,
        player: Path | None = None,
        *,
        weights: Path | None = None,
        lines: int | None = None,
        seed: int = 0,
        **limits: "Unpack[Limits]",
    ) -> Report:
        """Asks a new player for its move: by default, the engine that fits the game.

        It judges by `weights` from `train`, if given. With `lines`, the report has that many of the
        best moves.
        """
        match = self
        if weights is not None:
            match = self._with(self._native.with_weights(weights))
            if not match._get("has_weights"):
                unused = f"{os.fspath(weights)} lost its trial games, so it is not used"
                warnings.warn(unused, stacklevel=2)
        chooser = Player(match, player or match._get("engine"), seed=seed)
        return chooser.choose(match, lines=lines, **limits)

    @overload
    def solve(
        self, *, threads: int = 1, weights: Path | None = None, **limits: "Unpack[Limits]"
    ) -> Proof: ...

    @overload
    def solve(
        self,
        *,
        exploitability: float | None = None,
        algorithm: str | None = None,
        seed: int = 0,
        output: Path | None = None,
        overwrite: bool = False,
        **limits: "Unpack[Limits]",
    ) -> Equilibrium: ...

    def solve(
        self,
        *,
        threads: int = 1,
        weights: Path | None = None,
        exploitability: float | None = None,
        algorithm: str | None = None,
        seed: int = 0,
        output: Path | None = None,
        overwrite: bool = False,
        **limits: "Unpack[Limits]",
    ) -> Proof | Equilibrium:
        """Proves who wins with best play, in a game of two without chance.

        `weights` from `train` order its moves, which changes the time but not the result.

        In a game with secrets, or given `exploitability`, `algorithm` or `output`, it finds an
        equilibrium instead, and writes its strategy to `output`. Without `overwrite`, that may
        replace only a strategy.
        """
        if not self.has_secrets and (exploitability, algorithm, output) == (None, None, None):
            guide = None if weights is None else os.fspath(weights)
            return build(Proof, self._native.solve(settings(limits), threads, guide))
        if weights is not None:
            raise ValueError("an equilibrium is found without weights")
        path = None if output is None else os.fspath(output)
        found = self._native.equilibrium(
            settings(limits), algorithm, exploitability, seed, path, overwrite
        )
        return build(Equilibrium, found)

    def perft(self, depth: int) -> int:
        """Counts the move sequences of exactly this length."""
        return int(self._native.perft(depth))

    def check(
        self, games: int | None = None, *, seed: int = 0, **limits: "Unpack[Limits]"
    ) -> Check:
        """Looks for faults in the rules, in 100 random games or as many as are asked for.

        Given neither `games` nor a limit, it stops after 7 seconds.
        """
        return build(Check, self._native.check(games, seed, settings(limits)))

    def adopt(self, path: Path, **limits: "Unpack[Limits]") -> None:
        """Marks weights, a book or a strategy as made for the present edition of the rules."""
        self._native.adopt(path, settings(limits))

    def explain(
        self,
        algorithm: str | None = None,
        *,
        compare: str | None = None,
        symmetry: bool = False,
        width: int | None = None,
        seed: int = 0,
        **limits: "Unpack[Limits]",
    ) -> Explanation:
        """Pictures a search of this position, and beside it a second one to `compare`.

        With `symmetry`, one move stands for its mirror images. The still picture is up to `width`
        nodes wide.
        """
        terms = settings(
            limits, algorithm=algorithm, compare=compare, symmetry=symmetry, width=width, seed=seed
        )
        return explanation(json.loads(self._native.explain(terms)))

    def train(
        self,
        output: Path,
        method: str = "auto",
        *,
        games: int | None = None,
        time: float | None = None,
        player: str | None = None,
        threads: int = 1,
        seed: int = 0,
        resume: bool = False,
        overwrite: bool = False,
    ) -> list[Milestone]:
        """Learns from this position on, writes `output`, and returns the learning curve."""
        if os.path.exists(output) and not (resume or overwrite):
            raise FileExistsError(f"{os.fspath(output)} exists; pass resume=True or overwrite=True")
        if not os.path.isdir(os.path.dirname(output) or "."):
            raise FileNotFoundError(f"the folder of {os.fspath(output)} does not exist")
        terms = settings(
            {},
            method=method,
            output=output,
            games=games,
            time=time,
            player=player,
            threads=threads,
            seed=seed,
            resume=resume,
            overwrite=overwrite,
        )
        return [build(Milestone, point) for point in json.loads(self._native.train(terms))]

    def __copy__(self) -> "Match":
        return self.copy()

    def __deepcopy__(self, memo: object) -> "Match":
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Match, compiled=self.is_compiled), (
            self.game,
            self._get("start"),
            self.history,
        )

    def __repr__(self) -> str:
        # A notebook keeps this text beside the picture.
        position = self._get("perspective")["position"] if self.has_secrets else self.position
        return f"Match({self._get('spec')!r}, {position!r})"

    def __str__(self) -> str:
        return board_text(self.board)

    def _repr_svg_(self) -> str:
        return str(self._get("svg"))


class Player:
    """An engine for the game of `match`, from a spec such as "level:3" or a player file's path.

    It keeps its tables from move to move, and no match holds it.
    """

    def __init__(self, match: Match, spec: Path, *, seed: int = 0) -> None:
        self._match = match.copy()
        self._spec, self._seed = os.fspath(spec), seed
        self._native = match._native.player(self._spec, seed)

    def choose(
        self, match: Match, *, lines: int | None = None, **limits: "Unpack[Limits]"
    ) -> Report:
        """Searches for the mover's best move, or the best `lines` moves, and plays none."""
        if lines is not None and lines < 1:
            raise _native.Error(f"lines must be 1 or more, not {lines}")
        try:
            answer = json.loads(self._native.choose(match._native, settings(limits), lines))
        except Exception:
            if not isinstance(match.game, str):
                # An exception in the rules may have left a search half done.
                self._native = self._match._native.player(self._spec, self._seed)
            raise
        if answer is None:
            raise _native.Error(f"{self._spec} resigns")
        ranked = None if lines is None else [build(Report, line) for line in answer["lines"]]
        return build(Report, answer, lines=ranked)
