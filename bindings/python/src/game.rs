//! A game whose Python methods are called directly, as where they cannot be compiled. States stay
//! objects, which is several times as fast as the interpreter's bytes.
//!
//! A call into Python costs more than all that an engine does at a node, so each answer is
//! remembered: deepening and transpositions then come back to a position for nothing.

mod fields;
mod methods;
mod secrets;

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use counterplay::abilities::{Abilities, Observation};
use counterplay::players::Setup;
use counterplay::view::View;
use counterplay::{
    Bounds, Game, KeyMap, MAX_ESTIMATE, MAX_SEATS, Repetition, Result, Rng, Seat, Status, hash_of,
    mix, notation,
};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use crate::calls::{ExceptionSlot, locked};
use crate::keys::key_of;
use crate::views;
use methods::{Method, Methods};

const MOST_REMEMBERED: usize = 200_000;
const MOST_MOVES: usize = 1 << 22;

/// A `counterplay.Status`, unless it is something else.
fn status_in(answer: &Bound<'_, PyAny>) -> PyResult<Option<Status>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let py = answer.py();
    if !answer.is_exact_instance(CLASS.import(py, "counterplay._status", "Status")?) {
        return Ok(None);
    }
    let [kind, seat] = answer.getattr(intern!(py, "_code"))?.extract::<u16>()?.to_le_bytes();
    let seat = Seat::new(seat.into());
    Ok([Status::Turn(seat), Status::Chance, Status::Won(seat), Status::Drawn]
        .get(usize::from(kind))
        .copied())
}

pub(crate) struct Position {
    pub(crate) object: Py<PyAny>,
    key: u64,
    status: Status,
    /// Each with its priority.
    moves: OnceLock<Vec<(u64, i32)>>,
    /// For the first seat, in a game of two.
    estimate: OnceLock<i32>,
    is_sealed: OnceLock<bool>,
}

#[derive(Clone)]
pub(crate) struct State(pub(crate) Arc<Position>);

impl PartialEq for State {
    fn eq(&self, other: &State) -> bool {
        self.0.key == other.0.key
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.key);
    }
}

/// No lock is held while Python runs or an object is dropped, since either may wait for the
/// interpreter, whose holder may be waiting for that lock.
pub(crate) struct PythonGame {
    methods: Methods,
    exceptions: ExceptionSlot,
    /// A move is its key.
    moves: Mutex<KeyMap<Arc<Py<PyAny>>>>,
    children: Mutex<KeyMap<State>>,
    positions: Mutex<KeyMap<State>>,
    observations: Mutex<KeyMap<Observation>>,
    /// Off while the checker runs, which must see whether the rules repeat themselves.
    pub(crate) remembers: AtomicBool,
}

/// What is in the cell, or else what `make` gives. Unlike `get_or_init`, it never waits.
fn remembered<T>(cell: &OnceLock<T>, make: impl FnOnce() -> T) -> &T {
    cell.get().unwrap_or_else(|| {
        let made = make();
        cell.get_or_init(|| made)
    })
}

fn remember<T: Clone>(table: &Mutex<KeyMap<T>>, key: u64, answer: &T) {
    let mut table = locked(table);
    let dropped = (table.len() >= MOST_REMEMBERED).then(|| std::mem::take(&mut *table));
    let replaced = table.insert(key, answer.clone());
    drop(table);
    drop((dropped, replaced));
}

