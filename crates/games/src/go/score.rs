//! Whose each point is: that of the colour that stands on it or alone surrounds it.

use super::board::{Board, Colour};
use super::point::{POINTS, Point, sides};

/// A chain beside a larger territory only seems stuck, because the neutral points were left open.
const LARGEST_EYE_IN_SEKI: usize = 2;

/// Calls `visit` with each connected region of empty points, and the colour that alone borders it.
pub(super) fn each_region(board: &Board, mut visit: impl FnMut(&[u16], Option<Colour>)) {
    let (mut seen, mut region) = ([false; POINTS], [0; POINTS]);
    for &first in board.empty_points() {
        if std::mem::replace(&mut seen[usize::from(first)], true) {
            continue;
        }
        region[0] = first;
        let (mut done, mut len, mut black, mut white) = (0, 1, false, false);
        while done < len {
            let at = Point::from(region[done]);
            black |= board.around(at).sides(Colour::Black) > 0;
            white |= board.around(at).sides(Colour::White) > 0;
            for side in sides(at) {
                region[len] = side as u16;
                len +=
                    usize::from(board.is_empty(side) & !std::mem::replace(&mut seen[side], true));
            }
            done += 1;
        }
        let owner = match (black, white) {
            (true, false) => Some(Colour::Black),
            (false, true) => Some(Colour::White),
            _ => None,
        };
        visit(&region[..len], owner);
    }
}

/// The board with each territory filled in by its owner.
pub(super) fn owners(board: &Board) -> [Colour; POINTS] {
    let mut owners = board.colours;
    each_region(board, |region, owner| {
        region.iter().for_each(|&at| owners[usize::from(at)] = owner.unwrap_or(Colour::Empty));
    });
    owners
}

/// The same without the eyes of chains in seki, which territory scoring leaves to nobody.
pub(super) fn owners_outside_seki(board: &Board) -> [Colour; POINTS] {
    let mut owners = owners(board);
    each_region(board, |region, _| {
        let mut border = region.iter().flat_map(|&at| board.chains_beside(at.into()));
        if region.len() <= LARGEST_EYE_IN_SEKI && border.any(|head| is_in_seki(board, head)) {
            region.iter().for_each(|&at| owners[usize::from(at)] = Colour::Empty);
        }
    });
    owners
}

/// Whether a stone's chain shares a liberty with the enemy that neither side can safely fill.
pub(super) fn is_in_seki(board: &Board, stone: Point) -> bool {
    let shared = |at| {
        let stuck = |colour| {
            let preview = board.preview(at, colour);
            preview.is_self_atari() && preview.stones > 1
        };
        board.is_empty(at) && stuck(Colour::Black) && stuck(Colour::White)
    };
    board.stones(stone).flat_map(sides).any(shared)
}

/// The number of each seat's stones.
pub(super) fn stones(board: &Board) -> [i32; 2] {
    let count = |colour| board.colours.iter().filter(|&&found| found == colour).count() as i32;
    [Colour::Black, Colour::White].map(count)
}

/// Black's area less White's.
pub(super) fn area_lead(board: &Board) -> i16 {
    let worth = |colour| i16::from(colour == Colour::Black) - i16::from(colour == Colour::White);
    let mut lead = board.colours.iter().map(|&colour| worth(colour)).sum();
    each_region(board, |region, owner| lead += owner.map_or(0, worth) * region.len() as i16);
    lead
}
