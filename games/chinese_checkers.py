"""Chinese Checkers comes from Germany, where it grew out of Halma as Stern-Halma.

Each player has ten marbles in one point of a star, and races them to the opposite point. The first
player starts at the bottom, and play goes clockwise. In a turn, one marble either steps to an empty
neighbouring hole, or makes one or more hops. A hop goes over a neighbouring marble of any colour to
the empty hole straight behind it. Hops may change direction and stop at any time, but not where
they began. Nothing is captured, marbles may rest in any hole, and a player with no move passes.

You win if, after your turn, the opposite point is full and at least one marble in it is yours. So
nobody can stop you by staying at home.

A move is its first and last holes, such as `g15-i13`. Rows are numbered from the top, and each
letter is a line that runs down and to the right.

`players` is how many take part: 2, 3, 4 or 6. The game is drawn after `limit` turns in all, from 1
to 10,000.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmnopq"
DIRECTIONS = ((1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1))
HOLES = tuple(
    (q, r)
    for r in range(-8, 9)
    for q in range(-8, 9)
    if min(q, r, -q - r) >= -4 or max(q, r, -q - r) <= 4
)
"""The star is two large triangles, laid over each other."""
INDEX = {hole: at for at, hole in enumerate(HOLES)}
EMPTY = -1
OUTSIDE = -1
WAYS = tuple(
    tuple(
        (INDEX[q + dq, r + dr], INDEX.get((q + 2 * dq, r + 2 * dr), OUTSIDE))
        for dq, dr in DIRECTIONS
        if (q + dq, r + dr) in INDEX
    )
    for q, r in HOLES
)
"""For each hole, its neighbours and the holes behind them."""
TIPS = ((-4, 8), (-8, 4), (-4, -4), (4, -8), (8, -4), (4, 4))
STEPS_TO_TIP = tuple(
    tuple(max(abs(q - tq), abs(r - tr), abs(q + r - tq - tr)) for q, r in HOLES) for tq, tr in TIPS
)
POINTS = tuple(tuple(at for at, far in enumerate(steps) if far < 4) for steps in STEPS_TO_TIP)
HOMES = {2: (0, 3), 3: (0, 2, 4), 4: (0, 1, 3, 4), 6: (0, 1, 2, 3, 4, 5)}


class Move(NamedTuple):
    source: int
    target: int


PASS = Move(-1, -1)


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat or EMPTY for each hole."""
    turn: int
    winner: int | None


def targets(board: tuple[int, ...], source: int) -> list[int]:
    # Hops go two holes at a time, so they never come next to `source`, nor pass over it.
    found, waiting = [near for near, _ in WAYS[source] if board[near] == EMPTY], [source]
    while waiting:
        for over, to in WAYS[waiting.pop()]:
            if to != OUTSIDE and board[over] != EMPTY and board[to] == EMPTY and to not in found:
                found.append(to)
                waiting.append(to)
    return found


def hole_name(at: int) -> str:
    q, r = HOLES[at]
    return f"{LETTERS[q + 8]}{r + 9}"


class ChineseCheckers(cp.Game[State, Move]):
    """Step and hop your ten marbles across the star."""

    name = "chinese-checkers"

    def __init__(self, players: int = 2, limit: int = 1000) -> None:
        if players not in (2, 3, 4, 6):
            raise ValueError("players must be 2, 3, 4 or 6")
        if not 1 <= limit <= 10_000:
            raise ValueError("limit must be from 1 to 10000")
        self.seats = players
        self.limit = limit
        self.homes = HOMES[players]
        self.goals = tuple((home + 3) % 6 for home in self.homes)

    def start(self) -> State:
        board = [EMPTY] * len(HOLES)
        for seat, home in enumerate(self.homes):
            for at in POINTS[home]:
                board[at] = seat
        return State(tuple(board), 0, None)

    def status(self, state: State) -> cp.Status:
        if state.winner is not None:
            return cp.Status.won(state.winner)
        if state.turn >= self.limit:
            return cp.Status.DRAWN
        return cp.Status.turn(state.turn % self.seats)

    def moves(self, state: State) -> list[Move]:
        mover = state.turn % self.seats
        marbles = [at for at, owner in enumerate(state.board) if owner == mover]
        moves = [Move(at, target) for at in marbles for target in targets(state.board, at)]
        return moves if moves else [PASS]

    def play(self, state: State, move: Move) -> State:
        mover, board = state.turn % self.seats, list(state.board)
        if move != PASS:
            board[move.source], board[move.target] = EMPTY, mover
        goal = [board[at] for at in POINTS[self.goals[mover]]]
        has_won = EMPTY not in goal and mover in goal
        return State(tuple(board), state.turn + 1, mover if has_won else None)

    def estimate(self, state: State, seat: int) -> float:
        to_go = [0] * self.seats
        for at, owner in enumerate(state.board):
            if owner != EMPTY:
                steps = STEPS_TO_TIP[self.goals[owner]][at]
                # Stragglers count for more, since they will have nothing left to hop over.
                to_go[owner] += steps * (steps + 16)
        return min(far for other, far in enumerate(to_go) if other != seat) - to_go[seat]

    def priority(self, state: State, move: Move) -> int:
        steps = STEPS_TO_TIP[self.goals[state.turn % self.seats]]
        return 0 if move == PASS else steps[move.source] - steps[move.target]

    def move_name(self, state: State, move: Move) -> str:
        return "pass" if move == PASS else f"{hole_name(move.source)}-{hole_name(move.target)}"

    def result_reason(self, state: State) -> str:
        if state.winner is None:
            return f"the limit of {self.limit} turns"
        return "the opposite point is full"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(at: int) -> views.Cell:
            owner = state.board[at]
            return views.cell(None if owner == EMPTY else owner).with_label(hole_name(at))

        return views.hexagons({hole: shown(at) for at, hole in enumerate(HOLES)})

    def clicks(self, state: State, seat: int | None, move: Move) -> list[tuple[int, int]]:
        return [] if move == PASS else [HOLES[move.source], HOLES[move.target]]
