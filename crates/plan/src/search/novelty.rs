//! Novelty tables: the bits, and the pairs of bits, that the states of each partition have had.

use rustc_hash::FxHashMap;

use crate::bits::{Bit, gained};

/// The row of a partition's single bits.
const SINGLES: Bit = Bit::MAX;

pub(super) struct NoveltyTables {
    /// By partition and bit: where its row starts, which has the bits seen when that one was set.
    starts: FxHashMap<(u32, u32, Bit), usize>,
    rows: Vec<u64>,
    /// Tables that outgrow this start afresh.
    most_bytes: usize,
}

impl NoveltyTables {
    pub(super) fn new(most_bytes: usize) -> NoveltyTables {
        NoveltyTables { starts: FxHashMap::default(), rows: Vec::new(), most_bytes }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + 32 * self.starts.len()
    }

    /// Records a state, and gives its novelty (1, 2, or 3 for more) and the rows that were read.
    /// Only the pairs with a bit that `parent` lacks count, so large states stay cheap.
    pub(super) fn record(
        &mut self,
        (goals, progress): (u32, u32),
        state: &[u64],
        parent: &[u64],
    ) -> (u8, usize) {
        if self.bytes() > self.most_bytes {
            self.starts.clear();
            self.rows.clear();
        }
        let (mut novelty, mut rows) = (3, 1);
        for bit in gained(state, parent) {
            novelty = if self.merge((goals, progress, bit), state) { 2 } else { novelty };
            rows += 1;
        }
        (if self.merge((goals, progress, SINGLES), state) { 1 } else { novelty }, rows)
    }

    /// Says whether anything was new to the row.
    #[inline]
    fn merge(&mut self, row: (u32, u32, Bit), state: &[u64]) -> bool {
        let start = *self.starts.entry(row).or_insert_with(|| {
            self.rows.resize(self.rows.len() + state.len(), 0);
            self.rows.len() - state.len()
        });
        let mut new = 0;
        for (seen, word) in self.rows[start..].iter_mut().zip(state) {
            new |= word & !*seen;
            *seen |= word;
        }
        new != 0
    }
}
