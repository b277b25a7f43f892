//! Bulk counting for perft: the number of legal moves, without listing them.

use cozy_chess::{
    BitBoard, Board, Color, File, Piece, Rank, Square, get_between_rays, get_king_moves,
};

use super::bitboard::{BACK_RANKS, attacks, east, forward, west};

const OFFICERS: [Piece; 4] = [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen];

/// Counts whole sets of moves at once, and leaves checks, pins and en passant to the generator.
/// Castling must be that of standard chess.
#[inline(always)]
pub(super) fn count_moves(board: &Board) -> usize {
    if !board.checkers().is_empty() {
        return generated(board, BitBoard::FULL);
    }
    let us = board.side_to_move();
    let (ours, occupied) = (board.colors(us), board.occupied());
    let mut special = board.pinned();
    if let Some(file) = board.en_passant() {
        let passed = Square::new(file, Rank::Sixth.relative_to(us));
        special |= attacks(Piece::Pawn, !us, passed, occupied) & board.pieces(Piece::Pawn);
    }
    let free = ours - special;
    let mut count = pawn_moves(board, us, free & board.pieces(Piece::Pawn)) + king_moves(board, us);
    for_each_officer(board, free, occupied, |reach| count += (reach - ours).len());
    count as usize + if free == ours { 0 } else { generated(board, special) }
}

#[inline(never)]
pub(super) fn generated(board: &Board, movers: BitBoard) -> usize {
    let mut count = 0;
    board.generate_moves_for(movers, |set| {
        count += set.len();
        false
    });
    count
}

#[inline(always)]
fn for_each_officer(
    board: &Board,
    men: BitBoard,
    occupied: BitBoard,
    mut visit: impl FnMut(BitBoard),
) {
    for piece in OFFICERS {
        for square in board.pieces(piece) & men {
            visit(attacks(piece, Color::White, square, occupied));
        }
    }
}

#[inline(always)]
fn pawn_moves(board: &Board, us: Color, pawns: BitBoard) -> u32 {
    let (ahead, theirs) = (forward(pawns, us), board.colors(!us));
    let steps = ahead - board.occupied();
    let leaps = forward(steps & Rank::Third.relative_to(us).bitboard(), us) - board.occupied();
    let mut count = leaps.len();
    for targets in [steps, west(ahead) & theirs, east(ahead) & theirs] {
        count += targets.len() + 3 * (targets & BACK_RANKS).len();
    }
    count
}

/// For a king that is not in check.
#[inline(always)]
fn king_moves(board: &Board, us: Color) -> u32 {
    let (king, theirs, occupied) = (board.king(us), board.colors(!us), board.occupied());
    let steps = get_king_moves(king) - board.colors(us);
    if steps.is_empty() {
        return 0;
    }
    let ahead = forward(theirs & board.pieces(Piece::Pawn), !us);
    let mut attacked = west(ahead) | east(ahead) | get_king_moves(board.king(!us));
    for_each_officer(board, theirs, occupied, |reach| attacked |= reach);
    let (rights, mut count) = (board.castle_rights(us), (steps - attacked).len());
    for (rook, beyond) in [(rights.short, File::H), (rights.long, File::B)] {
        if let Some(rook) = rook {
            let way_to = |file| get_between_rays(king, Square::new(file, king.rank()));
            count += u32::from(
                way_to(rook).is_disjoint(occupied) && way_to(beyond).is_disjoint(attacked),
            );
        }
    }
    count
}
