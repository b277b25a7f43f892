//! A match as SGF, version 4 in UTF-8.

use counterplay_core::record::Record;

use super::{read, result};
use crate::go::Go;
use crate::go::board::Colour;
use crate::go::point::{self, Move, Point};

const MOVES_PER_LINE: usize = 12;
/// Properties that are written from the match, whatever its tags say.
const OWN: [&str; 7] = ["FF", "GM", "CA", "SZ", "KM", "RE", "GC"];

pub(super) fn game(record: &Record<Go>) -> String {
    let (game, states) = (record.played.game(), record.played.states());
    let mut text = format!("(;FF[4]GM[1]CA[UTF-8]SZ[{}]KM[{}]", game.size, game.komi);
    let mut previous = "";
    for (name, value) in &header(record) {
        // A property stands once in a node, with all its values.
        text += if name == &previous { "" } else { name };
        text += &format!("[{}]", value.replace('\\', "\\\\").replace(']', "\\]"));
        previous = name;
    }
    for (name, colour) in [("\nAB", Colour::Black), ("\nAW", Colour::White)] {
        let stones = point::all(game.size).filter(|&at| states[0].board.at(at) == colour);
        let values: String = stones.map(|at| value(game, at)).collect();
        if !values.is_empty() {
            text += &format!("{name}{values}");
        }
    }
    let letter = |ply: usize| ["B", "W"][states[ply].mover.index()];
    if states[0].board.hash != 0 || letter(0) == "W" {
        text += &format!("PL[{}]", letter(0));
    }
    for (ply, &mv) in record.played.history().iter().enumerate() {
        let line_break = if ply % MOVES_PER_LINE == 0 { "\n" } else { "" };
        let at = if mv == Move::PASS { "[]".to_owned() } else { value(game, mv.point()) };
        text += &format!("{line_break};{}{at}", letter(ply));
    }
    text + &territories(record).unwrap_or_default() + ")\n"
}

/// Each side's territory with the dead stones that it takes, which is how SGF marks those. Our own
/// judgement is left out, unless it is what the recorded result rests on.
fn territories(record: &Record<Go>) -> Option<String> {
    let (played, game, end) = (&record.played, record.played.game(), record.played.state());
    if !end.is_over() || played.history().is_empty() {
        return None;
    }
    let decides = result(record) == Some(game.result(end));
    let living = game.counted(end);
    let owners = game.owners(living);
    let list = |colour: Colour| {
        let is_taken = |&at: &Point| match end.board.is_empty(at) {
            true => owners[at] == colour,
            false => living.is_empty(at) && end.board.at(at) != colour,
        };
        let values: String =
            point::all(game.size).filter(is_taken).map(|at| value(game, at)).collect();
        if values.is_empty() { "[]".to_owned() } else { values }
    };
    (decides || played.as_judged().marking() != played.marking())
        .then(|| format!("\nTB{}\nTW{}", list(Colour::Black), list(Colour::White)))
}

fn value(game: &Go, at: Point) -> String {
    let (column, row) = point::coordinates(at);
    let letter = |line: usize| char::from(b'a' + line as u8);
    format!("[{}{}]", letter(column), letter(game.size - 1 - row))
}

/// The names, the result and the tags. Tags that SGF has no name for go in the game's comment.
fn header(record: &Record<Go>) -> Vec<(&str, String)> {
    let named = ["PB", "PW"].into_iter().zip(record.players.iter().cloned());
    let mut header: Vec<_> = named.filter(|(_, player)| !player.is_empty()).collect();
    header.extend(result(record).map(|result| ("RE", result)));
    let (stated, mut comment) = (header.len(), Vec::new());
    let has_tag = |wanted| record.tags.iter().any(|(name, _)| name == wanted);
    for (name, value) in &record.tags {
        let name = name.as_str();
        let fits = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_uppercase());
        if name == "GC" {
            comment.push(value.clone());
        } else if name == "Date" && !has_tag("DT") {
            header.push(("DT", value.replace('.', "-")));
        } else if !fits || read::PLAY.contains(&name) {
            comment.push(format!("{name}: {value}"));
        } else if !OWN.contains(&name) && header[..stated].iter().all(|&(own, _)| own != name) {
            header.push((name, value.clone()));
        }
    }
    if !has_tag("RU") {
        let Go { rules, ko, .. } = **record.played.game();
        let ko = if ko == rules.ko() { String::new() } else { format!(", {} ko", ko.name()) };
        header.push(("RU", format!("{}{ko}", rules.sgf_name())));
    }
    header.extend((!comment.is_empty()).then(|| ("GC", comment.join("\n"))));
    header
}

fn result(record: &Record<Go>) -> Option<String> {
    let played = &record.played;
    let tagged = record.tags.iter().find(|(name, _)| name == "RE").map(|(_, value)| value);
    if let Some(tagged) = tagged.filter(|tagged| result::read(tagged).0 == record.returns) {
        return Some(tagged.clone());
    }
    let black = *record.returns.as_ref().filter(|_| !record.is_inferred)?.first()?;
    Some(match black {
        _ if record.returns == played.returns() => played.game().result(played.state()),
        _ if black > 0.0 => "B+".to_owned(),
        _ if black < 0.0 => "W+".to_owned(),
        _ => "0".to_owned(),
    })
}
