//! Searches with a model that is written in Python. Arrays cross as bytes.

use std::sync::Arc;

use bytemuck::NoUninit;
use counterplay::players::{Answer, Request};
use counterplay::search::player::private_seed;
use counterplay::search::{self, Batch, Examples, Prediction, PuctOptions, Report, SelfPlay};
use counterplay::{AnyMatch, Error, Limits, Player, Result, Seat, json};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes};
use serde::Deserialize;

use crate::calls::{ExceptionSlot, options, raised, seconds};
use crate::matches::Match;

fn bytes<'py, T: NoUninit>(py: Python<'py>, numbers: &[T]) -> Bound<'py, PyByteArray> {
    PyByteArray::new(py, bytemuck::cast_slice(numbers))
}

/// Python's bytes need not be aligned, so they are copied.
fn floats(given: Bound<'_, PyBytes>) -> Vec<f32> {
    bytemuck::pod_collect_to_vec(given.as_bytes())
}

/// The game and parameters that an encoder was made for. Another's moves may have the same names.
#[derive(Clone)]
struct Subject(String);

impl Subject {
    fn of(game: &AnyMatch) -> Subject {
        Subject(game.blank_knowledge().game)
    }

    fn require(&self, game: &AnyMatch) -> Result<()> {
        match (&self.0, Subject::of(game).0) {
            (ours, theirs) if *ours == theirs => Ok(()),
            (ours, theirs) => {
                Err(Error::unsupported(format!("the encoder is of {ours}, and this is {theirs}")))
            }
        }
    }
}

#[pyclass(frozen, module = "counterplay._native")]
pub(crate) struct Encoder(search::Encoder, Subject);

#[pymethods]
impl Encoder {
    #[new]
    fn new(
        start: &Bound<'_, Match>,
        actions: Option<Vec<String>>,
        view: bool,
    ) -> PyResult<Encoder> {
        // On this thread Ctrl-C reaches interpreted rules, and no others take long.
        let Match { game, exceptions } = start.borrow().copy();
        let make = || match game.encoder(actions)? {
            encoder if view => Ok(encoder),
            encoder => encoder.without_view(game.erased()),
        };
        start.py().detach(|| exceptions.guard(make)).map(|it| Encoder(it, Subject::of(&game)))
    }

    /// The actions, the size of an observation, and its grid.
    fn layout(&self) -> (Vec<String>, usize, Option<[usize; 3]>) {
        (self.0.actions().to_vec(), self.0.observation_size(), self.0.grid())
    }

    fn legal(
        &self,
        position: &Match,
        pending: Vec<usize>,
    ) -> PyResult<Vec<(usize, Option<String>)>> {
        let played = position.game.erased();
        let named = |(action, mv): (_, Option<_>)| (action, mv.map(|mv| played.move_name(mv)));
        position
            .exceptions
            .guard(|| Ok(self.0.legal(played, &pending)?.into_iter().map(named).collect()))
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        position: &Match,
        seat: f64,
        pending: Vec<usize>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let Match { game, exceptions } = position;
        let row = exceptions.guard(|| {
            let seat = json::secrets::viewer(game, Some(seat))?.unwrap_or(Seat::FIRST);
            self.0.observe(game.erased(), seat, &pending)
        })?;
        Ok(bytes(py, &row))
    }
}

/// What is left out keeps its default.
#[derive(Deserialize)]
struct Settings {
    is_self_play: bool,
    simulations: Option<u64>,
    time: Option<f64>,
    batch: Option<usize>,
    exploration: Option<f32>,
    noise: Option<f32>,
    dirichlet_alpha: Option<f32>,
    temperature: Option<f32>,
    temperature_plies: Option<usize>,
    gumbel: Option<bool>,
    considered: Option<usize>,
    value_scale: Option<f32>,
}

impl Settings {
    fn options(&self) -> PuctOptions {
        let mut it =
            if self.is_self_play { PuctOptions::self_play() } else { PuctOptions::default() };
        it.simulations = self.simulations.or(it.simulations);
        it.batch = self.batch.unwrap_or(it.batch);
        it.exploration = self.exploration.unwrap_or(it.exploration);
        it.noise = self.noise.unwrap_or(it.noise);
        it.dirichlet_alpha = self.dirichlet_alpha;
        it.temperature = self.temperature.unwrap_or(it.temperature);
        it.temperature_plies = self.temperature_plies.unwrap_or(it.temperature_plies);
        it.gumbel = self.gumbel.unwrap_or(it.gumbel);
        it.considered = self.considered.unwrap_or(it.considered);
        it.value_scale = self.value_scale.unwrap_or(it.value_scale);
        it
    }
}

