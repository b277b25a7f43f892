//! The engine's only way to the world outside it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{Error, Result};

/// What a program may do outside the engine. By default it may do nothing: its output waits for
/// [`Engine::take_output`](crate::Engine::take_output), its input is empty, and files and programs
/// are refused.
pub trait Host: Send {
    /// Takes printed text, and says so; or leaves it to the engine's buffer.
    fn print(&mut self, _text: &str) -> Result<bool, String> {
        Ok(false)
    }

    /// The next line for `read` and `readline`, without its line end.
    fn read_line(&mut self) -> Option<String> {
        None
    }

    /// The text of a file of constructs or facts, for `load` and `load-facts`.
    fn read_source(&mut self, path: &str) -> Result<String, String> {
        self.read_file(path)
    }

    /// The text of any file, for `open`.
    fn read_file(&mut self, _path: &str) -> Result<String, String> {
        Err("the host does not allow rules to read files".into())
    }

    /// Replaces or extends a file, for `save-facts`, `open` and `close`.
    fn write_file(&mut self, _path: &str, _text: &str, _append: bool) -> Result<(), String> {
        Err("the host does not allow rules to write files".into())
    }

    /// Whether there is a file to read. If there is none, `open` gives `FALSE` and no error.
    fn has_file(&mut self, _path: &str) -> bool {
        true
    }

    /// Gives a file a new path for `rename`, or none for `remove`, and says whether that worked.
    fn move_file(&mut self, _path: &str, _new_path: Option<&str>) -> Result<bool, String> {
        Err("the host does not allow rules to rename or remove files".into())
    }

    /// Takes an error after which CLIPS goes on, such as that of one command in a batch file, and
    /// says so; or leaves it to end the work.
    fn report(&mut self, _error: &Error) -> bool {
        false
    }

    /// Seconds since 1970 began, for `gm-time` and `local-time`.
    fn date(&mut self) -> u64 {
        0
    }

    /// Seconds from any fixed moment, for `time`.
    fn time(&mut self) -> f64 {
        0.0
    }

    /// Runs a command for `system`, and returns its exit code.
    fn system(&mut self, _command: &str) -> Result<i64, String> {
        Err("the host does not allow rules to start programs".into())
    }
}

struct NoHost;

impl Host for NoHost {}

/// What `watch` can trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Watch {
    /// Assertions and retractions.
    Facts,
    /// Firings.
    Rules,
    /// Changes of the agenda.
    Activations,
    /// Changes of the focus.
    Focus,
    /// Assignments to globals.
    Globals,
    /// The number of rules fired by each run.
    Statistics,
    /// The making and deleting of instances.
    Instances,
    /// Changes of instances' slots.
    Slots,
    /// The start and end of each message.
    Messages,
    /// The start and end of each message handler.
    MessageHandlers,
    /// Calls of generic functions.
    GenericFunctions,
    /// Calls of their methods.
    Methods,
    /// Calls of `deffunction`s.
    Deffunctions,
    /// The constructs that `load` defines.
    Compilations,
}

/// What is traced. The sets have a bit for each [`Watch`].
#[derive(Default)]
pub(crate) struct Watched {
    /// The items that are traced for any construct.
    pub(crate) some: u16,
    /// The items that are traced for the constructs that `named` leaves out.
    pub(crate) others: u16,
    pub(crate) named: FxHashMap<(u16, String), bool>,
}

/// A file that a program has opened.
pub(crate) enum File {
    /// The text, and how much of it has been read.
    Reading(String, usize),
    /// The text is handed to the host when the file is closed.
    Writing { path: String, text: String, append: bool },
}

pub(crate) struct Routers {
    pub(crate) host: Box<dyn Host>,
    pub(crate) output: String,
    pub(crate) files: FxHashMap<String, File>,
    pub(crate) watched: Watched,
    /// The file that gets a copy of what is printed.
    pub(crate) dribble: Option<File>,
    /// What `get-char` has left of a line of input.
    pub(crate) typed: VecDeque<char>,
}

impl Default for Routers {
    fn default() -> Routers {
        let (output, files, watched, dribble, typed) = Default::default();
        Routers { host: Box::new(NoHost), output, files, watched, dribble, typed }
    }
}

impl Routers {
    /// The next line of input, or what is left of it.
    pub(crate) fn read_line(&mut self) -> Option<String> {
        if self.typed.is_empty() {
            return self.host.read_line();
        }
        Some(self.typed.drain(..).filter(|&character| character != '\n').collect())
    }

    /// Gives the host what was written to files that are closed now.
    pub(crate) fn flush(&mut self, files: impl IntoIterator<Item = File>) -> Result<()> {
        let mut outcome = Ok(());
        for file in files {
            if let File::Writing { path, text, append } = file {
                outcome =
                    outcome.and(self.host.write_file(&path, &text, append).map_err(Error::failed));
            }
        }
        outcome
    }
}

pub(crate) fn is_terminal(channel: &str) -> bool {
    // The names that start with `w` are those of earlier versions of CLIPS.
    matches!(channel, "t" | "stdin" | "stdout" | "stderr" | "stdwrn" | "werror" | "wdisplay")
}
