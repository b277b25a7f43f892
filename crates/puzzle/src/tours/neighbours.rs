//! Candidate lists for local search: each city's nearest neighbours, and its quadrant neighbours,
//! which keep clusters connected.

use counterplay_core::{Meter, Stop};

use super::Cities;
use super::metric::Metric;

const NEAREST: usize = 5;
const PER_QUADRANT: usize = 2;
const NEAREST_WITHOUT_A_MAP: usize = 12;

/// Each city's neighbours with their distances, nearest first.
pub(super) type Neighbours = Vec<Vec<(usize, i64)>>;

pub(super) fn find(cities: &Cities, meter: &mut Meter) -> Result<Neighbours, Stop> {
    let tree = KdTree::new(&cities.coordinates);
    // A flat map misjudges which cities are nearest on a globe or in space.
    let is_flat =
        cities.metric != Metric::Geographic && cities.coordinates.iter().all(|p| p[2] == 0.0);
    let scan = cities.coordinates.is_empty() || (!is_flat && cities.count <= 5000);
    let around = |city: usize| {
        meter.tick()?;
        let measured = |other: usize| (other, i64::from(cities.distance(city, other)));
        let mut found: Vec<_> = tree.around(city).into_iter().map(measured).collect();
        if scan {
            let wanted = if found.is_empty() { NEAREST_WITHOUT_A_MAP } else { NEAREST };
            found.extend(cheapest(cities, city, wanted, &|other| measured(other).1));
        }
        found.sort_unstable_by_key(|&(other, distance)| (distance, other));
        found.dedup();
        Ok(found)
    };
    (0..cities.count).map(around).collect()
}

/// For an asymmetric problem: the cheapest ways on from each city, less the value of `entering`.
pub(super) fn successors(
    cities: &Cities,
    entering: &[i64],
    meter: &mut Meter,
) -> Result<Neighbours, Stop> {
    let after = |city: usize| {
        meter.tick()?;
        let cost = |other: usize| i64::from(cities.distance(city, other)) - entering[other];
        let mut found = cheapest(cities, city, NEAREST_WITHOUT_A_MAP, &cost);
        found.sort_unstable_by_key(|&(other, cost)| (cost, other));
        Ok(found)
    };
    (0..cities.count).map(after).collect()
}

/// The `wanted` other cities of the least cost, with it, in no order.
fn cheapest(
    cities: &Cities,
    city: usize,
    wanted: usize,
    cost: &dyn Fn(usize) -> i64,
) -> Vec<(usize, i64)> {
    let others = (0..cities.count).filter(|&other| other != city);
    let mut others: Vec<_> = others.map(|other| (other, cost(other))).collect();
    if others.len() > wanted {
        // Ties go to the cities that follow this one, or all would pick the same few.
        others
            .select_nth_unstable_by_key(wanted, |&(other, cost)| (cost, other.wrapping_sub(city)));
    }
    others[..wanted.min(others.len())].to_vec()
}

/// A k-d tree in one array: the middle of each range splits it, by x and y in turn.
struct KdTree<'a> {
    points: &'a [[f64; 3]],
    order: Vec<usize>,
}

struct Query {
    city: usize,
    /// For each axis, whether only cities above (true) or below this one count.
    quadrant: Option<[bool; 2]>,
    wanted: usize,
    /// Squared distances and cities, nearest first.
    best: Vec<(f64, usize)>,
}

impl<'a> KdTree<'a> {
    fn new(points: &'a [[f64; 3]]) -> Self {
        fn split(points: &[[f64; 3]], order: &mut [usize], axis: usize) {
            if order.len() > 1 {
                let by_axis = |&a: &usize, &b: &usize| points[a][axis].total_cmp(&points[b][axis]);
                let (low, _, high) = order.select_nth_unstable_by(order.len() / 2, by_axis);
                split(points, low, 1 - axis);
                split(points, high, 1 - axis);
            }
        }
        let mut order: Vec<_> = (0..points.len()).collect();
        split(points, &mut order, 0);
        KdTree { points, order }
    }

    fn around(&self, city: usize) -> Vec<usize> {
        let quadrants = [[true, true], [true, false], [false, true], [false, false]];
        let queries = quadrants.map(|quadrant| (Some(quadrant), PER_QUADRANT));
        let answers =
            queries.into_iter().chain([(None, NEAREST)]).flat_map(|(quadrant, wanted)| {
                let mut query = Query { city, quadrant, wanted, best: Vec::new() };
                self.visit(&self.order, 0, [0.0; 2], &mut query);
                query.best
            });
        answers.map(|(_, other)| other).collect()
    }

    /// `gaps` holds how far the range lies from the city at least, along each axis.
    fn visit(&self, range: &[usize], axis: usize, gaps: [f64; 2], query: &mut Query) {
        let Some(&pivot) = range.get(range.len() / 2) else { return };
        let reach = query.best.get(query.wanted - 1).map_or(f64::MAX, |worst| worst.0);
        if gaps[0].powi(2) + gaps[1].powi(2) >= reach {
            return;
        }
        let offset = [0, 1].map(|axis| self.points[pivot][axis] - self.points[query.city][axis]);
        let squared = offset[0].powi(2) + offset[1].powi(2);
        let above = offset.map(|offset| offset > 0.0);
        if pivot != query.city && query.quadrant.is_none_or(|quadrant| quadrant == above) {
            query
                .best
                .insert(query.best.partition_point(|near| near.0 <= squared), (squared, pivot));
            query.best.truncate(query.wanted);
        }
        let (low, high) = (&range[..range.len() / 2], &range[range.len() / 2 + 1..]);
        let (near, far) = if above[axis] { (low, high) } else { (high, low) };
        self.visit(near, 1 - axis, gaps, query);
        if query.quadrant.is_none_or(|quadrant| quadrant[axis] == above[axis]) {
            let mut gaps = gaps;
            gaps[axis] = offset[axis].abs();
            self.visit(far, 1 - axis, gaps, query);
        }
    }
}
