//! The travelling salesman, whose distances may differ with the direction.
//!
//! ```
//! use counterplay_core::Limits;
//! use counterplay_puzzle::tours::Cities;
//!
//! let cities = Cities::from_points(&[(0.0, 0.0), (30.0, 40.0), (30.0, 0.0), (0.0, 40.0)])?;
//! let report = cities.shortest_tour(&Limits::none())?;
//! assert!(report.optimal);
//! assert_eq!(report.best.unwrap().cost, 140);
//! # Ok::<(), counterplay_core::Error>(())
//! ```

mod assignment;
mod cities;
mod constraints;
mod construction;
mod doubling;
mod exact;
mod local;
mod metric;
mod neighbours;
mod one_tree;
mod or_opt;
mod puzzle;
mod tour;
mod tsplib;

use counterplay_core::{Budget, Error, Limits, Result, Stop};

pub use cities::Cities;
pub(crate) use puzzle::load;

use crate::search::memory_of;
use crate::{Report, Solution};
use local::Found;

/// The most cities that an exact search takes on; each step costs the square of their number.
const MOST_EXACT: usize = 2000;

impl Cities {
    /// A short tour from city 0 and back, by chained Lin-Kernighan search. It goes on until the
    /// time or node limit, or without either for a number of rounds that suits the size. There
    /// is a tour however soon a limit comes.
    pub fn short_tour(&self, seed: u64, limits: &Limits) -> Report<usize, u64> {
        self.improve(seed, limits, &mut |_| {})
    }

    fn improve(
        &self,
        seed: u64,
        limits: &Limits,
        improved: &mut dyn FnMut(&[usize]),
    ) -> Report<usize, u64> {
        let budget = Budget::start(limits);
        let bounded = limits.time.is_some() || limits.nodes.is_some();
        let found = local::search(self, seed, !bounded, &mut budget.meter(), improved);
        self.report(found, &budget)
    }

    /// The shortest tour from city 0 and back, by branch and bound with Held-Karp bounds. If a
    /// limit ends it first, the report has the best tour so far.
    ///
    /// # Errors
    /// If there are more than 2,000 cities, or 1,000 in an asymmetric problem.
    pub fn shortest_tour(&self, limits: &Limits) -> Result<Report<usize, u64>> {
        let most = if self.is_symmetric { MOST_EXACT } else { MOST_EXACT / 2 };
        if self.count > most {
            let message = format!("an exact search takes at most {most} cities; use `local`");
            return Err(Error::unsupported(message));
        }
        let budget = Budget::start(limits);
        let mut found = local::search(self, 0, true, &mut budget.meter(), &mut |_| {});
        if found.stop == Stop::Finished && !found.is_shortest {
            let prove = if self.is_symmetric { exact::prove } else { doubling::prove };
            let proof = prove(self, &mut found.tour, &mut budget.meter(), memory_of(limits));
            (found.stop, found.is_shortest) =
                (proof.err().unwrap_or(Stop::Finished), proof.is_ok());
        }
        Ok(self.report(found, &budget))
    }

    fn report(&self, found: Found, budget: &Budget) -> Report<usize, u64> {
        let Found { tour: mut path, stop, is_shortest } = found;
        let (cost, home) = (self.length(&path), path.iter().position(|&city| city == 0));
        path.rotate_left(home.unwrap_or(0));
        path.push(0);
        let report = Report::new(Some(Solution { path, cost }), stop, budget);
        Report { stored: self.count as u64, optimal: is_shortest, ..report }
    }
}
