use counterplay_core::{Cancel, Match};
use counterplay_games::kalah::Kalah;
use counterplay_games::pig::Pig;
use counterplay_games::twenty48::Twenty48;
use counterplay_models::Knowledge;

use crate::school::{board, go_on, least_gain, plan, train, trainer};

fn kalah() -> Match<Kalah> {
    Match::new(Kalah::new(4, 3).unwrap())
}

#[test]
fn tuples_learn_2048_on_two_threads() {
    let (start, mut plan) =
        (Match::new(Twenty48::new()), plan("ntuple:tuples=0+1+2+3/4+5+6+7/0+1+4+5", 1_000));
    plan.threads = 2;
    let known = go_on(&start, Knowledge::new("2048"), plan);
    assert_eq!(known.curve.last().unwrap().games, 1_000);
    // Random play makes about 1,100 points.
    let score = least_gain(&start, &known, 1);
    assert!(score > 8_000.0, "{score}");
}

#[test]
fn self_play_learns_from_the_view_alone() {
    for method in ["ntuple", "network:hidden=32"] {
        let gain = least_gain(&kalah(), &train(&kalah(), method, 6_000), 1);
        assert!(gain > 0.0, "{method}: {gain}");
    }
}

#[test]
fn evolution_improves_on_the_games_own_estimate() {
    let gain = least_gain(&kalah(), &train(&kalah(), "evolution", 3_000), 2);
    assert!(gain > 0.0, "{gain}");
}

#[test]
fn a_memory_sees_further_than_its_search() {
    let gain = least_gain(&kalah(), &train(&kalah(), "memory", 2_000), 2);
    assert!(gain > 0.0, "{gain}");
}

#[test]
fn a_seed_repeats_and_another_differs() {
    for method in ["ntuple", "network:hidden=32", "evolution:population=4"] {
        let weights = |seed| {
            let mut plan = plan(method, 40);
            plan.seed = seed;
            let known = go_on(&board(3, 3), Knowledge::new("game"), plan);
            known.model.unwrap().weights().collect::<Vec<_>>()
        };
        assert_eq!(weights(1), weights(1), "{method}");
        assert_ne!(weights(1), weights(2), "{method}");
    }
}

#[test]
fn a_cancelled_training_resumes_where_it_stopped() {
    let (cancel, mut first) = (Cancel::new(), plan("ntuple", 400));
    first.limits = first.limits.with_cancel(&cancel);
    let mut trainer = trainer(&board(3, 3), Knowledge::new("game"), first).unwrap();
    while trainer.reached().games < 390 {
        trainer.advance().unwrap();
    }
    cancel.cancel();
    assert!(trainer.is_over() && trainer.progress() < 1.0);
    let stopped = trainer.knowledge().unwrap();
    let resumed = go_on(&board(3, 3), stopped.clone(), plan("ntuple", 400));
    assert!(resumed.curve.starts_with(&stopped.curve));
    assert_eq!(resumed.curve.last().unwrap().games, 400);
    // Ten games could not have reached this many weights.
    let learned = |known: Knowledge| known.model.unwrap().weights().filter(|&w| w != 0.0).count();
    assert!(learned(resumed) > learned(stopped) * 9 / 10);
}

#[test]
fn what_cannot_be_trained_is_refused_with_the_reason() {
    let (pig, tuples) = (Match::new(Pig::new(20, 3).unwrap()), train(&board(3, 3), "ntuple", 1));
    let blank = || Knowledge::new("game");
    for (refusal, reason) in [
        (trainer(&pig, blank(), plan("ntuple", 1)), "this game has 3"),
        (trainer(&pig, blank(), plan("memory", 1)), "two players and no chance"),
        (trainer(&pig, blank(), plan("osmosis", 1)), "the methods are nnue, ntuple"),
        (trainer(&board(3, 3), blank(), plan("ntuple:tuples=0+99", 1)), "feature 99"),
        (trainer(&board(3, 3), blank(), plan("network:hidden=33", 1)), "multiple of 32"),
        (trainer(&board(3, 3), blank(), plan("ntuple:search=true,restarts=2", 1)), "whole games"),
        (trainer(&board(3, 3), blank(), plan("book:depth=3", 1)), "unknown key `depth`"),
        (trainer(&board(3, 3), tuples, plan("network", 1)), "another kind or shape"),
    ] {
        let message = refusal.err().unwrap().to_string();
        assert!(message.contains(reason), "{message}");
    }
}
