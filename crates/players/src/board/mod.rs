//! A game's view as JSON, for the server's page and the JavaScript package.

mod cell;
mod described;
mod guidance;
mod zones;

use counterplay_core::Seat;
use counterplay_core::view::{View, Zone};
use serde::Serialize;

use crate::AnyMatch;
pub use cell::{BoardCard, BoardCell};
pub use described::read_view;
use guidance::BoardChoice;
pub use zones::variant_name;
use zones::{BoardLayout, BoardZone};

/// What is needed to draw a position and to turn clicks into moves.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Board {
    /// `bare`, `grid`, `checkered`, `crossings`, `holes`, `felt`, `pits` or `points` for a grid, or
    /// `zones`, which has no columns and rows.
    surface: String,
    columns: usize,
    rows: usize,
    /// Row by row from the top left, or zone by zone.
    cells: Vec<BoardCell>,
    column_labels: Vec<String>,
    row_labels: Vec<String>,
    notes: Vec<String>,
    /// For each of the receiver's `legal` moves, the cells to click in order; none for a button.
    clicks: Vec<Vec<usize>>,
    /// The same moves as people write them, if the game has a notation.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    written: Vec<String>,
    /// The legal moves whose clicks are also another's, so that a person has to choose.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    choices: Vec<BoardChoice>,
    /// Present if every one of the receiver's legal moves captures.
    #[serde(skip_serializing_if = "Option::is_none")]
    must_capture: Option<bool>,
    /// Present if the receiver's side is at the top, so that the board is best turned half round.
    #[serde(skip_serializing_if = "Option::is_none")]
    upside_down: Option<bool>,
    /// Once the rules have ended the game: why, and the scores, as far as the game tells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    ending: Vec<String>,
    /// The cells of the last move that a player made.
    last: Vec<usize>,
    /// The cells of the receiver's sealed move, while it waits and the board does not show it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    sealed: Vec<usize>,
    /// The parts of a board that is more than one grid.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    zones: Vec<BoardZone>,
    /// Where the zones and their cells go on a wide screen, and then on a phone if that differs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    layouts: Vec<BoardLayout>,
}

impl Board {
    /// The board as the holder of `seats` sees it: from the first of them, whoever is to move.
    /// It gives away no secret: only the mover gets the clicks, and the last move is shown by what
    /// it changed in this seat's view.
    pub fn of(game: &AnyMatch, seats: &[usize], with_clicks: bool) -> Board {
        let seat = seats.first().map(|&seat| Seat::new(seat));
        let text = || View::text(&game.perspective(seat).position);
        let view = game.view(seat).map_or_else(text, View::drawable);
        let is_mover = seat.is_some() && game.status().mover() == seat;
        let with_clicks = with_clicks && (is_mover || !game.keeps_secrets());
        let clicks = if with_clicks { game.clicks(seat) } else { Vec::new() };
        Board {
            written: with_clicks.then(|| game.legal_notation()).flatten().unwrap_or_default(),
            choices: guidance::choices(game, seat, &clicks),
            must_capture: (with_clicks && guidance::must_capture(game, seat, &view))
                .then_some(true),
            upside_down: seat.is_some_and(|it| guidance::is_upside_down(game, it)).then_some(true),
            ending: game.result_reason().into_iter().chain(game.scores_text()).collect(),
            surface: if view.zones.is_empty() {
                variant_name(view.surface)
            } else {
                "zones".into()
            },
            last: last_cells(game.fork(), seat, &view).unwrap_or_default(),
            sealed: Vec::new(),
            zones: view.zones.iter().map(BoardZone::from).collect(),
            layouts: BoardLayout::all(&view),
            columns: view.columns,
            rows: view.rows,
            cells: view.cells.into_iter().map(BoardCell::from).collect(),
            column_labels: view.column_labels,
            row_labels: view.row_labels,
            notes: view.notes,
            clicks,
        }
    }

    /// Marks the move that the mover in `game` has chosen, and that cannot be played yet.
    #[must_use]
    pub fn with_sealed(self, game: &AnyMatch, name: &str) -> Board {
        Board { sealed: cells_of(game, game.status().mover(), name).unwrap_or_default(), ..self }
    }
}

fn last_cells(mut game: AnyMatch, seat: Option<Seat>, view: &View) -> Option<Vec<usize>> {
    let mut name = game.undo()?;
    while game.status().mover().is_none() {
        name = game.undo()?;
    }
    // The move may be a secret, and a card that has left a hand has no cell there any more.
    if game.has_secrets() || view.zones.iter().any(Zone::is_loose) {
        return Some(view.changes_since(&game.view(seat)?));
    }
    cells_of(&game, seat, &name)
}

/// The cells of `seat`'s view that are clicked for the legal move of this name.
pub fn cells_of(game: &AnyMatch, seat: Option<Seat>, name: &str) -> Option<Vec<usize>> {
    let at = game.legal_moves().iter().position(|legal| legal == name)?;
    game.clicks(seat).into_iter().nth(at)
}
