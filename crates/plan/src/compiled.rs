//! A task in the form that searches use: states as bits, and every condition a list of set bits.
//!
//! A fact that is needed false gets a second bit, which like a derived fact's is worked out anew
//! after each action.

use crate::prune::Useful;
use crate::task::{Fact, Literal, Task};

pub(crate) type Bit = u32;

#[inline(always)]
pub(crate) fn has(state: &[u64], bit: Bit) -> bool {
    state[bit as usize / 64] >> (bit % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn put(state: &mut [u64], bit: Bit, on: bool) {
    let word = &mut state[bit as usize / 64];
    *word = *word & !(1 << (bit % 64)) | u64::from(on) << (bit % 64);
}

#[inline(always)]
fn has_all(state: &[u64], bits: &[Bit]) -> bool {
    bits.iter().all(|&bit| has(state, bit))
}

#[inline(always)]
pub(crate) fn set_bits(state: &[u64]) -> impl Iterator<Item = Bit> {
    state.iter().zip((0..).step_by(64)).flat_map(|(&word, base): (_, Bit)| {
        let rests = std::iter::successors(Some(word), |&rest| Some(rest & rest.wrapping_sub(1)));
        rests.take_while(|&rest| rest != 0).map(move |rest| base + rest.trailing_zeros())
    })
}

pub(crate) struct Effect {
    pub(crate) conditions: Vec<Bit>,
    pub(crate) bit: Bit,
    pub(crate) on: bool,
}

pub(crate) struct Operator {
    /// Its number in the task.
    pub(crate) action: usize,
    pub(crate) needs: Vec<Bit>,
    /// Those that clear a bit come first.
    pub(crate) effects: Vec<Effect>,
    pub(crate) cost: u64,
}

pub(crate) enum Definition {
    /// `basic` says whether operators change the other bit.
    Opposite {
        of: Bit,
        basic: bool,
    },
    AnyOf(Vec<Vec<Bit>>),
}

pub(crate) struct Compiled {
    pub(crate) bits: usize,
    pub(crate) operators: Vec<Operator>,
    /// Each depends only on basic bits and on those before it.
    pub(crate) derived: Vec<(Bit, Definition)>,
    pub(crate) start: Vec<u64>,
    pub(crate) goal: Vec<Bit>,
    /// For each bit, the operators that are tried where it is set; last, those that need nothing.
    triggered: Vec<Vec<u32>>,
}

/// The bit of each literal that has one.
struct Numbering<'a>(Vec<Option<Bit>>, &'a Useful);

impl Numbering<'_> {
    /// Nothing if one of them can never hold. Those that always hold have no bit.
    fn bits(&self, literals: &[Literal]) -> Option<Vec<Bit>> {
        let possible = |literal: Literal| self.1.possible[literal.index()];
        let changing = literals.iter().filter(|&&literal| possible(!literal));
        let mut bits: Vec<Bit> = changing.filter_map(|literal| self.0[literal.index()]).collect();
        bits.sort_unstable();
        bits.dedup();
        literals.iter().copied().all(possible).then_some(bits)
    }
}

