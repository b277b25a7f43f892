//! What the page shows of a game before it begins.

use counterplay_core::spec::Parameter;
use counterplay_core::{Rng, catch_failure};
use serde::Serialize;

use crate::AnyMatch;
use crate::board::Board;

const LONGEST_PREVIEW: usize = 60;
const LONGEST_DEAL: usize = 500;

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct GameParameter {
    key: String,
    default: Option<String>,
    /// The values allowed, in words.
    allowed: String,
}

impl GameParameter {
    /// Those that a visitor is given a control for.
    pub fn offered(parameters: &[Parameter]) -> Vec<GameParameter> {
        let offer = |it: &Parameter| {
            let allowed = it.allowed.clone().filter(|_| Self::has_range(it) && !it.is_tuning)?;
            Some(GameParameter { key: it.key.clone(), default: it.default.clone(), allowed })
        };
        parameters.iter().filter_map(offer).collect()
    }

    /// Whether its values are stated, as those of free text are not.
    pub fn has_range(parameter: &Parameter) -> bool {
        parameter.allowed.as_deref().is_some_and(|allowed| allowed != "text")
    }
}

/// A position from a random game.
pub fn preview(game: &AnyMatch) -> Board {
    // A spectator would see only the backs of cards.
    let viewer: &[usize] = if game.has_secrets() { &[0] } else { &[] };
    // A fault in the middle of a game is for a match to meet.
    catch_failure(|| Ok(Board::of(&midgame(game.fork()), viewer, false)))
        .unwrap_or_else(|_| Board::of(game, viewer, false))
}

/// A player's turn, about half way through a short random game.
fn midgame(mut game: AnyMatch) -> AnyMatch {
    let mut rng = Rng::new(1);
    let is_dealing = |game: &AnyMatch| game.ply() < LONGEST_DEAL && game.status().mover().is_none();
    while is_dealing(&game) && game.play_random(&mut rng).is_some() {}
    let dealt = game.ply();
    while game.ply() < dealt + LONGEST_PREVIEW && game.play_random(&mut rng).is_some() {}
    let half = (dealt + game.ply()) / 2;
    while (game.ply() > half || game.status().mover().is_none()) && game.undo().is_some() {}
    game
}
