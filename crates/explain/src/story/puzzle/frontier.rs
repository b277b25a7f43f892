//! The nodes that wait, the order in which an algorithm takes them, and why.

use std::cmp::Ordering;

use counterplay_puzzle::Algorithm;

/// Sums of diagonal steps that are equal may differ in their last digits.
const ROUNDING: f64 = 1e-9;

/// A node on the frontier.
#[derive(Clone, Copy)]
pub(super) struct Waiting {
    /// Its node in the scene.
    pub(super) index: usize,
    /// The search numbers states as it first reaches them; jump-point search, in reading order.
    pub(super) id: u64,
    pub(super) depth: u32,
    pub(super) g: f64,
    pub(super) h: f64,
    pub(super) f: f64,
}

fn compare(a: f64, b: f64) -> Ordering {
    if (a - b).abs() <= ROUNDING * a.abs().min(b.abs()) { Ordering::Equal } else { a.total_cmp(&b) }
}

/// Sorts a frontier, which is in the order opened, so that the next to be taken comes first.
pub(super) fn sort(algorithm: Algorithm, frontier: &mut [Waiting]) {
    use Algorithm::{Beam, DepthFirst, Exhaustive, IdaStar, IterativeDeepening, Random};
    // Rounding makes a total order of what `compare` calls equal.
    let key = |cost: f64| (cost as f32).to_bits();
    frontier.sort_by_key(|node| match algorithm {
        DepthFirst | IterativeDeepening | IdaStar | Exhaustive => (!node.depth, 0, 0, 0),
        Random => (0, 0, 0, 0),
        Beam => (node.depth, key(node.h), key(node.g), node.id),
        _ => (0, key(node.f), key(node.h), node.id),
    });
}

/// Why `taken` comes before the `others`, in words that follow its name.
pub(super) fn reason(algorithm: Algorithm, taken: Waiting, others: &[Waiting]) -> &'static str {
    use Algorithm::*;
    match algorithm {
        AStar | JumpPoint => ", which has the lowest f",
        BranchAndBound => ", which has the cheapest path",
        HillClimbing if others.iter().any(|other| other.h < taken.h) => {
            ", drawn by lot, as a restart begins with a random walk"
        }
        BestFirst | HillClimbing => ", which looks nearest to a goal",
        Beam => ", which looks nearest to a goal of those left on its level",
        BreadthFirst => ", which has waited longest",
        DepthFirst | IterativeDeepening | IdaStar | Exhaustive => ", the first of the deepest",
        Random => ", drawn by lot",
        _ => "",
    }
}

/// Those of the `others` that are as good as `taken`, and the rule that put it first.
pub(super) fn tie(
    algorithm: Algorithm,
    taken: Waiting,
    others: &[Waiting],
) -> Option<(Vec<Waiting>, &'static str)> {
    use Algorithm::{AStar, Beam, BestFirst, BranchAndBound, HillClimbing, JumpPoint};
    if !matches!(algorithm, AStar | Beam | BestFirst | BranchAndBound | HillClimbing | JumpPoint) {
        return None;
    }
    let is_rival = |other: &Waiting| {
        compare(other.f, taken.f).is_eq() && (algorithm != Beam || other.depth == taken.depth)
    };
    let mut rivals: Vec<_> = others.iter().copied().filter(is_rival).collect();
    sort(algorithm, &mut rivals);
    let nearest = rivals.first()?;
    let rule = match algorithm {
        HillClimbing => "A lot decides.",
        Beam if compare(taken.g, nearest.g).is_lt() => "The lower g goes first.",
        _ if compare(taken.h, nearest.h).is_lt() => {
            "The lower h goes first, as it looks nearer to a goal."
        }
        JumpPoint => "Of those with the lowest h, the topmost goes first, and then the leftmost.",
        AStar if taken.id < nearest.id => {
            "Of those with the lowest h, the one reached first goes first."
        }
        _ if taken.id < nearest.id => "The one reached first goes first.",
        _ => "Its sum is lower, by a rounding error.",
    };
    Some((rivals, rule))
}
