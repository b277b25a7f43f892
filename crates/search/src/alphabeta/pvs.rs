//! Principal variation search (PVS) of a node before the horizon.

use counterplay_core::{Evaluator, Game, Repetition};

use super::Selectivity;
use super::node::{BestSoFar, Child, Halt, Node, Position, SearchResult};
use super::ordering::{Rank, select};
use super::pruning::Pruning;
use super::singular::Singularity;
use super::value::{Value, Window, is_decided};
use super::worker::Searcher;
use crate::Event;
use crate::history::Slot;

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    #[inline(always)]
    pub(super) fn expand(&mut self, pos: Position<G>, window: Window, depth: i32) -> SearchResult {
        if let Some(value) = self.mate_distance_bound(pos, window) {
            return Ok(value);
        }
        let key = self.table_key(pos.state, pos.ply);
        let tabled = self.config.uses_table(depth);
        let entry = if tabled { self.recall(key, pos.ply) } else { None };
        // Without one of its moves it is another position than the table's.
        let is_whole = self.worker.frames[pos.ply].excluded.is_none();
        if let Some(entry) = entry.filter(|it| is_whole && self.allows_cutoff(it, window, depth)) {
            self.emit(Event::Recalled);
            return Ok(entry.value);
        }
        let root_best = self.worker.root_best.filter(|_| pos.ply == 0);
        let tt_move = root_best.or(entry.and_then(|entry| entry.best));
        let (value, best) = if self.config.has(Selectivity::GUIDED) {
            self.guided_node(pos, window, depth, key, tt_move)?
        } else {
            let mut node = self.prepare_node(pos, window, depth, entry, tt_move);
            if is_whole {
                if let Some(value) = self.prune_node(&node, window)? {
                    return Ok(value);
                }
                match self.singularity(&node, window, entry)? {
                    Singularity::Extend(plies) => node.first_extension = plies,
                    Singularity::Cut(value) => return Ok(value),
                }
            }
            let first = self.list_moves(pos)?;
            node.expects_noise =
                self.config.has(Selectivity::REDUCTIONS) && self.is_noisy(pos, first, tt_move);
            let (value, best) = self.try_moves(&node, window, first)?;
            if self.config.has(Selectivity::CORRECTION)
                && is_whole
                && !self.is_noisy(pos, first, best)
            {
                self.correct(pos, window, depth, value.points);
            }
            self.worker.release(first);
            (value, best)
        };
        if !tabled
            || !is_whole
            || (pos.ply == 0 && self.worker.shortlist.is_some())
            || entry.is_some_and(|entry| self.outranks(&entry, window, depth))
        {
            return Ok(value);
        }
        // The depth asked for goes into the table, or the same request would never be settled.
        self.store_entry(key, pos.ply, window, depth, value, best.or(tt_move));
        Ok(value)
    }

    /// Whether there is a noisy move at `index` in the list that starts at `first`.
    #[inline(always)]
    fn is_noisy(&self, pos: Position<G>, first: usize, index: Option<usize>) -> bool {
        let mv = index.and_then(|index| self.worker.moves.get(first + index));
        self.config.heuristic && mv.is_some_and(|&mv| self.game.is_noisy(pos.state, mv))
    }

    /// Learns from a search that gave `points`, unless those are a bound that the estimate meets.
    #[inline(always)]
    fn correct(&mut self, pos: Position<G>, window: Window, depth: i32, points: i32) {
        if let Some(estimate) = self.worker.frames[pos.ply].estimate
            && !is_decided(points)
            && if points > estimate { points > window.alpha } else { points < window.beta }
        {
            let places = self.worker.places(pos);
            self.worker.learned.corrections.learn(places, points - estimate, depth);
        }
    }

    /// Appends the moves to search, and returns where they start.
    #[inline(always)]
    pub(super) fn list_moves(&mut self, pos: Position<G>) -> SearchResult<usize> {
        let (game, moves) = (self.game, &mut self.worker.moves);
        let first = moves.len();
        // A game's candidates cannot know which moves the history bans or draws.
        if self.config.has(Selectivity::SHORTCUTS)
            && game.repetition() == Repetition::Allowed
            && pos.ply > 0
        {
            game.candidates(pos.state, moves);
        } else if let Some(only) = self.worker.shortlist.as_ref().filter(|_| pos.ply == 0) {
            moves.extend(only);
        } else {
            game.moves(pos.state, moves);
        }
        if moves.len() - first > Rank::MOST_MOVES { Err(Halt::TooManyMoves) } else { Ok(first) }
    }

    /// The position's value, and the index of the move that raised alpha last.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<G>,
        window: Window,
        first: usize,
    ) -> SearchResult<(Value, Option<usize>)> {
        let Position { state, mover, ply } = node.pos;
        let end = self.worker.moves.len();
        let (mut so_far, mut best) = (BestSoFar::new(window), None);
        let excluded = self.worker.frames[ply].excluded;
        self.worker.frames[ply + 1].killers = [Slot::NONE; 2];
        for at in first..end {
            let rank = self.next_move(node, first, at, end);
            let mv = self.worker.moves[first + rank.index()];
            if excluded == Some(rank.index()) {
                continue;
            }
            let value = match self.prune_move(node, &so_far, rank) {
                Pruning::Search => self.try_move(node, &so_far, rank, mv, false)?,
                Pruning::OnlyIfForcing => self.try_move(node, &so_far, rank, mv, true)?,
                Pruning::SkipTheRest => {
                    so_far.value.at_most = false;
                    break;
                }
            };
            match value {
                Tried::Banned => {}
                Tried::Skipped => so_far.value.at_most = false,
                Tried::Worth(value) if so_far.add(value) => {
                    best = Some(rank.index());
                    self.emit_better(mover, so_far.window);
                    self.note_best(node.pos, mv, rank.index(), value, node.is_pv);
                    if so_far.is_cutoff() {
                        self.emit(Event::Cut);
                        self.update_history(state, mover, ply, node.depth, first..at + 1);
                        break;
                    }
                }
                Tried::Worth(_) => {}
            }
        }
        if so_far.tried == 0 && excluded.is_none() {
            return Err(Halt::NoMoves);
        }
        Ok((so_far.value, best))
    }

    /// The move to try in place `at` of the list `first..end`. The others are ranked only once the
    /// table's move has failed.
    #[inline(always)]
    fn next_move(&mut self, node: &Node<G>, first: usize, at: usize, end: usize) -> Rank {
        let Position { state, mover, ply } = node.pos;
        let tt_move = node.tt_move.filter(|&tt_move| tt_move < end - first);
        if at == first
            && let Some(tt_move) = tt_move
        {
            let rank = self.rank(state, mover, ply, first, tt_move);
            // Padded, so that the lists of deeper plies start at the same offset in both stacks.
            self.worker.ranks.resize(end, rank);
            return rank;
        }
        if at == first + usize::from(tt_move.is_some()) {
            self.worker.ranks.truncate(at);
            for index in (0..end - first).filter(|&index| Some(index) != tt_move) {
                let rank = self.rank(state, mover, ply, first, index);
                self.worker.ranks.push(rank);
            }
            if self.config.is_full_width() && node.depth > 1 && at + 1 < end {
                self.rank_by_evaluation(node, first, at);
            }
        }
        select(&mut self.worker.ranks[at..end])
    }

    /// Plays and searches a move. After the first, each gets a null-window search, perhaps with a
    /// late move reduction, and a re-search if it beats alpha.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: &Node<G>,
        so_far: &BestSoFar,
        rank: Rank,
        mv: G::Move,
        only_if_forcing: bool,
    ) -> SearchResult<Tried> {
        let (pos, window) = (node.pos, so_far.window);
        let mut next = pos.state.clone();
        self.game.play(&mut next, mv);
        let forcing = self.config.is_selective() && self.game.in_danger(&next);
        if only_if_forcing && !forcing {
            return Ok(Tried::Skipped);
        }
        let depth = node.depth - 1 + self.extension(node, rank, forcing);
        let mover = match self.step(pos, Some(mv), &next, depth)? {
            Child::Banned => return Ok(Tried::Banned),
            Child::Over(value) => return Ok(Tried::Worth(value)),
            Child::Turn(mover) => mover,
        };
        if depth == 0 && !node.is_pv && self.config.is_full_width() && !OBSERVED {
            let leaf = Position { state: &next, mover, ply: pos.ply + 1 };
            if let Some(value) = self.stand_pat(pos, leaf, window.alpha) {
                return Ok(Tried::Worth(value));
            }
        }
        if so_far.tried == 0 {
            return self.descend(pos, Some(mv), &next, mover, window, depth).map(Tried::Worth);
        }
        let probe = Window::above(window.alpha);
        let reduced = depth - self.reduction(node, so_far.tried, rank, forcing);
        let mut value = self.descend(pos, Some(mv), &next, mover, probe, reduced)?;
        if value.points > window.alpha && reduced < depth {
            value = self.descend(pos, Some(mv), &next, mover, probe, depth)?;
        }
        if value.points > window.alpha && value.points < window.beta {
            value = self.descend(pos, Some(mv), &next, mover, window, depth)?;
        }
        Ok(Tried::Worth(value))
    }
}

enum Tried {
    Banned,
    Skipped,
    Worth(Value),
}
