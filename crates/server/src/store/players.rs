//! What is stored of players: which rooms they sit in, and their ratings. Values that only the
//! callers understand are JSON.

use super::Store;
use super::driver::{DbResult, Row, Value, int, text};
use super::peers::{self, Notification};
use crate::refusal::Outcome;
use crate::time::Millis;

/// A room in a player's list.
pub(crate) struct Seat {
    pub(crate) line: String,
    pub(crate) seats: String,
    /// What rating it has given, once it has.
    pub(crate) rated: Option<String>,
}

/// A player in a room that is being rated.
pub(crate) struct Ratee {
    pub(crate) seats: String,
    /// For the room's game.
    pub(crate) rating: Option<String>,
}

/// A change to a log's past, and what goes with it.
pub(crate) struct Rewrite<'a> {
    pub(crate) room: &'a str,
    pub(crate) player: Option<&'a str>,
    pub(crate) changed: &'a [(i64, String)],
    pub(crate) added: &'a (i64, String),
    /// Rewrites the room's summary, and its line.
    pub(crate) relist: &'a (dyn Fn(String) -> String + Sync),
}

fn cells<const N: usize>(row: Row) -> [Option<String>; N] {
    let mut cells = row.into_iter().map(Value::into_text);
    std::array::from_fn(|_| cells.next().flatten())
}

impl Store {
    /// Those that are not over come first; otherwise the latest first.
    pub(crate) async fn seats_of(&self, player: &str, skip: u32, most: u32) -> Outcome<Vec<Seat>> {
        let sql = "SELECT line, seats, rated FROM counterplay_seats \
                   JOIN counterplay_rooms ON id = room WHERE player = $1 AND seats <> '[]' \
                   ORDER BY phase = 'over', touched DESC, id LIMIT $2 OFFSET $3";
        let values = vec![text(player), int(most.into()), int(skip.into())];
        let seat = |[line, seats, rated]: [_; 3]| Some(Seat { line: line?, seats: seats?, rated });
        Ok(self
            .database
            .query(sql, values)
            .await?
            .into_iter()
            .map(cells)
            .filter_map(seat)
            .collect())
    }

    /// Every room in which a player has ever sat, or only those that are not over.
    pub(crate) async fn rooms_of(&self, player: &str, even_over: bool) -> Outcome<Vec<String>> {
        let sql = "SELECT room FROM counterplay_seats JOIN counterplay_rooms ON id = room \
                   WHERE player = $1 AND phase <> $2";
        self.texts(sql, vec![text(player), text(if even_over { "" } else { "over" })]).await
    }

    pub(crate) async fn ratings_of(&self, player: &str) -> Outcome<Vec<String>> {
        let sql = "SELECT body FROM counterplay_ratings WHERE player = $1 ORDER BY game";
        self.texts(sql, vec![text(player)]).await
    }

    /// The first few rooms whose scores are due by `moment`, each with its score.
    pub(crate) async fn unrated(&self, moment: Millis) -> Outcome<Vec<[String; 2]>> {
        let sql = "SELECT id, score FROM counterplay_rooms WHERE score_due IS NOT NULL \
                   AND rated IS NULL AND score_due <= $1 ORDER BY score_due LIMIT 64";
        Ok(self.texts(sql, vec![int(moment)]).await?.as_chunks().0.to_vec())
    }