/// All that an engine is built from. It holds nothing that changes, so threads may share it.
#[pyclass(frozen, module = "counterplay._native")]
pub(crate) struct Puct {
    encoder: search::Encoder,
    subject: Subject,
    predict: Arc<Py<PyAny>>,
    options: PuctOptions,
    limits: Limits,
}

impl Puct {
    fn engine(&self, exceptions: &ExceptionSlot, seed: u64) -> Result<search::Puct> {
        let (predict, exceptions) = (Arc::clone(&self.predict), exceptions.clone());
        let model = move |batch: &Batch| {
            let answer = exceptions.attempt(|py| {
                let arguments = (bytes(py, &batch.observations), bytes(py, &batch.masks));
                let (policies, values): (Option<_>, Option<_>) =
                    predict.bind(py).call1(arguments)?.extract()?;
                Ok(Prediction { policies: policies.map(floats), values: values.map(floats) })
            });
            answer.map_err(Error::unsupported)
        };
        search::Puct::new(self.encoder.clone(), model, private_seed(seed))
            .with_options(self.options)
    }

    pub(crate) fn player(&self, exceptions: &ExceptionSlot, seed: u64) -> Result<Box<dyn Player>> {
        let engine = self.engine(exceptions, seed)?;
        Ok(Box::new(Limited(engine, self.limits.clone(), self.subject.clone())))
    }
}

#[pymethods]
impl Puct {
    #[new]
    fn new(encoder: &Encoder, predict: Py<PyAny>, settings: &str) -> PyResult<Puct> {
        let (settings, mut limits) = (options::<Settings>(settings)?, Limits::none());
        limits.time = seconds(settings.time)?;
        let (encoder, subject, options) =
            (encoder.0.clone(), encoder.1.clone(), settings.options());
        let made = Puct { encoder, subject, predict: Arc::new(predict), options, limits };
        made.engine(&ExceptionSlot::default(), 0).map(|_| made).map_err(raised)
    }

    fn choose(&self, position: &Bound<'_, Match>, effort: &str, seed: u64) -> PyResult<String> {
        let mut player = self.player(&position.borrow().exceptions, seed).map_err(raised)?;
        Match::search(position, effort, move |game, limits| {
            let answer = player.choose(game, &Request::new(limits))?;
            Ok(answer.into_report().as_ref().map(json::report).into())
        })
    }

    /// The arrays in the order of the fields of `Examples`.
    fn self_play<'py>(
        &self,
        start: &Bound<'py, Match>,
        games: usize,
        max_plies: usize,
        seed: u64,
    ) -> PyResult<[Bound<'py, PyByteArray>; 9]> {
        let (Match { game, exceptions }, py) = (start.borrow().copy(), start.py());
        let all: Examples = exceptions.run(py, |cancel| {
            self.subject.require(&game)?;
            let mut terms = SelfPlay::new(games);
            (terms.max_plies, terms.cancel) = (max_plies, cancel.clone());
            game.self_play(&mut self.engine(&exceptions, seed)?, &terms)
        })?;
        Ok([
            bytes(py, &all.observations),
            bytes(py, &all.masks),
            bytes(py, &all.policies),
            bytes(py, &all.values),
            bytes(py, &all.search_values),
            bytes(py, &all.actions),
            bytes(py, &all.seats),
            bytes(py, &all.games),
            bytes(py, &all.truncated),
        ])
    }
}

/// An engine with limits of its own.
struct Limited(search::Puct, Limits, Subject);

impl Player for Limited {
    fn choose_with(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Answer> {
        self.2.require(position)?;
        let mut request = request.clone();
        request.limits = request.limits.and(&self.1);
        Player::choose_with(&mut self.0, position, &request, progress)
    }

    fn new_game(&mut self, seed: u64) -> Result<()> {
        self.0.new_game(seed)
    }
}
