"""The block game, the simplest of the traditional games of dominoes.

There are 28 tiles, one for each pair of numbers from 0 to 6. Each player is dealt a hand, and the
rest stay face down and are not used.

The first player lays any tile. Then each in turn adds a tile to either end of the line, so that
the numbers that touch are the same. If your tile fits both ends, you then choose left or right.
You must play if you can, and otherwise pass. Nobody draws tiles.

Who plays their last tile wins. If all pass in turn, the game is blocked, and the hand with the
fewest pips wins; if several have the fewest, nobody wins or pays. Each loser pays the winner the
pips left in their own hand. A game is one deal.

A move is a tile with its lower number first, such as `2-5`, or `left`, `right` or `pass`.

`players` is how many take part, from 2 to 4. `tiles` is the size of a hand, from 1 to 7.
"""

from dataclasses import dataclass, replace
from enum import Enum
from random import Random

import counterplay as cp
from counterplay import views

Tile = tuple[int, int]
"""In a hand, the lower number is first. In the line, the left one is."""
TILES = tuple((low, high) for low in range(7) for high in range(low, 7))
HEAVIEST = tuple(sorted((low + high for low, high in TILES), reverse=True))


class Call(Enum):
    LEFT = "left"
    RIGHT = "right"
    PASS = "pass"


Move = Tile | Call
"""A tile is dealt and played by the same move, which helps the computer to imagine deals."""


@dataclass(frozen=True)
class State:
    stock: tuple[Tile, ...]
    hands: tuple[tuple[Tile, ...], ...]
    lacks: tuple[frozenset[int], ...]
    """For each seat, the numbers on which it has passed."""
    line: tuple[Tile, ...] = ()
    mover: int = 0
    """Who plays, or is dealt, the next tile."""
    held: Tile | None = None
    """A tile that fits both ends, until one is chosen."""
    passes: int = 0


def pips(hand: tuple[Tile, ...]) -> int:
    return sum(low + high for low, high in hand)


def ends(state: State) -> tuple[int, int]:
    return state.line[0][0], state.line[-1][1]


def face(tile: Tile) -> views.Cell:
    return views.card(f"{tile[0]}|{tile[1]}")


