//! The editions of games whose files are edited while the server runs. A room leaves memory when
//! it is idle, so the rules that it began under are kept here.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use counterplay_core::Result;
use counterplay_players::{AnyMatch, Registry};
use serde::{Deserialize, Serialize};
use tokio::runtime::{Handle, RuntimeFlavor};

use super::start_game;

/// Of one game. Each edition of a Python file keeps an interpreter alive.
const MOST_EDITIONS: usize = 16;
const MOST_SPECS: usize = 128;

/// What a log says of the rules under which it began.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Edition {
    pub(super) hash: String,
    pub(super) seats: usize,
}

impl Edition {
    pub(super) fn of(game: &AnyMatch) -> Option<Edition> {
        game.rules_hash().map(|hash| Edition { hash: hash.to_owned(), seats: game.seats() })
    }
}

/// By name, the starts of the games that were checked for secrets, the last used first.
#[derive(Default)]
pub(super) struct Editions(Mutex<HashMap<String, Vec<AnyMatch>>>);

impl Editions {
    /// The start of a new match, under the present rules.
    pub(super) fn begin(&self, registry: &Registry, spec: &str) -> Result<AnyMatch> {
        blocking(|| {
            let game = start_game(registry, spec, None)?;
            // A Rust game with its default parameters was looked at when the server started.
            let is_usual = game.rules_hash().is_none() && game.spec() == game.name();
            if !is_usual && self.kept(game.spec(), game.rules_hash()).is_none() {
                game.refuse_undeclared_secrets()?;
                if registry.has_outdated_weights(&game) {
                    log::warn!(
                        "the rules of {} have changed, so new matches do without the weights; \
                         train again, or keep them with `counterplay adopt GAME FILE`, and restart",
                        game.name()
                    );
                }
            }
            Ok(self.keep(game))
        })
    }

    /// The start of a stored match: under its own rules if they are still to be had.
    pub(super) fn resume(&self, registry: &Registry, spec: &str, hash: &str) -> Result<AnyMatch> {
        // The present rules come first, since a kept edition's interpreter may have ended.
        match blocking(|| start_game(registry, spec, None)) {
            Ok(game) if game.rules_hash() == Some(hash) => Ok(self.keep(game)),
            other => self.kept(spec, Some(hash)).map_or(other, |game| Ok(self.keep(game))),
        }
    }

    fn locked(&self) -> MutexGuard<'_, HashMap<String, Vec<AnyMatch>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn kept(&self, spec: &str, hash: Option<&str>) -> Option<AnyMatch> {
        let is_it = |game: &&AnyMatch| game.spec() == spec && game.rules_hash() == hash;
        self.locked().get(name_in(spec))?.iter().find(is_it).map(AnyMatch::fork)
    }

    fn keep(&self, game: AnyMatch) -> AnyMatch {
        let mut all = self.locked();
        let kept = all.entry(game.name().to_owned()).or_default();
        kept.retain(|old| (old.spec(), old.rules_hash()) != (game.spec(), game.rules_hash()));
        kept.insert(0, game.fork());
        kept.truncate(MOST_SPECS);
        let mut hashes = Vec::new();
        kept.retain(|old| {
            let hash = old.rules_hash().map(str::to_owned);
            if hashes.len() < MOST_EDITIONS && !hashes.contains(&hash) {
                hashes.push(hash.clone());
            }
            hashes.contains(&hash)
        });
        game
    }
}

pub(super) fn name_in(spec: &str) -> &str {
    spec.split_once(':').map_or(spec, |(name, _)| name)
}

/// Runs `work`, which may compile a game, while other threads take over this one's requests.
pub(super) fn blocking<T>(work: impl FnOnce() -> T) -> T {
    match Handle::try_current().map(|runtime| runtime.runtime_flavor()) {
        Ok(RuntimeFlavor::MultiThread) => tokio::task::block_in_place(work),
        _ => work(),
    }
}
