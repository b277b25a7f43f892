//! Sending messages: around, before, primary and after handlers.

use std::sync::Arc;

use super::calls::HandlerCall;
use super::class::{Classes, Handler, HandlerCode, Role};
use crate::error::{Flow, fail};
use crate::functions::arity_fault;
use crate::{Engine, Text, Value, Watch};

type Handlers = Arc<[Arc<Handler>]>;

impl Engine {
    pub(crate) fn send(&mut self, target: &Value, message: &Text, arguments: &[Value]) -> Flow {
        self.spend(1 + arguments.len())?;
        self.check_depth()?;
        let (receiver, class) = match target {
            Value::Instance(_) | Value::InstanceName(_) => {
                let instance = self.instance(target)?;
                (Value::Instance(instance.address.clone()), instance.class)
            }
            _ => (target.clone(), Classes::of_primitive(target)),
        };
        let handlers = self.program.classes.applicable(class, message);
        if handlers.iter().all(|handler| handler.role != Role::Primary) {
            let classes = &self.program.classes.all;
            let known = classes[class].precedence.iter().flat_map(|&kin| &classes[kin].handlers);
            let known = known.filter(|handler| handler.role == Role::Primary);
            let hint = counterplay_sexpr::suggestion(message, known.map(|own| &*own.message));
            let class = &classes[class].name;
            return fail(format!("class `{class}` has no primary handler for `{message}`{hint}"));
        }
        let arguments = [&[receiver], arguments].concat();
        self.usage.calls += 1;
        let outcome = if self.watches(Watch::Messages) {
            self.traced(("MSG", message), &arguments, &mut |engine| {
                engine.proceed(&handlers, 0, &arguments)
            })
        } else {
            self.proceed(&handlers, 0, &arguments)
        };
        self.usage.calls -= 1;
        outcome
    }

    /// Runs the around handler at `at`, or if those are used up, the others.
    fn proceed(&mut self, handlers: &Handlers, at: usize, arguments: &[Value]) -> Flow {
        if handlers[at].role == Role::Around {
            return self.run_handler(handlers, at, arguments);
        }
        let mut value = None;
        for (at, handler) in handlers.iter().enumerate().skip(at) {
            if handler.role != Role::Primary {
                self.run_handler(handlers, at, arguments)?;
            } else if value.is_none() {
                value = Some(self.run_handler(handlers, at, arguments)?);
            }
        }
        Ok(value.unwrap_or(Value::Void))
    }

    fn run_handler(&mut self, handlers: &Handlers, at: usize, arguments: &[Value]) -> Flow {
        let handler = &handlers[at];
        if !handler.arity.contains(&arguments.len()) {
            let (fewest, most) = (*handler.arity.start(), *handler.arity.end());
            let without_self = fewest - 1..=if most == usize::MAX { most } else { most - 1 };
            let fault = arity_fault(&without_self, arguments.len() - 1).unwrap_or_default();
            return fail(format!("the handler {} {fault}", self.program.classes.title(handler)));
        }
        let mut work = |engine: &mut Engine| match &handler.code {
            HandlerCode::Get(slot) => engine.get_slot(&arguments[0], slot),
            HandlerCode::Put(slot) => engine.put_slot(&arguments[0], slot, &arguments[1..]),
            HandlerCode::System => engine.answer_as_user(&handler.message, arguments),
            HandlerCode::Defined(body, _) => {
                let call =
                    HandlerCall { handlers: handlers.clone(), at, arguments: arguments.to_vec() };
                engine.calls.handlers.push(call);
                let outcome = engine.call_body(&handler.arity, arguments.to_vec(), body);
                engine.calls.handlers.pop();
                outcome
            }
        };
        if self.watches_named(Watch::MessageHandlers, &self.program.classes.all[handler.class].name)
        {
            let title = self.program.classes.title(handler) + "\n      ";
            return self.traced(("HND", &title), arguments, &mut work);
        }
        work(self)
    }

    fn current_handler(&self) -> Flow<&HandlerCall> {
        self.calls.handlers.last().map_or_else(|| fail("no message handler is running"), Ok)
    }

    /// `?self` of the handler that is running.
    pub(crate) fn receiver(&self) -> Flow {
        Ok(self.current_handler()?.arguments[0].clone())
    }

    /// The receiver, if the handler that is running may reach this slot of it directly.
    pub(crate) fn receiver_with(&self, slot: &str) -> Flow {
        let (call, classes) = (self.current_handler()?, &self.program.classes.all);
        let class = &classes[self.instance(&call.arguments[0])?.class];
        let own = &class.slots[class.position(slot).or_else(fail)?];
        if !own.facets.public && own.owner != call.handlers[call.at].class {
            return fail(format!(
                "slot `{slot}` is private to class `{}`",
                classes[own.owner].name
            ));
        }
        self.receiver()
    }

    /// Whether the handler that is running shadows another.
    pub(crate) fn has_next_handler(&self) -> bool {
        self.calls.handlers.last().is_some_and(|call| {
            let role = |at: usize| call.handlers.get(at).map(|handler| handler.role);
            role(call.at) == Some(Role::Around)
                || [role(call.at), role(call.at + 1)] == [Some(Role::Primary); 2]
        })
    }

    /// Calls the handler that is shadowed, with the same arguments unless others are given.
    pub(crate) fn call_next_handler(&mut self, others: Option<&[Value]>) -> Flow {
        self.check_depth()?;
        let HandlerCall { handlers, at, mut arguments } = self.current_handler()?.clone();
        if !self.has_next_handler() {
            return fail("this handler shadows no other");
        } else if let Some(others) = others {
            arguments.splice(1.., others.iter().cloned());
        }
        match handlers[at].role {
            Role::Around => self.proceed(&handlers, at + 1, &arguments),
            _ => self.run_handler(&handlers, at + 1, &arguments),
        }
    }
}
