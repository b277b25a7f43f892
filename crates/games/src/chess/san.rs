//! Moves as people write them: standard and long algebraic notation, and UCI text.

use counterplay_core::notation::{list, not_legal, quote};
use counterplay_core::{Error, Result};
use cozy_chess::{Color, File, Piece, Rank, Square};

use super::fen::letter;
use super::position::{Move, Position};

/// The null move as PGN, ChessBase, UCI and XBoard spell it.
pub(super) const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];

pub(super) fn write(position: &Position, mv: Move) -> String {
    let mut text = String::new();
    if mv.is_null() {
        text.push_str(NULL_MOVES[0]);
    } else if position.is_castling(mv) {
        text.push_str(if mv.to > mv.from { "O-O" } else { "O-O-O" });
    } else {
        text.extend((mv.piece != Piece::Pawn).then(|| letter(mv.piece, Color::White)));
        text.push_str(&origin(position, mv));
        text.extend(position.is_capture(mv).then_some('x'));
        text.push_str(&mv.to.to_string());
        text.extend(mv.promotion.into_iter().flat_map(|piece| ['=', letter(piece, Color::White)]));
    }
    let mut next = position.clone();
    next.play(mv);
    text.extend(next.in_check().then(|| if next.can_move() { '+' } else { '#' }));
    text
}

/// As much of the starting square as it takes to tell the move from others.
fn origin(position: &Position, mv: Move) -> String {
    let mut rivals = position.legal_moves();
    rivals.retain(|other| (other.piece, other.to) == (mv.piece, mv.to) && other.from != mv.from);
    if rivals.is_empty() && !(mv.piece == Piece::Pawn && position.is_capture(mv)) {
        String::new()
    } else if rivals.iter().all(|other| other.from.file() != mv.from.file()) {
        mv.from.file().to_string()
    } else if rivals.iter().all(|other| other.from.rank() != mv.from.rank()) {
        mv.from.rank().to_string()
    } else {
        mv.from.to_string()
    }
}

pub(super) fn read(position: &Position, text: &str) -> Result<Move> {
    let (legal, bare) = (position.legal_moves(), bare(text));
    let castling = match bare.replace(['0', 'o'], "O").as_str() {
        "OO" => Some(true),
        "OOO" => Some(false),
        _ => None,
    };
    if let Some(is_short) = castling {
        let fits = |&mv: &Move| position.is_castling(mv) && (mv.to > mv.from) == is_short;
        return legal.into_iter().find(fits).ok_or_else(|| not_legal(text));
    }
    for pattern in Pattern::readings(&bare) {
        let mut fitting = legal.clone();
        fitting.retain(|&mv| pattern.fits(position, mv));
        match fitting[..] {
            [] => {}
            [only] => return Ok(only),
            _ => {
                let names: Vec<String> = fitting.iter().map(|&mv| write(position, mv)).collect();
                let fault = format!("{} could be any of {}", quote(text), list(&names));
                return Err(Error::illegal_move(fault));
            }
        }
    }
    Err(not_legal(text))
}

/// The letters and digits that name the move, without marks for captures, checks and merit.
fn bare(text: &str) -> String {
    let text = text.trim_end_matches(['+', '#', '!', '?', '†', '‡']);
    let text = text.strip_suffix("e.p.").or_else(|| text.strip_suffix("ep")).unwrap_or(text);
    let plain = |c| match c {
        'x' | 'X' | '×' | ':' | '-' | '–' | '=' | '/' | '(' | ')' | '+' => None,
        '♔'..='♟' => "KQRBNP".chars().nth((c as usize - '♔' as usize) % 6),
        _ => Some(c),
    };
    text.chars().filter_map(plain).collect()
}

/// What a text says about a move.
struct Pattern {
    piece: Option<Piece>,
    file: Option<File>,
    rank: Option<Rank>,
    to: Square,
    promotion: Option<Piece>,
}

impl Pattern {
    /// The ways to read `bare`, likeliest first: a leading `b` is a file before it is a bishop, and
    /// a leading `B` the reverse, if the rest is in capitals too.
    fn readings(bare: &str) -> Vec<Pattern> {
        let lower: Vec<char> = bare.to_ascii_lowercase().chars().collect();
        let Some((&initial, rest)) = lower.split_first() else { return Vec::new() };
        let named = Piece::try_from(initial).ok().and_then(|piece| Self::parse(Some(piece), rest));
        let unnamed = Self::parse(None, &lower);
        let readings = match bare.strip_prefix('B') {
            Some(rest) if rest.contains(|c: char| c.is_ascii_lowercase()) => [named, None],
            Some(_) => [named, unnamed],
            None => [unnamed, named],
        };
        readings.into_iter().flatten().collect()
    }

    fn parse(piece: Option<Piece>, chars: &[char]) -> Option<Pattern> {
        let promotion = chars.last().and_then(|&c| Piece::try_from(c).ok());
        let [ref from @ .., file, rank] = chars[..chars.len() - usize::from(promotion.is_some())]
        else {
            return None;
        };
        let to = Square::new(file.try_into().ok()?, rank.try_into().ok()?);
        let (file, rank) = match *from {
            [] => (None, None),
            [rank] if rank.is_ascii_digit() => (None, Some(rank.try_into().ok()?)),
            [file] => (Some(file.try_into().ok()?), None),
            [file, rank] => (Some(file.try_into().ok()?), Some(rank.try_into().ok()?)),
            _ => return None,
        };
        Some(match piece {
            // Without a letter, only a whole starting square can stand for a piece.
            None if file.is_none() || rank.is_none() => Pattern {
                piece: Some(Piece::Pawn),
                file: file.or(Some(to.file())),
                rank,
                to,
                promotion,
            },
            _ => Pattern { piece, file, rank, to, promotion },
        })
    }

    fn fits(&self, position: &Position, mv: Move) -> bool {
        let arrives = if position.is_castling(mv) {
            // One step of the king is an ordinary move, even to where castling would take it.
            let leaps = (mv.from.file() as u8).abs_diff(self.to.file() as u8) > 1;
            let from_square = self.file.is_some() && self.rank.is_some();
            from_square && (self.to == mv.to || (leaps && self.to == mv.castled_king()))
        } else {
            self.to == mv.to
        };
        self.piece.is_none_or(|piece| piece == mv.piece)
            && self.file.is_none_or(|file| file == mv.from.file())
            && self.rank.is_none_or(|rank| rank == mv.from.rank())
            && arrives
            && (self.promotion.is_none() || self.promotion == mv.promotion)
    }
}
