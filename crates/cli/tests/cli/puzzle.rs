//! `puzzle`.

use std::fs;

use serde_json::{Value, json};

use crate::run::{command, finish, object, run, run_in};

pub(crate) const ROADS: &str = r#"{"edges": [["S", "A", 3], ["S", "D", 4], ["A", "B", 4],
    ["A", "D", 5], ["D", "E", 2], ["B", "C", 4], ["B", "E", 5], ["E", "F", 4], ["F", "G", 3]],
    "start": ["S"], "goal": ["G"],
    "estimate": {"S": 11, "A": 10.4, "B": 6.7, "C": 4, "D": 8.9, "E": 6.9, "F": 3}}"#;

fn on_roads(flags: &str) -> Vec<Value> {
    run(&format!("puzzle graph --file - --json {flags}"), ROADS).json()
}

#[test]
fn the_default_algorithm_proves_the_known_lengths() {
    for (puzzle, cost) in [
        ("tiles --start 1,4,7,2,0,5,3,8,6", 26),
        ("tiles --start 8,6,7,2,5,4,3,0,1", 31),
        ("hanoi:discs=5", 31),
        ("missionaries", 11),
        ("pegs", 31),
    ] {
        let answer = object(&format!("puzzle {puzzle}"));
        assert_eq!((&answer["cost"], &answer["optimal"]), (&json!(cost), &json!(true)), "{puzzle}");
        assert_eq!(answer["steps"].as_array().unwrap().len(), cost);
    }
}

#[test]
fn a_graph_has_its_best_route_and_all_its_routes() {
    let all = on_roads("--algorithm exhaustive").remove(0);
    assert_eq!((&all["steps"], &all["cost"]), (&json!(["S", "D", "E", "F", "G"]), &json!(13)));
    assert_eq!(all["listed"].as_array().unwrap().len(), 4);
    let table = on_roads("--compare");
    assert_eq!(table.len(), 11);
    for row in table {
        assert!(row["solved"] == true && (row["optimal"] == false || row["cost"] == 13), "{row}");
    }
}

#[test]
fn each_kind_of_no_is_told_apart() {
    for (flags, outcome, stop) in [
        ("--start 2,1,3,4,5,6,7,8,0", "unsolvable", "finished"),
        ("--start 8,6,7,2,5,4,3,0,1 --algorithm bfs:nodes=10", "limit reached", "nodes"),
        ("--start 8,6,7,2,5,4,3,0,1 --algorithm bfs --memory 64KiB", "limit reached", "memory"),
        ("--start 8,6,7,2,5,4,3,0,1 --algorithm hill:restarts=0", "gave up", "finished"),
    ] {
        let ran = run(&format!("puzzle tiles {flags} --json"), "");
        let answer = ran.json().remove(0);
        assert_eq!((ran.code, &answer["solved"]), (1, &json!(false)));
        assert_eq!([&answer["outcome"], &answer["stop"]], [outcome, stop]);
    }
}

#[test]
fn a_bad_line_of_a_batch_is_answered_in_its_place() {
    let ran = run("puzzle tiles --batch - --json", "1 2 3 4 5 6 7 0 8\n1 1 2 3\n1 2 0 3\n");
    let answers = ran.json();
    assert_eq!((ran.code, &answers[0]["cost"]), (2, &json!(1)));
    assert!(answers[1]["error"].as_str().unwrap().starts_with("line 2: "));
    assert_eq!(answers[2]["input_line"], 3);
}

#[test]
fn bad_files_are_refused_with_their_line() {
    for (puzzle, text, line) in [
        ("graph --start S --goal G", "S,A,1\nA,G,-2\n", "line 2"),
        ("maze", "#####\n#S.G#\n###\n", "line 3"),
        ("grid --start 0,0 --goal 1,0", "type octile\nheight 3\nwidth 2\nmap\n..\n.", "line 6"),
        ("tsp", "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 5", "line 5"),
    ] {
        let ran = run(&format!("puzzle {puzzle} --file -"), text);
        assert!(ran.code == 2 && ran.err.contains(line), "{puzzle}: {}", ran.err);
    }
}

#[test]
fn a_generated_maze_reads_back() {
    let maze = run("puzzle maze:loops=0.2 --seed 5 --generate", "").out;
    let read = run("puzzle maze --file - --json", maze).json().remove(0);
    assert_eq!(read["steps"], object("puzzle maze:loops=0.2 --seed 5")["steps"]);
}

#[test]
fn a_picture_never_replaces_the_input() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("roads.svg"), ROADS).unwrap();
    let draw = |to: &str| {
        run_in(folder.path(), &format!("puzzle graph --file roads.svg --output {to}"), "").code
    };
    assert_eq!([draw("roads.svg"), draw("route.gif"), draw("route.svg")], [2, 2, 0]);
    assert_eq!(fs::read_to_string(folder.path().join("roads.svg")).unwrap(), ROADS);
    assert!(fs::read_to_string(folder.path().join("route.svg")).unwrap().starts_with("<svg"));
}

#[test]
fn pattern_databases_are_kept_where_the_environment_says() {
    let folder = tempfile::tempdir().unwrap();
    let start = "0,15,14,13,12,11,10,9,8,7,6,5,4,3,2,1";
    let arguments = format!("puzzle tiles --start {start} --memory 1MiB --nodes 1100k");
    let mut command = command(folder.path(), &arguments);
    let ran = finish(command.env("COUNTERPLAY_CACHE", folder.path()), "");
    assert!(ran.out.contains("node limit"), "{}", ran.out);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
