//! The SQLite driver: keeping other servers out of the file, and leaving it whole.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use futures_util::future::BoxFuture;
use rusqlite::types::{self, ValueRef};
use rusqlite::{OpenFlags, params_from_iter};
use tokio::task::spawn_blocking;

use super::driver::{Access, Connection, DbError, DbResult, Driver, Row, TIMEOUT, Value, text};

const SMALLEST_PAGE: u64 = 512;

struct Sqlite {
    path: PathBuf,
    /// Open until the end. It holds SQLite's own lock, and keeps the WAL while others come and go.
    anchor: Mutex<Option<rusqlite::Connection>>,
    /// Keeps servers out.
    _lock: Option<File>,
}

pub(super) fn open(path: &str, access: Access) -> DbResult<Box<dyn Driver>> {
    if path.is_empty() || path == ":memory:" || path.starts_with("file:") {
        return Err(DbError::because("matches are kept in a file, so give its path"));
    } else if access == Access::Serve && !Path::new(path).exists() {
        // A link to a file that is yet to be made has no canonical path.
        File::options().append(true).create(true).open(path)?;
    }
    let path = fs::canonicalize(path)?;
    // SQLite takes a file of one byte for an empty one, and would write over it.
    if (1..SMALLEST_PAGE).contains(&path.metadata()?.len()) {
        return Err(DbError::because("file is not a database"));
    }
    let in_use = DbError::because(match access {
        Access::Serve => "another server is using it; only PostgreSQL can be shared",
        _ => "a server is using it; stop that first",
    });
    let _lock = if access == Access::Read { None } else { Some(lock(&path)?.ok_or(in_use)?) };
    let anchor = connect(&path)?;
    // The mode is stored in the file, which so far may be anybody's.
    if access == Access::Serve {
        run(&anchor, "PRAGMA journal_mode = WAL", vec![])?;
    }
    // A connection takes its lock at its first read.
    run(&anchor, "SELECT COUNT(*) FROM sqlite_master", vec![])?;
    Ok(Box::new(Sqlite { path, anchor: Mutex::new(Some(anchor)), _lock }))
}

pub(super) fn back_up(path: &str, copy: &Path) -> DbResult<()> {
    let (path, mut draft) = (fs::canonicalize(path)?, copy.as_os_str().to_owned());
    if counterplay_files::is_same_file(copy, &path) {
        return Err(DbError::because("the copy would replace it"));
    } else if counterplay_files::is_stream(copy) {
        return Err(DbError::because("the copy must be a file"));
    }
    draft.push(format!(".{}.part", std::process::id()));
    let write = || {
        // Whoever may not read the database may not read its copy.
        File::create(&draft)?.set_permissions(path.metadata()?.permissions())?;
        let name =
            draft.to_str().ok_or_else(|| DbError::because("the copy's name is not UTF-8"))?;
        run(&connect(&path)?, "VACUUM INTO ?1", vec![text(name)])?;
        File::options().write(true).open(&draft)?.sync_all()?;
        Ok(fs::rename(&draft, copy)?)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))
}

impl Driver for Sqlite {
    fn connect(&self) -> BoxFuture<'_, DbResult<Box<dyn Connection>>> {
        let path = self.path.clone();
        Box::pin(async {
            let connection = spawn_blocking(move || connect(&path)).await??;
            Ok(Box::new(Arc::new(Mutex::new(connection))) as Box<dyn Connection>)
        })
    }

    fn is_shared(&self) -> bool {
        false
    }

    /// Writes go on for a while on a full disk, in the room that the WAL already has.
    #[cfg(unix)]
    fn is_disk_full(&self) -> bool {
        rustix::fs::statvfs(&self.path).is_ok_and(|disk| disk.f_blocks > 0 && disk.f_bavail == 0)
    }

    /// Checkpoints the WAL, so that the one file holds everything. By itself SQLite does that only
    /// if the connection that closes finds no other, of this program or any.
    fn close(&self) -> DbResult<()> {
        let Some(last) = self.anchor.lock()?.take() else { return Ok(()) };
        run(&last, "PRAGMA wal_checkpoint(TRUNCATE)", vec![])?;
        last.close().map_err(|(_, error)| error.into())
    }
}

impl Connection for Arc<Mutex<rusqlite::Connection>> {
    fn query<'a>(&'a mut self, sql: &'a str, values: Row) -> BoxFuture<'a, DbResult<Vec<Row>>> {
        let (connection, sql) = (Arc::clone(self), sql.replace('$', "?"));
        Box::pin(async { spawn_blocking(move || run(&*connection.lock()?, &sql, values)).await? })
    }
}

fn connect(path: &Path) -> DbResult<rusqlite::Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = rusqlite::Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(TIMEOUT)?;
    run(&connection, "PRAGMA synchronous = FULL", vec![])?;
    // What is deleted is overwritten, and not left in the free pages.
    run(&connection, "PRAGMA secure_delete = ON", vec![])?;
    // On macOS, a plain fsync leaves the data in the drive's cache.
    run(&connection, "PRAGMA fullfsync = ON", vec![]).map(|_| connection)
}

fn run(connection: &rusqlite::Connection, sql: &str, values: Row) -> DbResult<Vec<Row>> {
    let parameters = values.into_iter().map(|value| match value {
        Value::Int(number) => types::Value::from(number),
        Value::Text(text) => text.into(),
    });
    let column = |row: &rusqlite::Row, at: usize| match row.get_ref(at)? {
        ValueRef::Integer(number) => Ok(Value::Int(Some(number))),
        _ => row.get(at).map(Value::Text),
    };
    let mut statement = connection.prepare(sql)?;
    let width = statement.column_count();
    let read = |row: &rusqlite::Row| (0..width).map(|at| column(row, at)).collect();
    Ok(statement.query_map(params_from_iter(parameters), read)?.collect::<Result<_, _>>()?)
}

/// Nothing, if a server has it.
fn lock(database: &Path) -> std::io::Result<Option<File>> {
    let mut name = PathBuf::from(database).into_os_string();
    name.push("-lock");
    let lock = File::create(name)?;
    let is_taken = matches!(lock.try_lock(), Err(TryLockError::WouldBlock));
    Ok((!is_taken && !is_open_by_another_name(database)?).then_some(lock))
}

/// Each hard link has a lock file and a WAL of its own, but SQLite's lock on the database is shared.
#[cfg(unix)]
fn is_open_by_another_name(database: &Path) -> std::io::Result<bool> {
    use rustix::process::{Flock, FlockType, fcntl_getlk};
    use std::os::unix::fs::MetadataExt;
    let whole = Flock::from(FlockType::WriteLock);
    Ok(database.metadata()?.nlink() > 1 && fcntl_getlk(File::open(database)?, &whole)?.is_some())
}

#[cfg(not(unix))]
fn is_open_by_another_name(_: &Path) -> std::io::Result<bool> {
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::driver::int;

    /// Versions before 3.51.3 can corrupt a WAL as it resets.
    #[tokio::test]
    async fn it_has_the_wal_reset_fix_and_flushes_fully() {
        assert!(rusqlite::version_number() >= 3_051_003);
        let folder = tempfile::tempdir().unwrap();
        let driver = open(folder.path().join("rooms.db").to_str().unwrap(), Access::Serve).unwrap();
        let mut connection = driver.connect().await.unwrap();
        for (pragma, value) in [("PRAGMA fullfsync", 1), ("PRAGMA synchronous", 2)] {
            assert_eq!(connection.query(pragma, vec![]).await.unwrap(), [[int(value)]], "{pragma}");
        }
    }
}
