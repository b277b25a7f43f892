//! Arithmetic, comparisons and the tests of a value's type.

use std::cmp::Ordering;
use std::f64::consts::PI;

use counterplay_core::Rng;

use super::builtin::{Builtin, MANY, builtin, integer, number};
use crate::Value;
use crate::error::{Flow, fail};

macro_rules! comparison {
    ($name:literal, $comparison:path) => {
        Builtin {
            comparison: Some($comparison),
            ..builtin($name, 2..=MANY, |_, a| chain(a, $comparison))
        }
    };
}

pub(super) static ALL: &[Builtin] = &[
    builtin("+", 2..=MANY, |_, a| fold(a, i64::checked_add, |x, y| x + y)),
    builtin("-", 2..=MANY, |_, a| fold(a, i64::checked_sub, |x, y| x - y)),
    builtin("*", 2..=MANY, |_, a| fold(a, i64::checked_mul, |x, y| x * y)),
    builtin("/", 2..=MANY, |_, a| {
        let divide = |x: f64, y: &Value| Ok(x / divisor(number(y)?)?);
        a[1..].iter().try_fold(number(&a[0])?, divide).map(Value::Float)
    }),
    builtin("div", 2..=MANY, |_, a| {
        let divide = |x: i64, y: &Value| fits(x.checked_div(divisor(whole(y)?)?));
        a[1..].iter().try_fold(whole(&a[0])?, divide).map(Value::Integer)
    }),
    builtin("mod", 2..=2, |_, a| match a {
        [Value::Integer(x), Value::Integer(y)] => Ok(x.wrapping_rem(divisor(*y)?).into()),
        _ => Ok((number(&a[0])? % divisor(number(&a[1])?)?).into()),
    }),
    builtin("abs", 1..=1, |_, a| match a[0] {
        Value::Integer(x) => fits(x.checked_abs()).map(Value::Integer),
        _ => real(a, f64::abs),
    }),
    builtin("min", 1..=MANY, |_, a| extreme(a, Ordering::Less)),
    builtin("max", 1..=MANY, |_, a| extreme(a, Ordering::Greater)),
    builtin("float", 1..=1, |_, a| Ok(number(&a[0])?.into())),
    builtin("integer", 1..=1, |_, a| Ok(whole(&a[0])?.into())),
    builtin("round", 1..=1, |_, a| match a[0] {
        Value::Float(x) => Ok(whole(&x.round().into())?.into()),
        _ => Ok(whole(&a[0])?.into()),
    }),
    builtin("**", 2..=2, |_, a| finite(number(&a[0])?.powf(number(&a[1])?))),
    builtin("atan2", 2..=2, |_, a| finite(number(&a[0])?.atan2(number(&a[1])?))),
    builtin("pi", 0..=0, |_, _| Ok(PI.into())),
    builtin("sqrt", 1..=1, |_, a| real(a, f64::sqrt)),
    builtin("exp", 1..=1, |_, a| real(a, f64::exp)),
    builtin("log", 1..=1, |_, a| real(a, f64::ln)),
    builtin("log10", 1..=1, |_, a| real(a, f64::log10)),
    builtin("sin", 1..=1, |_, a| real(a, f64::sin)),
    builtin("cos", 1..=1, |_, a| real(a, f64::cos)),
    builtin("tan", 1..=1, |_, a| real(a, f64::tan)),
    builtin("sec", 1..=1, |_, a| real(a, |x| x.cos().recip())),
    builtin("csc", 1..=1, |_, a| real(a, |x| x.sin().recip())),
    builtin("cot", 1..=1, |_, a| real(a, |x| x.tan().recip())),
    builtin("asin", 1..=1, |_, a| real(a, f64::asin)),
    builtin("acos", 1..=1, |_, a| real(a, f64::acos)),
    builtin("atan", 1..=1, |_, a| real(a, f64::atan)),
    builtin("sinh", 1..=1, |_, a| real(a, f64::sinh)),
    builtin("cosh", 1..=1, |_, a| real(a, f64::cosh)),
    builtin("tanh", 1..=1, |_, a| real(a, f64::tanh)),
    builtin("asinh", 1..=1, |_, a| real(a, f64::asinh)),
    builtin("acosh", 1..=1, |_, a| real(a, f64::acosh)),
    builtin("atanh", 1..=1, |_, a| real(a, f64::atanh)),
    builtin("asec", 1..=1, |_, a| real(a, |x| x.recip().acos())),
    builtin("acsc", 1..=1, |_, a| real(a, |x| x.recip().asin())),
    builtin("acot", 1..=1, |_, a| real(a, |x| x.recip().atan())),
    builtin("sech", 1..=1, |_, a| real(a, |x| x.cosh().recip())),
    builtin("csch", 1..=1, |_, a| real(a, |x| x.sinh().recip())),
    builtin("coth", 1..=1, |_, a| real(a, |x| x.tanh().recip())),
    builtin("asech", 1..=1, |_, a| real(a, |x| x.recip().acosh())),
    builtin("acsch", 1..=1, |_, a| real(a, |x| x.recip().asinh())),
    builtin("acoth", 1..=1, |_, a| real(a, |x| x.recip().atanh())),
    builtin("deg-rad", 1..=1, |_, a| real(a, |x| x * PI / 180.0)),
    builtin("rad-deg", 1..=1, |_, a| real(a, |x| x * 180.0 / PI)),
    builtin("deg-grad", 1..=1, |_, a| real(a, |x| x / 0.9)),
    builtin("grad-deg", 1..=1, |_, a| real(a, |x| x * 0.9)),
    builtin("random", 0..=2, |engine, a| {
        let (low, high) = match a {
            [] => (0, i64::from(i32::MAX)),
            [low, high] if integer(low)? <= integer(high)? => (integer(low)?, integer(high)?),
            _ => return fail("expected no arguments, or the least and the greatest result"),
        };
        let bits = engine.rng.get_or_insert_with(|| Rng::new(0)).bits();
        let offset = (u128::from(bits) * (u128::from(high.abs_diff(low)) + 1)) >> 64;
        Ok(low.wrapping_add(offset as i64).into())
    }),
    builtin("seed", 1..=1, |engine, a| {
        engine.seed(integer(&a[0])? as u64);
        Ok(Value::Void)
    }),
    comparison!("<", Ordering::is_lt),
    comparison!("<=", Ordering::is_le),
    comparison!(">", Ordering::is_gt),
    comparison!(">=", Ordering::is_ge),
    comparison!("=", Ordering::is_eq),
    builtin("<>", 2..=MANY, |_, a| all_differ(a)),
    builtin("!=", 2..=MANY, |_, a| all_differ(a)),
    builtin("eq", 2..=MANY, |_, a| Ok(a[1..].iter().all(|other| *other == a[0]).into())),
    builtin("neq", 2..=MANY, |_, a| Ok((!a[1..].contains(&a[0])).into())),
    builtin("evenp", 1..=1, |_, a| Ok((integer(&a[0])? % 2 == 0).into())),
    builtin("oddp", 1..=1, |_, a| Ok((integer(&a[0])? % 2 != 0).into())),
    builtin("numberp", 1..=1, |_, a| Ok(a[0].as_number().is_some().into())),
    builtin("lexemep", 1..=1, |_, a| Ok(a[0].as_str().is_some().into())),
    builtin("integerp", 1..=1, |_, a| Ok((a[0].type_name() == "INTEGER").into())),
    builtin("floatp", 1..=1, |_, a| Ok((a[0].type_name() == "FLOAT").into())),
    builtin("stringp", 1..=1, |_, a| Ok((a[0].type_name() == "STRING").into())),
    builtin("symbolp", 1..=1, |_, a| Ok((a[0].type_name() == "SYMBOL").into())),
    builtin("multifieldp", 1..=1, |_, a| Ok((a[0].type_name() == "MULTIFIELD").into())),
    builtin("fact-addressp", 1..=1, |_, a| Ok((a[0].type_name() == "FACT-ADDRESS").into())),
    // No value here is an external address.
    builtin("external-addressp", 1..=1, |_, _| Ok(false.into())),
    builtin("pointerp", 1..=1, |_, _| Ok(false.into())),
];

