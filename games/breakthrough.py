"""Breakthrough was invented by Dan Troyka in 2000.

Each player starts with two full rows of pieces, the first player at the bottom. In a turn, one
piece steps one square forwards, straight or diagonally, onto an empty square. A diagonal step may
also land on an enemy piece, and captures it. Nobody has to capture.

You win by reaching the far row, or by capturing every enemy piece. There are no draws.

A move is written `a2-a3`, and a capture `b4xc5`.

`rows` is the height of the board, from 5 to 16. `columns` is its width, from 2 to 16.
"""

from random import Random
from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmnop"
EMPTY = -1


class Step(NamedTuple):
    source: int
    target: int
    is_diagonal: bool


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat or EMPTY for each square, row by row from a1."""
    mover: int
    winner: int | None


def is_legal(state: State, step: Step) -> bool:
    if state.board[step.source] != state.mover:
        return False
    there = state.board[step.target]
    return there == EMPTY or (step.is_diagonal and there != state.mover)


class Breakthrough(cp.Game[State, Step]):
    """Be the first to get a piece to the far row."""

    def __init__(self, rows: int = 8, columns: int = 8) -> None:
        if not 5 <= rows <= 16:
            raise ValueError("rows must be from 5 to 16")
        if not 2 <= columns <= 16:
            raise ValueError("columns must be from 2 to 16")
        self.rows = rows
        self.columns = columns
        self.steps = (self.all_steps(1), self.all_steps(-1))

    def all_steps(self, forwards: int) -> tuple[Step, ...]:
        """Every step that a player might ever make."""
        width = self.columns
        return tuple(
            Step(row * width + column, (row + forwards) * width + column + aside, aside != 0)
            for row in range(self.rows)
            for column in range(width)
            for aside in (-1, 0, 1)
            if 0 <= row + forwards < self.rows and 0 <= column + aside < width
        )

    def start(self) -> State:
        army, between = 2 * self.columns, (self.rows - 4) * self.columns
        return State((0,) * army + (EMPTY,) * between + (1,) * army, 0, None)

    def status(self, state: State) -> cp.Status:
        # Nobody is ever stuck: the foremost piece can always step diagonally.
        if state.winner is None:
            return cp.Status.turn(state.mover)
        return cp.Status.won(state.winner)

    def moves(self, state: State) -> list[Step]:
        return [step for step in self.steps[state.mover] if is_legal(state, step)]

    def random_move(self, state: State, rng: Random) -> Step:
        """Trying steps until one is legal is much quicker than listing them."""
        while True:
            step = rng.choice(self.steps[state.mover])
            if is_legal(state, step):
                return step

    def play(self, state: State, move: Step) -> State:
        mover, board = state.mover, list(state.board)
        board[move.source], board[move.target] = EMPTY, mover
        has_won = self.advance(move.target, mover) == self.rows - 1 or (
            state.board[move.target] != EMPTY and 1 - mover not in board
        )
        return State(tuple(board), 1 - mover, mover if has_won else None)

    def advance(self, square: int, seat: int) -> int:
        """How many rows a square is from a player's own edge."""
        row = square // self.columns
        return row if seat == 0 else self.rows - 1 - row

    def estimate(self, state: State, seat: int) -> float:
        total = 0
        for square, owner in enumerate(state.board):
            if owner != EMPTY:
                rows = self.advance(square, owner)
                # A piece that stays on its own edge is the last guard against a runner.
                points = 125 if rows == 0 else 100 + 2 * rows * rows
                total += points if owner == seat else -points
        return total

    def priority(self, state: State, move: Step) -> int:
        rows = self.advance(move.target, state.mover)
        if rows == self.rows - 1:
            return 1000
        return rows if state.board[move.target] == EMPTY else 100 - rows

    def square_name(self, square: int) -> str:
        return f"{LETTERS[square % self.columns]}{square // self.columns + 1}"

    def move_name(self, state: State, move: Step) -> str:
        sign = "-" if state.board[move.target] == EMPTY else "x"
        return f"{self.square_name(move.source)}{sign}{self.square_name(move.target)}"

    def result_reason(self, state: State) -> str:
        if state.mover in state.board:
            return "a piece reached the far row"
        return f"Player {state.mover + 1} has no pieces left"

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

    def clicks(self, state: State, seat: int | None, move: Step) -> list[int]:
        return [move.source, move.target]
