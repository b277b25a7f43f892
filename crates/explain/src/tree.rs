//! A game tree typed by hand, as a game that the engines can search.

use std::sync::Arc;

use counterplay_core::view::{Side, Tint};
use counterplay_core::{Error, Game, Limits, MAX_ESTIMATE, Result, Seat, Status};

use crate::method::{Algorithm, Method};
use crate::observed::{Move, ObservedGame, State};
use crate::scene::Role;

/// The one move of a leaf that is [padded](TreeGame::padded).
const FILLER: usize = usize::MAX;

/// A game tree with MAX, MIN and chance nodes, and numbers at its leaves that MAX wants high.
#[derive(Clone)]
pub struct Tree {
    /// The first is MAX's. If the typed root is not, one has been put above it.
    pub(crate) forks: Arc<[Fork]>,
    pub(crate) lifted: bool,
    pub(crate) depth: u32,
    /// The leaves' absolute values and 0, rising.
    sizes: Arc<[f64]>,
}

pub(crate) struct Fork {
    pub(crate) name: String,
    pub(crate) role: Role,
    pub(crate) children: Vec<usize>,
    pub(crate) value: f64,
    /// Its probability, if its parent is a chance node.
    pub(crate) odds: f64,
}

/// A tree as a game. A state is a node, and so is the move that leads to it.
#[derive(Clone)]
pub(crate) struct TreeGame {
    pub(crate) tree: Tree,
    /// Searches in points prefer an early win to an equal late one, which a textbook's tree knows
    /// nothing of. So for them a leaf is not the end of a game: it leads back to itself until the
    /// depth runs out, and its value is an estimate.
    padded: bool,
    pub(crate) filler: Move,
}

impl Tree {
    pub(crate) fn new(forks: Vec<Fork>, lifted: bool, depth: u32) -> Result<Tree> {
        let mut sizes: Vec<f64> = forks.iter().map(|fork| fork.value.abs()).collect();
        sizes.sort_by(f64::total_cmp);
        sizes.dedup();
        if sizes.len() > MAX_ESTIMATE as usize + 1 {
            return Err(Error::bad_file("a tree may hold at most 1,000,000 different values"));
        }
        Ok(Tree { forks: forks.into(), lifted, depth, sizes: sizes.into() })
    }

    /// Whether it has a chance node.
    pub fn has_chance(&self) -> bool {
        self.forks.iter().any(|fork| fork.role == Role::Chance)
    }

    /// The search that suits it: `expectimax` with chance, and `alphabeta` without.
    pub fn usual_algorithm(&self) -> &'static str {
        if self.has_chance() { "expectimax" } else { "alphabeta" }
    }

    /// The tree as a game for `method`, which is given its depth.
    pub(crate) fn as_game(&self, method: &mut Method) -> Result<TreeGame> {
        let padded = !matches!(method.algorithm, Algorithm::Expectimax | Algorithm::Mcts);
        let Limits { depth, nodes, time, .. } = method.limits;
        let limited = depth.is_some() || nodes.is_some() || time.is_some();
        let refusal = match method.algorithm {
            Algorithm::Pvs => Some("pvs needs values at every depth; use alphabeta for a tree"),
            _ if padded && self.has_chance() => {
                Some("this tree has chance nodes; use expectimax or mcts")
            }
            _ if method.symmetry => Some("a typed tree has no mirror images to fold"),
            Algorithm::Mcts => None,
            _ => limited.then_some("a typed tree is searched to its leaves; leave the limits out"),
        };
        if let Some(why) = refusal {
            return Err(Error::unsupported(why));
        } else if method.algorithm != Algorithm::Mcts {
            method.limits.depth = Some(self.depth);
        }
        Ok(TreeGame { tree: self.clone(), padded, filler: Move::new(FILLER) })
    }

    /// A leaf's value as whole points, which keep its sign and its order among the others.
    fn points(&self, value: f64) -> i32 {
        let rank = self.sizes.partition_point(|&size| size < value.abs()) as i32;
        if value < 0.0 { -rank } else { rank }
    }

    /// The leaf's value for which `points` stand.
    pub(crate) fn value(&self, points: i32) -> f64 {
        self.sizes[points.unsigned_abs() as usize] * f64::from(points.signum())
    }
}

impl TreeGame {
    pub(crate) fn fork(&self, state: &State) -> &Fork {
        &self.tree.forks[*ObservedGame::inner(state).get::<usize>()]
    }
}

impl Game for TreeGame {
    type State = usize;
    type Move = usize;

    fn start(&self) -> usize {
        0
    }

    fn status(&self, &at: &usize) -> Status {
        match self.tree.forks[at].role {
            Role::Chance => Status::Chance,
            Role::Min => Status::Turn(Seat::SECOND),
            Role::Leaf if !self.padded => Status::Drawn,
            _ => Status::Turn(Seat::FIRST),
        }
    }

    fn moves(&self, &at: &usize, out: &mut Vec<usize>) {
        match &self.tree.forks[at].children[..] {
            [] => out.push(FILLER),
            children => out.extend(children),
        }
    }

    fn play(&self, at: &mut usize, child: usize) {
        if child != FILLER {
            *at = child;
        }
    }

    fn odds(&self, _: &usize, child: usize) -> f64 {
        self.tree.forks[child].odds
    }

    fn payoff(&self, &at: &usize, seat: Seat) -> f64 {
        self.tree.forks[at].value * if seat == Seat::FIRST { 1.0 } else { -1.0 }
    }

    fn estimate(&self, at: &usize, seat: Seat) -> Option<i32> {
        Some(self.tree.points(self.payoff(at, seat)))
    }

    /// The child's name, or else its place among its siblings, from 1.
    fn move_name(&self, &at: &usize, child: usize) -> String {
        match self.tree.forks.get(child).map(|fork| &fork.name).filter(|name| !name.is_empty()) {
            Some(name) => name.clone(),
            None => (self.tree.forks[at].children.partition_point(|&c| c < child) + 1).to_string(),
        }
    }

    fn side(&self, seat: Seat) -> Side {
        Side::new(if seat == Seat::FIRST { "MAX" } else { "MIN" }, Tint::Black)
    }
}
