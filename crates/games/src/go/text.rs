//! Positions as text and as a picture.

use std::fmt;

use counterplay_core::notation::{list, quote};
use counterplay_core::view::{Cell, Figure, Surface, View};
use counterplay_core::{Error, Result, Seat};

use super::Go;
use super::board::Colour;
use super::point::{self, LETTERS, Move, NOWHERE, point};
use super::position::Position;
use super::score;

const FORM: &str = "write the rows from the top in `X`, `O` and `.` with `/` between them, \
                    then `:b` or `:w` for the mover";

/// The rows, the mover, any prisoners that count, and then a ko or the passes just played.
pub(super) fn write(position: &Position) -> String {
    let board = &position.board;
    let size = (0..).take_while(|&column| board.at(point(column, 0)) != Colour::Border).count();
    let sign = |at| ['.', 'X', 'O', '#'][board.at(at) as usize];
    let row = |row| (0..size).map(|column| sign(point(column, row))).collect::<String>();
    let mut text = (0..size).rev().map(row).collect::<Vec<_>>().join("/");
    text += if position.mover == Seat::FIRST { ":b" } else { ":w" };
    if position.prisoners != [0; 2] {
        text += &format!(":{}-{}", position.prisoners[0], position.prisoners[1]);
    }
    if position.ko != NOWHERE {
        text += &format!(":{}", Move::on(position.ko));
    }
    text + &":pass".repeat(position.passes.into())
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&write(self))
    }
}

pub(super) fn read(game: &Go, text: &str) -> Result<Position> {
    let mut fields = text.split([':', ' ', '\t']).filter(|field| !field.is_empty());
    let stones = read_rows(game, fields.next().unwrap_or_default())?;
    let count = |seat| stones.iter().filter(|&&(owner, _)| owner == seat).count();
    let (black, white) = (count(Seat::FIRST), count(Seat::SECOND));
    let mover = match fields.next().map(str::to_ascii_lowercase).as_deref() {
        Some("b" | "x" | "black") => Seat::FIRST,
        Some("w" | "o" | "white") => Seat::SECOND,
        None if black == white => Seat::FIRST,
        None if black == white + 1 => Seat::SECOND,
        None => return Err(Error::bad_position(format!("whose move is it? {FORM}"))),
        Some(other) => {
            return Err(Error::bad_position(format!("{} is not a mover; {FORM}", quote(other))));
        }
    };
    let mut position = game.set_up(&stones, mover)?;
    for field in fields {
        let counts = field.split_once('-').map(|(black, white)| (black.parse(), white.parse()));
        if let Some((Ok(black), Ok(white))) = counts {
            position.prisoners =
                if game.rules.counts_territory() { [black, white] } else { [0; 2] };
            continue;
        }
        let plain = position.ko == NOWHERE;
        match Move::parse(field, game.size) {
            Some(Move::PASS) if plain && !position.is_over() => position.passes += 1,
            Some(ko) if plain && position.passes == 0 && position.could_be_ko(ko.point()) => {
                position.ko = ko.point();
            }
            _ => {
                return Err(Error::bad_position(format!(
                    "{} cannot follow the mover; only prisoners such as `3-0` can, the point of a \
                     ko just taken, or one or two of `pass`",
                    quote(field)
                )));
            }
        }
    }
    position.area_lead = score::area_lead(&position.board);
    Ok(position)
}

fn read_rows(game: &Go, text: &str) -> Result<Vec<(Seat, Move)>> {
    let size = game.size;
    let fault = |what: String| Error::bad_position(format!("{what}; {FORM}"));
    let rows = text.split('/').count();
    if rows != size {
        return Err(fault(format!("this board has {size} rows, not {rows}")));
    }
    let mut stones = Vec::new();
    for (line, row) in text.split('/').zip((1..=size).rev()) {
        let length = line.chars().count();
        if length != size {
            return Err(fault(format!("row {row} has {length} points, not {size}")));
        }
        for (column, sign) in line.chars().enumerate() {
            let seat = match sign.to_ascii_uppercase() {
                '.' | '+' | '-' => continue,
                'X' | 'B' => Seat::FIRST,
                'O' | 'W' => Seat::SECOND,
                _ => return Err(fault(format!("row {row} holds {}", quote(&sign.to_string())))),
            };
            stones.push((seat, Move::on(point(column, row - 1))));
        }
    }
    Ok(stones)
}

/// The last stone is marked. A finished game shows each territory as dots, and dead stones as
/// crosses.
pub(super) fn view(game: &Go, position: &Position) -> View {
    let owners = position.is_over().then(|| game.owners(game.counted(position)));
    let is_dead = |at| {
        position.is_over() && !position.board.is_empty(at) && game.counted(position).is_empty(at)
    };
    let cell = |column, row| {
        let at = point(column, game.size - 1 - row);
        match (position.board.at(at).seat(), owners.and_then(|owners| owners[at].seat())) {
            (Some(seat), _) if is_dead(at) => {
                Cell::piece(seat, Figure::Glyph { symbol: '×', letter: ['x', 'o'][seat.index()] })
            }
            (Some(seat), _) => Cell::piece(seat, Figure::Disc).with_mark(at == position.recent[0]),
            (None, Some(seat)) => Cell::piece(seat, Figure::Dot),
            (None, None) => Cell::empty(),
        }
    };
    let note = match owners {
        Some(_) => {
            let [black, white] = game.points(position);
            let result = game.result(position);
            format!("Black {black}, White {white} and komi {}: {result}", game.komi)
        }
        None if position.passes == 1 => {
            format!("Komi {}. Another pass ends the game.", game.komi)
        }
        None => format!("Komi {}", game.komi),
    };
    let mut view = View::grid(Surface::Crossings, game.size, game.size, cell)
        .with_column_labels(LETTERS[..game.size].chars())
        .with_row_labels((1..=game.size).rev())
        .with_note(note);
    let dead: Vec<_> = point::all(game.size)
        .filter(|&at| is_dead(at))
        .map(|at| Move::on(at).to_string())
        .collect();
    if game.rules.counts_territory() {
        let [black, white] = position.prisoners;
        view.notes.push(format!("Captured by Black {black}, by White {white}"));
    }
    view.notes.extend((!dead.is_empty()).then(|| format!("Dead: {}", list(&dead))));
    view
}

impl Go {
    #[doc(hidden)]
    pub fn result_reason(&self, position: &Position) -> String {
        let result = self.result(position);
        match result.split_once('+') {
            Some((_, lead)) => format!("ahead by {lead} in the count, after two passes"),
            None => "a level count, after two passes".into(),
        }
    }
}
