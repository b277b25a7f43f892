//! What a rule program may reach from the command line.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Instant, SystemTime};

use counterplay::Encoding;
use counterplay::files::{read_text, write_atomically};
use counterplay::rules::{Error, Host};

use crate::console::{BAD, Console};
use crate::input;

pub(super) const LARGEST_FILE: u64 = 64 << 20;
/// A program that has gone on after so many errors stops at the next.
const MOST_ERRORS: usize = 100;

/// Whether the program has left its last line of output unfinished.
#[derive(Clone, Default)]
pub(super) struct OpenLine(Arc<AtomicBool>);

impl OpenLine {
    /// Ends that line, so that the command's own words do not run on from it.
    pub(super) fn end(&self, console: &Console) -> counterplay::Result<()> {
        if self.0.swap(false, Relaxed) { console.line("") } else { Ok(()) }
    }
}

/// The errors after which the program has gone on. They have been printed.
#[derive(Clone, Default)]
pub(super) struct Reported(Arc<Mutex<Vec<Error>>>);

impl Reported {
    /// Gives the first, and forgets them all.
    pub(super) fn take(&self) -> Option<Error> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..).next()
    }

    /// Says whether there was room.
    fn add(&self, error: &Error) -> bool {
        let mut errors = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let has_room = errors.len() < MOST_ERRORS;
        errors.extend(has_room.then(|| error.clone()));
        has_room
    }
}

pub(super) struct Terminal {
    pub(super) reported: Reported,
    pub(super) open_line: OpenLine,
    /// Whether output goes straight to standard output.
    pub(super) prints: bool,
    /// Where `load` and `load-facts` look, in order. They may not leave these without permission.
    pub(super) folders: Vec<PathBuf>,
    pub(super) encoding: Option<Encoding>,
    pub(super) allows_files: bool,
    pub(super) allows_system: bool,
    pub(super) began: Instant,
}

impl Terminal {
    fn check_files(&self, path: &str) -> Result<(), String> {
        let refusal = || format!("rules may not touch `{path}` without --allow-files");
        self.allows_files.then_some(()).ok_or_else(refusal)
    }
}

/// Adds all of `text` to a file, or none of it.
fn append_whole(path: &str, text: &str) -> io::Result<()> {
    let mut file = fs::File::options().append(true).create(true).open(path)?;
    let length = file.metadata()?.len();
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(length)))
}

impl Host for Terminal {
    fn print(&mut self, text: &str) -> Result<bool, String> {
        if !text.is_empty() {
            self.open_line.0.store(!text.ends_with('\n'), Relaxed);
        }
        if self.prints
            && let Err(error) = io::stdout().write_all(text.as_bytes())
            // The program may have files still to write after its reader has gone.
            && !(self.allows_files && error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Err(format!("cannot print: {error}"));
        }
        Ok(self.prints)
    }

    fn read_line(&mut self) -> Option<String> {
        let _ = io::stdout().flush();
        input::read_line(self.encoding).ok()??.ok()
    }

    fn read_source(&mut self, path: &str) -> Result<String, String> {
        let found = self.folders.iter().find_map(|folder| fs::canonicalize(folder.join(path)).ok());
        let found =
            found.ok_or_else(|| format!("there is no file `{path}` here or beside the program"))?;
        let within = |folder: &PathBuf| {
            fs::canonicalize(folder).is_ok_and(|folder| found.starts_with(folder))
        };
        if !self.folders.iter().any(within) {
            self.check_files(path)?;
        }
        read_text(&found, LARGEST_FILE, self.encoding).map_err(|error| error.to_string())
    }

    fn read_file(&mut self, path: &str) -> Result<String, String> {
        self.check_files(path)?;
        read_text(Path::new(path), LARGEST_FILE, self.encoding).map_err(|error| error.to_string())
    }

    fn write_file(&mut self, path: &str, text: &str, append: bool) -> Result<(), String> {
        self.check_files(path)?;
        if append {
            return append_whole(path, text)
                .map_err(|error| format!("cannot write `{path}`: {error}"));
        }
        write_atomically(Path::new(path), text).map_err(|error| error.to_string())
    }

    fn has_file(&mut self, path: &str) -> bool {
        // Without leave, a program must not learn which files there are.
        !self.allows_files || Path::new(path).is_file()
    }

    fn move_file(&mut self, path: &str, new_path: Option<&str>) -> Result<bool, String> {
        self.check_files(path)?;
        Ok(new_path.map_or_else(|| fs::remove_file(path), |new| fs::rename(path, new)).is_ok())
    }

    fn report(&mut self, error: &Error) -> bool {
        if !self.reported.add(error) {
            return false;
        }
        let _ = io::stdout().flush();
        // The program's own line stays as it is, and on a terminal the error starts below it.
        let gap = if self.prints && self.open_line.0.load(Relaxed) { "\n" } else { "" };
        let _ = writeln!(anstream::stderr(), "{gap}{BAD}error:{BAD:#} {error}");
        true
    }

    fn date(&mut self) -> u64 {
        SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs())
    }

    fn time(&mut self) -> f64 {
        self.began.elapsed().as_secs_f64()
    }

    fn system(&mut self, command: &str) -> Result<i64, String> {
        if !self.allows_system {
            return Err("rules may not start programs without --allow-system".into());
        }
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
        let _ = io::stdout().flush();
        // Under --json, standard output holds nothing else.
        let output = if self.prints { Stdio::inherit() } else { io::stderr().into() };
        let status = Command::new(shell).args([flag, command]).stdout(output).status();
        status.map(|status| status.code().map_or(-1, i64::from)).map_err(|error| error.to_string())
    }
}
