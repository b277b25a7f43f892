//! All the rooms of one kind.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use futures_util::{StreamExt, stream};
use tokio::sync::broadcast::{Receiver, error::RecvError};

use super::log::not_found;
use super::state::HOST_LEASE;
use super::{Activity, Header, Room, Services};
use crate::refusal::{Code, Outcome};
use crate::secret;
use crate::store::{HEARTBEAT, Notification};
use crate::time::{self, DAY, MINUTE, Millis, SECOND, Span};

const SWEEP: Millis = SECOND;
/// Servers repeat who is present once in this many sweeps.
const SWEEPS_BETWEEN_ANNOUNCEMENTS: u64 = 3;
/// They renew the leases of hosts once in this many.
const SWEEPS_BETWEEN_RENEWALS: u64 = 5;
const VISITED_AT_ONCE: usize = 256;
/// Shorter outages are excused when a room is next used, and longer ones at once.
const LONG_OUTAGE: Millis = SECOND;

pub(crate) struct RoomManager<A: Activity> {
    pub(crate) context: Arc<A::Context>,
    pub(crate) services: Arc<Services>,
    rooms: Mutex<HashMap<String, Arc<Room<A>>>>,
    unfinished: AtomicUsize,
    most_unfinished: usize,
}

impl<A: Activity> RoomManager<A> {
    /// Takes up the stored rooms that have a deadline or a bot to move, and keeps doing so.
    pub(crate) async fn open(
        context: A::Context,
        services: Arc<Services>,
        most_unfinished: usize,
    ) -> Outcome<Arc<Self>> {
        let (context, rooms, unfinished) = (Arc::new(context), Mutex::default(), 0.into());
        let manager =
            Arc::new(RoomManager { context, services, rooms, unfinished, most_unfinished });
        if let Some(peers) = &manager.services.store.peers {
            tokio::spawn(Arc::clone(&manager).listen_to_peers(peers.listen()));
        }
        let settled = time::now();
        manager.visit_waiting().await?;
        tokio::spawn(Arc::clone(&manager).send_heartbeats(settled));
        manager.sweep(0).await?;
        tokio::spawn(Arc::clone(&manager).keep_sweeping());
        Ok(manager)
    }

    /// The room with this id. Whether it exists shows when it is used.
    pub(crate) fn room(&self, id: &str) -> Outcome<Arc<Room<A>>> {
        if !secret::is_room_id(id) {
            return Err(not_found::<A>());
        }
        let new = || Room::new(id, Arc::clone(&self.context), Arc::clone(&self.services));
        Ok(Arc::clone(self.rooms().entry(id.to_owned()).or_insert_with(new)))
    }

    /// Opens a room, unless one has this id.
    pub(crate) async fn create(&self, id: &str, header: Header<A::Setup>) -> Outcome<()> {
        let most = self.most_unfinished;
        let one_more = |count| (count < most).then_some(count + 1);
        self.unfinished.fetch_update(Relaxed, Relaxed, one_more).map_err(|_| {
            Code::TooMany
                .because(format!("the server is at its limit of {most} {}", A::AT_THE_LIMIT))
        })?;
        self.create_beyond_limit(id, header).await
    }

    /// The limit guards against visitors, so it does not hold for the operator.
    pub(crate) async fn create_beyond_limit(
        &self,
        id: &str,
        header: Header<A::Setup>,
    ) -> Outcome<()> {
        log::debug!("opening the {} {id}", A::KIND);
        self.room(id)?.create(header).await
    }

    /// Has a room that is in memory read its log anew.
    pub(crate) async fn reload(&self, id: &str) {
        let room = self.rooms().get(id).cloned();
        if let Some(room) = room {
            room.reload().await;
        }
    }

    pub(crate) fn loaded(&self) -> usize {
        self.rooms().len()
    }

    pub(crate) fn unfinished(&self) -> usize {
        self.unfinished.load(Relaxed)
    }

    fn rooms(&self) -> MutexGuard<'_, HashMap<String, Arc<Room<A>>>> {
        self.rooms.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Has every room that waits for something excuse the outages so far, and start its tasks.
    async fn visit_waiting(&self) -> Outcome<()> {
        let waiting = stream::iter(self.services.store.waking(A::KIND, Millis::MAX).await?);
        let visit = |id: String| async move {
            if let Err(refusal) = async { self.room(&id)?.read().await }.await {
                log::warn!("cannot resume the {} {id}: {}", A::KIND, refusal.error);
            }
        };
        waiting.for_each_concurrent(VISITED_AT_ONCE, visit).await;
        Ok(())
    }