/// Stays with integers until it meets a float.
#[inline(always)]
fn fold(values: &[Value], exact: fn(i64, i64) -> Option<i64>, real: fn(f64, f64) -> f64) -> Flow {
    values[1..].iter().try_fold(values[0].clone(), |total, next| match (&total, next) {
        (Value::Integer(x), Value::Integer(y)) => fits(exact(*x, *y)).map(Value::Integer),
        _ => Ok(real(number(&total)?, number(next)?).into()),
    })
}

fn fits(result: Option<i64>) -> Flow<i64> {
    result.map_or_else(|| fail("integer overflow: the result passes the limit of 64 bits"), Ok)
}

fn divisor<T: Default + PartialEq>(number: T) -> Flow<T> {
    if number == T::default() { fail("division by zero") } else { Ok(number) }
}

/// A number without its fraction.
pub(super) fn whole(value: &Value) -> Flow<i64> {
    let Value::Float(float) = *value else { return number(value).and_then(|_| integer(value)) };
    fits((i64::MIN as f64..-(i64::MIN as f64)).contains(&float).then_some(float as i64))
}

fn real(arguments: &[Value], function: fn(f64) -> f64) -> Flow {
    finite(function(number(&arguments[0])?))
}

fn finite(result: f64) -> Flow {
    if result.is_finite() { Ok(result.into()) } else { fail("it has no finite value here") }
}

#[inline(always)]
fn compare(a: &Value, b: &Value) -> Flow<Option<Ordering>> {
    match (a, b) {
        (Value::Integer(a), Value::Integer(b)) => Ok(Some(a.cmp(b))),
        _ => Ok(number(a)?.partial_cmp(&number(b)?)),
    }
}

#[inline(always)]
fn chain(values: &[Value], holds: fn(Ordering) -> bool) -> Flow {
    for pair in values.windows(2) {
        if !compare(&pair[0], &pair[1])?.is_some_and(holds) {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

/// Whether the first differs from each of the others.
fn all_differ(values: &[Value]) -> Flow {
    for other in &values[1..] {
        if compare(&values[0], other)? == Some(Ordering::Equal) {
            return Ok(false.into());
        }
    }
    Ok(true.into())
}

fn extreme(values: &[Value], beyond: Ordering) -> Flow {
    let better = |best, next| Ok(if compare(next, best)? == Some(beyond) { next } else { best });
    values.iter().try_fold(&values[0], better).cloned()
}
