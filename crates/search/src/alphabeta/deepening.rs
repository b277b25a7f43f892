//! Iterative deepening with aspiration windows, on one thread or on many by Lazy SMP. A round is
//! one iteration.

use std::sync::atomic::{AtomicBool, Ordering};

use counterplay_core::hardware::Cpu;
use counterplay_core::{Budget, Error, Evaluator, Game, MAX_ESTIMATE, Match, Result, Stop};

use super::Selectivity;
use super::endings::Endings;
use super::node::{Halt, Position, SearchResult, max_ply};
use super::ordering::Rank;
use super::table::TranspositionTable;
use super::value::{INFINITY, Value, Window, is_decided, plies_of};
use super::worker::{Config, Searcher, ThreadState};
use crate::ending::{bad_margin, leaves_payoff_open};
use crate::engine::{met_chance, no_moves};
use crate::observer::Observer;
use crate::threads::with_helpers;
use crate::{Event, Found, Report, Score};

/// Rounds smaller than this are over before a thread has started.
const NODES_BEFORE_THREADS: u64 = 2_000;
const FIRST_ASPIRATION: i32 = 20;
const WIDEST_ASPIRATION: i32 = 1_000;

pub(super) struct IterativeDeepening<'a, G: Game, E, const OBSERVED: bool> {
    pub(super) position: &'a Match<G>,
    pub(super) budget: &'a Budget,
    pub(super) table: &'a mut TranspositionTable,
    pub(super) endings: &'a Endings,
    pub(super) config: Config,
    /// Lazy SMP: the first gives the answer. The others search the same tree, and help by filling
    /// the transposition table.
    pub(super) workers: &'a mut [ThreadState<G, E>],
    pub(super) observer: Observer<'a, G::Move>,
}

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> IterativeDeepening<'_, G, E, OBSERVED> {
    pub(super) fn run(
        mut self,
        legal: &[G::Move],
        earlier: Option<Found<G::Move>>,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>> {
        let (game, root) = (self.position.game(), self.position.state());
        let likeliest = legal.iter().rev().max_by_key(|&&mv| game.priority(root, mv));
        let mut report = Report::new(*likeliest.unwrap_or(&legal[0]));
        let mut last = None;
        if let Some(Found { best, points, depth }) = earlier {
            report = Report { score: Score::Points(points), depth, ..Report::new(best) };
            last = Some(Value::guess(points));
            let index = legal.iter().position(|&mv| mv == best);
            self.workers.iter_mut().for_each(|worker| worker.root_best = index);
        }
        report.stop = loop {
            if let Some(stop) = self.reason_to_stop(report.depth, last, legal.len()) {
                break stop;
            }
            self.table.grow(self.workers.iter().map(|worker| worker.stored).sum(), self.budget);
            if self.config.expires_estimates(&**game) {
                self.table.next_generation();
            }
            match self.round(report.depth as i32 + 1, last) {
                Ok(value) => {
                    last = Some(value);
                    report.depth += 1;
                    self.adopt(value, &mut report);
                    progress(&report);
                }
                Err(Halt::Stopped) => {
                    self.adopt_partial_round(&mut report);
                    break self.budget.stopped().unwrap_or(Stop::Cancelled);
                }
                Err(Halt::MetChance) => return Err(met_chance("alphabeta")),
                Err(Halt::NoMoves) => return Err(no_moves()),
                Err(Halt::BadMargin) => return Err(bad_margin(self.endings.bad_margin())),
                Err(Halt::TooManyMoves) => {
                    let most = Rank::MOST_MOVES;
                    return Err(Error::unsupported(format!("a position has over {most} moves")));
                }
            }
        };
        (report.nodes, report.elapsed) = (self.budget.nodes(), self.budget.elapsed());
        Ok(report)
    }

    fn reason_to_stop(&self, depth: u32, last: Option<Value>, choices: usize) -> Option<Stop> {
        let limits = self.budget.limits();
        let late = |pace| choices == 1 || self.budget.elapsed() >= pace;
        if last.is_some_and(|value| self.is_final(value, depth)) {
            Some(Stop::Finished)
        } else if depth >= limits.depth.unwrap_or(u32::MAX).min(max_ply::<G>() as u32 - 1) {
            Some(Stop::Depth)
        } else if depth > 0 && limits.pace.is_some_and(late) {
            Some(Stop::Time)
        } else {
            None
        }
    }

    /// Whether more depth can change nothing, not even the length of a win.
    fn is_final(&self, value: Value, depth: u32) -> bool {
        // A selective round looks at some lines only half as deeply.
        let seen = if self.config.is_selective() { depth / 2 } else { depth };
        value.is_proven() && (value.at_least && value.at_most || plies_of(value.points) <= seen)
    }

    fn adopt(&self, value: Value, report: &mut Report<G::Move>) {
        self.workers[0].pv.principal().clone_into(&mut report.line);
        report.best = report.line[0];
        report.score = self.endings.score(value);
        report.proven =
            value.is_proven() && (value.names_a_winner() || self.endings.are_distinct());
        // The solver asks only for the exact score, whatever a win pays.
        let is_open =
            self.config.heuristic && leaves_payoff_open(&**self.position.game(), report.score);
        if value.names_a_winner() && (is_open || !report.proven) {
            report.leave_size_open();
        } else if !report.proven && report.score.outcome().is_some() {
            report.score = Score::Points(value.points.clamp(-MAX_ESTIMATE, MAX_ESTIMATE));
        }
        (report.nodes, report.elapsed) = (self.budget.nodes(), self.budget.elapsed());
    }

    /// Takes a move whose own search was finished, and beat the old best, before the round was cut
    /// off. A full-width search does without, so that its score is always that of its depth.
    /// A guided search that has only found losses, or nothing yet, takes its best guess.
    fn adopt_partial_round(&self, report: &mut Report<G::Move>) {
        let main = &self.workers[0];
        if let Some(value) = main.root_value
            && self.config.is_selective()
            && !report.proven
            && !is_decided(value.points.min(0))
            && main.pv.principal()[0] != report.best
        {
            self.adopt(Value { at_most: false, ..value }, report);
        } else if let Some((best, points)) = main.root_guess
            && main.root_value.is_none_or(|value| is_decided(value.points.min(0)))
            && !report.proven
            && !is_decided(points.min(0))
        {
            let score = Score::Points(points.min(MAX_ESTIMATE));
            *report = Report { score, depth: report.depth, ..Report::new(best) };
        }
    }

    fn round(&mut self, depth: i32, last: Option<Value>) -> SearchResult {
        let (game, root) = (&**self.position.game(), self.position.state());
        let (table, config, budget) = (&*self.table, self.config, self.budget);
        let (endings, stop_flag) = (self.endings, &AtomicBool::new(false));
        let work = move |worker: &mut ThreadState<G, E>, round, observer: Observer<'_, G::Move>| {
            let (cpu, meter) = (Cpu::detect(), budget.meter());
            Searcher::<G, E, OBSERVED> {
                game,
                table,
                endings,
                config,
                cpu,
                meter,
                stop_flag,
                worker,
                round,
                observer,
            }
            .aspiration_search(root, last)
        };
        let is_small = budget.nodes().max(self.workers[0].stored) < NODES_BEFORE_THREADS;
        let (main, helpers) = self.workers.split_at_mut(1);
        let helpers = if is_small { &mut [] } else { helpers };
        let helpers = helpers.iter_mut().enumerate().map(|(number, helper)| {
            // Deeper entries are of no use to a full-width search.
            let deepest = if config.is_full_width() { depth } else { max_ply::<G>() as i32 - 1 };
            let mut rounds = (depth + number as i32 % 2).min(deepest)..=deepest;
            move || rounds.try_for_each(|round| work(helper, round, None).map(drop))
        });
        let main = || {
            let _stop_helpers = StopOnDrop(stop_flag);
            work(&mut main[0], depth, self.observer)
        };
        with_helpers(helpers, main, |value, _| value)
    }
}

