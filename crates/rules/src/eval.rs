//! Evaluating expressions and calling functions.

use std::ops::RangeInclusive;
use std::sync::Arc;

use crate::error::{Flow, Site, Unwind, fail};
use crate::expr::{Body, Expr};
use crate::functions::{Builtin, arity_fault, named};
use crate::program::Code;
use crate::{Engine, Error, Result, Value, Watch};

impl Engine {
    /// The value of a body that stands alone, where `return` and `exit` just end it.
    pub(crate) fn evaluate(&mut self, body: &Body) -> Result<Value> {
        let outcome = self.eval_body(body);
        self.conclude(outcome)
    }

    pub(crate) fn conclude(&mut self, outcome: Flow) -> Result<Value> {
        match outcome {
            Ok(value) => Ok(value),
            Err(Unwind::Error(error)) => Err(error),
            Err(_) => Ok(self.returned.take().unwrap_or(Value::Void)),
        }
    }

    #[inline]
    pub(crate) fn eval_body(&mut self, body: &Body) -> Flow {
        if body.locals == 0 {
            return self.eval_expr(&body.expr);
        }
        let base = self.locals.len();
        self.locals.resize(base + body.locals, None);
        self.eval_in_frame(base, &body.expr)
    }

    /// Evaluates with the locals from `base` on, and then drops them.
    pub(crate) fn eval_in_frame(&mut self, base: usize, expr: &Expr) -> Flow {
        let outer = std::mem::replace(&mut self.frame, base);
        let outcome = self.eval_expr(expr);
        self.frame = outer;
        self.locals.truncate(base);
        outcome
    }

    /// The value of an expression that only names one.
    #[inline(always)]
    fn peek<'a>(&'a self, expr: &'a Expr) -> Option<&'a Value> {
        match expr {
            Expr::Constant(value) => Some(value),
            Expr::Local(local, _) => self.locals[self.frame + local].as_ref(),
            Expr::Own(index) => Some(&self.matches.entries[self.matches.own].values[*index]),
            Expr::Field(place) => Some(self.matches.field(*place)),
            Expr::Global(id) => Some(&self.program.globals[*id].value),
            _ => None,
        }
    }

    /// The truth of the commonest test in a join, a comparison of two integers, with no value made.
    #[inline(always)]
    pub(crate) fn compare_integers(&self, test: &Body) -> Option<bool> {
        let (Expr::Builtin(builtin, arguments, _), 0) = (&test.expr, test.locals) else {
            return None;
        };
        let [a, b] = &arguments[..] else { return None };
        match (self.peek(a)?, self.peek(b)?) {
            (Value::Integer(a), Value::Integer(b)) => Some(builtin.get().comparison?(a.cmp(b))),
            _ => None,
        }
    }

    #[inline(always)]
    pub(crate) fn eval_expr(&mut self, expr: &Expr) -> Flow {
        match self.peek(expr) {
            Some(value) => Ok(value.clone()),
            None => self.compute(expr),
        }
    }

    fn compute(&mut self, expr: &Expr) -> Flow {
        Ok(match expr {
            Expr::Constant(_) | Expr::Own(_) | Expr::Field(_) | Expr::Global(_) => {
                self.eval_expr(expr)?
            }
            Expr::Local(_, site) => return Err(unset(site)),
            Expr::Address(level) => {
                Value::Fact(self.matches.entries[self.matches.bound[*level]].fact)
            }
            Expr::Builtin(builtin, arguments, site) => {
                return self.call_builtin(builtin.get(), arguments, site);
            }
            Expr::Function(id, arguments, site) => {
                let arguments = self.arguments(arguments)?;
                return self.call_function(*id, arguments).map_err(|unwind| unwind.at(site));
            }
            Expr::Expand(inner) => self.eval_expr(inner)?,
            Expr::Same(pair) => match self.peek(&pair[0]).zip(self.peek(&pair[1])) {
                Some((a, b)) => (a == b).into(),
                None => (self.eval_expr(&pair[0])? == self.eval_expr(&pair[1])?).into(),
            },
            Expr::Not(inner) => (!self.eval_expr(inner)?.is_true()).into(),
            Expr::And(parts) => (!self.finds(parts, false)?).into(),
            Expr::Or(parts) => self.finds(parts, true)?.into(),
            Expr::Sequence(steps) => {
                steps.iter().try_fold(false.into(), |_, step| self.eval_expr(step))?
            }
            Expr::If(parts) => {
                let taken = if self.eval_expr(&parts[0])?.is_true() { 1 } else { 2 };
                return self.eval_expr(&parts[taken]);
            }
            Expr::Splice(parts) => Value::Multifield(Arc::new(self.fields(parts)?)),
            Expr::Bind(local, value) => {
                let value = value.as_ref().map(|value| self.eval_expr(value)).transpose()?;
                self.locals[self.frame + local].clone_from(&value);
                value.unwrap_or(false.into())
            }
            Expr::BindGlobal(id, value) => self.bind_global(*id, value.as_deref())?,
            Expr::Return(value) => {
                self.returned = Some(self.eval_expr(value)?);
                return Err(Unwind::Return);
            }
            Expr::Break => return Err(Unwind::Break),
            Expr::Statement(statement, site) => {
                return self.execute(statement).or_else(|unwind| self.recover(unwind, site));
            }
        })
    }

