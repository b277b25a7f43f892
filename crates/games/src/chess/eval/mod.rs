//! How well White stands, in hundredths of a pawn.
//!
//! Every term has a weight for the middlegame and one for the endgame, which are blended by the
//! pieces left.

mod endgame;
mod king;
mod pawns;
mod pieces;
mod terms;
mod weight;

use cozy_chess::{BitBoard, Board, Color, Piece, Rank, Square, get_king_moves};

use super::position::{Position, attacks, east, forward, west};
pub(super) use terms::HAND_SET;
use terms::Weights;
use weight::Weight;

/// The phase with all pieces on the board: 1 for a minor piece, 2 for a rook, 4 for a queen.
const OPENING: i32 = 24;

/// What one side has and attacks.
struct Army {
    color: Color,
    men: BitBoard,
    pawns: BitBoard,
    king: Square,
    /// The squares around the king.
    court: BitBoard,
    reach: [BitBoard; Piece::NUM],
    attacked: BitBoard,
    attacked_twice: BitBoard,
    /// How heavily its pieces bear on the other king's court.
    pressure: Weight,
}

impl Army {
    /// With the attacks of the pawns and the king; [`pieces::activity`] adds the rest.
    #[inline(always)]
    fn muster(board: &Board, color: Color) -> Army {
        let (pawns, king) = (board.colored_pieces(color, Piece::Pawn), board.king(color));
        let (left, right) = (west(forward(pawns, color)), east(forward(pawns, color)));
        let ring = get_king_moves(king);
        let mut reach = [BitBoard::EMPTY; Piece::NUM];
        (reach[Piece::Pawn as usize], reach[Piece::King as usize]) = (left | right, ring);
        Army {
            color,
            men: board.colors(color),
            pawns,
            king,
            court: ring | forward(ring, color),
            reach,
            attacked: left | right | ring,
            attacked_twice: left & right | (left | right) & ring,
            pressure: Weight::default(),
        }
    }

    #[inline(always)]
    fn reach(&self, piece: Piece) -> BitBoard {
        self.reach[piece as usize]
    }
}

#[inline(always)]
pub(super) fn for_white(position: &Position, weights: &[i32]) -> i32 {
    let Some(w) = Weights::new(weights) else { return 0 };
    let board = &position.board;
    let mut white = Army::muster(board, Color::White);
    let mut black = Army::muster(board, Color::Black);
    let mut total = w.of(terms::TEMPO) * if board.side_to_move() == Color::White { 1 } else { -1 };
    total += pieces::activity(w, board, &mut white, &black)
        - pieces::activity(w, board, &mut black, &white);
    total += prospects(w, board, &white, &black) - prospects(w, board, &black, &white);
    let phase = (count(board.pieces(Piece::Knight) | board.pieces(Piece::Bishop))
        + 2 * count(board.pieces(Piece::Rook))
        + 4 * count(board.pieces(Piece::Queen)))
    .min(OPENING);
    let lead = (total.middle() * phase + total.end() * (OPENING - phase)) / OPENING;
    let lead = if lead > 0 {
        endgame::realistic(board, lead, &white, &black)
    } else {
        -endgame::realistic(board, -lead, &black, &white)
    };
    // A lead fades as the fifty-move draw nears, which makes the leader push a pawn in time.
    lead * (200 - i32::from(position.idle.clamp(10, 100)) + 10) / 200
}

/// Material in pawns, men, squares attacked, enemy men attacked, squares attacked round the enemy
/// king, and men in the enemy's half.
pub(super) fn measures(position: &Position, for_white: bool) -> [i32; 6] {
    let (board, color) = (&position.board, if for_white { Color::White } else { Color::Black });
    let (us, them) = (board.colors(color), board.colors(!color));
    let (mut material, mut attacked) = (0, BitBoard::EMPTY);
    for (piece, worth) in Piece::ALL.into_iter().zip([1, 3, 3, 5, 9, 0]) {
        for square in board.pieces(piece) & us {
            material += worth;
            attacked |= attacks(piece, color, square, board.occupied());
        }
    }
    let far_half = ahead(Rank::Fourth.relative_to(color).bitboard(), color);
    let ring = get_king_moves(board.king(!color));
    [
        material,
        count(us),
        count(attacked - us),
        count(attacked & them),
        count(attacked & ring),
        count(us & far_half),
    ]
}

/// The terms that need both sides' attacks.
#[inline(always)]
fn prospects(w: Weights, board: &Board, us: &Army, them: &Army) -> Weight {
    pawns::structure(w, us, them)
        + pawns::passers(w, board, us, them)
        + pieces::threats(w, board, us, them)
        + king::safety(w, board, us, them)
}

#[inline(always)]
fn count(squares: BitBoard) -> i32 {
    squares.len() as i32
}

#[inline(always)]
fn beside(squares: BitBoard) -> BitBoard {
    west(squares) | east(squares)
}

/// Every square in front of `squares`, as `color` sees it.
#[inline(always)]
fn ahead(squares: BitBoard, color: Color) -> BitBoard {
    let mut span = forward(squares, color).0;
    for shift in [8, 16, 32] {
        span |= if color == Color::White { span << shift } else { span >> shift };
    }
    BitBoard(span)
}

/// In king's moves.
#[inline(always)]
fn distance(a: Square, b: Square) -> i32 {
    (a.file() as i32 - b.file() as i32).abs().max((a.rank() as i32 - b.rank() as i32).abs())
}

/// From 0 on the edge to 3 in the middle, for a file's or a rank's index.
#[inline(always)]
const fn inwards(line: usize) -> i32 {
    (if line < 4 { line } else { 7 - line }) as i32
}
