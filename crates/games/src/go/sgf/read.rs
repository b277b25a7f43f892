//! From a main line's properties to a match.

use std::sync::Arc;

use counterplay_core::record::Record;
use counterplay_core::{Game, Match, Repetition, Result, Seat};

use super::result;
use super::syntax::Property;
use crate::go::board::Colour;
use crate::go::point::{self, Move, POINTS, Point, point};
use crate::go::rule_set::Ko;
use crate::go::{Go, Position, RuleSet};

const MOST_MOVES: usize = 10_000;
/// Properties that the match itself holds.
pub(super) const PLAY: [&str; 6] = ["B", "W", "AB", "AW", "AE", "PL"];

pub(super) fn record(given: &Arc<Go>, properties: &[Property]) -> Result<Record<Go>> {
    let find = |name: &str| {
        properties.iter().find(|found| found.name == name && !found.value.trim().is_empty())
    };
    if let Some(kind) = find("GM").filter(|kind| kind.value.trim() != "1") {
        return Err(kind.fault("this is not a game of Go, which is `GM[1]`"));
    }
    let size = find("SZ").map_or(Ok(point::LARGEST), size)?;
    let stated_komi = match find("KM") {
        Some(stated) => Some(komi(stated)?),
        None => find("KO").and_then(komi_in_japanese),
    };
    let komi = stated_komi.unwrap_or(given.komi);
    let stated_rules = find("RU").and_then(|stated| under(given, &stated.value));
    let game = Go { size, komi, ..stated_rules.unwrap_or(**given) };
    let game = if game.spec() == given.spec() { Arc::clone(given) } else { Arc::new(game) };

    let first_move = properties.iter().find(|property| mover(property).is_some());
    let opening = first_move.map_or(usize::MAX, |first| first.node);
    let (before, after) = properties.split_at(properties.partition_point(|p| p.node <= opening));
    if let Some(late) = after.iter().find(|property| PLAY[2..5].contains(&&*property.name)) {
        return Err(late.fault("stones are set up after play has begun, which no match can hold"));
    }
    let handicap =
        find("HA").and_then(|stated| stated.value.trim().parse().ok()).filter(|&n| n > 1);
    let start = set_up(&game, before, first_move.and_then(mover), handicap)?;
    // Made before the moves, so that no dead stones are judged where the result is stated.
    let mut record = Record::new(Match::from_state(game, start));
    let played = &mut record.played;
    for property in properties {
        if let Some(seat) = mover(property) {
            play(played, seat, property, stated_rules.is_some())?;
        }
    }

    if played.state().is_over() && given.judges_dead_stones {
        mark_dead(played, properties)?;
    }

    if let Some(stated) = find("RE") {
        let (returns, words) = result::read(&stated.value);
        (record.returns, record.result) = (returns, Some(words));
    } else if played.state().is_over() {
        let count = played.game().result_with_handicap(played.state(), handicap.unwrap_or(0));
        let (returns, words) = result::read(&count);
        let assumed = stated_komi.map_or(format!(", with komi {komi} assumed"), |_| String::new());
        let words = format!("{words} (our count{assumed}; the record states no result)");
        (record.returns, record.result, record.is_inferred) = (returns, Some(words), true);
    }
    let names = ["PB", "PW"].map(|name| find(name).map(|player| player.value.trim().to_owned()));
    if names.iter().any(Option::is_some) {
        record.players = names.map(Option::unwrap_or_default).into();
    }
    let root = properties.iter().take_while(|property| property.node == properties[0].node);
    let tags = root.filter(|property| !PLAY.contains(&&*property.name));
    record.tags = tags.map(|tag| (tag.name.clone(), tag.value.clone())).collect();
    Ok(record)
}

/// `game` under the rules that a value of `RU` names, if they are known.
fn under(game: &Go, stated: &str) -> Option<Go> {
    let game = game.with_rules(RuleSet::named(stated)?);
    Some(Go { ko: Ko::named_in(stated).unwrap_or(game.ko), ..game })
}

fn mover(property: &Property) -> Option<Seat> {
    ["B", "W"].iter().position(|&name| name == property.name).map(Seat::new)
}

fn size(property: &Property) -> Result<usize> {
    let value = property.value.as_str();
    let (width, height) = value.split_once(':').unwrap_or((value, value));
    match (width.trim().parse(), height.trim().parse::<usize>()) {
        (Ok(width), Ok(height)) if width == height => {
            Go::new(width, 0.0).map(|_| width).map_err(|why| property.fault(why))
        }
        (Ok(_), Ok(_)) => Err(property.fault("only square boards are supported")),
        _ => Err(property.fault("the size is not a whole number")),
    }
}

fn komi(property: &Property) -> Result<f64> {
    let number = property.value.trim().replace(',', ".").parse::<f64>();
    let komi = match number.map_err(|_| property.fault("the komi is not a number"))? {
        // The Fox server writes hundredths: of a point, or under Chinese rules of a stone.
        fox if fox > 150.0 && fox % 50.0 == 25.0 => fox / 50.0,
        fox if fox > 150.0 && fox % 50.0 == 0.0 => fox / 100.0,
        points => points,
    };
    Go::new(point::LARGEST, komi).map(|_| komi).map_err(|why| property.fault(why))
}

/// The Nihon Ki-in gives komi under `KO`, in words: `6目半` is six and a half.
fn komi_in_japanese(property: &Property) -> Option<f64> {
    let (points, rest) = property.value.split_once('目')?;
    let points = points.trim_start_matches(|sign: char| !sign.is_ascii_digit()).parse::<u8>().ok();
    Some(
        f64::from(points.filter(|&points| points < 100)?) + f64::from(rest.starts_with('半')) / 2.0,
    )
}

