//! Positions as FEN and EPD text.

use std::fmt;

use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};
use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use super::castling;
use super::position::Position;
use super::validity::validate;

const EXAMPLE: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

/// Upper case for White.
pub(super) fn letter(piece: Piece, color: Color) -> char {
    let letter = char::from(piece);
    if color == Color::White { letter.to_ascii_uppercase() } else { letter }
}

/// The en passant square is written only where the capture is legal.
pub(super) fn write(position: &Position) -> String {
    let board = &position.board;
    let text = board.to_string();
    let head: Vec<&str> = text.split(' ').take(2).collect();
    let passed = position.en_passant().map_or("-".to_owned(), |square| square.to_string());
    let (rights, number) = (castling::write(board), board.fullmove_number());
    format!("{} {rights} {passed} {} {number}", head.join(" "), position.halfmoves)
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self))
    }
}

/// The four fields and any move counts of a FEN, or an EPD with the operations that hold them.
pub(super) fn position_in_line(line: &str) -> &str {
    let line = line.trim();
    let (fields, rest) = split(line);
    if fields.len() == 4 && ["hmvc", "fmvn"].iter().any(|code| operand(rest, code).is_some()) {
        return line;
    }
    line[..line.len() - rest.len()].trim_end()
}

/// Up to six fields, and the text after them.
fn split(text: &str) -> (Vec<&str>, &str) {
    let (mut fields, mut rest) = (Vec::new(), text);
    while fields.len() < 6 {
        let start = rest.trim_start();
        let end = start.find(|c: char| c.is_whitespace() || matches!(c, ';' | ',' | '|'));
        let (field, after) = start.split_at(end.unwrap_or(start.len()));
        let is_count = field.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit());
        if field.is_empty() || (fields.len() >= 4 && !is_count) {
            break;
        }
        fields.push(field);
        rest = after;
    }
    (fields, rest)
}

/// What follows `code` among EPD operations. Quoted text is not looked into.
fn operand<'a>(operations: &'a str, code: &str) -> Option<&'a str> {
    let mut operations = operations.split('"').step_by(2).flat_map(|part| part.split(';'));
    operations.find_map(|operation| Some(operation.trim().strip_prefix(code)?.trim()))
}

/// Whether a FEN can only be meant as Chess960.
pub(super) fn needs_chess960(text: &str) -> bool {
    let mut setup = BoardBuilder::empty();
    let [placement, _, rights, ..] = split(text).0[..] else { return false };
    place(placement, &mut setup).is_ok() && castling::needs_chess960(rights, &setup)
}

pub(super) fn read(text: &str, chess960: bool) -> Result<Position> {
    let (fields, rest) = split(text);
    let [placement, mover, ref others @ ..] = fields[..] else {
        return Err(Error::bad_position(format!(
            "{} is not a FEN, which gives at least the pieces and the mover: {EXAMPLE}",
            quote(text)
        )));
    };
    let mut setup = BoardBuilder::empty();
    place(placement, &mut setup)?;
    setup.side_to_move = match mover {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        _ => return Err(bad_field("the mover", mover, "`w` or `b`")),
    };
    let field = |at: usize| others.get(at).copied();
    let rights = field(0).unwrap_or("-");
    if !castling::is_field(rights) {
        return Err(bad_field("castling", rights, "`-`, some of `KQkq`, or the rooks' files"));
    } else if !chess960 && castling::needs_chess960(rights, &setup) {
        return Err(Error::bad_position(
            "this FEN has the castling rights of Chess960, which is `chess:chess960=true` \
             (over UCI, the option UCI_Chess960)",
        ));
    }
    castling::grant(rights, &mut setup, chess960);
    if let Some(passed) = field(1).filter(|&field| field != "-") {
        let refusal = |_| bad_field("the en passant square", passed, "`-` or a square like `e3`");
        setup.en_passant = Some(passed.to_ascii_lowercase().parse().map_err(refusal)?);
    }
    let halfmoves = count("the halfmove clock", field(2).or_else(|| operand(rest, "hmvc")))?;
    let number = count("the move number", field(3).or_else(|| operand(rest, "fmvn")))?;
    let stray = rest.trim();
    if others.len() < 4 && !stray.is_empty() && !stray.contains(';') && !is_operation(stray) {
        return Err(bad_field("what follows", stray, "the move counts, or EPD operations"));
    }
    // Many programs write 0 for a move number that they do not know.
    (setup.halfmove_clock, setup.fullmove_number) = (halfmoves.min(100) as u8, number.max(1));
    Ok(Position { board: validate(setup)?, halfmoves })
}

/// An opcode has at least two characters and begins with a letter.
fn is_operation(text: &str) -> bool {
    let code = text.split_whitespace().next().unwrap_or_default();
    code.len() >= 2 && code.starts_with(|c: char| c.is_ascii_alphabetic())
}

fn bad_field(what: &str, text: &str, right: &str) -> Error {
    Error::bad_position(format!("{what} is {} in this FEN, and should be {right}", quote(text)))
}

fn count(what: &str, field: Option<&str>) -> Result<u16> {
    let parse = |text: &str| text.parse().map_err(|_| bad_field(what, text, "from 0 to 65535"));
    field.map_or(Ok(0), parse)
}

fn place(placement: &str, setup: &mut BoardBuilder) -> Result<()> {
    let rows: Vec<&str> = placement.trim_end_matches('/').split('/').collect();
    if rows.len() != Rank::NUM {
        let found = rows.len();
        return Err(Error::bad_position(format!(
            "a FEN has 8 ranks with `/` between them, and {} has {found}",
            quote(placement)
        )));
    }
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        let mut width = 0;
        for c in row.chars() {
            if let Some(gap @ 1..) = c.to_digit(10) {
                width += gap as usize;
                continue;
            }
            let piece = Piece::try_from(c.to_ascii_lowercase()).map_err(|_| {
                let c = quote(&c.to_string());
                Error::bad_position(format!(
                    "rank {rank}: {c} is none of KQRBNP, kqrbnp and 1 to 8"
                ))
            })?;
            if let Some(file) = File::try_index(width) {
                let color = if c.is_ascii_uppercase() { Color::White } else { Color::Black };
                *setup.square_mut(Square::new(file, rank)) = Some((piece, color));
            }
            width += 1;
        }
        if width != File::NUM {
            let fault = format!("rank {rank}: {} has {width} squares, not 8", quote(row));
            return Err(Error::bad_position(fault));
        }
    }
    Ok(())
}
