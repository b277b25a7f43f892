//! All that a server writes, one write at a time, so that it knows when it cannot. Group commit: the
//! entries that arrive during one commit share the next one's disk flush.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use tokio::sync::{Mutex, mpsc, oneshot};

use super::database::Database;
use super::driver::{DbResult, Row, Value, int, text};
use super::outages::Outages;
use super::peers::{self, Notification};
use crate::metrics::Metrics;
use crate::protocol::Phase;
use crate::refusal::{Code, Outcome, Refusal};
use crate::secret;
use crate::time::{Millis, now};

/// The ids of this many rooms fit in one notification, which PostgreSQL limits to 8,000 bytes.
const LARGEST_BATCH: usize = 256;
/// In tokens of 32 characters: more than the pages that a commit of a move changes.
const PADDING: usize = 2048;
/// The number under which a room's checkpoint is kept among its entries.
pub(super) const CHECKPOINT: i64 = -1;

const ROOMS: &str = "INSERT INTO counterplay_rooms \
    (id, kind, phase, summary, wake, lapses, hosted, touched, line, score_due, score) VALUES {rows} \
    ON CONFLICT (id) DO UPDATE SET phase = excluded.phase, summary = excluded.summary, \
    wake = excluded.wake, lapses = excluded.lapses, hosted = excluded.hosted, \
    touched = excluded.touched, line = excluded.line, score_due = excluded.score_due, \
    score = excluded.score";
const SEATS: &str = "INSERT INTO counterplay_seats VALUES {rows} \
    ON CONFLICT (player, room) DO UPDATE SET seats = excluded.seats";

/// What can be looked up about a room without reading its log.
pub(crate) struct Listing {
    pub(crate) kind: &'static str,
    pub(crate) phase: Phase,
    /// Its line in the lobby, unless it is private.
    pub(crate) summary: Option<String>,
    /// When some server must look at the room even if no client asks.
    pub(crate) wake: Option<Millis>,
    /// When the same holds, if nothing happens before.
    pub(crate) lapses: Option<Millis>,
    /// Until when its host counts as there, unless a [lease](Writer::lease) says otherwise.
    pub(crate) hosted: Millis,
    pub(crate) touched: Millis,
    /// Its line in its players' lists, if it has any.
    pub(crate) line: Option<String>,
    /// Each player with their seats, if those have changed.
    pub(crate) seats: Vec<(String, String)>,
    /// When its result is to be rated, and that result.
    pub(crate) score: Option<(Millis, String)>,
}

pub(crate) struct Append {
    pub(crate) room: String,
    pub(crate) number: i64,
    pub(crate) body: String,
    /// Replaces the room's listing in the same commit.
    pub(crate) listing: Option<Listing>,
}

type Waiting = (Append, oneshot::Sender<Outcome<bool>>);

pub(crate) struct Writer {
    database: Arc<Database>,
    outages: Arc<Outages>,
    appends: mpsc::UnboundedSender<Waiting>,
    /// Held for each write. It has when the last probe began, and what came of it.
    turn: Mutex<Option<(Instant, Outcome<()>)>>,
}

impl Writer {
    /// With the id of a `server`, it tells the others of each commit.
    pub(super) fn start(
        database: Arc<Database>,
        outages: Arc<Outages>,
        server: Option<u64>,
        metrics: Arc<Metrics>,
    ) -> Arc<Writer> {
        // A room waits for its append, so the queue is never longer than the list of rooms.
        let (appends, queue) = mpsc::unbounded_channel();
        let writer = Arc::new(Writer { database, outages, appends, turn: Mutex::new(None) });
        tokio::spawn(Arc::clone(&writer).run(server, queue, metrics));
        writer
    }

    /// Returns true once the entry is on disk, and false if the log has one of that number.
    pub(crate) async fn append(&self, append: Append) -> Outcome<bool> {
        let (reply, answer) = oneshot::channel();
        let _ = self.appends.send((append, reply));
        answer.await.unwrap_or_else(|_| Err(Code::Unavailable.because("the server is stopping")))
    }

