//! Function calls and the forms that control evaluation.

use counterplay_sexpr::{Node, suggestion};

use super::{Compiler, after_optional, global, split_at_word, variable};
use crate::expr::{Body, Expr, Statement};
use crate::functions::{self, arity_fault};
use crate::modules::Namespace;
use crate::{Result, Value};

const FALSE: Expr = Expr::Constant(Value::Boolean(false));

impl Compiler<'_> {
    pub(super) fn body(&mut self, node: &Node) -> Result<Body> {
        let expr = self.expr(node)?;
        self.finish(expr)
    }

    /// A command that shares variables with earlier ones. Gives the names of its locals too.
    pub(crate) fn command(
        &mut self,
        node: &Node,
        known: Vec<String>,
    ) -> Result<(Body, Vec<String>)> {
        self.scope.locals = known;
        let expr = self.expr(node)?;
        let names = self.scope.locals.clone();
        Ok((self.finish(expr)?, names))
    }

    pub(super) fn expr(&mut self, node: &Node) -> Result<Expr> {
        if let Some(value) = self.constant(node)? {
            return Ok(Expr::Constant(value));
        } else if let Some((name, _)) = node.atom().and_then(variable) {
            return self.read_variable(node, name);
        }
        let (name, items) = self.form(node, "the name of a function")?;
        if matches!(name, "eq" | "neq") && self.is_generic(name) {
            return self.call(node, name, items);
        }
        Ok(match (name, items) {
            ("progn", _) => self.sequence(items)?,
            ("create$", _) => Expr::Splice(self.exprs(items)?),
            ("and", [_, ..]) => Expr::And(self.exprs(items)?),
            ("or", [_, ..]) => Expr::Or(self.exprs(items)?),
            ("not", [item]) => Expr::Not(self.expr(item)?.into()),
            ("eq", [a, b]) => Expr::Same([self.expr(a)?, self.expr(b)?].into()),
            ("neq", [a, b]) => Expr::Not(Expr::Same([self.expr(a)?, self.expr(b)?].into()).into()),
            ("expand$", [item]) => Expr::Expand(self.expr(item)?.into()),
            ("return", []) => Expr::Return(Expr::Constant(Value::Void).into()),
            ("return", [item]) => Expr::Return(self.expr(item)?.into()),
            ("break", []) if self.scope.loops > 0 => Expr::Break,
            ("break", []) => bail!(self, node, "`break` stands outside any loop"),
            ("bind", [target, values @ ..]) => self.bind(target, values)?,
            ("if", [condition, then, rest @ ..]) if then.atom() == Some("then") => {
                let (then, otherwise) = split_at_word(rest, "else").unwrap_or((rest, &[]));
                Expr::If(
                    [self.expr(condition)?, self.sequence(then)?, self.sequence(otherwise)?].into(),
                )
            }
            _ => match self.statement(name, items)? {
                Some(statement) => Expr::Statement(statement.into(), self.site(node.span)),
                None => self.action(node, name, items)?,
            },
        })
    }

    pub(super) fn exprs(&mut self, nodes: &[Node]) -> Result<Vec<Expr>> {
        nodes.iter().map(|node| self.expr(node)).collect()
    }

    /// As [`Compiler::exprs`], where `$?x` may stand for `(expand$ ?x)`.
    pub(super) fn arguments(&mut self, nodes: &[Node]) -> Result<Vec<Expr>> {
        let argument = |node: &Node| {
            let is_sequence = node.atom().is_some_and(|word| word.starts_with("$?"));
            let expands = is_sequence && self.engine.settings.expands_sequences;
            self.expr(node).map(|expr| if expands { Expr::Expand(expr.into()) } else { expr })
        };
        nodes.iter().map(argument).collect()
    }

    pub(super) fn sequence(&mut self, nodes: &[Node]) -> Result<Expr> {
        match nodes {
            [] => Ok(FALSE),
            [only] => self.expr(only),
            _ => self.exprs(nodes).map(Expr::Sequence),
        }
    }

    /// One value as itself, and any other number as a multifield.
    pub(super) fn values(&mut self, nodes: &[Node]) -> Result<Expr> {
        if let [only] = nodes { self.expr(only) } else { self.exprs(nodes).map(Expr::Splice) }
    }

    fn bind(&mut self, target: &Node, values: &[Node]) -> Result<Expr> {
        let value = if values.is_empty() { None } else { Some(self.values(values)?.into()) };
        if let Some(name) = target.atom().and_then(global) {
            return Ok(Expr::BindGlobal(self.global_id(target, name)?, value));
        }
        let name = self.variable_name(target)?;
        if let Some(slot) = self.own_slot(target, name)? {
            let arguments = [Expr::Constant(Value::symbol(slot))].into_iter();
            let arguments = arguments.chain(value.map(|value| *value)).collect();
            return Ok(Expr::Builtin(functions::PUT_SLOT, arguments, self.site(target.span)));
        }
        Ok(Expr::Bind(self.scope.assign(name), value))
    }

    pub(super) fn variable_name<'n>(&self, node: &Node<'n>) -> Result<&'n str> {
        match node.atom().filter(|word| global(word).is_none()).and_then(variable) {
            Some((name, _)) if !name.is_empty() => Ok(name),
            _ => self.refuse(node, "expected a variable, such as `?x`"),
        }
    }

    pub(super) fn loop_body(&mut self, nodes: &[Node]) -> Result<Expr> {
        self.scope.loops += 1;
        let body = self.sequence(after_optional("do", nodes));
        self.scope.loops -= 1;
        body
    }

    fn statement(&mut self, name: &str, items: &[Node]) -> Result<Option<Statement>> {
        let Some((first, rest)) = items.split_first() else { return Ok(None) };
        let header = first
            .list()
            .filter(|parts| parts.first().and_then(Node::atom).and_then(variable).is_some());
        Ok(Some(match (name, header, rest) {
            ("while", ..) => {
                Statement::While { condition: self.expr(first)?, body: self.loop_body(rest)? }
            }
            ("loop-for-count", None, _) => self.count(None, None, first, rest)?,
            ("loop-for-count", Some([name, to]), _) => self.count(Some(name), None, to, rest)?,
            ("loop-for-count", Some([name, from, to]), _) => {
                self.count(Some(name), Some(from), to, rest)?
            }
            ("progn$", None, _) => self.each(None, first, rest)?,
            ("progn$", Some([name, fields]), _) => self.each(Some(name), fields, rest)?,
            ("foreach", None, [fields, rest @ ..]) => self.each(Some(first), fields, rest)?,
            ("switch", ..) => self.switch(first, rest)?,
            _ => return Ok(None),
        }))
    }

    fn count(
        &mut self,
        name: Option<&Node>,
        from: Option<&Node>,
        to: &Node,
        body: &[Node],
    ) -> Result<Statement> {
        let from = from.map_or(Ok(Expr::Constant(1.into())), |from| self.expr(from))?;
        let (to, name) = (self.expr(to)?, name.map_or(Ok(""), |name| self.variable_name(name))?);
        let (local, body) = (self.scope.add_local(name), self.loop_body(body)?);
        self.scope.hide(local..local + 1);
        Ok(Statement::Count { local, from, to, body })
    }

    fn each(&mut self, name: Option<&Node>, fields: &Node, body: &[Node]) -> Result<Statement> {
        let (fields, name) =
            (self.expr(fields)?, name.map_or(Ok(""), |name| self.variable_name(name))?);
        let local = self.scope.add_local(name);
        self.scope.add_local(&format!("{name}-index"));
        let body = self.loop_body(body)?;
        self.scope.hide(local..local + 2);
        Ok(Statement::Each { local, fields, body })
    }

    fn switch(&mut self, value: &Node, clauses: &[Node]) -> Result<Statement> {
        let (value, mut cases, mut default) = (self.expr(value)?, Vec::new(), FALSE);
        for clause in clauses {
            match clause.form() {
                Some(("case", [label, then, body @ ..])) if then.atom() == Some("then") => {
                    cases.push((self.expr(label)?, self.sequence(body)?));
                }
                Some(("default", body)) => default = self.sequence(body)?,
                _ => bail!(self, clause, "expected `(case VALUE then ...)` or `(default ...)`"),
            }
        }
        Ok(Statement::Switch { value, cases, default })
    }

    /// Whether a name begins a form that is no plain call.
    pub(super) fn is_form(&self, name: &str) -> bool {
        usage(name).is_some()
    }

    pub(super) fn is_callable(&self, name: &str) -> bool {
        self.engine.program.function(name).is_some()
            || functions::named(name).is_some()
            || self.is_form(name)
    }

    pub(super) fn call(&mut self, node: &Node, name: &str, items: &[Node]) -> Result<Expr> {
        let (arguments, site) = (self.arguments(items)?, self.site(node.span));
        let is_counted = !arguments.iter().any(|argument| matches!(argument, Expr::Expand(_)));
        let program = &self.engine.program;
        let (arity, call) = if let Some(id) = program.function(name) {
            (program.functions[id].arity.clone(), Expr::Function(id, arguments, site))
        } else if let Some(builtin) = functions::named(name) {
            (builtin.get().arity.clone(), Expr::Builtin(builtin, arguments, site))
        } else if let Some(usage) = usage(name) {
            bail!(self, node, "expected `({name} {usage})`");
        } else {
            let known = program.modules.names(Namespace::Function).chain(functions::names());
            let forms = USAGES.iter().flat_map(|(names, _)| names.split(' '));
            let hint = suggestion(name, known.chain(forms));
            bail!(self, node.head(), "unknown function `{name}`{hint}");
        };
        match arity_fault(&arity, items.len()).filter(|_| is_counted) {
            Some(fault) => self.refuse(node, format!("`{name}` {fault}")),
            None => Ok(call),
        }
    }
}

