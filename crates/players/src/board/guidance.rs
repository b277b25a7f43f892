//! What a person at the board is told that no game has to say, since its views show it.

use std::collections::HashMap;

use counterplay_core::erased::AnyMove;
use counterplay_core::view::{Arrangement, Cell, Figure, Surface, View};
use counterplay_core::{Game, Seat, catch_failure};
use serde::Serialize;

use super::cell::BoardCell;
use crate::AnyMatch;

/// Each picture costs a view.
const MOST_PICTURED: usize = 64;
/// How much higher a seat's pieces must begin than the others', as a share of the board's height.
const CLEARLY_ABOVE: f64 = 0.25;

/// One of several moves that have the same clicks.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub(super) struct BoardChoice {
    /// Its index among the receiver's `legal` moves.
    at: usize,
    /// The move as people write it.
    text: String,
    /// What it leaves on its last cell, unless that might be a secret.
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<BoardCell>,
}

pub(super) fn choices(game: &AnyMatch, seat: Option<Seat>, all: &[Vec<usize>]) -> Vec<BoardChoice> {
    let mut uses = HashMap::<_, usize>::new();
    all.iter().filter(|cells| !cells.is_empty()).for_each(|it| *uses.entry(it).or_default() += 1);
    let is_shared = |&at: &usize| uses.get(&all[at]).is_some_and(|&uses| uses > 1);
    let shared: Vec<_> = (0..all.len()).filter(is_shared).collect();
    let moves = if shared.is_empty() { Vec::new() } else { game.erased().legal_moves() };
    let is_pictured = shared.len() <= MOST_PICTURED && !game.has_secrets();
    let choice = |&at: &usize| {
        let left = || view_after(game, seat, moves[at])?.cells.get(*all[at].last()?).cloned();
        let text = game.written(&[game.erased().move_name(moves[at])]).concat();
        BoardChoice { at, text, cell: is_pictured.then(left).flatten().map(BoardCell::from) }
    };
    shared.iter().map(choice).collect()
}

/// Whether every legal move takes another seat's piece off the board, and adds none of the mover's.
pub(super) fn must_capture(game: &AnyMatch, seat: Option<Seat>, view: &View) -> bool {
    let Some(mover) = game.status().mover().filter(|_| !game.has_secrets()) else { return false };
    let census = |view: &View| {
        let owners = view.cells.iter().filter_map(piece_owner);
        let own = owners.clone().filter(|&owner| owner == mover).count();
        (own, owners.count() - own)
    };
    let (own, others) = census(view);
    let captures = |mv| {
        let after = view_after(game, seat, mv).as_ref().map(census);
        after.is_some_and(|after| after.0 <= own && after.1 < others)
    };
    others > 0 && game.erased().legal_moves().into_iter().all(captures)
}

/// Whether `seat`'s own view begins with its pieces at the top.
pub(super) fn is_upside_down(game: &AnyMatch, seat: Seat) -> bool {
    let rules = game.game();
    let of_seat = |seat| {
        let view = catch_failure(|| Ok(rules.view(&rules.start(), Some(seat))));
        view.ok().flatten().is_some_and(|view| begins_above(&view.drawable(), seat))
    };
    let all =
        game.extras.upside_down.get_or_init(|| Seat::all(game.seats()).map(of_seat).collect());
    all.get(seat.index()) == Some(&true)
}

fn begins_above(view: &View, seat: Seat) -> bool {
    use Arrangement::{Graph, Hexagons};
    let is_number = |cell: &Cell| matches!(cell.figure, Some(Figure::Number(_)));
    let rows: Vec<usize> = match (&view.zones[..], view.surface) {
        ([zone], _) if matches!(zone.arrangement, Hexagons { .. } | Graph { .. }) => {
            zone.coordinates().into_iter().map(|(_, row)| row).collect()
        }
        // Tables, boards with a way up, and score sheets are not turned.
        ([_, ..], _) | (_, Surface::Holes | Surface::Points) => return false,
        (_, Surface::Grid | Surface::Bare) if view.cells.iter().any(is_number) => return false,
        _ => (0..view.cells.len()).map(|at| at / view.columns.max(1)).collect(),
    };
    let mean_row = |is_own: bool| {
        let counts = |cell| piece_owner(cell).is_some_and(|owner| (owner == seat) == is_own);
        let held = view.cells.iter().zip(&rows).filter(|(cell, _)| counts(cell));
        let held: Vec<_> = held.map(|(_, &row)| row as f64).collect();
        (!held.is_empty()).then(|| held.iter().sum::<f64>() / held.len() as f64)
    };
    let height = rows.iter().max().map_or(0.0, |&row| row as f64);
    mean_row(true)
        .zip(mean_row(false))
        .is_some_and(|(own, rest)| rest - own > CLEARLY_ABOVE * height)
}

/// A dot in a seat's colour marks a place, and is no piece.
fn piece_owner(cell: &Cell) -> Option<Seat> {
    let is_dot =
        |figure| matches!(figure, Figure::Dot | Figure::Glyph { symbol: '•' | '·' | '.', .. });
    cell.owner.filter(|_| cell.figure.is_some_and(|figure| !is_dot(figure)))
}

/// A fault of the rules is left for the move itself to meet.
fn view_after(game: &AnyMatch, seat: Option<Seat>, mv: AnyMove) -> Option<View> {
    let mut state = game.erased().state().clone();
    let look = || {
        game.game().play(&mut state, mv);
        Ok(game.game().view(&state, seat))
    };
    catch_failure(look).ok()?
}
