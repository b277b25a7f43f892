//! Positions and moves.

use std::fmt;
use std::hash::{Hash, Hasher};

use counterplay_core::Seat;
use cozy_chess::{
    BitBoard, Board, Color, File, Piece, PieceMoves, Rank, Square, get_king_moves, get_pawn_attacks,
};

use super::bitboard::{BACK_RANKS, forward};

const PROMOTIONS: [Piece; 4] = [Piece::Queen, Piece::Knight, Piece::Rook, Piece::Bishop];

/// A chess move. It displays as UCI text: `e2e4`, `e1g1`, `a7a8q`. In Chess960, take its name from
/// the game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) piece: Piece,
    pub(super) from: Square,
    /// For castling, the rook's square.
    pub(super) to: Square,
    pub(super) promotion: Option<Piece>,
}

impl Move {
    #[inline(always)]
    pub(super) fn is_null(self) -> bool {
        self.from == self.to
    }

    /// Where the piece ends up in standard chess.
    pub(super) fn destination(self) -> Square {
        match (self.piece, self.from.file(), self.to.file()) {
            (Piece::King, File::E, File::A | File::H) => self.castled_king(),
            _ => self.to,
        }
    }

    /// Where the king ends up, if this is castling.
    pub(super) fn castled_king(self) -> Square {
        Square::new(if self.to > self.from { File::G } else { File::C }, self.to.rank())
    }

