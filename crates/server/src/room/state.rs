//! A room's log, and the state that follows from it. Nothing here waits or does input or output.

use std::sync::Arc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use super::chat::Chat;
use super::subscribers::{Outbox, Subscribers};
use super::{Activity, Due, Occupant, Perspective, Roster, Viewer, json};
use crate::protocol::{ChatLine, Join, Phase, Presence, Say, ServerMessage};
use crate::refusal::{Code, Outcome, Refusal};
use crate::store::{Append, Listing};
use crate::time::{MINUTE, Millis, SECOND, Span};

/// The version of the log's format.
const FORMAT: u32 = 3;
/// How long a bot's turn is left to the server that began it.
pub(super) const TAKEOVER: Millis = 4 * SECOND;
/// The most that is charged for a delay of ours, if that is under a hundredth of the time left.
const NEGLIGIBLE: Millis = 50;

/// Entry 0 of a log.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Header<Setup> {
    format: u32,
    kind: String,
    pub(crate) at: Millis,
    pub(crate) terms: Setup,
    roster: Roster,
}

/// Every later entry: events that are stored together or not at all.
#[derive(Serialize, Deserialize)]
struct Entry<E> {
    at: Millis,
    events: Vec<Event<E>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Event<E> {
    Sat { seat: usize, chair: Occupant },
    Said { line: ChatLine, key: Option<String> },
    Excused { from: Millis, to: Millis },
    Act(E),
}

pub(crate) enum Request<Command> {
    /// These three come with a seat's token.
    Sit(String, Join),
    Say(String, Say),
    Act(String, Command),
    /// A command that takes no seat.
    Unseated(Command),
    Vacate(usize),
    /// A bot's answer, which is dropped if the question has lapsed.
    Answer(Due, Command),
    /// Asks for nothing but what is due by now.
    Tick,
}

/// What a request has done to a state, which must be stored before anybody hears of it.
pub(super) struct Draft {
    pub(super) append: Option<Append>,
    pub(super) outbox: Outbox,
    pub(super) verdict: Outcome<()>,
}

struct Drafting<'a, E> {
    entry: Entry<E>,
    subscribers: &'a Subscribers,
    outbox: Outbox,
}

pub(crate) struct State<A: Activity> {
    pub(crate) id: String,
    pub(crate) terms: A::Setup,
    pub(crate) roster: Roster,
    pub(crate) activity: A,
    pub(crate) seq: u64,
    chat: Chat,
    pub(super) entries: i64,
    /// The entries that the last checkpoint stands for.
    pub(super) checkpointed: i64,
    /// The time of the last entry. Entries never go back in time, though the system's clock may.
    pub(super) latest: Millis,
    /// The phase, wake and time of the listing, if this server wrote the present one.
    listed: Option<(Phase, Option<Millis>, Millis)>,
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

/// The activity's events in any entry of a log but the first.
pub(crate) fn events_in<A: Activity>(body: &str) -> Outcome<Vec<A::Event>> {
    let entry: Entry<A::Event> = serde_json::from_str(body).map_err(unreadable)?;
    let own = |event| if let Event::Act(event) = event { Some(event) } else { None };
    Ok(entry.events.into_iter().filter_map(own).collect())
}

impl<A: Activity> State<A> {
    /// A new room, and the entry that opens its log.
    pub(super) fn create(
        context: &Arc<A::Context>,
        id: &str,
        header: Header<A::Setup>,
    ) -> Outcome<(Self, Append)> {
        let body = json(&header);
        let mut state = State::open(context, id, header)?;
        let listing = state.listing(true).map(|listing| Listing {
            // Should the server die now, another must start a room that needs nobody to join.
            wake: state.roster.is_full().then_some(state.latest),
            ..listing
        });
        state.listed = None;
        Ok((state, Append { room: id.to_owned(), number: 0, body, listing }))
    }

    pub(super) fn read_header(context: &Arc<A::Context>, id: &str, body: &str) -> Outcome<Self> {
        State::open(context, id, Header::read::<A>(body)?)
    }

