//! Loops, printing, and making and changing facts.

use crate::error::{Flow, Unwind, fail};
use crate::expr::{Expr, Statement};
use crate::functions::{fact_id, integer, word};
use crate::{Engine, FactId, Value};

impl Engine {
    pub(crate) fn execute(&mut self, statement: &Statement) -> Flow {
        match statement {
            Statement::While { condition, body } => {
                while self.eval_expr(condition)?.is_true() && self.turn(body)?.is_some() {}
                Ok(false.into())
            }
            Statement::Count { local, from, to, body } => {
                for count in integer(&self.eval_expr(from)?)?..=integer(&self.eval_expr(to)?)? {
                    self.locals[self.frame + local] = Some(count.into());
                    if self.turn(body)?.is_none() {
                        break;
                    }
                }
                Ok(false.into())
            }
            Statement::Each { local, fields, body } => self.for_each(*local, fields, body),
            Statement::Switch { value, cases, default } => {
                let value = self.eval_expr(value)?;
                for (label, body) in cases {
                    if self.eval_expr(label)? == value {
                        return self.eval_expr(body);
                    }
                }
                self.eval_expr(default)
            }
            Statement::Print { channel, items } => self.printout(channel, items),
            Statement::Assert { template, values } => self.assert_values(*template, values),
            Statement::Modify { fact, changes, copy } => {
                let id = fact_id(&self.eval_expr(fact)?)?;
                let values =
                    changes.iter().map(|(slot, value)| Ok((&**slot, self.eval_expr(value)?)));
                let mut values = values.collect::<Flow<Vec<_>>>()?.into_iter();
                let id = self.change(id, &mut values, *copy)?;
                self.check_constraints(id)?;
                Ok(address(id))
            }
            Statement::Query(query) => self.search(query),
            Statement::Instance(action) => self.act_on_instance(action),
            Statement::DelayMatching(body) => self.delaying(&mut |engine| engine.eval_expr(body)),
        }
    }

    /// One turn of a loop. Gives nothing after `break`.
    pub(crate) fn turn(&mut self, body: &Expr) -> Flow<Option<Value>> {
        self.spend(1)?;
        match self.eval_expr(body) {
            Err(Unwind::Break) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    fn for_each(&mut self, local: usize, fields: &Expr, body: &Expr) -> Flow {
        let Value::Multifield(fields) = self.eval_expr(fields)? else {
            return fail("this loop needs a multifield to go through");
        };
        let mut last = false.into();
        for (index, field) in (1..).zip(fields.iter()) {
            self.locals[self.frame + local] = Some(field.clone());
            self.locals[self.frame + local + 1] = Some(Value::Integer(index));
            let Some(value) = self.turn(body)? else { break };
            last = value;
        }
        Ok(last)
    }

    fn printout(&mut self, channel: &Expr, items: &[Expr]) -> Flow {
        let channel = self.eval_expr(channel)?;
        let channel = word(&channel)?;
        for item in items.iter().filter(|_| channel != "nil") {
            match self.eval_expr(item)? {
                Value::Symbol(name) => self.print(
                    channel,
                    match &*name {
                        "crlf" | "lf" => "\n",
                        "tab" => "\t",
                        "cr" => "\r",
                        "vtab" => "\x0B",
                        "ff" => "\x0C",
                        other => other,
                    },
                ),
                value @ Value::Instance(_) => self.print(channel, &self.shown(&value)),
                Value::Multifield(fields) if matches!(item, Expr::Expand(_)) => {
                    self.print(channel, &fields.iter().map(Value::to_plain).collect::<String>())
                }
                value => self.print(channel, &value.to_plain()),
            }?;
        }
        Ok(Value::Void)
    }

    fn assert_values(&mut self, template: usize, exprs: &[Option<Expr>]) -> Flow {
        let template = &self.program.templates[template].clone();
        let mut values = Vec::with_capacity(exprs.len());
        if template.ordered {
            values = self.fields(exprs.iter().flatten())?;
        }
        for (slot, expr) in template.slots.iter().zip(exprs) {
            values.push(match expr {
                Some(expr) => slot.fit(self.eval_expr(expr)?).or_else(fail)?,
                None => self.slot_default(slot)?,
            });
        }
        let id = self.insert(template, values.into(), None)?;
        self.check_constraints(id)?;
        Ok(address(id))
    }
}

fn address(id: Option<FactId>) -> Value {
    id.map_or(false.into(), Value::Fact)
}
