//! Keys for Python values. `hash` will not do: tables trust 64 bits, while `hash(-1) == hash(-2)`,
//! and a string's hash differs from one process to the next.

use counterplay::{hash_of, mix};
use pyo3::exceptions::{PyRecursionError, PyTypeError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyFloat, PyFrozenSet, PyInt, PyString, PyTuple};

const DEEPEST: usize = 100;

pub(crate) fn key_of(value: &Bound<'_, PyAny>) -> PyResult<u64> {
    key(value, 0)
}

/// Each kind of value starts from a number of its own.
fn key(value: &Bound<'_, PyAny>, depth: usize) -> PyResult<u64> {
    let chain = |key_so_far: u64, part: Bound<'_, PyAny>| {
        PyResult::Ok(mix(key_so_far ^ key(&part, depth + 1)?))
    };
    if value.is_instance_of::<PyInt>() {
        match value.extract::<i64>() {
            Ok(number) => Ok(mix(number as u64 ^ mix(1))),
            Err(_) => {
                Ok(hash_of(&(2_u8, value.call_method1("__format__", ("x",))?.extract::<String>()?)))
            }
        }
    } else if depth > DEEPEST {
        Err(PyRecursionError::new_err(format!("a state or a move nests at most {DEEPEST} deep")))
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        tuple.iter().try_fold(mix(3), chain)
    } else if let Ok(text) = value.cast::<PyString>() {
        let text = text.to_str()?;
        Ok(hash_of(&(4_u8, text.len(), text)))
    } else if value.is_none() {
        Ok(mix(5))
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(hash_of(&(6_u8, bytes.as_bytes())))
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Ok(hash_of(&(7_u8, (number.value() + 0.0).to_bits())))
    } else if let Ok(set) = value.cast::<PyFrozenSet>() {
        set.iter().try_fold(mix(8), |sum, member| Ok(sum.wrapping_add(chain(0, member)?)))
    } else if let Some(name) = value.getattr_opt(intern!(value.py(), "_name_"))? {
        chain(mix(9), name)
    } else if let Some(fields) = value
        .getattr_opt(intern!(value.py(), "__dataclass_fields__"))?
        .filter(|_| value.hash().is_ok())
    {
        let kind = hash_of(value.get_type().name()?.to_str()?);
        fields
            .cast::<PyDict>()?
            .keys()
            .iter()
            .try_fold(kind, |sum, name| chain(sum, value.getattr(name.cast::<PyString>()?)?))
    } else {
        Err(PyTypeError::new_err(format!(
            "a state or a move cannot hold a {}: use numbers, strings, tuples, frozensets, enums and frozen dataclasses, or write a `key` method",
            value.get_type().name()?
        )))
    }
}
