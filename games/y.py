"""Y was described by John Milnor in the early 1950s, and found again in 1953 by Craige Schensted
and Charles Titus. This is the plain triangular board.

In turn, each player puts a stone on any empty cell, where it stays. You win with one connected
group of stones that touches all three edges. A corner belongs to both of its edges. A full board
always holds one such group, so there are no draws.

A move is a cell, such as `c4`. Rows are numbered from the top, and lettered from their left ends.

`size` is the length of an edge, from 2 to 19. With `swap`, the second player may answer the first
stone by taking it over: it changes colour where it stands.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmnopqrs"
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
EMPTY = -1
SWAP = -1


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat or EMPTY for each cell."""
    ply: int
    winner: int | None


class Y(cp.Game[State, int]):
    """Join all three edges of the triangle with one group of stones."""

    def __init__(self, size: int = 19, swap: bool = False) -> None:
        if not 2 <= size <= 19:
            raise ValueError("size must be from 2 to 19")
        self.size = size
        self.swap = swap
        self.cells = tuple((q, r) for r in range(size) for q in range(size - r))
        index = {cell: at for at, cell in enumerate(self.cells)}
        self.neighbours = tuple(
            tuple(index[q + dq, r + dr] for dq, dr in DIRECTIONS if (q + dq, r + dr) in index)
            for q, r in self.cells
        )

    def start(self) -> State:
        return State((EMPTY,) * len(self.cells), 0, None)

    def status(self, state: State) -> cp.Status:
        if state.winner is None:
            return cp.Status.turn(state.ply % 2)
        return cp.Status.won(state.winner)

    def moves(self, state: State) -> list[int]:
        moves = [at for at, owner in enumerate(state.board) if owner == EMPTY]
        if self.swap and state.ply == 1:
            moves.append(SWAP)
        return moves

    def play(self, state: State, move: int) -> State:
        mover, board = state.ply % 2, list(state.board)
        at = board.index(0) if move == SWAP else move
        board[at] = mover
        return State(tuple(board), state.ply + 1, mover if self.joins_edges(board, at) else None)

    def joins_edges(self, board: list[int], stone: int) -> bool:
        """Whether the stone's group touches all three edges."""
        unvisited, waiting = list(board), [stone]
        unvisited[stone] = EMPTY
        top = left = right = False
        while waiting:
            at = waiting.pop()
            q, r = self.cells[at]
            top, left, right = top or r == 0, left or q == 0, right or q + r == self.size - 1
            for near in self.neighbours[at]:
                if unvisited[near] == board[stone]:
                    unvisited[near] = EMPTY
                    waiting.append(near)
        return top and left and right

    def move_name(self, state: State, move: int) -> str:
        if move == SWAP:
            return "swap"
        q, r = self.cells[move]
        return f"{LETTERS[q]}{r + 1}"

    def result_reason(self, state: State) -> str:
        return "one group joins all three edges"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(at: int) -> views.Cell:
            if state.board[at] == EMPTY:
                return views.cell().with_label(self.move_name(state, at))
            return views.cell(state.board[at])

        return views.hexagons({cell: shown(at) for at, cell in enumerate(self.cells)})

    def clicks(self, state: State, seat: int | None, move: int) -> list[tuple[int, int]]:
        return [] if move == SWAP else [self.cells[move]]
