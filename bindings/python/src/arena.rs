//! Matches and tournaments.

use std::path::PathBuf;
use std::sync::Arc;

use counterplay::arena::{Contest, Entrant, Pairing, Sprt};
use counterplay::json::arena::{self as shapes, Focus};
use counterplay::players::{Answer, Request};
use counterplay::search::Report;
use counterplay::{AnyMatch, Player, Result};
use pyo3::prelude::*;
use serde::Deserialize;

use crate::calls::{Effort, Witness, options, raised};
use crate::matches::Match;

#[derive(Deserialize)]
struct Settings {
    is_match: bool,
    games: u64,
    gauntlet: Option<bool>,
    seed: Option<u64>,
    random_plies: Option<usize>,
    workers: Option<usize>,
    clock: Option<String>,
    sprt: Option<(f64, f64)>,
    journal: Option<PathBuf>,
    output: Option<PathBuf>,
    only: Option<(u64, u64)>,
    #[serde(flatten)]
    effort: Effort,
}

/// A Python function from a match to a move's name.
#[derive(Clone)]
struct Function(Arc<Py<PyAny>>, Witness);

impl Player for Function {
    fn choose_with(
        &mut self,
        position: &AnyMatch,
        _: &Request,
        _: &mut dyn FnMut(&Report<String>),
    ) -> Result<Answer> {
        let position = Match { game: position.fork(), witness: self.1.clone() };
        Ok(Answer::Move(Report::new(
            self.1.call(|py| self.0.bind(py).call1((position,))?.extract()),
        )))
    }
}

/// Each player is a spec, or a name with its function.
#[pyfunction]
pub(crate) fn contest(
    start: &Bound<'_, Match>,
    players: Vec<(String, Option<Py<PyAny>>)>,
    settings: &str,
) -> PyResult<String> {
    let (settings, game, witness): (Settings, _, _) =
        (options(settings)?, start.borrow().game.fork(), start.borrow().witness.clone());
    let entrant = |(name, function): (String, Option<Py<PyAny>>)| match function
        .map(|function| Function(Arc::new(function), witness.clone()))
    {
        Some(function) => Entrant::new(&name, move |_, _| Ok(Box::new(function.clone()))),
        None => Entrant::from_spec(&name),
    };
    let mut contest = Contest::new(game, players.into_iter().map(entrant));
    (contest.games, contest.seed, contest.limits) =
        (settings.games, settings.seed, settings.effort.limits()?);
    (contest.random_plies, contest.workers) =
        (settings.random_plies.unwrap_or(0), settings.workers.unwrap_or(1));
    (contest.journal, contest.output, contest.only) =
        (settings.journal, settings.output, settings.only.map(|(from, to)| from..to));
    contest.clock = settings
        .clock
        .as_deref()
        .map(counterplay::arena::TimeControl::parse)
        .transpose()
        .map_err(raised)?;
    contest.sprt = settings
        .sprt
        .map(|(low, high)| Sprt::parse(&format!("{low},{high}")))
        .transpose()
        .map_err(raised)?;
    if settings.gauntlet == Some(true) {
        contest.pairing = Pairing::Gauntlet;
    }
    witness.run(start.py(), |cancel| {
        contest.limits = contest.limits.clone().with_cancel(cancel);
        let mut games = Vec::new();
        let standings = contest.run_with(&mut |standings, outcome| {
            games.extend(outcome.map(|outcome| shapes::game(outcome, standings)));
            Ok(())
        })?;
        let mut summary = shapes::summary(
            &contest,
            &standings,
            if settings.is_match { Focus::FirstPlayer } else { Focus::Everyone },
        );
        (summary["played"], summary["planned"]) = (games.into(), standings.planned.into());
        Ok(summary.to_string())
    })
}
