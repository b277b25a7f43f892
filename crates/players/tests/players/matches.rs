use counterplay_core::{ErrorKind, Limits, Rng, Seat, Status, Stop};
use counterplay_games::tictactoe::TicTacToe;
use counterplay_learn::Plan;
use counterplay_players::{Answer, AnyMatch, Request, Setup};

use crate::games::{Guess, registry, start};

#[test]
fn the_registry_names_what_would_be_right() {
    let refusal = |spec| registry().start(spec).unwrap_err().to_string();
    assert!(refusal("chess").ends_with("the games are tictactoe, guess"));
    assert!(refusal("tictactoe:size=4").ends_with("the keys are width, height, line"));
    assert!(refusal("guess:seats=9").contains("1 to 8 players, not 9"));
    assert_eq!(start(" TicTacToe: width=4").spec(), "tictactoe:width=4");
    let info = registry().info("guess").unwrap();
    assert_eq!((info.seats, info.parameters[1].default.as_deref()), (2, Some("false")));
}

#[test]
fn a_later_game_replaces_one_of_its_name() {
    let registry = registry().with("Guess", "Not a die at all", TicTacToe::from_spec);
    assert_eq!(registry.names().collect::<Vec<_>>(), ["tictactoe", "guess"]);
    assert!(registry.start("guess").unwrap().downcast::<TicTacToe>().is_some());
}

#[test]
fn moves_are_played_by_name_and_forks_go_their_own_way() {
    let mut game = start("tictactoe");
    assert_eq!(game.play("B2").unwrap(), "b2");
    let before = game.fork();
    assert_eq!(game.play("b2").unwrap_err().kind(), ErrorKind::IllegalMove);
    game.play_list("a1 b1 a2 b3").unwrap();
    assert_eq!((game.status(), game.returns()), (Status::Won(Seat::FIRST), Some(vec![1.0, -1.0])));
    assert_eq!(before.history(), ["b2"]);
    assert_eq!(game.undo().as_deref(), Some("b3"));
    assert_eq!(game.clicks(None).len(), game.legal_moves().len());
    assert_eq!(game.downcast::<TicTacToe>().unwrap().history().len(), 4);
    assert!(game.downcast::<Guess>().is_none());
}

#[test]
fn a_move_that_was_taken_back_is_played_again_only_by_its_name_and_where_it_is_legal() {
    let mut game = start("tictactoe");
    game.play_list("a1 b2").unwrap();
    game.undo();
    assert_eq!(game.play("c3").unwrap(), "c3");
    game.undo();
    assert_eq!(game.play("c3").unwrap(), "c3");
    game.undo();
    game.play_list("c3").unwrap();
    assert_eq!(game.play("c3").unwrap_err().kind(), ErrorKind::IllegalMove);
    assert_eq!(game.history(), ["a1", "c3"]);
}

#[test]
fn chance_follows_its_odds() {
    let mut game = start("guess:loaded=true");
    assert_eq!(game.odds(), None);
    game.play("1").unwrap();
    assert_eq!(game.odds().unwrap(), [0.1, 0.1, 0.1, 0.1, 0.1, 0.5]);
    let mut dice = Rng::new(1);
    let sixes = (0..1000).filter(|_| game.fork().play_random(&mut dice).unwrap() == "6").count();
    assert!((440..560).contains(&sixes), "{sixes}");
}

#[test]
fn tic_tac_toe_has_its_known_counts() {
    let game = start("tictactoe");
    let census = game.census(9, &Limits::none()).unwrap();
    assert_eq!((census.games, census.positions, census.symmetric_positions), (255_168, 5_478, 765));
    for depth in 0..=10 {
        let limits = Limits::none();
        assert_eq!(game.perft_with_threads(depth, &limits, 3), game.perft(depth, &limits));
    }
    assert_eq!(game.census(5, &Limits::none()).unwrap().games, 1_440);
    assert_eq!(game.census(9, &Limits::none().with_memory(1 << 10)), Err(Stop::Memory));
    assert_eq!(game.symmetric_moves().iter().map(Vec::len).collect::<Vec<_>>(), [4, 4, 1]);
}

#[test]
fn a_change_to_the_typed_match_shows_in_the_erased_one_and_back() {
    let mut game = start("tictactoe");
    game.downcast_mut::<TicTacToe>().unwrap().play_list("b2 a1").unwrap();
    assert_eq!(game.fork().history(), ["b2", "a1"]);
    game.play("c3").unwrap();
    assert_eq!(game.downcast::<TicTacToe>().unwrap().history_names(), ["b2", "a1", "c3"]);
}

#[test]
fn hot_loops_find_what_the_shared_ones_do() {
    let game = || TicTacToe::new(4, 3, 3).unwrap();
    let both: [AnyMatch; 2] = [Setup::new(game()).into(), Setup::erased(game()).into()];
    let players = "alphabeta:depth=5 solver expectimax:depth=3 mcts:nodes=300 level:3 level:5";
    for spec in players.split(' ') {
        let [hot, shared] = both.clone().map(|mut game| {
            let (mut player, mut found) = (game.player(spec, 1).unwrap(), Vec::new());
            while let Ok(Answer::Move(report)) = player.choose(&game, &Request::default()) {
                game.play(&report.best).unwrap();
                found.push((report.line, report.score, report.nodes));
            }
            found
        });
        assert!(hot.len() >= 5 && hot == shared, "{spec}: {hot:?} {shared:?}");
    }
    let [hot, shared] = both.map(|game| {
        let mut plan = Plan::new("ntuple");
        plan.games = Some(20);
        let mut trainer = game.trainer(game.blank_knowledge(), plan, None).unwrap();
        while !trainer.is_over() {
            trainer.advance().unwrap();
        }
        let weights: Vec<f32> = trainer.knowledge().unwrap().model.unwrap().weights().collect();
        (game.perft(4, &Limits::none()), weights)
    });
    assert!(hot.1.iter().any(|&weight| weight != 0.0) && hot == shared);
}

#[test]
fn weights_that_lost_their_trial_are_named_where_a_player_leaves_them_unused() {
    let (game, folder) = (start("tictactoe"), tempfile::tempdir().unwrap());
    let mut plan = counterplay_learn::Plan::new("nnue:hidden=64");
    plan.games = Some(1);
    let mut known = game.trainer(game.blank_knowledge(), plan, None).unwrap().knowledge().unwrap();
    let file = folder.path().join("net.weights").display().to_string();
    for (high, player, is_unused) in
        [(-1.0, "trained", true), (-1.0, "alphabeta", false), (1.0, "trained", false)]
    {
        known.lead = Some(counterplay_models::Lead { value: -9.0, low: -17.0, high, games: 99 });
        std::fs::write(&file, known.to_bytes()).unwrap();
        let unused = game.unused_weights(&format!("{player}:weights={file}"));
        assert_eq!(unused, is_unused.then(|| file.clone()));
    }
}
