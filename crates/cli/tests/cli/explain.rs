//! `explain`, `puzzle --explain`, `why` and `replay --review`.

use std::fs;

use serde_json::json;

use crate::run::{object, run, run_in};

#[test]
fn a_tree_comes_from_a_file_as_people_save_it() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("tree.json"), "\u{feff}[[4, 3],\r\n\r\n [2, 1]]\r\n").unwrap();
    for (file, beginning) in [("t.svg", "<svg"), ("t.HTML", "<!doctype html>")] {
        let command =
            format!("explain --tree tree.json --algorithm alphabeta --output {file} --json");
        let found = run_in(folder.path(), &command, "").json().remove(0);
        let fields = ["value", "best", "leaves_visited", "leaves_pruned"].map(|key| &found[key]);
        assert_eq!(json!(fields), json!([3, "1", 3, 1]));
        assert!(fs::read_to_string(folder.path().join(file)).unwrap().starts_with(beginning));
    }
}

#[test]
fn a_comparison_counts_the_nodes_saved() {
    let found =
        object("explain connect4 --depth 3 --algorithm minimax --compare alphabeta:order=best");
    assert_eq!(
        (&found["leaves_visited"], &found["compared"]["leaves_visited"]),
        (&json!(343), &json!(55))
    );
    assert_eq!(found["value"], found["compared"]["value"]);
    assert_eq!(found["nodes_saved"], 400 - found["compared"]["nodes"].as_i64().unwrap());
}

#[test]
fn a_class_list_as_people_save_it_gives_each_student_a_page_and_a_key() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("class.txt"), "\u{feff}Zoë\r\n\r\n <b>Ben \r\n").unwrap();
    let command = "explain --worksheet --seed 7 --students class.txt --output w.html --json";
    let sheets = run_in(folder.path(), command, "").json();
    assert_eq!(json!([&sheets[0]["student"], &sheets[1]["student"]]), json!(["Zoë", "<b>Ben"]));
    assert_eq!(sheets[0], object("explain --worksheet --seed 7 --student Zoë"));
    for (file, keys) in [("w.html", false), ("w-key.html", true)] {
        let page = fs::read_to_string(folder.path().join(file)).unwrap();
        assert_eq!((page.matches("<svg").count(), page.contains("seed 7")), (2, keys));
        assert!(page.contains("&lt;b&gt;Ben") && page.contains("α _______") != keys);
    }
}

#[test]
fn a_spreadsheet_gives_its_names_and_no_other_column() {
    let folder = tempfile::tempdir().unwrap();
    let sheets = |file: &str, text: &str| {
        fs::write(folder.path().join(file), text).unwrap();
        run_in(folder.path(), &format!("explain --worksheet --students {file} --json"), "")
    };
    for (file, text) in [("a.csv", "\"Smith, Sam\",,\n,,\n"), ("a.txt", "Smith, Sam\t\n")] {
        assert_eq!(
            Vec::from_iter(sheets(file, text).json().iter().map(|it| &it["student"])),
            ["Smith, Sam"]
        );
    }
    for (file, text) in [("b.CSV", "\"Sam\",\"B+\""), ("b.csv", "Sam;B+"), ("b.txt", "Sam\tB+")] {
        let ran = sheets(file, text);
        assert!(ran.code == 2 && ran.err.contains("has several columns"), "{}", ran.err);
    }
}

