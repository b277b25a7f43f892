//! What a server does for its finished matches: rating them, and letting them expire.

use std::sync::Arc;
use std::time::Duration;

use crate::accounts;
use crate::matches::Match;
use crate::refusal::Outcome;
use crate::room::{Activity, RoomManager};
use crate::time::{self, Millis};

const PAUSE: Duration = Duration::from_millis(500);

pub(crate) async fn run(matches: Arc<RoomManager<Match>>, expiry: Option<Duration>) {
    loop {
        // A failure is in the log already, and the next round tries again.
        let _ = accounts::rate_due(&matches.services.store).await;
        if let Some(expiry) = expiry {
            let _ = expire(&matches, expiry.as_millis().try_into().unwrap_or(Millis::MAX)).await;
        }
        tokio::time::sleep(PAUSE).await;
    }
}

/// Deletes some of the matches in which nothing has happened for this long.
async fn expire(matches: &RoomManager<Match>, age: Millis) -> Outcome<()> {
    let store = &matches.services.store;
    for id in store.idle(Match::KIND, time::now() - age).await? {
        store.delete(&id).await?;
        matches.reload(&id).await;
    }
    Ok(())
}
