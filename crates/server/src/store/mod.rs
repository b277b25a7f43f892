//! Durable logs, one a room, in SQLite or PostgreSQL.
//!
//! The logs are the whole truth. Concurrency control is optimistic: an entry's room and number are
//! its primary key, so of two servers that extend a log at once exactly one succeeds, and no server
//! owns a room.

mod database;
mod driver;
mod outages;
mod peers;
mod players;
#[cfg(feature = "postgres")]
mod postgres;
mod schema;
mod sqlite;
#[cfg(feature = "postgres")]
mod sslmode;
mod writer;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use counterplay_core::notation::quote;
use counterplay_core::{Error, ErrorKind, Result};

use crate::metrics::Metrics;
use crate::protocol::Phase;
use crate::refusal::{Code, Outcome, Refusal};
use crate::time::{self, Millis, Span};
use database::Database;
pub(crate) use driver::Access;
use driver::{DbError, DbResult, Row, Value, int, text};
use outages::Outages;
pub(crate) use peers::{Notification, Peers};
pub(crate) use players::{Ratee, Rewrite, Seat};
use writer::CHECKPOINT;
pub(crate) use writer::{Append, Listing, Writer};

/// How often a server writes that it is alive, while any room waits for something.
pub(crate) const HEARTBEAT: Millis = 250;
/// A database that takes longer over a write is not healthy.
const HEALTHY: Duration = Duration::from_secs(2);
/// A log is read in parts of this many entries, so that no statement takes long.
const PAGE: usize = 4096;
/// All that is left of a deleted log. It has the next entry's number, so that a server which has
/// the room in memory cannot add to it.
const TOMBSTONE: &str = "deleted";

pub(crate) struct Store {
    database: Arc<Database>,
    pub(crate) writer: Arc<Writer>,
    pub(crate) outages: Arc<Outages>,
    /// Present if other servers may share the database.
    pub(crate) peers: Option<Peers>,
}

impl Store {
    pub(crate) async fn open(place: &str, access: Access, metrics: Arc<Metrics>) -> Result<Store> {
        let database = Arc::new(open_database(place, access).await?);
        let outages = Arc::new(Outages::new(time::now()));
        tokio::spawn(watchdog(Arc::clone(&outages)));
        let peers = database.driver.is_shared().then(|| Peers::start(&database, &outages));
        let server = peers.as_ref().map(|peers| peers.server);
        let writer = Writer::start(Arc::clone(&database), Arc::clone(&outages), server, metrics);
        Ok(Store { database, writer, outages, peers })
    }

    /// A room's log from an entry on, unless it has been deleted.
    pub(crate) async fn entries(&self, room: &str, from: i64) -> Outcome<Option<Vec<String>>> {
        let sql = "SELECT body FROM counterplay_entries \
                   WHERE room = $1 AND number >= $2 ORDER BY number LIMIT $3";
        let (began, mut bodies) = (time::now(), Vec::new());
        loop {
            let next = from + bodies.len() as i64;
            let page = self.texts(sql, vec![text(room), int(next), int(PAGE as i64)]).await;
            let page =
                page.inspect_err(|_| self.outages.add(Span { from: began, to: time::now() }))?;
            let is_last = page.len() < PAGE;
            bodies.extend(page);
            if is_last {
                return Ok(bodies.last().is_none_or(|body| body != TOMBSTONE).then_some(bodies));
            }
        }
    }

    pub(crate) async fn checkpoint(&self, room: &str) -> Outcome<Option<String>> {
        let sql = "SELECT body FROM counterplay_entries WHERE room = $1 AND number = $2";
        Ok(self.texts(sql, vec![text(room), int(CHECKPOINT)]).await?.pop())
    }

    /// Each room's id, whether it is over, and the first entry of its log.
    pub(crate) async fn headers(&self, kind: &str) -> Outcome<Vec<(String, bool, String)>> {
        let sql = "SELECT id, phase, body FROM counterplay_rooms \
                   JOIN counterplay_entries ON room = id AND number = 0 WHERE kind = $1";
        let cells = self.texts(sql, vec![text(kind)]).await?;
        let read = |[id, phase, body]: [String; 3]| (id, phase == Phase::Over.name(), body);
        Ok(cells.as_chunks().0.iter().cloned().map(read).collect())
    }

