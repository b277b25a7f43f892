//! Information-set Monte Carlo tree search (Cowling, Powley and Whitehouse), with a tree for each
//! seat.

mod tree;
mod worker;

use counterplay_core::{Budget, Builtin, Evaluator, Game, Limits, Match, Result, Rng, Stop};

use crate::engine::{paced, turn};
use crate::observer::{Observer, with_observer};
use crate::threads::with_helpers;
use crate::{Engine, Event, MAX_THREADS, MctsOptions, Observable, Report, Score};
use worker::{Task, Worker};

const DEFAULT_MEMORY: usize = 256 << 20;
/// Depth bounds the tree and not the playouts, so a search with no other limit takes this many.
const PLAYOUTS_FOR_DEPTH_ALONE: u64 = 20_000;

/// Information-set MCTS, for games with [secrets](counterplay_core::abilities::Secrets). Each
/// playout imagines a deal that agrees with what the mover knows, and all share one tree.
///
/// It is given only the mover's [information state](Match::information_state), so the same seed
/// makes the same move whatever the hidden cards are. [`Limits::nodes`] counts playouts.
pub struct Ismcts<G: Game, E = Builtin> {
    evaluator: E,
    rng: Rng,
    options: MctsOptions,
    threads: usize,
    workers: Vec<Worker<G, E>>,
}

impl<G: Game> Ismcts<G> {
    /// An engine on one thread, with the default options.
    pub fn new(seed: u64) -> Self {
        Self {
            evaluator: Builtin,
            rng: Rng::new(seed),
            options: MctsOptions::default(),
            threads: 1,
            workers: Vec::new(),
        }
    }
}

impl<G: Game, E: Evaluator<G>> Ismcts<G, E> {
    /// Judges with `evaluator` where a playout is cut short. One that
    /// [predicts payoffs](Evaluator::predicts_payoffs) replaces the playouts.
    pub fn with_evaluator<F>(self, evaluator: F) -> Ismcts<G, F> {
        let Ismcts { rng, options, threads, .. } = self;
        Ismcts { evaluator, rng, options, threads, workers: Vec::new() }
    }

    /// Sets the options. Exploration is in standard deviations of the payoff; RAVE and priors are
    /// not used.
    #[must_use]
    pub fn with_options(self, options: MctsOptions) -> Self {
        Self { options, ..self }
    }

    /// Searches on this many threads, from 1 to [`MAX_THREADS`], each with a tree of its own.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    fn answer(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        observer: Observer<'_, G::Move>,
    ) -> Result<Report<G::Move>> {
        let mut own = paced(limits);
        if own.depth.is_some() && own.time.is_none() {
            own.nodes.get_or_insert(PLAYOUTS_FOR_DEPTH_ALONE);
        }
        let (budget, (seat, mut legal)) = (Budget::start(&own), turn(position)?);
        // Ties go to the first move, and a choice that is always the same can be read.
        self.rng.shuffle(&mut legal);
        let task = &Task {
            game: &**position.game(),
            known: &position.information_state(Some(seat)),
            seat,
            legal: &legal,
            options: self.options,
            budget: &budget,
            memory: limits.memory.unwrap_or(DEFAULT_MEMORY) / self.threads,
        };
        let worker = || Worker::new(self.rng.fork(), self.evaluator.clone());
        self.workers.resize_with(self.threads, worker);
        let (main, helpers) = self.workers.split_at_mut(1);
        let search = |worker: &mut Worker<G, E>, observer: Observer<'_, G::Move>| {
            worker.search(task, observer).inspect_err(|_| _ = budget.halt(Stop::Finished))
        };
        let helpers = helpers.iter_mut().map(|helper| || search(helper, None));
        with_helpers(helpers, || search(&mut main[0], observer), Result::and)?;
        let mut report = self.most_visited(&legal);
        report.depth = self.workers.iter().map(|worker| worker.depth as u32).max().unwrap_or(0);
        (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
        report.stop = budget.halt(match budget.is_overdue() {
            true if limits.is_cancelled() => Stop::Cancelled,
            true => Stop::Time,
            false => Stop::Finished,
        });
        Ok(report)
    }

    /// With no playout at all, it is any legal move.
    fn most_visited(&mut self, legal: &[G::Move]) -> Report<G::Move> {
        let mut best = (0, 0.0, legal[self.rng.below(legal.len())]);
        let mut counts = Vec::new();
        for (at, &mv) in legal.iter().enumerate() {
            let edges = self.workers.iter().filter_map(|worker| worker.root().get(at));
            let (visits, total) = edges.fold((0, 0.0), |(visits, total), edge| {
                (visits + u64::from(edge.visits), total + edge.total)
            });
            counts.push((mv, visits));
            if visits > 0 && (visits, total) > (best.0, best.1) {
                best = (visits, total, mv);
            }
        }
        let (visits, total, mv) = best;
        let score =
            if visits == 0 { Score::Unknown } else { Score::Expected(total / visits as f64) };
        Report { score, ..Report::new(mv) }.with_visits(counts)
    }
}

impl<G: Game, E: Evaluator<G>> Engine<G> for Ismcts<G, E> {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        _: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        self.answer(position, limits, None)
    }

    fn clear(&mut self) {
        self.workers.clear();
    }
}

/// It tells only of each playout's first move, since what follows depends on an imagined deal.
impl<G: Game, E: Evaluator<G>> Observable<G> for Ismcts<G, E> {
    fn observe(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        observer: &mut dyn FnMut(Event<'_, G::Move>),
    ) -> Result<Report<G::Move>> {
        with_observer(observer, |observer| self.answer(position, limits, observer))
    }
}
