//! The rule engine's prompt.

use std::io::{self, IsTerminal};

use counterplay::Result;
use counterplay::rules::{Engine, Value, is_complete};
use serde_json::json;

use super::host::{LARGEST_FILE, OpenLine, Reported};
use crate::console::{Console, Exit};
use crate::{input, interrupt};

const GREETING: &str = "Type constructs and commands in the CLIPS language, such as (reset), (run), (facts), \
    (agenda), (watch rules), (why RULE) and (why-not RULE). (exit) ends.";

pub(super) fn converse(
    engine: &mut Engine,
    open_line: &OpenLine,
    reported: &Reported,
    console: &Console,
) -> Result<Exit> {
    let (is_person, mut pending) = (io::stdin().is_terminal(), String::new());
    let mut exit =
        if reported.take().is_some() && !is_person { Exit::BadInput } else { Exit::Done };
    if is_person {
        console.line(GREETING)?;
    }
    while !engine.has_exited() {
        if is_person {
            open_line.end(console)?;
            console.text(if pending.is_empty() { "rules> " } else { "  ...> " })?;
        }
        let line = input::read_line(console.encoding)?.transpose()?;
        if is_person && interrupt::token().is_cancelled() {
            if !interrupt::reset() {
                break;
            }
            pending.clear();
            console.line("")?;
            continue;
        }
        pending.extend(line.iter().flat_map(|line| [line, "\n"]));
        // Only a line that closes something can complete the text, which spares reading it again.
        let may_end = |line: &String| line.contains([')', '"']) || pending.len() == line.len() + 1;
        if line.as_ref().is_none_or(|line| may_end(line) && is_complete(&pending))
            || pending.len() as u64 > LARGEST_FILE
        {
            let text = std::mem::take(&mut pending);
            if !text.trim().is_empty()
                && !answer(engine, &text, open_line, reported, console)?
                && !is_person
            {
                exit = Exit::BadInput;
            }
        }
        if line.is_none() {
            break;
        } else if is_person {
            interrupt::reset();
        }
    }
    Ok(exit)
}

/// Says whether it went well.
fn answer(
    engine: &mut Engine,
    text: &str,
    open_line: &OpenLine,
    reported: &Reported,
    console: &Console,
) -> Result<bool> {
    let outcome = engine.eval(text);
    let value = outcome.as_ref().ok().filter(|&value| *value != Value::Void).map(Value::to_string);
    let error = outcome.as_ref().err().map(ToString::to_string);
    if value.is_some() || error.is_some() {
        open_line.end(console)?;
    }
    let first = reported.take().map(|error| error.to_string()).or(error.clone());
    console.json(&json!({"value": value, "output": engine.take_output(), "error": first}))?;
    console.text(value.map(|value| value + "\n").unwrap_or_default())?;
    error.iter().for_each(|error| console.error(error));
    Ok(first.is_none())
}
