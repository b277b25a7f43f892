//! Keeping two runs from writing one file.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use counterplay_core::Result;
use same_file::Handle;

use crate::io_error;
use crate::write::target_of;

/// The sole right to replace a file, until this is dropped or the process ends.
///
/// An atomic write puts a new file in the old one's place, and a lock on the file itself would go
/// with the old one. So the lock is on a hidden file beside it.
#[derive(Debug)]
pub struct WriteLock {
    path: PathBuf,
    held: Handle,
}

impl WriteLock {
    /// Locks the file that `path` leads to, which need not exist. Fails at once if it is locked.
    pub fn take(path: &Path) -> Result<WriteLock> {
        let target = target_of(path);
        // A hash keeps the name within the file system's limit, however long the file's own is.
        let name = counterplay_core::hash_of(&target.file_name());
        let beside = target.with_file_name(format!(".counterplay-{name:016x}.lock"));
        let held = lock(&beside).map_err(|error| io_error("write", path, &error))?;
        Ok(WriteLock { path: beside, held })
    }
}

fn lock(path: &Path) -> io::Result<Handle> {
    loop {
        // Windows cannot lock a file that is open for appending alone.
        let file = File::options().read(true).append(true).create(true).open(path)?;
        try_lock(&file)?;
        let held = Handle::from_file(file)?;
        // The last holder may have removed the file between our opening and our locking it.
        if Handle::from_path(path).is_ok_and(|present| present == held) {
            return Ok(held);
        }
    }
}

pub(crate) fn try_lock(file: &File) -> io::Result<()> {
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(io::Error::other("another run is using it")),
        // A file system without locks is no reason to refuse.
        _ => Ok(()),
    }
}

impl Drop for WriteLock {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        // Closing is not enough while a child process that is just starting shares the handle.
        let _ = self.held.as_file().unlock();
    }
}
