"""International draughts is the traditional game on ten squares by ten, by the World Draughts
Federation's rules.

Each player has twenty men on the dark squares, the first player's at the bottom. A man steps one
square diagonally forwards. A man that ends its move on the far row becomes a king, which slides any
distance along a diagonal, either way.

A man captures by jumping a neighbouring enemy, forwards or backwards, to the empty square behind
it. A king may jump an enemy from any distance, and land on any of the empty squares behind it. The
piece goes on jumping while it can. Captured pieces stay on the board until the move is over, and
cannot be jumped twice. You must capture if you can, and take as many pieces as you can; a king
counts as one piece.

You lose when you have no pieces, or cannot move. The game is drawn when:

- a position stands for the third time;
- each player has made 25 moves in a row with kings alone and no capture;
- a lone king has faced three pieces, a king among them, for 16 moves by each player;
- a lone king has faced one or two pieces, a king among them, for 5 moves by each player.

The dark squares are numbered from 1 at the top left to 50. A move is written `32-28`, and a capture
`28x19`. Where two captures share their first and last squares, every landing is written.
"""

from typing import NamedTuple

import counterplay as cp
from counterplay import views

PLACES = tuple((x, y) for y in range(10) for x in range(10) if (x + y) % 2 == 1)
DIRECTIONS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
"""The first player's two forward directions, and then the second player's."""
MOST_QUIET_MOVES = 50


def ray(x: int, y: int, dx: int, dy: int) -> tuple[int, ...]:
    beyond = [(x + dx * step, y + dy * step) for step in range(1, 10)]
    return tuple(PLACES.index(place) for place in beyond if place in PLACES)


RAYS = tuple(tuple(ray(x, y, dx, dy) for dx, dy in DIRECTIONS) for x, y in PLACES)


class Piece(NamedTuple):
    owner: int
    is_king: bool


class Move(NamedTuple):
    path: tuple[int, ...]
    taken: tuple[int, ...]


Board = tuple[Piece | None, ...]


class State(NamedTuple):
    board: Board
    mover: int
    quiet: int
    """The moves since a capture or a man's move."""
    countdown: int | None
    """The moves left to beat a lone king."""


def free_run(board: Board, line: tuple[int, ...], start: int, vacated: int) -> int:
    """How far along a line the empty squares go on from `start`."""
    end = start
    while end < len(line) and (board[line[end]] is None or line[end] == vacated):
        end += 1
    return end


def extend(board: Board, piece: Piece, move: Move, found: list[Move]) -> None:
    """Adds to `found` every capture that begins with `move`, finished or not."""
    source = move.path[0]
    for line in RAYS[move.path[-1]]:
        over = free_run(board, line, 0, source) if piece.is_king else 0
        victim = board[line[over]] if over + 1 < len(line) else None
        if victim is None or victim.owner == piece.owner or line[over] in move.taken:
            continue
        end = free_run(board, line, over + 1, source)
        for landing in range(over + 1, end if piece.is_king else min(end, over + 2)):
            longer = Move((*move.path, line[landing]), (*move.taken, line[over]))
            found.append(longer)
            extend(board, piece, longer, found)


def captures(board: Board, seat: int) -> list[Move]:
    """The longest captures. Routes with the same ends and the same victims are one move."""
    found: list[Move] = []
    for at, piece in enumerate(board):
        if piece is not None and piece.owner == seat:
            extend(board, piece, Move((at,), ()), found)
    if not found:
        return found
    most = max(len(move.taken) for move in found)
    moves: list[Move] = []
    for move in found:
        if len(move.taken) == most and not any(
            has_same_ends(move, it) and sorted(move.taken) == sorted(it.taken) for it in moves
        ):
            moves.append(move)
    return moves


def has_same_ends(one: Move, other: Move) -> bool:
    return one.path[0] == other.path[0] and one.path[-1] == other.path[-1]


def steps(board: Board, seat: int) -> list[Move]:
    moves = []
    for at, piece in enumerate(board):
        if piece is None or piece.owner != seat:
            continue
        for way, line in enumerate(RAYS[at]):
            if piece.is_king or way // 2 == seat:
                end = free_run(board, line, 0, at)
                for step in range(end if piece.is_king else min(end, 1)):
                    moves.append(Move((at, line[step]), ()))
    return moves


