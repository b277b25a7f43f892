//! Chained Lin-Kernighan search: improve a tour by chains of reversals until none helps, kick it
//! with a double bridge, improve it again, and keep the result unless it is longer. A search that is
//! stuck keeps some longer ones. An asymmetric problem has chains of swaps instead of reversals.

use std::collections::VecDeque;

use counterplay_core::{Budget, Meter, Rng, Stop};

use super::Cities;
use super::assignment::{Assignment, MOST_ASSIGNED};
use super::construction::{instant_tour, nearest_neighbour_tour};
use super::neighbours::{self, Neighbours};
use super::or_opt::SwapChain;
use super::tour::{ArrayTour, Segment};
use crate::search::memory_of;

/// How many reversals are tried at the first links of a chain; later links try one.
const BREADTH: [usize; 2] = [5, 3];
const LONGEST_CHAIN: usize = 12;
/// A longer segment is reversed only for a sure gain, since it takes time in proportion.
const LONGEST_TRIAL: usize = 1000;
/// Steps among neighbours between the cuts of a kick.
const KICK_WALK: usize = 30;
const KICKS_PER_CITY: usize = 20;
const ASYMMETRIC_KICKS_PER_CITY: usize = 200;
const MOST_KICKS: usize = 30_000;
const BYTES_PER_CITY: usize = 320;

/// The best tour that a search came to.
pub(super) struct Found {
    pub(super) tour: Vec<usize>,
    pub(super) stop: Stop,
    pub(super) is_shortest: bool,
}

/// `improved` is shown the first tour and each shorter one.
pub(super) fn search(
    cities: &Cities,
    seed: u64,
    stops_by_itself: bool,
    meter: &mut Meter,
    improved: &mut dyn FnMut(&[usize]),
) -> Found {
    let count = cities.count;
    if count <= 3 {
        let (one, other) = (Vec::from_iter(0..count), Vec::from_iter((0..count).rev()));
        let tour = if cities.length(&other) < cities.length(&one) { other } else { one };
        return Found { tour, stop: Stop::Finished, is_shortest: true };
    }
    // The first tour costs no nodes, so that a node limit always leaves a fair one.
    let mut limits = meter.budget().rest();
    limits.nodes = None;
    let prepared = match count * BYTES_PER_CITY > memory_of(&limits) {
        true => Err(Stop::Memory),
        false => LinKernighan::new(cities, &mut Budget::start(&limits).meter()),
    };
    let mut search = match prepared {
        Ok(search) => search,
        Err(stop) => {
            let tour = instant_tour(cities);
            improved(&tour);
            return Found { tour, stop, is_shortest: false };
        }
    };
    let kicks = match (stops_by_itself, cities.is_symmetric) {
        (false, _) => usize::MAX,
        (true, true) => (KICKS_PER_CITY * count).min(MOST_KICKS),
        (true, false) => (ASYMMETRIC_KICKS_PER_CITY * count).min(MOST_KICKS),
    };
    let stop = search.chain_kicks(kicks, &mut Rng::new(seed), meter, improved).err();
    let is_shortest = search.bound == Some(cities.length(&search.tour.cities));
    let stop = stop.filter(|_| !is_shortest).unwrap_or(Stop::Finished);
    Found { tour: search.tour.cities, stop, is_shortest }
}

struct LinKernighan<'a> {
    cities: &'a Cities,
    neighbours: Neighbours,
    /// For an asymmetric problem: the dual value of entering each city, and a length that no tour
    /// is below.
    entering: Vec<i64>,
    bound: Option<u64>,
    tour: ArrayTour,
    /// The cities whose don't-look bit is off: their edges changed since a chain began there.
    queue: VecDeque<usize>,
    queued: Vec<bool>,
    /// For each link of the current chain: its loose end, the city joined to that, the new end.
    links: Vec<[usize; 3]>,
    /// The best gain of closing the chain so far, and the links that it takes.
    best: (i64, usize),
}

