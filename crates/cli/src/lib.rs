//! The `counterplay` command as a library. Hand [`run`] a registry with your own game, and that
//! game has every command.
//!
//! | feature (all are on by default) | what it adds |
//! |---|---|
//! | `server` | `serve` and `join`, with SQLite |
//! | `postgres` | PostgreSQL for `serve` |
//! | `playtest`, `puzzle`, `plan`, `rules`, `life` | the command of that name |
//! | `game-files` | paths as games, `build` and `new` |
//! | `library` | the bundled games that were written in Python |
//! | `all-games` | every bundled game; each is also a feature under its own name |

mod board;
mod commands;
mod console;
mod equilibria;
mod input;
mod interrupt;
mod options;
mod paths;
mod pictures;
mod positions;
mod progress;
mod verdicts;
mod words;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;
use counterplay::outputs::{self, Outputs};
use counterplay::{Registry, catch_failure};

use commands::Cli;
use console::{Console, Exit};
use paths::Opener;

/// Runs the command that the program's arguments name, on the games of `registry`.
pub fn run(registry: Registry) -> ExitCode {
    run_with(std::env::args_os(), &registry).into()
}

/// The same with other arguments, of which the first is the program's name. It returns the exit code.
pub fn run_with(
    arguments: impl IntoIterator<Item: Into<OsString> + Clone>,
    registry: &Registry,
) -> u8 {
    let program = vec![std::env::args_os().next().unwrap_or_else(|| "counterplay".into())];
    run_by(program, arguments.into_iter().map(Into::into).collect(), registry, &Opener::default())
}

/// The same for the Python package, whose own interpreter is to import games' files. `program`
/// holds the words that start it, such as `python3 game.py`.
#[cfg(feature = "game-files")]
#[doc(hidden)]
pub fn run_in_python(
    program: Vec<OsString>,
    arguments: Vec<OsString>,
    registry: &Registry,
    python: counterplay::gamefile::Python,
) -> u8 {
    run_by(program, arguments, registry, &Opener { python })
}

fn run_by(
    program: Vec<OsString>,
    arguments: Vec<OsString>,
    registry: &Registry,
    opener: &Opener,
) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(error) => {
            // Help and the version come this way too. A closed pipe is no fault of theirs.
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let outputs = Outputs::new(cli.overwrite, "--overwrite");
    let console = Console::new(program, cli.json, cli.color, cli.encoding, outputs);
    let registry = registry.clone().with_encoding(cli.encoding);
    let ran = catch_failure(|| cli.command.run(registry, opener, &console));
    let exit = match ran.and_then(|exit| console.finish().map(|()| exit)) {
        Ok(exit) => exit,
        // The reader has all that it wants, as `head` has.
        Err(error) if console.is_closed_by(&error) => Exit::Done,
        Err(error) => {
            console.error(&error);
            Exit::BadInput
        }
    };
    exit as u8
}
