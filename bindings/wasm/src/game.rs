//! A game whose rules are JavaScript functions. States and moves cross as JSON.
//!
//! WebAssembly cannot unwind. So after an exception the search is cancelled, every position is a
//! draw until it has ended, and the exception waits to be thrown again.

use std::cell::RefCell;
use std::sync::{Arc, LazyLock, Mutex};

use counterplay::view::{Cell, Figure, Surface, View};
use counterplay::{
    Cancel, Error, Game, KeyMap, MAX_ESTIMATE, MAX_SEATS, Repetition, Result, Seat, Status, hash_of,
};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub(crate) static SWITCH: LazyLock<Cancel> = LazyLock::new(Cancel::new);

thread_local! {
    static EXCEPTION: RefCell<Option<JsValue>> = const { RefCell::new(None) };
}

pub(crate) fn take_exception() -> Option<JsValue> {
    SWITCH.reset();
    EXCEPTION.take()
}

fn seat_text(seat: Option<Seat>) -> String {
    seat.map_or("null".to_owned(), |seat| seat.index().to_string())
}

#[wasm_bindgen]
extern "C" {
    /// See `npm/referee.js`.
    #[wasm_bindgen(
        typescript_type = "{ ask(method: string, state: string, argument: string): string }"
    )]
    pub type Referee;

    #[wasm_bindgen(method, catch)]
    fn ask(this: &Referee, method: &str, state: &str, argument: &str) -> Result<String, JsValue>;
}

#[derive(Deserialize)]
struct Traits {
    seats: usize,
    repetitions: Option<u8>,
    /// The optional methods that the game has.
    methods: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Given {
    Turn(usize),
    Won(usize),
    Chance,
    Drawn,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) text: Arc<str>,
    status: Status,
}

pub(crate) struct ScriptGame {
    referee: Referee,
    traits: Traits,
    /// A move is the hash of its JSON.
    moves: Mutex<KeyMap<String>>,
}

impl ScriptGame {
    pub(crate) fn new(referee: Referee, traits: &str) -> Result<ScriptGame> {
        let traits = serde_json::from_str(traits)
            .ok()
            .filter(|traits: &Traits| (1..=MAX_SEATS).contains(&traits.seats));
        let fault = || {
            Error::bad_spec(format!(
                "`seats` runs from 1 to {MAX_SEATS}, and `repetitions` up to 255"
            ))
        };
        Ok(ScriptGame { referee, traits: traits.ok_or_else(fault)?, moves: Mutex::default() })
    }

    /// Nothing after an exception.
    fn ask<T: DeserializeOwned>(&self, method: &str, state: &str, argument: &str) -> Option<T> {
        let read = |answer: String| {
            let wrong =
                |error| JsError::new(&format!("`{method}` gave a wrong answer: {error}")).into();
            serde_json::from_str(&answer).map_err(wrong)
        };
        let answer = (!SWITCH.is_cancelled())
            .then(|| self.referee.ask(method, state, argument).and_then(read))?;
        answer.map_err(|exception| (EXCEPTION.set(Some(exception)), SWITCH.cancel())).ok()
    }

    fn hook<T: DeserializeOwned>(&self, method: &str, state: &State, argument: &str) -> Option<T> {
        self.traits
            .methods
            .iter()
            .any(|known| known == method)
            .then(|| self.ask(method, &state.text, argument))?
    }

    fn arrive(&self, method: &str, state: &str, argument: &str) -> State {
        let (text, given) =
            self.ask(method, state, argument).unwrap_or((String::new(), Given::Drawn));
        let status = match given {
            Given::Turn(seat) => Status::Turn(Seat::new(seat)),
            Given::Won(seat) => Status::Won(Seat::new(seat)),
            Given::Chance => Status::Chance,
            Given::Drawn => Status::Drawn,
        };
        State { text: text.into(), status }
    }

    fn text_of(&self, mv: u64) -> String {
        self.moves.lock().ok().and_then(|moves| moves.get(&mv).cloned()).unwrap_or_default()
    }
}

impl Game for ScriptGame {
    type State = State;
    type Move = u64;

    fn start(&self) -> State {
        self.arrive("start", "null", "null")
    }

    fn status(&self, state: &State) -> Status {
        state.status
    }

    fn moves(&self, state: &State, out: &mut Vec<u64>) {
        for text in self.ask("moves", &state.text, "null").unwrap_or_else(|| vec![String::new()]) {
            out.push(hash_of(&text));
            self.moves.lock().map(|mut moves| moves.insert(hash_of(&text), text)).ok();
        }
    }

    fn play(&self, state: &mut State, mv: u64) {
        *state = self.arrive("play", &state.text, &self.text_of(mv));
    }

    fn seats(&self) -> usize {
        self.traits.seats
    }

    fn repetition(&self) -> Repetition {
        self.traits.repetitions.map_or(Repetition::Allowed, Repetition::Draw)
    }

    fn odds(&self, state: &State, mv: u64) -> f64 {
        self.hook("odds", state, &self.text_of(mv)).unwrap_or(1.0)
    }

    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        self.hook("payoff", state, &seat.index().to_string())
            .unwrap_or_else(|| state.status.payoff(seat, self.seats()))
    }

    fn margin(&self, state: &State, seat: Seat) -> Option<i32> {
        self.hook("margin", state, &seat.index().to_string())
    }

    fn estimate(&self, state: &State, seat: Seat) -> Option<i32> {
        let points: f64 = self.hook("estimate", state, &seat.index().to_string())?;
        Some((points.round() as i32).clamp(-MAX_ESTIMATE, MAX_ESTIMATE))
    }

    fn priority(&self, state: &State, mv: u64) -> i32 {
        self.hook::<f64>("priority", state, &self.text_of(mv)).unwrap_or(0.0) as i32
    }

    fn move_name(&self, state: &State, mv: u64) -> String {
        self.ask("moveName", &state.text, &self.text_of(mv)).unwrap_or_default()
    }

    fn position_text(&self, state: &State) -> Option<String> {
        Some(state.text.to_string())
    }

    fn parse_position(&self, text: &str) -> Result<State> {
        Ok(self.arrive("same", text, "null"))
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> Option<View> {
        let cell = |(owner, sign): (Option<usize>, Option<String>)| {
            let figure = sign.map_or(owner.map(|_| Figure::Disc), |sign| Figure::of_sign(&sign));
            let mut cell = figure.map(Cell::neutral).unwrap_or_default();
            cell.owner = owner.filter(|&seat| seat < self.seats()).map(Seat::new);
            cell
        };
        let rows: Vec<Vec<_>> = self.hook("view", state, &seat_text(seat))?;
        Some(View::from_rows(
            Surface::Grid,
            rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect(),
        ))
    }

    fn clicks(&self, state: &State, seat: Option<Seat>, mv: u64) -> Vec<usize> {
        let pair = format!("[{},{}]", seat_text(seat), self.text_of(mv));
        let cells: Vec<(usize, usize)> = self.hook("clicks", state, &pair).unwrap_or_default();
        let columns = self.view(state, seat).map_or(0, |view| view.columns);
        cells
            .into_iter()
            .map(|(column, row)| row.saturating_mul(columns).saturating_add(column))
            .collect()
    }
}
