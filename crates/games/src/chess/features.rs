//! A position's input features for a neural network.

use counterplay_core::features::{Feature, Layout};
use cozy_chess::{Board, Color, File, Piece};

const SQUARES: usize = 64;
/// Pawns to queens, for both sides.
const COUNTS: usize = 10;
const MOST_OF_A_KIND: u8 = 8;

/// What stands on each square, and then the number of each side's men of each kind.
pub(super) fn layout() -> Layout {
    let counts = [Feature::Count(MOST_OF_A_KIND + 1); COUNTS];
    Layout::new([Feature::Kind(13); SQUARES].into_iter().chain(counts))
}

/// The board is turned so that the mover plays upwards with its king on the right, and so four
/// positions share what is learned.
#[inline(always)]
pub(super) fn features(board: &Board, out: &mut [u8]) {
    let (us, out) = (board.side_to_move(), &mut out[..SQUARES + COUNTS]);
    let turn = 56 * usize::from(us == Color::Black);
    let turn = turn | (7 * usize::from(board.king(us).file() < File::E));
    out.fill(0);
    for (side, color) in [us, !us].into_iter().enumerate() {
        for (kind, piece) in Piece::ALL.into_iter().enumerate() {
            let men = board.colored_pieces(color, piece);
            for square in men {
                out[(square as usize ^ turn) % SQUARES] = (1 + 6 * side + kind) as u8;
            }
            if piece != Piece::King {
                out[SQUARES + 5 * side + kind] = MOST_OF_A_KIND.min(men.len() as u8);
            }
        }
    }
}
