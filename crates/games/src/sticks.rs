//! Players take sticks from a pile in turn; who takes the last one loses.

use counterplay_core::spec::Spec;
use counterplay_core::view::{Cell, Figure, Surface, View};
use counterplay_core::{Error, Game, Result, Seat, Status};

const MOST_STICKS: u16 = 1_000;
const STICKS_IN_A_ROW: usize = 20;

/// The rules. A move is the number of sticks taken.
#[derive(Clone, Debug)]
pub struct Sticks {
    count: u16,
    take: u16,
}

/// A position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pile {
    left: u16,
    mover: Seat,
}

impl Pile {
    /// The number of sticks left.
    pub fn left(&self) -> u16 {
        self.left
    }
}

impl Sticks {
    /// A pile of `count` sticks, of which a move takes up to `take`; both from 1 to 1,000.
    pub fn new(count: u16, take: u16) -> Result<Self> {
        if [count, take].iter().all(|number| (1..=MOST_STICKS).contains(number)) {
            Ok(Self { count, take })
        } else {
            Err(Error::bad_spec(format!("sticks: count and take run from 1 to {MOST_STICKS}")))
        }
    }

    #[doc(hidden)]
    pub fn result_reason(&self, pile: &Pile) -> String {
        format!("{} took the last stick", self.side(pile.mover.other()).name)
    }

    /// Reads `count` (5) and `take` (2).
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        let count = spec.number("count", 5, 1..=MOST_STICKS)?;
        Self::new(count, spec.number("take", 2, 1..=MOST_STICKS)?)
    }
}

impl Game for Sticks {
    type State = Pile;
    type Move = u16;

    fn start(&self) -> Pile {
        Pile { left: self.count, mover: Seat::FIRST }
    }

    #[inline]
    fn status(&self, pile: &Pile) -> Status {
        if pile.left == 0 { Status::Won(pile.mover) } else { Status::Turn(pile.mover) }
    }

    #[inline]
    fn moves(&self, pile: &Pile, out: &mut Vec<u16>) {
        out.extend(1..=self.take.min(pile.left));
    }

    #[inline]
    fn play(&self, pile: &mut Pile, taken: u16) {
        *pile = Pile { left: pile.left - taken, mover: pile.mover.other() };
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    fn view(&self, pile: &Pile, _: Option<Seat>) -> Option<View> {
        let count = usize::from(self.count);
        let columns = count.min(STICKS_IN_A_ROW);
        let view = View::grid(Surface::Bare, columns, count.div_ceil(columns), |column, row| {
            match row * columns + column {
                at if at < usize::from(pile.left) => Cell::neutral(Figure::Bar),
                at if at < count => Cell::empty(),
                _ => Cell::gap(),
            }
        });
        Some(view.with_note(format!("{} left; who takes the last loses", pile.left)))
    }

    fn clicks(&self, pile: &Pile, _: Option<Seat>, taken: u16) -> Vec<usize> {
        vec![usize::from(pile.left - taken)]
    }
}
