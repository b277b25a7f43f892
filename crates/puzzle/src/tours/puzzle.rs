//! Tours in the catalog, where the general algorithms build them a city at a time.

use counterplay_core::spec::Spec;
use counterplay_core::{Error, Result, Stop};

use super::Cities;
use crate::catalog::{
    Inputs, Instance, Puzzle, Searched, Sight, SightObserver, StateView, Step, general_search,
};
use crate::show::picture::{BLUE, GREY, ORANGE, Picture, STAGE, Spot, fitted};
use crate::show::terminal::Terminal;
use crate::show::{grouped, shortened};
use crate::{Algorithm, Event, Node, Problem, Report, Search};

/// Up to here a proof takes seconds at most, so it is the default.
const MOST_PROVEN: usize = 60;
const DEFAULT_ASYMMETRIC_NODES: u64 = 500_000;
const MOST_GENERAL: usize = u128::BITS as usize;
/// Up to here A* is quick.
const MOST_WATCHED: usize = 16;
const MOST_SKETCHED: usize = 1000;
const MOST_NUMBERED: usize = 60;
const MOST_PRINTED: usize = 2000;

pub(crate) fn load(spec: &mut Spec, inputs: &Inputs) -> Result<Vec<Instance>> {
    spec.finish()?;
    Ok(vec![Instance::new(Salesman(inputs.needed_file("a TSPLIB problem", Cities::parse)?))])
}

struct Salesman(Cities);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Visit {
    city: usize,
    /// The cities still to go to; city 0, the way home, comes last.
    ahead: u128,
}

impl Salesman {
    fn members(&self, set: u128) -> impl Iterator<Item = usize> {
        (0..self.0.count).filter(move |city| set >> city & 1 == 1)
    }

    /// A small asymmetric problem with many ties can take hours, which nobody should get unasked.
    fn prove(&self, search: &Search) -> Result<Report<usize, u64>> {
        let limits = &search.limits;
        if self.0.is_symmetric
            || !search.is_default
            || limits.time.is_some()
            || limits.nodes.is_some()
        {
            return self.0.shortest_tour(limits);
        }
        let report = self.0.shortest_tour(&limits.clone().with_nodes(DEFAULT_ASYMMETRIC_NODES))?;
        Ok(Report {
            stop: if report.stop == Stop::Nodes { Stop::Finished } else { report.stop },
            ..report
        })
    }

    fn observe_local(&self, search: &Search, observer: &mut SightObserver) -> Report<usize, u64> {
        let mut found = 0_u32;
        self.0.improve(search.seed, &search.limits, &mut |order| {
            let tour = Tour { cities: &self.0, order, number: found + 1 };
            let (id, g, state) = (u64::from(found), self.0.length(order) as f64, &Sight(&tour));
            let (parent, depth) = (id.checked_sub(1), found);
            let node = || Node { id, parent, state, depth, g, h: None, f: None };
            observer(Event::Opened(node()));
            observer(Event::Expanded(node()));
            found += 1;
        })
    }

    /// Where to draw each city: as the file says, or else round a circle in the order of the tour.
    fn spots(&self, path: &[Visit]) -> Vec<Spot> {
        let count = self.0.count;
        let mut spots: Vec<_> = self.0.layout.iter().map(|&(x, y)| (x, -y)).collect();
        if spots.is_empty() {
            let on_circle =
                |at: usize| (at as f64 * std::f64::consts::TAU / count as f64).sin_cos();
            spots = (0..count).map(on_circle).map(|(x, y)| (1.9 * x, -y)).collect();
            let tour = spots.clone();
            path.iter().zip(tour).for_each(|(visit, spot)| spots[visit.city] = spot);
        }
        fitted(&spots, 18.0)
    }
}

impl Problem for Salesman {
    type State = Visit;
    type Cost = u64;

    fn starts(&self) -> Vec<Visit> {
        vec![Visit { city: 0, ahead: u128::MAX >> MOST_GENERAL.saturating_sub(self.0.count) }]
    }

    fn is_goal(&self, visit: &Visit) -> bool {
        visit.ahead == 0
    }

    fn successors(&self, &Visit { city, ahead }: &Visit, out: &mut Vec<(Visit, u64)>) {
        let step = |next: usize| {
            (Visit { city: next, ahead: ahead ^ 1 << next }, self.0.distance(city, next).into())
        };
        out.extend(self.members(if ahead == 1 { 1 } else { ahead & !1 }).map(step));
    }

    /// The rest of the tour spans this city and those ahead, so it is no lighter than their lightest
    /// spanning tree, with each edge taken the shorter way.
    fn estimate(&self, visit: &Visit) -> Option<u64> {
        let mut outside: Vec<_> = self.members(visit.ahead).map(|city| (u32::MAX, city)).collect();
        let (mut newest, mut weight) = (visit.city, 0);
        loop {
            for (edge, city) in &mut outside {
                *edge =
                    self.0.distance(newest, *city).min(self.0.distance(*city, newest)).min(*edge);
            }
            let Some(at) = (0..outside.len()).min_by_key(|&at| outside[at]) else {
                return Some(weight);
            };
            let (edge, city) = outside.swap_remove(at);
            (newest, weight) = (city, weight + u64::from(edge));
        }
    }

