//! The forms that print, and that make and change facts.

use std::sync::Arc;

use counterplay_sexpr::{Node, suggestion};

use super::scope::Binding;
use super::{Compiler, variable};
use crate::expr::{Body, Expr, Statement};
use crate::modules::Namespace;
use crate::template::{Slot, SlotDefault, Template};
use crate::{Result, Text, Value};

impl Compiler<'_> {
    pub(super) fn action(&mut self, node: &Node, name: &str, items: &[Node]) -> Result<Expr> {
        let statement = match (name, items) {
            ("assert", [_, ..]) => return self.assertions(items),
            ("modify" | "duplicate", [fact, changes @ ..]) => {
                self.modification(fact, changes, name == "duplicate")?
            }
            ("printout", [channel, items @ ..]) => {
                Statement::Print { channel: self.expr(channel)?, items: self.arguments(items)? }
            }
            ("print" | "println", _) if self.engine.program.function(name).is_none() => {
                let mut items = self.arguments(items)?;
                items.extend((name == "println").then(|| Expr::Constant(Value::symbol("crlf"))));
                Statement::Print { channel: Expr::Constant(Value::symbol("t")), items }
            }
            _ => match self.query(name, items)? {
                Some(query) => Statement::Query(query),
                None => match self.object_form(node, name, items)? {
                    Some(statement) => statement,
                    None => return self.call(node, name, items),
                },
            },
        };
        Ok(Expr::Statement(statement.into(), self.site(node.span)))
    }

    pub(super) fn assertions(&mut self, facts: &[Node]) -> Result<Expr> {
        facts.iter().map(|fact| self.assertion(fact)).collect::<Result<_>>().map(Expr::Sequence)
    }

    /// Asserts a fact that is data, and so may hold only constants.
    pub(crate) fn literal_fact(&mut self, fact: &Node) -> Result<Body> {
        let (name, items) = self.form(fact, "a fact")?;
        let ordered = self.template(fact, name)?.ordered;
        let fields = items.iter().flat_map(|item| match item.list() {
            Some([_, values @ ..]) if !ordered => values,
            _ => std::slice::from_ref(item),
        });
        self.check_literal(fields)?;
        let expr = self.assertion(fact)?;
        self.finish(expr)
    }

    pub(super) fn check_literal<'t>(
        &self,
        fields: impl Iterator<Item = &'t Node<'t>>,
    ) -> Result<()> {
        for field in fields {
            if field.list().is_some() || field.atom().and_then(variable).is_some() {
                bail!(self, field, "what is read as data may hold only constants");
            }
        }
        Ok(())
    }

    /// The template of a fact or a pattern. An unknown name begins ordered facts.
    pub(super) fn template(&mut self, node: &Node, name: &str) -> Result<Arc<Template>> {
        let program = &mut self.engine.program;
        let found = program.modules.find(Namespace::Template, name);
        if found.is_none() && name.contains("::") {
            bail!(self, node.head(), "unknown template `{name}`");
        }
        Ok(program.template_or_ordered(found, name))
    }

    pub(super) fn unknown_template(&self, node: &Node, name: &str) -> crate::Error {
        let templates = self.engine.program.templates.iter().filter(|own| !own.text.is_empty());
        let hint = suggestion(name, templates.map(|template| &*template.name));
        self.error(node, format!("no template `{name}` is defined or imported here{hint}"))
    }

    fn assertion(&mut self, fact: &Node) -> Result<Expr> {
        let (name, items) = self.form(fact, "a fact, such as `(color red)`")?;
        let template = self.template(fact, name)?;
        let mut values = vec![None; template.slots.len()];
        if template.ordered {
            for item in items.iter().filter(|item| item.atom() != Some("=")) {
                let is_slot = |compiler: &Self| {
                    item.form().is_some_and(|(word, _)| !compiler.is_callable(word))
                };
                match self.expr(item) {
                    Err(_) if is_slot(self) => return Err(self.unknown_template(fact.head(), name)),
                    value => values.push(Some(value?)),
                }
            }
        } else {
            for (at, nodes) in self.slots(&template, items)? {
                values[at] = Some(self.slot_value(&template.slots[at], fact, nodes)?);
            }
            let given = template.slots.iter().zip(&values);
            for (slot, _) in given.filter(|(_, value)| value.is_none()) {
                if matches!(slot.default, SlotDefault::Required) {
                    bail!(self, fact, "slot `{}` needs a value", slot.name);
                }
            }
        }
        let assertion = Statement::Assert { template: template.id, values };
        Ok(Expr::Statement(assertion.into(), self.site(fact.span)))
    }

    /// The index and the content of each slot that a fact or a pattern names.
    pub(super) fn slots<'t, 'n>(
        &self,
        template: &Template,
        items: &'t [Node<'n>],
    ) -> Result<Vec<(usize, &'t [Node<'n>])>> {
        let mut slots: Vec<(usize, _)> = Vec::new();
        for item in items {
            let (name, content) = self.form(item, "a slot, such as `(name value)`")?;
            let at = template.position(name).map_err(|fault| self.error(item.head(), fault))?;
            if slots.iter().any(|&(other, _)| other == at) {
                bail!(self, item.head(), "slot `{name}` is named twice");
            } else if content.is_empty() && !template.slots[at].multi {
                bail!(self, item, "slot `{name}` holds exactly one value");
            }
            slots.push((at, content));
        }
        Ok(slots)
    }

    /// `whole` is blamed if there are no `nodes`.
    pub(super) fn slot_value(&mut self, slot: &Slot, whole: &Node, nodes: &[Node]) -> Result<Expr> {
        let is_old_call = |pair: &[Node]| pair[0].atom() == Some("=") && pair[1].list().is_some();
        let nodes = if nodes.len() == 2 && is_old_call(nodes) { &nodes[1..] } else { nodes };
        let mut constants = 0;
        for node in nodes {
            if let Some(value) = self.constant(node)? {
                self.check_allowed(slot, node, &value)?;
                constants += 1;
            }
        }
        let (place, range) = (nodes.last().unwrap_or(whole), &slot.allowed.cardinality);
        if !slot.multi && nodes.len() != 1 {
            bail!(self, place, "slot `{}` holds exactly one value", slot.name);
        } else if constants > *range.end()
            || (constants == nodes.len() && constants < *range.start())
        {
            bail!(self, place, "slot `{}` cannot hold {constants} values", slot.name);
        }
        self.values(nodes)
    }

    pub(super) fn check_allowed(&self, slot: &Slot, node: &Node, value: &Value) -> Result<()> {
        let Some(wanted) = slot.allowed.violation(value) else { return Ok(()) };
        self.refuse(node, format!("slot `{}` takes {wanted}, not `{value}`", slot.name))
    }

    fn modification(&mut self, fact: &Node, items: &[Node], copy: bool) -> Result<Statement> {
        let binding = fact.atom().and_then(variable).and_then(|(name, _)| self.scope.binding(name));
        let template = match binding {
            Some(Binding::Address(_, template)) => {
                Some(self.engine.program.templates[template].clone())
            }
            _ => None,
        };
        let mut changes = Vec::new();
        if let Some(template) = template {
            for (at, nodes) in self.slots(&template, items)? {
                let slot = &template.slots[at];
                changes.push((slot.name.clone(), self.slot_value(slot, fact, nodes)?));
            }
        } else {
            for item in items {
                let (name, nodes) = self.form(item, "a slot, such as `(name value)`")?;
                changes.push((Text::new(name), self.values(nodes)?));
            }
        }
        Ok(Statement::Modify { fact: self.expr(fact)?, changes, copy })
    }
}
