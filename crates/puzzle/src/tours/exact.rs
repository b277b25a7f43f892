//! Branch and bound over 1-trees, with the branching rule of Volgenant and Jonker (1982).

use counterplay_core::{Meter, Stop};

use super::Cities;
use super::constraints::{Constraints, Edge};
use super::one_tree::{OneTree, SCALE, Weights};

/// For subgradient ascent: the step halves whenever `patience` trees bring no better bound.
#[derive(Clone, Copy)]
struct StepSchedule {
    first_step: f64,
    last_step: f64,
    patience: usize,
    trees: usize,
}

/// Subproblems start from their parent's penalties, which need little change.
const SUBPROBLEM_SCHEDULE: StepSchedule =
    StepSchedule { first_step: 1.0, last_step: 0.02, patience: 4, trees: 80 };
/// Keeps sums of penalties far from overflow.
const LARGEST_PENALTY: i64 = SCALE << 33;

/// The tours that keep to some constraints.
#[derive(Clone)]
pub(super) struct Subproblem {
    pub(super) constraints: Constraints,
    pub(super) penalties: Vec<i64>,
}

struct Incumbent<'a> {
    best: &'a mut Vec<usize>,
    length: i64,
}

/// Improves `best` until no tour is shorter. There are at least four cities.
pub(super) fn prove(
    cities: &Cities,
    best: &mut Vec<usize>,
    meter: &mut Meter,
    memory: usize,
) -> Result<(), Stop> {
    let (constraints, penalties) = (Constraints::new(cities.count), vec![0; cities.count]);
    prove_within(cities, Subproblem { constraints, penalties }, best, meter, memory)
}

/// The same for the tours of one subproblem.
pub(super) fn prove_within(
    cities: &Cities,
    all: Subproblem,
    best: &mut Vec<usize>,
    meter: &mut Meter,
    memory: usize,
) -> Result<(), Stop> {
    let count = cities.count;
    let mut incumbent = Incumbent { length: cities.length(best) as i64, best };
    let (patience, trees) = (count.clamp(30, 100), 200 * count);
    let mut schedule = StepSchedule { first_step: 2.0, last_step: 1e-4, patience, trees };
    let mut parts = vec![all];
    while let Some(mut part) = parts.pop() {
        // Beside the parts, two matrices of weights are alive at a time.
        if (parts.len() + 3 + 2 * size_of::<i64>()) * count * (count + size_of::<i64>()) > memory {
            return Err(Stop::Memory);
        } else if !part.constraints.propagate() {
            continue;
        }
        let weights = Weights::new(cities, &part.constraints);
        if let Some(tree) =
            incumbent.subgradient_ascent(&weights, &mut part.penalties, schedule, meter)?
        {
            let slack = incumbent.slack(&tree);
            weights.ban_by_reduced_cost(&tree, &part.penalties, slack, &mut part.constraints);
            branch(cities, part, &tree, &mut parts);
        }
        schedule = SUBPROBLEM_SCHEDULE;
    }
    Ok(())
}

impl Incumbent<'_> {
    /// How far the bound may rise while a shorter tour, by a whole unit, remains possible.
    fn slack(&self, tree: &OneTree) -> i64 {
        (self.length - 1) * SCALE - tree.bound
    }

    /// Raises the penalties of cities with too many edges and lowers those with too few. Returns
    /// the tree of the best bound, or `None` once the part is known to hold no shorter tour.
    fn subgradient_ascent(
        &mut self,
        weights: &Weights,
        penalties: &mut [i64],
        schedule: StepSchedule,
        meter: &mut Meter,
    ) -> Result<Option<OneTree>, Stop> {
        let (mut trial, mut direction) = (penalties.to_vec(), vec![0.0; penalties.len()]);
        let (mut best, mut step, mut idle) = (None::<OneTree>, schedule.first_step, 0);
        for _ in 0..schedule.trees {
            meter.tick()?;
            let Some(tree) = weights.lightest(&trial).filter(|tree| self.slack(tree) >= 0) else {
                return Ok(None);
            };
            if let Some(tour) = tree.as_tour() {
                (*self.best, self.length) = (tour, tree.bound / SCALE);
                return Ok(None);
            }
            // Some of the last direction is kept, which damps the zigzag between two trees.
            for (heading, degree) in direction.iter_mut().zip(&tree.degrees) {
                *heading = 0.6 * *heading + f64::from(degree - 2);
            }
            let norm = direction.iter().map(|heading| heading * heading).sum::<f64>().max(1.0);
            let gap = (self.slack(&tree) + SCALE) as f64;
            idle += 1;
            if best.as_ref().is_none_or(|best| tree.bound > best.bound) {
                penalties.copy_from_slice(&trial);
                (best, idle) = (Some(tree), 0);
            } else if idle >= schedule.patience {
                (step, idle) = (step / 2.0, 0);
            }
            if step < schedule.last_step {
                break;
            }
            for (penalty, heading) in trial.iter_mut().zip(&direction) {
                let change = (step * gap * heading / norm) as i64;
                *penalty = penalty.saturating_add(change).clamp(-LARGEST_PENALTY, LARGEST_PENALTY);
            }
        }
        Ok(best)
    }
}

/// Divides the tours of `part` at a city with too many edges in `tree`, so that no new part
/// contains that tree: its first free edge is out; or that is in and the second out; or both in.
fn branch(cities: &Cities, mut part: Subproblem, tree: &OneTree, parts: &mut Vec<Subproblem>) {
    let free_edges = |city: usize| {
        let is_free = |&other: &usize| part.constraints.row(city)[other] == Edge::Free;
        let mut others: Vec<_> = tree.neighbours(city).filter(is_free).collect();
        others.sort_by_key(|&other| std::cmp::Reverse(cities.distance(city, other)));
        others
    };
    // Deciding about long edges moves the bound most.
    let crowded = (0..cities.count).filter(|&city| tree.degrees[city] > 2);
    let longest =
        |&city: &usize| free_edges(city).first().map(|&other| cities.distance(city, other));
    let Some(city) = crowded.max_by_key(longest) else { return };
    let open = 2 - part.constraints.others(city, Edge::Required).count();
    for other in free_edges(city).into_iter().take(open) {
        let mut without = part.clone();
        without.constraints.set(city, other, Edge::Banned);
        parts.push(without);
        part.constraints.set(city, other, Edge::Required);
    }
    parts.push(part);
}

#[cfg(test)]
mod tests {
    use counterplay_core::{Budget, Limits, Rng};

    use super::{Cities, prove};

    /// Local search nearly always hands over the best tour, which would hide a bound that prunes
    /// too much. Here the search starts from a poor one.
    #[test]
    fn finds_the_best_tour_by_itself() {
        let (mut rng, budget) = (Rng::new(1), Budget::start(&Limits::none()));
        for count in (4..34).cycle().take(90) {
            let points: Vec<_> =
                (0..count).map(|_| (rng.below(99) as f64, rng.below(99) as f64)).collect();
            let (cities, mut tour) =
                (Cities::from_points(&points).unwrap(), Vec::from_iter(0..count));
            prove(&cities, &mut tour, &mut budget.meter(), usize::MAX).unwrap();
            assert_eq!(
                cities.length(&tour),
                cities.short_tour(0, &Limits::none()).best.unwrap().cost
            );
            tour.sort_unstable();
            assert_eq!(tour, Vec::from_iter(0..count));
        }
    }
}
