//! The state registry: every state generated, each stored once, with its parent.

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

#[derive(Default)]
pub(super) struct StateRegistry {
    width: usize,
    words: Vec<u64>,
    ids: HashTable<u32>,
    pub(super) parents: Vec<Step>,
}

impl StateRegistry {
    pub(super) fn new(start: &[u64]) -> StateRegistry {
        let mut states = StateRegistry { width: start.len(), ..StateRegistry::default() };
        states.register(start, Step { from: START, operator: 0 });
        states
    }

    #[inline]
    pub(super) fn get(&self, id: u32) -> &[u64] {
        &self.words[id as usize * self.width..][..self.width]
    }

    pub(super) fn contains(&self, state: &[u64]) -> bool {
        self.ids.find(FxBuildHasher.hash_one(state), |&id| self.get(id) == state).is_some()
    }

    /// The state's id, and whether it is new.
    pub(super) fn register(&mut self, state: &[u64], parent: Step) -> (u32, bool) {
        let (words, width) = (&self.words, self.width);
        let stored = |&id: &u32| &words[id as usize * width..][..width];
        let hash = |state: &[u64]| FxBuildHasher.hash_one(state);
        match self.ids.entry(hash(state), |id| stored(id) == state, |id| hash(stored(id))) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => {
                let id = *place.insert(self.parents.len() as u32).get();
                self.words.extend(state);
                self.parents.push(parent);
                (id, true)
            }
        }
    }

    /// Its memory; without bound once the ids are about to run out.
    #[inline]
    pub(super) fn bytes(&self) -> usize {
        let count = self.parents.len();
        if count > i32::MAX as usize { usize::MAX / 4 } else { count * (8 * self.width + 16) }
    }

    /// A measure of the time that it takes to register a state.
    pub(super) fn work(&self) -> usize {
        60 + self.width
    }

    /// Each state after the start on the way to this one, with the operator that led to it.
    pub(super) fn steps_to(&self, mut id: u32) -> Vec<(u32, u32)> {
        let mut steps = Vec::new();
        while id != START {
            steps.push((id, self.parents[id as usize].operator));
            id = self.parents[id as usize].from;
        }
        steps.reverse();
        steps
    }

    pub(super) fn path_to(&self, id: u32) -> Vec<u32> {
        self.steps_to(id).into_iter().map(|(_, operator)| operator).collect()
    }
}