    /// Returns false if a server added to the log meanwhile; nothing is deleted then.
    pub(crate) async fn delete(&self, room: &str) -> Outcome<bool> {
        self.writer.in_turn(self.try_delete(room)).await
    }

    async fn try_delete(&self, room: &str) -> DbResult<bool> {
        let bury = "INSERT INTO counterplay_entries SELECT $1, COALESCE(MAX(number), 0) + 1, $2 \
                    FROM counterplay_entries WHERE room = $1 \
                    ON CONFLICT DO NOTHING RETURNING room";
        let clear = "DELETE FROM counterplay_entries WHERE room = $1 AND body <> $2";
        let mut transaction = self.database.begin().await?;
        let buried = transaction.query(bury, vec![text(room), text(TOMBSTONE)]).await?;
        if !buried.is_empty() {
            transaction.query(clear, vec![text(room), text(TOMBSTONE)]).await?;
            transaction
                .query("DELETE FROM counterplay_rooms WHERE id = $1", vec![text(room)])
                .await?;
            transaction
                .query("DELETE FROM counterplay_seats WHERE room = $1", vec![text(room)])
                .await?;
        }
        transaction.commit().await?;
        Ok(!buried.is_empty())
    }

    /// The rooms that must be looked at by `moment`.
    pub(crate) async fn waking(&self, kind: &str, moment: Millis) -> Outcome<Vec<String>> {
        let sql = "SELECT id FROM counterplay_rooms WHERE kind = $1 AND wake <= $2";
        self.texts(sql, vec![text(kind), int(moment)]).await
    }

    /// The rooms whose time to lie idle has run out within a span.
    pub(crate) async fn lapsed(&self, kind: &str, Span { from, to }: Span) -> Outcome<Vec<String>> {
        let sql = "SELECT id FROM counterplay_rooms WHERE kind = $1 AND lapses BETWEEN $2 AND $3";
        self.texts(sql, vec![text(kind), int(from), int(to)]).await
    }

    /// Some of the rooms in which nothing has happened since `moment`, and no clock runs.
    pub(crate) async fn idle(&self, kind: &str, moment: Millis) -> Outcome<Vec<String>> {
        let sql = "SELECT id FROM counterplay_rooms WHERE kind = $1 \
                   AND phase IN ('waiting', 'playing', 'over') AND touched < $2 \
                   AND wake IS NULL LIMIT 64";
        self.texts(sql, vec![text(kind), int(moment)]).await
    }

    /// The summaries of public rooms, the latest first: those that wait with their hosts there, and
    /// then those that have been played in `since` then.
    pub(crate) async fn lobby(&self, kind: &str, since: Millis) -> Outcome<Vec<String>> {
        let mut lines = Vec::new();
        for (phase, column, moment) in
            [(Phase::Waiting, "hosted", time::now()), (Phase::Playing, "touched", since)]
        {
            let sql = format!(
                "SELECT summary FROM counterplay_rooms WHERE kind = $1 AND phase = $2 \
                 AND {column} >= $3 AND summary IS NOT NULL ORDER BY touched DESC LIMIT 50"
            );
            lines
                .extend(self.texts(&sql, vec![text(kind), text(phase.name()), int(moment)]).await?);
        }
        Ok(lines)
    }

    pub(crate) async fn unfinished(&self, kind: &str, since: Millis) -> Outcome<i64> {
        let sql = "SELECT COUNT(*) FROM counterplay_rooms \
                   WHERE kind = $1 AND phase IN ('waiting', 'playing') AND touched >= $2";
        Ok(self.number(sql, vec![text(kind), int(since)]).await?.unwrap_or(0))
    }

    /// Counts the time since a server last kept the rooms' clocks as an outage, which lasts until
    /// this one [opens](Outages::open).
    pub(crate) async fn note_downtime(&self) -> Outcome<()> {
        // A build without life simulations keeps no time for them.
        let worlds = if cfg!(feature = "life") { "" } else { "world" };
        let sql = "SELECT MIN(moment) FROM counterplay_pulses WHERE kind <> $1 \
                   AND kind IN (SELECT kind FROM counterplay_rooms WHERE wake IS NOT NULL)";
        let last = self.number(sql, vec![text(worlds)]).await?.unwrap_or(0);
        let now = time::now();
        // On a shared database, a heartbeat that is a little late is no sign that all were down.
        if self.peers.is_none() || now - last > 2 * HEARTBEAT {
            self.outages.close(last, now);
        }
        Ok(())
    }

