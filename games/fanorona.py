"""Fanorona is a traditional game of Madagascar. This is Fanoron-Tsivy, on nine points by five.

Each player has 22 stones, the first player's in the lower half. A stone moves along a line to the
next point, which must be empty. It captures by approach if an enemy stands straight ahead of where
it stops, or by withdrawal if one stands straight behind where it began. That enemy is removed, with
all the enemies in an unbroken line beyond it. If a move could capture both ways, you choose one.

You must capture if you can. The same stone may then go on capturing, or stop when you like. In one
turn it may not come to a point twice, nor move twice running in the same direction.

You lose when you have no stones, or cannot move. The game is drawn after 100 turns in a row, 50 by
each player, with no capture.

Each step is a move: `e2-e3A` captures by approach, `d3-e3W` by withdrawal, and `a1-a2` captures
nothing. `stop` ends a turn that could go on. Where a step can capture both ways, click the stone
that you want to take.
"""

from enum import Enum
from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghi"
PLACES = tuple((x, y) for y in range(5) for x in range(9))
DIRECTIONS = ((1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1))
"""Opposite directions are four apart."""
EMPTY = -1
START = (1,) * 18 + (1, 0, 1, 0, EMPTY, 1, 0, 1, 0) + (0,) * 18
MOST_QUIET_TURNS = 100


def ray(x: int, y: int, dx: int, dy: int) -> tuple[int, ...]:
    """The points along a line of the board. Only every other point has diagonals."""
    if dx and dy and (x + y) % 2:
        return ()
    beyond = [(x + dx * step, y + dy * step) for step in range(1, 9)]
    return tuple(PLACES.index(place) for place in beyond if place in PLACES)


RAYS = tuple(tuple(ray(x, y, dx, dy) for dx, dy in DIRECTIONS) for x, y in PLACES)


class Capture(Enum):
    NONE = ""
    APPROACH = "A"
    WITHDRAWAL = "W"


class Step(NamedTuple):
    source: int
    way: int
    capture: Capture


STOP = Step(-1, -1, Capture.NONE)


class State(NamedTuple):
    board: tuple[int, ...]
    """A seat or EMPTY for each point, row by row from the top."""
    mover: int
    quiet: int
    """The turns since the last capture."""
    path: tuple[int, ...]
    """Where the capturing stone has stood in this turn, if the turn is under way."""


def target_of(step: Step) -> int:
    return RAYS[step.source][step.way][0]


def victims(state: State, step: Step) -> list[int]:
    taken: list[int] = []
    if step.capture is Capture.NONE:
        return taken
    is_approach = step.capture is Capture.APPROACH
    for at in RAYS[target_of(step)][step.way] if is_approach else RAYS[step.source][step.way - 4]:
        if state.board[at] != 1 - state.mover:
            break
        taken.append(at)
    return taken


def open_ways(state: State, source: int) -> list[int]:
    return [way for way, line in enumerate(RAYS[source]) if line and state.board[line[0]] == EMPTY]


def captures(state: State, source: int) -> list[Step]:
    kinds = (Capture.APPROACH, Capture.WITHDRAWAL)
    steps = [Step(source, way, kind) for way in open_ways(state, source) for kind in kinds]
    return [step for step in steps if victims(state, step)]


def further_captures(state: State) -> list[Step]:
    before, here = state.path[-2], state.path[-1]
    return [
        step
        for step in captures(state, here)
        if target_of(step) not in state.path and target_of(step) - here != here - before
    ]


def point_name(at: int) -> str:
    return f"{LETTERS[at % 9]}{5 - at // 9}"


class Fanorona(cp.Game[State, Step]):
    """Capture whole lines of stones, by moving towards them or away from them."""

    def start(self) -> State:
        return State(START, 0, 0, ())

    def status(self, state: State) -> cp.Status:
        own = (at for at, owner in enumerate(state.board) if owner == state.mover)
        if not any(len(open_ways(state, at)) > 0 for at in own):
            return cp.Status.won(1 - state.mover)
        return cp.Status.DRAWN if state.quiet >= MOST_QUIET_TURNS else cp.Status.turn(state.mover)

    def moves(self, state: State) -> list[Step]:
        if state.path:
            return further_captures(state) + [STOP]
        own = [at for at, owner in enumerate(state.board) if owner == state.mover]
        steps = [step for at in own for step in captures(state, at)]
        if steps:
            return steps
        return [Step(at, way, Capture.NONE) for at in own for way in open_ways(state, at)]

    def play(self, state: State, move: Step) -> State:
        board, mover = list(state.board), state.mover
        if move == STOP:
            return State(state.board, 1 - mover, 0, ())
        board[move.source], board[target_of(move)] = EMPTY, mover
        if move.capture is Capture.NONE:
            return State(tuple(board), 1 - mover, state.quiet + 1, ())
        for at in victims(state, move):
            board[at] = EMPTY
        path = state.path if state.path else (move.source,)
        after = State(tuple(board), mover, 0, (*path, target_of(move)))
        return after if further_captures(after) else State(after.board, 1 - mover, 0, ())

    def estimate(self, state: State, seat: int) -> float:
        """Stones, and a little more for those on points with diagonals."""
        total = 0
        for at, owner in enumerate(state.board):
            if owner != EMPTY:
                points = 105 if at % 2 == 0 else 100
                total += points if owner == seat else -points
        return total

    def priority(self, state: State, move: Step) -> int:
        return len(victims(state, move))

    def move_name(self, state: State, move: Step) -> str:
        if move == STOP:
            return "stop"
        return f"{point_name(move.source)}-{point_name(target_of(move))}{move.capture.value}"

    def result_reason(self, state: State) -> str:
        if self.status(state) == cp.Status.DRAWN:
            return f"{MOST_QUIET_TURNS} turns with no capture"
        lack = "cannot move" if state.mover in state.board else "has no stones left"
        return f"Player {state.mover + 1} {lack}"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(at: int) -> views.Cell:
            stone = views.cell(None if state.board[at] == EMPTY else state.board[at])
            return stone.with_label(point_name(at)).with_mark(at in state.path)

        links = [
            (place, PLACES[line[0]])
            for place, rays in zip(PLACES, RAYS, strict=True)
            for line in rays[:4]
            if line
        ]
        return views.graph({place: shown(at) for at, place in enumerate(PLACES)}, links)

    def clicks(self, state: State, seat: int | None, move: Step) -> list[tuple[int, int]]:
        if move == STOP:
            return []
        points = [move.source, target_of(move)]
        if sum(1 for step in captures(state, move.source) if step.way == move.way) == 2:
            points.append(victims(state, move)[0])
        return [PLACES[at] for at in points]
