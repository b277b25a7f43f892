//! Monte Carlo tree search that a model guides, as in AlphaZero.
//!
//! It works on the erased game alone, as its time goes into observations and the model.

mod halving;
mod model;
mod node;
mod noise;
mod options;
mod self_play;
mod tree;

use counterplay_core::erased::{AnyGame, AnyMove};
use counterplay_core::{Budget, Error, Game, Limits, Match, Result, Rng, Stop};

use crate::engine::paced;
use crate::{Encoder, Engine, Report, Score};
use halving::Allowance;
pub use model::{Batch, Model, Prediction};
use node::Node;
pub use options::PuctOptions;
pub use self_play::{Examples, SelfPlay};
use tree::Tree;

const DEFAULT_SIMULATIONS: u64 = 800;
/// Keeps the sum of a node's visits within 32 bits.
const MOST_SIMULATIONS: u64 = 1 << 31;
const DEFAULT_MEMORY: usize = 256 << 20;

/// MCTS with your own [`Model`], whose policy steers the search and whose values stand in for
/// playouts. It fits any game without secrets. [`Limits::nodes`] counts simulations.
///
/// ```
/// use counterplay_core::{Limits, Match};
/// use counterplay_games::tictactoe::TicTacToe;
/// use counterplay_search::{Batch, Encoder, Engine, Prediction, Puct};
///
/// let mut position = Match::new(TicTacToe::new(3, 3, 3)?);
/// position.play_list("a1 b1 a2")?;
/// // It has no policy, and calls every position level for both seats.
/// let model = |batch: &Batch| {
///     Ok(Prediction { policies: None, values: Some(vec![0.0; 2 * batch.rows]) })
/// };
/// let mut engine = Puct::new(Encoder::new(&position)?, model, 1);
/// let report = engine.search(&position, &Limits::none().with_nodes(400))?;
/// assert_eq!(position.move_name(report.visits[0].0), "a3");
/// # Ok::<(), counterplay_core::Error>(())
/// ```
pub struct Puct {
    encoder: Encoder,
    model: Box<dyn Model>,
    options: PuctOptions,
    rng: Rng,
}

impl Puct {
    /// An engine with the default options.
    pub fn new(encoder: Encoder, model: impl Model + 'static, seed: u64) -> Puct {
        let (model, options) = (Box::new(model), PuctOptions::default());
        Puct { encoder, model, options, rng: Rng::new(seed) }
    }

    /// Sets the options. Fails if one is out of range.
    pub fn with_options(self, options: PuctOptions) -> Result<Puct> {
        options.check().map(|()| Puct { options, ..self })
    }

    /// From here on it behaves as one that was just built with `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.rng = Rng::new(seed);
    }

    fn require_fit(&self, position: &Match<AnyGame>) -> Result<()> {
        if position.has_secrets() {
            return Err(Error::unsupported(
                "a search with a model would see this game's secrets, and so cheat; the players \
                 ismcts, pimc and level:N fit it",
            ));
        }
        self.encoder.require_fit(position.game()).map(drop)
    }

    fn answer(&mut self, position: &Match<AnyGame>, limits: &Limits) -> Result<Report<AnyMove>> {
        self.require_fit(position)?;
        let mut own = paced(limits);
        let wanted = own.nodes.take().into_iter().chain(self.options.simulations).min();
        let unlimited = if own.time.is_some() { MOST_SIMULATIONS } else { DEFAULT_SIMULATIONS };
        let mut simulations = wanted.unwrap_or(unlimited).min(MOST_SIMULATIONS);
        let (budget, mut pending) = (Budget::start(&own), Vec::new());
        let (terms, mut first) = ((&**position.game(), &self.encoder, &self.options), None);
        // Where the tree ends in the middle of a move, the policy alone chooses each further part.
        loop {
            let mut tree = Tree::new(terms, position, &pending, limits.depth, self.rng.fork())?;
            let stop = run(&mut tree, (&mut *self.model, terms.1, terms.2), simulations, &budget)?;
            let chosen = tree.choose();
            let line = line(&tree.nodes, chosen, &mut pending);
            let root = tree.root();
            let (value, visits, depth, nodes, stop) = first.take().unwrap_or_else(|| {
                let depth = tree.nodes.iter().map(|node| node.ply).max().unwrap_or(0);
                let value = root.edges[chosen].mean().unwrap_or_else(|| root.mean());
                (value, visits(&tree.nodes), depth, tree.simulations, stop)
            });
            if let Some(&best) = line.first() {
                let (score, elapsed) = (Score::Expected(value.into()), budget.elapsed());
                let report =
                    Report { score, line, depth, nodes, elapsed, stop, ..Report::new(best) };
                return Ok(report.with_visits(visits));
            }
            (first, simulations) = (Some((value, visits, depth, nodes, stop)), 0);
        }
    }
}

