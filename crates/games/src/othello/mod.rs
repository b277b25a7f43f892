//! Othello on the 8×8 board. Black moves first, and a player who cannot place a disc must pass.
//!
//! ```
//! use counterplay_core::{Match, Seat};
//! use counterplay_games::othello::Othello;
//!
//! let mut game = Match::new(Othello::new());
//! game.play_list("f5 d6 c3")?;
//! assert_eq!(game.state().discs(Seat::FIRST).count_ones(), 5);
//! # Ok::<(), counterplay_core::Error>(())
//! ```

#[cfg(target_arch = "x86_64")]
mod avx2;
mod bitboard;
mod endgame;
mod evaluation;
mod features;
mod movegen;
mod notation;
mod obf;
mod ordering;
mod position;
mod stability;
mod symmetry;

use counterplay_core::features::Layout;
use counterplay_core::hardware::Cpu;
use counterplay_core::spec::Spec;
use counterplay_core::view::{Cell, Figure, Side, Surface, Tint, View};
use counterplay_core::{Bounds, Game, Result, Rng, Seat, Status, mix};

pub use obf::Obf;
pub use position::{Move, Position};

/// The rules of Othello.
#[derive(Clone, Copy, Debug)]
pub struct Othello {
    cpu: Cpu,
}

impl Othello {
    /// The game, with the fastest instructions that this processor has.
    pub fn new() -> Self {
        Self { cpu: Cpu::detect() }
    }

    #[doc(hidden)]
    pub fn result_reason(&self, state: &Position) -> String {
        let [black, white] = [Seat::FIRST, Seat::SECOND].map(|seat| state.discs(seat).count_ones());
        format!("Black has {black} discs, and White {white}")
    }

    /// The game for the spec `othello`, which takes no keys.
    pub fn from_spec(_: &mut Spec) -> Result<Self> {
        Ok(Self::new())
    }
}

impl Default for Othello {
    fn default() -> Self {
        Self::new()
    }
}

