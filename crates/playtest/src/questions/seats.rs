//! Does a seat have an edge, and does that change with skill?

use counterplay_search::Outcome;
use serde_json::{Value, json};

use crate::answer::{Answer, Chart, Example, FindingKind, Subject, share_json};
use crate::confidence::{Figure, USUAL, risk};
use crate::games::{Games, SLIGHT, unfairness};
use crate::plan::MAIN;
use crate::record::Ending;
use crate::results::Results;
use crate::series::{Lineup, Skill};
use crate::words::{Unit, number, percent, players, points_at_most, seat_name};

/// Seats count as even if none can be farther than this from its share.
const EVEN: f64 = 0.05;

/// The seats' shares among bots of one skill.
struct Field<'a> {
    who: String,
    games: Games<'a>,
    shares: Vec<Figure>,
    /// In a game of scores, each seat's payoff above the table's mean.
    leads: Option<Vec<Figure>>,
    /// Bots that cannot try each move once go by the order of the moves, as no person would.
    is_credible: bool,
}

impl<'a> Field<'a> {
    fn new(results: &Results, who: String, games: Games<'a>, risk: f64) -> Self {
        let lead = |seat: usize| {
            games.mean(USUAL / games.seat_tests(), &|game| {
                game.returns[seat] - game.returns.iter().sum::<f64>() / games.seats as f64
            })
        };
        let is_scored = results.plan.main().profile.is_scored;
        let leads = is_scored.then(|| (0..games.seats).map(lead).collect());
        Field { who, shares: games.shares(risk), leads, games, is_credible: true }
    }

    /// Whether the seat is clearly above its share, for a `sign` of 1, or below it, for −1. Where
    /// the bots play for a score, that must agree: in poker, to win more hands is no edge.
    fn leans(&self, seat: usize, sign: f64) -> bool {
        let (share, fair) = (self.shares[seat], self.games.fair_share());
        let agrees =
            |leads: &Vec<Figure>| leads[seat].excludes(0.0) && sign * leads[seat].value > 0.0;
        self.is_credible
            && share.excludes(fair)
            && sign * (share.value - fair) >= SLIGHT
            && self.leads.as_ref().is_none_or(agrees)
    }
}

pub(super) fn answer(results: &Results) -> Answer {
    let mut answer = Answer::to("Does a seat have an edge?");
    let strong =
        Field::new(results, "skilled and expert bots".into(), results.strong(), risk::SEATS);
    let field = |skill| {
        let games = results.of(MAIN, Lineup::Equals(skill));
        let is_credible = !matches!(skill, Skill::Novice | Skill::Casual)
            || skill.nodes(results.plan.nodes) as f64 >= results.plan.main().profile.branching;
        Field { is_credible, ..Field::new(results, players(skill), games, risk::SEATS_AT_A_SKILL) }
    };
    let by_skill = Skill::ALL.map(field);
    let shares = |field: &Field| Value::from_iter(field.shares.iter().copied().map(share_json));
    let row = |(skill, field): (&Skill, &Field)| json!({"bots": skill.to_string(), "games": field.games.all.len(), "seats": shares(field)});
    answer.set("seats", shares(&strong));
    answer.set("seats_by_skill", Skill::ALL.iter().zip(&by_skill).map(row).collect());
    answer.set("best_play", json!(results.proof.map(|outcome| outcome.to_string())));
    if results.is_cooperative(MAIN) {
        answer.say("No: the players have no rivals.");
        return answer;
    }
    find_edges(&mut answer, results, &strong, &by_skill);
    if answer.findings.is_empty() {
        say_how_even(&mut answer, &strong);
    }
    if results.proof == Some(Outcome::Draw) {
        answer.say("With best play the game is a draw: the solver has proven it.");
    }
    say_what_skill_does(&mut answer, results, &strong, &by_skill[0]);
    draw(&mut answer, results, &strong, &by_skill);
    answer
}

