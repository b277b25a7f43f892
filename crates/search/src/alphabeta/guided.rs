//! The guided search of a node, for games whose hooks say nothing of their tactics.
//!
//! Each move has a guess: at first the evaluation after it, and later what its searches gave. The
//! guesses order the moves, and a move is searched less deeply the further its guess is below
//! alpha, in units of the evaluation's [scale](super::guesses::Guesses::scale).
//!
//! Nothing is skipped while every move so far loses, and no guess is returned as a win, so a win or
//! a loss is real.

use counterplay_core::{Evaluator, Game, Status, hash_of};

use super::guesses::UNKNOWN;
use super::node::{BestSoFar, Child, Halt, Position, SearchResult};
use super::ordering::{Group, Rank, log2_16ths};
use super::value::{Value, Window, is_decided, is_win, win};
use super::worker::Searcher;
use crate::Event;
use crate::history::{MAX_HISTORY, Slot, cutoff_bonus};

/// A move loses one ply for each of so many scales that its guess is below alpha.
const BEHIND: i64 = 3;
/// It loses no more plies than this, so that a deep enough round searches every move.
const FURTHEST_BEHIND: i64 = 12;
/// Before the horizon, a guess this near to beta is searched without waiting for the others.
const EAGER: i64 = 2;
/// The scales that a full history count adds to a guess.
const HISTORY: i64 = 2;
/// So many of the moves that history favours pay for a guess that disappoints at the horizon.
const FAVOURITES: usize = 3;

