//! The options and limits of a search.

use counterplay_core::spec::{Spec, parse_bytes, parse_count, parse_duration};
use counterplay_core::{Error, Limits, Result};

use crate::Algorithm;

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
    /// Whether the catalog chose it, and not the user.
    #[cfg(feature = "bundled")]
    pub(crate) is_default: bool,
    pub(super) weight: f64,
    pub(crate) width: Option<usize>,
    pub(super) restarts: u32,
    pub(super) listed: usize,
    pub(super) table: bool,
}

impl Search {
    /// The algorithm with its default options.
    pub fn new(algorithm: Algorithm) -> Self {
        Search {
            algorithm,
            limits: Limits::none(),
            seed: 0,
            #[cfg(feature = "bundled")]
            is_default: false,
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

    /// A node's [`f`](crate::Node::f).
    pub(crate) fn priority(&self, depth: u32, g: f64, h: f64) -> Option<f64> {
        match self.algorithm {
            Algorithm::BreadthFirst | Algorithm::IterativeDeepening => Some(depth.into()),
            Algorithm::BranchAndBound => Some(g),
            Algorithm::AStar => Some(g + self.weight * h),
            Algorithm::IdaStar => Some(g + h),
            algorithm => algorithm.uses_estimate().then_some(h),
        }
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

    pub(super) fn check_options(&self) -> Result<()> {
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
