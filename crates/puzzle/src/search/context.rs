//! What every algorithm does the same way: counting, checking costs, and telling the observer.

use counterplay_core::{Budget, Error, ErrorKind, Meter, Stop};

use crate::observer::Observer;
use crate::{Algorithm, Cost, Event, Node, Problem, Reason, Search, Solution};

/// Why a search breaks off.
pub(crate) enum Halt {
    Limit(Stop),
    Fault(Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Halt::Limit(stop)
    }
}

/// How an algorithm ends of its own accord.
pub(crate) enum Termination<S> {
    Found(Vec<S>),
    /// Nothing is left to try.
    Exhausted,
    GaveUp,
}

pub(crate) type Ended<P> = Result<Termination<<P as Problem>::State>, Halt>;
pub(super) type Steps<P> = Vec<(<P as Problem>::State, <P as Problem>::Cost)>;

/// A search node without its state.
#[derive(Clone, Copy)]
pub(super) struct NodeInfo<C> {
    pub(super) id: u64,
    pub(super) parent: Option<u64>,
    pub(super) depth: u32,
    pub(super) g: C,
    pub(super) h: C,
}

/// What an exhaustive search has met.
pub(super) struct Solutions<S, C> {
    pub(super) count: u64,
    pub(super) best: Option<Solution<S, C>>,
    pub(super) listed: Vec<Solution<S, C>>,
}

pub(crate) struct Context<'a, P: Problem + ?Sized, W> {
    pub(super) problem: &'a P,
    pub(super) search: &'a Search,
    pub(super) meter: Meter<'a>,
    pub(super) memory: usize,
    pub(super) stored: usize,
    pub(super) solutions: Solutions<P::State, P::Cost>,
    /// Whether the depth limit hid a state.
    pub(super) cut_off: bool,
    /// Whether a path was too costly for the cost type.
    pub(super) overflowed: bool,
    /// Whether all steps seen cost the same, which makes the fewest steps the cheapest.
    pub(super) uniform_costs: bool,
    /// Whether some estimate was above zero, and so may have been too high.
    pub(super) used_heuristic: bool,
    first_cost: Option<P::Cost>,
    informed: bool,
    deepest: u32,
    observer: W,
}

impl<'a, P: Problem + ?Sized, W: Observer<P::State, P::Cost>> Context<'a, P, W> {
    pub(super) fn new(problem: &'a P, search: &'a Search, budget: &'a Budget, observer: W) -> Self {
        use Algorithm::{BreadthFirst, IterativeDeepening};
        Context {
            problem,
            search,
            meter: budget.meter(),
            memory: super::options::memory_of(&search.limits),
            stored: 0,
            solutions: Solutions { count: 0, best: None, listed: Vec::new() },
            cut_off: false,
            overflowed: false,
            uniform_costs: matches!(search.algorithm, BreadthFirst | IterativeDeepening),
            used_heuristic: false,
            first_cost: None,
            informed: search.algorithm.uses_estimate(),
            deepest: search.limits.depth.unwrap_or(u32::MAX - 1),
            observer,
        }
    }

    /// The starts, as steps that cost nothing from nowhere.
    pub(super) fn starts(&self) -> Steps<P> {
        self.problem.starts().into_iter().map(|start| (start, P::Cost::ZERO)).collect()
    }

    /// Counts a node, and puts its successors in `out`.
    #[inline(always)]
    pub(super) fn expand(
        &mut self,
        state: &P::State,
        info: NodeInfo<P::Cost>,
        out: &mut Steps<P>,
    ) -> Result<(), Halt> {
        self.meter.tick()?;
        self.notify(state, info, Event::Expanded);
        out.clear();
        self.problem.successors(state, out);
        for &(_, cost) in out.iter() {
            checked("a step costs", cost)?;
            if self.uniform_costs {
                self.uniform_costs = *self.first_cost.get_or_insert(cost) == cost;
            }
        }
        Ok(())
    }

    /// Where a step from `parent` leads, as yet without an id or an estimate.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        parent: Option<NodeInfo<P::Cost>>,
        state: &P::State,
        cost: P::Cost,
    ) -> Option<NodeInfo<P::Cost>> {
        let zero = P::Cost::ZERO;
        let start = NodeInfo { id: 0, parent: None, depth: 0, g: zero, h: zero };
        let Some(parent) = parent else { return Some(start) };
        let info = NodeInfo { parent: Some(parent.id), depth: parent.depth + 1, ..start };
        let Some(g) = parent.g.plus(cost) else {
            self.overflowed = true;
            self.skip(state, info, Reason::Overflow);
            return None;
        };
        Some(NodeInfo { g, ..info })
    }

    /// Whether the depth limit turns this state away.
    #[inline(always)]
    pub(super) fn is_too_deep(&mut self, state: &P::State, info: NodeInfo<P::Cost>) -> bool {
        if info.depth > self.deepest {
            self.cut_off = true;
            self.skip(state, info, Reason::TooDeep);
        }
        info.depth > self.deepest
    }

    /// The estimate if the algorithm uses one, or else zero; `None` at a dead end.
    #[inline(always)]
    pub(super) fn estimate(&mut self, state: &P::State) -> Result<Option<P::Cost>, Halt> {
        if !self.informed {
            return Ok(Some(P::Cost::ZERO));
        }
        let estimate = self.problem.estimate(state);
        self.used_heuristic |= estimate.is_some_and(|h| h != P::Cost::ZERO);
        estimate.map(|h| checked("an estimate is", h)).transpose()
    }

    /// Notes how many states are held, and refuses more bytes than the limit.
    #[inline(always)]
    pub(super) fn check_memory(&mut self, states: usize, bytes: usize) -> Result<(), Halt> {
        self.stored = self.stored.max(states);
        if bytes > self.memory { Err(Stop::Memory.into()) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn notify<'s>(
        &mut self,
        state: &'s P::State,
        info: NodeInfo<P::Cost>,
        event: impl FnOnce(Node<'s, P::State, P::Cost>) -> Event<'s, P::State, P::Cost>,
    ) {
        if self.observer.is_active() {
            let NodeInfo { id, parent, depth, g, h } = info;
            let (h, f) = (self.informed.then_some(h), self.priority(info));
            self.observer.notify(event(Node { id, parent, state, depth, g, h, f }));
        }
    }

    #[inline(always)]
    pub(super) fn skip(&mut self, state: &P::State, info: NodeInfo<P::Cost>, reason: Reason) {
        self.observer.notify(Event::Skipped { parent: info.parent, state, reason });
    }

    pub(super) fn begin_round(&mut self, bound: Option<f64>) {
        self.observer.notify(Event::Round { bound });
    }

    /// The `f` that observers are shown. Searches compare exact ranks instead.
    pub(super) fn priority(&self, info: NodeInfo<P::Cost>) -> Option<f64> {
        self.search.priority(info.depth, info.g.to_f64(), info.h.to_f64())
    }
}

impl<C: Cost> NodeInfo<C> {
    /// The rank of `g + h`, or the last rank if the sum does not fit.
    #[inline(always)]
    pub(super) fn total(self) -> u64 {
        self.g.plus(self.h).map_or(u64::MAX, C::rank)
    }
}

#[inline(always)]
fn checked<C: Cost>(what: &str, cost: C) -> Result<C, Halt> {
    #[cold]
    fn refuse(what: &str, cost: &dyn std::fmt::Debug) -> Halt {
        let message = format!("{what} {cost:?}, but must be zero or more");
        Halt::Fault(Error::new(ErrorKind::BrokenRules, message))
    }
    if cost >= C::ZERO { Ok(cost) } else { Err(refuse(what, &cost)) }
}
