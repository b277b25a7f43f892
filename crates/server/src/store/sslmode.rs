//! PostgreSQL's `sslmode` and `sslrootcert`, with the meanings that `libpq` gives them.

use std::env;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;
use tokio_postgres::config::SslMode;
use tokio_postgres_rustls::MakeRustlsConnect;

use super::driver::{DbError, DbResult};
use crate::tls::{self, Trust};

/// Takes both out of a URL, whose parser knows only some of the modes.
pub(super) fn take(address: &mut String) -> DbResult<(SslMode, MakeRustlsConnect)> {
    let mode = take_parameter(address, "sslmode").or(env::var("PGSSLMODE").ok());
    let root = take_parameter(address, "sslrootcert").or(env::var("PGSSLROOTCERT").ok());
    let is_system = root.as_deref() == Some("system");
    let usual = || Some(env::home_dir()?.join(".postgresql/root.crt")).filter(|file| file.exists());
    let file = root.filter(|_| !is_system).map(PathBuf::from);
    let file = file.or_else(|| usual().filter(|_| !is_system));
    let mode = mode.as_deref().unwrap_or(if is_system { "verify-full" } else { "prefer" });
    let (mode, trust) = match (mode, file) {
        ("verify-full", Some(file)) => (SslMode::Require, Trust::File { file, checks_name: true }),
        ("verify-full", None) => (SslMode::Require, Trust::System),
        _ if is_system => return Err(DbError::because("sslrootcert=system takes verify-full")),
        ("require" | "verify-ca", Some(file)) => {
            (SslMode::Require, Trust::File { file, checks_name: false })
        }
        ("verify-ca", None) => return Err(DbError::because("verify-ca takes an sslrootcert")),
        ("require", None) => (SslMode::Require, Trust::Anybody),
        ("prefer" | "allow", _) => (SslMode::Prefer, Trust::Anybody),
        ("disable", _) => (SslMode::Disable, Trust::Anybody),
        _ => {
            let why = "sslmode is disable, allow, prefer, require, verify-ca or verify-full";
            return Err(DbError::because(why));
        }
    };
    let mut config = tls::client(&trust).map_err(DbError::Failed)?;
    // A direct handshake, with `sslnegotiation=direct`, is refused without it.
    config.alpn_protocols = vec![b"postgresql".to_vec()];
    Ok((mode, MakeRustlsConnect::new(config)))
}

fn take_parameter(address: &mut String, name: &str) -> Option<String> {
    // A password may hold a question mark.
    let after_user = address.find('@').unwrap_or(0);
    let query = address.split_off(after_user + address[after_user..].find('?')?);
    let (taken, kept): (Vec<_>, Vec<_>) =
        query[1..].split('&').partition(|pair| pair.split('=').next() == Some(name));
    if !kept.is_empty() {
        *address += &format!("?{}", kept.join("&"));
    }
    Some(percent_decode_str(taken.last()?.split_once('=')?.1).decode_utf8_lossy().into_owned())
}
