//! Quiescence search: at and past the horizon, noisy moves are followed until the position is
//! quiet.

use counterplay_core::{Evaluator, Game, Status};

use super::Selectivity;
use super::node::{BestSoFar, Child, Halt, Position, SearchResult, max_ply};
use super::ordering::{Group, Rank, select};
use super::value::{Value, Window, is_decided, is_win};
use super::worker::Searcher;
use crate::Event;

/// The most moves past the horizon.
const LONGEST_EXCHANGE: i32 = 24;

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    #[inline(always)]
    pub(super) fn quiesce(&mut self, pos: Position<G>, window: Window, depth: i32) -> SearchResult {
        if let Some(value) = self.mate_distance_bound(pos, window) {
            return Ok(value);
        }
        let last =
            !self.config.heuristic || depth <= -LONGEST_EXCHANGE || pos.ply >= max_ply::<G>();
        if self.config.has(Selectivity::GUIDED)
            && !last
            && let Some(value) = self.immediate_win(pos)?
        {
            return Ok(value);
        }
        let key = self.config.uses_table(depth).then(|| self.table_key(pos.state, pos.ply));
        let entry = key.and_then(|key| self.recall(key, pos.ply));
        if let Some(entry) = entry.filter(|entry| self.allows_cutoff(entry, window, 0)) {
            self.emit(Event::Recalled);
            return Ok(entry.value);
        }
        let in_danger = !last && self.game.in_danger(pos.state);
        let mut so_far = BestSoFar::new(window);
        let first = self.worker.moves.len();
        if in_danger {
            self.game.moves(pos.state, &mut self.worker.moves);
        } else {
            // Stand pat: the mover may decline every noisy move, and keep the estimate.
            let estimate = self.evaluate(pos);
            so_far.add(Value::guess(entry.map_or(estimate, |entry| entry.refine(estimate))));
            if last || so_far.is_cutoff() {
                return Ok(so_far.value);
            }
            self.game.noisy_moves(pos.state, &mut self.worker.moves);
        }
        let end = self.worker.moves.len();
        if end - first > Rank::MOST_MOVES {
            return Err(Halt::TooManyMoves);
        }
        for index in 0..end - first {
            let rank = self.rank(pos.state, pos.mover, pos.ply, first, index);
            self.worker.ranks.push(rank);
        }
        for at in first..end {
            let rank = select(&mut self.worker.ranks[at..end]);
            if self.is_idle(&so_far, rank) {
                so_far.value.at_most = false;
                break;
            }
            let mv = self.worker.moves[first + rank.index()];
            let mut next = pos.state.clone();
            self.game.play(&mut next, mv);
            let raised = so_far.add(match self.step(pos, Some(mv), &next, depth - 1)? {
                Child::Banned => continue,
                Child::Over(value) => value,
                Child::Turn(mover) => {
                    self.descend(pos, Some(mv), &next, mover, so_far.window, depth - 1)?
                }
            });
            if raised {
                self.emit_better(pos.mover, so_far.window);
            }
            if so_far.is_cutoff() {
                self.emit(Event::Cut);
                break;
            }
        }
        self.worker.release(first);
        if so_far.tried == 0 {
            return Err(Halt::NoMoves);
        }
        // A bare estimate is not worth a place, and an entry with a move is worth more.
        if let Some(key) = key.filter(|_| end > first && entry.is_none_or(|it| it.depth == 0)) {
            self.store_entry(key, pos.ply, window, 0, so_far.value, None);
        }
        Ok(so_far.value)
    }

    /// A win by one of the mover's latest winning moves. In most positions of a search, a threat
    /// that was ignored is one that has been carried out nearby.
    #[inline(never)]
    fn immediate_win(&mut self, pos: Position<G>) -> SearchResult<Option<Value>> {
        let (worker, game) = (&mut *self.worker, self.game);
        let (winning, first) = (worker.winning[pos.mover.index()], worker.moves.len());
        if winning[0].is_none() {
            return Ok(None);
        }
        game.moves(pos.state, &mut worker.moves);
        let legal = winning.map(|mv| mv.filter(|mv| worker.moves[first..].contains(mv)));
        worker.moves.truncate(first);
        for mv in legal.into_iter().flatten() {
            let mut next = pos.state.clone();
            game.play(&mut next, mv);
            if game.status(&next) == Status::Won(pos.mover)
                && let Child::Over(value) = self.step(pos, Some(mv), &next, 0)?
            {
                return Ok(Some(Value { at_most: false, ..value }));
            }
        }
        Ok(None)
    }

    /// What descending to `leaf` with the null window above `alpha` would give, if that is just the
    /// estimate. Most positions of a full-width search end so, and this spares them the call.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn stand_pat(
        &mut self,
        from: Position<G>,
        leaf: Position<G>,
        alpha: i32,
    ) -> Option<Value> {
        if is_decided(alpha) || is_decided(alpha + 1) || self.game.in_danger(leaf.state) {
            return None;
        }
        let points = self.evaluate_next(from, leaf);
        let again = leaf.mover == from.mover;
        let is_cutoff = again == (points > alpha);
        let first = self.worker.moves.len();
        if !is_cutoff {
            self.game.noisy_moves(leaf.state, &mut self.worker.moves);
        }
        let is_calm = self.worker.moves.len() == first;
        self.worker.moves.truncate(first);
        is_calm.then_some(Value::guess(points))
    }

    /// Whether this move, and all after it, can be left out now that the mover has a way not to lose.
    #[inline(always)]
    fn is_idle(&self, so_far: &BestSoFar, rank: Rank) -> bool {
        self.config.has(Selectivity::LOSING_NOISE)
            && rank.group() != Group::Noisy
            && !is_win(-so_far.value.points)
    }
}