#[test]
fn a_tree_may_have_the_minus_sign_of_a_slide() {
    let found = object(r#"explain --tree [−7,{"name":"\"−","value":−2}]"#);
    assert_eq!((found["value"].as_f64(), found["best"].as_str()), (Some(-2.0), Some("\"−")));
}

#[test]
fn worksheets_are_not_written_if_their_keys_cannot_be() {
    let folder = tempfile::tempdir().unwrap();
    let write = || run_in(folder.path(), "explain --worksheet --output w.pdf", "").code;
    fs::write(folder.path().join("w-key.pdf"), "%PDF-1.4 theirs").unwrap();
    assert_eq!((write(), folder.path().join("w.pdf").exists()), (2, false));
    fs::remove_file(folder.path().join("w-key.pdf")).unwrap();
    assert_eq!([write(), write()], [0, 0]);
}

#[test]
fn bad_requests_say_what_would_be_right() {
    for (command, message) in [
        ("explain pig --algorithm minimax", "use expectimax or mcts"),
        ("explain tictactoe --output t.gif", "should end in .svg, .png, .pdf or .html"),
        ("explain --worksheet --algorithm mcts", "there are minimax, alphabeta"),
        ("explain --worksheet --depth 9", "from 2 to 4"),
        ("explain --worksheet --students 0", "from 1 to 1,000 students"),
        ("explain --worksheet --student Sam --student Sam", "two students are called `Sam`"),
        ("explain --worksheet --students 2 --output w.png", "write .pdf or .html"),
        ("explain --worksheet --output w.pdf --key w.pdf", "a file of their own"),
        ("explain tictactoe --students 3", "cannot be used with"),
        ("explain tictactoe --algorithm alphabeta:order=nice", "listed"),
        ("explain tictactoe --moves a1,a2,b1,b2,c1", "the game is over"),
        ("explain --tree [[1],[", "line 1, column 6"),
        ("explain --tree ((1,2),(3,4))", "a tree is JSON"),
    ] {
        let ran = run(command, "");
        assert!(ran.code == 2 && ran.err.contains(message), "{command}: {}", ran.err);
    }
}

#[test]
fn a_limit_that_comes_before_any_answer_is_an_honest_no() {
    for algorithm in ["alphabeta", "pvs", "mcts"] {
        let ran = run(
            &format!("explain connect4 --algorithm {algorithm} --nodes 0 --output s.html --json"),
            "",
        );
        assert_eq!((ran.code, &ran.json()[0]["value"]), (1, &json!(null)), "{algorithm}");
    }
}

#[test]
fn why_refutes_the_move_in_mind_and_does_not_play_it() {
    let ran = run("play tictactoe human human --moves a1,b2,b1 --json", "why a3\nwhy z9\n");
    let events = ran.json();
    let why = events.iter().find(|event| event["event"] == "why").unwrap();
    assert_eq!(
        (&why["moves"][0]["move"], &why["asked"]["line"]),
        (&json!("c1"), &json!(["a3", "c1"]))
    );
    assert!(events.iter().any(|event| event["event"] == "error"));
    assert!(events.iter().all(|event| event["event"] != "move"));
}

#[test]
fn a_review_marks_the_move_that_lost_the_game() {
    let folder = tempfile::tempdir().unwrap();
    run_in(
        folder.path(),
        "play tictactoe human human --save g.jsonl",
        "b2\na2\na1\nc3\nc1\nb1\na3\n",
    );
    let game = run_in(folder.path(), "replay tictactoe g.jsonl --review --nodes 1M --json", "")
        .json()
        .remove(0);
    let faults = game["review"].as_array().unwrap();
    let first = ["ply", "by", "move", "fault"].map(|key| &faults[0][key]);
    assert_eq!((faults.len(), json!(first)), (1, json!([2, 1, "a2", "blunder"])));
}

#[cfg(feature = "puzzle")]
#[test]
fn a_puzzle_search_is_told_step_by_step() {
    let graph = r#"{"edges": [["S","A",1],["S","B",4],["A","B",1],["B","G",5]], "start": "S", "goal": "G"}"#;
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("g.json"), graph).unwrap();
    let ran = run_in(folder.path(), "puzzle graph --file g.json --algorithm astar --explain", "");
    for wanted in [
        "Opened: B by a better way.",
        "Frontier: B (g 2, h 0, f 2)\n",
        "Closed, latest first: A; S\n",
    ] {
        assert!(ran.out.contains(wanted), "{}", ran.out);
    }
}
