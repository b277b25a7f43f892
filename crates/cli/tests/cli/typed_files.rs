//! Files that people type, and that could be misread without a word.

use std::fs;

use serde_json::json;

use crate::run::{Ran, run_in};

fn run_on(name: &str, content: &str, arguments: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    run_in(folder.path(), &format!("{arguments} {name} --json"), "")
}

fn assert_refused(ran: &Ran, cause: &str) {
    assert!(ran.code == 2 && ran.err.contains(cause), "{}{}", ran.out, ran.err);
}

const MATCH: &str = "random random --games 4 --max-plies 1 --openings";

#[test]
#[cfg(feature = "chess")]
fn each_numbered_line_is_an_opening() {
    let ran =
        run_on("book.txt", "# mine\n1. e4 e5 # open\n1. d4 d5\n", &format!("match chess {MATCH}"));
    let games = ran.json();
    let moves = |at: usize| games[at]["moves"].as_array().unwrap();
    assert_eq!((moves(0).len(), moves(2).len()), (3, 3));
    assert_eq!((&moves(0)[0], &moves(2)[0]), (&json!("e2e4"), &json!("d2d4")));
}

#[test]
fn spaced_moves_are_not_cut_to_their_first() {
    assert_refused(&run_on("book", "4 4 9\n", &format!("match connect4 {MATCH}")), "move 3: `9`");
    assert_refused(&run_on("batch", "4 4 5\n", "moves connect4 --batch"), "use commas");
    let scored = run_on("batch", "4 1\n", "moves connect4 --batch");
    assert_eq!(scored.json()[0]["to_move"], 1);
}

#[test]
#[cfg(feature = "puzzle")]
fn a_table_of_edges_gives_its_costs_or_says_why_not() {
    let route = |table| run_on("edges.csv", table, "puzzle graph --start A --goal C --file");
    assert_refused(&route("A,B,n/a\nB,C,1\nA,C,9\n"), "the cost `n/a`");
    assert_refused(&route("A;B;1.200\nB;C;3,5\n"), "decimals or thousands");
    assert_eq!(
        route("Source,Target,Type,Id\nA,B,Directed,7\nB,C,Directed,8\n").json()[0]["cost"],
        2
    );
    assert_eq!(route("here,there,km\nA,B,1.200\nB,C,3\n").json()[0]["cost"], 4.2);
}

#[test]
fn a_program_that_loads_itself_is_stopped() {
    let ran = run_on("self.clp", "(load \"self.clp\")", "rules");
    assert!(ran.code == 1 && ran.err.contains("limit of 100 deep"), "{}", ran.err);
}

#[test]
fn text_that_is_not_utf_8_is_read_only_in_the_encoding_named() {
    let folder = tempfile::tempdir().unwrap();
    let program = b"(defrule go =>\n (printout t \"\xC4\xEE\xE1\xF0\xFB\xE9\" crlf))";
    fs::write(folder.path().join("a.clp"), program).unwrap();
    fs::write(folder.path().join("p.toml"), b"# caf\xE9\nengine.player = 'random'").unwrap();
    let run = |arguments| run_in(folder.path(), arguments, "");
    assert_refused(&run("rules a.clp"), "line 2: bytes that are not valid UTF-8");
    assert!(run("rules a.clp --encoding windows-1251").out.starts_with("Добрый\n"));
    assert_refused(&run("analyze connect4 --player p.toml"), "--encoding windows-1252");
    assert_eq!(run("analyze connect4 --player p.toml --encoding windows-1252").code, 0);
    assert_refused(&run("rules a.clp --encoding russian"), "unknown encoding");
}

#[test]
#[cfg(feature = "go")]
fn a_records_own_result_is_shown_and_no_recount() {
    let folder = tempfile::tempdir().unwrap();
    for (stated, words) in [("B+5.5", "Black wins by 5.5"), ("Void", "no result")] {
        let record = format!("(;SZ[5]KM[0.5]RE[{stated}]AB[ca:ce]AW[da:de][ac];B[];W[])");
        fs::write(folder.path().join("a.sgf"), record).unwrap();
        let out = run_in(folder.path(), "replay go a.sgf --output a.jsonl", "").out;
        assert!(out.contains(words) && !out.contains("B+4.5"), "{out}");
    }
    assert!(run_in(folder.path(), "replay go a.jsonl", "").out.contains("no result"));
}

#[test]
#[cfg(feature = "othello")]
fn a_record_with_no_moves_is_not_called_faultless() {
    let board = format!("{0}OX------XO{0} X;", "-".repeat(27));
    assert_eq!(run_on("a.obf", &board, "replay othello --review").json()[0]["review"], json!(null));
}
