//! The life simulation and its study.

use std::path::PathBuf;

use counterplay::Result;
use counterplay::files::write_atomically;
use counterplay::life::{self, Cast, Decision, Replay, Scenario};
use counterplay::outputs::Kind;
use pyo3::prelude::*;
use serde_json::json;

use crate::calls::{ExceptionSlot, encoding_named, options, raised};
use crate::outputs::claim;

/// Ticks between two looks at Ctrl-C.
const SPAN: u64 = 360;

/// A scenario as JSON, which needs no files and so can go to another machine.
#[pyfunction]
pub(crate) fn scenario(
    world: Option<PathBuf>,
    seed: u64,
    population: Option<usize>,
    controller: Option<&str>,
    encoding: Option<&str>,
) -> PyResult<String> {
    let mut scenario = Scenario::read_as(world.as_deref(), encoding_named(encoding)?)
        .map_err(raised)?
        .with_seed(seed);
    scenario = population.into_iter().fold(scenario, Scenario::with_population);
    Ok(json!(controller.into_iter().try_fold(scenario, Scenario::with_controller).map_err(raised)?)
        .to_string())
}

#[pyclass(module = "counterplay._native")]
pub(crate) struct Town(std::sync::Mutex<(life::Town, Cast)>);

impl Town {
    fn of(mut town: life::Town, cast: Cast, keep_journal: bool) -> Town {
        town.keep_choices();
        if keep_journal {
            town.keep_journal();
        }
        Town((town, cast).into())
    }

    fn parts(&mut self) -> &mut (life::Town, Cast) {
        self.0.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

#[pymethods]
impl Town {
    #[new]
    fn new(scenario: &str, keep_journal: bool) -> PyResult<Town> {
        let scenario = options(scenario)?;
        Ok(Town::of(
            life::Town::new(&scenario).map_err(raised)?,
            Cast::new(&scenario).map_err(raised)?,
            keep_journal,
        ))
    }

    #[staticmethod]
    fn resume(py: Python<'_>, save: &str, tick: Option<u64>, keep_journal: bool) -> PyResult<Town> {
        ExceptionSlot::default().run(py, |cancel| {
            let mut replay = Replay::open(save)?;
            let last = tick.unwrap_or(u64::MAX).min(replay.end());
            if last == replay.end() {
                replay.skip_to_end()?;
            }
            loop {
                let left = last - replay.town().tick();
                replay.advance(left.min(SPAN))?;
                if left <= SPAN || cancel.is_cancelled() {
                    let (town, cast) = replay.into_parts();
                    return Ok(Town::of(town, cast, keep_journal));
                }
            }
        })
    }

    fn run(&mut self, py: Python<'_>, ticks: u64, threads: usize) -> PyResult<()> {
        let (town, cast) = self.parts();
        cast.set_threads(threads);
        ExceptionSlot::default().run(py, |cancel| {
            let spans = (0..ticks).step_by(SPAN as usize).take_while(|_| !cancel.is_cancelled());
            spans.map(|done| SPAN.min(ticks - done)).try_for_each(|span| town.run(cast, span))
        })
    }

    fn choose(&mut self, actor: &str, action: &str) -> PyResult<()> {
        let town = &mut self.parts().0;
        town.actor(actor)
            .and_then(|actor| town.choose(actor, Decision::new(action)))
            .map_err(raised)
    }

    fn portrait(&mut self, actor: &str) -> PyResult<String> {
        let (town, cast) = self.parts();
        let actor = town.actor(actor).map_err(raised)?;
        town.write_diary(actor, cast);
        Ok(town.portrait(actor).to_string())
    }

    /// One of the town's properties, as JSON.
    fn get(&mut self, name: &str) -> String {
        let town = &mut self.parts().0;
        match name {
            "tick" => json!(town.tick()),
            "date" => json!(town.world().date(town.tick())),
            "hash" => json!(town.hash()),
            "actors" => (0..town.population()).map(|actor| town.name(actor)).collect(),
            "due" => town.due().into_iter().map(|actor| town.name(actor)).collect(),
            _ => json!(town.take_journal()),
        }
        .to_string()
    }

    fn save(&mut self, path: PathBuf, overwrite: bool) -> PyResult<()> {
        let _claim = claim(&path, Kind::TOWN, &[], overwrite).map_err(raised)?;
        self.parts().0.save().and_then(|text| write_atomically(&path, text)).map_err(raised)
    }
}

#[pyclass(frozen, module = "counterplay._native")]
pub(crate) struct Study(life::Study);

#[pymethods]
impl Study {
    #[new]
    fn new(scenarios: Vec<String>, runs: usize, days: u64) -> PyResult<Study> {
        let scenarios =
            scenarios.iter().map(|scenario| options(scenario)).collect::<PyResult<_>>()?;
        life::Study::of(scenarios, runs, days).map(Study).map_err(raised)
    }

    fn trial(&self, py: Python<'_>, index: usize) -> PyResult<String> {
        ExceptionSlot::default().run(py, |_| Ok(json!(self.0.trial(index)?).to_string()))
    }

    fn run(&self, py: Python<'_>, threads: usize) -> PyResult<String> {
        ExceptionSlot::default().run(py, |cancel| {
            Ok(json!(self.0.run(threads, &|_| !cancel.is_cancelled())?).to_string())
        })
    }

    fn report(&self, py: Python<'_>, trials: &str) -> PyResult<String> {
        let (study, trials) = (&self.0, options::<Vec<life::Trial>>(trials)?);
        ExceptionSlot::default().run(py, |_| -> Result<String> {
            let found = study.findings(&trials)?;
            Ok(json!({"conclusion": study.conclusion(&found), "best": study.best(&found), "text": study.text(&found), "csv": study.csv(&found), "html": study.html(&found)?, "findings": found}).to_string())
        })
    }
}
