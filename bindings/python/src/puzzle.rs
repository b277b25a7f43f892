//! Bundled puzzles, and those whose rules are Python methods.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use counterplay::explain::explain_puzzle;
use counterplay::puzzle::catalog::{self, Inputs, Instance};
use counterplay::puzzle::{Problem, Search, tiles};
use counterplay::{KeyMap, json as shapes};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::calls::{ExceptionSlot, LimitOptions, encoding_named, locked, options};
use crate::explain::drawn;
use crate::keys::key_of;

/// A guess at what a small Python object takes, for the limit on memory.
const OBJECT_BYTES: usize = 200;

#[derive(FromPyObject)]
struct Methods {
    start: Py<PyAny>,
    successors: Py<PyAny>,
    is_goal: Py<PyAny>,
    estimate: Py<PyAny>,
    state_name: Py<PyAny>,
    is_admissible: bool,
}

#[derive(Clone)]
struct PythonPuzzle(Arc<Methods>, ExceptionSlot);

#[derive(Clone)]
struct State(u64, Arc<Py<PyAny>>);

impl State {
    fn of(object: Bound<'_, PyAny>) -> PyResult<State> {
        Ok(State(key_of(&object)?, Arc::new(object.unbind())))
    }
}

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.0 == other.0
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0);
    }
}

impl Problem for PythonPuzzle {
    type State = State;
    type Cost = f64;

    fn starts(&self) -> Vec<State> {
        vec![self.1.call(|py| State::of(self.0.start.bind(py).call0()?))]
    }

    fn is_goal(&self, state: &State) -> bool {
        self.1.call(|py| self.0.is_goal.bind(py).call1((&*state.1,))?.is_truthy())
    }

    fn successors(&self, state: &State, out: &mut Vec<(State, f64)>) {
        self.1.call(|py| {
            self.0.successors.bind(py).call1((&*state.1,))?.try_iter()?.try_for_each(|step| {
                let (next, cost) = step?.extract()?;
                State::of(next).map(|next| out.push((next, cost)))
            })
        });
    }

    fn estimate(&self, state: &State) -> Option<f64> {
        self.1.call(|py| self.0.estimate.bind(py).call1((&*state.1,))?.extract())
    }

    fn is_admissible(&self) -> bool {
        self.0.is_admissible
    }

    fn heap_bytes(&self, _: &State) -> usize {
        OBJECT_BYTES
    }
}

#[derive(Deserialize)]
struct Settings {
    name: String,
    algorithm: Option<String>,
    start: Option<String>,
    goal: Option<String>,
    file: Option<PathBuf>,
    encoding: Option<String>,
    seed: u64,
    explain: bool,
    #[serde(flatten)]
    effort: LimitOptions,
}

/// Gives the answer, and for a Python puzzle the states of its path.
#[pyfunction]
pub(crate) fn solve_puzzle(
    py: Python<'_>,
    own: Option<Bound<'_, PyAny>>,
    settings: &str,
) -> PyResult<(String, Vec<Py<PyAny>>)> {
    let (settings, exceptions): (Settings, _) = (options(settings)?, ExceptionSlot::default());
    let own = own
        .map(|own| own.extract().map(|methods| PythonPuzzle(Arc::new(methods), exceptions.clone())))
        .transpose()?;
    let (limits, mut inputs, named) = (
        settings.effort.limits()?,
        Inputs::default(),
        Arc::new(Mutex::new(KeyMap::<State>::default())),
    );
    inputs.encoding = encoding_named(settings.encoding.as_deref())?;
    (inputs.start, inputs.goal, inputs.file, inputs.seed, inputs.cache) =
        (settings.start, settings.goal, settings.file, settings.seed, tiles::default_cache());
    let (answer, steps) = exceptions.run(py, |cancel| {
        let instance = match own {
            None => catalog::load(&settings.name, &inputs)?.remove(0),
            Some(puzzle) => {
                let (PythonPuzzle(methods, exceptions), named) = (puzzle.clone(), Arc::clone(&named));
                Instance::custom(&settings.name, puzzle, move |state| {
                    let name: String = exceptions.call(|py| methods.state_name.bind(py).call1((&*state.1,))?.extract());
                    locked(&named).insert(counterplay::hash_of(&name), state.clone());
                    name
                })
            }
        };
        let usual = || if settings.explain { instance.watched_search() } else { instance.default_search() };
        let search = settings.algorithm.as_deref().map(Search::parse).transpose()?.unwrap_or_else(usual);
        let search = search.with_seed(settings.seed).with_limits(&limits.with_cancel(cancel));
        let (answer, picture) = match settings.explain {
            true => explain_puzzle(&instance, &search).map(|(answer, picture)| (answer, drawn(&picture)))?,
            false => instance.solve(&search).map(|answer| {
                let picture = serde_json::json!({"text": answer.text(100, false), "svg": answer.svg(), "html": null});
                (answer, picture)
            })?,
        };
        let mut object = shapes::puzzle(&instance, &answer);
        object["picture"] = picture;
        Ok((object.to_string(), answer.steps.iter().map(|step| counterplay::hash_of(&**step)).collect::<Vec<_>>()))
    })?;
    let path = steps.iter().filter_map(|step| Some(locked(&named).get(step)?.1.clone_ref(py)));
    Ok((answer, path.collect()))
}
