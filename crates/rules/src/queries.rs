//! Fact-set and instance-set queries, such as `do-for-all-facts`.

use std::ops::ControlFlow;

use crate::error::{Flow, fail};
use crate::expr::{Extent, Query, QueryKind};
use crate::functions::word;
use crate::modules::Namespace;
use crate::{Engine, FactId, Value};

type Visit<'a> = &'a mut dyn FnMut(&mut Engine) -> Flow<ControlFlow<()>>;

impl Engine {
    pub(crate) fn search(&mut self, query: &Query) -> Flow {
        let (mut found, mut last) = (Vec::new(), Value::from(false));
        let _ = self.each_tuple(query, 0, &mut |engine| {
            if matches!(query.kind, QueryKind::DoFirst | QueryKind::DoAll) {
                let Some(value) = engine.turn(&query.action)? else {
                    return Ok(ControlFlow::Break(()));
                };
                last = value;
            } else {
                let value = |(local, _): &(usize, _)| engine.locals[engine.frame + local].clone();
                found.extend(query.members.iter().filter_map(value));
                engine.check_size(found.len())?;
            }
            let is_first =
                matches!(query.kind, QueryKind::Any | QueryKind::FindFirst | QueryKind::DoFirst);
            Ok(if is_first { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        match query.kind {
            QueryKind::Any => return Ok((!found.is_empty()).into()),
            QueryKind::FindFirst | QueryKind::FindAll => return Ok(Value::multifield(found)),
            _ => {}
        }
        for tuple in found.chunks(query.members.len()) {
            for ((local, _), member) in query.members.iter().zip(tuple) {
                self.locals[self.frame + local] = Some(member.clone());
            }
            if self.tuple_exists(query, tuple.len()) {
                let Some(value) = self.turn(&query.action)? else { break };
                last = value;
            }
        }
        Ok(last)
    }

    /// Whether none of the first `members` of the current tuple has been retracted or deleted.
    fn tuple_exists(&self, query: &Query, members: usize) -> bool {
        query.members[..members].iter().all(|(local, _)| match &self.locals[self.frame + local] {
            Some(Value::Fact(id)) => self.memory.facts.contains_key(id),
            Some(name @ Value::InstanceName(_)) => self.instances.find(name).is_some(),
            _ => true,
        })
    }

    fn each_tuple(&mut self, query: &Query, member: usize, visit: Visit) -> Flow<ControlFlow<()>> {
        self.check_depth()?;
        let Some((_, extents)) = query.members.get(member) else {
            let holds = self.eval_expr(&query.test)?.is_true();
            return if holds { visit(self) } else { Ok(ControlFlow::Continue(())) };
        };
        for extent in extents {
            let computed;
            let kinds = match extent {
                Extent::Known(template) if !query.of_instances => std::slice::from_ref(template),
                _ => {
                    computed = self.kinds_in(extent, query.of_instances)?;
                    &computed
                }
            };
            for &kind in kinds {
                if self.each_of_kind(query, member, kind, visit)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The templates that an extent names, or its classes with their subclasses.
    fn kinds_in(&mut self, extent: &Extent, of_instances: bool) -> Flow<Vec<usize>> {
        let named = match extent {
            Extent::Known(kind) => vec![*kind],
            Extent::Named(expr) => {
                let (names, program) = (self.eval_expr(expr)?, &self.program);
                let find = |name: &Value| match word(name)? {
                    name if of_instances => program.class(name).or_else(fail),
                    name => (program.modules.find_anywhere(Namespace::Template, name))
                        .map_or_else(|| fail(format!("no template `{name}` is defined")), Ok),
                };
                names.fields().iter().map(find).collect::<Flow<_>>()?
            }
        };
        if !of_instances {
            return Ok(named);
        }
        let mut classes = Vec::new();
        for class in named {
            let family = self.program.classes.family(class);
            self.spend(family.len())?;
            let program = &self.program;
            let module =
                Some(program.modules.current).filter(|&own| program.sees_class(own, class));
            let module = module.unwrap_or(program.classes.all[class].module);
            classes.extend(family.into_iter().filter(|&kin| program.sees_class(module, kin)));
            self.check_size(classes.len())?;
        }
        Ok(classes)
    }

    /// Goes through one template's facts or one class's own instances, with those made meanwhile.
    fn each_of_kind(
        &mut self,
        query: &Query,
        member: usize,
        kind: usize,
        visit: Visit,
    ) -> Flow<ControlFlow<()>> {
        let mut after = 0;
        loop {
            let next = match query.of_instances {
                true => (self.instances.next_of(kind, after))
                    .map(|next| (next.number(), Value::InstanceName(next.name.clone()))),
                false => self.memory.next_of(kind, FactId(after)).map(|id| (id.0, Value::Fact(id))),
            };
            let Some((number, value)) = next else { return Ok(ControlFlow::Continue(())) };
            self.spend(1)?;
            (self.locals[self.frame + query.members[member].0], after) = (Some(value), number);
            if self.tuple_exists(query, member)
                && self.each_tuple(query, member + 1, visit)?.is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
    }
}
