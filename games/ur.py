"""The Royal Game of Ur is a race from Mesopotamia, more than four thousand years old.

Leonard Woolley found its boards in the royal tombs of Ur. These are the simple rules that Irving
Finkel of the British Museum reconstructed.

Each player's pieces follow a path of 14 numbered squares: four on their own side, eight along the
middle row, which both players share, and two more on their own side. The first to bring all their
pieces off the end wins.

On your turn, throw four dice that each show 0 or 1. Move one piece forward by their sum, or bring
a waiting piece in by that many squares. You must move if you can. If you cannot, or threw 0, pass.

- Pieces may jump over any others, but you may not land on your own.
- If you land on the other player's piece, it goes back to wait.
- Squares 4, 8 and 14 are rosettes. Land on one, and you throw again. A piece on a rosette is safe:
  nobody may land on it.
- A piece leaves the board only by an exact throw, one step past square 14.

A move is named by its squares, as in `in-3`, `6-8` and `14-off`, or is `pass`.

`pieces` is how many each player has, from 1 to 7.
"""

from dataclasses import dataclass, replace

import counterplay as cp
from counterplay import views

WAITING, OFF = 0, 15
PASS = -1
ROSETTES = (4, 8, 14)
SHARED = range(5, 13)
WAYS = (1, 4, 6, 4, 1)
"""Of the 16 ways in which four dice can fall, how many give each sum."""
SIDE_ROW = (4, 3, 2, 1, None, None, 14, 13)


@dataclass(frozen=True)
class State:
    pieces: tuple[tuple[int, ...], ...]
    """For each seat, how far along its path each piece is, sorted."""
    mover: int = 0
    throw: int | None = None


def moved(pieces: tuple[int, ...], source: int, target: int) -> tuple[int, ...]:
    places = list(pieces)
    places[places.index(source)] = target
    return tuple(sorted(places))


class Ur(cp.Game[State, int]):
    """The Royal Game of Ur: race seven pieces past each other by the dice."""

    # Chance's move is the throw. A player's is the place of the piece that moves, or `PASS`.

    def __init__(self, pieces: int = 7) -> None:
        if not 1 <= pieces <= 7:
            raise ValueError(f"pieces must be from 1 to 7, not {pieces}")
        self.pieces = pieces

    def start(self) -> State:
        return State(pieces=((WAITING,) * self.pieces,) * 2)

    def status(self, state: State) -> cp.Status:
        for seat in range(2):
            if state.pieces[seat][0] == OFF:
                return cp.Status.won(seat)
        return cp.Status.CHANCE if state.throw is None else cp.Status.turn(state.mover)

    def moves(self, state: State) -> list[int]:
        if state.throw is None:
            return list(range(len(WAYS)))
        own, other = state.pieces[state.mover], state.pieces[1 - state.mover]
        sources: list[int] = []
        for source in own:
            target = source + state.throw
            is_guarded = target in SHARED and target in ROSETTES and target in other
            is_free = target == OFF or (target < OFF and target not in own and not is_guarded)
            if source != OFF and is_free and source not in sources:
                sources.append(source)
        return sources or [PASS]

    def odds(self, state: State, move: int) -> float:
        return WAYS[move]

    def play(self, state: State, move: int) -> State:
        if state.throw is None:
            return replace(state, throw=move)
        mover, other = state.mover, 1 - state.mover
        if move == PASS:
            return State(state.pieces, other)
        pieces, target = list(state.pieces), move + state.throw
        pieces[mover] = moved(pieces[mover], move, target)
        if target in SHARED and target in pieces[other]:
            pieces[other] = moved(pieces[other], target, WAITING)
        return State(tuple(pieces), mover if target in ROSETTES else other)

    def estimate(self, state: State, seat: int) -> float:
        def progress(owner: int) -> int:
            own = state.pieces[owner]
            # The middle rosette is a safe place from which to strike. A turn is worth two squares.
            return sum(own) + (4 if 8 in own else 0) + (2 if owner == state.mover else 0)

        return 12 * (progress(seat) - progress(1 - seat))

    def move_name(self, state: State, move: int) -> str:
        if state.throw is None:
            return str(move)
        if move == PASS:
            return "pass"
        source = "in" if move == WAITING else str(move)
        return f"{source}-off" if move + state.throw == OFF else f"{source}-{move + state.throw}"

    def result_reason(self, state: State) -> str:
        return "every piece is off the board"

    def view(self, state: State, seat: int | None) -> views.View:
        def square(row_owner: int, place: int | None) -> views.Cell:
            if place is None:
                return views.gap()
            owners = [0, 1] if place in SHARED else [row_owner]
            cell = views.stack([owner for owner in owners if place in state.pieces[owner]])
            return (
                cell.with_label(place).with_mark(place in ROSETTES).with_key(key(row_owner, place))
            )

        def heap(owner: int, place: int, title: str) -> views.View:
            disc = views.cell(owner).with_key(key(owner, place))
            discs = [disc] * state.pieces[owner].count(place)
            return views.dice(self.pieces, discs).with_title(title).with_owner(owner)

        def heaps(owner: int) -> list[views.View]:
            return [heap(owner, WAITING, f"Player {owner + 1}: waiting"), heap(owner, OFF, "Off")]

        near = seat or 0
        rows = [
            [square(1 - near, place) for place in SIDE_ROW],
            [square(near, place) for place in SHARED],
            [square(near, place) for place in SIDE_ROW],
        ]
        throw = views.dice(1, [] if state.throw is None else [str(state.throw)])
        return views.table(
            heaps(1 - near), [views.grid(rows), throw.with_title("Throw")], heaps(near)
        )

    def clicks(self, state: State, seat: int | None, move: int) -> list[tuple[int, int]]:
        return [] if move == PASS else [key(state.mover, move)]


def key(owner: int, place: int) -> tuple[int, int]:
    """What clicks call a place on a seat's path."""
    return (0 if place in SHARED else owner), place
