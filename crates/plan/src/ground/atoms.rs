//! Ground atoms, each stored once, and an index of them by their arguments.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::lists::FlatLists;
use crate::pddl::{Atom, Object, Term};

/// The value of a variable that has none yet.
pub(super) const FREE: Object = Object::MAX;

/// Atoms, numbered in the order in which they came.
#[derive(Default)]
pub(super) struct Atoms {
    pub(super) keys: FlatLists,
    ids: HashTable<u32>,
    key: Vec<u32>,
}

impl Atoms {
    pub(super) fn find(&mut self, atom: &Atom, variables: &[Object]) -> Option<u32> {
        atom.write_key(variables, &mut self.key);
        let key = &self.key[..];
        self.ids.find(FxBuildHasher.hash_one(key), |&id| self.keys[id] == *key).copied()
    }

    /// Its number, and whether it is new.
    pub(super) fn add(&mut self, atom: &Atom, variables: &[Object]) -> (u32, bool) {
        atom.write_key(variables, &mut self.key);
        self.add_written()
    }

    pub(super) fn add_key(&mut self, key: &[u32]) {
        key.clone_into(&mut self.key);
        self.add_written();
    }

    fn add_written(&mut self) -> (u32, bool) {
        let (keys, key, hash) = (&self.keys, &self.key[..], |key| FxBuildHasher.hash_one(key));
        match self.ids.entry(hash(key), |&id| keys[id] == *key, |&id| hash(&keys[id])) {
            Entry::Occupied(known) => (*known.get(), false),
            Entry::Vacant(place) => {
                let id = *place.insert(keys.len() as u32).get();
                self.keys.push(key.iter().copied());
                (id, true)
            }
        }
    }
}

pub(super) struct Index {
    by_predicate: Vec<Vec<u32>>,
    /// By predicate, place and the object in that place.
    by_argument: FxHashMap<(u32, u32, Object), Vec<u32>>,
}

impl Index {
    pub(super) fn new(predicates: usize) -> Index {
        Index { by_predicate: vec![Vec::new(); predicates], by_argument: FxHashMap::default() }
    }

    pub(super) fn insert(&mut self, id: u32, key: &[u32]) {
        self.by_predicate[key[0] as usize].push(id);
        for (place, &object) in (0..).zip(&key[1..]) {
            self.by_argument.entry((key[0], place, object)).or_default().push(id);
        }
    }

    /// The shortest list with all that the atom can be. Variables past those given are free.
    pub(super) fn candidates(&self, atom: &Atom, variables: &[Object]) -> &[u32] {
        let mut shortest = &self.by_predicate[atom.symbol as usize][..];
        for (place, &term) in (0..).zip(&atom.terms) {
            let object = match term {
                Term::Variable(at) => variables.get(at).copied().unwrap_or(FREE),
                Term::Object(object) => object,
            };
            if object != FREE && shortest.len() > 1 {
                let Some(list) = self.by_argument.get(&(atom.symbol, place, object)) else {
                    return &[];
                };
                shortest = if list.len() < shortest.len() { list } else { shortest };
            }
        }
        shortest
    }
}