    async fn run(
        self: Arc<Self>,
        server: Option<u64>,
        mut queue: mpsc::UnboundedReceiver<Waiting>,
        metrics: Arc<Metrics>,
    ) {
        let mut batch = Vec::new();
        while queue.recv_many(&mut batch, LARGEST_BATCH).await > 0 {
            // Servers that take their row locks in the same order cannot deadlock.
            batch.sort_by(|a, b| a.0.room.cmp(&b.0.room));
            let _turn = self.turn.lock().await;
            let began = Instant::now();
            let landed = self.watch(self.commit(server, &batch)).await;
            if let Ok(landed) = &landed {
                metrics.commits.add(1);
                metrics.commit_micros.add(began.elapsed().as_micros() as usize);
                metrics.entries.add(landed.len());
                metrics.conflicts.add(batch.len() - landed.len());
            }
            for (append, reply) in batch.drain(..) {
                let landed = landed.as_ref().map_err(Refusal::clone);
                let _ = reply.send(landed.map(|rooms| rooms.contains(&append.room)));
            }
        }
    }

    /// Returns once the writes that were under way have succeeded or failed.
    pub(crate) async fn settle(&self) {
        drop(self.turn.lock().await);
    }

    /// Runs a write that is no append, between those of the others.
    pub(super) async fn in_turn<T>(&self, write: impl Future<Output = DbResult<T>>) -> Outcome<T> {
        let _turn = self.turn.lock().await;
        Ok(write.await?)
    }

    /// Has the hosts of these rooms count as there until a moment.
    pub(crate) async fn lease(&self, rooms: &[&String], until: Millis) -> Outcome<()> {
        // To wait for rows that another server's commit has locked could end in a deadlock.
        let lock = if self.database.driver.is_shared() { "FOR UPDATE SKIP LOCKED" } else { "" };
        for rooms in rooms.chunks(LARGEST_BATCH) {
            let (list, mut values) = values_list(vec![rooms.iter().map(|id| text(id)).collect()]);
            values.push(int(until));
            let sql = format!(
                "UPDATE counterplay_rooms SET hosted = ${} \
                 WHERE id IN (SELECT id FROM counterplay_rooms WHERE id IN {list} {lock})",
                values.len()
            );
            self.in_turn(self.database.query(&sql, values)).await?;
        }
        Ok(())
    }

    /// Notes that a server kept time for this kind of room up to `moment`. It writes nothing while no
    /// room waits for anything, so that an idle server lets the disk rest.
    pub(crate) async fn heartbeat(&self, kind: &str, moment: Millis) -> Outcome<()> {
        let sql = "INSERT INTO counterplay_pulses SELECT $1, $2 WHERE EXISTS \
                   (SELECT 1 FROM counterplay_rooms WHERE kind = $1 AND wake IS NOT NULL) \
                   ON CONFLICT (kind) DO UPDATE SET moment = excluded.moment";
        let _turn = self.turn.lock().await;
        self.watch(self.write_small(sql, vec![text(kind), int(moment)])).await
    }

    /// Replaces a room's checkpoint, unless the room has been deleted.
    pub(crate) async fn keep_checkpoint(&self, room: &str, body: &str) -> Outcome<()> {
        let sql = "INSERT INTO counterplay_entries SELECT $1, $2, $3 \
                   WHERE EXISTS (SELECT 1 FROM counterplay_rooms WHERE id = $1) \
                   ON CONFLICT (room, number) DO UPDATE SET body = excluded.body";
        let row = vec![text(room), int(CHECKPOINT), text(body)];
        let _turn = self.turn.lock().await;
        self.watch(self.database.query(sql, row)).await.map(drop)
    }

    /// Finds out whether writes succeed. Those who ask at once share one write.
    pub(crate) async fn probe(&self) -> Outcome<()> {
        let sql = "INSERT INTO counterplay_pulses VALUES ('probe', 0) \
                   ON CONFLICT (kind) DO UPDATE SET moment = counterplay_pulses.moment + 1";
        let asked = Instant::now();
        let mut last = self.turn.lock().await;
        if let Some((_, outcome)) = last.as_ref().filter(|(began, _)| *began > asked) {
            return outcome.clone();
        }
        let began = Instant::now();
        last.insert((began, self.watch(self.write_small(sql, vec![])).await)).1.clone()
    }

