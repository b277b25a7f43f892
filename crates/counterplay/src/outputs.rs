//! The one check on every file that the command or a binding writes.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use counterplay_arena::Outcome;
use counterplay_core::notation::printable;
use counterplay_core::{Error, Result};
use counterplay_equilibrium::STRATEGY_FORMAT;
use counterplay_files::{WriteLock, check_writable, decode, is_same_file, is_stream, read_bytes};
use counterplay_players::{AnyMatch, AnyRecord, MAX_RECORD_FILE, TagEdit};

/// How much of a file shows whether we wrote it.
const HEAD: u64 = 1024;

/// The files that this run has claimed. No other run can claim them until this is dropped.
pub struct Outputs {
    overwrite: bool,
    /// How the user asks to overwrite, such as `--overwrite`.
    option: &'static str,
    claimed: Mutex<Vec<(PathBuf, WriteLock)>>,
}

/// What an output holds. A file that holds the same may be replaced unasked.
pub enum Kind<'a> {
    /// Recorded games of this game, with nothing that our writer would not write.
    Records(&'a AnyMatch),
    /// The same, from a match or a tournament.
    ArenaRecords(&'a AnyMatch),
    /// What the words name, which has this mark near its beginning.
    Marked(&'a str, &'a str),
    /// What the words name, as the function tells from the file's path.
    Tested(&'a str, &'a dyn Fn(&Path) -> bool),
    /// Any file against which the function has no objection, such as `holds another saved game`.
    Unless(&'a dyn Fn(&Path) -> Option<&'static str>),
}

impl Outputs {
    /// With `overwrite`, which the user gives as `option`, any file may be replaced.
    pub fn new(overwrite: bool, option: &'static str) -> Outputs {
        Outputs { overwrite, option, claimed: Mutex::default() }
    }

    /// Whether any file may be replaced.
    pub fn overwrites(&self) -> bool {
        self.overwrite
    }

    /// Refuses a `path` that cannot be written or that another run has claimed; and, unless it
    /// may overwrite, one that is among the `inputs` or holds another `kind` of file.
    pub fn claim(&self, path: &Path, kind: Kind, inputs: &[&Path]) -> Result<()> {
        check_writable(path)?;
        if is_stream(path) {
            return Ok(());
        }
        // The lock comes first, or another run could write the file after we have looked at it.
        let mut claimed = self.claimed.lock().unwrap_or_else(PoisonError::into_inner);
        let is_ours = claimed.iter().any(|(ours, _)| is_same_file(path, ours));
        let lock = (!is_ours).then(|| WriteLock::take(path)).transpose()?;
        let is_filled = path.metadata().is_ok_and(|found| found.len() > 0);
        let fault = if self.overwrite {
            None
        } else if inputs.iter().any(|input| is_same_file(path, input)) {
            Some("is an input of this command".to_owned())
        } else {
            is_filled.then(|| kind.objection(path)).flatten()
        };
        if let Some(fault) = fault {
            let name = printable(&path.to_string_lossy());
            let advice = format!("name another file, or add {} to replace it", self.option);
            return Err(Error::bad_file(format!("{name} {fault}; {advice}")));
        }
        claimed.extend(lock.map(|lock| (path.to_owned(), lock)));
        Ok(())
    }
}

impl Kind<'static> {
    /// What `solve --output` writes.
    pub const STRATEGY: Self = Kind::Marked("a strategy", STRATEGY_FORMAT);
    /// A slide of a search or of a puzzle's solution.
    pub const SLIDE: Self = Kind::Marked(
        "one of our pictures",
        "font-family='Helvetica, Arial, sans-serif' role='img'>",
    );
    /// A page that steps through a search.
    pub const PAGE: Self = Kind::Marked(
        "one of our pictures",
        "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src",
    );
    /// The report of a playtest.
    pub const PLAYTEST: Self =
        Kind::Marked("the report of a playtest", "content='Counterplay playtest'");
    /// A save of the life simulation.
    pub const TOWN: Self = Kind::Marked("a saved town", "{\"format\":\"counterplay-life\"");
}

impl Kind<'_> {
    /// Whether the file is of this kind. One that cannot be read is of none.
    pub fn fits(&self, path: &Path) -> bool {
        self.objection(path).is_none()
    }

    fn objection(&self, path: &Path) -> Option<String> {
        let (fits, words) = match *self {
            Kind::Records(game) => (
                holds_just_records(game, path, &|_, _| true),
                format!("recorded games of {} without comments or variations", game.name()),
            ),
            Kind::ArenaRecords(game) => (
                is_from_the_arena(game, path),
                format!("games of {} as a match or a tournament wrote them", game.name()),
            ),
            Kind::Marked(words, mark) => {
                let mut head = Vec::new();
                let _ = File::open(path).and_then(|file| file.take(HEAD).read_to_end(&mut head));
                (head.windows(mark.len()).any(|part| part == mark.as_bytes()), words.to_owned())
            }
            Kind::Tested(words, holds) => (holds(path), words.to_owned()),
            Kind::Unless(objection) => return objection(path).map(str::to_owned),
        };
        (!fits).then(|| format!("holds something other than {words}"))
    }
}

/// Whether the file's games, [written again](AnyMatch::rewritten), give all that it holds.
fn holds_just_records(game: &AnyMatch, path: &Path, edit: &TagEdit) -> bool {
    let bytes = read_bytes(path, MAX_RECORD_FILE).unwrap_or_default();
    let Ok(old) = decode(&bytes, None) else { return false };
    game.rewritten(path, &bytes, edit).is_some_and(|new| keeps_every_word(&old, &new))
}

fn is_from_the_arena(game: &AnyMatch, path: &Path) -> bool {
    let [round, _, termination, _] = Outcome::TAGS;
    let mut probe = AnyRecord::new(game.at_start());
    probe.tags.push((termination.to_owned(), "normal".to_owned()));
    let has_tags = probe.to_text_for(path).is_ok_and(|text| text.contains(termination));
    holds_just_records(game, path, &|tags, has_result| {
        // A format with no name for a tag has it as a line of a comment.
        let pairs = tags.iter().flat_map(|(name, value)| {
            value.lines().filter_map(|line| line.split_once(": ")).chain([(&**name, &**value)])
        });
        let is_ours = |name| Outcome::TAGS.contains(&name) || ["Date", "DT"].contains(&name);
        let ours = pairs.filter(|&(name, _)| is_ours(name));
        *tags = ours.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
        let has = |wanted| tags.iter().any(|(name, value)| name == wanted && value != "?");
        has_result && (!has_tags || has(round) && has(termination))
    })
}

/// Whether a record's `new` text has each word of the `old`, as often. That holds for any format.
pub fn keeps_every_word(old: &str, new: &str) -> bool {
    let kept = words(new);
    words(old).iter().all(|(word, count)| kept.get(word) >= Some(count))
}

/// How often each word stands in a record, with the marks that annotate a move.
fn words(text: &str) -> HashMap<&str, usize> {
    let mut counts = HashMap::new();
    let all = text.split(|sign: char| !sign.is_alphanumeric() && !"!?${\u{FFFD}".contains(sign));
    // A lone `?` stands for a name that is not known.
    for word in all.filter(|word| !["", "?"].contains(word)) {
        *counts.entry(word).or_default() += 1;
    }
    counts
}
