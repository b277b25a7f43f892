//! Folding a scene until it fits.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use counterplay_core::words::grouped;

use crate::scene::{Appearance, Mark, Node, Scene, Step};

/// So few moves are never split into drawn ones and the rest.
const FEW_MOVES: usize = 7;

/// How much of a tree a form can show.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    /// Nodes with nothing drawn under them.
    pub(crate) columns: usize,
    pub(crate) levels: usize,
    /// The levels of a tree that cannot be drawn whole anyway.
    pub(crate) folded_levels: usize,
}

/// The children to draw under each node, and whether one more stands for the rest.
type Choice = Vec<(Vec<usize>, bool)>;

impl Scene {
    /// The part of the finished search that fits: the best line with its alternatives, and then
    /// the rest from the top down. Its root comes first, and it has no steps.
    pub(crate) fn folded(&self, room: Room) -> Scene {
        self.copy(&self.fitting(room, false)).0
    }

    /// The same with the steps, which speak only of nodes that it holds.
    pub(crate) fn folded_with_steps(&self, room: Room) -> Scene {
        let (mut folded, places) = self.copy(&self.fitting(room, true));
        folded.steps = self.steps_among(&folded, &places);
        folded
    }

    fn fitting(&self, room: Room, with_fleeting: bool) -> Choice {
        if let (whole, true) = self.choose(room, with_fleeting, |_| usize::MAX) {
            return whole;
        }
        let fan = |level| (if level == 0 { room.columns / 2 } else { room.columns / 6 }).max(3);
        self.choose(Room { levels: room.folded_levels, ..room }, with_fleeting, fan).0
    }

    /// The node that stands for those children of `index` that are not among the sorted `drawn`.
    pub(crate) fn rest_of(&self, index: usize, drawn: &[usize]) -> Node {
        let rest = self.nodes[index].children.iter().filter(|at| drawn.binary_search(at).is_err());
        let rest = rest.map(|&child| &self.nodes[child]).filter(|node| !node.is_fleeting);
        let (count, size) =
            rest.fold((0, 0), |sum, node| (sum.0 + node.count(), sum.1 + node.size));
        Node::more(count, size, if size == 0 { Mark::Cut } else { Mark::Done })
    }

    /// The sorted `most` of these siblings that matter most.
    pub(crate) fn foremost(&self, mut siblings: Vec<usize>, most: usize) -> Vec<usize> {
        siblings.sort_by_key(|&index| Reverse(self.urgency(index)));
        siblings.truncate(most);
        siblings.sort_unstable();
        siblings
    }

    fn urgency(&self, index: usize) -> (bool, u64) {
        (self.nodes[index].look.mark == Mark::Best, self.nodes[index].weight)
    }

    /// What folding has left out, in a sentence, or nothing.
    pub(crate) fn omission(&self) -> String {
        match (self.root..self.nodes.len()).map(|index| self.folded_into(index)).sum() {
            0 => String::new(),
            hidden => {
                let (hidden, all) = (grouped(hidden), grouped(self.nodes[self.root].size));
                let hint = if self.map.is_some() { "" } else { "; +N counts those under a node" };
                format!("Left out: {hidden} of the {all} nodes searched{hint}.")
            }
        }
    }

    /// Also says whether that is the whole tree.
    fn choose(
        &self,
        room: Room,
        with_fleeting: bool,
        fan: impl Fn(usize) -> usize,
    ) -> (Choice, bool) {
        let mut choice = vec![(Vec::new(), false); self.nodes.len()];
        let mut waiting = BinaryHeap::from([(true, Reverse(0), 0, Reverse(self.root))]);
        let (mut columns, mut is_whole) = (1, true);
        while let Some((_, Reverse(level), _, Reverse(index))) = waiting.pop() {
            let mut children = self.nodes[index].children.clone();
            children.retain(|&child| with_fleeting || !self.nodes[child].is_fleeting);
            let more = children.len() > fan(level).saturating_add(1).max(FEW_MOVES);
            if more {
                children = self.foremost(children, fan(level));
            }
            let wider = columns + (children.len() + usize::from(more)).saturating_sub(1);
            if wider > room.columns || level + 1 >= room.levels {
                is_whole &= children.is_empty();
                continue;
            }
            columns = wider;
            for &child in &children {
                let (on_line, weight) = self.urgency(child);
                waiting.push((on_line, Reverse(level + 1), weight, Reverse(child)));
            }
            choice[index] = (children, more);
        }
        (choice, is_whole)
    }

    /// The chosen nodes in depth-first order, and where each node or its stand-in is among them.
    fn copy(&self, choice: &Choice) -> (Scene, Vec<Option<usize>>) {
        let (mut folded, mut places) = (self.emptied(), vec![None; self.nodes.len()]);
        let mut waiting = vec![(self.root, None, false)];
        while let Some((index, parent, is_rest)) = waiting.pop() {
            let (node, (children, more)) = (&self.nodes[index], &choice[index]);
            if is_rest {
                let place = folded.add(parent, self.rest_of(index, children));
                node.children
                    .iter()
                    .for_each(|&child| places[child] = places[child].or(Some(place)));
                continue;
            }
            let is_lifted = parent.is_none() && self.root > 0;
            let edge = if is_lifted { String::new() } else { node.edge.clone() };
            let place =
                Some(folded.add(parent, Node { children: Vec::new(), edge, ..node.clone() }));
            places[index] = place;
            waiting.extend(more.then_some((index, place, true)));
            waiting.extend(children.iter().rev().map(|&child| (child, place, false)));
        }
        (folded, places)
    }

    /// Steps under a folded node are left out, and a run of them among folded siblings is told as
    /// one step of their stand-in.
    fn steps_among(&self, folded: &Scene, places: &[Option<usize>]) -> Vec<Step> {
        let stands_in =
            |index: usize, place: usize| folded.nodes[place].role != self.nodes[index].role;
        let (mut steps, mut changes) = (Vec::<Step>::new(), Vec::<(usize, Appearance)>::new());
        for step in &self.steps {
            for (index, look) in &step.changes {
                changes.extend(places[*index].map(|place| match stands_in(*index, place) {
                    true => (place, folded.nodes[place].look.clone()),
                    false => (place, look.clone()),
                }));
            }
            let Some(focus) = places[step.about[0]] else { continue };
            let (sentence, about) = if stands_in(step.about[0], focus) {
                let count = grouped(folded.nodes[focus].count());
                (format!("The search goes on among the {count} that are folded here."), vec![focus])
            } else {
                (step.sentence.clone(), step.about.iter().filter_map(|&at| places[at]).collect())
            };
            match steps.last_mut() {
                Some(last) if stands_in(step.about[0], focus) && last.about == about => {
                    changes.retain(|&(place, _)| place != focus);
                    last.changes.append(&mut changes);
                }
                _ => {
                    let (changes, lists) = (std::mem::take(&mut changes), step.lists.clone());
                    steps.push(Step { sentence, about, changes, lists });
                }
            }
        }
        steps
    }
}