fn find_edges(answer: &mut Answer, results: &Results, strong: &Field, by_skill: &[Field]) {
    let (seats, fair) = (strong.games.seats, strong.games.fair_share());
    let proven = results.proof.filter(|&outcome| outcome != Outcome::Draw);
    let proven = proven.map(|outcome| usize::from(outcome == Outcome::Loss));
    // Where skills disagree, the strong bots have the last word only if both kinds of them agree.
    let (weak, both) = by_skill.split_at(Skill::Skilled as usize);
    let witness = |seat: usize, sign: f64| {
        let is_firm = |sign: f64| {
            let is_disputed = weak.iter().any(|field| field.leans(seat, -sign));
            strong.leans(seat, sign) && (!is_disputed || both.iter().all(|it| it.leans(seat, sign)))
        };
        if is_firm(sign) {
            return Some(strong);
        }
        // An edge among weak players is one that beginners will feel.
        let is_open = results.proof.is_none() && !is_firm(-sign);
        let is_disputed = weak.iter().any(|field| field.leans(seat, -sign));
        by_skill.iter().rev().find(|field| is_open && !is_disputed && field.leans(seat, sign))
    };
    let mut note = |kind, seat: usize, verdict: &str, field: &Field| {
        let name = seat_name(results.plan.main().start(), seat);
        let is_weak = weak.iter().any(|it| std::ptr::eq(it, field));
        let mut text = format!("{name} {verdict}{}.", if is_weak { " in weak play" } else { "" });
        if field.games.evidence() >= 10.0 {
            let (share, fair) = (percent(field.shares[seat]), Unit::Percent.exact(fair));
            text += &format!(
                " Among {} it takes {share} of the wins; {fair} would be fair.",
                field.who
            );
        }
        if !std::ptr::eq(field, strong) && strong.shares[seat].is_known() {
            text += &format!(" Among {} it takes {}.", strong.who, percent(strong.shares[seat]));
        }
        let wins = kind == FindingKind::SeatAdvantage;
        let shows = |field: &Field| {
            let game =
                field.games.typical(&|game| !game.is_level() && game.came_first(seat) == wins);
            Example::whole(results, game)
        };
        let example = [field].into_iter().chain(by_skill.iter().rev()).find_map(shows);
        answer.find(kind, Some(Subject::Seat(seat)), text, example);
    };
    if let Some(seat) = proven {
        let verdict = "wins with best play: the solver has proven it";
        return note(FindingKind::SeatAdvantage, seat, verdict, strong);
    }
    let favoured: Vec<_> =
        (0..seats).filter_map(|seat| Some((seat, witness(seat, 1.0)?))).collect();
    for &(seat, field) in &favoured {
        note(FindingKind::SeatAdvantage, seat, "has an edge", field);
    }
    for seat in (0..seats).filter(|_| seats > 2) {
        // Where one seat gains, the others lose, which is no news unless one loses more.
        let is_worst = |field: &&Field| {
            let mut others = (0..seats).filter(|&other| other != seat);
            favoured.is_empty()
                || others.all(|other| field.shares[seat].high < field.shares[other].low)
        };
        if let Some(field) = witness(seat, -1.0).filter(is_worst) {
            note(FindingKind::SeatDisadvantage, seat, "is at a disadvantage", field);
        }
    }
}

fn say_how_even(answer: &mut Answer, strong: &Field) {
    let (gap, who) = (unfairness(&strong.shares), &strong.who);
    let most = points_at_most(gap.high);
    // A game that is cut off counts as level, though any seat might have won it.
    let cut_off = strong.games.how_often(USUAL, &|game| game.ending == Ending::Stalled).value;
    answer.say(match () {
        _ if !gap.is_known() => return,
        _ if cut_off > EVEN => format!(
            "It cannot be told, as {} of the games among {who} were cut off.",
            Unit::Percent.exact(cut_off)
        ),
        _ if gap.high <= EVEN => {
            format!("Hardly, if at all. Among {who}, every seat is within {most} of a fair share of the wins.")
        }
        _ if gap.low > 0.0 && strong.leads.is_some() => format!(
            "Too close to tell. Among {who} some seats come first more often than others, but the \
             scores that they play for do not bear that out."
        ),
        _ => format!(
            "Too close to tell. Among {who}, a seat could be up to {most} from a fair share of the \
             wins, or all could be even."
        ),
    });
}

fn say_what_skill_does(answer: &mut Answer, results: &Results, strong: &Field, random: &Field) {
    let change = |seat: &usize| (strong.shares[*seat].value - random.shares[*seat].value).abs();
    let seats = 0..strong.games.seat_tests() as usize;
    let Some(seat) = seats.max_by(|a, b| change(a).total_cmp(&change(b))) else { return };
    let (before, after) = (random.shares[seat], strong.shares[seat]);
    let verdict = match () {
        _ if !change(&seat).is_finite() => return,
        _ if after.low > before.high => "With skill, {} gains",
        _ if after.high < before.low => "With skill, {} loses ground",
        _ => "Whether skill changes the lot of {} is too close to tell",
    };
    answer.say(format!(
        "{}: it takes {} of the wins among random players, and {} among {}.",
        verdict.replace("{}", &seat_name(results.plan.main().start(), seat)),
        percent(before),
        percent(after),
        strong.who
    ));
}

fn draw(answer: &mut Answer, results: &Results, strong: &Field, by_skill: &[Field]) {
    let (seats, name) = (strong.games.seats, |seat| seat_name(results.plan.main().start(), seat));
    let mut chart = Chart::new("Share of the wins, with ties split", Unit::Percent, "a fair share");
    for seat in 0..strong.games.seat_tests() as usize {
        for field in by_skill {
            chart.add(&name(seat), &field.who, field.shares[seat], Some(1.0 / seats as f64));
        }
    }
    answer.chart(chart);
    let Some(leads) = strong.leads.as_ref().filter(|leads| leads[0].is_known()) else { return };
    let mut chart = Chart::new("Score above the table's mean", Unit::Plain, "the mean");
    (0..seats).for_each(|seat| chart.add("", &name(seat), leads[seat], Some(0.0)));
    answer.chart(chart);
    let best = (0..seats).max_by(|&a, &b| leads[a].value.total_cmp(&leads[b].value)).unwrap_or(0);
    let (name, lead) = (name(best), number(leads[best]));
    answer.say(match leads[best].excludes(0.0) {
        true => format!("{name} scores most: {lead} above the table's mean."),
        false => "Which seat scores most is too close to tell.".to_owned(),
    });
}
