//! Where games are saved, and what may be written over.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use counterplay::files::{decode, io_error};
use counterplay::notation::printable;
use counterplay::outputs::keeps_every_word;
use counterplay::players::{AnyRecord, MAX_RECORD_FILE};
use counterplay::{AnyMatch, Error, Registry, Result, hash_of};
use etcetera::{BaseStrategy, choose_base_strategy};

use super::seating;
use crate::console::Console;

/// The last game in a file.
pub(super) fn load(registry: &Registry, game: Option<&AnyMatch>, path: &Path) -> Result<AnyRecord> {
    let bytes = registry.read_file(path, MAX_RECORD_FILE)?;
    let last = registry.records(game, path, &bytes).last();
    last.unwrap_or_else(|| Err(Error::bad_file("it holds no game"))).map_err(|e| e.at(shown(path)))
}

/// The last game in a file, to go on with under the present rules.
pub(super) fn resume(
    registry: &Registry,
    game: Option<&AnyMatch>,
    path: &Path,
    console: &Console,
) -> Result<AnyRecord> {
    let mut record = load(registry, game, path)?;
    if let Some(original) = &record.original {
        let kept = if original.refusal.is_some() { "; the file stays as it is" } else { "" };
        console.warning(&format_args!("{}: {original}{kept}", shown(path)));
        if record.players.len() != record.played.seats() {
            record.players.clear();
        }
    }
    Ok(record)
}

/// Whether the file holds just an earlier stage of `played`, and nothing that saving `ours` would
/// drop, such as comments, variations, names or other games.
pub(super) fn is_continued(
    registry: &Registry,
    path: &Path,
    played: &AnyMatch,
    ours: &AnyRecord,
) -> bool {
    let bytes = registry.read_file(path, MAX_RECORD_FILE).unwrap_or_default();
    let Some(Ok(mut stored)) = registry.records(Some(played), path, &bytes).next() else {
        return false;
    };
    // What the present rules cannot give again must stay in the file.
    if stored.require_whole().is_err() || stored.original.is_some() && stored.returns.is_some() {
        return false;
    }
    let mut earlier = played.fork();
    while earlier.ply() > stored.played.ply() && earlier.undo().is_some() {}
    let stage = |game: &AnyMatch| (game.history(), game.position_text());
    // The same opening on another day is no other game.
    let is_date = |(name, _): &(String, String)| ["Date", "DT"].contains(&name.as_str());
    stored.tags.retain(is_date);
    stored.tags.extend(ours.tags.iter().filter(|tag| !is_date(tag)).cloned());
    if !seating::are_specs(&stored.players) {
        (stored.players, stored.returns) = (ours.players.clone(), earlier.returns());
    }
    let is_earlier = stage(&earlier) == stage(&stored.played);
    stored.played = earlier;
    let (Ok(old), Ok(new)) = (decode(&bytes, None), stored.to_text_for(path)) else { return false };
    is_earlier && keeps_every_word(&old, &new)
}

/// A file for a game that was given none, in the user's state folder. It never holds another game.
pub(super) fn default_path(record: &AnyRecord) -> Result<PathBuf> {
    // Windows has no state folder, and its cache folder is %LOCALAPPDATA%.
    let base = choose_base_strategy().map(|base| base.state_dir().unwrap_or(base.cache_dir()));
    let folder = base.unwrap_or_default().join("counterplay");
    fs::create_dir_all(&folder).map_err(|error| io_error("create", &folder, &error))?;
    let line = record.to_json_line()?;
    // The name is printed, and a hash of the whole game would let guesses at a deal be checked.
    let public = record.played.has_secrets().then(|| record.played.perspective(None).key);
    let mut hash = public.unwrap_or_else(|| hash_of(&line));
    loop {
        let path = folder.join(format!("{}-{:012x}.jsonl", record.played.name(), hash >> 16));
        // A game that once stood just so may have gone on in the file of this name.
        if !fs::read(&path).is_ok_and(|held| held != line.as_bytes()) {
            return Ok(path);
        }
        hash = hash_of(&hash);
    }
}

/// The command that goes on with the match in `path`, of the game with this name or file.
pub(super) fn resume_command(
    program: &[OsString],
    game: &str,
    path: &Path,
    weights: Option<&Path>,
) -> String {
    let quoted = |word: String| {
        let plain = word.chars().all(|c| c.is_alphanumeric() || "/._-:".contains(c));
        if plain { word } else { format!("'{}'", word.replace('\'', r"'\''")) }
    };
    let program = Vec::from_iter(program.iter().map(|word| quoted(shown(word.as_ref())))).join(" ");
    let [game, path] = [printable(game), shown(path)].map(quoted);
    let weights =
        weights.map_or(String::new(), |file| format!(" --weights {}", quoted(shown(file))));
    format!("{program} play {game} --resume {path}{weights}")
}

pub(super) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
