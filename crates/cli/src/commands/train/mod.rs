//! `train`: learning weights, a book or a memory, into one file.

mod plot;
mod sources;
mod verdict;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use counterplay::files::{is_same_file, write_atomically};
use counterplay::learn::{Plan, Trainer};
use counterplay::models::{Knowledge, Milestone};
use counterplay::spec::{parse_count, parse_duration};
use counterplay::{Error, Registry, Result};

use crate::console::{Console, Exit};
use crate::options::{Start, or_all_cores, parse_threads};
use crate::outputs::Kind;
use crate::progress::Progress;
use crate::{interrupt, words};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, such as `2048` or `connect4:width=6`
    pub(super) game: String,
    /// nnue (a network, for any game), ntuple, network, evolution, tune, book or memory; keys follow
    /// a colon, as in `nnue:hidden=64`
    #[arg(long, value_name = "SPEC", default_value = "auto")]
    method: String,
    /// The file to write; a player uses it as `trained:weights=FILE` or `level:3,weights=FILE`
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Stop after this many games, such as 100k, counting those before a resume
    #[arg(long, value_name = "N", value_parser = parse_count)]
    games: Option<u64>,
    /// Stop after this long, such as 10m, counting the time before a resume [default: 1m]
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// Go on from what the output file holds; --overwrite starts afresh
    #[arg(long)]
    resume: bool,
    /// Write the output file this often
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = parse_duration)]
    checkpoint: Duration,
    /// Draw the learning curve in this SVG file
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// Who searches, for evolution, tune, book and memory [default: an engine that fits]
    #[arg(long, value_name = "SPEC")]
    player: Option<String>,
    /// Make the book from these recorded games or lists of openings, in place of searching
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["player", "plot", "games", "time"])]
    from: Vec<PathBuf>,
    #[command(flatten)]
    start: Start,
    /// Train on this many threads [default: all cores]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// The seed of all randomness
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
}

pub(crate) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    let game = args.start.apply(&registry.start(&args.game)?)?;
    claim_outputs(args, console)?;
    let mut known =
        if args.resume { game.read_knowledge(&args.output)? } else { game.blank_knowledge() };
    if !args.from.is_empty() {
        let exit = sources::fill_book(
            &mut known.book,
            &args.method,
            &args.from,
            &game,
            registry,
            console,
        )?;
        write_atomically(&args.output, known.to_bytes())?;
        return summarise(args, &known, (Milestone::default(), game.seats()), true, console)
            .map(|()| exit);
    }
    let mut plan = Plan::new(&args.method);
    (plan.games, plan.time, plan.seed) = (args.games, args.time, args.seed);
    plan.threads = or_all_cores(args.threads);
    plan.limits = plan.limits.with_cancel(interrupt::token());
    let mut trainer = game.trainer(known, plan, args.player.as_deref())?;
    train(args, &mut trainer, game.seats(), console)?;
    let (known, finished) = (save(args, &trainer)?, trainer.progress() >= 1.0);
    summarise(args, &known, (trainer.reached(), game.seats()), finished, console)?;
    Ok(if finished { Exit::Done } else { Exit::No })
}

fn claim_outputs(args: &Args, console: &Console) -> Result<()> {
    let is_svg =
        |path: &PathBuf| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("svg"));
    if args.plot.as_ref().is_some_and(|plot| is_same_file(plot, &args.output)) {
        return Err(Error::bad_spec("--plot and --output must be different files"));
    } else if args.plot.as_ref().is_some_and(|plot| !is_svg(plot)) {
        return Err(Error::bad_spec("--plot writes SVG, so its file should end in .svg"));
    } else if args.from.iter().any(|source| is_same_file(&args.output, source)) {
        return Err(Error::bad_spec("--output would replace a file of --from; name another file"));
    } else if args.resume && console.outputs.overwrites() {
        return Err(Error::bad_spec("--resume goes on, and --overwrite starts afresh; give one"));
    }
    let exists = "exists already (--resume goes on with an earlier training)";
    let continued = Kind::Unless(&|_| (!args.resume).then_some(exists));
    console.claim_file(&args.output, continued, &[])?;
    args.plot.iter().try_for_each(|path| console.claim_file(path, plot::KIND, &[]))
}