fn points(estimate: f64) -> i32 {
    (estimate.round() as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}

impl PythonGame {
    /// The game of what `counterplay.game.hooks_of` gathers.
    pub(crate) fn setup(
        hooks: &Bound<'_, PyAny>,
        exceptions: &ExceptionSlot,
    ) -> PyResult<Setup<Self>> {
        let methods: Methods = hooks.extract()?;
        if !(1..=MAX_SEATS).contains(&methods.seats) {
            return Err(PyValueError::new_err(format!(
                "a game seats 1 to {MAX_SEATS} players, not {}",
                methods.seats
            )));
        }
        let has_priors = methods.prior.is_some();
        let (moves, children, positions, observations) = Default::default();
        let setup = Setup::erased(PythonGame {
            methods,
            exceptions: exceptions.clone(),
            moves,
            children,
            positions,
            observations,
            remembers: true.into(),
        })
        .with_result_reason(|game, state| {
            let method = game.methods.result_reason.as_ref();
            method.map(|method| game.ask(method, (&state.0.object,))).unwrap_or_default()
        });
        Ok(if has_priors { setup.with_defaults("mcts:priors=16") } else { setup })
    }

    fn ask<T, A>(&self, method: &Method, arguments: A) -> T
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
        A: for<'py> PyCallArgs<'py>,
    {
        self.exceptions.call(|py| method.bind(py).call1(arguments)?.extract())
    }

    /// The answer of an optional method about a position, if the game has it.
    fn about<T>(&self, method: &Option<Method>, state: &State) -> Option<T>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
    {
        Some(self.ask(method.as_ref()?, (&state.0.object,)))
    }

    /// The same about a move.
    fn about_move<T>(&self, method: &Option<Method>, state: &State, mv: u64) -> Option<T>
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
    {
        Some(self.ask(method.as_ref()?, (&state.0.object, &*self.object_of(mv))))
    }

    fn key_by(&self, method: &Option<Method>, state: &State) -> u64 {
        let ask = |method: &Method| {
            self.exceptions.call(|py| key_of(&method.bind(py).call1((&state.0.object,))?))
        };
        method.as_ref().map_or(state.0.key, ask)
    }

    /// The move that the method `name` gave, which must be legal.
    fn legal(&self, name: &str, state: &State, object: &Bound<'_, PyAny>) -> PyResult<u64> {
        let mv = key_of(object)?;
        if self.listed(state).iter().any(|listed| listed.0 == mv) {
            return Ok(mv);
        }
        Err(PyValueError::new_err(format!("`{name}` gave {object:?}, which `moves` does not list")))
    }

    fn some_moves(&self, name: &str, method: &Method, state: &State, out: &mut Vec<u64>) {
        self.exceptions.call(|py| {
            let mut objects = method.bind(py).call1((&state.0.object,))?.try_iter()?;
            objects.try_for_each(|object| self.legal(name, state, &object?).map(|mv| out.push(mv)))
        });
    }

    fn draw(
        &self,
        name: &str,
        method: &Option<Method>,
        state: &State,
        rng: &mut Rng,
    ) -> Option<u64> {
        let (method, arguments) = (method.as_ref()?, (&state.0.object, rng.bits()));
        Some(self.exceptions.call(|py| self.legal(name, state, &method.bind(py).call1(arguments)?)))
    }

    fn recall<T: Clone>(&self, table: &Mutex<KeyMap<T>>, key: u64) -> Option<T> {
        locked(table).get(&key).filter(|_| self.remembers.load(Relaxed)).cloned()
    }

    fn object_of(&self, mv: u64) -> Arc<Py<PyAny>> {
        Arc::clone(&locked(&self.moves)[&mv])
    }

    fn key_of(&self, state: &Bound<'_, PyAny>) -> PyResult<u64> {
        self.methods
            .key
            .as_ref()
            .map_or_else(|| key_of(state), |key| key_of(&key.bind(state.py()).call1((state,))?))
    }

    fn state(&self, object: Bound<'_, PyAny>) -> PyResult<State> {
        let key = self.key_of(&object)?;
        if let Some(known) = self.recall(&self.positions, key) {
            return Ok(known);
        }
        let answer = self.methods.status.bind(object.py()).call1((&object,))?;
        let wrong = || {
            PyTypeError::new_err(format!(
                "`status` must return a counterplay.Status, not {answer:?}"
            ))
        };
        let status = status_in(&answer)?.ok_or_else(wrong)?;
        if let Status::Turn(seat) | Status::Won(seat) = status
            && seat.index() >= self.methods.seats
        {
            return Err(PyValueError::new_err(format!(
                "`status` returned {answer:?}, and the seats are 0 to {}",
                self.methods.seats - 1
            )));
        }
        let state = State(Arc::new(Position {
            object: object.unbind(),
            key,
            status,
            moves: OnceLock::new(),
            estimate: OnceLock::new(),
            is_sealed: OnceLock::new(),
        }));
        remember(&self.positions, key, &state);
        Ok(state)
    }

    fn list_moves(&self, py: Python<'_>, state: &State) -> PyResult<Vec<(u64, i32)>> {
        let mut moves = Vec::new();
        for object in self.methods.moves.bind(py).call1((&state.0.object,))?.try_iter()? {
            let object = object?;
            if moves.len() == MOST_MOVES {
                return Err(PyValueError::new_err(format!(
                    "`moves` gave more than {MOST_MOVES} moves"
                )));
            }
            let priority = self.methods.priority.as_ref().map(|priority| {
                priority.bind(py).call1((&state.0.object, &object))?.extract::<f64>()
            });
            let key = key_of(&object)?;
            moves.push((key, priority.transpose()?.unwrap_or(0.0) as i32));
            locked(&self.moves).entry(key).or_insert_with(|| Arc::new(object.clone().unbind()));
        }
        if moves.is_empty() {
            return Err(PyValueError::new_err(
                "`moves` is empty in a game that goes on: end it in `status`, or offer a pass",
            ));
        }
        Ok(moves)
    }

    fn listed<'a>(&self, state: &'a State) -> &'a [(u64, i32)] {
        remembered::<Vec<_>>(&state.0.moves, || {
            self.exceptions.call(|py| self.list_moves(py, state))
        })
    }
}

