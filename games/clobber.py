"""Clobber was invented in 2001 by Michael Albert, J. P. Grossman and Richard Nowakowski.

The board starts full, with the two sides' stones alternating like the squares of a chessboard. The
first player has the bottom left corner. In a turn, one of your stones steps up, down, left or right
onto an enemy stone, which is removed. There is no other kind of move.

The first player who cannot move loses, so there are no draws.

A move is written `a1xb1`.

`rows` is the height of the board, from 1 to 16. `columns` is its width, from 1 to 16.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmnop"
EMPTY = -1


class Move(NamedTuple):
    source: int
    target: int


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat or EMPTY for each square, row by row from a1."""
    mover: int


def is_legal(state: State, move: Move) -> bool:
    return state.board[move.source] == state.mover and state.board[move.target] == 1 - state.mover


class Clobber(cp.Game[State, Move]):
    """Step onto a neighbouring enemy stone; who moves last wins."""

    def __init__(self, rows: int = 5, columns: int = 6) -> None:
        if not 1 <= rows <= 16:
            raise ValueError("rows must be from 1 to 16")
        if not 1 <= columns <= 16:
            raise ValueError("columns must be from 1 to 16")
        self.rows = rows
        self.columns = columns
        self.steps = tuple(
            Move(y * columns + x, (y + dy) * columns + x + dx)
            for y in range(rows)
            for x in range(columns)
            for dx, dy in ((0, -1), (-1, 0), (1, 0), (0, 1))
            if 0 <= x + dx < columns and 0 <= y + dy < rows
        )

    def start(self) -> State:
        return State(tuple((x + y) % 2 for y in range(self.rows) for x in range(self.columns)), 0)

    def status(self, state: State) -> cp.Status:
        if any(is_legal(state, step) for step in self.steps):
            return cp.Status.turn(state.mover)
        return cp.Status.won(1 - state.mover)

    def moves(self, state: State) -> list[Move]:
        return [step for step in self.steps if is_legal(state, step)]

    def play(self, state: State, move: Move) -> State:
        board = list(state.board)
        board[move.source], board[move.target] = EMPTY, state.mover
        return State(tuple(board), 1 - state.mover)

    def square_name(self, square: int) -> str:
        return f"{LETTERS[square % self.columns]}{square // self.columns + 1}"

    def move_name(self, state: State, move: Move) -> str:
        return f"{self.square_name(move.source)}x{self.square_name(move.target)}"

    def result_reason(self, state: State) -> str:
        return f"Player {state.mover + 1} cannot move"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(square: int) -> views.Cell:
            owner = state.board[square]
            return views.cell(None if owner == EMPTY else owner).with_key(square)

        rows = range(self.rows - 1, -1, -1)
        return views.grid(
            [[shown(row * self.columns + x) for x in range(self.columns)] for row in rows],
            surface="checkered",
            column_labels=LETTERS[: self.columns],
            row_labels=[row + 1 for row in rows],
        )

    def clicks(self, state: State, seat: int | None, move: Move) -> list[int]:
        return [move.source, move.target]