    /// Rates a room, unless another server has. `rate` sets the new ratings, and returns what is to
    /// be noted of them.
    pub(crate) async fn rate(
        &self,
        room: &str,
        game: &str,
        rate: &(dyn Fn(&mut [Ratee]) -> String + Sync),
    ) -> Outcome<()> {
        let claim = "UPDATE counterplay_rooms SET rated = '' \
                     WHERE id = $1 AND rated IS NULL RETURNING id";
        let read = "SELECT s.player, seats, body FROM counterplay_seats s \
                    LEFT JOIN counterplay_ratings r ON r.player = s.player AND game = $2 \
                    WHERE room = $1";
        let write = "INSERT INTO counterplay_ratings VALUES ($1, $2, $3) \
                     ON CONFLICT (player, game) DO UPDATE SET body = excluded.body";
        let work = async {
            let mut transaction = self.database.begin().await?;
            if self.peers.is_some() {
                // Two rooms may share a player, so servers rate one at a time.
                transaction.query("SELECT pg_advisory_xact_lock(7402351197)", vec![]).await?;
            }
            if !transaction.query(claim, vec![text(room)]).await?.is_empty() {
                let rows = transaction.query(read, vec![text(room), text(game)]).await?;
                let ratee = |[player, seats, rating]: [_; 3]| {
                    Some((player?, Ratee { seats: seats?, rating }))
                };
                let (players, mut ratees): (Vec<String>, Vec<_>) =
                    rows.into_iter().map(cells).filter_map(ratee).unzip();
                let note = vec![text(room), text(&rate(&mut ratees))];
                transaction
                    .query("UPDATE counterplay_rooms SET rated = $2 WHERE id = $1", note)
                    .await?;
                for (player, ratee) in players.iter().zip(ratees) {
                    let Some(body) = ratee.rating else { continue };
                    transaction.query(write, vec![text(player), text(game), text(&body)]).await?;
                }
            }
            transaction.commit().await
        };
        self.writer.in_turn(work).await
    }

    /// Returns false if a server has added to the log meanwhile; nothing is changed then.
    pub(crate) async fn rewrite(&self, rewrite: Rewrite<'_>) -> Outcome<bool> {
        self.writer.in_turn(self.try_rewrite(rewrite)).await
    }

    async fn try_rewrite(&self, rewrite: Rewrite<'_>) -> DbResult<bool> {
        let Rewrite { room, player, changed, added, relist } = rewrite;
        let entry = |(number, body): &(i64, String)| vec![text(room), int(*number), text(body)];
        let mut transaction = self.database.begin().await?;
        let add = "INSERT INTO counterplay_entries VALUES ($1, $2, $3) \
                   ON CONFLICT DO NOTHING RETURNING room";
        if transaction.query(add, entry(added)).await?.is_empty() {
            return transaction.commit().await.map(|()| false);
        }
        for change in changed {
            let sql = "UPDATE counterplay_entries SET body = $3 WHERE room = $1 AND number = $2";
            transaction.query(sql, entry(change)).await?;
        }
        let sql = "SELECT summary, line FROM counterplay_rooms WHERE id = $1";
        for row in transaction.query(sql, vec![text(room)]).await? {
            let [summary, line] = cells(row).map(|cell| Value::Text(cell.map(relist)));
            let sql = "UPDATE counterplay_rooms SET summary = $2, line = $3 WHERE id = $1";
            transaction.query(sql, vec![text(room), summary, line]).await?;
        }
        let sql = "DELETE FROM counterplay_seats WHERE room = $1 AND player = $2";
        transaction.query(sql, vec![text(room), Value::Text(player.map(str::to_owned))]).await?;
        if self.peers.is_some() {
            // It comes from no server, so that this one hears it too.
            let grown = Notification::Grown(vec![room.to_owned()]);
            transaction.query(peers::NOTIFY, peers::payload(0, &grown)).await?;
        }
        transaction.commit().await.map(|()| true)
    }

    pub(crate) async fn delete_ratings(&self, player: &str) -> Outcome<()> {
        let sql = "DELETE FROM counterplay_ratings WHERE player = $1";
        self.writer.in_turn(self.database.query(sql, vec![text(player)])).await.map(drop)
    }

    /// Empties SQLite's write-ahead log, which has earlier copies of what was deleted.
    pub(crate) async fn drop_old_pages(&self) -> Outcome<()> {
        if self.peers.is_none() {
            let checkpoint = self.database.query("PRAGMA wal_checkpoint(TRUNCATE)", vec![]);
            self.writer.in_turn(checkpoint).await?;
        }
        Ok(())
    }
}
