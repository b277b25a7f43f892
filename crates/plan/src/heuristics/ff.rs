//! Hoffmann and Nebel's FF estimate: the length of a relaxed plan, chosen by additive costs.

use super::UNREACHED;
use super::queue::Queue;
use super::relaxed::Relaxed;
use crate::compiled::{Bit, Compiled, set_bits};

const NO_RULE: u32 = u32::MAX;
/// Additive costs can grow exponentially, so they stop here.
const DEAREST: u32 = 1 << 30;

#[derive(Clone, Copy)]
struct Progress {
    missing: u32,
    cost: u32,
}

pub(crate) struct RelaxedPlan {
    relaxed: Relaxed,
    fresh: Vec<Progress>,
    rules: Vec<Progress>,
    /// By bit: its cost, and the rule that gives it for that.
    best: Vec<(u64, u32)>,
    queue: Queue,
    open: Vec<Bit>,
    /// By operator, and as a list.
    chosen: Vec<bool>,
    plan: Vec<u32>,
}

impl RelaxedPlan {
    pub(crate) fn new(task: &Compiled) -> RelaxedPlan {
        let (relaxed, free) = (Relaxed::new(task), task.operators.len());
        let progress =
            |(missing, &operator)| Progress { missing, cost: u32::from(operator as usize != free) };
        let fresh: Vec<_> =
            relaxed.need_counts().into_iter().zip(&relaxed.operator).map(progress).collect();
        let (best, chosen) = (vec![(UNREACHED, NO_RULE); relaxed.bits()], vec![false; free]);
        RelaxedPlan {
            rules: fresh.clone(),
            fresh,
            relaxed,
            best,
            queue: Queue::new(),
            open: vec![],
            chosen,
            plan: vec![],
        }
    }

    /// Nothing if the goal is out of reach.
    pub(crate) fn estimate(&mut self, state: &[u64]) -> Option<u32> {
        self.plan.drain(..).for_each(|operator| self.chosen[operator as usize] = false);
        self.explore(state)?;
        self.open.push(self.relaxed.goal);
        while let Some(bit) = self.open.pop() {
            let rule = std::mem::replace(&mut self.best[bit as usize].1, NO_RULE);
            if rule != NO_RULE {
                let operator = self.relaxed.operator[rule as usize];
                if self
                    .chosen
                    .get_mut(operator as usize)
                    .is_some_and(|seen| !std::mem::replace(seen, true))
                {
                    self.plan.push(operator);
                }
                self.open.extend(&self.relaxed.needs[rule]);
            }
        }
        Some(self.plan.len() as u32)
    }

    /// Whether the last relaxed plan uses an operator.
    pub(crate) fn prefers(&self, operator: u32) -> bool {
        self.chosen[operator as usize]
    }

    fn explore(&mut self, state: &[u64]) -> Option<()> {
        let RelaxedPlan { relaxed, rules, best, queue, .. } = self;
        rules.copy_from_slice(&self.fresh);
        best.fill((UNREACHED, NO_RULE));
        queue.clear();
        for bit in set_bits(state).chain([relaxed.always]) {
            best[bit as usize].0 = 0;
            queue.push(0, bit);
        }
        loop {
            let (cost, bit) = queue.pop()?;
            if bit == relaxed.goal {
                return Some(());
            } else if cost > best[bit as usize].0 {
                continue;
            }
            for &rule in &relaxed.needed_by[bit] {
                let progress = &mut rules[rule as usize];
                *progress = Progress {
                    missing: progress.missing - 1,
                    cost: (progress.cost + cost as u32).min(DEAREST),
                };
                if progress.missing == 0 {
                    let total = u64::from(progress.cost);
                    for &given in &relaxed.gives[rule] {
                        if total < best[given as usize].0 {
                            best[given as usize] = (total, rule);
                            queue.push(total, given);
                        }
                    }
                }
            }
        }
    }
}
