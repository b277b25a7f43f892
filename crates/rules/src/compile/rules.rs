//! `defrule`.

use std::sync::Arc;

use counterplay_sexpr::Node;

use super::scope::Scope;
use super::{Compiler, split_at_word};
use crate::expr::{Body, Expr};
use crate::program::{Disjunct, Rule};
use crate::ranking::salience;
use crate::rete::{Element, Kind, Terminal};
use crate::{Result, Text, Value};

#[derive(Default)]
struct Declarations {
    salience: i64,
    dynamic_salience: Option<Body>,
    auto_focus: bool,
}

impl Compiler<'_> {
    /// Gives `+j` for each node that the rule adds to the network, and `=j` for each that it shares.
    pub(super) fn defrule(
        &mut self,
        title: &Node,
        name: &str,
        comment: Option<Text>,
        items: &[Node],
    ) -> Result<String> {
        let Some((conditions, actions)) = split_at_word(items, "=>") else {
            bail!(self, title, "`=>` is missing between the conditions and the actions")
        };
        let (declared, conditions) = match conditions.first().and_then(Node::form) {
            Some(("declare", declared)) => (declared, &conditions[1..]),
            _ => (&[][..], conditions),
        };
        let Declarations { salience, dynamic_salience, auto_focus } =
            self.declarations(declared)?;
        let mut drafts = Vec::new();
        for disjunct in self.disjuncts(conditions)? {
            self.scope = Scope::default();
            let conditions = self.conditions(&disjunct, 0)?;
            self.scope.inputs = Some(Vec::new());
            let expr = self.sequence(actions)?;
            let inputs = self.scope.inputs.take().unwrap_or_default();
            drafts.push((conditions, self.finish(expr)?, inputs, self.scope.specificity));
        }

        let (site, engine) = (self.site(title.span), &mut *self.engine);
        let (module, id) = (engine.program.modules.current, engine.program.rules.len());
        let old = engine.program.rule_ids.get(&(module, name.to_owned()));
        if let Some(old) = old.and_then(|&old| engine.program.rules[old].clone()) {
            engine.remove_rule(&old);
        }
        let queue = engine.agenda.queue(module, salience) as u32;
        let terminal = Terminal { queue, is_special: auto_focus || dynamic_salience.is_some() };
        let (before, network) = (engine.network.extent(), Arc::make_mut(&mut engine.network));
        let (mut disjuncts, mut joins) = (Vec::new(), String::from(" "));
        for (disjunct, (conditions, actions, inputs, specificity)) in drafts.into_iter().enumerate()
        {
            let support =
                conditions.iter().position(|step| matches!(step.element, Element::Support));
            let (steps, nodes) = network.add(conditions, id, Kind::Terminal { disjunct, terminal });
            joins.extend(
                nodes.iter().map(|&node| if network.is_shared(node) { "=j" } else { "+j" }),
            );
            disjuncts.push(Disjunct { steps, nodes, support, inputs, actions, specificity });
        }
        engine.program.rule_ids.insert((module, name.to_owned()), id);
        let name = Text::new(name);
        let rule =
            Rule { id, name, comment, site, module, dynamic_salience, auto_focus, disjuncts };
        engine.program.rules.push(Some(Arc::new(rule)));
        engine.agenda.counts.push(0);
        engine.fill_views();
        engine.incremental_reset(before);
        engine.finish_change().map(|()| joins)
    }

    fn declarations(&mut self, declared: &[Node]) -> Result<Declarations> {
        let mut found = Declarations::default();
        for property in declared {
            let Some((kind @ ("salience" | "auto-focus"), [node])) = property.form() else {
                bail!(self, property, "expected `(salience N)` or `(auto-focus TRUE)`")
            };
            let body = self.body(node)?;
            match (kind, self.engine.evaluate(&body)?) {
                ("salience", value) => {
                    found.salience = salience(&value).map_err(|fault| self.error(node, fault))?;
                    found.dynamic_salience =
                        Some(body).filter(|body| !matches!(body.expr, Expr::Constant(_)));
                }
                (_, Value::Boolean(value)) => found.auto_focus = value,
                _ => bail!(self, node, "expected TRUE or FALSE"),
            }
        }
        Ok(found)
    }
}
