//! Every state that a search has met, and how it came there.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

pub(super) const START: u32 = 0;

/// From a state by an operator.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) from: u32,
    pub(super) operator: u32,
}

pub(super) struct States {
    width: usize,
    words: Vec<u64>,
    ids: HashTable<u32>,
    pub(super) arrivals: Vec<Step>,
}

impl States {
    pub(super) fn new(start: &[u64]) -> States {
        let mut states = States {
            width: start.len(),
            words: Vec::new(),
            ids: HashTable::new(),
            arrivals: Vec::new(),
        };
        states.meet(start, Step { from: START, operator: 0 });
        states
    }

    pub(super) fn get(&self, id: u32) -> &[u64] {
        &self.words[id as usize * self.width..][..self.width]
    }

    /// The state's id, and whether it is new.
    pub(super) fn meet(&mut self, state: &[u64], arrival: Step) -> (u32, bool) {
        let (words, width) = (&self.words, self.width);
        let stored = |&id: &u32| &words[id as usize * width..][..width];
        let hash = |state: &[u64]| FxBuildHasher.hash_one(state);
        match self.ids.entry(hash(state), |id| stored(id) == state, |id| hash(stored(id))) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => {
                let id = *place.insert(self.arrivals.len() as u32).get();
                self.words.extend(state);
                self.arrivals.push(arrival);
                (id, true)
            }
        }
    }

    /// Its memory; without bound once the ids are about to run out.
    pub(super) fn bytes(&self) -> usize {
        let count = self.arrivals.len();
        if count > i32::MAX as usize { usize::MAX / 2 } else { count * (8 * self.width + 16) }
    }

    pub(super) fn path_to(&self, mut id: u32) -> Vec<u32> {
        let mut path = Vec::new();
        while id != START {
            path.push(self.arrivals[id as usize].operator);
            id = self.arrivals[id as usize].from;
        }
        path.reverse();
        path
    }
}
