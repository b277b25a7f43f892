//! What the package has and an exported site does without: the bundled games, rules in JavaScript,
//! the solvers, and the reading of records.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Mutex;

use counterplay::players::AnyRecord;
use counterplay::{Error, Registry, Result, json as shapes};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::failure::concluded;
use crate::game::{JsRules, ScriptGame};
use crate::{Match, limits};

static WEIGHTS: Mutex<BTreeMap<String, &'static [u8]>> = Mutex::new(BTreeMap::new());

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

    /// The same match with a library game's own weights, unless they are for other parameters.
    #[wasm_bindgen(js_name = withShippedWeights)]
    pub fn with_shipped_weights(&self, file: &[u8]) -> Match {
        Match(self.0.fork().with_weights_in(file).unwrap_or_else(|_| self.0.fork()))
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

    /// The games in a file, as JSON. Unless this game `is_bundled`, they must have its parameters.
    pub fn read(&self, file: &[u8], is_bundled: bool) -> Result<String, JsValue> {
        let registry = if is_bundled { registry() } else { Registry::new() };
        let described = |record: Result<AnyRecord>| {
            let record = record?;
            record.require_whole()?;
            let AnyRecord { played, players, returns, tags, .. } = record;
            if played.spec() != self.0.spec() && !is_bundled {
                return Err(Error::bad_file("its games have other parameters"));
            }
            Ok(json!({
                "spec": played.spec(),
                "position": played.start_text()?,
                "moves": played.history(),
                "players": players,
                "returns": returns,
                "tags": tags,
            }))
        };
        let records = registry.records(Some(&self.0), Path::new(""), file).map(described);
        concluded(records.collect::<Result<Value>>().map(|all| all.to_string()))
    }
}
