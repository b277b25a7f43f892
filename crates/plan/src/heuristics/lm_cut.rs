//! Helmert and Domshlak's LM-cut heuristic, which is admissible.
//!
//! A landmark is a set of operators of which every plan uses one. Each round finds one from the
//! h-max values, counts its cheapest cost, and takes that off all of its operators. A cut here is
//! every way into the goal zone, without the search for those that the start can reach (Lauer and
//! Fickert's quick cutting). A successor keeps the landmarks that its step is not in (Pommerening
//! and Helmert). An operator's conditional effects share its one cost, which keeps it admissible.

use std::ops::Range;

use super::queue::BucketQueue;
use super::relaxed::RelaxedTask;
use crate::bits::{Bit, set_bits};
use crate::compiled::CompiledTask;

#[derive(Clone, Copy)]
struct Rule {
    missing: u32,
    /// Its precondition with the highest h-max, once none is missing.
    supporter: Bit,
    operator: u32,
}

const UNREACHED: u64 = u64::MAX;
const UNSUPPORTED: Bit = Bit::MAX;

pub(crate) struct LandmarkCut {
    relaxed: RelaxedTask,
    full_costs: Vec<u64>,
    /// What is left of each operator's cost: now, and after the parent's landmarks.
    costs: Vec<u64>,
    parent_costs: Vec<u64>,
    /// The parent's landmarks, each a part of `members` with its cost.
    landmarks: Vec<(Range<usize>, u64)>,
    members: Vec<u32>,
    initial: Vec<Rule>,
    rules: Vec<Rule>,
    h_max: Vec<u64>,
    queue: BucketQueue,
    zone: Vec<Bit>,
    in_zone: Vec<bool>,
    cut: Vec<u32>,
    in_cut: Vec<bool>,
}

impl LandmarkCut {
    pub(crate) fn new(task: &CompiledTask) -> LandmarkCut {
        let relaxed = RelaxedTask::new(task);
        let costs: Vec<u64> =
            task.operators.iter().map(|operator| operator.cost).chain([0]).collect();
        let rule = |(missing, &operator)| Rule { missing, supporter: UNSUPPORTED, operator };
        let initial: Vec<_> =
            relaxed.precondition_counts().into_iter().zip(&relaxed.operator).map(rule).collect();
        LandmarkCut {
            full_costs: costs.clone(),
            parent_costs: costs.clone(),
            in_cut: vec![false; costs.len()],
            costs,
            landmarks: Vec::new(),
            members: Vec::new(),
            rules: initial.clone(),
            initial,
            h_max: vec![0; relaxed.bits()],
            queue: BucketQueue::new(),
            zone: Vec::new(),
            in_zone: vec![false; relaxed.bits()],
            cut: Vec::new(),
            relaxed,
        }
    }

    /// Evaluates a state from scratch, and makes it the parent. `None` in a dead end.
    pub(crate) fn evaluate(&mut self, state: &[u64]) -> Option<u64> {
        self.costs.copy_from_slice(&self.full_costs);
        self.landmarks.clear();
        self.members.clear();
        let total = self.find_landmarks(state, true);
        self.parent_costs.copy_from_slice(&self.costs);
        total
    }

    /// Estimates the state to which `operator` leads from the parent.
    pub(crate) fn evaluate_successor(&mut self, operator: u32, state: &[u64]) -> Option<u64> {
        self.costs.copy_from_slice(&self.parent_costs);
        let mut kept = 0;
        for (members, cost) in &self.landmarks {
            let members = &self.members[members.clone()];
            if members.contains(&operator) {
                members.iter().for_each(|&member| self.costs[member as usize] += cost);
            } else {
                kept += cost;
            }
        }
        Some(kept + self.find_landmarks(state, false)?)
    }

