//! A report in words and pictures.

use std::rc::Rc;
use std::time::Duration;

use counterplay_core::Stop;
use counterplay_core::notation::printable;

use super::puzzle::retrace;
use super::{Puzzle, Sight, SightObserver, Sketch, Step};
use crate::show::picture::Picture;
use crate::show::terminal::Terminal;
use crate::show::{amount, counted, grouped, shortened};
use crate::{Algorithm, Event, Outcome, Report, Search, Solution};

/// Solutions that the text of an exhaustive search shows.
const MOST_SHOWN: usize = 10;

type Retrace<'a> = dyn Fn(&Search, &mut SightObserver) + 'a;

/// A [`Report`] on a bundled puzzle, with names for states.
#[non_exhaustive]
pub struct Answer<'a> {
    /// The algorithm that ran.
    pub algorithm: Algorithm,
    /// How it came out.
    pub outcome: Outcome,
    /// What the best solution costs.
    pub cost: Option<f64>,
    /// Its moves; on a graph or a tour, the places visited, beginning with the start.
    pub steps: Vec<Step>,
    /// Whether it is proven that no solution is cheaper.
    pub optimal: bool,
    /// How many solutions an exhaustive search met.
    pub solutions: Option<u64>,
    /// The steps and cost of those that it listed.
    pub listed: Vec<(Vec<Step>, f64)>,
    /// States expanded.
    pub expanded: u64,
    /// The most states held at once.
    pub stored: u64,
    /// Time taken.
    pub elapsed: Duration,
    /// Why it ended.
    pub stop: Stop,
    obstacle: Option<String>,
    title: String,
    moves: usize,
    /// What stands between two steps on one line.
    joint: &'static str,
    /// Empty unless the puzzle has a map.
    free_cells: &'a [bool],
    draw_text: Box<dyn Fn(Terminal) -> String + 'a>,
    /// Draws the solution up to this number of moves.
    draw_picture: Box<dyn Fn(usize) -> Picture + 'a>,
    retrace: Box<Retrace<'a>>,
}

impl<'a> Answer<'a> {
    pub(super) fn new<P: Puzzle>(
        puzzle: &'a P,
        algorithm: Algorithm,
        report: Report<P::State, f64>,
    ) -> Self {
        let named = |found: &Solution<_, f64>| (puzzle.steps(&found.path), tidy(found.cost));
        let (steps, cost) = report.best.as_ref().map(named).unzip();
        let start = || puzzle.starts().into_iter().take(1).collect();
        let path: Rc<Vec<_>> = Rc::new(report.best.map_or_else(start, |best| best.path));
        let (drawn, retraced) = (path.clone(), path.clone());
        Answer {
            algorithm,
            outcome: report.outcome,
            cost,
            steps: steps.unwrap_or_default(),
            optimal: report.optimal,
            solutions: report.solutions,
            listed: report.listed.iter().map(named).collect(),
            expanded: report.expanded,
            stored: report.stored,
            elapsed: report.elapsed,
            stop: report.stop,
            obstacle: report.obstacle,
            title: puzzle.title(),
            moves: path.len().saturating_sub(1),
            joint: if P::STEPS_ARE_PLACES { " → " } else { ", " },
            free_cells: puzzle.free_cells(),
            draw_text: Box::new(move |terminal| puzzle.text(&path, terminal)),
            draw_picture: Box::new(move |moves| {
                puzzle.picture(&drawn[..drawn.len().min(moves + 1)])
            }),
            retrace: Box::new(move |search, observer| retrace(puzzle, &retraced, search, observer)),
        }
    }

    /// The number of moves in the best solution.
    pub fn moves(&self) -> Option<usize> {
        self.cost.map(|_| self.moves)
    }

    /// The result in a sentence, such as `Solved in 26 steps, which is optimal`.
    pub fn verdict(&self) -> String {
        let limit = match self.stop {
            Stop::Cancelled => "it was cancelled".to_owned(),
            Stop::Nodes => "the node limit was reached".to_owned(),
            stop => format!("the {stop} limit was reached"),
        };
        let Some(cost) = self.cost else {
            return match (self.outcome, &self.obstacle) {
                (_, Some(obstacle)) => format!("Unsolvable: {obstacle}"),
                (Outcome::Unsolvable, _) => "Unsolvable: no goal can be reached".to_owned(),
                (Outcome::GaveUp, _) => "Gave up; a solution may still exist".to_owned(),
                _ => format!("Not solved: {limit}"),
            };
        };
        let moves = self.moves;
        let mut verdict = format!("Solved in {}", counted(moves as u64, "step"));
        if cost != moves as f64 {
            verdict += &format!(" at a cost of {}", amount(cost));
        }
        verdict += if self.optimal { ", which is optimal" } else { ", not proven optimal" };
        if self.stop == Stop::Finished { verdict } else { format!("{verdict}; {limit}") }
    }

    /// The solution step by step, for a terminal of this width. The verdict is not part of it.
    pub fn text(&self, columns: usize, colour: bool) -> String {
        let terminal = Terminal { columns: columns.max(20), colour };
        let mut text = (self.draw_text)(terminal);
        if let Some(tally) = self.tally() {
            text += &format!("\n{tally}\n");
        }
        for (steps, cost) in self.listed.iter().take(MOST_SHOWN) {
            let line = format!("{:>8}  {}", amount(*cost), steps.join(self.joint));
            text += &(shortened(&printable(&line), terminal.columns) + "\n");
        }
        let shown = self.listed.len().min(MOST_SHOWN) as u64;
        match self.solutions {
            Some(all) if shown > 0 && all > shown => {
                text + &format!("{:8}  and {} more\n", "", grouped(all - shown))
            }
            _ => text,
        }
    }

    /// The solution as an SVG document in the shape of a slide.
    pub fn svg(&self) -> String {
        let tally = self.tally().map_or(String::new(), |tally| format!(" · {tally}"));
        let work = format!("{}, {} expanded", self.algorithm, grouped(self.expanded));
        let subtitle = format!("{}{tally} · {work}", self.verdict());
        (self.draw_picture)(self.moves).slide(&self.title, &subtitle)
    }

    /// For a maze or a grid, the map with the route on it. A cell is one unit wide.
    pub fn map(&self) -> Option<Sketch> {
        (!self.free_cells.is_empty()).then(|| (self.draw_picture)(self.moves).into_sketch())
    }

    /// The same without the route, and whether each cell is free, row by row.
    #[doc(hidden)]
    pub fn bare_map(&self) -> Option<(Sketch, &[bool])> {
        let cells = Some(self.free_cells).filter(|cells| !cells.is_empty())?;
        Some(((self.draw_picture)(0).into_sketch(), cells))
    }

    /// Tells of each state of the solution as `search` opened it. Local search has no such states.
    #[doc(hidden)]
    pub fn retrace(&self, search: &Search, observer: &mut dyn FnMut(Event<'_, Sight<'_>, f64>)) {
        if self.cost.is_some() && self.algorithm != Algorithm::Local {
            (self.retrace)(search, observer);
        }
    }

    fn tally(&self) -> Option<String> {
        let extent = if self.stop == Stop::Finished { "in all" } else { "so far" };
        self.solutions.map(|count| format!("{} {extent}", counted(count, "solution")))
    }
}

/// Rounds away the noise of float sums, so that 0.1 and 0.2 make 0.3.
fn tidy(cost: f64) -> f64 {
    if cost.fract() == 0.0 { cost } else { format!("{cost:.13e}").parse().unwrap_or(cost) }
}
