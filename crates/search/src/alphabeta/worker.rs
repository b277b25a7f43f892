//! What one thread owns, and the step from a position to the next.

use std::sync::atomic::{AtomicBool, Ordering};

use counterplay_core::hardware::Cpu;
use counterplay_core::{
    Evaluator, Game, MAX_ESTIMATE, Match, Meter, Repetition, Seat, Status, mix,
};

use super::Selectivity;
use super::correction::{Corrections, Places, Structure};
use super::endings::Endings;
use super::guesses::Guesses;
use super::node::{Child, Halt, MAX_PLY, Position, SearchResult, max_ply};
use super::ordering::Rank;
use super::pv_table::PvTable;
use super::repetition::{Arrival, RepetitionStack};
use super::table::TranspositionTable;
use super::value::{Value, Window, win};
use crate::Event;
use crate::ending::{UnevenDraw, is_winning_margin};
use crate::history::{History, Slot};
use crate::observer::Observer;

/// How to search.
#[derive(Clone, Copy)]
pub(super) struct Config {
    pub(super) selectivity: Selectivity,
    /// Whether the evaluator and the game's heuristic hooks may be called.
    pub(super) heuristic: bool,
    /// The seed of the noise that is added to each estimate, if any is.
    pub(super) noise: Option<u64>,
}

impl Config {
    #[inline(always)]
    pub(super) fn has(self, technique: Selectivity) -> bool {
        self.selectivity.contains(technique)
    }

    pub(super) fn is_selective(self) -> bool {
        self.selectivity != Selectivity::NONE
    }

    /// Whether estimated entries expire after each round. Where positions can repeat, old estimates
    /// would otherwise keep one another alive, and a draw would never be proven.
    #[inline(always)]
    pub(super) fn expires_estimates<G: Game>(self, game: &G) -> bool {
        !self.is_selective() && game.repetition() != Repetition::Allowed
    }

    /// Whether the value must be minimax's at the same depth, which rules out using deeper entries.
    #[inline(always)]
    pub(super) fn is_full_width(self) -> bool {
        self.heuristic && !self.is_selective()
    }

    /// Whether positions with `depth` moves left go through the table. In a full-width search,
    /// looking at the last move again costs less than waiting for memory.
    #[inline(always)]
    pub(super) fn uses_table(self, depth: i32) -> bool {
        depth > i32::from(self.is_full_width()) || self.has(Selectivity::QUIESCENCE_TABLE)
    }
}

/// Up to 4 points either way, and always the same for one position and seed.
#[inline(never)]
fn noise<G: Game>(game: &G, state: &G::State, seat: Seat, seed: u64) -> i32 {
    let points = (((mix(game.key(state) ^ seed) >> 32) * 9) >> 32) as i32 - 4;
    if seat == Seat::FIRST { points } else { -points }
}

/// What the search remembers for one ply of the present line.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) killers: [Slot; 2],
    /// The move that led here.
    pub(super) arrival: Slot,
    pub(super) estimate: Option<i32>,
    pub(super) structure: Structure,
    /// The index of the move that a singular search leaves out.
    pub(super) excluded: Option<usize>,
}

impl Frame {
    #[inline(always)]
    pub(super) fn add_killer(&mut self, slot: Slot) {
        if self.killers[0] != slot {
            self.killers = [slot, self.killers[0]];
        }
    }
}

/// What a thread keeps from one search to the next.
#[derive(Default)]
pub(super) struct Learned {
    pub(super) history: History,
    pub(super) corrections: Corrections,
    pub(super) guesses: Guesses,
}

/// One thread's state, which lasts from round to round.
pub(super) struct ThreadState<G: Game, E> {
    pub(super) evaluator: E,
    pub(super) learned: Learned,
    pub(super) path: RepetitionStack,
    pub(super) pv: PvTable<G::Move>,
    pub(super) frames: Vec<Frame>,
    /// The move lists of the present line, end to end.
    pub(super) moves: Vec<G::Move>,
    /// The order of each list, at the same offset.
    pub(super) ranks: Vec<Rank>,
    pub(super) root_mover: Seat,
    pub(super) shortlist: Option<Vec<G::Move>>,
    /// The index of the best root move so far, which a small table may lose.
    pub(super) root_best: Option<usize>,
    /// The value of the root move that last raised alpha in this round; `pv` has its line.
    pub(super) root_value: Option<Value>,
    pub(super) stored: u64,
    /// The guesses at the moves of each position on the present line, end to end.
    pub(super) guess_lists: Vec<i32>,
    /// The last two moves by which each seat has won on the spot.
    pub(super) winning: [[Option<G::Move>; 2]; 2],
    /// The best-looking root move, while none has been searched that does not lose.
    pub(super) root_guess: Option<(G::Move, i32)>,
}

