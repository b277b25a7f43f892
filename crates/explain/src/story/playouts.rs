//! Records the tree of a Monte Carlo search, and narrates its first playouts one by one.

use std::collections::BinaryHeap;

use counterplay_core::Game;
use counterplay_core::words::counted;
use counterplay_search::{Event, Visit};
use rustc_hash::FxHashMap;

use super::{Labels, figure};
use crate::observed::{Move, State};
use crate::scene::{Appearance, Kind, Mark, Role, Scene};

/// Moves that join the tree after it has this many are counted in their parents' playouts only.
const MOST_KEPT: usize = 2_000_000;
const MOST_SHOWN: usize = 3_000;
const MOST_TOLD: usize = 200;

#[derive(Clone, Copy, Default)]
struct Record {
    playouts: u32,
    /// For the seat that made the move.
    mean: Option<f64>,
    /// What the root's mover is sure to get.
    proven: Option<f64>,
}

#[derive(Default)]
struct Branch {
    parent: usize,
    has_children: bool,
    record: Record,
}

/// One playout, or one proof.
struct Iteration {
    /// The branches from the root's child down, as they stood then.
    path: Vec<(usize, Record)>,
    /// The playout's number and its payoff to the root's mover.
    playout: Option<(u32, f64)>,
}

pub(crate) struct Playouts {
    max: usize,
    branches: Vec<Branch>,
    places: FxHashMap<(usize, Move), usize>,
    moments: Vec<Iteration>,
}

impl Playouts {
    pub(crate) fn new(labels: &Labels) -> Playouts {
        let (places, moments) = Default::default();
        Playouts { max: labels.max.index(), branches: vec![Branch::default()], places, moments }
    }

    pub(crate) fn count(&self) -> u64 {
        self.branches[0].record.playouts.into()
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.branches.len() as u64
    }

    pub(crate) fn see(&mut self, event: Event<'_, Move>) {
        let (path, playout) = match event {
            // With no path, it only samples what the game pays.
            Event::Playout { path: visits @ [_, ..], payoffs, .. } => {
                let path = self.follow(visits.iter().map(|visit| visit.mv));
                for (&at, &Visit { playouts, mean, .. }) in path.iter().zip(visits) {
                    let record = &mut self.branches[at].record;
                    (record.playouts, record.mean) = (playouts, mean);
                }
                self.branches[0].record.playouts += 1;
                (path, Some((self.branches[0].record.playouts, payoffs[self.max])))
            }
            Event::Proven { path: moves, payoffs, .. } => {
                let path = self.follow(moves.iter().copied());
                let Some(&last) = path.get(moves.len() - 1) else { return };
                if self.branches[last].record.proven.replace(payoffs[self.max]).is_some() {
                    return;
                }
                (path, None)
            }
            _ => return,
        };
        if self.moments.len() < MOST_TOLD {
            let path = path.into_iter().map(|at| (at, self.branches[at].record)).collect();
            self.moments.push(Iteration { path, playout });
        }
    }

    /// The branches of these moves, as far as there is room for them.
    fn follow(&mut self, moves: impl Iterator<Item = Move>) -> Vec<usize> {
        let step = |parent: &mut usize, mv| {
            let fresh = self.branches.len();
            if !self.places.contains_key(&(*parent, mv)) && fresh < MOST_KEPT {
                self.places.insert((*parent, mv), fresh);
                self.branches[*parent].has_children = true;
                self.branches.push(Branch { parent: *parent, ..Branch::default() });
            }
            *parent = *self.places.get(&(*parent, mv))?;
            Some(*parent)
        };
        moves.scan(0, step).collect()
    }

