//! A board with whose turn it is.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use counterplay_core::{Seat, mix};

use super::board::{Board, Colour};
use super::point::{Move, NOWHERE, Point, sides};
use super::rule_set::RuleSet;
use super::score;

/// A position of [`Go`](super::Go).
#[derive(Clone)]
pub struct Position {
    pub(super) board: Board,
    pub(super) mover: Seat,
    /// Where the mover may not retake at once. Playouts keep no history, and rely on this.
    pub(super) ko: Point,
    /// Passes in a row.
    pub(super) passes: u8,
    /// Black's area less White's with every stone alive, once the game is over.
    pub(super) area_lead: i16,
    /// Under territory scoring, the stones that each seat has captured.
    pub(super) prisoners: [u16; 2],
    /// Under territory scoring, how far Black's lead in area is expected to exceed that in
    /// territory. It serves the ends that a search imagines, and is no part of the identity.
    pub(super) area_excess: f32,
    /// The board without its dead stones, once they have been judged or marked. The cell is there
    /// from a pass in a real match until the next stone.
    pub(super) living: Option<Arc<OnceLock<Board>>>,
    /// The last move and the one before, and what the last captured. They guide playouts and
    /// priors, and are no part of the position's identity.
    pub(super) recent: [Point; 2],
    pub(super) captured: usize,
}

impl Position {
    pub(super) fn new(board: Board, mover: Seat) -> Position {
        Position {
            board,
            mover,
            ko: NOWHERE,
            passes: 0,
            area_lead: 0,
            prisoners: [0; 2],
            area_excess: 0.0,
            living: None,
            recent: [NOWHERE; 2],
            captured: 0,
        }
    }

    /// Who moves next, or would if the game went on.
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// Whose stone is on the point of a move.
    pub fn stone(&self, at: Move) -> Option<Seat> {
        self.board.at(at.point()).seat()
    }

    /// The same stones with `mover` to play, out of turn or after the game's end if need be.
    #[must_use]
    pub fn resumed_by(&self, mover: Seat) -> Position {
        if mover == self.mover && !self.is_over() {
            return self.clone();
        }
        Position { prisoners: self.prisoners, ..Position::new(self.board.clone(), mover) }
    }

    #[inline(always)]
    pub(super) fn is_over(&self) -> bool {
        self.passes >= 2
    }

    #[inline(always)]
    pub(super) fn colour(&self) -> Colour {
        Colour::of(self.mover)
    }

    /// Whether the mover may play on an empty point, superko aside.
    #[inline(always)]
    pub(super) fn allows(&self, at: Point) -> bool {
        at != self.ko && self.board.has_liberty(at, self.colour())
    }

    /// Whether a stone on an empty point would die together with others of its colour.
    pub(super) fn is_group_suicide(&self, at: Point) -> bool {
        let (board, colour) = (&self.board, self.colour());
        !board.has_liberty(at, colour) && board.around(at).sides(colour) > 0
    }

    /// Why a move is illegal, if it is, superko aside.
    pub(super) fn objection(&self, mv: Move, rules: RuleSet) -> Option<&'static str> {
        match mv.point() {
            _ if mv == Move::PASS => None,
            at if !self.board.is_empty(at) => Some("is on a stone"),
            at if at == self.ko => Some("retakes the ko at once"),
            at if rules.allows_suicide() && self.is_group_suicide(at) => None,
            at if !self.allows(at) => Some("is suicide"),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn play(&mut self, mv: Move) {
        let at = mv.point();
        (self.ko, self.captured, self.recent) = (NOWHERE, 0, [at, self.recent[0]]);
        if mv == Move::PASS {
            self.passes += 1;
            if self.is_over() {
                self.area_lead = score::area_lead(&self.board);
            }
        } else {
            (self.passes, self.living) = (0, None);
            self.captured = self.board.place(at, self.colour());
            if self.captured == 1 && self.is_lone_stone_in_atari(at) {
                self.ko = self.board.chain(at).last_liberty();
            }
        }
        self.mover = self.mover.other();
    }

    /// What other rules than the Chinese add to the move just played.
    #[inline(never)]
    pub(super) fn finish_move(&mut self, rules: RuleSet) {
        let (at, player) = (self.recent[0], self.mover.other().index());
        if rules.counts_territory() {
            self.prisoners[player] = self.prisoners[player].saturating_add(self.captured as u16);
        } else if at != NOWHERE && self.board.chain(at).liberties() == 0 {
            self.board.remove(at);
            // Playouts look for the last move's stone.
            self.recent[0] = NOWHERE;
        }
    }

    /// Black's prisoners less White's.
    pub(super) fn prisoner_lead(&self) -> i32 {
        i32::from(self.prisoners[0]) - i32::from(self.prisoners[1])
    }

    #[inline(always)]
    fn is_lone_stone_in_atari(&self, at: Point) -> bool {
        let chain = self.board.chain(at);
        chain.stones() == 1 && chain.liberties() == 1
    }

    /// Whether the opponent can just have taken a ko on this point.
    pub(super) fn could_be_ko(&self, at: Point) -> bool {
        let walled = |side| [self.colour().enemy(), Colour::Border].contains(&self.board.at(side));
        self.board.is_empty(at)
            && sides(at).into_iter().all(walled)
            && sides(at).into_iter().any(|side| self.is_lone_stone_in_atari(side))
    }

    #[inline]
    pub(super) fn key(&self) -> u64 {
        self.key_with(self.living.is_some())
    }

    /// The key, whether or not a match has really reached the position.
    #[inline]
    pub(super) fn repetition_key(&self) -> u64 {
        self.key_with(false)
    }

    #[inline(always)]
    fn key_with(&self, is_real: bool) -> u64 {
        let rest = self.ko << 3 | usize::from(self.passes) << 1 | self.mover.index();
        let rest = rest | usize::from(is_real) << 16;
        self.board.hash ^ mix(!(rest as u64 | (self.prisoner_lead() as u64) << 32))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        (self.mover, self.ko, self.passes) == (other.mover, other.ko, other.passes)
            && self.prisoners == other.prisoners
            && self.living.is_some() == other.living.is_some()
            && self.board.colours == other.board.colours
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.key());
    }
}
