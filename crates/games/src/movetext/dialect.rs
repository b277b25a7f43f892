//! Where PGN and PDN differ, and the words that they share.

/// Each result's text, and the payoffs that it stands for.
pub(super) const RESULTS: [(&str, [f64; 2]); 3] =
    [("1-0", [1.0, -1.0]), ("0-1", [-1.0, 1.0]), ("1/2-1/2", [0.0, 0.0])];
/// The tag that keeps the game's `draws` parameter, where that is not the default.
pub(crate) const DRAWS: &str = "Draws";
/// The limits of one game, in reading and so in writing too.
pub(super) const MOST_MOVES: usize = 1_000_000;
pub(super) const MOST_TAGS: usize = 1_000;

/// What one format does its own way.
pub(crate) struct Dialect {
    /// The tags that name the players, in seat order.
    pub(crate) sides: [&'static str; 2],
    /// Whether a game is written with its result after the moves, or always with `*`.
    pub(crate) ends_with_result: bool,
    /// The length of the move, number, annotation or result with which a text begins.
    pub(crate) word_length: fn(&str) -> usize,
    /// The payoffs, if a word is a result.
    pub(crate) payoffs: fn(&str) -> Option<[f64; 2]>,
    /// The move in a word, unless it is a move number or an annotation.
    pub(crate) move_in: fn(&str) -> Option<&str>,
}

/// The payoffs of a win, a loss or a draw in one of its usual spellings.
pub(crate) fn payoffs(result: &str) -> Option<[f64; 2]> {
    let usual = match result {
        "½-½" | "½–½" | "1/2" | "0.5-0.5" | "1/2–1/2" => "1/2-1/2",
        "1–0" | "1:0" => "1-0",
        "0–1" | "0:1" => "0-1",
        other => other,
    };
    RESULTS.iter().find(|(text, _)| *text == usual).map(|&(_, payoffs)| payoffs)
}

/// Whether a word is a numeric annotation glyph, such as `$14`.
pub(crate) fn is_nag(word: &str) -> bool {
    word.strip_prefix('$').is_some_and(|number| number.parse::<u32>().is_ok())
}
