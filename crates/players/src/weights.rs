//! The `weights` key: what an engine judges positions by.

use std::path::Path;

use counterplay_core::erased::AnyGame;
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Evaluator, Result};
use counterplay_models::{Judge, Knowledge};
use counterplay_search::engines::{self, Purpose, Row};

use crate::AnyMatch;
use crate::extras::Shipped;

impl AnyMatch {
    /// Has its levels, engines, hints and reviews judge by a file that training wrote, unless a
    /// spec's `weights` key says otherwise. A network that proved worse than none is not used.
    pub fn with_weights(self, path: &Path) -> Result<AnyMatch> {
        let found = read_file(&self, path, || usual(&self))?;
        Ok(self.judged_by(found))
    }

    /// Like [`with_weights`](Self::with_weights), given the file's content.
    pub fn with_weights_in(self, bytes: &[u8]) -> Result<AnyMatch> {
        let found = judge_of(&self, &self.parse_knowledge(bytes)?, || usual(&self))?;
        Ok(self.judged_by(found))
    }

    fn judged_by(self, (judge, is_worse): (Judge, bool)) -> AnyMatch {
        AnyMatch { given: Some(if is_worse { Judge::new() } else { judge }), ..self }
    }

    /// Whether its engines judge by weights when a spec names none.
    #[doc(hidden)]
    pub fn has_weights(&self) -> Result<bool> {
        usual(self).map(|judge| Evaluator::<AnyGame>::is_custom(&judge))
    }

    /// The file that the player of this spec names and leaves unused, as it lost its trial games.
    #[doc(hidden)]
    pub fn unused_weights(&self, spec: &str) -> Option<String> {
        let mut spec =
            Spec::parse(spec).ok().filter(|it| matches!(it.name(), "trained" | "level"))?;
        let file = spec.clone().repeated("weights").pop()?;
        read(self, &mut spec).ok()?.1.then_some(file)
    }

    /// The engine that the upper levels search with, given the `weights` key of `spec`.
    #[doc(hidden)]
    pub fn level_engine(&self, mut spec: Spec) -> Result<&'static Row> {
        unless_worse(self, &mut spec).map(|judge| engine_for(self, &judge))
    }

    /// The file of weights that comes with the game, under these parameters.
    #[doc(hidden)]
    pub fn shipped_weights(&self) -> Option<&'static [u8]> {
        self.shipped().map(|shipped| shipped.file)
    }

    fn shipped(&self) -> Option<&Shipped> {
        let is_ours = |file| Knowledge::game_in(file).is_ok_and(|game| game == *self.identity);
        self.extras.weights.iter().rfind(|it| !it.is_optional || is_ours(it.file))
    }
}

/// What the game is judged by when nothing is named.
pub(crate) fn usual(game: &AnyMatch) -> Result<Judge> {
    judge(game, &mut Spec::parse("level")?)
}

/// The file that the spec names; or `none`, the game's own estimate; or else the weights that come
/// with the game. A file with a memory and no weights adds to those.
pub(crate) fn judge(game: &AnyMatch, spec: &mut Spec) -> Result<Judge> {
    read(game, spec).map(|(judge, _)| judge)
}

/// The same, but not a network that its training showed to be worse than none.
pub(crate) fn unless_worse(game: &AnyMatch, spec: &mut Spec) -> Result<Judge> {
    read(game, spec).map(|(judge, is_worse)| if is_worse { Judge::new() } else { judge })
}

/// Only what the spec names, for an engine that needs no weights.
pub(crate) fn if_named(game: &AnyMatch, spec: &mut Spec) -> Result<Judge> {
    if names_weights(spec) {
        return judge(game, spec);
    }
    // Asking for a key puts it among those that an error lists.
    spec.repeated("weights");
    Ok(Judge::new())
}

/// The player `trained`: the weights, and the engine that suits them.
pub(crate) fn trained(game: &AnyMatch, spec: &mut Spec) -> Result<(&'static Row, Judge)> {
    if !names_weights(spec) && game.given.is_none() && game.shipped().is_none() {
        return Err(Error::bad_spec(format!(
            "the player has no key `weights`, and {} comes with no weights; `train` writes some, \
             for `trained:weights=FILE`",
            game.name()
        )));
    }
    unless_worse(game, spec).map(|judge| (engine_for(game, &judge), judge))
}

fn engine_for(game: &AnyMatch, judge: &Judge) -> &'static Row {
    let mut shape = game.shape();
    shape.estimates |= Evaluator::<AnyGame>::is_custom(judge);
    match Evaluator::<AnyGame>::predicts_payoffs(judge) {
        true => engines::for_trained(shape),
        false => engines::default_for(shape, Purpose::Play),
    }
}

fn names_weights(spec: &Spec) -> bool {
    !spec.clone().repeated("weights").is_empty()
}

/// The judge, and whether it is known to be worse than none.
fn read(game: &AnyMatch, spec: &mut Spec) -> Result<(Judge, bool)> {
    let rules = &**game.game();
    let shipped = || match game.shipped() {
        Some(Shipped { file, is_general, loaded, .. }) => {
            let parse = || match is_general {
                true => Knowledge::from_bytes(file, game.game(), &Knowledge::game_in(file)?),
                false => game.parse_knowledge(file),
            };
            loaded.get_or_init(|| parse()?.judge(rules)).clone()
        }
        None => Ok(Judge::new()),
    };
    let Some(text) = spec.value("weights", |text| Ok(text.to_owned()))? else {
        return Ok((game.given.clone().map_or_else(shipped, Ok)?, false));
    };
    if text.eq_ignore_ascii_case("none") {
        return Ok((Judge::new(), false));
    }
    read_file(game, Path::new(&text), shipped)
}

fn read_file(
    game: &AnyMatch,
    path: &Path,
    shipped: impl FnOnce() -> Result<Judge>,
) -> Result<(Judge, bool)> {
    judge_of(game, &game.read_knowledge(path)?, shipped).map_err(|error| error.at(path.display()))
}

fn judge_of(
    game: &AnyMatch,
    known: &Knowledge,
    shipped: impl FnOnce() -> Result<Judge>,
) -> Result<(Judge, bool)> {
    let rules = &**game.game();
    if known.weights() > 0 {
        Ok((known.judge(rules)?, known.lead.is_some_and(|lead| lead.high < 0.0)))
    } else if known.memory.is_empty() {
        Err(Error::bad_file("it holds no weights and no memory"))
    } else {
        Ok((known.judge(rules)?.or(&shipped()?), false))
    }
}
