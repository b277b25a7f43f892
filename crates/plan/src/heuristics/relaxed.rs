//! The delete relaxation of a task, as flat lists.

use rustc_hash::FxHashSet;

use crate::bits::Bit;
use crate::compiled::{CompiledTask, Operator};
use crate::derived::Definition;
use crate::lists::FlatLists;

/// Rules (relaxed operators) with preconditions and add effects. An operator has one for its
/// unconditional effects, and one for each condition of the others.
pub(super) struct RelaxedTask {
    pub(super) preconditions: FlatLists,
    pub(super) effects: FlatLists,
    pub(super) precondition_of: FlatLists,
    pub(super) achievers: FlatLists,
    /// By rule. The rules that cost nothing belong to one more operator than the task has.
    pub(super) operator: Vec<u32>,
    pub(super) rules_of: FlatLists,
    /// The first two bits beyond the task's: one that every state has, and one for the goal.
    pub(super) always: Bit,
    pub(super) goal: Bit,
}

struct Builder {
    preconditions: FlatLists,
    effects: FlatLists,
    owners: FlatLists,
    always: Bit,
    bits: Bit,
    /// The owner of the rules that cost nothing.
    free: u32,
}

impl Builder {
    /// `needed` is sorted.
    fn add(&mut self, operator: u32, needed: &[Bit], given: &[Bit]) {
        let mut given = given.iter().copied().filter(|bit| needed.binary_search(bit).is_err());
        let Some(first) = given.next() else { return };
        self.preconditions
            .push(needed.iter().copied().chain(needed.is_empty().then_some(self.always)));
        self.effects.push([first].into_iter().chain(given));
        self.owners.push([operator]);
    }

    fn new_bit(&mut self) -> Bit {
        self.bits += 1;
        self.bits - 1
    }

    fn add_operator(&mut self, at: u32, operator: &Operator) {
        let mut adds: Vec<_> = operator.effects.iter().filter(|effect| effect.on).collect();
        adds.sort_by_key(|effect| &effect.conditions);
        let groups: Vec<_> = adds.chunk_by(|a, b| a.conditions == b.conditions).collect();
        // Many rules wait for one bit that stands for the preconditions, and not each for all.
        let mut needs = operator.needs.clone();
        if groups.len() > 2 && needs.len() > 1 {
            needs = vec![self.new_bit()];
            self.add(self.free, &operator.needs, &needs);
        }
        for group in groups {
            let mut needed = [&needs[..], &group[0].conditions].concat();
            needed.sort_unstable();
            needed.dedup();
            self.add(at, &needed, &Vec::from_iter(group.iter().map(|effect| effect.bit)));
        }
    }

    /// A derived bit is false only if each case fails by some bit. A case that recurses may fail
    /// for want of a foundation, so it asks for nothing.
    fn add_component(&mut self, members: &[Definition], opposites: &[Option<Bit>]) {
        let inner: FxHashSet<Bit> = members.iter().map(|own| own.bit).collect();
        let opposite = |bit: &Bit| opposites[*bit as usize].filter(|_| !inner.contains(bit));
        for own in members {
            own.cases.iter().for_each(|case| self.add(self.free, case, &[own.bit]));
            let Some(negation) = own.negation else { continue };
            let mut needed = Vec::new();
            for case in &own.cases {
                match case.iter().map(opposite).collect::<Option<Vec<_>>>().as_deref() {
                    None => {}
                    Some(&[only]) => needed.push(only),
                    Some(ways) => {
                        let fails = self.new_bit();
                        ways.iter().for_each(|&way| self.add(self.free, &[way], &[fails]));
                        needed.push(fails);
                    }
                }
            }
            needed.sort_unstable();
            needed.dedup();
            self.add(self.free, &needed, &[negation]);
        }
    }
}

impl RelaxedTask {
    pub(super) fn new(task: &CompiledTask) -> RelaxedTask {
        let (always, goal) = (task.bits as Bit, task.bits as Bit + 1);
        let (free, (preconditions, effects, owners)) =
            (task.operators.len() as u32, Default::default());
        let mut builder = Builder { preconditions, effects, owners, always, bits: goal + 1, free };
        for members in &task.derived.components {
            builder.add_component(members, &task.opposites);
        }
        (0..).zip(&task.operators).for_each(|(at, operator)| builder.add_operator(at, operator));
        builder.add(free, &task.goal, &[goal]);
        let Builder { preconditions, effects, owners, bits, .. } = builder;
        RelaxedTask {
            precondition_of: preconditions.inverted(bits as usize),
            achievers: effects.inverted(bits as usize),
            rules_of: owners.inverted(free as usize + 1),
            preconditions,
            effects,
            operator: owners.items,
            always,
            goal,
        }
    }

    pub(super) fn bits(&self) -> usize {
        self.precondition_of.len()
    }

    /// How many bits each rule needs.
    pub(super) fn precondition_counts(&self) -> Vec<u32> {
        (0..self.preconditions.len() as u32)
            .map(|rule| self.preconditions[rule].len() as u32)
            .collect()
    }
}
