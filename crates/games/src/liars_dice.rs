//! Liar's Dice for two. Each rolls in secret, and they bid ever higher on what all the dice show,
//! until one calls the other a liar. The highest face is wild.

use counterplay_core::abilities::{Abilities, Observation, Secrets};
use counterplay_core::spec::Spec;
use counterplay_core::view::{Cell, Figure, Surface, View};
use counterplay_core::{Error, Game, Result, Seat, Status};

use crate::seating::from_bottom;

const MOST_DICE: u8 = 6;
const MOST_SIDES: u8 = 20;

/// The rules.
#[derive(Clone, Debug)]
pub struct LiarsDice {
    dice: u8,
    sides: u8,
}

/// A position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cups {
    /// The first seat's dice, and then the second's.
    faces: [u8; 2 * MOST_DICE as usize],
    rolled: u8,
    /// For each count, a bit for each face that has been bid.
    bids: [u32; 2 * MOST_DICE as usize],
    standing: Option<Bid>,
    mover: Seat,
    /// Whether the mover has called the other a liar.
    called: bool,
}

/// A claim that at least `count` dice show `face` or are wild. Higher bids compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Bid {
    /// How many dice.
    pub count: u8,
    /// Which face.
    pub face: u8,
}

/// What a die shows, or a player's choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Chance: the next die's face.
    Face(u8),
    /// A bid above the last: `2x5` is two fives.
    Bid(Bid),
    /// Challenge the last bid.
    Liar,
}

impl LiarsDice {
    /// Each player has 1 to 6 `dice` of 2 to 20 `sides`.
    pub fn new(dice: u8, sides: u8) -> Result<Self> {
        if (1..=MOST_DICE).contains(&dice) && (2..=MOST_SIDES).contains(&sides) {
            return Ok(Self { dice, sides });
        }
        Err(Error::bad_spec(format!(
            "liars-dice: dice runs from 1 to {MOST_DICE}, and sides from 2 to {MOST_SIDES}"
        )))
    }

