//! A player's own matches and ratings.

use super::ratings::Changes;
use crate::protocol::{OwnMatch, Profile};
use crate::refusal::Outcome;
use crate::store::{Seat, Store};

const PAGE: u32 = 50;

pub(crate) async fn profile(store: &Store, player: &str, skip: u32) -> Outcome<Profile> {
    let mut seats = store.seats_of(player, skip, PAGE + 1).await?;
    let more = seats.len() > PAGE as usize;
    seats.truncate(PAGE as usize);
    let ratings = store.ratings_of(player).await?;
    Ok(Profile {
        matches: seats.iter().filter_map(own_match).collect(),
        more,
        ratings: ratings.iter().filter_map(|body| serde_json::from_str(body).ok()).collect(),
    })
}

fn own_match(Seat { line, seats, rated }: &Seat) -> Option<OwnMatch> {
    let you: Vec<usize> = serde_json::from_str(seats).ok()?;
    let changes = rated.as_ref().and_then(|rated| serde_json::from_str::<Changes>(rated).ok());
    let rating = changes.and_then(|changes| changes.get(you.first()?).copied());
    Some(OwnMatch { progress: serde_json::from_str(line).ok()?, you, rating })
}
