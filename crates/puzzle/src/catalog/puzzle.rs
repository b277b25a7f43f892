//! What a bundled puzzle adds to a problem: names, pictures, and the searches that suit it.

use std::borrow::Cow;

use counterplay_core::Result;

use super::erased::{self, AnyState};
use super::sight::{Sight, SightObserver, StateView};
use crate::observer::Unobserved;
use crate::search::{MainLoop, frontier};
use crate::show::picture::{INK, Picture};
use crate::show::storyboard;
use crate::show::terminal::Terminal;
use crate::{Algorithm, Cost, Event, Node, Problem, Report, Search};

/// The name of a move, or of a place on a route.
pub type Step = Cow<'static, str>;

pub(crate) type Searched<P> = Result<Report<<P as Problem>::State, f64>>;

/// A problem that can name and draw its solutions. A path to draw is never empty; without a
/// solution it is one start. Where a method takes the state `before`, that is the same at a start.
pub(crate) trait Puzzle: Problem + Sized + 'static {
    /// Whether the steps name places and begin with the start, rather than name moves.
    const STEPS_ARE_PLACES: bool = false;

    fn title(&self) -> String;

    /// The fastest algorithm whose answers are optimal here.
    fn default_algorithm(&self) -> Algorithm {
        Algorithm::AStar
    }

    /// An algorithm that fits beside the general ones.
    fn special_algorithm(&self) -> Option<Algorithm> {
        None
    }

    /// The algorithm to watch if none is named.
    fn watched_algorithm(&self) -> Algorithm {
        self.default_algorithm()
    }

    /// The algorithm's loop, if it pays to compile it for this puzzle. All other searches, and
    /// all that are observed, share one [erased] copy.
    fn specialized(algorithm: Algorithm) -> Option<MainLoop<Self>> {
        algorithm.keeps_frontier().then_some(frontier::search)
    }

    /// Searches, by a tuned solver if there is one for this algorithm.
    fn search(&self, search: &Search, observer: Option<&mut SightObserver>) -> Searched<Self> {
        general_search(self, search, observer)
    }

    fn state_name(&self, state: &Self::State) -> String;

    /// The name of a move, or else of the place that it reaches.
    fn step(&self, _before: &Self::State, after: &Self::State) -> Step {
        self.state_name(after).into()
    }

    fn steps(&self, path: &[Self::State]) -> Vec<Step> {
        let first = usize::from(!Self::STEPS_ARE_PLACES);
        (first..path.len()).map(|at| self.step(&path[at.saturating_sub(1)], &path[at])).collect()
    }

    /// The move in a few characters, above its frame.
    fn caption(&self, before: &Self::State, after: &Self::State) -> String {
        self.step(before, after).into()
    }

    /// A state as lines of text.
    fn lines(&self, _before: &Self::State, state: &Self::State, _: Terminal) -> Vec<String> {
        vec![self.state_name(state)]
    }

    /// A state as a picture whose size is the same for every state.
    fn frame(&self, _before: &Self::State, state: &Self::State) -> Picture {
        let mut picture = Picture::new(600.0, 20.0);
        picture.text((300.0, 10.0), 14.0, INK, &self.state_name(state));
        picture
    }

    /// Whether a frame is small enough to show to an observer, and says more than the name.
    fn has_sketches(&self) -> bool {
        !Self::STEPS_ARE_PLACES
    }

    /// Where a state lies in the [`picture`](Self::picture), if that is a map in units of cells.
    fn cell(&self, _state: &Self::State) -> Option<(u16, u16)> {
        None
    }

    /// Whether each cell of that map is free, row by row.
    fn free_cells(&self) -> &[bool] {
        &[]
    }

    fn text(&self, path: &[Self::State], terminal: Terminal) -> String {
        storyboard::text(&Frames(self, path), terminal)
    }

    fn picture(&self, path: &[Self::State]) -> Picture {
        storyboard::picture(&Frames(self, path))
    }

    /// The instance in the form that `--file` reads, if it was generated.
    fn generated(&self) -> Option<String> {
        None
    }
}

/// Implements [`Problem`], but for the estimate, by the problem of type `$inner` in a field.
macro_rules! delegate_problem {
    ($field:ident: $inner:ty) => {
        type State = <$inner as Problem>::State;
        type Cost = <$inner as Problem>::Cost;

        fn starts(&self) -> Vec<Self::State> {
            self.$field.starts()
        }

        #[inline]
        fn is_goal(&self, state: &Self::State) -> bool {
            self.$field.is_goal(state)
        }

        #[inline]
        fn successors(&self, state: &Self::State, out: &mut Vec<(Self::State, Self::Cost)>) {
            self.$field.successors(state, out);
        }

        fn is_admissible(&self) -> bool {
            self.$field.is_admissible()
        }

        fn obstacle(&self) -> Option<String> {
            self.$field.obstacle()
        }

        fn is_tree(&self) -> bool {
            self.$field.is_tree()
        }

        fn heap_bytes(&self, state: &Self::State) -> usize {
            self.$field.heap_bytes(state)
        }
    };
}
pub(crate) use delegate_problem;

