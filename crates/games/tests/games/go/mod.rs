mod judgement;
mod rule_sets;
mod rules;
mod sgf;

use std::sync::Arc;

use counterplay_core::Match;
use counterplay_games::go::Go;

/// A match at a position, on a board with as many lines as the text has rows.
fn at(text: &str, komi: f64) -> Match<Go> {
    let game = Go::new(text.split('/').count(), komi).unwrap();
    Match::from_position(Arc::new(game), text).unwrap()
}
