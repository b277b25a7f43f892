//! Input, output, files and programs. All of them go through the host.

use super::builtin::{Builtin, MANY, builtin, count, integer, word};
use super::format::format;
use super::strings::{end_of_file, next_field};
use crate::error::{Flow, fail, forgivable};
use crate::host::{File, is_terminal};
use crate::{Engine, Value};

const MOST_OPEN_FILES: usize = 64;

pub(super) static ALL: &[Builtin] = &[
    builtin("format", 2..=MANY, |engine, a| {
        let (channel, text) = (word(&a[0])?, format(engine, word(&a[1])?, &a[2..])?);
        if channel != "nil" {
            engine.print(channel, &text)?;
        }
        Ok(Value::string(&text))
    }),
    builtin("read", 0..=1, read),
    builtin("readline", 0..=1, |engine, a| {
        let line = match reading(engine, a)? {
            None => engine.routers.read_line(),
            Some((text, at)) => text[*at..].split_inclusive('\n').next().map(|line| {
                *at += line.len();
                line.trim_end_matches(['\n', '\r']).to_owned()
            }),
        };
        Ok(line.map_or_else(end_of_file, |line| Value::string(&line)))
    }),
    builtin("read-number", 0..=1, |engine, a| {
        Ok(match read(engine, a)? {
            value if value.as_number().is_some() || value == end_of_file() => value,
            _ => false.into(),
        })
    }),
    builtin("get-char", 0..=1, get_char),
    builtin("put-char", 1..=2, |engine, a| {
        let channel = if a.len() == 2 { word(&a[0])? } else { "t" };
        let code = u32::try_from(integer(&a[a.len() - 1])?).ok().and_then(char::from_u32);
        let Some(character) = code else { return fail("no character has that code") };
        Ok(engine.print(channel, &character.to_string()).map(|()| Value::Void)?)
    }),
    builtin("rewind", 1..=1, |engine, a| {
        Ok(reading(engine, a)?.map(|(_, at)| *at = 0).is_some().into())
    }),
    builtin("tell", 1..=1, |engine, a| {
        reading(engine, a)?.map_or(Ok(false.into()), |(_, at)| count(*at))
    }),
    builtin("flush", 0..=1, flush),
    builtin("open", 2..=3, open),
    builtin("remove", 1..=1, move_file),
    builtin("rename", 2..=2, move_file),
    builtin("dribble-on", 1..=1, |engine, a| {
        let file = writing(engine, word(&a[0])?, false)?;
        let old = engine.routers.dribble.replace(file);
        Ok(engine.routers.flush(old).map(|()| true.into())?)
    }),
    builtin("dribble-off", 0..=0, |engine, _| {
        let file = engine.routers.dribble.take();
        Ok(engine.routers.flush(file).map(|()| true.into())?)
    }),
    builtin("close", 0..=1, |engine, a| {
        let routers = &mut engine.routers;
        let files: Vec<File> = match a.first() {
            Some(channel) => routers.files.remove(word(channel)?).into_iter().collect(),
            None => routers.files.drain().map(|(_, file)| file).collect(),
        };
        let any = !files.is_empty();
        routers.flush(files)?;
        Ok(any.into())
    }),
    builtin("system", 0..=MANY, |engine, a| {
        let command: String = a.iter().map(Value::to_plain).collect();
        engine.routers.host.system(&command).map(Value::Integer).or_else(fail)
    }),
    builtin("time", 0..=0, |engine, _| Ok(engine.routers.host.time().into())),
    builtin("gm-time", 0..=0, date),
    builtin("local-time", 0..=0, date),
    builtin("operating-system", 0..=0, |_, _| {
        Ok(Value::symbol(match std::env::consts::OS {
            "linux" => "LINUX",
            "macos" => "DARWIN",
            "windows" => "WINDOWS",
            _ => "UNKNOWN",
        }))
    }),
];

/// The text of the file that the arguments name, and the place in it; nothing for the terminal.
fn reading<'a>(
    engine: &'a mut Engine,
    arguments: &[Value],
) -> Flow<Option<(&'a str, &'a mut usize)>> {
    let channel = arguments.first().map_or(Ok("t"), word)?;
    match engine.routers.files.get_mut(channel) {
        Some(File::Reading(text, at)) => Ok(Some((text, at))),
        None if is_terminal(channel) => Ok(None),
        _ => fail(format!("`{channel}` is not open for reading")),
    }
}

