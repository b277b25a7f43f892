//! What a Python game's `view` returns, as a board.

use counterplay::Seat;
use counterplay::view::{Cell, Figure, Surface, View};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

#[derive(FromPyObject)]
enum Given {
    Disc(usize),
    Sign(String),
    Piece(usize, String),
}

/// Text, or rows of cells.
pub(crate) fn read(view: &Bound<'_, PyAny>, seats: usize) -> PyResult<View> {
    if let Ok(text) = view.extract::<String>() {
        return Ok(View::text(&text));
    }
    let wrong = || {
        PyTypeError::new_err(
            "`view` must return text, or rows of cells that are None, a seat, a character, or (seat, character)",
        )
    };
    let cell = |given: Bound<'_, PyAny>| {
        let (owner, figure) = match given.extract().map_err(|_| wrong())? {
            None => return Ok(Cell::empty()),
            Some(Given::Disc(seat)) => (Some(seat), Some(Figure::Disc)),
            Some(Given::Sign(sign)) => (None, Figure::of_sign(&sign)),
            Some(Given::Piece(seat, sign)) => (Some(seat), Figure::of_sign(&sign)),
        };
        let mut cell = figure.map(Cell::neutral).unwrap_or_default();
        cell.owner = owner
            .map(|seat| (seat < seats).then(|| Seat::new(seat)).ok_or_else(wrong))
            .transpose()?;
        Ok(cell)
    };
    let rows = view.try_iter()?.map(|row| row?.try_iter()?.map(|given| cell(given?)).collect());
    Ok(View::from_rows(Surface::Grid, rows.collect::<PyResult<_>>()?))
}
