//! Deleting a player's data. A match with no other person in it goes altogether. The others keep
//! theirs, without the player's name and chat.

use serde_json::Value;

use crate::matches::Match;
use crate::refusal::{Code, Outcome};
use crate::room::{ERASED_NAME, Erasure, StoredLog};
use crate::store::{Rewrite, Store};

/// How often it may lose a race to those who play on.
const ATTEMPTS: usize = 100;

/// Returns the matches that have changed or gone. After a failure it can be run again.
pub(crate) async fn erase_player(store: &Store, player: &str) -> Outcome<Vec<String>> {
    let rooms = store.rooms_of(player, true).await?;
    for room in &rooms {
        erase(store, room, Some(player), &|log| log.digests_of(player)).await?;
    }
    store.delete_ratings(player).await?;
    store.drop_old_pages().await.map(|()| rooms)
}

/// Erases whoever has a seat: from this match alone, if they have no player's key.
pub(crate) async fn erase_seat(store: &Store, room: &str, seat: usize) -> Outcome<Vec<String>> {
    let log = StoredLog::<Match>::read(&store.entries(room, 0).await?.unwrap_or_default())?;
    let chair = log.roster.chairs.get(seat);
    if let Some(player) = chair.and_then(|chair| chair.player()) {
        return erase_player(store, player).await;
    }
    let nobody = || Code::NotFound.because(format!("no person has seat {seat} of that match"));
    let digest = chair.and_then(|chair| chair.digest()).ok_or_else(nobody)?;
    erase(store, room, None, &|_| vec![digest.clone()]).await?;
    store.drop_old_pages().await.map(|()| vec![room.to_owned()])
}

async fn erase(
    store: &Store,
    room: &str,
    player: Option<&str>,
    digests: &(dyn Fn(&StoredLog<Match>) -> Vec<String> + Sync),
) -> Outcome<()> {
    for _ in 0..ATTEMPTS {
        let Some(bodies) = store.entries(room, 0).await? else { return Ok(()) };
        let log = StoredLog::read(&bodies)?;
        let digests = digests(&log);
        let mut holders = log.roster.chairs.iter().filter_map(|chair| chair.digest());
        let is_done = if holders.all(|digest| digests.contains(digest)) {
            store.delete(room).await?
        } else {
            let Erasure { seats, changed, added } = &log.without(&digests)?;
            let relist = &|line| unnamed(line, seats);
            store.rewrite(Rewrite { room, player, changed, added, relist }).await?
        };
        if is_done {
            return Ok(());
        }
    }
    Err(Code::Unavailable.because("a match changes too fast; try again"))
}

/// A match's line in a list, without the names in these seats.
fn unnamed(line: String, seats: &[usize]) -> String {
    let mut line: Value = serde_json::from_str(&line).unwrap_or_default();
    for seat in seats {
        if let Some(name) = line.pointer_mut(&format!("/seats/{seat}/name")) {
            *name = ERASED_NAME.into();
        }
    }
    line.to_string()
}