impl Game for PythonGame {
    type State = State;
    type Move = u64;

    fn start(&self) -> State {
        self.exceptions.call(|py| self.state(self.methods.start.bind(py).call0()?))
    }

    fn status(&self, state: &State) -> Status {
        state.0.status
    }

    fn moves(&self, state: &State, out: &mut Vec<u64>) {
        out.extend(self.listed(state).iter().map(|&(mv, _)| mv));
    }

    fn play(&self, state: &mut State, mv: u64) {
        let edge = mix(state.0.key) ^ mv;
        *state = self.recall(&self.children, edge).unwrap_or_else(|| {
            self.exceptions.call(|py| {
                let next =
                    self.methods.play.bind(py).call1((&state.0.object, &*self.object_of(mv)))?;
                if next.is_none() {
                    return Err(PyTypeError::new_err("`play` must return the next state"));
                } else if !self.remembers.load(Relaxed)
                    && self.key_of(state.0.object.bind(py))? != state.0.key
                {
                    return Err(PyValueError::new_err(
                        "`play` changed the state that it was given; it must return a new one",
                    ));
                }
                self.state(next).inspect(|next| remember(&self.children, edge, next))
            })
        });
    }

    fn seats(&self) -> usize {
        self.methods.seats
    }

    fn abilities(&self) -> Abilities<'_, State, u64> {
        let has_secrets = self.methods.observe.is_some() || self.methods.is_sealed.is_some();
        let mut abilities = Abilities::none();
        abilities.structure = Some(self);
        if has_secrets { abilities.with_secrets(self) } else { abilities }
    }

    fn repetition(&self) -> Repetition {
        self.methods.repetitions.map_or(Repetition::Allowed, Repetition::Draw)
    }

    fn key(&self, state: &State) -> u64 {
        state.0.key
    }

    fn odds(&self, state: &State, mv: u64) -> f64 {
        self.about_move(&self.methods.odds, state, mv).unwrap_or(1.0)
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        match &self.methods.payoff {
            Some(payoff) => self.ask(payoff, (&state.0.object, seat.index())),
            None => state.0.status.payoff(seat, self.seats()),
        }
    }

    fn margin(&self, state: &State, seat: Seat) -> Option<i32> {
        let method = self.methods.margin.as_ref()?;
        self.exceptions.call(|py| {
            let margin = method.bind(py).call1((&state.0.object, seat.index()))?;
            margin.extract().map(Some).map_err(|_| {
                let limit = Bounds::LIMIT;
                PyValueError::new_err(format!(
                    "`margin` gave {margin:?}, and margins are whole numbers from -{limit} to {limit}"
                ))
            })
        })
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some(self.methods.payoff_range)
    }

    fn repetition_key(&self, state: &State) -> u64 {
        self.key_by(&self.methods.repetition_key, state)
    }

    fn symmetric_key(&self, state: &State) -> u64 {
        self.key_by(&self.methods.symmetric_key, state)
    }

    fn bounds(&self, state: &State) -> Option<Bounds> {
        self.about::<Option<_>>(&self.methods.bounds, state)?
            .map(|(low, high)| Bounds { low, high })
    }

    fn bounds_for(&self, state: &State, goal: i32) -> Option<Bounds> {
        let Some(method) = &self.methods.bounds_for else { return self.bounds(state) };
        self.ask::<Option<_>, _>(method, (&state.0.object, goal))
            .map(|(low, high)| Bounds { low, high })
    }

    fn candidates(&self, state: &State, out: &mut Vec<u64>) {
        match &self.methods.candidates {
            Some(method) => self.some_moves("candidates", method, state, out),
            None => self.moves(state, out),
        }
    }

    fn priority_after(&self, state: &State, mv: u64, next: &State) -> i32 {
        let Some(method) = &self.methods.priority_after else { return self.priority(state, mv) };
        self.ask::<f64, _>(method, (&state.0.object, &*self.object_of(mv), &next.0.object)) as i32
    }

    fn slot(&self, state: &State, mv: u64) -> usize {
        self.about_move(&self.methods.slot, state, mv).unwrap_or_else(|| hash_of(&mv) as usize)
    }

    fn irreversible(&self, state: &State, mv: u64) -> bool {
        self.about_move(&self.methods.irreversible, state, mv).unwrap_or(false)
    }

    fn remaining(&self, state: &State) -> Option<u32> {
        self.about(&self.methods.remaining, state)?
    }

    fn random_move(&self, state: &State, rng: &mut Rng, _: &mut Vec<u64>) -> u64 {
        self.draw("random_move", &self.methods.random_move, state, rng).unwrap_or_else(|| {
            let listed = self.listed(state);
            listed[rng.below(listed.len())].0
        })
    }

    fn chance_move(&self, state: &State, rng: &mut Rng, _: &mut Vec<u64>) -> u64 {
        self.draw("chance_move", &self.methods.chance_move, state, rng).unwrap_or_else(|| {
            let listed = self.listed(state);
            listed[rng.weighted(listed.iter().map(|&(mv, _)| self.odds(state, mv)))].0
        })
    }

    fn playout_move(&self, state: &State, rng: &mut Rng, scratch: &mut Vec<u64>) -> u64 {
        self.draw("playout_move", &self.methods.playout_move, state, rng)
            .unwrap_or_else(|| self.random_move(state, rng, scratch))
    }

    fn prior(&self, state: &State, mv: u64) -> Option<f32> {
        self.about_move(&self.methods.prior, state, mv)?
    }

    fn noisy_moves(&self, state: &State, out: &mut Vec<u64>) {
        if let Some(method) = &self.methods.noisy_moves {
            self.some_moves("noisy_moves", method, state, out);
        }
    }

    fn is_noisy(&self, state: &State, mv: u64) -> bool {
        self.about_move(&self.methods.is_noisy, state, mv).unwrap_or(false)
    }

    fn in_danger(&self, state: &State) -> bool {
        self.about(&self.methods.in_danger, state).unwrap_or(false)
    }

    fn null_move(&self, state: &State) -> Option<State> {
        let method = self.methods.null_move.as_ref()?;
        self.exceptions.call(|py| {
            let next = method.bind(py).call1((&state.0.object,))?;
            (!next.is_none()).then(|| self.state(next)).transpose()
        })
    }

    fn expected_payoff(&self, state: &State, seat: Seat) -> Option<f64> {
        self.ask(self.methods.expected_payoff.as_ref()?, (&state.0.object, seat.index()))
    }

    fn payoff_so_far(&self, state: &State, seat: Seat) -> f64 {
        let ask = |method| self.ask(method, (&state.0.object, seat.index()));
        self.methods.payoff_so_far.as_ref().map_or(0.0, ask)
    }

    fn estimate_weights(&self) -> &[i32] {
        &self.methods.estimate_weights
    }

    fn estimate_with(&self, state: &State, seat: Seat, weights: &[i32]) -> i32 {
        let Some(method) = &self.methods.estimate_with else {
            return self.estimate(state, seat).unwrap_or(0);
        };
        points(self.ask(method, (&state.0.object, seat.index(), weights.to_vec())))
    }

    fn measure_names(&self) -> Vec<String> {
        self.methods.measure_names.clone()
    }

    fn measures(&self, state: &State, seat: Seat, out: &mut [i32]) {
        if let Some(method) = &self.methods.measures {
            let amounts: Vec<i32> = self.ask(method, (&state.0.object, seat.index()));
            out.iter_mut().zip(amounts).for_each(|(place, amount)| *place = amount);
        }
    }

    fn parse_move(&self, state: &State, text: &str) -> Result<u64> {
        // Records and players use the moves' own names, whatever else the game reads.
        let named = notation::find_move(self, state, text);
        let (Err(_), Some(parse)) = (&named, &self.methods.parse_move) else { return named };
        self.exceptions.call(|py| match parse.bind(py).call1((&state.0.object, text)) {
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                Ok(Err(counterplay::Error::illegal_move(error.value(py).to_string())))
            }
            parsed => key_of(&parsed?).map(Ok),
        })
    }

    fn priority(&self, state: &State, mv: u64) -> i32 {
        let listed = self
            .methods
            .priority
            .as_ref()
            .and_then(|_| self.listed(state).iter().find(|listed| listed.0 == mv));
        listed.map_or(0, |listed| listed.1)
    }

    fn estimate(&self, state: &State, seat: Seat) -> Option<i32> {
        let method = self.methods.estimate.as_ref()?;
        let ask = |seat: Seat| points(self.ask(method, (&state.0.object, seat.index())));
        if self.seats() != 2 || !self.remembers.load(Relaxed) {
            return Some(ask(seat));
        }
        let first = *remembered(&state.0.estimate, || ask(Seat::FIRST));
        Some(if seat == Seat::FIRST { first } else { -first })
    }

    fn move_name(&self, state: &State, mv: u64) -> String {
        self.ask(&self.methods.move_name, (&state.0.object, &*self.object_of(mv)))
    }

    fn position_text(&self, state: &State) -> Option<String> {
        Some(self.ask(self.methods.position_text.as_ref()?, (&state.0.object,)))
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        let lacking = || {
            counterplay::Error::unsupported(
                "this game cannot read positions; give the moves instead",
            )
        };
        let parse = self.methods.parse_position.as_ref().ok_or_else(lacking)?;
        self.exceptions.call(|py| match parse.bind(py).call1((text,)) {
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                Ok(Err(counterplay::Error::bad_position(error.value(py).to_string())))
            }
            parsed => self.state(parsed?).map(Ok),
        })
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> Option<View> {
        let view = self.methods.view.as_ref()?;
        let arguments = (&state.0.object, seat.map(Seat::index));
        Some(self.exceptions.call(|py| views::read(&view.bind(py).call1(arguments)?, self.seats())))
    }

    fn clicks(&self, state: &State, seat: Option<Seat>, mv: u64) -> Vec<usize> {
        let Some((clicks, view)) = self.methods.clicks.as_ref().zip(self.methods.view.as_ref())
        else {
            return Vec::new();
        };
        let (state, seat, mv) = (&state.0.object, seat.map(Seat::index), self.object_of(mv));
        self.exceptions.call(|py| {
            let keys = clicks.bind(py).call1((state, seat, &*mv))?;
            views::cells(&view.bind(py).call1((state, seat))?, &keys, self.seats())
        })
    }
}
