//! Rooms: seats and their tokens, a durable log, chat, presence, timers, bots and broadcast. What
//! goes on in a room is an [`Activity`], of which this layer knows nothing else.
//!
//! It is event sourcing: a room's state is a function of its log. A request becomes events, the
//! events are applied, and only once they are on disk does anybody see them. If they cannot be
//! stored, the state is thrown away and read from the log again.

mod chat;
mod checkpoint;
mod erasure;
mod live;
mod log;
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

pub(crate) use self::log::{Header, events_in};
use crate::metrics::Metrics;
use crate::pool::Pool;
use crate::protocol::{Phase, Presence};
use crate::refusal::Outcome;
use crate::store::Store;
use crate::time::Millis;
pub(crate) use checkpoint::Checkpoint;
pub(crate) use erasure::{Erasure, StoredLog};
pub(crate) use live::{Room, RoomGuard};
pub(crate) use manager::RoomManager;
pub(crate) use roster::{ERASED_NAME, Occupant, Roster, player_of};
pub(crate) use state::Request;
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

    /// How long the room may lie idle, and what happens then. Unlike a deadline it costs no timer
    /// and no heartbeats, and is only good to a second or so.
    fn lapse(&self) -> Option<(Millis, Self::Event)> {
        None
    }

    /// Whether a command gives up its seats. From a guest before the start, that frees them.
    fn gives_up(_command: &Self::Command) -> bool {
        false
    }

    /// What follows from who is there, once the same seat and turn have been named for a span.
    fn on_presence(
        &self,
        _roster: &Roster,
        _is_there: &dyn Fn(usize) -> bool,
    ) -> Option<(Due, Millis, Self::Command)> {
        None
    }

    /// The bot that has taken a seat over.
    fn stand_in(&self, _seat: usize) -> Option<&str> {
        None
    }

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

    /// Its line in its players' own lists, as JSON, if it belongs there.
    fn line(&self, _id: &str, _roster: &Roster) -> Option<String> {
        None
    }

    /// When its result is to be rated, and that result as JSON.
    fn score(&self, _roster: &Roster) -> Option<(Millis, String)> {
        None
    }
}

pub(crate) fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("messages and events have only text keys")
}
