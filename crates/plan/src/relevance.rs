//! Relaxed reachability and backward relevance analysis: which actions can lead to the goal.

use std::iter::once;

use crate::lists::FlatLists;
use crate::task::{Action, Fact, Literal, Task};

/// What is left of a task.
pub(crate) struct Relevance {
    pub(crate) actions: Vec<usize>,
    /// By literal: whether it can ever hold.
    pub(crate) reachable: Vec<bool>,
    /// By literal: whether the goal or a relevant action asks for it.
    pub(crate) relevant: Vec<bool>,
}

impl Relevance {
    pub(crate) fn of(task: &Task) -> Relevance {
        let reachable = reachable_literals(task);
        let all_reachable =
            |literals: &[Literal]| literals.iter().all(|literal| reachable[literal.index()]);
        let mut achievers = vec![Vec::new(); reachable.len()];
        for (at, action) in task.actions.iter().enumerate() {
            if all_reachable(&action.needs) {
                let effects = action.effects.iter().filter(|effect| all_reachable(&effect.0));
                effects.for_each(|(_, made)| achievers[made.index()].push(at));
            }
        }
        let (mut relevant, mut used) =
            (vec![false; reachable.len()], vec![false; task.actions.len()]);
        let mut open = task.goal.clone();
        while let Some(literal) = open.pop() {
            if std::mem::replace(&mut relevant[literal.index()], true)
                || !reachable[(!literal).index()]
            {
                continue;
            }
            if let Fact::Derived(cases) = &task.facts[literal.fact()] {
                let parts = cases.iter().flatten();
                open.extend(parts.map(|&part| if literal.is_positive() { part } else { !part }));
            }
            for &at in &achievers[literal.index()] {
                if !std::mem::replace(&mut used[at], true) {
                    let Action { needs, effects, .. } = &task.actions[at];
                    // An effect may have to be brought about, or avoided.
                    let conditions = effects.iter().flat_map(|(conditions, _)| conditions);
                    open.extend(conditions.flat_map(|&condition| [condition, !condition]));
                    open.extend(needs);
                }
            }
        }
        mark_parts(task, &mut relevant);
        Relevance { actions: (0..used.len()).filter(|&at| used[at]).collect(), reachable, relevant }
    }
}

/// The parts of a derived fact are read as they are written, even if it is wanted false.
fn mark_parts(task: &Task, relevant: &mut [bool]) {
    let mut seen: Vec<bool> = relevant.chunks(2).map(|both| both.contains(&true)).collect();
    let mut open: Vec<usize> = (0..seen.len()).filter(|&fact| seen[fact]).collect();
    while let Some(fact) = open.pop() {
        let Fact::Derived(cases) = &task.facts[fact] else { continue };
        for part in cases.iter().flatten() {
            relevant[part.index()] = true;
            open.extend((!std::mem::replace(&mut seen[part.fact()], true)).then_some(part.fact()));
        }
    }
}

/// The literals that are reachable in the delete relaxation.
fn reachable_literals(task: &Task) -> Vec<bool> {
    // Each rule waits for some literals, and then gives some.
    let (mut needed, mut given) = (FlatLists::default(), FlatLists::default());
    let mut add =
        |needs: &[Literal], more: &[Literal], gives: &mut dyn Iterator<Item = Literal>| {
            needed.push(needs.iter().chain(more).map(|need| need.0));
            given.push(gives.map(|literal| literal.0));
        };
    for (at, fact) in task.facts.iter().enumerate() {
        let literal = Literal::of(at);
        match fact {
            Fact::Basic(true) => add(&[], &[], &mut once(literal)),
            Fact::Basic(false) => add(&[], &[], &mut once(!literal)),
            Fact::Derived(cases) => {
                add(&[], &[], &mut once(!literal));
                cases.iter().for_each(|case| add(case, &[], &mut once(literal)));
            }
        }
    }
    for action in &task.actions {
        for effects in action.effects.chunk_by(|a, b| a.0 == b.0) {
            add(&action.needs, &effects[0].0, &mut effects.iter().map(|effect| effect.1));
        }
    }
    let waiting = needed.inverted(2 * task.facts.len());
    let mut missing: Vec<_> = (0..needed.len() as u32).map(|rule| needed[rule].len()).collect();
    let mut open: Vec<_> = (0..needed.len() as u32).filter(|&it| needed[it].is_empty()).collect();
    let mut reachable = vec![false; waiting.len()];
    while let Some(rule) = open.pop() {
        for &literal in &given[rule] {
            if !std::mem::replace(&mut reachable[literal as usize], true) {
                for &rule in &waiting[literal] {
                    missing[rule as usize] -= 1;
                    open.extend((missing[rule as usize] == 0).then_some(rule));
                }
            }
        }
    }
    reachable
}