    /// Reads `dice` (1) and `sides` (6).
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        Self::new(spec.number("dice", 1, 1..=MOST_DICE)?, spec.number("sides", 6, 2..=MOST_SIDES)?)
    }

    #[doc(hidden)]
    pub fn result_reason(&self, cups: &Cups) -> String {
        let Some(bid) = cups.standing else { return String::new() };
        let (name, found) = (self.move_name(cups, Move::Bid(bid)), self.matching(cups, bid));
        let verdict = if found >= bid.count.into() { "true" } else { "false" };
        format!("the bid of {name} was {verdict}: the dice show {found}")
    }

    fn is_rolling(&self, cups: &Cups) -> bool {
        cups.rolled < 2 * self.dice
    }

    fn cup<'a>(&self, cups: &'a Cups, seat: Seat) -> &'a [u8] {
        let mut all = cups.faces[..cups.rolled.into()].chunks(self.dice.into());
        all.nth(seat.index()).unwrap_or_default()
    }

    fn matching(&self, cups: &Cups, bid: Bid) -> usize {
        cups.faces.iter().filter(|&&face| face == bid.face || face == self.sides).count()
    }

    /// Every bid, with a disc on those that were made and a die on those that still can be.
    fn ladder(&self, cups: &Cups) -> View {
        let (counts, mut bidder) = (2 * self.dice, Seat::SECOND);
        let grid = View::grid(Surface::Grid, self.sides.into(), counts.into(), |column, row| {
            let bid = Bid { count: row as u8 + 1, face: column as u8 + 1 };
            if cups.bids[row] >> bid.face & 1 == 1 {
                bidder = bidder.other();
                Cell::piece(bidder, Figure::Disc).with_mark(Some(bid) == cups.standing)
            } else if Some(bid) > cups.standing && !cups.called {
                Cell::die(bid.face)
            } else {
                Cell::empty()
            }
        });
        grid.with_column_labels(1..=self.sides)
            .with_row_labels((1..=counts).map(|count| format!("{count}x")))
            .with_title("Bids")
    }

    fn cup_text(&self, cups: &Cups, seat: Seat) -> String {
        self.cup(cups, seat).iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl Game for LiarsDice {
    type State = Cups;
    type Move = Move;

    fn start(&self) -> Cups {
        Cups::default()
    }

    fn status(&self, cups: &Cups) -> Status {
        match cups.standing.filter(|_| cups.called) {
            Some(bid) if self.matching(cups, bid) >= bid.count.into() => {
                Status::Won(cups.mover.other())
            }
            Some(_) => Status::Won(cups.mover),
            None if self.is_rolling(cups) => Status::Chance,
            None => Status::Turn(cups.mover),
        }
    }

    fn moves(&self, cups: &Cups, out: &mut Vec<Move>) {
        if self.is_rolling(cups) {
            return out.extend((1..=self.sides).map(Move::Face));
        }
        let standing = cups.standing;
        for count in standing.map_or(1, |bid| bid.count)..=2 * self.dice {
            let bids = (1..=self.sides).map(|face| Bid { count, face });
            out.extend(bids.filter(|&bid| Some(bid) > standing).map(Move::Bid));
        }
        out.extend(standing.map(|_| Move::Liar));
    }

    fn play(&self, cups: &mut Cups, mv: Move) {
        match mv {
            Move::Face(face) => {
                cups.faces[usize::from(cups.rolled)] = face;
                cups.rolled += 1;
            }
            Move::Bid(bid) => {
                cups.bids[usize::from(bid.count - 1)] |= 1 << bid.face;
                cups.standing = Some(bid);
                cups.mover = cups.mover.other();
            }
            Move::Liar => cups.called = true,
        }
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    fn move_name(&self, _: &Cups, mv: Move) -> String {
        match mv {
            Move::Face(face) => face.to_string(),
            Move::Bid(Bid { count, face }) => format!("{count}x{face}"),
            Move::Liar => "liar".into(),
        }
    }

    fn view(&self, cups: &Cups, viewer: Option<Seat>) -> Option<View> {
        let [own, other] = from_bottom(viewer).map(|seat| {
            let die = |&face: &u8| Cell::die(face).shown_if(cups.called || viewer == Some(seat));
            View::dice(self.dice.into(), self.cup(cups, seat).iter().map(die))
                .with_title(self.side(seat).name)
                .with_owner(seat)
                .with_mark(self.status(cups) == Status::Turn(seat))
        });
        let mut view = View::table([[other], [self.ladder(cups)], [own]]);
        if let Some(bid) = cups.standing {
            let found =
                cups.called.then(|| format!("; the dice show {}", self.matching(cups, bid)));
            let (bidder, name) =
                (self.side(cups.mover.other()).name, self.move_name(cups, Move::Bid(bid)));
            view.notes.push(format!("{bidder} bid {name}{}", found.unwrap_or_default()));
        }
        Some(view.with_note(format!("Every {} is wild", self.sides)))
    }

    fn clicks(&self, cups: &Cups, viewer: Option<Seat>, mv: Move) -> Vec<usize> {
        let Move::Bid(Bid { count, face }) = mv else { return Vec::new() };
        let [_, other] = from_bottom(viewer);
        let step = usize::from(count - 1) * usize::from(self.sides) + usize::from(face - 1);
        vec![self.cup(cups, other).len() + step]
    }

    fn abilities(&self) -> Abilities<'_, Cups, Move> {
        Abilities::none().with_secrets(self)
    }
}

impl Secrets<Cups, Move> for LiarsDice {
    fn observe(&self, cups: &Cups, mv: Move, viewer: Option<Seat>) -> Observation {
        match mv {
            Move::Face(_) => {
                Observation::seeing(viewer == Some(Seat::new((cups.rolled / self.dice).into())))
            }
            Move::Bid(_) => Observation::MOVE,
            Move::Liar => {
                let [first, second] = [Seat::FIRST, Seat::SECOND].map(|it| self.cup_text(cups, it));
                Observation::MOVE.with_text(format!("{first} and {second}"))
            }
        }
    }
}
