//! The board as a grid: two halves with the bar between them, and the trays on the right.

use counterplay_core::Seat;
use counterplay_core::view::{Cell, Figure, Surface, View};

use super::board::{BAR, HalfBoard, OFF, State, opposite, pips};

const COLUMNS: usize = 14;
const BAR_COLUMN: usize = 6;
/// The checkers drawn on a point. The last of a taller stack shows the number.
const STACK: usize = 5;
/// The points' numbers, a stack, a gap, a stack and the numbers.
const ROWS: usize = 2 * STACK + 3;

/// The cell of the checker `height` places from the edge, on a place in the viewer's numbering.
/// The other side's bar and tray are across the board from the viewer's.
fn cell_at(place: u8, own: bool, height: usize) -> usize {
    let across = |half: u8| usize::from(half) + usize::from(usize::from(half) >= BAR_COLUMN);
    let (column, top) = match place {
        OFF => (COLUMNS - 1, !own),
        BAR => (BAR_COLUMN, own),
        1..=12 => (across(12 - place), false),
        _ => (across(place - 13), true),
    };
    COLUMNS * if top { 1 + height } else { ROWS - 2 - height } + column
}

/// The cell at the foot of a place that its owner numbers `place`.
pub(super) fn foot(place: u8, own: bool) -> usize {
    cell_at(as_viewed(place, own), own, 0)
}

fn as_viewed(place: u8, own: bool) -> u8 {
    if own || place == OFF || place == BAR { place } else { opposite(place) as u8 }
}

/// The board with `seat`'s home at the bottom right, in its own numbering. With no seat it is
/// numbered for the player on roll, who writes the next move.
pub(super) fn view(state: &State, seat: Option<Seat>, names: [&str; 2]) -> View {
    let viewer = seat.unwrap_or(Seat::FIRST);
    let mut view = View::grid(Surface::Points, COLUMNS, ROWS, |_, _| Cell::gap());
    for point in 1..BAR {
        let foot = foot(point, viewer == seat.unwrap_or(state.mover));
        let edge = if foot < 2 * COLUMNS { foot - COLUMNS } else { foot + COLUMNS };
        view.cells[edge] = Cell::neutral(Figure::Number(point.into()));
        for height in 0..STACK {
            view.cells[cell_at(point, true, height)] = Cell::neutral(Figure::Dot);
        }
    }
    for row in 1..ROWS - 1 {
        view.cells[row * COLUMNS + BAR_COLUMN] = Cell::neutral(Figure::Bar);
    }
    for seat in Seat::all(2) {
        let side = if seat == state.mover { &state.board.ours } else { &state.board.theirs };
        draw_side(&mut view, side, seat, seat == viewer);
        view.notes.push(format!("{}: {} pips", names[seat.index()], pips(side)));
    }
    for (at, face) in state.dice.into_iter().filter(|&face| face > 0).enumerate() {
        view.cells[(STACK + 1) * COLUMNS + 9 + at] = Cell::neutral(Figure::Die(face));
    }
    view
}

fn draw_side(view: &mut View, side: &HalfBoard, seat: Seat, own: bool) {
    view.cells[foot(OFF, own)] = Cell::piece(seat, Figure::Heap(side[usize::from(OFF)].into()));
    for place in 1..=BAR {
        let count = usize::from(side[usize::from(place)]);
        for height in 0..count.min(STACK) {
            let overflows = count > STACK && height == STACK - 1;
            let figure = if overflows { Figure::Heap(count as u32) } else { Figure::Disc };
            view.cells[cell_at(as_viewed(place, own), own, height)] = Cell::piece(seat, figure);
        }
    }
}
