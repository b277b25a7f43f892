"""Marches is a short game of conquest, made for Counterplay.

Roads join 19 provinces. The Crown is in the middle, with six towns round it (T1 to T6). At the edge
are six keeps (K1 to K6), with a farm between each two (F1 to F6). Farms raise armies, and towns and
the Crown score points. At first all are neutral: the Crown has 4 armies, a town or a keep 2, and a
farm 1. Neutral armies only defend.

Beginning with the last player and going backwards, each chooses a keep, and holds it with 3 armies.
Then the first player begins. A turn has three steps.

1. Muster. Put 2 armies, and 1 more for each farm that you hold, all in one of your provinces.

2. March, up to twice. All the armies of one of your provinces but one go along a road. If the next
province is yours, they join it. Otherwise roll a die, and add the number of armies that marched.
You win if that is more than the defenders plus 3, or plus 4 in a keep.

- If you win, the defenders are removed and your armies move in. You lose one for every two
  defenders, but at least one of yours survives.
- If you lose, half of those that marched are lost, rounded up, and the rest go back.
- Nobody may attack a player's last province.

3. Score 1 point for each town that you hold, and 2 for the Crown.

After the last round, the most points win.

A move is a province such as `K1`, a march `K1-T1`, an attack `K1xT1`, or `stop`, to march no more.

`players` is how many take part, from 2 to 6. `rounds` is the length of the game, from 1 to 30.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import NamedTuple

import counterplay as cp
from counterplay import views

MARCHES = 2
FIRST_ARMIES = 3
LEVY = 2


class Province(NamedTuple):
    name: str
    point: tuple[int, int]
    garrison: int
    defence: int = 3
    points: int = 0
    levy: int = 0


# To change the map, change these tables. Each ring goes clockwise from the top.
TOWN_POINTS = [(0, -8), (7, -4), (7, 4), (0, 8), (-7, 4), (-7, -4)]
FARM_POINTS = [(7, -12), (14, 0), (7, 12), (-7, 12), (-14, 0), (-7, -12)]
MAP = (
    Province("Crown", (0, 0), garrison=4, points=2),
    *(Province(f"T{n}", at, garrison=2, points=1) for n, at in enumerate(TOWN_POINTS, 1)),
    *(Province(f"F{n}", at, garrison=1, levy=1) for n, at in enumerate(FARM_POINTS, 1)),
    *(
        Province(f"K{n}", (2 * x, 2 * y), garrison=2, defence=4)
        for n, (x, y) in enumerate(TOWN_POINTS, 1)
    ),
)
INDEX = {province.name: at for at, province in enumerate(MAP)}
KEEPS = tuple(INDEX[f"K{n}"] for n in range(1, 7))
ROADS = tuple(
    (INDEX[one], INDEX[other])
    for n, after in [(n, n % 6 + 1) for n in range(1, 7)]
    for one, other in [
        ("Crown", f"T{n}"),
        (f"T{n}", f"K{n}"),
        *((f"F{n}", f"{kind}{beside}") for kind in "TK" for beside in (n, after)),
    ]
)
NEIGHBOURS = tuple(
    tuple(sorted(one + other - at for one, other in ROADS if at in (one, other)))
    for at in range(len(MAP))
)


class March(NamedTuple):
    source: int
    target: int


Move = March | int | None
"""A march; a province to settle or muster in, or chance's roll; or None, to stop marching."""


class Phase(Enum):
    SETTLE = auto()
    MUSTER = auto()
    MARCH = auto()


@dataclass(frozen=True)
class State:
    owners: tuple[int | None, ...]
    armies: tuple[int, ...]
    points: tuple[int, ...]
    mover: int
    phase: Phase = Phase.SETTLE
    rounds_played: int = 0
    marches_left: int = MARCHES
    battle: March | None = None
    """An attack that waits for its die."""
    last_roll: int | None = None


def income(state: State, seat: int) -> int:
    return sum(MAP[at].points for at, owner in enumerate(state.owners) if owner == seat)


def levy(state: State, seat: int) -> int:
    return LEVY + sum(MAP[at].levy for at, owner in enumerate(state.owners) if owner == seat)