    pub(crate) async fn check_health(&self) -> Outcome<()> {
        if self.database.driver.is_disk_full() {
            return Err(Code::Unavailable.because("the disk is full"));
        }
        let probe = tokio::time::timeout(HEALTHY, self.writer.probe()).await;
        probe.unwrap_or_else(|_| Err(Code::Unavailable.because("the database does not answer")))
    }

    pub(crate) async fn close(&self) {
        if let Err(error) = self.database.close().await {
            log::error!(
                "cannot close the database, so keep its -wal file with it: {}",
                error.cause()
            );
        }
    }

    /// The cells of a result that holds only text, row after row.
    async fn texts(&self, sql: &str, values: Row) -> Outcome<Vec<String>> {
        let rows = self.database.query(sql, values).await?;
        Ok(rows.into_iter().flatten().filter_map(Value::into_text).collect())
    }

    async fn number(&self, sql: &str, values: Row) -> Outcome<Option<i64>> {
        let rows = self.database.query(sql, values).await?;
        Ok(rows.into_iter().flatten().find_map(Value::into_int))
    }
}

/// Opens a database with no server, for one job.
pub(crate) fn with_store<T>(
    place: &str,
    access: Access,
    work: impl AsyncFnOnce(&Store) -> Outcome<T>,
) -> Result<T> {
    let runtime = tokio::runtime::Runtime::new()
        .map_err(|error| Error::new(ErrorKind::Io, format!("cannot start: {error}")))?;
    runtime.block_on(async {
        let store = Store::open(place, access, Default::default()).await?;
        let outcome = work(&store).await;
        store.close().await;
        outcome.map_err(Refusal::into_error)
    })
}

/// It migrates nothing, so that it can come before an upgrade.
pub(crate) fn back_up(place: &str, copy: &Path) -> Result<()> {
    let (scheme, path) = split(place);
    if !scheme.eq_ignore_ascii_case("sqlite") {
        return Err(Error::unsupported("this copies a SQLite file; for PostgreSQL use pg_dump"));
    }
    sqlite::back_up(path, copy).map_err(|why| {
        Error::new(ErrorKind::Io, format!("cannot back up {}: {}", quote(path), why.cause()))
    })
}

fn split(place: &str) -> (&str, &str) {
    place.split_once("://").unwrap_or(("sqlite", place))
}

async fn open_database(place: &str, access: Access) -> Result<Database> {
    let (scheme, rest) = split(place);
    // A URL may hold a password, so it is never quoted.
    let (name, driver) = match scheme.to_ascii_lowercase().as_str() {
        "sqlite" => (quote(rest), sqlite::open(rest, access)),
        #[cfg(feature = "postgres")]
        "postgres" | "postgresql" => ("in PostgreSQL".to_owned(), postgres::open(rest).await),
        #[cfg(not(feature = "postgres"))]
        "postgres" | "postgresql" => {
            (quote(scheme), Err(DbError::because("build this program with the feature `postgres`")))
        }
        other => (quote(other), Err(DbError::because("give a file's path or a postgres:// URL"))),
    };
    let failure = |why: DbError| {
        Error::new(ErrorKind::Io, format!("cannot open the database {name}: {}", why.cause()))
    };
    let database = Database::new(driver.map_err(failure)?);
    let migrated = schema::migrate(&database, access).await;
    if matches!(migrated, Ok(true)) {
        return Ok(database);
    }
    let _ = database.close().await;
    migrated.map_err(failure)?;
    // An earlier server may be using it. That shows in a file's lock, and nowhere else.
    if database.driver.is_shared() {
        return Err(failure(DbError::because("an earlier version wrote it; `serve` upgrades it")));
    }
    Box::pin(open_database(place, Access::Edit)).await
}

async fn watchdog(outages: Arc<Outages>) {
    loop {
        tokio::time::sleep(time::duration(outages::TICK)).await;
        outages.tick(time::now());
    }
}
