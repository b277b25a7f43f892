//! `rules`, `plan`, and the example players.

use std::fs;
use std::path::Path;

use crate::run::{Ran, run_in};

fn with_files(files: &[(&str, &str)], arguments: &str, input: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    run_in(folder.path(), arguments, input)
}

#[test]
fn rules_reports_firings_output_and_facts() {
    let program = "(defrule greet (name ?n) => (println \"hi \" ?n) (assert (greeted ?n)))";
    let ran = with_files(
        &[("a.clp", program), ("a.fct", "(name \"Ada\")")],
        "rules a.clp --facts a.fct --json",
        "",
    );
    let report = &ran.json()[0];
    assert_eq!((ran.code, &report["fired"], &report["output"]), (0, &1.into(), &"hi Ada\n".into()));
    assert_eq!(report["facts"], serde_json::json!(["(name \"Ada\")", "(greeted \"Ada\")"]));
}

#[test]
fn the_commands_own_words_never_run_on_from_a_programs_last_line() {
    for ending in ["", " crlf"] {
        let program = format!("(defrule go => (printout t \"total: \" 4{ending}))");
        let ran = with_files(&[("a.clp", &program)], "rules a.clp", "");
        assert!(ran.out.starts_with("total: 4\n1 rule fired"), "{}", ran.out);
    }
    assert_eq!(with_files(&[], "rules", "(progn (printout t 4) 1)\n").out, "4\n1\n");
}

#[test]
fn a_batch_file_goes_on_after_an_error_and_fails() {
    let batch = "(println one)\n(println (upcase (eval \"7\")))\n(println three)\n";
    let ran = with_files(&[("a.clp", batch)], "rules a.clp", "");
    assert!(ran.out.starts_with("one\nthree\n") && ran.err.contains("a.clp:2:"), "{}", ran.err);
    assert_eq!(ran.code, 2);
    let ran = with_files(&[("a.clp", "(while TRUE (printout nowhere 1))")], "rules a.clp", "");
    assert_eq!((ran.code, ran.err.matches("error:").count()), (2, 101));
}

#[test]
fn rules_touch_no_file_without_leave() {
    let program = "(remove b) (rename b c) (open b file) (open missing file) (dribble-on b)
        (save-instances b) (load b)";
    let ran = with_files(&[("a.clp", program), ("b", "(println kept)")], "rules a.clp", "");
    assert_eq!(ran.err.matches("without --allow-files").count(), 6, "{}", ran.err);
    assert!(ran.out.starts_with("kept\n"), "{}", ran.out);
    let program = "(print (rename b c) (open b file) (remove c) (remove c))";
    let ran = with_files(&[("a.clp", program), ("b", "")], "rules a.clp --allow-files", "");
    assert!(ran.code == 0 && ran.out.starts_with("TRUEFALSETRUEFALSE"), "{}", ran.out);
}

#[test]
fn a_runaway_rule_is_named_at_the_limit() {
    let program =
        "(deffacts a (n 0)) (defrule count ?f <- (n ?n) => (retract ?f) (assert (n (+ ?n 1))))";
    let ran = with_files(&[("a.clp", program)], "rules a.clp --limit 50 --json", "");
    assert_eq!(
        (ran.code, &ran.json()[0]["fired"], &ran.json()[0]["rule"]),
        (1, &50.into(), &"count".into())
    );
}

#[test]
fn the_prompt_goes_on_after_an_error() {
    let ran = with_files(&[], "rules", "(+ 1 a)\n(+ 1\n 2)\n");
    assert!(ran.err.contains("number") && ran.out.contains('3'), "{}{}", ran.out, ran.err);
}

#[test]
fn plan_finds_and_validates() {
    let files = [
        ("d", "\u{FEFF}(define (domain d) (:predicates (p) (q))\r\n(:action a :effect (p)))"),
        ("p", "(define (problem p) (:domain d) (:init) (:goal (p)))"),
        ("q", "(define (problem q) (:domain d) (:init) (:goal (q)))"),
    ];
    let found = with_files(&files, "plan d p --optimal", "");
    assert_eq!(with_files(&files, "plan d p --validate -", &found.out).code, 0);
    assert_eq!(with_files(&files, "plan d q --validate -", &found.out).code, 1);
    let none = with_files(&files, "plan d q --json", "");
    assert_eq!((none.code, &none.json()[0]["solved"]), (1, &false.into()));
}

#[test]
#[cfg(feature = "checkers")]
fn every_example_player_plays_and_says_why() {
    let players = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../players");
    for (game, file, others, reason) in [
        ("tictactoe", "tictactoe-expert", "random", "rule `"),
        ("connect4", "careful", "random", "by search"),
        ("pig", "pig-tree", "random", "my.stake is 0"),
        ("checkers", "checkers-moods", "random", "aggressive"),
        ("pig:players=3,raids=true,target=30", "pig-diplomat", "random random", "sparing"),
    ] {
        let ran = run_in(&players, &format!("analyze {game} --player {file}.toml --json"), "");
        assert!(ran.json()[0]["reason"].as_str().unwrap().contains(reason), "{}", ran.out);
        let ran = run_in(
            &players,
            &format!("match {game} {file}.toml {others} --games 6 --seed 1 --json"),
            "",
        );
        assert!(
            ran.code == 0 && ran.json().last().unwrap()["wins"].as_u64() >= Some(3),
            "{}{}",
            ran.out,
            ran.err
        );
    }
}
