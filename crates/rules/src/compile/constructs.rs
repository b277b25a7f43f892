//! Defining constructs: here facts, globals, functions and modules.

use std::ops::RangeInclusive;
use std::sync::Arc;

use counterplay_sexpr::{Node, Span};

use super::{Compiler, after_comment, global};
use crate::expr::{Body, Expr};
use crate::modules::{Namespace, Port};
use crate::program::{Code, Function, Global, Initial};
use crate::{Result, Text};

/// The kinds of construct, each with the mark that CLIPS prints as it loads one.
const KINDS: [(&str, &str); 11] = [
    ("defrule", "*"),
    ("deffacts", "$"),
    ("deftemplate", "%"),
    ("defglobal", ":"),
    ("deffunction", "!"),
    ("defmodule", "+"),
    ("defclass", "#"),
    ("definstances", "@"),
    ("defmessage-handler", "~"),
    ("defgeneric", "^"),
    ("defmethod", "&"),
];

fn kind_of(node: &Node) -> Option<(&'static str, &'static str)> {
    node.form().and_then(|(word, _)| KINDS.into_iter().find(|&(kind, _)| kind == word))
}

/// Nothing if the node is no construct.
pub(crate) fn construct_mark(node: &Node) -> Option<&'static str> {
    kind_of(node).map(|(_, mark)| mark)
}

