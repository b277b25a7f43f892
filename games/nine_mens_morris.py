"""Nine Men's Morris is a traditional game. This is the usual variant, with flying.

Each player has nine men. At first, a turn is to put one on any empty point. When all are placed, a
turn is to slide one along a line to the next point, which must be empty. A player who is down to
three men may fly: move a man to any empty point.

Three of your men in a straight line are a mill. Whenever your move makes a mill, you remove one
enemy man from the board; two mills at once still take only one. You may not take a man from a mill
unless all the enemy's men on the board are in mills. A mill may be opened and made again.

You lose when you have only two men left, or cannot move.

Placing is written `d2`, and moving `d2-d3`. Removing a man is a move of its own, such as `xg7`.

The game is drawn after `limit` turns in all, from 18 to 10,000.
"""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

import counterplay as cp
from counterplay import views

ROWS = (
    "a7 d7 g7",
    "b6 d6 f6",
    "c5 d5 e5",
    "a4 b4 c4",
    "e4 f4 g4",
    "c3 d3 e3",
    "b2 d2 f2",
    "a1 d1 g1",
)
COLUMNS = (
    "a1 a4 a7",
    "b2 b4 b6",
    "c3 c4 c5",
    "d1 d2 d3",
    "d5 d6 d7",
    "e3 e4 e5",
    "f2 f4 f6",
    "g1 g4 g7",
)
NAMES = tuple(name for row in ROWS for name in row.split())
PLACES = tuple(("abcdefg".index(name[0]), 7 - int(name[1])) for name in NAMES)
POINTS = range(len(NAMES))
MILLS = tuple(tuple(NAMES.index(name) for name in line.split()) for line in ROWS + COLUMNS)
MILLS_AT = tuple(tuple(mill for mill in MILLS if point in mill) for point in POINTS)
LINKS = tuple(link for mill in MILLS for link in pairwise(mill))
NEIGHBOURS = tuple(tuple(a + b - at for a, b in LINKS if at in (a, b)) for at in POINTS)
EMPTY = -1
OFF = -1
PLACING_TURNS = 18


class Move(NamedTuple):
    """A man is placed from OFF the board, and removed to it."""

    source: int
    target: int


@dataclass(frozen=True)
class State:
    board: tuple[int, ...]
    """A seat or EMPTY for each point."""
    turn: int = 0
    is_removing: bool = False


def in_mill(board: tuple[int, ...], point: int) -> bool:
    return any(all(board[at] == board[point] for at in mill) for mill in MILLS_AT[point])


def in_hand(state: State, seat: int) -> int:
    turns = state.turn + 1 if state.is_removing else state.turn
    return max(0, (PLACING_TURNS - turns + seat) // 2)


def men_left(state: State, seat: int) -> int:
    return state.board.count(seat) + in_hand(state, seat)


def slides(board: tuple[int, ...], seat: int) -> list[Move]:
    men = [at for at in POINTS if board[at] == seat]
    return [Move(at, near) for at in men for near in NEIGHBOURS[at] if board[near] == EMPTY]


class NineMensMorris(cp.Game[State, Move]):
    """Line up three men to take one of the enemy's, until two are left."""

    name = "nine-mens-morris"

    def __init__(self, limit: int = 200) -> None:
        if not 18 <= limit <= 10_000:
            raise ValueError("limit must be from 18 to 10000")
        self.limit = limit

    def start(self) -> State:
        return State((EMPTY,) * len(POINTS))

    def status(self, state: State) -> cp.Status:
        mover = state.turn % 2
        if men_left(state, mover) < 3 or not self.moves(state):
            return cp.Status.won(1 - mover)
        return cp.Status.DRAWN if state.turn >= self.limit else cp.Status.turn(mover)

    def moves(self, state: State) -> list[Move]:
        board, mover = state.board, state.turn % 2
        if state.is_removing:
            enemies = [at for at in POINTS if board[at] == 1 - mover]
            loose = [at for at in enemies if not in_mill(board, at)]
            return [Move(at, OFF) for at in (loose if loose else enemies)]
        if state.turn < PLACING_TURNS:
            return [Move(OFF, at) for at in POINTS if board[at] == EMPTY]
        if board.count(mover) == 3:
            men = [at for at in POINTS if board[at] == mover]
            return [Move(man, at) for man in men for at in POINTS if board[at] == EMPTY]
        return slides(board, mover)

    def play(self, state: State, move: Move) -> State:
        board = list(state.board)
        if move.source != OFF:
            board[move.source] = EMPTY
        if move.target != OFF:
            board[move.target] = state.turn % 2
        after = tuple(board)
        if move.target != OFF and in_mill(after, move.target):
            return replace(state, board=after, is_removing=True)
        return State(after, state.turn + 1)

    def estimate(self, state: State, seat: int) -> float:
        men = men_left(state, seat) - men_left(state, 1 - seat)
        if state.is_removing:
            men += 1 if state.turn % 2 == seat else -1
        return 100 * men + 8 * (len(slides(state.board, seat)) - len(slides(state.board, 1 - seat)))

    def priority(self, state: State, move: Move) -> int:
        return 1 if self.play(state, move).is_removing else 0

    def move_name(self, state: State, move: Move) -> str:
        if move.source == OFF:
            return NAMES[move.target]
        if move.target == OFF:
            return f"x{NAMES[move.source]}"
        return f"{NAMES[move.source]}-{NAMES[move.target]}"

    def result_reason(self, state: State) -> str:
        if self.status(state) == cp.Status.DRAWN:
            return f"the limit of {self.limit} turns"
        lack = "has two men left" if men_left(state, state.turn % 2) < 3 else "cannot move"
        return f"Player {state.turn % 2 + 1} {lack}"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(at: int) -> views.Cell:
            owner = state.board[at]
            return views.cell(None if owner == EMPTY else owner).with_label(NAMES[at])

        links = [(PLACES[a], PLACES[b]) for a, b in LINKS]
        board = views.graph({PLACES[at]: shown(at) for at in POINTS}, links)
        if state.turn < PLACING_TURNS:
            first, second = in_hand(state, 0), in_hand(state, 1)
            board = board.with_note(f"To place: Player 1 has {first}, Player 2 has {second}")
        return board.with_note("A mill: remove an enemy man") if state.is_removing else board

    def clicks(self, state: State, seat: int | None, move: Move) -> list[tuple[int, int]]:
        return [PLACES[at] for at in (move.source, move.target) if at != OFF]
