"""Ataxx was invented in 1988 by Dave Crummack and Craig Galley, who called it Infection.

Each player starts with stones in two opposite corners. In a turn, you either add a stone on an
empty square next to one of yours, or jump one of yours to an empty square two king's steps away,
over anything. All the enemy stones next to that square then become yours. Diagonal neighbours
count throughout. A player with no move passes.

The game ends when one side has no stones, or neither can move, and the side with more stones wins.
It is drawn after 100 moves in a row that add no stone.

Adding a stone is written as its square, such as `b6`, and a jump as two squares, such as `a7c5`.

With `blocks`, the squares c3, c5, e3 and e5 are blocked, and no stone may stand on them.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefg"
SQUARES = range(49)
EMPTY, BLOCKED = -1, -2
MOST_QUIET_MOVES = 100
NEW = -1


class Move(NamedTuple):
    source: int
    """A square, or NEW for a stone that is added."""
    target: int


PASS = Move(-1, -1)


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat, EMPTY or BLOCKED for each square, row by row from a1."""
    mover: int
    quiet: int
    """The moves since a stone was added."""


def distance(a: int, b: int) -> int:
    return max(abs(a % 7 - b % 7), abs(a // 7 - b // 7))


NEAR = tuple(tuple(b for b in SQUARES if distance(a, b) == 1) for a in SQUARES)
FAR = tuple(tuple(b for b in SQUARES if distance(a, b) == 2) for a in SQUARES)


def can_be_filled(board: tuple[int, ...], square: int) -> bool:
    return board[square] == EMPTY and any(board[at] >= 0 for at in NEAR[square] + FAR[square])


def lead(state: State, seat: int) -> int:
    return state.board.count(seat) - state.board.count(1 - seat)


def square_name(square: int) -> str:
    return f"{LETTERS[square % 7]}{square // 7 + 1}"


class Ataxx(cp.Game[State, Move]):
    """Spread and jump, and turn the enemy stones that you land beside."""

    def __init__(self, blocks: bool = False) -> None:
        self.blocks = blocks

    def start(self) -> State:
        board = [EMPTY] * 49
        board[6] = board[42] = 0
        board[0] = board[48] = 1
        if self.blocks:
            board[16] = board[18] = board[30] = board[32] = BLOCKED
        return State(tuple(board), 0, 0)

    def status(self, state: State) -> cp.Status:
        board = state.board
        if 0 in board and 1 in board and any(can_be_filled(board, at) for at in SQUARES):
            is_drawn = state.quiet >= MOST_QUIET_MOVES
            return cp.Status.DRAWN if is_drawn else cp.Status.turn(state.mover)
        ahead = lead(state, 0)
        return cp.Status.DRAWN if ahead == 0 else cp.Status.won(0 if ahead > 0 else 1)

    def moves(self, state: State) -> list[Move]:
        board, mover = state.board, state.mover
        empty = [at for at in SQUARES if board[at] == EMPTY]
        moves = [Move(NEW, to) for to in empty if any(board[at] == mover for at in NEAR[to])]
        moves += [Move(at, to) for to in empty for at in FAR[to] if board[at] == mover]
        return moves if moves else [PASS]

    def play(self, state: State, move: Move) -> State:
        board, mover = list(state.board), state.mover
        if move == PASS:
            return State(state.board, 1 - mover, state.quiet + 1)
        board[move.target] = mover
        for at in NEAR[move.target]:
            if board[at] == 1 - mover:
                board[at] = mover
        if move.source == NEW:
            return State(tuple(board), 1 - mover, 0)
        board[move.source] = EMPTY
        return State(tuple(board), 1 - mover, state.quiet + 1)

    def estimate(self, state: State, seat: int) -> float:
        return 40 * lead(state, seat)

    def priority(self, state: State, move: Move) -> int:
        """What the move adds to the lead."""
        if move == PASS:
            return 0
        turned = sum(1 for at in NEAR[move.target] if state.board[at] == 1 - state.mover)
        return 2 * turned + (1 if move.source == NEW else 0)

    def move_name(self, state: State, move: Move) -> str:
        if move == PASS:
            return "pass"
        return ("" if move.source == NEW else square_name(move.source)) + square_name(move.target)

    def result_reason(self, state: State) -> str:
        stones = (
            f"Player 1 has {state.board.count(0)} stones, and Player 2 has {state.board.count(1)}"
        )
        if state.quiet >= MOST_QUIET_MOVES and self.status(state) == cp.Status.DRAWN:
            return f"{MOST_QUIET_MOVES} moves with no new stone; {stones}"
        return stones

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(square: int) -> views.Cell:
            owner = state.board[square]
            if owner == BLOCKED:
                return views.cell("X")
            return views.cell(None if owner == EMPTY else owner).with_key(square)

        return views.grid(
            [[shown(7 * y + x) for x in range(7)] for y in range(6, -1, -1)],
            surface="checkered",
            column_labels=LETTERS,
            row_labels=range(7, 0, -1),
        )

    def clicks(self, state: State, seat: int | None, move: Move) -> list[int]:
        if move == PASS:
            return []
        return [move.target] if move.source == NEW else [move.source, move.target]