    /// It displays castling as the king taking its rook, as UCI has it for Chess960.
    #[inline(always)]
    pub(super) fn bare(self) -> cozy_chess::Move {
        cozy_chess::Move { from: self.from, to: self.to, promotion: self.promotion }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_null() {
            return f.write_str("0000");
        }
        cozy_chess::Move { to: self.destination(), ..self.bare() }.fmt(f)
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A legal chess position: all that a FEN says.
#[derive(Clone)]
pub struct Position {
    pub(super) board: Board,
    /// The halfmove clock of the fifty-move rule. The board's own stops at 100.
    pub(super) halfmoves: u16,
}

impl Position {
    #[inline(always)]
    pub(super) fn mover(&self) -> Seat {
        Seat::new(self.board.side_to_move() as usize)
    }

    #[inline(always)]
    pub(super) fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    #[inline(always)]
    pub(super) fn play(&mut self, mv: Move) {
        if mv.is_null() {
            self.skip_turn();
        } else {
            self.board.play_unchecked(mv.bare());
        }
        self.halfmoves =
            if self.board.halfmove_clock() == 0 { 0 } else { self.halfmoves.saturating_add(1) };
    }

    #[cold]
    fn skip_turn(&mut self) {
        self.board = self.board.null_move().expect("no null move is listed in check");
    }

    /// The null move of a record, unless the mover is in check. It goes from an empty square to the
    /// same, so that no hook takes it for a capture.
    pub(super) fn pass(&self) -> Option<Move> {
        let at = (!self.board.occupied()).next_square().filter(|_| !self.in_check())?;
        Some(Move { piece: Piece::King, from: at, to: at, promotion: None })
    }

    pub(super) fn is_castling(&self, mv: Move) -> bool {
        self.board.colors(self.board.side_to_move()).has(mv.to)
    }

    /// `None` in check, and with only pawns, where zugzwang is common.
    #[inline]
    pub(super) fn null_move(&self) -> Option<Position> {
        let board = &self.board;
        let men = board.pieces(Piece::Pawn) | board.pieces(Piece::King);
        if (board.colors(board.side_to_move()) - men).is_empty() {
            return None;
        }
        Some(Position { board: board.null_move()?, halfmoves: self.halfmoves })
    }

    /// The square on which a pawn can legally capture en passant.
    #[inline(always)]
    pub(super) fn en_passant(&self) -> Option<Square> {
        let (board, us) = (&self.board, self.board.side_to_move());
        let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(us));
        let mut takers = (get_pawn_attacks(to, !us) & board.colored_pieces(us, Piece::Pawn)).iter();
        takers
            .any(|from| board.is_legal(cozy_chess::Move { from, to, promotion: None }))
            .then_some(to)
    }

    /// Equal for positions that the laws call the same.
    #[inline(always)]
    pub(super) fn key(&self) -> u64 {
        if self.en_passant().is_some() { self.board.hash() } else { self.board.hash_without_ep() }
    }

    /// Whether the pieces left can never mate: one knight, or bishops that all share a colour.
    #[inline(always)]
    pub(super) fn lacks_mating_material(&self) -> bool {
        let board = &self.board;
        let men = board.occupied() - board.pieces(Piece::King);
        if men == board.pieces(Piece::Bishop) {
            men.is_disjoint(BitBoard::DARK_SQUARES) || men.is_disjoint(BitBoard::LIGHT_SQUARES)
        } else {
            men == board.pieces(Piece::Knight) && men.len() == 1
        }
    }

    #[inline(always)]
    pub(super) fn can_move(&self) -> bool {
        let (board, us) = (&self.board, self.board.side_to_move());
        let free_pawns = board.colored_pieces(us, Piece::Pawn) - board.pinned();
        let pushes = forward(free_pawns, us) - board.occupied();
        (!pushes.is_empty() && !self.in_check()) || board.generate_moves(|_| true)
    }

    #[inline(always)]
    pub(super) fn moves(&self, out: &mut Vec<Move>) {
        self.board.generate_moves(|set| {
            append(set, &PROMOTIONS, out);
            false
        });
    }

    /// Captures and promotions, but no promotions to less than a queen.
    #[inline(always)]
    pub(super) fn noisy_moves(&self, out: &mut Vec<Move>) {
        let (board, us) = (&self.board, self.board.side_to_move());
        let (theirs, king) = (board.colors(!us), board.king(us));
        let passed = board.en_passant().map(|file| Square::new(file, Rank::Sixth.relative_to(us)));
        let for_pawns = theirs | BACK_RANKS | passed.map_or(BitBoard::EMPTY, Square::bitboard);
        // The king's moves are the dearest to find, and it seldom has anything to take.
        let movers = if get_king_moves(king).is_disjoint(theirs) {
            !king.bitboard()
        } else {
            BitBoard::FULL
        };
        board.generate_moves_for(movers, |set| {
            let to = set.to & if set.piece == Piece::Pawn { for_pawns } else { theirs };
            append(PieceMoves { to, ..set }, &PROMOTIONS[..1], out);
            false
        });
    }

    #[inline(always)]
    pub(super) fn is_capture(&self, mv: Move) -> bool {
        self.board.colors(!self.board.side_to_move()).has(mv.to)
            || (mv.piece == Piece::Pawn && mv.from.file() != mv.to.file())
    }

    #[inline(always)]
    pub(super) fn is_noisy(&self, mv: Move) -> bool {
        mv.promotion.map_or_else(|| self.is_capture(mv), |piece| piece == Piece::Queen)
    }

    pub(super) fn legal_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.moves(&mut moves);
        moves
    }
}

#[inline(always)]
fn append(set: PieceMoves, promotions: &[Piece], out: &mut Vec<Move>) {
    let PieceMoves { piece, from, to } = set;
    if piece == Piece::Pawn && !to.is_disjoint(BACK_RANKS) {
        for to in to {
            let promoted = |&new: &Piece| Move { piece, from, to, promotion: Some(new) };
            out.extend(promotions.iter().map(promoted));
        }
    } else {
        for to in to {
            out.push(Move { piece, from, to, promotion: None });
        }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        let facts = |position: &Position| {
            let board = &position.board;
            (
                Piece::ALL.map(|piece| board.pieces(piece)),
                Color::ALL.map(|color| (board.colors(color), *board.castle_rights(color))),
                (board.side_to_move(), position.en_passant()),
                (position.halfmoves, board.fullmove_number()),
            )
        };
        facts(self) == facts(other)
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.key(), self.halfmoves, self.board.fullmove_number()).hash(hasher);
    }
}
