//! Chess and Chess960, on the move generator of `cozy-chess`.
//!
//! ```
//! use counterplay_core::{Match, Seat, Status};
//! use counterplay_games::chess::Chess;
//!
//! let mut game = Match::new(Chess::new());
//! game.play_list("f3 e5 g2g4 Qh4#")?;
//! assert_eq!(game.status(), Status::Won(Seat::SECOND));
//! # Ok::<(), counterplay_core::Error>(())
//! ```

mod arbiter;
mod bitboard;
mod castling;
mod eval;
mod features;
mod fen;
mod ordering;
mod perft;
mod pgn;
mod position;
mod rules;
mod san;
mod validity;
mod view;

use counterplay_core::abilities::Abilities;
use counterplay_core::features::Layout;
use counterplay_core::notation::quote;
use counterplay_core::view::{Side, Tint, View};
use counterplay_core::{Error, Game, Repetition, Result, Seat, Status, mix};
use cozy_chess::{BitBoard, Board, Piece};

pub use pgn::Pgn;
pub use position::{Move, Position};
pub use rules::{Chess, Draws};

/// This many moves before the move-count draw, the count becomes part of a position's key.
const COUNTDOWN: u16 = 30;

impl Game for Chess {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position { board: Board::chess960_startpos(self.start), halfmoves: 0 }
    }

    #[inline(always)]
    fn status(&self, position: &Position) -> Status {
        let spent = |halfmove_limit| {
            position.halfmoves >= halfmove_limit || position.lacks_mating_material()
        };
        if !position.can_move() {
            if position.in_check() { Status::Won(position.mover().other()) } else { Status::Drawn }
        } else if self.halfmove_limit().is_some_and(spent) {
            Status::Drawn
        } else {
            Status::Turn(position.mover())
        }
    }

    #[inline(always)]
    fn moves(&self, position: &Position, out: &mut Vec<Move>) {
        position.moves(out);
        if self.null_moves {
            out.extend(self.pass(position));
        }
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, mv: Move) {
        position.play(mv);
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    #[inline]
    fn repetition(&self) -> Repetition {
        match self.draws {
            Draws::Claimed => Repetition::Draw(3),
            Draws::Automatic => Repetition::Draw(5),
            Draws::Ignored => Repetition::Allowed,
        }
    }

    #[inline(always)]
    fn repetition_key(&self, position: &Position) -> u64 {
        position.key()
    }

    #[inline(always)]
    fn continuations(&self, position: &Position, out: &mut Vec<Move>) {
        self.moves(position, out);
    }

    #[inline(always)]
    fn count_continuations(&self, position: &Position) -> Option<usize> {
        Some(if self.chess960 | self.null_moves {
            let passes = usize::from(self.pass(position).is_some());
            passes + perft::generated(&position.board, BitBoard::FULL)
        } else {
            perft::count_moves(&position.board)
        })
    }

    #[inline(always)]
    fn key(&self, position: &Position) -> u64 {
        let near = self
            .halfmove_limit()
            .is_some_and(|halfmove_limit| position.halfmoves >= halfmove_limit - COUNTDOWN);
        position.key() ^ if near { mix(position.halfmoves.into()) } else { 0 }
    }

    #[inline(always)]
    fn priority(&self, position: &Position, mv: Move) -> i32 {
        ordering::priority(position, mv)
    }

    #[inline(always)]
    fn slot(&self, _: &Position, mv: Move) -> usize {
        mv.piece as usize * 64 + mv.to as usize
    }

    #[inline(always)]
    fn irreversible(&self, position: &Position, mv: Move) -> bool {
        mv.piece == Piece::Pawn || position.board.occupied().has(mv.to)
    }

    #[inline]
    fn estimate(&self, position: &Position, seat: Seat) -> Option<i32> {
        Some(self.estimate_with(position, seat, self.estimate_weights()))
    }

    #[inline]
    fn estimate_weights(&self) -> &[i32] {
        &eval::HAND_SET
    }

    fn estimate_with(&self, position: &Position, seat: Seat, weights: &[i32]) -> i32 {
        let for_white = self.cpu.run(
            #[inline(always)]
            || eval::for_white(position, weights),
        );
        if seat == Seat::FIRST { for_white } else { -for_white }
    }

    fn feature_layout(&self) -> Option<Layout> {
        Some(features::layout())
    }

    #[inline(always)]
    fn features(&self, position: &Position, out: &mut [u8]) -> Seat {
        features::features(&position.board, out);
        position.mover()
    }

    fn measure_names(&self) -> Vec<String> {
        ["material", "pieces", "mobility", "threats", "king_attack", "advance"]
            .map(String::from)
            .into()
    }

    fn measures(&self, position: &Position, seat: Seat, out: &mut [i32]) {
        out[..6].copy_from_slice(&eval::measures(position, seat == Seat::FIRST));
    }

    #[inline(always)]
    fn noisy_moves(&self, position: &Position, out: &mut Vec<Move>) {
        position.noisy_moves(out);
    }

    #[inline(always)]
    fn is_noisy(&self, position: &Position, mv: Move) -> bool {
        position.is_noisy(mv)
    }

    #[inline(always)]
    fn in_danger(&self, position: &Position) -> bool {
        position.in_check()
    }

    #[inline]
    fn null_move(&self, position: &Position) -> Option<Position> {
        position.null_move()
    }

    fn move_name(&self, _: &Position, mv: Move) -> String {
        if self.chess960 && !mv.is_null() { mv.bare().to_string() } else { mv.to_string() }
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move> {
        if !san::NULL_MOVES.contains(&text) {
            return san::read(position, text);
        }
        let why = if self.null_moves { "cannot answer a check" } else { "the rules do not allow" };
        let refusal =
            || Error::illegal_move(format!("{} is a null move, which {why}", quote(text)));
        self.pass(position).ok_or_else(refusal)
    }

    fn position_text(&self, position: &Position) -> Option<String> {
        Some(fen::write(position))
    }

    fn parse_position(&self, text: &str) -> Result<Position> {
        if text.eq_ignore_ascii_case("startpos") {
            return Ok(self.start());
        }
        fen::read(text, self.chess960)
    }

    fn position_in_line<'a>(&self, line: &'a str) -> &'a str {
        fen::position_in_line(line)
    }

    fn view(&self, position: &Position, seat: Option<Seat>) -> Option<View> {
        Some(view::board(position, seat))
    }

    fn clicks(&self, _: &Position, seat: Option<Seat>, mv: Move) -> Vec<usize> {
        view::clicks(mv, seat, self.chess960)
    }

    fn abilities(&self) -> Abilities<'_, Position, Self::Move> {
        Abilities::none().with_arbiter(self)
    }

    fn side(&self, seat: Seat) -> Side {
        match seat {
            Seat::FIRST => Side::new("White", Tint::White),
            _ => Side::new("Black", Tint::Black),
        }
    }
}
