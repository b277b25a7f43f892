//! Self-play by Descent (Cohen-Solal), for games with neither chance nor secrets: best-first
//! minimax that follows each new line towards the end of the game, and learns every value in its
//! tree.

use counterplay_core::erased::AnyGame;
use counterplay_core::{Match, Meter, Rng};
use counterplay_models::Judge;
use counterplay_search::bestfirst::{Halt, Proof, Tree, Valuation};

use super::recipe::{LONGEST_DESCENT, Recipe};
use super::replay::Recorder;

const LARGEST_TREE: usize = 64 << 20;

/// Plays one game, and returns the number of its moves.
pub(super) fn play(
    (start, recipe): (&Match<AnyGame>, &Recipe),
    tree: &mut Tree<AnyGame>,
    (judge, meter): (&mut Judge, &mut Meter),
    recorder: &mut Recorder,
    rng: &mut Rng,
) -> Result<u64, Halt> {
    let (game, mut position) = (&**start.game(), start.clone());
    for _ in 0..rng.below(recipe.opening + 1).min(rng.below(recipe.opening + 1)) {
        if position.play_random(rng).is_some() && position.status().mover().is_none() {
            position.undo();
        }
    }
    let (mut moves, mut root) = (position.history().len() - start.history().len(), 0);
    let mover = position.status().mover().unwrap_or_default();
    tree.plant(&position, (mover, position.legal_moves()), judge, meter)?;
    while moves < recipe.longest && tree.bytes() < LARGEST_TREE {
        moves += 1;
        if rng.fraction() < recipe.descents {
            tree.descend(game, (root, LONGEST_DESCENT), judge, meter)?;
        }
        let (node, is_open) =
            (&tree.nodes[root], |&it: &usize| tree.edges[it].proof == Proof::Open);
        let [one, other] = [(); 2].map(|()| node.edges.start + rng.below(node.edges.len()));
        let worth = |edge| tree.worth(edge, node.mover);
        // An exploring move is the better of two random ones.
        let tried = if worth(one) > worth(other) { one } else { other };
        let tried = (rng.fraction() < recipe.explore).then_some(tried);
        let edge = tried.into_iter().chain([node.best]).find(is_open);
        let Some(edge) = edge.filter(|_| tree.proof(root) == Proof::Open) else { break };
        root = tree.follow(game, root, edge, judge, meter)?;
    }
    tree.back_up(root, 0);
    harvest(game, (tree, recipe.lambda), recorder, rng);
    Ok(moves as u64)
}

/// The best of many noisy values is too high, so each position learns its minimax value mixed with
/// what came of the move that was followed most.
fn harvest(
    game: &AnyGame,
    (tree, lambda): (&Tree<AnyGame>, f32),
    recorder: &mut Recorder,
    rng: &mut Rng,
) {
    let Valuation { width, middle, discount, .. } = tree.valuation;
    let mut returns = vec![0.0; tree.nodes.len() * width];
    for (at, node) in tree.nodes.iter().enumerate().rev() {
        let main = node.edges.clone().max_by_key(|&it| (tree.edges[it].visits, it == node.best));
        let main = main.filter(|_| tree.proof(at) == Proof::Open).unwrap_or(node.best);
        for seat in 0..width {
            let best = tree.value(node.best)[seat];
            let later =
                tree.child(main).map_or(tree.value(main)[seat], |it| returns[it * width + seat]);
            returns[at * width + seat] =
                middle + discount * (best + lambda * (later - best) - middle);
        }
        recorder.add(game, &node.state, &returns[at * width..][..width], rng);
    }
}
