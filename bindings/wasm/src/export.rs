//! What an exported site answers in a server's place.

use counterplay::gamefile::Description;
use counterplay::players::page::{Analysis, Explained, GameParameter, Review, preview};
use counterplay::spec::Spec;
use counterplay::{Result, Seat, Status};
use serde::Deserialize;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::failure::concluded;
use crate::{Match, limits, parsed};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Route {
    Analysis,
    Explanation,
    Review,
}

#[derive(Deserialize)]
struct Question {
    route: Route,
    /// The position that is asked about, or where a review goes on.
    ply: usize,
    viewer: usize,
    /// How many of the match's moves were the players'.
    turns: usize,
    #[serde(default)]
    quick: bool,
}

#[wasm_bindgen]
impl Match {
    /// The game's controls and its picture, as JSON. `section` is its file's description.
    pub fn card(&self, section: &[u8]) -> Result<String, JsValue> {
        let card = Description::parse(section).and_then(|description| {
            let mut spec = Spec::parse("game")?;
            description.arguments(&mut spec)?;
            let parameters = GameParameter::offered(spec.parameters());
            Ok(json!({"parameters": parameters, "preview": preview(&self.0)}).to_string())
        });
        concluded(card)
    }

    /// The seat that the rules name as the winner.
    pub fn winner(&self) -> Option<usize> {
        match self.0.status() {
            Status::Won(seat) => Some(seat.index()),
            _ => None,
        }
    }

    /// Each seat's payoff when `loser` resigns.
    pub fn forfeit(&self, loser: usize) -> Vec<f64> {
        self.0.forfeit_returns(Seat::new(loser))
    }

    /// What the server's route of that name would answer.
    pub fn advise(&self, question: &str, effort: &str) -> Result<String, JsValue> {
        let answer = || -> Result<Value> {
            let Question { route, ply, viewer, turns, quick } = parsed(question)?;
            let (mut game, viewer, limits) = (self.0.fork(), Seat::new(viewer), limits(effort)?);
            while game.ply() > ply && game.undo().is_some() {}
            Ok(match route {
                Route::Analysis => json!(Analysis::of(game, ply, viewer, quick, limits)?),
                Route::Explanation => json!(Explained::of(game, ply, limits)?),
                Route::Review => {
                    json!(Review::of(game, &self.0.history(), ply, turns, viewer, limits)?)
                }
            })
        };
        concluded(answer().map(|answer| answer.to_string()))
    }
}
