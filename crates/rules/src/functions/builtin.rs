//! What a built-in function is, and how it reads its arguments.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use counterplay_core::words::{counted, shortened};

use crate::error::{Flow, fail, forgivable};
use crate::{Engine, FactId, Value};

/// Any number of arguments.
pub(super) const MANY: usize = usize::MAX;

pub(crate) struct Builtin {
    pub(crate) name: &'static str,
    pub(crate) arity: RangeInclusive<usize>,
    /// It is given only as many arguments as `arity` allows.
    pub(crate) run: fn(&mut Engine, &[Value]) -> Flow,
    /// Of a comparison: its answer for two integers in this order.
    pub(crate) comparison: Option<fn(Ordering) -> bool>,
}

pub(super) const fn builtin(
    name: &'static str,
    arity: RangeInclusive<usize>,
    run: fn(&mut Engine, &[Value]) -> Flow,
) -> Builtin {
    Builtin { name, arity, run, comparison: None }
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
pub(crate) fn expected<T>(what: &str, given: &Value) -> Flow<T> {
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
pub(super) fn number(value: &Value) -> Flow<f64> {
    value.as_number().map_or_else(|| expected("a number", value), Ok)
}

#[inline]
pub(crate) fn word(value: &Value) -> Flow<&str> {
    match value {
        Value::InstanceName(name) => Ok(name),
        _ => value.as_str().map_or_else(|| expected("a symbol or a string", value), Ok),
    }
}

pub(super) fn multifield(value: &Value) -> Flow<&[Value]> {
    if let Value::Multifield(fields) = value { Ok(fields) } else { expected("a multifield", value) }
}

pub(crate) fn fact_id(value: &Value) -> Flow<FactId> {
    match *value {
        Value::Fact(id) => Ok(id),
        Value::Integer(index @ 0..) => Ok(FactId(index as u64)),
        _ => expected("a fact's address or index", value),
    }
}

pub(super) fn count(count: usize) -> Flow {
    Ok(Value::Integer(count as i64))
}

/// The part from `first` to `last`, which count from 1, of something of this length.
pub(super) fn clamped(first: &Value, last: &Value, length: usize) -> Flow<std::ops::Range<usize>> {
    let end = integer(last)?.clamp(0, length as i64) as usize;
    Ok((integer(first)?.max(1) as usize - 1).min(end)..end)
}

pub(super) fn symbols<'a>(names: impl IntoIterator<Item = &'a str>) -> Flow {
    Ok(Value::multifield(names.into_iter().map(Value::symbol)))
}

pub(super) fn module(engine: &Engine, name: &Value) -> Flow<usize> {
    Ok(engine.program.modules.named(word(name)?).map_err(forgivable(false.into()))?)
}

/// The modules that a listing is about: the one named, all for `*`, and by default the current.
pub(super) fn modules(engine: &Engine, name: Option<&Value>) -> Flow<Vec<usize>> {
    match name {
        Some(all) if all.as_str() == Some("*") => {
            Ok((0..engine.program.modules.all.len()).collect())
        }
        Some(name) => Ok(vec![module(engine, name)?]),
        None => Ok(vec![engine.program.modules.current]),
    }
}

pub(super) fn show(engine: &mut Engine, text: &str) -> Flow {
    Ok(engine.print("t", text).map(|()| Value::Void)?)
}

/// Prints lines, and then how many there were.
pub(super) fn print_list(engine: &mut Engine, lines: &[String], noun: &str) -> Flow {
    show(engine, &(lines.concat() + &total(lines.len(), noun)))
}

/// The line that ends a listing.
pub(super) fn total(count: usize, noun: &str) -> String {
    let ending = match noun.as_bytes() {
        _ if count == 1 => "",
        [.., b's', b's'] => "es",
        [.., b's'] => "",
        _ => "s",
    };
    if count == 0 { String::new() } else { format!("For a total of {count} {noun}{ending}.\n") }
}

/// Lists what `lines` gives for the modules that `name` stands for; for `*`, under their names.
pub(super) fn print_by_module(
    engine: &mut Engine,
    name: Option<&Value>,
    noun: &str,
    lines: &dyn Fn(&Engine, usize) -> Vec<String>,
) -> Flow {
    let (is_all, mut text, mut count) =
        (name.and_then(Value::as_str) == Some("*"), String::new(), 0);
    for module in modules(engine, name)? {
        if is_all {
            text += &format!("{}:\n", engine.program.modules.all[module].name);
        }
        for line in lines(engine, module) {
            text += &format!("{}{line}\n", if is_all { "   " } else { "" });
            count += 1;
        }
    }
    show(engine, &(text + &total(count, noun)))
}
