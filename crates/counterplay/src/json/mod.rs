//! Results as JSON, in the one shape that the command, Python, JavaScript and C all give. This is
//! no part of the Rust interface.

#![allow(missing_docs)]

#[cfg(feature = "arena")]
pub mod arena;
pub mod secrets;

use std::time::Duration;

use serde_json::{Value, json};

use crate::Stop;
use crate::equilibrium::{Equilibrium, Options, Strategy, Summary};
use crate::explain::{Explanation, Worksheet};
use crate::models::Milestone;
use crate::players::AnySolver;
use crate::players::board::variant_name;
#[cfg(feature = "puzzle")]
use crate::puzzle::{
    Outcome,
    catalog::{Answer, Instance},
};
use crate::search::{Report, Score};
use crate::{AnyMatch, Limits, Result, Seat, Status};

fn outcome(score: Score) -> String {
    score.outcome().map_or("unknown".to_owned(), |known| known.to_string())
}

fn plies(score: Score) -> Option<u32> {
    match score {
        Score::Decided { plies, .. } | Score::AtLeast { plies, .. } => plies,
        _ => None,
    }
}

/// A score in JSON, and its kind.
pub fn score(score: Score) -> (Value, &'static str) {
    match score {
        Score::Decided { .. } => (score.exact().into(), "exact"),
        Score::AtLeast { outcome, margin, .. } => {
            (margin.unwrap_or(outcome.sign()).into(), "bound")
        }
        Score::Points(points) => (points.into(), "points"),
        Score::Expected(payoff) => (payoff.into(), "expected"),
        _ => (Value::Null, "unknown"),
    }
}

/// A number in JSON; a whole one without `.0`.
pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e18 {
        (number as i64).into()
    } else {
        number.into()
    }
}

pub fn to_move(game: &AnyMatch) -> Value {
    match game.status() {
        Status::Turn(seat) => seat.index().into(),
        Status::Chance => "chance".into(),
        _ => Value::Null,
    }
}

/// Each seat's name and colour.
pub fn sides(game: &AnyMatch) -> Value {
    let sides = Seat::all(game.seats()).map(|seat| game.side(seat));
    sides.map(|side| json!({"side": side.name, "tint": variant_name(side.tint)})).collect()
}

pub fn report(report: &Report<String>) -> Value {
    let (score, kind) = score(report.score);
    let visits = report.visits.iter().map(|(name, count)| (name.clone(), Value::from(*count)));
    json!({
        "best": report.best,
        "score": score,
        "score_kind": kind,
        "outcome": outcome(report.score),
        "plies": plies(report.score),
        "proven": report.proven,
        "line": report.line,
        "depth": report.depth,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
        "stop": report.stop.to_string(),
        "reason": report.reason,
        "budget_reached": report.budget_reached,
        "visits": Value::Object(visits.collect()),
    })
}

/// The report on the best move, with those on all as its `lines`. Null if there are none.
pub fn lines(reports: &[Report<String>]) -> Value {
    let Some(mut object) = reports.first().map(report) else { return Value::Null };
    object["lines"] = reports.iter().map(report).collect();
    object
}

pub fn verdict(score: Score, nodes: u64, time: Duration, stop: Stop) -> Value {
    let (outcome, value) = match score {
        // The solver gives a payoff only for a draw that pays the seats differently.
        Score::Expected(payoff) => ("draw".to_owned(), number(payoff)),
        _ => (outcome(score), score.exact().into()),
    };
    json!({
        "outcome": outcome,
        "score": value,
        "plies": plies(score),
        "nodes": nodes,
        "seconds": time.as_secs_f64(),
        "stop": stop.to_string(),
    })
}

/// A verdict with its move and line.
fn proof(report: &Report<String>) -> Value {
    let mut object = verdict(report.score, report.nodes, report.elapsed, report.stop);
    (object["best"], object["line"]) = (json!(report.best), json!(report.line));
    object
}

/// Solves a position. A finished game has a verdict too, but no move.
pub fn solve(mut solver: AnySolver, position: &AnyMatch, limits: &Limits) -> Result<Value> {
    if !position.status().is_over() {
        return Ok(proof(&solver.best(position, limits)?));
    }
    let found = solver.solve(position, limits)?;
    let mut object = verdict(found.score, found.nodes, found.elapsed, found.stop);
    (object["best"], object["line"]) = (Value::Null, Value::Null);
    Ok(object)
}

fn summary(summary: &Summary, information_sets: usize) -> Value {
    json!({
        "algorithm": summary.algorithm,
        "value": summary.value,
        "exploitability": summary.exploitability,
        "information_sets": information_sets,
        "iterations": summary.iterations,
    })
}

