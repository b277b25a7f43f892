//! What clients ask of a life simulation.

use counterplay_life::Decision;
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct NewWorld {
    pub(crate) seed: Option<u64>,
    pub(crate) population: Option<usize>,
    /// `utility`, `rules` or `planner` for everybody.
    pub(crate) controller: Option<String>,
    /// Simulated minutes a second.
    pub(crate) speed: Option<f64>,
    pub(crate) days: Option<u64>,
    /// How long the world waits for a client's answer.
    pub(crate) patience_ms: Option<u64>,
    /// The actors whose clients must have come before time begins.
    #[serde(default)]
    pub(crate) wait_for: Vec<String>,
}

/// What a client sends on a world's WebSocket, besides `hello` and `sync`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(utoipa::ToSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum WorldMessage {
    /// Picks the next action.
    Choose {
        /// By default the token's first.
        actor: Option<usize>,
        /// The turn that this answers. Without it, the actor is interrupted if it is busy.
        turn: Option<u64>,
        /// An `action`, and optionally a `reason`.
        #[cfg_attr(test, schema(value_type = Object))]
        decision: Decision,
    },
    /// Asks to be given the turns of the token's actors.
    Resume {
        /// Whether a person steers. The world waits for one who plays alone, however long.
        #[serde(default)]
        person: bool,
    },
    /// Gives up the token's actors.
    Leave,
    /// Sets the simulated minutes a second; 0 pauses. It takes no token.
    Pace { speed: f64 },
    /// Keeps the world running.
    Ping,
}
