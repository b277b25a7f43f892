//! The options that make alpha-beta selective.

use std::ops::{BitOr, Sub};
use std::str::FromStr;

use counterplay_core::notation::{list, quote};
use counterplay_core::{Error, Result};

/// A set of techniques that let [`AlphaBeta`](crate::AlphaBeta) look deeper at the price of
/// overlooking some moves. Any game can take them; measure whether they pay. But for
/// [`GUIDED`](Self::GUIDED), their margins assume that 100 points are a small but real lead.
///
/// ```
/// use counterplay_search::Selectivity;
///
/// let chosen = Selectivity::REDUCTIONS | Selectivity::ASPIRATION;
/// assert_eq!("reductions+aspiration".parse(), Ok(chosen));
/// assert!(!(Selectivity::ALL - chosen).contains(Selectivity::ASPIRATION));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selectivity(u32);

impl Selectivity {
    /// Every move is searched to the same depth.
    pub const NONE: Self = Self(0);
    /// Null-move pruning: cuts off a position that stays too good even after the game's
    /// `null_move`.
    pub const NULL_MOVE: Self = Self(1);
    /// Late move reductions: searches late quiet moves less deeply, unless they beat alpha.
    pub const REDUCTIONS: Self = Self(1 << 1);
    /// Aspiration windows: begins each round with a narrow window around the last score.
    pub const ASPIRATION: Self = Self(1 << 2);
    /// Futility pruning: near the horizon, skips quiet moves when the estimate is far too low.
    pub const FUTILITY: Self = Self(1 << 3);
    /// Reverse futility pruning: near the horizon, trusts an estimate that is far too high.
    pub const REVERSE_FUTILITY: Self = Self(1 << 4);
    /// Late move pruning: near the horizon, skips the last quiet moves.
    pub const LATE_MOVE_PRUNING: Self = Self(1 << 5);
    /// The check extension: looks one move further where the mover is `in_danger`.
    pub const DANGER_EXTENSION: Self = Self(1 << 6);
    /// At and near the horizon, skips noisy moves of negative `priority`.
    pub const LOSING_NOISE: Self = Self(1 << 7);
    /// Follows only the game's `candidates`, and lets its `bounds` see past the horizon. Outcomes
    /// and margins stay right, but a win may not be the quickest.
    pub const SHORTCUTS: Self = Self(1 << 8);
    /// Singular extensions: looks further at the table's move if no other comes near it, and cuts
    /// off if another is good enough too.
    pub const SINGULAR_EXTENSION: Self = Self(1 << 9);
    /// Correction history: adds to an estimate what searches have found it to lack in like
    /// positions.
    pub const CORRECTION: Self = Self(1 << 10);
    /// Quiescence search uses the transposition table too.
    pub const QUIESCENCE_TABLE: Self = Self(1 << 11);
    /// All of the above.
    pub const ALL: Self = Self((1 << 12) - 1);
    /// For a game without hooks for its tactics, and above all for a trained evaluation: it orders,
    /// reduces and prunes moves by the evaluation after each, with margins that it measures, and
    /// looks for immediate wins at the horizon. It replaces null-move pruning, the reductions, the
    /// pruning near the horizon, the extensions and the correction, and so is no part of `ALL`.
    pub const GUIDED: Self = Self(1 << 12);

    const NAMES: [(&str, Self); 15] = [
        ("none", Self::NONE),
        ("all", Self::ALL),
        ("null-move", Self::NULL_MOVE),
        ("reductions", Self::REDUCTIONS),
        ("aspiration", Self::ASPIRATION),
        ("futility", Self::FUTILITY),
        ("reverse-futility", Self::REVERSE_FUTILITY),
        ("late-move-pruning", Self::LATE_MOVE_PRUNING),
        ("danger-extension", Self::DANGER_EXTENSION),
        ("losing-noise", Self::LOSING_NOISE),
        ("shortcuts", Self::SHORTCUTS),
        ("singular-extension", Self::SINGULAR_EXTENSION),
        ("correction", Self::CORRECTION),
        ("quiescence-table", Self::QUIESCENCE_TABLE),
        ("guided", Self::GUIDED),
    ];

    /// Whether every technique of `other` is in this set.
    #[inline]
    pub const fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }
}

impl BitOr for Selectivity {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Selectivity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// Reads names joined by `+`, such as `null-move+reductions`, or `none` or `all`.
impl FromStr for Selectivity {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        text.split('+').try_fold(Self::NONE, |set, word| {
            match Self::NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
                Some(&(_, technique)) => Ok(set | technique),
                None => Err(Error::bad_spec(format!(
                    "{} is not a selective technique; join any of these with `+`: {}",
                    quote(word),
                    list(&Self::NAMES.map(|(name, _)| name))
                ))),
            }
        })
    }
}
