//! A node of the search tree, and what searching it gives.

use counterplay_core::{Game, Seat};

use super::value::{INFINITY, Value, Window};

/// No line is followed further.
pub(super) const MAX_PLY: usize = 255;
/// The recursion stays within about this much of a thread's stack.
const STACK_BYTES: usize = 768 << 10;

/// The longest line that fits on the stack.
pub(super) const fn max_ply<G: Game>() -> usize {
    let fitting = STACK_BYTES / (1_536 + 6 * size_of::<G::State>());
    if fitting > MAX_PLY { MAX_PLY } else { fitting + 1 }
}

/// Why a round was left unfinished.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    Stopped,
    MetChance,
    NoMoves,
    TooManyMoves,
    BadMargin,
}

pub(super) type SearchResult<T = Value> = Result<T, Halt>;

/// A position in the tree.
pub(super) struct Position<'s, G: Game> {
    pub(super) state: &'s G::State,
    pub(super) mover: Seat,
    pub(super) ply: usize,
}

impl<G: Game> Clone for Position<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Position<'_, G> {}

/// Where a move leads.
pub(super) enum Child {
    Banned,
    /// The game ends, with this value for the seat that moved.
    Over(Value),
    Turn(Seat),
}

/// The best of the moves tried so far.
pub(super) struct BestSoFar {
    pub(super) value: Value,
    /// Alpha rises with the value.
    pub(super) window: Window,
    pub(super) tried: usize,
}

impl BestSoFar {
    #[inline(always)]
    pub(super) fn new(window: Window) -> BestSoFar {
        BestSoFar { value: Value { at_most: true, ..Value::guess(-INFINITY) }, window, tried: 0 }
    }

    /// Takes in a move's value, and says whether it raised alpha.
    #[inline(always)]
    pub(super) fn add(&mut self, value: Value) -> bool {
        let best = &mut self.value;
        self.tried += 1;
        best.at_most &= value.at_most;
        best.repeated_ply = best.repeated_ply.min(value.repeated_ply);
        if value.points > best.points {
            (best.points, best.at_least) = (value.points, value.at_least);
        }
        if value.points >= self.window.beta {
            // A beta cutoff rests on this move alone, and the moves after it are unknown.
            *best = Value { at_most: false, ..value };
        }
        let raised = value.points > self.window.alpha;
        self.window.alpha = self.window.alpha.max(value.points);
        raised
    }

    #[inline(always)]
    pub(super) fn is_cutoff(&self) -> bool {
        self.window.alpha >= self.window.beta
    }
}

/// What is known about a position before its moves are tried.
pub(super) struct Node<'s, G: Game> {
    pub(super) pos: Position<'s, G>,
    pub(super) depth: i32,
    /// Whether it may lie on the principal variation.
    pub(super) is_pv: bool,
    pub(super) in_danger: bool,
    /// Present where pruning may lean on it.
    pub(super) estimate: Option<i32>,
    /// Whether the estimate is above that of two moves ago.
    pub(super) improving: bool,
    /// The index of the move to try first.
    pub(super) tt_move: Option<usize>,
    /// The plies that a singular extension gives that move, or takes from it.
    pub(super) first_extension: i32,
    /// Whether that move is noisy, which makes a quiet one less likely to be best.
    pub(super) expects_noise: bool,
}
