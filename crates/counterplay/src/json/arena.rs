//! A contest's output for programs.

use std::thread::available_parallelism;

use crate::arena::{Contest, Estimate, Outcome, Rating, Sprt, Standing, Standings, Verdict};
use crate::words::{counted, grouped, short_of_budget};
use serde_json::{Value, json};

/// Whose results a summary is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Focus {
    FirstPlayer,
    Everyone,
}

/// Each list about the participants is in the order in which they were named.
pub fn game(outcome: &Outcome, standings: &Standings) -> Value {
    let name = |player: usize| standings.players[player].name.as_str();
    let seat = |player: &usize| outcome.seating.iter().position(|seated| seated == player);
    let (players, returns): (Vec<_>, Vec<_>) = outcome.payoffs().into_iter().unzip();
    json!({
        "number": outcome.index + 1,
        "players": players.iter().copied().map(name).collect::<Vec<_>>(),
        "seats": players.iter().map(seat).collect::<Vec<_>>(),
        "returns": returns,
        "start": outcome.played.start_text().ok().flatten(),
        "moves": outcome.played.history(),
        "position": outcome.played.position_text(),
        "ending": outcome.ending,
        "loser": outcome.loser.map(|seat| name(outcome.seating[seat.index()])),
        "reason": outcome.reason,
    })
}

pub fn summary(contest: &Contest, standings: &Standings, focus: Focus) -> Value {
    let mut summary = match focus {
        Focus::FirstPlayer => rated(&standings.players[0], standings.elo()),
        Focus::Everyone => json!({}),
    };
    let rows = ranked(contest, standings).into_iter().map(|(player, rating)| {
        let player = &standings.players[player];
        if focus == Focus::FirstPlayer {
            return results(player);
        }
        let mut row = rated(player, rating.elo);
        row["group"] = json!((contest.start.seats() > 1).then_some(rating.group));
        row
    });
    summary["standings"] = rows.collect();
    summary["games"] = standings.games.into();
    summary["distinct"] = (standings.games - standings.repeats).into();
    summary["counted"] = standings.counted.into();
    summary["openings"] = openings(contest, standings).into();
    summary["distinct_openings"] = standings.distinct_openings().into();
    summary["random_plies"] = standings.random_plies.as_ref().map(|plies| *plies.end()).into();
    if focus == Focus::FirstPlayer && (contest.start.seats(), standings.players.len()) == (2, 2) {
        summary["pentanomial"] = json!(standings.pairs.0);
    }
    summary["resumed"] = standings.resumed.into();
    summary["interrupted"] = (!standings.is_complete()).into();
    summary["seed"] = standings.seed.into();
    summary["warnings"] = warnings(contest, standings).into();
    if let Some(test) = contest.sprt {
        summary["sprt"] = json!({
            "model": Sprt::MODEL,
            "elo0": test.elo0,
            "elo1": test.elo1,
            "alpha": test.alpha,
            "beta": test.beta,
            "llr": test.llr_of_pairs(standings.pairs),
            "llr_low": test.bounds().start(),
            "llr_high": test.bounds().end(),
            "verdict": standings.verdict.map(|h| if h == Verdict::H1 { "H1" } else { "H0" }),
        });
    }
    summary
}

/// How the games began, in words, once there is one.
pub fn openings(contest: &Contest, standings: &Standings) -> Option<String> {
    let base = match contest.openings.len() {
        0 => "the starting position".to_owned(),
        given => counted(given as u64, "given opening"),
    };
    let added = match standings.random_plies.clone()?.into_inner() {
        (0, 0) if contest.start.has_secrets() && contest.start.shape().chance => {
            return Some(format!("{base}, with one deal a round that is played from every seat"));
        }
        (0, 0) => "no random plies".to_owned(),
        (1, 1) => "1 random ply".to_owned(),
        (fewest, most) if fewest == most => format!("{most} random plies"),
        (fewest, most) => format!("{fewest} to {most} random plies"),
    };
    Some(format!("{} distinct, from {base} and {added}", grouped(standings.distinct_openings())))
}

fn rated(player: &Standing, elo: Estimate) -> Value {
    let mut row = results(player);
    row["elo"] = elo.value.into();
    row["elo_low"] = elo.low.into();
    row["elo_high"] = elo.high.into();
    row
}

fn results(player: &Standing) -> Value {
    let mean = player.mean();
    json!({
        "player": player.name,
        "games": player.tally.games(),
        "wins": player.tally.wins,
        "draws": player.tally.draws,
        "losses": player.tally.losses,
        "forfeits": player.forfeits,
        "score": player.score(),
        "mean": mean.value,
        "mean_low": mean.low,
        "mean_high": mean.high,
    })
}

/// Each player's number and rating, best first within each group.
pub fn ranked(contest: &Contest, standings: &Standings) -> Vec<(usize, Rating)> {
    let key = |&(player, Rating { elo, group, .. }): &(usize, Rating)| {
        let player = &standings.players[player];
        if contest.start.seats() == 1 {
            return [0.0, 0.0, player.mean().value.unwrap_or(f64::MIN)];
        }
        // A bound alone says on which side of the rated players one stands, but not how far.
        let side = f64::from(i8::from(elo.low.is_some()) - i8::from(elo.high.is_some()));
        [-(group as f64), side, elo.value.map(f64::round).or(player.score()).unwrap_or_default()]
    };
    let mut rows: Vec<_> = standings.crosstable.ratings().into_iter().enumerate().collect();
    rows.sort_by(|a, b| key(b).partial_cmp(&key(a)).unwrap_or(std::cmp::Ordering::Equal));
    rows
}

/// Reasons not to take the figures at face value.
pub fn warnings(contest: &Contest, standings: &Standings) -> Vec<String> {
    let (games, seats) = (grouped(standings.games), contest.start.seats());
    let mut warnings = Vec::new();
    if standings.has_few_distinct_games() || standings.exhausted {
        warnings.push(format!(
            "the figures rest on only {} of the {games} games, since in the others deterministic \
             players repeated an opening; more need other --random-plies or --openings",
            grouped(standings.counted)
        ));
    }
    if standings.capped > 0 {
        let capped = grouped(standings.capped);
        warnings.push(format!("{capped} of the {games} games reached --max-plies and count as 0"));
    }
    for player in &standings.players {
        if let Some(share) = player.budget_reached {
            let (moves, short) = (counted(player.hurried_moves, "move"), short_of_budget(share));
            warnings.push(format!("on {moves}, {} {short}", player.name));
        }
    }
    for file in contest.entrants.iter().filter_map(|it| contest.start.unused_weights(it.spec())) {
        warnings.push(format!("{file} lost its trial games, so it is not used"));
    }
    let groups = standings.crosstable.ratings().iter().map(|rating| rating.group + 1).max();
    if let Some(groups @ 2..) = groups.filter(|_| seats > 1 && standings.games > 0) {
        warnings.push(format!(
            "{groups} groups of players never met; their ratings are not comparable"
        ));
    }
    let busy = contest.workers.saturating_mul(contest.threads);
    let cores = available_parallelism().map_or(usize::MAX, usize::from);
    if busy > cores && (contest.clock.is_some() || contest.limits.time.is_some()) {
        warnings.push(format!(
            "{busy} threads shared {} against the clock",
            counted(cores as u64, "core")
        ));
    }
    warnings
}
