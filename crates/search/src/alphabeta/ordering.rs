//! Which move to try next.
//!
//! The table's move comes first, then noisy moves, killers, quiet moves, and last the noisy moves
//! of negative priority. Within a group priority decides, and then history. A strict search
//! then refines the order of killers and quiet moves by their [outlook](super::outlook).

use counterplay_core::{Evaluator, Game, Seat};

use super::worker::Searcher;

const SLOTS: usize = 1 << 12;
const PAIRS: usize = 1 << 16;
/// No history count grows past this.
pub(super) const CEILING: i32 = 1 << 14;

/// A move's [slot](Game::slot) together with its mover.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Slot(u16);

impl Slot {
    /// Stands for a skipped turn, an absent killer, and the moves before the root.
    pub(super) const NONE: Slot = Slot(u16::MAX);

    #[inline(always)]
    pub(super) fn of<G: Game>(game: &G, state: &G::State, mover: Seat, mv: G::Move) -> Slot {
        Slot((game.slot(state, mv) % SLOTS + mover.index() % 2 * SLOTS) as u16)
    }
}

/// How often each quiet move has refuted a position: at all, and after each of the last two moves.
pub(super) struct History {
    alone: Box<[i16]>,
    paired: Box<[i16]>,
}

impl History {
    pub(super) fn new() -> History {
        History { alone: vec![0; 2 * SLOTS].into(), paired: vec![0; PAIRS].into() }
    }

    #[inline(always)]
    fn pair(earlier: Slot, slot: Slot) -> usize {
        // Replies to one move lie side by side, and so share cache lines.
        ((u32::from(earlier.0).wrapping_mul(0x9E37_79B1) >> 16) + u32::from(slot.0)) as usize
            % PAIRS
    }

    #[inline(always)]
    pub(super) fn merit(&self, recent: [Slot; 2], slot: Slot) -> i32 {
        i32::from(self.alone[usize::from(slot.0)])
            + i32::from(self.paired[Self::pair(recent[0], slot)])
            + i32::from(self.paired[Self::pair(recent[1], slot)])
    }

    #[inline]
    fn credit(&mut self, recent: [Slot; 2], slot: Slot, bonus: i32) {
        let nudge = |count: &mut i16| {
            *count += (bonus - i32::from(*count) * bonus.abs() / CEILING) as i16;
        };
        nudge(&mut self.alone[usize::from(slot.0)]);
        for earlier in recent {
            nudge(&mut self.paired[Self::pair(earlier, slot)]);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Group {
    LosingNoise,
    Quiet,
    Killer,
    Noisy,
}

/// A move's place in the order and its index in the list, packed so that higher goes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Rank(u64);

impl Rank {
    const INDEX_BITS: u32 = 22;
    const LAST_INDEX: u64 = (1 << Self::INDEX_BITS) - 1;
    /// The most moves that a position may have.
    pub(super) const MOST_MOVES: usize = 1 << Self::INDEX_BITS;

    #[inline(always)]
    pub(super) fn new(group: Group, priority: i32, merit: i32, index: usize) -> Rank {
        let priority = (priority.clamp(-(1 << 25), (1 << 25) - 1) + (1 << 25)) as u64;
        let merit = ((merit + 4 * CEILING) >> 3) as u64;
        let order = (group as u64) << 40 | priority << 14 | merit;
        Rank(order << Self::INDEX_BITS | (Self::LAST_INDEX - index as u64))
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        (Self::LAST_INDEX - (self.0 & Self::LAST_INDEX)) as usize
    }

    /// The history count, rounded; 0 for a noisy move.
    #[inline(always)]
    pub(super) fn merit(self) -> i32 {
        (((self.0 >> Self::INDEX_BITS) as i32 & 0x3FFF) << 3) - 4 * CEILING
    }

    #[inline(always)]
    pub(super) fn group(self) -> Group {
        [Group::LosingNoise, Group::Quiet, Group::Killer, Group::Noisy][(self.0 >> 62) as usize]
    }

    #[inline(always)]
    pub(super) fn is_quiet(self) -> bool {
        matches!(self.group(), Group::Quiet | Group::Killer)
    }
}

/// Brings the best of `ranks` to the front, and returns it. Most nodes need only a few moves, so
/// this beats sorting.
#[inline(always)]
pub(super) fn select(ranks: &mut [Rank]) -> Rank {
    let (mut place, mut best) = (0, ranks[0]);
    for (at, &rank) in ranks.iter().enumerate().skip(1) {
        if rank > best {
            (place, best) = (at, rank);
        }
    }
    ranks.swap(0, place);
    best
}

impl<G: Game, E: Evaluator<G>, const WATCHED: bool> Searcher<'_, G, E, WATCHED> {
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
        if self.style.heuristic && game.is_noisy(state, mv) {
            let group = if priority < 0 { Group::LosingNoise } else { Group::Noisy };
            return Rank::new(group, priority, 0, index);
        }
        let slot = Slot::of(game, state, mover, mv);
        let killer = worker.frames[ply].killers.contains(&slot);
        let merit = worker.history.merit(worker.recent(ply), slot);
        Rank::new(if killer { Group::Killer } else { Group::Quiet }, priority, merit, index)
    }

    /// Rewards the last of the moves `tried`, which refuted the position, and blames the others.
    #[inline(always)]
    pub(super) fn learn(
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
        let (recent, bonus) = (worker.recent(ply), (160 * depth - 80).min(1_600));
        for at in tried.clone().filter(|&at| worker.ranks[at].is_quiet()) {
            let mv = worker.moves[tried.start + worker.ranks[at].index()];
            let slot = Slot::of(self.game, state, mover, mv);
            let refuted = at + 1 == tried.end;
            worker.history.credit(recent, slot, if refuted { bonus } else { -bonus });
            let killers = &mut worker.frames[ply].killers;
            if refuted && killers[0] != slot {
                *killers = [slot, killers[0]];
            }
        }
    }
}