fn train(args: &Args, trainer: &mut Trainer, seats: usize, console: &Console) -> Result<()> {
    let (progress, mut saved) = (Progress::new("Training"), Instant::now());
    let measure = trainer.measure();
    console.line(format_args!("{:>12} {:>15} {:>9}  {measure}", "games", "moves", "seconds"))?;
    if trainer.progress() >= 1.0 {
        let fault = "its limits count from the first start, and are reached; give larger ones";
        return console.line(row(trainer.reached(), fault));
    }
    let mut has_rows = false;
    loop {
        if let Some(point) = trainer.advance()? {
            progress.erase();
            show(point, trainer.measures_leads(), seats, console)?;
            has_rows = true;
        }
        if trainer.is_over() && !has_rows {
            progress.erase();
            return console.line(row(trainer.reached(), "not measured: it ended too soon"));
        } else if trainer.is_over() {
            return Ok(());
        }
        let unit = format!("moves; {:.0}% done", 100.0 * trainer.progress());
        progress.count(trainer.reached().moves, &unit);
        if saved.elapsed() >= args.checkpoint {
            save(args, trainer)?;
            saved = Instant::now();
        }
    }
}

fn row(point: Milestone, score: &str) -> String {
    let [games, moves] = [point.games, point.moves].map(words::count);
    format!("{games:>12} {moves:>15} {:>9.1}  {score}", point.seconds)
}

fn show(point: Milestone, shows_leads: bool, seats: usize, console: &Console) -> Result<()> {
    let decimals = if point.score.abs() < 100.0 { 3 } else { 0 };
    let score = match (shows_leads, point.lead) {
        (true, Some(lead)) => verdict::figures(lead, seats),
        (true, None) => "too few games to tell".to_owned(),
        _ => format!("{:.decimals$}", point.score),
    };
    console.line(row(point, &score))?;
    console.json(&counterplay::json::milestone(point, seats))
}

fn save(args: &Args, trainer: &Trainer) -> Result<Knowledge> {
    let known = trainer.knowledge()?;
    write_atomically(&args.output, known.to_bytes())?;
    if let Some(path) = &args.plot {
        write_atomically(
            path,
            plot::learning_curve(&known, trainer.measure(), trainer.measures_leads())?,
        )?;
    }
    Ok(known)
}

fn summarise(
    args: &Args,
    known: &Knowledge,
    (reached, seats): (Milestone, usize),
    finished: bool,
    console: &Console,
) -> Result<()> {
    let weights = known.weights();
    let parts = [
        (weights, "weight"),
        (known.book.len(), "book move"),
        (known.memory.len(), "remembered position"),
    ];
    let held: Vec<_> =
        parts.iter().filter(|part| part.0 > 0).map(|&(n, noun)| words::counted(n, noun)).collect();
    let held = if held.is_empty() { "nothing yet".to_owned() } else { held.join(", ") };
    console.line(format_args!("Wrote {}: {held}.", args.output.display()))?;
    if let Some(text) = verdict::text(known, reached.lead, seats, &args.output) {
        console.line(text)?;
    }
    if !finished {
        console.line("Interrupted; the same command with --resume goes on.")?;
    }
    let mut summary = counterplay::json::milestone(reached, seats);
    summary["better"] = reached.lead.map(|lead| lead.low > 0.0).into();
    summary["output"] = args.output.to_string_lossy().into();
    summary["finished"] = finished.into();
    for (key, (count, _)) in ["weights", "book", "memory"].into_iter().zip(parts) {
        summary[key] = count.into();
    }
    console.json(&summary)
}
