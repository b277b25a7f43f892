//! Chains for an asymmetric problem, after Kanellakis and Papadimitriou. A reversal would change the
//! length of all that it turns round, so each link is the 3-opt move that swaps two segments.

use super::Cities;
use super::neighbours::Neighbours;
use super::tour::{ArrayTour, Segment};

const LONGEST_CHAIN: usize = 6;

pub(super) struct SwapChain<'a> {
    pub(super) cities: &'a Cities,
    pub(super) neighbours: &'a Neighbours,
    /// Taken off each way into a city. All tours change alike, but partial gains mean more.
    pub(super) entering: &'a [i64],
}

/// With `a → a2 … b → b2 … c → c2`, the tour becomes `a → b2 … c → a2 … b → c2`.
#[derive(Clone, Copy)]
struct Swap {
    /// What has been saved, without the way from `c` to `a2`.
    saved: i64,
    b: usize,
    c: usize,
}

impl SwapChain<'_> {
    #[inline(always)]
    fn cost(&self, from: usize, to: usize) -> i64 {
        i64::from(self.cities.distance(from, to)) - self.entering[to]
    }

    /// Looks for a chain that begins by cutting the tour after `a`. If one gains, it stays in
    /// place, and `touched` has the cities whose edges changed.
    pub(super) fn improve(
        &self,
        tour: &mut ArrayTour,
        mut a: usize,
        touched: &mut Vec<usize>,
    ) -> i64 {
        let (age, a2) = (tour.age(), tour.beside(a, true));
        let (mut saved, mut settled) = (self.cost(a, a2), Vec::new());
        for _ in 0..LONGEST_CHAIN {
            let (mut closing, mut open) = (None::<(i64, Swap)>, None::<Swap>);
            self.each_swap(tour, a, saved, &settled, |swap| {
                let gain = swap.saved - self.cost(swap.c, a2);
                if gain > closing.map_or(0, |best| best.0) {
                    closing = Some((gain, swap));
                }
                open = open.filter(|best| best.saved >= swap.saved).or(Some(swap));
            });
            let Some(swap) = closing.map(|best| best.1).or(open) else { break };
            let ends = [a, swap.b, swap.c];
            touched.extend(ends.into_iter().flat_map(|end| [end, tour.beside(end, true)]));
            swap_segments(tour, ends);
            if let Some((gain, _)) = closing {
                return gain;
            }
            settled.extend([a, swap.b]);
            (a, saved) = (swap.c, swap.saved);
        }
        touched.clear();
        tour.rewind(age);
        0
    }

    /// The swaps at `a` that still save something at each step, and cut after no `settled` city.
    #[inline]
    fn each_swap(
        &self,
        tour: &ArrayTour,
        a: usize,
        saved: i64,
        settled: &[usize],
        mut visit: impl FnMut(Swap),
    ) {
        let a2 = tour.beside(a, true);
        for &(b2, cost) in self.neighbours[a].iter().take_while(|near| near.1 < saved) {
            let b = tour.beside(b2, false);
            if b2 == a2 || settled.contains(&b) {
                continue;
            }
            let saved = saved - cost + self.cost(b, b2);
            for &(c2, cost) in self.neighbours[b].iter().take_while(|near| near.1 < saved) {
                let c = tour.beside(c2, false);
                if tour.steps(a2, c2) > tour.steps(a2, b2) && !settled.contains(&c) {
                    visit(Swap { saved: saved - cost + self.cost(c, c2), b, c });
                }
            }
        }
    }
}

/// Cuts after three cities, which are in the tour's order. Swapping any two of the three segments
/// makes the same tour, so the longest stays.
fn swap_segments(tour: &mut ArrayTour, ends: [usize; 3]) {
    let mut parts = [0, 1, 2].map(|at| Segment {
        start: tour.place(tour.beside(ends[at], true)),
        len: tour.steps(ends[at], ends[(at + 1) % 3]),
    });
    let longest = (0..3).max_by_key(|&at| parts[at].len).unwrap_or(0);
    parts.rotate_left(longest);
    tour.reverse(parts[1]);
    tour.reverse(parts[2]);
    tour.reverse(Segment { start: parts[1].start, len: parts[1].len + parts[2].len });
}
