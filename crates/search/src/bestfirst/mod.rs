//! Best-first minimax (Korf and Chickering), completed with proofs as in Cohen-Solal's.

mod tree;

use counterplay_core::{Budget, Builtin, Evaluator, Game, Limits, Match, Result, Rng, Seat, Stop};

use crate::engine::{paced, root_moves};
pub use crate::walk::Halt;
use crate::{Engine, Outcome, Report, Score};
pub use tree::{Edge, Node, Proof, Tree, Valuation};

const DEFAULT_MEMORY: usize = 256 << 20;
/// Enough to prefer the quicker of two wins, and too little to matter otherwise.
const DISCOUNT: f32 = 0.9999;

/// Best-first minimax, for games without chance: it always expands the end of the line that looks
/// best, so it goes deep where it matters and needs no move ordering. It trusts its evaluator, and
/// suits a trained one. With more than two players it is max-n.
///
/// [`Limits::nodes`] counts the positions that it judges.
pub struct BestFirst<G: Game, E = Builtin> {
    evaluator: E,
    rng: Rng,
    /// Kept for its memory.
    tree: Option<Tree<G>>,
}

impl<G: Game> BestFirst<G> {
    /// A search that uses the game's own estimates. The seed breaks ties.
    pub fn new(seed: u64) -> Self {
        BestFirst { evaluator: Builtin, rng: Rng::new(seed), tree: None }
    }
}

impl<G: Game, E> BestFirst<G, E> {
    /// Judges unfinished positions with `evaluator`.
    pub fn with_evaluator<F>(self, evaluator: F) -> BestFirst<G, F> {
        BestFirst { evaluator, rng: self.rng, tree: self.tree }
    }
}

impl<G: Game, E: Evaluator<G>> Engine<G> for BestFirst<G, E> {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        let own = paced(limits);
        let (budget, (mover, mut moves)) = (Budget::start(&own), root_moves(position)?);
        self.rng.shuffle(&mut moves);
        let (game, mut report) = (&**position.game(), Report::new(moves[0]));
        let width = if game.seats() == 2 { 1 } else { game.seats() };
        let is_capped = game.payoff_range().is_none_or(|(_, high)| high <= 1.0);
        let valuation = Valuation { width, middle: 0.0, discount: DISCOUNT, is_capped };
        let tree = self.tree.get_or_insert_with(|| Tree::new(valuation));
        tree.valuation = valuation;
        let (mut meter, memory) = (budget.meter(), limits.memory.unwrap_or(DEFAULT_MEMORY) / 2);
        let mut outcome = tree.plant(position, (mover, moves), &mut self.evaluator, &mut meter);
        report.depth = 1;
        while outcome.is_ok() && tree.proof(0) == Proof::Open {
            outcome = if limits.depth.is_some_and(|depth| report.depth >= depth) {
                Err(Halt::Limit(Stop::Depth))
            } else if tree.bytes() > memory {
                Err(Halt::Limit(Stop::Memory))
            } else {
                let depth = tree.descend(game, (0, 1), &mut self.evaluator, &mut meter);
                depth.map(|depth| report.depth = report.depth.max(depth))
            };
        }
        drop(meter);
        report.stop = match outcome {
            Ok(()) => Stop::Finished,
            Err(Halt::Limit(stop)) => stop,
            Err(Halt::Failed(error)) => return Err(error),
        };
        if !tree.nodes.is_empty() {
            let payoff = |seat| self.evaluator.expected_payoff(game, position.state(), seat);
            let has_turned = width == 1 && mover == Seat::SECOND;
            conclude(
                tree,
                game,
                Seat::all(2 * usize::from(has_turned)).map(payoff).sum(),
                &mut report,
            );
        }
        Ok(Report { nodes: budget.nodes(), elapsed: budget.elapsed(), ..report })
    }

    fn clear(&mut self) {
        self.tree = None;
    }
}

/// The move that was tried most is safer than one that has only just come out on top. The second of
/// two players gets the `sum` of both payoffs, less the first's.
fn conclude<G: Game>(tree: &Tree<G>, game: &G, sum: f64, report: &mut Report<G::Move>) {
    let Node { mover, ref edges, best, .. } = tree.nodes[0];
    let open = edges.clone().filter(|&edge| tree.edges[edge].proof == Proof::Open);
    let chosen = match tree.edges[best].proof {
        Proof::Open => open.max_by_key(|&edge| (tree.edges[edge].visits, edge == best)),
        _ => None,
    };
    let chosen = chosen.unwrap_or(best);
    let line =
        std::iter::successors(Some(chosen), |&edge| Some(tree.nodes[tree.child(edge)?].best));
    report.line = line.map(|edge| tree.edges[edge].mv).collect();
    report.best = report.line[0];
    report.score = match tree.proof(0) {
        Proof::Won(winner) if game.seats() == 2 => {
            let outcome = if winner == mover { Outcome::Win } else { Outcome::Loss };
            Score::AtLeast { outcome, margin: None, plies: None }
        }
        _ => Score::Expected(sum + f64::from(tree.worth(chosen, mover))),
    };
}
