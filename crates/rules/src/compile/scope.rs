//! Which variables an expression can see, and where their values are.

use counterplay_sexpr::{Node, suggestion};

use super::{Compiler, global};
use crate::error::Site;
use crate::expr::{Body, Expr, Place};
use crate::modules::Space;
use crate::{Error, ErrorKind, Result};

/// What a variable of a rule's conditions stands for.
#[derive(Clone, Copy)]
pub(super) enum Binding {
    Field(Place),
    /// The fact that matched at this level, with its template.
    Address(usize, usize),
}

#[derive(Default)]
pub(super) struct Scope {
    /// The variables of the conditions so far.
    pub(super) bindings: Vec<(String, Binding)>,
    /// The level of the pattern whose fact is being tested.
    pub(super) own_level: Option<usize>,
    /// Whether an expression has read what an earlier condition matched.
    pub(super) looks_back: bool,
    /// For a rule's actions, the locals that start with a value from its conditions.
    pub(super) inputs: Option<Vec<(usize, Expr)>>,
    /// By index. A loop's variable loses its name when the loop ends.
    pub(super) locals: Vec<String>,
    /// The locals that have been read, and for which no `bind` has been seen.
    unbound: Vec<(usize, Site)>,
    pub(super) loops: usize,
}

impl Scope {
    pub(super) fn binding(&self, name: &str) -> Option<Binding> {
        self.bindings.iter().find(|(known, _)| known == name).map(|&(_, binding)| binding)
    }

    pub(super) fn add_local(&mut self, name: &str) -> usize {
        self.locals.push(name.to_owned());
        self.locals.len() - 1
    }

    /// Ends the reach of some locals' names.
    pub(super) fn hide(&mut self, locals: std::ops::Range<usize>) {
        self.locals[locals].iter_mut().for_each(String::clear);
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|known| known == name)
    }

    fn knows(&self, name: &str) -> bool {
        self.local(name).is_some() || self.binding(name).is_some()
    }

    pub(super) fn read(&mut self, binding: Binding) -> Expr {
        let expr = match binding {
            Binding::Field(place) if Some(place.level) == self.own_level => {
                return Expr::Own(place.index);
            }
            Binding::Field(place) => Expr::Field(place),
            Binding::Address(level, _) => Expr::Address(level),
        };
        self.looks_back = true;
        expr
    }

    /// The local of that name, which in a rule's actions may be made for a condition's variable.
    fn local_or_input(&mut self, name: &str) -> Option<usize> {
        self.local(name).or_else(|| {
            let binding = self.binding(name).filter(|_| self.inputs.is_some())?;
            let (local, expr) = (self.add_local(name), self.read(binding));
            self.inputs.as_mut()?.push((local, expr));
            Some(local)
        })
    }

    /// The local that `bind` sets.
    pub(super) fn assign(&mut self, name: &str) -> usize {
        let local = self.local_or_input(name).unwrap_or_else(|| self.add_local(name));
        self.unbound.retain(|&(other, _)| other != local);
        local
    }
}

impl Compiler<'_> {
    pub(super) fn global_id(&self, node: &Node, name: &str) -> Result<usize> {
        let modules = &self.engine.program.modules;
        modules.find(Space::Global, name).ok_or_else(|| {
            let hint = suggestion(name, modules.names(Space::Global));
            self.error(node, format!("unknown global `?*{name}*`{hint}"))
        })
    }

    /// Reads the variable `name`, which is written as `node`.
    pub(super) fn read_variable(&mut self, node: &Node, name: &str) -> Result<Expr> {
        let site = self.site(node.span);
        if let Some(name) = node.atom().and_then(global) {
            return self.global_id(node, name).map(Expr::Global);
        } else if name.is_empty() {
            return self.refuse(node, "a wildcard has no value");
        } else if let Some(local) = self.scope.local_or_input(name) {
            return Ok(Expr::Local(local, site));
        } else if let Some(binding) = self.scope.binding(name) {
            return Ok(self.scope.read(binding));
        }
        if let Some((fact, slot)) = name.split_once(':').filter(|(fact, _)| self.scope.knows(fact))
        {
            let arguments =
                vec![self.read_variable(node, fact)?, Expr::Constant(crate::Value::symbol(slot))];
            return Ok(Expr::Builtin(&crate::functions::SLOT_VALUE, arguments, site));
        }
        // A loop may bind it further down.
        let local = self.scope.add_local(name);
        self.scope.unbound.push((local, site.clone()));
        Ok(Expr::Local(local, site))
    }

    /// Ends a body, whose locals are all those made since the last one ended.
    pub(super) fn finish(&mut self, expr: Expr) -> Result<Body> {
        let scope = &mut self.scope;
        let (locals, unbound) =
            (std::mem::take(&mut scope.locals), std::mem::take(&mut scope.unbound));
        let Some((local, site)) = unbound.first() else {
            return Ok(Body { expr, locals: locals.len() });
        };
        let is_bound = |&(at, name): &(usize, &String)| {
            !name.is_empty() && unbound.iter().all(|&(other, _)| other != at)
        };
        let known = locals.iter().enumerate().filter(is_bound).map(|(_, name)| name);
        let known = known.chain(scope.bindings.iter().map(|(name, _)| name));
        let (name, known) =
            (&locals[*local], known.map(|name| format!("?{name}")).collect::<Vec<_>>());
        let hint = suggestion(&format!("?{name}"), known.iter().map(String::as_str));
        Err(Error::new(ErrorKind::Invalid, format!("`?{name}` has no value here{hint}")).at(site))
    }
}