    /// The next server excuses only what follows the last heartbeat, so none is written while a long
    /// outage is missing from the logs. They have those before `settled`.
    async fn send_heartbeats(self: Arc<Self>, mut settled: Millis) {
        let store = &self.services.store;
        loop {
            tokio::time::sleep(time::duration(HEARTBEAT)).await;
            let mut now = time::now();
            let outages = store.outages.after(settled, now).into_iter();
            if outages.map(|outage| outage.length_after(settled)).sum::<Millis>() >= LONG_OUTAGE {
                if store.writer.probe().await.is_err() {
                    continue;
                }
                now = time::now();
                if self.visit_waiting().await.is_err() {
                    continue;
                }
                settled = now;
            }
            // A failure is an outage, and so comes up again.
            let _ = store.writer.heartbeat(A::KIND, now).await;
        }
    }

    async fn keep_sweeping(self: Arc<Self>) {
        let mut hosts = HashMap::new();
        for number in 1.. {
            tokio::time::sleep(time::duration(SWEEP)).await;
            // A failure is in the log already, and the next sweep tries again.
            let _ = self.sweep(number).await;
            let _ = self.list_hosts(&mut hosts, number).await;
        }
    }

    /// Tells the lobby which hosts have come and gone since it was `told`. A lease runs out by
    /// itself, in case this server dies.
    async fn list_hosts(&self, told: &mut HashMap<String, bool>, sweep: u64) -> Outcome<()> {
        let host =
            |(id, room): (&String, &Arc<Room<A>>)| room.is_hosted().map(|is| (id.clone(), is));
        let hosts: HashMap<_, _> = self.rooms().iter().filter_map(host).collect();
        let renews = sweep.is_multiple_of(SWEEPS_BETWEEN_RENEWALS);
        for (is_there, until) in [(true, time::now() + HOST_LEASE), (false, 0)] {
            let is_news = |id: &&String| (renews && is_there) || told.get(*id) != Some(&is_there);
            let ids = hosts.keys().filter(|id| hosts[*id] == is_there).filter(is_news);
            self.services.store.writer.lease(&Vec::from_iter(ids), until).await?;
        }
        *told = hosts;
        Ok(())
    }

    async fn sweep(&self, number: u64) -> Outcome<()> {
        let (store, now) = (&self.services.store, time::now());
        let announce = store.peers.is_some() && number.is_multiple_of(SWEEPS_BETWEEN_ANNOUNCEMENTS);
        self.rooms().retain(|_, room| !(room.maintain(announce) && Arc::strong_count(room) == 1));
        // Their server has died, or failed to store what was due.
        let stranded = store.waking(A::KIND, now).await?;
        // One that cannot be opened is not tried for ever.
        let lately = Span { from: if number == 0 { 0 } else { now - MINUTE }, to: now };
        for id in stranded.into_iter().chain(store.lapsed(A::KIND, lately).await?) {
            self.room(&id)?.refresh();
        }
        let before = self.unfinished();
        let stored = store.unfinished(A::KIND, now - DAY).await? as usize;
        let _ =
            self.unfinished.fetch_update(Relaxed, Relaxed, |count| Some(stored + count - before));
        Ok(())
    }

    async fn listen_to_peers(self: Arc<Self>, mut peers: Receiver<(u64, Notification)>) {
        loop {
            let loaded = |id: &str| self.rooms().get(id).cloned();
            match peers.recv().await {
                Ok((_, Notification::Grown(ids))) => {
                    ids.iter().filter_map(|id| loaded(id)).for_each(|room| room.refresh());
                }
                Ok((server, Notification::Present(presences))) => {
                    for (id, presence) in presences {
                        if let Some(room) = loaded(&id) {
                            room.hear(server, presence).await;
                        }
                    }
                }
                Ok((_, Notification::Gap)) | Err(RecvError::Lagged(_)) => {
                    self.rooms().values().for_each(Room::refresh);
                }
                Err(RecvError::Closed) => return,
            }
        }
    }
}
