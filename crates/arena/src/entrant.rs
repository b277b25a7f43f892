//! The players of a contest.

use std::sync::Arc;

use counterplay_core::Result;
use counterplay_players::{AnyMatch, Player};

type Build = dyn Fn(&AnyMatch, u64) -> Result<Box<dyn Player>> + Send + Sync;

/// A player in a contest: its name, and how to build it anew for each worker and after a forfeit.
#[derive(Clone)]
pub struct Entrant {
    pub(crate) name: String,
    /// What a journal knows it by.
    pub(crate) spec: String,
    build: Option<Arc<Build>>,
}

impl Entrant {
    /// The player that a spec such as `mcts:nodes=5000` describes, with the spec as its name.
    pub fn from_spec(spec: &str) -> Self {
        Self { name: spec.trim().to_owned(), spec: spec.trim().to_owned(), build: None }
    }

    /// A player of your own. `build` gets a match of the game and a seed. In a game with secrets
    /// the player is [blindfolded](AnyMatch::blindfold).
    pub fn new(
        name: &str,
        build: impl Fn(&AnyMatch, u64) -> Result<Box<dyn Player>> + Send + Sync + 'static,
    ) -> Self {
        Self { build: Some(Arc::new(build)), ..Self::from_spec(name) }
    }

    /// Sets the name that tables and records show.
    #[must_use]
    pub fn named(self, name: &str) -> Self {
        Self { name: name.trim().to_owned(), ..self }
    }

    #[doc(hidden)]
    pub fn spec(&self) -> &str {
        &self.spec
    }

    pub(crate) fn build(
        &self,
        start: &AnyMatch,
        seed: u64,
        threads: usize,
    ) -> Result<Box<dyn Player>> {
        match &self.build {
            Some(build) => build(start, seed).map(|player| start.blindfold(player, seed)),
            None => start.player_with_threads(&self.spec, seed, threads),
        }
    }
}