impl<'a> LinKernighan<'a> {
    fn new(cities: &'a Cities, meter: &mut Meter) -> Result<Self, Stop> {
        let is_assigned = !cities.is_symmetric && cities.count <= MOST_ASSIGNED;
        let assignment = is_assigned.then(|| Assignment::new(cities, meter)).transpose()?;
        let entering = assignment.as_ref().map_or(vec![0; cities.count], |it| it.entering.clone());
        let neighbours = match cities.is_symmetric {
            true => neighbours::find(cities, meter)?,
            false => neighbours::successors(cities, &entering, meter)?,
        };
        let tour = ArrayTour::new(match &assignment {
            Some(assignment) => assignment.patched(cities),
            None => nearest_neighbour_tour(cities, &neighbours, meter)?,
        });
        Ok(Self {
            cities,
            neighbours,
            entering,
            bound: assignment.map(|assignment| assignment.cost),
            queue: tour.cities.clone().into(),
            queued: vec![true; cities.count],
            tour,
            links: Vec::new(),
            best: (0, 0),
        })
    }

    #[inline(always)]
    fn distance(&self, a: usize, b: usize) -> i64 {
        self.cities.distance(a, b).into()
    }

    fn chain_kicks(
        &mut self,
        kicks: usize,
        rng: &mut Rng,
        meter: &mut Meter,
        improved: &mut dyn FnMut(&[usize]),
    ) -> Result<(), Stop> {
        improved(&self.tour.cities);
        self.descend(&mut 0, meter, &mut *improved)?;
        let (count, mut length) = (self.cities.count, self.cities.length(&self.tour.cities) as i64);
        // The shortest tour is copied only when a longer one is kept.
        let (mut shortest, mut copy, mut idle, mut finished) = (length, None, 0, Ok(()));
        for _ in 0..kicks {
            if self.bound == Some(shortest as u64) {
                break;
            }
            finished = finished.and_then(|()| meter.tick());
            if finished.is_err() {
                break;
            }
            self.tour.settle();
            let mut gain = self.kick(rng);
            finished = self.descend(&mut gain, meter, |_| {});
            idle = if gain > 0 && idle < KICKS_PER_CITY * count { 0 } else { idle + 1 };
            if idle > KICKS_PER_CITY * count {
                // Stuck: a kick for each city is kept, whatever it costs.
                idle %= (KICKS_PER_CITY + 1) * count;
            } else if gain < 0 {
                self.tour.rewind(0);
                gain = 0;
            }
            length -= gain;
            if length < shortest {
                (shortest, copy) = (length, None);
                improved(&self.tour.cities);
            }
            if idle >= KICKS_PER_CITY * count {
                copy.get_or_insert_with(|| self.tour.cities.clone());
            }
        }
        if let Some(copy) = copy {
            self.tour = ArrayTour::new(copy);
        }
        finished
    }

    fn wake(&mut self, city: usize) {
        if !std::mem::replace(&mut self.queued[city], true) {
            self.queue.push_back(city);
        }
    }

    /// Applies chains until no waiting city has one that gains, adding to `gain`.
    fn descend(
        &mut self,
        gain: &mut i64,
        meter: &mut Meter,
        mut gained: impl FnMut(&[usize]),
    ) -> Result<(), Stop> {
        while let Some(anchor) = self.queue.pop_front() {
            meter.tick()?;
            self.queued[anchor] = false;
            let won = match self.cities.is_symmetric {
                true => self.chain_reversals(anchor),
                false => self.chain_swaps(anchor),
            };
            if won > 0 {
                *gain += won;
                gained(&self.tour.cities);
            }
        }
        Ok(())
    }

    /// Applies a chain from `anchor` if one gains, and returns the gain, as `chain_swaps` does.
    fn chain_reversals(&mut self, anchor: usize) -> i64 {
        for loose in [true, false].map(|forwards| self.tour.beside(anchor, forwards)) {
            let age = self.tour.age();
            self.best = (0, 0);
            self.extend(anchor, loose, self.distance(anchor, loose));
            if let (won @ 1.., links) = self.best {
                self.tour.rewind(age + links);
                (0..3 * links).for_each(|at| self.wake(self.links[at / 3][at % 3]));
                self.links.clear();
                self.wake(anchor);
                return won;
            }
        }
        0
    }