impl Game for Othello {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position::start(self.cpu)
    }

    #[inline(always)]
    fn status(&self, state: &Position) -> Status {
        if !state.is_over(self.cpu) {
            return Status::Turn(state.mover);
        }
        Status::by_lead(endgame::final_margin(state.discs(Seat::FIRST), state.discs(Seat::SECOND)))
    }

    #[inline(always)]
    fn moves(&self, state: &Position, out: &mut Vec<Move>) {
        // With no legal square the lowest one is number 64, which is the pass.
        let mut rest = state.legal;
        out.extend((0..rest.count_ones().max(1)).map(|_| {
            let square = rest.trailing_zeros();
            rest &= rest.wrapping_sub(1);
            Move(square as u8)
        }));
    }

    #[inline(always)]
    fn play(&self, state: &mut Position, mv: Move) {
        *state = state.after(self.cpu, mv);
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    #[inline(always)]
    fn margin(&self, state: &Position, seat: Seat) -> Option<i32> {
        Some(endgame::final_margin(state.discs(seat), state.discs(seat.other())))
    }

    #[inline(always)]
    fn count_continuations(&self, state: &Position) -> Option<usize> {
        (state.legal != 0).then_some(state.legal.count_ones() as usize)
    }

    #[inline(always)]
    fn key(&self, state: &Position) -> u64 {
        mix(mix(state.own).wrapping_add(state.other)) ^ state.mover.index() as u64
    }

    #[inline(always)]
    fn symmetric_key(&self, state: &Position) -> u64 {
        if state.empties() < symmetry::SYMMETRY_EMPTIES {
            return self.key(state);
        }
        let (own, other) = symmetry::canonical(state.own, state.other);
        self.key(&Position { own, other, ..*state })
    }

    #[inline(always)]
    fn bounds(&self, state: &Position) -> Option<Bounds> {
        Some(endgame::bounds(state))
    }

    #[inline(always)]
    fn bounds_for(&self, state: &Position, goal: i32) -> Option<Bounds> {
        Some(endgame::bounds_for(self.cpu, state, goal))
    }

    /// Every move, in the order that suits the last few, which are settled as they are listed.
    #[inline(always)]
    fn candidates(&self, state: &Position, out: &mut Vec<Move>) {
        if state.legal == 0 {
            return out.push(Move::PASS);
        }
        for square in endgame::ByParity::of(state.legal, state.empty()) {
            out.push(Move(square as u8));
        }
    }

    #[inline(always)]
    fn priority(&self, state: &Position, mv: Move) -> i32 {
        ordering::priority(state, mv)
    }

    #[inline(always)]
    fn priority_after(&self, state: &Position, mv: Move, next: &Position) -> i32 {
        ordering::priority_after(self.cpu, state, mv, next)
    }

    #[inline(always)]
    fn slot(&self, _: &Position, mv: Move) -> usize {
        usize::from(mv.0)
    }

    #[inline(always)]
    fn irreversible(&self, _: &Position, _: Move) -> bool {
        true
    }

    #[inline(always)]
    fn remaining(&self, state: &Position) -> Option<u32> {
        Some(state.empties())
    }

    #[inline(always)]
    fn random_move(&self, state: &Position, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        let index = rng.below(state.legal.count_ones() as usize);
        Move(movegen::nth_square(self.cpu, state.legal, index) as u8)
    }

    #[inline(always)]
    fn estimate(&self, state: &Position, seat: Seat) -> Option<i32> {
        let points = evaluation::estimate(self.cpu, state);
        Some(if seat == state.mover { points } else { -points })
    }

    #[inline(always)]
    fn in_danger(&self, state: &Position) -> bool {
        state.legal == 0
    }

    fn measure_names(&self) -> Vec<String> {
        ["discs", "corners", "mobility", "frontier"].map(String::from).into()
    }

    fn measures(&self, state: &Position, seat: Seat, out: &mut [i32]) {
        let (own, other) = (state.discs(seat), state.discs(seat.other()));
        let (moves, frontier) =
            (movegen::placements(self.cpu, own, other), own & bitboard::around(state.empty()));
        out[..4].copy_from_slice(
            &[own, own & bitboard::CORNERS, moves, frontier].map(crate::bits::count),
        );
    }

    fn feature_layout(&self) -> Option<Layout> {
        Some(features::layout())
    }

    #[inline(always)]
    fn features(&self, state: &Position, out: &mut [u8]) -> Seat {
        features::write(self.cpu, state, out);
        state.mover
    }

    fn parse_move(&self, state: &Position, text: &str) -> Result<Move> {
        notation::parse_move(state, text)
    }

    fn position_text(&self, state: &Position) -> Option<String> {
        Some(notation::position_text(state))
    }

    fn parse_position(&self, text: &str) -> Result<Position> {
        notation::parse_position(self.cpu, text)
    }

    fn position_in_line<'a>(&self, line: &'a str) -> &'a str {
        notation::position_in_line(line)
    }

    fn view(&self, state: &Position, _: Option<Seat>) -> Option<View> {
        let cell = |column: usize, row: usize| {
            let holds = |set: u64| set >> (8 * row + column) & 1 == 1;
            match Seat::all(2).find(|&seat| holds(state.discs(seat))) {
                Some(owner) => Cell::piece(owner, Figure::Disc),
                None if holds(state.legal) => Cell::piece(state.mover, Figure::Dot),
                None => Cell::empty(),
            }
        };
        let [black, white] = [Seat::FIRST, Seat::SECOND].map(|seat| state.discs(seat).count_ones());
        let view = View::grid(Surface::Felt, 8, 8, cell).with_column_labels('a'..='h');
        Some(view.with_row_labels(1..=8).with_note(format!("Black {black}, White {white}")))
    }

    fn clicks(&self, _: &Position, _: Option<Seat>, mv: Move) -> Vec<usize> {
        mv.square().map(|square| square as usize).into_iter().collect()
    }

    fn side(&self, seat: Seat) -> Side {
        match seat {
            Seat::FIRST => Side::new("Black", Tint::Black),
            _ => Side::new("White", Tint::White),
        }
    }
}
