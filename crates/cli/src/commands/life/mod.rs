//! `life`: the life simulation.

mod diary;
mod inspect;
#[cfg(feature = "server")]
mod online;
mod run;
mod start;
mod steering;
mod study;
#[cfg(feature = "server")]
mod towns;

use std::path::PathBuf;

use counterplay::life::{BUNDLED_RULES, BUNDLED_WORLD, Cast, Scenario};
use counterplay::{ErrorKind, Registry, Result};
use serde_json::{Value, json};

use crate::console::{Console, Exit, GOOD};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Open a living town in the browser, or resume it
    #[cfg(feature = "server")]
    Serve(Box<online::ServeArgs>),
    /// List the towns that `life serve` has stored, or delete some
    #[cfg(feature = "server")]
    Towns(towns::Args),
    /// Simulate as fast as possible; save, resume or fork
    Run(run::Args),
    /// Steer one actor at the keyboard
    Play(steering::Args),
    /// Steer an actor of a served world, by hand or with a controller
    #[cfg(feature = "server")]
    Join(online::JoinArgs),
    /// Print the diaries of a save, and verify it
    Replay(diary::Args),
    /// Show an actor's state, why it does what it does, and what is locked
    Explain(inspect::Args),
    /// Compare controllers over many runs: which skills, how fast, by which mode
    Study(study::Args),
    /// Find the mistakes in a world file
    Check {
        /// The world file [default: the bundled town]
        world: Option<PathBuf>,
    },
    /// Print the bundled world or rules, to copy and edit
    Export {
        #[arg(value_parser = ["world", "rules"])]
        what: String,
    },
}

#[cfg_attr(not(feature = "server"), allow(unused_variables))]
pub(crate) fn run(args: Args, registry: &Registry, console: &Console) -> Result<Exit> {
    match args.command {
        #[cfg(feature = "server")]
        Command::Serve(args) => online::serve(&args, registry, console),
        #[cfg(feature = "server")]
        Command::Towns(args) => towns::run(&args, console),
        Command::Run(args) => run::run(&args, console),
        Command::Play(args) => steering::play(&args, console),
        #[cfg(feature = "server")]
        Command::Join(args) => online::join(&args, console),
        Command::Replay(args) => diary::replay(&args, console),
        Command::Explain(args) => inspect::run(&args, console),
        Command::Study(args) => study::run(&args, console),
        Command::Check { world } => check(world, console),
        Command::Export { what } => {
            let text = if what == "world" { BUNDLED_WORLD } else { BUNDLED_RULES };
            console.json(&json!({"text": text})).and(console.text(text)).map(|()| Exit::Done)
        }
    }
}

fn check(path: Option<PathBuf>, console: &Console) -> Result<Exit> {
    match Scenario::read_as(path.as_deref(), console.encoding)
        .and_then(|scenario| Cast::new(&scenario).and(scenario.world()))
    {
        Ok(world) => {
            let census = world.census();
            let mut report = Value::from_iter(census.iter().copied());
            report["ok"] = true.into();
            console.json(&report)?;
            let counts: Vec<String> =
                census.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
            console.line(format_args!("{}: {}", console.paint(GOOD, "ok"), counts.join(", ")))?;
            Ok(Exit::Done)
        }
        Err(error) if error.kind() == ErrorKind::BadFile => {
            console.json(&json!({"ok": false, "error": error.to_string()}))?;
            console.error(&error);
            Ok(Exit::No)
        }
        Err(error) => Err(error),
    }
}
