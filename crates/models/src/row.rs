//! A position's features in memory, and what changed since the last position.
//!
//! Positions that are judged one after another differ in a few features, so models update their
//! sums incrementally. That needs no help from the engine or the game.

/// A row of features is padded with zeros to a whole number of these.
pub type Chunk = [u8; 64];

/// A row of zeros with room for this many features.
pub fn chunks_for(features: usize) -> Vec<Chunk> {
    vec![[0; 64]; features.div_ceil(64)]
}

/// The places in which two chunks differ, in rising order.
#[derive(Clone, Copy)]
pub(crate) struct Changes(u64);

impl Changes {
    /// The first `count` places, of fewer than 64.
    #[inline(always)]
    pub(crate) fn first(count: usize) -> Changes {
        Changes((1 << count) - 1)
    }

    #[inline(always)]
    pub(crate) fn between(old: &Chunk, new: &Chunk) -> Changes {
        const LOW_SEVEN: u64 = 0x7F7F_7F7F_7F7F_7F7F;
        const GATHER: u64 = 0x0002_0408_1020_4081;
        let (old, new, mut mask) = (old.as_chunks::<8>().0, new.as_chunks::<8>().0, 0);
        for word in 0..8 {
            let differing = u64::from_le_bytes(old[word]) ^ u64::from_le_bytes(new[word]);
            let top_bits = (((differing & LOW_SEVEN) + LOW_SEVEN) | differing) & !LOW_SEVEN;
            mask |= top_bits.wrapping_mul(GATHER) >> 56 << (8 * word);
        }
        Changes(mask)
    }
}

impl Iterator for Changes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let place = (self.0 != 0).then(|| self.0.trailing_zeros() as usize & 63)?;
        self.0 &= self.0 - 1;
        Some(place)
    }
}
