//! The relaxed task, as flat lists.

use std::ops::Index;

use crate::compiled::{Bit, Compiled, Definition};

/// Many lists of numbers in one allocation.
pub(super) struct Lists {
    starts: Vec<u32>,
    items: Vec<u32>,
}

impl Lists {
    fn new() -> Lists {
        Lists { starts: vec![0], items: Vec::new() }
    }

    fn push(&mut self, list: impl IntoIterator<Item = u32>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// For each number below `count`, the lists that hold it.
    fn inverted(&self, count: usize) -> Lists {
        let (mut holders, mut inverse) = (vec![Vec::new(); count], Lists::new());
        for list in 0..self.len() as u32 {
            self[list].iter().for_each(|&item| holders[item as usize].push(list));
        }
        holders.into_iter().for_each(|list| inverse.push(list));
        inverse
    }
}

impl Index<u32> for Lists {
    type Output = [u32];

    #[inline(always)]
    fn index(&self, list: u32) -> &[u32] {
        let ends = &self.starts[list as usize..][..2];
        &self.items[ends[0] as usize..ends[1] as usize]
    }
}

/// Rules that each need some bits and give some. An operator has one for its plain effects, and
/// one for each conditional effect.
pub(super) struct Relaxed {
    pub(super) needs: Lists,
    pub(super) gives: Lists,
    pub(super) needed_by: Lists,
    pub(super) given_by: Lists,
    /// By rule. The rules that cost nothing belong to one more operator than the task has.
    pub(super) operator: Vec<u32>,
    pub(super) rules_of: Lists,
    /// Two more bits: one that every state has, and one that stands for the goal.
    pub(super) always: Bit,
    pub(super) goal: Bit,
}

impl Relaxed {
    pub(super) fn new(task: &Compiled) -> Relaxed {
        let (always, goal, free) = (task.bits as Bit, task.bits as Bit + 1, task.operators.len());
        let (mut needs, mut gives, mut owners) = (Lists::new(), Lists::new(), Lists::new());
        let mut add = |operator: usize, mut needed: Vec<Bit>, mut given: Vec<Bit>| {
            needed.sort_unstable();
            needed.dedup();
            given.retain(|bit| needed.binary_search(bit).is_err());
            if !given.is_empty() {
                needs.push(if needed.is_empty() { vec![always] } else { needed });
                gives.push(given);
                owners.push([operator as u32]);
            }
        };
        let mut opposite = vec![None; task.bits];
        for (bit, definition) in &task.derived {
            match definition {
                Definition::Opposite { of, basic: true } => opposite[*of as usize] = Some(*bit),
                Definition::Opposite { .. } => add(free, vec![], vec![*bit]),
                Definition::AnyOf(cases) => {
                    cases.iter().for_each(|case| add(free, case.clone(), vec![*bit]))
                }
            }
        }
        for (at, operator) in task.operators.iter().enumerate() {
            let mut plain = Vec::new();
            for effect in &operator.effects {
                let given =
                    if effect.on { Some(effect.bit) } else { opposite[effect.bit as usize] };
                if effect.conditions.is_empty() {
                    plain.extend(given);
                } else {
                    add(
                        at,
                        [&operator.needs[..], &effect.conditions].concat(),
                        Vec::from_iter(given),
                    );
                }
            }
            add(at, operator.needs.clone(), plain);
        }
        add(free, task.goal.clone(), vec![goal]);
        let (needed_by, given_by) = (needs.inverted(task.bits + 2), gives.inverted(task.bits + 2));
        let rules_of = owners.inverted(free + 1);
        Relaxed {
            needs,
            gives,
            needed_by,
            given_by,
            operator: owners.items,
            rules_of,
            always,
            goal,
        }
    }

    pub(super) fn bits(&self) -> usize {
        self.needed_by.len()
    }

    /// How many bits each rule needs.
    pub(super) fn need_counts(&self) -> Vec<u32> {
        (0..self.needs.len() as u32).map(|rule| self.needs[rule].len() as u32).collect()
    }
}
