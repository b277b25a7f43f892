"""Gin Rummy is credited to Elwood T. Baker and his son C. Graham Baker, in 1909.

Two players are dealt ten cards each from a pack of 52. One more, the upcard, begins the discard
pile, and the rest are the stock.

A meld is three or four cards of one rank, or a run of three or more in one suit. Aces are low, and
a card counts in only one meld. Cards in no meld are deadwood: an ace counts 1, a king, queen or
jack 10, and any other its number.

On your turn, take the upcard or draw from the stock, and then discard. At the start, each player in
turn may only take the upcard or pass; if both pass, the first draws from the stock.

If your discard will leave 10 or less in deadwood, you may knock before you make it. That ends the
game. Your cards are melded for you, so as to leave the least deadwood. So are the other player's,
who may also lay cards off by adding them to your melds.

- If you have less deadwood, you win the difference. If it is equal, the game is drawn.
- If you have more, you are undercut: the other player wins the difference, and 25 more.
- If you have none, that is gin. No cards are laid off, and you win their deadwood, and 25 more.

When two cards are left in the stock, the player to move may knock by taking the upcard, if that is
enough. Otherwise they pass, and the game is drawn. It is also drawn if both players in turn discard
the upcard that they have just taken, or when the upcard is taken for the 50th time after the start.
A game is one deal. But for the melding, these are OpenSpiel's default rules.

A move is `take`, `draw`, `pass`, `knock`, or a discard such as `QS` or `TH` (the ten of hearts).

`knock` is the most deadwood with which you may knock, from 0 to 10. `gin_bonus` is what gin adds,
from 0 to 100. `undercut_bonus` is what an undercut adds, from 0 to 100.
"""

from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import combinations
from random import Random

import counterplay as cp
from counterplay import views

RANKS = "A23456789TJQK"
SUITS = ("clubs", "diamonds", "spades", "hearts")
HAND = 10
WALL = 2
MOST_TAKES = 50
MOST_DEADWOOD = 98

# A card is 13 times its suit, plus its rank. That number is the move that deals or discards it.
PACK = 52
TAKE, DRAW, PASS, KNOCK = 52, 53, 54, 55

Cards = int
"""A set of cards, with a bit for each: a search tests a great many melds."""


class Phase(Enum):
    DEAL = auto()
    OFFER = auto()
    REFUSED = auto()
    PICK = auto()
    DRAWING = auto()
    DISCARD = auto()
    KNOCKING = auto()
    SHOWDOWN = auto()
    DEAD = auto()


@dataclass(frozen=True)
class State:
    stock: Cards = (1 << PACK) - 1
    hands: tuple[Cards, Cards] = (0, 0)
    pile: tuple[int, ...] = ()
    phase: Phase = Phase.DEAL
    mover: int = 0
    """Who plays or is dealt the next card. In the showdown, who knocked."""
    shown: Cards = 0
    """Every card that has been face up, so both players know where it is."""
    taken: int | None = None
    """The upcard, if it was taken in this turn."""
    takes: int = 0
    was_put_back: bool = False


def members(cards: Cards) -> list[int]:
    found = []
    while cards:
        lowest = cards & -cards
        found.append(lowest.bit_length() - 1)
        cards ^= lowest
    return found


def value(cards: Cards) -> int:
    return sum(min(card % 13 + 1, 10) for card in members(cards))


def melds_from(card: int) -> tuple[Cards, ...]:
    """The melds whose first card this is. A run of six or more is two shorter ones."""
    runs = [((1 << length) - 1) << card for length in (5, 4, 3) if card % 13 + length <= 13]
    others = [1 << other for other in range(card + 13, PACK, 13)]
    sets = [(1 << card) + sum(some) for count in (3, 2) for some in combinations(others, count)]
    return (*runs, *sets)


MELDS_FROM = tuple(melds_from(card) for card in range(PACK))


def melds_in(hand: Cards) -> list[Cards]:
    return [meld for card in members(hand) for meld in MELDS_FROM[card] if meld & hand == meld]


def best_melds(hand: Cards, melds: list[Cards], first: int = 0) -> tuple[int, tuple[Cards, ...]]:
    """The most points that some of `melds[first:]` take out of the hand, and which they are."""
    most = 0
    chosen: tuple[Cards, ...] = ()
    for at in range(first, len(melds)):
        meld = melds[at]
        if meld & hand == meld:
            points, rest = best_melds(hand ^ meld, melds, at + 1)
            points += value(meld)
            if points > most:
                most, chosen = points, (meld, *rest)
    return most, chosen


def deadwood(hand: Cards, melds: list[Cards]) -> int:
    return value(hand) - best_melds(hand, melds)[0]


def discards(hand: Cards) -> list[tuple[int, int]]:
    """Each card, with the deadwood that is left without it."""
    melds, whole = melds_in(hand), value(hand)
    return [
        (card, whole - min(card % 13 + 1, 10) - best_melds(hand ^ (1 << card), melds)[0])
        for card in members(hand)
    ]


