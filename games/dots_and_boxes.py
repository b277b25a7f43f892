"""Dots and Boxes was first published by Édouard Lucas, in the 19th century.

The board is a grid of dots. In a turn, draw a line between two neighbouring dots, across or down.
If it is the fourth side of a box, that box is yours, and you must draw again. One line may finish
two boxes, which still gives one more move. Nobody has to take a box.

When every line is drawn, the player with more boxes wins; equal shares are a draw.

Dots, lines and boxes all have letters and numbers, from the dot `a1` at the bottom left. A move is
the name of a line: `b1` is to the right of that dot, and `a2` is above it.

`rows` is the height in boxes, from 1 to 9. `columns` is the width in boxes, from 1 to 9.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghijklmnopqrs"
EMPTY = -1


class State(NamedTuple):
    lines: tuple[bool, ...]
    boxes: tuple[int, ...]
    """A seat or EMPTY for each box."""
    mover: int


def lead(state: State, seat: int) -> int:
    return state.boxes.count(seat) - state.boxes.count(1 - seat)


class DotsAndBoxes(cp.Game[State, int]):
    """Draw lines between dots, and finish more boxes than your opponent."""

    name = "dots-and-boxes"

    def __init__(self, rows: int = 2, columns: int = 2) -> None:
        if not 1 <= rows <= 9:
            raise ValueError("rows must be from 1 to 9")
        if not 1 <= columns <= 9:
            raise ValueError("columns must be from 1 to 9")
        self.width, self.height = 2 * columns + 1, 2 * rows + 1
        # A dot has two even coordinates, a box two odd ones, and a line one of each.
        places = [(x, y) for y in range(self.height) for x in range(self.width)]
        self.lines = tuple((x, y) for x, y in places if (x + y) % 2 == 1)
        self.boxes = tuple((x, y) for x, y in places if x % 2 == 1 and y % 2 == 1)
        self.sides = tuple(
            tuple(self.lines.index(it) for it in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))
            for x, y in self.boxes
        )
        self.beside = tuple(
            tuple(box for box, sides in enumerate(self.sides) if line in sides)
            for line in range(len(self.lines))
        )

    def start(self) -> State:
        return State((False,) * len(self.lines), (EMPTY,) * len(self.boxes), 0)

    def status(self, state: State) -> cp.Status:
        if EMPTY in state.boxes:
            return cp.Status.turn(state.mover)
        ahead = lead(state, 0)
        return cp.Status.DRAWN if ahead == 0 else cp.Status.won(0 if ahead > 0 else 1)

    def moves(self, state: State) -> list[int]:
        return [line for line, is_drawn in enumerate(state.lines) if not is_drawn]

    def drawn_sides(self, state: State, box: int) -> int:
        return sum(1 for line in self.sides[box] if state.lines[line])

    def play(self, state: State, move: int) -> State:
        lines, boxes, mover = list(state.lines), list(state.boxes), 1 - state.mover
        lines[move] = True
        for box in self.beside[move]:
            if self.drawn_sides(state, box) == 3:
                boxes[box] = mover = state.mover
        return State(tuple(lines), tuple(boxes), mover)

    def margin(self, state: State, seat: int) -> int:
        return lead(state, seat)

    def estimate(self, state: State, seat: int) -> float:
        ready = sum(1 for box in range(len(self.boxes)) if self.drawn_sides(state, box) == 3)
        return 100 * (lead(state, seat) + (ready if seat == state.mover else -ready))

    def priority(self, state: State, move: int) -> int:
        """Lines that take a box come first, and those that give one away last."""
        most = max(self.drawn_sides(state, box) for box in self.beside[move])
        return (1, 1, 0, 2)[most]

    def move_name(self, state: State, move: int) -> str:
        x, y = self.lines[move]
        return f"{LETTERS[x]}{self.height - y}"

    def result_reason(self, state: State) -> str:
        return f"Player 1 has {state.boxes.count(0)} boxes, and Player 2 has {state.boxes.count(1)}"

    def view(self, state: State, seat: int | None) -> views.View:
        rows = [[views.cell("•") for _ in range(self.width)] for _ in range(self.height)]
        for (x, y), is_drawn in zip(self.lines, state.lines, strict=True):
            rows[y][x] = views.cell(("━" if x % 2 == 1 else "┃") if is_drawn else None)
        for (x, y), owner in zip(self.boxes, state.boxes, strict=True):
            rows[y][x] = views.cell(None if owner == EMPTY else owner)
        return views.grid(
            rows,
            surface="bare",
            column_labels=LETTERS[: self.width],
            row_labels=range(self.height, 0, -1),
        )

    def clicks(self, state: State, seat: int | None, move: int) -> list[tuple[int, int]]:
        return [self.lines[move]]