pub fn equilibrium(found: &Equilibrium) -> Value {
    let mut object = summary(&found.summary, found.information_sets);
    object["seconds"] = found.elapsed.as_secs_f64().into();
    object["stop"] = found.stop.to_string().into();
    object
}

/// Looks for an equilibrium on the terms that a script gives.
pub fn find_equilibrium(
    game: &AnyMatch,
    algorithm: Option<&str>,
    exploitability: Option<f64>,
    seed: u64,
    limits: Limits,
) -> Result<Equilibrium> {
    let mut options = Options::default();
    options.algorithm = algorithm.map(str::parse).transpose()?.unwrap_or_default();
    (options.exploitability, options.seed, options.limits) = (exploitability, seed, limits);
    game.equilibrium(&options, &mut |_| {})
}

pub fn strategy(strategy: &Strategy) -> Value {
    let mut object = summary(&strategy.summary, strategy.decisions().len());
    object["curve"] = json!(strategy.summary.curve);
    object["strategy"] = json!(strategy.decisions());
    object
}

#[cfg(feature = "plan")]
pub fn validity(verdict: &crate::plan::Verdict) -> Value {
    use crate::plan::Verdict::{Invalid, Valid};
    match verdict {
        Valid { cost } => json!({"valid": true, "cost": cost}),
        Invalid { step, reason } => json!({"valid": false, "step": step, "reason": reason}),
    }
}

pub fn explanation(found: &Explanation) -> Value {
    json!({
        "algorithm": found.algorithm,
        "value": found.value.map(number),
        "best": found.best,
        "line": found.line,
        "depth": found.depth,
        "nodes": found.nodes,
        "leaves_visited": found.leaves_visited,
        "leaves_pruned": found.leaves_pruned,
        "leaves": found.leaves.iter().copied().map(number).collect::<Vec<_>>(),
        "stop": found.stop.to_string(),
    })
}

pub fn comparison(first: &Explanation, second: Option<&Explanation>) -> Value {
    let mut object = explanation(first);
    if let Some(second) = second {
        object["compared"] = explanation(second);
        object["nodes_saved"] = (first.nodes as i64 - second.nodes as i64).into();
    }
    object
}

pub fn worksheet(sheet: &Worksheet) -> Value {
    let [exercise, answers] =
        [&sheet.exercise, &sheet.answers].map(|text| text.parse::<Value>().unwrap_or_default());
    json!({"student": sheet.student, "exercise": exercise, "answers": answers})
}

pub fn milestone(point: Milestone, seats: usize) -> Value {
    let Milestone { games, moves, seconds, score, lead, .. } = point;
    let mut object = json!({"games": games, "moves": moves, "seconds": seconds, "score": score});
    if let Some(lead) = lead {
        object[if seats == 1 { "gain" } else { "elo" }] = lead.value.into();
        (object["low"], object["high"]) = (lead.low.into(), lead.high.into());
        object["trials"] = lead.games.into();
    }
    object
}

#[cfg(feature = "puzzle")]
pub fn puzzle(instance: &Instance, answer: &Answer) -> Value {
    let mut object = json!({
        "solved": answer.outcome == Outcome::Solved,
        "cost": answer.cost.map(number),
        "steps": answer.steps,
        "optimal": answer.optimal,
        "expanded": answer.expanded,
        "outcome": answer.outcome.to_string(),
        "stop": answer.stop.to_string(),
        "algorithm": answer.algorithm.to_string(),
        "stored": answer.stored,
        "seconds": answer.elapsed.as_secs_f64(),
    });
    if answer.outcome != Outcome::Solved {
        object["reason"] = answer.verdict().into();
    }
    if let Some(count) = answer.solutions {
        let listed = answer.listed.iter();
        object["solutions"] = count.into();
        object["listed"] =
            listed.map(|(steps, cost)| json!({"steps": steps, "cost": number(*cost)})).collect();
    }
    if let Some(line) = instance.line() {
        object["input_line"] = line.into();
    }
    if let Some(length) = instance.expected() {
        object["expected"] = number(length);
    }
    object
}

#[cfg(feature = "plan")]
pub fn plan(task: &crate::plan::Task, report: &crate::plan::Report, optimal: bool) -> Value {
    let plan = report.plan.as_ref();
    json!({
        "solved": plan.is_some(),
        "cost": plan.map(|plan| plan.cost),
        "steps": plan.map_or(&[][..], |plan| &plan.steps),
        "optimal": optimal && plan.is_some(),
        "stop": report.stop.to_string(),
        "facts": task.facts(),
        "actions": task.actions(),
        "expanded": report.expanded,
        "nodes": report.nodes,
        "seconds": report.elapsed.as_secs_f64(),
    })
}
