"""Yacht is a traditional dice game, and the forerunner of Yahtzee.

On your turn, roll five dice. Up to twice, you may keep any of them and roll the rest again. Then
score the dice in one of your empty boxes. Dice that do not fit the box score 0.

- Ones to sixes: the sum of the dice that show that number.
- Choice: the sum of all the dice.
- Four of a kind: the sum of all the dice, if at least four are alike.
- Full house: the sum of all the dice, if they are three alike and two alike. Five alike count too.
- Little straight: 30 for 1, 2, 3, 4, 5.
- Big straight: 30 for 2, 3, 4, 5, 6.
- Yacht: 50 for five alike.

After twelve turns each, all the boxes are full and the highest total wins. There are no bonuses.
This is the scoring that OpenSpiel uses; older rules leave the fifth die out of four of a kind, and
do not take five alike as a full house.

A move is a box, such as `full-house`, or the dice to keep, such as `keep-335` or `keep-none`.

`players` is how many take part, from 2 to 6.
"""

from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import combinations, product
from random import Random

import counterplay as cp
from counterplay import views

DICE = 5
ROLLS = 3
FACES = range(1, 7)


class Box(IntEnum):
    ONES = 0
    TWOS = 1
    THREES = 2
    FOURS = 3
    FIVES = 4
    SIXES = 5
    CHOICE = 6
    FOUR_OF_A_KIND = 7
    FULL_HOUSE = 8
    LITTLE_STRAIGHT = 9
    BIG_STRAIGHT = 10
    YACHT = 11


BOXES = tuple(Box)
BOX_NAMES = tuple(box.name.lower().replace("_", "-") for box in Box)
CAPTIONS = ("1s", "2s", "3s", "4s", "5s", "6s", "Any", "Four", "House", "1-5", "2-6", "Yacht")

Dice = tuple[int, ...]
"""Always sorted, since their order means nothing."""
Move = Box | Dice
"""A box to fill, the dice that a player keeps, or those that chance rolls."""


@dataclass(frozen=True)
class State:
    sheets: tuple[tuple[int | None, ...], ...]
    mover: int = 0
    dice: Dice = ()
    """Fewer than five while the rest are being rolled."""
    rolls_left: int = ROLLS


def points(dice: Dice, box: Box) -> int:
    if box <= Box.SIXES:
        return (box + 1) * dice.count(box + 1)
    match box:
        case Box.FOUR_OF_A_KIND:
            return sum(dice) if dice.count(dice[2]) >= 4 else 0
        case Box.FULL_HOUSE:
            is_full = dice[0] == dice[1] and dice[3] == dice[4] and dice.count(dice[2]) >= 3
            return sum(dice) if is_full else 0
        case Box.LITTLE_STRAIGHT:
            return 30 if dice == (1, 2, 3, 4, 5) else 0
        case Box.BIG_STRAIGHT:
            return 30 if dice == (2, 3, 4, 5, 6) else 0
        case Box.YACHT:
            return 50 if dice[0] == dice[4] else 0
    return sum(dice)


def total(sheet: tuple[int | None, ...]) -> int:
    return sum(score for score in sheet if score is not None)


# The tables are made once, when the file is read.
WAYS = dict(
    Counter(tuple(sorted(roll)) for n in range(DICE + 1) for roll in product(FACES, repeat=n))
)
"""In how many orders each handful of dice can fall."""
THROWS = tuple(tuple(dice for dice in WAYS if len(dice) == n) for n in range(DICE + 1))
KEEPS = {
    dice: tuple(sorted({kept for n in range(DICE) for kept in combinations(dice, n)}))
    for dice in THROWS[DICE]
}


def tabulate_prospects() -> dict[tuple[int, Dice], tuple[float, ...]]:
    """By the rolls left and the dice: what each box scores on average, if it is the only aim."""
    table: dict[tuple[int, Dice], tuple[float, ...]] = {
        (0, dice): tuple(float(points(dice, box)) for box in Box) for dice in THROWS[DICE]
    }
    for left in range(1, ROLLS + 1):
        for n in reversed(range(DICE)):
            # Add one die at a time. The fifth completes the roll, and uses it up.
            then = left - 1 if n == DICE - 1 else left
            for kept in THROWS[n]:
                rows = [table[then, tuple(sorted((*kept, face)))] for face in FACES]
                table[left, kept] = tuple(sum(box) / len(FACES) for box in zip(*rows, strict=True))
        for dice in THROWS[DICE]:
            rows = [table[0, dice], *(table[left, kept] for kept in KEEPS[dice])]
            table[left, dice] = tuple(map(max, *rows))
    return table


PROSPECTS = tabulate_prospects()
PAR = (2, 4, 7, 10, 12, 15, 21, 10, 12, 9, 9, 9)
"""A guess at what each box is worth while it is empty."""


def gain(sheet: tuple[int | None, ...], dice: Dice, rolls_left: int) -> float:
    """How far above par these dice promise to score, in the box that suits them best."""
    prospects = PROSPECTS[rolls_left, dice]
    return max(prospects[box] - PAR[box] for box in range(len(PAR)) if sheet[box] is None)


