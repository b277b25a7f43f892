//! N-tuple tables: each group of features looks up one weight, and the value is their sum.

use counterplay_core::features::Layout;
use counterplay_core::{Error, Result};

use crate::row::{Changes, Chunk, chunks_for};

/// Indices are worked out this many at a time, in vector registers.
const LANES: usize = 32;
/// Up to this many, reading all features is quicker than finding those that changed.
const FEW_FEATURES: usize = 24;
const MOST_WEIGHTS: usize = 1 << 28;
const MOST_TUPLES: usize = 512;

/// Where in the tables a row's weights are. A tuple and its mirror images share one table.
#[derive(Clone, Debug)]
pub struct Tuples {
    /// The indices for a row of zeros.
    origins: Vec<[u32; LANES]>,
    /// For each chunk of the row and each group of lanes, what one more of a feature adds.
    strides: Vec<[Strides; 64]>,
    lookups: usize,
    weights: usize,
    features: usize,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
struct Strides([u32; LANES]);

impl Strides {
    #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
    #[inline(always)]
    fn add_to(&self, sums: &mut [u32; LANES], times: u32) {
        for (sum, stride) in sums.iter_mut().zip(&self.0) {
            *sum = sum.wrapping_add(times.wrapping_mul(*stride));
        }
    }

    /// Written out, since a build for size neither unrolls a loop nor makes vector code.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    #[allow(unsafe_code)]
    #[inline(always)]
    fn add_to(&self, sums: &mut [u32; LANES], times: u32) {
        use std::arch::wasm32::{u32x4_add, u32x4_mul, u32x4_splat, v128};
        use std::mem::transmute;

        // SAFETY: both types are 128 bytes, of which every pattern is valid.
        let [old, strides] = unsafe { transmute::<_, [[v128; 8]; 2]>([*sums, self.0]) };
        macro_rules! added {
            ($($at:literal)*) => {
                [$(u32x4_add(old[$at], u32x4_mul(u32x4_splat(times), strides[$at]))),*]
            };
        }
        // SAFETY: as above.
        *sums = unsafe { transmute::<[v128; 8], [u32; LANES]>(added!(0 1 2 3 4 5 6 7)) };
    }
}

/// The last row, and its indices.
#[derive(Clone, Debug)]
pub struct TupleCursor {
    row: Vec<Chunk>,
    indices: Vec<[u32; LANES]>,
}

impl Tuples {
    /// The tables for a valid layout's tuples.
    pub fn new(layout: &Layout) -> Result<Tuples> {
        if !(1..=MOST_TUPLES).contains(&layout.tuples.len()) {
            return Err(Error::bad_spec(format!("a model has 1 to {MOST_TUPLES} tuples")));
        }
        let (mut lookups, mut weights) = (Vec::new(), 0usize);
        for (tuple, images) in layout.tuples.iter().zip(images(layout)) {
            lookups.extend(images.into_iter().map(|image| (weights as u32, image)));
            let sizes = tuple.iter().map(|&feature| layout.features[feature].values());
            weights = weights.saturating_add(sizes.fold(1, usize::saturating_mul));
        }
        if weights > MOST_WEIGHTS {
            let fault = format!("these tuples need more than {MOST_WEIGHTS} weights; shorten them");
            return Err(Error::bad_spec(fault));
        }
        let (groups, features) = (lookups.len().div_ceil(LANES), layout.features.len());
        let mut origins = vec![[0; LANES]; groups];
        let mut strides = vec![[Strides([0; LANES]); 64]; groups * features.div_ceil(64)];
        for (at, (origin, tuple)) in lookups.iter().enumerate() {
            let (group, lane, mut stride) = (at / LANES, at % LANES, 1);
            origins[group][lane] = *origin;
            for &feature in tuple {
                strides[feature / 64 * groups + group][feature % 64].0[lane] += stride;
                stride *= layout.features[feature].values() as u32;
            }
        }
        Ok(Tuples { origins, strides, lookups: lookups.len(), weights, features })
    }