/// Searches until a limit is reached. The root is judged whatever the limits are.
fn run(
    tree: &mut Tree,
    (model, encoder, options): (&mut dyn Model, &Encoder, &PuctOptions),
    simulations: u64,
    budget: &Budget,
) -> Result<Stop> {
    let (limits, mut meter, mut batch) = (budget.limits(), budget.meter(), Batch::default());
    loop {
        let time_used = limits.time.map_or(0.0, |time| budget.elapsed().div_duration_f64(time));
        let before = tree.simulations;
        // Many virtual losses in a young tree would spread the visits evenly, whatever the values.
        let most = options.batch.min(1 + before as usize / 4);
        batch.clear();
        tree.gather(&mut batch, most, Allowance { simulations, time_used })?;
        tree.absorb(&predict(model, &batch, encoder)?, &mut 0);
        if let Err(stop) = (before..tree.simulations).try_for_each(|_| meter.tick()) {
            return Ok(stop);
        } else if tree.simulations >= simulations {
            return Ok(Stop::Nodes);
        } else if budget.is_overdue() {
            return Ok(if limits.is_cancelled() { Stop::Cancelled } else { Stop::Time });
        } else if tree.bytes >= limits.memory.unwrap_or(DEFAULT_MEMORY) {
            return Ok(Stop::Memory);
        }
    }
}

fn predict(model: &mut dyn Model, batch: &Batch, encoder: &Encoder) -> Result<Prediction> {
    if batch.rows == 0 {
        return Ok(Prediction::default());
    }
    let prediction = model.predict(batch)?;
    prediction.check(batch, encoder).map(|()| prediction)
}

/// The whole moves from the root's edge `chosen` on, by the most visits, up to the first chance
/// move. The actions that complete no move are added to `pending`.
fn line(nodes: &[Node], chosen: usize, pending: &mut Vec<usize>) -> Vec<AnyMove> {
    let (mut line, mut edge) = (Vec::new(), &nodes[0].edges[chosen]);
    loop {
        match edge.mv {
            Some(mv) => line.push(mv),
            None => pending.push(edge.action),
        }
        let next = edge.child.map(|child| &nodes[child]).filter(|it| it.status.mover().is_some());
        match next.map(|node| &node.edges[node.most_visited()]) {
            Some(best) if best.visits > 0 => edge = best,
            _ => return line,
        }
    }
}

/// The visits of each whole move at the root.
fn visits(nodes: &[Node]) -> Vec<(AnyMove, u64)> {
    let edges = nodes.iter().filter(|node| node.ply == 0).flat_map(|node| &node.edges);
    edges.filter_map(|edge| Some((edge.mv?, edge.visits.into()))).collect()
}

impl<G: Game> Engine<G> for Puct {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        let report = self.answer(&position.erased(None), limits)?;
        let typed =
            report.with_moves(report.best.get(), report.line.iter().map(AnyMove::get).collect());
        Ok(typed.with_visits(report.visits.iter().map(|(mv, visits)| (mv.get(), *visits))))
    }
}
