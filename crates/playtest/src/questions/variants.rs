//! What does a change of rules do?

use serde_json::{Map, Value, json};

use crate::answer::{Answer, Chart, Example, flatten, share_json};
use crate::confidence::{self, Figure, USUAL, risk};
use crate::plan::MAIN;
use crate::record::Record;
use crate::results::Results;
use crate::series::Lineup;
use crate::words::{Unit, joined, number, percent, seat_name};

pub(super) fn answer(results: &Results) -> Option<Answer> {
    let (plan, mut answer) = (&results.plan, Answer::to("What does a change of rules do?"));
    let mut rows = Vec::new();
    for swept in &plan.vary {
        let label = |value| format!("{}={value}", swept.key);
        rows.extend(swept.values.iter().map(|(value, variant)| (label(value), *variant)));
    }
    if rows.is_empty() {
        return None;
    }
    for (label, variant) in rows.iter().filter(|(_, variant)| *variant != MAIN) {
        let games = results.of(*variant, Lineup::SKILLED);
        let mut text = format!("With {label}, {}.", changes(results, MAIN, *variant));
        if !results.is_cooperative(*variant) && !games.all.is_empty() {
            text += &format!(" Of the wins, {}.", shares_in_words(results, *variant));
        }
        answer.show(text, Example::whole(results, games.typical(&|_| true)));
    }
    answer.set(
        "variants",
        rows.iter().map(|(label, variant)| summary(results, label, *variant)).collect(),
    );
    let main = if results.plan.bans.is_empty() { "as it is" } else { "with the ban" };
    match rows.iter_mut().find(|(_, variant)| *variant == MAIN) {
        Some((label, _)) => {
            answer
                .say(format!("All are compared with {label}, the game {main}, on the same dice."));
            *label += &format!(" ({main})");
        }
        None => {
            answer.say(format!("All are compared with the game {main}, on the same dice."));
            rows.insert(0, (main.to_owned(), MAIN));
        }
    }
    draw(&mut answer, results, &rows);
    Some(answer)
}

/// A variant's figures among skilled bots.
pub(super) fn summary(results: &Results, label: &str, variant: usize) -> Value {
    let games = results.of(variant, Lineup::SKILLED);
    let mut fields = Map::from_iter([
        ("variant".to_owned(), json!(label)),
        ("games".to_owned(), json!(games.all.len())),
        ("seats".to_owned(), games.shares(risk::SEATS).into_iter().map(share_json).collect()),
    ]);
    flatten(&mut fields, "plies", games.count(&|game| game.plies));
    flatten(&mut fields, "draws", games.how_often(USUAL, &results.draws_in(variant)));
    Value::Object(fields)
}

