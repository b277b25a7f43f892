//! Finds the least model of the rules by joining their bodies, as semi-naive Datalog does.

use counterplay_core::Meter;

use super::atoms::{Atoms, FREE, Index};
use super::limits::{Grounding, Halt, MOST_ACTIONS, MOST_LITERALS, try_one};
use super::rules::{Program, Rule};
use super::triggers::Triggers;
use crate::pddl::{Atom, Formula, Object, Pddl, Term};

/// What the delete relaxation reaches. The atoms of the initial state come first.
pub(super) struct Reached {
    pub(super) atoms: Atoms,
    pub(super) index: Index,
    /// The atoms that stand for actions.
    pub(super) actions: Vec<u32>,
}

/// Fails with the schema that it was at.
pub(super) fn reach(
    pddl: &Pddl,
    program: &Program,
    meter: &mut Meter,
) -> Result<Reached, (u32, Halt)> {
    let predicates = pddl.predicates.len() + pddl.schemas.len();
    let (mut index, mut triggers) =
        (Index::new(predicates), Triggers::new(&program.rules, predicates));
    let (mut atoms, mut start) = (Atoms::default(), Vec::from_iter(&pddl.start));
    start.sort_unstable();
    for (id, key) in (0..).zip(start) {
        atoms.add_key(key);
        index.insert(id, key);
    }
    let (indexed, most_words) = (atoms.keys.len() as u32, atoms.keys.items.len() + MOST_LITERALS);
    let (actions, objects, bound, body) = Default::default();
    let is_static = &program.is_static;
    let mut join =
        Join { pddl, is_static, atoms, actions, indexed, most_words, objects, bound, body };
    for rule in &program.rules {
        join.fire(rule, None, &index, meter).map_err(|halt| (rule.schema, halt))?;
    }
    let mut fired = Vec::new();
    while (join.indexed as usize) < join.atoms.keys.len() {
        let id = join.indexed;
        let key = &join.atoms.keys[id];
        triggers.list(key, &mut fired);
        if (key[0] as usize) < pddl.predicates.len() || !fired.is_empty() {
            index.insert(id, key);
        }
        join.indexed += 1;
        for &(rule, at) in &fired {
            join.fire(rule, Some((at, id)), &index, meter).map_err(|halt| (rule.schema, halt))?;
        }
    }
    Ok(Reached { atoms: join.atoms, index, actions: join.actions })
}

struct Join<'a> {
    pddl: &'a Pddl,
    is_static: &'a [bool],
    atoms: Atoms,
    actions: Vec<u32>,
    /// Only the atoms before this one are joined, so an instance is found with the last of them.
    indexed: u32,
    most_words: usize,
    objects: Vec<Object>,
    /// The variables that have been given objects, in order.
    bound: Vec<usize>,
    /// The rule's body, with the atoms that have been joined first.
    body: Vec<&'a Atom>,
}

impl<'a> Join<'a> {
    /// Derives the heads of each instance of a rule in which body atom `given.0` is `given.1`.
    fn fire(
        &mut self,
        rule: &Rule<'a>,
        given: Option<(usize, u32)>,
        index: &Index,
        meter: &mut Meter,
    ) -> Grounding {
        self.objects.clear();
        self.objects.resize(rule.ranges.len(), FREE);
        self.bound.clear();
        if given.is_some_and(|(at, id)| !self.unify(rule, rule.body[at], id)) {
            return Ok(());
        }
        self.body.clone_from(&rule.body);
        given.inspect(|&(at, _)| self.body.swap(0, at));
        self.extend(rule, usize::from(given.is_some()), index, meter)
    }

    fn unify(&mut self, rule: &Rule, atom: &Atom, id: u32) -> bool {
        atom.terms.iter().zip(&self.atoms.keys[id][1..]).all(|(&term, &object)| match term {
            Term::Variable(at) if self.objects[at] == FREE => {
                self.objects[at] = object;
                self.bound.push(at);
                self.pddl.ranges[rule.ranges[at]].binary_search(&object).is_ok()
            }
            _ => term.value(&self.objects) == object,
        })
    }

    fn are_bound(&self, terms: &[Term]) -> bool {
        terms.iter().all(|term| term.value(&self.objects) != FREE)
    }