    fn is_admissible(&self) -> bool {
        true
    }
}

impl Puzzle for Salesman {
    const STEPS_ARE_PLACES: bool = true;

    fn title(&self) -> String {
        let joint = if self.0.name.is_empty() { "" } else { ": " };
        let (count, name) = (grouped(self.0.count as u64), shortened(&self.0.name, 40));
        format!("A tour of {count} cities{joint}{name}")
    }

    fn default_algorithm(&self) -> Algorithm {
        if self.0.count <= MOST_PROVEN { Algorithm::BranchAndBound } else { Algorithm::Local }
    }

    fn special_algorithm(&self) -> Option<Algorithm> {
        Some(Algorithm::Local)
    }

    fn search(&self, search: &Search, observer: Option<&mut SightObserver>) -> Searched<Self> {
        let too_shallow = search.limits.depth.is_some_and(|depth| (depth as usize) < self.0.count);
        let tour = match (search.algorithm, observer) {
            (Algorithm::Local, None) => self.0.short_tour(search.seed, &search.limits),
            (Algorithm::Local, Some(observer)) => self.observe_local(search, observer),
            (Algorithm::BranchAndBound, None) if !too_shallow => self.prove(search)?,
            (_, observer) if self.0.count <= MOST_GENERAL => {
                return general_search(self, search, observer);
            }
            (algorithm, _) => {
                let message =
                    format!("{algorithm} takes at most {MOST_GENERAL} cities; use `local`");
                return Err(Error::unsupported(message));
            }
        };
        // Only the cities of a finished tour are ever looked at.
        Ok(tour.map(|city| Visit { city, ahead: 0 }).with_real_costs())
    }

    fn watched_algorithm(&self) -> Algorithm {
        if self.0.count <= MOST_WATCHED { Algorithm::AStar } else { Algorithm::Local }
    }

    fn state_name(&self, visit: &Visit) -> String {
        (visit.city + 1).to_string()
    }

    /// Each city once; the way home is understood.
    fn steps(&self, path: &[Visit]) -> Vec<Step> {
        path[..path.len() - 1].iter().map(|visit| (visit.city + 1).to_string().into()).collect()
    }

    fn text(&self, path: &[Visit], terminal: Terminal) -> String {
        let names = path.iter().take(MOST_PRINTED).map(|visit| (visit.city + 1).to_string());
        let more = (path.len() > MOST_PRINTED).then(|| "… (--json has every step)".to_owned());
        if path.len() == 1 { String::new() } else { terminal.wrap(names.chain(more), " → ") }
    }

    fn picture(&self, path: &[Visit]) -> Picture {
        let (spots, mut picture) = (self.spots(path), Picture::new(STAGE.0, STAGE.1));
        let pen = (40.0 / (self.0.count as f64).sqrt()).clamp(0.3, 3.0);
        picture.line(&path.iter().map(|visit| spots[visit.city]).collect::<Vec<_>>(), pen, ORANGE);
        // A number is written only where it would cover no other city.
        let has_room = |city: usize| {
            let is_clear = |other: usize| {
                (spots[city].0 - spots[other].0).hypot(spots[city].1 - spots[other].1) > 19.0
            };
            self.0.count <= MOST_NUMBERED
                && (0..spots.len()).all(|other| other == city || is_clear(other))
        };
        for (city, &spot) in spots.iter().enumerate() {
            match has_room(city) {
                true => picture.badge(spot, 11.0, BLUE, &(city + 1).to_string()),
                false => picture.disc(spot, 1.5 * pen, BLUE),
            }
        }
        if self.0.layout.is_empty() {
            let note =
                "The file gives distances only, so the cities stand in the order of the tour.";
            picture.text((STAGE.0 / 2.0, STAGE.1 / 2.0), 18.0, GREY, note);
        }
        picture
    }
}

/// A whole tour that local search has come to.
struct Tour<'a> {
    cities: &'a Cities,
    order: &'a [usize],
    number: u32,
}

impl StateView for Tour<'_> {
    fn name(&self) -> String {
        format!("tour {}", self.number)
    }

    fn sketch(&self) -> Option<Picture> {
        let layout = &self.cities.layout;
        (1..=MOST_SKETCHED).contains(&layout.len()).then(|| {
            let round = self.order.iter().chain(self.order.first());
            let spots: Vec<_> = round.map(|&city| (layout[city].0, -layout[city].1)).collect();
            let mut picture = Picture::new(STAGE.0, STAGE.1);
            picture.line(&fitted(&spots, 18.0), 7.0, ORANGE);
            picture
        })
    }
}
