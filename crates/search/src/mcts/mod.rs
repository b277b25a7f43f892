//! Monte Carlo tree search.

mod answer;
mod events;
mod options;
mod payoffs;
mod playout;
mod pool;
mod rave;
mod select;
mod tree;
mod worker;

use std::slice;

use counterplay_core::{Budget, Game, Limits, Match, Result, Rng, Stop};

pub use self::options::MctsOptions;
pub(crate) use self::select::rough_ln;
use self::worker::Worker;
use crate::engine::{CurrentGame, paced, root_moves};
use crate::observer::{Observer, with_observer};
use crate::threads::with_helpers;
use crate::{Engine, Event, MAX_THREADS, Observable, Report};

const DEFAULT_MEMORY: usize = 256 << 20;
/// Depth bounds the tree and not the playouts, so a search with no other limit takes this many.
const PLAYOUTS_FOR_DEPTH_ALONE: u64 = 20_000;

/// Monte Carlo tree search. It needs no evaluation, and fits every game: any number of seats,
/// extra turns, chance, and payoffs of any size.
///
/// It keeps its tree from move to move, proves wins, losses and draws where the tree reaches the
/// end of the game, and stops once the result is proven. [`Limits::nodes`] counts playouts. When
/// memory is full the tree stops growing and the playouts go on.
pub struct Mcts<G: Game> {
    rng: Rng,
    options: MctsOptions,
    threads: usize,
    /// One for each thread, with a tree of its own. Their counts are added up at the root (root
    /// parallelisation).
    workers: Vec<Worker<G>>,
    current: CurrentGame<G>,
    last: Option<LastSearch<G>>,
}

/// What the trees were grown for.
struct LastSearch<G: Game> {
    state: G::State,
    /// Proofs under a repetition rule hold only after this history.
    keys: Vec<u64>,
    depth: Option<u32>,
    memory: usize,
    is_narrowed: bool,
}

/// Whether `moves` alone turn `state` into `position`. They do not where an arbiter has judged it
/// since, and then what a tree knows of its ends is out of date.
fn leads_to<G: Game>(position: &Match<G>, mut state: G::State, moves: &[G::Move]) -> bool {
    moves.iter().for_each(|&mv| position.game().play(&mut state, mv));
    state == *position.state()
}

impl<G: Game> Mcts<G> {
    /// An engine on one thread, with the default options.
    pub fn new(seed: u64) -> Self {
        let (rng, options) = (Rng::new(seed), MctsOptions::default());
        Self {
            rng,
            options,
            threads: 1,
            workers: Vec::new(),
            current: CurrentGame::none(),
            last: None,
        }
    }

    /// Sets the options.
    #[must_use]
    pub fn with_options(self, options: MctsOptions) -> Self {
        Self { options, last: None, ..self }
    }

    /// Searches on this many threads, from 1 to [`MAX_THREADS`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), last: None, ..self }
    }

    /// Brings the trees to `position`, keeping what they know of it.
    fn follow(&mut self, position: &Match<G>, limits: &Limits) {
        let memory = limits.memory.unwrap_or(DEFAULT_MEMORY);
        let same_game = !self.current.replaced_by(position.game());
        let (keys, is_narrowed) = (position.repetition_keys(), position.shortlist().is_some());
        match self.last.take().filter(|last| last.memory == memory) {
            Some(last) if same_game => {
                let ply = last.keys.len() - 1;
                let continues = last.depth == limits.depth
                    && !(last.is_narrowed || is_narrowed)
                    && keys.starts_with(&last.keys)
                    && position.states()[ply] == last.state
                    && leads_to(position, last.state, &position.history()[ply..]);
                for Worker { tree, .. } in &mut self.workers {
                    if continues {
                        position.history()[ply..].iter().for_each(|&mv| tree.advance(mv));
                    } else {
                        tree.root = pool::NONE;
                    }
                }
            }
            // Giving a large pool back to the system takes longer than a short search may.
            Some(_) => self.workers.iter_mut().for_each(Worker::forget),
            None => {
                self.workers.clear();
                let worker = |_| Worker::new(memory / self.threads, self.options, self.rng.fork());
                self.workers.extend((0..self.threads).map(worker));
            }
        }
        let (state, keys) = (position.state().clone(), keys.to_vec());
        self.last = Some(LastSearch { state, keys, depth: limits.depth, memory, is_narrowed });
    }

    fn answer(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
        observer: Observer<'_, G::Move>,
    ) -> Result<Report<G::Move>> {
        let mut own = paced(limits);
        let depth_alone = own.depth.is_some() && own.time.is_none() && own.nodes.is_none();
        if depth_alone {
            own.nodes = Some(PLAYOUTS_FOR_DEPTH_ALONE);
        }
        let budget = Budget::start(&own);
        let (mover, legal) = root_moves(position)?;
        let report = |workers: &[Worker<G>]| {
            let mut report = answer::report(workers, mover, &legal);
            (report.nodes, report.elapsed) = (budget.nodes(), budget.elapsed());
            report
        };
        self.follow(position, limits);
        let on_the_way = &mut |worker: &Worker<G>| progress(&report(slice::from_ref(worker)));
        self.run(position, &budget, on_the_way, observer).inspect_err(|_| self.last = None)?;
        let mut report = report(&self.workers);
        report.stop = match budget.halt(Stop::Finished) {
            Stop::Nodes if depth_alone => Stop::Depth,
            stop => stop,
        };
        Ok(report)
    }

    fn run(
        &mut self,
        position: &Match<G>,
        budget: &Budget,
        progress: &mut dyn FnMut(&Worker<G>),
        observer: Observer<'_, G::Move>,
    ) -> Result<()> {
        let search = |worker: &mut Worker<G>,
                      progress: &mut dyn FnMut(&Worker<G>),
                      observer: Observer<'_, G::Move>| {
            let _others_stop_too = HaltOnDrop(budget);
            worker.search(position, budget, progress, observer)
        };
        let Some((main, helpers)) = self.workers.split_first_mut() else { return Ok(()) };
        let helpers = helpers.iter_mut().map(|helper| || search(helper, &mut |_| {}, None));
        with_helpers(helpers, || search(main, progress, observer), Result::and)
    }
}

impl<G: Game> Engine<G> for Mcts<G> {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        self.answer(position, limits, progress, None)
    }

    fn clear(&mut self) {
        self.workers.iter_mut().for_each(Worker::forget);
    }
}

impl<G: Game> Observable<G> for Mcts<G> {
    fn observe(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        observer: &mut dyn FnMut(Event<'_, G::Move>),
    ) -> Result<Report<G::Move>> {
        with_observer(observer, |observer| self.answer(position, limits, &mut |_| {}, observer))
    }
}

/// Ends the search for all threads when one leaves it, by an error or a panic too.
struct HaltOnDrop<'a>(&'a Budget);

impl Drop for HaltOnDrop<'_> {
    fn drop(&mut self) {
        self.0.halt(Stop::Finished);
    }
}
