//! How self-play and training go in one game.

use counterplay_core::erased::AnyGame;
use counterplay_core::spec::Spec;
use counterplay_core::{Match, Result};

use super::survey::Survey;

/// The most positions that one descent expands.
pub(super) const LONGEST_DESCENT: usize = 50;
/// A game of Descent judges about this many positions at most, so that there are many games.
const DEAREST_GAME: f64 = 30_000.0;
/// The moves a turn from which a training warms up, and the share of it that this takes.
const WIDE: f64 = 16.0;
const WARM_UP: f64 = 0.2;
/// Chance leads episodes to most new places by itself.
const EXPLORE_IN_EPISODES: f64 = 0.04;

/// Who chooses the moves.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Descent,
    Episodes,
    Search,
}

/// Its defaults follow from the game's shape, so nothing needs tuning.
#[derive(Clone, Copy)]
pub(super) struct Recipe {
    pub(super) style: Style,
    /// The units in a new network's first layer.
    pub(super) hidden: usize,
    pub(super) rate: f32,
    /// How much a position learns from what followed it, beside its best move's value: TD(λ)'s λ.
    pub(super) lambda: f32,
    /// How often a move is not chosen as the best.
    pub(super) explore: f64,
    /// How often an example is drawn at most, on average.
    pub(super) reuse: f64,
    /// Training draws on this share of all examples so far, the latest.
    pub(super) window: f64,
    pub(super) outputs: usize,
    /// The most random moves at the start of a game.
    pub(super) opening: usize,
    /// The most moves in a game.
    pub(super) longest: usize,
    /// The share of the moves that begin with a descent.
    pub(super) descents: f64,
    /// The most moves that an episode's mover looks at.
    pub(super) choices: usize,
}

impl Recipe {
    pub(super) fn new(survey: &Survey, start: &Match<AnyGame>) -> Recipe {
        let (&Survey { length, branching, .. }, scale) = (survey, survey.scale(start.game()));
        let descent = branching * (length / 2.0).min(LONGEST_DESCENT as f64);
        let usual = Recipe {
            style: Style::Descent,
            hidden: 256,
            rate: 0.002,
            lambda: 0.6,
            explore: 0.15,
            reuse: 8.0,
            window: 0.2,
            outputs: scale.outputs(),
            opening: (0.8 * length).min(50.0) as usize,
            // A player alone lasts far longer with skill than at random.
            longest: (10.0 * length).max(1_000.0) as usize * if scale.seats == 1 { 20 } else { 1 },
            descents: DEAREST_GAME / (length * descent),
            choices: usize::MAX,
        };
        if survey.has_chance || start.has_secrets() {
            usual.by_episodes()
        } else if survey.has_tactics(start.game()) {
            usual.by_search()
        } else {
            usual
        }
    }

    pub(super) fn by_episodes(self) -> Recipe {
        Recipe { style: Style::Episodes, explore: EXPLORE_IN_EPISODES, ..self }
    }

    /// Searched games are few, and a network that learned their luck would spoil a good estimate.
    /// So it is small, and learns slowly from most of them.
    fn by_search(self) -> Recipe {
        let (hidden, rate, reuse, window) = (64, 0.0005, 2.5, 0.7);
        let (style, lambda, explore) = (Style::Search, 0.85, 0.0);
        Recipe { style, hidden, rate, lambda, explore, reuse, window, ..self }
    }

    /// Reads the keys that override its defaults.
    pub(super) fn with_spec(self, spec: &mut Spec) -> Result<Recipe> {
        Ok(Recipe {
            rate: spec.number("rate", self.rate, 0.0..=1.0)?,
            lambda: spec.number("lambda", self.lambda, 0.0..=1.0)?,
            explore: spec.number("explore", self.explore, 0.0..=1.0)?,
            reuse: spec.number("reuse", self.reuse, 0.1..=100.0)?,
            ..self
        })
    }

    /// With many moves a turn, Descent yields few positions, and an untaught network learns them by
    /// heart. So a new training begins with quick games, in which a mover looks at only a few moves.
    pub(super) fn warming_up(self, branching: f64, progress: f64) -> Recipe {
        if self.style != Style::Descent || branching < WIDE || progress >= WARM_UP {
            return self;
        }
        let choices = 2f64.powf(1.0 + 2.0 * progress / WARM_UP) as usize;
        Recipe { choices, ..self.by_episodes() }
    }
}