def after_march(state: State, march: March, roll: int | None) -> State:
    """The armies move, and fight if there is a roll."""
    source, target = march
    owners, armies = list(state.owners), list(state.armies)
    marchers, defenders = armies[source] - 1, armies[target]
    armies[source] = 1
    if roll is None:
        armies[target] += marchers
    elif marchers + roll > defenders + MAP[target].defence:
        owners[target], armies[target] = state.mover, max(marchers - defenders // 2, 1)
    else:
        armies[source] += marchers // 2
    return replace(
        state,
        owners=tuple(owners),
        armies=tuple(armies),
        marches_left=state.marches_left - 1,
        battle=None,
        last_roll=roll,
    )


class Marches(cp.Game[State, Move]):
    """Raise armies on farms, and fight for the towns and the Crown."""

    def __init__(self, players: int = 3, rounds: int = 8) -> None:
        if not 2 <= players <= 6:
            raise ValueError(f"players must be from 2 to 6, not {players}")
        if not 1 <= rounds <= 30:
            raise ValueError(f"rounds must be from 1 to 30, not {rounds}")
        self.seats = players
        self.rounds = rounds

    def start(self) -> State:
        armies = tuple(province.garrison for province in MAP)
        return State((None,) * len(MAP), armies, points=(0,) * self.seats, mover=self.seats - 1)

    def status(self, state: State) -> cp.Status:
        if state.rounds_played < self.rounds:
            return cp.Status.turn(state.mover) if state.battle is None else cp.Status.CHANCE
        best = max(state.points)
        if state.points.count(best) > 1:
            return cp.Status.DRAWN
        return cp.Status.won(state.points.index(best))

    def moves(self, state: State) -> list[Move]:
        if state.battle is not None:
            return [1, 2, 3, 4, 5, 6]
        if state.phase is Phase.SETTLE:
            return [keep for keep in KEEPS if state.owners[keep] is None]
        own = [at for at, owner in enumerate(state.owners) if owner == state.mover]
        if state.phase is Phase.MUSTER:
            return list(own)
        moves: list[Move] = [None]
        for source in own:
            if state.armies[source] > 1:
                for target in NEIGHBOURS[source]:
                    owner = state.owners[target]
                    if owner is None or state.owners.count(owner) > 1:
                        moves.append(March(source, target))
        return moves

    def play(self, state: State, move: Move) -> State:
        if move is None:
            return self.end_turn(state)
        if isinstance(move, March):
            if state.owners[move.target] != state.mover:
                return replace(state, battle=move)
            after = after_march(state, move, None)
        elif state.battle is not None:
            after = after_march(state, state.battle, move)
        else:
            return self.reinforce(state, move)
        return after if after.marches_left else self.end_turn(after)

    def reinforce(self, state: State, at: int) -> State:
        owners, armies = list(state.owners), list(state.armies)
        if state.phase is Phase.MUSTER:
            armies[at] += levy(state, state.mover)
            return replace(state, armies=tuple(armies), phase=Phase.MARCH, last_roll=None)
        owners[at], armies[at] = state.mover, FIRST_ARMIES
        mover, phase = max(state.mover - 1, 0), Phase.SETTLE if state.mover else Phase.MUSTER
        return replace(state, owners=tuple(owners), armies=tuple(armies), mover=mover, phase=phase)

    def end_turn(self, state: State) -> State:
        points, following = list(state.points), (state.mover + 1) % self.seats
        points[state.mover] += income(state, state.mover)
        played = state.rounds_played + (1 if following == 0 else 0)
        return replace(
            state,
            points=tuple(points),
            mover=following,
            phase=Phase.MUSTER,
            rounds_played=played,
            marches_left=MARCHES,
        )

    def payoff(self, state: State, seat: int) -> float:
        """Those with the most points share 1, and the rest share -1."""
        best = max(state.points)
        winners = state.points.count(best)
        if winners == self.seats:
            return 0.0
        return 1 / winners if state.points[seat] == best else -1 / (self.seats - winners)

    def payoff_range(self) -> tuple[float, float]:
        return -1.0, 1.0

    def estimate(self, state: State, seat: int) -> float:
        """Points so far, and what land and armies may yet bring in."""
        turns = min(self.rounds - state.rounds_played, 5)
        worth = [20 * points for points in state.points]
        for at, owner in enumerate(state.owners):
            if owner is not None:
                province = MAP[at]
                worth[owner] += (15 * turns + 5) * province.points
                worth[owner] += turns * (2 * turns * province.levy + 2 * state.armies[at])
        return worth[seat] - max(worth[other] for other in range(self.seats) if other != seat)

    def move_name(self, state: State, move: Move) -> str:
        if move is None:
            return "stop"
        if isinstance(move, March):
            sign = "-" if state.owners[move.target] == state.mover else "x"
            return f"{MAP[move.source].name}{sign}{MAP[move.target].name}"
        return MAP[move].name if state.battle is None else str(move)

    def result_reason(self, state: State) -> str:
        points = [f"Player {seat + 1}: {own}" for seat, own in enumerate(state.points)]
        return "points for " + ", ".join(points)

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(at: int) -> views.Cell:
            owner, armies = state.owners[at], str(state.armies[at])
            cell = views.cell(armies) if owner is None else views.cell((owner, armies))
            return cell.with_label(MAP[at].name).with_mark(MAP[at].points > 0)

        land = views.graph(
            {province.point: shown(at) for at, province in enumerate(MAP)},
            [(MAP[one].point, MAP[other].point) for one, other in ROADS],
        )
        if state.rounds_played == self.rounds:
            title = "The end"
        elif state.phase is Phase.SETTLE:
            title = "Choose a keep"
        else:
            title = f"Round {state.rounds_played + 1} of {self.rounds}: "
            if state.phase is Phase.MUSTER:
                title += f"muster {levy(state, state.mover)} armies"
            else:
                title += f"march {MARCHES - state.marches_left + 1} of {MARCHES}"
        scores = [(owner, str(points)) for owner, points in enumerate(state.points)]
        die = views.dice(1, [] if state.last_roll is None else [views.die(state.last_roll)])
        return views.table(
            land.with_title(title).with_owner(state.mover),
            [views.dice(self.seats, scores).with_title("Points"), die.with_title("Last roll")],
        )

    def clicks(self, state: State, seat: int | None, move: Move) -> list[tuple[int, int]]:
        if isinstance(move, March):
            return [MAP[move.source].point, MAP[move.target].point]
        return [] if move is None else [MAP[move].point]
