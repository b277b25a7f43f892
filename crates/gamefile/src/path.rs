//! A path as a game: `hornets.py`, or `hornets.wasm:reach=3`.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::SystemTime;

use counterplay_core::notation::printable;
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Result};
use counterplay_files::io_error;
use counterplay_players::{Registry, Setup};

use crate::description::Description;
use crate::fallback::Warn;
use crate::file::GameFile;
use crate::game::FileGame;
use crate::python::{Python, PythonFile};

/// A game's file, which is read again for a new match whenever it has changed.
///
/// Opening a Python file runs it. So its path must come from the user, and never from a request
/// or a stored file.
pub struct GamePath {
    path: PathBuf,
    python: Python,
    warn: Warn,
    name: String,
    /// Settings that replace the file's defaults.
    defaults: String,
    latest: Mutex<Arc<Edition>>,
}

/// When a file was changed, and its size.
type Stamp = Option<(SystemTime, u64)>;

struct Edition {
    rules: Rules,
    stamps: Vec<(PathBuf, Stamp)>,
}

enum Rules {
    Built(GameFile),
    Python(Box<PythonFile>),
}

fn stamp(path: &Path) -> (PathBuf, Stamp) {
    let found = path.metadata().and_then(|found| Ok((found.modified()?, found.len())));
    (path.to_owned(), found.ok())
}

impl Edition {
    fn read(path: &Path, python: &Python) -> Result<Edition> {
        let mut stamps = vec![stamp(path)];
        if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("wasm")) {
            return Ok(Edition { rules: Rules::Built(GameFile::read(path)?), stamps });
        }
        path.metadata().map_err(|error| io_error("read", path, &error))?;
        let file = PythonFile::import(python, path).map_err(|error| error.at(shown(path)))?;
        stamps.extend(file.imports.iter().map(|path| stamp(path)));
        Ok(Edition { rules: Rules::Python(Box::new(file)), stamps })
    }

    fn is_current(&self) -> bool {
        self.stamps.iter().all(|known| stamp(&known.0) == *known)
            && !matches!(&self.rules, Rules::Python(file) if file.is_spent())
    }

    fn description(&self) -> &Description {
        match &self.rules {
            Rules::Built(file) => file.description(),
            Rules::Python(file) => &file.description,
        }
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl GamePath {
    /// The path and the settings after it, if `text` names a `.py` or a `.wasm` file.
    pub fn split(text: &str) -> Option<(&Path, &str)> {
        let ends = text.match_indices(':').map(|(at, _)| at).chain([text.len()]);
        let mut parts = ends.map(|at| (&text[..at], text.get(at + 1..).unwrap_or_default()));
        // In `name:key=a.py` the ending is a value's.
        let has_settings = |path: &str| path.split_once(':').is_some_and(|it| it.1.contains('='));
        let is_game = |path: &str| {
            [".py", ".wasm"].iter().any(|ending| path.to_ascii_lowercase().ends_with(ending))
        };
        let (path, settings) = parts.find(|(path, _)| is_game(path) && !has_settings(path))?;
        Some((Path::new(path), settings))
    }

    /// Reads a game file, or has `python` import any other. `warn` gets the message about what
    /// could not be compiled.
    pub fn open(path: &Path, python: &Python, warn: Warn) -> Result<GamePath> {
        let edition = Edition::read(path, python)?;
        Ok(GamePath {
            path: path.to_owned(),
            python: python.clone(),
            warn,
            name: edition.description().name.to_lowercase(),
            defaults: String::new(),
            latest: Mutex::new(Arc::new(edition)),
        })
    }

    /// The game's name in a registry. An edit does not change it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Replaces defaults of the parameters, with settings such as `reach=3`.
    pub fn with_defaults(self, settings: &str) -> Result<GamePath> {
        let game = GamePath { defaults: settings.trim().to_owned(), ..self };
        game.describe(&*game.edition()?).map(|_| game)
    }

    /// Adds the game, replacing any other of its name.
    #[must_use]
    pub fn add_to(self, registry: Registry) -> Registry {
        let (game, edition) = (Arc::new(self), |game: &Self| game.locked().clone());
        let (first, listed) = (edition(&game), Arc::clone(&game));
        let Description { description, seats, .. } = first.description();
        let registry = registry.with(&listed.name, description, move |spec| game.start(spec));
        if seats.is_none() || !listed.defaults.is_empty() {
            return registry;
        }
        // While the file is broken, the list shows what it was.
        registry.with_listing(move |info| {
            listed.edition().unwrap_or_else(|_| edition(&listed)).description().list(info)
        })
    }

    /// Compiles a Python file into a game file.
    pub fn build(&self) -> Result<Vec<u8>> {
        let edition = self.edition()?;
        let Rules::Python(file) = &edition.rules else {
            return Err(
                Error::bad_spec("it is built already; name a Python file").at(shown(&self.path))
            );
        };
        let defaults = self.describe(&edition)?.parameters.into_iter().map(|it| it.default);
        file.build(&defaults.collect::<Vec<_>>())
    }

    /// The game file itself, or a Python file compiled into one.
    pub fn game_file(&self) -> Result<GameFile> {
        match &self.edition()?.rules {
            Rules::Built(file) => Ok(file.clone()),
            Rules::Python(_) => GameFile::from_bytes(self.build()?),
        }
    }

    fn locked(&self) -> std::sync::MutexGuard<'_, Arc<Edition>> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn edition(&self) -> Result<Arc<Edition>> {
        let mut latest = self.locked();
        if !latest.is_current() {
            *latest = Arc::new(Edition::read(&self.path, &self.python)?);
        }
        Ok(Arc::clone(&latest))
    }

    fn describe(&self, edition: &Edition) -> Result<Description> {
        let description = edition.description().clone();
        let mut spec = Spec::parse(&format!("{}:{}", self.name, self.defaults))?;
        description.arguments(&mut spec).map(|values| description.with_defaults(values))
    }

    fn start(&self, spec: &mut Spec) -> Result<Setup<FileGame>> {
        let edition = self.edition()?;
        let description = self.describe(&edition)?;
        let arguments = description.arguments(spec)?;
        let backend = match &edition.rules {
            Rules::Built(file) => file.backend(&arguments),
            Rules::Python(file) => file.backend(&arguments, &self.warn),
        };
        let game = backend.and_then(FileGame::new).map_err(|error| error.at(&self.name))?;
        Ok(description.label(game.into_setup(), &arguments))
    }
}
