//! A game whose rules are Python methods.
//!
//! A call into Python costs more than all that an engine does at a node, so each answer is
//! remembered: deepening and transpositions then come back to a position for nothing.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};

use counterplay::view::View;
use counterplay::{Game, KeyMap, MAX_ESTIMATE, MAX_SEATS, Registry, Repetition, Result, Seat, mix};
use pyo3::call::PyCallArgs;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;

use crate::calls::{Witness, locked};
use crate::keys::key_of;
use crate::views;

const MOST_REMEMBERED: usize = 200_000;

/// Who moves next, or how the game ended.
#[pyclass(frozen, eq, hash, module = "counterplay")]
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Status(counterplay::Status);

#[pymethods]
impl Status {
    #[classattr]
    const CHANCE: Status = Status(counterplay::Status::Chance);
    #[classattr]
    const DRAWN: Status = Status(counterplay::Status::Drawn);

    /// This seat, from 0, chooses the next move.
    #[staticmethod]
    fn turn(seat: usize) -> Status {
        Status(counterplay::Status::Turn(Seat::new(seat)))
    }

    /// The game is over, and this seat has won.
    #[staticmethod]
    fn won(seat: usize) -> Status {
        Status(counterplay::Status::Won(Seat::new(seat)))
    }

    fn __repr__(&self) -> String {
        match self.0 {
            counterplay::Status::Turn(seat) => format!("Status.turn({})", seat.index()),
            counterplay::Status::Won(seat) => format!("Status.won({})", seat.index()),
            other => format!("Status.{}", format!("{other:?}").to_uppercase()),
        }
    }
}

type Method = Py<PyAny>;

/// What `counterplay.game.hooks_of` gathers. A method that the game has not written is absent.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Methods {
    name: String,
    description: String,
    seats: usize,
    repetitions: Option<u8>,
    start: Method,
    status: Method,
    moves: Method,
    play: Method,
    move_name: Method,
    key: Option<Method>,
    odds: Option<Method>,
    payoff: Option<Method>,
    margin: Option<Method>,
    estimate: Option<Method>,
    priority: Option<Method>,
    view: Option<Method>,
    clicks: Option<Method>,
    position_text: Option<Method>,
    parse_position: Option<Method>,
}

#[derive(Clone)]
pub(crate) struct Hooks(Arc<Methods>, Witness);

impl Hooks {
    pub(crate) fn read(hooks: &Bound<'_, PyAny>, witness: &Witness) -> PyResult<Hooks> {
        let methods: Methods = hooks.extract()?;
        if !(1..=MAX_SEATS).contains(&methods.seats) {
            return Err(PyValueError::new_err(format!(
                "a game seats 1 to {MAX_SEATS} players, not {}",
                methods.seats
            )));
        }
        Ok(Hooks(Arc::new(methods), witness.clone()))
    }

    pub(crate) fn name(&self) -> String {
        self.0.name.clone()
    }

    pub(crate) fn register(self, registry: Registry) -> Registry {
        let methods = Arc::clone(&self.0);
        registry.with(&methods.name, &methods.description, move |_| {
            let (moves, children, positions) = Default::default();
            Ok(PythonGame {
                methods: Arc::clone(&self.0),
                witness: self.1.clone(),
                moves,
                children,
                positions,
                remembers: true.into(),
            })
        })
    }
}

pub(crate) struct Position {
    pub(crate) object: Py<PyAny>,
    key: u64,
    status: counterplay::Status,
    /// Each with its priority.
    moves: OnceLock<Vec<(u64, i32)>>,
    /// For the first seat, in a game of two.
    estimate: OnceLock<i32>,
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
    methods: Arc<Methods>,
    witness: Witness,
    /// A move is its key.
    moves: Mutex<KeyMap<Arc<Py<PyAny>>>>,
    children: Mutex<KeyMap<State>>,
    positions: Mutex<KeyMap<State>>,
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

fn remember(table: &Mutex<KeyMap<State>>, key: u64, state: &State) {
    let mut table = locked(table);
    let dropped = (table.len() >= MOST_REMEMBERED).then(|| std::mem::take(&mut *table));
    let replaced = table.insert(key, state.clone());
    drop(table);
    drop((dropped, replaced));
}

impl PythonGame {
    fn ask<T, A>(&self, method: &Method, arguments: A) -> T
    where
        T: for<'a, 'py> FromPyObject<'a, 'py, Error = PyErr>,
        A: for<'py> PyCallArgs<'py>,
    {
        self.witness.call(|py| method.bind(py).call1(arguments)?.extract())
    }

