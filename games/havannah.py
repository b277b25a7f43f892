"""Havannah was invented by Christian Freeling.

The board is a hexagon of hexagons. In turn, each player puts a stone on any empty cell, where it
stays. You win with one connected group of stones that makes any of these:

- a bridge, which joins two of the six corners;
- a fork, which joins three of the six edges, where corners are not part of any edge;
- a ring, which is a loop round at least one cell, whether that is empty or holds anyone's stone.

If the board fills with none of them, the game is drawn.

A move is a cell, such as `h8`. Rows are numbered from the top, and each letter is a line that runs
down and to the left.

`size` is the length of an edge, from 2 to 10. With `swap`, the second player may answer the first
stone by taking it over: it changes colour where it stands.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmnopqrs"
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
"""In order round a cell, so that each neighbour touches the one before it."""
EMPTY = -1
OUTSIDE = -1
SWAP = -1


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat or EMPTY for each cell."""
    ply: int
    winner: int | None


class Havannah(cp.Game[State, int]):
    """Make a ring, a bridge between two corners, or a fork to three edges."""

    def __init__(self, size: int = 8, swap: bool = False) -> None:
        if not 2 <= size <= 10:
            raise ValueError("size must be from 2 to 10")
        self.radius = size - 1
        self.swap = swap
        span = range(1 - size, size)
        self.cells = tuple((q, r) for r in span for q in span if abs(q + r) < size)
        index = {cell: at for at, cell in enumerate(self.cells)}
        self.neighbours = tuple(
            tuple(index.get((q + dq, r + dr), OUTSIDE) for dq, dr in DIRECTIONS)
            for q, r in self.cells
        )
        # Of the six rims, a corner lies on two, and a cell of an edge on one.
        self.rims = tuple(
            tuple(rim for rim, far in enumerate((q, r, q + r, -q, -r, -q - r)) if far == size - 1)
            for q, r in self.cells
        )

    def start(self) -> State:
        return State((EMPTY,) * len(self.cells), 0, None)

    def status(self, state: State) -> cp.Status:
        if state.winner is not None:
            return cp.Status.won(state.winner)
        return cp.Status.turn(state.ply % 2) if EMPTY in state.board else cp.Status.DRAWN

    def moves(self, state: State) -> list[int]:
        moves = [at for at, owner in enumerate(state.board) if owner == EMPTY]
        if self.swap and state.ply == 1:
            moves.append(SWAP)
        return moves

    def play(self, state: State, move: int) -> State:
        mover, board = state.ply % 2, list(state.board)
        at = board.index(0) if move == SWAP else move
        board[at] = mover
        group = self.group_of(board, at)
        has_won = self.has_bridge_or_fork(group) or self.has_ring(board, group)
        return State(tuple(board), state.ply + 1, mover if has_won else None)

    def group_of(self, board: list[int], stone: int) -> list[int]:
        unvisited, waiting, group = list(board), [stone], [stone]
        unvisited[stone] = EMPTY
        while waiting:
            for near in self.neighbours[waiting.pop()]:
                if near != OUTSIDE and unvisited[near] == board[stone]:
                    unvisited[near] = EMPTY
                    waiting.append(near)
                    group.append(near)
        return group

    def has_bridge_or_fork(self, group: list[int]) -> bool:
        corners = sum(1 for at in group if len(self.rims[at]) == 2)
        edges = {self.rims[at][0] for at in group if len(self.rims[at]) == 1}
        return corners >= 2 or len(edges) >= 3

    def has_ring(self, board: list[int], group: list[int]) -> bool:
        """A ring goes round one of the group's own stones, or round a hole.

        By Euler's formula, stones less touching pairs plus touching threes is 1 less the holes.
        """
        pairs = threes = 0
        for at in group:
            own = [near != OUTSIDE and board[near] == board[at] for near in self.neighbours[at]]
            if all(own):
                return True
            pairs += own.count(True)
            threes += sum(1 for way in range(6) if own[way] and own[way - 1])
        return len(group) - pairs // 2 + threes // 3 < 1

    def move_name(self, state: State, move: int) -> str:
        if move == SWAP:
            return "swap"
        q, r = self.cells[move]
        return f"{LETTERS[q + r + self.radius]}{r + self.radius + 1}"

    def result_reason(self, state: State) -> str:
        if state.winner is None:
            return "the board is full"
        board = list(state.board)
        stones = [at for at, owner in enumerate(board) if owner == state.winner]
        if any(self.has_ring(board, self.group_of(board, at)) for at in stones):
            return "a ring"
        corners = [at for at in stones if len(self.rims[at]) == 2]
        for corner in corners:
            if any(at != corner and at in corners for at in self.group_of(board, corner)):
                return "a bridge between two corners"
        return "a fork to three edges"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(at: int) -> views.Cell:
            if state.board[at] == EMPTY:
                return views.cell().with_label(self.move_name(state, at))
            return views.cell(state.board[at])

        return views.hexagons({cell: shown(at) for at, cell in enumerate(self.cells)})

    def clicks(self, state: State, seat: int | None, move: int) -> list[tuple[int, int]]:
        return [] if move == SWAP else [self.cells[move]]