def layoffs(meld: Cards) -> list[Cards]:
    """What can be added to a meld. Three cards at the end of a run would be a meld themselves."""
    cards = members(meld)
    low, high = cards[0], cards[-1]
    if low // 13 != high // 13:
        return [1 << card for card in range(low % 13, PACK, 13) if card not in cards]
    below = [((1 << count) - 1) << (low - count) for count in (1, 2) if low % 13 >= count]
    above = [((1 << count) - 1) << (high + 1) for count in (1, 2) if high % 13 + count < 13]
    return below + above


def showdown(knocker: Cards, defender: Cards) -> tuple[int, int]:
    """The deadwood of each."""
    points, laid = best_melds(knocker, melds_in(knocker))
    left, melds = value(knocker) - points, melds_in(defender)
    if left > 0:
        melds.extend([cards for meld in laid for cards in layoffs(meld)])
    return left, deadwood(defender, melds)


def toggled(state: State, card: int) -> tuple[Cards, Cards]:
    """The hands, with a card put into the mover's or taken out of it."""
    first, second = state.hands
    return (first ^ (1 << card), second) if state.mover == 0 else (first, second ^ (1 << card))


def face(card: int) -> views.Cell:
    return views.card(card % 13 + 1, SUITS[card // 13])


class GinRummy(cp.Game[State, int]):
    """Draw and discard to make sets and runs, then knock."""

    name = "gin-rummy"

    def __init__(self, knock: int = 10, gin_bonus: int = 25, undercut_bonus: int = 25) -> None:
        if not 0 <= knock <= 10:
            raise ValueError(f"knock must be from 0 to 10, not {knock}")
        if not 0 <= gin_bonus <= 100:
            raise ValueError(f"gin_bonus must be from 0 to 100, not {gin_bonus}")
        if not 0 <= undercut_bonus <= 100:
            raise ValueError(f"undercut_bonus must be from 0 to 100, not {undercut_bonus}")
        self.knock = knock
        self.gin_bonus = gin_bonus
        self.undercut_bonus = undercut_bonus

    def start(self) -> State:
        return State()

    def status(self, state: State) -> cp.Status:
        if state.phase in (Phase.DEAL, Phase.DRAWING):
            return cp.Status.CHANCE
        if state.phase not in (Phase.SHOWDOWN, Phase.DEAD):
            return cp.Status.turn(state.mover)
        points = self.payoff(state, 0)
        return cp.Status.DRAWN if points == 0 else cp.Status.won(0 if points > 0 else 1)

    def knocking_discards(self, hand: Cards) -> list[int]:
        return [card for card, left in discards(hand) if left <= self.knock]

    def moves(self, state: State) -> list[int]:
        hand = state.hands[state.mover]
        match state.phase:
            case Phase.OFFER:
                return [TAKE, PASS]
            case Phase.REFUSED:
                return [DRAW]
            case Phase.PICK if state.stock.bit_count() > WALL:
                return [TAKE, DRAW]
            case Phase.PICK:
                can_knock = self.knocking_discards(hand | (1 << state.pile[-1]))
                return [PASS, KNOCK] if can_knock else [PASS]
            case Phase.DISCARD:
                return [*members(hand), KNOCK] if self.knocking_discards(hand) else members(hand)
            case Phase.KNOCKING:
                return self.knocking_discards(hand)
        return members(state.stock)

    def is_dealt_to_mover(self, state: State) -> bool:
        if state.phase is Phase.DEAL:
            return state.stock.bit_count() > PACK - 2 * HAND
        return state.phase is Phase.DRAWING

    def play(self, state: State, move: int) -> State:
        other = 1 - state.mover
        if move == DRAW:
            return replace(state, phase=Phase.DRAWING)
        if move == PASS:
            if state.phase is Phase.PICK:
                return replace(state, phase=Phase.DEAD)
            return replace(state, phase=Phase.OFFER if other == 1 else Phase.REFUSED, mover=other)
        if move == KNOCK and state.phase is Phase.DISCARD:
            return replace(state, phase=Phase.KNOCKING)
        if move in (TAKE, KNOCK):
            card, pile = state.pile[-1], state.pile[:-1]
            after = replace(state, hands=toggled(state, card), pile=pile, taken=card)
            if move == KNOCK:
                return replace(after, phase=Phase.KNOCKING)
            takes = state.takes + (1 if state.phase is Phase.PICK else 0)
            return replace(
                after, takes=takes, phase=Phase.DISCARD if takes < MOST_TAKES else Phase.DEAD
            )

        bit, hands = 1 << move, toggled(state, move)
        if state.phase is Phase.DRAWING:
            return replace(state, stock=state.stock ^ bit, hands=hands, phase=Phase.DISCARD)
        if self.is_dealt_to_mover(state):
            return replace(state, stock=state.stock ^ bit, hands=hands, mover=other)
        after = replace(state, pile=(*state.pile, move), shown=state.shown | bit, taken=None)
        if state.phase is Phase.DEAL:
            return replace(after, stock=state.stock ^ bit, phase=Phase.OFFER)
        if state.phase is Phase.KNOCKING:
            return replace(after, hands=hands, phase=Phase.SHOWDOWN)
        is_put_back = move == state.taken
        phase = Phase.DEAD if is_put_back and state.was_put_back else Phase.PICK
        return replace(after, hands=hands, phase=phase, mover=other, was_put_back=is_put_back)

    def payoff(self, state: State, seat: int) -> float:
        if state.phase is not Phase.SHOWDOWN:
            return 0
        knocker, defender = showdown(state.hands[state.mover], state.hands[1 - state.mover])
        points = defender - knocker
        if knocker == 0:
            points += self.gin_bonus
        elif points < 0:
            points -= self.undercut_bonus
        return points if seat == state.mover else -points

    def payoff_range(self) -> tuple[float, float]:
        most = MOST_DEADWOOD + max(self.gin_bonus, self.undercut_bonus)
        return -most, most

    def playout_move(self, state: State, rng: Random) -> int:
        """Takes an upcard that melds, sheds the most deadwood, and knocks as soon as it can."""
        hand = state.hands[state.mover]
        if state.phase in (Phase.DISCARD, Phase.KNOCKING):
            card, left = min(discards(hand), key=lambda it: it[1] + rng.random())
            return KNOCK if state.phase is Phase.DISCARD and left <= self.knock else card
        moves = self.moves(state)
        if TAKE in moves:
            more = hand | (1 << state.pile[-1])
            if best_melds(more, melds_in(more))[0] > best_melds(hand, melds_in(hand))[0]:
                return TAKE
        return moves[-1]

    def observe(self, state: State, move: int, seat: int | None) -> bool:
        return seat == state.mover or not self.is_dealt_to_mover(state)

    def redeal(self, state: State, seat: int, rng: Random) -> State:
        """The other player keeps what they took from the pile, and a hand that has knocked."""
        if state.phase is Phase.KNOCKING and state.mover != seat:
            return state
        own, theirs = state.hands[seat], state.hands[1 - seat]
        hidden = theirs & ~state.shown
        unseen = members(state.stock | hidden)
        rng.shuffle(unseen)
        fresh = sum(1 << card for card in unseen[: hidden.bit_count()])
        theirs = (theirs ^ hidden) | fresh
        hands = (own, theirs) if seat == 0 else (theirs, own)
        return replace(state, hands=hands, stock=(state.stock | hidden) ^ fresh)

    def move_name(self, state: State, move: int) -> str:
        if move < PACK:
            return RANKS[move % 13] + "CDSH"[move // 13]
        return ("take", "draw", "pass", "knock")[move - TAKE]

    def result_reason(self, state: State) -> str:
        if state.phase is Phase.DEAD:
            return "nobody knocked"
        knocker, defender = showdown(state.hands[state.mover], state.hands[1 - state.mover])
        kind = "gin" if knocker == 0 else "an undercut" if defender < knocker else "a knock"
        return f"{kind}, with deadwood of {knocker} against {defender}"

    def view(self, state: State, seat: int | None) -> views.View:
        def hand(owner: int) -> views.View:
            held, title = state.hands[owner], f"Player {owner + 1}"
            if owner == seat or state.phase in (Phase.SHOWDOWN, Phase.DEAD):
                points, melds = best_melds(held, melds_in(held))
                loose = sorted(members(held - sum(melds)), key=lambda card: card % 13)
                cards = [
                    face(it).with_key(it).with_mark() for meld in melds for it in members(meld)
                ]
                cards.extend([face(card).with_key(card) for card in loose])
                title += f": deadwood {value(held) - points}"
            else:
                cards = [face(card) for card in members(held & state.shown)]
                cards.extend([views.card_back() for _ in members(held & ~state.shown)])
            row = views.hand(HAND + 1, cards) if owner == seat else views.fan(HAND + 1, cards)
            return row.with_title(title).with_owner(owner)

        stock = views.cards(1, [views.pile(state.stock.bit_count()).with_key(DRAW)])
        upcard = views.cards(1, [face(state.pile[-1]).with_key(TAKE) if state.pile else None])
        buried = views.fan(PACK - 2 * HAND - WALL, [face(card) for card in state.pile[:-1]])
        table = views.table(
            hand(1 - (seat or 0)),
            [stock.with_title("Stock"), upcard.with_title("Upcard")],
            buried.with_title("Earlier discards"),
            hand(seat or 0),
        )
        if state.phase is Phase.KNOCKING:
            return table.with_note(f"Player {state.mover + 1} knocks, and must discard")
        if state.phase is Phase.SHOWDOWN:
            ours, theirs = showdown(state.hands[state.mover], state.hands[1 - state.mover])
            return table.with_note(f"Player {state.mover + 1} knocked with {ours} against {theirs}")
        return table

    def clicks(self, state: State, seat: int | None, move: int) -> list[int]:
        return [move] if seat == state.mover and move <= DRAW else []