    /// The number of weights in all tables.
    pub fn weights(&self) -> usize {
        self.weights
    }

    /// The number of weights that one position adds up.
    #[inline(always)]
    pub fn lookups(&self) -> usize {
        self.lookups
    }

    /// A cursor at the row of zeros.
    pub fn cursor(&self) -> TupleCursor {
        TupleCursor { row: chunks_for(self.features), indices: self.origins.clone() }
    }

    /// Moves the cursor to `row`, and gives the index of each of its weights.
    #[inline(always)]
    pub fn indices<'a>(&self, cursor: &'a mut TupleCursor, row: &[Chunk]) -> &'a [u32] {
        if self.features <= FEW_FEATURES {
            for (group, indices) in cursor.indices.iter_mut().enumerate() {
                let (mut sums, strides) = (self.origins[group], &self.strides[group]);
                // Over a plain range, the compiler would vectorise across features and not lanes.
                for feature in Changes::first(self.features) {
                    strides[feature].add_to(&mut sums, row[0][feature].into());
                }
                *indices = sums;
            }
            return &cursor.indices.as_flattened()[..self.lookups];
        }
        let mut strides = self.strides.iter();
        for (old, new) in cursor.row.iter_mut().zip(row) {
            let changes = Changes::between(old, new);
            for (indices, strides) in cursor.indices.iter_mut().zip(&mut strides) {
                let mut sums = *indices;
                for feature in changes {
                    let more = u32::from(new[feature]).wrapping_sub(u32::from(old[feature]));
                    strides[feature].add_to(&mut sums, more);
                }
                *indices = sums;
            }
            *old = *new;
        }
        &cursor.indices.as_flattened()[..self.lookups]
    }
}

/// Each tuple's mirror images. Those that cover the same features in another order make the value
/// exactly symmetric, and are kept only while they cost no further group of lanes.
fn images(layout: &Layout) -> Vec<Vec<Vec<usize>>> {
    let distinct = |tuple: &Vec<usize>, same: fn(&[usize], &[usize]) -> bool| {
        let mut images = vec![tuple.clone()];
        for symmetry in &layout.symmetries {
            let image: Vec<_> = tuple.iter().map(|&feature| symmetry[feature]).collect();
            if !images.iter().any(|known| same(known, &image)) {
                images.push(image);
            }
        }
        images
    };
    let all: Vec<_> = layout.tuples.iter().map(|tuple| distinct(tuple, |a, b| a == b)).collect();
    if all.iter().map(Vec::len).sum::<usize>() <= LANES {
        return all;
    }
    let same_features = |a: &[usize], b: &[usize]| a.iter().all(|feature| b.contains(feature));
    layout.tuples.iter().map(|tuple| distinct(tuple, same_features)).collect()
}

#[cfg(test)]
mod tests {
    use counterplay_core::Rng;
    use counterplay_core::features::Feature;

    use super::*;

    #[test]
    fn indices_equal_those_of_the_plain_formula() {
        check_board(4);
        check_board(9);
    }

    fn check_board(side: usize) {
        let (mut rng, cells) = (Rng::new(1), side * side);
        let tuples = (0..side).map(|k| [k, 2 * k + side, cells - 1 - k]);
        let layout = Layout::new(vec![Feature::Kind(5); cells]);
        let layout = layout.with_grid_symmetries(side, side).with_tuples(tuples);
        let tables = Tuples::new(&layout).unwrap();
        let (mut cursor, mut row) = (tables.cursor(), chunks_for(cells));
        for _ in 0..200 {
            for _ in 0..rng.below(30) {
                row.as_flattened_mut()[rng.below(cells)] = rng.below(5) as u8;
            }
            let mut plain = Vec::new();
            for (table, images) in (0..).zip(images(&layout)) {
                let digit =
                    |index, &feature: &usize| index * 5 + u32::from(row.as_flattened()[feature]);
                plain.extend(images.iter().map(|image| image.iter().rfold(table, digit)));
            }
            assert_eq!(tables.indices(&mut cursor, &row), plain);
        }
    }
}
