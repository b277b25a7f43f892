//! Prior knowledge for MCTS: how promising a move looks before any search.

use super::Go;
use super::board::{Board, Colour};
use super::point::{self, Move, NOWHERE, Point, coordinates};
use super::position::Position;
use super::score;

/// Keeps the move out of the search.
const NEVER: f32 = -1.0;
/// The sum of a move's features is held within this, so that only a pass can outrank them all.
const STRONGEST: f32 = 0.9;

pub(super) fn prior(game: &Go, position: &Position, mv: Move) -> f32 {
    let (board, colour, at) = (&position.board, position.colour(), mv.point());
    if mv == Move::PASS {
        // After a real pass the dead stones are judged, and need not be captured.
        let is_due = position.living.is_some() || is_settled(game, position);
        return if is_due { 1.0 } else { -STRONGEST };
    } else if board.is_eye(at, colour)
        || (game.rules.allows_suicide() && position.is_group_suicide(at))
    {
        return NEVER;
    }
    let shape = match game.shapes.is_urgent(board, at, position.mover) {
        true => 0.25,
        false if game.shapes.is_clumsy(board, at, position.mover) => -0.15,
        false => 0.0,
    };
    let sum = shape + tactics(board, at, colour) + nearness(position, at) + height(game, board, at);
    sum.clamp(-STRONGEST, STRONGEST)
}

/// Whether the borders are closed and the dead stones gone: every empty point is territory, or
/// else one that the mover cannot safely fill, as in a seki.
fn is_settled(game: &Go, position: &Position) -> bool {
    let board = &position.board;
    let mut settled = board.empty_points().len() * 3 <= game.size * game.size * 2;
    if settled {
        let useless = |&at: &u16| board.is_self_atari(at.into(), position.colour());
        score::each_region(board, |region, owner| {
            settled = settled && (owner.is_some() || region.iter().all(useless));
        });
    }
    settled
}

fn tactics(board: &Board, at: Point, colour: Colour) -> f32 {
    let preview = board.preview(at, colour);
    if preview.is_self_atari() {
        return if preview.stones == 1 { -0.6 } else { -1.1 };
    }
    let by_size = |stones: usize| if stones == 1 { 0.4 } else { 0.75 };
    let mut sum = 0.0;
    for head in board.chains_beside(at) {
        let chain = board.chain(head);
        sum += match (board.at(head) == colour, chain.liberties()) {
            (true, 1) if board.can_escape(head) => by_size(chain.stones()),
            (true, 1) if preview.captures == 0 => -0.7,
            (true, 2) if preview.liberties > 2 => 0.15,
            (false, 1) if board.adjacent_enemies(head, 1).len() > 0 => 0.8,
            (false, 1) => by_size(chain.stones()),
            (false, 2) if board.starts_ladder(at, head) => by_size(chain.stones()),
            (false, 2) => 0.15,
            (false, _) => 0.03,
            (true, _) => 0.0,
        };
    }
    let is_vital = |owner| board.vital_point(at, owner) == Some(at);
    sum + if is_vital(colour) || is_vital(colour.enemy()) { 0.5 } else { 0.0 }
}

/// Most good moves answer the last one.
fn nearness(position: &Position, at: Point) -> f32 {
    if position.recent[0] == NOWHERE {
        return 0.0;
    }
    let (here, last) = (coordinates(at), coordinates(position.recent[0]));
    let (across, up) = (here.0.abs_diff(last.0), here.1.abs_diff(last.1));
    match across + up + across.max(up) {
        ..=3 => 0.3,
        4..=5 => 0.2,
        6..=7 => 0.05,
        _ => -0.05,
    }
}

/// Far from all stones, play belongs on the third line or above.
fn height(game: &Go, board: &Board, at: Point) -> f32 {
    let (column, row) = coordinates(at);
    let last = game.size - 1;
    let span = |middle: usize| middle.saturating_sub(2)..=(middle + 2).min(last);
    let alone = || {
        span(row).all(|row| span(column).all(|column| board.is_empty(point::point(column, row))))
    };
    match column.min(row).min(last - column).min(last - row) {
        0 if alone() => -0.9,
        0 => -0.15,
        1 if alone() => -0.6,
        2 | 3 if alone() => 0.25,
        4 if game.size <= 11 && alone() => 0.25,
        _ => 0.0,
    }
}
