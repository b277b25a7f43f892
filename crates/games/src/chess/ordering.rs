//! Move ordering, by MVV-LVA and static exchange evaluation (SEE).

use cozy_chess::{
    BitBoard, Board, Color, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_pawn_attacks, get_rook_moves,
};

use super::bitboard::attacks;
use super::position::{Move, Position};

/// In pawns. A knight and a bishop are equal here, so that trading them never looks like a loss.
const WORTH: [i32; Piece::NUM] = [1, 3, 3, 5, 9, 100];

/// Noisy moves go by what they take and then by the cheapest taker, and are negative if they lose
/// material. Among quiet moves, checks and flights from a pawn come first, and underpromotions and
/// moves that lose material last. A check that loses material may be a sacrifice, and stays between.
#[inline(always)]
pub(super) fn priority(position: &Position, mv: Move) -> i32 {
    let (board, us) = (&position.board, position.board.side_to_move());
    if position.is_noisy(mv) {
        let taken = board.piece_on(mv.to).map_or(i32::from(mv.promotion.is_none()), worth);
        let gain = taken + mv.promotion.map_or(0, |piece| worth(piece) - 1);
        let order = 16 * gain + 8 - mv.piece as i32;
        if loses_material(board, mv, gain) { order - 1_000 } else { order }
    } else if mv.promotion.is_some() {
        -1
    } else {
        let checks_from = attacks(mv.piece, !us, board.king(!us), board.occupied());
        let pawns = board.colored_pieces(!us, Piece::Pawn);
        let flees = (mv.piece != Piece::Pawn) & !get_pawn_attacks(mv.from, us).is_disjoint(pawns);
        let check = checks_from.has(mv.to);
        // A king never steps where it can be taken.
        if mv.piece != Piece::King && loses_material(board, mv, 0) {
            i32::from(check) - 1
        } else {
            i32::from(check | flees)
        }
    }
}

#[inline(always)]
fn worth(piece: Piece) -> i32 {
    WORTH[piece as usize]
}

/// SEE: whether the mover ends behind if, after a move that wins `gain`, both sides go on taking on
/// its square with their cheapest piece for as long as that pays. Pins are ignored.
#[inline(always)]
fn loses_material(board: &Board, mv: Move, gain: i32) -> bool {
    let us = board.side_to_move();
    let mut occupied = board.occupied() - mv.from.bitboard();
    let (mut balance, mut exposed, mut taker) = (gain, mv.promotion.unwrap_or(mv.piece), !us);
    loop {
        let sign = if taker == us { 1 } else { -1 };
        let after = balance + sign * worth(exposed);
        // The side to take stops if it is already content, or if even this capture falls short.
        let content = |balance| (balance >= 0) == (taker == us);
        if content(balance) || !content(after) {
            return balance < 0;
        }
        let takers = attackers(board, mv.to, occupied) & board.colors(taker);
        if takers.is_empty() {
            return balance < 0;
        }
        // A bit for each kind that can take, as a branch for each would often be mispredicted.
        let mut kinds = 0_u32;
        for kind in 0..Piece::NUM {
            kinds |= u32::from(!takers.is_disjoint(board.pieces(Piece::index(kind)))) << kind;
        }
        let piece = Piece::index(kinds.trailing_zeros() as usize);
        let cheapest = (takers & board.pieces(piece)).0;
        occupied ^= BitBoard(cheapest & cheapest.wrapping_neg());
        (balance, exposed, taker) = (after, piece, !taker);
    }
}

#[inline(always)]
fn attackers(board: &Board, square: Square, occupied: BitBoard) -> BitBoard {
    let pawns =
        |color: Color| get_pawn_attacks(square, !color) & board.colored_pieces(color, Piece::Pawn);
    let queens = board.pieces(Piece::Queen);
    let all = pawns(Color::White)
        | pawns(Color::Black)
        | get_knight_moves(square) & board.pieces(Piece::Knight)
        | get_bishop_moves(square, occupied) & (board.pieces(Piece::Bishop) | queens)
        | get_rook_moves(square, occupied) & (board.pieces(Piece::Rook) | queens)
        | get_king_moves(square) & board.pieces(Piece::King);
    all & occupied
}