    pub(super) fn open(
        context: &Arc<A::Context>,
        id: &str,
        header: Header<A::Setup>,
    ) -> Outcome<Self> {
        let Header { at, terms, roster, .. } = header;
        let (activity, id, chat) = (A::open(context, &terms)?, id.to_owned(), Chat::default());
        Ok(State {
            id,
            terms,
            roster,
            activity,
            seq: 0,
            chat,
            entries: 1,
            checkpointed: 1,
            latest: at,
            listed: None,
        })
    }

    /// Applies a stored entry, and queues messages about its events after the first `told`.
    pub(super) fn replay(
        &mut self,
        body: &str,
        subscribers: &Subscribers,
        told: u64,
        outbox: &mut Outbox,
    ) -> Outcome<()> {
        let entry: Entry<A::Event> = serde_json::from_str(body).map_err(unreadable)?;
        for event in &entry.events {
            self.apply(event, entry.at).map_err(|refusal| unreadable(refusal.error))?;
            if self.seq > told {
                self.queue_messages(event, subscribers, outbox);
            }
        }
        (self.entries, self.latest, self.listed) = (self.entries + 1, entry.at, None);
        Ok(())
    }

    /// Carries out a request, and all that is due before and after it. After an error the state is
    /// of no use; a mere refusal is the draft's verdict. It counts as made when it `arrived`, and
    /// the server's `delays` are excused first.
    pub(super) fn draft(
        &mut self,
        request: &Request<A::Command>,
        arrived: Millis,
        mut delays: Vec<Span>,
        subscribers: &Subscribers,
    ) -> Outcome<Draft> {
        let at = arrived.max(self.latest);
        let entry = Entry { at, events: Vec::new() };
        let mut draft = Drafting { entry, subscribers, outbox: Outbox::new() };
        delays.sort_unstable();
        for delay in delays {
            if self.needs_excuse(delay, at) {
                self.add(Event::Excused { from: delay.from, to: delay.to }, &mut draft)?;
            }
        }
        self.add_follow_ups(&mut draft)?;
        let (event, verdict) = match self.decide(request, at) {
            Ok(event) => (event, Ok(())),
            Err(refusal) => (None, Err(refusal)),
        };
        event.map_or(Ok(()), |event| self.add(event, &mut draft))?;
        self.add_follow_ups(&mut draft)?;
        let Drafting { entry, outbox, .. } = draft;
        let append = (!entry.events.is_empty()).then(|| {
            let number = self.entries;
            (self.entries, self.latest) = (number + 1, entry.at);
            let reseated = entry.events.iter().any(|event| matches!(event, Event::Sat { .. }));
            let listing = self.listing(reseated);
            Append { room: self.id.clone(), number, body: json(&entry), listing }
        });
        Ok(Draft { append, outbox, verdict })
    }

    /// Each excuse costs a message, so a small delay is let pass unless it decides something.
    fn needs_excuse(&self, delay: Span, at: Millis) -> bool {
        let (Some(since), Some(deadline)) =
            (self.activity.waiting_since(), self.activity.deadline())
        else {
            return false;
        };
        let negligible =
            if deadline <= at { 0 } else { ((deadline - since) / 100).min(NEGLIGIBLE) };
        delay.from <= at && delay.length_after(since) > negligible
    }

    /// Applies an event and adds it to the entry that is being drafted.
    fn add(&mut self, event: Event<A::Event>, draft: &mut Drafting<A::Event>) -> Outcome<()> {
        self.apply(&event, draft.entry.at)?;
        self.queue_messages(&event, draft.subscribers, &mut draft.outbox);
        draft.entry.events.push(event);
        Ok(())
    }

    fn add_follow_ups(&mut self, draft: &mut Drafting<A::Event>) -> Outcome<()> {
        while let Some(event) = self.activity.follow_up(&self.roster, draft.entry.at) {
            self.add(Event::Act(event), draft)?;
        }
        Ok(())
    }

