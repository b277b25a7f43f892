//! Rules, trees and attitudes in a player file.

use std::collections::HashSet;
use std::fs;

use counterplay_core::{Result, Seat, Status};
use counterplay_players::{AnyMatch, Player, Request};

use crate::games::{ask, start};

fn compose(game: &AnyMatch, toml: &str, rules: &str) -> Result<Box<dyn Player>> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("rules.clp"), rules).unwrap();
    fs::write(folder.path().join("player.toml"), toml).unwrap();
    game.player(folder.path().join("player.toml").to_str().unwrap(), 0)
}

fn face_every_reply(
    expert: &mut dyn Player,
    seat: Seat,
    game: &mut AnyMatch,
    seen: &mut HashSet<String>,
) {
    let moves = match game.status() {
        _ if !seen.insert(game.position_text()) => return,
        Status::Turn(mover) if mover == seat => vec![ask(expert, game, &Request::default()).best],
        Status::Turn(_) => game.legal_moves(),
        end => return assert_ne!(end, Status::Won(seat.other()), "{}", game.position_text()),
    };
    for name in moves {
        game.play(&name).unwrap();
        face_every_reply(expert, seat, game, seen);
        game.undo();
    }
}

#[test]
fn the_rules_alone_never_lose_at_tic_tac_toe() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../players/tictactoe-expert.toml");
    for seat in Seat::all(2) {
        let (mut game, mut seen) = (start("tictactoe"), HashSet::new());
        let mut expert = game.player(path, 0).unwrap();
        face_every_reply(&mut *expert, seat, &mut game, &mut seen);
        assert!(seen.len() > 100);
    }
}

#[test]
fn every_engine_picks_from_what_the_rules_leave() {
    let mut game = start("tictactoe");
    game.play_list("a1 a2 b1 b2").unwrap();
    for engine in [
        "minimax",
        "negamax",
        "alphabeta",
        "solver",
        "expectimax",
        "maxn",
        "mcts:nodes=300",
        "level:4",
    ] {
        let toml = format!("rules.file = 'rules.clp'\nengine.player = '{engine}'");
        let mut player = compose(
            &game,
            &toml,
            "(defrule mercy (move (name ?m) (result win)) => (assert (avoid ?m)))",
        )
        .unwrap();
        let report = ask(&mut *player, &game, &Request::default());
        assert_eq!((report.best.as_str(), report.proven), ("c2", false), "{engine}");
        assert!(report.reason.unwrap().contains("not c1, by rule `mercy`"));
    }
}

#[test]
fn an_attitude_follows_from_the_history() {
    let toml = "engine.player = 'alphabeta:depth=1'
        [[attitude]]\nname = 'calm'\nswitch = [{ to = 'bold', when = 'my.pieces >= 1' }]
        [[attitude]]\nname = 'bold'";
    let mut game = start("tictactoe");
    let mut player = compose(&game, toml, "").unwrap();
    let mut mood = |game: &AnyMatch| ask(&mut *player, game, &Request::default()).reason.unwrap();
    game.play_list("a1 a2").unwrap();
    assert!(mood(&game).starts_with("bold since ply 2"));
    assert!(mood(&game.at_start()).starts_with("calm from the start"));
}

#[test]
fn faults_name_their_line_or_rule() {
    let game = start("tictactoe");
    for (toml, words) in [
        ("[tree]\nif = 'my.peices > 1'\nthen = {}", "line 2: unknown feature `my.peices`"),
        ("[tree]\nif = 'ply > 1'", "go together"),
        (
            "[[attitude]]\nname = 'a'\nplayer = 'random'\nswitch = [{ to = 'b', when = 'ply > 1' }]",
            "line 4: unknown attitude",
        ),
        ("rules.file = 'rules.clp'", "rules.clp:1:"),
    ] {
        let message =
            compose(&game, toml, "(defrule r (cell (colour red)) =>)").err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
    for rules in [
        "(defrule wild => (assert (play z9)))",
        "(defrule wild ?f <- (feature (value ?v)) => (modify ?f (value (+ ?v 1))))",
    ] {
        let mut player = compose(&game, "rules.file = 'rules.clp'", rules).unwrap();
        assert!(
            player.choose(&game, &Request::default()).err().unwrap().to_string().contains("`wild`")
        );
    }
}
