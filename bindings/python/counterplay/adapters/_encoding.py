"""A game in the fixed arrays that learning libraries ask for."""

import random
import re
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from .. import Error, Match
from ..arena import Start, start_of

SAMPLED_GAMES = 60
LONGEST_SAMPLE = 300
MOST_ACTIONS = 5_000
# Enough for the most ways to play a roll of backgammon.
SPARE_ACTIONS = 2_500
NOTED_NUMBERS = 16
GREATEST = 2.0**24
KINDS = ["disc", "crowned", "cross", "ring", "dot", "dash", "bar", *"♟♞♝♜♛♚"]


def roll_dice(match: Match, rng: random.Random) -> None:
    while match.to_move == "chance":
        match.play_random(rng)


class Encoding:
    """Numbers a game's moves, and lays its board out as a vector.

    Unless `actions` lists the moves, they are those of some seeded random games. If these keep
    turning up new ones, spare actions follow, which stand for the other legal moves in their order.
    """

    def __init__(self, game: Start, actions: Sequence[str] | None) -> None:
        self.start = start_of(game).copy()
        self.actions, spare = (list(actions), 0) if actions else self._sample()
        self._numbers = {name: number for number, name in enumerate(self.actions)}
        self.size = len(self.actions) + spare
        self._cells = len(self.start.board["cells"])
        length = self._cells * (self.start.seats + 1) + NOTED_NUMBERS + self.start.seats
        self.board_space = spaces.Box(-GREATEST, GREATEST, (length,), np.float32)

    def _sample(self) -> tuple[list[str], int]:
        rng, seen, halfway = random.Random(0), dict[str, None](), 0
        for number in range(SAMPLED_GAMES):
            match = self.start.copy()
            for _ in range(LONGEST_SAMPLE):
                roll_dice(match, rng)
                seen.update(dict.fromkeys(match.moves))
                if match.play_random(rng) is None:
                    break
            halfway = len(seen) if number == SAMPLED_GAMES // 2 else halfway
        is_whole = halfway == len(seen) <= MOST_ACTIONS
        return list(seen)[:MOST_ACTIONS], 0 if is_whole else SPARE_ACTIONS

    def legal(self, match: Match) -> dict[int, str]:
        """The move that each legal action stands for."""
        moves = match.moves
        others = [name for name in moves if name not in self._numbers]
        if len(self.actions) + len(others) > self.size:
            raise Error(f"the move {others[0]} has no action; list every move in `actions`")
        known = {self._numbers[name]: name for name in moves if name in self._numbers}
        return known | dict(enumerate(others, len(self.actions)))

    def mask(self, match: Match, seat: int) -> NDArray[np.int8]:
        mask = np.zeros(self.size, np.int8)
        mask[list(self.legal(match)) if match.to_move == seat else []] = 1
        return mask

    def observe(self, match: Match, seat: int) -> NDArray[np.float32]:
        """For each cell, a value for each seat from `seat` on and one for nobody; then the numbers
        in the board's notes; then which seat this is."""
        board, seats = match.board, match.seats
        cells = np.zeros((self._cells, seats + 1), np.float32)
        for at, cell in enumerate(board["cells"][: self._cells]):
            if "figure" in cell:
                cells[at, (cell["owner"] - seat) % seats if "owner" in cell else seats] = _value(
                    cell
                )
        noted = [float(text) for text in re.findall(r"-?\d+", " ".join(board["notes"]))]
        noted = (noted + [0.0] * NOTED_NUMBERS)[:NOTED_NUMBERS]
        whole = np.concatenate([cells.ravel(), noted, np.arange(seats) == seat])
        return np.asarray(np.clip(whole, -GREATEST, GREATEST), np.float32)


def _value(cell: dict[str, Any]) -> float:
    """A number's own value, or else a code for the kind of piece."""
    kind = cell.get("text", cell["figure"])
    if cell["figure"] in ("number", "heap", "die"):
        return float(kind)
    return KINDS.index(kind) + 1 if kind in KINDS else ord(kind[0])
