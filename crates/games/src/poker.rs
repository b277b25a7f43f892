//! Two small limit pokers for two. Each player antes 1 and is dealt one card.
//!
//! Kuhn poker has a jack, a queen and a king, and one bet of 1. Leduc hold'em has two of each, and
//! two rounds with a bet and a raise, of 2 and then of 4. Between them a card is turned up, and a
//! pair with it beats any single card.

use counterplay_core::abilities::{Abilities, Observation, Secrets};
use counterplay_core::view::{Cell, Figure, View};
use counterplay_core::{Game, Seat, Status};

use crate::cards::{Card, Suit};
use crate::seating::from_bottom;

const ANTE: u8 = 1;
const JACK_TO_KING: std::ops::RangeInclusive<u8> = 11..=13;
/// The place of the card that is turned up, after those of the two players.
const BOARD: usize = 2;
/// What a pair adds to the strength of a card.
const PAIR: i32 = 100;

/// The rules.
#[derive(Clone, Debug)]
pub struct Poker {
    suits: &'static [Suit],
    /// The size of a bet in each round.
    stakes: &'static [u8],
    /// How many bets a round may have, raises included.
    cap: u8,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Table {
    cards: [Option<Card>; 3],
    paid: [u8; 2],
    round: u8,
    bets: u8,
    mover: Seat,
    /// Whether the mover has given up.
    folded: bool,
}

/// A card from the deck, or a player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Chance: the next card.
    Deal(Card),
    /// Give up the pot.
    Fold,
    /// Match the other's stake. With no bet to match, it is named `check`.
    Call,
    /// Match it and add a bet. With no bet to match, it is named `bet`.
    Raise,
}

impl Poker {
    /// Kuhn poker.
    pub fn kuhn() -> Self {
        Poker { suits: &[Suit::Spades], stakes: &[1], cap: 1 }
    }

    /// Leduc hold'em.
    pub fn leduc() -> Self {
        Poker { suits: &[Suit::Spades, Suit::Hearts], stakes: &[2, 4], cap: 2 }
    }

    #[doc(hidden)]
    pub fn result_reason(&self, table: &Table) -> String {
        let best = table.strength(Seat::FIRST).max(table.strength(Seat::SECOND));
        match self.status(table) {
            _ if table.folded => format!("{} folded", self.side(table.mover).name),
            Status::Drawn => "equal cards at the showdown".into(),
            _ if best > PAIR => "a pair at the showdown".into(),
            _ => "the higher card at the showdown".into(),
        }
    }

    fn is_showdown(&self, table: &Table) -> bool {
        usize::from(table.round) == self.stakes.len()
    }

    fn card_name(&self, card: Card) -> String {
        if self.suits.len() == 1 { card.rank_letter().into() } else { card.to_string() }
    }
}

impl Table {
    /// The place that the next card goes to, if one is due.
    fn due(&self) -> Option<usize> {
        self.cards.iter().take(BOARD + usize::from(self.round)).position(Option::is_none)
    }

    fn strength(&self, seat: Seat) -> i32 {
        let [own, board] = [seat.index(), BOARD].map(|at| self.cards[at].map(Card::rank));
        i32::from(own.unwrap_or(0)) + if own == board { PAIR } else { 0 }
    }

    fn call_ends_round(&self) -> bool {
        self.bets > 0 || self.mover == Seat::SECOND
    }
}

impl Game for Poker {
    type State = Table;
    type Move = Move;

    fn start(&self) -> Table {
        let (cards, paid) = ([None; 3], [ANTE; 2]);
        Table { cards, paid, round: 0, bets: 0, mover: Seat::FIRST, folded: false }
    }

    fn status(&self, table: &Table) -> Status {
        if table.folded {
            Status::Won(table.mover.other())
        } else if self.is_showdown(table) {
            Status::by_lead(table.strength(Seat::FIRST) - table.strength(Seat::SECOND))
        } else if table.due().is_some() {
            Status::Chance
        } else {
            Status::Turn(table.mover)
        }
    }

