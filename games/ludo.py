"""Ludo is a simple form of the Indian game Pachisi. It was patented in England in 1896.

Each player's pieces begin in a yard in one corner. They go clockwise round the track, from the
marked square beside that yard, and then up their own home column to the middle. The first player
to bring every piece home wins. Two players sit at opposite corners.

On your turn, roll a die and move one piece that many squares. You must move if you can, and
otherwise pass.

- A piece leaves the yard only on a six, which puts it on its first square.
- After every six you roll again, even if you could not move.
- If you land on another player's piece, it goes back to its yard. No square of the track is safe.
- Two or more of your pieces on one square are a block. Nobody else may land on it or pass it.
- A piece reaches home only by an exact roll.

A move is `enter`, `pass`, or such as `12-16` or `54-home`. The numbers count along the piece's own
path, where 1 is its first square and 52 to 56 are its home column.

`players` is how many take part, from 2 to 4. `pieces` is how many each has, from 1 to 4. Without
`blocks` nothing bars the way, and all the pieces on a square are sent back together.
"""

from dataclasses import dataclass, replace

import counterplay as cp
from counterplay import views

YARD, LAST_OF_TRACK, HOME = 0, 51, 57
TRACK, ARM = 52, 13
PASS = -1
SIZE = 15

Point = tuple[int, int]


def turned(point: Point, corner: int) -> Point:
    """The point after so many quarter turns of the board, clockwise."""
    x, y = point
    for _ in range(corner):
        x, y = SIZE - 1 - y, x
    return x, y


# The board is drawn for the top left corner, and turned for the others.
QUARTER = [*((x, 6) for x in range(1, 6)), *((6, y) for y in range(5, -1, -1)), (7, 0), (8, 0)]
RING = [turned(point, corner) for corner in range(4) for point in QUARTER]
FIRST_PATH = [(2, 2), *RING[:LAST_OF_TRACK], *((x, 7) for x in range(1, 7))]
PATHS = tuple(tuple(turned(point, corner) for point in FIRST_PATH) for corner in range(4))
"""For each corner, where each place from `YARD` to `HOME` is drawn."""
YARDS = tuple(
    tuple(turned(point, corner) for point in [(2, 2), (3, 2), (2, 3), (3, 3)])
    for corner in range(4)
)


@dataclass(frozen=True)
class State:
    pieces: tuple[tuple[int, ...], ...]
    """For each seat, how far each piece has come, sorted."""
    mover: int = 0
    roll: int | None = None


def target_of(source: int, roll: int) -> int:
    return 1 if source == YARD else source + roll


class Ludo(cp.Game[State, int]):
    """Race four pieces round the cross and home, and send the others back."""

    # Chance's move is the roll. A player's is the place of the piece that moves, or `PASS`.

    def __init__(self, players: int = 4, pieces: int = 4, blocks: bool = True) -> None:
        if not 2 <= players <= 4:
            raise ValueError(f"players must be from 2 to 4, not {players}")
        if not 1 <= pieces <= 4:
            raise ValueError(f"pieces must be from 1 to 4, not {pieces}")
        self.seats = players
        self.pieces = pieces
        self.blocks = blocks
        self.corners = tuple(2 * seat if players == 2 else seat for seat in range(players))

    def start(self) -> State:
        return State(pieces=((YARD,) * self.pieces,) * self.seats)

    def status(self, state: State) -> cp.Status:
        for seat in range(self.seats):
            if state.pieces[seat][0] == HOME:
                return cp.Status.won(seat)
        return cp.Status.CHANCE if state.roll is None else cp.Status.turn(state.mover)

    def seen_by(self, seat: int, owner: int, place: int) -> int | None:
        """The place of `owner`'s piece on the path of `seat`, if it is on that path."""
        if not YARD < place <= LAST_OF_TRACK:
            return None
        seen = (place + ARM * (self.corners[owner] - self.corners[seat])) % TRACK
        return seen if seen else None

    def is_blocked(self, state: State, source: int, target: int) -> bool:
        for owner, own in enumerate(state.pieces):
            for at in range(1, len(own)):
                if owner != state.mover and own[at - 1] == own[at]:
                    block = self.seen_by(state.mover, owner, own[at])
                    if block is not None and source < block <= target:
                        return True
        return False

    def moves(self, state: State) -> list[int]:
        if state.roll is None:
            return [1, 2, 3, 4, 5, 6]
        sources: list[int] = []
        for source in state.pieces[state.mover]:
            target = target_of(source, state.roll)
            if source in sources or target > HOME or (source == YARD and state.roll != 6):
                continue
            if not (self.blocks and self.is_blocked(state, source, target)):
                sources.append(source)
        return sources or [PASS]

    def play(self, state: State, move: int) -> State:
        if state.roll is None:
            return replace(state, roll=move)
        mover = state.mover
        following = mover if state.roll == 6 else (mover + 1) % self.seats
        if move == PASS:
            return State(state.pieces, following)
        target = target_of(move, state.roll)
        pieces = []
        for owner, own in enumerate(state.pieces):
            if owner == mover:
                places = list(own)
                places[places.index(move)] = target
            else:
                places = [YARD if self.seen_by(mover, owner, at) == target else at for at in own]
            pieces.append(tuple(sorted(places)))
        return State(tuple(pieces), following)

    def estimate(self, state: State, seat: int) -> float:
        def worth(place: int) -> int:
            # Leaving the yard takes a six, and a piece in its home column is safe.
            return place + (12 if place > YARD else 0) + (12 if place > LAST_OF_TRACK else 0)

        progress = [sum(worth(place) for place in own) for own in state.pieces]
        return 4 * (self.seats * progress[seat] - sum(progress)) // (self.seats - 1)

    def move_name(self, state: State, move: int) -> str:
        if state.roll is None:
            return str(move)
        if move == PASS:
            return "pass"
        if move == YARD:
            return "enter"
        return f"{move}-home" if move + state.roll == HOME else f"{move}-{move + state.roll}"

    def result_reason(self, state: State) -> str:
        return "every piece is home"

    def view(self, state: State, seat: int | None) -> views.View:
        rows = [[views.gap() for _ in range(SIZE)] for _ in range(SIZE)]
        for corner in range(4):
            # Dots in a player's colour show where that player enters, and the way home.
            dot = views.cell()
            if corner in self.corners:
                dot = views.cell((self.corners.index(corner), "•"))
            for place, (x, y) in enumerate(PATHS[corner]):
                if place == 1 or place > LAST_OF_TRACK:
                    rows[y][x] = dot.with_mark()
                elif place <= ARM:
                    rows[y][x] = views.cell()
            for x, y in YARDS[corner]:
                rows[y][x] = views.cell()
        for owner, own in enumerate(state.pieces):
            corner = self.corners[owner]
            for at, place in enumerate(own):
                x, y = YARDS[corner][at] if place == YARD else PATHS[corner][place]
                disc = views.stack([owner] * (1 if place == YARD else own.count(place)))
                is_marked = place > LAST_OF_TRACK or (place > YARD and place % ARM == 1)
                rows[y][x] = disc.with_mark(is_marked)
                if owner == state.mover and YARD < place < HOME:
                    rows[y][x] = rows[y][x].with_label(place)
        die = views.dice(1, [] if state.roll is None else [views.die(state.roll)])
        title = f"Player {state.mover + 1}"
        return views.table([views.grid(rows), die.with_title(title).with_owner(state.mover)])

    def clicks(self, state: State, seat: int | None, move: int) -> list[Point]:
        return [] if move == PASS else [PATHS[self.corners[state.mover]][move]]
