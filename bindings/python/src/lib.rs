//! The native part of the Python package. Results cross as JSON, and the Python modules beside this
//! crate give them their types.

mod arena;
mod calls;
mod compiled;
mod explain;
mod game;
mod keys;
mod life;
mod matches;
mod outputs;
mod planner;
mod playtest;
mod puct;
mod puzzle;
mod rules;
mod views;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;

const LARGEST_FILE: u64 = 4 << 30;

/// Runs the command line on the bundled games and those given. `program` imports games' files, with
/// the package that is in `folder`. `invocation` is how the user started it.
#[pyfunction]
fn main(
    py: Python<'_>,
    invocation: Vec<OsString>,
    arguments: Vec<OsString>,
    games: Vec<compiled::Offer>,
    program: OsString,
    folder: PathBuf,
) -> PyResult<u8> {
    let (mut registry, exceptions) =
        (counterplay::bundled_games(), calls::ExceptionSlot::default());
    for game in games {
        registry = compiled::register(registry, game, &exceptions)?;
    }
    let python = counterplay::gamefile::Python::installed(program, folder);
    exceptions.guard(|| {
        Ok(py.detach(|| counterplay_cli::run_in_python(invocation, arguments, &registry, python)))
    })
}

#[pyfunction]
fn games() -> Vec<String> {
    counterplay::bundled_games().names().map(str::to_owned).collect()
}

/// A file's text, by its byte order mark, or else in `encoding`, or else in UTF-8.
#[pyfunction]
#[pyo3(signature = (path, encoding = None))]
fn read_text(path: PathBuf, encoding: Option<&str>) -> PyResult<String> {
    let named = calls::encoding_named(encoding)?;
    counterplay::files::read_text(&path, LARGEST_FILE, named).map_err(calls::raised)
}

/// Replaces a file, or leaves it whole.
#[pyfunction]
fn write_text(path: PathBuf, text: &str) -> PyResult<()> {
    counterplay::files::write_atomically(&path, text).map_err(calls::raised)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arena::contest, calls::Error, calls::IllegalMove, compiled::Compiled,
        explain::explain_tree, explain::worksheets, games, life::Study, life::Town, life::scenario,
        main, matches::Match, matches::Player, outputs::save_picture, outputs::save_worksheets,
        planner::plan, planner::validate, playtest::Playtest, puct::Encoder, puct::Puct,
        puzzle::solve_puzzle, read_text, rules::Rules, write_text,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
