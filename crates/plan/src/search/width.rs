//! Lipovetzky and Geffner's best-first width search, BFWS(f5).
//!
//! It prefers novel states, and among those the ones with the fewest goals left. A state is novel if
//! it has a bit, or else a pair of bits, that no earlier state of its partition had. A partition is
//! a number of goals left, and a number of subgoals met from the last relaxed plan. That plan is
//! made only where a goal was just reached, so most states cost no evaluation.

use super::frontier::{Frontier, Tools};
use super::novelty::NoveltyTables;
use super::open_list::OpenList;
use super::states::{START, StateRegistry};
use crate::bits::put;
use crate::compiled::CompiledTask;

/// The work of looking up a row or a bucket.
const LOOKUP: usize = 12;

#[derive(Clone, Copy)]
struct Node {
    depth: u32,
    goals_left: u32,
    subgoals_met: u32,
}

pub(super) struct WidthSearch {
    states: StateRegistry,
    id: u32,
    state: Vec<u64>,
    next: Vec<u64>,
    goal: Vec<u64>,
    /// By state, as are the rows of `pending`: the subgoals that its path has yet to meet.
    nodes: Vec<Node>,
    pending: Vec<u64>,
    tables: NoveltyTables,
    open: OpenList,
}

fn shared(state: &[u64], other: &[u64]) -> u32 {
    let words = state.iter().zip(other).map(|(own, other)| own & other);
    words.filter(|&word| word != 0).map(u64::count_ones).sum()
}

impl WidthSearch {
    pub(super) fn new(task: &CompiledTask, table_bytes: usize) -> WidthSearch {
        let mut goal = vec![0; task.start.len()];
        task.goal.iter().for_each(|&bit| put(&mut goal, bit, true));
        WidthSearch {
            states: StateRegistry::new(&task.start),
            id: START,
            state: task.start.clone(),
            next: task.start.clone(),
            goal,
            nodes: Vec::new(),
            pending: Vec::new(),
            tables: NoveltyTables::new(table_bytes),
            open: OpenList::default(),
        }
    }

    /// Stores the present state's node and pending subgoals. Nothing in a dead end.
    fn add_node(&mut self, tools: &mut Tools) -> Option<Node> {
        let (words, from) = (self.state.len(), self.states.parents[self.id as usize].from as usize);
        let goals_left = tools.task.goal.len() as u32 - shared(&self.state, &self.goal);
        let (parent, own) = (self.nodes.get(from).copied(), self.pending.len());
        let depth = parent.map_or(0, |parent| parent.depth + 1);
        let mut node = Node { depth, goals_left, subgoals_met: 0 };
        if let Some(parent) = parent.filter(|parent| parent.goals_left <= goals_left) {
            self.pending.extend_from_within(from * words..(from + 1) * words);
            let pending = &mut self.pending[own..];
            node.subgoals_met = parent.subgoals_met + shared(&self.state, pending);
            pending.iter_mut().zip(&self.state).for_each(|(pending, word)| *pending &= !word);
            self.nodes.push(node);
        } else {
            self.nodes.push(node);
            self.pending.resize(own + words, 0);
            tools.evaluate(&self.state)?;
            tools.heuristic.subgoals().for_each(|bit| put(&mut self.pending[own..], bit, true));
        }
        Some(node)
    }
}

impl Frontier for WidthSearch {
    fn expand(&mut self, tools: &mut Tools) -> bool {
        let Some(node) = self.add_node(tools) else { return false };
        let (task, words) = (tools.task, self.state.len());
        let pending = &self.pending[self.pending.len() - words..];
        tools.list_applicable(&self.state);
        for &operator in &tools.applicable {
            tools.work += task.apply(&self.state, operator, &mut self.next);
            let goals_left = task.goal.len() as u32 - shared(&self.next, &self.goal);
            let subgoals_met = match goals_left < node.goals_left {
                true => 0,
                false => node.subgoals_met + shared(&self.next, pending),
            };
            let (novelty, rows) =
                self.tables.record((goals_left, subgoals_met), &self.next, &self.state);
            tools.work += (rows + 2) * (LOOKUP + words / 3);
            let novelty = if goals_left == 0 { 0 } else { novelty };
            let key =
                u64::from(novelty) << 62 | u64::from(goals_left) << 32 | u64::from(node.depth);
            self.open.extend(key, self.id, &[operator]);
        }
        true
    }

    fn advance(&mut self, tools: &mut Tools) -> Option<&[u64]> {
        loop {
            let step = self.open.pop()?;
            tools.work +=
                tools.task.apply(self.states.get(step.from), step.operator, &mut self.state);
            tools.work += self.states.work();
            if let (id, true) = self.states.register(&self.state, step) {
                self.id = id;
                return Some(&self.state);
            }
        }
    }

    fn path(&self) -> Vec<u32> {
        self.states.path_to(self.id)
    }

    fn bytes(&self) -> usize {
        let nodes = size_of_val(&self.nodes[..]) + size_of_val(&self.pending[..]);
        self.states.bytes() + nodes + self.tables.bytes() + self.open.bytes()
    }
}
