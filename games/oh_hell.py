"""Oh Hell is a traditional game of the 1930s, in which you try to take exactly the tricks you bid.

Each player is dealt the same number of cards from a pack of 52. One more is turned up, and its suit
is trumps. The last player is the dealer.

Each in turn bids a number of tricks, from none to all. The dealer bids last, and may not make the
bids add up to the number of tricks, so somebody must fail.

The first player leads any card. The others must follow suit if they can, and otherwise may play
any card. The highest trump takes the trick, or if there is none, the highest card of the suit that
was led. Aces are high. Who takes a trick leads to the next.

You score 1 for each trick, and 10 more if you took exactly as many as you bid. The highest score
wins. A game is one deal, as in OpenSpiel; at a table, people play a series with hands of each size.

A move is a bid, such as `bid-2`, or a card, such as `QS` or `TH` (the ten of hearts).

`players` is how many take part, from 3 to 7. `tricks` is the size of a hand, which must leave a
card to turn up. With `tricks=0` it is chosen at random.
"""

from dataclasses import dataclass, replace
from random import Random

import counterplay as cp
from counterplay import views

RANKS = "23456789TJQKA"
SUITS = ("clubs", "diamonds", "spades", "hearts")
BONUS = 10

# A card is 13 times its suit, plus its rank. That number is the move that deals it or plays it.
# `PACK + n` is a bid of n tricks, or chance's choice of hands of n cards.
PACK = 52

Cards = tuple[int, ...]


@dataclass(frozen=True)
class State:
    stock: Cards
    hands: tuple[Cards, ...]
    size: int
    """Of a hand as it is dealt, or 0 until that is chosen."""
    taken: tuple[int, ...]
    voids: tuple[frozenset[int], ...]
    """For each seat, the suits that it has failed to follow."""
    mover: int = 0
    """Who bids, plays, or is dealt the next card."""
    turned: int | None = None
    bids: tuple[int, ...] = ()
    trick: Cards = ()
    last_trick: Cards = ()


def without(cards: Cards, card: int) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def best_of(trick: Cards, trumps: int) -> int:
    """The card that takes the trick."""
    best = trick[0]
    for card in trick:
        if card > best if card // 13 == best // 13 else card // 13 == trumps:
            best = card
    return best


def score(state: State, seat: int) -> int:
    return state.taken[seat] + (BONUS if state.taken[seat] == state.bids[seat] else 0)


