//! Self-play by short alpha-beta searches, for a game whose hooks name its tactics.
//!
//! Quiescence search then resolves the exchanges, so the network need only learn quiet positions.
//! Each learns the λ-return of the searched values that followed it.

use counterplay_core::erased::AnyGame;
use counterplay_core::{Game, Match, Meter, Rng, Seat};
use counterplay_models::nnue::Senses;
use counterplay_search::bestfirst::Halt;
use counterplay_search::erased::AnyEngine;

use super::recipe::Recipe;
use super::replay::Recorder;
use crate::searcher::points;

/// The depth follows the position, so that a search takes about this many nodes. A limit on nodes
/// would waste each search's last round.
const NODES: u64 = 200;
/// The fewest random moves at the start. There are up to twice as many.
const OPENING: usize = 6;
/// A game ends once a search finds this share of a certain win.
const DECIDED: f32 = 0.995;

/// Plays one game, and returns the number of its moves.
pub(super) fn play(
    (start, recipe): (&Match<AnyGame>, &Recipe),
    (mut engine, senses): (AnyEngine, &Senses),
    meter: &mut Meter,
    recorder: &mut Recorder,
    rng: &mut Rng,
) -> Result<u64, Halt> {
    let (game, scale, mut position) = (&**start.game(), senses.scale, start.clone());
    for _ in 0..(OPENING + rng.below(OPENING + 1)).min(recipe.opening) {
        if position.play_random(rng).is_some() && position.status().is_over() {
            position.undo();
        }
    }
    let (mut steps, mut depth, mut to_come) = (Vec::new(), 2, scale.middle);
    while let Some(mover) = position.status().mover().filter(|_| steps.len() < recipe.longest) {
        let effort = meter.budget().limits().clone().with_depth(depth).with_nodes(25 * NODES);
        let report = engine.search(&position, &effort).map_err(Halt::Failed)?;
        (0..report.nodes.max(1)).try_for_each(|_| meter.tick()).map_err(Halt::Limit)?;
        let state = position.state();
        depth = report.depth + u32::from(2 * report.nodes < NODES);
        depth = depth.saturating_sub(u32::from(report.nodes > 2 * NODES)).max(1);
        let lead = scale.units(points(report.score).unwrap_or(0) as f32 / senses.points);
        to_come = scale.middle + scale.unit * if mover == Seat::FIRST { lead } else { -lead };
        let is_quiet = !game.in_danger(state) && !game.is_noisy(state, report.best);
        let explores = rng.fraction() < recipe.explore;
        let lambda = if explores { 0.0 } else { recipe.lambda };
        steps.push((is_quiet.then(|| state.clone()), to_come, lambda));
        if lead.abs() >= DECIDED {
            break;
        } else if explores {
            position.play_random(rng);
        } else {
            position.play(report.best).map_err(Halt::Failed)?;
        }
    }
    to_come = position.returns().map_or(to_come, |returns| returns[0] as f32);
    for (state, searched, lambda) in steps.iter().rev() {
        to_come = searched + lambda * (to_come - searched);
        state.iter().for_each(|state| recorder.add(game, state, &[to_come], rng));
    }
    Ok(steps.len() as u64)
}
