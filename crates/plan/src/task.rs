//! A planning task without variables.

use std::ops::Not;

/// The most that one action can cost. Sums of costs therefore never overflow.
pub const MAX_COST: u64 = 1_000_000_000;

/// A fact of one [`Task`], or with `!` its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Literal(pub(crate) u32);

impl Literal {
    pub(crate) fn of(fact: usize) -> Literal {
        Literal(2 * fact as u32)
    }

    pub(crate) fn fact(self) -> usize {
        self.index() / 2
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }
}

impl Not for Literal {
    type Output = Literal;

    fn not(self) -> Literal {
        Literal(self.0 ^ 1)
    }
}

/// A step that a plan may take. If it makes a fact both true and false, true wins.
#[derive(Clone, Debug)]
#[must_use]
pub struct Action {
    pub(crate) name: String,
    pub(crate) needs: Vec<Literal>,
    /// Each with the conditions under which it happens.
    pub(crate) effects: Vec<(Vec<Literal>, Literal)>,
    pub(crate) cost: u64,
}

impl Action {
    /// An action of cost 1 that needs and does nothing yet.
    pub fn new(name: impl Into<String>) -> Action {
        Action { name: name.into(), needs: Vec::new(), effects: Vec::new(), cost: 1 }
    }

    /// Adds a precondition.
    pub fn needs(mut self, literal: Literal) -> Action {
        self.needs.push(literal);
        self
    }

    /// Adds an effect.
    pub fn makes(self, literal: Literal) -> Action {
        self.when([], literal)
    }

    /// Adds an effect that happens only if all `conditions` held before the action.
    pub fn when(mut self, conditions: impl IntoIterator<Item = Literal>, makes: Literal) -> Action {
        self.effects.push((conditions.into_iter().collect(), makes));
        self
    }

    /// Sets the cost, up to [`MAX_COST`].
    pub fn costs(mut self, cost: u64) -> Action {
        self.cost = cost.min(MAX_COST);
        self
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Fact {
    /// With its truth at the start.
    Basic(bool),
    /// True where all literals of one of the cases hold, as a least fixed point: a fact may depend
    /// on itself, though never through a negation.
    Derived(Vec<Vec<Literal>>),
}

/// Facts, actions and a goal. Its methods panic on a [`Literal`] of another task's.
#[derive(Clone, Debug, Default)]
pub struct Task {
    pub(crate) facts: Vec<Fact>,
    pub(crate) actions: Vec<Action>,
    pub(crate) goal: Vec<Literal>,
}

impl Task {
    /// A task with nothing in it.
    pub fn new() -> Task {
        Task::default()
    }

    /// Adds a fact, which is true or false at the start.
    pub fn fact(&mut self, at_start: bool) -> Literal {
        self.facts.push(Fact::Basic(at_start));
        Literal::of(self.facts.len() - 1)
    }

    /// A condition that holds whenever all the literals of any one case do. An action may need it,
    /// and an effect on it is ignored.
    pub(crate) fn any_of(
        &mut self,
        cases: impl IntoIterator<Item: IntoIterator<Item = Literal>>,
    ) -> Literal {
        let cases: Vec<Vec<Literal>> = cases.into_iter().map(Vec::from_iter).collect();
        self.check(cases.iter().flatten());
        self.facts.push(Fact::Derived(cases));
        Literal::of(self.facts.len() - 1)
    }

    /// Adds an action, and gives the number by which a [`Plan`](crate::Plan) names it.
    pub fn add(&mut self, mut action: Action) -> usize {
        let effects =
            action.effects.iter().flat_map(|(conditions, made)| conditions.iter().chain([made]));
        self.check(action.needs.iter().chain(effects));
        action.effects.retain(|(_, made)| matches!(self.facts[made.fact()], Fact::Basic(_)));
        self.actions.push(action);
        self.actions.len() - 1
    }

    /// Adds a literal to the goal.
    pub fn require(&mut self, literal: Literal) {
        self.check([&literal]);
        self.goal.push(literal);
    }

    /// The number of facts.
    pub fn facts(&self) -> usize {
        self.facts.len()
    }

    /// The number of actions.
    pub fn actions(&self) -> usize {
        self.actions.len()
    }

    fn check<'a>(&self, literals: impl IntoIterator<Item = &'a Literal>) {
        let known = literals.into_iter().all(|literal| literal.fact() < self.facts.len());
        assert!(known, "a literal of another task");
    }
}
