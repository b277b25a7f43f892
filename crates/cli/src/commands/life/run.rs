//! `life run`.

use std::path::PathBuf;
use std::time::Instant;

use counterplay::Result;
use counterplay::life::DAY;
use serde_json::json;

use super::diary::{Diary, Why};
use super::start::{self, MOST_DAYS, Start};
use crate::console::{Console, Exit};
use crate::options::{or_all_cores, parse_threads};
use crate::progress::Progress;
use crate::{interrupt, words};

/// Ticks between two looks at Ctrl-C.
const SPAN: u64 = DAY / 4;

#[derive(clap::Args)]
#[command(mut_arg("why", |it| it.requires("log")), mut_arg("numbers", |it| it.requires("log")))]
pub(super) struct Args {
    #[command(flatten)]
    start: Start,
    /// How many days to go on for
    #[arg(long, value_name = "N", default_value = "7", value_parser = parse_days)]
    days: f64,
    /// Print the diary of an actor, or of `all`
    #[arg(long, value_name = "ACTOR")]
    log: Option<String>,
    #[command(flatten)]
    why: Why,
    /// Districts simulated at once; the history does not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Write a save at the end, or on Ctrl-C
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

fn parse_days(text: &str) -> Result<f64, String> {
    let days = text.parse().ok().filter(|days| (0.0..=MOST_DAYS as f64).contains(days));
    days.ok_or_else(|| format!("it must be a number from 0 to {MOST_DAYS}"))
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Exit> {
    args.save.iter().try_for_each(|path| args.start.claim_save(path, console))?;
    let (mut town, mut cast) = args.start.open(args.save.is_some(), args.log.is_some(), console)?;
    cast.set_threads(or_all_cores(args.threads));
    let diary = args.log.as_deref().map(|actor| Diary::new(&town, actor, args.why)).transpose()?;
    let (first, decided, began, interrupt) =
        (town.tick(), town.decisions(), Instant::now(), interrupt::token());
    let (last, progress) = (
        first + (args.days * DAY as f64).round() as u64,
        diary.is_none().then(|| Progress::new("Simulating")),
    );
    let mut printed = Ok(());
    while town.tick() < last && !interrupt.is_cancelled() && printed.is_ok() {
        town.run(&mut cast, SPAN.min(last - town.tick()))?;
        printed = diary.iter().try_for_each(|diary| diary.print(&mut town, console));
        progress.iter().for_each(|progress| progress.count(town.tick() / DAY, "days"));
    }
    let elapsed = began.elapsed();
    drop(progress);
    start::save(&town, args.save.as_deref()).and(printed)?;
    let (actors, decisions, neglect) =
        (town.population(), town.decisions() - decided, town.worst_neglect());
    console.json(&json!({
        "ticks": town.tick(),
        "actors": actors,
        "hash": town.hash(),
        "seconds": elapsed.as_secs_f64(),
        "decisions": decisions,
        "neglect": neglect,
    }))?;
    console.field(
        "reached",
        format_args!("{} (tick {})", town.world().date(town.tick()), words::count(town.tick())),
    )?;
    let (actors, decisions) =
        (words::counted(actors, "actor"), words::counted(decisions as usize, "decision"));
    console
        .field("work", format_args!("{actors} made {decisions} in {}", words::duration(elapsed)))?;
    console.field(
        "needs",
        format_args!("none was critical for more than {:.2}% of the time", 100.0 * neglect),
    )?;
    console.field("hash", town.hash())?;
    args.save.iter().try_for_each(|path| console.field("saved", path.display()))?;
    if town.tick() == last {
        return Ok(Exit::Done);
    }
    console.error(&match &args.save {
        Some(path) => format!("interrupted, and saved; --resume {} goes on", path.display()),
        None => "interrupted; without --save the town is not kept".to_owned(),
    });
    Ok(Exit::No)
}
