//! The PostgreSQL driver.

use std::error::Error;
use std::future::poll_fn;
use std::{env, fs};

use futures_util::future::BoxFuture;
use tokio::sync::mpsc;
use tokio::task::JoinHandle;
use tokio_postgres::config::{Host, SslMode};
use tokio_postgres::types::{ToSql, Type};
use tokio_postgres::{AsyncMessage, Client, Config};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::driver::{Connection, DbError, DbResult, Driver, Row, TIMEOUT, Value, within};
use super::sslmode;

/// Of the settings of `synchronous_commit`, only `off` acknowledges a commit that is not yet on
/// disk. The timeouts free the locks of a connection that we have given up, or of a frozen server,
/// before others give up waiting for them.
const SETTINGS: &str = "SELECT set_config('idle_in_transaction_session_timeout', '3s', false), \
    set_config('statement_timeout', '10s', false), \
    CASE current_setting('synchronous_commit') \
    WHEN 'off' THEN set_config('synchronous_commit', 'on', false) END";

const POOLED: &str = "it is behind a pooler such as PgBouncer in transaction mode, which breaks \
    the LISTEN by which servers hear of moves; use pool_mode = session, or the database's own port";

struct Postgres {
    config: Config,
    tls: MakeRustlsConnect,
}

struct Session {
    client: Client,
    notifications: mpsc::UnboundedReceiver<String>,
    /// Owns the socket.
    task: JoinHandle<()>,
}

/// Takes a URL from after its scheme. What that leaves out comes from the usual variables.
pub(super) async fn open(address: &str) -> DbResult<Box<dyn Driver>> {
    let mut address = with_port(address);
    let (mode, tls) = sslmode::take(&mut address)?;
    let mut config: Config = format!("postgres://{address}").parse().map_err(with_cause)?;
    config.ssl_mode(mode);
    if config.get_hosts().is_empty() && config.get_hostaddrs().is_empty() {
        config.host(env::var("PGHOST").unwrap_or("localhost".to_owned()));
    }
    if let (None, Ok(user)) = (config.get_user(), env::var("PGUSER")) {
        config.user(user);
    }
    if let (None, Ok(password)) = (config.get_password(), env::var("PGPASSWORD")) {
        config.password(password);
    }
    if let (None, Ok(name)) = (config.get_dbname(), env::var("PGDATABASE")) {
        config.dbname(name);
    }
    if let (None, Some(password)) = (config.get_password(), stored_password(&config)) {
        config.password(password);
    }
    let driver = Postgres { config, tls };
    // Before any settings are made, which a pooler would pass on to other programs.
    within(2 * TIMEOUT, driver.require_own_sessions()).await?;
    Ok(Box::new(driver))
}

/// The parser gives a host with no port 5432 for good, so `PGPORT` has to go into the text.
fn with_port(address: &str) -> String {
    let after_user = &address[address.find('@').map_or(0, |at| at + 1)..];
    let (host, rest) = after_user.split_at(after_user.find(['/', '?']).unwrap_or(after_user.len()));
    let has_port = host.rfind(':') > host.rfind(']') || rest.contains("port=");
    let Some(port) = env::var("PGPORT").ok().filter(|_| !has_port) else { return address.into() };
    match host {
        "" => format!("{address}{}port={port}", if rest.contains('?') { '&' } else { '?' }),
        _ => format!("{}:{port}{rest}", &address[..address.len() - rest.len()]),
    }
}

