//! The connections to a room.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;
use tungstenite::Utf8Bytes;

use crate::metrics::Metrics;
use crate::protocol::Presence;
use crate::refusal::{Code, Outcome};

/// A connection with this many messages unsent is dropped.
const BACKLOG: usize = 256;
const MOST_SPECTATORS: usize = 1000;
const MOST_CONNECTIONS_A_SEAT: usize = 16;
/// Another server's report of who is present lasts this long.
const PRESENCE_TTL: Duration = Duration::from_secs(8);

/// A seat with no socket counts as there for this long after a request with its token.
const POLLING: Duration = Duration::from_secs(30);

/// All that a message may depend on. Equal viewers share one copy of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Viewer {
    /// None for a spectator.
    pub(crate) seats: Vec<usize>,
    /// Whether it wants what is needed to draw the scene.
    pub(crate) draws: bool,
}

pub(crate) struct Subscription {
    pub(crate) viewer: Viewer,
    /// Ends early if the reader falls too far behind.
    pub(crate) messages: mpsc::Receiver<Utf8Bytes>,
}

/// Messages that wait for their events to be stored.
pub(super) type Outbox = Vec<(Viewer, Utf8Bytes)>;

#[derive(Default)]
pub(super) struct Subscribers {
    members: Vec<(Viewer, mpsc::Sender<Utf8Bytes>)>,
    elsewhere: HashMap<u64, (Presence, Instant)>,
    /// When each seat last made a request over HTTP.
    polled: HashMap<usize, Instant>,
    /// Who is present, as the members were last told.
    pub(super) presence: Presence,
}

impl Subscribers {
    pub(super) fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub(super) fn admit(&mut self, viewer: Viewer) -> Outcome<Subscription> {
        let most = if viewer.seats.is_empty() { MOST_SPECTATORS } else { MOST_CONNECTIONS_A_SEAT };
        if self.members.iter().filter(|(other, _)| other.seats == viewer.seats).count() >= most {
            return Err(Code::TooMany.because(format!("{most} such sockets are open already")));
        }
        let (sender, messages) = mpsc::channel(BACKLOG);
        self.members.push((viewer.clone(), sender));
        Ok(Subscription { viewer, messages })
    }

    /// Ends the subscriptions that hold any of these seats.
    pub(super) fn evict(&mut self, seats: &[usize]) {
        self.members.retain(|(viewer, _)| !seats.iter().any(|seat| viewer.seats.contains(seat)));
    }

    pub(super) fn note_request(&mut self, seats: &[usize]) {
        self.polled.extend(seats.iter().map(|&seat| (seat, Instant::now())));
    }

    /// Who closes a socket has gone, whatever they asked before.
    pub(super) fn forget_requests(&mut self, seats: &[usize]) {
        self.polled.retain(|seat, _| !seats.contains(seat));
    }

    pub(super) fn is_there(&self, seat: usize) -> bool {
        self.presence.seats.contains(&seat)
            || self.polled.get(&seat).is_some_and(|asked| asked.elapsed() < POLLING)
    }

    /// Adds a message to `outbox` for each different viewer.
    pub(super) fn address(&self, outbox: &mut Outbox, write: impl Fn(&Viewer) -> String) {
        let first = outbox.len();
        for (viewer, _) in &self.members {
            if outbox[first..].iter().all(|(served, _)| served != viewer) {
                outbox.push((viewer.clone(), write(viewer).into()));
            }
        }
    }

    pub(super) fn deliver(&mut self, outbox: &Outbox, metrics: &Metrics) {
        self.members.retain(|(viewer, sender)| {
            let mut own = outbox.iter().filter(|(addressee, _)| addressee == viewer);
            let sent = own.try_for_each(|(_, text)| sender.try_send(text.clone()));
            metrics
                .slow_readers
                .add(matches!(sent, Err(mpsc::error::TrySendError::Full(_))).into());
            sent.is_ok()
        });
    }

    /// Who is connected to this server.
    pub(super) fn here(&self) -> Presence {
        let viewers = self.members.iter().map(|(viewer, _)| viewer);
        gather(viewers.map(|viewer| (&viewer.seats[..], viewer.seats.is_empty().into())))
    }

    /// Notes another server's report, and returns whether that server is new here.
    pub(super) fn hear(&mut self, server: u64, presence: Presence) -> bool {
        self.elsewhere.insert(server, (presence, Instant::now())).is_none()
    }

    /// Forgets those who have gone, and returns whether [`presence`](Self::presence) changed.
    pub(super) fn update_presence(&mut self) -> bool {
        self.members.retain(|(_, sender)| !sender.is_closed());
        self.elsewhere.retain(|_, (_, heard)| heard.elapsed() < PRESENCE_TTL);
        let here = self.here();
        let parts = self.elsewhere.values().map(|(presence, _)| presence).chain([&here]);
        let all = gather(parts.map(|part| (&part.seats[..], part.spectators)));
        std::mem::replace(&mut self.presence, all) != self.presence
    }
}

fn gather<'a>(parts: impl Iterator<Item = (&'a [usize], usize)>) -> Presence {
    let mut all = Presence::default();
    for (seats, spectators) in parts {
        all.seats.extend(seats);
        all.spectators += spectators;
    }
    all.seats.sort_unstable();
    all.seats.dedup();
    all
}
