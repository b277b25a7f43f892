//! Keeping the game of a session on disk.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use counterplay::files::is_same_file;
use counterplay::players::AnyRecord;
use counterplay::{Error, Registry, Result};
use serde_json::json;

use super::saves;
use crate::console::Console;
use crate::outputs::Kind;

/// Machines alone can move far more often than a file should be rewritten.
const JOURNAL_PERIOD: Duration = Duration::from_secs(1);

pub(super) struct Storage<'a> {
    registry: &'a Registry,
    console: &'a Console,
    /// The file of the game's rules, as it was typed.
    rules: Option<&'a str>,
    weights: Option<&'a Path>,
    /// The game as the session took it up.
    pub(super) origin: AnyRecord,
    /// The files that hold this session's game.
    own: Vec<PathBuf>,
    /// Where a bare `save` writes.
    file: Option<PathBuf>,
    /// Where the game is written as it goes on.
    journal: Option<PathBuf>,
    written: Option<Instant>,
    unsaved: bool,
}

impl<'a> Storage<'a> {
    pub(super) fn new(
        origin: AnyRecord,
        (rules, weights): (Option<&'a str>, Option<&'a Path>),
        registry: &'a Registry,
        console: &'a Console,
    ) -> Self {
        let (own, file, journal, written, unsaved) = Default::default();
        Storage { registry, console, rules, weights, origin, own, file, journal, written, unsaved }
    }

    /// Notes the file that the game came from, and the one to keep it in.
    pub(super) fn keep_in(
        &mut self,
        record: &AnyRecord,
        source: Option<&Path>,
        journal: Option<&Path>,
    ) -> Result<()> {
        self.file = source.map(Path::to_owned);
        if let Some(path) = journal {
            self.claim(record, path)?;
            self.save(record, path)?;
            self.file = Some(path.to_owned());
            self.journal = Some(path.to_owned());
        }
        Ok(())
    }

    /// Returns whether the journal should be written now.
    pub(super) fn note_change(&mut self, is_urgent: bool) -> bool {
        self.unsaved = true;
        let recent = self.written.is_some_and(|at| at.elapsed() < JOURNAL_PERIOD);
        self.journal.is_some() && (is_urgent || !recent)
    }

    pub(super) fn write_journal(&mut self, record: &AnyRecord) -> Result<()> {
        self.journal.clone().map_or(Ok(()), |path| self.save(record, &path))
    }

    /// Obeys `save`, with or without a file.
    pub(super) fn save_as(&mut self, record: &AnyRecord, file: Option<PathBuf>) -> Result<()> {
        let path = match (file, self.file.clone()) {
            (Some(named), _) => self.claim(record, &named).map(|()| named)?,
            (None, Some(source)) if self.claim(record, &source).is_ok() => source,
            (None, source) => {
                if let Some(source) = source.as_deref().map(saves::shown) {
                    self.console.line(format_args!(
                        "{source} holds more than a save would keep, and stays as it is."
                    ))?;
                }
                let path = saves::default_path(record)?;
                self.claim(record, &path).map(|()| path)?
            }
        };
        self.save(record, &path)?;
        self.file = Some(path.clone());
        self.announce_save(record, &path)
    }

    /// Saves an unfinished game that is not yet on disk, and says how to go on with it.
    pub(super) fn leave(&mut self, record: &AnyRecord) -> Result<()> {
        let journal = self.journal.clone();
        if !self.unsaved && journal.is_none() {
            return Ok(());
        }
        let path = journal.map_or_else(|| saves::default_path(record), Ok);
        match path.and_then(|path| self.save(record, &path).map(|()| path)) {
            Ok(path) => self.announce_save(record, &path),
            Err(error) => {
                let line = record.to_json_line()?;
                let advice = format!("{error}; put this line in a file to --resume from:\n{line}");
                Err(Error::new(error.kind(), advice.trim_end()))
            }
        }
    }

    /// Refuses a file that holds anything that saving there would lose.
    fn claim(&mut self, record: &AnyRecord, path: &Path) -> Result<()> {
        let holds = |path: &Path| {
            let Storage { origin, own, .. } = &*self;
            let continues = |played| saves::is_continued(self.registry, path, played, record);
            own.iter().any(|own| is_same_file(path, own))
                || continues(&origin.played)
                || continues(&record.played)
        };
        let objection = |path: &Path| {
            let moves = self.origin.played.history();
            (!holds(path)).then(|| match saves::load(self.registry, Some(&record.played), path) {
                Ok(stored) if stored.original.is_some() => {
                    "holds a game that was played under other rules"
                }
                Ok(stored) if stored.played.history() == moves => {
                    "holds more than a save would keep, such as comments or other games"
                }
                Ok(_) => "holds another saved game, which --resume goes on with",
                Err(_) => "holds something other than a save of this game",
            })
        };
        self.console.outputs.claim(path, Kind::Unless(&objection), &[])?;
        self.own.push(path.to_owned());
        Ok(())
    }

    fn save(&mut self, record: &AnyRecord, path: &Path) -> Result<()> {
        record.save(path)?;
        (self.written, self.unsaved) = (Some(Instant::now()), false);
        Ok(())
    }

    fn announce_save(&self, record: &AnyRecord, path: &Path) -> Result<()> {
        let game = self.rules.unwrap_or(record.played.name());
        let command = saves::resume_command(&self.console.program, game, path, self.weights);
        let event = json!({"event": "saved", "file": path.to_string_lossy()});
        self.console.tell(&event, format_args!("Saved. To go on later: {command}"))
    }
}