def face(card: int) -> views.Cell:
    return views.card(card % 13 + 2, SUITS[card // 13])


class OhHell(cp.Game[State, int]):
    """Bid how many tricks you will take, and take exactly that many."""

    name = "oh-hell"

    def __init__(self, players: int = 3, tricks: int = 0) -> None:
        if not 3 <= players <= 7:
            raise ValueError(f"players must be from 3 to 7, not {players}")
        most = (PACK - 1) // players
        if not 0 <= tricks <= most:
            raise ValueError(f"tricks must be from 0 to {most} for {players} players, not {tricks}")
        self.seats = players
        self.tricks = tricks
        self.most_tricks = tricks or most

    def start(self) -> State:
        return State(
            stock=tuple(range(PACK)),
            hands=((),) * self.seats,
            size=self.tricks,
            taken=(0,) * self.seats,
            voids=(frozenset(),) * self.seats,
        )

    def is_dealing(self, state: State) -> bool:
        return PACK - len(state.stock) < self.seats * state.size

    def status(self, state: State) -> cp.Status:
        if state.turned is None:
            return cp.Status.CHANCE
        if state.hands[state.mover]:
            return cp.Status.turn(state.mover)
        scores = [score(state, seat) for seat in range(self.seats)]
        best = max(scores)
        return cp.Status.won(scores.index(best)) if scores.count(best) == 1 else cp.Status.DRAWN

    def moves(self, state: State) -> list[int]:
        if state.size == 0:
            return [PACK + size for size in range(1, self.most_tricks + 1)]
        if state.turned is None:
            return list(state.stock)
        if len(state.bids) < self.seats:
            barred = state.size - sum(state.bids) if state.mover == self.seats - 1 else -1
            return [PACK + bid for bid in range(state.size + 1) if bid != barred]
        hand = state.hands[state.mover]
        if not state.trick:
            return list(hand)
        return [card for card in hand if card // 13 == state.trick[0] // 13] or list(hand)

    def play(self, state: State, move: int) -> State:
        mover, following = state.mover, (state.mover + 1) % self.seats
        if state.size == 0:
            return replace(state, size=move - PACK)
        if move >= PACK:
            return replace(state, bids=(*state.bids, move - PACK), mover=following)
        hands = list(state.hands)
        if self.is_dealing(state):
            hands[mover] = tuple(sorted((*hands[mover], move)))
            stock = without(state.stock, move)
            return replace(state, stock=stock, hands=tuple(hands), mover=following)
        if state.turned is None:
            return replace(state, stock=without(state.stock, move), turned=move)

        hands[mover] = without(hands[mover], move)
        trick, voids = (*state.trick, move), list(state.voids)
        if move // 13 != trick[0] // 13:
            voids[mover] = voids[mover] | {trick[0] // 13}
        after = replace(state, hands=tuple(hands), voids=tuple(voids), trick=trick, mover=following)
        if len(trick) < self.seats:
            return after
        # The turn has come round to the seat that led.
        taker = (following + trick.index(best_of(trick, state.turned // 13))) % self.seats
        taken = list(state.taken)
        taken[taker] += 1
        return replace(after, taken=tuple(taken), mover=taker, trick=(), last_trick=trick)

    def payoff(self, state: State, seat: int) -> float:
        return score(state, seat)

    def payoff_range(self) -> tuple[float, float]:
        return 0, self.most_tricks + BONUS

    def playout_move(self, state: State, rng: Random) -> int:
        """Bids near a fair share, then mostly tries for a trick only if it needs one."""
        moves = self.moves(state)
        if len(state.bids) < self.seats:
            share = PACK + (state.size + rng.randrange(self.seats)) // self.seats
            return min(moves, key=lambda bid: abs(bid - share))
        if state.trick and state.turned is not None and rng.random() < 0.8:
            is_short = state.taken[state.mover] != state.bids[state.mover]
            trumps = state.turned // 13
            apt = [it for it in moves if (best_of((*state.trick, it), trumps) == it) == is_short]
            return rng.choice(apt or moves)
        return rng.choice(moves)

    def observe(self, state: State, move: int, seat: int | None) -> bool:
        return seat == state.mover or not self.is_dealing(state)

    def redeal(self, state: State, seat: int, rng: Random) -> State:
        """Shuffles the unseen cards, but skips any swap that gives a seat a suit it has none of."""
        piles, voids = (*state.hands, state.stock), (*state.voids, frozenset[int]())
        holders = [at for at, pile in enumerate(piles) if at != seat for _ in pile]
        cards = [card for at, pile in enumerate(piles) if at != seat for card in pile]

        def may_hold(at: int, card: int) -> bool:
            return card // 13 not in voids[holders[at]]

        # Skipped swaps leave a trace of the old deal, which further passes wear away.
        for _ in range(4 if any(state.voids) else 1):
            for one in range(1, len(cards)):
                other = rng.randrange(one + 1)
                if may_hold(one, cards[other]) and may_hold(other, cards[one]):
                    cards[one], cards[other] = cards[other], cards[one]
        dealt = [
            tuple(sorted(card for at, card in enumerate(cards) if holders[at] == holder))
            for holder in range(len(piles))
        ]
        dealt[seat] = state.hands[seat]
        return replace(state, hands=tuple(dealt[:-1]), stock=dealt[-1])

    def move_name(self, state: State, move: int) -> str:
        if move < PACK:
            return RANKS[move % 13] + "CDSH"[move // 13]
        return f"bid-{move - PACK}" if state.size else f"deal-{move - PACK}"

    def result_reason(self, state: State) -> str:
        return "the last trick is played"

    def view(self, state: State, seat: int | None) -> views.View:
        def hand(owner: int) -> views.View:
            cards = [face(it).with_key(it).shown_if(owner == seat) for it in state.hands[owner]]
            row = views.hand(state.size, cards) if owner == seat else views.fan(state.size, cards)
            title = f"Player {owner + 1}"
            if owner < len(state.bids):
                title += f": {state.taken[owner]} of {state.bids[owner]}"
            return row.with_title(title).with_owner(owner)

        def played(owner: int) -> views.Cell:
            at = (owner - state.mover + len(state.trick)) % self.seats
            cell = face(state.trick[at]) if at < len(state.trick) else views.cell()
            return cell.with_label(f"P{owner + 1}")

        owners = [((seat or 0) + step) % self.seats for step in range(self.seats)]
        trumps = views.cards(1, [None if state.turned is None else face(state.turned)])
        last = views.fan(self.seats, [face(card) for card in state.last_trick])
        trick = views.trick([played(owner) for owner in owners])
        return views.table(
            [hand(owner) for owner in owners[1:]],
            [trumps.with_title("Trumps"), trick, last.with_title("Last trick")],
            hand(owners[0]),
        )

    def clicks(self, state: State, seat: int | None, move: int) -> list[int]:
        return [move] if seat == state.mover and move < PACK else []
