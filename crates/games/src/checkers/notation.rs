//! Moves and positions as PDN writes them.

use counterplay_core::notation::{list, not_legal, quote};
use counterplay_core::{Error, Result, Seat};

use super::board::{Position, QUIET_PLIES, bit_at, bit_of, crowning_row, number_of};
use super::moves::{self, Move};
use crate::bits::ones;

const FORM: &str =
    "write the mover and each side's squares, with K for a king: B:W18,24,K10:B12,K22";
/// What may stand between the squares of a move.
pub(super) const SIGNS: [char; 6] = ['-', 'x', 'X', ':', '×', '–'];
const NAMES: [&str; 2] = ["Black", "White"];

/// The bit of a square that is named `11`, `09` or `f6`.
fn read_square(text: &str) -> Option<u32> {
    match *text.trim().to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'h', row @ b'1'..=b'8'] => {
            bit_at(u32::from(column - b'a'), u32::from(b'8' - row))
        }
        [b'+', ..] => None,
        _ => text.trim().parse().ok().filter(|number| (1..=32).contains(number)).map(bit_of),
    }
}

/// Reads a move that a text names beyond doubt.
pub(super) fn parse_move(position: &Position, text: &str) -> Result<Move> {
    match readings(position, text)?[..] {
        [only] => Ok(only),
        ref several => Err(ambiguous(text, several)),
    }
}

pub(super) fn ambiguous(text: &str, moves: &[Move]) -> Error {
    let names: Vec<_> = moves.iter().map(|mv| format!("{mv:?}")).collect();
    Error::illegal_move(format!("{} is ambiguous: it may be {}", quote(text), list(&names)))
}

/// The moves, at least one, that have a text's first and last squares and any that it names between.
/// Books write jumps with a dash too, so the signs between the squares carry no meaning.
pub(super) fn readings(position: &Position, text: &str) -> Result<Vec<Move>> {
    let squares = text.trim_end_matches(['!', '?', '*']).split(SIGNS);
    let named = squares.map(read_square).collect::<Option<Vec<_>>>().unwrap_or_default();
    let [from, ref between @ .., to] = named[..] else { return Err(not_legal(text)) };
    let (mut legal, mut fitting) = (Vec::new(), Vec::<Move>::new());
    moves::list(position, &mut legal);
    for &mv in legal.iter().filter(|mv| (mv.from(), mv.to()) == (from, to)) {
        let path = mv.path();
        let mut passed = path[1..path.len() - 1].iter();
        // A ring of jumps is the same move in either direction.
        let is_new = fitting.iter().all(|other| other.captured() != mv.captured());
        if path == named {
            return Ok(vec![mv]);
        } else if is_new && between.iter().all(|at| passed.any(|p| p == at)) {
            fitting.push(mv);
        }
    }
    let why = if !fitting.is_empty() {
        return Ok(fitting);
    } else if legal.iter().any(|mv| mv.path().starts_with(&named)) {
        "the piece must jump on"
    } else if legal.iter().any(|mv| mv.captured() != 0) {
        "a jump must be taken"
    } else {
        return Err(not_legal(text));
    };
    Err(Error::illegal_move(format!("{}: {why}", not_legal(text))))
}

/// A move as PDN 3.0 writes it: by its first and last squares, unless another move has those too.
pub(super) fn short_name(position: &Position, mv: Move) -> String {
    let mut legal = Vec::new();
    moves::list(position, &mut legal);
    let is_rival =
        |other: &Move| *other != mv && (other.from(), other.to()) == (mv.from(), mv.to());
    if mv.captured() == 0 || legal.iter().any(is_rival) {
        return format!("{mv:?}");
    }
    format!("{}x{}", number_of(mv.from()), number_of(mv.to()))
}

pub(super) fn fen(position: &Position) -> String {
    let squares = |seat| {
        let crown = |bit: u32| if position.kings >> bit & 1 == 1 { "K" } else { "" };
        let name = |bit| format!("{}{}", crown(bit), number_of(bit));
        ones(position.side(seat)).map(name).collect::<Vec<_>>().join(",")
    };
    let mover = if position.mover == Seat::FIRST { 'B' } else { 'W' };
    format!("{mover}:W{}:B{}", squares(Seat::SECOND), squares(Seat::FIRST))
}

