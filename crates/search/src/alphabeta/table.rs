//! The transposition table, which threads share without locks.
//!
//! A slot is two words: the entry, and the entry XOR the key. A slot that two threads tore between
//! them matches no key. The table starts small and grows between rounds, so a tiny search never
//! pays for a large one.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use counterplay_core::hardware::{Slab, prefetch};
use counterplay_core::{Budget, mix};

use super::value::Value;

const DEFAULT_MEMORY: usize = 256 << 20;
const BUCKET_WORDS: usize = 8;
const BUCKET_BYTES: usize = BUCKET_WORDS * size_of::<u64>();
const FIRST_BUCKETS: usize = 256;
const NO_MOVE: u64 = 0xFFF;

/// What a search learned about one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// With the distance to a win counted from this position.
    pub(super) value: Value,
    /// Whether a search to `depth` gives at least the value.
    pub(super) lower: bool,
    /// Whether a search to `depth` gives at most the value.
    pub(super) upper: bool,
    pub(super) depth: u8,
    /// The best move's index in the game's list, which no collision can make illegal.
    pub(super) best: Option<usize>,
}

impl Entry {
    #[inline]
    fn pack(self, generation: u8) -> u64 {
        let best = self.best.map_or(NO_MOVE, |index| NO_MOVE.min(index as u64));
        u64::from(self.value.points as u32) << 32
            | u64::from(generation) << 24
            | u64::from(self.depth) << 16
            | best << 4
            | u64::from(self.value.at_least) << 3
            | u64::from(self.value.at_most) << 2
            | u64::from(self.lower) << 1
            | u64::from(self.upper)
    }

    #[inline]
    fn unpack(word: u64) -> Entry {
        let (at_least, at_most) = (word & 8 != 0, word & 4 != 0);
        Entry {
            value: Value { at_least, at_most, ..Value::guess((word >> 32) as i32) },
            lower: word & 2 != 0,
            upper: word & 1 != 0,
            depth: (word >> 16) as u8,
            best: Some(word >> 4 & NO_MOVE).filter(|&best| best != NO_MOVE).map(|i| i as usize),
        }
    }
}

pub(super) struct TranspositionTable {
    slab: Option<Slab>,
    buckets: usize,
    /// The most buckets that the memory limit allows.
    room: usize,
    /// Counts searches, so that the entries of old ones give way.
    generation: u8,
    /// The entries that the last search stored, from which one that goes on with it counts.
    pub(super) stored: u64,
}

impl TranspositionTable {
    pub(super) fn empty() -> TranspositionTable {
        TranspositionTable { slab: None, buckets: 0, room: 0, generation: 0, stored: 0 }
    }

    pub(super) fn begin_search(&mut self, memory: Option<usize>) {
        self.room = memory.unwrap_or(DEFAULT_MEMORY) / BUCKET_BYTES;
        self.next_generation();
        if self.buckets == 0 || self.buckets > self.room {
            // A limit too small to grow in is taken whole.
            let buckets = if self.room < 8 * FIRST_BUCKETS { self.room } else { FIRST_BUCKETS };
            self.slab = Slab::zeroed(buckets * BUCKET_WORDS);
            self.buckets = if self.slab.is_some() { buckets } else { 0 };
        }
    }

    /// Treats what is stored so far as the work of an earlier search.
    pub(super) fn next_generation(&mut self) {
        self.generation = self.generation.wrapping_add(1);
    }

    /// Makes room for the next round of a search that has stored `stored` entries so far.
    pub(super) fn grow(&mut self, stored: u64, budget: &Budget) {
        if stored < self.buckets as u64 {
            return;
        }
        // The old and the new table must fit the limit together, and the last step be worth taking.
        let (wanted, free) = ((stored as usize).saturating_mul(4), self.room - self.buckets);
        let buckets = if wanted > self.room / 4 { free } else { wanted };
        if buckets < 2 * self.buckets {
            return;
        }
        let Some(slab) = Slab::zeroed(buckets * BUCKET_WORDS) else { return };
        let larger = TranspositionTable { slab: Some(slab), buckets, ..*self };
        for chunk in self.words().chunks(1 << 12) {
            let limits = budget.limits();
            if limits.is_cancelled() || limits.time.is_some_and(|time| budget.elapsed() >= time) {
                return;
            }
            for (key, word) in chunk.chunks_exact(2).map(read).filter(|&(_, word)| word != 0) {
                write(larger.slot_for(key), key, word);
            }
        }
        *self = larger;
    }

    /// Spreads a game's key, which may be a mere packing, over the table.
    #[inline(always)]
    pub(super) fn key(position: u64, salt: u64) -> u64 {
        mix(position) ^ salt
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: u64) {
        if let Some(word) = self.bucket(key).first() {
            prefetch(word);
        }
    }

    #[inline(always)]
    pub(super) fn find(&self, key: u64, only_fresh: bool) -> Option<Entry> {
        let mut slots = self.bucket(key).chunks_exact(2).map(read);
        let (_, word) = slots.find(|&(found, word)| found == key && word != 0)?;
        let stale = only_fresh && (word >> 24) as u8 != self.generation;
        Some(Entry::unpack(if stale { word & !3 } else { word }))
    }

    #[inline(always)]
    pub(super) fn store(&self, key: u64, entry: Entry) {
        write(self.slot_for(key), key, entry.pack(self.generation));
    }

    /// The slot that holds `key`, or else the one least worth keeping.
    #[inline(always)]
    fn slot_for(&self, key: u64) -> &[AtomicU64] {
        let worth = |slot: &&[AtomicU64]| match read(slot) {
            (found, _) if found == key => i32::MIN,
            (_, 0) => i32::MIN + 1,
            (_, word) => {
                let searches_ago = self.generation.wrapping_sub((word >> 24) as u8);
                i32::from(Entry::unpack(word).depth) - 4 * i32::from(searches_ago)
            }
        };
        self.bucket(key).chunks_exact(2).min_by_key(worth).unwrap_or_default()
    }

    #[inline(always)]
    fn words(&self) -> &[AtomicU64] {
        self.slab.as_deref().unwrap_or_default()
    }

    /// Empty if there is no table.
    #[inline(always)]
    fn bucket(&self, key: u64) -> &[AtomicU64] {
        let first = ((u128::from(key) * self.buckets as u128) >> 64) as usize * BUCKET_WORDS;
        self.words().get(first..first + BUCKET_WORDS).unwrap_or_default()
    }
}

#[inline(always)]
fn read(slot: &[AtomicU64]) -> (u64, u64) {
    let word = slot[1].load(Relaxed);
    (slot[0].load(Relaxed) ^ word, word)
}

#[inline(always)]
fn write(slot: &[AtomicU64], key: u64, word: u64) {
    if let [check, entry] = slot {
        check.store(key ^ word, Relaxed);
        entry.store(word, Relaxed);
    }
}
