//! Finds the body atoms that a new atom can be, without trying those that have other constants. A
//! domain that is already ground has thousands for one predicate.

use rustc_hash::FxHashMap;

use super::atoms::FREE;
use super::rules::Rule;
use crate::pddl::Term;

/// A rule, and a place in its body.
type Trigger<'a> = (&'a Rule<'a>, usize);

pub(super) struct Triggers<'a> {
    /// By predicate: each way in which its body atoms have constants in their places.
    shapes: Vec<Vec<Vec<bool>>>,
    /// By a body atom's key, with its variables free.
    by_pattern: FxHashMap<Vec<u32>, Vec<Trigger<'a>>>,
    pattern: Vec<u32>,
}

impl<'a> Triggers<'a> {
    pub(super) fn new(rules: &'a [Rule<'a>], predicates: usize) -> Self {
        let (mut shapes, mut by_pattern) = (vec![Vec::new(); predicates], FxHashMap::default());
        for rule in rules {
            let free = vec![FREE; rule.ranges.len()];
            for (at, atom) in rule.body.iter().enumerate() {
                let is_constant = |term: &Term| matches!(term, Term::Object(_));
                shapes[atom.symbol as usize]
                    .push(Vec::from_iter(atom.terms.iter().map(is_constant)));
                by_pattern.entry(atom.key(&free)).or_insert_with(Vec::new).push((rule, at));
            }
        }
        for own in &mut shapes {
            own.sort_unstable();
            own.dedup();
        }
        Triggers { shapes, by_pattern, pattern: Vec::new() }
    }

    pub(super) fn list(&mut self, key: &[u32], out: &mut Vec<Trigger<'a>>) {
        out.clear();
        for shape in &self.shapes[key[0] as usize] {
            key.clone_into(&mut self.pattern);
            let places = self.pattern[1..].iter_mut().zip(shape);
            places.filter(|(_, is_constant)| !**is_constant).for_each(|(object, _)| *object = FREE);
            out.extend(self.by_pattern.get(&self.pattern).into_iter().flatten());
        }
    }
}
