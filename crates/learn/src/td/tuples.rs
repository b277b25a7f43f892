//! N-tuple tables in training, with a rate for each weight (Beal and Smith's temporal coherence).
//!
//! A weight whose errors keep one sign learns fast, and one whose errors cancel slows down. Threads
//! share the tables without locks (Hogwild); an update that two of them race for may be lost, which
//! is noise.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use counterplay_core::hardware::{Slab, prefetch};
use counterplay_core::{Error, Result};
use counterplay_models::Model;
use counterplay_models::parts::{TupleCursor, Tuples};

use super::rows::{LambdaReturn, Rows};

/// What is left of the error sums after each visit, where old errors fade.
const FADE: f32 = 1.0 - 1.0 / 128.0;
/// The dither that rounds to the nearest.
const HALF: u32 = 0x8000;
/// A resumed weight starts slowly, as if errors of this total size had cancelled.
const RESUMED_ERRORS: f32 = 8.0;
/// Weights are fetched this many positions before they are updated.
const AHEAD: usize = 4;

/// A weight in the low half of a word, and above it the sum of its errors and the sum of their
/// sizes, each cut to 16 bits. One cache miss thus fetches all three.
#[derive(Clone, Copy)]
struct Entry(u64);

impl Entry {
    /// A sum is rounded up if its lost bits and `dither` together carry.
    #[inline(always)]
    fn new(weight: f32, errors: f32, sizes: f32, dither: u32) -> Entry {
        let short = |real: f32| real.to_bits().wrapping_add(dither) >> 16;
        Entry(u64::from(short(sizes) << 16 | short(errors)) << 32 | u64::from(weight.to_bits()))
    }

    #[inline(always)]
    fn weight(self) -> f32 {
        f32::from_bits(self.0 as u32)
    }

    /// The entry after an `error`, where `step` is the change at the full rate.
    #[inline(always)]
    fn updated(self, error: f32, step: f32, (fade, dither): (f32, u32)) -> Entry {
        let sums = (self.0 >> 32) as u32;
        let (errors, sizes) = (f32::from_bits(sums << 16), f32::from_bits(sums & !0xFFFF));
        // The tiny term gives a new weight the full rate.
        let coherence = (errors.abs() + 1e-20) / (sizes + 1e-20);
        let weight = self.weight() + coherence * step;
        Entry::new(weight, fade * errors + error, fade * sizes + error.abs() + 1e-20, dither)
    }
}

#[derive(Clone)]
pub(super) struct TupleLearner {
    tuples: Tuples,
    table: Arc<Slab>,
    /// Old errors fade against an opponent, whose play changes. Alone they must not: a weight that
    /// stands for hundreds of moves would take one game's luck for a trend, and never slow down.
    fades: bool,
    /// One for each side.
    cursors: [TupleCursor; 2],
    /// The indices of several rows, and the entries of one.
    indices: Vec<u32>,
    entries: Vec<Entry>,
}

impl TupleLearner {
    pub(super) fn new(tuples: Tuples, resumed: Option<&Model>, fades: bool) -> Result<Self> {
        let table = Slab::zeroed(tuples.weights()).ok_or_else(|| {
            let size = tuples.weights() >> 17;
            Error::unsupported(format!("these tuples need {size} MiB, which the system refuses"))
        })?;
        let weights = resumed.into_iter().flat_map(Model::weights);
        for (word, weight) in table.iter().zip(weights).filter(|&(_, weight)| weight != 0.0) {
            word.store(Entry::new(weight, 0.0, RESUMED_ERRORS, HALF).0, Relaxed);
        }
        let (cursors, entries) =
            ([tuples.cursor(), tuples.cursor()], vec![Entry(0); tuples.lookups()]);
        Ok(Self { tuples, table: Arc::new(table), fades, cursors, indices: Vec::new(), entries })
    }

    pub(super) fn weights(&self) -> impl Iterator<Item = f32> + Clone {
        self.table.iter().map(|word| Entry(word.load(Relaxed)).weight())
    }

    /// Works out the indices of row `at` into `slot` of the buffer, and starts to fetch them.
    #[inline(always)]
    fn locate(&mut self, rows: &Rows, at: usize, slot: usize) {
        let found = self.tuples.indices(&mut self.cursors[rows.afterstates[at].side], rows.row(at));
        let table: &[AtomicU64] = &self.table;
        for &index in found {
            prefetch(word(table, index));
        }
        self.indices[slot * found.len()..][..found.len()].copy_from_slice(found);
    }

