"""Oware is a traditional sowing game of West Africa. These are the Abapa rules of tournaments.

Each player has a row of houses with seeds in them, the first player the lower row. In a turn, take
all the seeds from one of your houses, and sow them one by one into the houses that follow,
anticlockwise. If they go right round the board, skip the house that they came from.

If the last seed makes two or three in one of your opponent's houses, you capture those seeds. You
also capture from the house before it if that is your opponent's and holds two or three, and so on
backwards. A move that would capture all of your opponent's seeds is allowed, but captures nothing.

If your opponent has no seeds, you must give some. If you cannot, the game ends. It also ends when a
position comes a second time, or after 500 moves with no capture. Each player then takes the seeds
in their own row. Who has more than half of all the seeds wins, at once; equal shares are a draw.

A move is a house's letter, in the order of sowing: `A` to `F` below, and `a` to `f` above.

`houses` is the number in a row, from 2 to 6. `seeds` is how many each house starts with, from 1 to
4.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = ("ABCDEF", "abcdef")
MOST_QUIET_MOVES = 500


class State(NamedTuple):
    own: int
    """The mover's row, with a byte for each house. The lowest is the first that is sown."""
    other: int
    captured: tuple[int, int]
    mover: int
    seen: tuple[tuple[int, int], ...]
    """The rows that the mover has met since the last capture, these included."""
    seen_by_other: tuple[tuple[int, int], ...]


def seeds_in(row: int, house: int) -> int:
    return row >> 8 * house & 255


def total(row: int) -> int:
    """The sum of its bytes, as 256 leaves 1 when it is divided by 255."""
    return row % 255


def sowing(houses: int, source: int, seeds: int) -> tuple[int, int, int]:
    """What it adds to each row, and where in the other row it ends: below 0 if it does not."""
    rows, house = [-seeds << 8 * source, 0], source
    while seeds:
        house = (house + 1) % (2 * houses)
        if house != source:
            rows[house // houses] += 1 << 8 * (house % houses)
            seeds -= 1
    return rows[0], rows[1], house - houses


class Oware(cp.Game[State, int]):
    """Sow seeds round the houses, and capture twos and threes."""

    def __init__(self, houses: int = 6, seeds: int = 4) -> None:
        if not 2 <= houses <= 6:
            raise ValueError("houses must be from 2 to 6")
        if not 1 <= seeds <= 4:
            raise ValueError("seeds must be from 1 to 4")
        self.houses = houses
        self.seeds = seeds
        self.half = houses * seeds
        self.sowings = tuple(
            tuple(sowing(houses, source, count) for count in range(2 * self.half + 1))
            for source in range(houses)
        )

    def start(self) -> State:
        row = sum(self.seeds << 8 * house for house in range(self.houses))
        return State(row, row, (0, 0), 0, ((row, row),), ())

    def status(self, state: State) -> cp.Status:
        first, second = state.captured
        if first > self.half:
            return cp.Status.won(0)
        if second > self.half:
            return cp.Status.won(1)
        return cp.Status.DRAWN if first == second == self.half else cp.Status.turn(state.mover)

    def feeding(self, row: int) -> list[int]:
        """The houses whose seeds would reach the other row."""
        return [it for it in range(self.houses) if it + seeds_in(row, it) >= self.houses]

    def moves(self, state: State) -> list[int]:
        if state.other:
            return [house for house in range(self.houses) if seeds_in(state.own, house)]
        return self.feeding(state.own)

    def sow(self, state: State, house: int) -> tuple[int, int, int]:
        """The two rows after a move, and how many seeds it captures."""
        kept, given, last = self.sowings[house][seeds_in(state.own, house)]
        left = sown = state.other + given
        while last >= 0 and seeds_in(sown, last) in (2, 3):
            left &= ~(255 << 8 * last)
            last -= 1
        left = left or sown
        return state.own + kept, left, total(sown - left)

    def play(self, state: State, move: int) -> State:
        own, other, taken = self.sow(state, move)
        seen, seen_next = ((), ()) if taken else (state.seen, state.seen_by_other)
        is_stuck = not own and not self.feeding(other)
        lost = 0
        if is_stuck or (other, own) in seen_next or len(seen) + len(seen_next) >= MOST_QUIET_MOVES:
            own, other, taken, lost = 0, 0, taken + total(own), total(other)
        first, second = state.captured
        first += lost if state.mover else taken
        second += taken if state.mover else lost
        return State(other, own, (first, second), 1 - state.mover, (*seen_next, (other, own)), seen)

    def estimate(self, state: State, seat: int) -> float:
        held = total(state.own) - total(state.other)
        lead = state.captured[seat] - state.captured[1 - seat]
        return 50 * lead + 4 * (held if seat == state.mover else -held)

    def priority(self, state: State, move: int) -> int:
        return self.sow(state, move)[2]

    def move_name(self, state: State, move: int) -> str:
        return LETTERS[state.mover][move]

    def result_reason(self, state: State) -> str:
        return f"Player 1 has {state.captured[0]} seeds, and Player 2 has {state.captured[1]}"

    def view(self, state: State, seat: int | None) -> views.View:
        def row(owner: int) -> list[views.Cell]:
            seeds = state.own if owner == state.mover else state.other
            return [
                views.cell((owner, str(seeds_in(seeds, house))))
                .with_label(LETTERS[owner][house])
                .with_key((owner, house))
                for house in range(self.houses)
            ]

        def store(owner: int) -> views.Cell:
            return views.cell((owner, str(state.captured[owner]))).with_label("store")

        upper, lower = [store(1), *row(1)[::-1], views.gap()], [views.gap(), *row(0), store(0)]
        return views.grid([upper, lower], surface="pits")

    def clicks(self, state: State, seat: int | None, move: int) -> list[tuple[int, int]]:
        return [(state.mover, move)]
