//! Goofspiel for two. Prizes come up from the highest down, and for each both players bid one of
//! their cards in secret. They learn only who bid more; a tie discards the prize. The last cards
//! play themselves, and the most points win.

use std::cmp::Ordering;

use counterplay_core::abilities::{Abilities, Observation, Secrets};
use counterplay_core::spec::Spec;
use counterplay_core::view::{Card, Cell, Tint, View};
use counterplay_core::{Error, Game, Result, Seat, Status};

use crate::bits::ones;
use crate::seating::from_bottom;

const MOST_CARDS: u8 = 13;

/// The rules. A move is the card that is bid.
#[derive(Clone, Debug)]
pub struct Goofspiel {
    cards: u8,
}

/// A position. In each set of cards, bit `n` is the card `n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Auction {
    hands: [u16; 2],
    won: [u16; 2],
    /// 0 once all are gone.
    prize: u8,
    /// The first seat's bid, while the second chooses.
    sealed: Option<u8>,
}

impl Auction {
    /// The sum of the prizes that `seat` has won.
    pub fn points(&self, seat: Seat) -> u32 {
        self.won.get(seat.index()).map_or(0, |&won| ones(won.into()).sum())
    }

    fn mover(&self) -> Seat {
        Seat::new(self.sealed.is_some().into())
    }

    fn award(&mut self, first: u8, second: u8) {
        if first != second {
            self.won[usize::from(second > first)] |= 1 << self.prize;
        }
        self.prize -= 1;
    }
}

impl Goofspiel {
    /// Each player has the cards from 1 to `cards`, which runs from 2 to 13. So has the prize pile.
    pub fn new(cards: u8) -> Result<Self> {
        if (2..=MOST_CARDS).contains(&cards) {
            return Ok(Self { cards });
        }
        Err(Error::bad_spec(format!("goofspiel: cards runs from 2 to {MOST_CARDS}")))
    }

    /// Reads `cards` (13).
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        Self::new(spec.number("cards", MOST_CARDS, 2..=MOST_CARDS)?)
    }
}

impl Goofspiel {
    #[doc(hidden)]
    pub fn result_reason(&self, auction: &Auction) -> String {
        let [first, second] = [Seat::FIRST, Seat::SECOND].map(|seat| auction.points(seat));
        format!("Player 1 has {first} points, and Player 2 has {second}")
    }
}

fn prize(points: u32) -> Cell {
    Cell::card(Card::numbered(points).with_symbol('★').with_tint(Tint::Orange))
}

impl Game for Goofspiel {
    type State = Auction;
    type Move = u8;

    fn start(&self) -> Auction {
        let hand = (2 << self.cards) - 2;
        Auction { hands: [hand; 2], won: [0; 2], prize: self.cards, sealed: None }
    }

    fn status(&self, auction: &Auction) -> Status {
        if auction.prize > 0 {
            return Status::Turn(auction.mover());
        }
        Status::by_lead(auction.points(Seat::FIRST) as i32 - auction.points(Seat::SECOND) as i32)
    }

    fn moves(&self, auction: &Auction, out: &mut Vec<u8>) {
        out.extend(ones(auction.hands[auction.mover().index()].into()).map(|card| card as u8));
    }

    fn play(&self, auction: &mut Auction, bid: u8) {
        auction.hands[auction.mover().index()] &= !(1 << bid);
        match auction.sealed.take() {
            Some(first) => auction.award(first, bid),
            None => auction.sealed = Some(bid),
        }
        if auction.prize == 1 {
            let [first, second] = std::mem::take(&mut auction.hands).map(|it| it.ilog2() as u8);
            auction.award(first, second);
        }
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    fn move_name(&self, _: &Auction, bid: u8) -> String {
        bid.to_string()
    }

    fn view(&self, auction: &Auction, viewer: Option<Seat>) -> Option<View> {
        let (room, [own, other]) = (self.cards.into(), from_bottom(viewer));
        let hand = |seat: Seat| {
            let cards = ones(auction.hands[seat.index()].into()).map(Card::numbered);
            let view = match viewer == Some(seat) {
                true => View::hand(room, cards.map(Cell::card)),
                // A card that is bid stays among the others until the round ends.
                false => View::fan(room, vec![Cell::card_back(); auction.prize.into()]),
            };
            let title = format!("{}: {}", self.side(seat).name, auction.points(seat));
            view.with_title(title).with_owner(seat)
        };
        let bid = auction.sealed.filter(|_| viewer == Some(Seat::FIRST));
        let bid = bid.map_or(Cell::empty(), |bid| Cell::card(Card::numbered(bid.into())));
        let left = u32::from(auction.prize);
        let top = if left == 0 { Cell::empty() } else { prize(left) };
        let mut middle = vec![View::cards(1, [top]).with_title("Prize")];
        middle.extend(viewer.map(|_| View::cards(1, [bid]).with_title("Your bid")));
        let mut view = View::table([vec![hand(other)], middle, vec![hand(own)]]);
        let gone = (2 << self.cards) - (2 << auction.prize);
        let tied = gone & !auction.won[0] & !auction.won[1];
        let won = |seat: Seat| (format!("{} won", self.side(seat).name), auction.won[seat.index()]);
        for (what, prizes) in [won(own), won(other), ("Tied:".into(), tied)] {
            let mut prizes: Vec<_> = ones(prizes.into()).map(|it| it.to_string()).collect();
            prizes.reverse();
            view.notes.extend((!prizes.is_empty()).then(|| format!("{what} {}", prizes.join(" "))));
        }
        Some(view)
    }

    fn clicks(&self, auction: &Auction, viewer: Option<Seat>, bid: u8) -> Vec<usize> {
        let card = Card::numbered(bid.into());
        self.view(auction, viewer).and_then(|view| view.find_card(&card)).into_iter().collect()
    }

    fn abilities(&self) -> Abilities<'_, Auction, u8> {
        Abilities::none().with_secrets(self)
    }
}

impl Secrets<Auction, u8> for Goofspiel {
    fn observe(&self, auction: &Auction, bid: u8, _: Option<Seat>) -> Observation {
        let Some(first) = auction.sealed else { return Observation::NOTHING };
        let outcome = |first: u8, second: u8| match first.cmp(&second) {
            Ordering::Greater => "Player 1 bids more",
            Ordering::Equal => "a tie",
            Ordering::Less => "Player 2 bids more",
        };
        if auction.prize > 2 {
            return Observation::NOTHING.with_text(outcome(first, bid));
        }
        let left = [auction.hands[0], auction.hands[1] & !(1 << bid)].map(|it| it.ilog2() as u8);
        let (now, last) = (outcome(first, bid), outcome(left[0], left[1]));
        Observation::NOTHING.with_text(format!("{now}; then {last}"))
    }

    fn is_sealed(&self, auction: &Auction) -> bool {
        auction.sealed.is_none()
    }
}
