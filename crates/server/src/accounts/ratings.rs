//! Glicko-2 ratings, one for each player and game. Each match is a rating period of its own, in
//! which a seat has a win, a draw or a loss against every other.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2_rating_period};

use crate::matches::{Entrant, Score};
use crate::protocol::{Rating, RatingChange};
use crate::refusal::{Outcome, Refusal};
use crate::room::json;
use crate::store::{Ratee, Store};
use crate::time::{self, DAY, Millis};

/// The levels never change their ratings, and so hold the scale in place. Each scores about 91%
/// against the one below, which is 400 points.
const LEVEL_3: f64 = 1500.0;
const LEVEL_STEP: f64 = 400.0;
const LEVEL_DEVIATION: f64 = 50.0;
/// A rating grows less certain with each such span in which it is not used.
const IDLE_PERIOD: Millis = 7 * DAY;

/// What a match has done to the rating of each seat.
pub(super) type Changes = BTreeMap<usize, RatingChange>;

/// Rates every result that is due, once each.
pub(crate) async fn rate_due(store: &Store) -> Outcome<()> {
    loop {
        let unrated = store.unrated(time::now()).await?;
        if unrated.is_empty() {
            return Ok(());
        }
        for [room, score] in unrated {
            let unreadable = |why| Refusal::fault("a result cannot be read", why);
            let score: Score = serde_json::from_str(&score).map_err(unreadable)?;
            store.rate(&room, &score.game, &|ratees| json(&rate(&score, ratees))).await?;
        }
    }
}

fn rate(score: &Score, ratees: &mut [Ratee]) -> Changes {
    let ratee_at = |seat| ratees.iter().position(|ratee| ratee.seats == json(&[seat]));
    let stored = |at: usize| serde_json::from_str::<Rating>(ratees[at].rating.as_ref()?).ok();
    // One who has been erased since takes no part.
    let enter = |entrant| {
        let &Entrant { seat, level, .. } = entrant;
        Some(match level {
            Some(level) => (entrant, anchor(level), None),
            None => {
                let at = ratee_at(seat)?;
                let (old, games) = stored(at)
                    .map_or((Glicko2Rating::new(), 0), |old| (aged(&old, score.at), old.games));
                (entrant, old, Some((at, games)))
            }
        })
    };
    let field: Vec<_> = score.entrants.iter().filter_map(enter).collect();
    let mut changes = Changes::new();
    for &(own, before, player) in &field {
        let Some((at, games)) = player.filter(|_| field.len() > 1) else { continue };
        let others = field.iter().filter(|(other, ..)| other.seat != own.seat);
        let results: Vec<_> = others.map(|(other, it, _)| (*it, outcome(own, other))).collect();
        let Glicko2Rating { rating, deviation, volatility } =
            glicko2_rating_period(&before, &results, &Glicko2Config::new());
        let (game, games, played_ms) = (score.game.clone(), games + 1, score.at);
        let after = Rating { game, rating, deviation, volatility, games, played_ms };
        ratees[at].rating = Some(json(&after));
        changes.insert(own.seat, RatingChange { before: before.rating, after: rating });
    }
    changes
}

fn anchor(level: u8) -> Glicko2Rating {
    let rating = LEVEL_3 + LEVEL_STEP * (f64::from(level) - 3.0);
    Glicko2Rating { rating, deviation: LEVEL_DEVIATION, ..Glicko2Rating::new() }
}

fn aged(old: &Rating, now: Millis) -> Glicko2Rating {
    let &Rating { rating, deviation, volatility, played_ms, .. } = old;
    let periods = 0..(now - played_ms) / IDLE_PERIOD;
    periods.fold(Glicko2Rating { rating, deviation, volatility }, |it, _| decay_deviation(&it))
}

fn outcome(own: &Entrant, other: &Entrant) -> Outcomes {
    match own.payoff.partial_cmp(&other.payoff) {
        Some(Ordering::Greater) => Outcomes::WIN,
        Some(Ordering::Less) => Outcomes::LOSS,
        _ => Outcomes::DRAW,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The worked example of Glickman's "Example of the Glicko-2 system", as one match of four.
    #[test]
    fn a_table_of_four_gives_the_published_rating_and_idleness_widens_it() {
        let table =
            [(1500.0, 200.0, 1.0), (1400.0, 30.0, 0.0), (1550.0, 100.0, 2.0), (1700.0, 300.0, 2.0)];
        let (mut entrants, mut ratees) = (Vec::new(), Vec::new());
        for (seat, (rating, deviation, payoff)) in table.into_iter().enumerate() {
            let (game, volatility) = (String::new(), 0.06);
            let old = Rating { game, rating, deviation, volatility, games: 3, played_ms: 0 };
            entrants.push(Entrant { seat, level: None, payoff: Some(payoff) });
            ratees.push(Ratee { seats: json(&[seat]), rating: Some(json(&old)) });
        }
        rate(&Score { game: String::new(), at: 0, entrants }, &mut ratees);
        let new: Rating = serde_json::from_str(ratees[0].rating.as_ref().unwrap()).unwrap();
        assert!((new.rating - 1464.06).abs() < 0.02 && (new.deviation - 151.52).abs() < 0.01);
        assert_eq!(new.games, 4);
        // The square root of 151.52² + 52 × (173.72 × 0.06)².
        assert!((aged(&new, 365 * DAY).deviation - 169.14).abs() < 0.05);
    }
}