/// A node whose moves are being tried.
struct GuidedNode<'s, G: Game> {
    pos: Position<'s, G>,
    depth: i32,
    is_pv: bool,
    /// Where its moves start, and where its guesses do.
    first: usize,
    guesses: usize,
    so_far: BestSoFar,
    /// The index of the move that raised alpha last.
    best: Option<usize>,
}

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    /// The position's value, and the index of the move that raised alpha last.
    #[inline(never)]
    pub(super) fn guided_node(
        &mut self,
        pos: Position<G>,
        window: Window,
        depth: i32,
        key: u64,
        tt_move: Option<usize>,
    ) -> SearchResult<(Value, Option<usize>)> {
        let first = self.list_moves(pos)?;
        let (worker, so_far) = (&mut *self.worker, BestSoFar::new(window));
        let (length, guesses) = (worker.moves.len() - first, worker.guess_lists.len());
        // The root's list may differ from that of the same position elsewhere.
        let key = key ^ hash_of(&(length, worker.shortlist.as_ref().filter(|_| pos.ply == 0)));
        worker.learned.guesses.recall(key, length, &mut worker.guess_lists);
        worker.frames[pos.ply + 1].killers = [Slot::NONE; 2];
        let is_pv = window.is_open();
        let mut node = GuidedNode { pos, depth, is_pv, first, guesses, so_far, best: None };
        let tt_move = tt_move.filter(|&index| index < length);
        if let Some(index) = tt_move {
            self.visit(&mut node, index)?;
        }
        if !node.so_far.is_cutoff() {
            let visited = [tt_move, self.guess_the_rest(&mut node)?];
            self.visit_the_rest(&mut node, visited)?;
        }
        let worker = &mut *self.worker;
        worker.learned.guesses.keep(key, &worker.guess_lists[guesses..]);
        worker.guess_lists.truncate(guesses);
        worker.release(first);
        if node.so_far.tried == 0 { Err(Halt::NoMoves) } else { Ok((node.so_far.value, node.best)) }
    }

    /// Evaluates the moves that have no guess, in the order of history. The first that promises a
    /// cutoff is searched at once, which often spares the others; its index is returned.
    fn guess_the_rest(&mut self, node: &mut GuidedNode<G>) -> SearchResult<Option<usize>> {
        let (first, Position { state, mover, ply }) = (node.first, node.pos);
        let length = self.worker.moves.len() - first;
        self.worker.ranks.truncate(first);
        for index in 0..length {
            if self.worker.guess_lists[node.guesses + index] == UNKNOWN {
                let mv = Some(self.worker.moves[first + index]);
                let rank = match self.worker.winning[mover.index()].contains(&mv) {
                    true => Rank::new(Group::Noisy, i32::MAX, 0, index),
                    false => self.rank(state, mover, ply, first, index),
                };
                self.worker.ranks.push(rank);
            }
        }
        Rank::sort(&mut self.worker.ranks[first..]);
        let unknown = self.worker.ranks.len() - first;
        let leeway = if node.depth > 1 { EAGER * self.worker.learned.guesses.scale() } else { 0 };
        let (mut top, mut visited) = (UNKNOWN, None);
        for place in 0..unknown {
            let (index, window) = (self.worker.ranks[first + place].index(), node.so_far.window);
            let guess = self.guess(node, index)?;
            if ply == 0 && guess > top && node.so_far.tried == 0 {
                self.worker.root_guess = Some((self.worker.moves[first + index], guess));
            }
            top = top.max(guess);
            if node.depth == 1 && place < FAVOURITES && guess <= window.alpha {
                self.credit(node, index, -cutoff_bonus(1) / 3);
            }
            let is_promising = i64::from(guess) + leeway >= window.beta.into() || is_win(guess);
            if is_promising && visited.is_none() {
                visited = Some(index);
                self.visit(node, index)?;
                if node.so_far.is_cutoff() {
                    return Ok(visited);
                }
            }
        }
        if unknown == length {
            let own = self.evaluate(node.pos);
            self.worker.learned.guesses.compare(own, top);
        }
        Ok(visited)
    }

    /// Tries the moves not yet `visited`, the most hopeful first, until one cuts off.
    fn visit_the_rest(
        &mut self,
        node: &mut GuidedNode<G>,
        visited: [Option<usize>; 2],
    ) -> SearchResult<()> {
        if node.so_far.is_cutoff() {
            return Ok(());
        }
        self.worker.ranks.truncate(node.first);
        for index in 0..self.worker.moves.len() - node.first {
            if !visited.contains(&Some(index)) {
                let rank = Rank::new(Group::Quiet, self.hope(node, index), 0, index);
                self.worker.ranks.push(rank);
            }
        }
        Rank::sort(&mut self.worker.ranks[node.first..]);
        for at in node.first..self.worker.ranks.len() {
            let rank = self.worker.ranks[at];
            let guess = self.worker.guess_lists[node.guesses + rank.index()];
            let (tried, alpha) = (node.so_far.tried, node.so_far.window.alpha);
            let mut depth = node.depth - 1;
            if !is_win(-node.so_far.value.points) {
                // In 32nds of a ply: lateness costs one ply for every two doublings.
                let mut reduction = i64::from(log2_16ths(tried as u32 + 1));
                if !is_decided(alpha) {
                    let behind = (i64::from(alpha) - i64::from(rank.priority())).max(0);
                    reduction += (32 * behind / (BEHIND * self.worker.learned.guesses.scale()))
                        .min(32 * FURTHEST_BEHIND);
                }
                let reduced = i64::from(depth) - reduction / 32;
                if reduced <= 0 && guess <= alpha && !is_decided(guess) && !is_decided(alpha) {
                    node.so_far.add(Value::guess(guess));
                    continue;
                }
                // Whole pairs of plies, since many evaluations flatter whoever moved last.
                depth -= (depth - reduced.max(1) as i32).max(0) / 2 * 2;
            } else if node.pos.ply == 0 && tried > 0 {
                self.worker.root_guess =
                    Some((self.worker.moves[node.first + rank.index()], guess));
            }
            self.visit_reduced(node, rank.index(), depth)?;
            if node.so_far.is_cutoff() {
                break;
            }
        }
        Ok(())
    }

    /// The guess at a move, which is evaluated if it has none.
    fn guess(&mut self, node: &GuidedNode<G>, index: usize) -> SearchResult<i32> {
        let (from, place) = (node.pos, node.guesses + index);
        if self.worker.guess_lists[place] == UNKNOWN {
            self.tick()?;
            let mut next = from.state.clone();
            self.game.play(&mut next, self.worker.moves[node.first + index]);
            self.worker.guess_lists[place] = match self.game.status(&next) {
                Status::Won(winner) if winner == from.mover => win(None, 0),
                Status::Won(_) => -win(None, 0),
                Status::Turn(mover) => {
                    self.evaluate_next(from, Position { state: &next, mover, ply: from.ply + 1 })
                }
                Status::Drawn => self.drawn(&next, from.mover)?.points,
                _ => 0,
            };
        }
        Ok(self.worker.guess_lists[place])
    }

    /// A move's guess, corrected by its history where a search is to follow.
    fn hope(&self, node: &GuidedNode<G>, index: usize) -> i32 {
        let (worker, guess) = (&*self.worker, self.worker.guess_lists[node.guesses + index]);
        if node.depth == 1 {
            return guess;
        }
        let history = worker
            .learned
            .history
            .history_score(worker.recent(node.pos.ply), self.slot(node, index));
        guess
            + (HISTORY * worker.learned.guesses.scale() * i64::from(history)
                / i64::from(MAX_HISTORY)) as i32
    }

    fn visit(&mut self, node: &mut GuidedNode<G>, index: usize) -> SearchResult<()> {
        self.visit_reduced(node, index, node.depth - 1)
    }

    /// Searches a move, first to the `reduced` depth, and learns from its value.
    fn visit_reduced(
        &mut self,
        node: &mut GuidedNode<G>,
        index: usize,
        reduced: i32,
    ) -> SearchResult<()> {
        let (guess, mv) = (self.guess(node, index)?, self.worker.moves[node.first + index]);
        let Some(value) = self.value_of(node, mv, reduced)? else { return Ok(()) };
        let (Position { mover, ply, .. }, window) = (node.pos, node.so_far.window);
        self.worker.guess_lists[node.guesses + index] = match value.points {
            points if points <= window.alpha => points.min(guess),
            points if points >= window.beta => points.max(guess),
            points => points,
        };
        if node.so_far.add(value) {
            node.best = Some(index);
            self.note_best(node.pos, mv, index, value, node.is_pv);
            self.emit_better(mover, node.so_far.window);
        } else if node.so_far.tried > 1 {
            self.credit(node, index, -cutoff_bonus(node.depth) / 4);
        }
        if node.so_far.is_cutoff() {
            self.emit(Event::Cut);
            self.credit(node, index, cutoff_bonus(node.depth));
            let slot = self.slot(node, index);
            self.worker.frames[ply].add_killer(slot);
        }
        Ok(())
    }

    /// The value of a move by principal variation search, unless it is banned.
    #[inline(always)]
    fn value_of(
        &mut self,
        node: &GuidedNode<G>,
        mv: G::Move,
        reduced: i32,
    ) -> SearchResult<Option<Value>> {
        let (pos, window) = (node.pos, node.so_far.window);
        let mut next = pos.state.clone();
        self.game.play(&mut next, mv);
        let mover = match self.step(pos, Some(mv), &next, reduced)? {
            Child::Banned => return Ok(None),
            Child::Over(value) => {
                let winning = &mut self.worker.winning[pos.mover.index()];
                if is_win(value.points) && winning[0] != Some(mv) {
                    *winning = [Some(mv), winning[0]];
                }
                return Ok(Some(value));
            }
            Child::Turn(mover) => mover,
        };
        let worker = &mut *self.worker;
        // Padded, so that the lists of deeper plies start at the same offset in both stacks.
        worker.ranks.resize(worker.moves.len(), Rank::new(Group::Quiet, 0, 0, 0));
        let depth = node.depth - 1;
        let probe = if node.so_far.tried == 0 { window } else { Window::above(window.alpha) };
        let mut attempt = (probe, reduced);
        loop {
            let value = self.descend(pos, Some(mv), &next, mover, attempt.0, attempt.1)?;
            attempt = match value.points {
                points if points <= window.alpha => return Ok(Some(value)),
                _ if attempt.1 < depth => (probe, depth),
                points if points < window.beta && attempt.0.beta < window.beta => (window, depth),
                _ => return Ok(Some(value)),
            };
        }
    }

    fn slot(&self, node: &GuidedNode<G>, index: usize) -> Slot {
        Slot::of(self.game, node.pos.state, node.pos.mover, self.worker.moves[node.first + index])
    }

    fn credit(&mut self, node: &GuidedNode<G>, index: usize, bonus: i32) {
        let (recent, slot) = (self.worker.recent(node.pos.ply), self.slot(node, index));
        self.worker.learned.history.credit(recent, slot, bonus);
    }
}