impl Compiled {
    /// Nothing if the goal is plainly out of reach.
    pub(crate) fn new(task: &Task) -> Option<Compiled> {
        let mut useful = Useful::of(task);
        // The parts of a derived fact are read as they are written, even if it is wanted false.
        for (at, fact) in task.facts.iter().enumerate().rev() {
            if let (Fact::Derived(cases), true) =
                (fact, useful.wanted[2 * at] || useful.wanted[2 * at + 1])
            {
                cases.iter().flatten().for_each(|part| useful.wanted[part.index()] = true);
            }
        }
        let mut numbering = Numbering(vec![None; useful.wanted.len()], &useful);
        let (mut bits, mut derived, mut start) = (0, Vec::new(), Vec::new());
        for (at, fact) in task.facts.iter().enumerate() {
            let (yes, no) = (2 * at, 2 * at + 1);
            if !(useful.possible[yes]
                && useful.possible[no]
                && (useful.wanted[yes] || useful.wanted[no]))
            {
                continue;
            }
            numbering.0[yes] = Some(bits);
            match fact {
                Fact::Basic(at_start) => start.extend(at_start.then_some(bits)),
                Fact::Derived(cases) => {
                    let cases = cases.iter().filter_map(|case| numbering.bits(case)).collect();
                    derived.push((bits, Definition::AnyOf(cases)));
                }
            }
            if useful.wanted[no] {
                let basic = matches!(fact, Fact::Basic(_));
                derived.push((bits + 1, Definition::Opposite { of: bits, basic }));
                numbering.0[no] = Some(bits + 1);
            }
            bits += 1 + Bit::from(useful.wanted[no]);
        }
        let operators = useful
            .actions
            .iter()
            .filter_map(|&action| operator(task, action, &numbering))
            .collect();
        let (bits, goal) = (bits as usize, numbering.bits(&task.goal)?);
        let mut compiled =
            Compiled { bits, operators, derived, start: Vec::new(), goal, triggered: Vec::new() };
        let mut state = vec![0; bits / 64 + 1];
        start.into_iter().for_each(|bit| put(&mut state, bit, true));
        compiled.derive(&mut state);
        compiled.start = state;
        if let Some(usable) = crate::mutex::usable(&compiled) {
            let mut usable = usable.into_iter();
            compiled.operators.retain(|_| usable.next() == Some(true));
        }
        compiled.index_operators();
        Some(compiled)
    }

    /// Files each operator under the precondition that the fewest others share.
    fn index_operators(&mut self) {
        let mut users = vec![0u32; self.bits];
        self.operators
            .iter()
            .flat_map(|operator| &operator.needs)
            .for_each(|&bit| users[bit as usize] += 1);
        self.triggered = vec![Vec::new(); self.bits + 1];
        for (at, operator) in self.operators.iter().enumerate() {
            let rarest =
                operator.needs.iter().map(|&bit| bit as usize).min_by_key(|&bit| users[bit]);
            self.triggered[rarest.unwrap_or(self.bits)].push(at as u32);
        }
    }

    #[inline]
    fn derive(&self, state: &mut [u64]) {
        for (bit, definition) in &self.derived {
            let on = match definition {
                Definition::Opposite { of, .. } => !has(state, *of),
                Definition::AnyOf(cases) => cases.iter().any(|case| has_all(state, case)),
            };
            put(state, *bit, on);
        }
    }

    pub(crate) fn is_goal(&self, state: &[u64]) -> bool {
        has_all(state, &self.goal)
    }

    #[inline]
    pub(crate) fn allows(&self, state: &[u64], operator: u32) -> bool {
        has_all(state, &self.operators[operator as usize].needs)
    }

    pub(crate) fn list_applicable(&self, state: &[u64], out: &mut Vec<u32>) {
        out.clear();
        for bit in set_bits(state).chain([self.bits as Bit]) {
            out.extend(
                self.triggered[bit as usize]
                    .iter()
                    .filter(|&&operator| self.allows(state, operator)),
            );
        }
    }

    #[inline]
    pub(crate) fn apply(&self, state: &[u64], operator: u32, next: &mut [u64]) {
        next.copy_from_slice(state);
        for effect in &self.operators[operator as usize].effects {
            if has_all(state, &effect.conditions) {
                put(next, effect.bit, effect.on);
            }
        }
        self.derive(next);
    }
}

fn operator(task: &Task, action: usize, numbering: &Numbering) -> Option<Operator> {
    let own = &task.actions[action];
    let effect = |(conditions, made): &(Vec<Literal>, Literal)| {
        let bit = numbering.0[Literal::of(made.fact()).index()]?;
        Some(Effect { conditions: numbering.bits(conditions)?, bit, on: made.is_positive() })
    };
    let mut effects: Vec<Effect> = own.effects.iter().filter_map(effect).collect();
    effects.sort_by_key(|effect| effect.on);
    Some(Operator { action, needs: numbering.bits(&own.needs)?, effects, cost: own.cost })
}
