//! Games by name.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use counterplay_core::notation::{list, quote};
use counterplay_core::spec::{Parameter, Spec};
use counterplay_core::{Error, ErrorKind, MAX_SEATS, Result, catch_failure};
use counterplay_files::{Encoding, read_bytes};
use counterplay_models::{Knowledge, MAX_KNOWLEDGE_FILE};

use crate::AnyMatch;

type Open = dyn Fn(&mut Spec) -> Result<AnyMatch> + Send + Sync;
type List = dyn Fn(&mut GameInfo) -> Result<()> + Send + Sync;

/// The games that a program offers, by name.
#[derive(Clone, Default)]
pub struct Registry {
    entries: Vec<Entry>,
    pub(crate) encoding: Option<Encoding>,
    /// A match that was given weights, which its like then get too.
    trained: Option<Arc<AnyMatch>>,
}

#[derive(Clone)]
struct Entry {
    name: String,
    description: String,
    open: Arc<Open>,
    list: Option<Arc<List>>,
}

/// What a registered game is like with its default parameters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GameInfo {
    /// Its name in specs.
    pub name: String,
    /// One line about it.
    pub description: String,
    /// Its [rules in words](crate::Setup::with_rules_page), if it has them.
    pub rules: Option<String>,
    /// The number of players.
    pub seats: usize,
    /// Whether it has hidden information or simultaneous moves.
    pub has_secrets: bool,
    /// The keys that its spec takes.
    pub parameters: Vec<Parameter>,
}

impl Registry {
    /// A registry with no games.
    pub fn new() -> Registry {
        Registry::default()
    }

    /// Adds a game, replacing any other of that name.
    ///
    /// `from_spec` reads the game's parameters, each of which needs a default. It returns the
    /// game; or a [`Setup`](crate::Setup) that adds formats and players to it; or, to choose among
    /// several types, either of those turned into an [`AnyMatch`].
    #[must_use]
    pub fn with<T: Into<AnyMatch>>(
        mut self,
        name: &str,
        description: &str,
        from_spec: impl Fn(&mut Spec) -> Result<T> + Send + Sync + 'static,
    ) -> Registry {
        let (name, description) = (name.to_lowercase(), description.to_owned());
        self.entries.retain(|entry| entry.name != name);
        let open = Arc::new(move |spec: &mut Spec| from_spec(spec).map(Into::into));
        self.entries.push(Entry { name, description, open, list: None });
        self
    }

    /// Has `list` fill in the [`info`](Self::info) of the game that was added last, which is dear
    /// to start.
    #[doc(hidden)]
    #[must_use]
    pub fn with_listing(
        mut self,
        list: impl Fn(&mut GameInfo) -> Result<()> + Send + Sync + 'static,
    ) -> Registry {
        if let Some(entry) = self.entries.last_mut() {
            entry.list = Some(Arc::new(list));
        }
        self
    }

    /// Names the encoding of the text files that are read through it or through its matches. A byte
    /// order mark outranks it, and it outranks what a file declares.
    #[must_use]
    pub fn with_encoding(self, encoding: Option<Encoding>) -> Registry {
        Registry { encoding, ..self }
    }

    /// Gives [weights](AnyMatch::with_weights) to every match of the game, the parameters and the
    /// edition of the rules that the file was made for. `game`, if one is named, must be that.
    pub fn with_weights(self, path: &Path, game: Option<&str>) -> Result<Registry> {
        let named = || Knowledge::game_in(&read_bytes(path, MAX_KNOWLEDGE_FILE)?);
        let start = match game {
            Some(spec) => self.start(spec)?,
            None => {
                named().and_then(|spec| self.start(&spec)).map_err(|it| it.at(path.display()))?
            }
        };
        Ok(self.with_weights_of(start.with_weights(path)?))
    }

    /// The same with the weights that `start` was given.
    #[doc(hidden)]
    #[must_use]
    pub fn with_weights_of(self, start: AnyMatch) -> Registry {
        Registry { trained: Some(start.into()), ..self }
    }

    /// Whether it was given weights, and they had not proved worse than none.
    #[doc(hidden)]
    pub fn uses_weights(&self) -> bool {
        self.trained.as_ref().is_some_and(|start| start.has_weights().unwrap_or(false))
    }

    /// Whether the weights that it uses are for another edition of this game's rules.
    #[doc(hidden)]
    pub fn has_outdated_weights(&self, game: &AnyMatch) -> bool {
        let is_outdated =
            |it: &Arc<AnyMatch>| it.name() == game.name() && it.rules_hash() != game.rules_hash();
        self.trained.as_ref().is_some_and(is_outdated) && self.uses_weights()
    }

    /// Moves the game of this name to the head of the list.
    #[doc(hidden)]
    #[must_use]
    pub fn with_first(mut self, name: &str) -> Registry {
        self.entries.sort_by_key(|entry| entry.name != name);
        self
    }

    /// The games' names, in the order in which they were added.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| entry.name.as_str())
    }

    /// Whether the game of this name [has a listing](Self::with_listing), and so is best not
    /// started until it is played.
    #[doc(hidden)]
    pub fn is_dear(&self, name: &str) -> bool {
        self.entry(name).is_ok_and(|entry| entry.list.is_some())
    }

    /// A match at the start of the game that a spec such as `connect4:width=6` names.
    pub fn start(&self, spec: &str) -> Result<AnyMatch> {
        let mut parsed = Spec::parse(spec)?;
        let entry = self.entry(parsed.name())?;
        let mut start = entry.start(&mut parsed)?;
        start.spec = match spec.split_once(':').map_or("", |(_, settings)| settings.trim()) {
            "" => entry.name.as_str().into(),
            settings => format!("{}:{settings}", entry.name).into(),
        };
        start.identity = crate::knowledge::identity(spec, &parsed)?.into();
        let is_alike = |it: &&Arc<AnyMatch>| {
            it.identity == start.identity && it.rules_hash() == start.rules_hash()
        };
        start.given = self.trained.as_ref().filter(is_alike).and_then(|it| it.given.clone());
        Ok(start.with_encoding(self.encoding))
    }

    /// What the game of this name is like.
    pub fn info(&self, name: &str) -> Result<GameInfo> {
        let mut spec = Spec::parse(name)?;
        let entry = self.entry(spec.name())?;
        let mut info = GameInfo {
            name: entry.name.clone(),
            description: entry.description.clone(),
            rules: None,
            seats: 0,
            has_secrets: false,
            parameters: Vec::new(),
        };
        if let Some(list) = entry.list.as_ref().filter(|_| !name.contains(':')) {
            return list(&mut info).map(|()| info);
        }
        let start = entry.start(&mut spec)?;
        (info.seats, info.has_secrets) = (start.seats(), start.has_secrets());
        info.rules = start.rules_page().map(str::to_owned);
        info.parameters = spec.parameters().to_vec();
        Ok(info)
    }

    fn entry(&self, name: &str) -> Result<&Entry> {
        self.entries.iter().find(|entry| entry.name == name).ok_or_else(|| {
            let names = list(&self.names().collect::<Vec<_>>());
            Error::bad_spec(format!("unknown game {}; the games are {names}", quote(name)))
        })
    }
}

impl Entry {
    fn start(&self, spec: &mut Spec) -> Result<AnyMatch> {
        let start = catch_failure(|| (self.open)(spec))?;
        spec.finish()?;
        match start.seats() {
            1..=MAX_SEATS => Ok(start),
            seats => {
                let fault = format!("a game seats 1 to {MAX_SEATS} players, not {seats}");
                Err(Error::new(ErrorKind::BrokenRules, fault).at(&self.name))
            }
        }
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}
