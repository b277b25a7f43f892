//! What moves are worth, in words and as JSON: `why` in a game, and the review of a record.

use counterplay::explain::{Appraisal, Fault};
use counterplay::notation::printable;
use counterplay::{AnyMatch, Limits, Result};
use serde_json::{Value, json};

use crate::console::{BAD, BOLD, Console, DIM};
use crate::progress::Progress;
use crate::words;

const MOST_LISTED: usize = 40;

pub(crate) fn to_json(appraisal: &Appraisal) -> Value {
    let (score, kind) = words::score(appraisal.score);
    json!({
        "move": appraisal.line[0],
        "score": score,
        "score_kind": kind,
        "line": appraisal.line,
        "loss": appraisal.loss,
        "fault": appraisal.fault().map(name),
    })
}

fn name(fault: Fault) -> &'static str {
    match fault {
        Fault::Inaccuracy => "inaccuracy",
        Fault::Mistake => "mistake",
        _ => "blunder",
    }
}

/// A row for each move, best first.
pub(crate) fn table(game: &AnyMatch, all: &[Appraisal], console: &Console) -> String {
    let shown = &all[..all.len().min(MOST_LISTED)];
    let width = shown.iter().map(|each| each.line[0].chars().count()).max().unwrap_or(0);
    let row = |each: &Appraisal| {
        let mv = console.paint(BOLD, format_args!("{:width$}", printable(&each.line[0])));
        let rest = console.paint(DIM, words::first_moves(&each.line[1..]));
        format!("  {mv}  {:<22}  {rest}", game.score_text(each.score)).trim_end().to_owned()
    };
    let mut rows: Vec<_> = shown.iter().map(row).collect();
    if all.len() > shown.len() {
        rows.push(format!("  and {} more", all.len() - shown.len()));
    }
    rows.join("\n")
}

/// How `chosen` compares with the best of `all`, which are ranked, and what refutes it.
pub(crate) fn judgement(
    game: &AnyMatch,
    chosen: &Appraisal,
    all: &[Appraisal],
    console: &Console,
) -> String {
    let Some(rival) = all.iter().find(|each| each.line[0] != chosen.line[0]) else {
        let (mv, score) = (printable(&chosen.line[0]), game.score_text(chosen.score));
        return format!("{} is the only move ({score}).", console.paint(BOLD, mv));
    };
    let [mv, other] = [chosen, rival].map(|each| console.paint(BOLD, printable(&each.line[0])));
    let reply = match &chosen.line[1..] {
        [] => String::new(),
        answer if chosen.fault().is_some() => {
            format!(" It is answered by {}.", words::first_moves(answer))
        }
        answer => format!(" Expect {}.", words::first_moves(answer)),
    };
    let [score, top] = [chosen, rival].map(|each| game.score_text(each.score));
    let reply = reply.replace(" ....", " ...");
    match chosen.fault() {
        _ if all.iter().all(|each| each.score == chosen.score) => {
            format!("{mv} is as good as any move ({score}).{reply}")
        }
        _ if chosen.score == all[0].score && chosen.score == rival.score => {
            format!("{mv} is one of the best moves ({score}), and so is {other}.{reply}")
        }
        _ if *chosen == all[0] => {
            format!("{mv} ({score}) is the best move; the next is {other} ({top}).{reply}")
        }
        None => format!("{mv} ({score}) is close to the best, {other} ({top}).{reply}"),
        Some(fault) => {
            let article = if fault == Fault::Inaccuracy { "an" } else { "a" };
            let fault = console.paint(BAD, name(fault));
            format!("{mv} ({score}) is {article} {fault}; {other} ({top}) is better.{reply}")
        }
    }
}

/// The faulty moves of a game, each as JSON and as a line of text. Each move gets `limits`.
pub(crate) fn review(
    played: &AnyMatch,
    limits: &Limits,
    console: &Console,
) -> Result<Vec<(Value, String)>> {
    let (mut position, mut faults) = (played.fork(), Vec::new());
    let progress = Progress::new("Reviewing");
    while position.undo().is_some() {}
    for (ply, mv) in (1..).zip(played.history()).take_while(|_| !limits.is_cancelled()) {
        progress.count(ply, "moves");
        if let Some(seat) = position.status().mover().filter(|_| position.legal_moves().len() > 1) {
            let both = position.review(&mv, limits)?;
            let [best, made] = &both;
            if made.fault().is_some() {
                let mut object = to_json(made);
                (object["ply"], object["by"]) = (ply.into(), seat.index().into());
                object["better"] = to_json(best);
                let (side, verdict) =
                    (words::side(played, seat), judgement(played, made, &both, console));
                faults.push((object, format!("{ply}. {side}: {verdict}")));
            }
        }
        position.play(&mv)?;
    }
    Ok(faults)
}
