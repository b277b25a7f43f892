use std::fs;
use std::path::Path;

use counterplay_core::Result;
use counterplay_learn::Plan;
use counterplay_players::{AnyMatch, Player, Request};

use crate::games::{ask, start};

fn compose(folder: &Path, game: &AnyMatch, text: &str) -> Result<Box<dyn Player>> {
    let path = folder.join("player.toml");
    fs::write(&path, text).unwrap();
    game.player(path.to_str().unwrap(), 0)
}

fn train_into(path: &Path, spec: &str) {
    let (game, mut plan) = (start(spec), Plan::new("ntuple"));
    plan.games = Some(10);
    let mut trainer = game.trainer(game.blank_knowledge(), plan, None).unwrap();
    while !trainer.is_over() {
        trainer.advance().unwrap();
    }
    fs::write(path, trainer.knowledge().unwrap().to_bytes()).unwrap();
}

#[test]
fn the_book_then_the_engine_then_the_solver() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), start("tictactoe"));
    fs::write(folder.path().join("openings.txt"), "\u{FEFF}1. b2\r\n").unwrap();
    train_into(&folder.path().join("learned"), "TicTacToe:width=3");
    let text = "\u{FEFF}[book]\r\nfile = 'openings.txt'\r\n\
                [engine]\nplayer = 'alphabeta:depth=1'\nweights = 'learned'\n\
                [solver]\nremaining = 7\nplayer = 'solver:time=1h'";
    let mut player = compose(folder.path(), &game, text).unwrap();
    let [book, engine, solver] = ["b2", "a1", "c3"].map(|next| {
        let report = ask(&mut *player, &game, &Request::default());
        game.play(next).unwrap();
        report
    });
    assert_eq!((book.best.as_str(), book.nodes), ("b2", 0));
    assert_eq!((engine.depth, engine.proven), (1, false));
    assert!(solver.proven);
}

#[test]
fn a_solver_that_fails_leaves_the_move_to_the_engine() {
    let (folder, game) = (tempfile::tempdir().unwrap(), start("tictactoe:width=5,height=5,line=4"));
    let text = "engine.player = 'negamax:depth=2'\nsolver.player = 'solver:nodes=10'";
    let report =
        ask(&mut *compose(folder.path(), &game, text).unwrap(), &game, &Request::default());
    assert_eq!((report.depth, report.proven), (2, false));
}

#[test]
fn a_fault_names_the_file_and_the_place() {
    let (folder, game) = (tempfile::tempdir().unwrap(), start("tictactoe"));
    train_into(&folder.path().join("wide"), "tictactoe:width=4");
    let bytes = fs::read(folder.path().join("wide")).unwrap();
    fs::write(folder.path().join("cut"), &bytes[..bytes.len() - 1]).unwrap();
    let with_engine = |rest: &str| format!("engine.player = 'alphabeta'\n{rest}");
    for (text, words) in [
        (String::new(), "it needs an [engine]"),
        (with_engine("engine.wieghts = 'wide'"), "line 2: unknown field `wieghts`"),
        (with_engine("version = 2\n[future]"), "version 2"),
        (with_engine("game = 'chess'"), "a player of `chess`"),
        (with_engine("book.lines = ['b2', 'd4']"), "[book]: line 2"),
        (with_engine("engine.weights = 'wide'"), "wide: it was made for `tictactoe:width=4`"),
        (with_engine("engine.weights = 'cut'"), "cut: the file is damaged"),
        (with_engine("engine.weights = 'player.toml'"), "not a file that `train` wrote"),
        (with_engine("solver.player = 'player.toml'"), "cannot name another"),
    ] {
        let message = compose(folder.path(), &game, &text).err().unwrap().to_string();
        assert!(message.contains("player.toml") && message.contains(words), "{message}");
    }
}
