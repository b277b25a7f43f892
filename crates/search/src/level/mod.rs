//! Difficulty levels for any game.

mod shallow;

use std::time::Duration;

use counterplay_core::{
    Budget, Builtin, Error, ErrorKind, Evaluator, Game, Limits, Match, Repetition, Result, Rng,
    Shape, Stop,
};

use crate::engine::{CurrentGame, root_moves, turn};
use crate::engines::{Fit, Options, Purpose, Row, default_for, for_trained};
use crate::{Engine, MctsOptions, Report, Selectivity};
use shallow::{Attention, ShallowSearch};

/// Builds the engine of a row, for `G`.
type Build<G, E> = dyn Fn(&Row, &Options, E) -> Box<dyn Engine<G>> + Send;

/// What one level may spend on a move.
struct Strength {
    /// Set where the level uses the shallow search.
    attention: Option<Attention>,
    /// The most plies, in most games and in [very wide](VERY_WIDE) ones.
    depths: Option<[u32; 2]>,
    nodes: u64,
    playouts: u64,
    /// Positions that the solver may generate, before anything else is tried.
    proof: u64,
}

const STRENGTHS: [Strength; 5] = {
    const fn shallow_level(own_moves: f64, replies: f64, most: f64, playouts: u64) -> Strength {
        let attention = Some(Attention { own_moves, replies, most });
        Strength { attention, depths: None, nodes: 0, playouts, proof: 0 }
    }
    [
        shallow_level(0.35, 0.25, 16.0, 8),
        shallow_level(0.8, 0.75, 64.0, 60),
        Strength { attention: None, depths: Some([4, 1]), nodes: 5_000, playouts: 500, proof: 0 },
        Strength {
            attention: None,
            depths: Some([8, 2]),
            nodes: 60_000,
            playouts: 4_000,
            proof: 0,
        },
        Strength {
            attention: None,
            depths: None,
            nodes: 1_000_000,
            playouts: 40_000,
            proof: 1_500_000,
        },
    ]
};

/// Levels count nodes, so that they are equally strong on any machine. This keeps a game with very
/// slow rules playable.
const MAX_TIME: Duration = Duration::from_secs(5);
/// With more moves a turn than this, a full-width search gains too little from a level's nodes.
/// With fewer, a guided one reaches level 4's depth with most of them unspent, and is too weak.
const WIDE: f64 = 16.0;
/// With more than this, even level 5 sees only a few plies. The first two gain the most by far, so
/// levels 3 and 4 get one each.
const VERY_WIDE: f64 = 100.0;
const LONGEST_PROBE: usize = 100;
const MEMORY: usize = 32 << 20;

/// An opponent of a chosen strength, from 1 to 5, for any game.
///
/// Levels 1 and 2 look one move and its answer ahead, and overlook some of both. Levels 3 to 5
/// search ever further with the engine that fits the game, and level 5 plays perfectly wherever the
/// solver is quick. A game without an estimate is judged by playouts. In a game with secrets,
/// every level is [`Ismcts`](crate::Ismcts) with its own number of playouts.
pub struct Level<G: Game, E = Builtin> {
    strength: &'static Strength,
    rng: Rng,
    evaluator: E,
    options: Options,
    current: CurrentGame<G>,
    fitted: Option<Engines<G>>,
}

/// The engines that fit one game.
struct Engines<G: Game> {
    shape: Shape,
    engine: Box<dyn Engine<G>>,
    solver: Option<Box<dyn Engine<G>>>,
}

impl<G: Game> Level<G> {
    /// Level `number`, from 1 to 5. The same seed plays the same games.
    pub fn new(number: u8, seed: u64) -> Result<Self> {
        let strength = usize::from(number).checked_sub(1).and_then(|index| STRENGTHS.get(index));
        let refusal =
            || Error::bad_spec(format!("levels run from 1 to 5, and {number} is not one"));
        Ok(Self {
            strength: strength.ok_or_else(refusal)?,
            rng: Rng::new(seed),
            evaluator: Builtin,
            options: Options { noisy: true, ..Options::default() },
            current: CurrentGame::none(),
            fitted: None,
        })
    }
}