    fn find_landmarks(&mut self, state: &[u64], keep: bool) -> Option<u64> {
        self.explore(state);
        let mut total = 0;
        loop {
            match self.h_max[self.relaxed.goal as usize] {
                UNREACHED => return None,
                0 => return Some(total),
                _ => self.find_cut(),
            }
            let cost = self.cut.iter().map(|&operator| self.costs[operator as usize]).min()?;
            total += cost;
            if keep {
                self.landmarks
                    .push((self.members.len()..self.members.len() + self.cut.len(), cost));
                self.members.extend(&self.cut);
            }
            self.discount(cost);
        }
    }

    fn explore(&mut self, state: &[u64]) {
        let LandmarkCut { relaxed, rules, h_max, queue, costs, .. } = self;
        rules.copy_from_slice(&self.initial);
        h_max.fill(UNREACHED);
        for bit in set_bits(state).chain([relaxed.always]) {
            h_max[bit as usize] = 0;
            queue.push(0, bit);
        }
        while let Some((value, bit)) = queue.pop() {
            for &at in
                if value == h_max[bit as usize] { &relaxed.precondition_of[bit] } else { &[] }
            {
                let rule = &mut rules[at as usize];
                rule.missing -= 1;
                if rule.missing == 0 {
                    rule.supporter = bit;
                    relax(
                        &relaxed.effects[at],
                        value + costs[rule.operator as usize],
                        h_max,
                        queue,
                    );
                }
            }
        }
    }

    /// The goal zone holds the bits from which the goal follows at no cost, by supporters.
    fn find_cut(&mut self) {
        let LandmarkCut { relaxed, rules, costs, zone, in_zone, cut, in_cut, .. } = self;
        zone.push(relaxed.goal);
        in_zone[relaxed.goal as usize] = true;
        cut.clear();
        let mut next = 0;
        while let Some(&bit) = zone.get(next) {
            next += 1;
            for &at in &relaxed.achievers[bit] {
                let Rule { supporter, operator, .. } = rules[at as usize];
                if supporter == UNSUPPORTED || in_zone[supporter as usize] {
                } else if costs[operator as usize] == 0 {
                    in_zone[supporter as usize] = true;
                    zone.push(supporter);
                } else {
                    cut.push(at);
                }
            }
        }
        // From rules to operators, without those whose supporter has since joined the zone.
        cut.retain_mut(|item| {
            let Rule { supporter, operator, .. } = rules[*item as usize];
            *item = operator;
            !in_zone[supporter as usize] && !std::mem::replace(&mut in_cut[operator as usize], true)
        });
        cut.iter().for_each(|&operator| in_cut[operator as usize] = false);
        zone.drain(..).for_each(|bit| in_zone[bit as usize] = false);
    }

    /// Takes `amount` off the cut's operators, and lowers the h-max values to match.
    fn discount(&mut self, amount: u64) {
        let LandmarkCut { relaxed, rules, h_max, queue, costs, .. } = self;
        let update =
            |at: u32, rule: &mut Rule, cost: u64, h_max: &mut [u64], queue: &mut BucketQueue| {
                for &need in &relaxed.preconditions[at] {
                    if h_max[need as usize] > h_max[rule.supporter as usize] {
                        rule.supporter = need;
                    }
                }
                relax(&relaxed.effects[at], h_max[rule.supporter as usize] + cost, h_max, queue);
            };
        for &operator in &self.cut {
            costs[operator as usize] -= amount;
            for &at in &relaxed.rules_of[operator] {
                if rules[at as usize].supporter != UNSUPPORTED {
                    update(at, &mut rules[at as usize], costs[operator as usize], h_max, queue);
                }
            }
        }
        while let Some((value, bit)) = queue.pop() {
            for &at in
                if value == h_max[bit as usize] { &relaxed.precondition_of[bit] } else { &[] }
            {
                let rule = &mut rules[at as usize];
                if rule.supporter == bit {
                    let cost = costs[rule.operator as usize];
                    update(at, rule, cost, h_max, queue);
                }
            }
        }
    }
}

#[inline(always)]
fn relax(bits: &[Bit], value: u64, h_max: &mut [u64], queue: &mut BucketQueue) {
    for &bit in bits {
        if value < h_max[bit as usize] {
            h_max[bit as usize] = value;
            queue.push(value, bit);
        }
    }
}
