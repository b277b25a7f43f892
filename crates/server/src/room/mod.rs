//! Rooms: seats and their tokens, a durable log, chat, presence, timers, bots and broadcast. What
//! goes on in a room is an [`Activity`], of which this layer knows nothing else.
//!
//! It is event sourcing: a room's state is a function of its log. A request becomes events, the
//! events are applied, and only once they are on disk does anybody see them. If they cannot be
//! stored, the state is thrown away and read from the log again.

mod chat;
mod checkpoint;
mod live;
mod manager;
mod requests;
mod roster;
mod state;
mod subscribers;
mod tasks;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use counterplay_core::Limits;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::metrics::Metrics;
use crate::pool::Pool;
use crate::protocol::{Phase, Presence};
use crate::refusal::Outcome;
use crate::store::Store;
use crate::time::Millis;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use live::{Room, RoomGuard};
pub(crate) use manager::RoomManager;
pub(crate) use roster::{Occupant, Roster};
pub(crate) use state::{Header, Request, events_in};
pub(crate) use subscribers::{Subscription, Viewer};

/// What all the rooms of a server share, whatever their kind.
pub(crate) struct Services {
    pub(crate) store: Store,
    pub(crate) pool: Pool,
    pub(crate) metrics: Arc<Metrics>,
}

/// A seat that is asked to act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Due {
    pub(crate) seat: usize,
    /// Differs each time that the seat is asked anew, so that a late answer can be told apart.
    pub(crate) turn: u64,
}

/// A bot's search, to be run off the async workers. It calls its second argument when the bot
/// itself begins to think.
pub(crate) type BotSearch<Command> = Box<dyn FnOnce(Limits, &dyn Fn()) -> Command + Send>;

/// The room around an activity, as one viewer sees it.
pub(crate) struct Perspective<'a> {
    pub(crate) id: &'a str,
    /// The number of events so far. Each event makes exactly one message.
    pub(crate) seq: u64,
    pub(crate) roster: &'a Roster,
    pub(crate) chat: &'a chat::Chat,
    pub(crate) presence: &'a Presence,
    pub(crate) viewer: &'a Viewer,
    pub(crate) now: Millis,
}

/// What goes on in a room. Only [`apply`](Activity::apply) and [`excuse`](Activity::excuse) may
/// leave it changed, and they depend on their arguments alone.
pub(crate) trait Activity: Sized + Send + 'static {
    /// Tells its rooms from others in the database.
    const KIND: &'static str;
    /// What follows the number in the refusal to open one room too many.
    const AT_THE_LIMIT: &'static str = "unfinished games";
    /// How often a [checkpoint](Activity::checkpoint) is stored, if ever.
    const ENTRIES_A_CHECKPOINT: Option<i64> = None;
    /// What every room of this kind is built with.
    type Context: Send + Sync;
    /// What one room is built from. It is stored.
    type Setup: Clone + Serialize + DeserializeOwned + Send + Sync;
    /// What a seat may ask for.
    type Command: Send + Sync;
    /// What happens, with all luck already drawn. It is stored.
    type Event: Serialize + DeserializeOwned + Send;
    /// What viewers are sent.
    type Message: Serialize;

    fn open(context: &Arc<Self::Context>, terms: &Self::Setup) -> Outcome<Self>;

    /// Terms from which it opens as it is now. Only the roster is kept with them, and no chat.
    fn checkpoint(&self) -> Option<Self::Setup> {
        None
    }

    /// What follows from a command by the holder of `seats`: nothing, if it is a repeat.
    fn decide(
        &mut self,
        roster: &Roster,
        seats: &[usize],
        command: &Self::Command,
    ) -> Outcome<Option<Self::Event>>;

    /// What happens next with nobody asking: the start, luck, a missed deadline.
    fn follow_up(&mut self, roster: &Roster, now: Millis) -> Option<Self::Event>;

    fn apply(&mut self, event: &Self::Event, at: Millis) -> Outcome<()>;

    /// The delay between these moments was the server's, so nobody should lose by it.
    fn excuse(&mut self, from: Millis, to: Millis);

    /// The moment from which time counts against a seat, if it does. An excuse moves it to its end.
    fn waiting_since(&self) -> Option<Millis>;

    fn phase(&self) -> Phase;

    /// The seats that are asked to act now, so that those of bots can be answered for.
    fn due(&self) -> Vec<Due> {
        Vec::new()
    }

    /// When [`follow_up`](Activity::follow_up) will have something, if no seat acts.
    fn deadline(&self) -> Option<Millis>;

    /// The search by which `bot` answers for a seat that is due.
    fn think(&self, _seat: usize, _bot: &str) -> Option<BotSearch<Self::Command>> {
        None
    }

    /// Everything that a viewer may know.
    fn snapshot(&self, perspective: &Perspective) -> Self::Message;

    /// What to tell a viewer of the event that was just applied.
    fn update(&self, event: &Self::Event, perspective: &Perspective) -> Self::Message;

    /// The room's line in the lobby, as JSON.
    fn summary(&self, id: &str, roster: &Roster) -> String;
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages and events have only text keys")
}
