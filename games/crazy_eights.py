"""Crazy Eights is a traditional game of getting rid of your cards.

Each player is dealt five cards from a pack of 52, or seven if there are two players. The rest are
the stock. One card, never an eight, is turned up to begin the discard pile.

On your turn, play a card of the same suit or rank as the top of the pile. Eights are wild: play one
on anything, and name the suit that must come next.

You may draw from the stock first, even if you could play: one card at a time, up to five in a turn.
You may pass only when you have drawn all five, or the stock is empty. It is never refilled.

The game ends when somebody has no cards left. It also ends when the stock is empty, everybody
passes in turn, and the first of them passes again. Each player then loses points for the cards in
their hand: 50 for an eight, 10 for a king, queen or jack, 1 for an ace, and its number for any
other. Who loses least wins. A game is one deal, and no other card has a special power. But for
the points, these are OpenSpiel's default rules.

A move is a card, such as `QS` or `TH` (the ten of hearts), a suit such as `clubs`, `draw` or
`pass`.

`players` is how many take part, from 2 to 5. `draws` is the most cards that may be drawn in a turn,
from 1 to 10.
"""

from dataclasses import dataclass, replace
from random import Random

import counterplay as cp
from counterplay import views

RANKS = "A23456789TJQK"
SUITS = ("clubs", "diamonds", "spades", "hearts")
EIGHT = RANKS.index("8")
PENALTIES = (1, 2, 3, 4, 5, 6, 7, 50, 9, 10, 10, 10, 10)

# A card is 13 times its suit, plus its rank. That number is the move that deals it or plays it.
PACK = 52
DRAW, PASS, FIRST_SUIT = 52, 53, 54

Cards = tuple[int, ...]


@dataclass(frozen=True)
class State:
    stock: Cards
    hands: tuple[Cards, ...]
    mover: int = 0
    """Who plays, or is dealt, the next card."""
    top: int | None = None
    suit: int | None = None
    """The suit to match. After an eight there is none, until it is named."""
    is_drawing: bool = False
    drawn: int = 0
    passes: int = 0
    """In a row, since the stock ran out."""


def without(cards: Cards, card: int) -> Cards:
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def penalty(hand: Cards) -> int:
    return sum(PENALTIES[card % 13] for card in hand)


