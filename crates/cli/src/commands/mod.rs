//! The commands, a module each.

mod adopt;
mod analyze;
mod arena;
#[cfg(feature = "2048")]
mod autoplay;
#[cfg(feature = "game-files")]
mod build;
mod check;
mod completions;
#[cfg(feature = "server")]
mod db;
mod explain;
#[cfg(all(feature = "game-files", feature = "server"))]
mod export;
mod games;
#[cfg(feature = "go")]
mod gtp;
#[cfg(feature = "server")]
mod join;
#[cfg(feature = "life")]
mod life;
mod moves;
#[cfg(feature = "game-files")]
mod new;
mod perft;
#[cfg(feature = "plan")]
mod plan;
mod play;
#[cfg(feature = "playtest")]
mod playtest;
#[cfg(feature = "puzzle")]
mod puzzle;
mod replay;
#[cfg(feature = "rules")]
mod rules;
#[cfg(feature = "server")]
mod serve;
mod solve;
mod train;
mod uci;

use clap::{ColorChoice, CommandFactory, Parser, Subcommand};
use counterplay::{Encoding, Registry, Result};

use crate::console::{Console, Exit};
use crate::paths::{self, Opener};

/// Play, solve and analyse turn-based games.
#[derive(Parser)]
#[command(name = "counterplay", version)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Write one JSON object a line, and nothing else
    #[arg(long, global = true, help_heading = "Output")]
    pub(crate) json: bool,
    /// When to use colour; `auto` honours NO_COLOR
    #[arg(long, alias = "colour", global = true, help_heading = "Output")]
    #[arg(value_name = "WHEN", default_value = "auto")]
    pub(crate) color: ColorChoice,
    /// The encoding of text files that have no byte order mark, such as windows-1252 [default: what
    /// the file declares, or UTF-8]
    #[arg(long, global = true, help_heading = "Files", value_name = "NAME")]
    pub(crate) encoding: Option<Encoding>,
    /// Let an output replace an input, or a file of another kind; `train` then starts afresh
    #[arg(long, global = true, help_heading = "Files")]
    pub(crate) overwrite: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the games and their parameters
    Games {
        /// List just these, with their rules: names, or files such as `hornets.py`
        games: Vec<String>,
    },
    /// Write a Python file to begin a game of your own with
    #[cfg(feature = "game-files")]
    New(new::Args),
    /// Compile a game's Python file into a game file, which needs no Python
    #[cfg(feature = "game-files")]
    Build(build::Args),
    /// Write a web site, for any static host, on which people play a game against the computer
    #[cfg(all(feature = "game-files", feature = "server"))]
    Export(export::Args),
    /// Play at the keyboard, with any mix of people and machines
    Play(play::Args),
    /// Show a position and its legal moves
    Moves(moves::Args),
    /// Check a game's rules in random games
    Check(check::Args),
    /// Count move sequences, to test a game's move generator
    Perft(perft::Args),
    /// Prove who wins with best play and by how much, or find an equilibrium
    Solve(solve::Args),
    /// Ask a player for the best move, its score and the expected line
    Analyze(analyze::Args),
    /// Show why a search chooses its move, as a tree, a slide or a page
    Explain(explain::Args),
    /// Play many games between machines, and rate the first against the rest
    Match(arena::MatchArgs),
    /// Rank many players by a round robin or a gauntlet
    Tournament(arena::TournamentArgs),
    /// Have bots find out whether a game is fair, rewards skill, and has moves worth choosing
    #[cfg(feature = "playtest")]
    Playtest(playtest::Args),
    /// Play through a file of recorded games, or convert it
    Replay(replay::Args),
    /// Solve a puzzle, or find a route or a tour, by any classic search
    #[cfg(feature = "puzzle")]
    Puzzle(puzzle::Args),
    /// Find or check a plan for a PDDL problem
    #[cfg(feature = "plan")]
    Plan(plan::Args),
    /// Run a program in the CLIPS rule language, or open its prompt
    #[cfg(feature = "rules")]
    Rules(rules::Args),
    /// Run, watch, steer or study a town of simulated people
    #[cfg(feature = "life")]
    Life(life::Args),
    /// Learn weights, an opening book or a memory for a game
    Train(train::Args),
    /// Keep weights, a book or a strategy after an edit of the game's rules
    Adopt(adopt::Args),
    /// Play 2048 on a live web page, through chromedriver
    #[cfg(feature = "2048")]
    Autoplay(autoplay::Args),
    /// Serve the games to browsers: against the computer, at one screen, or by link
    #[cfg(feature = "server")]
    Serve {
        /// Files of games to offer too, such as `hornets.py`; a saved edit holds for new matches
        #[arg(value_name = "PATH")]
        games: Vec<String>,
        /// Have the levels and hints of its game judge by this file, which `train` wrote
        #[arg(long, value_name = "FILE")]
        weights: Option<std::path::PathBuf>,
        #[command(flatten)]
        args: serve::Args,
    },
    /// Play a served match from this terminal, or have any player do so
    #[cfg(feature = "server")]
    Join(join::Args),
    /// Back up a server's database, or delete a player's data from it
    #[cfg(feature = "server")]
    Db(db::Args),
    /// Print a script that completes this command in a shell
    Completions(completions::Args),
    /// Be a chess engine: speak UCI on standard input and output
    Uci,
    /// Be a Go engine that speaks GTP on standard input and output
    #[cfg(feature = "go")]
    Gtp(gtp::Args),
}

