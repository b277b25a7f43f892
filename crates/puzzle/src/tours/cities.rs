//! Cities, and the distances between them.

use counterplay_core::{Error, Result};

use super::metric::Metric;

pub(super) const MOST_CITIES: usize = 200_000;
/// Keeps every distance within 32 bits.
pub(super) const FARTHEST: f64 = 5e8;

/// Cities, numbered from 0, and the whole-number distances between them.
#[derive(Clone, Debug)]
pub struct Cities {
    pub(super) name: String,
    pub(super) count: usize,
    /// Empty if the distances are only listed.
    pub(super) coordinates: Vec<[f64; 3]>,
    pub(super) metric: Metric,
    /// Every distance, or empty if they are worked out each time.
    pub(super) matrix: Vec<u32>,
    pub(super) is_symmetric: bool,
    /// Where to draw each city, with y upwards; empty if unknown.
    pub(super) layout: Vec<(f64, f64)>,
}

impl Cities {
    /// Up to 200,000 points in the plane, at straight-line distances rounded to whole numbers.
    pub fn from_points(points: &[(f64, f64)]) -> Result<Cities> {
        let in_range = |&(x, y): &(f64, f64)| x.abs() <= FARTHEST && y.abs() <= FARTHEST;
        if !(1..=MOST_CITIES).contains(&points.len()) || !points.iter().all(in_range) {
            let wanted = format!("1 to {MOST_CITIES} cities, with coordinates within ±{FARTHEST}");
            return Err(Error::bad_position(format!("a tour needs {wanted}")));
        }
        Ok(Self::placed(points.iter().map(|&(x, y)| [x, y, 0.0]).collect(), Metric::Euclidean))
    }

    pub(super) fn placed(coordinates: Vec<[f64; 3]>, metric: Metric) -> Cities {
        let count = coordinates.len();
        let layout = coordinates.iter().map(|&point| metric.on_paper(point)).collect();
        let mut cities =
            Cities { count, coordinates, metric, layout, ..Cities::listed(0, Vec::new()) };
        if count <= if metric == Metric::Geographic { 1000 } else { 300 } {
            let all = (0..count * count).map(|at| cities.distance(at / count, at % count));
            cities.matrix = all.collect();
        }
        cities
    }

    /// `matrix` has a row for the ways from each city, with 0 for the way to itself.
    pub(super) fn listed(count: usize, matrix: Vec<u32>) -> Cities {
        let is_mirrored = |a: usize| (0..a).all(|b| matrix[a * count + b] == matrix[b * count + a]);
        let is_symmetric = (0..count).all(is_mirrored);
        let (name, coordinates, layout) = Default::default();
        Cities { name, count, coordinates, metric: Metric::Listed, matrix, is_symmetric, layout }
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The distance from `a` to `b`.
    ///
    /// # Panics
    /// May panic if there is no such city.
    #[inline]
    pub fn distance(&self, a: usize, b: usize) -> u32 {
        match self.matrix.get(a * self.count + b) {
            Some(&distance) => distance,
            None if a == b => 0,
            None => self.metric.between(self.coordinates[a], self.coordinates[b]),
        }
    }

    pub(super) fn length(&self, tour: &[usize]) -> u64 {
        let legs = tour.iter().zip(tour.iter().cycle().skip(1));
        legs.map(|(&a, &b)| u64::from(self.distance(a, b))).sum()
    }
}
