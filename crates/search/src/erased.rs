//! Engines for erased games: those that are compiled once, and typed ones that stand in for them.

use counterplay_core::erased::{AnyEvaluator, AnyGame, AnyMove};
use counterplay_core::{Builtin, Evaluator, Game, Limits, Match, Result};

use crate::engines::Options;
use crate::{
    Engine, Found, Minimax, Negamax, Observable, PlainAlphaBeta, PlainExpectimax, Report, Solution,
    Solver,
};

/// An engine for any game.
pub type AnyEngine = Box<dyn Engine<AnyGame>>;

/// A typed engine, for matches of the erased `G`. Types change once a search, and not once a node.
pub fn erase<G: Game>(engine: Box<dyn Engine<G>>) -> AnyEngine {
    Box::new(Typed { engine, copy: None })
}

/// A [`Solver`] for any game.
pub trait Solve: Engine<AnyGame> {
    /// See [`Solver::solve`].
    fn solve(&mut self, position: &Match<AnyGame>, limits: &Limits) -> Result<Solution>;
}

/// The solver that is compiled once.
pub fn solver(options: &Options, evaluator: AnyEvaluator) -> Box<dyn Solve> {
    Box::new(options.solver(evaluator))
}

/// The solver as compiled for `G`, beside the alpha-beta that takes an `E`.
pub fn typed_solver<G: Game, E: Evaluator<G> + 'static>(
    options: &Options,
    evaluator: E,
) -> Box<dyn Solve> {
    Box::new(Typed { engine: Box::new(options.solver::<G, E>(evaluator)), copy: None })
}

/// Builds a search that can be watched. It judges by the game's own estimates.
pub type Watch = fn(&Options) -> Box<dyn Observable<AnyGame>>;

/// [`Minimax`], to watch.
pub static MINIMAX: Watch = |_| Box::new(Minimax::new().with_evaluator(builtin()));
/// [`Negamax`], to watch.
pub static NEGAMAX: Watch = |_| Box::new(Negamax::new().with_evaluator(builtin()));
/// [`PlainAlphaBeta`], to watch.
pub static PLAIN_ALPHA_BETA: Watch = |_| Box::new(PlainAlphaBeta::new().with_evaluator(builtin()));
/// [`PlainExpectimax`], to watch.
pub static PLAIN_EXPECTIMAX: Watch = |_| Box::new(PlainExpectimax::new().with_evaluator(builtin()));
/// [`AlphaBeta`](crate::AlphaBeta), to watch.
pub static ALPHA_BETA: Watch = |options| Box::new(options.alpha_beta(builtin()));
/// [`Mcts`](crate::Mcts), to watch.
pub static MCTS: Watch = |options| Box::new(options.monte_carlo());
/// [`Ismcts`](crate::Ismcts), to watch.
pub static ISMCTS: Watch = |options| Box::new(options.information_set(builtin()));

fn builtin() -> AnyEvaluator {
    AnyEvaluator::new(Builtin)
}

struct Typed<G: Game, T: ?Sized> {
    engine: Box<T>,
    /// The match of the last search, which the next most likely continues.
    copy: Option<Match<G>>,
}

fn updated<'a, G: Game>(
    copy: &'a mut Option<Match<G>>,
    position: &Match<AnyGame>,
) -> Result<&'a Match<G>> {
    match copy {
        Some(copy) => copy.follow(position).map(|()| &*copy),
        None => Ok(copy.insert(Match::copy_of(position)?)),
    }
}

fn erased_report<G: Game>(report: &Report<G::Move>) -> Report<AnyMove> {
    let line = report.line.iter().map(|&mv| AnyMove::new(mv)).collect();
    let visits = report.visits.iter().map(|&(mv, count)| (AnyMove::new(mv), count));
    report.with_moves(AnyMove::new(report.best), line).with_visits(visits)
}

impl<G: Game, T: Engine<G> + ?Sized> Engine<AnyGame> for Typed<G, T> {
    fn search_with(
        &mut self,
        position: &Match<AnyGame>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<AnyMove>),
    ) -> Result<Report<AnyMove>> {
        let position = updated(&mut self.copy, position)?;
        let emit = &mut |report: &Report<G::Move>| progress(&erased_report::<G>(report));
        Ok(erased_report::<G>(&self.engine.search_with(position, limits, emit)?))
    }

    fn search_on(
        &mut self,
        position: &Match<AnyGame>,
        limits: &Limits,
        Found { best, points, depth }: Found<AnyMove>,
    ) -> Result<Report<AnyMove>> {
        let position = updated(&mut self.copy, position)?;
        let earlier = Found { best: best.get(), points, depth };
        Ok(erased_report::<G>(&self.engine.search_on(position, limits, earlier)?))
    }

    fn clear(&mut self) {
        self.engine.clear();
    }
}

impl Solve for Solver<AnyGame, AnyEvaluator> {
    fn solve(&mut self, position: &Match<AnyGame>, limits: &Limits) -> Result<Solution> {
        Solver::solve(self, position, limits)
    }
}

impl<G: Game, E: Evaluator<G>> Solve for Typed<G, Solver<G, E>> {
    fn solve(&mut self, position: &Match<AnyGame>, limits: &Limits) -> Result<Solution> {
        self.engine.solve(updated(&mut self.copy, position)?, limits)
    }
}
