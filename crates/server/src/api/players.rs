//! The routes of a player, who gives their key in place of a token.

use super::call::{Call, Response, json};
use super::route::{Route, get, post};
use crate::accounts;
use crate::matches::Command;
use crate::refusal::{Code, Outcome};
use crate::room::player_of;

pub(super) fn routes() -> Vec<Route> {
    vec![
        get("/api/player", show)
            .about("player", "List a player's matches, 50 at a time, and their ratings")
            .needs_token()
            .query("skip", "integer", "How many matches to leave out")
            .gives("Profile"),
        post("/api/player/delete", delete)
            .about("delete_player", "Resign a player's matches, and delete their data for good")
            .needs_token()
            .gives("object"),
    ]
}

fn key(call: &Call) -> Outcome<&str> {
    call.token().ok_or_else(|| Code::BadToken.because("this takes a player's key"))
}

async fn show(call: Call) -> Outcome<Response> {
    let (player, skip) = (player_of(key(&call)?)?, call.query()?.skip);
    accounts::profile(&call.app.services.store, &player, skip).await.map(json)
}

async fn delete(call: Call) -> Outcome<Response> {
    let (key, matches, store) = (key(&call)?, &call.app.matches, &call.app.services.store);
    let player = player_of(key)?;
    for id in store.rooms_of(&player, false).await? {
        // It may have ended meanwhile, or its game may be gone. Neither keeps the data.
        let _ = matches.room(&id)?.act(key, Command::Resign(None)).await.map(drop);
    }
    let rooms = store.rooms_of(&player, true).await?;
    let erased = accounts::erase_player(store, &player).await;
    for id in &rooms {
        matches.reload(id).await;
    }
    erased.map(|rooms| json(serde_json::json!({"matches": rooms.len()})))
}