    /// After a failure it writes padding first: a disk that has no room for a move may have it for
    /// one small row, which so proves nothing.
    async fn write_small(&self, sql: &str, values: Row) -> DbResult<()> {
        if self.outages.has_failed(now()) {
            let padding: String = (0..PADDING).map(|_| secret::token()).collect();
            let row = vec![int(secret::bits() as i64), text(&padding)];
            self.database
                .query("INSERT INTO counterplay_entries VALUES ('probe', $1, $2)", row)
                .await?;
            self.database
                .query("DELETE FROM counterplay_entries WHERE room = 'probe'", vec![])
                .await?;
        }
        self.database.query(sql, values).await.map(drop)
    }

    /// Keeps the outages up to date, and logs only their beginning and end.
    async fn watch<T>(&self, write: impl Future<Output = DbResult<T>>) -> Outcome<T> {
        let had_failed = self.outages.has_failed(now());
        self.outages.write_began(now());
        match write.await {
            Ok(value) => {
                if had_failed {
                    log::info!("the database works again");
                }
                self.outages.write_succeeded(now());
                Ok(value)
            }
            Err(_) if had_failed => Err(Code::Unavailable.because("the database failed")),
            Err(error) => {
                self.outages.write_failed(now());
                Err(error.into())
            }
        }
    }

    /// Returns the rooms whose entries landed. A batch holds at most one entry of each room.
    async fn commit(&self, server: Option<u64>, batch: &[Waiting]) -> DbResult<HashSet<String>> {
        let appends = || batch.iter().map(|(append, _)| append);
        let entry = |it: &Append| vec![text(&it.room), int(it.number), text(&it.body)];
        let (list, values) = values_list(appends().map(entry).collect());
        let sql = format!(
            "INSERT INTO counterplay_entries VALUES {list} ON CONFLICT DO NOTHING RETURNING room"
        );
        let mut transaction = self.database.begin().await?;
        let rows = transaction.query(&sql, values).await?;
        let landed: HashSet<_> = rows.into_iter().flatten().filter_map(Value::into_text).collect();

        let listings = || {
            let stored = appends().filter(|append| landed.contains(&append.room));
            stored.filter_map(|append| Some((&append.room, append.listing.as_ref()?)))
        };
        let seats = listings().flat_map(|(room, it)| {
            it.seats.iter().map(|(player, seats)| vec![text(player), text(room), text(seats)])
        });
        let upserts = [(ROOMS, listings().map(room_row).collect()), (SEATS, seats.collect())];
        for (sql, rows) in upserts {
            let (list, values) = values_list(rows);
            if !values.is_empty() {
                transaction.query(&sql.replace("{rows}", &list), values).await?;
            }
        }
        if let Some(server) = server {
            let grown = Notification::Grown(landed.iter().cloned().collect());
            transaction.query(peers::NOTIFY, peers::payload(server, &grown)).await?;
        }
        transaction.commit().await.map(|()| landed)
    }
}

/// The values of [`ROOMS`].
fn room_row((room, it): (&String, &Listing)) -> Row {
    let (score_due, score) = it.score.clone().unzip();
    vec![
        text(room),
        text(it.kind),
        text(it.phase.name()),
        Value::Text(it.summary.clone()),
        Value::Int(it.wake),
        Value::Int(it.lapses),
        int(it.hosted),
        int(it.touched),
        Value::Text(it.line.clone()),
        Value::Int(score_due),
        Value::Text(score),
    ]
}

/// `($1, $2), ($3, $4)` and so on for these rows, and their values in that order.
fn values_list(rows: Vec<Row>) -> (String, Row) {
    let (mut tuples, mut values) = (Vec::new(), Vec::new());
    for row in rows {
        let marks: Vec<_> = (1..=row.len()).map(|at| format!("${}", values.len() + at)).collect();
        tuples.push(format!("({})", marks.join(", ")));
        values.extend(row);
    }
    (tuples.join(", "), values)
}
