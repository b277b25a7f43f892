//! A room in memory: one request at a time, from the log to the subscribers.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Mutex, OwnedMutexGuard};
use tokio::task::JoinHandle;

use super::log::not_found;
use super::state::{State, TAKEOVER};
use super::subscribers::{Outbox, Subscribers};
use super::tasks::{Began, Task, Tasks};
use super::{Activity, Due, Header, Perspective, Request, Services, Subscription, Viewer, json};
use crate::protocol::{Phase, Presence, ServerMessage};
use crate::refusal::{Code, Outcome, Refusal};
use crate::time::{self, Millis, Span};

/// How often a request may lose a race to other servers.
const ATTEMPTS: usize = 16;
/// An unused room stays in memory this long.
const LINGER: Duration = Duration::from_secs(60);
/// A longer wait, for the disk or for a thread, is worth an excuse of its own.
const NOTICEABLE: Millis = 100;
/// Bots among themselves move no faster than a spectator can follow.
const BOTS_PACE: Millis = 100;

pub(crate) struct Room<A: Activity> {
    id: String,
    context: Arc<A::Context>,
    services: Arc<Services>,
    inner: Arc<Mutex<Inner<A>>>,
}

struct Inner<A: Activity> {
    /// Taken out while it is ahead of the log, so that a failure or a panic leaves none. It is
    /// boxed, or every request's future would have room for several.
    state: Option<Box<State<A>>>,
    subscribers: Subscribers,
    /// The number of events that the subscribers have been told of.
    told: u64,
    /// Whether this server wrote the last entry.
    leads: bool,
    tasks: Tasks,
    /// The last time that a turn was long in being stored, and so in being told.
    lag: Option<Span>,
    /// The question that the presence of the seats last raised, and since when.
    watched: Option<(Due, Instant)>,
    used: Instant,
}

/// A room that is up to date, and stays as it is until this is dropped.
pub(crate) struct RoomGuard<A: Activity>(OwnedMutexGuard<Inner<A>>);

impl<A: Activity> std::ops::Deref for RoomGuard<A> {
    type Target = State<A>;

    fn deref(&self) -> &State<A> {
        self.0.state.as_deref().expect("only a loaded room is handed out")
    }
}

impl<A: Activity> RoomGuard<A> {
    pub(crate) fn perspective<'a>(&'a self, viewer: &'a Viewer) -> Perspective<'a> {
        State::perspective(self, &self.0.subscribers.presence, viewer)
    }

    /// The viewer who has `token`, or a spectator.
    pub(crate) fn viewer(&self, token: Option<&str>, draws: bool) -> Outcome<Viewer> {
        let seats = token.map(|token| self.roster.seats_of(token)).transpose()?;
        Ok(Viewer { seats: seats.unwrap_or_default(), draws })
    }

    /// Notes that the holder of these seats is there, though perhaps with no socket.
    pub(crate) fn note_request(&mut self, seats: &[usize]) {
        self.0.subscribers.note_request(seats);
    }

    pub(crate) fn snapshot(&self, viewer: &Viewer) -> A::Message {
        self.activity.snapshot(&self.perspective(viewer))
    }
}

