//! Standard output, standard error and the exit code. Commands print through here, never with
//! `println!`, which panics on a closed pipe.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use anstream::AutoStream;
use anstyle::{AnsiColor, Style};
use clap::ColorChoice;
use counterplay::files::{io_error, is_stream};
use counterplay::notation::printable;
use counterplay::search::Report;
use counterplay::words::short_of_budget;
use counterplay::{Encoding, Error, Result};
use serde_json::Value;

use crate::outputs::{Kind, Outputs};

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(crate) const BAD: Style = AnsiColor::Red.on_default().bold();

/// How a command ended, from best to worst. Each is its exit code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Exit {
    Done = 0,
    /// An honest no: no solution, a failed check, or a limit reached first.
    No = 1,
    BadInput = 2,
}

pub(crate) struct Console {
    /// The words that start this program, for a command that it suggests.
    pub(crate) program: Vec<OsString>,
    /// What `--encoding` names.
    pub(crate) encoding: Option<Encoding>,
    pub(crate) outputs: Outputs,
    json: bool,
    colour: bool,
    /// Whether the work goes on when standard output fails, because a file is still to be written.
    owes_a_file: AtomicBool,
    /// Why standard output takes nothing more.
    failure: OnceLock<io::Error>,
    has_noted_budget: AtomicBool,
}

impl Console {
    pub(crate) fn new(
        program: Vec<OsString>,
        json: bool,
        choice: ColorChoice,
        encoding: Option<Encoding>,
        outputs: Outputs,
    ) -> Console {
        match choice {
            ColorChoice::Auto => {}
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        let colour = !json && AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        let (owes_a_file, failure, has_noted_budget) = Default::default();
        Console { program, encoding, outputs, json, colour, owes_a_file, failure, has_noted_budget }
    }

    pub(crate) fn is_json(&self) -> bool {
        self.json
    }

    pub(crate) fn has_colour(&self) -> bool {
        self.colour
    }

    /// Called before any long work whose result goes to `path`. It [claims](Outputs::claim) the
    /// file, and from now on a failure of standard output waits for [`finish`](Self::finish).
    pub(crate) fn claim_file(&self, path: &Path, kind: Kind, inputs: &[&Path]) -> Result<()> {
        self.owes_a_file.fetch_or(!is_stream(path), Ordering::Relaxed);
        self.outputs.claim(path, kind, inputs)
    }

    /// Fails if output was lost that somebody wanted.
    pub(crate) fn finish(&self) -> Result<()> {
        let lost = self.failure.get().filter(|_| !self.is_closed());
        lost.map_or(Ok(()), |failure| Err(output_error(failure)))
    }

    /// Whether a write has failed because nobody reads standard output any more.
    fn is_closed(&self) -> bool {
        self.failure.get().is_some_and(|failure| failure.kind() == io::ErrorKind::BrokenPipe)
    }

    /// Whether `error` says only that standard output is closed.
    pub(crate) fn is_closed_by(&self, error: &Error) -> bool {
        self.is_closed() && self.failure.get().is_some_and(|cause| *error == output_error(cause))
    }

    /// `text` in a style, if colour is on.
    pub(crate) fn paint(&self, style: Style, text: impl Display) -> String {
        if self.colour { format!("{style}{text}{style:#}") } else { text.to_string() }
    }

    /// Writes a line for people; nothing under `--json`.
    pub(crate) fn line(&self, text: impl Display) -> Result<()> {
        self.text(format_args!("{text}\n"))
    }

    /// Writes text for people with no line end; nothing under `--json`.
    pub(crate) fn text(&self, text: impl Display) -> Result<()> {
        if self.json { Ok(()) } else { self.write(&text.to_string()) }
    }

    /// Writes an object on one line under `--json`; otherwise nothing.
    pub(crate) fn json(&self, object: &Value) -> Result<()> {
        if self.json { self.write(&format!("{object}\n")) } else { Ok(()) }
    }

    /// Reports one event: as an object under `--json`, and otherwise as a line for people.
    pub(crate) fn tell(&self, object: &Value, text: impl Display) -> Result<()> {
        if self.json { self.json(object) } else { self.line(text) }
    }

    /// Writes a line of `label` and `value`, in columns, for people.
    pub(crate) fn field(&self, label: &str, value: impl Display) -> Result<()> {
        self.line(format_args!("{} {value}", self.paint(DIM, format_args!("{label:<9}"))))
    }

    /// Writes an error to standard error.
    pub(crate) fn error(&self, error: &dyn Display) {
        // There is nowhere left to report a failure of standard error.
        let _ = writeln!(anstream::stderr(), "{BAD}error:{BAD:#} {error}");
    }

    /// Writes a warning to standard error.
    pub(crate) fn warning(&self, warning: &dyn Display) {
        warn(warning);
    }

    /// Says, once in a run, that the time of a level ran out.
    pub(crate) fn note_budget(&self, player: &str, report: &Report<String>) {
        if let Some(share) = report.budget_reached
            && !self.has_noted_budget.swap(true, Ordering::Relaxed)
        {
            self.warning(&format_args!("{} {}", printable(player), short_of_budget(share)));
        }
    }

    fn write(&self, text: &str) -> Result<()> {
        let mut out = AutoStream::always(io::stdout().lock());
        let failure = match self.failure.get() {
            Some(earlier) => earlier,
            None => match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
                Ok(()) => return Ok(()),
                Err(error) => self.failure.get_or_init(|| error),
            },
        };
        if self.owes_a_file.load(Ordering::Relaxed) { Ok(()) } else { Err(output_error(failure)) }
    }
}

pub(crate) fn warn(warning: &dyn Display) {
    let style = AnsiColor::Yellow.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}warning:{style:#} {warning}");
}

fn output_error(error: &io::Error) -> Error {
    io_error("write", Path::new("standard output"), error)
}