    fn chain_swaps(&mut self, anchor: usize) -> i64 {
        let (cities, neighbours, entering) = (self.cities, &self.neighbours, &self.entering);
        let (chain, mut touched) = (SwapChain { cities, neighbours, entering }, Vec::new());
        let won = chain.improve(&mut self.tour, anchor, &mut touched);
        touched.into_iter().for_each(|city| self.wake(city));
        won
    }

    /// Without the edge from `anchor` to `loose`, the tour is a path that is shorter than the tour
    /// was by `saved`. Joins `loose` to a neighbour and cuts beside that, which gives a new loose
    /// end. If some chain gains, its reversals are left in place.
    fn extend(&mut self, anchor: usize, loose: usize, saved: i64) {
        let forwards = self.tour.beside(anchor, true) == loose;
        let (options, count) = self.options(anchor, loose, saved, forwards);
        for &(change, joined, end) in &options[..count] {
            let (age, segment) = (self.tour.age(), self.tour.between(loose, end, forwards));
            let gain = saved + change - self.distance(end, anchor);
            if gain > self.best.0 {
                self.best = (gain, self.links.len() + 1);
            } else if segment.len > LONGEST_TRIAL {
                continue;
            }
            self.tour.reverse(segment);
            self.links.push([loose, joined, end]);
            if self.links.len() < LONGEST_CHAIN {
                self.extend(anchor, end, saved + change);
            }
            if self.best.0 > 0 {
                return;
            }
            self.links.pop();
            self.tour.rewind(age);
        }
    }

    /// The links that save most, best first: the saving, the city joined, and the new loose end.
    #[inline]
    fn options(
        &self,
        anchor: usize,
        loose: usize,
        saved: i64,
        forwards: bool,
    ) -> ([(i64, usize, usize); BREADTH[0]], usize) {
        let breadth = BREADTH.get(self.links.len()).copied().unwrap_or(1);
        let (mut options, mut count) = ([(i64::MIN, 0, 0); BREADTH[0]], 0);
        for &(joined, cost) in
            self.neighbours[loose].iter().take_while(|near| near.1 < saved - self.best.0)
        {
            let end = self.tour.beside(joined, !forwards);
            let was_added =
                |&[a, b, _]: &[usize; 3]| (a, b) == (joined, end) || (a, b) == (end, joined);
            if joined == anchor || end == loose || self.links.iter().any(was_added) {
                continue;
            }
            let mut option = (self.distance(joined, end) - cost, joined, end);
            for kept in &mut options[..breadth] {
                if option.0 > kept.0 {
                    std::mem::swap(kept, &mut option);
                }
            }
            count = (count + 1).min(breadth);
        }
        (options, count)
    }

    /// Cuts the tour at four cities near each other and turns A B C D into A D C B, which chains of
    /// reversals seldom undo. Returns the gain, which is usually below zero.
    fn kick(&mut self, rng: &mut Rng) -> i64 {
        let count = self.cities.count;
        let mut city = rng.below(count);
        let mut cuts = [0; 4].map(|_| {
            for _ in 0..KICK_WALK {
                city = self.neighbours[city][rng.below(self.neighbours[city].len())].0;
            }
            self.tour.place(city)
        });
        cuts.sort_unstable();
        let mut parts = [0, 1, 2, 3].map(|at| Segment {
            start: cuts[at],
            len: (cuts[(at + 1) % 4] + count - cuts[at]) % count,
        });
        if parts.iter().any(|part| part.len == 0) {
            return 0;
        }
        // The longest part stays where it is.
        let longest = (0..4).max_by_key(|&at| parts[at].len).unwrap_or(0);
        parts.rotate_left(longest);
        let firsts = parts.map(|part| self.tour.cities[part.start]);
        let lasts = parts.map(|part| self.tour.cities[(part.start + part.len - 1) % count]);
        parts[1..].iter().for_each(|&part| self.tour.reverse(part));
        self.tour.reverse(Segment { start: parts[1].start, len: count - parts[0].len });
        firsts.into_iter().chain(lasts).for_each(|city| self.wake(city));
        let joints = |shift: usize| {
            (0..4).map(|at| self.distance(lasts[at], firsts[(at + shift) % 4])).sum::<i64>()
        };
        joints(1) - joints(3)
    }
}
