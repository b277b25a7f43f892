//! A Python game for a registry: compiled with its interpreter behind it, or else called directly.

use std::sync::Arc;

use counterplay::gamefile::{self, Backend, Call, Fallback, FileGame, Hook, Parameter, Trap};
use counterplay::players::Setup;
use counterplay::{AnyMatch, Error, Game, Registry, Result};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::{Map, Value, json};

use crate::calls::{ExceptionSlot, options, raised};
use crate::game::PythonGame;

/// The compiler's module, as machine code.
#[pyclass(frozen, module = "counterplay._native")]
pub(crate) struct Compiled(Arc<gamefile::Compiled>);

#[pymethods]
impl Compiled {
    #[new]
    fn new(py: Python<'_>, module: &[u8], has_told: bool) -> PyResult<Compiled> {
        let compiled = py.detach(|| gamefile::Compiled::new(module, has_told));
        Ok(Compiled(Arc::new(compiled.map_err(raised)?)))
    }

    fn try_out(&self, py: Python<'_>, start: &[u8]) -> Option<String> {
        py.detach(|| self.0.try_out(start))
    }

    fn is_useful(&self) -> bool {
        self.0.is_useful()
    }
}

/// An `Interpreter` of the Python package.
struct Interpreter {
    object: Py<PyAny>,
    hooks: Vec<String>,
    exceptions: ExceptionSlot,
}

impl Backend for Interpreter {
    fn has(&self, hook: Hook) -> bool {
        self.hooks.iter().any(|name| name == hook.name())
    }

    fn call(&self, call: &Call<'_>, read: &mut dyn FnMut(&[u8])) -> Result<(), Trap> {
        let may_refuse = matches!(call.hook, Hook::ParseMove | Hook::ParsePosition);
        let outcome = self.exceptions.attempt(|py| {
            let arguments = (call.hook.name(), call.position, call.extra, call.number);
            match self.object.bind(py).call_method1(intern!(py, "call"), arguments) {
                Err(error) if may_refuse && error.is_instance_of::<PyValueError>(py) => {
                    return Ok(Err(Trap::Fault(format!("ValueError: {}", error.value(py)))));
                }
                answer => read(answer?.cast::<PyBytes>()?.as_bytes()),
            }
            Ok(Ok(()))
        });
        outcome.map_err(Trap::Other)?
    }
}

/// A match of what `counterplay._rules.rules_of` gives.
pub(crate) fn start(rules: &Bound<'_, PyAny>, exceptions: &ExceptionSlot) -> PyResult<AnyMatch> {
    type Parts<'py> = (Bound<'py, Compiled>, Bound<'py, PyAny>, Py<PyAny>);
    let Some((compiled, interpreter, warn)) =
        rules.get_item("compiled")?.extract::<Option<Parts>>()?
    else {
        return labelled(PythonGame::setup(rules, exceptions)?, rules, exceptions);
    };
    let (hooks, slot) = (interpreter.getattr("hooks")?.extract()?, exceptions.clone());
    let interpreter = Interpreter { object: interpreter.unbind(), hooks, exceptions: slot.clone() };
    // If warnings are errors, this one ends the work as any exception does.
    let warn = move |message: &str| drop(slot.attempt(|py| warn.call1(py, (message,))));
    let compiled = Some(Arc::clone(&compiled.get().0));
    let backend = Fallback::new(compiled, Arc::new(interpreter), Arc::new(warn));
    labelled(exceptions.guard(|| FileGame::new(Arc::new(backend)))?.into_setup(), rules, exceptions)
}

fn labelled<G: Game>(
    setup: Setup<G>,
    rules: &Bound<'_, PyAny>,
    exceptions: &ExceptionSlot,
) -> PyResult<AnyMatch> {
    let text = |name| rules.get_item(name)?.extract::<String>();
    let mut setup = setup.with_rules_hash(text("hash")?).with_rules_page(text("page")?);
    type Origin = (Vec<(String, String)>, Option<String>);
    if let Some((settings, hash)) = rules.get_item("origin")?.extract::<Option<Origin>>()? {
        setup = setup.with_origin(&text("name")?, &settings, hash);
    }
    exceptions.guard(|| Ok(setup.into()))
}

/// A game that is given to `main`: its name, its description, its parameters as JSON, and a
/// function from their values to its rules.
pub(crate) type Offer = (String, String, String, Py<PyAny>);

pub(crate) fn register(
    registry: Registry,
    (name, description, parameters, rules_for): Offer,
    exceptions: &ExceptionSlot,
) -> PyResult<Registry> {
    let (parameters, exceptions) = (options::<Vec<Parameter>>(&parameters)?, exceptions.clone());
    Ok(registry.with(&name, &description, move |spec| {
        let pairs = parameters.iter().map(|it| Ok((it.name.clone(), json!(it.value_in(spec)?))));
        let arguments = Value::Object(pairs.collect::<Result<Map<_, _>>>()?).to_string();
        spec.finish()?;
        exceptions.call(|py| match rules_for.bind(py).call1((arguments,)) {
            Err(error) if error.is_instance_of::<PyValueError>(py) => {
                Ok(Err(Error::bad_spec(error.value(py).to_string()).at(spec.name())))
            }
            rules => start(&rules?, &exceptions).map(Ok),
        })
    }))
}