fn read(engine: &mut Engine, arguments: &[Value]) -> Flow {
    if let Some((text, at)) = reading(engine, arguments)? {
        let mut rest = &text[*at..];
        let field = next_field(&mut rest)?;
        *at = text.len() - rest.len();
        return Ok(field.unwrap_or_else(end_of_file));
    }
    while let Some(line) = engine.routers.read_line() {
        engine.spend(1)?;
        if let Some(field) = next_field(&mut line.as_str())? {
            return Ok(field);
        }
    }
    Ok(end_of_file())
}

/// The code of the next character, or -1 at the end.
fn get_char(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let next = match reading(engine, arguments)? {
        Some((text, at)) => text[*at..].chars().next().inspect(|next| *at += next.len_utf8()),
        None => {
            let routers = &mut engine.routers;
            if routers.typed.is_empty() {
                routers.typed.extend(
                    routers.host.read_line().iter().flat_map(|line| line.chars().chain(['\n'])),
                );
            }
            routers.typed.pop_front()
        }
    };
    Ok(Value::Integer(next.map_or(-1, |next| next as i64)))
}

fn open(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let (path, channel, routers) =
        (word(&arguments[0])?, word(&arguments[1])?, &mut engine.routers);
    if is_terminal(channel) || routers.files.contains_key(channel) {
        return fail(format!("the name `{channel}` is in use"));
    } else if routers.files.len() == MOST_OPEN_FILES {
        return fail(format!("at most {MOST_OPEN_FILES} files may be open"));
    }
    // A file is open for one thing at a time, so a `+` adds nothing.
    let file = match &*arguments.get(2).map_or(Ok("r"), word)?.replace(['b', '+'], "") {
        "r" if !routers.host.has_file(path) => return Ok(false.into()),
        "r" => File::Reading(routers.host.read_file(path).or_else(fail)?, 0),
        mode @ ("w" | "a") => writing(engine, path, mode == "a")?,
        mode => return fail(format!("unknown mode `{mode}`; the modes are r, w and a")),
    };
    engine.routers.files.insert(channel.to_owned(), file);
    Ok(true.into())
}

fn writing(engine: &mut Engine, path: &str, append: bool) -> Flow<File> {
    // Adding nothing shows at once whether the host allows it, and loses nothing.
    engine.routers.host.write_file(path, "", true).map_err(forgivable(false.into()))?;
    Ok(File::Writing { path: path.to_owned(), text: String::new(), append })
}

fn flush(engine: &mut Engine, arguments: &[Value]) -> Flow {
    let (meant, routers) = (arguments.first().map(word).transpose()?, &mut engine.routers);
    for (channel, file) in &mut routers.files {
        if let File::Writing { path, text, append } = file
            && meant.is_none_or(|meant| meant == channel)
        {
            routers.host.write_file(path, text, *append).or_else(fail)?;
            (*text, *append) = (String::new(), true);
        }
    }
    Ok(meant.is_none_or(|meant| is_terminal(meant) || routers.files.contains_key(meant)).into())
}

fn move_file(engine: &mut Engine, paths: &[Value]) -> Flow {
    let (old, new) = (word(&paths[0])?, paths.get(1).map(word).transpose()?);
    engine.routers.host.move_file(old, new).map(Value::from).or_else(fail)
}

/// The year, month, day, hour, minute, second, weekday, day of the year from 0, and whether it is
/// summer time, all in UTC.
fn date(engine: &mut Engine, _: &[Value]) -> Flow {
    const WEEKDAYS: [&str; 7] =
        ["Thursday", "Friday", "Saturday", "Sunday", "Monday", "Tuesday", "Wednesday"];
    /// The days in 400 years, after which the calendar repeats.
    const CYCLE: u64 = 146_097;
    let now = engine.routers.host.date();
    let (days, seconds) = (now / 86_400, now % 86_400);
    let leap_day =
        |year: u64| u64::from(year.is_multiple_of(if year.is_multiple_of(100) { 400 } else { 4 }));
    let (mut year, mut of_year) = (1970 + days / CYCLE * 400, days % CYCLE);
    while of_year >= 365 + leap_day(year) {
        (year, of_year) = (year + 1, of_year - 365 - leap_day(year));
    }
    let (lengths, mut month, mut day) =
        ([31, 28 + leap_day(year), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31], 0, of_year);
    while day >= lengths[month] {
        (month, day) = (month + 1, day - lengths[month]);
    }
    let number = |number: u64| Value::Integer(number as i64);
    let numbers =
        [year, month as u64 + 1, day + 1, seconds / 3_600, seconds / 60 % 60, seconds % 60];
    let rest = [Value::symbol(WEEKDAYS[(days % 7) as usize]), number(of_year), false.into()];
    Ok(Value::multifield(numbers.map(number).into_iter().chain(rest)))
}
