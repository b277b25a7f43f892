//! The registry of the games that come with the toolkit.

use crate::Registry;

/// A registry of the bundled games whose features are on. Add your own with [`Registry::with`].
pub fn bundled_games() -> Registry {
    bundled_games_with(|game| match game {
        #[cfg(feature = "backgammon")]
        "backgammon" => include_bytes!("../weights/backgammon.weights"),
        #[cfg(feature = "chess")]
        "chess" => include_bytes!("../weights/chess.weights"),
        #[cfg(feature = "othello")]
        "othello" => include_bytes!("../weights/othello.weights"),
        _ => &[],
    })
}

/// The same, with each game's weights from elsewhere: a web page fetches only those that it needs.
#[allow(clippy::let_and_return, unused_variables, reason = "no game's feature need be on")]
pub fn bundled_games_with(weights: fn(&str) -> &'static [u8]) -> Registry {
    let registry = Registry::new();
    #[cfg(feature = "tictactoe")]
    let registry = registry.with(
        "tictactoe",
        "Take turns to mark squares; the first to make a line wins",
        crate::games::tictactoe::TicTacToe::from_spec,
    );
    #[cfg(feature = "sticks")]
    let registry = registry.with(
        "sticks",
        "Take sticks from a pile; who takes the last loses",
        crate::games::sticks::Sticks::from_spec,
    );
    #[cfg(feature = "connect4")]
    let registry =
        registry.with("connect4", "Drop discs into columns; four in a line win", connect4);
    #[cfg(feature = "kalah")]
    let registry = registry.with(
        "kalah",
        "Sow seeds round the pits; the fuller store wins",
        crate::games::kalah::Kalah::from_spec,
    );
    #[cfg(feature = "pig")]
    let registry = registry.with(
        "pig",
        "Roll a die for points until you hold; a one loses the turn's points",
        crate::games::pig::Pig::from_spec,
    );
    #[cfg(feature = "othello")]
    let registry = registry.with(
        "othello",
        "Outflank discs to turn them over; the most discs win",
        move |spec| othello(spec, weights("othello")),
    );
    #[cfg(feature = "checkers")]
    let registry =
        registry.with("checkers", "English draughts: jump the other side's pieces", checkers);
    #[cfg(feature = "chess")]
    let registry = registry
        .with("chess", "Checkmate the other king", move |spec| chess(spec, weights("chess")));
    #[cfg(feature = "go")]
    let registry = registry.with("go", "Surround stones and space; the larger area wins", go);
    #[cfg(feature = "backgammon")]
    let registry = registry.with(
        "backgammon",
        "Race fifteen checkers home by the dice, and hit those left alone",
        move |spec| backgammon(spec, weights("backgammon")),
    );
    #[cfg(feature = "2048")]
    let registry = registry.with("2048", "Slide tiles and merge equal ones for points", twenty48);
    registry
}

#[cfg(feature = "chess")]
fn chess(spec: &mut crate::spec::Spec, weights: &'static [u8]) -> crate::Result<crate::AnyMatch> {
    use crate::games::chess::{Chess, Pgn};
    Ok(crate::players::Setup::new(Chess::from_spec(spec)?)
        .with_format(Pgn)
        .with_weights(weights)
        .with_spec(Chess::spec)
        .with_defaults("alphabeta:selectivity=all")
        .with_player("uci", crate::players::uci::player)
        .into())
}

#[cfg(feature = "backgammon")]
fn backgammon(
    spec: &mut crate::spec::Spec,
    weights: &'static [u8],
) -> crate::Result<crate::AnyMatch> {
    let setup = crate::players::Setup::new(crate::games::backgammon::Backgammon::from_spec(spec)?);
    Ok(setup.with_weights(weights).into())
}

#[cfg(feature = "2048")]
fn twenty48(spec: &mut crate::spec::Spec) -> crate::Result<crate::AnyMatch> {
    let setup = crate::players::Setup::new(crate::games::twenty48::Twenty48::from_spec(spec)?);
    Ok(setup.with_defaults("expectimax:cutoff=0.002").into())
}

#[cfg(feature = "connect4")]
fn connect4(spec: &mut crate::spec::Spec) -> crate::Result<crate::AnyMatch> {
    use crate::games::connect4::AnySize;
    Ok(match AnySize::from_spec(spec)? {
        AnySize::Standard(game) => game.into(),
        // Each type of board brings its own copy of every engine, which a page has to download.
        #[cfg(target_family = "wasm")]
        AnySize::Small(game) => game.widened().into(),
        #[cfg(not(target_family = "wasm"))]
        AnySize::Small(game) => game.into(),
        AnySize::Large(game) => game.into(),
    })
}

#[cfg(feature = "othello")]
fn othello(spec: &mut crate::spec::Spec, weights: &'static [u8]) -> crate::Result<crate::AnyMatch> {
    use crate::games::othello::{Obf, Othello};
    let setup = crate::players::Setup::new(Othello::from_spec(spec)?).with_format(Obf);
    let setup = setup.with_weights(weights);
    Ok(setup.with_defaults("alphabeta:selectivity=reductions+futility+reverse-futility").into())
}

#[cfg(feature = "checkers")]
fn checkers(spec: &mut crate::spec::Spec) -> crate::Result<crate::AnyMatch> {
    use crate::games::checkers::{Checkers, Pdn};
    let setup = crate::players::Setup::new(Checkers::from_spec(spec)?)
        .with_format(Pdn)
        .with_spec(Checkers::spec);
    Ok(setup.with_defaults("alphabeta:selectivity=reductions").into())
}

#[cfg(feature = "go")]
fn go(spec: &mut crate::spec::Spec) -> crate::Result<crate::AnyMatch> {
    use crate::games::go::{Go, Sgf};
    let crate::search::MctsOptions { rave, priors, .. } = crate::search::MctsOptions::guided();
    let setup = crate::players::Setup::new(Go::from_spec(spec)?).with_format(Sgf);
    let setup = setup.with_spec(Go::spec).with_player("gtp", crate::players::gtp::player);
    Ok(setup.with_defaults(format!("mcts:rave={rave},priors={priors}")).into())
}