    fn decide(
        &mut self,
        request: &Request<A::Command>,
        now: Millis,
    ) -> Outcome<Option<Event<A::Event>>> {
        let (roster, activity) = (&self.roster, &mut self.activity);
        Ok(match request {
            Request::Sit(token, join) => match roster.consider(token, join)? {
                Some(_) if activity.phase() == Phase::Over => {
                    let why = format!("this {} is over, and takes no more players", A::KIND);
                    return Err(Code::Over.because(why));
                }
                granted => granted.map(|(seat, chair)| Event::Sat { seat, chair }),
            },
            Request::Say(token, Say { text, key }) => {
                let line =
                    self.chat.consider(roster.seats_of(token)?[0], text, key.as_deref(), now)?;
                line.map(|line| Event::Said { line, key: key.clone() })
            }
            Request::Act(token, command) => {
                activity.decide(roster, &roster.seats_of(token)?, command)?.map(Event::Act)
            }
            Request::Unseated(command) => activity.decide(roster, &[], command)?.map(Event::Act),
            &Request::Vacate(seat) => Some(Event::Sat { seat, chair: Occupant::Open }),
            Request::Answer(due, command) if activity.due().contains(due) => {
                activity.decide(roster, &[due.seat], command)?.map(Event::Act)
            }
            Request::Answer(..) | Request::Tick => None,
        })
    }

    fn apply(&mut self, event: &Event<A::Event>, at: Millis) -> Outcome<()> {
        match event {
            Event::Sat { seat, chair } => {
                let place = self.roster.chairs.get_mut(*seat);
                *place.ok_or_else(|| unreadable("it names a seat that is not there"))? =
                    chair.clone();
            }
            Event::Said { line, key } => self.chat.add(line.clone(), key.clone(), at),
            Event::Excused { from, to } => self.activity.excuse(*from, *to),
            Event::Act(event) => self.activity.apply(event, at)?,
        }
        self.seq += 1;
        Ok(())
    }

    fn queue_messages(
        &self,
        event: &Event<A::Event>,
        subscribers: &Subscribers,
        outbox: &mut Outbox,
    ) {
        subscribers.address(outbox, |viewer| {
            let perspective = self.perspective(&subscribers.presence, viewer);
            match event {
                Event::Act(event) => json(&self.activity.update(event, &perspective)),
                Event::Said { line, .. } => {
                    json(&ServerMessage::Chat { seq: self.seq, line: line.clone() })
                }
                Event::Sat { .. } | Event::Excused { .. } => {
                    json(&self.activity.snapshot(&perspective))
                }
            }
        });
    }

    pub(super) fn perspective<'a>(
        &'a self,
        presence: &'a Presence,
        viewer: &'a Viewer,
    ) -> Perspective<'a> {
        let State { id, roster, chat, .. } = self;
        Perspective { id, seq: self.seq, roster, chat, presence, viewer, now: crate::time::now() }
    }

    pub(super) fn bots_due(&self) -> Vec<Due> {
        let mut due = self.activity.due();
        due.retain(|due| self.roster.bot(due.seat).is_some());
        due
    }

    /// The room's new listing, unless the old one will do, as it does after most moves.
    fn listing(&mut self, reseated: bool) -> Option<Listing> {
        let (phase, touched) = (self.activity.phase(), self.latest);
        let takeover = (!self.bots_due().is_empty()).then_some(touched + TAKEOVER);
        let wake = self.activity.deadline().into_iter().chain(takeover).min();
        let will_do = |(p, w, at)| (p, w) == (phase, wake) && touched - at < MINUTE;
        if !reseated && self.listed.is_some_and(will_do) {
            return None;
        }
        self.listed = Some((phase, wake, touched));
        let summary =
            (!self.roster.is_private()).then(|| self.activity.summary(&self.id, &self.roster));
        Some(Listing { kind: A::KIND, phase, summary, wake, touched })
    }
}

pub(super) fn not_found<A: Activity>() -> Refusal {
    Code::NotFound.because(format!("there is no {} with that id", A::KIND))
}

fn unreadable(why: impl std::fmt::Display) -> Refusal {
    Refusal::fault("the stored log cannot be read", why)
}
