//! What holds in a state, read straight from the formulas. It is the validator's.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Atom, Derivation, Formula, GroundAtom, Object, Pddl};

/// The most cases of quantifiers that one step, or the goal, may go through.
pub(super) const MOST_CASES: u64 = 200_000_000;
/// An atom that is stored counts as this many cases, so that the limit bounds memory too.
pub(super) const STORED: u64 = 10;

pub(super) struct Model<'a> {
    pddl: &'a Pddl,
    basic: FxHashSet<GroundAtom>,
    /// The derived atoms that have been asked for. Those of a running `fixpoint` may yet turn true.
    derived: FxHashMap<GroundAtom, bool>,
    fixpoint: Option<Fixpoint>,
    pub(super) variables: Vec<Object>,
    /// Once this passes [`MOST_CASES`], no answer means anything.
    pub(super) cases: u64,
    key: GroundAtom,
}

/// The least fixed point of the atoms of one stratum that a question leads to.
#[derive(Default)]
struct Fixpoint {
    stratum: usize,
    current: GroundAtom,
    open: Vec<GroundAtom>,
    /// For a false atom, those to try again if it turns true.
    readers: FxHashMap<GroundAtom, Vec<GroundAtom>>,
}

impl<'a> Model<'a> {
    pub(super) fn at_start(pddl: &'a Pddl) -> Self {
        let (derived, fixpoint, variables, cases, key) = Default::default();
        Model { pddl, basic: pddl.start.clone(), derived, fixpoint, variables, cases, key }
    }

    pub(super) fn set(&mut self, key: GroundAtom, truth: bool) {
        let _ = if truth { self.basic.insert(key) } else { self.basic.remove(&key) };
        self.derived.clear();
    }

    /// Calls `visit` with each object of a range as the next variable, until it gives something.
    pub(super) fn each<T>(
        &mut self,
        range: usize,
        mut visit: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<T> {
        for &object in &self.pddl.ranges[range] {
            self.cases += 1;
            if self.cases > MOST_CASES {
                break;
            }
            self.variables.push(object);
            let found = visit(self);
            self.variables.pop();
            if found.is_some() {
                return found;
            }
        }
        None
    }

    pub(super) fn holds(&mut self, formula: &Formula) -> bool {
        match formula {
            Formula::Atom(atom, truth) => self.is_true(atom) == *truth,
            Formula::Equal([a, b], truth) => {
                (a.value(&self.variables) == b.value(&self.variables)) == *truth
            }
            Formula::Junction { all, parts } => {
                parts.iter().all(|part| self.holds(part) == *all) == *all
            }
            Formula::Quantified { all, range, body } => {
                let exception = |model: &mut Self| (model.holds(body) != *all).then_some(());
                self.each(*range, exception).is_none() == *all
            }
        }
    }

    fn is_true(&mut self, atom: &Atom) -> bool {
        atom.write_key(&self.variables, &mut self.key);
        let Some(derivation) = self.pddl.derivation(atom.symbol) else {
            return self.basic.contains(&self.key);
        };
        let running = self.fixpoint.as_mut().filter(|it| it.stratum == derivation.stratum);
        match (self.derived.get(&self.key).copied(), running) {
            (Some(true), _) => true,
            (Some(false), None) => false,
            (None, None) => self.derive(self.key.clone(), derivation),
            (known, Some(fixpoint)) => {
                if known.is_none() {
                    self.derived.insert(self.key.clone(), false);
                    fixpoint.open.push(self.key.clone());
                }
                self.cases += STORED;
                let readers = fixpoint.readers.entry(self.key.clone()).or_default();
                readers.push(fixpoint.current.clone());
                false
            }
        }
    }

    fn derive(&mut self, key: GroundAtom, derivation: &Derivation) -> bool {
        let (stratum, open) = (derivation.stratum, vec![key.clone()]);
        let outer = self.fixpoint.replace(Fixpoint { stratum, open, ..Fixpoint::default() });
        let variables = std::mem::take(&mut self.variables);
        self.derived.insert(key.clone(), false);
        self.cases += STORED;
        while let Some(fixpoint) = &mut self.fixpoint
            && let Some(next) = fixpoint.open.pop()
        {
            fixpoint.current.clone_from(&next);
            if !self.derived[&next]
                && self.follows(&next)
                && let Some(fixpoint) = &mut self.fixpoint
            {
                fixpoint.open.extend(fixpoint.readers.remove(&next).unwrap_or_default());
                self.derived.insert(next, true);
            }
        }
        (self.fixpoint, self.variables) = (outer, variables);
        self.derived[&key]
    }

    fn follows(&mut self, key: &[u32]) -> bool {
        key[1..].clone_into(&mut self.variables);
        self.pddl.axioms_for(key).any(|axiom| self.holds(&axiom.body))
    }
}
