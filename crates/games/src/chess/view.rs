//! The board as a player sees it, from their own side.

use counterplay_core::Seat;
use counterplay_core::view::{Cell, Figure, Surface, View};
use cozy_chess::{Piece, Square};

use super::fen::letter;
use super::position::{Move, Position};

const SYMBOLS: [char; Piece::NUM] = ['♟', '♞', '♝', '♜', '♛', '♚'];

/// Turns a square's index into its cell's, and back.
fn turned(index: usize, seat: Option<Seat>) -> usize {
    index ^ if seat == Some(Seat::SECOND) { 7 } else { 56 }
}

pub(super) fn board(position: &Position, seat: Option<Seat>) -> View {
    let board = &position.board;
    let square = |column, row: usize| Square::index(turned(8 * row + column, seat));
    let checked = position.in_check().then(|| board.king(board.side_to_move()));
    let cell = |column, row| {
        let square = square(column, row);
        let Some((piece, color)) = board.piece_on(square).zip(board.color_on(square)) else {
            return Cell::empty();
        };
        let figure =
            Figure::Glyph { symbol: SYMBOLS[piece as usize], letter: letter(piece, color) };
        Cell::piece(Seat::new(color as usize), figure).with_mark(checked == Some(square))
    };
    let view = View::grid(Surface::Checkered, 8, 8, cell)
        .with_column_labels((0..8).map(|column| square(column, 0).file()))
        .with_row_labels((0..8).map(|row| square(0, row).rank()));
    match (position.in_check(), position.can_move()) {
        (true, true) => view.with_note("Check"),
        (true, false) => view.with_note("Checkmate"),
        (false, false) => view.with_note("Stalemate"),
        _ if position.lacks_mating_material() => view.with_note("Insufficient material"),
        _ if position.halfmoves >= 60 => view.with_note(format!(
            "{} moves without a capture or a pawn move",
            position.halfmoves / 2
        )),
        _ => view,
    }
}

/// The piece and where it goes, which the four promotions share; to castle in Chess960, the king and
/// the rook.
pub(super) fn clicks(mv: Move, seat: Option<Seat>, chess960: bool) -> Vec<usize> {
    if mv.is_null() {
        return Vec::new();
    }
    let to = if chess960 { mv.to } else { mv.destination() };
    [mv.from, to].map(|square| turned(square as usize, seat)).to_vec()
}
