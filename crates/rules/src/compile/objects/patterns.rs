//! Object patterns, which become patterns of a view's hidden facts.

use std::sync::Arc;

use counterplay_sexpr::Node;

use crate::compile::patterns::{Constraint, Term};
use crate::compile::{Compiler, variable};
use crate::objects::View;
use crate::rete::{JoinTests, Pattern};
use crate::template::Slot;
use crate::{Result, Text};

impl Compiler<'_> {
    pub(in crate::compile) fn object_pattern(
        &mut self,
        node: &Node,
        items: &[Node],
        level: usize,
    ) -> Result<(Pattern, JoinTests)> {
        // A view holds some bytes for each of its classes.
        self.engine.spend(16 * self.engine.program.classes.all.len())?;
        let program = &self.engine.program;
        let is_seen = |&class: &usize| {
            program.classes.all[class].reactive
                && program.sees_class(program.modules.current, class)
        };
        let mut classes: Vec<usize> = (0..program.classes.all.len()).filter(is_seen).collect();
        let mut written: Vec<(&str, Vec<Constraint>)> = Vec::new();
        for item in items {
            let (name, content) = self.form(item, "a slot, such as `(name value)`")?;
            let mut fields = self.constraints(content)?;
            if written.iter().any(|(other, _)| *other == name) {
                bail!(self, item.head(), "slot `{name}` is named twice");
            }
            let is_single = matches!(&fields[..], [only] if !only.is_multi());
            match name {
                "is-a" | "name" if !is_single => bail!(self, item, "`{name}` is exactly one value"),
                "is-a" => self.narrow(&mut classes, &mut fields[0])?,
                "name" => {}
                _ => classes.retain(|&class| {
                    let class = &program.classes.all[class];
                    class.find_slot(name).is_some_and(|at| class.slots[at].facets.reactive)
                }),
            }
            if classes.is_empty() {
                bail!(self, item, "no reactive class that is defined so far can match this");
            }
            written.push((name, fields));
        }
        if classes.is_empty() {
            bail!(self, node, "no reactive class that is defined so far can match this");
        }
        // By name, so that patterns which differ only in their order share a view.
        let own = written.iter().filter(|(name, _)| !matches!(*name, "is-a" | "name"));
        let mut slots: Vec<Slot> = own
            .map(|(name, fields)| {
                let is_multi = |&class: &usize| {
                    let class = &program.classes.all[class];
                    class.find_slot(name).is_some_and(|at| class.slots[at].slot.multi)
                };
                let is_single = matches!(&fields[..], [only] if !only.is_multi());
                Slot::plain(Text::new(name), !is_single || classes.iter().any(is_multi))
            })
            .collect();
        slots.sort_by(|a, b| (*a.name).cmp(&b.name));
        let template = Arc::new(View::template(program.templates.len(), slots));
        let indexed = written
            .into_iter()
            .filter_map(|(name, fields)| Some((template.position(name).ok()?, fields)));
        let (mut pattern, join) =
            self.slot_pattern(&template, &indexed.collect::<Vec<_>>(), level)?;
        // A test may have implied templates of its own meanwhile.
        let program = &mut self.engine.program;
        let own = View::template(program.templates.len(), template.slots[View::SLOTS..].to_vec());
        let template = program.views.add(Arc::new(own), classes, &pattern);
        pattern.template = template.id;
        program.templates.extend((template.id == program.templates.len()).then_some(template));
        Ok((pattern, join))
    }

    /// Keeps the classes that the names in an `is-a` allow, and takes those names out of it. What
    /// is left tests the name of the instance's own class.
    fn narrow(&self, classes: &mut Vec<usize>, constraint: &mut Constraint) -> Result<()> {
        let is_name = |term: &Term| term.node.atom().is_some_and(|word| variable(word).is_none());
        if constraint.cases.len() > 1 && !constraint.cases.iter().flatten().all(is_name) {
            return Ok(());
        }
        let mut cases = Vec::new();
        for terms in &mut constraint.cases {
            let named = terms.extract_if(.., |term| is_name(term));
            let named = named.map(|term| Ok((self.class(term.node)?, term.negated)));
            cases.push(named.collect::<Result<Vec<_>>>()?);
        }
        constraint.cases.truncate(1);
        let hierarchy = &self.engine.program.classes;
        classes.retain(|&class| {
            let holds = |&(named, negated): &(usize, bool)| hierarchy.is_a(class, named) != negated;
            cases.iter().any(|terms| terms.iter().all(holds))
        });
        Ok(())
    }
}