/// Stops the helpers when the main thread leaves the round, even by a panic in a game's code.
struct StopOnDrop<'a>(&'a AtomicBool);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    /// The root's exact value, through ever wider aspiration windows around that of the `last`
    /// round.
    fn aspiration_search(&mut self, root: &G::State, last: Option<Value>) -> SearchResult {
        let pos = Position { state: root, mover: self.worker.root_mover, ply: 0 };
        self.worker.release(0);
        self.worker.guess_lists.clear();
        (self.worker.root_value, self.worker.root_guess) = (None, None);
        self.worker.evaluator.reset(self.game, root);
        let mut width = FIRST_ASPIRATION;
        let mut window = match last {
            Some(Value { points, .. })
                if self.config.has(Selectivity::ASPIRATION)
                    && self.round > 4
                    && !is_decided(points) =>
            {
                Window { alpha: points - width, beta: points + width }
            }
            _ => Window::FULL,
        };
        loop {
            self.tick()?;
            self.emit(Event::Round(self.round as u32));
            let value = self.search(pos, window, self.round)?;
            width *= 2;
            let unbounded = width > WIDEST_ASPIRATION || is_decided(value.points);
            if value.points <= window.alpha {
                window.alpha = if unbounded { -INFINITY } else { value.points - width };
            } else if value.points >= window.beta {
                window.beta = if unbounded { INFINITY } else { value.points + width };
            } else {
                return Ok(value);
            }
        }
    }
}
