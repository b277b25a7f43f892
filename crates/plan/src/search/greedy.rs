//! Greedy best-first search with deferred evaluation: a state is evaluated when it is expanded.
//!
//! Three open lists alternate: all operators, FF's preferred operators, and the preferred operators
//! of novel states, which lead off a plateau. A new lowest `h` boosts the last two.

use rustc_hash::FxHashMap;

use super::frontier::{Frontier, Tools};
use super::open_list::OpenList;
use super::states::{START, StateRegistry, Step};
use crate::bits::set_bits;
use crate::compiled::CompiledTask;

const ALL: usize = 0;
const PREFERRED: usize = 1;
const NOVEL: usize = 2;
const BOOST: i64 = 1_000;
/// A lookahead makes plans longer, so it is tried only where an evaluation for each step of the
/// relaxed plan would be more work than this.
const WORTH_A_LOOKAHEAD: u64 = 10_000_000;

pub(super) struct GreedySearch {
    states: StateRegistry,
    id: u32,
    state: Vec<u64>,
    /// By the estimate of the state that a step leaves.
    open: [OpenList; 3],
    turns: [i64; 3],
    /// The lowest estimate so far: of any state, and of one with each bit.
    lowest: u32,
    lowest_with: Vec<u32>,
    looks_ahead: bool,
    /// By a state that a lookahead found: its operators but the last.
    lookaheads: FxHashMap<u32, Vec<u32>>,
}

impl GreedySearch {
    pub(super) fn new(task: &CompiledTask) -> GreedySearch {
        GreedySearch {
            states: StateRegistry::new(&task.start),
            id: START,
            state: task.start.clone(),
            open: Default::default(),
            turns: [0; 3],
            lowest: u32::MAX,
            lowest_with: vec![u32::MAX; task.bits],
            looks_ahead: false,
            lookaheads: FxHashMap::default(),
        }
    }

    /// The id of the state that the relaxed plan leads to, if that is new.
    fn look_ahead(&mut self, tools: &mut Tools) -> Option<u32> {
        let mut path = tools.heuristic.look_ahead(tools.task, &mut self.state);
        tools.work += tools.heuristic.work;
        let step = Step { from: self.id, operator: path.pop()? };
        let (id, true) = self.states.register(&self.state, step) else { return None };
        self.lookaheads.insert(id, path);
        Some(id)
    }

    fn pop(&mut self) -> Option<Step> {
        let filled = [PREFERRED, NOVEL, ALL].into_iter().filter(|&at| !self.open[at].is_empty());
        let at = filled.min_by_key(|&at| self.turns[at])?;
        self.turns[at] += 1;
        self.open[at].pop()
    }
}

impl Frontier for GreedySearch {
    fn expand(&mut self, tools: &mut Tools) -> bool {
        let Some(estimate) = tools.evaluate(&self.state) else { return false };
        if estimate < self.lowest {
            self.lowest = estimate;
            self.turns[PREFERRED] -= BOOST;
            self.turns[NOVEL] -= BOOST;
            self.looks_ahead =
                u64::from(estimate) * tools.heuristic.work as u64 > WORTH_A_LOOKAHEAD;
        }
        tools.list_applicable(&self.state);
        let Tools { applicable, heuristic, .. } = tools;
        applicable.sort_by_key(|&operator| !heuristic.prefers(operator));
        let preferred = &applicable[..applicable.partition_point(|&it| heuristic.prefers(it))];
        self.open[ALL].extend(estimate.into(), self.id, applicable);
        self.open[PREFERRED].extend(estimate.into(), self.id, preferred);
        let mut is_novel = false;
        for bit in set_bits(&self.state) {
            let lowest = &mut self.lowest_with[bit as usize];
            (is_novel, *lowest) = (is_novel || estimate < *lowest, estimate.min(*lowest));
        }
        if is_novel {
            self.open[NOVEL].extend(estimate.into(), self.id, preferred);
        }
        true
    }

    fn advance(&mut self, tools: &mut Tools) -> Option<&[u64]> {
        let mut next =
            std::mem::take(&mut self.looks_ahead).then(|| self.look_ahead(tools)).flatten();
        while next.is_none() {
            let step = self.pop()?;
            tools.work +=
                tools.task.apply(self.states.get(step.from), step.operator, &mut self.state);
            tools.work += self.states.work();
            let (id, is_new) = self.states.register(&self.state, step);
            next = is_new.then_some(id);
        }
        self.id = next?;
        Some(&self.state)
    }

    fn path(&self) -> Vec<u32> {
        let mut path = Vec::new();
        for (id, operator) in self.states.steps_to(self.id) {
            path.extend(self.lookaheads.get(&id).into_iter().flatten().chain([&operator]));
        }
        path
    }

    fn bytes(&self) -> usize {
        self.states.bytes() + self.open.iter().map(OpenList::bytes).sum::<usize>()
    }
}
