//! The assignment relaxation of an asymmetric problem: each city gets a successor of its own, at the
//! least cost, but they may form several loops. No tour is shorter.

use counterplay_core::{Meter, Stop};

use super::Cities;

/// The time grows with the cube of the cities, at worst.
pub(super) const MOST_ASSIGNED: usize = 1000;

pub(super) struct Assignment {
    next: Vec<usize>,
    pub(super) cost: u64,
    /// The dual values of leaving and of entering each city. No distance is below their sum.
    pub(super) leaving: Vec<i64>,
    pub(super) entering: Vec<i64>,
}

impl Assignment {
    /// By the Hungarian method, with a shortest augmenting path for each of at least two cities.
    pub(super) fn new(cities: &Cities, meter: &mut Meter) -> Result<Assignment, Stop> {
        let count = cities.count;
        let (mut leaving, mut entering) = (vec![0; count], vec![0; count]);
        let (mut next, mut previous) = (vec![0; count], vec![None; count]);
        for root in 0..count {
            meter.tick()?;
            // For entering each city: the least reduced cost of a path, and the city that it leaves.
            let mut ways = vec![(i64::MAX, root); count];
            let (mut open, mut closed) = (Vec::from_iter(0..count), Vec::new());
            let (mut from, mut reach) = (root, 0);
            let mut end = loop {
                let mut nearest = ((i64::MAX, true), 0);
                for (at, &to) in open.iter().enumerate() {
                    let reduced =
                        i64::from(cities.distance(from, to)) - leaving[from] - entering[to];
                    if to != from && reach + reduced < ways[to].0 {
                        ways[to] = (reach + reduced, from);
                    }
                    nearest = nearest.min(((ways[to].0, previous[to].is_some()), at));
                }
                let to = open.swap_remove(nearest.1);
                reach = ways[to].0;
                let Some(holder) = previous[to] else { break to };
                closed.push((holder, to));
                from = holder;
            };
            leaving[root] += reach;
            for (holder, to) in closed {
                leaving[holder] += reach - ways[to].0;
                entering[to] -= reach - ways[to].0;
            }
            loop {
                let from = ways[end].1;
                previous[end] = Some(from);
                end = std::mem::replace(&mut next[from], end);
                if from == root {
                    break;
                }
            }
        }
        let cost = (0..count).map(|city| u64::from(cities.distance(city, next[city]))).sum();
        Ok(Assignment { next, cost, leaving, entering })
    }

    /// Karp's patching: joins the loops, longest first, by the cheapest exchange of two successors.
    pub(super) fn patched(&self, cities: &Cities) -> Vec<usize> {
        let mut next = self.next.clone();
        let distance = |from: usize, to: usize| i64::from(cities.distance(from, to));
        let mut joined: Vec<usize> = Vec::new();
        for members in loops(&next) {
            let pairs = joined.iter().flat_map(|&a| members.iter().map(move |&b| (a, b)));
            let added = |&(a, b): &(usize, usize)| {
                distance(a, next[b]) + distance(b, next[a])
                    - distance(a, next[a])
                    - distance(b, next[b])
            };
            if let Some((a, b)) = pairs.min_by_key(added) {
                next.swap(a, b);
            }
            joined.extend(members);
        }
        loops(&next).concat()
    }
}

/// The cities of each loop in order, the longest loop first.
fn loops(next: &[usize]) -> Vec<Vec<usize>> {
    let (mut seen, mut loops) = (vec![false; next.len()], Vec::new());
    for first in 0..next.len() {
        let round = std::iter::successors(Some(first), |&city| Some(next[city]));
        loops.push(Vec::from_iter(
            round.take_while(|&city| !std::mem::replace(&mut seen[city], true)),
        ));
    }
    loops.retain(|members| !members.is_empty());
    loops.sort_by_key(|members| std::cmp::Reverse(members.len()));
    loops
}
