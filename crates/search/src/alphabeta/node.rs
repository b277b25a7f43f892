//! A position before the horizon: principal variation search over its moves.

use counterplay_core::{Evaluator, Game, Repetition};

use super::Selectivity;
use super::ordering::{Rank, Slot, select};
use super::pruning::Verdict;
use super::table::Entry;
use super::value::{INFINITY, Value, Window, delayed};
use super::worker::{Child, Halt, Searched, Searcher, Spot};
use crate::Event;

/// The best of the moves tried so far.
pub(super) struct Tally {
    pub(super) value: Value,
    /// Alpha rises with the value.
    pub(super) window: Window,
    pub(super) tried: usize,
}

impl Tally {
    #[inline(always)]
    pub(super) fn new(window: Window) -> Tally {
        Tally { value: Value { at_most: true, ..Value::guess(-INFINITY) }, window, tried: 0 }
    }

    /// Takes in a move's value, and says whether it raised alpha.
    #[inline(always)]
    pub(super) fn add(&mut self, value: Value) -> bool {
        let best = &mut self.value;
        self.tried += 1;
        best.at_most &= value.at_most;
        best.anchor = best.anchor.min(value.anchor);
        if value.points > best.points {
            (best.points, best.at_least) = (value.points, value.at_least);
        }
        if value.points >= self.window.beta {
            // A refutation stands alone, and the moves after it are unknown.
            *best = Value { at_most: false, ..value };
        }
        let raised = value.points > self.window.alpha;
        self.window.alpha = self.window.alpha.max(value.points);
        raised
    }

    #[inline(always)]
    pub(super) fn is_refuted(&self) -> bool {
        self.window.alpha >= self.window.beta
    }
}

/// What is known about a position before its moves are tried.
pub(super) struct Node<'s, G: Game> {
    pub(super) spot: Spot<'s, G>,
    pub(super) depth: i32,
    /// Whether it may lie on the principal variation.
    pub(super) open: bool,
    pub(super) in_danger: bool,
    /// Present where pruning may lean on it.
    pub(super) estimate: Option<i32>,
    /// Whether the estimate is above that of two moves ago.
    pub(super) improving: bool,
    /// The index of the move to try first.
    pub(super) hint: Option<usize>,
}

