//! What a request may name. Specs at the command line can run programs, read files and search for
//! ever, so here only an allowlist of harmless ones gets through.

use counterplay_core::notation::{list, quote};
use counterplay_core::spec::{Spec, parse_count, parse_duration};
use counterplay_core::{Error, Result};
use counterplay_players::{AnyMatch, Registry};
use counterplay_search::engines::{self, ENGINES};

use crate::pool::LONGEST_SEARCH;
use crate::protocol::{GameParameter, TimeControl};
use crate::time::{DAY, Millis};

const LONGEST_SPEC: usize = 200;
const LEVELS: [&str; 5] = ["1", "2", "3", "4", "5"];
const MOST_NODES: u64 = 1_000_000;
const MOST_DEALS: usize = 1000;
const SHORTEST_CLOCK: Millis = 100;
const LONGEST_CLOCK: Millis = 30 * DAY;

/// Starts a game, if its spec sets only parameters that have a stated range. Free text has none,
/// and a constructor might take it for a path.
pub(crate) fn start_game(
    registry: &Registry,
    spec: &str,
    position: Option<&str>,
) -> Result<AnyMatch> {
    let mut parsed = parse(spec)?;
    for parameter in registry.info(parsed.name())?.parameters {
        if GameParameter::has_range(&parameter) {
            parsed.repeated(&parameter.key);
        }
    }
    parsed.finish()?;
    let game = registry.start(spec)?;
    match position {
        Some(text) => game.at_position(text).map_err(|error| error.at("position")),
        None => Ok(game),
    }
}

/// Passes only a built-in player whose every setting is a number within bounds.
pub(super) fn bot(text: &str) -> Result<()> {
    let mut spec = parse(text)?;
    match spec.name() {
        "random" => {}
        "level" if spec.clone().bare_value().is_some_and(|level| LEVELS.contains(&&*level)) => {
            spec.bare_value();
        }
        "pimc" => {
            spec.number("deals", 1, 1..=MOST_DEALS)?;
            require_bounds(&mut spec)?;
        }
        name if engines::named(name).is_some() => require_bounds(&mut spec)?,
        _ => {
            return Err(Error::bad_spec(format!(
                "{} cannot sit on a server; a seat is open, random, level:1 to level:5, one of \
                 the game's `players`, or with a limit pimc or one of {}",
                quote(text),
                list(&ENGINES.each_ref().map(|row| row.name))
            )));
        }
    }
    spec.finish()
}

/// Whether a request could mean something else by this name.
pub(super) fn is_reserved(name: &str) -> bool {
    let mut taken = ["open", "human", "random", "level", "pimc"]
        .into_iter()
        .chain(ENGINES.iter().map(|row| row.name));
    taken.any(|word| word.eq_ignore_ascii_case(name))
}

fn require_bounds(spec: &mut Spec) -> Result<()> {
    spec.number("depth", 1, 1..=64)?;
    let time = spec.value("time", parse_duration)?.map(|time| time <= LONGEST_SEARCH);
    let nodes = spec.value("nodes", parse_count)?.map(|nodes| nodes <= MOST_NODES);
    if time.or(nodes).is_some() && time != Some(false) && nodes != Some(false) {
        return Ok(());
    }
    let (name, seconds) = (spec.name(), LONGEST_SEARCH.as_secs());
    Err(Error::bad_spec(format!(
        "on a server {name} needs a time of at most {seconds}s or at most {MOST_NODES} nodes"
    )))
}

pub(super) fn clock(control: &TimeControl) -> Result<()> {
    span("clock: initial_ms", control.initial_ms, SHORTEST_CLOCK)?;
    span("clock: increment_ms", control.increment_ms, 0)
}

pub(super) fn span(name: &str, value: Millis, least: Millis) -> Result<()> {
    let why = || format!("{name} runs from {least} to {LONGEST_CLOCK}, not {value}");
    (least..=LONGEST_CLOCK).contains(&value).then_some(()).ok_or_else(|| Error::bad_spec(why()))
}

fn parse(text: &str) -> Result<Spec> {
    if text.len() > LONGEST_SPEC || text.contains(char::is_control) {
        return Err(Error::bad_spec(format!("a spec is one line of at most {LONGEST_SPEC} bytes")));
    }
    Spec::parse(text)
}
