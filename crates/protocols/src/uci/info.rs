//! `info` lines, written and read.

use std::fmt::Write;
use std::time::Duration;

use counterplay_players::AnyMatch;
use counterplay_search::{Outcome, Report, Score};

/// The most moves of another engine's line that are kept.
const LONGEST_LINE: usize = 256;

/// `rank` counts from 1, among several lines.
pub(super) fn write(report: &Report<String>, rank: Option<usize>, elapsed: Duration) -> String {
    let mut line = format!("info depth {}", report.depth);
    if let Some(rank) = rank {
        let _ = write!(line, " multipv {rank}");
    }
    let score = match report.score {
        Score::Decided { outcome: Outcome::Draw, .. } => Some(("cp", 0)),
        Score::Decided { outcome, plies: Some(plies), .. } => {
            Some(("mate", outcome.sign() * plies.div_ceil(2) as i32))
        }
        Score::Points(points) => Some(("cp", points)),
        _ => None,
    };
    if let Some((unit, amount)) = score {
        let _ = write!(line, " score {unit} {amount}");
    }
    let speed = u128::from(report.nodes) * 1_000_000 / elapsed.as_micros().max(1);
    let (nodes, time, moves) = (report.nodes, elapsed.as_millis(), report.line.join(" "));
    format!("{line} nodes {nodes} nps {speed} time {time} pv {moves}")
}

/// Takes what the words after `info` say into `report`, and says whether they held a line of play.
/// Whatever cannot be read is passed over, as the protocol asks.
pub(super) fn read(words: &[&str], position: &AnyMatch, report: &mut Report<String>) -> bool {
    let words = words.split(|&word| word == "string").next().unwrap_or_default();
    let after = |key| words.iter().position(|&word| word == key).map(|at| &words[at + 1..]);
    let number = |key| after(key)?.first()?.parse::<i64>().ok();
    report.nodes = number("nodes").and_then(|nodes| nodes.try_into().ok()).unwrap_or(report.nodes);
    if let Some(time) = number("time").and_then(|time| time.try_into().ok()) {
        report.elapsed = Duration::from_millis(time);
    }
    if number("multipv").is_some_and(|rank| rank > 1) {
        return false;
    }
    let score = match (number("mate"), number("cp")) {
        (Some(moves @ (-10_000..=-1 | 1..=10_000)), _) => Some(Score::Decided {
            outcome: Outcome::of(moves as i32),
            margin: None,
            plies: Some(2 * moves.unsigned_abs() as u32 - u32::from(moves > 0)),
        }),
        (_, points) => points.and_then(|points| points.try_into().ok()).map(Score::Points),
    };
    let mut future = position.fork();
    let names = after("pv").unwrap_or_default().iter().take(LONGEST_LINE);
    let line: Vec<String> = names.map_while(|name| future.play(name).ok()).collect();
    if score.is_some() || !line.is_empty() {
        report.score = score.unwrap_or(report.score);
        report.depth =
            number("depth").and_then(|depth| depth.try_into().ok()).unwrap_or(report.depth);
    }
    let Some(best) = line.first() else { return false };
    report.best.clone_from(best);
    report.line = line;
    true
}
