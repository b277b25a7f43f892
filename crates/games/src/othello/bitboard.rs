//! Sets of squares, one bit each: a1 is bit 0, b1 bit 1 and h8 bit 63.
#![cfg_attr(not(target_arch = "x86_64"), allow(unused_variables))]

use counterplay_core::hardware::Cpu;

#[cfg(target_arch = "x86_64")]
use super::avx2;
use crate::bits::ones;

pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(super) const FILE_H: u64 = FILE_A << 7;
pub(super) const SIDE_FILES: u64 = FILE_A | FILE_H;
pub(super) const END_ROWS: u64 = 0xFF00_0000_0000_00FF;
pub(super) const BORDER: u64 = SIDE_FILES | END_ROWS;
pub(super) const CORNERS: u64 = SIDE_FILES & END_ROWS;
pub(super) const CENTRE: u64 = 0x0000_0018_1800_0000;

/// Each axis of the board as the shift for one step along it, and the squares on which a disc can
/// be flipped along it. Leaving out the side files also keeps runs from wrapping round the board.
pub(super) const AXES: [(u32, u64); 4] =
    [(1, !SIDE_FILES), (8, u64::MAX), (9, !SIDE_FILES), (7, !SIDE_FILES)];

const QUADRANTS: [u64; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];

/// The squares on which `own` may place a disc.
#[inline(always)]
pub(super) fn placements(cpu: Cpu, own: u64, other: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(found) = avx2::placements(cpu, own, other) {
        return found;
    }
    portable_placements(own, other)
}

/// The discs of `other` that a disc of `own` on the empty `square` turns over.
#[inline(always)]
pub(super) fn flips(cpu: Cpu, own: u64, other: u64, square: u32) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(found) = avx2::flips(cpu, own, other, square) {
        return found;
    }
    portable_flips(own, other, square)
}

/// The discs of the side that moves next, and of `own` once it has played on `square`.
#[inline(always)]
pub(super) fn place(cpu: Cpu, own: u64, other: u64, square: u32) -> (u64, u64) {
    let flipped = flips(cpu, own, other, square);
    (other ^ flipped, own ^ flipped ^ 1 << square)
}

/// The square of a set that has `index` others below it, or 64 if there is none.
#[inline(always)]
pub(super) fn nth_square(cpu: Cpu, set: u64, index: usize) -> u32 {
    #[cfg(target_arch = "x86_64")]
    if let Some(found) = avx2::nth_square(cpu, set, index) {
        return found;
    }
    ones(set).nth(index).unwrap_or(64)
}

#[cfg_attr(target_arch = "x86_64", cold)]
fn portable_placements(own: u64, other: u64) -> u64 {
    let ends = on_every_axis(
        #[inline(always)]
        |(step, inner)| {
            let (up, down) = runs(own, other & inner, step);
            up << step | down >> step
        },
    );
    ends & !(own | other)
}

#[cfg_attr(target_arch = "x86_64", cold)]
fn portable_flips(own: u64, other: u64, square: u32) -> u64 {
    on_every_axis(
        #[inline(always)]
        |(step, inner)| {
            let (up, down) = runs(1 << square, other & inner, step);
            let up = if up << step & own != 0 { up } else { 0 };
            up | if down >> step & own != 0 { down } else { 0 }
        },
    )
}

/// The union over the axes. Neither this nor `runs` loops, as a build for size would not unroll.
#[inline(always)]
fn on_every_axis(squares: impl Fn((u32, u64)) -> u64) -> u64 {
    squares(AXES[0]) | squares(AXES[1]) | squares(AXES[2]) | squares(AXES[3])
}

/// The unbroken runs of `discs` that begin next to `starts`, towards higher and lower bits.
/// A run has at most six: two are found singly, and the rest in pairs.
#[inline(always)]
fn runs(starts: u64, discs: u64, step: u32) -> (u64, u64) {
    let (pairs_up, pairs_down) = (discs & discs << step, discs & discs >> step);
    let (mut up, mut down) = (starts << step & discs, starts >> step & discs);
    up |= up << step & discs;
    down |= down >> step & discs;
    up |= up << (2 * step) & pairs_up;
    down |= down >> (2 * step) & pairs_down;
    (up | up << (2 * step) & pairs_up, down | down >> (2 * step) & pairs_down)
}

/// The squares left and right of a set.
#[inline(always)]
pub(super) const fn beside(set: u64) -> u64 {
    (set & !FILE_H) << 1 | (set & !FILE_A) >> 1
}

/// The squares one row from a set.
#[inline(always)]
pub(super) const fn above_or_below(set: u64) -> u64 {
    set << 8 | set >> 8
}

/// The squares that touch a set, diagonals included.
#[inline(always)]
pub(super) const fn around(set: u64) -> u64 {
    beside(set) | above_or_below(set | beside(set))
}

/// The quarters of the board that hold an odd number of `empty` squares. Whoever plays there first
/// can expect the last move there too.
#[inline(always)]
pub(super) fn odd_quadrants(empty: u64) -> u64 {
    let if_odd = |quadrant: u64| quadrant * u64::from((empty & quadrant).count_ones() & 1);
    if_odd(QUADRANTS[0]) | if_odd(QUADRANTS[1]) | if_odd(QUADRANTS[2]) | if_odd(QUADRANTS[3])
}

/// Whether `square` lies in one of the [`odd_quadrants`].
#[inline(always)]
pub(super) fn in_odd_quadrant(empty: u64, square: u32) -> bool {
    let quadrant = QUADRANTS[0] << (square & 0o44);
    (empty & quadrant).count_ones() & 1 == 1
}

#[cfg(test)]
mod tests {
    use counterplay_core::Rng;

    use super::*;

    /// The rule as it is written: walk in eight directions over the other side's discs.
    fn flips_by_walking(own: u64, other: u64, square: u32) -> u64 {
        let bit = |x: i32, y: i32| match (x, y) {
            (0..8, 0..8) => 1 << (8 * y + x),
            _ => 0,
        };
        let mut flipped = 0;
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            let (mut x, mut y, mut run) = (square as i32 % 8 + dx, square as i32 / 8 + dy, 0);
            while bit(x, y) & other != 0 {
                run |= bit(x, y);
                (x, y) = (x + dx, y + dy);
            }
            flipped |= if bit(x, y) & own != 0 { run } else { 0 };
        }
        flipped
    }

    #[test]
    fn vector_and_portable_versions_follow_the_rule() {
        let mut rng = Rng::new(1);
        for round in 0..4_000 {
            // Boards that are nearly all one colour hold the longest runs.
            let filled = (0..=round % 3).fold(0, |set, _| set | rng.bits());
            let own = (0..=round % 4).fold(filled, |set, _| set & rng.bits());
            let other = filled & !own;
            for cpu in [Cpu::detect(), Cpu::baseline()] {
                let mut legal = 0;
                for square in ones(!filled) {
                    let flipped = flips_by_walking(own, other, square);
                    assert_eq!(flips(cpu, own, other, square), flipped, "{own:x} {other:x}");
                    legal |= u64::from(flipped != 0) << square;
                }
                assert_eq!(placements(cpu, own, other), legal, "{own:x} {other:x}");
                for (index, square) in ones(legal).chain([64]).enumerate() {
                    assert_eq!(nth_square(cpu, legal, index), square);
                }
            }
        }
    }
}
