//! The parameters of a game: the board's size, the komi, the rule set, and whether dead stones are judged.

use std::fmt;
use std::ops::RangeInclusive;

use counterplay_core::notation::quote;
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Result};

use super::point::{self, Move};
use super::rule_set::{Ko, RuleSet};
use super::shapes::Shapes;

const SIZES: RangeInclusive<usize> = 5..=point::LARGEST;
const KOMIS: RangeInclusive<f64> = -150.0..=150.0;

/// Go on a square board, by default under [Chinese rules](RuleSet). Suicide is illegal, no position
/// may come again, and two passes in a row end the game. Dead stones are then taken off, each side
/// scores its stones and the empty points that it alone surrounds, and White adds the komi. The
/// first seat is Black.
///
/// ```
/// use counterplay_core::{Match, Seat, Status};
/// use counterplay_games::go::Go;
///
/// let mut game = Match::new(Go::new(9, 7.5)?);
/// game.play_list("E5 pass pass")?;
/// assert_eq!(game.status(), Status::Won(Seat::FIRST));
/// # Ok::<(), counterplay_core::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Go {
    pub(super) size: usize,
    pub(super) komi: f64,
    pub(super) rules: RuleSet,
    pub(super) ko: Ko,
    pub(super) judges_dead_stones: bool,
    pub(super) shapes: &'static Shapes,
}

impl Go {
    /// A board of `size` from 5 to 19, with a `komi` from −150 to 150.
    pub fn new(size: usize, komi: f64) -> Result<Go> {
        if !SIZES.contains(&size) {
            return Err(Error::bad_spec(format!("a Go board's size is from 5 to 19, not {size}")));
        } else if !KOMIS.contains(&komi) {
            return Err(Error::bad_spec(format!("komi is from -150 to 150, not {komi}")));
        }
        let (rules, shapes) = (RuleSet::Chinese, Shapes::shared());
        Ok(Go { size, komi, rules, ko: rules.ko(), judges_dead_stones: true, shapes })
    }

    /// The same rules with another `size` and `komi`, as [`new`](Self::new) takes them.
    pub fn with_board(self, size: usize, komi: f64) -> Result<Go> {
        Go::new(size, komi).map(|_| Go { size, komi, ..self })
    }

    /// Sets the rule set, and with it the rule of ko.
    #[must_use]
    pub fn with_rules(self, rules: RuleSet) -> Go {
        Go { rules, ko: rules.ko(), ..self }
    }

    /// With `false`, every stone on the board counts as alive, as under the Tromp-Taylor rules.
    #[must_use]
    pub fn with_dead_stones_judged(self, judges_dead_stones: bool) -> Go {
        Go { judges_dead_stones, ..self }
    }

    /// Reads the keys `size` (9), `komi` (7.5), `dead` (`judged` or `none`), `rules` and `ko`.
    pub fn from_spec(spec: &mut Spec) -> Result<Go> {
        let game = Go::new(spec.number("size", 9, SIZES)?, spec.number("komi", 7.5, KOMIS)?)?;
        let judges_dead_stones = spec.choice("dead", &[("judged", true), ("none", false)])?;
        let rules = spec.choice("rules", &RuleSet::NAMES)?;
        let ko = spec.choice("ko", &Ko::NAMES)?.unwrap_or(rules.ko());
        Ok(Go { rules, ko, judges_dead_stones, ..game })
    }

    /// The spec that gives this game.
    pub fn spec(&self) -> String {
        let dead = if self.judges_dead_stones { "" } else { ",dead=none" };
        let mut spec = format!("go:size={},komi={}{dead}", self.size, self.komi);
        if self.rules != RuleSet::Chinese {
            spec += &format!(",rules={}", self.rules.name());
        }
        if self.ko != self.rules.ko() {
            spec += &format!(",ko={}", self.ko.name());
        }
        spec
    }

    /// The rule set.
    pub fn rules(&self) -> RuleSet {
        self.rules
    }

    /// The number of lines each way.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The points that White adds.
    pub fn komi(&self) -> f64 {
        self.komi
    }

    /// Reads a vertex of this board or `pass`, whether or not it is legal anywhere.
    pub fn vertex(&self, text: &str) -> Result<Move> {
        Move::parse(text, self.size).ok_or_else(|| {
            let corner = Move::on(point::point(self.size - 1, self.size - 1));
            let form = format!("`pass` or a point from A1 to {corner}, with no column I");
            Error::illegal_move(format!("{} is not {form}", quote(text)))
        })
    }

    /// A point's index in the view.
    pub(super) fn cell(&self, at: point::Point) -> usize {
        let (column, row) = point::coordinates(at);
        (self.size - 1 - row) * self.size + column
    }
}

impl fmt::Debug for Go {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec())
    }
}