    /// Whether any part has this truth. Those after it are not evaluated.
    fn finds(&mut self, parts: &[Expr], truth: bool) -> Flow<bool> {
        for part in parts {
            if self.eval_expr(part)?.is_true() == truth {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The fields of all the parts' values.
    pub(crate) fn fields<'a>(
        &mut self,
        parts: impl IntoIterator<Item = &'a Expr>,
    ) -> Flow<Vec<Value>> {
        let mut fields = Vec::new();
        for part in parts {
            self.eval_expr(part)?.splice_into(&mut fields);
            self.check_size(fields.len())?;
        }
        self.spend(fields.len())?;
        Ok(fields)
    }

    pub(crate) fn bind_global(&mut self, id: usize, value: Option<&Expr>) -> Flow {
        let value = match value {
            Some(value) => self.eval_expr(value)?,
            None => {
                self.check_depth()?;
                self.eval_body(&self.program.globals[id].initial.clone())?
            }
        };
        let old = std::mem::replace(&mut self.program.globals[id].value, value.clone());
        if self.watches_named(Watch::Globals, &self.program.globals[id].name) {
            self.trace(&format!(":== ?*{}* ==> {value} <== {old}", self.program.globals[id].name));
        }
        Ok(value)
    }

    pub(crate) fn arguments(&mut self, exprs: &[Expr]) -> Flow<Vec<Value>> {
        let mut values = Vec::with_capacity(exprs.len());
        for expr in exprs {
            let value = self.eval_expr(expr)?;
            match expr {
                Expr::Expand(_) => {
                    value.splice_into(&mut values);
                    self.check_size(values.len())?;
                }
                _ => values.push(value),
            }
        }
        Ok(values)
    }

    fn call_builtin(&mut self, builtin: &Builtin, arguments: &[Expr], site: &Site) -> Flow {
        let is_plain = |expr: &Expr| !matches!(expr, Expr::Expand(_));
        let outcome = match arguments {
            [a] if is_plain(a) => {
                let values = [self.eval_expr(a)?];
                self.apply(builtin, &values)
            }
            [a, b] if is_plain(a) && is_plain(b) => {
                let values = [self.eval_expr(a)?, self.eval_expr(b)?];
                self.apply(builtin, &values)
            }
            _ => {
                let values = self.arguments(arguments)?;
                self.apply(builtin, &values)
            }
        };
        match outcome {
            Err(Unwind::Error(error)) => self.recover(error.in_function(builtin.name).into(), site),
            other => other,
        }
    }

    /// Places an error, and goes on from it if CLIPS does and the host takes it.
    #[cold]
    fn recover(&mut self, unwind: Unwind, site: &Site) -> Flow {
        let Unwind::Error(mut error) = unwind else { return Err(unwind) };
        match (error.take_fallback(), error.at(site)) {
            (Some(value), error) => Ok(self.report(error).map(|()| value)?),
            (None, error) => Err(error.into()),
        }
    }

    #[inline]
    pub(crate) fn apply(&mut self, builtin: &Builtin, arguments: &[Value]) -> Flow {
        if let Some(fault) = arity_fault(&builtin.arity, arguments.len()) {
            return fail(fault);
        }
        let value = (builtin.run)(self, arguments)?;
        self.charge(&value)?;
        Ok(value)
    }

    pub(crate) fn call_named(&mut self, name: &str, arguments: &[Value]) -> Flow {
        self.check_depth()?;
        match (self.program.function(name), named(name)) {
            (Some(id), _) => self.call_function(id, arguments.to_vec()),
            (None, Some(builtin)) => self.apply(builtin.get(), arguments),
            (None, None) => fail(format!("`{name}` is not a function that can be called by name")),
        }
    }

    fn call_function(&mut self, id: usize, arguments: Vec<Value>) -> Flow {
        let function = self.program.functions[id].clone();
        let blame = |error: Error| error.in_function(&function.name);
        if let Some(fault) = arity_fault(&function.arity, arguments.len()) {
            return Err(blame(Error::failed(fault)).into());
        }
        self.spend(1 + arguments.len()).and_then(|()| self.check_depth()).map_err(blame)?;
        self.usage.calls += 1;
        let outcome = match &function.code {
            Code::Host(run) => run(&arguments).map_err(|fault| blame(Error::failed(fault)).into()),
            Code::Generic(_) => self.call_generic(&function, &arguments),
            Code::Defined(body) if self.watches_named(Watch::Deffunctions, &function.name) => self
                .traced(("DFN", &function.name), &arguments, &mut |engine| {
                    engine.call_body(&function.arity, arguments.clone(), body)
                }),
            Code::Defined(body) => self.call_body(&function.arity, arguments, body),
        };
        self.usage.calls -= 1;
        outcome
    }

    /// Evaluates a body whose first locals are parameters. Their number must fit `arity`.
    #[inline(always)]
    pub(crate) fn call_body(
        &mut self,
        arity: &RangeInclusive<usize>,
        mut arguments: Vec<Value>,
        body: &Body,
    ) -> Flow {
        if *arity.end() == usize::MAX {
            let rest = arguments.split_off(*arity.start());
            self.check_size(rest.iter().map(|value| value.fields().len()).sum())?;
            arguments.push(Value::multifield(rest));
        }
        self.call_with_locals(arguments, body)
    }

    #[inline(always)]
    pub(crate) fn call_with_locals(&mut self, first: Vec<Value>, body: &Body) -> Flow {
        let base = self.locals.len();
        self.locals.extend(first.into_iter().map(Some));
        self.locals.resize(base + body.locals, None);
        match self.eval_in_frame(base, &body.expr) {
            Err(Unwind::Return) => Ok(self.returned.take().unwrap_or(Value::Void)),
            other => other,
        }
    }
}

#[cold]
fn unset(site: &Site) -> Unwind {
    Error::failed(format!("`{}` has no value yet", site.quote())).at(site).into()
}
