//! Jonker and Volgenant's transformation of an asymmetric problem into a symmetric one.
//!
//! Each city becomes an entrance and an exit, and a tour must use the edge between them. The only
//! other edges go from an exit to an entrance.

use counterplay_core::{Meter, Stop};

use super::Cities;
use super::assignment::Assignment;
use super::constraints::{Constraints, Edge};
use super::exact::{self, Subproblem};
use super::one_tree::SCALE;

/// Improves `best` until no tour is shorter.
pub(super) fn prove(
    cities: &Cities,
    best: &mut Vec<usize>,
    meter: &mut Meter,
    memory: usize,
) -> Result<(), Stop> {
    let (count, ends) = (cities.count, 2 * cities.count);
    let memory = memory.checked_sub(ends * ends * (1 + size_of::<u32>())).ok_or(Stop::Memory)?;
    // Penalties from the assignment make the first bound at least as high as its own.
    let Assignment { entering, leaving, .. } = Assignment::new(cities, meter)?;
    let penalties = entering.iter().chain(&leaving).map(|dual| -dual * SCALE).collect();
    let (mut matrix, mut constraints) = (vec![0; ends * ends], Constraints::new(ends));
    for from in 0..count {
        for to in 0..count {
            let (exit, distance) = (count + from, cities.distance(from, to));
            (matrix[exit * ends + to], matrix[to * ends + exit]) = (distance, distance);
            constraints.set(from, to, Edge::Banned);
            constraints.set(exit, count + to, Edge::Banned);
        }
        constraints.set(from, count + from, Edge::Required);
    }
    let mut tour: Vec<_> = best.iter().flat_map(|&city| [city, count + city]).collect();
    let (doubled, all) = (Cities::listed(ends, matrix), Subproblem { constraints, penalties });
    let outcome = exact::prove_within(&doubled, all, &mut tour, meter, memory);
    if tour[1] != count + tour[0] {
        tour.reverse();
    }
    *best = tour.into_iter().filter(|&end| end < count).collect();
    outcome
}

#[cfg(test)]
mod tests {
    use counterplay_core::{Budget, Limits, Rng};

    use super::{Assignment, Cities, prove};

    /// From a poor tour, as a good one would hide a bound that prunes too much.
    #[test]
    fn finds_the_best_tour_by_itself() {
        let (mut rng, budget) = (Rng::new(1), Budget::start(&Limits::none()));
        for count in (4..20).cycle().take(48) {
            let distance = |at| if at % (count + 1) == 0 { 0 } else { rng.below(99) as u32 };
            let cities = Cities::listed(count, (0..count * count).map(distance).collect());
            let mut tour = Vec::from_iter(0..count);
            prove(&cities, &mut tour, &mut budget.meter(), usize::MAX).unwrap();
            let found = cities.short_tour(0, &Limits::none()).best.unwrap().cost;
            assert_eq!(cities.length(&tour), found);
            tour.sort_unstable();
            assert_eq!(tour, Vec::from_iter(0..count));

            // Duals that are feasible and add up to its cost prove that the assignment is least.
            let Assignment { cost, leaving, entering, .. } =
                Assignment::new(&cities, &mut budget.meter()).unwrap();
            assert_eq!(leaving.iter().chain(&entering).sum::<i64>(), cost as i64);
            for (a, b) in (0..count * count).map(|at| (at / count, at % count)) {
                assert!(a == b || leaving[a] + entering[b] <= cities.distance(a, b).into());
            }
        }
    }
}
