//! `analyze`: what a player thinks of a position.

use std::path::PathBuf;

use counterplay::notation::printable;
use counterplay::players::Request;
use counterplay::search::Report;
use counterplay::{AnyMatch, Registry, Result};
use serde_json::json;

use crate::console::{Console, Exit};
use crate::options::{LimitArgs, parse_threads};
use crate::positions::{Positions, Reply};
use crate::progress::Progress;
use crate::words;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    pub(super) positions: Positions,
    /// Who searches, such as `alphabeta:depth=8` or `mcts:time=1s` [default: an engine that fits]
    #[arg(long, value_name = "SPEC")]
    player: Option<String>,
    /// Have the search judge by this file, which `train` wrote
    #[arg(long, value_name = "FILE")]
    pub(super) weights: Option<PathBuf>,
    /// Give the best N moves, each with its score and line; the limits hold for them together
    #[arg(long, alias = "multipv", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    lines: Option<u32>,
    /// Look at most this many moves ahead
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Search on this many threads, unless the player's spec says otherwise
    #[arg(long, value_name = "N", default_value = "1", value_parser = parse_threads)]
    threads: usize,
    /// The seed of the player's randomness
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
}

pub(crate) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    let game = registry.start(&args.positions.game)?;
    let spec = args.player.as_deref().unwrap_or_else(|| game.fitting_engine());
    let mut player = game.player_with_threads(spec, args.seed, args.threads)?;
    let mut limits = args.limits.get();
    limits.depth = args.depth;
    args.positions.answer_each(&game, console, |position| {
        let progress = Progress::new("Searching");
        let request = Request::new(progress.watch(&limits));
        let lines = match args.lines {
            Some(count @ 2..) => {
                let tell =
                    &mut |all: &[_]| all.iter().take(1).for_each(|best| progress.report(best));
                player.best_lines(position, &request, count as usize, tell)?
            }
            _ => {
                let tell = &mut |found: &Report<String>| progress.report(found);
                Vec::from_iter(player.choose_with(position, &request, tell)?.into_report())
            }
        };
        let Some(best) = lines.first() else { return Ok(resignation()) };
        let mut reply = reply(best);
        if args.lines.is_some() {
            reply.json = counterplay::json::lines(&lines);
            reply.fields.extend(rows(position, &lines));
        }
        Ok(reply)
    })
}

/// Each move's rank, score and line.
fn rows(game: &AnyMatch, lines: &[Report<String>]) -> Vec<(&'static str, String)> {
    let scores: Vec<_> = lines.iter().map(|line| game.score_text(line.score)).collect();
    let width = scores.iter().map(|score| score.chars().count()).max().unwrap_or(0);
    let digits = lines.len().to_string().len();
    let row = |(at, line): (usize, &Report<String>)| {
        let (rank, moves) = (at + 1, words::first_moves(&line.line));
        let label = if at == 0 { "lines" } else { "" };
        (label, format!("{rank:digits$}. {:width$}  {moves}", scores[at]))
    };
    lines.iter().enumerate().map(row).collect()
}

fn resignation() -> Reply {
    let json = json!({"best": null, "resigned": true});
    Reply { exit: Exit::No, json, fields: vec![("best", "none; the player resigns".to_owned())] }
}

fn reply(report: &Report<String>) -> Reply {
    let effort = words::effort(report.nodes, report.elapsed, report.stop);
    let mut fields = vec![
        ("best", printable(&report.best)),
        ("score", format!("{}{}", report.score, if report.proven { ", proven" } else { "" })),
        ("line", words::moves(&report.line)),
        ("search", format!("depth {}, {effort}", report.depth)),
    ];
    fields.extend(report.reason.as_deref().map(|reason| ("why", printable(reason))));
    fields.extend(report.budget_reached.map(|share| ("level", words::short_of_budget(share))));
    Reply { exit: Exit::Done, json: counterplay::json::report(report), fields }
}
