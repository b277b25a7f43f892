//! Multifields. Positions count from 1.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::builtin::{Builtin, MANY, builtin, clamped, count, integer, multifield, word};
use super::strings::next_field;
use crate::error::{Flow, fail};
use crate::value::escaped;
use crate::{Engine, Value};

pub(super) static ALL: &[Builtin] = &[
    builtin("length$", 1..=1, |_, a| count(multifield(&a[0])?.len())),
    builtin("nth$", 2..=2, |_, a| {
        let index = usize::try_from(integer(&a[0])?.saturating_sub(1)).unwrap_or(usize::MAX);
        Ok(multifield(&a[1])?.get(index).cloned().unwrap_or_else(|| Value::symbol("nil")))
    }),
    builtin("first$", 1..=1, |_, a| Ok(copied(multifield(&a[0])?.iter().take(1)))),
    builtin("rest$", 1..=1, |_, a| Ok(copied(multifield(&a[0])?.iter().skip(1)))),
    builtin("subseq$", 3..=3, |_, a| {
        let fields = multifield(&a[0])?;
        Ok(copied(&fields[clamped(&a[1], &a[2], fields.len())?]))
    }),
    builtin("member$", 2..=2, |engine, a| match find(engine, multifield(&a[1])?, &a[..1])? {
        None => Ok(false.into()),
        Some(place) if place.len() == 1 => count(place.end),
        Some(place) => Ok(Value::multifield([count(place.start + 1)?, count(place.end)?])),
    }),
    builtin("subsetp", 2..=2, |engine, a| {
        let (part, all) = (multifield(&a[0])?, multifield(&a[1])?);
        engine.spend(part.len() + all.len())?;
        let all: FxHashSet<&Value> = all.iter().collect();
        Ok(part.iter().all(|field| all.contains(field)).into())
    }),
    builtin("delete$", 3..=3, delete),
    builtin("replace$", 4..=MANY, replace),
    builtin("insert$", 3..=MANY, insert),
    builtin("union$", 0..=MANY, |engine, a| distinct(engine, a, 0..a.len(), |_, _| true)),
    builtin("intersection$", 0..=MANY, |engine, a| {
        distinct(engine, a, 0..a.len().min(1), |field, others| {
            others.iter().all(|set| set.contains(field))
        })
    }),
    builtin("difference$", 1..=MANY, |engine, a| {
        distinct(engine, a, 0..1, |field, others| !others.iter().any(|set| set.contains(field)))
    }),
    // These were in CLIPS until 6.3.
    builtin("length", 1..=1, |_, a| match &a[0] {
        Value::Multifield(fields) => count(fields.len()),
        other => count(word(other)?.len()),
    }),
    builtin("mv-append", 0..=MANY, |engine, a| spliced(engine, &Value::multifield([]), 0..0, a)),
    builtin("delete-member$", 2..=MANY, |engine, a| {
        let mut rest = a[0].clone();
        // Taking one run out can bring another together.
        loop {
            let shorter = replaced(engine, multifield(&rest)?, &[], &a[1..])?;
            if shorter.size() == rest.size() {
                return Ok(rest);
            }
            rest = shorter;
        }
    }),
    builtin("replace-member$", 3..=MANY, |engine, a| {
        replaced(engine, multifield(&a[0])?, a[1].fields(), &a[2..])
    }),
    builtin("implode$", 1..=1, |engine, a| {
        let fields = multifield(&a[0])?;
        engine.check_size(fields.iter().map(Value::size).sum())?;
        Ok(Value::string(&fields.iter().map(escaped).collect::<Vec<_>>().join(" ")))
    }),
    builtin("explode$", 1..=1, |_, a| {
        let mut text = word(&a[0])?;
        std::iter::from_fn(|| next_field(&mut text).transpose())
            .collect::<Flow<Vec<_>>>()
            .map(Value::multifield)
    }),
    builtin("sort", 1..=MANY, |engine, a| {
        engine.check_size(a.iter().map(|value| value.fields().len()).sum())?;
        sorted(engine, word(&a[0])?, copied(&a[1..]).fields()).map(Value::multifield)
    }),
];

