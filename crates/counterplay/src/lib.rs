//! Write a turn-based game's rules once, as a [`Game`], and get an opponent with levels, an exact
//! solver and the other engines in [`search`].
//!
//! | feature | what it adds |
//! |---|---|
//! | `players` (default) | games and players by name, records, and the registry of bundled games |
//! | `registry` (with `players`) | the same without player files, record formats, UCI and GTP |
//! | `record-formats` (with `players`) | `registry`, with PGN, SGF and the games' other formats |
//! | `arena` (default) | matches, tournaments and ratings |
//! | `playtest` (default) | a designer's questions about a game, answered by bots |
//! | `puzzle` (default) | single-agent search, and the bundled puzzles |
//! | `plan` (default) | the PDDL planner |
//! | `life` (default) | the life simulation |
//! | `rules` (with `players`) | the CLIPS-language rule engine |
//! | `equilibrium` (with `players`) | equilibria of games with secrets, by CFR |
//! | `explain` (with `players`) | pictures of searches |
//! | `export` | those pictures as PNG and PDF |
//! | `learn` (with `players`) | weights, books and their training |
//! | `browser` | the bot that plays 2048 on a web page |
//! | `server` | online play: the server, its web page and a client |
//! | `game-files` | game files and Python files as games, through wasmtime |
//! | `game-interpreter` | the same, and an interpreter for where a JIT is forbidden |
//! | `library` (with `game-files`) | 24 more bundled games, which were written in Python |
//! | `game-interface` (with `game-files`) | game files on a WebAssembly engine that you bring |
//! | `all-games` (default) | every bundled game; each is also a feature under its own name |

#[cfg(feature = "registry")]
mod bundled;
#[cfg(feature = "game-files")]
#[doc(hidden)]
pub use bundled::library_file;
#[cfg(feature = "registry")]
#[doc(hidden)]
pub mod json;
#[cfg(feature = "arena")]
#[doc(hidden)]
pub mod outputs;
#[cfg(all(feature = "arena", feature = "export"))]
#[doc(hidden)]
pub mod pictures;

#[cfg(feature = "arena")]
pub use counterplay_arena as arena;
#[cfg(feature = "browser")]
pub use counterplay_browser as browser;
pub use counterplay_core::*;
#[cfg(feature = "equilibrium")]
pub use counterplay_equilibrium as equilibrium;
#[cfg(feature = "explain")]
pub use counterplay_explain as explain;
#[cfg(feature = "export")]
pub use counterplay_export as export;
#[cfg(feature = "game-interface")]
pub use counterplay_gamefile as gamefile;
pub use counterplay_games as games;
#[cfg(feature = "life")]
pub use counterplay_life as life;
#[cfg(feature = "plan")]
pub use counterplay_plan as plan;
#[cfg(feature = "playtest")]
pub use counterplay_playtest as playtest;
#[cfg(feature = "puzzle")]
pub use counterplay_puzzle as puzzle;
#[cfg(feature = "rules")]
pub use counterplay_rules as rules;
pub use counterplay_search as search;
pub use counterplay_search::Engine;
#[cfg(feature = "server")]
pub use counterplay_server as server;
#[cfg(feature = "learn")]
pub use {counterplay_learn as learn, counterplay_models as models};

#[cfg(feature = "registry")]
pub use {
    bundled::bundled_games,
    counterplay_files::Encoding,
    counterplay_players::{AnyMatch, Player, Registry},
};

#[cfg(feature = "registry")]
#[doc(hidden)]
pub use {bundled::bundled_games_with, counterplay_files as files};

/// Games and players chosen by name at run time.
///
/// A [`Registry`] turns a game's spec into an [`AnyMatch`], which turns a player's spec into a
/// [`Player`]. A [`Setup`](players::Setup) gives a game record formats, players and engine options
/// of its own.
#[cfg(feature = "registry")]
pub mod players {
    pub use counterplay_players::*;
    #[cfg(feature = "players")]
    pub use counterplay_protocols::*;
}

/// Compiles and runs the Rust code in the manual.
#[cfg(all(doctest, feature = "players", feature = "connect4"))]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/players.md")]
#[doc = include_str!("../../../docs/records.md")]
#[doc = include_str!("../../../docs/secrets.md")]
#[doc = include_str!("../../../docs/views.md")]
#[doc = include_str!("../../../docs/explain.md")]
struct Manual;

#[cfg(all(doctest, feature = "puzzle"))]
#[doc = include_str!("../../../docs/puzzle-library.md")]
struct PuzzleManual;

/// The same for the release's examples, which are frozen.
#[cfg(all(doctest, feature = "default", feature = "server"))]
#[doc = include_str!("../../../tests/release/manual/README.md")]
#[doc = include_str!("../../../tests/release/manual/explain.md")]
#[doc = include_str!("../../../tests/release/manual/players.md")]
#[doc = include_str!("../../../tests/release/manual/puzzle-library.md")]
#[doc = include_str!("../../../tests/release/manual/records.md")]
#[doc = include_str!("../../../tests/release/reference.md")]
struct Release;
