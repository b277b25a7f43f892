//! What the store needs of a database, so that all its statements are written and compiled once.
//!
//! The drivers are used directly, and not through `sqlx`, which would add dozens of crates to every
//! build.

use std::time::Duration;

use futures_util::future::BoxFuture;

use crate::refusal::{Code, Refusal};

/// How long the database may take over anything.
pub(super) const TIMEOUT: Duration = Duration::from_secs(5);

/// What a database is opened for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Access {
    /// It is made if it is not there.
    Serve,
    Edit,
    /// A server may be using it, even if it is a file.
    Read,
}

pub(super) trait Driver: Send + Sync {
    fn connect(&self) -> BoxFuture<'_, DbResult<Box<dyn Connection>>>;

    /// Whether it lies across a network: other servers may use it, and a connection may fall silent
    /// without closing.
    fn is_shared(&self) -> bool;

    fn is_disk_full(&self) -> bool {
        false
    }

    /// Called once every connection is closed.
    fn close(&self) -> DbResult<()> {
        Ok(())
    }
}

/// Dropping it closes it, and rolls back its transaction.
pub(super) trait Connection: Send {
    /// Runs one statement, whose parameters are `$1`, `$2` and so on.
    fn query<'a>(&'a mut self, sql: &'a str, values: Row) -> BoxFuture<'a, DbResult<Vec<Row>>>;

    /// The next payload after a `LISTEN`, unless the connection is lost.
    fn notification(&mut self) -> BoxFuture<'_, Option<String>> {
        Box::pin(async { None })
    }
}

pub(super) type Row = Vec<Value>;

/// A parameter or a column. PostgreSQL must be told the type even of a null.
#[derive(Debug, PartialEq)]
pub(super) enum Value {
    Int(Option<i64>),
    Text(Option<String>),
}

impl Value {
    pub(super) fn into_int(self) -> Option<i64> {
        if let Value::Int(number) = self { number } else { None }
    }

    pub(super) fn into_text(self) -> Option<String> {
        if let Value::Text(text) = self { text } else { None }
    }
}

pub(super) fn int(number: i64) -> Value {
    Value::Int(Some(number))
}

pub(super) fn text(text: &str) -> Value {
    Value::Text(Some(text.to_owned()))
}

pub(super) type DbResult<T> = Result<T, DbError>;

#[derive(Debug)]
pub(super) enum DbError {
    Closed,
    Failed(String),
}

impl DbError {
    pub(super) fn because(why: &str) -> DbError {
        DbError::Failed(why.to_owned())
    }

    pub(super) fn cause(&self) -> &str {
        if let DbError::Failed(why) = self { why } else { "the server is stopping" }
    }
}

impl<E: std::error::Error> From<E> for DbError {
    fn from(error: E) -> DbError {
        DbError::Failed(error.to_string())
    }
}

impl From<DbError> for Refusal {
    fn from(error: DbError) -> Refusal {
        match error {
            DbError::Closed => Code::Unavailable.because(error.cause()),
            DbError::Failed(why) => Refusal::fault("the database failed", why),
        }
    }
}

pub(super) async fn within<T>(
    limit: Duration,
    work: impl Future<Output = DbResult<T>>,
) -> DbResult<T> {
    let answer = tokio::time::timeout(limit, work).await;
    answer.map_err(|_| DbError::because("it did not answer in time"))?
}
