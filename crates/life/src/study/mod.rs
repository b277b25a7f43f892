//! Many seeded runs, and what they say about learning.

mod conclusion;
mod findings;
mod report;
mod statistics;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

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

/// Is told how many trials are done, and answers whether to go on.
type Progress<'a> = dyn Fn(usize) -> bool + Sync + 'a;

fn interrupted() -> Error {
    Error::new(ErrorKind::Limit, "the study was interrupted")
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
        self.trial_while(index, &|| true)?.ok_or_else(interrupted)
    }

    fn trial_while(&self, index: usize, goes_on: &dyn Fn() -> bool) -> Result<Option<Trial>> {
        let absent = || Error::bad_spec(format!("there is no trial {index}"));
        let scenario = self.scenarios.get(index / self.runs).ok_or_else(absent)?;
        let scenario =
            scenario.clone().with_seed(scenario.seed.wrapping_add((index % self.runs) as u64));
        let (mut cast, mut town) =
            (Cast::new(&scenario)?, Town::of(Arc::new(scenario), Arc::clone(&self.world))?);
        for _ in 0..self.days {
            if !goes_on() {
                return Ok(None);
            }
            town.run(&mut cast, DAY)?;
        }
        let counters = || town.districts.iter().flat_map(|district| &district.counters);
        let course = |[began, ended]: [Option<u64>; 2]| {
            Some((ended.unwrap_or(town.tick()) - began?, ended.is_some()))
        };
        let learnt =
            |skill: usize| [0, 1].map(|mode| counters().map(|it| it.learning[skill][mode]).sum());
        let courses = |skill: usize| counters().filter_map(|it| course(it.course[skill])).collect();
        let (skills, goals) =
            (0..self.world.skills.len(), counters().map(|it| it.goals).sum::<u64>());
        Ok(Some(Trial {
            minutes: skills.clone().map(learnt).collect(),
            courses: skills.map(courses).collect(),
            goals_each: goals as f64 / town.population() as f64,
            neglect: town.worst_neglect(),
        }))
    }

    /// Runs every trial. `progress` is often told how many are done, and stops the study by
    /// answering false. The results do not depend on `threads`.
    pub fn run(&self, threads: usize, progress: &Progress<'_>) -> Result<Vec<Trial>> {
        let trials = self.finished_trials(threads, progress)?;
        if trials.len() == self.trials() { Ok(trials) } else { Err(interrupted()) }
    }

    /// The same, but a study that `progress` stops is cut down to the runs that had finished under
    /// every controller. It fails only if there is none.
    pub fn run_until_stopped(
        &mut self,
        threads: usize,
        progress: &Progress<'_>,
    ) -> Result<Vec<Trial>> {
        let trials = self.finished_trials(threads, progress)?;
        if trials.is_empty() {
            return Err(interrupted());
        }
        self.runs = trials.len() / self.scenarios.len();
        Ok(trials)
    }

    /// The number of runs under each controller.
    pub fn runs(&self) -> usize {
        self.runs
    }

    /// Takes each seed under every controller before the next seed, so that a stop wastes little.
    fn finished_trials(&self, threads: usize, progress: &Progress<'_>) -> Result<Vec<Trial>> {
        let (next, done, width) = (AtomicUsize::new(0), AtomicUsize::new(0), self.scenarios.len());
        let trials: Vec<OnceLock<Result<Option<Trial>>>> = vec![OnceLock::new(); self.trials()];
        let work = || {
            while let turn = next.fetch_add(1, Relaxed)
                && turn < self.trials()
            {
                let index = turn % width * self.runs + turn / width;
                let goes_on = || progress(done.load(Relaxed));
                match trials[index].get_or_init(|| self.trial_while(index, &goes_on)) {
                    Ok(Some(_)) => _ = done.fetch_add(1, Relaxed),
                    _ => next.store(self.trials(), Relaxed),
                }
            }
        };
        std::thread::scope(|scope| {
            (1..threads.min(self.trials())).for_each(|_| drop(scope.spawn(work)));
            work();
        });
        let trials = trials.into_iter().map(|trial| trial.into_inner().unwrap_or(Ok(None)));
        let trials: Vec<Option<Trial>> = trials.collect::<Result<_>>()?;
        let finished = |runs: &[Option<Trial>]| runs.iter().take_while(|it| it.is_some()).count();
        let runs = trials.chunks(self.runs).map(finished).min().unwrap_or(0);
        Ok(trials.chunks(self.runs).flat_map(|all| all[..runs].iter().flatten().cloned()).collect())
    }

    fn controllers(&self) -> impl Iterator<Item = &str> {
        self.scenarios.iter().map(|scenario| scenario.controllers[0].name())
    }
}