impl Compiler<'_> {
    /// Defines a construct. Says of each thing in it what `(watch compilations)` does.
    pub(crate) fn construct(&mut self, node: &Node) -> Result<Vec<String>> {
        self.engine.check_not_matching()?;
        let (Some((kind, _)), Some((_, items))) = (kind_of(node), node.form()) else {
            bail!(self, node, "expected a construct, such as `defrule`")
        };
        if kind == "defglobal" {
            return self.defglobal(items);
        }
        let Some((title, all)) = items.split_first() else {
            bail!(self, node, "`{kind}` needs a name")
        };
        let mut name = self.name(title, "a name")?;
        if let Some((module, bare)) = name.split_once("::") {
            self.enter_module(title, module)?;
            name = bare;
        }
        let ((comment, items), mut more) = (after_comment(all), String::new());
        let mut module = self.engine.program.modules.current;
        match kind {
            "defrule" => {
                let defined = self.defrule(title, name, comment.map(Text::new), items);
                more = defined.map_err(|error| error.in_rule(name))?;
            }
            "defmessage-handler" => return Ok(vec![self.defmessage_handler(node, name, all)?]),
            "defmethod" => return Ok(vec![self.defmethod(node, name, all)?]),
            "deftemplate" => self.deftemplate(node, name, items)?,
            "deffacts" => self.deffacts(name, items)?,
            "deffunction" => self.deffunction(title, name, items)?,
            "defclass" => self.defclass(node, name, items)?,
            "definstances" => self.definstances(name, all)?,
            "defgeneric" => self.defgeneric(title, name, items)?,
            _ => {
                self.defmodule(name, items)?;
                module = self.engine.program.modules.current;
            }
        }
        let site = self.site(node.span);
        self.engine.program.catalog.add(kind, module, name, Some(site));
        Ok(vec![format!("{kind}: {name}{more}")])
    }

    fn module(&self, node: &Node, name: &str) -> Result<usize> {
        self.engine.program.modules.named(name).map_err(|fault| self.error(node, fault))
    }

    fn enter_module(&mut self, node: &Node, name: &str) -> Result<()> {
        self.engine.program.modules.current = self.module(node, name)?;
        Ok(())
    }

    fn deffacts(&mut self, name: &str, facts: &[Node]) -> Result<()> {
        let expr = self.assertions(facts)?;
        self.initial(name, expr)?.join(&mut self.engine.program.deffacts);
        Ok(())
    }

    pub(super) fn initial(&mut self, name: &str, expr: Expr) -> Result<Initial> {
        let (name, module) = (Text::new(name), self.engine.program.modules.current);
        Ok(Initial { name, module, actions: Arc::new(self.finish(expr)?) })
    }

    fn defglobal(&mut self, mut items: &[Node]) -> Result<Vec<String>> {
        let mut defined = Vec::new();
        if let Some(module) =
            items.first().and_then(Node::atom).filter(|word| !word.starts_with('?'))
        {
            self.enter_module(&items[0], module)?;
            items = &items[1..];
        }
        for definition in items.chunks(3) {
            let name = definition[0].atom().and_then(global);
            let (Some(name), Some("="), [_, _, value]) =
                (name, definition.get(1).and_then(Node::atom), definition)
            else {
                bail!(self, &definition[0], "expected `?*NAME* = VALUE`")
            };
            let initial = Arc::new(self.body(value)?);
            let global =
                Global { name: Text::new(name), value: self.engine.evaluate(&initial)?, initial };
            let site = self.site(Span { start: definition[0].span.start, end: value.span.end });
            let program = &mut self.engine.program;
            program.catalog.add("defglobal", program.modules.current, name, Some(site));
            defined.push(format!("defglobal: {name}"));
            match program.modules.own(Namespace::Global, name) {
                Some(id) => program.globals[id] = global,
                None => {
                    program.modules.define(Namespace::Global, name, program.globals.len());
                    program.globals.push(global);
                }
            }
        }
        Ok(defined)
    }

    /// Makes locals of parameters, and gives the number of arguments that all locals so far take.
    pub(super) fn parameters(&mut self, parameters: &[&Node]) -> Result<RangeInclusive<usize>> {
        let is_rest = |node: &&Node| node.atom().is_some_and(|word| word.starts_with('$'));
        for (at, parameter) in parameters.iter().enumerate() {
            let name = self.variable_name(parameter)?;
            if self.scope.locals.iter().any(|other| other == name) {
                bail!(self, parameter, "`?{name}` is named twice");
            } else if is_rest(parameter) && at + 1 < parameters.len() {
                bail!(self, parameter, "only the last parameter can take many arguments");
            }
            self.scope.add_local(name);
        }
        let count = self.scope.locals.len();
        Ok(if parameters.last().is_some_and(is_rest) {
            count - 1..=usize::MAX
        } else {
            count..=count
        })
    }

    fn deffunction(&mut self, title: &Node, name: &str, items: &[Node]) -> Result<()> {
        let Some(parameters) = items.first().and_then(Node::list) else {
            bail!(self, title, "a list of parameters must follow the function's name")
        };
        let (arity, count) = (self.parameters(&Vec::from_iter(parameters))?, parameters.len());
        let program = &self.engine.program;
        let own = program.modules.own(Namespace::Function, name);
        if own.is_some_and(|id| matches!(program.functions[id].code, Code::Generic(_))) {
            bail!(self, title, "`{name}` is a generic function already");
        }
        let function = |body| {
            let (name, arity) = (Text::new(name), arity.clone());
            Arc::new(Function { name, arity, code: Code::Defined(body) })
        };
        // The name is known while the body is read, so that the function can call itself.
        let empty = function(Body { expr: Expr::Constant(false.into()), locals: count });
        let program = &mut self.engine.program;
        let old = program.modules.own(Namespace::Function, name);
        let id = old.unwrap_or(program.functions.len());
        program.functions.extend(old.is_none().then(|| empty.clone()));
        program.modules.define(Namespace::Function, name, id);
        let previous = std::mem::replace(&mut program.functions[id], empty);
        let body = self.sequence(&items[1..]).and_then(|expr| self.finish(expr));
        let program = &mut self.engine.program;
        if body.is_err() && old.is_none() {
            program.modules.forget(program.modules.current, Namespace::Function, name);
        }
        program.functions[id] = body.clone().map_or(previous, function);
        body.map(drop)
    }

    fn defmodule(&mut self, name: &str, items: &[Node]) -> Result<()> {
        let (mut exports, mut imports) = (Vec::new(), Vec::new());
        for item in items {
            match item.form() {
                Some(("export", port)) => exports.extend(self.port(item, port)?),
                Some(("import", [from, port @ ..])) => {
                    let from = self.module(from, self.name(from, "a module")?)?;
                    imports.extend(self.port(item, port)?.map(|port| (from, port)));
                }
                _ => bail!(self, item, "expected `(export ...)` or `(import MODULE ...)`"),
            }
        }
        let modules = &mut self.engine.program.modules;
        modules.current = modules.open(name);
        let module = &mut modules.all[modules.current];
        (module.exports, module.imports) = (exports, imports);
        Ok(())
    }

    fn port(&self, node: &Node, items: &[Node]) -> Result<Option<Port>> {
        let words: Option<Vec<&str>> = items.iter().map(Node::atom).collect();
        let (space, names) = match words.as_deref().unwrap_or_default() {
            ["?NONE"] | [_, "?NONE"] => return Ok(None),
            ["?ALL"] => return Ok(Some(Port { space: None, names: None })),
            ["deftemplate", names @ ..] => (Namespace::Template, names),
            ["defglobal", names @ ..] => (Namespace::Global, names),
            ["deffunction" | "defgeneric", names @ ..] => (Namespace::Function, names),
            ["defclass", names @ ..] => (Namespace::Class, names),
            _ => bail!(self, node, "expected ?ALL, ?NONE, or a kind of construct with names"),
        };
        let names =
            (names != ["?ALL"]).then(|| names.iter().map(|&name| name.to_owned()).collect());
        Ok(Some(Port { space: Some(space), names }))
    }
}
