//! What a room's log holds. Nothing here depends on the kind of room, but for the types given.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::{Activity, Occupant, Roster};
use crate::protocol::ChatLine;
use crate::refusal::{Code, Outcome, Refusal};
use crate::time::Millis;

/// The version of the log's format.
const FORMAT: u32 = 4;

/// Entry 0 of a log.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header<Setup> {
    format: u32,
    kind: String,
    pub(crate) at: Millis,
    pub(crate) terms: Setup,
    pub(super) roster: Roster,
}

/// Every later entry: events that are stored together or not at all.
#[derive(Serialize, Deserialize)]
pub(super) struct Entry<E> {
    pub(super) at: Millis,
    pub(super) events: Vec<Event<E>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Event<E> {
    Sat {
        seat: usize,
        chair: Occupant,
    },
    /// A guest has given these seats back before the start.
    Left(Vec<usize>),
    /// The seats have become a player's; nobody's, if that player has been erased since.
    Claimed {
        seats: Vec<usize>,
        player: Option<String>,
    },
    /// All that told who held these seats has been taken out of the earlier entries.
    Erased(Vec<usize>),
    /// A line that has been erased is empty.
    Said {
        line: ChatLine,
        key: Option<String>,
    },
    Excused {
        from: Millis,
        to: Millis,
    },
    Act(E),
}

impl<Setup> Header<Setup> {
    pub(crate) fn new<A: Activity<Setup = Setup>>(terms: Setup, roster: Roster) -> Self {
        Header { format: FORMAT, kind: A::KIND.to_owned(), at: crate::time::now(), terms, roster }
    }

    pub(crate) fn read<A: Activity<Setup = Setup>>(body: &str) -> Outcome<Self>
    where
        Setup: DeserializeOwned,
    {
        let head: Header<IgnoredAny> = serde_json::from_str(body).map_err(unreadable)?;
        if head.kind != A::KIND {
            return Err(not_found::<A>());
        } else if head.format > FORMAT {
            return Err(unreadable("a later version of counterplay wrote it"));
        }
        serde_json::from_str(body).map_err(unreadable)
    }
}

impl<E: DeserializeOwned> Entry<E> {
    pub(super) fn read(body: &str) -> Outcome<Self> {
        serde_json::from_str(body).map_err(unreadable)
    }
}

/// Applies an event to a roster, and says whether it was of a kind to change it.
pub(super) fn reseat<E>(roster: &mut Roster, event: &Event<E>) -> Outcome<bool> {
    let done = match event {
        Event::Sat { seat, chair } => roster.seat(*seat, chair.clone()),
        Event::Left(seats) => seats.iter().try_for_each(|&seat| roster.vacate(seat)),
        Event::Claimed { seats, player } => {
            seats.iter().try_for_each(|&seat| roster.claim(seat, player))
        }
        Event::Erased(seats) => {
            seats.iter().try_for_each(|&seat| roster.seat(seat, Occupant::erased()))
        }
        _ => return Ok(false),
    };
    done.map(|()| true).ok_or_else(|| unreadable("it names a seat that is not there"))
}

/// The activity's events in any entry of a log but the first.
pub(crate) fn events_in<A: Activity>(body: &str) -> Outcome<Vec<A::Event>> {
    let own = |event| if let Event::Act(event) = event { Some(event) } else { None };
    Ok(Entry::read(body)?.events.into_iter().filter_map(own).collect())
}

pub(super) fn not_found<A: Activity>() -> Refusal {
    Code::NotFound.because(format!("there is no {} with that id", A::KIND))
}

pub(super) fn unreadable(why: impl std::fmt::Display) -> Refusal {
    Refusal::fault("the stored log cannot be read", why)
}