    fn recall(&self, table: &Mutex<KeyMap<State>>, key: u64) -> Option<State> {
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
        let wrong = |_| {
            PyTypeError::new_err(format!(
                "`status` must return a counterplay.Status, not {answer:?}"
            ))
        };
        let status = answer.cast::<Status>().map_err(wrong)?.get().0;
        if let counterplay::Status::Turn(seat) | counterplay::Status::Won(seat) = status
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
        }));
        remember(&self.positions, key, &state);
        Ok(state)
    }

    fn list_moves(&self, py: Python<'_>, state: &State) -> PyResult<Vec<(u64, i32)>> {
        let mut moves = Vec::new();
        for object in self.methods.moves.bind(py).call1((&state.0.object,))?.try_iter()? {
            let object = object?;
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
        remembered::<Vec<_>>(&state.0.moves, || self.witness.call(|py| self.list_moves(py, state)))
    }
}

impl Game for PythonGame {
    type State = State;
    type Move = u64;

    fn start(&self) -> State {
        self.witness.call(|py| self.state(self.methods.start.bind(py).call0()?))
    }

    fn status(&self, state: &State) -> counterplay::Status {
        state.0.status
    }

    fn moves(&self, state: &State, out: &mut Vec<u64>) {
        out.extend(self.listed(state).iter().map(|&(mv, _)| mv));
    }

    fn play(&self, state: &mut State, mv: u64) {
        let edge = mix(state.0.key) ^ mv;
        *state = self.recall(&self.children, edge).unwrap_or_else(|| {
            self.witness.call(|py| {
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

    fn repetition(&self) -> Repetition {
        self.methods.repetitions.map_or(Repetition::Allowed, Repetition::Draw)
    }

    fn key(&self, state: &State) -> u64 {
        state.0.key
    }

    fn odds(&self, state: &State, mv: u64) -> f64 {
        self.methods
            .odds
            .as_ref()
            .map_or(1.0, |odds| self.ask(odds, (&state.0.object, &*self.object_of(mv))))
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        match &self.methods.payoff {
            Some(payoff) => self.ask(payoff, (&state.0.object, seat.index())),
            None => state.0.status.payoff(seat, self.seats()),
        }
    }

    fn margin(&self, state: &State, seat: Seat) -> Option<i32> {
        Some(self.ask(self.methods.margin.as_ref()?, (&state.0.object, seat.index())))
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
        let ask = |seat: Seat| {
            (self.ask::<f64, _>(method, (&state.0.object, seat.index())).round() as i32)
                .clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
        };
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
        self.witness.call(|py| match parse.bind(py).call1((text,)) {
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                Ok(Err(counterplay::Error::bad_position(error.value(py).to_string())))
            }
            parsed => self.state(parsed?).map(Ok),
        })
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> Option<View> {
        let view = self.methods.view.as_ref()?;
        let arguments = (&state.0.object, seat.map(Seat::index));
        Some(self.witness.call(|py| views::read(&view.bind(py).call1(arguments)?, self.seats())))
    }

    fn clicks(&self, state: &State, seat: Option<Seat>, mv: u64) -> Vec<usize> {
        let Some((clicks, view)) = self.methods.clicks.as_ref().zip(self.view(state, seat)) else {
            return Vec::new();
        };
        let cells: Vec<(usize, usize)> =
            self.ask(clicks, (&state.0.object, seat.map(Seat::index), &*self.object_of(mv)));
        cells
            .into_iter()
            .map(|(column, row)| row.saturating_mul(view.columns).saturating_add(column))
            .collect()
    }
}
