"""Ultimate Tic-Tac-Toe is played on nine small boards, which are the squares of a large one.

The first player is X, and begins anywhere. In turn, each player marks an empty square. Its place in
its small board says which small board the next player must play in: a mark in a top right square
sends the other player to the top right board.

Three of your marks in a row, a column or a diagonal win a small board. A board that is won or full
is closed, and a player who is sent to one may play in any open board.

You win with three small boards in a line. A full board that nobody won counts for neither player.
If all the boards close with no such line, the game is drawn.

A move is a square, from `a1` at the bottom left to `i9` at the top right.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghi"
SIGNS = "XO"
LINES = (0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o124, 0o421)
"""A set of nine places is a number with a bit for each, and so an octal digit for each row."""
FULL = 0o777
HAS_LINE = tuple(any(places & line == line for line in LINES) for places in range(FULL + 1))
WORTH = (3, 2, 3, 2, 4, 2, 3, 2, 3)
"""How many lines go through each place."""
ANYWHERE = -1


class Move(NamedTuple):
    board: int
    square: int


class State(NamedTuple):
    marks: tuple[int, ...]
    """The first player's places in each small board, and then the second player's."""
    won: tuple[int, int]
    closed: int
    mover: int
    sent_to: int


def promise(own: int, barred: int) -> int:
    """Points for the lines that a player has begun and can still finish."""
    begun = [own & line for line in LINES if own & line and not barred & line]
    return sum(4 if places & (places - 1) else 1 for places in begun)


def open_boards(state: State) -> list[int]:
    if state.sent_to != ANYWHERE:
        return [state.sent_to]
    return [board for board in range(9) if not state.closed >> board & 1]


class UltimateTicTacToe(cp.Game[State, Move]):
    """Win three small boards in a line; each move picks the board for the reply."""

    name = "ultimate-tic-tac-toe"

    def start(self) -> State:
        return State((0,) * 18, (0, 0), 0, 0, ANYWHERE)

    def status(self, state: State) -> cp.Status:
        if HAS_LINE[state.won[1 - state.mover]]:
            return cp.Status.won(1 - state.mover)
        return cp.Status.DRAWN if state.closed == FULL else cp.Status.turn(state.mover)

    def moves(self, state: State) -> list[Move]:
        return [
            Move(board, square)
            for board in open_boards(state)
            for square in range(9)
            if not (state.marks[board] | state.marks[9 + board]) >> square & 1
        ]

    def play(self, state: State, move: Move) -> State:
        marks, won, closed = list(state.marks), list(state.won), state.closed
        own = 9 * state.mover + move.board
        marks[own] |= 1 << move.square
        if HAS_LINE[marks[own]]:
            won[state.mover] |= 1 << move.board
        if HAS_LINE[marks[own]] or marks[move.board] | marks[9 + move.board] == FULL:
            closed |= 1 << move.board
        sent_to = ANYWHERE if closed >> move.square & 1 else move.square
        return State(tuple(marks), (won[0], won[1]), closed, 1 - state.mover, sent_to)

    def estimate(self, state: State, seat: int) -> float:
        def points(player: int) -> int:
            won = state.won[player]
            total = 30 * promise(won, state.closed & ~won)
            for board in range(9):
                if won >> board & 1:
                    total += 20 * WORTH[board]
                elif not state.closed >> board & 1:
                    own, other = (
                        state.marks[9 * player + board],
                        state.marks[9 - 9 * player + board],
                    )
                    total += WORTH[board] * promise(own, other)
            return total

        return points(seat) - points(1 - seat)

    def move_name(self, state: State, move: Move) -> str:
        x, y = move.board % 3 * 3 + move.square % 3, move.board // 3 * 3 + move.square // 3
        return f"{LETTERS[x]}{9 - y}"

    def result_reason(self, state: State) -> str:
        if HAS_LINE[state.won[1 - state.mover]]:
            return "three boards in a line"
        return "every board is decided, with no line"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(board: int, square: int) -> views.Cell:
            for player in (0, 1):
                # A board that is won is filled with its winner's discs.
                if state.won[player] >> board & 1:
                    return views.cell(player)
            for player in (0, 1):
                if state.marks[9 * player + board] >> square & 1:
                    return views.cell((player, SIGNS[player]))
            return views.cell().with_mark(board == state.sent_to).with_key(9 * board + square)

        def place(x: int, y: int) -> views.Cell:
            if x % 4 == 3 or y % 4 == 3:
                return views.gap()
            return shown(y // 4 * 3 + x // 4, y % 4 * 3 + x % 4)

        return views.grid(
            [[place(x, y) for x in range(11)] for y in range(11)],
            column_labels="abc def ghi",
            row_labels="987 654 321",
        )

    def clicks(self, state: State, seat: int | None, move: Move) -> list[int]:
        return [9 * move.board + move.square]
