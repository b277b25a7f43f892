//! Exercises on game trees. Each algorithm and depth has one shape, so that all are as hard.

use counterplay_core::spec::Spec;
use counterplay_core::{Result, Rng};
use serde_json::{Map, Value, json};

use super::exercise::Exercise;
use crate::draw::diagram::diagram;
use crate::draw::sheet::STAGE;
use crate::draw::terminal;
use crate::fold::Room;
use crate::scene::{Appearance, Mark, Node, Role, Scene};
use crate::{Explanation, Options, Tree};

const WHOLE: Room = Room { columns: usize::MAX, levels: usize::MAX, folded_levels: usize::MAX };
const HIGHEST_LEAF: i64 = 40;
/// The weights of a chance node's outcomes.
const TWO_ODDS: [&[i64]; 5] = [&[1, 1], &[1, 2], &[1, 3], &[1, 4], &[2, 3]];
const THREE_ODDS: [&[i64]; 3] = [&[1, 1, 2], &[1, 2, 2], &[1, 2, 3]];

const SHAPES: &str =
    "MAX (wide base) takes the highest value under it, and MIN (wide top) the lowest.";
const MINIMAX: &[&str] = &[SHAPES, "Write the minimax value in each empty node."];
const EXPECTIMAX: &[&str] = &[
    SHAPES,
    "An oval is a chance node, and each probability is in brackets. Write the expected value in each empty node.",
];
const ALPHA_BETA: &[&str] = &[
    SHAPES,
    "Search from left to right, and cut off as soon as α ≥ β. Cross out each node that is never visited.",
    "In the others write the value that is passed up, and under it α and β as they stand when the search leaves.",
];

pub(super) fn exercise(algorithm: &str, depth: usize, rng: &mut Rng) -> Result<Exercise> {
    use Role::{Chance, Max, Min};
    let levels: &[(Role, usize)] = match (algorithm, depth) {
        ("expectimax", 2) => &[(Max, 3), (Chance, 3)],
        ("expectimax", 3) => &[(Max, 3), (Chance, 2), (Min, 2)],
        ("expectimax", _) => &[(Max, 2), (Chance, 2), (Min, 2), (Chance, 2)],
        (_, 2) => &[(Max, 4), (Min, 4)],
        (_, 3) => &[(Max, 3), (Min, 2), (Max, 3)],
        _ => &[(Max, 2), (Min, 2), (Max, 2), (Min, 2)],
    };
    let is_pruning = algorithm == "alphabeta";
    let (given, found) = loop {
        let mut leaves: Vec<i64> = (1..=HIGHEST_LEAF).collect();
        rng.shuffle(&mut leaves);
        let Some((given, _)) = (Grower { levels, leaves, rng }).node(0, 0) else { continue };
        let tree = Tree::parse(&given.to_string())?;
        let found = tree.explain(Spec::parse(algorithm)?, &Options::default())?;
        let pruned = found.leaves_pruned.unwrap_or(0);
        if !is_pruning || (4..=7).contains(&pruned) {
            break (given, found);
        }
    };
    let key = found.picture.scenes[0].folded(WHOLE);
    let figures = [blank(&key, is_pruning), key.clone()]
        .map(|scene| (terminal::tree(&scene, false).join("\n"), diagram(&scene, STAGE)));
    let (title, task) = match algorithm {
        "minimax" => ("Minimax", MINIMAX),
        "alphabeta" => ("Alpha-beta pruning", ALPHA_BETA),
        _ => ("Expectimax", EXPECTIMAX),
    };
    let is_pruned = |node: &&Node| node.role == Role::Leaf && node.look.mark == Mark::Cut;
    let pruned: Vec<_> = key.nodes.iter().filter(is_pruned).map(|it| &it.look.value[..]).collect();
    let first_line = vec![
        ("Value of A", key.nodes[0].look.value.clone()),
        ("MAX moves to", found.best.clone().unwrap_or_default()),
    ];
    let second_line =
        Vec::from_iter(is_pruning.then(|| ("Leaves never visited", pruned.join(", "))));
    let answers = answers(&found, &key, &pruned);
    Ok(Exercise { title, task, given, answers, figures, questions: [first_line, second_line] })
}

/// The tree with nothing but its leaves' values.
fn blank(key: &Scene, is_pruning: bool) -> Scene {
    let mut blank = key.clone();
    for node in &mut blank.nodes {
        let note = if is_pruning && node.role != Role::Leaf { "α _______ β _______" } else { "" };
        node.look = Appearance { mark: Mark::Done, note: note.to_owned(), ..node.first.clone() };
        node.size = 0;
    }
    blank
}

fn answers(found: &Explanation, key: &Scene, pruned: &[&str]) -> Value {
    let whole = |text: &str| text.trim_start_matches(['≤', '≥']).parse::<i64>().ok();
    let inner = key.nodes.iter().filter(|node| node.role != Role::Leaf);
    let values = inner.map(|node| (node.edge[..1].to_owned(), whole(&node.look.value).into()));
    json!({
        "value": whole(&key.nodes[0].look.value),
        "best": found.best,
        "values": values.collect::<Map<_, _>>(),
        "pruned": pruned.iter().map(|leaf| whole(leaf)).collect::<Vec<_>>(),
    })
}

struct Grower<'a> {
    /// The role and the number of children on each level.
    levels: &'a [(Role, usize)],
    /// Values that differ, so that each names its leaf.
    leaves: Vec<i64>,
    rng: &'a mut Rng,
}

impl Grower<'_> {
    /// The node at this `place` of a level, and its value. `None` if a player would meet a tie, or
    /// a mean would not be a whole number.
    fn node(&mut self, level: usize, place: usize) -> Option<(Value, i64)> {
        let Some(&(role, count)) = self.levels.get(level) else {
            return self.leaves.pop().map(|value| (json!({"value": value}), value));
        };
        let children = (0..count).map(|child| self.node(level + 1, place * count + child));
        let (mut children, mut values): (Vec<Value>, Vec<i64>) = children.collect::<Option<_>>()?;
        let (kind, value) = if role == Role::Chance {
            let (weights, mean) = self.odds(&values)?;
            for (child, weight) in children.iter_mut().zip(&weights) {
                child["probability"] = format!("{weight}/{}", weights.iter().sum::<i64>()).into();
            }
            ("chance", mean)
        } else {
            values.sort_unstable();
            if values.windows(2).any(|pair| pair[0] == pair[1]) {
                return None;
            }
            if role == Role::Max { ("max", values[count - 1]) } else { ("min", values[0]) }
        };
        // Letters run along each level in turn.
        let widths = self.levels[..level].iter().rev();
        let above = widths.fold(0, |nodes, &(_, count)| 1 + count * nodes);
        let name = char::from(b'A' + (above + place) as u8);
        Some((json!({"name": name, "type": kind, "children": children}), value))
    }

    /// Weights under which `values` have a whole mean, and that mean.
    fn odds(&mut self, values: &[i64]) -> Option<(Vec<i64>, i64)> {
        let all: &[&[i64]] = if values.len() == 2 { &TWO_ODDS } else { &THREE_ODDS };
        (0..10).find_map(|_| {
            let mut weights = all[self.rng.below(all.len())].to_vec();
            self.rng.shuffle(&mut weights);
            let sum: i64 = weights.iter().zip(values).map(|(weight, value)| weight * value).sum();
            let total: i64 = weights.iter().sum();
            (sum % total == 0).then_some((weights, sum / total))
        })
    }
}
