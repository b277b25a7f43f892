//! The cells of all stages as one graph, and the shortest ways through it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::OnceLock;

use super::names::spoken;

pub(super) const FAR: u32 = u32::MAX;
/// How many cells a voice carries out of doors.
const EARSHOT: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Map {
    pub(crate) stages: Vec<Stage>,
    pub(crate) cells: Vec<Cell>,
    pub(crate) spots: Vec<Spot>,
    /// A row for each cell, of its distance from each spot: a decision reads one row.
    distances: Vec<u32>,
    /// By spot, once somebody has walked there: for each cell, the next one on the way.
    ways: Vec<OnceLock<Vec<u32>>>,
}

#[derive(Debug)]
pub(crate) struct Stage {
    pub(crate) name: String,
    /// Of its top left cell, in the picture of the town.
    pub(crate) at: [usize; 2],
    pub(crate) width: usize,
    pub(crate) cells: Range<usize>,
    pub(crate) outdoors: bool,
    /// Each with a cell in it.
    pub(crate) rooms: Vec<(String, usize)>,
}

#[derive(Debug)]
pub(crate) struct Cell {
    /// One of `#`, `~`, a space, `.`, `,` and `+`.
    pub(crate) ground: char,
    pub(crate) stage: usize,
    pub(crate) room: Option<usize>,
    /// A walk may begin or end on an object, and never crosses one.
    pub(crate) is_furnished: bool,
    pub(crate) neighbours: Vec<usize>,
}

/// An object where it stands.
#[derive(Debug)]
pub(crate) struct Spot {
    pub(crate) object: usize,
    pub(crate) stage: usize,
    pub(crate) cell: usize,
    pub(super) span: Range<usize>,
}

impl Cell {
    pub(crate) fn is_walkable(&self) -> bool {
        matches!(self.ground, '.' | ',' | '+')
    }
}

impl Map {
    /// Fills the table of distances by a breadth-first search from each spot.
    pub(super) fn measure(&mut self) {
        let count = self.spots.len();
        self.ways = vec![OnceLock::new(); count];
        self.distances = vec![FAR; self.cells.len() * count];
        for (at, spot) in self.spots.iter().enumerate() {
            self.distances[spot.cell * count + at] = 0;
            let mut open = VecDeque::from([(spot.cell, 0)]);
            while let Some((cell, steps)) = open.pop_front() {
                for &next in &self.cells[cell].neighbours {
                    if self.distances[next * count + at] == FAR {
                        self.distances[next * count + at] = steps + 1;
                        open.extend((!self.cells[next].is_furnished).then_some((next, steps + 1)));
                    }
                }
            }
        }
    }

    pub(crate) fn steps(&self, cell: usize, spot: usize) -> Option<u64> {
        let steps = *self.distances.get(cell * self.spots.len() + spot)?;
        (steps != FAR).then_some(steps.into())
    }

    /// The cells of a shortest way, without the first.
    #[inline]
    pub(crate) fn way(&self, cell: usize, spot: usize) -> impl Iterator<Item = usize> {
        let (mut cell, next) = (
            cell,
            self.ways[spot].get_or_init(|| {
                let next = |cell| self.towards(cell, spot).map_or(FAR, |next| next as u32);
                (0..self.cells.len()).map(next).collect()
            }),
        );
        std::iter::from_fn(move || {
            cell = Some(next[cell]).filter(|&next| next != FAR)? as usize;
            Some(cell)
        })
    }

    /// The nearest of these spots, and the steps to it.
    #[inline]
    pub(crate) fn nearest(
        &self,
        cell: usize,
        spots: impl Iterator<Item = usize>,
    ) -> Option<(usize, u64)> {
        let row = &self.distances[cell * self.spots.len()..];
        let least =
            spots.fold(u64::MAX, |least, spot| least.min(u64::from(row[spot]) << 32 | spot as u64));
        (least >> 32 != u64::from(FAR)).then_some((least as u32 as usize, least >> 32))
    }

    fn towards(&self, cell: usize, spot: usize) -> Option<usize> {
        let nearer = self.steps(cell, spot)?.checked_sub(1)?;
        let leads_on = |&next: &usize| {
            self.steps(next, spot) == Some(nearer)
                && (nearer == 0 || !self.cells[next].is_furnished)
        };
        self.cells[cell].neighbours.iter().copied().find(leads_on)
    }

    /// Whether two cells are side by side, in one room, or within earshot out of doors.
    pub(crate) fn are_near(&self, one: usize, other: usize) -> bool {
        let ([x, y], [other_x, other_y]) = (self.position(one), self.position(other));
        let apart = x.abs_diff(other_x).max(y.abs_diff(other_y));
        let (one, other) = (&self.cells[one], &self.cells[other]);
        let is_outdoors = self.stages[one.stage].outdoors;
        let shares_place = if is_outdoors { apart <= EARSHOT } else { one.room == other.room };
        one.stage == other.stage && (apart <= 1 || shares_place)
    }

    /// Where the `nth` resident of a home starts: on its objects in reading order, or on its floor.
    pub(super) fn waking_place(&self, home: usize, nth: usize) -> Option<usize> {
        let cells = self.stages.get(home)?.cells.clone();
        let furnished = cells.clone().filter(|&cell| self.cells[cell].is_furnished).nth(nth);
        furnished.or_else(|| cells.into_iter().find(|&cell| self.cells[cell].is_walkable()))
    }

    /// In the picture of the town.
    pub(crate) fn position(&self, cell: usize) -> [usize; 2] {
        let stage = &self.stages[self.cells[cell].stage];
        let at = cell - stage.cells.start;
        [stage.at[0] + at % stage.width, stage.at[1] + at / stage.width]
    }

    pub(crate) fn place_name(&self, cell: usize) -> String {
        let stage = &self.stages[self.cells[cell].stage];
        let room = self.cells[cell].room.map(|room| format!(", {}", stage.rooms[room].0));
        spoken(&format!("{}{}", stage.name, room.unwrap_or_default()))
    }
}
