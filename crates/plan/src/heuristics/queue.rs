//! A monotone priority queue: buckets for small keys (Dial's algorithm), and a heap for the rest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::bits::Bit;

/// Keys below this have a bucket each.
const BUCKETS: usize = 1_024;

#[derive(Default)]
pub(super) struct BucketQueue {
    buckets: Vec<Vec<Bit>>,
    /// No bucket below this holds anything.
    lowest: usize,
    in_buckets: usize,
    large: BinaryHeap<Reverse<(u64, Bit)>>,
}

impl BucketQueue {
    pub(super) fn new() -> BucketQueue {
        BucketQueue {
            buckets: vec![Vec::new(); BUCKETS],
            lowest: BUCKETS,
            ..BucketQueue::default()
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, key: u64, bit: Bit) {
        if key < BUCKETS as u64 {
            self.buckets[key as usize].push(bit);
            self.lowest = self.lowest.min(key as usize);
            self.in_buckets += 1;
        } else {
            self.large.push(Reverse((key, bit)));
        }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<(u64, Bit)> {
        if self.in_buckets == 0 {
            self.lowest = BUCKETS;
            return self.large.pop().map(|entry| entry.0);
        }
        self.in_buckets -= 1;
        loop {
            match self.buckets[self.lowest].pop() {
                Some(bit) => return Some((self.lowest as u64, bit)),
                None => self.lowest += 1,
            }
        }
    }

    pub(super) fn clear(&mut self) {
        while self.pop().is_some() {}
    }
}