    #[inline(always)]
    fn make_room(&mut self, rows: usize) {
        self.indices.resize(self.indices.len().max(rows * self.tuples.lookups()), 0);
    }

    #[inline(always)]
    pub(super) fn evaluate(&mut self, rows: &Rows, outputs: &mut Vec<f32>) {
        self.make_room(rows.afterstates.len());
        for at in 0..rows.afterstates.len() {
            self.locate(rows, at, at);
        }
        for indices in self.indices.chunks(self.tuples.lookups()).take(rows.afterstates.len()) {
            outputs.push(sum(indices, |&index| load(&self.table, index).weight()));
        }
    }

    #[inline(always)]
    pub(super) fn learn(&mut self, rows: &Rows, mut returns: LambdaReturn, rate: f32) {
        let (count, lookups) = (rows.afterstates.len(), self.tuples.lookups());
        self.make_room(AHEAD);
        for at in (0..count + AHEAD).rev() {
            if let Some(&afterstate) = rows.afterstates.get(at) {
                let (table, indices) =
                    (&**self.table, &self.indices[at % AHEAD * lookups..][..lookups]);
                for (entry, &index) in self.entries.iter_mut().zip(indices) {
                    *entry = load(table, index);
                }
                let error = returns.target(afterstate) - sum(&self.entries, |entry| entry.weight());
                // A sum that never fades outgrows its 16 bits, so it is rounded stochastically.
                let noise = error.to_bits().wrapping_mul(0x9E37_79B1) >> 16;
                let keeping = if self.fades { (FADE, HALF) } else { (1.0, noise) };
                for entry in &mut self.entries {
                    *entry = entry.updated(error, rate * error / lookups as f32, keeping);
                }
                for (entry, &index) in self.entries.iter().zip(indices) {
                    word(table, index).store(entry.0, Relaxed);
                }
                returns.step_back(afterstate, sum(&self.entries, |entry| entry.weight()));
            }
            if let Some(earlier) = at.checked_sub(AHEAD) {
                self.locate(rows, earlier, at % AHEAD);
            }
        }
    }
}

/// Only a game whose features are out of range gives an index past the end.
#[inline(always)]
fn word(table: &[AtomicU64], index: u32) -> &AtomicU64 {
    #[cold]
    fn stray(table: &[AtomicU64]) -> &AtomicU64 {
        &table[0]
    }
    table.get(index as usize).unwrap_or_else(|| stray(table))
}

#[inline(always)]
fn load(table: &[AtomicU64], index: u32) -> Entry {
    Entry(word(table, index).load(Relaxed))
}

/// In four strands, so that an addition need not wait for the last.
#[inline(always)]
fn sum<T>(items: &[T], term: impl Fn(&T) -> f32) -> f32 {
    let ((fours, rest), mut sums) = (items.as_chunks::<4>(), [0.0; 4]);
    for four in fours {
        sums.iter_mut().zip(four).for_each(|(sum, item)| *sum += term(item));
    }
    (sums[0] + sums[1]) + (sums[2] + sums[3]) + rest.iter().map(term).sum::<f32>()
}

#[cfg(test)]
mod tests {
    use counterplay_core::Rng;

    use super::*;

    #[test]
    fn runs_of_luck_slow_a_weight_down_only_if_they_do_not_fade() {
        let last_steps = |keeping: fn(u32) -> (f32, u32)| {
            let (mut rng, mut entry, mut steps) = (Rng::new(1), Entry(0), 0.0);
            for run in 0..1_000 {
                let error = rng.fraction() as f32 - 0.5;
                for _ in 0..200 {
                    entry = entry.updated(error, 0.0, keeping(rng.below(1 << 16) as u32));
                }
                steps += if run < 900 { 0.0 } else { entry.updated(0.0, 1.0, (1.0, 0)).weight() };
            }
            steps / 100.0
        };
        assert!(last_steps(|_| (FADE, HALF)) > 0.5);
        assert!(last_steps(|noise| (1.0, noise)) < 0.1);
    }
}
