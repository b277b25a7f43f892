//! The registry of the games that come with the toolkit.
//!
//! Each game names only the hot loops that pay for their time in the build.
#![allow(unused_imports, reason = "no game's feature need be on")]

use crate::players::{HotLoop, Setup};
use crate::spec::Spec;
use crate::{AnyMatch, Registry, Result, games};

/// A game with its rules page, and the reason for its results.
#[allow(unused_macros, reason = "no game's feature need be on")]
macro_rules! described {
    ($setup:expr, $name:literal) => {
        described!($setup, $name, |game, state| game.result_reason(state))
    };
    ($setup:expr, $name:literal, $reason:expr) => {
        $setup
            .with_rules_page(include_str!(concat!("../rules/", $name, ".txt")))
            .with_result_reason($reason)
    };
}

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
        |spec| {
            games::tictactoe::TicTacToe::from_spec(spec)
                .map(|game| described!(Setup::erased(game), "tictactoe", line_or_full))
        },
    );
    #[cfg(feature = "sticks")]
    let registry =
        registry.with("sticks", "Take sticks from a pile; who takes the last loses", |spec| {
            games::sticks::Sticks::from_spec(spec)
                .map(|game| described!(Setup::erased(game), "sticks"))
        });
    #[cfg(feature = "connect4")]
    let registry =
        registry.with("connect4", "Drop discs into columns; four in a line win", connect4);
    #[cfg(feature = "kalah")]
    let registry = registry.with("kalah", "Sow seeds round the pits; the fuller store wins", kalah);
    #[cfg(feature = "pig")]
    let registry = registry.with(
        "pig",
        "Roll a die for points until you hold; a one loses the turn's points",
        |spec| games::pig::Pig::from_spec(spec).map(|game| described!(Setup::erased(game), "pig")),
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
    #[cfg(feature = "rock-paper-scissors")]
    let registry = registry.with(
        "rock-paper-scissors",
        "Both choose at once, and each sign beats one other",
        |_| {
            Ok(described!(
                Setup::erased(games::rock_paper_scissors::RockPaperScissors),
                "rock-paper-scissors"
            ))
        },
    );
    #[cfg(feature = "kuhn")]
    let registry = registry.with("kuhn", "Poker with three cards and one bet", |_| {
        Ok(described!(Setup::erased(games::poker::Poker::kuhn()), "kuhn"))
    });
    #[cfg(feature = "leduc")]
    let registry =
        registry.with("leduc", "Poker with six cards, two rounds and a shared card", |_| {
            Ok(described!(Setup::erased(games::poker::Poker::leduc()), "leduc"))
        });
    #[cfg(feature = "liars-dice")]
    let registry = registry.with(
        "liars-dice",
        "Bid on hidden dice until one calls the other a liar",
        |spec| {
            games::liars_dice::LiarsDice::from_spec(spec)
                .map(|game| described!(Setup::erased(game), "liars-dice"))
        },
    );
    #[cfg(feature = "goofspiel")]
    let registry =
        registry.with("goofspiel", "Bid cards in secret for prizes; the most points win", |spec| {
            games::goofspiel::Goofspiel::from_spec(spec)
                .map(|game| described!(Setup::erased(game), "goofspiel"))
        });
    #[cfg(feature = "hearts")]
    let registry = registry.with(
        "hearts",
        "Four play tricks, and avoid hearts and the queen of spades",
        |spec| {
            Ok(described!(Setup::erased(games::hearts::Hearts::from_spec(spec)?), "hearts")
                .with_payoff_words(games::hearts::Hearts::payoff_words)
                .with_hot_loops(&[HotLoop::ISMCTS]))
        },
    );
    #[cfg(feature = "battleship")]
    let registry =
        registry.with("battleship", "Hide your ships, and sink the other fleet", |spec| {
            // One shot hardly changes how a long playout ends, so the damage is judged at once.
            let setup = Setup::erased(games::battleship::Battleship::from_spec(spec)?);
            Ok(described!(setup, "battleship").with_defaults("ismcts:playout_length=0"))
        });
    #[cfg(feature = "library")]
    let registry = LIBRARY.iter().fold(registry, |registry, file| file.add_to(registry));
    registry
}

/// The file of a game of the library.
#[cfg(feature = "game-files")]
#[doc(hidden)]
#[allow(unused_variables, reason = "the library's feature need not be on")]
pub fn library_file(name: &str) -> Option<crate::gamefile::GameFile> {
    #[cfg(feature = "library")]
    return LIBRARY.iter().find(|file| file.description().name.eq_ignore_ascii_case(name)).cloned();
    #[cfg(not(feature = "library"))]
    None
}

#[cfg(feature = "library")]
const LIBRARY_WEIGHTS: &[&[u8]] = &[
    include_bytes!("../weights/library/ataxx.weights"),
    include_bytes!("../weights/library/breakthrough.weights"),
    include_bytes!("../weights/library/oware.weights"),
    include_bytes!("../weights/library/tablut.weights"),
    include_bytes!("../weights/library/ultimate-tic-tac-toe.weights"),
];

/// Every registry shares these, so each is compiled at most once.
#[cfg(feature = "library")]
static LIBRARY: std::sync::LazyLock<Vec<crate::gamefile::GameFile>> =
    std::sync::LazyLock::new(|| {
        const FILES: &[&[u8]] = include!("../library/index.rs");
        let read = |&bytes| {
            crate::gamefile::GameFile::bundled(bytes, LIBRARY_WEIGHTS).expect("a test starts each")
        };
        FILES.iter().map(read).collect()
    });

