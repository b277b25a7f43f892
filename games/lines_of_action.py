"""Lines of Action was invented by Claude Soucie, and published by Sid Sackson in 1969.

The first player has twelve pieces on the top and bottom rows, and the second twelve on the left and
right columns. In a turn, one piece moves along a row, a column or a diagonal, by exactly as many
squares as there are pieces of either side on that whole line. It may jump over its own side's
pieces, but not over the enemy's. It may not land on its own side's, and captures an enemy that it
lands on. A player with no move passes.

You win when all your pieces form one group, in which diagonal neighbours count as joined. A single
piece is a group. If a move leaves both sides joined, the player who made it wins.

A move is written `b1-b3`, and a capture `c1xa3`.

The game is drawn after `limit` moves in all, from 1 to 10,000. Repeating a position is allowed.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefgh"
EMPTY = -1
DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
"""Opposite directions are four apart."""


class Move(NamedTuple):
    source: int
    target: int


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat or EMPTY for each square, row by row from a1."""
    ply: int
    winner: int | None


def ray(square: int, dx: int, dy: int) -> tuple[int, ...]:
    points = [(square % 8 + dx * step, square // 8 + dy * step) for step in range(1, 8)]
    return tuple(8 * y + x for x, y in points if 0 <= x < 8 and 0 <= y < 8)


RAYS = tuple(tuple(ray(square, dx, dy) for dx, dy in DIRECTIONS) for square in range(64))
NEIGHBOURS = tuple(tuple(line[0] for line in rays if line) for rays in RAYS)
PASS = Move(-1, -1)


def is_joined(board: list[int], seat: int) -> bool:
    unvisited, waiting = list(board), [board.index(seat)]
    unvisited[waiting[0]] = EMPTY
    while waiting:
        for near in NEIGHBOURS[waiting.pop()]:
            if unvisited[near] == seat:
                unvisited[near] = EMPTY
                waiting.append(near)
    return seat not in unvisited


def scatter(board: tuple[int, ...], seat: int) -> float:
    """How far a side's pieces are from their centre of mass, on average."""
    squares = [square for square, owner in enumerate(board) if owner == seat]
    x = sum(square % 8 for square in squares) / len(squares)
    y = sum(square // 8 for square in squares) / len(squares)
    return sum(max(abs(square % 8 - x), abs(square // 8 - y)) for square in squares) / len(squares)


def square_name(square: int) -> str:
    return f"{LETTERS[square % 8]}{square // 8 + 1}"


class LinesOfAction(cp.Game[State, Move]):
    """Bring all your pieces together in one group."""

    name = "lines-of-action"

    def __init__(self, limit: int = 1000) -> None:
        if not 1 <= limit <= 10_000:
            raise ValueError("limit must be from 1 to 10000")
        self.limit = limit

    def start(self) -> State:
        end, middle = [EMPTY] + [0] * 6 + [EMPTY], [1] + [EMPTY] * 6 + [1]
        return State(tuple(end + middle * 6 + end), 0, None)

    def status(self, state: State) -> cp.Status:
        if state.winner is not None:
            return cp.Status.won(state.winner)
        return cp.Status.DRAWN if state.ply >= self.limit else cp.Status.turn(state.ply % 2)

    def moves(self, state: State) -> list[Move]:
        board, mover = state.board, state.ply % 2
        moves = []
        for source, owner in enumerate(board):
            if owner != mover:
                continue
            for way in range(4):
                both = (RAYS[source][way], RAYS[source][way + 4])
                distance = 1 + sum(1 for line in both for at in line if board[at] != EMPTY)
                for line in both:
                    if (
                        distance <= len(line)
                        and board[line[distance - 1]] != mover
                        and all(board[line[step]] != 1 - mover for step in range(distance - 1))
                    ):
                        moves.append(Move(source, line[distance - 1]))
        return moves if moves else [PASS]

    def play(self, state: State, move: Move) -> State:
        if move == PASS:
            return State(state.board, state.ply + 1, None)
        mover, board = state.ply % 2, list(state.board)
        board[move.source], board[move.target] = EMPTY, mover
        winner = None
        if is_joined(board, mover):
            winner = mover
        elif state.board[move.target] != EMPTY and is_joined(board, 1 - mover):
            winner = 1 - mover
        return State(tuple(board), state.ply + 1, winner)

    def estimate(self, state: State, seat: int) -> float:
        # Fewer pieces lie closer together without being better off, so each piece earns a little.
        pieces = state.board.count(seat) - state.board.count(1 - seat)
        return 200 * (scatter(state.board, 1 - seat) - scatter(state.board, seat)) + 30 * pieces

    def priority(self, state: State, move: Move) -> int:
        return 1 if move != PASS and state.board[move.target] != EMPTY else 0

    def move_name(self, state: State, move: Move) -> str:
        if move == PASS:
            return "pass"
        sign = "-" if state.board[move.target] == EMPTY else "x"
        return f"{square_name(move.source)}{sign}{square_name(move.target)}"

    def result_reason(self, state: State) -> str:
        if state.winner is None:
            return f"the limit of {self.limit} moves"
        return f"all of Player {state.winner + 1}'s pieces are in one group"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(square: int) -> views.Cell:
            owner = state.board[square]
            return views.cell(None if owner == EMPTY else owner).with_key(square)

        return views.grid(
            [[shown(8 * y + x) for x in range(8)] for y in range(7, -1, -1)],
            surface="checkered",
            column_labels=LETTERS,
            row_labels=range(8, 0, -1),
        )

    def clicks(self, state: State, seat: int | None, move: Move) -> list[int]:
        return [] if move == PASS else [move.source, move.target]
