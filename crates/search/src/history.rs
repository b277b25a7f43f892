//! The history heuristic, for alpha-beta and the solver.

use counterplay_core::{Game, Seat};

const SLOTS: usize = 1 << 12;
/// Odd, and far from the small numbers that games give their slots.
const REPEAT_STRIDE: usize = 1_237;
const PAIRS: usize = 1 << 16;
/// No history count grows past this.
pub(crate) const MAX_HISTORY: i32 = 1 << 14;

/// What a cutoff with `depth` moves left adds to a move's history.
#[inline(always)]
pub(crate) fn cutoff_bonus(depth: i32) -> i32 {
    (160 * depth - 80).min(1_600)
}

/// Adds `bonus` to `count`, and less the nearer that is to `most` (history gravity).
#[inline(always)]
pub(crate) fn nudge(count: &mut i16, bonus: i32, most: i32) {
    *count += (bonus - i32::from(*count) * bonus.abs() / most) as i16;
}

/// A move's [slot](Game::slot) together with its mover.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Slot(u16);

impl Slot {
    /// Stands for a skipped turn, an absent killer, and the moves before the root.
    pub(crate) const NONE: Slot = Slot(u16::MAX);

    #[inline(always)]
    pub(crate) fn number(self) -> u64 {
        self.0.into()
    }

    #[inline(always)]
    pub(crate) fn of<G: Game>(game: &G, state: &G::State, mover: Seat, mv: G::Move) -> Slot {
        Slot((game.slot(state, mv) % SLOTS + mover.index() % 2 * SLOTS) as u16)
    }
}

/// How often each slot has been played on the present line, by either seat. A move that is played
/// again is seldom the same move: the next disc in a column lands on another cell.
pub(crate) struct Repeats(Box<[u8]>);

impl Repeats {
    pub(crate) fn new() -> Repeats {
        Repeats(vec![0; SLOTS].into())
    }

    /// A slot that stands for this playing of `slot` alone.
    #[inline(always)]
    pub(crate) fn numbered(&self, slot: Slot) -> Slot {
        let (slot, times) = (usize::from(slot.0), usize::from(self.0[usize::from(slot.0) % SLOTS]));
        Slot((slot / SLOTS * SLOTS + (slot + REPEAT_STRIDE * times) % SLOTS) as u16)
    }

    #[inline(always)]
    pub(crate) fn add(&mut self, slot: Slot, times: i8) {
        let count = &mut self.0[usize::from(slot.0) % SLOTS];
        *count = count.wrapping_add_signed(times);
    }
}

/// How often each quiet move has caused a cutoff: overall, and after each of the last two moves
/// (continuation history).
pub(crate) struct History {
    main: Box<[i16]>,
    continuation: Box<[i16]>,
}

impl Default for History {
    fn default() -> History {
        History { main: vec![0; 2 * SLOTS].into(), continuation: vec![0; PAIRS].into() }
    }
}

impl History {
    #[inline(always)]
    fn pair(earlier: Slot, slot: Slot) -> usize {
        // Replies to one move lie side by side, and so share cache lines.
        ((u32::from(earlier.0).wrapping_mul(0x9E37_79B1) >> 16) + u32::from(slot.0)) as usize
            % PAIRS
    }

    #[inline(always)]
    pub(crate) fn overall(&self, slot: Slot) -> i32 {
        i32::from(self.main[usize::from(slot.0)])
    }

    #[inline(always)]
    pub(crate) fn history_score(&self, recent: [Slot; 2], slot: Slot) -> i32 {
        self.overall(slot)
            + i32::from(self.continuation[Self::pair(recent[0], slot)])
            + i32::from(self.continuation[Self::pair(recent[1], slot)])
    }

    #[inline]
    pub(crate) fn credit(&mut self, recent: [Slot; 2], slot: Slot, bonus: i32) {
        nudge(&mut self.main[usize::from(slot.0)], bonus, MAX_HISTORY);
        for earlier in recent {
            nudge(&mut self.continuation[Self::pair(earlier, slot)], bonus, MAX_HISTORY);
        }
    }
}
