//! What a learner sees of a position: a row of small numbers.
//!
//! ```
//! use counterplay_core::features::{Feature, Layout};
//!
//! // Tic-tac-toe: each cell is empty, mine or yours. Symmetry supplies the other lines.
//! let layout = Layout::new([Feature::Kind(3); 9])
//!     .with_grid_symmetries(3, 3)
//!     .with_tuples([[0, 1, 2], [3, 4, 5], [0, 4, 8]]);
//! assert_eq!(layout.symmetries.len(), 7);
//! ```

use crate::{Error, ErrorKind, Result};

/// The most features that a position may have.
pub const MAX_FEATURES: usize = 1024;

/// The most [measures](crate::Game::measures) that a game may name.
pub const MAX_MEASURES: usize = 16;

/// The meaning of one number in the row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// One of this many unrelated kinds, numbered from 0: what stands on a square, say.
    Kind(u8),
    /// An amount from 0 up to but excluding this, where one more usually means much the same.
    Count(u8),
}

impl Feature {
    /// How many values it takes.
    pub fn values(self) -> usize {
        let (Feature::Kind(values) | Feature::Count(values)) = self;
        usize::from(values)
    }
}

/// Describes the row that [`Game::features`](crate::Game::features) fills.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// One for each number in the row.
    pub features: Vec<Feature>,
    /// Every reordering of the row, other than leaving it alone, that keeps a position's value.
    /// Mirror images then share their weights.
    pub symmetries: Vec<Vec<usize>>,
    /// Groups of features that matter together, for n-tuple tables. With none, the learner picks.
    pub tuples: Vec<Vec<usize>>,
}

impl Layout {
    /// These features, with no symmetries or tuples.
    pub fn new(features: impl IntoIterator<Item = Feature>) -> Layout {
        Layout { features: features.into_iter().collect(), symmetries: vec![], tuples: vec![] }
    }

    /// Says that the row begins with a grid, row by row, that may be mirrored either way, and
    /// turned if it is square.
    #[must_use]
    pub fn with_grid_symmetries(self, columns: usize, rows: usize) -> Layout {
        let image = |way: usize, at: usize| {
            if at >= columns * rows {
                return at;
            }
            let (x, y) = (at % columns, at / columns);
            let x = if way & 1 == 0 { x } else { columns - 1 - x };
            let y = if way & 2 == 0 { y } else { rows - 1 - y };
            if way & 4 == 0 { y * columns + x } else { x * columns + y }
        };
        let ways = 1..if columns == rows { 8 } else { 4 };
        let reorder = |way| (0..self.features.len()).map(|at| image(way, at)).collect();
        Layout { symmetries: ways.map(reorder).collect(), ..self }
    }

    /// Sets [`tuples`](Self::tuples).
    #[must_use]
    pub fn with_tuples(self, tuples: impl IntoIterator<Item: AsRef<[usize]>>) -> Layout {
        Layout { tuples: tuples.into_iter().map(|tuple| tuple.as_ref().to_vec()).collect(), ..self }
    }

    /// Refuses a layout that contradicts itself.
    pub fn validate(&self) -> Result<()> {
        let count = self.features.len();
        let reorders = |symmetry: &Vec<usize>| {
            let mut sorted = symmetry.clone();
            sorted.sort_unstable();
            sorted.into_iter().eq(0..count)
                && symmetry.iter().zip(&self.features).all(|(&to, &f)| self.features[to] == f)
        };
        let fault = if !(1..=MAX_FEATURES).contains(&count) {
            format!("a position has 1 to {MAX_FEATURES} features, not {count}")
        } else if self.features.iter().any(|feature| feature.values() == 0) {
            "a feature has no values".to_owned()
        } else if !self.symmetries.iter().all(reorders) {
            "a symmetry must swap like features, and name each feature once".to_owned()
        } else if let Some(stray) = self.tuples.iter().flatten().find(|&&at| at >= count) {
            format!("a tuple names feature {stray}, and the features are 0 to {}", count - 1)
        } else {
            return Ok(());
        };
        Err(Error::new(ErrorKind::BrokenRules, fault))
    }
}
