//! The rule engine.

use counterplay::rules::{self, Engine, Fact, Instance, Strategy, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyTuple};

use crate::calls::{ExceptionSlot, locked, raised};

/// Within the stack of the thread on which rules run.
const STACK: usize = 56 << 20;

#[pyclass(frozen, module = "counterplay._native")]
pub(crate) struct Rules {
    engine: std::sync::Mutex<Engine>,
    exceptions: ExceptionSlot,
}

#[derive(FromPyObject)]
enum Given {
    Integer(i64),
    Float(f64),
    Text(String),
}

/// One of the subclasses of `str` that stand for a type of the language.
fn text_type<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    py.import("counterplay.rules")?.getattr(name)
}

fn to_value(given: &Bound<'_, PyAny>, may_nest: bool) -> PyResult<Value> {
    Ok(match given.extract() {
        _ if given.is_none() => Value::symbol("nil"),
        _ if given.is_instance_of::<PyBool>() => given.is_truthy()?.into(),
        Ok(Given::Integer(number)) => number.into(),
        Ok(Given::Float(number)) => number.into(),
        Ok(Given::Text(text)) if given.is_instance(&text_type(given.py(), "String")?)? => {
            Value::string(&text)
        }
        Ok(Given::Text(text)) if given.is_instance(&text_type(given.py(), "InstanceName")?)? => {
            Value::instance_name(&text)
        }
        Ok(Given::Text(text)) => Value::symbol(&text),
        Err(_) if may_nest => Value::multifield(
            given
                .try_iter()?
                .map(|field| to_value(&field?, false))
                .collect::<PyResult<Vec<_>>>()?,
        ),
        Err(_) => {
            return Err(pyo3::exceptions::PyTypeError::new_err(format!(
                "rules cannot hold {given:?} in a multifield"
            )));
        }
    })
}

fn to_object<'py>(py: Python<'py>, value: &Value) -> PyResult<Bound<'py, PyAny>> {
    match value {
        Value::Void => py.None().into_bound_py_any(py),
        Value::Boolean(truth) => truth.into_bound_py_any(py),
        Value::Integer(number) => number.into_bound_py_any(py),
        Value::Float(number) => number.into_bound_py_any(py),
        Value::String(_) => text_type(py, "String")?.call1((value.to_plain(),)),
        Value::InstanceName(name) => text_type(py, "InstanceName")?.call1((&**name,)),
        Value::Instance(address) => text_type(py, "InstanceName")?.call1((address.name(),)),
        Value::Multifield(fields) => to_tuple(py, fields).map(Bound::into_any),
        Value::Fact(id) => id.index().into_bound_py_any(py),
        _ => value.to_plain().into_bound_py_any(py),
    }
}

fn to_tuple<'py>(py: Python<'py>, values: &[Value]) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(py, values.iter().map(|value| to_object(py, value)).collect::<PyResult<Vec<_>>>()?)
}

impl Rules {
    /// A function that a rule calls may not use the engine that is calling it.
    fn work<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Engine) -> rules::Result<T> + Send,
    ) -> PyResult<T> {
        if matches!(self.engine.try_lock(), Err(std::sync::TryLockError::WouldBlock)) {
            return Err(raised(counterplay::Error::unsupported("the engine is running")));
        }
        self.exceptions.run(py, |cancel| {
            let mut engine = locked(&self.engine);
            engine.limits_mut().cancel = Some(cancel.clone());
            Ok(work(&mut engine)?)
        })
    }
}

#[pymethods]
impl Rules {
    #[new]
    fn new(strategy: &str, seed: u64) -> PyResult<Rules> {
        let strategy =
            Strategy::named(strategy).map_err(counterplay::Error::unsupported).map_err(raised)?;
        let mut engine = Engine::new();
        engine.limits_mut().stack = STACK;
        engine.set_strategy(strategy);
        engine.seed(seed);
        Ok(Rules { engine: engine.into(), exceptions: ExceptionSlot::default() })
    }

    fn load(&self, py: Python<'_>, name: &str, text: &str) -> PyResult<()> {
        self.work(py, |engine| engine.load(name, text))
    }

    fn reset(&self, py: Python<'_>) -> PyResult<()> {
        self.work(py, Engine::reset)
    }

    fn run(&self, py: Python<'_>, limit: Option<u64>) -> PyResult<u64> {
        self.work(py, |engine| {
            Ok(match limit {
                Some(limit) => engine.run_at_most(limit),
                None => engine.run(),
            }?
            .fired)
        })
    }

    fn eval<'py>(&self, py: Python<'py>, text: &str) -> PyResult<Bound<'py, PyAny>> {
        to_object(py, &self.work(py, |engine| engine.eval(text))?)
    }

    fn take_output(&self, py: Python<'_>) -> PyResult<String> {
        self.work(py, |engine| Ok(engine.take_output()))
    }

    fn why(&self, py: Python<'_>, rule: &str, fired: bool) -> PyResult<String> {
        self.work(py, |engine| if fired { engine.why(rule) } else { engine.why_not(rule) })
    }

    fn assert_fact(
        &self,
        py: Python<'_>,
        relation: &str,
        fields: &Bound<'_, PyTuple>,
        slots: &Bound<'_, PyDict>,
    ) -> PyResult<u64> {
        let fields: Vec<Value> =
            fields.iter().map(|field| to_value(&field, true)).collect::<PyResult<_>>()?;
        let slots: Vec<(String, Value)> = slots
            .iter()
            .map(|(name, value)| Ok((name.extract()?, to_value(&value, true)?)))
            .collect::<PyResult<_>>()?;
        let id = self.work(py, |engine| match slots.is_empty() {
            true => engine.assert_ordered(relation, fields),
            false => engine
                .assert(relation, slots.iter().map(|(name, value)| (name.as_str(), value.clone()))),
        });
        Ok(id?.index())
    }

    /// Each as its index, its relation, its text, its slots' names and its values.
    fn facts<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let facts: Vec<Fact> = self.work(py, |engine| Ok(engine.facts().cloned().collect()))?;
        let describe = |fact: &Fact| {
            (
                fact.id().index(),
                fact.relation(),
                fact.to_string(),
                Vec::from_iter(fact.slot_names()),
                to_tuple(py, fact.values())?,
            )
                .into_bound_py_any(py)
        };
        facts.iter().map(describe).collect()
    }

    /// Each as its name, its class, its text and its slots.
    fn instances<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        let all: Vec<Instance> = self.work(py, |engine| Ok(engine.instances().collect()))?;
        let describe = |instance: &Instance| {
            let slots = PyDict::new(py);
            for (name, value) in instance.slots() {
                slots.set_item(name, to_object(py, value)?)?;
            }
            (instance.name(), instance.class(), instance.to_string(), slots).into_bound_py_any(py)
        };
        all.iter().map(describe).collect()
    }

    fn add_function(&self, py: Python<'_>, name: &str, function: Py<PyAny>) -> PyResult<()> {
        let exceptions = self.exceptions.clone();
        let call = move |arguments: &[Value]| {
            exceptions
                .attempt(|py| to_value(&function.bind(py).call1(to_tuple(py, arguments)?)?, true))
        };
        self.work(py, |engine| {
            engine.add_function(name, 0..=usize::MAX, call);
            Ok(())
        })
    }
}
