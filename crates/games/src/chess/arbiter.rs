//! Why a game is over, and whether a side can still mate, which decides a fallen flag (FIDE Law 6.9).

use std::collections::HashSet;

use counterplay_core::Seat;
use counterplay_core::abilities::Arbiter;
use cozy_chess::{BitBoard, Board, Color, Piece};

use super::{Chess, Position};

/// Enough for two kings behind locked pawns. With more to try, a mate is taken to be possible.
const MOST_POSITIONS: usize = 20_000;

impl Chess {
    #[doc(hidden)]
    pub fn result_reason(&self, position: &Position) -> String {
        match (position.in_check(), position.can_move()) {
            (true, false) => "checkmate".into(),
            (false, false) => "stalemate".into(),
            _ if position.lacks_mating_material() => "too few pieces are left to mate".into(),
            _ => format!("{} moves without a capture or a pawn move", position.halfmoves / 2),
        }
    }
}

impl Arbiter<Position> for Chess {
    /// Tries every series of moves, which settles forced lines and blockades, as far as the
    /// material leaves a mate possible.
    fn can_win(&self, position: &Position, seat: Seat) -> bool {
        let (side, mut moves) = (Color::index(seat.index() % 2), Vec::new());
        let (mut open, mut seen) = (vec![position.clone()], HashSet::from([position.key()]));
        while let Some(position) = open.pop() {
            if !has_mating_material(&position.board, side) {
                continue;
            }
            position.moves(&mut moves);
            let mates = moves.is_empty() && position.in_check() && position.mover() != seat;
            if mates || seen.len() > MOST_POSITIONS {
                return true;
            }
            for mv in moves.drain(..) {
                let mut next = position.clone();
                next.play(mv);
                open.extend(seen.insert(next.key()).then_some(next));
            }
        }
        false
    }
}

/// A lone minor piece mates only a king that its own men hem in, and only those men help that
/// cannot take the piece or step into its line.
fn has_mating_material(board: &Board, side: Color) -> bool {
    let [pawns, knights, bishops, queens, kings] =
        [Piece::Pawn, Piece::Knight, Piece::Bishop, Piece::Queen, Piece::King]
            .map(|piece| board.pieces(piece));
    let (ours, theirs) = (board.colors(side) - kings, board.colors(!side) - kings);
    if ours.is_empty() {
        false
    } else if ours.len() == 1 && ours.is_subset(knights) {
        !theirs.is_subset(queens)
    } else if ours.is_subset(bishops) {
        let on_both_colours = !bishops.is_disjoint(BitBoard::DARK_SQUARES)
            && !bishops.is_disjoint(BitBoard::LIGHT_SQUARES);
        on_both_colours || !(pawns | knights).is_empty()
    } else {
        true
    }
}
