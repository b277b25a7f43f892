//! Reads the bracketed text of CLIPS and PDDL into trees, and points at places in it. This crate
//! serves the rule engine and the planner; it is no part of the toolkit's stable interface.

mod read;
mod source;

pub use read::{Dialect, Fault, Kind, MAX_NESTING, Node, quoted, read, read_each};
pub use source::{Source, Span};

/// `; did you mean ...?` with the nearest of `known`, or a list of them if they are few.
pub fn suggestion<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<&str> = known.into_iter().collect();
    known.sort_unstable();
    known.dedup();
    let unknown: Vec<char> = unknown.to_lowercase().chars().take(64).collect();
    let nearest = known.iter().map(|name| (distance(&unknown, name), name)).min();
    match nearest {
        Some((edits, name)) if edits <= unknown.len() / 3 => format!("; did you mean `{name}`?"),
        Some(_) if known.len() <= 12 => format!("; expected one of: {}", known.join(", ")),
        _ => String::new(),
    }
}

/// The number of insertions, deletions and replacements between two words.
fn distance(from: &[char], to: &str) -> usize {
    let mut row: Vec<usize> = (0..=from.len()).collect();
    for letter in to.chars().take(64) {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, &other) in from.iter().enumerate() {
            let replace = diagonal + usize::from(letter.to_ascii_lowercase() != other);
            diagonal = row[at + 1];
            row[at + 1] = replace.min(diagonal + 1).min(row[at] + 1);
        }
    }
    row[from.len()]
}