    /// The scene, with `line` marked but the last step still to be said.
    pub(crate) fn scene(&self, labels: &Labels, root: &State, line: &[Move]) -> Scene {
        let mut stage = self.stage(labels, root);
        let max = labels.side(labels.max);
        stage.scene.legend = format!(
            "Values are mean payoffs for {max}, and = marks a proven one. Under each, its playouts. \
             Thick: the chosen line."
        );
        let opening = "Each playout goes down the tree by the moves that have paid well or have \
                       been tried little, and plays on at random from there.";
        let root = usize::from(labels.is_lifted() && stage.scene.nodes.len() > 1);
        (stage.scene.kind, stage.scene.root) = (Kind::Playouts, root);
        stage.scene.mark(root, Mark::Open);
        stage.scene.say(vec![root], opening.to_owned());
        for Iteration { path, playout } in &self.moments {
            path.iter().for_each(|&(at, record)| stage.show(at, record, labels));
            let moves = path.iter().skip(root).map(|(at, _)| at);
            let names: Vec<_> =
                moves.clone().filter_map(|at| stage.phrases.get(at).cloned()).collect();
            let [way, place] = match names.join(", ") {
                names if names.is_empty() => ["starts at the root".into(), "at the root".into()],
                names => [format!("goes through {names}"), format!("after {names}")],
            };
            let last = path.last();
            let sentence = match (playout, last.and_then(|(_, record)| record.proven)) {
                (&Some((number, paid)), _) => {
                    stage.show(0, Record { playouts: number, ..Record::default() }, labels);
                    let paid = figure(paid);
                    format!("Playout {number} {way}, and pays {paid} to {max}.")
                }
                (None, sure) => {
                    let paid = figure(sure.unwrap_or_default());
                    format!("The result {place} is certain: it pays {paid} to {max}.")
                }
            };
            let about = moves.rev().filter_map(|at| Some(stage.shown.get(at)?.0)).chain([root]);
            stage.scene.say(about.collect(), sentence);
        }
        let mut shown: Vec<usize> = stage.shown.keys().copied().collect();
        shown.sort_unstable();
        shown.into_iter().for_each(|at| stage.show(at, self.branches[at].record, labels));
        let told = self.moments.iter().filter(|moment| moment.playout.is_some()).count() as u64;
        if self.count() > told {
            let rest = counted(self.count() - told, "more playout");
            stage.scene.say(vec![root], format!("The tree after {rest}."));
        }
        let mut at = Some(0);
        for mv in line.iter().map(Some).chain([None]) {
            let Some(&(index, _)) = at.and_then(|at| stage.shown.get(&at)) else { break };
            stage.scene.mark(index, Mark::Best);
            at = at.zip(mv.copied()).and_then(|place| self.places.get(&place).copied());
        }
        stage.scene
    }

    /// A scene of the branches that are told of and of the most played, none of them seen yet.
    fn stage(&self, labels: &Labels, root: &State) -> Stage {
        let mut sizes = vec![1; self.branches.len()];
        for (at, branch) in self.branches.iter().enumerate().skip(1).rev() {
            sizes[branch.parent] += sizes[at];
        }
        let mut stage = Stage::default();
        stage.shown.insert(0, (stage.scene.add(None, labels.root(root)), root.clone()));
        stage.scene.nodes[0].size = sizes[0];
        let mut waiting = BinaryHeap::from([(0, 0)]);
        let told = self.moments.iter().flat_map(|moment| &moment.path).map(|&(at, _)| at).max();
        while let Some((_, parent)) = waiting.pop() {
            // Branches are numbered as they are found, so those that are told of come first.
            let last = if stage.shown.len() <= MOST_SHOWN { usize::MAX } else { told.unwrap_or(0) };
            if !self.branches[parent].has_children || parent > last {
                continue;
            }
            let (above, from) = stage.shown[&parent].clone();
            for mv in labels.moves(&from) {
                let Some(&at) = self.places.get(&(parent, mv)).filter(|&&at| at <= last) else {
                    continue;
                };
                let playouts = self.branches[at].record.playouts;
                let (mut node, state) = labels.child(&from, Some(mv));
                (node.size, node.weight) = (sizes[at], playouts.into());
                stage.phrases.insert(at, labels.move_phrase(&from, mv));
                stage.shown.insert(at, (stage.scene.add(Some(above), node), state));
                waiting.push((playouts, at));
            }
        }
        stage
    }
}

#[derive(Default)]
struct Stage {
    scene: Scene,
    /// The node and the position of each branch in the scene.
    shown: FxHashMap<usize, (usize, State)>,
    phrases: FxHashMap<usize, String>,
}

impl Stage {
    fn show(&mut self, branch: usize, record: Record, labels: &Labels) {
        let Some(&(index, _)) = self.shown.get(&branch) else { return };
        let nodes = &self.scene.nodes;
        // The engine keeps a mean for the mover alone, so among three it cannot be turned round.
        let mean = match nodes[index].parent.map(|parent| nodes[parent].role) {
            Some(Role::Max) => record.mean,
            Some(Role::Min) if labels.observed.seats() == 2 => record.mean.map(|mean| -mean),
            _ => None,
        };
        let value = match (record.proven, mean) {
            (Some(payoff), _) => format!("={}", figure(payoff)),
            (_, Some(mean)) => figure((mean * 100.0).round() / 100.0),
            _ => String::new(),
        };
        let note = match record.playouts {
            0 => String::new(),
            playouts => counted(playouts.into(), "playout"),
        };
        self.scene.change(index, |look| *look = Appearance { mark: Mark::Done, value, note });
    }
}