#[cfg(feature = "chess")]
fn chess(spec: &mut Spec, weights: &'static [u8]) -> Result<AnyMatch> {
    use games::chess::{Chess, Pgn};
    let setup = Setup::erased(Chess::from_spec(spec)?).with_hot_loops(&[HotLoop::ALPHA_BETA]);
    #[cfg(feature = "record-formats")]
    let setup = setup.with_format(Pgn).with_spec(Chess::spec);
    #[cfg(feature = "players")]
    let setup =
        setup.with_hot_loops(&[HotLoop::PERFT]).with_player("uci", crate::players::uci::player);
    let setup = described!(setup, "chess").with_notation(Chess::san);
    Ok(setup.with_general_weights(weights).with_defaults("alphabeta:selectivity=all").into())
}

#[cfg(feature = "backgammon")]
fn backgammon(spec: &mut Spec, weights: &'static [u8]) -> Result<AnyMatch> {
    Ok(described!(Setup::erased(games::backgammon::Backgammon::from_spec(spec)?), "backgammon")
        .with_weights(weights)
        .into())
}

#[cfg(feature = "2048")]
fn twenty48(spec: &mut Spec) -> Result<AnyMatch> {
    let setup = Setup::erased(games::twenty48::Twenty48::from_spec(spec)?);
    #[cfg(feature = "players")]
    let setup = setup.with_hot_loops(&[HotLoop::SELF_PLAY]);
    let setup = described!(setup, "2048", |_, _| "no tile can move".into());
    Ok(setup.with_hot_loops(&[HotLoop::EXPECTIMAX]).with_defaults("expectimax:cutoff=0.002").into())
}

#[cfg(feature = "connect4")]
fn connect4(spec: &mut Spec) -> Result<AnyMatch> {
    use games::connect4::AnySize;
    fn four<G: crate::Game>(setup: Setup<G>) -> Setup<G> {
        described!(setup, "connect4", line_or_full)
    }
    Ok(match AnySize::from_spec(spec)? {
        AnySize::Standard(game) => four(solvable(game)).with_hot_loops(&[HotLoop::MCTS]).into(),
        AnySize::Small(game) => four(solvable(game)).into(),
        // A web page is spared the download of a third copy.
        #[cfg(not(feature = "players"))]
        AnySize::Large(game) => four(Setup::erased(game)).into(),
        #[cfg(feature = "players")]
        AnySize::Large(game) => four(solvable(game)).into(),
    })
}

#[cfg(feature = "kalah")]
fn kalah(spec: &mut Spec) -> Result<AnyMatch> {
    Ok(described!(solvable(games::kalah::Kalah::from_spec(spec)?), "kalah").into())
}

#[cfg(feature = "othello")]
fn othello(spec: &mut Spec, weights: &'static [u8]) -> Result<AnyMatch> {
    use games::othello::{Obf, Othello};
    let setup = solvable(Othello::from_spec(spec)?).with_hot_loops(&[HotLoop::MCTS]);
    #[cfg(feature = "record-formats")]
    let setup = setup.with_format(Obf);
    #[cfg(feature = "players")]
    let setup = setup.with_hot_loops(&[HotLoop::PERFT]);
    let defaults = "alphabeta:selectivity=reductions+futility+reverse-futility";
    Ok(described!(setup, "othello").with_weights(weights).with_defaults(defaults).into())
}

#[cfg(feature = "checkers")]
fn checkers(spec: &mut Spec) -> Result<AnyMatch> {
    use games::checkers::{Checkers, Pdn};
    let setup = Setup::erased(Checkers::from_spec(spec)?).with_hot_loops(&[HotLoop::ALPHA_BETA]);
    #[cfg(feature = "record-formats")]
    let setup = setup.with_format(Pdn).with_spec(Checkers::spec);
    #[cfg(feature = "players")]
    let setup = setup.with_hot_loops(&[HotLoop::PERFT]);
    Ok(described!(setup, "checkers").with_defaults("alphabeta:selectivity=reductions").into())
}

#[cfg(feature = "go")]
fn go(spec: &mut Spec) -> Result<AnyMatch> {
    use games::go::{Go, Sgf};
    let crate::search::MctsOptions { rave, priors, .. } = crate::search::MctsOptions::guided();
    let setup = Setup::erased(Go::from_spec(spec)?).with_hot_loops(&[HotLoop::MCTS]);
    #[cfg(feature = "record-formats")]
    let setup = setup.with_format(Sgf).with_spec(Go::spec);
    #[cfg(feature = "players")]
    let setup = setup.with_player("gtp", crate::players::gtp::player);
    Ok(described!(setup, "go").with_defaults(format!("mcts:rave={rave},priors={priors}")).into())
}

#[cfg(any(feature = "connect4", feature = "kalah", feature = "othello"))]
fn solvable<G: crate::Game>(game: G) -> Setup<G> {
    Setup::erased(game).with_hot_loops(&[HotLoop::ALPHA_BETA, HotLoop::SOLVER])
}

#[cfg(any(feature = "connect4", feature = "tictactoe"))]
fn line_or_full<G: crate::Game>(game: &G, state: &G::State) -> String {
    match game.status(state) {
        crate::Status::Won(seat) => format!("{} made a line", game.side(seat).name),
        _ => "the board is full, with no line".into(),
    }
}
