//! `defgeneric` and `defmethod`.

use std::sync::Arc;

use counterplay_sexpr::Node;

use crate::Result;
use crate::compile::{Compiler, after_comment, variable};
use crate::functions::{named, operand_class};
use crate::modules::Namespace;
use crate::objects::{Classes, Method, Restriction};
use crate::program::{Code, Function};

/// The method that stands for the built-in function of this name, if there is one.
fn implicit_method(name: &str) -> Option<Arc<Method>> {
    let builtin = named(name)?;
    let (fewest, most) = (*builtin.get().arity.start(), *builtin.get().arity.end());
    let restriction = |at: usize| Restriction {
        classes: operand_class(builtin, at)
            .iter()
            .filter_map(|name| Classes::system(name))
            .collect(),
        query: None,
    };
    let arity = fewest..=if most == fewest { most } else { usize::MAX };
    let restrictions = (0..fewest + usize::from(most > fewest)).map(restriction).collect();
    Some(Arc::new(Method { index: 1, arity, restrictions, body: None }))
}

impl Compiler<'_> {
    pub(in crate::compile) fn is_generic(&self, name: &str) -> bool {
        let program = &self.engine.program;
        program
            .function(name)
            .is_some_and(|id| matches!(program.functions[id].code, Code::Generic(_)))
    }

    pub(in crate::compile) fn defgeneric(
        &mut self,
        title: &Node,
        name: &str,
        items: &[Node],
    ) -> Result<()> {
        if let Some(extra) = items.first() {
            bail!(self, extra, "`defgeneric` takes only a name and a comment");
        }
        self.open_generic(title, name).map(drop)
    }

    /// The generic function of a name, which is added if it is new.
    fn open_generic(&mut self, node: &Node, name: &str) -> Result<usize> {
        match self.engine.program.modules.find(Namespace::Function, name) {
            Some(id) if self.is_generic(name) => return Ok(id),
            Some(_) => bail!(self, node, "`{name}` is a `deffunction` already"),
            None if self.is_form(name) => bail!(self, node, "`{name}` cannot be overloaded"),
            None => {}
        }
        let program = &mut self.engine.program;
        program.modules.define(Namespace::Function, name, program.functions.len());
        program.catalog.add("defgeneric", program.modules.current, name, None);
        program.functions.push(Function::generic(name, Vec::from_iter(implicit_method(name))));
        Ok(program.functions.len() - 1)
    }

    pub(in crate::compile) fn defmethod(
        &mut self,
        node: &Node,
        name: &str,
        items: &[Node],
    ) -> Result<String> {
        let index = items.first().and_then(Node::atom).and_then(|word| word.parse::<u32>().ok());
        let items = after_comment(&items[index.iter().len()..]).1;
        let Some(parameters) = items.first().and_then(Node::list) else {
            bail!(self, node, "a list of parameters must follow the function's name")
        };
        let id = self.open_generic(node, name)?;
        let arity = self.parameters(&parameters.iter().map(Node::head).collect::<Vec<_>>())?;
        let names = self.scope.locals.clone();
        let expr = self.sequence(&items[1..])?;
        let body = Some((self.finish(expr)?, self.site(node.span)));
        let restrictions = parameters.iter().map(|parameter| self.restriction(parameter, &names));
        let restrictions = restrictions.collect::<Result<Vec<_>>>()?;

        let mut methods = self.engine.program.functions[id].methods().to_vec();
        self.engine.spend(methods.len())?;
        let twin =
            methods.iter().find(|old| old.arity == arity && old.restrictions == restrictions);
        let next = methods.iter().map(|old| old.index).max().unwrap_or(0) + 1;
        let index = index.map(i64::from).or(twin.map(|twin| twin.index)).unwrap_or(next);
        if let Some(twin) = twin.filter(|twin| twin.index != index) {
            bail!(self, node, "method {} has the same restrictions", twin.label());
        }
        let old = methods.iter().position(|old| old.index == index);
        if old.is_some_and(|old| methods[old].body.is_none()) {
            bail!(self, node, "a method cannot replace the built-in `{name}`");
        }
        let (keeps_place, program) = (twin.is_some(), &mut self.engine.program);
        let method = Method { index, arity, restrictions, body };
        old.into_iter().for_each(|old| drop(methods.remove(old)));
        let place = || methods.iter().position(|other| method.precedes(other, &program.classes));
        let place = old.filter(|_| keeps_place).or_else(place).unwrap_or(methods.len());
        methods.insert(place, Arc::new(method));
        program.functions[id] = Function::generic(name, methods);
        // CLIPS lists generic functions by their latest methods.
        let module = program.modules.current;
        if let Some(site) = program.catalog.get("defgeneric", module, name) {
            program.catalog.add("defgeneric", module, name, site.cloned());
        }
        let verb = if old.is_some() { "redefined" } else { "defined" };
        Ok(format!("defgeneric: {name}\n   Method #{index} {verb}."))
    }

    fn restriction(&mut self, parameter: &Node, names: &[String]) -> Result<Restriction> {
        let mut restriction = Restriction::default();
        let items = parameter.list().unwrap_or_default();
        for (at, item) in items.iter().enumerate().skip(1) {
            if item.list().is_none() && item.atom().and_then(variable).is_none() {
                restriction.classes.push(self.class(item)?);
            } else if at + 1 == items.len() {
                self.scope.locals = names.to_vec();
                self.scope.add_local("current-argument");
                restriction.query = Some(self.body(item)?);
            } else {
                bail!(self, item, "a parameter's query comes after its classes");
            }
        }
        Ok(restriction)
    }
}