/// The forms that are not plain calls, with what follows their names.
const USAGES: [(&str, &str); 23] = [
    ("and or", "VALUE..."),
    ("progn create$ print println", "[VALUE...]"),
    ("not expand$", "VALUE"),
    ("return", "[VALUE]"),
    ("break", ""),
    ("bind", "?VARIABLE VALUE..."),
    ("if", "CONDITION then ACTION... [else ACTION...]"),
    ("while", "CONDITION [do] ACTION..."),
    ("loop-for-count", "(?VARIABLE [FROM] TO) [do] ACTION..."),
    ("progn$", "(?VARIABLE FIELDS) ACTION..."),
    ("foreach", "?VARIABLE FIELDS ACTION..."),
    ("switch", "VALUE (case VALUE then ACTION...)... [(default ACTION...)]"),
    ("printout", "CHANNEL VALUE..."),
    ("assert", "FACT..."),
    ("modify duplicate", "?FACT (SLOT VALUE...)..."),
    ("any-factp find-fact find-all-facts", "((?VARIABLE TEMPLATE...)...) CONDITION"),
    (
        "do-for-fact do-for-all-facts delayed-do-for-all-facts",
        "((?VARIABLE TEMPLATE...)...) CONDITION ACTION...",
    ),
    ("any-instancep find-instance find-all-instances", "((?VARIABLE CLASS...)...) CONDITION"),
    (
        "do-for-instance do-for-all-instances delayed-do-for-all-instances",
        "((?VARIABLE CLASS...)...) CONDITION ACTION...",
    ),
    ("make-instance active-make-instance", "[NAME] of CLASS (SLOT VALUE...)..."),
    ("initialize-instance modify-instance message-modify-instance", "INSTANCE (SLOT VALUE...)..."),
    ("duplicate-instance message-duplicate-instance", "INSTANCE [to NAME] (SLOT VALUE...)..."),
    ("object-pattern-match-delay", "ACTION..."),
];

fn usage(name: &str) -> Option<&'static str> {
    let found = USAGES.iter().find(|(names, _)| names.split(' ').any(|known| known == name));
    found.map(|&(_, usage)| usage)
}
