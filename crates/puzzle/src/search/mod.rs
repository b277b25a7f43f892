//! The general algorithms, behind one set of options.

mod beam;
mod deepening;
mod exhaustive;
mod frontier;
mod hill;
mod run;
mod table;
mod trail;
mod tree;
mod verdict;

use counterplay_core::spec::{Spec, parse_bytes, parse_count, parse_duration};
use counterplay_core::{Budget, Error, Limits, Result};

use crate::observer::{Nobody, Watcher};
use crate::{Algorithm, Event, Problem, Report};
use run::Run;

const DEFAULT_MEMORY: usize = 256 << 20;
const HEAVIEST_WEIGHT: f64 = 1e6;

/// An algorithm with its options and limits. An option that the algorithm lacks has no effect.
///
/// With a seed and no time limit, a search repeats exactly. It holds at most 256 MiB unless the
/// limits say otherwise.
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) algorithm: Algorithm,
    pub(crate) limits: Limits,
    pub(crate) seed: u64,
    weight: f64,
    pub(crate) width: Option<usize>,
    restarts: u32,
    listed: usize,
    table: bool,
}

impl Search {
    /// The algorithm with its default options.
    pub fn new(algorithm: Algorithm) -> Self {
        Search {
            algorithm,
            limits: Limits::none(),
            seed: 0,
            weight: 1.0,
            width: None,
            restarts: 100,
            listed: 100,
            table: true,
        }
    }

    /// Reads a spec such as `astar:weight=2,time=1s`.
    pub fn parse(text: &str) -> Result<Self> {
        let mut spec = Spec::parse(text)?;
        let mut search = Search::new(spec.name().parse()?);
        match search.algorithm {
            Algorithm::AStar => {
                search.weight = spec.number("weight", 1.0, 1.0..=HEAVIEST_WEIGHT)?
            }
            Algorithm::Beam => search.width = spec.value("width", parse_width)?,
            Algorithm::HillClimbing => {
                search.restarts = spec.number("restarts", search.restarts, 0..=u32::MAX)?;
            }
            Algorithm::Exhaustive => {
                search.listed = spec.number("list", search.listed, 0..=1 << 30)?;
            }
            Algorithm::IterativeDeepening | Algorithm::IdaStar => {
                search.table = spec.flag("table", true)?;
            }
            _ => {}
        }
        if !matches!(search.algorithm, Algorithm::JumpPoint | Algorithm::Local) {
            let depth = spec.value("depth", parse_count)?;
            search.limits.depth = depth.map(|depth| u32::try_from(depth).unwrap_or(u32::MAX));
        }
        search.limits.nodes = spec.value("nodes", parse_count)?;
        search.limits.time = spec.value("time", parse_duration)?;
        search.limits.memory = spec.value("memory", parse_bytes)?;
        spec.number("threads", 1, 1..=1)?;
        spec.finish()?;
        Ok(search)
    }

    /// The algorithm.
    pub fn algorithm(&self) -> Algorithm {
        self.algorithm
    }

    /// Adds limits on depth (steps in a solution), expanded nodes, time and memory. Where one is
    /// already set, the tighter holds.
    #[must_use]
    pub fn with_limits(self, limits: &Limits) -> Self {
        Self { limits: self.limits.and(limits), ..self }
    }

    /// Seeds the choices of `random`, `hill` and `local`. The default is 0.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Has A* multiply the estimate by `weight`, from 1 (the default) to a million. Higher is
    /// usually faster, and a solution costs at most `weight` times the best.
    #[must_use]
    pub fn with_weight(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    /// Sets how many nodes a beam keeps at each level; 100 by default, and at least 1.
    #[must_use]
    pub fn with_width(self, width: usize) -> Self {
        Self { width: Some(width.max(1)), ..self }
    }

    /// Sets how often hill climbing starts again; 100 by default.
    #[must_use]
    pub fn with_restarts(self, restarts: u32) -> Self {
        Self { restarts, ..self }
    }

    /// Sets how many solutions an exhaustive search lists; 100 by default. It counts them all.
    #[must_use]
    pub fn with_listed(self, listed: usize) -> Self {
        Self { listed, ..self }
    }

    /// Searches.
    ///
    /// # Errors
    /// If a cost or an estimate is negative or not a number, if the answer depends on a cost that
    /// the cost type cannot hold, or if the algorithm is not a [general](Algorithm::general) one.
    pub fn solve<P: Problem>(&self, problem: &P) -> Result<Report<P::State, P::Cost>> {
        self.watch(problem, Nobody)
    }

    /// Searches as [`solve`](Self::solve) does, and tells `observer` of each step.
    pub fn observe<P: Problem>(
        &self,
        problem: &P,
        mut observer: impl FnMut(Event<'_, P::State, P::Cost>),
    ) -> Result<Report<P::State, P::Cost>> {
        self.watch(problem, &mut observer as &mut dyn FnMut(Event<'_, _, _>))
    }

    fn watch<P: Problem>(
        &self,
        problem: &P,
        watcher: impl Watcher<P::State, P::Cost>,
    ) -> Result<Report<P::State, P::Cost>> {
        self.check_options()?;
        let budget = Budget::start(&self.limits);
        if let Some(obstacle) = problem.obstacle() {
            return Ok(Report::blocked(obstacle, &budget));
        }
        let mut run = Run::new(problem, self, &budget, watcher);
        let ending = match self.algorithm {
            Algorithm::IterativeDeepening | Algorithm::IdaStar => deepening::search(&mut run),
            Algorithm::Exhaustive => exhaustive::search(&mut run),
            Algorithm::HillClimbing => hill::search(&mut run),
            Algorithm::Beam => beam::search(&mut run),
            _ => frontier::search(&mut run),
        };
        verdict::conclude(run, ending)
    }

    fn check_options(&self) -> Result<()> {
        let only = |what| Err(Error::unsupported(format!("{} fits only {what}", self.algorithm)));
        match self.algorithm {
            Algorithm::JumpPoint => only("grid maps with diagonal steps"),
            Algorithm::Local => only("tours"),
            _ if (1.0..=HEAVIEST_WEIGHT).contains(&self.weight) => Ok(()),
            _ => Err(Error::bad_spec(format!(
                "the weight must be from 1 to {HEAVIEST_WEIGHT}, not {}",
                self.weight
            ))),
        }
    }
}

/// The bytes that a search under these limits may hold.
pub(crate) fn memory_of(limits: &Limits) -> usize {
    limits.memory.unwrap_or(DEFAULT_MEMORY)
}

fn parse_width(text: &str) -> Result<usize> {
    match parse_count(text)? {
        0 => Err(Error::bad_spec("a beam keeps at least 1 node")),
        width => Ok(usize::try_from(width).unwrap_or(usize::MAX)),
    }
}
