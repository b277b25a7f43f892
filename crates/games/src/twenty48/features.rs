//! A board's features for an n-tuple network.

use counterplay_core::features::{Feature, Layout};

use super::board::Board;

const CELLS: usize = 16;
/// The rank of 128. Smaller tiles come and go, and larger ones mostly wait.
const LARGE: u32 = 7;
/// The tiles' sum is told in steps of 512.
const STAGES: u8 = 128;

/// Each cell's rank; each again, with the gaps among the large tiles closed; and the tiles' sum.
///
/// The tuples are the four of Yeh, Wu and others (2016), on both kinds of rank. With closed gaps a
/// board under a 16,384 looks like one under a 2,048, so a late game is learned from the many early
/// ones. The sum's own weight says how much is still to be earned.
pub(super) fn layout() -> Layout {
    let shapes = [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 2, 4, 5, 6], [4, 5, 6, 8, 9, 10]];
    let tuples = [0, CELLS].map(|first| shapes.map(|shape| shape.map(|it| first + it).to_vec()));
    let mut layout = Layout::new([Feature::Kind(16); CELLS]).with_grid_symmetries(4, 4);
    layout.features.extend_from_within(..);
    layout.features.push(Feature::Kind(STAGES));
    for symmetry in &mut layout.symmetries {
        let closed: Vec<usize> = symmetry.iter().map(|cell| CELLS + cell).collect();
        symmetry.extend(closed.into_iter().chain([2 * CELLS]));
    }
    layout.with_tuples(tuples.into_iter().flatten().chain([vec![2 * CELLS]]))
}

#[inline(always)]
pub(super) fn features(board: Board, out: &mut [u8]) {
    let (ranks, out) = (board.capped(), &mut out[..=2 * CELLS]);
    let rank = |cell: usize| (ranks >> (4 * cell)) as u32 & 15;
    let (present, sum) = (0..CELLS).fold((0u32, 0u32), |(present, sum), cell| {
        (present | 1 << rank(cell), sum + (1 << rank(cell) & !1))
    });
    let missing = !present >> LARGE << LARGE;
    for cell in 0..CELLS {
        let gaps = (missing & ((1 << rank(cell)) - 1)).count_ones();
        (out[cell], out[CELLS + cell]) = (rank(cell) as u8, (rank(cell) - gaps) as u8);
    }
    out[2 * CELLS] = (sum >> 9).min(u32::from(STAGES) - 1) as u8;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaps_close_only_among_large_tiles() {
        let (mut board, mut out) = (Board::default(), [0; 2 * CELLS + 1]);
        for (cell, rank) in [14, 11, 11, 7, 5, 1].into_iter().enumerate() {
            board.place(cell, rank);
        }
        features(board, &mut out);
        assert_eq!(out[..7], [14, 11, 11, 7, 5, 1, 0]);
        assert_eq!(out[CELLS..][..7], [9, 8, 8, 7, 5, 1, 0]);
        assert_eq!(out[2 * CELLS], 40);
    }
}