def time_allowed(board: Board) -> int | None:
    """The moves that the rules give for an ending against a lone king, if this is one."""
    pieces = [piece for piece in board if piece is not None]
    if len(pieces) > 4 or Piece(0, True) not in pieces or Piece(1, True) not in pieces:
        return None
    if len(pieces) < 4:
        return 10
    return None if sum(piece.owner for piece in pieces) == 2 else 32


def advance(square: int, seat: int) -> int:
    """How many rows a square is from a player's own edge."""
    return 9 - square // 5 if seat == 0 else square // 5


class Draughts(cp.Game[State, Move]):
    """International draughts: flying kings, and the longest capture is forced."""

    repetitions = 3

    def start(self) -> State:
        def standing(square: int) -> Piece | None:
            return None if 20 <= square < 30 else Piece(1 if square < 20 else 0, False)

        return State(tuple(standing(square) for square in range(50)), 0, 0, None)

    def status(self, state: State) -> cp.Status:
        if not steps(state.board, state.mover) and not captures(state.board, state.mover):
            return cp.Status.won(1 - state.mover)
        if state.quiet >= MOST_QUIET_MOVES or state.countdown == 0:
            return cp.Status.DRAWN
        return cp.Status.turn(state.mover)

    def moves(self, state: State) -> list[Move]:
        forced = captures(state.board, state.mover)
        return forced if forced else steps(state.board, state.mover)

    def play(self, state: State, move: Move) -> State:
        board, mover = list(state.board), state.mover
        source, target = move.path[0], move.path[-1]
        was_king = board[source] == Piece(mover, True)
        for square in (source, *move.taken):
            board[square] = None
        board[target] = Piece(mover, was_king or advance(target, mover) == 9)
        after = tuple(board)
        countdown = time_allowed(after)
        if countdown is not None and state.countdown is not None:
            countdown = min(countdown, state.countdown - 1)
        quiet = state.quiet + 1 if was_king and not move.taken else 0
        return State(after, 1 - mover, quiet, countdown)

    def repetition_key(self, state: State) -> tuple[Board, int]:
        return state.board, state.mover

    def irreversible(self, state: State, move: Move) -> bool:
        return len(move.taken) > 0 or state.board[move.path[0]] == Piece(state.mover, False)

    def noisy_moves(self, state: State) -> list[Move]:
        return captures(state.board, state.mover)

    def is_noisy(self, state: State, move: Move) -> bool:
        return len(move.taken) > 0

    def estimate(self, state: State, seat: int) -> float:
        total = 0
        for square, piece in enumerate(state.board):
            if piece is not None:
                rows = advance(square, piece.owner)
                points = 300 if piece.is_king else 108 if rows == 0 else 100 + rows * rows // 2
                total += points if piece.owner == seat else -points
        return total

    def priority(self, state: State, move: Move) -> int:
        return sum(3 if state.board[at] == Piece(1 - state.mover, True) else 1 for at in move.taken)

    def move_name(self, state: State, move: Move) -> str:
        ends = (move.path[0] + 1, move.path[-1] + 1)
        if not move.taken:
            return f"{ends[0]}-{ends[1]}"
        if any(other != move and has_same_ends(move, other) for other in self.moves(state)):
            return "x".join([str(square + 1) for square in move.path])
        return f"{ends[0]}x{ends[1]}"

    def result_reason(self, state: State) -> str:
        if self.status(state) != cp.Status.DRAWN:
            return f"Player {state.mover + 1} has no move left"
        if state.countdown == 0:
            return "a lone king has held out"
        return f"{MOST_QUIET_MOVES // 2} moves each by kings alone, with no capture"

    def view(self, state: State, seat: int | None) -> views.View:
        def thing(piece: Piece | None) -> views.Cell:
            if piece is None:
                return views.cell()
            if piece.is_king:
                return views.stack([piece.owner] * 2).with_mark()
            return views.cell(piece.owner)

        rows = [[views.cell() for _ in range(10)] for _ in range(10)]
        for square, (x, y) in enumerate(PLACES):
            rows[y][x] = thing(state.board[square]).with_label(square + 1)
        return views.grid(rows, surface="checkered")

    def clicks(self, state: State, seat: int | None, move: Move) -> list[tuple[int, int]]:
        return [PLACES[square] for square in move.path]
