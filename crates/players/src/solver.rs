//! The exact solver for a game chosen at run time.

use counterplay_core::{Game, Limits, Result};
use counterplay_search::{Engine, Report, Solution, Solver};

use crate::AnyMatch;
use crate::engine_player::{named, typed};

/// A [`Solver`] made by [`AnyMatch::solver`]. Its table lasts from one position to the next.
pub struct AnySolver(Box<dyn Erased>);

impl AnySolver {
    pub(crate) fn new<G: Game>(threads: usize) -> AnySolver {
        AnySolver(Box::new(Solver::<G>::new().with_threads(threads)))
    }

    /// The value alone: see [`Solver::solve`].
    pub fn solve(&mut self, position: &AnyMatch, limits: &Limits) -> Result<Solution> {
        self.0.solve(position, limits)
    }

    /// The value with a best move and its line, which takes longer.
    pub fn best(&mut self, position: &AnyMatch, limits: &Limits) -> Result<Report<String>> {
        self.0.best(position, limits)
    }
}

trait Erased: Send {
    fn solve(&mut self, position: &AnyMatch, limits: &Limits) -> Result<Solution>;
    fn best(&mut self, position: &AnyMatch, limits: &Limits) -> Result<Report<String>>;
}

impl<G: Game> Erased for Solver<G> {
    fn solve(&mut self, position: &AnyMatch, limits: &Limits) -> Result<Solution> {
        Solver::solve(self, typed(position)?, limits)
    }

    fn best(&mut self, position: &AnyMatch, limits: &Limits) -> Result<Report<String>> {
        let position = typed(position)?;
        Ok(named(position, &self.search(position, limits)?))
    }
}
