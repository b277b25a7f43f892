//! A game file's bytes, as a game for a registry.

use std::borrow::Cow;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use counterplay_core::notation::printable;
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Result};
use counterplay_files::read_bytes;
use counterplay_players::{Registry, Setup};
use wasmparser::{Chunk, Parser, Payload};

use crate::backend::{Backend, Hook};
use crate::description::{Description, Value};
use crate::game::FileGame;
use crate::native::{Brake, Module, Native};

const LARGEST_FILE: usize = 32 << 20;
/// Compiling cannot be interrupted, and takes some seconds for this much.
const MOST_CODE: u32 = 2 << 20;
const REMEMBERED_SETTINGS: usize = 8;

/// A game file. Reading one takes only its description; it is compiled when it is first started.
///
/// ```no_run
/// # use counterplay_gamefile::GameFile;
/// # use counterplay_players::Registry;
/// let registry = GameFile::read("hornets.wasm")?.add_to(Registry::new());
/// let game = registry.start("hornets:reach=3")?;
/// # Ok::<(), counterplay_core::Error>(())
/// ```
#[derive(Clone)]
pub struct GameFile(Arc<Contents>);

struct Contents {
    bytes: Cow<'static, [u8]>,
    brake: Brake,
    /// Files that `train` wrote, of which any may be for this game.
    weights: &'static [&'static [u8]],
    description: Description,
    module: OnceLock<Result<Module>>,
    /// Matches with the same parameters share their instances.
    started: Mutex<Vec<(Vec<u8>, Native)>>,
}

impl GameFile {
    /// Reads the file at `path`.
    pub fn read(path: impl AsRef<Path>) -> Result<GameFile> {
        let path = path.as_ref();
        let file = GameFile::from_bytes(read_bytes(path, LARGEST_FILE as u64)?);
        file.map_err(|error| error.at(printable(&path.to_string_lossy())))
    }

    /// Reads a file's content.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<GameFile> {
        GameFile::new(bytes.into(), Brake::Clock, &[])
    }

    /// Reads what `counterplay build` wrote for this program, and trusts it to stop its own loops.
    #[doc(hidden)]
    pub fn bundled(bytes: &'static [u8], weights: &'static [&'static [u8]]) -> Result<GameFile> {
        GameFile::new(bytes.into(), Brake::OwnFuel, weights)
    }

    fn new(
        bytes: Cow<'static, [u8]>,
        brake: Brake,
        weights: &'static [&'static [u8]],
    ) -> Result<GameFile> {
        let mut description = Description::parse(description_in(&bytes)?)?;
        description.hash.get_or_insert_with(|| Description::hash_of_file(&bytes));
        let (module, started) = Default::default();
        Ok(GameFile(Arc::new(Contents { bytes, brake, weights, description, module, started })))
    }

    /// What the file says of itself.
    pub fn description(&self) -> &Description {
        &self.0.description
    }

    /// The file's content.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// Adds the game under its own name, replacing any other of that name.
    #[must_use]
    pub fn add_to(&self, registry: Registry) -> Registry {
        let (file, listed, own) = (self.clone(), self.clone(), self.description());
        let registry = registry.with(&own.name, &own.description, move |spec| file.start(spec));
        match own.seats {
            Some(_) => registry.with_listing(move |info| listed.description().list(info)),
            None => registry,
        }
    }

    /// The game, with the parameters that `spec` gives.
    pub fn start(&self, spec: &mut Spec) -> Result<Setup<FileGame>> {
        let description = self.description();
        let arguments = description.arguments(spec)?;
        let game = self.backend(&arguments).and_then(FileGame::new);
        let setup = game.map_err(|error| error.at(spec.name()))?.into_setup();
        Ok(description.label(setup, &arguments).with_any_weights(self.0.weights.iter().copied()))
    }

    pub(crate) fn backend(&self, arguments: &[Value]) -> Result<Arc<dyn Backend>> {
        let compile = || Module::compile(&self.0.bytes, self.0.brake);
        let module = self.0.module.get_or_init(compile).clone()?;
        let parameters = Value::encode(arguments);
        let mut started = self.0.started.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, native)) = started.iter().find(|(known, _)| *known == parameters) {
            return Ok(Arc::new(native.clone()));
        }
        let native = Native::new(module, parameters.clone());
        // To play on without a hook, such as `observe`, would be to play another game.
        let is_listed = |hook: Hook| self.description().hooks.iter().any(|it| it == hook.name());
        if let Some(hook) = Hook::ALL.iter().find(|&&hook| is_listed(hook) && !native.has(hook)) {
            let name = hook.name();
            return Err(Error::bad_file(format!(
                "it lists the hook `{name}`, and does not export it"
            )));
        }
        started.truncate(REMEMBERED_SETTINGS - 1);
        started.insert(0, (parameters, native.clone()));
        Ok(Arc::new(native))
    }
}

/// The custom section, of a module that is within the limits on size.
fn description_in(mut bytes: &[u8]) -> Result<&[u8]> {
    if !bytes.starts_with(b"\0asm") {
        return Err(Error::bad_file("this is not a game file, which is a WebAssembly module"));
    } else if bytes.len() > LARGEST_FILE {
        return Err(Error::bad_file("a game file takes at most 32 MiB"));
    }
    let damaged = |why: &str| Error::bad_file(printable(why)).at("the module is damaged");
    let (mut parser, mut found) = (Parser::new(0), None);
    loop {
        let chunk = parser.parse(bytes, true).map_err(|error| damaged(error.message()))?;
        let Chunk::Parsed { mut consumed, payload } = chunk else { break };
        match payload {
            Payload::CustomSection(it) if it.name() == "counterplay" => found = Some(it.data()),
            Payload::CodeSectionStart { size, .. } if size <= MOST_CODE => {
                parser.skip_section();
                consumed += size as usize;
            }
            Payload::CodeSectionStart { .. } => {
                return Err(Error::bad_file("a game file holds at most 2 MiB of code"));
            }
            Payload::End(_) => break,
            _ => {}
        }
        bytes = bytes.get(consumed..).ok_or_else(|| damaged("it is cut short"))?;
    }
    found.ok_or_else(|| {
        Error::bad_file("this module is not a game file: it has no section named `counterplay`")
    })
}
