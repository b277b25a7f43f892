//! One puzzle to solve, whatever its type.

use std::time::Duration;

use counterplay_core::{Error, Limits, Result};

use super::answer::Answer;
use super::puzzle::Puzzle;
use super::sight::{Sight, SightObserver};
use crate::{Algorithm, Event, Search};

/// The object-safe part of a [`Puzzle`].
trait DynPuzzle {
    fn answer(&self, search: &Search, observer: Option<&mut SightObserver>) -> Result<Answer<'_>>;
    fn generated(&self) -> Option<String>;
}

impl<P: Puzzle> DynPuzzle for P {
    fn answer(&self, search: &Search, observer: Option<&mut SightObserver>) -> Result<Answer<'_>> {
        Ok(Answer::new(self, search.algorithm, self.search(search, observer)?))
    }

    fn generated(&self) -> Option<String> {
        Puzzle::generated(self)
    }
}

/// One instance of a bundled puzzle.
pub struct Instance {
    /// An error for a line of a batch that could not be read.
    puzzle: Result<Box<dyn DynPuzzle>>,
    title: String,
    default: Algorithm,
    watched: Algorithm,
    special: Option<Algorithm>,
    pub(crate) line: Option<usize>,
    pub(crate) expected: Option<f64>,
}

impl Instance {
    pub(crate) fn new(puzzle: impl Puzzle) -> Self {
        Instance {
            title: puzzle.title(),
            default: puzzle.default_algorithm(),
            watched: puzzle.watched_algorithm(),
            special: puzzle.special_algorithm(),
            puzzle: Ok(Box::new(puzzle)),
            line: None,
            expected: None,
        }
    }

    /// A line of a batch. If it could not be read, solving it gives the error.
    pub(crate) fn on_line(line: usize, instance: Result<Instance>) -> Self {
        let unreadable = |error: Error| Instance {
            puzzle: Err(error.at(format_args!("line {line}"))),
            title: "A line that cannot be read".to_owned(),
            default: Algorithm::AStar,
            watched: Algorithm::AStar,
            special: None,
            line: None,
            expected: None,
        };
        Instance { line: Some(line), ..instance.unwrap_or_else(unreadable) }
    }

    /// Its line, if it comes from a batch or a scenario file.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What it is, such as `Towers of Hanoi, 3 discs`.
    pub fn title(&self) -> String {
        self.title.clone()
    }

    /// The cost that a scenario file gives for it.
    pub fn expected(&self) -> Option<f64> {
        self.expected
    }

    /// The text of a generated maze, which can be saved and read back.
    pub fn generated(&self) -> Option<String> {
        self.puzzle.as_ref().ok()?.generated()
    }

    /// The fastest optimal search, or `local` for a tour that is too long to prove.
    pub fn default_search(&self) -> Search {
        let mut search = Search::new(self.default);
        search.is_default = true;
        search
    }

    /// A search by each algorithm that fits, under `limits`. Some would never end, so each gets a
    /// second unless time or nodes are limited.
    pub fn every_search(&self, limits: &Limits) -> Vec<Search> {
        let mut limits = limits.clone();
        if limits.time.is_none() && limits.nodes.is_none() {
            limits.time = Some(Duration::from_secs(1));
        }
        let all = Algorithm::general().chain(self.special);
        all.map(|algorithm| Search::new(algorithm).with_limits(&limits)).collect()
    }

    /// Searches, by a tuned path where the puzzle has one for the algorithm.
    pub fn solve(&self, search: &Search) -> Result<Answer<'_>> {
        self.puzzle.as_ref().map_err(Error::clone)?.answer(search, None)
    }

    /// The search to [`observe`](Self::observe) if none is named.
    pub fn watched_search(&self) -> Search {
        Search::new(self.watched)
    }

    /// Searches, and tells `observer` of each step. Pattern databases and Held-Karp bounds are not
    /// used. `local` tells of each tour that is shorter than all before it, as a child of the last.
    pub fn observe(
        &self,
        search: &Search,
        mut observer: impl FnMut(Event<'_, Sight<'_>, f64>),
    ) -> Result<Answer<'_>> {
        self.puzzle.as_ref().map_err(Error::clone)?.answer(search, Some(&mut observer))
    }
}
