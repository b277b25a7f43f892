//! The directives of `format`, which are those of C's `printf`.

use super::builtin::{expected, number, word};
use super::math::whole;
use crate::error::{Flow, fail};
use crate::value::{general, scientific};
use crate::{Engine, Value};

/// The widest field, and the most decimals.
const WIDEST: usize = 10_000;

pub(super) fn format(engine: &Engine, mut rest: &str, values: &[Value]) -> Flow<String> {
    let (mut text, mut values) = (String::new(), values.iter());
    while let Some((before, directive)) = rest.split_once('%') {
        text += before;
        let length = directive
            .find(|next: char| !"+ -.0123456789".contains(next))
            .unwrap_or(directive.len());
        let (flags, mut after) = (&directive[..length], directive[length..].chars());
        match after.next() {
            Some('n') => text.push('\n'),
            Some('r') => text.push('\r'),
            Some('t') => text.push('\t'),
            Some('v') => text.push('\x0B'),
            Some('%') => text.push('%'),
            Some(letter) => {
                let Some(value) = values.next() else {
                    return fail("there are more directives than values");
                };
                text += &field(flags, letter, value)?;
            }
            None => return fail("the last `%` has no letter after it"),
        }
        engine.check_size(text.len())?;
        rest = after.as_str();
    }
    if values.next().is_some() {
        fail("there are more values than directives")
    } else {
        Ok(text + rest)
    }
}

fn field(flags: &str, letter: char, value: &Value) -> Flow<String> {
    let size = |digits: &str| match digits.parse() {
        Ok(size @ ..=WIDEST) => Ok(size),
        _ if digits.is_empty() => Ok(0),
        _ => fail(format!("`%{flags}{letter}` needs a width and a precision of at most {WIDEST}")),
    };
    let sizes = flags.trim_start_matches(['-', '0', '+', ' ']);
    let (width, precision) = match sizes.split_once('.') {
        Some((width, precision)) => (size(width)?, Some(size(precision)?)),
        None => (size(sizes)?, None),
    };
    let text = match letter {
        'd' => {
            let number = whole(value)?;
            let sign = if number < 0 { "-" } else { "" };
            format!("{sign}{:01$}", number.unsigned_abs(), precision.unwrap_or(0))
        }
        'x' => format!("{:x}", whole(value)?),
        'o' => format!("{:o}", whole(value)?),
        'f' => format!("{:.*}", precision.unwrap_or(6), number(value)?),
        'e' => scientific(number(value)?, precision.unwrap_or(6)),
        'g' => general(number(value)?, precision.unwrap_or(6)),
        's' => word(value)?.chars().take(precision.unwrap_or(usize::MAX)).collect(),
        'c' => match value.as_integer().and_then(|code| char::from_u32(code.try_into().ok()?)) {
            Some(character) => character.to_string(),
            None if value.as_str().is_some() => word(value)?.chars().take(1).collect(),
            None => return expected("a character or its code", value),
        },
        _ => {
            return fail(format!(
                "unknown directive `%{letter}`; expected one of d, f, e, g, s, c, x, o, n"
            ));
        }
    };
    let switches = &flags[..flags.len() - sizes.len()];
    let is_unsigned = matches!(letter, 'd' | 'f' | 'e' | 'g') && !text.starts_with('-');
    let sign = ['+', ' '].into_iter().find(|&sign| is_unsigned && switches.contains(sign));
    let text = sign.into_iter().collect::<String>() + &text;
    let padding = width.saturating_sub(text.len());
    Ok(if switches.contains('-') {
        text + &" ".repeat(padding)
    } else if switches.contains('0') && !matches!(letter, 's' | 'c') {
        let (sign, digits) = text.split_at(usize::from(text.starts_with(['-', '+', ' '])));
        [sign, &"0".repeat(padding), digits].concat()
    } else {
        " ".repeat(padding) + &text
    })
}