impl<G: Game, E: Evaluator<G>, const WATCHED: bool> Searcher<'_, G, E, WATCHED> {
    #[inline(always)]
    pub(super) fn expand(&mut self, spot: Spot<G>, window: Window, depth: i32) -> Searched {
        if let Some(value) = self.out_of_reach(spot, window) {
            return Ok(value);
        }
        let key = self.table_key(spot.state, spot.ply);
        let tabled = self.style.uses_table(depth);
        let found =
            if tabled { self.table.find(key, self.style.renews_guesses(self.game)) } else { None };
        let entry = found.map(|mut entry| {
            entry.value.points = delayed(entry.value.points, spot.ply as i32);
            entry
        });
        if let Some(entry) = entry.filter(|entry| self.settles(entry, window, depth)) {
            self.tell(Event::Recalled);
            return Ok(entry.value);
        }
        let node = self.survey(spot, window, depth, entry);
        if let Some(value) = self.prune_node(&node, window)? {
            return Ok(value);
        }
        let first = self.list_moves(spot)?;
        let (value, best) = self.try_moves(&node, window, first)?;
        self.worker.release(first);
        if !tabled || (spot.ply == 0 && self.worker.shortlist.is_some()) {
            return Ok(value);
        }
        // The depth asked for goes into the table, or the same request would never be settled.
        self.remember(key, spot.ply, window, depth, value, best.or(node.hint));
        Ok(value)
    }

    /// Whether a table entry makes searching needless. It never does on the principal variation,
    /// whose line would be cut short.
    #[inline(always)]
    fn settles(&self, entry: &Entry, window: Window, depth: i32) -> bool {
        let (stored, value) = (i32::from(entry.depth), entry.value);
        if window.is_open() || (stored > depth && self.style.is_strict()) {
            false
        } else if value.points >= window.beta {
            value.at_least || (entry.lower && stored >= depth)
        } else {
            value.at_most || (entry.upper && stored >= depth)
        }
    }

    #[inline(always)]
    fn remember(
        &mut self,
        key: u64,
        ply: usize,
        window: Window,
        depth: i32,
        value: Value,
        best: Option<usize>,
    ) {
        let mut entry =
            Entry { value: Value::guess(0), lower: false, upper: false, depth: depth as u8, best };
        if usize::from(value.anchor) >= ply {
            entry.value = Value { points: delayed(value.points, -(ply as i32)), ..value };
            (entry.lower, entry.upper) = (value.points > window.alpha, value.points < window.beta);
        }
        self.table.store(key, entry);
        self.worker.stored += 1;
    }

    /// Appends the moves to search, and returns where they start.
    #[inline(always)]
    fn list_moves(&mut self, spot: Spot<G>) -> Searched<usize> {
        let (game, moves) = (self.game, &mut self.worker.moves);
        let first = moves.len();
        // A game's candidates cannot know which moves the history bans or draws.
        if self.style.has(Selectivity::SHORTCUTS)
            && game.repetition() == Repetition::Allowed
            && spot.ply > 0
        {
            game.candidates(spot.state, moves);
        } else if let Some(only) = self.worker.shortlist.as_ref().filter(|_| spot.ply == 0) {
            moves.extend(only);
        } else {
            game.moves(spot.state, moves);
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
    ) -> Searched<(Value, Option<usize>)> {
        let Spot { state, mover, ply } = node.spot;
        let end = self.worker.moves.len();
        let (mut tally, mut best) = (Tally::new(window), None);
        self.worker.frames[ply + 1].killers = [Slot::NONE; 2];
        for at in first..end {
            let rank = self.next_move(node, first, at, end);
            let mv = self.worker.moves[first + rank.index()];
            let value = match self.judge_move(node, &tally, rank) {
                Verdict::Search => self.try_move(node, &tally, rank, mv, false)?,
                Verdict::OnlyIfForcing => self.try_move(node, &tally, rank, mv, true)?,
                Verdict::SkipTheRest => {
                    tally.value.at_most = false;
                    break;
                }
            };
            match value {
                Tried::Banned => {}
                Tried::Skipped => tally.value.at_most = false,
                Tried::Worth(value) if tally.add(value) => {
                    best = Some(rank.index());
                    self.tell_better(mover, tally.window);
                    if node.open {
                        self.worker.lines.extend(ply, mv);
                    }
                    if ply == 0 {
                        (self.worker.root_best, self.worker.root_value) = (best, Some(value));
                    }
                    if tally.is_refuted() {
                        self.tell(Event::Cut);
                        self.learn(state, mover, ply, node.depth, first..at + 1);
                        break;
                    }
                }
                Tried::Worth(_) => {}
            }
        }
        if tally.tried == 0 { Err(Halt::NoMoves) } else { Ok((tally.value, best)) }
    }

    /// The move to try in place `at` of the list `first..end`. The others are ranked only once the
    /// hinted move has failed.
    #[inline(always)]
    fn next_move(&mut self, node: &Node<G>, first: usize, at: usize, end: usize) -> Rank {
        let Spot { state, mover, ply } = node.spot;
        let hint = node.hint.filter(|&hint| hint < end - first);
        if at == first
            && let Some(hint) = hint
        {
            let rank = self.rank(state, mover, ply, first, hint);
            // Padded, so that the lists of deeper plies start at the same offset in both stacks.
            self.worker.ranks.resize(end, rank);
            return rank;
        }
        if at == first + usize::from(hint.is_some()) {
            self.worker.ranks.truncate(at);
            for index in (0..end - first).filter(|&index| Some(index) != hint) {
                let rank = self.rank(state, mover, ply, first, index);
                self.worker.ranks.push(rank);
            }
            if self.style.is_strict() && node.depth > 1 && at + 1 < end {
                self.rank_by_outlook(node, first, at);
            }
        }
        select(&mut self.worker.ranks[at..end])
    }

    /// Plays and searches a move. After the first, each is only asked whether it beats alpha, and
    /// is searched in full if it does.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: &Node<G>,
        tally: &Tally,
        rank: Rank,
        mv: G::Move,
        only_if_forcing: bool,
    ) -> Searched<Tried> {
        let (spot, window) = (node.spot, tally.window);
        let mut next = spot.state.clone();
        self.game.play(&mut next, mv);
        let forcing = self.style.is_selective() && self.game.in_danger(&next);
        if only_if_forcing && !forcing {
            return Ok(Tried::Skipped);
        }
        let depth = node.depth - 1 + self.extension(node, forcing);
        let mover = match self.step(spot, Some(mv), &next, depth)? {
            Child::Banned => return Ok(Tried::Banned),
            Child::Over(value) => return Ok(Tried::Worth(value)),
            Child::Turn(mover) => mover,
        };
        if depth == 0 && !node.open && self.style.is_strict() && !WATCHED {
            let leaf = Spot { state: &next, mover, ply: spot.ply + 1 };
            if let Some(value) = self.calm_value(spot, leaf, window.alpha) {
                return Ok(Tried::Worth(value));
            }
        }
        if tally.tried == 0 {
            return self.descend(spot, Some(mv), &next, mover, window, depth).map(Tried::Worth);
        }
        let probe = Window::above(window.alpha);
        let reduced = depth - self.reduction(node, tally.tried, rank, forcing);
        let mut value = self.descend(spot, Some(mv), &next, mover, probe, reduced)?;
        if value.points > window.alpha && reduced < depth {
            value = self.descend(spot, Some(mv), &next, mover, probe, depth)?;
        }
        if value.points > window.alpha && value.points < window.beta {
            value = self.descend(spot, Some(mv), &next, mover, window, depth)?;
        }
        Ok(Tried::Worth(value))
    }
}

enum Tried {
    Banned,
    Skipped,
    Worth(Value),
}
