"""Tablut is a traditional Sámi game, which Carl Linnaeus wrote down in 1732. His notes leave gaps,
and are read in several ways. Here the king is armed, escapes at any edge, and can be taken by two.

The first player has sixteen attackers. The second has eight defenders and the king, who starts on
the throne in the centre. In a turn, one piece moves any distance along a row or a column, over
empty squares only. Any piece may cross the empty throne, but not even the king may stop there.

You capture an enemy by moving next to it so that it stands between your piece and another of yours,
in a row or a column. The empty throne serves either side as that other piece. One move may capture
in several directions, the king captures like any piece, and it is safe to move between two enemies.

The king is captured in the same way, but on the throne it takes four attackers round him, and next
to the throne three. If he is on the throne with attackers on three sides, a defender on the fourth
can be captured against him.

The king wins by reaching any edge, and the attackers by capturing him. A player who cannot move
loses. The game is drawn after 100 moves in a row, 50 by each player, with no capture.

A move is written `d1-d3`.
"""

from enum import Enum
from typing import NamedTuple

import counterplay as cp
from counterplay import views

LETTERS = "abcdefghi"
THRONE = 40
MOST_QUIET_MOVES = 100
ATTACKERS, DEFENDERS = 0, 1


class Piece(Enum):
    ATTACKER = "A"
    DEFENDER = "D"
    KING = "K"


class Move(NamedTuple):
    source: int
    target: int


Board = tuple[Piece | None, ...]


class State(NamedTuple):
    board: Board
    """Row by row from a1."""
    mover: int
    quiet: int
    """The moves since the last capture."""


def ray(square: int, dx: int, dy: int) -> tuple[int, ...]:
    points = [(square % 9 + dx * step, square // 9 + dy * step) for step in range(1, 9)]
    return tuple(9 * y + x for x, y in points if 0 <= x < 9 and 0 <= y < 9)


RAYS = tuple(
    tuple(ray(square, dx, dy) for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)))
    for square in range(81)
)
NEIGHBOURS = tuple(tuple(line[0] for line in rays if line) for rays in RAYS)
PICTURE = """
    . . . A A A . . .
    . . . . A . . . .
    . . . . D . . . .
    A . . . D . . . A
    A A D D K D D A A
    A . . . D . . . A
    . . . . D . . . .
    . . . . A . . . .
    . . . A A A . . .
"""
START = tuple(None if sign == "." else Piece(sign) for sign in PICTURE.split())


def belongs(piece: Piece | None, seat: int) -> bool:
    return piece is not None and (piece is Piece.ATTACKER) == (seat == ATTACKERS)


def attackers_round(board: list[Piece | None], square: int) -> int:
    return sum(1 for near in NEIGHBOURS[square] if board[near] is Piece.ATTACKER)


def is_captured(board: list[Piece | None], victim: int, behind: int, mover: int) -> bool:
    """Whether an enemy falls to a piece that has just come to the side opposite `behind`."""
    if board[victim] is Piece.KING:
        if victim == THRONE:
            return attackers_round(board, victim) == 4
        if victim in NEIGHBOURS[THRONE]:
            return attackers_round(board, victim) == 3
    if belongs(board[behind], mover):
        return True
    return behind == THRONE and (board[THRONE] is None or attackers_round(board, THRONE) == 3)


def slides(board: Board, source: int) -> list[Move]:
    moves = []
    for line in RAYS[source]:
        for target in line:
            if board[target] is not None:
                break
            if target != THRONE:
                moves.append(Move(source, target))
    return moves


def is_edge(square: int) -> bool:
    return len(NEIGHBOURS[square]) < 4


def square_name(square: int) -> str:
    return f"{LETTERS[square % 9]}{square // 9 + 1}"


class Tablut(cp.Game[State, Move]):
    """The attackers try to capture a king before he escapes to the edge."""

    def start(self) -> State:
        return State(START, ATTACKERS, 0)

    def status(self, state: State) -> cp.Status:
        board, mover = state.board, state.mover
        if Piece.KING not in board:
            return cp.Status.won(ATTACKERS)
        if is_edge(board.index(Piece.KING)):
            return cp.Status.won(DEFENDERS)
        if not any(belongs(board[at], mover) and len(slides(board, at)) > 0 for at in range(81)):
            return cp.Status.won(1 - mover)
        return cp.Status.DRAWN if state.quiet >= MOST_QUIET_MOVES else cp.Status.turn(mover)

    def moves(self, state: State) -> list[Move]:
        own = [at for at, piece in enumerate(state.board) if belongs(piece, state.mover)]
        return [move for at in own for move in slides(state.board, at)]

    def play(self, state: State, move: Move) -> State:
        board, mover, quiet = list(state.board), state.mover, state.quiet + 1
        board[move.source], board[move.target] = None, state.board[move.source]
        for line in RAYS[move.target]:
            is_enemy = len(line) >= 2 and belongs(board[line[0]], 1 - mover)
            if is_enemy and is_captured(board, line[0], line[1], mover):
                board[line[0]], quiet = None, 0
        return State(tuple(board), 1 - mover, quiet)

    def estimate(self, state: State, seat: int) -> float:
        board = state.board
        runs = slides(board, board.index(Piece.KING))
        freedom = sum(150 if is_edge(run.target) else 6 for run in runs)
        defence = 160 * board.count(Piece.DEFENDER) - 80 * board.count(Piece.ATTACKER) + freedom
        return defence if seat == DEFENDERS else -defence

    def priority(self, state: State, move: Move) -> int:
        if state.board[move.source] is Piece.KING and is_edge(move.target):
            return 2
        return 1 if self.play(state, move).quiet == 0 else 0

    def move_name(self, state: State, move: Move) -> str:
        return f"{square_name(move.source)}-{square_name(move.target)}"

    def result_reason(self, state: State) -> str:
        if Piece.KING not in state.board:
            return "the king is captured"
        if is_edge(state.board.index(Piece.KING)):
            return "the king has escaped"
        if self.status(state) == cp.Status.DRAWN:
            return f"{MOST_QUIET_MOVES} moves with no capture"
        return f"Player {state.mover + 1} cannot move"

    def view(self, state: State, seat: int | None) -> views.View:
        def shown(square: int) -> views.Cell:
            piece = state.board[square]
            if piece is None:
                return views.cell().with_mark(square == THRONE)
            if piece is Piece.KING:
                return views.cell((DEFENDERS, "♚"))
            return views.cell(ATTACKERS if piece is Piece.ATTACKER else DEFENDERS)

        return views.grid(
            [[shown(9 * y + x).with_key(9 * y + x) for x in range(9)] for y in range(8, -1, -1)],
            surface="checkered",
            column_labels=LETTERS,
            row_labels=range(9, 0, -1),
        )

    def clicks(self, state: State, seat: int | None, move: Move) -> list[int]:
        return [move.source, move.target]