class Dominoes(cp.Game[State, Move]):
    """Match tiles end to end, and be the first with none left."""

    def __init__(self, players: int = 2, tiles: int = 7) -> None:
        if not 2 <= players <= 4:
            raise ValueError(f"players must be from 2 to 4, not {players}")
        if not 1 <= tiles <= 7:
            raise ValueError(f"tiles must be from 1 to 7, not {tiles}")
        self.seats = players
        self.tiles = tiles

    def start(self) -> State:
        return State(TILES, hands=((),) * self.seats, lacks=(frozenset(),) * self.seats)

    def is_dealing(self, state: State) -> bool:
        return len(TILES) - len(state.stock) < self.seats * self.tiles

    def winner(self, state: State) -> int | None:
        """Of a finished game. An empty hand beats one that holds only the double blank."""
        weights = [pips(hand) if hand else -1 for hand in state.hands]
        least = min(weights)
        return weights.index(least) if weights.count(least) == 1 else None

    def status(self, state: State) -> cp.Status:
        if self.is_dealing(state):
            return cp.Status.CHANCE
        if state.held is not None or (state.passes < self.seats and all(state.hands)):
            return cp.Status.turn(state.mover)
        winner = self.winner(state)
        return cp.Status.DRAWN if winner is None else cp.Status.won(winner)

    def moves(self, state: State) -> list[Move]:
        if self.is_dealing(state):
            return list(state.stock)
        if state.held is not None:
            return [Call.LEFT, Call.RIGHT]
        hand = state.hands[state.mover]
        if not state.line:
            return list(hand)
        left, right = ends(state)
        fitting: list[Move] = [tile for tile in hand if left in tile or right in tile]
        return fitting or [Call.PASS]

    def play(self, state: State, move: Move) -> State:
        mover, following = state.mover, (state.mover + 1) % self.seats
        if isinstance(move, Call):
            if state.held is not None:
                return self.laid(state, state.held, move)
            lacks = list(state.lacks)
            lacks[mover] = lacks[mover] | frozenset(ends(state))
            return replace(state, lacks=tuple(lacks), mover=following, passes=state.passes + 1)
        hands = list(state.hands)
        if self.is_dealing(state):
            hands[mover] = tuple(sorted((*hands[mover], move)))
            stock = tuple(tile for tile in state.stock if tile != move)
            return replace(state, stock=stock, hands=tuple(hands), mover=following)
        hands[mover] = tuple(tile for tile in hands[mover] if tile != move)
        state = replace(state, hands=tuple(hands), passes=0)
        if not state.line:
            return replace(state, line=(move,), mover=following)
        left, right = ends(state)
        if left != right and left in move and right in move:
            return replace(state, held=move)
        return self.laid(state, move, Call.RIGHT if right in move else Call.LEFT)

    def laid(self, state: State, tile: Tile, end: Call) -> State:
        left, right = ends(state)
        if end is Call.LEFT:
            line = ((tile[0] + tile[1] - left, left), *state.line)
        else:
            line = (*state.line, (right, tile[0] + tile[1] - right))
        return replace(state, line=line, held=None, mover=(state.mover + 1) % self.seats)

    def payoff(self, state: State, seat: int) -> float:
        winner = self.winner(state)
        if winner is None:
            return 0
        own = pips(state.hands[seat])
        return sum(pips(hand) for hand in state.hands) - own if seat == winner else -own

    def payoff_range(self) -> tuple[float, float]:
        return -sum(HEAVIEST[: self.tiles]), sum(HEAVIEST[: self.tiles * (self.seats - 1)])

    def observe(self, state: State, move: Move, seat: int | None) -> bool:
        return seat == state.mover or not self.is_dealing(state)

    def redeal(self, state: State, seat: int, rng: Random) -> State:
        """Shuffles the unseen tiles, but skips any swap that gives a seat a number it lacks."""
        piles, lacks = (*state.hands, state.stock), (*state.lacks, frozenset[int]())
        holders = [at for at, pile in enumerate(piles) if at != seat for _ in pile]
        tiles = [tile for at, pile in enumerate(piles) if at != seat for tile in pile]

        def may_hold(at: int, tile: Tile) -> bool:
            return tile[0] not in lacks[holders[at]] and tile[1] not in lacks[holders[at]]

        # Skipped swaps leave a trace of the old deal, which further passes wear away.
        for _ in range(4 if any(state.lacks) else 1):
            for one in range(1, len(tiles)):
                other = rng.randrange(one + 1)
                if may_hold(one, tiles[other]) and may_hold(other, tiles[one]):
                    tiles[one], tiles[other] = tiles[other], tiles[one]
        dealt = [
            tuple(sorted(tile for at, tile in enumerate(tiles) if holders[at] == holder))
            for holder in range(len(piles))
        ]
        dealt[seat] = state.hands[seat]
        return replace(state, hands=tuple(dealt[:-1]), stock=dealt[-1])

    def move_name(self, state: State, move: Move) -> str:
        return move.value if isinstance(move, Call) else f"{move[0]}-{move[1]}"

    def result_reason(self, state: State) -> str:
        if not all(state.hands):
            return "the last tile of a hand was played"
        left = ", ".join([str(pips(hand)) for hand in state.hands])
        return f"nobody can play, and the pips in hand are {left}"

    def view(self, state: State, seat: int | None) -> views.View:
        is_over = state.passes == self.seats or (len(state.line) > 0 and not all(state.hands))

        def hand(owner: int) -> views.View:
            is_seen = owner == seat or (is_over and state.held is None)
            tiles = [face(tile).with_key(tile).shown_if(is_seen) for tile in state.hands[owner]]
            row = views.hand(self.tiles, tiles) if owner == seat else views.fan(self.tiles, tiles)
            return row.with_title(f"Player {owner + 1}").with_owner(owner)

        near = seat or 0
        line = views.cards(self.seats * self.tiles, [face(tile) for tile in state.line])
        title = f"Ends: {ends(state)[0]} and {ends(state)[1]}" if state.line else "Line"
        table = views.table(
            [hand((near + step) % self.seats) for step in range(1, self.seats)],
            line.with_title(title),
            hand(near),
        )
        if state.held is not None:
            return table.with_note(f"{state.held[0]}|{state.held[1]} fits both ends")
        return table

    def clicks(self, state: State, seat: int | None, move: Move) -> list[Tile]:
        return [] if isinstance(move, Call) or seat != state.mover else [move]
