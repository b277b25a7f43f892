//! What a game may bring besides its rules.

use std::marker::PhantomData;
use std::sync::Arc;

use counterplay_core::erased::{AnyGame, erase_format};
use counterplay_core::record::Format;
use counterplay_core::spec::Spec;
use counterplay_core::{Game, Result};
use counterplay_search::Engine;
use counterplay_search::erased::erase;

use crate::any_match::NamedPlayer;
use crate::extras::{Extras, Origin, Shipped};
use crate::knowledge::spelled;
use crate::{AnyMatch, EngineRequest, HotLoop, Player};

/// A game with record formats, players and engine options of its own. Return one to the
/// [`Registry`](crate::Registry) in place of the bare game.
pub struct Setup<G: Game> {
    game: AnyGame,
    extras: Extras,
    players: Vec<NamedPlayer>,
    typed: PhantomData<fn(G)>,
}

impl<G: Game> Setup<G> {
    /// The game with nothing added, and every [`HotLoop`] compiled for it.
    pub fn new(game: G) -> Self {
        Setup::erased(game).with_hot_loops(&[
            HotLoop::ALPHA_BETA,
            HotLoop::EXPECTIMAX,
            HotLoop::MCTS,
            HotLoop::ISMCTS,
            HotLoop::SOLVER,
            HotLoop::SELF_PLAY,
            HotLoop::PERFT,
        ])
    }

    /// The game with no [`HotLoop`] of its own. It builds quickly and has every engine, but calls
    /// the rules through a pointer, which matters where they are fast.
    pub fn erased(game: G) -> Self {
        let (extras, players, typed) = Default::default();
        Setup { game: AnyGame::new(Arc::new(game)), extras, players, typed }
    }

    /// Compiles these loops for the game.
    #[must_use]
    pub fn with_hot_loops(mut self, loops: &[HotLoop<G>]) -> Self {
        loops.iter().for_each(|hot| (hot.0)(&mut self.extras.hot_loops));
        self
    }

    /// Gives the checker a twin of the game, with the same states and moves, that takes no short cuts.
    #[doc(hidden)]
    #[must_use]
    pub fn with_checked(mut self, twin: G) -> Self {
        self.extras.checked = Some(Arc::new(AnyGame::new(Arc::new(twin))));
        self
    }

    /// Adds a record format, such as PGN.
    #[must_use]
    pub fn with_format(mut self, format: impl Format<G>) -> Self {
        self.extras.formats.push(erase_format(format));
        self
    }

    /// Says how to write a game's spec. A game needs this if one of its formats can set
    /// parameters, as SGF sets the board's size.
    #[must_use]
    pub fn with_spec(mut self, spec: fn(&G) -> String) -> Self {
        self.extras.spec = Some(Box::new(move |game| Some(spec(game.typed()?))));
        self
    }

    /// Names this edition of rules that may be edited. Records, weights, strategies, journals and
    /// the server store the hash, and notice when it changes.
    #[must_use]
    pub fn with_rules_hash(mut self, hash: impl Into<String>) -> Self {
        self.extras.rules_hash = Some(hash.into()).filter(|hash| !hash.is_empty());
        self
    }

    /// Says that this is the game `name` with these `settings`, and otherwise the defaults under
    /// which its rules have this hash.
    #[doc(hidden)]
    #[must_use]
    pub fn with_origin(
        mut self,
        name: &str,
        settings: &[(String, String)],
        rules_hash: Option<String>,
    ) -> Self {
        self.extras.origin = Some(Origin { identity: spelled(name, settings), rules_hash });
        self
    }

    /// Gives the rules in words, as plain text with a blank line between paragraphs.
    #[must_use]
    pub fn with_rules_page(mut self, text: impl Into<String>) -> Self {
        self.extras.rules_page = Some(text.into()).filter(|text| !text.trim().is_empty());
        self
    }

    /// Says how hints put a payoff, such as `3.5 penalty points`, where players count in another way.
    #[must_use]
    pub fn with_payoff_words(mut self, words: fn(f64) -> String) -> Self {
        self.extras.payoff_words = Some(words);
        self
    }

    /// Says how people write a legal move, such as `Nf3`, where that is not its name. The page
    /// shows moves so.
    #[must_use]
    pub fn with_notation(mut self, write: fn(&G, &G::State, G::Move) -> String) -> Self {
        self.extras.notation = Some(Box::new(move |game, state, mv| {
            Some(write(game.typed()?, state.get(), mv.get()))
        }));
        self
    }

    /// Says in a few words why a game is over, such as `checkmate` or `26 seeds to 22`.
    #[must_use]
    pub fn with_result_reason(mut self, reason: fn(&G, &G::State) -> String) -> Self {
        self.extras.result_reason =
            Some(Box::new(move |game, state| Some(reason(game.typed()?, state.get()))));
        self
    }

    /// Sets an engine's default keys for this game, as a spec: `mcts:rave=true`. A player's own
    /// spec overrides them key by key, and the levels search with them too. A limit given here
    /// applies only where no other bounds the search.
    #[must_use]
    pub fn with_defaults(mut self, spec: impl Into<String>) -> Self {
        self.extras.defaults.push(spec.into());
        self
    }

    /// Has the built-in engines judge by the content of a file that `train` wrote, in place of the
    /// game's own estimate, unless a spec's `weights` key says otherwise.
    #[must_use]
    pub fn with_weights(mut self, file: &'static [u8]) -> Self {
        self.extras.weights.push(Shipped::new(file));
        self
    }

    /// The same for a file that serves the game under any parameters.
    #[doc(hidden)]
    #[must_use]
    pub fn with_general_weights(mut self, file: &'static [u8]) -> Self {
        self.extras.weights.push(Shipped { is_general: true, ..Shipped::new(file) });
        self
    }

    /// The same for several files, each of which serves only the parameters that it was made for.
    #[doc(hidden)]
    #[must_use]
    pub fn with_any_weights(mut self, files: impl IntoIterator<Item = &'static [u8]>) -> Self {
        let shipped = |file| Shipped { is_optional: true, ..Shipped::new(file) };
        self.extras.weights.extend(files.into_iter().map(shipped));
        self
    }

    /// Adds an engine under `name`, or replaces a built-in one, say to give it an evaluator.
    ///
    /// `build` reads its own keys from the spec; limits and threads are read for it. It runs again
    /// before each new game.
    #[must_use]
    pub fn with_engine(
        mut self,
        name: &'static str,
        build: impl Fn(&mut Spec, EngineRequest) -> Result<Box<dyn Engine<G>>> + Send + Sync + 'static,
    ) -> Self {
        self.extras
            .engines
            .push((name, Arc::new(move |spec, request| build(spec, request).map(erase))));
        self
    }

    /// Adds a kind of player under `name`, such as an outside program.
    ///
    /// `build` gets the spec, a match of the game and a seed. Keys that it leaves unread are
    /// refused afterwards; call [`Spec::finish`] first to refuse them before starting anything.
    #[must_use]
    pub fn with_player(
        mut self,
        name: &'static str,
        build: impl Fn(&mut Spec, &AnyMatch, u64) -> Result<Box<dyn Player>> + Send + Sync + 'static,
    ) -> Self {
        self.players.push((name, Box::new(build)));
        self
    }
}

impl<G: Game> From<Setup<G>> for AnyMatch {
    fn from(setup: Setup<G>) -> AnyMatch {
        AnyMatch::new(setup.game, setup.extras, setup.players)
    }
}

impl<G: Game> From<G> for AnyMatch {
    fn from(game: G) -> AnyMatch {
        Setup::new(game).into()
    }
}
