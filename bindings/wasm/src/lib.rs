//! The WebAssembly part of the JavaScript package. Results cross as JSON, and the modules in `npm/`
//! give them their types.

#[cfg(feature = "export")]
pub mod export;
mod failure;
pub mod file;
#[cfg(feature = "package")]
mod game;
#[cfg(feature = "package")]
pub mod package;
#[cfg(feature = "package")]
mod views;

use std::path::Path;
use std::time::Duration;

use counterplay::json::secrets;
use counterplay::players::{AnyRecord, Request};
use counterplay::{AnyMatch, Error, Limits, Result, Rng, json as shapes};
use serde::Deserialize;
use serde_json::Value;
use wasm_bindgen::prelude::*;

use failure::{SWITCH, concluded};

/// A page has far less memory to spare than a program.
const USUAL_MEMORY: usize = 64 << 20;
const MOST_MEMORY: usize = 1 << 30;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Effort {
    depth: Option<u32>,
    nodes: Option<u64>,
    time: Option<f64>,
    memory: Option<usize>,
}

/// What a record says besides the moves.
#[derive(Deserialize)]
struct Heading {
    players: Vec<String>,
    returns: Option<Vec<f64>>,
    tags: Vec<(String, String)>,
}

fn parsed<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json).map_err(|error| Error::bad_spec(error.to_string()))
}

fn limits(effort: &str) -> Result<Limits> {
    let Effort { depth, nodes, time, memory } = parsed(effort)?;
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
    /// Starts the game of a game file.
    pub fn hosted(
        host: file::Host,
        section: &[u8],
        hash: String,
        settings: &str,
    ) -> Result<Match, JsValue> {
        concluded(file::start(host, section, hash, settings).map(Match))
    }

    /// The same game at a position.
    pub fn at(&self, position: &str) -> Result<Match, JsValue> {
        concluded(self.0.at_position(position).map(Match))
    }

    /// The same match, in which the engines judge by a file that training wrote.
    #[wasm_bindgen(js_name = withWeights)]
    pub fn with_weights(&self, file: &[u8]) -> Result<Match, JsValue> {
        concluded(self.0.fork().with_weights_in(file).map(Match))
    }

    /// The match as the text of a file with this ending.
    pub fn record(&self, ending: &str, heading: &str) -> Result<String, JsValue> {
        let written = parsed(heading).and_then(|Heading { players, returns, tags }| {
            let own = self.0.record_extensions();
            if ending != "jsonl" && !own.contains(&ending) {
                let formats = [&["jsonl"], &own[..]].concat().join(", ");
                return Err(Error::bad_spec(format!("the formats of this game are {formats}")));
            }
            let mut record = AnyRecord::new(self.0.fork());
            (record.players, record.tags) = (players, tags);
            record.returns = returns.or(record.returns);
            record.to_text_for(&Path::new("record").with_extension(ending))
        });
        concluded(written)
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
            "start" => concluded(game.start_text())?.into(),
            "formats" => game.record_extensions().into(),
            #[cfg(feature = "package")]
            "state" => game.state::<game::ScriptGame>().map(|state| &*state.text).into(),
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
