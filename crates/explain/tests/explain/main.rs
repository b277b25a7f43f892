//! Explanations of typed trees, games and puzzles.

mod appraisals;
mod games;
mod page;
mod pictures;
#[cfg(feature = "puzzle")]
mod puzzles;
mod sentences;
mod trees;

use counterplay_core::spec::Spec;
use counterplay_core::{Game, Match};
use counterplay_explain::{Explanation, Options, Position, Tree};

fn spec(text: &str) -> Spec {
    Spec::parse(text).unwrap()
}

fn of_tree(tree: &str, algorithm: &str) -> Explanation {
    Tree::parse(tree).unwrap().explain(spec(algorithm), &Options::default()).unwrap()
}

fn of_match<G: Game>(played: &Match<G>, algorithm: &str) -> Explanation {
    Position::new("game", played).explain(spec(algorithm), &Options::default()).unwrap()
}

fn after<G: Game>(game: G, moves: &str) -> Match<G> {
    let mut played = Match::new(game);
    played.play_list(moves).unwrap();
    played
}

/// The texts of an SVG document, which must be well-formed.
fn texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let all = document.descendants().filter(|node| node.has_tag_name("text"));
    all.filter_map(|node| node.text().map(str::to_owned)).collect()
}