    /// Joins the body from `done` on, always taking the atom with the fewest candidates next.
    fn extend(
        &mut self,
        rule: &Rule,
        mut done: usize,
        index: &Index,
        meter: &mut Meter,
    ) -> Grounding {
        if !self.may_all_hold(&rule.filters, meter)? {
            return Ok(());
        }
        let unjoined = done..self.body.len();
        for at in unjoined {
            let atom = self.body[at];
            if self.are_bound(&atom.terms) {
                if self.atoms.find(atom, &self.objects).is_none_or(|id| id >= self.indexed) {
                    return Ok(());
                }
                self.body.swap(done, at);
                done += 1;
            }
        }
        let mut best: Option<(usize, &[u32])> = None;
        for at in done..self.body.len() {
            let list = index.candidates(self.body[at], &self.objects);
            if best.is_none_or(|(_, shortest)| list.len() < shortest.len()) {
                best = Some((at, list));
                if list.len() < 2 {
                    break;
                }
            }
        }
        let Some((at, candidates)) = best else { return self.enumerate(rule, 0, meter) };
        self.body.swap(done, at);
        let earlier = self.bound.len();
        for &id in candidates {
            try_one(meter)?;
            if self.unify(rule, self.body[done], id) {
                self.extend(rule, done + 1, index, meter)?;
            }
            self.bound.drain(earlier..).for_each(|at| self.objects[at] = FREE);
        }
        Ok(())
    }

    /// Gives every object in turn to the variables that no atom mentions.
    fn enumerate(&mut self, rule: &Rule, from: usize, meter: &mut Meter) -> Grounding {
        let Some(at) = (from..self.objects.len()).find(|&at| self.objects[at] == FREE) else {
            return if self.may_all_hold(&rule.rest, meter)? { self.derive(rule) } else { Ok(()) };
        };
        for &object in &self.pddl.ranges[rule.ranges[at]] {
            try_one(meter)?;
            self.objects[at] = object;
            if self.may_all_hold(&rule.filters, meter)? {
                self.enumerate(rule, at + 1, meter)?;
            }
        }
        self.objects[at] = FREE;
        Ok(())
    }

    fn derive(&mut self, rule: &Rule) -> Grounding {
        match rule.action.map(|action| self.atoms.add(action, &self.objects)) {
            Some((_, false)) => return Ok(()),
            new => self.actions.extend(new.map(|(id, _)| id)),
        }
        for head in &rule.heads {
            self.atoms.add(head, &self.objects);
        }
        if self.actions.len() > MOST_ACTIONS {
            Err(Halt::Past(MOST_ACTIONS as u64, "actions"))
        } else if self.atoms.keys.items.len() > self.most_words {
            Err(Halt::Past(MOST_LITERALS as u64, "literals"))
        } else {
            Ok(())
        }
    }

    fn may_all_hold(&mut self, formulas: &[&Formula], meter: &mut Meter) -> Grounding<bool> {
        for formula in formulas {
            if !self.may_hold(formula, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// False only if equalities and static atoms rule it out.
    fn may_hold(&mut self, formula: &Formula, meter: &mut Meter) -> Grounding<bool> {
        Ok(match formula {
            Formula::Atom(atom, truth) => {
                !(self.is_static[atom.symbol as usize] && self.are_bound(&atom.terms))
                    || self.atoms.find(atom, &self.objects).is_some() == *truth
            }
            Formula::Equal(terms, truth) => {
                let [a, b] = terms.map(|term| term.value(&self.objects));
                a == FREE || b == FREE || (a == b) == *truth
            }
            Formula::Junction { all, parts } => {
                for part in parts {
                    if self.may_hold(part, meter)? != *all {
                        return Ok(!all);
                    }
                }
                *all
            }
            Formula::Quantified { all: true, .. } => true,
            Formula::Quantified { range, body, .. } => {
                for &object in &self.pddl.ranges[*range] {
                    try_one(meter)?;
                    self.objects.push(object);
                    let is_witness = self.may_hold(body, meter)?;
                    self.objects.pop();
                    if is_witness {
                        return Ok(true);
                    }
                }
                false
            }
        })
    }
}
