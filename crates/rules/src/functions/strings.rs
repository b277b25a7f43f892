//! Strings and symbols. Positions count characters, from 1.

use super::builtin::{Builtin, MANY, builtin, clamped, count, expected, integer, word};
use crate::error::{Flow, fail};
use crate::{Engine, Value};

pub(super) static ALL: &[Builtin] = &[
    builtin("str-cat", 1..=MANY, |engine, a| Ok(Value::string(&joined(engine, a)?))),
    builtin("sym-cat", 1..=MANY, |engine, a| Ok(Value::symbol(&joined(engine, a)?))),
    builtin("str-length", 1..=1, |engine, a| count(scanned(engine, &a[0])?.chars().count())),
    builtin("str-byte-length", 1..=1, |_, a| count(word(&a[0])?.len())),
    builtin("sub-string", 3..=3, |engine, a| {
        let text = scanned(engine, &a[2])?;
        let part = clamped(&a[0], &a[1], text.len())?;
        Ok(Value::string(&text.chars().take(part.end).skip(part.start).collect::<String>()))
    }),
    builtin("str-index", 2..=2, |engine, a| {
        let (sought, text) = (word(&a[0])?, scanned(engine, &a[1])?);
        text.find(sought).map_or(Ok(false.into()), |at| count(text[..at].chars().count() + 1))
    }),
    builtin("str-compare", 2..=3, |engine, a| {
        let most =
            a.get(2).map_or(Ok(usize::MAX), |most| integer(most).map(|most| most as usize))?;
        let (first, second) = (scanned(engine, &a[0])?, word(&a[1])?);
        Ok((first.bytes().take(most).cmp(second.bytes().take(most)) as i64).into())
    }),
    builtin("str-replace", 3..=3, |engine, a| {
        let (text, old, new) = (scanned(engine, &a[0])?, word(&a[1])?, word(&a[2])?);
        if old.is_empty() {
            return Ok(a[0].clone());
        }
        engine.check_size(text.matches(old).count().saturating_mul(new.len()))?;
        Ok(alike(&a[0], &text.replace(old, new)))
    }),
    builtin("upcase", 1..=1, |_, a| Ok(alike(&a[0], &word(&a[0])?.to_ascii_uppercase()))),
    builtin("lowcase", 1..=1, |_, a| Ok(alike(&a[0], &word(&a[0])?.to_ascii_lowercase()))),
    builtin("string-to-field", 1..=1, |_, a| {
        Ok(next_field(&mut word(&a[0])?)?.unwrap_or_else(end_of_file))
    }),
    builtin("gensym", 0..=0, |engine, _| Ok(gensym(engine))),
    builtin("gensym*", 0..=0, |engine, _| Ok(fresh_symbol(engine))),
    builtin("setgen", 1..=1, |engine, a| {
        let next @ 1.. = integer(&a[0])? else { return expected("a positive integer", &a[0]) };
        engine.last_gensym = next as u64 - 1;
        Ok(a[0].clone())
    }),
];

/// A text that the caller will go through, which costs steps.
fn scanned<'a>(engine: &mut Engine, value: &'a Value) -> Flow<&'a str> {
    engine.spend(value.size() / 8)?;
    word(value)
}

fn joined(engine: &Engine, parts: &[Value]) -> Flow<String> {
    let mut text = String::new();
    for part in parts {
        match (part, part.as_str()) {
            (_, Some(word)) => text += word,
            (Value::InstanceName(name), _) => text += name,
            (Value::Integer(_) | Value::Float(_), _) => text += &part.to_string(),
            _ => return expected("a number, a symbol or a string", part),
        }
        engine.check_size(text.len())?;
    }
    Ok(text)
}

/// A string or an instance name if `model` is one, and else a symbol.
fn alike(model: &Value, text: &str) -> Value {
    match model {
        Value::String(_) => Value::string(text),
        Value::InstanceName(_) => Value::instance_name(text),
        _ => Value::symbol(text),
    }
}

fn gensym(engine: &mut Engine) -> Value {
    engine.last_gensym += 1;
    Value::symbol(&format!("gen{}", engine.last_gensym))
}

/// The next of `gen1`, `gen2` and so on that is neither in the program nor an instance's name.
pub(crate) fn fresh_symbol(engine: &mut Engine) -> Value {
    loop {
        let symbol = gensym(engine);
        let is_written =
            matches!(&symbol, Value::Symbol(text) if engine.program.symbols.contains_key(text));
        if !is_written && engine.instances.find(&symbol).is_none() {
            return symbol;
        }
    }
}

pub(super) fn end_of_file() -> Value {
    Value::symbol("EOF")
}

/// Takes a value from the front of a text. Brackets, signs and variables come back as symbols.
pub(super) fn next_field(text: &mut &str) -> Flow<Option<Value>> {
    *text = text.trim_start();
    while text.starts_with(';') {
        *text = text.split_once('\n').map_or("", |(_, rest)| rest).trim_start();
    }
    let Some(first) = text.chars().next() else { return Ok(None) };
    if first == '"' {
        let mut end = 1;
        let content =
            counterplay_sexpr::quoted(text, &mut end).or_else(|fault| fail(fault.message))?;
        *text = &text[end..];
        return Ok(Some(Value::string(&content)));
    }
    let ends = |next: char| next.is_whitespace() || "()&|~<\";".contains(next);
    let start = first.len_utf8();
    let length = if "()&|~".contains(first) {
        1
    } else {
        text[start..].find(ends).map_or(text.len(), |at| start + at)
    };
    let word;
    (word, *text) = text.split_at(length);
    Value::from_word(word).map(Some).or_else(fail)
}
