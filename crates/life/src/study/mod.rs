//! Many seeded runs, and what they say about learning.

mod findings;
mod report;
mod statistics;

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use counterplay_core::{Error, ErrorKind, Result};
use serde::{Deserialize, Serialize};

use crate::{Cast, DAY, Scenario, Town, World};
pub use findings::Finding;

const MOST_RUNS: usize = 100_000;
const MOST_DAYS: u64 = 3_650;

/// A comparison of controllers on the same seeds: the scenario's, and those that follow it.
///
/// ```
/// use counterplay_life::{Scenario, Study};
///
/// let study = Study::new(&Scenario::bundled(), &["utility"], 3, 1)?;
/// let findings = study.findings(&study.run(1, &|_| true)?)?;
/// assert!(study.csv(&findings).starts_with("controller,measure,skill,value,low,high"));
/// # Ok::<(), counterplay_core::Error>(())
/// ```
pub struct Study {
    world: Arc<World>,
    /// One for each controller.
    scenarios: Vec<Scenario>,
    runs: usize,
    days: u64,
}

/// What was counted in one run under one controller. It can be sent to another process.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trial {
    /// By skill and mode.
    minutes: Vec<[u64; 2]>,
    /// By skill, for each actor who began it: the minutes until the top level or else the run's
    /// end, and whether it was the top level.
    courses: Vec<Vec<(u64, bool)>>,
    goals_each: f64,
    neglect: f64,
}

impl Study {
    /// `controllers` are as for [`Scenario::with_controller`].
    pub fn new(
        scenario: &Scenario,
        controllers: &[impl AsRef<str>],
        runs: usize,
        days: u64,
    ) -> Result<Study> {
        let scenarios =
            controllers.iter().map(|spec| scenario.clone().with_controller(spec.as_ref()));
        Study::of(scenarios.collect::<Result<_>>()?, runs, days)
    }

    /// The same from scenarios that differ only in their one controller, as a cluster's workers
    /// are sent them.
    #[doc(hidden)]
    pub fn of(scenarios: Vec<Scenario>, runs: usize, days: u64) -> Result<Study> {
        if scenarios.is_empty()
            || !(1..=MOST_RUNS).contains(&runs)
            || !(1..=MOST_DAYS).contains(&days)
        {
            return Err(Error::bad_spec(format!(
                "a study takes a controller, 1 to {MOST_RUNS} runs and 1 to {MOST_DAYS} days"
            )));
        }
        scenarios.iter().try_for_each(|scenario| Cast::new(scenario).map(drop))?;
        Ok(Study { world: Town::new(&scenarios[0])?.world, scenarios, runs, days })
    }

    /// The number of trials: every run under the first controller, then under the next.
    pub fn trials(&self) -> usize {
        self.scenarios.len() * self.runs
    }

    /// Runs one trial.
    pub fn trial(&self, index: usize) -> Result<Trial> {
        self.trial_while(index, &|| true)
    }

    fn trial_while(&self, index: usize, goes_on: &dyn Fn() -> bool) -> Result<Trial> {
        let scenario = self
            .scenarios
            .get(index / self.runs)
            .ok_or_else(|| Error::bad_spec(format!("there is no trial {index}")))?;
        let scenario =
            scenario.clone().with_seed(scenario.seed.wrapping_add((index % self.runs) as u64));
        let (mut cast, mut town) =
            (Cast::new(&scenario)?, Town::of(Arc::new(scenario), Arc::clone(&self.world))?);
        for _ in 0..self.days {
            if !goes_on() {
                return Err(Error::new(ErrorKind::Limit, "the study was interrupted"));
            }
            town.run(&mut cast, DAY)?;
        }
        let tallies = || town.districts.iter().flat_map(|district| &district.tallies);
        let course = |[began, ended]: [Option<u64>; 2]| {
            Some((ended.unwrap_or(town.tick()) - began?, ended.is_some()))
        };
        let skills = || 0..self.world.skills.len();
        Ok(Trial {
            minutes: skills()
                .map(|skill| {
                    [0, 1].map(|mode| tallies().map(|tally| tally.learning[skill][mode]).sum())
                })
                .collect(),
            courses: skills()
                .map(|skill| tallies().filter_map(|tally| course(tally.course[skill])).collect())
                .collect(),
            goals_each: tallies().map(|tally| tally.goals).sum::<u64>() as f64
                / town.population() as f64,
            neglect: town.worst_neglect(),
        })
    }

    /// Runs every trial. `progress` is often told how many are done, and stops the study by
    /// answering false. The results do not depend on `threads`.
    pub fn run(
        &self,
        threads: usize,
        progress: &(dyn Fn(usize) -> bool + Sync),
    ) -> Result<Vec<Trial>> {
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || -> Result<Vec<(usize, Trial)>> {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .take_while(|&index| index < self.trials());
            let trials = indices.map(|index| {
                Ok((index, self.trial_while(index, &|| progress(done.load(Relaxed)))?))
            });
            let all: Result<_> = trials.inspect(|_| _ = done.fetch_add(1, Relaxed)).collect();
            all.inspect_err(|_| next.store(self.trials(), Relaxed))
        };
        let mut trials = std::thread::scope(|scope| {
            let others: Vec<_> =
                (1..threads.min(self.trials())).map(|_| scope.spawn(work)).collect();
            let own = work();
            let others = others
                .into_iter()
                .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            others.chain([own]).collect::<Result<Vec<_>>>().map(|parts| parts.concat())
        })?;
        trials.sort_by_key(|&(index, _)| index);
        Ok(trials.into_iter().map(|(_, trial)| trial).collect())
    }

    fn controllers(&self) -> impl Iterator<Item = &str> {
        self.scenarios.iter().map(|scenario| scenario.steerings[0].name())
    }
}
