//! The built-in functions, and how they read their arguments.

mod commands;
mod facts;
mod format;
mod io;
mod math;
mod multifields;
mod strings;

use std::cmp::Ordering;
use std::fmt;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use counterplay_core::words::{counted, shortened};
use rustc_hash::FxHashMap;

use crate::error::{Flow, fail};
use crate::{Engine, FactId, Value};
pub(crate) use facts::SLOT_VALUE;

/// Any number of arguments.
const MANY: usize = usize::MAX;

pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    pub(crate) arity: RangeInclusive<usize>,
    /// It is given only as many arguments as `arity` allows.
    pub(crate) run: fn(&mut Engine, &[Value]) -> Flow,
    /// Of a comparison: its answer for two integers in this order.
    pub(crate) verdict: Option<fn(Ordering) -> bool>,
}

const fn builtin(
    name: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&mut Engine, &[Value]) -> Flow,
) -> Builtin {
    Builtin { name, arity, run, verdict: None }
}

impl PartialEq for Builtin {
    fn eq(&self, other: &Builtin) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

static ALL: LazyLock<FxHashMap<&str, &Builtin>> = LazyLock::new(|| {
    let groups = [commands::ALL, facts::ALL, io::ALL, math::ALL, multifields::ALL, strings::ALL];
    groups
        .into_iter()
        .flatten()
        .chain([&SLOT_VALUE])
        .map(|builtin| (builtin.name, builtin))
        .collect()
});

pub(crate) fn named(name: &str) -> Option<&'static Builtin> {
    ALL.get(name).copied()
}

pub(crate) fn names<'a>() -> impl Iterator<Item = &'a str> {
    ALL.keys().copied()
}

pub(crate) fn is_for_objects(name: &str) -> bool {
    name.contains("instance")
        || name.starts_with("class")
        || matches!(name, "send" | "call-next-handler")
}

#[inline]
pub(crate) fn arity_fault(arity: &RangeInclusive<usize>, given: usize) -> Option<String> {
    #[cold]
    fn fault(fewest: usize, most: usize, given: usize) -> String {
        let wanted = match most {
            MANY => format!("at least {}", counted(fewest as u64, "argument")),
            _ if most == fewest => counted(most as u64, "argument"),
            _ => format!("{fewest} to {most} arguments"),
        };
        format!("takes {wanted}, not {given}")
    }
    (!arity.contains(&given)).then(|| fault(*arity.start(), *arity.end(), given))
}

#[cold]
fn expected<T>(what: &str, given: &Value) -> Flow<T> {
    match given {
        Value::Void => fail(format!("expected {what}, and got no value")),
        _ => fail(format!("expected {what}, not `{}`", shortened(&given.to_string(), 60))),
    }
}

#[inline]
pub(crate) fn integer(value: &Value) -> Flow<i64> {
    value.as_integer().map_or_else(|| expected("an integer", value), Ok)
}

#[inline]
fn number(value: &Value) -> Flow<f64> {
    value.as_number().map_or_else(|| expected("a number", value), Ok)
}

#[inline]
pub(crate) fn word(value: &Value) -> Flow<&str> {
    value.as_str().map_or_else(|| expected("a symbol or a string", value), Ok)
}

fn multifield(value: &Value) -> Flow<&[Value]> {
    if let Value::Multifield(fields) = value { Ok(fields) } else { expected("a multifield", value) }
}

pub(crate) fn fact_id(value: &Value) -> Flow<FactId> {
    match *value {
        Value::Fact(id) => Ok(id),
        Value::Integer(index @ 0..) => Ok(FactId(index as u64)),
        _ => expected("a fact's address or index", value),
    }
}

fn count(count: usize) -> Flow {
    Ok(Value::Integer(count as i64))
}

/// The part from `first` to `last`, which count from 1, of something of this length.
fn clamped(first: &Value, last: &Value, length: usize) -> Flow<std::ops::Range<usize>> {
    let end = integer(last)?.clamp(0, length as i64) as usize;
    Ok((integer(first)?.max(1) as usize - 1).min(end)..end)
}