    fn moves(&self, table: &Table, out: &mut Vec<Move>) {
        if table.due().is_some() {
            let of_rank = |rank| self.suits.iter().map(move |&suit| Card::new(rank, suit));
            let deck = JACK_TO_KING.flat_map(of_rank);
            out.extend(deck.filter(|&card| !table.cards.contains(&Some(card))).map(Move::Deal));
        } else {
            out.extend((table.bets > 0).then_some(Move::Fold));
            out.push(Move::Call);
            out.extend((table.bets < self.cap).then_some(Move::Raise));
        }
    }

    fn play(&self, table: &mut Table, mv: Move) {
        let (mover, to_match) = (table.mover, table.paid[table.mover.other().index()]);
        match mv {
            Move::Deal(card) => table.cards[table.due().unwrap_or(BOARD)] = Some(card),
            Move::Fold => table.folded = true,
            Move::Call if table.call_ends_round() => {
                table.paid[mover.index()] = to_match;
                (table.round, table.bets, table.mover) = (table.round + 1, 0, Seat::FIRST);
            }
            Move::Call => table.mover = mover.other(),
            Move::Raise => {
                table.paid[mover.index()] = to_match + self.stakes[usize::from(table.round)];
                (table.bets, table.mover) = (table.bets + 1, mover.other());
            }
        }
    }

    fn payoff(&self, table: &Table, seat: Seat) -> f64 {
        let Status::Won(winner) = self.status(table) else { return 0.0 };
        let won = f64::from(table.paid[winner.other().index()]);
        if seat == winner { won } else { -won }
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        let most = f64::from(ANTE + self.cap * self.stakes.iter().sum::<u8>());
        Some((-most, most))
    }

    fn move_name(&self, table: &Table, mv: Move) -> String {
        match (mv, table.bets) {
            (Move::Deal(card), _) => self.card_name(card),
            (Move::Fold, _) => "fold".into(),
            (Move::Call, 0) => "check".into(),
            (Move::Call, _) => "call".into(),
            (Move::Raise, 0) => "bet".into(),
            (Move::Raise, _) => "raise".into(),
        }
    }

    fn view(&self, table: &Table, viewer: Option<Seat>) -> Option<View> {
        let card = |at: usize| table.cards[at].map_or(Cell::empty(), Card::cell);
        let mover = self.status(table).mover();
        let [own, other] = from_bottom(viewer).map(|seat| {
            let is_shown = viewer == Some(seat) || self.is_showdown(table);
            let (name, paid) = (self.side(seat).name, table.paid[seat.index()]);
            View::cards(1, [card(seat.index()).shown_if(is_shown)])
                .with_title(format!("{name}: {paid} in the pot"))
                .with_owner(seat)
                .with_mark(mover == Some(seat))
        });
        let pot = Cell::neutral(Figure::Number((table.paid[0] + table.paid[1]).into()));
        let mut middle = vec![View::dice(1, [pot]).with_title("Pot")];
        if self.stakes.len() > 1 {
            middle.insert(0, View::cards(1, [card(BOARD)]).with_title("Board"));
        }
        let mut view = View::table([vec![other], middle, vec![own]]);
        if table.folded {
            view.notes.push(format!("{} folded", self.side(table.mover).name));
        } else if let Some(stake) = self.stakes.get(usize::from(table.round)) {
            view.notes.push(match table.bets {
                0 => format!("A bet is {stake}"),
                _ => format!("{stake} to call"),
            });
        }
        Some(view)
    }

    fn abilities(&self) -> Abilities<'_, Table, Move> {
        Abilities::none().with_secrets(self)
    }
}

impl Secrets<Table, Move> for Poker {
    fn observe(&self, table: &Table, mv: Move, viewer: Option<Seat>) -> Observation {
        let is_last_round = usize::from(table.round) + 1 == self.stakes.len();
        match (mv, table.cards) {
            (Move::Deal(_), _) if table.round == 0 => {
                Observation::seeing(viewer == table.due().map(Seat::new))
            }
            (Move::Call, [Some(first), Some(second), _])
                if is_last_round && table.call_ends_round() =>
            {
                let [first, second] = [first, second].map(|card| self.card_name(card));
                Observation::MOVE.with_text(format!("{first} against {second}"))
            }
            _ => Observation::MOVE,
        }
    }
}
