//! What a game brings besides its rules, with its type erased.

use std::sync::{Arc, OnceLock};

use counterplay_core::Result;
use counterplay_core::erased::{AnyGame, AnyMove, AnyState};
use counterplay_core::record::Format;
use counterplay_core::spec::Spec;
use counterplay_equilibrium::Strategy;
use counterplay_models::Judge;
use counterplay_search::engines::{ENGINES, Options};
use counterplay_search::erased::AnyEngine;

use crate::hot_loops::HotLoops;

pub(crate) type BuildEngine = dyn Fn(&mut Spec, EngineRequest) -> Result<AnyEngine> + Send + Sync;
type WriteSpec = dyn Fn(&AnyGame) -> Option<String> + Send + Sync;
type WriteMove = dyn Fn(&AnyGame, &AnyState, AnyMove) -> Option<String> + Send + Sync;
type WriteReason = dyn Fn(&AnyGame, &AnyState) -> Option<String> + Send + Sync;

#[derive(Default)]
pub(crate) struct Extras {
    pub(crate) formats: Vec<Box<dyn Format<AnyGame>>>,
    pub(crate) engines: Vec<(&'static str, Arc<BuildEngine>)>,
    pub(crate) defaults: Vec<String>,
    pub(crate) weights: Vec<Shipped>,
    pub(crate) spec: Option<Box<WriteSpec>>,
    pub(crate) rules_hash: Option<String>,
    pub(crate) origin: Option<Origin>,
    pub(crate) rules_page: Option<String>,
    /// What the checker runs in place of the game.
    pub(crate) checked: Option<Arc<AnyGame>>,
    pub(crate) payoff_words: Option<fn(f64) -> String>,
    pub(crate) notation: Option<Box<WriteMove>>,
    pub(crate) result_reason: Option<Box<WriteReason>>,
    /// For each seat, whether its view begins with its pieces at the top.
    pub(crate) upside_down: OnceLock<Vec<bool>>,
    pub(crate) hot_loops: HotLoops,
    /// What the top level plays, if the game is small enough. It is solved when first needed.
    pub(crate) equilibrium: OnceLock<Option<Arc<Strategy>>>,
}

/// What a game whose parameters were fixed outside its spec would be with them in the spec. Its
/// weights are marked with this, so that they serve the game in both forms.
#[derive(Clone)]
pub(crate) struct Origin {
    pub(crate) identity: String,
    pub(crate) rules_hash: Option<String>,
}

/// A knowledge file that comes with a game. It is unpacked when a player first needs it.
#[derive(Clone)]
pub(crate) struct Shipped {
    pub(crate) file: &'static [u8],
    /// Whether the game does without it under other parameters.
    pub(crate) is_optional: bool,
    /// Whether it serves the game under any parameters.
    pub(crate) is_general: bool,
    pub(crate) loaded: OnceLock<Result<Judge>>,
}

impl Shipped {
    pub(crate) fn new(file: &'static [u8]) -> Shipped {
        Shipped { file, is_optional: false, is_general: false, loaded: OnceLock::new() }
    }
}

/// What an engine is built with, besides the keys of its own.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct EngineRequest {
    /// The seed for any randomness.
    pub seed: u64,
    /// The number of threads to search on.
    pub threads: usize,
}

impl Extras {
    /// `options`, with the game's default keys for every engine.
    pub(crate) fn with_defaults(&self, mut options: Options) -> Result<Options> {
        for row in &ENGINES {
            (row.read_keys)(&mut self.defaults(row.name)?, &mut options)?;
        }
        Ok(options)
    }

    /// The game's default keys for the engine of this name.
    pub(crate) fn defaults(&self, engine: &str) -> Result<Spec> {
        let mut merged = Spec::parse(engine)?;
        for text in self.defaults.iter().rev() {
            let given = Spec::parse(text)?;
            if given.name() == engine {
                merged.fill_from(&given);
            }
        }
        Ok(merged)
    }
}