impl<A: Activity> Room<A> {
    pub(super) fn new(id: &str, context: Arc<A::Context>, services: Arc<Services>) -> Arc<Self> {
        let (subscribers, tasks, used) = (Subscribers::default(), Tasks::default(), Instant::now());
        let inner = Inner {
            state: None,
            subscribers,
            told: 0,
            leads: false,
            tasks,
            lag: None,
            watched: None,
            used,
        };
        Arc::new(Room { id: id.to_owned(), context, services, inner: Arc::new(Mutex::new(inner)) })
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    /// Begins the log, unless it has been begun.
    pub(super) async fn create(self: &Arc<Self>, header: Header<A::Setup>) -> Outcome<()> {
        let room = Arc::clone(self);
        uncancellable(async move {
            let mut inner = room.inner.lock().await;
            let (state, append) = State::create(&room.context, &room.id, header)?;
            if room.services.store.writer.append(append).await? {
                (inner.state, inner.leads) = (Some(Box::new(state)), true);
            }
            Ok(())
        })
        .await?;
        self.read().await.map(drop)
    }

    /// Returns once what follows from the request is on disk and on its way to the subscribers.
    pub(crate) async fn submit(
        self: &Arc<Self>,
        request: Request<A::Command>,
    ) -> Outcome<RoomGuard<A>> {
        let room = Arc::clone(self);
        uncancellable(async move {
            // The lock is fair, so a move that came in time is not overtaken by its deadline.
            let arrived = time::now();
            let mut inner = Arc::clone(&room.inner).lock_owned().await;
            let verdict = room.execute(&mut inner, &request, arrived).await;
            let Inner { state, tasks, leads, used, .. } = &mut *inner;
            if let Some(state) = state {
                if let Some(body) = state.take_checkpoint() {
                    let (writer, id) = (Arc::clone(&room.services.store.writer), room.id.clone());
                    tokio::spawn(async move { writer.keep_checkpoint(&id, &body).await });
                }
                let leads = *leads || room.services.store.peers.is_none();
                let bots = state.bots_due().into_iter().map(Task::Bot);
                let wanted: Vec<_> =
                    bots.chain(state.activity.deadline().map(Task::Deadline)).collect();
                tasks.set(&wanted, &|task, began| match task {
                    Task::Deadline(moment) => room.start_timer(moment),
                    Task::Bot(due) => room.start_bot(state, due, leads, began),
                });
            }
            *used = Instant::now();
            verdict.map(|()| RoomGuard(inner))
        })
        .await
    }

    pub(crate) async fn read(self: &Arc<Self>) -> Outcome<RoomGuard<A>> {
        self.submit(Request::Tick).await
    }

    async fn execute(
        &self,
        inner: &mut Inner<A>,
        request: &Request<A::Command>,
        arrived: Millis,
    ) -> Outcome<()> {
        let store = &self.services.store;
        let mut doubted = false;
        for _ in 0..ATTEMPTS {
            let (mut state, fresh) = match inner.state.take() {
                Some(state) if !doubted => (state, store.peers.is_none()),
                state => (Box::pin(self.catch_up(inner, state)).await?, true),
            };
            let is_late = state.activity.deadline().is_some_and(|deadline| deadline <= arrived);
            if is_late && state.activity.waiting_since().is_some() {
                store.writer.settle().await;
            }
            let is_decisive = is_late || matches!(request, Request::Answer(..));
            let delays = self.delays(inner, &state, is_decisive);
            let draft = state.draft(request, arrived, delays, &inner.subscribers)?;
            match draft.append {
                Some(append) => {
                    if !store.writer.append(append).await? {
                        continue;
                    }
                    inner.leads = true;
                    let lag = Span { from: state.latest, to: time::now() };
                    let begins_turn = state.activity.waiting_since() == Some(lag.from);
                    if begins_turn && lag.to - lag.from > NOTICEABLE {
                        inner.lag = Some(lag);
                    }
                }
                // An append proves that the state was current. A refusal needs a look at the log.
                None if !fresh => {
                    (inner.state, doubted) = (Some(state), true);
                    continue;
                }
                None => {}
            }
            self.tell(inner, &mut state, &draft.outbox);
            inner.state = Some(state);
            return draft.verdict;
        }
        Err(Code::Unavailable.because("too much is happening here at once"))
    }

    fn start_timer(self: &Arc<Self>, moment: Millis) -> JoinHandle<()> {
        let room = Arc::clone(self);
        tokio::spawn(async move {
            time::sleep_until(moment).await;
            room.refresh();
        })
    }

    /// A server that does not lead gives the one that does time to answer for the bot; if both
    /// answer, the log takes the first.
    fn start_bot(
        self: &Arc<Self>,
        state: &State<A>,
        due: Due,
        leads: bool,
        began: Began,
    ) -> JoinHandle<()> {
        let search = state.activity.think(due.seat, state.bot(due.seat).unwrap_or_default());
        let unattended = state.roster.is_covered_by(&[]) && state.activity.deadline().is_none();
        let pause = match (leads, unattended) {
            (false, _) => TAKEOVER,
            (true, true) => BOTS_PACE,
            (true, false) => 0,
        };
        let (room, begin) = (Arc::clone(self), state.latest + pause);
        let start_clock = move || _ = began.set(time::now());
        // After a failure the room's wake time brings the question up again.
        tokio::spawn(async move {
            time::sleep_until(begin).await;
            if let Some(search) = search
                && let Ok(command) =
                    room.services.pool.run(move |limits| search(limits, &start_clock)).await
                && let Err(refusal) = room.submit(Request::Answer(due, command)).await
            {
                log::warn!("a bot's answer in {} was refused: {}", room.id, refusal.error);
            }
        })
    }

    /// The parts of the present turn for which the server is to blame. A bot's turn is all ours
    /// until it begins to think.
    fn delays(&self, inner: &Inner<A>, state: &State<A>, is_decisive: bool) -> Vec<Span> {
        let Some(from) = state.activity.waiting_since() else { return Vec::new() };
        let (store, now) = (&self.services.store, time::now());
        let waits = state.bots_due().into_iter().map(|due| inner.tasks.began(due).unwrap_or(now));
        // A server that does not lead cannot tell whether the bot is thinking elsewhere.
        let is_ours = inner.leads || store.peers.is_none();
        let waits = waits.filter(|to| is_decisive || (is_ours && to - from > NOTICEABLE));
        let mut delays = store.outages.after(from, now);
        delays.extend(waits.map(|to| Span { from, to }).chain(inner.lag));
        delays
    }

    /// Brings a state up to the end of the log, or reads one from its checkpoint or its start.
    async fn catch_up(
        &self,
        inner: &mut Inner<A>,
        state: Option<Box<State<A>>>,
    ) -> Outcome<Box<State<A>>> {
        let told = if inner.subscribers.is_empty() { u64::MAX } else { inner.told };
        let state = match state {
            None => State::restore(&self.context, &self.services.store, &self.id, told)
                .await?
                .map(Box::new),
            state => state,
        };
        let from = state.as_ref().map_or(0, |state| state.entries);
        let bodies = self.services.store.entries(&self.id, from).await?;
        let mut bodies = bodies.ok_or_else(not_found::<A>)?.into_iter();
        let mut state = match state {
            Some(state) => state,
            None => {
                let header = bodies.next().ok_or_else(not_found::<A>)?;
                Box::new(State::read_header(&self.context, &self.id, &header)?)
            }
        };
        let mut outbox = Outbox::new();
        for body in bodies {
            state.replay(&body, &inner.subscribers, inner.told, &mut outbox)?;
            inner.leads = false;
        }
        self.tell(inner, &mut state, &outbox);
        Ok(state)
    }

    /// Whoever has lost a seat goes first, or they would hear the secrets of its next occupant.
    fn tell(&self, inner: &mut Inner<A>, state: &mut State<A>, outbox: &Outbox) {
        if !state.unseated.is_empty() {
            inner.subscribers.evict(&std::mem::take(&mut state.unseated));
        }
        inner.subscribers.deliver(outbox, &self.services.metrics);
        inner.told = state.seq;
    }

    /// Reads the log anew, after it has been changed or deleted.
    pub(super) async fn reload(self: &Arc<Self>) {
        self.inner.lock().await.state = None;
        if self.read().await.is_err_and(|refusal| refusal.code == Code::NotFound) {
            let mut inner = self.inner.lock().await;
            inner.subscribers = Subscribers::default();
            inner.tasks.stop();
        }
    }

    /// Returns the present state, and a stream of all that happens after it.
    pub(crate) async fn enter(
        self: &Arc<Self>,
        token: Option<&str>,
        draws: bool,
    ) -> Outcome<(A::Message, Subscription)> {
        let mut held = self.read().await?;
        let viewer = held.viewer(token, draws)?;
        let subscription = held.0.subscribers.admit(viewer)?;
        self.update_presence(&mut held.0.subscribers);
        self.announce(&held.0.subscribers);
        Ok((held.snapshot(&subscription.viewer), subscription))
    }

    pub(crate) async fn leave(&self, subscription: Subscription) {
        let Subscription { viewer, messages } = subscription;
        drop(messages);
        let mut inner = self.inner.lock().await;
        inner.subscribers.forget_requests(&viewer.seats);
        self.update_presence(&mut inner.subscribers);
        self.announce(&inner.subscribers);
    }

    /// Takes another server's report of who is connected to it.
    pub(super) async fn hear(&self, server: u64, presence: Presence) {
        let mut inner = self.inner.lock().await;
        let is_new = inner.subscribers.hear(server, presence);
        self.update_presence(&mut inner.subscribers);
        if is_new && !inner.subscribers.is_empty() {
            self.announce(&inner.subscribers);
        }
    }

    /// Regular upkeep. Returns whether the room has been idle long enough to leave memory.
    pub(super) fn maintain(self: &Arc<Self>, announce: bool) -> bool {
        let Ok(mut inner) = self.inner.try_lock() else { return false };
        self.watch_presence(&mut inner);
        if inner.subscribers.is_empty() {
            return inner.state.is_none() || inner.used.elapsed() > LINGER;
        }
        if inner.state.is_none() {
            self.refresh();
        }
        if announce {
            self.update_presence(&mut inner.subscribers);
            self.announce(&inner.subscribers);
        }
        false
    }

    fn watch_presence(self: &Arc<Self>, inner: &mut Inner<A>) {
        let Some(state) = &inner.state else { return };
        let is_there = |seat| inner.subscribers.is_there(seat);
        let before = inner.watched.take();
        let Some((due, wait, command)) = state.activity.on_presence(&state.roster, &is_there)
        else {
            return;
        };
        let since = before.filter(|(old, _)| *old == due).map_or_else(Instant::now, |(_, at)| at);
        if since.elapsed() < time::duration(wait) {
            inner.watched = Some((due, since));
        } else {
            let room = Arc::clone(self);
            tokio::spawn(async move { room.submit(Request::Unseated(command)).await.map(drop) });
        }
    }

    /// Whether its host is there, if it waits in the lobby and is not busy just now.
    pub(super) fn is_hosted(&self) -> Option<bool> {
        let inner = self.inner.try_lock().ok()?;
        let State { roster, activity, .. } = inner.state.as_deref()?;
        let is_listed = activity.phase() == Phase::Waiting && !roster.is_private();
        roster.host.filter(|_| is_listed).map(|host| inner.subscribers.is_there(host))
    }

    /// Has the room look at its log and its deadline, without waiting for that.
    pub(super) fn refresh(self: &Arc<Self>) {
        let room = Arc::clone(self);
        tokio::spawn(async move { room.read().await.map(drop) });
    }

    fn update_presence(&self, subscribers: &mut Subscribers) {
        if subscribers.update_presence() {
            let text = json(&ServerMessage::Presence(subscribers.presence.clone()));
            let mut outbox = Outbox::new();
            subscribers.address(&mut outbox, |_| text.clone());
            subscribers.deliver(&outbox, &self.services.metrics);
        }
    }

    fn announce(&self, subscribers: &Subscribers) {
        if let Some(peers) = &self.services.store.peers {
            peers.announce(&self.id, subscribers.here());
        }
    }
}

/// Runs `work` as a task, so that a client who hangs up cannot stop it between the disk and the
/// broadcast, and a panic in a game's rules costs only this request.
async fn uncancellable<T: Send + 'static>(
    work: impl Future<Output = Outcome<T>> + Send + 'static,
) -> Outcome<T> {
    tokio::spawn(work).await.unwrap_or_else(|failure| Err(Refusal::of_rules(failure)))
}
