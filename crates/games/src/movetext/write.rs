//! A game in the export format.

use counterplay_core::record::Record;
use counterplay_core::{Error, Game, Result};

use super::dialect::{Dialect, MOST_MOVES, MOST_TAGS, RESULTS};

const LINE_WIDTH: usize = 79;
/// The reasons that our server's records give, and the PGN standard's word for each.
const TERMINATIONS: [(&str, &str); 6] = [
    ("rules", "normal"),
    ("resignation", "normal"),
    ("agreement", "normal"),
    ("time", "time forfeit"),
    ("max_plies", "adjudication"),
    ("called_off", "abandoned"),
];

/// The value of a record's tag, whose name may be in any letter case.
pub(crate) fn tag_of<'a, G: Game>(record: &'a Record<G>, wanted: &str) -> Option<&'a str> {
    let found = record.tags.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found.map(|(_, value)| value.as_str())
}

/// The format's `own` tags replace any that the record has of their names, and are left out where
/// they have no value. A game that could not be read back is refused.
pub(crate) fn write<G: Game>(
    dialect: &Dialect,
    record: &Record<G>,
    own: &[(&str, Option<&str>)],
    words: &[String],
) -> Result<String> {
    let stated = record.returns.as_deref().unwrap_or_default();
    let mut results = RESULTS.iter().map(|&(text, _)| text).chain(["0-0"]);
    let result = results.find(|text| (dialect.payoffs)(text).is_some_and(|paid| paid == stated));
    let result = result.unwrap_or("*");
    let tags = tags(dialect, record, result, own);
    if words.len() > MOST_MOVES || tags.len() > MOST_TAGS {
        return Err(Error::unsupported(format!(
            "this format holds {MOST_MOVES} moves and {MOST_TAGS} tags a game; save it as .jsonl"
        )));
    }
    let (mut text, mut width) = (tags.concat(), LINE_WIDTH);
    let end = if dialect.ends_with_result { result } else { "*" };
    for word in words.iter().map(String::as_str).chain([end]) {
        let fits = width + 1 + word.len() <= LINE_WIDTH;
        text.push(if fits { ' ' } else { '\n' });
        width = if fits { width + 1 + word.len() } else { word.len() };
        text.push_str(word);
    }
    Ok(text + "\n\n")
}

/// The Seven Tag Roster comes first, then the format's own tags, then the record's others.
fn tags<G: Game>(
    dialect: &Dialect,
    record: &Record<G>,
    result: &str,
    own: &[(&str, Option<&str>)],
) -> Vec<String> {
    let or = |name, unknown| (name, Some(tag_of(record, name).unwrap_or(unknown)));
    let [first, second] = [0, 1].map(|seat| {
        let name = dialect.sides[seat];
        record.players.get(seat).map_or(or(name, "?"), |who| (name, Some(who)))
    });
    let event = [or("Event", "?"), or("Site", "?"), or("Date", "????.??.??"), or("Round", "?")];
    let fixed = [&event[..], &[first, second, ("Result", Some(result))], own].concat();
    let mut lines: Vec<_> =
        fixed.iter().filter_map(|&(name, value)| Some(tag(name, value?))).collect();
    for (name, value) in &record.tags {
        let reason = TERMINATIONS.iter().find(|(ours, _)| name == "Termination" && ours == value);
        if let Some((_, word)) = reason {
            lines.extend([tag(name, word), tag("TerminationDetails", value)]);
        } else if !fixed.iter().any(|(known, _)| known.eq_ignore_ascii_case(name)) {
            lines.push(tag(name, value));
        }
    }
    lines
}

/// Both standards have a name begin with a capital letter.
fn tag(name: &str, value: &str) -> String {
    let mut name = name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        name.insert_str(0, "Tag");
    }
    name[..1].make_ascii_uppercase();
    let value = value.replace(char::is_control, " ").replace('\\', "\\\\").replace('"', "\\\"");
    format!("[{name} \"{value}\"]\n")
}
