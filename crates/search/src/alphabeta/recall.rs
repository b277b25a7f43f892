//! What a search takes from the transposition table, and what it puts there.

use counterplay_core::{Evaluator, Game};

use super::Selectivity;
use super::table::Entry;
use super::value::{Value, Window, delayed, is_decided};
use super::worker::Searcher;

/// An entry this much deeper than a search outlasts it. That was measured only together with the
/// table in quiescence search, in chess.
const MUCH_DEEPER: i32 = 4;

impl Entry {
    /// The `estimate`, or the entry's value where that shows it to be too high or too low.
    #[inline(always)]
    pub(super) fn refine(self, estimate: i32) -> i32 {
        let points = self.value.points;
        let is_nearer = if points > estimate { self.lower } else { self.upper };
        if is_nearer && !is_decided(points) { points } else { estimate }
    }
}

impl<G: Game, E: Evaluator<G>, const OBSERVED: bool> Searcher<'_, G, E, OBSERVED> {
    /// The entry for a position at `ply`, with the distance to a win counted from the root.
    #[inline(always)]
    pub(super) fn recall(&self, key: u64, ply: usize) -> Option<Entry> {
        let mut entry = self.table.find(key, self.config.expires_estimates(self.game))?;
        entry.value.points = delayed(entry.value.points, ply as i32);
        Some(entry)
    }

    /// Whether `entry` is worth more than the result of a search to `depth` in `window`.
    #[inline(always)]
    pub(super) fn outranks(&self, entry: &Entry, window: Window, depth: i32) -> bool {
        self.config.has(Selectivity::QUIESCENCE_TABLE)
            && !window.is_open()
            && i32::from(entry.depth) >= depth + MUCH_DEEPER
    }

    /// Whether a table entry makes searching needless. It never does on the principal variation,
    /// whose line would be cut short.
    #[inline(always)]
    pub(super) fn allows_cutoff(&self, entry: &Entry, window: Window, depth: i32) -> bool {
        let (stored, value) = (i32::from(entry.depth), entry.value);
        if window.is_open() || (stored > depth && self.config.is_full_width()) {
            false
        } else if value.points >= window.beta {
            value.at_least || (entry.lower && stored >= depth)
        } else {
            value.at_most || (entry.upper && stored >= depth)
        }
    }

    #[inline(always)]
    pub(super) fn store_entry(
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
        if usize::from(value.repeated_ply) >= ply {
            entry.value = Value { points: delayed(value.points, -(ply as i32)), ..value };
            (entry.lower, entry.upper) = (value.points > window.alpha, value.points < window.beta);
        }
        self.table.store(key, entry);
        self.worker.stored += 1;
    }
}