impl<G: Game, E: Evaluator<G>> ThreadState<G, E> {
    pub(super) fn new(
        position: &Match<G>,
        root_mover: Seat,
        filler: G::Move,
        evaluator: E,
        config: Config,
        learned: Learned,
    ) -> Self {
        let corrects = config.has(Selectivity::CORRECTION);
        let frame = Frame {
            killers: [Slot::NONE; 2],
            arrival: Slot::NONE,
            estimate: None,
            structure: if corrects { Structure::of(position) } else { Structure::default() },
            excluded: None,
        };
        ThreadState {
            evaluator,
            learned,
            path: RepetitionStack::new(position),
            pv: PvTable::new(filler),
            frames: vec![frame; MAX_PLY + 2],
            moves: Vec::with_capacity(1_024),
            ranks: Vec::with_capacity(1_024),
            root_mover,
            shortlist: position.shortlist().map(<[_]>::to_vec),
            root_best: None,
            root_value: None,
            stored: 0,
            guess_lists: Vec::new(),
            winning: [[None; 2]; 2],
            root_guess: None,
        }
    }

    /// The last two moves before `ply`.
    #[inline(always)]
    pub(super) fn recent(&self, ply: usize) -> [Slot; 2] {
        [self.frames[ply].arrival, self.frames[ply.saturating_sub(1)].arrival]
    }

    #[inline(always)]
    pub(super) fn places(&self, pos: Position<G>) -> Places {
        Places::new(self.frames[pos.ply].structure, self.recent(pos.ply), pos.mover)
    }

    /// Drops the move list that starts at `first`.
    #[inline(always)]
    pub(super) fn release(&mut self, first: usize) {
        self.moves.truncate(first);
        self.ranks.truncate(first);
    }
}

