//! A task in the form that searches use: states as bits, and every condition a list of set bits.
//!
//! A fact that is needed false gets a second bit, which always has the opposite value.

use crate::bits::{Bit, has_all, put};
use crate::derived::{Definition, DerivedBits};
use crate::relevance::Relevance;
use crate::task::{Fact, Literal, Task};

pub(crate) struct Effect {
    pub(crate) conditions: Box<[Bit]>,
    pub(crate) bit: Bit,
    pub(crate) on: bool,
}

pub(crate) struct Operator {
    /// Its number in the task.
    pub(crate) action: usize,
    pub(crate) needs: Vec<Bit>,
    /// Of two on the same bit, the later wins.
    pub(crate) effects: Vec<Effect>,
    pub(crate) is_conditional: bool,
    pub(crate) cost: u64,
}

pub(crate) struct CompiledTask {
    pub(crate) bits: usize,
    /// By bit: the other bit of its fact, if there is one.
    pub(crate) opposites: Vec<Option<Bit>>,
    pub(crate) operators: Vec<Operator>,
    pub(crate) derived: DerivedBits,
    pub(crate) start: Vec<u64>,
    pub(crate) goal: Vec<Bit>,
}

/// The bit of each literal that has one.
struct Numbering<'a>(Vec<Option<Bit>>, &'a Relevance);

impl Numbering<'_> {
    /// Nothing if one of them can never hold. Those that always hold have no bit.
    fn bits(&self, literals: &[Literal]) -> Option<Vec<Bit>> {
        let reachable = |literal: Literal| self.1.reachable[literal.index()];
        let fluents = literals.iter().filter(|&&literal| reachable(!literal));
        let mut bits: Vec<Bit> = fluents.filter_map(|literal| self.0[literal.index()]).collect();
        bits.sort_unstable();
        bits.dedup();
        literals.iter().copied().all(reachable).then_some(bits)
    }
}

impl CompiledTask {
    /// Nothing if the goal is plainly out of reach.
    pub(crate) fn new(task: &Task) -> Option<CompiledTask> {
        let relevance = Relevance::of(task);
        let mut numbering = Numbering(vec![None; relevance.relevant.len()], &relevance);
        let mut opposites = Vec::new();
        for (yes, no) in (0..task.facts.len()).map(|at| (2 * at, 2 * at + 1)) {
            let varies = relevance.reachable[yes] && relevance.reachable[no];
            let bit = opposites.len() as Bit;
            if varies && relevance.relevant[no] {
                (numbering.0[yes], numbering.0[no]) = (Some(bit), Some(bit + 1));
                opposites.extend([Some(bit + 1), Some(bit)]);
            } else if varies && relevance.relevant[yes] {
                numbering.0[yes] = Some(bit);
                opposites.push(None);
            }
        }
        let (bits, goal) = (opposites.len(), numbering.bits(&task.goal)?);
        let (mut start, mut definitions) = (vec![0; bits / 64 + 1], Vec::new());
        for (fact, own) in task.facts.iter().zip(numbering.0.chunks(2)) {
            let &[Some(bit), negation] = own else { continue };
            match fact {
                Fact::Basic(true) => put(&mut start, bit, true),
                Fact::Basic(false) => negation.iter().for_each(|&bit| put(&mut start, bit, true)),
                Fact::Derived(cases) => {
                    let cases = cases.iter().filter_map(|case| numbering.bits(case)).collect();
                    definitions.push(Definition::new(bit, negation, cases));
                }
            }
        }
        let actions = relevance.actions.iter();
        let operators = actions.filter_map(|&action| operator(task, action, &numbering)).collect();
        let derived = DerivedBits::new(definitions, bits);
        derived.derive(&mut start);
        Some(CompiledTask { bits, opposites, operators, derived, start, goal })
    }

    #[inline]
    pub(crate) fn is_goal(&self, state: &[u64]) -> bool {
        has_all(state, &self.goal)
    }

    #[inline]
    pub(crate) fn is_applicable(&self, state: &[u64], operator: u32) -> bool {
        has_all(state, &self.operators[operator as usize].needs)
    }

    /// Returns a measure of the work that it took, as `advance` does.
    #[inline]
    pub(crate) fn apply(&self, state: &[u64], operator: u32, next: &mut [u64]) -> usize {
        next.copy_from_slice(state);
        let effects = &self.operators[operator as usize].effects;
        let happening = effects.iter().filter(|effect| has_all(state, &effect.conditions));
        effects.len() + self.change(next, happening)
    }

    /// Applies an operator in place, in time that does not grow with the state.
    pub(crate) fn advance(&self, state: &mut [u64], operator: u32) -> usize {
        let Operator { effects, is_conditional, .. } = &self.operators[operator as usize];
        if !is_conditional {
            return effects.len() + self.change(state, effects.iter());
        }
        let happening = effects.iter().filter(|effect| has_all(state, &effect.conditions));
        let happening = Vec::from_iter(happening);
        effects.len() + self.change(state, happening.into_iter())
    }

    #[inline]
    fn change<'a>(&self, state: &mut [u64], effects: impl Iterator<Item = &'a Effect>) -> usize {
        if self.derived.components.is_empty() {
            effects.for_each(|effect| put(state, effect.bit, effect.on));
            return 0;
        }
        let mut stale = self.derived.none_stale();
        effects.for_each(|effect| self.derived.put(state, effect.bit, effect.on, &mut stale));
        self.derived.update(state, stale)
    }
}

fn operator(task: &Task, action: usize, numbering: &Numbering) -> Option<Operator> {
    let own = &task.actions[action];
    let mut effects = Vec::with_capacity(own.effects.len());
    // What is made true comes last, and so wins.
    for truth in [false, true] {
        for (conditions, made) in own.effects.iter().filter(|own| own.1.is_positive() == truth) {
            for (literal, on) in [(*made, true), (!*made, false)] {
                if let Some(bit) = numbering.0[literal.index()]
                    && let Some(conditions) = numbering.bits(conditions)
                {
                    effects.push(Effect { conditions: conditions.into(), bit, on });
                }
            }
        }
    }
    let is_conditional = effects.iter().any(|effect| !effect.conditions.is_empty());
    let needs = numbering.bits(&own.needs)?;
    Some(Operator { action, needs, effects, is_conditional, cost: own.cost })
}