impl Command {
    /// The games that were typed, and whether their settings are defaults for later matches.
    fn games(&mut self) -> (&mut [String], bool) {
        let game = match self {
            Command::Games { games } => return (games, true),
            #[cfg(feature = "server")]
            Command::Serve { games, .. } => return (games, true),
            #[cfg(feature = "server")]
            Command::Join(args) => return (args.game.as_mut_slice(), true),
            Command::Play(args) => return (args.game.as_mut_slice(), false),
            Command::Explain(args) => return (args.game.as_mut_slice(), false),
            Command::Moves(args) => &mut args.positions.game,
            Command::Check(args) => &mut args.game,
            Command::Perft(args) => &mut args.positions.game,
            Command::Solve(args) => &mut args.positions.game,
            Command::Analyze(args) => &mut args.positions.game,
            Command::Match(args) => &mut args.game,
            Command::Tournament(args) => &mut args.game,
            #[cfg(feature = "playtest")]
            Command::Playtest(args) => &mut args.game,
            Command::Replay(args) => &mut args.game,
            Command::Train(args) => &mut args.game,
            Command::Adopt(args) => &mut args.game,
            #[cfg(feature = "2048")]
            Command::Autoplay(args) => &mut args.game,
            #[cfg(feature = "go")]
            Command::Gtp(args) => &mut args.game,
            _ => return (&mut [], false),
        };
        (std::slice::from_mut(game), false)
    }

    /// The file that all bots are to judge by, and the game that it must be for.
    fn weights(&self) -> (Option<&std::path::Path>, Option<&String>) {
        match self {
            Command::Play(args) => (args.weights.as_deref(), args.game.as_ref()),
            Command::Analyze(args) => (args.weights.as_deref(), Some(&args.positions.game)),
            Command::Replay(args) => (args.weights.as_deref(), Some(&args.game)),
            #[cfg(feature = "server")]
            Command::Serve { weights, .. } => (weights.as_deref(), None),
            _ => (None, None),
        }
    }

    pub(crate) fn run(
        mut self,
        mut registry: Registry,
        opener: &Opener,
        console: &Console,
    ) -> Result<Exit> {
        if let Command::Play(args) = &mut self {
            args.path = args.game.as_deref().and_then(paths::path_in);
        }
        let (games, are_defaults) = self.games();
        for game in games {
            registry = opener.resolve(game, registry, are_defaults)?;
            // Nothing else would notice a slip in the name, or rules that cannot start.
            if are_defaults {
                registry.start(game)?;
            }
        }
        if let (Some(path), game) = self.weights() {
            registry = registry.with_weights(path, game.map(String::as_str))?;
            if !registry.uses_weights() {
                let file = path.display();
                console.warning(&format_args!("{file} lost its trial games, so it is not used"));
            }
        }
        let registry = &registry;
        match self {
            Command::Games { games } => games::run(&games, registry, console),
            #[cfg(feature = "game-files")]
            Command::New(args) => new::run(&args, console),
            #[cfg(feature = "game-files")]
            Command::Build(args) => build::run(&args, opener, console),
            #[cfg(all(feature = "game-files", feature = "server"))]
            Command::Export(args) => export::run(&args, opener, registry, console),
            Command::Play(args) => play::run(&args, registry, console),
            Command::Moves(args) => moves::run(&args, registry, console),
            Command::Check(args) => check::run(&args, registry, console),
            Command::Perft(args) => perft::run(&args, registry, console),
            #[cfg(feature = "puzzle")]
            Command::Puzzle(args) => puzzle::run(&args, console),
            Command::Solve(args) => solve::run(&args, registry, console),
            Command::Analyze(args) => analyze::run(&args, registry, console),
            Command::Explain(args) => explain::run(&args, registry, console),
            Command::Match(args) => arena::run_match(&args, registry, console),
            Command::Tournament(args) => arena::run_tournament(&args, registry, console),
            #[cfg(feature = "playtest")]
            Command::Playtest(args) => playtest::run(args, registry, console),
            Command::Replay(args) => replay::run(&args, registry, console),
            #[cfg(feature = "plan")]
            Command::Plan(args) => plan::run(&args, console),
            #[cfg(feature = "rules")]
            Command::Rules(args) => rules::run(&args, console),
            #[cfg(feature = "life")]
            Command::Life(args) => life::run(args, registry, console),
            Command::Adopt(args) => adopt::run(&args, registry, console),
            Command::Train(args) => train::run(&args, registry, console),
            #[cfg(feature = "2048")]
            Command::Autoplay(args) => autoplay::run(&args, registry, console),
            #[cfg(feature = "server")]
            Command::Serve { games, args, .. } => serve::run(&games, args, registry, console),
            #[cfg(feature = "server")]
            Command::Join(args) => join::run(&args, registry, console),
            #[cfg(feature = "server")]
            Command::Db(args) => db::run(&args, console),
            Command::Completions(args) => completions::run(&args, Cli::command(), console),
            Command::Uci => uci::run(registry, console),
            #[cfg(feature = "go")]
            Command::Gtp(args) => gtp::run(&args, registry, console),
        }
    }
}