/// From the first line of PostgreSQL's password file that fits: `host:port:database:user:password`.
fn stored_password(config: &Config) -> Option<String> {
    let usual = || env::home_dir().map(|home| home.join(".pgpass"));
    let text =
        fs::read_to_string(env::var_os("PGPASSFILE").map(Into::into).or_else(usual)?).ok()?;
    let host =
        if let Some(Host::Tcp(name)) = config.get_hosts().first() { name } else { "localhost" };
    let port = config.get_ports().first().unwrap_or(&5432).to_string();
    let user = config.get_user().map(str::to_owned).or(env::var("USER").ok())?;
    text.lines().find_map(|line| {
        let line = line.replace(r"\\", "\0").replace(r"\:", "\n");
        let mut fields = line.split(':').map(|field| field.replace('\n', ":").replace('\0', r"\"));
        let wanted = [host, &port, config.get_dbname().unwrap_or(&user), &user];
        let fits = |wanted| fields.next().is_some_and(|field| field == "*" || field == wanted);
        wanted.into_iter().all(fits).then(|| fields.next())?
    })
}

impl Postgres {
    async fn session(&self) -> DbResult<Session> {
        let mut connected = self.config.connect(self.tls.clone()).await;
        if self.config.get_ssl_mode() == SslMode::Prefer
            && connected.as_ref().is_err_and(|error| error.to_string().contains("TLS"))
        {
            let mut plain = self.config.clone();
            connected = plain.ssl_mode(SslMode::Disable).connect(self.tls.clone()).await;
        }
        let (client, mut socket) = connected.map_err(with_cause)?;
        let (sender, notifications) = mpsc::unbounded_channel();
        let task = tokio::spawn(async move {
            while let Some(Ok(message)) = poll_fn(|context| socket.poll_message(context)).await {
                if let AsyncMessage::Notification(notification) = message {
                    let _ = sender.send(notification.payload().to_owned());
                }
            }
        });
        Ok(Session { client, notifications, task })
    }

    /// A pooler shows in that two connections share a backend, or that one has two.
    async fn require_own_sessions(&self) -> DbResult<()> {
        let backend = "SELECT pg_backend_pid()::BIGINT";
        let (mut one, mut other) = (self.session().await?, self.session().await?);
        let first = one.query(backend, vec![]).await?;
        other.query("BEGIN", vec![]).await?;
        let is_pooled = other.query(backend, vec![]).await? == first
            || one.query(backend, vec![]).await? != first;
        other.query("COMMIT", vec![]).await?;
        if is_pooled { Err(DbError::because(POOLED)) } else { Ok(()) }
    }
}

impl Driver for Postgres {
    fn connect(&self) -> BoxFuture<'_, DbResult<Box<dyn Connection>>> {
        Box::pin(async {
            let mut session: Box<dyn Connection> = Box::new(self.session().await?);
            session.query(SETTINGS, vec![]).await.map(|_| session)
        })
    }

    fn is_shared(&self) -> bool {
        true
    }
}

impl Connection for Session {
    fn query<'a>(&'a mut self, sql: &'a str, values: Row) -> BoxFuture<'a, DbResult<Vec<Row>>> {
        Box::pin(async move {
            let parameters: Vec<_> = values.iter().map(parameter).collect();
            let rows = self.client.query_typed(sql, &parameters).await.map_err(with_cause)?;
            rows.iter().map(|row| (0..row.len()).map(|at| column(row, at)).collect()).collect()
        })
    }

    fn notification(&mut self) -> BoxFuture<'_, Option<String>> {
        Box::pin(self.notifications.recv())
    }
}

/// By itself the task would wait for ever for the answers that a silent connection owes.
impl Drop for Session {
    fn drop(&mut self) {
        self.task.abort();
    }
}

fn parameter(value: &Value) -> (&(dyn ToSql + Sync), Type) {
    match value {
        Value::Int(number) => (number, Type::INT8),
        Value::Text(text) => (text, Type::TEXT),
    }
}

/// No statement of ours reads a column of any other type.
fn column(row: &tokio_postgres::Row, at: usize) -> DbResult<Value> {
    Ok(match *row.columns()[at].type_() {
        Type::INT8 => Value::Int(row.try_get(at)?),
        Type::TEXT => Value::Text(row.try_get(at)?),
        _ => Value::Text(None),
    })
}

/// An error's own text names only its kind.
fn with_cause(error: tokio_postgres::Error) -> DbError {
    DbError::Failed(error.source().map_or(error.to_string(), |cause| format!("{error}: {cause}")))
}
