//! A match as a file to download.

use std::path::Path;
use std::time::UNIX_EPOCH;

use counterplay_core::notation::{list, quote};
use counterplay_players::{AnyMatch, AnyRecord, Original};

use super::Match;
use crate::protocol::Reason;
use crate::refusal::{Code, Outcome};
use crate::room::RoomGuard;
use crate::time;

/// A format that keeps only the last position comes after those that keep the game.
pub(super) fn formats(game: &AnyMatch) -> Vec<&'static str> {
    let mut formats: Vec<_> = game.record_extensions().into_iter().chain(["jsonl"]).collect();
    formats
        .sort_by_key(|ending| !game.record_holds_moves(&Path::new("game").with_extension(ending)));
    formats
}

/// The file's name and content, by default in our own format.
pub(crate) fn record(held: &RoomGuard<Match>, format: Option<&str>) -> Outcome<(String, String)> {
    if held.activity.keeps_secrets() {
        return Err(
            Code::Forbidden.because("the record holds the secrets, so it waits for the end")
        );
    }
    let Match { game, ending, terms, moves, outdated, started, .. } = &held.activity;
    let (format, formats) = (format.unwrap_or("jsonl"), formats(game));
    if !formats.contains(&format) {
        let why = format!("unknown format {}; the formats are {}", quote(format), list(&formats));
        return Err(Code::BadRequest.because(why));
    }
    let mut record = AnyRecord::new(game.fork());
    if let Some(began) = *started {
        record = record.with_date(UNIX_EPOCH + time::duration(began));
    }
    let name = |seat| held.roster.name(seat).unwrap_or("?").to_owned();
    record.players = (0..held.activity.seats()).map(name).collect();
    if let (Some(outdated), Some(edition)) = (outdated, &terms.edition) {
        if format != "jsonl" {
            return Err(Code::BadRequest.because("under other rules its one format is `jsonl`"));
        }
        let moves = [&moves[..], &outdated.unplayed].concat();
        record.original = Some(Original::new(terms.game.clone(), terms.position.clone(), moves));
        (record.rules_hash, record.returns) = (Some(edition.hash.clone()), None);
    }
    if let Some(ending) = ending {
        record.returns = (ending.reason != Reason::CalledOff).then(|| ending.returns.clone());
        let reason = serde_json::json!(ending.reason).as_str().unwrap_or_default().to_owned();
        record.tags.push(("Termination".to_owned(), reason));
    }
    let stem = game.name().replace(|c: char| !c.is_ascii_alphanumeric(), "-");
    let file = format!("{stem}-{}.{format}", &held.id[..8]);
    let text = record.to_text_for(Path::new(&file))?;
    Ok((file, text))
}
