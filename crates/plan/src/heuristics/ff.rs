//! Hoffmann and Nebel's FF heuristic: the length of a relaxed plan, from h-add's best supporters.

use super::queue::BucketQueue;
use super::relaxed::RelaxedTask;
use crate::bits::{Bit, set_bits};
use crate::compiled::CompiledTask;

const NO_RULE: u32 = u32::MAX;
const UNREACHED: u32 = u32::MAX;
/// Additive costs can grow exponentially, so they stop here.
const MAX_ADDITIVE_COST: u32 = 1 << 30;

#[derive(Clone, Copy)]
struct Progress {
    missing: u32,
    cost: u32,
}

pub(crate) struct FfHeuristic {
    pub(super) relaxed: RelaxedTask,
    initial: Vec<Progress>,
    rules: Vec<Progress>,
    /// By bit: its cost, and the rule that gives it for that.
    best: Vec<(u32, u32)>,
    queue: BucketQueue,
    /// The bits that were reached at a cost, in the order in which their costs became final.
    settled: Vec<Bit>,
    is_needed: Vec<bool>,
    /// By operator, and as a list.
    chosen: Vec<bool>,
    plan: Vec<u32>,
    /// What the last relaxed plan's operators are for, each with its rule, the cheapest first.
    pub(super) subgoals: Vec<(Bit, u32)>,
    /// A measure of the time that the last evaluation took.
    pub(crate) work: usize,
}

impl FfHeuristic {
    pub(crate) fn new(task: &CompiledTask) -> FfHeuristic {
        let (relaxed, free) = (RelaxedTask::new(task), task.operators.len());
        let progress =
            |(missing, &operator)| Progress { missing, cost: u32::from(operator as usize != free) };
        let initial: Vec<_> = relaxed
            .precondition_counts()
            .into_iter()
            .zip(&relaxed.operator)
            .map(progress)
            .collect();
        FfHeuristic {
            rules: initial.clone(),
            initial,
            best: vec![(UNREACHED, NO_RULE); relaxed.bits()],
            queue: BucketQueue::new(),
            settled: vec![],
            is_needed: vec![false; relaxed.bits()],
            chosen: vec![false; free],
            plan: vec![],
            subgoals: vec![],
            work: 0,
            relaxed,
        }
    }

    /// `None` in a dead end.
    pub(crate) fn evaluate(&mut self, state: &[u64]) -> Option<u32> {
        self.plan.drain(..).for_each(|operator| self.chosen[operator as usize] = false);
        self.subgoals.clear();
        self.explore(state)?;
        self.is_needed.fill(false);
        self.is_needed[self.relaxed.goal as usize] = true;
        for &bit in self.settled.iter().rev() {
            if !self.is_needed[bit as usize] {
                continue;
            }
            let rule = self.best[bit as usize].1;
            let operator = self.relaxed.operator[rule as usize];
            if let Some(seen) = self.chosen.get_mut(operator as usize) {
                self.subgoals.push((bit, rule));
                self.plan.extend((!std::mem::replace(seen, true)).then_some(operator));
            }
            let needs = &self.relaxed.preconditions[rule];
            needs.iter().for_each(|&need| self.is_needed[need as usize] = true);
        }
        self.subgoals.reverse();
        Some(self.plan.len() as u32)
    }

    /// Whether this is a preferred operator: one that the last relaxed plan uses.
    #[inline]
    pub(crate) fn prefers(&self, operator: u32) -> bool {
        self.chosen[operator as usize]
    }

    /// The bits that the last relaxed plan has to bring about.
    pub(crate) fn subgoals(&self) -> impl Iterator<Item = Bit> {
        self.subgoals.iter().map(|&(bit, _)| bit)
    }

    fn explore(&mut self, state: &[u64]) -> Option<()> {
        let FfHeuristic { relaxed, rules, best, queue, settled, work, .. } = self;
        rules.copy_from_slice(&self.initial);
        best.fill((UNREACHED, NO_RULE));
        queue.clear();
        settled.clear();
        *work = (rules.len() + best.len()) / 4;
        for bit in set_bits(state).chain([relaxed.always]) {
            best[bit as usize].0 = 0;
            queue.push(0, bit);
        }
        let (rules, best) = (&mut rules[..], &mut best[..]);
        loop {
            let (cost, bit) = queue.pop().map(|(cost, bit)| (cost as u32, bit))?;
            if cost > best[bit as usize].0 {
                continue;
            }
            settled.extend((cost > 0).then_some(bit));
            if bit == relaxed.goal {
                return Some(());
            }
            let waiting = &relaxed.precondition_of[bit];
            *work += 8 + waiting.len();
            for &rule in waiting {
                let progress = &mut rules[rule as usize];
                *progress = Progress {
                    missing: progress.missing - 1,
                    cost: (progress.cost + cost).min(MAX_ADDITIVE_COST),
                };
                if progress.missing == 0 {
                    *work += 3;
                    for &given in &relaxed.effects[rule] {
                        if progress.cost < best[given as usize].0 {
                            best[given as usize] = (progress.cost, rule);
                            queue.push(progress.cost.into(), given);
                        }
                    }
                }
            }
        }
    }
}
