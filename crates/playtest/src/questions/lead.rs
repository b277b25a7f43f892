//! Is the game decided early, and how often does the lead change?

use crate::answer::{Answer, Chart, Example, FindingKind, flatten};
use crate::confidence::{self, USUAL, risk};
use crate::games::Games;
use crate::record::{Outlook, Record};
use crate::results::Results;
use crate::words::{Unit, number, percent};

/// A seat takes the lead once its standing is this many hundredths above the leader's. Between two
/// seats that is a 60% chance to win, which the noise of a search seldom reaches.
const LEAD: i32 = 40;
/// A game is decided early if the leader after this part of it wins more often than this.
const EARLY: (f64, f64) = (0.25, 0.85);
const SHORTEST_GAME: f64 = 6.0;

/// Each ply at which the lead was taken, and by whom, going by each bot's own latest score.
fn leaders(game: &Record) -> Vec<(usize, usize)> {
    let seats = game.returns.len();
    let (mut standings, mut taken) = (vec![200 / seats as i32 - 100; seats], Vec::new());
    for &Outlook(ply, seat, standing) in &game.outlook {
        standings[seat] = standing.into();
        let best = (0..seats).max_by_key(|&seat| standings[seat]).unwrap_or(0);
        let bar = match taken.last() {
            Some(&(_, leader)) => standings[leader],
            None => standings.iter().copied().min().unwrap_or(0),
        };
        if standings[best] - bar >= LEAD {
            taken.push((ply, best));
        }
    }
    taken
}

/// The ply at which this part of the players' choices has been made.
fn ply_at(game: &Record, part: f64) -> usize {
    let choice = game.outlook.get((part * game.outlook.len() as f64) as usize);
    choice.map_or(game.plies, |outlook| outlook.0)
}

fn leader_wins(game: &Record, part: f64) -> bool {
    let ply = ply_at(game, part);
    leaders(game)
        .iter()
        .rfind(|(taken, _)| *taken <= ply)
        .is_some_and(|&(_, seat)| game.came_first(seat))
}

/// The part of the choices that had been made when the winner took the lead for good.
fn decided_at(game: &Record) -> f64 {
    let last = leaders(game).pop().filter(|&(_, seat)| game.came_first(seat));
    let before = |ply| game.outlook.iter().filter(|it| it.0 < ply).count() as f64;
    last.map_or(1.0, |(ply, _)| before(ply) / game.outlook.len() as f64)
}

pub(super) fn answer(results: &Results) -> Answer {
    let mut answer = Answer::to("Is it decided early, and how often does the lead change?");
    if results.plan.has_weak_bots() {
        answer.say("The bots have too few playouts to know who leads.");
        return answer;
    }
    let strong = results.strong();
    let won =
        strong.all.iter().copied().filter(|game| !game.is_level() && !game.outlook.is_empty());
    let won = Games { all: won.collect(), ..strong };
    let changes_in = |game: &Record| leaders(game).len().saturating_sub(1);
    let changes = won.count(&changes_in);
    let decided = Vec::from_iter(won.all.iter().map(|game| decided_at(game)));
    let decided = confidence::share(&decided, won.weight, USUAL);
    flatten(&mut answer.fields, "lead_changes", changes);
    flatten(&mut answer.fields, "decided_at", decided);
    if won.evidence() < 10.0 {
        answer.say("Too few different games between strong bots had choices and a winner to tell.");
        return answer;
    }
    let early = won.how_often(risk::OTHER, &|game| leader_wins(game, EARLY.0));
    let text = format!(
        "A quarter of the way in, the winner already leads in {} of games.",
        percent(early)
    );
    if early.low > EARLY.1 && won.count(&|game| game.outlook.len()).value >= SHORTEST_GAME {
        let game = won.typical(&|game| leader_wins(game, EARLY.0) && changes_in(game) == 0);
        let game = game.or_else(|| won.typical(&|game| leader_wins(game, EARLY.0)));
        let example = game.map(|game| Example::of(results, game, ply_at(game, EARLY.0)));
        answer.find(
            FindingKind::DecidedEarly,
            None,
            format!("Games are decided early. {text}"),
            example,
        );
    } else {
        answer.say(text);
    }
    answer.say(format!(
        "On average the winner takes the lead for good {} of the way in.",
        percent(decided)
    ));
    let wildest = won.all.iter().copied().max_by_key(|game| changes_in(game));
    let most = wildest.map_or(0, changes_in);
    answer.show(
        if most == 0 { "By the bots' own scores, the lead never changed hands.".to_owned() } else { format!(
            "The lead changes {} times a game, and {most} in the wildest one. That is by the bots' own scores, so \
             it includes their misjudgements.",
            number(changes))},
        Example::whole(results, wildest.filter(|_| most > 0)),
    );
    let mut chart = Chart::new("Games in which the winner already leads", Unit::Percent, "");
    for part in [0.1, 0.25, 0.5, 0.75, 0.9] {
        let label = format!("{} of the way in", Unit::Percent.exact(part));
        chart.add("", &label, won.how_often(USUAL, &|game| leader_wins(game, part)), None);
    }
    answer.chart(chart);
    answer
}
