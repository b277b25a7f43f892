//! Correction history: by how much searches have found the estimate wrong in like positions.
//!
//! The rules say nothing of which positions are alike, so two things stand for it: the same
//! irreversible moves so far, in any order, and the same last two moves.

use counterplay_core::{Game, Match, Seat, mix};

use crate::history::{Slot, nudge};

const BITS: u32 = 14;
/// No count grows past this.
const MOST: i32 = 1_024;
/// The counts that make one point.
const COUNTS_PER_POINT: i32 = 10;

/// The irreversible moves that led to a position, as a sum of hashes.
#[derive(Clone, Copy, Default)]
pub(super) struct Structure(u64);

impl Structure {
    pub(super) fn of<G: Game>(position: &Match<G>) -> Structure {
        let game = &**position.game();
        let played = position.states().iter().zip(position.history());
        played
            .filter(|&(state, &mv)| game.irreversible(state, mv))
            .filter_map(|(state, &mv)| Some(Slot::of(game, state, game.status(state).mover()?, mv)))
            .fold(Structure::default(), Structure::and)
    }

    #[inline(always)]
    pub(super) fn and(self, slot: Slot) -> Structure {
        Structure(self.0.wrapping_add(mix(slot.number() + 1)))
    }
}

/// Where the counts for one position are.
#[derive(Clone, Copy)]
pub(super) struct Places([usize; 2]);

impl Places {
    #[inline(always)]
    pub(super) fn new(structure: Structure, recent: [Slot; 2], mover: Seat) -> Places {
        let moves = mix(recent[0].number() << 16 | recent[1].number());
        let place = |key: u64| (key >> (64 - BITS)) as usize & !1 | mover.index();
        Places([place(structure.0), 1 << BITS | place(moves)])
    }
}

/// Empty until it first learns, so that a search without it pays nothing.
#[derive(Default)]
pub(super) struct Corrections(Vec<i16>);

impl Corrections {
    /// What to add to the mover's estimate.
    #[inline(always)]
    pub(super) fn points(&self, Places([first, second]): Places) -> i32 {
        let count = |at| self.0.get(at).copied().map_or(0, i32::from);
        (count(first) + count(second)) / COUNTS_PER_POINT
    }

    /// A search to `depth` found `error` points more than the corrected estimate.
    #[inline]
    pub(super) fn learn(&mut self, Places(places): Places, error: i32, depth: i32) {
        self.0.resize(2 << BITS, 0);
        let bonus = (error * depth / 8).clamp(-MOST / 4, MOST / 4);
        for at in places {
            nudge(&mut self.0[at], bonus, MOST);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_error_is_learned_for_its_mover_alone_and_a_huge_one_only_in_part() {
        let places = |seat| Places::new(Structure::default(), [Slot::NONE; 2], Seat::new(seat));
        for (error, learned) in [(40, 34..=40), (-40, -40..=-34), (2_000_000, 200..=205)] {
            let mut corrections = Corrections::default();
            for _ in 0..500 {
                corrections.learn(places(0), error - corrections.points(places(0)), 8);
            }
            let points = corrections.points(places(0));
            assert!(learned.contains(&points), "{points} for {error}");
            assert_eq!(corrections.points(places(1)), 0);
        }
    }
}
