//! The tables, as numbered migrations. A released migration never changes; add another. Every name
//! begins with `counterplay_`, since the database may be another program's too.

use std::time::Duration;

use super::database::{Database, Lease};
use super::driver::{Access, DbError, DbResult, Value, int, text};

const LONGEST_MIGRATION: Duration = Duration::from_secs(600);

const HISTORY: &str = "CREATE TABLE IF NOT EXISTS counterplay_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL
)";

/// Each is valid in both SQLite and PostgreSQL.
const MIGRATIONS: [(&str, &str); 2] = [
    (
        "rooms and their logs",
        "CREATE TABLE counterplay_entries (
            room TEXT NOT NULL,
            number BIGINT NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (room, number)
        );
        CREATE TABLE counterplay_rooms (
            id TEXT PRIMARY KEY,
            kind TEXT NOT NULL,
            phase TEXT NOT NULL,
            summary TEXT,
            wake BIGINT,
            touched BIGINT NOT NULL
        );
        CREATE TABLE counterplay_pulses (kind TEXT PRIMARY KEY, moment BIGINT NOT NULL);",
    ),
    (
        "players and their ratings",
        "ALTER TABLE counterplay_rooms ADD COLUMN lapses BIGINT;
        ALTER TABLE counterplay_rooms ADD COLUMN hosted BIGINT;
        ALTER TABLE counterplay_rooms ADD COLUMN line TEXT;
        ALTER TABLE counterplay_rooms ADD COLUMN score TEXT;
        ALTER TABLE counterplay_rooms ADD COLUMN score_due BIGINT;
        ALTER TABLE counterplay_rooms ADD COLUMN rated TEXT;
        CREATE INDEX counterplay_rooms_by_phase ON counterplay_rooms (kind, phase, touched);
        CREATE INDEX counterplay_rooms_by_wake ON counterplay_rooms (kind, wake)
            WHERE wake IS NOT NULL;
        CREATE INDEX counterplay_rooms_by_lapse ON counterplay_rooms (kind, lapses)
            WHERE lapses IS NOT NULL;
        CREATE INDEX counterplay_rooms_to_rate ON counterplay_rooms (score_due)
            WHERE score_due IS NOT NULL AND rated IS NULL;
        CREATE TABLE counterplay_seats (
            player TEXT NOT NULL,
            room TEXT NOT NULL,
            seats TEXT NOT NULL,
            PRIMARY KEY (player, room)
        );
        CREATE INDEX counterplay_seats_by_room ON counterplay_seats (room);
        CREATE TABLE counterplay_ratings (
            player TEXT NOT NULL,
            game TEXT NOT NULL,
            body TEXT NOT NULL,
            PRIMARY KEY (player, game)
        );",
    ),
];

/// Version 1 had no prefix, and kept its history in the table of the library `sqlx`. This stands
/// for its migration. The row that it adds makes that version refuse the database.
const PREFIX_VERSION_1: &str = "DROP INDEX rooms_by_phase;
    DROP INDEX rooms_by_wake;
    ALTER TABLE entries RENAME TO counterplay_entries;
    ALTER TABLE rooms RENAME TO counterplay_rooms;
    ALTER TABLE pulses RENAME TO counterplay_pulses;
    INSERT INTO _sqlx_migrations
        SELECT 2, 'see counterplay_migrations', CURRENT_TIMESTAMP, TRUE, checksum, 0
        FROM _sqlx_migrations WHERE version = 1 ON CONFLICT DO NOTHING;";

/// Runs the migrations that the database lacks, in one transaction. Returns false if it lacks some
/// and was opened only to be read.
pub(super) async fn migrate(database: &Database, access: Access) -> DbResult<bool> {
    let is_shared = database.driver.is_shared();
    let mut transaction = database.begin().await?;
    transaction.limit = transaction.limit.max(LONGEST_MIGRATION);
    if is_shared {
        transaction.query("SET LOCAL statement_timeout = 0", vec![]).await?;
        // Servers that start together take turns. Any number will do that all of them use.
        transaction.query("SELECT pg_advisory_xact_lock(7402351196)", vec![]).await?;
    }
    let sql = "SELECT MAX(version) FROM counterplay_migrations";
    let done = number_in(&mut transaction, is_shared, "counterplay_migrations", sql).await?;
    let sql = "SELECT COUNT(*) FROM _sqlx_migrations \
               WHERE version = 1 AND description = 'rooms and their logs'";
    let is_unprefixed =
        done == 0 && number_in(&mut transaction, is_shared, "_sqlx_migrations", sql).await? > 0;
    if done > MIGRATIONS.len() {
        return Err(DbError::because("a later version of counterplay wrote it"));
    } else if done == 0 && !is_unprefixed && access != Access::Serve {
        return Err(DbError::because("no server has used it"));
    } else if done == MIGRATIONS.len() || access == Access::Read {
        return transaction.commit().await.map(|()| done == MIGRATIONS.len());
    }
    transaction.query(HISTORY, vec![]).await?;
    for (version, (about, sql)) in (1..).zip(MIGRATIONS).skip(done) {
        let sql = if version == 1 && is_unprefixed { PREFIX_VERSION_1 } else { sql };
        for statement in sql.split_terminator(';') {
            transaction.query(statement, vec![]).await?;
        }
        let note = "INSERT INTO counterplay_migrations VALUES ($1, $2)";
        transaction.query(note, vec![int(version), text(about)]).await?;
    }
    transaction.commit().await.map(|()| true)
}

/// What `sql` counts in a table, or 0 if there is no such table.
async fn number_in(
    transaction: &mut Lease<'_>,
    is_postgres: bool,
    table: &str,
    sql: &str,
) -> DbResult<usize> {
    let exists = match is_postgres {
        true => "SELECT 1 WHERE has_table_privilege(to_regclass($1), 'SELECT')",
        false => "SELECT 1 FROM sqlite_master WHERE name = $1",
    };
    if transaction.query(exists, vec![text(table)]).await?.is_empty() {
        return Ok(0);
    }
    let rows = transaction.query(sql, vec![]).await?;
    Ok(rows.into_iter().flatten().find_map(Value::into_int).unwrap_or(0) as usize)
}
