"""The Game of the Amazons was invented by Walter Zamkauskas in 1988.

Each player has four amazons, and the first player's start in the lower half. In a turn, one amazon
moves like a chess queen: any distance along a row, a column or a diagonal, over empty squares only.
From where she stops, she must then shoot an arrow, which flies in the same way. It may cross or hit
the square that she has left. The square where it lands is blocked for the rest of the game.

Nothing is ever captured. The first player who cannot move loses, so there are no draws.

A turn is entered as three squares, one at a time: the amazon, where she goes, and where her arrow
lands. So the usual `d1-d7/g7` is `d1`, `d7`, `g7`.

`size` is the length of the board's edge, from 6 to 14.
"""

from random import Random
from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmn"
STRIDE = 16
"""A square is its row times this, plus its column. Both count from 1, inside a blocked border."""
DIRECTIONS = (1, -1, STRIDE, -STRIDE, STRIDE + 1, STRIDE - 1, 1 - STRIDE, -1 - STRIDE)
UNCHOSEN = -1


class State(NamedTuple):
    empty: tuple[int, ...]
    """A number for each row, with a bit for each empty square."""
    own: tuple[int, ...]
    """The squares of the mover's amazons."""
    other: tuple[int, ...]
    mover: int
    source: int
    target: int
    """With `source`, the turn so far. The board changes only when the arrow is shot."""


def can_move(empty: tuple[int, ...], square: int) -> bool:
    row, column = square // STRIDE, square % STRIDE
    return (empty[row - 1] | empty[row] | empty[row + 1]) >> (column - 1) & 0b111 != 0


def reach(empty: tuple[int, ...], start: int, vacated: int) -> list[int]:
    """The squares that are a queen's move from `start`."""

    def is_open(square: int) -> int:
        return empty[square // STRIDE] >> square % STRIDE & 1 | (square == vacated)

    squares = []
    for direction in [it for it in DIRECTIONS if is_open(start + it)]:
        square = start + direction
        squares.append(square)
        while is_open(square := square + direction):
            squares.append(square)
    return squares


def spread(empty: tuple[int, ...], amazons: tuple[int, ...]) -> list[int]:
    """For each square, the fewest king's steps from one of the amazons, or 99."""
    steps = [99] * (len(empty) * STRIDE)
    for square in amazons:
        steps[square] = 0
    queue, done = list(amazons), 0
    while done < len(queue):
        here, done = queue[done], done + 1
        for direction in DIRECTIONS:
            square = here + direction
            if steps[square] == 99 and empty[square // STRIDE] >> square % STRIDE & 1:
                steps[square] = steps[here] + 1
                queue.append(square)
    return steps


def moved(state: State, arrow: int) -> State:
    """The position after the whole turn."""
    empty, own = list(state.empty), list(state.own)
    for square in (state.source, state.target, arrow):
        empty[square // STRIDE] ^= 1 << square % STRIDE
    own[own.index(state.source)] = state.target
    return State(tuple(empty), state.other, tuple(own), 1 - state.mover, UNCHOSEN, UNCHOSEN)


class Amazons(cp.Game[State, int]):
    """Move like a queen and shoot arrows, until one side is walled in."""

    def __init__(self, size: int = 10) -> None:
        if not 6 <= size <= 14:
            raise ValueError("size must be from 6 to 14")
        self.size = size

    def start(self) -> State:
        size, near = self.size, (self.size + 2) // 3
        lower = [(1, near), (1, size + 1 - near), (near, 1), (near, size)]
        first = tuple(row * STRIDE + column for row, column in lower)
        second = tuple((size + 1 - row) * STRIDE + column for row, column in lower)
        empty = [0] + [(1 << size + 1) - 2] * size + [0]
        for square in first + second:
            empty[square // STRIDE] ^= 1 << square % STRIDE
        return State(tuple(empty), first, second, 0, UNCHOSEN, UNCHOSEN)

    def status(self, state: State) -> cp.Status:
        if state.source != UNCHOSEN or any(can_move(state.empty, it) for it in state.own):
            return cp.Status.turn(state.mover)
        return cp.Status.won(1 - state.mover)

    def moves(self, state: State) -> list[int]:
        if state.source == UNCHOSEN:
            return [square for square in state.own if can_move(state.empty, square)]
        if state.target == UNCHOSEN:
            return reach(state.empty, state.source, UNCHOSEN)
        return reach(state.empty, state.target, state.source)

    def random_move(self, state: State, rng: Random) -> int:
        if state.source != UNCHOSEN:
            return rng.choice(self.moves(state))
        while True:
            square = rng.choice(state.own)
            if can_move(state.empty, square):
                return square

    def play(self, state: State, move: int) -> State:
        if state.source == UNCHOSEN:
            return State(state.empty, state.own, state.other, state.mover, move, UNCHOSEN)
        if state.target == UNCHOSEN:
            return State(state.empty, state.own, state.other, state.mover, state.source, move)
        return moved(state, move)

    def estimate(self, state: State, seat: int) -> float:
        """Territory: each square counts for the side that is nearer to it."""
        own = tuple(self.standing(state, square) for square in state.own)
        pairs = zip(spread(state.empty, own), spread(state.empty, state.other), strict=True)
        lead = sum(1 if ours < theirs else -1 for ours, theirs in pairs if ours != theirs)
        return 25 * (lead if seat == state.mover else -lead)

    def standing(self, state: State, square: int) -> int:
        """Where the amazon that began the turn on `square` is now."""
        return state.target if square == state.source and state.target != UNCHOSEN else square

    def move_name(self, state: State, move: int) -> str:
        return f"{LETTERS[move % STRIDE - 1]}{move // STRIDE}"

    def result_reason(self, state: State) -> str:
        return f"Player {state.mover + 1} cannot move"

    def view(self, state: State, seat: int | None) -> views.View:
        own = [self.standing(state, square) for square in state.own]

        def shown(square: int) -> views.Cell:
            if square in own:
                is_chosen = square == self.standing(state, state.source)
                return views.cell(state.mover).with_mark(is_chosen)
            if square in state.other:
                return views.cell(1 - state.mover)
            is_empty = state.empty[square // STRIDE] >> square % STRIDE & 1 == 1
            return views.cell(None if is_empty or square == state.source else "X")

        rows, columns = range(self.size, 0, -1), range(1, self.size + 1)
        board = views.grid(
            [[shown(row * STRIDE + column) for column in columns] for row in rows],
            surface="checkered",
            column_labels=LETTERS[: self.size],
            row_labels=rows,
        )
        if state.source == UNCHOSEN:
            return board.with_note("Choose an amazon")
        return board.with_note("Move her" if state.target == UNCHOSEN else "Shoot her arrow")

    def clicks(self, state: State, seat: int | None, move: int) -> list[tuple[int, int]]:
        return [(move % STRIDE - 1, self.size - move // STRIDE)]
