//! Calling generic functions: finding the methods that apply, by precedence.

use std::sync::Arc;

use counterplay_core::words::shortened;

use super::calls::MethodCall;
use super::class::Classes;
use super::method::Method;
use crate::error::{Flow, fail};
use crate::functions::named;
use crate::program::Function;
use crate::{Engine, Value, Watch};

impl Engine {
    pub(crate) fn call_generic(&mut self, function: &Arc<Function>, arguments: &[Value]) -> Flow {
        let mut work = |engine: &mut Engine| match engine.next_method(function, 0, arguments)? {
            Some(at) => engine.run_method(function, at, arguments),
            None => {
                let given = shortened(&Value::multifield(arguments.to_vec()).to_string(), 60);
                fail(format!("no method of `{}` applies to {given}", function.name))
            }
        };
        if self.watches_named(Watch::GenericFunctions, &function.name) {
            return self.traced(("GNC", &format!("{} ", function.name)), arguments, &mut work);
        }
        work(self)
    }

    /// The first method from `first` on that applies.
    pub(crate) fn next_method(
        &mut self,
        function: &Function,
        first: usize,
        arguments: &[Value],
    ) -> Flow<Option<usize>> {
        for (at, method) in function.methods().iter().enumerate().skip(first) {
            if self.applies(method, arguments)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    fn applies(&mut self, method: &Method, arguments: &[Value]) -> Flow<bool> {
        self.spend(1 + arguments.len())?;
        if !method.arity.contains(&arguments.len()) {
            return Ok(false);
        }
        let (regular, rest) = arguments.split_at(*method.arity.start());
        for (at, argument) in arguments.iter().enumerate() {
            let restriction = &method.restrictions[at.min(regular.len())];
            let fits = |&class: &usize| self.belongs_to(argument, class);
            if !restriction.classes.is_empty() && !restriction.classes.iter().any(fits) {
                return Ok(false);
            } else if let Some(query) = &restriction.query {
                let rest = method.has_wildcard().then(|| Value::multifield(rest.to_vec()));
                self.charge(rest.as_ref().unwrap_or(argument))?;
                let locals = regular.iter().cloned().chain(rest).chain([argument.clone()]);
                if !self.call_with_locals(locals.collect(), query)?.is_true() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// The name or address of an instance has the instance's class as well as its own.
    fn belongs_to(&self, value: &Value, class: usize) -> bool {
        let classes = &self.program.classes;
        classes.is_a(Classes::of_primitive(value), class)
            || (!matches!(value, Value::Symbol(_))
                && self.instances.find(value).is_some_and(|own| classes.is_a(own.class, class)))
    }

    fn run_method(&mut self, function: &Arc<Function>, at: usize, arguments: &[Value]) -> Flow {
        let method = &function.methods()[at];
        let mut work = |engine: &mut Engine| match (&method.body, named(&function.name)) {
            (Some((body, _)), _) => {
                let call =
                    MethodCall { function: function.clone(), at, arguments: arguments.to_vec() };
                engine.calls.methods.push(call);
                let outcome = engine.call_body(&method.arity, arguments.to_vec(), body);
                engine.calls.methods.pop();
                outcome
            }
            (None, builtin) => {
                builtin.map_or(Ok(Value::Void), |id| engine.apply(id.get(), arguments))
            }
        };
        if self.watches_named(Watch::Methods, &function.name) {
            let title = format!("{}:{} ", function.name, method.label());
            return self.traced(("MTH", &title), arguments, &mut work);
        }
        work(self)
    }

    /// Whether the method that is running shadows another.
    pub(crate) fn has_next_method(&mut self) -> Flow<bool> {
        self.check_depth()?;
        let Some(call) = self.calls.methods.last().cloned() else { return Ok(false) };
        Ok(self.next_method(&call.function, call.at + 1, &call.arguments)?.is_some())
    }

    /// Calls the next method that applies, with the same arguments unless others are given.
    pub(crate) fn call_next_method(&mut self, others: Option<&[Value]>) -> Flow {
        self.check_depth()?;
        let Some(call) = self.calls.methods.last().cloned() else {
            return fail("no method is running");
        };
        let arguments = others.unwrap_or(&call.arguments);
        match self.next_method(&call.function, call.at + 1, arguments)? {
            Some(at) => self.run_method(&call.function, at, arguments),
            None => fail("this method shadows no other"),
        }
    }

    pub(crate) fn call_specific_method(
        &mut self,
        function: &Arc<Function>,
        at: usize,
        arguments: &[Value],
    ) -> Flow {
        self.check_depth()?;
        let method = &function.methods()[at];
        if !self.applies(method, arguments)? {
            return fail(format!(
                "method {} of `{}` does not apply",
                method.label(),
                function.name
            ));
        }
        self.run_method(function, at, arguments)
    }
}
