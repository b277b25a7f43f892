//! Why a set-up cannot occur in a game.

use counterplay_core::{Error, Result};
use cozy_chess::{
    BitBoard, Board, BoardBuilder, BoardBuilderError, Color, Piece, Rank, Square, get_between_rays,
};

use super::bitboard::attacks;

/// The board, or an error that lists every fault. An en passant square that no pawn can just have
/// passed is a leftover of editing, and is dropped.
pub(super) fn validate(mut setup: BoardBuilder) -> Result<Board> {
    let mut faults = Vec::new();
    for color in Color::ALL {
        material_faults(&setup, color, &mut faults);
    }
    faults.extend(check_fault(&setup));
    if faults.is_empty() {
        let mut built = setup.build();
        if matches!(built, Err(BoardBuilderError::InvalidEnPassant)) {
            setup.en_passant = None;
            built = setup.build();
        }
        match built {
            Ok(board) => return Ok(board),
            Err(other) => faults.push(other.to_string()),
        }
    }
    Err(Error::bad_position(format!("impossible position: {}", faults.join("; "))))
}

fn squares(setup: &BoardBuilder, wanted: impl Fn(Square, Piece, Color) -> bool) -> BitBoard {
    let holds = |&square: &Square| setup.square(square).is_some_and(|(p, c)| wanted(square, p, c));
    Square::ALL
        .into_iter()
        .filter(holds)
        .fold(BitBoard::EMPTY, |set, square| set | square.bitboard())
}

fn men(setup: &BoardBuilder, color: Color, piece: Piece) -> BitBoard {
    squares(setup, |_, p, c| (p, c) == (piece, color))
}

fn material_faults(setup: &BoardBuilder, color: Color, faults: &mut Vec<String>) {
    let (pawns, all) = (men(setup, color, Piece::Pawn), squares(setup, |_, _, c| c == color).len());
    match men(setup, color, Piece::King).len() {
        1 => {}
        0 => faults.push(format!("{color:?} has no king")),
        kings => faults.push(format!("{color:?} has {kings} kings")),
    }
    if pawns.len() > 8 {
        faults.push(format!("{color:?} has {} pawns", pawns.len()));
    } else if all > 16 {
        faults.push(format!("{color:?} has {all} pieces"));
    }
    let stranded = pawns & (Rank::First.bitboard() | Rank::Eighth.bitboard());
    faults
        .extend(stranded.next_square().map(|at| format!("a pawn stands on the back rank at {at}")));
}

fn check_fault(setup: &BoardBuilder) -> Option<String> {
    let (us, occupied) = (setup.side_to_move, squares(setup, |_, _, _| true));
    let king = |color| men(setup, color, Piece::King).next_square();
    let (ours, theirs) = (king(us)?, king(!us)?);
    let attackers = |target, by| {
        squares(setup, |at, piece, color| {
            color == by && attacks(piece, by, at, occupied).has(target)
        })
    };
    let leapers = men(setup, !us, Piece::Knight) | men(setup, !us, Piece::Pawn);
    let checkers = attackers(ours, !us);
    if checkers.has(theirs) {
        return Some("the kings stand side by side".to_owned());
    } else if !attackers(theirs, us).is_empty() {
        return Some(format!("{:?} is in check, but {us:?} is to move", !us));
    }
    match checkers.iter().collect::<Vec<_>>()[..] {
        [] | [_] => None,
        [a, b] => (checkers.is_subset(leapers) || get_between_rays(a, b).has(ours))
            .then(|| format!("no move can give the double check from {a} and {b}")),
        _ => Some(format!("{us:?} is in check from {} pieces", checkers.len())),
    }
}
