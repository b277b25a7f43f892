//! `db`: looking after a server's database.

use std::path::{Path, PathBuf};

use counterplay::Result;
use counterplay_server::{Settings, back_up, delete_player};
use serde_json::json;

use crate::console::{Console, Exit};
use crate::outputs::Kind;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(subcommand)]
    job: Job,
    /// A SQLite file, or a postgres:// URL
    #[arg(long, global = true, value_name = "PATH_OR_URL")]
    #[arg(default_value_t = Settings::default().database)]
    db: String,
}

#[derive(clap::Subcommand)]
enum Job {
    /// Copy a SQLite database, even while a server uses it
    Backup {
        /// Where the copy goes
        copy: PathBuf,
    },
    /// Delete a person's data for good, from every match that is known to be theirs
    DeletePlayer {
        /// The link or the id of one of their matches
        #[arg(value_name = "MATCH")]
        link: String,
        /// Their seat in it, from 0
        #[arg(long, value_name = "N")]
        seat: usize,
    },
}

pub(crate) fn run(Args { job, db }: &Args, console: &Console) -> Result<Exit> {
    match job {
        Job::Backup { copy } => {
            // Nothing tells an earlier copy from a database that is in use.
            let kind = Kind::Unless(&|_| Some("is there already"));
            console.claim_file(copy, kind, &[Path::new(db)])?;
            back_up(db, copy)?;
            console.tell(&json!({"backup": copy}), format!("Copied to {}", copy.display()))?;
        }
        Job::DeletePlayer { link, seat } => {
            let path = link.split('#').next().unwrap_or_default().trim_end_matches('/');
            let matches = delete_player(db, path.rsplit('/').next().unwrap_or(path), *seat)?;
            let text = format!("Deleted the player from: {}", matches.join(", "));
            console.tell(&json!({"matches": matches}), text)?;
        }
    }
    Ok(Exit::Done)
}
