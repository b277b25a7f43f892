"""Hex was invented by Piet Hein in 1942, and again by John Nash in 1948.

The board is a rhombus of hexagons. In turn, each player puts a stone on any empty cell, where it
stays. The first player wins with an unbroken chain of stones from the top edge to the bottom, and
the second with one from the left edge to the right. A corner belongs to both of its edges. A full
board always holds one such chain, so there are no draws.

A move is a cell, such as `f6`. Columns have letters, and rows are numbered from the top.

`size` is the length of an edge, from 2 to 19. With `swap`, the second player may answer the first
stone by taking it over: it changes colour, and is mirrored so that its row becomes its column.
"""

from random import Random
from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmnopqrs"
STRIDE = 32
"""A move is its row times this, plus its column."""
SWAP = -1


class Stones(NamedTuple):
    """One player's stones, as a number for each row with a bit for each column.

    The second player's are kept mirrored, so that both players build from row 0 to the last.
    """

    placed: tuple[int, ...]
    linked: tuple[int, ...]
    """Those that a chain joins to row 0."""


class State(NamedTuple):
    first: Stones
    second: Stones
    ply: int


def link(placed: list[int], linked: list[int], row: int, columns: int) -> None:
    """Adds to `linked` the stones in these columns of a row, and all that are joined to them."""
    new = columns & placed[row] & ~linked[row]
    if new:
        linked[row] |= new
        link(placed, linked, row, new << 1 | new >> 1)
        if row > 0:
            link(placed, linked, row - 1, new | new << 1)
        if row + 1 < len(placed):
            link(placed, linked, row + 1, new | new >> 1)


def touches(rows: tuple[int, ...], row: int, stone: int) -> bool:
    """Whether `stone`, a bit of any row but the first, has a neighbour in `rows`."""
    above, level = rows[row - 1], rows[row]
    below = rows[row + 1] if row + 1 < len(rows) else 0
    return (above | above >> 1 | level >> 1 | level << 1 | below << 1 | below) & stone != 0


def with_stone(stones: Stones, row: int, column: int) -> Stones:
    stone, placed = 1 << column, list(stones.placed)
    placed[row] |= stone
    if row > 0 and not touches(stones.linked, row, stone):
        return Stones(tuple(placed), stones.linked)
    linked = list(stones.linked)
    link(placed, linked, row, stone)
    return Stones(tuple(placed), tuple(linked))


def is_empty(state: State, cell: int) -> bool:
    row, column = cell // STRIDE, cell % STRIDE
    return (state.first.placed[row] >> column | state.second.placed[column] >> row) & 1 == 0


def cell_name(row: int, column: int) -> str:
    return f"{LETTERS[column]}{row + 1}"


class Hex(cp.Game[State, int]):
    """Join your two edges of the board with a chain of stones."""

    def __init__(self, size: int = 11, swap: bool = False) -> None:
        if not 2 <= size <= 19:
            raise ValueError("size must be from 2 to 19")
        self.size = size
        self.swap = swap
        self.cells = tuple(row * STRIDE + column for row in range(size) for column in range(size))

    def start(self) -> State:
        none = Stones((0,) * self.size, (0,) * self.size)
        return State(none, none, 0)

    def status(self, state: State) -> cp.Status:
        if state.first.linked[-1]:
            return cp.Status.won(0)
        if state.second.linked[-1]:
            return cp.Status.won(1)
        return cp.Status.turn(state.ply % 2)

    def moves(self, state: State) -> list[int]:
        moves = [cell for cell in self.cells if is_empty(state, cell)]
        if self.swap and state.ply == 1:
            moves.append(SWAP)
        return moves

    def random_move(self, state: State, rng: Random) -> int:
        """Trying cells until one is empty is much quicker than listing them."""
        if state.ply == 1:
            return rng.choice(self.moves(state))
        while True:
            cell = rng.choice(self.cells)
            if is_empty(state, cell):
                return cell

    def play(self, state: State, move: int) -> State:
        if move == SWAP:
            return State(state.second, state.first, state.ply + 1)
        row, column = move // STRIDE, move % STRIDE
        if state.ply % 2 == 0:
            return State(with_stone(state.first, row, column), state.second, state.ply + 1)
        return State(state.first, with_stone(state.second, column, row), state.ply + 1)

    def move_name(self, state: State, move: int) -> str:
        return "swap" if move == SWAP else cell_name(move // STRIDE, move % STRIDE)

    def result_reason(self, state: State) -> str:
        return (
            "a chain joins top and bottom"
            if state.first.linked[-1]
            else "a chain joins left and right"
        )

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(row: int, column: int) -> views.Cell:
            if state.first.placed[row] >> column & 1:
                return views.cell(0)
            if state.second.placed[column] >> row & 1:
                return views.cell(1)
            return views.cell().with_label(cell_name(row, column))

        lines = range(self.size)
        board = views.hexagons({(q, r): shown(r, q) for r in lines for q in lines})
        return board.with_note("Player 1 joins top and bottom, Player 2 left and right")

    def clicks(self, state: State, seat: int | None, move: int) -> list[tuple[int, int]]:
        return [] if move == SWAP else [(move % STRIDE, move // STRIDE)]