/// The column and the row from the bottom.
fn coordinates(property: &Property, text: &str, size: usize) -> Result<(usize, usize)> {
    let line = |letter: u8| usize::from(letter.to_ascii_lowercase().wrapping_sub(b'a'));
    match *text.trim().as_bytes() {
        [x, y] if line(x) < size && line(y) < size => Ok((line(x), size - 1 - line(y))),
        _ => Err(property.fault(format!("not a point of a board of size {size}"))),
    }
}

/// The points of a value such as `aa` or `aa:cd`.
fn rectangle(property: &Property, size: usize) -> Result<impl Iterator<Item = Point>> {
    let value = property.value.trim();
    let (from, to) = value.split_once(':').unwrap_or((value, value));
    let (a, b) = (coordinates(property, from, size)?, coordinates(property, to, size)?);
    let rows = a.1.min(b.1)..=a.1.max(b.1);
    Ok(rows.flat_map(move |row| point(a.0.min(b.0), row)..=point(a.0.max(b.0), row)))
}

/// Where the territories are marked at the end, the dead stones are those in the opponent's.
fn mark_dead(played: &mut Match<Go>, properties: &[Property]) -> Result<()> {
    let is_territory = |property: &&Property| ["TB", "TW"].contains(&&*property.name);
    let last_move = properties.iter().rfind(|property| mover(property).is_some());
    let end = last_move.map_or(0, |last| last.node);
    let Some(last) = properties.iter().rfind(is_territory).filter(|last| last.node >= end) else {
        return Ok(());
    };
    let mut is_dead = [false; POINTS];
    let marks = properties.iter().filter(is_territory).filter(|mark| mark.node == last.node);
    for mark in marks.filter(|mark| !mark.value.trim().is_empty()) {
        let enemy = if mark.name == "TB" { Colour::White } else { Colour::Black };
        for at in rectangle(mark, played.game().size)? {
            is_dead[at] |= played.state().board.at(at) == enemy;
        }
    }
    let dead = point::all(played.game().size).filter(|&at| is_dead[at]);
    played.mark_dead(&dead.map(|at| Move::on(at).to_string()).collect::<Vec<_>>())
}

fn set_up(
    game: &Go,
    properties: &[Property],
    first_mover: Option<Seat>,
    handicap: Option<usize>,
) -> Result<Position> {
    let (mut owners, mut named_mover, mut last) = ([None; POINTS], None, None);
    for property in properties.iter().filter(|property| !property.value.trim().is_empty()) {
        let value = property.value.trim();
        let owner = match property.name.as_str() {
            "AB" => Some(Seat::FIRST),
            "AW" => Some(Seat::SECOND),
            "AE" => None,
            "PL" => {
                named_mover = Some(Seat::new(value.starts_with(['W', 'w', '2']).into()));
                continue;
            }
            _ => continue,
        };
        rectangle(property, game.size)?.for_each(|at| owners[at] = owner);
        last = Some(property);
    }
    let stone = |at| Some((owners[at]?, Move::on(at)));
    let mut stones: Vec<_> = point::all(game.size).filter_map(stone).collect();
    let usual = if handicap.is_some() { Seat::SECOND } else { Seat::FIRST };
    let mover = first_mover.or(named_mover).unwrap_or(usual);
    if stones.is_empty() && mover == Seat::SECOND {
        // Some servers state the handicap and leave out its stones.
        let points = handicap.and_then(|count| game.handicap(count)).unwrap_or_default();
        stones.extend(points.into_iter().map(|mv| (Seat::FIRST, mv)));
    }
    game.set_up(&stones, mover).map_err(|why| last.map_or(why.clone(), |last| last.fault(why)))
}

fn play(played: &mut Match<Go>, seat: Seat, property: &Property, has_rules: bool) -> Result<()> {
    let mv = match property.value.trim() {
        "" | "tt" | "TT" | "pass" => Move::PASS,
        text => {
            let (column, row) = coordinates(property, text, played.game().size)?;
            Move::on(point(column, row))
        }
    };
    if played.history().len() >= MOST_MOVES {
        return Err(property.fault(format!("a game holds at most {MOST_MOVES} moves")));
    }
    if played.state().is_over() || played.state().mover != seat {
        if mv == Move::PASS {
            return Ok(());
        }
        // Play resumes after passes, or the record leaves out a pass.
        while played.history().last() == Some(&Move::PASS) {
            played.undo();
        }
        if played.state().mover != seat {
            played.play(Move::PASS)?;
        }
    }
    let game = **played.game();
    if let Some(why) = played.state().objection(mv, game.rules) {
        return Err(property.fault(format!("{mv} {why}")));
    }
    let mut next = played.state().clone();
    game.play(&mut next, mv);
    let key = game.repetition_key(&next);
    if game.ko != Ko::Simple && Repetition::bans(played.repetition_keys(), key) {
        if has_rules {
            let (rules, ko) = (game.rules.sgf_name(), game.ko.name());
            return Err(property.fault(format!(
                "{mv} repeats an earlier position, which the {ko} superko of {rules} rules forbids"
            )));
        }
        // A record that names no rules shows by this move that they had no superko.
        let mut again =
            Match::from_state(Arc::new(Go { ko: Ko::Simple, ..game }), played.states()[0].clone());
        played.history().iter().try_for_each(|&mv| again.play(mv))?;
        *played = again;
    }
    played.play(mv).map_err(|why| property.fault(why))
}
