//! `replay`: reading recorded games, and writing them in another format.

use std::path::PathBuf;
use std::time::Duration;

use counterplay::files::write_atomically;
use counterplay::notation::printable;
use counterplay::players::{AnyRecord, MAX_RECORD_FILE};
use counterplay::{AnyMatch, Error, Limits, Registry, Result, Seat, Status};
use serde_json::{Map, json};

use crate::console::{BOLD, Console, Exit};
use crate::options::LimitArgs;
use crate::outputs::Kind;
use crate::positions::viewer;
use crate::{board, verdicts, words};

const REVIEW_TIME: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The game, such as `chess`
    pub(super) game: String,
    /// Our own records, or a format of that game such as PGN (`-` for standard input)
    file: PathBuf,
    /// Take only this game of the file, counted from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    number: Option<u64>,
    /// Draw the board after every move
    #[arg(long)]
    boards: bool,
    /// Mark the mistakes, thinking 300 ms on each move unless a limit is given
    #[arg(long)]
    review: bool,
    /// Have the review judge by this file, which `train` wrote
    #[arg(long, value_name = "FILE", requires = "review")]
    pub(super) weights: Option<PathBuf>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Write the games to this file, in the format that its ending names
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub(crate) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    let game = registry.start(&args.game)?;
    let name = printable(&args.file.to_string_lossy());
    if let Some(path) = &args.output {
        console.claim_file(path, Kind::Records(&game), &[&args.file])?;
    }
    let bytes = registry.read_file(&args.file, MAX_RECORD_FILE)?;
    let review = args.review.then(|| match args.limits.get() {
        limits if limits.is_bounded() => limits,
        limits => limits.with_time(REVIEW_TIME),
    });
    let (mut exit, mut converted, mut seen) = (Exit::Done, String::new(), 0);
    let records = (1..=args.number.unwrap_or(u64::MAX))
        .zip(registry.records(Some(&game), &args.file, &bytes).inspect(|_| seen += 1));
    for (number, record) in records.filter(|&(at, _)| args.number.is_none_or(|only| only == at)) {
        let kept = record.and_then(|record| {
            if let Some(output) = &args.output {
                converted += &record.to_text_for(output)?;
            }
            Ok(record)
        });
        match kept {
            Ok(record) => show(number, &record, args.boards, review.as_ref(), console),
            Err(error) => {
                let numbered = error.to_string().starts_with("game ");
                let error = if numbered { error } else { error.at(format_args!("game {number}")) };
                console.error(&error.clone().at(&name));
                exit = Exit::BadInput;
                console.json(&json!({"number": number, "error": error.to_string()}))
            }
        }?;
        if review.as_ref().is_some_and(Limits::is_cancelled) {
            console.error(&"interrupted before the end of the review");
            return Ok(exit.max(Exit::No));
        }
    }
    if (seen as u64) < args.number.unwrap_or(1) {
        return Err(Error::bad_file(format!("{name} holds {}", words::counted(seen, "game"))));
    }
    if let Some(output) = args.output.as_ref().filter(|_| !converted.is_empty()) {
        write_atomically(output, converted)?;
    }
    Ok(exit)
}

