//! Alpha-beta: iterative deepening over a principal variation search (PVS), with a transposition
//! table, the killer and history heuristics, quiescence search and Lazy SMP.
//!
//! Steps are inlined so that they share the processor's features with their caller. WebAssembly has
//! none to share, and there the large ones stay apart, to keep the download small.

mod correction;
mod deepening;
mod endings;
mod events;
mod guesses;
mod guided;
mod move_picker;
mod node;
mod ordering;
mod pruning;
mod pv_table;
mod pvs;
mod quiescence;
mod recall;
mod repetition;
mod selectivity;
mod singular;
mod table;
mod value;
mod worker;

use counterplay_core::{Budget, Builtin, Evaluator, Game, Limits, Match, Result};

use crate::engine::{CurrentGame, require_two_seats, root_moves};
use crate::observer::{Observer, with_observer};
use crate::{Engine, Event, Found, MAX_THREADS, Observable, Report};
use deepening::IterativeDeepening;
use endings::Endings;
pub use selectivity::Selectivity;
use table::TranspositionTable;
use worker::{Config, Learned, ThreadState};

/// Alpha-beta search for games of two without chance.
///
/// It deepens one move at a time until a limit is reached or the result is proven. With no
/// [`Selectivity`], and in a game without noisy moves, its score at a depth is minimax's.
pub struct AlphaBeta<G, E = Builtin> {
    evaluator: E,
    config: Config,
    threads: usize,
    current: CurrentGame<G>,
    table: TranspositionTable,
    endings: Endings,
    /// What each thread that has searched has learned.
    learned: Vec<Learned>,
}

impl<G: Game> AlphaBeta<G> {
    /// A full-width search on one thread, with the game's own estimate.
    pub fn new() -> Self {
        AlphaBeta {
            evaluator: Builtin,
            config: Config { selectivity: Selectivity::NONE, heuristic: true, noise: None },
            threads: 1,
            current: CurrentGame::none(),
            table: TranspositionTable::empty(),
            endings: Endings::default(),
            learned: Vec::new(),
        }
    }
}

impl<G: Game> Default for AlphaBeta<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game, E: Evaluator<G>> AlphaBeta<G, E> {
    /// Judges unfinished positions with `evaluator`.
    pub fn with_evaluator<F: Evaluator<G>>(self, evaluator: F) -> AlphaBeta<G, F> {
        let AlphaBeta { config, threads, .. } = self;
        let (current, table) = (CurrentGame::none(), TranspositionTable::empty());
        let (endings, learned) = Default::default();
        AlphaBeta { evaluator, config, threads, current, table, endings, learned }
    }

    /// Searches on this many threads, from 1 to [`MAX_THREADS`].
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.clamp(1, MAX_THREADS), ..self }
    }

    /// Looks deeper at some moves, at the price of overlooking others.
    #[must_use]
    pub fn with_selectivity(mut self, selectivity: Selectivity) -> Self {
        self.config.selectivity = selectivity;
        self.clear();
        self
    }

    /// Adds a little noise to each estimate, so that different seeds play different games.
    pub(crate) fn with_noise(self, noise: Option<u64>) -> Self {
        Self { config: Config { noise, ..self.config }, ..self }
    }

    /// Calls no heuristic hook and scores every unfinished position 0, so that only a report that
    /// is `proven` or `Decided` says anything.
    pub(crate) fn rules_only(self) -> Self {
        Self { config: Config { heuristic: false, ..self.config }, ..self }
    }

    fn run<const OBSERVED: bool>(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
        observer: Observer<'_, G::Move>,
        earlier: Option<Found<G::Move>>,
    ) -> Result<Report<G::Move>> {
        let budget = Budget::start(limits);
        let game = position.game();
        require_two_seats("alphabeta", &**game)?;
        let (mover, moves) = root_moves(position)?;
        if self.current.replaced_by(game) {
            self.clear();
        }
        self.table.begin_search(limits.memory);
        self.learned.resize_with(self.threads, Learned::default);
        let (evaluator, config) = (&self.evaluator, self.config);
        let new =
            |known| ThreadState::new(position, mover, moves[0], evaluator.clone(), config, known);
        let mut workers: Vec<_> = self.learned.drain(..).map(new).collect();
        if earlier.is_some() {
            workers[0].stored = self.table.stored;
        }
        let report = IterativeDeepening::<G, E, OBSERVED> {
            position,
            budget: &budget,
            table: &mut self.table,
            endings: &self.endings,
            config,
            workers: &mut workers,
            observer,
        }
        .run(&moves, earlier, progress);
        self.table.stored = workers.iter().map(|worker| worker.stored).sum();
        self.learned.extend(workers.into_iter().map(|worker| worker.learned));
        report
    }
}

impl<G: Game, E: Evaluator<G>> Engine<G> for AlphaBeta<G, E> {
    fn search_with(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        self.run::<false>(position, limits, progress, None, None)
    }

    fn search_on(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        earlier: Found<G::Move>,
    ) -> Result<Report<G::Move>> {
        self.run::<false>(position, limits, &mut |_| {}, None, Some(earlier))
    }

    fn clear(&mut self) {
        (self.table, self.endings) = (TranspositionTable::empty(), Endings::default());
        self.learned.clear();
    }
}

impl<G: Game, E: Evaluator<G>> Observable<G> for AlphaBeta<G, E> {
    fn observe(
        &mut self,
        position: &Match<G>,
        limits: &Limits,
        observer: &mut dyn FnMut(Event<'_, G::Move>),
    ) -> Result<Report<G::Move>> {
        with_observer(observer, |observer| {
            self.run::<true>(position, limits, &mut |_| {}, observer, None)
        })
    }
}