pub(crate) fn general_search<P: Puzzle>(
    puzzle: &P,
    search: &Search,
    observer: Option<&mut SightObserver>,
) -> Searched<P> {
    match (observer, P::specialized(search.algorithm)) {
        (None, Some(main_loop)) => Ok(search.run(puzzle, Unobserved, main_loop)?.with_real_costs()),
        (None, None) => erased::search(puzzle, search, None),
        (Some(observer), _) => {
            erased::search(puzzle, search, Some(&mut forward(puzzle, AnyState::get, observer)))
        }
    }
}

/// The states of a path, as a storyboard.
pub(crate) struct Frames<'a, P: Puzzle>(pub(crate) &'a P, pub(crate) &'a [P::State]);

impl<P: Puzzle> storyboard::Frames for Frames<'_, P> {
    fn count(&self) -> usize {
        self.1.len()
    }

    fn caption(&self, at: usize) -> String {
        self.0.caption(&self.1[at - 1], &self.1[at])
    }

    fn lines(&self, at: usize, terminal: Terminal) -> Vec<String> {
        self.0.lines(&self.1[at.saturating_sub(1)], &self.1[at], terminal)
    }

    fn frame(&self, at: usize) -> Picture {
        self.0.frame(&self.1[at.saturating_sub(1)], &self.1[at])
    }
}

struct Transition<'a, P: Puzzle> {
    puzzle: &'a P,
    before: Option<&'a P::State>,
    state: &'a P::State,
}

impl<P: Puzzle> StateView for Transition<'_, P> {
    fn name(&self) -> String {
        self.puzzle.state_name(self.state)
    }

    fn sketch(&self) -> Option<Picture> {
        let before = self.before.unwrap_or(self.state);
        self.puzzle.has_sketches().then(|| self.puzzle.frame(before, self.state))
    }

    fn step(&self) -> Option<String> {
        let has_moves = !P::STEPS_ARE_PLACES && self.cell().is_none();
        Some(self.puzzle.step(self.before.filter(|_| has_moves)?, self.state).into())
    }

    fn cell(&self) -> Option<(u16, u16)> {
        self.puzzle.cell(self.state)
    }
}

/// Tells of each state of `path` as `search` would open it.
pub(super) fn retrace<P: Puzzle>(
    puzzle: &P,
    path: &[P::State],
    search: &Search,
    observer: &mut SightObserver,
) {
    let (mut g, mut before, mut successors) = (0.0, None, Vec::new());
    for (depth, state) in (0..).zip(path) {
        if let Some(before) = before {
            successors.clear();
            puzzle.successors(before, &mut successors);
            let ways = successors.iter().filter(|(next, _)| next == state);
            g += ways.fold(f64::INFINITY, |least, (_, cost)| least.min(cost.to_f64()));
        }
        let h = search.algorithm.uses_estimate().then(|| puzzle.estimate(state));
        let (id, h) = (u64::from(depth), h.flatten().map(Cost::to_f64));
        let (parent, f) = (id.checked_sub(1), search.priority(depth, g, h.unwrap_or(0.0)));
        let sight = Sight(&Transition { puzzle, before, state });
        observer(Event::Opened(Node { id, parent, state: &sight, depth, g, h, f }));
        before = Some(state);
    }
}

/// An observer of a search that passes each event on as one about a [`Sight`]. `unwrap` gives the
/// puzzle's state for the search's.
pub(crate) fn forward<'a, P: Puzzle, S: Clone, C: Cost>(
    puzzle: &'a P,
    unwrap: fn(&S) -> &P::State,
    observer: &'a mut SightObserver,
) -> impl FnMut(Event<'_, S, C>) {
    let mut expanded = None;
    move |event| {
        let (state, has_parent) = match &event {
            Event::Round { bound } => return observer(Event::Round { bound: *bound }),
            Event::Opened(node) => (node.state, node.parent.is_some()),
            Event::Skipped { parent, state, .. } => (*state, parent.is_some()),
            Event::Expanded(node) | Event::Dropped(node, _) | Event::Goal(node) => {
                (node.state, false)
            }
        };
        if matches!(event, Event::Expanded(_)) {
            expanded = Some(state.clone());
        }
        let before = expanded.as_ref().filter(|_| has_parent).map(unwrap);
        let transition = Transition { puzzle, before, state: unwrap(state) };
        observer(event.map_state(&Sight(&transition), Cost::to_f64));
    }
}