/// One thread at work on one round.
pub(super) struct Searcher<'a, G: Game, E, const OBSERVED: bool> {
    pub(super) game: &'a G,
    pub(super) table: &'a TranspositionTable,
    pub(super) endings: &'a Endings,
    pub(super) config: Config,
    pub(super) cpu: Cpu,
    pub(super) meter: Meter<'a>,
    /// Set once the main thread has finished the round.
    pub(super) stop_flag: &'a AtomicBool,
    pub(super) worker: &'a mut ThreadState<G, E>,
    pub(super) round: i32,
    pub(super) observer: Observer<'a, G::Move>,
}

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    #[inline(always)]
    pub(super) fn tick(&mut self) -> SearchResult<()> {
        if self.stop_flag.load(Ordering::Relaxed) {
            return Err(Halt::Stopped);
        }
        self.meter.tick().map_err(|_| Halt::Stopped)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn evaluate(&mut self, pos: Position<G>) -> i32 {
        if !self.config.heuristic {
            return 0;
        }
        let mut points = self.worker.evaluator.evaluate(self.game, pos.state, pos.mover);
        if let Some(seed) = self.config.noise {
            points = points.saturating_add(noise(self.game, pos.state, pos.mover, seed));
        }
        if self.config.has(Selectivity::CORRECTION) {
            points = points
                .saturating_add(self.worker.learned.corrections.points(self.worker.places(pos)));
        }
        points.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// The estimate of `next`, one move after `from`, for `from`'s mover.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn evaluate_next(&mut self, from: Position<G>, next: Position<G>) -> i32 {
        self.worker.evaluator.push(self.game, from.state, next.state);
        let points = self.evaluate(next);
        self.worker.evaluator.pop();
        if next.mover == from.mover { points } else { -points }
    }

    #[inline(always)]
    pub(super) fn table_key(&self, state: &G::State, ply: usize) -> u64 {
        TranspositionTable::key(self.game.key(state), self.worker.path.salt(ply))
    }

    /// Counts the step to `next`, by a move or by skipping the turn, and says what lies there.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        from: Position<G>,
        mv: Option<G::Move>,
        next: &G::State,
        depth: i32,
    ) -> SearchResult<Child> {
        self.tick()?;
        let (game, ply) = (self.game, from.ply + 1);
        let corrects = self.config.has(Selectivity::CORRECTION);
        let irreversible = (corrects || game.repetition() != Repetition::Allowed)
            && mv.is_some_and(|mv| game.irreversible(from.state, mv));
        let arrival = self.worker.path.step(game, next, from.ply, irreversible || mv.is_none());
        if self.config.uses_table(depth) {
            self.table.prefetch(self.table_key(next, ply));
        }
        self.worker.pv.clear(ply);
        let slot = mv.map_or(Slot::NONE, |mv| Slot::of(game, from.state, from.mover, mv));
        self.worker.frames[ply].arrival = slot;
        if corrects {
            let before = self.worker.frames[from.ply].structure;
            self.worker.frames[ply].structure =
                if irreversible { before.and(slot) } else { before };
        }
        let child = match (arrival, game.status(next)) {
            (Arrival::Banned, _) => Child::Banned,
            (_, Status::Won(winner)) => match game.margin(next, winner) {
                Some(margin) if !is_winning_margin(margin) => {
                    return Err(self.endings.refuse(margin));
                }
                margin if winner == from.mover => Child::Over(Value::certain(win(margin, ply))),
                margin => Child::Over(Value::certain(-win(margin, ply))),
            },
            (_, Status::Drawn) => Child::Over(self.drawn(next, from.mover)?),
            (Arrival::Drawn(value), _) => Child::Over(value),
            (_, Status::Turn(mover)) => Child::Turn(mover),
            _ => return Err(Halt::MetChance),
        };
        if let Child::Over(value) = child {
            self.emit(Event::Enter(mv));
            self.emit_leave(from.mover, value);
        }
        Ok(child)
    }

    /// Keeps the line of the move at `index`, which has raised alpha.
    #[inline(always)]
    pub(super) fn note_best(
        &mut self,
        pos: Position<G>,
        mv: G::Move,
        index: usize,
        value: Value,
        is_pv: bool,
    ) {
        if is_pv {
            self.worker.pv.extend(pos.ply, mv);
        }
        if pos.ply == 0 {
            (self.worker.root_best, self.worker.root_value) = (Some(index), Some(value));
        }
    }

    /// What a drawn game is worth to `seat`.
    #[inline(never)]
    pub(super) fn drawn(&self, state: &G::State, seat: Seat) -> SearchResult {
        if let Some(margin) = self.game.margin(state, seat).filter(|&margin| margin != 0) {
            return Err(self.endings.refuse(margin));
        }
        let uneven = UnevenDraw::of(self.game, state, seat);
        Ok(uneven.map_or(Value::certain(0), |draw| self.endings.value(draw)))
    }

    /// Searches `next`, where `mover` is to move. The window and the result are `from`'s.
    #[inline(always)]
    pub(super) fn descend(
        &mut self,
        from: Position<G>,
        mv: Option<G::Move>,
        next: &G::State,
        mover: Seat,
        window: Window,
        depth: i32,
    ) -> SearchResult {
        let pos = Position { state: next, mover, ply: from.ply + 1 };
        let again = mover == from.mover;
        let window = if again { window } else { -window };
        self.worker.evaluator.push(self.game, from.state, next);
        self.emit(Event::Enter(mv));
        let value = self.search(pos, window, depth);
        self.worker.evaluator.pop();
        value.map(|value| if again { value } else { -value })
    }

    /// The value of an unfinished position. It is exact inside the window, and a bound outside.
    /// A depth below zero counts the moves past the horizon.
    #[inline(always)]
    pub(super) fn search(&mut self, pos: Position<G>, window: Window, depth: i32) -> SearchResult {
        self.emit_window(pos.mover, window);
        let searched = if depth > 0 && pos.ply < max_ply::<G>() {
            self.full_node(pos, window, depth)
        } else {
            self.quiet_node(pos, window, depth.min(0))
        };
        searched.inspect(|&value| self.emit_leave(pos.mover, value))
    }

    #[inline(never)]
    fn full_node(&mut self, pos: Position<G>, window: Window, depth: i32) -> SearchResult {
        self.cpu.run(
            #[inline(always)]
            || self.expand(pos, window, depth),
        )
    }

    #[inline(never)]
    fn quiet_node(&mut self, pos: Position<G>, window: Window, depth: i32) -> SearchResult {
        self.cpu.run(
            #[inline(always)]
            || self.quiesce(pos, window, depth),
        )
    }
}
