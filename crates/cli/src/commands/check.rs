//! `check`: the rules checker.

use counterplay::checker::Settings;
use counterplay::notation::printable;
use counterplay::{Registry, Result, Stop};
use serde_json::json;

use crate::console::{BAD, Console, Exit, GOOD};
use crate::options::{LimitArgs, Start};
use crate::progress::Progress;
use crate::words;

const FEW_POSITIONS: u64 = 100;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, such as `kalah` or `kalah:pits=4`
    pub(super) game: String,
    #[command(flatten)]
    start: Start,
    /// The number of random games [default: 100, or with no limit as many of them as fit in 7 s]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// Chooses the games
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    #[command(flatten)]
    limits: LimitArgs,
}

pub(crate) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    let position = args.start.apply(&registry.start(&args.game)?)?;
    let mut settings =
        args.games.map_or_else(Settings::default, |games| Settings::games(games as usize));
    let mut limits = args.limits.get();
    let is_usual = args.games.is_none() && !limits.is_bounded();
    if is_usual {
        limits.time = Some(Settings::USUAL_TIME);
    }
    let progress = Progress::new("Checking");
    (settings.seed, settings.limits) = (args.seed, progress.watch(&limits));
    let verdict = position.check(&settings);
    drop(progress);
    let failed = |text: String, hook: &str, moves: &[String]| {
        console.json(&json!({"ok": false, "fault": text, "hook": hook, "moves": moves}))?;
        console.line(format_args!("{} {}", console.paint(BAD, "failed:"), printable(&text)))?;
        Ok(Exit::No)
    };
    let summary = match verdict {
        Ok(summary) => summary,
        Err(fault) => return failed(fault.to_string(), fault.hook, &fault.moves),
    };
    // However few games were checked, none passes that `play` and `serve` would refuse. That
    // test has no limit, so rules that are too slow for it have had the checker's own sample.
    let is_too_slow = summary.stop == Stop::Time && summary.positions < FEW_POSITIONS;
    if !is_too_slow && let Err(error) = position.refuse_undeclared_secrets() {
        return failed(error.to_string(), "view", &[]);
    }
    let ok = summary.stop == Stop::Finished
        || is_usual && summary.stop == Stop::Time && summary.games > 0;
    console.json(&json!({
        "ok": ok,
        "games": summary.games,
        "positions": summary.positions,
        "skipped": summary.skipped,
        "solved": summary.solved,
        "stop": summary.stop.to_string(),
    }))?;
    let verdict = if ok { console.paint(GOOD, "ok") } else { words::stopped(summary.stop) };
    console.line(format_args!(
        "{verdict}: no fault in {} with {} positions; {} near their ends were solved",
        words::counted(summary.games, "random game"),
        words::count(summary.positions),
        words::count(summary.solved)
    ))?;
    if summary.stop == Stop::Time || summary.skipped > 0 {
        console.line(format_args!(
            "To keep to its time it played {} of {} games, and passed {} unchecked; --games {1} checks them all.",
            summary.games,
            settings.games,
            words::counted(summary.skipped as usize, "position"),
        ))?;
    }
    Ok(if ok { Exit::Done } else { Exit::No })
}
