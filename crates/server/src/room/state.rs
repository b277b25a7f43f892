//! The state that follows from a room's log. Nothing here waits or does input or output.

use std::sync::Arc;

use super::chat::Chat;
use super::log::{Entry, Event, Header, reseat, unreadable};
use super::subscribers::{Outbox, Subscribers};
use super::{Activity, Due, Occupant, Perspective, Roster, Viewer, json};
use crate::protocol::{Join, Phase, Presence, Say, ServerMessage};
use crate::refusal::{Code, Outcome};
use crate::store::{Append, Listing};
use crate::time::{MINUTE, Millis, SECOND, Span};

/// How long a bot's turn is left to the server that began it.
pub(super) const TAKEOVER: Millis = 4 * SECOND;
/// The most that is charged for a delay of ours, if that is under a hundredth of the time left.
const NEGLIGIBLE: Millis = 50;
/// The lobby shows a room for this long after it was last told that the host is there.
pub(super) const HOST_LEASE: Millis = 12 * SECOND;
/// The same for a room in which nobody sits.
const UNHOSTED: Millis = 60 * MINUTE;

pub(crate) enum Request<Command> {
    /// These four come with a seat's token.
    Sit(String, Join),
    Say(String, Say),
    Claim(String, String),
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
    /// The seats whose sockets have lost their right to them, and are yet to be closed.
    pub(super) unseated: Vec<usize>,
    /// The phase, wake and time of the listing, if this server wrote the present one.
    listed: Option<(Phase, Option<Millis>, Millis)>,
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
            unseated: Vec::new(),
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
        let entry = Entry::<A::Event>::read(body)?;
        for event in &entry.events {
            self.apply(event, entry.at).map_err(|refusal| unreadable(refusal.error))?;
            if self.seq > told {
                self.queue_messages(event, subscribers, outbox);
            } else {
                self.unseated.clear();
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
        if let Some((_, event)) = self.activity.lapse().filter(|(span, _)| self.latest + span <= at)
        {
            self.add(Event::Act(event), &mut draft)?;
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
            let reseated = entry.events.iter().any(|event| {
                matches!(event, Event::Sat { .. } | Event::Left(_) | Event::Claimed { .. })
            });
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
            Request::Claim(token, player) => {
                let seats = roster.seats_of(token)?;
                if seats.iter().all(|&seat| roster.chairs[seat].player() == Some(player)) {
                    return Ok(None);
                }
                roster.require_room_for_change()?;
                Some(Event::Claimed { seats, player: Some(player.clone()) })
            }
            Request::Act(token, command) if A::gives_up(command) && roster.has_left(token) => None,
            Request::Act(token, command) => {
                let seats = roster.seats_of(token)?;
                let is_guest = roster.host.is_some_and(|host| !seats.contains(&host));
                if A::gives_up(command) && is_guest && activity.phase() == Phase::Waiting {
                    return roster.require_room_for_change().map(|()| Some(Event::Left(seats)));
                }
                activity.decide(roster, &seats, command)?.map(Event::Act)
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
        reseat(&mut self.roster, event)?;
        match event {
            Event::Sat { .. } | Event::Claimed { .. } => {}
            Event::Left(seats) | Event::Erased(seats) => {
                self.chat.forget(seats);
                self.unseated.extend(seats);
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
                _ => json(&self.activity.snapshot(&perspective)),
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

    /// The bot that plays a seat: its own, or one that has taken over.
    pub(super) fn bot(&self, seat: usize) -> Option<&str> {
        self.activity.stand_in(seat).or(self.roster.bot(seat))
    }

    pub(super) fn bots_due(&self) -> Vec<Due> {
        let mut due = self.activity.due();
        due.retain(|due| self.bot(due.seat).is_some());
        due
    }

    /// The room's new listing, unless the old one will do, as it does after most moves.
    fn listing(&mut self, reseated: bool) -> Option<Listing> {
        let (phase, touched) = (self.activity.phase(), self.latest);
        let takeover = (!self.bots_due().is_empty()).then_some(touched + TAKEOVER);
        let wake = self.activity.deadline().into_iter().chain(takeover).min();
        let (players, lapse) = (self.roster.players(), self.activity.lapse());
        let will_do = |(p, w, at)| (p, w) == (phase, wake) && touched - at < MINUTE;
        if !reseated && players.is_empty() && self.listed.is_some_and(will_do) {
            return None;
        }
        // One that tells of a lapse never does for the next entry.
        self.listed = lapse.is_none().then_some((phase, wake, touched));
        let State { id, roster, activity, .. } = &*self;
        let line = (!players.is_empty()).then(|| activity.line(id, roster)).flatten();
        let seats = players.into_iter().filter(|_| reseated && line.is_some());
        Some(Listing {
            kind: A::KIND,
            phase,
            summary: (!roster.is_private()).then(|| activity.summary(id, roster)),
            seats: seats.map(|(player, seats)| (player, json(&seats))).collect(),
            line,
            score: activity.score(roster),
            wake,
            lapses: lapse.map(|(span, _)| touched + span),
            hosted: touched + if roster.host.is_some() { HOST_LEASE } else { UNHOSTED },
            touched,
        })
    }
}