def face(card: int) -> views.Cell:
    return views.card(card % 13 + 1, SUITS[card // 13])


class CrazyEights(cp.Game[State, int]):
    """Match the suit or the rank to get rid of your cards; eights are wild."""

    name = "crazy-eights"

    def __init__(self, players: int = 5, draws: int = 5) -> None:
        if not 2 <= players <= 5:
            raise ValueError(f"players must be from 2 to 5, not {players}")
        if not 1 <= draws <= 10:
            raise ValueError(f"draws must be from 1 to 10, not {draws}")
        self.seats = players
        self.draws = draws
        self.first_stock = PACK - players * (7 if players == 2 else 5)

    def start(self) -> State:
        return State(stock=tuple(range(PACK)), hands=((),) * self.seats)

    def is_dealing(self, state: State) -> bool:
        """Whether the next card goes from the stock to the mover's hand."""
        return state.is_drawing or len(state.stock) > self.first_stock

    def is_over(self, state: State) -> bool:
        return state.top is not None and (state.passes > self.seats or not all(state.hands))

    def status(self, state: State) -> cp.Status:
        if state.top is None or state.is_drawing:
            return cp.Status.CHANCE
        if not self.is_over(state):
            return cp.Status.turn(state.mover)
        losses = [penalty(hand) for hand in state.hands]
        least = min(losses)
        return cp.Status.won(losses.index(least)) if losses.count(least) == 1 else cp.Status.DRAWN

    def moves(self, state: State) -> list[int]:
        if self.is_dealing(state):
            return list(state.stock)
        if state.top is None:
            return [card for card in state.stock if card % 13 != EIGHT]
        if state.suit is None:
            return [FIRST_SUIT + suit for suit in range(len(SUITS))]
        ranks = (EIGHT, state.top % 13)
        hand = state.hands[state.mover]
        moves = [card for card in hand if card // 13 == state.suit or card % 13 in ranks]
        moves.append(DRAW if state.stock and state.drawn < self.draws else PASS)
        return moves

    def play(self, state: State, move: int) -> State:
        mover, following = state.mover, (state.mover + 1) % self.seats
        if move == DRAW:
            return replace(state, is_drawing=True, drawn=state.drawn + 1)
        if move == PASS:
            passes = 0 if state.stock else state.passes + 1
            return replace(state, mover=following, drawn=0, passes=passes)
        if move >= FIRST_SUIT:
            return replace(state, mover=following, suit=move - FIRST_SUIT)
        hands = list(state.hands)
        if self.is_dealing(state):
            hands[mover] = tuple(sorted((*hands[mover], move)))
            return replace(
                state,
                stock=without(state.stock, move),
                hands=tuple(hands),
                mover=mover if state.is_drawing else following,
                is_drawing=False,
            )
        if state.top is None:
            return replace(state, stock=without(state.stock, move), top=move, suit=move // 13)
        hands[mover] = without(hands[mover], move)
        if move % 13 == EIGHT:
            return State(state.stock, tuple(hands), mover, top=move)
        return State(state.stock, tuple(hands), following, top=move, suit=move // 13)

    def payoff(self, state: State, seat: int) -> float:
        return -penalty(state.hands[seat])

    def payoff_range(self) -> tuple[float, float]:
        return -len(SUITS) * sum(PENALTIES), 0

    def playout_move(self, state: State, rng: Random) -> int:
        """Plays a card if it can, and after an eight names the suit of a card in hand."""
        if state.suit is None:
            return FIRST_SUIT + rng.choice(state.hands[state.mover]) // 13
        moves = self.moves(state)
        return moves[rng.randrange(max(len(moves) - 1, 1))]

    def observe(self, state: State, move: int, seat: int | None) -> bool:
        return seat == state.mover or not self.is_dealing(state)

    def redeal(self, state: State, seat: int, rng: Random) -> State:
        """Drawing and passing are free choices, so they rule out no card."""
        unseen = list(state.stock)
        for owner, hand in enumerate(state.hands):
            if owner != seat:
                unseen.extend(hand)
        rng.shuffle(unseen)
        hands = [
            hand if owner == seat else tuple(sorted([unseen.pop() for _ in hand]))
            for owner, hand in enumerate(state.hands)
        ]
        return replace(state, stock=tuple(sorted(unseen)), hands=tuple(hands))

    def move_name(self, state: State, move: int) -> str:
        if move < PACK:
            return RANKS[move % 13] + "CDSH"[move // 13]
        return ("draw", "pass", *SUITS)[move - DRAW]

    def result_reason(self, state: State) -> str:
        for seat in range(self.seats):
            if not state.hands[seat]:
                return f"Player {seat + 1} has no cards left"
        return "everybody passed, so the cards in hand decide"

    def view(self, state: State, seat: int | None) -> views.View:
        def hand(owner: int) -> views.View:
            is_seen = owner == seat or self.is_over(state)
            cards = [face(card).with_key(card).shown_if(is_seen) for card in state.hands[owner]]
            row = views.hand(12, cards) if owner == seat else views.fan(8, cards)
            return row.with_title(f"Player {owner + 1}: {len(cards)} left").with_owner(owner)

        near = seat or 0
        stock = views.cards(1, [views.pile(len(state.stock)).with_key(DRAW)])
        pile = views.cards(1, [None if state.top is None else face(state.top)])
        title = "Pile" if state.suit is None else f"Play {SUITS[state.suit]}"
        return views.table(
            [hand((near + step) % self.seats) for step in range(1, self.seats)],
            [stock.with_title("Stock"), pile.with_title(title)],
            hand(near),
        )

    def clicks(self, state: State, seat: int | None, move: int) -> list[int]:
        return [move] if seat == state.mover and move <= DRAW else []