/// The FEN with which a line begins, bare or as a tag. A space ends it unless a comma or a colon
/// stands next to the space.
pub(super) fn fen_in_line(line: &str) -> &str {
    let line = unwrapped(line).split([';', '\t']).next().unwrap_or_default();
    let mut end = 0;
    for word in line.split_inclusive(' ') {
        let joined = line[..end].trim_end().ends_with([',', ':']) || word.starts_with([',', ':']);
        if end > 0 && !joined && word != " " {
            break;
        }
        end += word.len();
    }
    line[..end].trim_end()
}

/// A FEN without the quotes or the tag around it.
fn unwrapped(text: &str) -> &str {
    let text = text.trim();
    if text.starts_with(['[', '"']) { text.split('"').nth(1).unwrap_or(text) } else { text }
}

pub(super) fn parse_fen(text: &str) -> Result<Position> {
    let fault = |what: String| Error::bad_position(format!("{what}; {FORM}"));
    let upper = unwrapped(text).to_ascii_uppercase();
    let mut fields = upper.trim_end_matches(['.', ':', ' ']).split(':').map(str::trim);
    let turn = fields.next().unwrap_or_default();
    let mover = seat_of(turn).ok_or_else(|| fault(format!("the mover is {}", quote(turn))))?;
    let mut position = Position { sides: [0; 2], kings: 0, mover, quiet_plies: 0 };
    let mut given = [false; 2];
    for field in fields {
        let (letter, rest) = field.split_at_checked(1).unwrap_or_default();
        match (letter, seat_of(letter), rest.parse::<u16>()) {
            (_, Some(seat), _) if !given[seat.index()] => {
                given[seat.index()] = true;
                let mut items = rest.split(',').map(str::trim).filter(|item| !item.is_empty());
                items.try_for_each(|item| place(&mut position, seat, item))?;
            }
            // Some sites add the plies since a capture or a man's move, and the move number.
            ("H", _, Ok(plies)) => position.quiet_plies = plies.min(QUIET_PLIES.into()) as u8,
            ("F", _, Ok(_)) => {}
            _ => return Err(fault(format!("the field {} is out of place", quote(field)))),
        }
    }
    if let Some(index) = given.iter().position(|given| !given) {
        return Err(fault(format!("{}'s squares are missing", NAMES[index])));
    }
    validate(&position).map_err(|why| Error::bad_position(why).at("impossible position"))?;
    Ok(position)
}

fn seat_of(letter: &str) -> Option<Seat> {
    match letter {
        "B" | "R" => Some(Seat::FIRST),
        "W" => Some(Seat::SECOND),
        _ => None,
    }
}

/// Puts down the pieces of one item of a FEN: `9`, `K22` or `1-12`.
fn place(position: &mut Position, seat: Seat, item: &str) -> Result<()> {
    let squares = item.strip_prefix('K').unwrap_or(item);
    let (first, last) = squares.split_once('-').unwrap_or((squares, squares));
    let range = read_square(first).zip(read_square(last)).filter(|(first, last)| first <= last);
    let Some((first, last)) = range else {
        return Err(Error::bad_position(format!(
            "{} is not a square of English checkers, which are numbered from 1 to 32",
            quote(item)
        )));
    };
    for number in number_of(first)..=number_of(last) {
        let square = 1 << bit_of(number);
        if position.empty() & square == 0 {
            return Err(Error::bad_position(format!("square {number} is given twice")));
        }
        position.sides[seat.index()] |= square;
        position.kings |= if item.starts_with('K') { square } else { 0 };
    }
    Ok(())
}

fn validate(position: &Position) -> Result<(), String> {
    for (seat, name) in Seat::all(2).zip(NAMES) {
        let pieces = position.side(seat).count_ones();
        if pieces > 12 {
            return Err(format!("{name} has {pieces} pieces, and starts with 12"));
        } else if pieces == 0 && seat != position.mover {
            return Err(format!("{name} has just moved, but has no pieces"));
        } else if let Some(bit) = ones(position.men(seat) & crowning_row(seat)).next() {
            let number = number_of(bit);
            return Err(format!("{name}'s man on {number} would be a king, written K{number}"));
        }
    }
    Ok(())
}
