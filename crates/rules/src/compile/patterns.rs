//! One pattern: its fields' constraints, sorted into alpha tests, which need only the fact, and
//! join tests, which compare it with earlier matches.

use counterplay_sexpr::Node;

use super::scope::Binding;
use super::{Compiler, global, variable};
use crate::expr::{Expr, FieldRef};
use crate::rete::{Field, FieldTest, JoinTests, Pattern, Sequence};
use crate::template::{Slot, Template};
use crate::{Error, Result};

/// The most fields in a pattern. Matching recurses through them.
const MOST_FIELDS: usize = 1_000;

#[derive(Clone, Copy)]
pub(super) struct Term<'t, 'n> {
    pub(super) node: &'t Node<'n>,
    pub(super) negated: bool,
    /// Whether it is a call after `:`, which is true or false; any other term is a value.
    predicate: bool,
}

/// What one field must be.
pub(super) struct Constraint<'t, 'n> {
    /// A variable or wildcard that stands first, and applies to all alternatives.
    leader: Option<(&'n str, bool)>,
    first: &'t Node<'n>,
    /// The alternatives, each with terms that must all hold. There is at least one.
    pub(super) cases: Vec<Vec<Term<'t, 'n>>>,
}

impl Constraint<'_, '_> {
    pub(super) fn is_multi(&self) -> bool {
        self.first.atom().is_some_and(|word| word.starts_with("$?"))
    }
}

/// A pattern that is being compiled.
struct Draft {
    pattern: Pattern,
    join: JoinTests,
    level: usize,
    /// The index of the next field that a sequence cuts out.
    next_index: usize,
}

impl Compiler<'_> {
    pub(super) fn pattern(&mut self, node: &Node, level: usize) -> Result<(Pattern, JoinTests)> {
        let (name, items) = self.form(node, "a pattern")?;
        self.scope.specificity += 1;
        if name == "object" {
            return self.object_pattern(node, items, level);
        }
        let template = self.template(node, name)?;
        if !template.ordered {
            let slots = self.slots(&template, items)?.into_iter();
            let slots = slots.map(|(at, content)| Ok((at, self.constraints(content)?)));
            return self.slot_pattern(&template, &slots.collect::<Result<Vec<_>>>()?, level);
        } else if items.first().is_some_and(|item| item.list().is_some()) {
            return Err(self.unknown_template(node.head(), name));
        }
        let (mut draft, fields) = (self.draft(&template, level), self.constraints(items)?);
        if fields.iter().any(Constraint::is_multi) {
            self.sequence_of(&mut draft, None, &fields)?;
        } else {
            draft.pattern.length = Some(fields.len());
            for (index, field) in fields.iter().enumerate() {
                self.direct(&mut draft, index, field, None)?;
            }
        }
        Ok(self.finish_pattern(draft))
    }

    /// A pattern of slots, each given by its index and its fields' constraints.
    pub(super) fn slot_pattern(
        &mut self,
        template: &Template,
        slots: &[(usize, Vec<Constraint>)],
        level: usize,
    ) -> Result<(Pattern, JoinTests)> {
        let (mut draft, mut count) = (self.draft(template, level), 0);
        for (at, fields) in slots {
            let slot = &template.slots[*at];
            count += fields.len().max(1);
            if count > MOST_FIELDS {
                return Err(Error::invalid(format!(
                    "a pattern may have at most {MOST_FIELDS} fields"
                )));
            }
            match &fields[..] {
                [whole] if whole.is_multi() == slot.multi => {
                    self.direct(&mut draft, *at, whole, Some(slot))?
                }
                [first, ..] if !slot.multi => {
                    bail!(self, first.first, "slot `{}` holds exactly one value", slot.name)
                }
                fields => self.sequence_of(&mut draft, Some((*at, slot)), fields)?,
            }
        }
        Ok(self.finish_pattern(draft))
    }

    fn draft(&mut self, template: &Template, level: usize) -> Draft {
        self.scope.own_level = Some(level);
        let pattern = Pattern { template: template.id, ..Pattern::default() };
        Draft { pattern, join: JoinTests::default(), level, next_index: template.slots.len() }
    }

    fn finish_pattern(&mut self, mut draft: Draft) -> (Pattern, JoinTests) {
        self.scope.own_level = None;
        draft.pattern.key = draft.join.same.iter().map(|&(index, _)| index).collect();
        (draft.pattern, draft.join)
    }