fn show(
    number: u64,
    record: &AnyRecord,
    boards: bool,
    review: Option<&Limits>,
    console: &Console,
) -> Result<()> {
    let (played, moves) = (&record.played, record.played.history());
    let original = record.original.as_ref();
    let stored = original.map_or(&moves, |original| &original.moves);
    if let Some(original) = original {
        console.warning(&format_args!("game {number}: {original}"));
    }
    let faults = review.filter(|_| !moves.is_empty());
    let faults = faults.map(|limits| verdicts::review(played, limits, console)).transpose()?;
    if console.is_json() {
        let tags = record.tags.iter().map(|(name, value)| (name.clone(), value.as_str().into()));
        let mut object = json!({
            "number": number,
            "game": played.spec(),
            "tags": tags.collect::<Map<_, _>>(),
            "players": record.players,
            "start": played.start_text().ok().flatten(),
            "moves": stored,
            "position": played.position_text(),
            "returns": record.returns,
            "result": result(record),
            "reason": played.result_reason().filter(|_| is_by_the_rules(record)),
        });
        if original.is_some() {
            (object["rules_changed"], object["replayed"]) = (true.into(), moves.len().into());
        }
        if review.is_some() {
            let objects = faults.map(|faults| faults.into_iter().map(|(fault, _)| fault));
            object["review"] = objects.map(Vec::from_iter).into();
        }
        return console.json(&object);
    }
    console
        .line(console.paint(BOLD, format_args!("Game {number}: {}", printable(played.spec()))))?;
    for (seat, player) in Seat::all(played.seats()).zip(&record.players) {
        console.field(&words::side(played, seat), printable(player))?;
    }
    for (name, value) in record.tags.iter().filter(|(_, value)| !record.players.contains(value)) {
        console.field(&printable(name), printable(value))?;
    }
    console.field("moves", words::moves(stored))?;
    let details = if is_by_the_rules(record) { words::ending(played) } else { String::new() };
    console.field("result", result(record) + &details)?;
    let mut position = played.fork();
    let first_shown = if boards { 0 } else { moves.len().saturating_sub(1) };
    while position.ply() > first_shown {
        position.undo();
    }
    // A deal is drawn once, when it is complete.
    let is_dealing = |at: &AnyMatch| at.has_secrets() && at.status() == Status::Chance;
    if boards && !is_dealing(&position) || moves.is_empty() {
        console.line(board::draw(&position, viewer(&position), &[], console))?;
    }
    for (ply, name) in (1..).zip(&moves).skip(first_shown) {
        let (_, changed) = board::play_and_trace(&mut position, None, name)?;
        if boards {
            console.line(format_args!("{ply}. {}", printable(name)))?;
        }
        if is_dealing(&position) && ply < moves.len() {
            continue;
        }
        if ply == moves.len() {
            // The moves alone do not give the marking that the players agreed on.
            position = played.fork();
        }
        let mut view = board::view(&position, viewer(&position));
        // The cells were traced in a spectator's view.
        let changed = if position.has_secrets() { Vec::new() } else { changed };
        // Our count of a finished board is no rival to the result that the players agreed on.
        let is_stated = record.result.is_some() || record.returns != position.returns();
        if is_stated && position.marking().is_some() {
            view.notes.clear();
        }
        console.line(board::draw_view(&position, &view, &changed, console))?;
    }
    match faults.as_deref() {
        None if review.is_some() => console.line("The record holds no moves to review."),
        Some([]) => console.line("The review found no mistakes."),
        faults => faults.into_iter().flatten().try_for_each(|(_, text)| console.line(text)),
    }
}

/// Our count of a finished board is no reason for a result that the players agreed on.
fn is_by_the_rules(record: &AnyRecord) -> bool {
    let is_agreed = record.result.is_some() && record.played.marking().is_some();
    !is_agreed && !record.is_inferred && record.returns == record.played.returns()
}

/// How the game ended according to the record, which outranks the rules.
fn result(record: &AnyRecord) -> String {
    let played = &record.played;
    match (&record.result, record.returns.as_deref()) {
        (Some(stated), _) => printable(stated),
        (None, Some(&[first, second])) if record.is_inferred => {
            let winner = words::side(played, Seat::new(usize::from(second > first)));
            let result = if first == second { "drawn".into() } else { format!("{winner} wins") };
            format!("{result} (our count; the record states no result)")
        }
        (None, returns) if returns == played.returns().as_deref() => words::status(played),
        (None, None) => "no result".to_owned(),
        (None, Some(&[first, second])) if first == second => "drawn, as recorded".to_owned(),
        (None, Some(&[first, second])) => {
            let winner = Seat::new(usize::from(second > first));
            format!("{} wins, as recorded", words::side(played, winner))
        }
        (None, Some(returns)) => format!("{returns:?} as recorded"),
    }
}
