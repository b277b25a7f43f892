//! The engine's only way to the world outside it.

use rustc_hash::FxHashMap;

use crate::{Engine, Error, Result};

/// What a program may do outside the engine. By default it may do nothing: its output waits for
/// [`Engine::take_output`], its input is empty, and files and programs are refused.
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

    /// Seconds from any fixed moment, for `time`.
    fn time(&mut self) -> f64 {
        0.0
    }

    /// Runs a command for `system`, and returns its exit code.
    fn system(&mut self, _command: &str) -> Result<i64, String> {
        Err("the host does not allow rules to start programs".into())
    }
}

struct Sealed;

impl Host for Sealed {}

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
}

/// A file that a program has opened.
pub(crate) enum File {
    /// The text, and how much of it has been read.
    Reading(String, usize),
    /// The text is handed to the host when the file is closed.
    Writing { path: String, text: String, append: bool },
}

pub(crate) struct Channels {
    pub(crate) host: Box<dyn Host>,
    pub(crate) output: String,
    pub(crate) files: FxHashMap<String, File>,
    watched: u8,
}

impl Default for Channels {
    fn default() -> Channels {
        let (output, files) = Default::default();
        Channels { host: Box::new(Sealed), output, files, watched: 0 }
    }
}

impl Channels {
    /// Gives the host what was written to files that are closed now.
    pub(crate) fn hand_over(&mut self, files: impl IntoIterator<Item = File>) -> Result<()> {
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

impl Engine {
    /// Lets programs reach what `host` offers.
    pub fn set_host(&mut self, host: impl Host + 'static) {
        self.channels.host = Box::new(host);
    }

    /// Closes the files that the program has left open, which writes them.
    pub fn close_files(&mut self) -> Result<()> {
        let files = std::mem::take(&mut self.channels.files);
        self.channels.hand_over(files.into_values())
    }

    /// What has been printed since the last call, unless the [`Host`] took it.
    pub fn take_output(&mut self) -> String {
        std::mem::take(&mut self.channels.output)
    }

    /// Turns a trace on or off. Traces go to the output.
    pub fn watch(&mut self, item: Watch, on: bool) {
        let bit = 1 << item as u8;
        self.channels.watched = self.channels.watched & !bit | if on { bit } else { 0 };
    }

    #[inline]
    pub(crate) fn watches(&self, item: Watch) -> bool {
        self.channels.watched & 1 << item as u8 != 0
    }

    /// Prints a line of a trace. A failure is reported when the current action ends.
    pub(crate) fn trace(&mut self, line: &str) {
        if let Err(error) = self.print("t", &format!("{line}\n")) {
            self.deferred.get_or_insert(error);
        }
    }

    pub(crate) fn print(&mut self, channel: &str, text: &str) -> Result<()> {
        let Channels { host, output, files, .. } = &mut self.channels;
        let buffer = match files.get_mut(channel) {
            Some(File::Writing { text, .. }) => text,
            None if is_terminal(channel) => {
                if host.print(text).map_err(Error::failed)? {
                    return self.spend(text.len());
                }
                output
            }
            _ => return Err(Error::failed(format!("`{channel}` is not open for writing"))),
        };
        let limit = self.limits.size;
        if buffer.len() + text.len() > limit {
            return Err(Error::limit(format!("the output passed the limit of {limit} bytes")));
        }
        buffer.push_str(text);
        Ok(())
    }
}
