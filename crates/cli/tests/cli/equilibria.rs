//! `solve` and `explain` for games with secrets, and the players of a strategy.

use std::fs;

use crate::run::{object, run, run_in};

#[test]
fn solve_gives_the_value_and_how_exact_it_is() {
    let found = object("solve leduc --exploitability 0.01");
    assert!((found["value"].as_f64().unwrap() + 0.085606).abs() < 0.02);
    assert!((0.005..=0.01).contains(&found["exploitability"].as_f64().unwrap()));
    assert_eq!((&found["information_sets"], &found["stop"]), (&936.into(), &"finished".into()));
    assert!(found["iterations"].is_u64() && found["seconds"].is_f64());
    assert!(object("solve kuhn")["exploitability"].as_f64().unwrap() <= 0.001);
    assert_eq!(object("solve kuhn --algorithm mccfr --nodes 100")["iterations"], 100);
}

#[test]
fn a_limit_keeps_the_best_so_far_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run_in(folder.path(), "solve leduc --nodes 5 --output s", "");
    assert!(ran.code == 1 && ran.out.contains("the best so far"), "{}", ran.out);
    let drawn = run_in(folder.path(), "explain leduc --strategy s --json", "");
    assert_eq!(drawn.json()[0]["iterations"], 5);
}

#[test]
fn what_cannot_be_solved_is_refused_with_the_way_out() {
    for (arguments, advice) in [
        ("solve battleship", "--algorithm mccfr"),
        ("solve leduc --memory 100KiB", "ismcts"),
        ("solve hearts", "two players"),
        ("solve kuhn --moves K,Q", "analyze"),
        ("solve kuhn --batch -", "--batch"),
        ("solve kuhn --depth 2", "no depth"),
        ("solve kuhn --algorithm mcts", "cfr and mccfr"),
        ("solve tictactoe --output s", "--algorithm cfr"),
        ("explain kuhn --algorithm cfr --steps", "--steps"),
        ("explain kuhn --moves K,Q --algorithm alphabeta", "only ismcts"),
        ("analyze kuhn --moves K,Q --player strategy", "strategy:file="),
    ] {
        let ran = run(arguments, "");
        assert!(ran.code > 0 && ran.err.contains(advice), "{arguments}: {}", ran.err);
    }
}

#[test]
fn a_strategy_is_written_drawn_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments| run_in(folder.path(), arguments, "");
    fs::write(folder.path().join("notes"), "mine").unwrap();
    assert!(run("solve kuhn --output notes").err.contains("--overwrite"));
    for arguments in [
        "solve kuhn --output s",
        "explain kuhn --strategy s --output a.svg",
        "explain kuhn --algorithm cfr --output a.html",
    ] {
        assert_eq!([run(arguments).code, run(arguments).code], [0, 0], "{arguments}");
    }
    assert!(fs::read_to_string(folder.path().join("a.svg")).unwrap().contains("call 100%"));
    let played = run("analyze kuhn --moves Q,K,bet --player strategy:file=s --json");
    assert_eq!(played.json()[0]["best"], "call");
    assert!(run("explain leduc --strategy s").err.contains("s: it is for `kuhn`"));
}
