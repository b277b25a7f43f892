//! Many lists of numbers in one allocation.

use std::ops::Index;

pub(crate) struct FlatLists {
    starts: Vec<u32>,
    pub(crate) items: Vec<u32>,
}

impl Default for FlatLists {
    fn default() -> FlatLists {
        FlatLists { starts: vec![0], items: Vec::new() }
    }
}

impl FlatLists {
    pub(crate) fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub(crate) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// For each number below `count`, the lists that hold it, in order.
    pub(crate) fn inverted(&self, count: usize) -> FlatLists {
        let mut starts = vec![0; count + 1];
        self.items.iter().for_each(|&item| starts[item as usize] += 1);
        (0..count).for_each(|at| starts[at + 1] += starts[at]);
        let mut items = vec![0; self.items.len()];
        for list in (0..self.len() as u32).rev() {
            for &item in &self[list] {
                starts[item as usize] -= 1;
                items[starts[item as usize] as usize] = list;
            }
        }
        FlatLists { starts, items }
    }
}

impl Index<u32> for FlatLists {
    type Output = [u32];

    #[inline(always)]
    fn index(&self, list: u32) -> &[u32] {
        let ends = &self.starts[list as usize..][..2];
        &self.items[ends[0] as usize..ends[1] as usize]
    }
}
