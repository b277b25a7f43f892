//! A room's state at one entry of its log, so that a long log need not be read from its start. The
//! log stays the whole truth: a checkpoint that is missing or unreadable costs only time.

use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::state::State;
use super::{Activity, Header, json};
use crate::refusal::Outcome;
use crate::store::Store;

/// A checkpoint of any other version is passed over.
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint<Setup> {
    version: u32,
    /// What a log that began here would begin with.
    pub(crate) header: Header<Setup>,
    /// The numbers of the entries and events that it stands for.
    pub(crate) entries: i64,
    seq: u64,
}

impl<Setup: DeserializeOwned> Checkpoint<Setup> {
    pub(crate) async fn load(store: &Store, id: &str) -> Outcome<Option<Self>> {
        let read = |body: String| serde_json::from_str::<Self>(&body).ok();
        Ok(store.checkpoint(id).await?.and_then(read).filter(|it| it.version == VERSION))
    }
}

impl<A: Activity> State<A> {
    /// The state of the room's checkpoint, unless that would skip events after the first `told`.
    pub(super) async fn restore(
        context: &Arc<A::Context>,
        store: &Store,
        id: &str,
        told: u64,
    ) -> Outcome<Option<Self>> {
        if A::ENTRIES_A_CHECKPOINT.is_none() {
            return Ok(None);
        }
        let checkpoint = Checkpoint::load(store, id).await?.filter(|it| it.seq <= told);
        Ok(checkpoint.and_then(|Checkpoint { header, entries, seq, .. }| {
            let mut state = State::open(context, id, header).ok()?;
            (state.entries, state.checkpointed, state.seq) = (entries, entries, seq);
            Some(state)
        }))
    }

    /// The text of a checkpoint, if one is due. The state must not be ahead of the log.
    pub(super) fn take_checkpoint(&mut self) -> Option<String> {
        A::ENTRIES_A_CHECKPOINT.filter(|&span| self.entries >= self.checkpointed + span)?;
        self.checkpointed = self.entries;
        let mut header = Header::new::<A>(self.activity.checkpoint()?, self.roster.clone());
        header.at = self.latest;
        Some(json(&Checkpoint { version: VERSION, header, entries: self.entries, seq: self.seq }))
    }
}
