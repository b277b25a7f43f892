//! What every request and socket shares.

use std::sync::Arc;

use tokio::sync::{Semaphore, watch};

use super::guard::Guard;
use crate::matches::{Match, Offerings};
use crate::refusal::Outcome;
use crate::room::{RoomManager, Services};
use crate::{Settings, upkeep};

pub(crate) struct App {
    pub(super) services: Arc<Services>,
    pub(super) matches: Arc<RoomManager<Match>>,
    #[cfg(feature = "life")]
    pub(crate) worlds: Arc<RoomManager<crate::worlds::Simulation>>,
    pub(super) guard: Guard,
    pub(super) sockets: Arc<Semaphore>,
    pub(crate) max_sockets: usize,
    /// Turns true when the server begins to stop.
    pub(crate) stopping: watch::Sender<bool>,
}

impl App {
    /// Resumes the stored rooms.
    pub(crate) async fn open(
        offerings: Offerings,
        services: Arc<Services>,
        guard: Guard,
        settings: &Settings,
    ) -> Outcome<Arc<App>> {
        services.store.note_downtime().await?;
        let max_sockets = settings.max_sockets.min(Semaphore::MAX_PERMITS);
        let matches =
            RoomManager::open(offerings, Arc::clone(&services), settings.max_matches).await?;
        tokio::spawn(upkeep::run(Arc::clone(&matches), settings.expiry));
        Ok(Arc::new(App {
            matches,
            #[cfg(feature = "life")]
            worlds: RoomManager::open((), Arc::clone(&services), settings.max_worlds).await?,
            services,
            guard,
            sockets: Arc::new(Semaphore::new(max_sockets)),
            max_sockets,
            stopping: watch::Sender::new(false),
        }))
    }

    pub(super) fn metrics(&self) -> String {
        self.services.metrics.render(&[
            ("sockets", "Open WebSockets", self.max_sockets - self.sockets.available_permits()),
            ("matches_loaded", "Matches in memory", self.matches.loaded()),
            (
                "matches_unfinished",
                "Matches that count towards the limit",
                self.matches.unfinished(),
            ),
            #[cfg(feature = "life")]
            ("worlds_loaded", "Life simulations in memory", self.worlds.loaded()),
            ("searches", "Searches queued or running", self.services.pool.load()),
        ])
    }
}