fn copied<'a>(fields: impl IntoIterator<Item = &'a Value>) -> Value {
    Value::multifield(fields.into_iter().cloned())
}

pub(super) fn delete(engine: &mut Engine, arguments: &[Value]) -> Flow {
    spliced(engine, &arguments[0], within(arguments)?, &[])
}

pub(super) fn replace(engine: &mut Engine, arguments: &[Value]) -> Flow {
    spliced(engine, &arguments[0], within(arguments)?, &arguments[3..])
}

pub(super) fn insert(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let place @ 1.. = integer(&arguments[1])? else { return fail("positions count from 1") };
    let place = (place as usize - 1).min(multifield(&arguments[0])?.len());
    spliced(engine, &arguments[0], place..place, &arguments[2..])
}

/// The fields of the multifields at `sources`, each once, that `keeps` takes given the later ones.
fn distinct(
    engine: &mut Engine,
    arguments: &[Value],
    sources: Range<usize>,
    keeps: fn(&Value, &[FxHashSet<&Value>]) -> bool,
) -> Flow {
    let all = arguments.iter().map(multifield).collect::<Flow<Vec<_>>>()?;
    engine.spend(all.iter().map(|fields| fields.len()).sum::<usize>().saturating_mul(all.len()))?;
    let others: Vec<_> = all[sources.end..].iter().map(|fields| fields.iter().collect()).collect();
    let (mut seen, fields) = (FxHashSet::default(), all[sources].iter().copied().flatten());
    Ok(copied(fields.filter(|&field| seen.insert(field) && keeps(field, &others))))
}

/// The fields that the second and third arguments name in the first.
fn within(arguments: &[Value]) -> Flow<Range<usize>> {
    let (length, first, last) =
        (multifield(&arguments[0])?.len(), integer(&arguments[1])?, integer(&arguments[2])?);
    if 1 <= first && first <= last && last <= length as i64 {
        return Ok(first as usize - 1..last as usize);
    }
    fail(format!("{first} to {last} is not within the {length} fields"))
}

fn spliced(engine: &Engine, whole: &Value, gap: Range<usize>, filling: &[Value]) -> Flow {
    engine.check_size(filling.iter().map(|value| value.fields().len()).sum())?;
    let fields = whole.fields();
    Ok(copied(fields[..gap.start].iter().chain(filling).chain(&fields[gap.end..])))
}

/// The first place at which the fields of any of `sought` stand.
fn find(engine: &mut Engine, fields: &[Value], sought: &[Value]) -> Flow<Option<Range<usize>>> {
    for start in 0..fields.len() {
        for run in sought.iter().map(Value::fields).filter(|run| !run.is_empty()) {
            engine.spend(run.len())?;
            if fields[start..].starts_with(run) {
                return Ok(Some(start..start + run.len()));
            }
        }
    }
    Ok(None)
}

fn replaced(engine: &mut Engine, mut fields: &[Value], new: &[Value], sought: &[Value]) -> Flow {
    let mut result = Vec::new();
    while let Some(place) = find(engine, fields, sought)? {
        result.extend(fields[..place.start].iter().chain(new));
        engine.check_size(result.len())?;
        fields = &fields[place.end..];
    }
    Ok(copied(result.into_iter().chain(fields)))
}

/// A merge sort, since the comparison can fail and need not be an order. `after` names a function
/// that says whether its first argument belongs after its second.
fn sorted(engine: &mut Engine, after: &str, fields: &[Value]) -> Flow<Vec<Value>> {
    if fields.len() < 2 {
        return Ok(fields.to_vec());
    }
    let (left, right) = fields.split_at(fields.len().div_ceil(2));
    let (left, right) = (sorted(engine, after, left)?, sorted(engine, after, right)?);
    let (mut left, mut right, mut merged) = (&left[..], &right[..], Vec::new());
    while let (Some(a), Some(b)) = (left.first(), right.first()) {
        let is_after = engine.call_named(after, &[a.clone(), b.clone()])?.is_true();
        let side = if is_after { &mut right } else { &mut left };
        merged.extend(side.split_off_first().cloned());
    }
    Ok([&merged, left, right].concat())
}