class Yacht(cp.Game[State, Move]):
    """Roll five dice up to three times, and fill twelve boxes."""

    def __init__(self, players: int = 2) -> None:
        if not 2 <= players <= 6:
            raise ValueError(f"players must be from 2 to 6, not {players}")
        self.seats = players

    def start(self) -> State:
        return State(sheets=((None,) * len(BOXES),) * self.seats)

    def status(self, state: State) -> cp.Status:
        if None in state.sheets[state.mover]:
            return cp.Status.CHANCE if len(state.dice) < DICE else cp.Status.turn(state.mover)
        totals = [total(sheet) for sheet in state.sheets]
        best = max(totals)
        return cp.Status.won(totals.index(best)) if totals.count(best) == 1 else cp.Status.DRAWN

    def moves(self, state: State) -> list[Move]:
        if len(state.dice) < DICE:
            return list(THROWS[DICE - len(state.dice)])
        moves: list[Move] = [box for box in BOXES if state.sheets[state.mover][box] is None]
        if state.rolls_left:
            moves.extend(KEEPS[state.dice])
        return moves

    def odds(self, state: State, move: Move) -> float:
        return 0 if isinstance(move, Box) else WAYS[move]

    def chance_move(self, state: State, rng: Random) -> Move:
        return tuple(sorted([rng.randint(1, 6) for _ in range(DICE - len(state.dice))]))

    def play(self, state: State, move: Move) -> State:
        if isinstance(move, Box):
            sheets, sheet = list(state.sheets), list(state.sheets[state.mover])
            sheet[move] = points(state.dice, move)
            sheets[state.mover] = tuple(sheet)
            return State(tuple(sheets), (state.mover + 1) % self.seats)
        if len(state.dice) == DICE:
            return replace(state, dice=move)
        dice = tuple(sorted(state.dice + move))
        return replace(state, dice=dice, rolls_left=state.rolls_left - 1)

    def payoff(self, state: State, seat: int) -> float:
        """Those with the highest total share 1, and the rest share -1."""
        totals = [total(sheet) for sheet in state.sheets]
        winners = totals.count(max(totals))
        if winners == self.seats:
            return 0.0
        return 1 / winners if totals[seat] == max(totals) else -1 / (self.seats - winners)

    def payoff_range(self) -> tuple[float, float]:
        return -1.0, 1.0

    def estimate(self, state: State, seat: int) -> float:
        hopes = [
            sum(PAR[box] if score is None else score for box, score in enumerate(sheet))
            for sheet in state.sheets
        ]
        tenths = [10 * hope for hope in hopes]
        if state.rolls_left < ROLLS:
            sheet = state.sheets[state.mover]
            tenths[state.mover] += int(10 * gain(sheet, state.dice, state.rolls_left))
        return tenths[seat] - max(tenths[other] for other in range(self.seats) if other != seat)

    def playout_move(self, state: State, rng: Random) -> Move:
        def promise(move: Move) -> float:
            if isinstance(move, Box):
                return PROSPECTS[0, state.dice][move] - PAR[move]
            return gain(state.sheets[state.mover], move, state.rolls_left)

        return max(self.moves(state), key=promise)

    def move_name(self, state: State, move: Move) -> str:
        if isinstance(move, Box):
            return BOX_NAMES[move]
        faces = "".join([str(face) for face in move])
        return faces if len(state.dice) < DICE else f"keep-{faces or 'none'}"

    def result_reason(self, state: State) -> str:
        totals = [f"Player {seat + 1}: {total(sheet)}" for seat, sheet in enumerate(state.sheets)]
        return "totals for " + ", ".join(totals)

    def view(self, state: State, seat: int | None) -> views.View:
        def box(owner: int, at: int) -> views.Cell:
            score = state.sheets[owner][at]
            if score is not None:
                return views.cell((owner, str(score)))
            if owner == state.mover and len(state.dice) == DICE:
                return views.cell().with_label(f"+{points(state.dice, BOXES[at])}").with_key(at)
            return views.cell()

        def sheet(first: int) -> views.View:
            return views.grid(
                [[box(owner, at) for at in range(first, first + 6)] for owner in owners],
                column_labels=CAPTIONS[first : first + 6],
                row_labels=[f"P{owner + 1}" for owner in owners],
            )

        owners = range(self.seats)
        faces = [views.die(face).with_key(len(BOXES) + at) for at, face in enumerate(state.dice)]
        totals = [f"Player {owner + 1}: {total(state.sheets[owner])}" for owner in owners]
        title = f"Rolls left: {state.rolls_left}"
        dice = views.dice(DICE, faces).with_title(title).with_owner(state.mover)
        table = views.table([sheet(0), sheet(6)], dice)
        if state.rolls_left and len(state.dice) == DICE:
            table = table.with_note("Choose a box, or the dice to roll again")
        return table.with_note(", ".join(totals))

    def clicks(self, state: State, seat: int | None, move: Move) -> list[int]:
        """A box, or the dice that are not kept."""
        if isinstance(move, Box):
            return [int(move)]
        if len(state.dice) < DICE:
            return []
        dice = state.dice
        rolled = [at for at in range(DICE) if dice[:at].count(dice[at]) >= move.count(dice[at])]
        return [len(BOXES) + at for at in rolled]
