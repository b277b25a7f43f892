//! Resolving the variables that an expression reads.

use counterplay_sexpr::{Node, suggestion};

use super::{Compiler, global};
use crate::expr::{Body, Expr};
use crate::functions::SLOT_VALUE;
use crate::modules::Namespace;
use crate::{Error, Result, Value};

impl Compiler<'_> {
    pub(super) fn global_id(&self, node: &Node, name: &str) -> Result<usize> {
        let modules = &self.engine.program.modules;
        modules.find(Namespace::Global, name).ok_or_else(|| {
            let hint = suggestion(name, modules.names(Namespace::Global));
            self.error(node, format!("unknown global `?*{name}*`{hint}"))
        })
    }

    /// Reads the variable `name`, which is written as `node`.
    pub(super) fn read_variable(&mut self, node: &Node, name: &str) -> Result<Expr> {
        let site = self.site(node.span);
        if let Some(name) = node.atom().and_then(global) {
            return self.global_id(node, name).map(Expr::Global);
        } else if name.is_empty() {
            bail!(self, node, "a wildcard has no value");
        } else if let Some(local) = self.scope.local_or_input(name) {
            return Ok(Expr::Local(local, site));
        } else if let Some(binding) = self.scope.binding(name) {
            return Ok(self.scope.read(binding));
        }
        if let Some((fact, slot)) = name.split_once(':').filter(|(fact, _)| self.scope.knows(fact))
        {
            self.own_slot(node, name)?;
            let arguments =
                vec![self.read_variable(node, fact)?, Expr::Constant(Value::symbol(slot))];
            return Ok(Expr::Builtin(SLOT_VALUE, arguments, site));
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
        Err(Error::invalid(format!("`?{name}` has no value here{hint}")).at(site))
    }
}
