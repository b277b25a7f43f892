//! A position at or past the horizon: noisy moves are followed until it is quiet.

use counterplay_core::{Evaluator, Game};

use super::Selectivity;
use super::node::Tally;
use super::ordering::{Group, Rank, select};
use super::value::{Value, Window, is_decided, is_win};
use super::worker::{Child, Halt, Searched, Searcher, Spot, max_ply};
use crate::Event;

/// The most moves past the horizon.
const LONGEST_EXCHANGE: i32 = 24;

impl<G: Game, E: Evaluator<G>, const WATCHED: bool> Searcher<'_, G, E, WATCHED> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, spot: Spot<G>, window: Window, depth: i32) -> Searched {
        if let Some(value) = self.out_of_reach(spot, window) {
            return Ok(value);
        }
        let last =
            !self.style.heuristic || depth <= -LONGEST_EXCHANGE || spot.ply >= max_ply::<G>();
        let in_danger = !last && self.game.in_danger(spot.state);
        let mut tally = Tally::new(window);
        let first = self.worker.moves.len();
        if in_danger {
            self.game.moves(spot.state, &mut self.worker.moves);
        } else {
            // The mover may decline every noisy move, and keep the estimate.
            tally.add(Value::guess(self.evaluate(spot)));
            if last || tally.is_refuted() {
                return Ok(tally.value);
            }
            self.game.noisy_moves(spot.state, &mut self.worker.moves);
        }
        let end = self.worker.moves.len();
        if end - first > Rank::MOST_MOVES {
            return Err(Halt::TooManyMoves);
        }
        for index in 0..end - first {
            let rank = self.rank(spot.state, spot.mover, spot.ply, first, index);
            self.worker.ranks.push(rank);
        }
        for at in first..end {
            let rank = select(&mut self.worker.ranks[at..end]);
            if self.is_idle(&tally, rank) {
                tally.value.at_most = false;
                break;
            }
            let mv = self.worker.moves[first + rank.index()];
            let mut next = spot.state.clone();
            self.game.play(&mut next, mv);
            let raised = tally.add(match self.step(spot, Some(mv), &next, depth - 1)? {
                Child::Banned => continue,
                Child::Over(value) => value,
                Child::Turn(mover) => {
                    self.descend(spot, Some(mv), &next, mover, tally.window, depth - 1)?
                }
            });
            if raised {
                self.tell_better(spot.mover, tally.window);
            }
            if tally.is_refuted() {
                self.tell(Event::Cut);
                break;
            }
        }
        self.worker.release(first);
        if tally.tried == 0 { Err(Halt::NoMoves) } else { Ok(tally.value) }
    }

    /// What descending to `leaf` with the null window above `alpha` would give, if that is just the
    /// estimate. Most positions of a strict search end so, and this spares them the call.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn calm_value(&mut self, from: Spot<G>, leaf: Spot<G>, alpha: i32) -> Option<Value> {
        if is_decided(alpha) || is_decided(alpha + 1) || self.game.in_danger(leaf.state) {
            return None;
        }
        let points = self.evaluate_next(from, leaf);
        let again = leaf.mover == from.mover;
        let is_refuted = again == (points > alpha);
        let first = self.worker.moves.len();
        if !is_refuted {
            self.game.noisy_moves(leaf.state, &mut self.worker.moves);
        }
        let is_calm = self.worker.moves.len() == first;
        self.worker.moves.truncate(first);
        is_calm.then_some(Value::guess(points))
    }

    /// Whether this move, and all after it, can be left out now that the mover has a way not to lose.
    #[inline(always)]
    fn is_idle(&self, tally: &Tally, rank: Rank) -> bool {
        self.style.has(Selectivity::LOSING_NOISE)
            && rank.group() != Group::Noisy
            && !is_win(-tally.value.points)
    }
}