    pub(super) fn constraints<'t, 'n>(
        &self,
        mut nodes: &'t [Node<'n>],
    ) -> Result<Vec<Constraint<'t, 'n>>> {
        let mut fields = Vec::new();
        while let Some(first) = nodes.first() {
            if fields.len() == MOST_FIELDS {
                bail!(self, first, "a pattern may have at most {MOST_FIELDS} fields");
            }
            let leads = nodes.get(1).and_then(Node::atom) != Some("|");
            let leader =
                first.atom().filter(|word| leads && global(word).is_none()).and_then(variable);
            let mut cases = vec![Vec::new()];
            let mut wants_term = leader.is_none();
            nodes = &nodes[usize::from(!wants_term)..];
            loop {
                if wants_term {
                    let (term, last) = (self.term(first, &mut nodes)?, cases.len() - 1);
                    cases[last].push(term);
                }
                match nodes.first().and_then(Node::atom) {
                    Some("&") => {}
                    Some("|") => cases.push(Vec::new()),
                    _ => break,
                }
                (nodes, wants_term) = (&nodes[1..], true);
            }
            fields.push(Constraint { leader, first, cases });
        }
        Ok(fields)
    }

    fn term<'t, 'n>(&self, field: &Node, nodes: &mut &'t [Node<'n>]) -> Result<Term<'t, 'n>> {
        let negated = nodes.first().and_then(Node::atom) == Some("~");
        let (node, predicate, rest) = match &nodes[usize::from(negated)..] {
            [sign, call, rest @ ..]
                if matches!(sign.atom(), Some(":" | "=")) && call.list().is_some() =>
            {
                (call, sign.atom() == Some(":"), rest)
            }
            [node, ..] if node.list().is_some() => {
                bail!(self, node, "a call in a pattern needs `:` or `=` in front of it")
            }
            [node, rest @ ..] => (node, false, rest),
            [] => bail!(self, field, "this constraint ends too soon"),
        };
        *nodes = rest;
        Ok(Term { node, negated, predicate })
    }

    /// A field that is one of the fact's own values.
    fn direct(
        &mut self,
        draft: &mut Draft,
        index: usize,
        field: &Constraint,
        slot: Option<&Slot>,
    ) -> Result<()> {
        let own = self.field_test(draft, index, field, slot)?;
        if own.constant.is_some() || !own.tests.is_empty() {
            draft.pattern.field_tests.push(own);
        }
        Ok(())
    }

    fn sequence_of(
        &mut self,
        draft: &mut Draft,
        slot: Option<(usize, &Slot)>,
        constraints: &[Constraint],
    ) -> Result<()> {
        let mut fields = Vec::new();
        for constraint in constraints {
            let mut own =
                self.field_test(draft, draft.next_index, constraint, slot.map(|slot| slot.1))?;
            let is_bare = constraint.leader == Some(("", true)) && constraint.cases[0].is_empty();
            let field = match own.constant.take() {
                Some(constant) => Field::Constant(constant),
                None if is_bare => Field::Skipped,
                None if constraint.is_multi() => Field::Multi,
                None => Field::Single,
            };
            draft.next_index += 1;
            draft.pattern.field_tests.push(FieldTest { field: Some(field.clone()), ..own });
            fields.push(field);
        }
        draft.pattern.sequences.push(Sequence { slot: slot.map(|slot| slot.0), fields });
        Ok(())
    }

    fn field_test(
        &mut self,
        draft: &mut Draft,
        index: usize,
        field: &Constraint,
        slot: Option<&Slot>,
    ) -> Result<FieldTest> {
        let mut own = FieldTest { index, ..FieldTest::default() };
        let mut terms = Vec::new();
        match field.leader {
            Some((name, _)) if self.scope.binding(name).is_some() => {
                terms.push(Term { node: field.first, negated: false, predicate: false });
            }
            Some((name, _)) if !name.is_empty() => {
                let place = FieldRef { level: draft.level, index };
                self.scope.bindings.push((name.to_owned(), Binding::Field(place)));
            }
            _ => {}
        }
        let (plain, alternatives) = match &field.cases[..] {
            [only] => (&only[..], &[][..]),
            several => (&[][..], several),
        };
        for term in terms.iter().chain(plain) {
            self.scope.reads_token = false;
            match (self.operand(term, slot)?, term.negated) {
                (Expr::Constant(value), false) if own.constant.is_none() && !field.is_multi() => {
                    own.constant = Some(value);
                }
                (Expr::Field(place), false) => draft.join.same.push((index, place)),
                (Expr::Field(place), true) => draft.join.different.push((index, place)),
                (operand, _) => self.add_test(draft, &mut own, test_of(term, index, operand))?,
            }
        }
        if !alternatives.is_empty() {
            self.scope.reads_token = false;
            let mut test = |term: &Term| Ok(test_of(term, index, self.operand(term, slot)?));
            let case = |terms: &Vec<Term>| {
                terms.iter().map(&mut test).collect::<Result<_>>().map(Expr::And)
            };
            let cases = alternatives.iter().map(case).collect::<Result<_>>()?;
            self.add_test(draft, &mut own, Expr::Or(cases))?;
        }
        Ok(own)
    }

    fn operand(&mut self, term: &Term, slot: Option<&Slot>) -> Result<Expr> {
        self.scope.specificity += if term.predicate { calls_in(term.node) } else { 1 };
        let operand = self.expr(term.node)?;
        if let (Expr::Constant(value), Some(slot), Some(_)) = (&operand, slot, term.node.atom()) {
            self.check_allowed(slot, term.node, value)?;
        }
        // Keeps a call that comes down to a constant or a variable from passing for one.
        Ok(if term.predicate { Expr::And(vec![operand]) } else { operand })
    }

    fn add_test(&mut self, draft: &mut Draft, own: &mut FieldTest, test: Expr) -> Result<()> {
        let body = self.finish(test)?;
        if self.scope.reads_token { &mut draft.join.others } else { &mut own.tests }.push(body);
        Ok(())
    }
}

/// What a test adds to a rule's specificity: its calls, but for `and`, `or`, `not` and inner ones.
pub(super) fn calls_in(test: &Node) -> usize {
    match test.form() {
        Some(("and" | "or" | "not", parts)) => parts.iter().map(calls_in).sum(),
        other => usize::from(other.is_some()),
    }
}

fn test_of(term: &Term, index: usize, operand: Expr) -> Expr {
    let test = match operand {
        Expr::And(mut calls) if term.predicate => calls.remove(0),
        value => Expr::Same([Expr::Own(index), value].into()),
    };
    if term.negated { Expr::Not(test.into()) } else { test }
}
