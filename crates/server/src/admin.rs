//! What an operator does to a server's database.

use std::path::Path;

use counterplay_core::Result;

use crate::accounts;
use crate::store::{self, Access, with_store};

/// Copies a SQLite database as it stands at one moment, even while a server writes to it. A file
/// at `copy` is replaced once the copy is whole.
pub fn back_up(database: &str, copy: &Path) -> Result<()> {
    store::back_up(database, copy)
}

/// Deletes the data of the person in a seat of a match, and returns the ids of the matches that
/// this changed or deleted. No server may be using a SQLite file.
pub fn delete_player(database: &str, id: &str, seat: usize) -> Result<Vec<String>> {
    with_store(database, Access::Edit, async |store| accounts::erase_seat(store, id, seat).await)
}
