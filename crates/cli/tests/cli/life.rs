use std::collections::HashMap;
use std::fs;

use crate::run::{object, run, run_in};

#[test]
fn a_run_is_saved_resumed_forked_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let hash = |arguments: &str| {
        let ran = run_in(folder.path(), &format!("life {arguments} --json"), "");
        assert_eq!(ran.code, 0, "{}", ran.err);
        ran.json().last().unwrap()["hash"].clone()
    };
    let (half, whole) =
        (hash("run --days 0.5 --seed 3 --save a.life"), hash("run --days 1 --seed 3"));
    assert_eq!(hash("replay a.life"), half);
    assert_eq!(hash("run --resume a.life --days 0.5"), whole);
    assert_eq!(hash("run --resume a.life --at 1/13:00 --days 0.75"), whole);
    assert_ne!(hash("run --resume a.life --at 360 --days 0.75 --choose ada=wait"), whole);

    let path = folder.path().join("a.life");
    let damaged = fs::read_to_string(&path).unwrap().replace("\"seed\":3", "\"seed\":4");
    fs::write(&path, &damaged).unwrap();
    for (arguments, cause) in [
        ("life run --resume a.life", "a.life: the save is damaged"),
        ("life run --save a.life", "--overwrite"),
    ] {
        let ran = run_in(folder.path(), arguments, "");
        assert!(ran.code == 2 && ran.err.contains(cause), "{}", ran.err);
    }
    assert_eq!(fs::read_to_string(path).unwrap(), damaged);
}

#[test]
fn an_exported_world_is_checked_and_steered_by_its_own_rules() {
    let folder = tempfile::tempdir().unwrap();
    let world = run("life export world", "").out;
    fs::write(folder.path().join("bad.toml"), world.replace("rate = 6", "rat = 6")).unwrap();
    fs::write(folder.path().join("good.toml"), world.replace("\"planner\"", "\"idle.clp\""))
        .unwrap();
    fs::write(folder.path().join("idle.clp"), "(defrule laze \"why not\" => (assert (do nap)))")
        .unwrap();
    let bad = run_in(folder.path(), "life check bad.toml --json", "");
    assert!(
        bad.code == 1 && bad.json()[0]["ok"] == false && bad.err.contains("bad.toml:13:"),
        "{}",
        bad.err
    );
    let explained = run_in(folder.path(), "life explain good.toml --actor ada --json", "");
    assert_eq!(explained.json()[0]["reason"], "Why not.");
    assert_eq!(explained.json()[0]["detail"], "rule `laze` scores 0");
    assert!(object("life check")["activities"].as_u64() >= Some(40));
}

#[test]
fn a_person_steers_and_is_told_what_is_locked() {
    let ran = run("life play --actor Ada", "paint\nshower\nauto\n");
    assert!(
        ran.out.contains("needs drawing 2") && ran.out.contains("showering (The Lodge, bathroom)"),
        "{}",
        ran.out
    );
}

#[test]
fn an_action_keeps_its_number_while_others_come_and_go() {
    let turns = run("life play --actor Cleo --json", "auto\n".repeat(8)).json();
    let mut numbers = HashMap::new();
    for turn in turns.iter().filter(|line| line["event"] == "turn") {
        for (at, action) in turn["actions"].as_array().unwrap().iter().enumerate() {
            let (name, number) = (action["name"].as_str().unwrap(), &turn["numbers"][at]);
            assert_eq!(*numbers.entry(name).or_insert(number), number, "{name}");
        }
    }
    // The shop is still shut at the first turn.
    let typed = format!("{}\n{}\n", numbers["buy-seeds@shelves"], numbers["fish@jetty"]);
    let out = run("life play --actor Cleo", &typed).out;
    assert!(out.contains("is locked: only 08:00") && out.contains("Cleo   fishing"), "{out}");
}

#[test]
fn a_study_writes_its_table_and_page() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run_in(folder.path(), "life study --runs 2 --days 1 --output out --json", "");
    let [csv, page] = ["csv", "html"]
        .map(|kind| fs::read_to_string(folder.path().join(format!("out/study.{kind}"))).unwrap());
    assert_eq!((csv.lines().count(), page.matches("<svg").count()), (ran.json().len(), 4));
    let summary = ran.json().pop().unwrap();
    assert!(summary["best"].is_null() && page.contains(summary["conclusion"].as_str().unwrap()));
}

#[test]
fn a_study_counts_its_runs_by_controller() {
    let out = run("life study --runs 2 --days 1 --controller utility,rules", "").out;
    assert!(out.contains("2 runs for each controller in"), "{out}");
    assert!(out.starts_with("It is too close to tell") && out.contains("not reached"), "{out}");
}

#[test]
fn a_crowd_has_one_hash_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        object(&format!("life run --population 100 --days 0.25 --threads {threads}"))["hash"].take()
    });
    assert_eq!(one, three);
}

#[test]
fn a_reason_has_its_numbers_on_request() {
    let [why, numbers] = ["why", "numbers"]
        .map(|flag| run(&format!("life run --days 0.01 --log Cleo --{flag}"), "").out);
    assert!(why.contains("My second choice") && !why.contains("scores"), "{why}");
    assert!(numbers.contains("My second choice") && numbers.contains("scores"), "{numbers}");
}