impl<G: Game, E: Evaluator<G> + 'static> Level<G, E> {
    /// Judges unfinished positions with `evaluator`.
    pub fn with_evaluator<F: Evaluator<G>>(self, evaluator: F) -> Level<G, F> {
        let Level { strength, rng, options, current, .. } = self;
        Level { strength, rng, evaluator, options, current, fitted: None }
    }

    /// Sets the options for when it searches with [`AlphaBeta`](crate::AlphaBeta).
    #[must_use]
    pub fn with_selectivity(self, selectivity: Selectivity) -> Self {
        Self { options: Options { selectivity, ..self.options }, fitted: None, ..self }
    }

    /// Sets the options for when it searches with [`Mcts`](crate::Mcts).
    #[must_use]
    pub fn with_mcts_options(self, mcts_options: MctsOptions) -> Self {
        Self { options: Options { mcts: mcts_options, ..self.options }, fitted: None, ..self }
    }

    /// Searches on this many threads, which makes it quicker rather than stronger.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { options: Options { threads, ..self.options }, fitted: None, ..self }
    }

    #[doc(hidden)]
    #[must_use]
    pub fn with_options(self, options: Options) -> Self {
        Self { options: Options { noisy: true, ..options }, fitted: None, ..self }
    }

    /// The level with its engines from `build`, so that none is compiled for `G` on its account.
    #[doc(hidden)]
    pub fn built_by(self, build: Box<Build<G, E>>) -> Box<dyn Engine<G>> {
        Box::new(BuiltBy(self, build))
    }

    fn fit(&mut self, build: &Build<G, E>, mut shape: Shape, game: &G) -> Engines<G> {
        shape.estimates |= self.evaluator.is_custom();
        let mut options =
            Options { seed: self.rng.bits(), ..self.options }.suiting::<G>(&self.evaluator);
        if options.selectivity == Selectivity::NONE
            && shape.branching > WIDE
            && !has_noisy_moves(game)
        {
            options.selectivity = Selectivity::GUIDED;
        }
        let build = |row| build(row, &options, self.evaluator.clone());
        let solvable = Fit::Duel.admits(shape)
            && game.repetition() == Repetition::Allowed
            && self.strength.proof > 0;
        let is_trained = self.evaluator.predicts_payoffs();
        let row = if is_trained { for_trained(shape) } else { default_for(shape, Purpose::Play) };
        shape.estimates &= row.evaluates;
        let engine = build(row);
        Engines { shape, engine, solver: solvable.then(|| build(&Row::SOLVER)) }
    }

    fn search_by(
        &mut self,
        build: &Build<G, E>,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        let budget =
            Budget::start(&limits.and(&Limits::none().with_time(MAX_TIME).with_memory(MEMORY)));
        turn(position)?;
        let game = &**position.game();
        let mut fitted = match (self.current.replaced_by(position.game()), self.fitted.take()) {
            (false, Some(fitted)) if fitted.shape.secrets == position.has_secrets() => fitted,
            _ => {
                let mut shape = Shape::of(game, position.state());
                shape.secrets = position.has_secrets();
                self.fit(build, shape, game)
            }
        };
        let mut report = self.think(&mut fitted, position, &budget.rest(), progress);
        // The probe is a sample, and may have missed a rare chance move.
        if report.as_ref().is_err_and(|error| error.kind() == ErrorKind::Unsupported) {
            fitted.shape.chance = true;
            fitted = self.fit(build, fitted.shape, game);
            report = self.think(&mut fitted, position, &budget.rest(), progress);
        }
        self.fitted = Some(fitted);
        report
    }

    fn think(
        &mut self,
        fitted: &mut Engines<G>,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        if fitted.shape.secrets {
            let effort = Limits::none().with_nodes(self.strength.playouts);
            let found = fitted.engine.search_with(position, &limits.and(&effort), progress)?;
            return Ok(Report { budget_reached: share_reached(&found, &effort), ..found });
        }
        let (seat, mut moves) = root_moves(position)?;
        let (strength, shape) = (self.strength, fitted.shape);
        let mut effort = Limits::none().with_nodes(if shape.estimates {
            strength.nodes
        } else {
            strength.playouts
        });
        let depths = strength.depths.filter(|_| shape.estimates);
        effort.depth = depths.map(|depths| depths[usize::from(shape.branching > VERY_WIDE)]);
        let budget = Budget::start(limits);
        let (mut spent, mut solved, mut first_share) = (0, None, None);
        let report = if let Some(attention) = strength.attention {
            self.rng.shuffle(&mut moves);
            if !shape.estimates {
                let favourite = fitted.engine.search(position, &limits.and(&effort))?;
                first_share = share_reached(&favourite, &effort);
                if let Some(place) = moves.iter().position(|&mv| mv == favourite.best) {
                    moves[..=place].rotate_right(1);
                }
            }
            let search = ShallowSearch::new(attention, seat, &mut self.rng);
            search.choose(position, &moves, &mut self.evaluator, &budget)?
        } else {
            if let Some(solver) = &mut fitted.solver {
                let share = share_for_proof(limits, strength, shape);
                let attempt = solver.search(position, &share)?;
                if attempt.proven {
                    return Ok(attempt);
                }
                (spent, first_share) = (attempt.nodes, share_reached(&attempt, &share));
                solved = attempt.score.outcome().map(|_| attempt);
            }
            let mut rest = budget.rest();
            rest.nodes = rest.nodes.map(|nodes| nodes.saturating_sub(spent));
            let found = fitted.engine.search_with(position, &rest.and(&effort), progress)?;
            let found = Report { budget_reached: share_reached(&found, &effort), ..found };
            // The solver knows who wins, and only a proof of the payoff knows better.
            match solved.filter(|_| !found.proven) {
                Some(mut solved) => {
                    solved.leave_size_open();
                    Report { nodes: found.nodes, budget_reached: found.budget_reached, ..solved }
                }
                None => found,
            }
        };
        let least = report.budget_reached.into_iter().chain(first_share).reduce(f64::min);
        let budget_reached = least.filter(|_| !report.proven);
        Ok(Report {
            nodes: report.nodes + spent,
            elapsed: budget.elapsed(),
            budget_reached,
            ..report
        })
    }
}

