//! Move ordering.
//!
//! The transposition table's move comes first, then noisy moves, killer moves, quiet moves, and last
//! the noisy moves of negative priority. Within a group priority decides, and then the history
//! heuristic.
//!
//! A full-width search then sorts killers and quiet moves by the static evaluation after each, which
//! predicts its result better than history does. A selective search keeps to history, on which its
//! late move reductions are tuned.

use counterplay_core::{Evaluator, Game, MAX_ESTIMATE, Seat, Status};

use super::Selectivity;
use super::node::{Node, Position};
use super::ordering::{Group, Rank};
use super::worker::Searcher;
use crate::history::{MAX_HISTORY, Slot, cutoff_bonus};

/// About what being a killer, a good history or a high priority is worth, in points.
const ORDERING_BONUS: i32 = 30;
/// Puts the game's candidates before every other move.
const CANDIDATE: i32 = 4 * MAX_ESTIMATE;

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    /// The rank of the move at `index` in the list that starts at `first`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn rank(
        &self,
        state: &G::State,
        mover: Seat,
        ply: usize,
        first: usize,
        index: usize,
    ) -> Rank {
        let (game, worker) = (self.game, &*self.worker);
        let mv = worker.moves[first + index];
        let priority = game.priority(state, mv);
        if self.config.heuristic && game.is_noisy(state, mv) {
            let group = if priority < 0 { Group::LosingNoise } else { Group::Noisy };
            return Rank::new(group, priority, 0, index);
        }
        let slot = Slot::of(game, state, mover, mv);
        let killer = worker.frames[ply].killers.contains(&slot);
        let history_score = worker.learned.history.history_score(worker.recent(ply), slot);
        Rank::new(if killer { Group::Killer } else { Group::Quiet }, priority, history_score, index)
    }

    /// Updates the killer moves and the history after a cutoff by the last of the moves `tried`: a
    /// bonus for it, and a penalty for the others.
    #[inline(always)]
    pub(super) fn update_history(
        &mut self,
        state: &G::State,
        mover: Seat,
        ply: usize,
        depth: i32,
        tried: std::ops::Range<usize>,
    ) {
        let worker = &mut *self.worker;
        if !worker.ranks[tried.end - 1].is_quiet() {
            return;
        }
        // The doubled bonus was measured only together with late move pruning, in chess.
        let factor = if self.config.has(Selectivity::LATE_MOVE_PRUNING) { 2 } else { 1 };
        let (recent, bonus) = (worker.recent(ply), factor * cutoff_bonus(depth));
        for at in tried.clone().filter(|&at| worker.ranks[at].is_quiet()) {
            let mv = worker.moves[tried.start + worker.ranks[at].index()];
            let slot = Slot::of(self.game, state, mover, mv);
            let refuted = at + 1 == tried.end;
            worker.learned.history.credit(recent, slot, if refuted { bonus } else { -bonus });
            if refuted {
                worker.frames[ply].add_killer(slot);
            }
        }
    }

    /// Ranks anew the quiet moves from place `at` on, of the list that starts at `first`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn rank_by_evaluation(&mut self, node: &Node<G>, first: usize, at: usize) {
        let end = self.worker.moves.len();
        self.game.candidates(node.pos.state, &mut self.worker.moves);
        // Looking for each move in a long list of candidates would cost more than it saves.
        let few = self.worker.moves.len() - end < (end - first).min(16);
        for place in at..end {
            let rank = self.worker.ranks[place];
            if !rank.is_quiet() {
                continue;
            }
            let mv = self.worker.moves[first + rank.index()];
            let favoured = few && self.worker.moves[end..].contains(&mv);
            let points = self.evaluate_move(node, mv)
                + CANDIDATE * i32::from(favoured)
                + ORDERING_BONUS * i32::from(rank.group() == Group::Killer)
                + ORDERING_BONUS * rank.history_score() / MAX_HISTORY
                + self.game.priority(node.pos.state, mv).clamp(-ORDERING_BONUS, ORDERING_BONUS);
            self.worker.ranks[place] =
                Rank::new(Group::Quiet, points, rank.history_score(), rank.index());
        }
        self.worker.moves.truncate(end);
    }

    /// What the position after `mv` seems worth to the seat that makes it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn evaluate_move(&mut self, node: &Node<G>, mv: G::Move) -> i32 {
        let Position { state, mover, ply } = node.pos;
        let mut next = state.clone();
        self.game.play(&mut next, mv);
        match self.game.status(&next) {
            Status::Won(winner) if winner == mover => 2 * CANDIDATE,
            Status::Won(_) => -CANDIDATE,
            Status::Turn(follower) => {
                if self.config.uses_table(node.depth - 1) {
                    self.table.prefetch(self.table_key(&next, ply));
                }
                self.evaluate_next(
                    node.pos,
                    Position { state: &next, mover: follower, ply: ply + 1 },
                )
            }
            _ => 0,
        }
    }
}
