//! Narrows a quantifier to the objects that can matter to it, by the atoms that were reached.

use std::borrow::Cow;

use super::join::Reached;
use crate::pddl::{Effect, Formula, Object, Pddl, Term};

/// Lists of atoms, each with the place of the variable in them. Every object that matters is in one.
type Guard<'a> = Vec<(&'a [u32], usize)>;

/// About the variable that comes after `variables`.
pub(super) struct Guards<'a> {
    pub(super) pddl: &'a Pddl,
    pub(super) reached: &'a Reached,
    pub(super) variables: &'a [Object],
}

fn size(guard: &Guard) -> usize {
    guard.iter().map(|(atoms, _)| atoms.len()).sum()
}

fn union<'a>(guards: impl Iterator<Item = Option<Guard<'a>>>) -> Option<Guard<'a>> {
    Some(guards.collect::<Option<Vec<_>>>()?.concat())
}

impl<'a> Guards<'a> {
    /// For the objects with which a formula can come out as `wanted`.
    pub(super) fn of_formula(&self, formula: &Formula, wanted: bool) -> Option<Guard<'a>> {
        match formula {
            Formula::Atom(atom, truth)
                if *truth == wanted && self.pddl.derivation(atom.symbol).is_none() =>
            {
                let is_next = |term: &Term| *term == Term::Variable(self.variables.len());
                let place = atom.terms.iter().position(is_next)?;
                Some(vec![(self.reached.index.candidates(atom, self.variables), place)])
            }
            Formula::Junction { all, parts } => {
                let guards = parts.iter().map(|part| self.of_formula(part, wanted));
                if *all == wanted { guards.flatten().min_by_key(size) } else { union(guards) }
            }
            Formula::Quantified { all, body, .. } if *all != wanted => {
                self.of_formula(body, wanted)
            }
            _ => None,
        }
    }

    /// For the objects with which an effect can happen.
    pub(super) fn of_effect(&self, effect: &Effect) -> Option<Guard<'a>> {
        match effect {
            Effect::Make(..) => None,
            Effect::All(parts) => union(parts.iter().map(|part| self.of_effect(part))),
            Effect::Forall { body, .. } => self.of_effect(body),
            Effect::When(condition, _) => self.of_formula(condition, true),
        }
    }

    /// The objects of a range that are in the guard, or all if that is quicker.
    pub(super) fn narrow<'r>(
        &self,
        range: &'r [Object],
        guard: Option<Guard>,
    ) -> Cow<'r, [Object]> {
        let Some(guard) = guard.filter(|guard| size(guard) < 4 * range.len()) else {
            return range.into();
        };
        let mut objects = Vec::new();
        for (atoms, place) in guard {
            objects.extend(atoms.iter().map(|&id| self.reached.atoms.keys[id][1 + place]));
        }
        objects.sort_unstable();
        objects.dedup();
        objects.retain(|object| range.binary_search(object).is_ok());
        objects.into()
    }
}
