//! Routes through maps and mazes in the catalog.

use std::cell::RefCell;
use std::rc::Rc;

use super::drawing::{Overlay, directions};
use super::{JumpSearch, Length, Point, Route};
use crate::catalog::{
    Puzzle, Searched, SightObserver, Step, delegate_problem, forward, general_search,
};
use crate::show::picture::Picture;
use crate::show::terminal::Terminal;
use crate::{Algorithm, Problem, Search};

pub(super) enum Kind {
    /// With the search that all queries on the map share, if steps may be diagonal.
    Map(Option<Rc<RefCell<JumpSearch>>>),
    Maze {
        generated: bool,
    },
}

pub(super) struct Pathfinding {
    pub(super) route: Route,
    pub(super) kind: Kind,
}

impl Pathfinding {
    fn overlay<'a>(&'a self, path: &'a [Point]) -> Overlay<'a> {
        let Route { grid, starts, goals, .. } = &self.route;
        Overlay { grid, path, starts, goals }
    }
}

impl Problem for Pathfinding {
    delegate_problem!(route: Route);

    fn estimate(&self, point: &Point) -> Option<Length> {
        self.route.estimate(point)
    }
}

impl Puzzle for Pathfinding {
    fn title(&self) -> String {
        let Route { grid, starts, goals, .. } = &self.route;
        let size = format!("{} by {}", grid.width, grid.height);
        match self.kind {
            Kind::Map(_) => format!("Grid of {size}: from {} to {}", starts[0], goals[0]),
            Kind::Maze { .. } => format!("Maze of {size} cells"),
        }
    }

    fn default_algorithm(&self) -> Algorithm {
        self.special_algorithm().unwrap_or(Algorithm::AStar)
    }

    fn special_algorithm(&self) -> Option<Algorithm> {
        matches!(self.kind, Kind::Map(Some(_))).then_some(Algorithm::JumpPoint)
    }

    fn search(&self, search: &Search, observer: Option<&mut SightObserver>) -> Searched<Self> {
        let (Kind::Map(Some(jumper)), Algorithm::JumpPoint) = (&self.kind, search.algorithm) else {
            return general_search(self, search, observer);
        };
        let (start, goal) = (self.route.starts[0], self.route.goals[0]);
        let mut forward = observer.map(|observer| forward(self, |point| point, observer));
        let observer = forward.as_mut().map(|forward| forward as _);
        Ok(jumper.borrow_mut().watch(start, goal, &search.limits, observer)?.with_real_costs())
    }

    fn has_sketches(&self) -> bool {
        false
    }

    fn cell(&self, point: &Point) -> Option<(u16, u16)> {
        Some((point.x, point.y))
    }

    fn free_cells(&self) -> &[bool] {
        &self.route.grid.free
    }

    fn state_name(&self, point: &Point) -> String {
        point.to_string()
    }

    fn step(&self, before: &Point, after: &Point) -> Step {
        before.step_to(*after).into()
    }

    fn text(&self, path: &[Point], terminal: Terminal) -> String {
        self.overlay(path).text(terminal) + &directions(path, terminal)
    }

    fn picture(&self, path: &[Point]) -> Picture {
        self.overlay(path).picture()
    }

    fn generated(&self) -> Option<String> {
        matches!(self.kind, Kind::Maze { generated: true }).then(|| maze_text(&self.route))
    }
}

fn maze_text(Route { grid, starts, goals, .. }: &Route) -> String {
    let letter = |point: Point| match grid.is_free(point) {
        true if starts.contains(&point) => 'S',
        true if goals.contains(&point) => 'G',
        true => '.',
        false => '#',
    };
    let row = |y| (0..grid.width as u16).map(move |x| letter(Point::new(x, y))).chain(['\n']);
    (0..grid.height as u16).flat_map(row).collect()
}