/// Whether the game names its own tactics, as one random game shows.
fn has_noisy_moves<G: Game>(game: &G) -> bool {
    let (mut state, mut rng, mut moves) = (game.start(), Rng::new(0), Vec::new());
    for _ in 0..LONGEST_PROBE {
        if game.status(&state).mover().is_none() {
            break;
        }
        moves.clear();
        game.noisy_moves(&state, &mut moves);
        if !moves.is_empty() {
            return true;
        }
        game.moves(&state, &mut moves);
        let Some(&mv) = moves.get(rng.below(moves.len().max(1))) else { break };
        game.play(&mut state, mv);
    }
    false
}

/// How much of its `effort` a search spent, if time ended it first.
fn share_reached<M>(report: &Report<M>, effort: &Limits) -> Option<f64> {
    let share = report.nodes as f64 / effort.nodes? as f64;
    (report.stop == Stop::Time && share < 1.0).then_some(share)
}

/// A third of the limits at most, so that a failed proof leaves room for a search.
fn share_for_proof(limits: &Limits, strength: &Strength, shape: Shape) -> Limits {
    let mut share = limits.clone();
    share.nodes = limits.nodes.map(|nodes| nodes / 3);
    share.time = limits.time.into_iter().chain(limits.pace).min().map(|time| time / 3);
    share.and(&Limits::none().with_nodes((strength.proof as f64 / shape.branching.max(4.0)) as u64))
}

impl<G: Game, E: Evaluator<G> + 'static> Engine<G> for Level<G, E> {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        let build = |wanted: &Row, options: &Options, evaluator| {
            let row = Row::ALL.into_iter().find(|row: &Row<G, E>| row.name == wanted.name);
            (row.expect("a level asks only for engines of the table").build)(options, evaluator)
        };
        self.search_by(&build, position, limits, progress)
    }

    fn clear(&mut self) {
        self.fitted = None;
    }
}

struct BuiltBy<G: Game, E>(Level<G, E>, Box<Build<G, E>>);

impl<G: Game, E: Evaluator<G> + 'static> Engine<G> for BuiltBy<G, E> {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        self.0.search_by(&self.1, position, limits, progress)
    }

    fn clear(&mut self) {
        self.0.fitted = None;
    }
}
