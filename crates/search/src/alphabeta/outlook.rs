//! The order of moves in a strict search, by a glance at where each leads.
//!
//! A strict search must arrive at the evaluator's own verdict, so the evaluator foretells it better
//! than history does. A selective search keeps to history, on which its reductions are tuned.

use counterplay_core::{Evaluator, Game, MAX_ESTIMATE, Status};

use super::node::Node;
use super::ordering::{CEILING, Group, Rank};
use super::worker::{Searcher, Spot};

/// About what being a killer, a good history or a high priority is worth, in points.
const NUDGE: i32 = 30;
/// Puts the game's candidates before every other move.
const CANDIDATE: i32 = 4 * MAX_ESTIMATE;

impl<G: Game, E: Evaluator<G>, const WATCHED: bool> Searcher<'_, G, E, WATCHED> {
    /// Ranks anew the quiet moves from place `at` on, of the list that starts at `first`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn rank_by_outlook(&mut self, node: &Node<G>, first: usize, at: usize) {
        let end = self.worker.moves.len();
        self.game.candidates(node.spot.state, &mut self.worker.moves);
        // Looking for each move in a long list of candidates would cost more than it saves.
        let few = self.worker.moves.len() - end < (end - first).min(16);
        for place in at..end {
            let rank = self.worker.ranks[place];
            if !rank.is_quiet() {
                continue;
            }
            let mv = self.worker.moves[first + rank.index()];
            let favoured = few && self.worker.moves[end..].contains(&mv);
            let points = self.outlook(node, mv)
                + CANDIDATE * i32::from(favoured)
                + NUDGE * i32::from(rank.group() == Group::Killer)
                + NUDGE * rank.merit() / CEILING
                + self.game.priority(node.spot.state, mv).clamp(-NUDGE, NUDGE);
            self.worker.ranks[place] = Rank::new(Group::Quiet, points, rank.merit(), rank.index());
        }
        self.worker.moves.truncate(end);
    }

    /// What the position after `mv` seems worth to the seat that makes it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn outlook(&mut self, node: &Node<G>, mv: G::Move) -> i32 {
        let Spot { state, mover, ply } = node.spot;
        let mut next = state.clone();
        self.game.play(&mut next, mv);
        match self.game.status(&next) {
            Status::Won(winner) if winner == mover => 2 * CANDIDATE,
            Status::Won(_) => -CANDIDATE,
            Status::Turn(follower) => {
                if self.style.uses_table(node.depth - 1) {
                    self.table.prefetch(self.table_key(&next, ply));
                }
                self.evaluate_next(node.spot, Spot { state: &next, mover: follower, ply: ply + 1 })
            }
            _ => 0,
        }
    }
}