/// What clearly differs from the variant `before` to the one `after`, as the end of a sentence.
/// Games are compared in pairs that had the same dice and seeds (common random numbers).
pub(super) fn changes(results: &Results, before: usize, after: usize) -> String {
    let [old, new] = [before, after].map(|variant| results.of(variant, Lineup::SKILLED));
    let tests = results.plan.compared().len() as f64 * (new.seat_tests() + 4.0);
    let (risk, weight) = (USUAL / tests, old.weight.min(new.weight));
    let gaps = |of_old: &dyn Fn(&Record) -> f64, of_new: &dyn Fn(&Record) -> f64| {
        Vec::from_iter(old.all.iter().zip(&new.all).map(|(old, new)| of_new(new) - of_old(old)))
    };
    let mean_gap = |of: &dyn Fn(&Record) -> f64| confidence::mean(&gaps(of, of), weight, risk);
    let share_gap = |gaps: Vec<f64>| {
        let halves = Vec::from_iter(gaps.iter().map(|gap| (gap + 1.0) / 2.0));
        confidence::share(&halves, weight, risk).map(&|half| 2.0 * half - 1.0)
    };
    let (mut clear, mut unclear) = (Vec::new(), Vec::new());
    let mut tell = |gap: Figure, words: &dyn Fn(Figure, usize) -> String| {
        let size = if gap.value > 0.0 {
            gap
        } else {
            Figure { value: -gap.value, low: -gap.high, high: -gap.low }
        };
        clear.extend(gap.excludes(0.0).then(|| words(size, usize::from(gap.value > 0.0))));
        gap.excludes(0.0)
    };
    let points = |size| format!("{} percentage points", Unit::Points.of(size));
    let has_rivals = !results.is_cooperative(before) && !results.is_cooperative(after);
    if has_rivals && old.seats == new.seats {
        let mut has_changed = false;
        for seat in 0..new.seat_tests() as usize {
            let (name, share) =
                (seat_name(results.plan.main().start(), seat), |game: &Record| game.share(seat));
            has_changed |= tell(share_gap(gaps(&share, &share)), &|size, up| {
                format!("{name}'s share of the wins {} by {}", ["falls", "rises"][up], points(size))
            });
        }
        unclear.extend((!has_changed).then_some("the seats' shares"));
        let [old, new] =
            [before, after].map(|variant| results.of(variant, Lineup::STEP).rounds(&Record::share));
        let gap = share_gap(old.iter().zip(&new).map(|(old, new)| new - old).collect());
        let words = |size, up: usize| {
            format!("four times the thought wins {} {}", points(size), ["less", "more"][up])
        };
        unclear.extend((!tell(gap, &words)).then_some("the worth of skill"));
    }
    let words =
        |size, up: usize| format!("games are {} moves {}", number(size), ["shorter", "longer"][up]);
    let length = mean_gap(&|game| game.turns as f64);
    unclear.extend((!tell(length, &words) && length.margin() > 0.0).then_some("the length"));
    if has_rivals {
        let [was, is] = [before, after].map(|variant| results.draws_in(variant));
        let gap = share_gap(gaps(&|game| f64::from(was(game)), &|game| f64::from(is(game))));
        let words = |size, up: usize| format!("draws {} by {}", ["fall", "rise"][up], points(size));
        unclear.extend((!tell(gap, &words)).then_some("the draws"));
    } else {
        let words =
            |size, up: usize| format!("the payoff {} by {}", ["falls", "rises"][up], number(size));
        unclear.extend((!tell(mean_gap(&|game| game.returns[0]), &words)).then_some("the payoff"));
    }
    let unclear = joined(&Vec::from_iter(unclear.into_iter().map(String::from)));
    match (joined(&clear), unclear) {
        (clear, unclear) if unclear.is_empty() && clear.is_empty() => "nothing changes".to_owned(),
        (clear, unclear) if unclear.is_empty() => clear,
        (clear, unclear) if clear.is_empty() => {
            format!("any change in {unclear} is too close to tell")
        }
        (clear, unclear) => format!("{clear}. Any change in {unclear} is too close to tell"),
    }
}

/// The variants side by side.
pub(super) fn draw(answer: &mut Answer, results: &Results, rows: &[(String, usize)]) {
    answer.chart(shares(results, rows));
    let mut lengths = Chart::new("Moves in a game", Unit::Plain, "");
    let mut draws = Chart::new("Drawn games", Unit::Percent, "");
    let mut payoffs = Chart::new("Mean payoff", Unit::Plain, "");
    let mut skill = Chart::new(
        "A skilled bot's share of the wins, among casual ones",
        Unit::Percent,
        "no gain",
    );
    for (label, variant) in rows {
        let (games, uneven) =
            (results.of(*variant, Lineup::SKILLED), results.of(*variant, Lineup::STEP));
        lengths.add("", label, games.count(&|game| game.turns), None);
        if results.is_cooperative(*variant) {
            payoffs.add("", label, games.mean(USUAL, &|game| game.returns[0]), None);
        } else {
            draws.add("", label, games.how_often(USUAL, &results.draws_in(*variant)), None);
            skill.add("", label, uneven.singled_out(USUAL), Some(uneven.fair_share()));
        }
    }
    [payoffs, lengths, draws, skill].into_iter().for_each(|chart| answer.chart(chart));
}

pub(super) fn shares(results: &Results, rows: &[(String, usize)]) -> Chart {
    let mut chart =
        Chart::new("Share of the wins among skilled bots", Unit::Percent, "a fair share");
    let rows = rows.iter().filter(|(_, variant)| !results.is_cooperative(*variant));
    let rows: Vec<_> = rows
        .map(|(label, variant)| {
            (label, *variant, results.of(*variant, Lineup::SKILLED).shares(risk::SEATS))
        })
        .collect();
    let most = rows.iter().map(|(.., shares)| shares.len()).max().unwrap_or(0);
    for seat in 0..if most == 2 { 1 } else { most } {
        for (label, variant, shares) in rows.iter().filter(|(.., shares)| seat < shares.len()) {
            let name = seat_name(results.plan.variants[*variant].start(), seat);
            chart.add(&name, label, shares[seat], Some(1.0 / shares.len() as f64));
        }
    }
    chart
}

/// Each seat's share in a variant, in words.
pub(super) fn shares_in_words(results: &Results, variant: usize) -> String {
    let (games, start) =
        (results.of(variant, Lineup::SKILLED), results.plan.variants[variant].start());
    let shares =
        games.shares(risk::SEATS).into_iter().take(games.seat_tests() as usize).enumerate();
    joined(&Vec::from_iter(
        shares.map(|(seat, share)| format!("{} takes {}", seat_name(start, seat), percent(share))),
    ))
}
