//! A domain as Datalog rules, whose least model holds all that the delete relaxation reaches.
//!
//! Each action schema is a further predicate. One rule derives its instances, and one more for each
//! `when` or `forall` derives what they add. Where a rule cannot say a condition, it lets it pass.

use crate::pddl::{Atom, Effect, Formula, Pddl, Schema, Term};

/// Atoms beyond these are left out of the join, which recurses through them.
const MOST_JOINED: usize = 200;

#[derive(Clone, Default)]
pub(super) struct Rule<'a> {
    pub(super) schema: u32,
    /// The range of each variable.
    pub(super) ranges: Vec<usize>,
    pub(super) body: Vec<&'a Atom>,
    /// Equalities and negated static atoms, which are tested as soon as they can be.
    pub(super) filters: Vec<&'a Formula>,
    /// Disjunctions and quantifiers, which are tested last.
    pub(super) rest: Vec<&'a Formula>,
    /// The instance of the schema, in the rule that derives it.
    pub(super) action: Option<&'a Atom>,
    pub(super) heads: Vec<&'a Atom>,
}

pub(super) struct Program<'a> {
    pddl: &'a Pddl,
    /// By predicate: whether it is the same in every state.
    pub(super) is_static: Vec<bool>,
    pub(super) rules: Vec<Rule<'a>>,
}

/// For each schema, the atom that stands for its instances.
pub(super) fn action_atoms(pddl: &Pddl) -> Vec<Atom> {
    let atom = |(schema, symbol): (&Schema, u32)| Atom {
        symbol,
        terms: (0..schema.parameters.len()).map(Term::Variable).collect(),
    };
    pddl.schemas.items().zip(pddl.predicates.len() as u32..).map(atom).collect()
}

impl<'a> Program<'a> {
    pub(super) fn new(pddl: &'a Pddl, actions: &'a [Atom]) -> Self {
        let is_static = pddl.derivations.iter().map(Option::is_none).collect();
        let mut program = Program { pddl, is_static, rules: Vec::new() };
        pddl.schemas.items().for_each(|schema| program.mark_fluents(&schema.effect));
        for ((id, schema), action) in (0..).zip(pddl.schemas.items()).zip(actions) {
            let plain = Rule { schema: id, ranges: schema.parameters.clone(), ..Rule::default() };
            let taken = Rule { body: vec![action], ..plain.clone() };
            let mut heads = Vec::new();
            program.add_effect(&schema.effect, &taken, &mut heads);
            let mut rule = Rule { action: Some(action), heads, ..plain };
            program.require(&schema.condition, &mut rule);
            program.rules.push(rule);
        }
        program
    }

    fn mark_fluents(&mut self, effect: &Effect) {
        match effect {
            Effect::Make(atom, _) => self.is_static[atom.symbol as usize] = false,
            Effect::All(parts) => parts.iter().for_each(|part| self.mark_fluents(part)),
            Effect::Forall { body, .. } | Effect::When(_, body) => self.mark_fluents(body),
        }
    }

    fn require(&self, formula: &'a Formula, rule: &mut Rule<'a>) {
        match formula {
            Formula::Atom(atom, _) if self.pddl.derivation(atom.symbol).is_some() => {}
            Formula::Atom(atom, true) if rule.body.len() < MOST_JOINED => rule.body.push(atom),
            Formula::Atom(atom, _) if !self.is_static[atom.symbol as usize] => {}
            Formula::Atom(..) | Formula::Equal(..) => rule.filters.push(formula),
            Formula::Junction { all: true, parts } => {
                parts.iter().for_each(|part| self.require(part, rule))
            }
            // In an effect, an inner `forall` would take the numbers of its variables.
            _ => rule.rest.extend(rule.action.map(|_| formula)),
        }
    }

    /// Puts what is added under `outer` alone in `heads`, and makes rules for the rest.
    fn add_effect(&mut self, effect: &'a Effect, outer: &Rule<'a>, heads: &mut Vec<&'a Atom>) {
        let (mut rule, body) = match effect {
            Effect::Make(atom, truth) => return heads.extend(truth.then_some(atom)),
            Effect::All(parts) => {
                return parts.iter().for_each(|part| self.add_effect(part, outer, heads));
            }
            Effect::Forall { body, .. } | Effect::When(_, body) => (outer.clone(), body),
        };
        match effect {
            Effect::Forall { range, .. } => rule.ranges.push(*range),
            Effect::When(condition, _) => self.require(condition, &mut rule),
            _ => {}
        }
        let mut heads = Vec::new();
        self.add_effect(body, &rule, &mut heads);
        if !heads.is_empty() {
            self.rules.push(Rule { heads, ..rule });
        }
    }
}
