//! The WebAssembly part of the JavaScript package. Results cross as JSON, and the modules in `npm/`
//! give them their types.

mod failure;
pub mod file;
mod game;
mod views;

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use counterplay::json::secrets;
use counterplay::players::Request;
use counterplay::{AnyMatch, Error, Limits, Registry, Result, Rng, json as shapes};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use failure::{SWITCH, concluded};
use game::{JsRules, ScriptGame};

/// A page has far less memory to spare than a program.
const USUAL_MEMORY: usize = 64 << 20;
const MOST_MEMORY: usize = 1 << 30;

static WEIGHTS: Mutex<BTreeMap<String, &'static [u8]>> = Mutex::new(BTreeMap::new());

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

fn registry() -> Registry {
    counterplay::bundled_games_with(|game| {
        WEIGHTS.lock().ok().and_then(|all| all.get(game).copied()).unwrap_or_default()
    })
}

/// Hands over a bundled game's weights, for matches that start afterwards.
#[wasm_bindgen(js_name = addWeights)]
pub fn add_weights(game: String, bytes: Vec<u8>) {
    if let Ok(mut all) = WEIGHTS.lock() {
        all.entry(game).or_insert_with(|| bytes.leak());
    }
}

/// The bundled games' names.
#[wasm_bindgen]
pub fn games() -> Vec<String> {
    registry().names().map(str::to_owned).collect()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Effort {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<f64>,
    memory: Option<usize>,
}

fn limits(effort: &str) -> Result<Limits> {
    let Effort { depth, nodes, time, memory } =
        serde_json::from_str(effort).map_err(|error| Error::bad_spec(error.to_string()))?;
    let time = time.map(Duration::try_from_secs_f64).transpose();
    let mut limits = Limits::none().with_clock(|| Duration::from_secs_f64(now() / 1000.0));
    (limits.depth, limits.nodes, limits.memory) =
        (depth, nodes, Some(memory.unwrap_or(USUAL_MEMORY).min(MOST_MEMORY)));
    limits.time = time.map_err(|_| Error::bad_spec("`time` is a number of seconds from 0"))?;
    Ok(limits.with_cancel(&SWITCH))
}

/// A match of any game.
#[wasm_bindgen]
pub struct Match(AnyMatch);

#[wasm_bindgen]
impl Match {
    /// Starts a bundled game.
    pub fn bundled(spec: &str) -> Result<Match, JsValue> {
        concluded(registry().start(spec).map(Match))
    }

    /// Starts a game whose rules are in JavaScript.
    pub fn scripted(js_rules: JsRules, traits: &str) -> Result<Match, JsValue> {
        concluded(ScriptGame::new(js_rules, traits).map(|game| Match(game.into_setup().into())))
    }

    /// Starts the game of a game file.
    pub fn hosted(host: file::Host, section: &[u8], settings: &str) -> Result<Match, JsValue> {
        concluded(file::start(host, section, settings).map(Match))
    }

    /// The same game at a position.
    pub fn at(&self, position: &str) -> Result<Match, JsValue> {
        concluded(self.0.at_position(position).map(Match))
    }

    /// A copy that goes its own way.
    pub fn copy(&self) -> Match {
        Match(self.0.fork())
    }

    /// One of the match's properties, as JSON. What is drawn or perceived is `seat`'s.
    pub fn get(&self, name: &str, seat: Option<f64>) -> Result<String, JsValue> {
        let (game, viewer) = (&self.0, concluded(secrets::viewer(&self.0, seat))?);
        let value = match name {
            "spec" => game.spec().into(),
            "sides" => shapes::sides(game),
            "toMove" => shapes::to_move(game),
            "moves" => game.legal_moves().into(),
            "odds" => game.odds().into(),
            "returns" => game.returns().into(),
            "position" => game.position_text().into(),
            "history" => game.history().into(),
            "engine" => game.fitting_engine().into(),
            "hasSecrets" => game.has_secrets().into(),
            "informationState" => game.information_state(viewer).to_string().into(),
            "perspective" => secrets::perspective(game, viewer),
            "board" => secrets::board(game, viewer),
            "state" => game.state::<ScriptGame>().map(|state| &*state.text).into(),
            _ => Value::Null,
        };
        concluded(Ok(value.to_string()))
    }

    /// Plays a move, and gives its usual name.
    pub fn play(&mut self, text: &str) -> Result<String, JsValue> {
        self.change(|game| game.play(text))
    }

    /// Plays a move drawn by lot.
    #[wasm_bindgen(js_name = playRandom)]
    pub fn play_random(&mut self, seed: f64) -> Result<Option<String>, JsValue> {
        self.change(|game| Ok(game.play_random(&mut Rng::new(seed.to_bits()))))
    }

    /// Takes back the last move.
    pub fn undo(&mut self) -> Result<Option<String>, JsValue> {
        concluded(Ok(self.0.undo()))
    }

    /// Builds a player from its spec.
    pub fn player(&self, spec: &str, seed: f64) -> Result<Player, JsValue> {
        let has_threads = counterplay::spec::Spec::parse(spec)
            .and_then(|mut spec| spec.number("threads", 1, 1..=1));
        concluded(has_threads.and_then(|_| self.0.player(spec, seed as u64)).map(Player))
    }

    /// Proves the position's value.
    pub fn solve(&self, effort: &str) -> Result<String, JsValue> {
        let proof =
            limits(effort).and_then(|limits| shapes::solve(self.0.solver(1)?, &self.0, &limits));
        concluded(proof.map(|proof| proof.to_string()))
    }

    /// Looks for an equilibrium.
    pub fn equilibrium(
        &self,
        effort: &str,
        algorithm: Option<String>,
        exploitability: Option<f64>,
        seed: f64,
    ) -> Result<String, JsValue> {
        let found = limits(effort).and_then(|limits| {
            shapes::find_equilibrium(
                &self.0,
                algorithm.as_deref(),
                exploitability,
                seed as u64,
                limits,
            )
        });
        concluded(found.map(|found| shapes::equilibrium(&found).to_string()))
    }

    /// A move in which the rules threw is taken back.
    fn change<T>(&mut self, change: impl FnOnce(&mut AnyMatch) -> Result<T>) -> Result<T, JsValue> {
        let ply = self.0.ply();
        concluded(change(&mut self.0)).inspect_err(|_| {
            if self.0.ply() > ply {
                self.0.undo();
            }
        })
    }
}

/// An engine, which keeps its tables from move to move.
#[wasm_bindgen]
pub struct Player(Box<dyn counterplay::Player>);

#[wasm_bindgen]
impl Player {
    /// The report of a search, as JSON.
    pub fn choose(&mut self, position: &Match, effort: &str) -> Result<String, JsValue> {
        let answer =
            limits(effort).and_then(|limits| self.0.choose(&position.0, &Request::new(limits)));
        let report = concluded(answer.map(|answer| {
            Value::from(answer.into_report().as_ref().map(shapes::report)).to_string()
        }));
        // Its tables may hold what it made of the stand-ins for a failed call.
        report.inspect_err(|_| drop(self.0.new_game(0)))
    }
}
