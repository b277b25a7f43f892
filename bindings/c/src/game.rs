//! A game's rules and weights.

use std::ffi::c_char;

use counterplay::gamefile::GameFile;
use counterplay::{AnyMatch, Registry, Result, json as shapes};
use serde_json::json;

use crate::boundary::{self, answer, answer_text, answer_whether, required};
use crate::resident;

/// A game's rules, with its parameters and weights.
pub struct CounterplayGame {
    /// Starts the game of a record, which may have other parameters.
    pub(crate) registry: Registry,
    pub(crate) start: AnyMatch,
}

fn open(registry: Registry, spec: &str) -> Result<Box<CounterplayGame>> {
    resident::stay_loaded();
    Ok(Box::new(CounterplayGame { start: registry.start(spec)?, registry }))
}

/// Opens a bundled game by its spec, such as `chess` or `connect4:width=6`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_game_bundled(
    spec: *const c_char,
) -> Option<Box<CounterplayGame>> {
    // SAFETY: the header's contract.
    answer(|| open(counterplay::bundled_games(), unsafe { boundary::text(spec, "spec") }?))
}

/// Opens a game file, given its content. `settings` are its parameters, such as `reach=3`, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_game_from_bytes(
    bytes: *const u8,
    length: usize,
    settings: *const c_char,
) -> Option<Box<CounterplayGame>> {
    answer(|| {
        // SAFETY: the header's contract.
        let (bytes, settings) = unsafe {
            (boundary::bytes(bytes, length)?, boundary::optional_text(settings, "settings")?)
        };
        let file = GameFile::from_bytes(bytes.to_vec())?;
        let spec = format!("{}:{}", file.description().name, settings.unwrap_or_default());
        open(file.add_to(Registry::new()), &spec)
    })
}

/// Gives the content of a file that `counterplay train` wrote to the matches that are started or
/// loaded from now on. Weights for another game, other parameters or other rules are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn counterplay_game_set_weights(
    game: Option<&mut CounterplayGame>,
    bytes: *const u8,
    length: usize,
) -> bool {
    answer_whether(|| {
        let game = required(game, "game")?;
        // SAFETY: the header's contract.
        let bytes = unsafe { boundary::bytes(bytes, length) }?;
        game.start = game.start.fork().with_weights_in(bytes)?;
        game.registry = game.registry.clone().with_weights_of(game.start.fork());
        Ok(())
    })
}

/// JSON with the game's `spec`, `rules` in words, `sides`, `has_secrets` and `has_weights`.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_game_describe(game: Option<&CounterplayGame>) -> *mut c_char {
    answer_text(|| {
        let start = &required(game, "game")?.start;
        let description = json!({
            "spec": start.spec(),
            "rules": start.rules_page(),
            "sides": shapes::sides(start),
            "has_secrets": start.has_secrets(),
            "has_weights": start.has_weights()?,
        });
        Ok(description.to_string())
    })
}

/// Frees a game. NULL is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn counterplay_game_free(game: Option<Box<CounterplayGame>>) {
    boundary::free(game);
}
