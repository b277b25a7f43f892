use counterplay_core::{Limits, Match, Rng};
use counterplay_games::kalah::Kalah;
use counterplay_games::pig::Pig;
use counterplay_games::sticks::Sticks;
use counterplay_games::tictactoe::TicTacToe;
use counterplay_search::{AlphaBeta, Engine, Expectimax, Mcts, Minimax, Score};

use crate::{after, of_match, spec};

fn tictactoe(moves: &str) -> Match<TicTacToe> {
    after(TicTacToe::new(3, 3, 3).unwrap(), moves)
}

/// Kalah has extra turns and margins.
fn kalah(seed: u64) -> Match<Kalah> {
    let (mut played, mut rng) =
        (Match::new(Kalah::from_spec(&mut spec("kalah:seeds=2")).unwrap()), Rng::new(seed));
    for _ in 0..seed {
        played.play_random(&mut rng);
    }
    while played.status().is_over() {
        played.undo();
    }
    played
}

fn number(score: Score) -> Option<f64> {
    match score {
        Score::Points(points) => Some(points.into()),
        Score::Expected(payoff) => Some(payoff),
        Score::AtLeast { outcome, margin, .. } => Some(margin.unwrap_or(outcome.sign()).into()),
        _ => score.exact().map(f64::from),
    }
}

#[test]
fn five_sticks_are_searched_whole() {
    let found = of_match(&Match::new(Sticks::new(5, 2).unwrap()), "minimax");
    assert_eq!((found.value, found.best.as_deref()), (Some(1.0), Some("1")));
    assert_eq!((found.nodes, found.leaves_visited, found.depth), (20, 8, 5));
}

#[test]
fn tictactoe_folds_to_twelve_leaves_and_opens_in_the_centre() {
    let found = of_match(&tictactoe(""), "minimax:depth=2,symmetry=true");
    assert_eq!((found.value, found.best.as_deref()), (Some(1.0), Some("b2")));
    assert_eq!((found.nodes, found.leaves_visited), (16, 12));
}

#[test]
fn the_textbook_searches_agree_with_minimax() {
    for seed in 0..24 {
        let played = kalah(seed);
        let truth = Minimax::new().search(&played, &Limits::none().with_depth(4)).unwrap();
        let all = of_match(&played, "minimax:depth=4");
        assert_eq!(all.nodes, truth.nodes);
        for algorithm in ["minimax", "negamax", "alphabeta"] {
            let found = of_match(&played, &format!("{algorithm}:depth=4"));
            assert_eq!(found.value, number(truth.score), "{algorithm}, seed {seed}");
            assert_eq!(found.line, played.line_names(&truth.line));
            assert_eq!(found.leaves_visited + found.leaves_pruned.unwrap(), all.leaves_visited);
        }
    }
}

#[test]
fn a_watched_search_is_the_search_that_plays() {
    for seed in 0..12 {
        let played = kalah(seed);
        let real = AlphaBeta::new().search(&played, &Limits::none().with_depth(6)).unwrap();
        let found = of_match(&played, "pvs:depth=6");
        assert_eq!((found.value, found.line), (number(real.score), played.line_names(&real.line)));

        let real = Mcts::new(0).search(&played, &Limits::none().with_nodes(400)).unwrap();
        let found = of_match(&played, "mcts:nodes=400");
        assert_eq!((found.value, found.line), (number(real.score), played.line_names(&real.line)));
        assert!(real.score.outcome().is_some() || found.leaves_visited == 400);
    }
}

#[test]
fn expectimax_is_explained_with_its_odds() {
    let played = Match::new(Pig::from_spec(&mut spec("pig:target=10")).unwrap());
    let real = Expectimax::new().search(&played, &Limits::none().with_depth(3)).unwrap();
    let found = of_match(&played, "expectimax:depth=3");
    assert!((found.value.unwrap() - number(real.score).unwrap()).abs() < 1e-9);
    assert!(found.picture.text(false).contains("6 (1/6):"));
}

#[test]
fn mcts_shows_a_win_that_it_proves_at_once() {
    let found = of_match(&tictactoe("a1 a2 b1 b2"), "mcts");
    assert_eq!((found.value, found.best.as_deref()), (Some(1.0), Some("c1")));
    assert!(found.picture.steps(9).contains("The result after c1 is certain: it pays 1 to X."));
}

#[test]
fn a_limit_leaves_the_last_whole_round() {
    let found = of_match(&tictactoe(""), "minimax:nodes=500");
    assert_eq!((found.depth, found.nodes), (2, 82));
}
