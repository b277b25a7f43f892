//! The built-in engines, and the keys of each.

use counterplay_core::notation::quote;
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Game, Result};
use counterplay_learn::Exploiter;
use counterplay_models::Judge;
use counterplay_search::{
    Adversary, AlphaBeta, DuelEvaluator, Engine, Expectimax, Level, MaxN, Mcts, MctsOptions,
    Minimax, Negamax, Selectivity, Solver,
};

use super::fit::Context;
use crate::{EngineRequest, IS_LEAN};

type Built<G> = Result<Box<dyn Engine<G>>>;
type Build<G> = fn(&mut Spec, EngineRequest, &Context, Judge) -> Built<G>;

/// Each engine's name in specs, and how to build it.
pub(super) fn all<G: Game>() -> Vec<(&'static str, Build<G>)> {
    vec![
        ("level", level),
        ("minimax", |_, _, game, judge| {
            game.require_duel("minimax").and(Ok(Box::new(Minimax::new().with_evaluator(judge))))
        }),
        ("negamax", |_, _, game, judge| {
            game.require_duel("negamax").and(Ok(Box::new(Negamax::new().with_evaluator(judge))))
        }),
        ("alphabeta", alphabeta),
        ("solver", solver),
        ("expectimax", expectimax),
        ("maxn", |_, _, _, judge| Ok(Box::new(MaxN::new().with_evaluator(judge)))),
        ("mcts", mcts),
    ]
}

/// Whether a built-in engine judges unfinished positions.
pub(super) fn judges(engine: &str) -> bool {
    !matches!(engine, "solver" | "mcts")
}

fn level<G: Game>(
    spec: &mut Spec,
    request: EngineRequest,
    game: &Context,
    judge: Judge,
) -> Built<G> {
    let level = Level::new(level_number(spec)?, request.seed)?
        .with_evaluator(judge)
        .with_threads(request.threads)
        .with_selectivity(selectivity(&mut game.defaults("alphabeta")?)?)
        .with_mcts_options(MctsOptions::default().with_spec(&mut game.defaults("mcts")?)?);
    Ok(Box::new(level))
}

fn level_number(spec: &mut Spec) -> Result<u8> {
    let text = spec.bare_value();
    let number = text.as_deref().and_then(|text| text.parse().ok());
    number.filter(|number| (1..=5).contains(number)).ok_or_else(|| {
        let given = text.map_or(String::new(), |text| format!(", not {}", quote(&text)));
        Error::bad_spec(format!("the levels are level:1 to level:5{given}"))
    })
}

fn alphabeta<G: Game>(
    spec: &mut Spec,
    request: EngineRequest,
    game: &Context,
    judge: Judge,
) -> Built<G> {
    let (threads, selectivity) = (request.threads, selectivity(spec)?);
    if !IS_LEAN && spec.choice("chance", &[("refuse", false), ("adversary", true)])? {
        let engine = AlphaBeta::new().with_threads(threads).with_selectivity(selectivity);
        return Ok(Box::new(Adversary::new(engine.with_evaluator(DuelEvaluator(judge)))));
    }
    game.require_duel("alphabeta")?;
    let engine = AlphaBeta::new().with_threads(threads).with_selectivity(selectivity);
    if !IS_LEAN && spec.flag("exploit", false)? {
        return Ok(Box::new(Exploiter::new(Box::new(engine.with_evaluator(judge.clone())), judge)));
    }
    Ok(Box::new(engine.with_evaluator(judge)))
}

fn selectivity(spec: &mut Spec) -> Result<Selectivity> {
    Ok(spec.value("selectivity", str::parse)?.unwrap_or_default())
}

fn solver<G: Game>(_: &mut Spec, request: EngineRequest, game: &Context, _: Judge) -> Built<G> {
    game.require_duel("the solver")?;
    Ok(Box::new(Solver::new().with_threads(request.threads)))
}

fn expectimax<G: Game>(
    spec: &mut Spec,
    request: EngineRequest,
    game: &Context,
    judge: Judge,
) -> Built<G> {
    game.require_one_or_two("expectimax")?;
    let cutoff = spec.number("cutoff", 0.0, 0.0..=1.0)?;
    Ok(Box::new(
        Expectimax::new().with_evaluator(judge).with_threads(request.threads).with_cutoff(cutoff),
    ))
}

fn mcts<G: Game>(spec: &mut Spec, request: EngineRequest, _: &Context, _: Judge) -> Built<G> {
    let options = MctsOptions::default().with_spec(spec)?;
    Ok(Box::new(Mcts::new(request.seed).with_threads(request.threads).with_options(options)))
}
