use serde_json::json;

use super::{CONTROLLERS, bundled};
use crate::{DAY, Decision, Replay, Town};

#[test]
fn saving_and_resuming_changes_nothing() {
    for controller in CONTROLLERS {
        let (mut town, mut cast) = bundled(controller, 7);
        town.run(&mut cast, 777).unwrap();
        let save = format!("\u{FEFF}{}", town.save().unwrap().replace('\n', "\r\n"));
        let (mut resumed, mut other_cast) = Town::resume(&save).unwrap();
        town.run(&mut cast, DAY).unwrap();
        resumed.run(&mut other_cast, DAY).unwrap();
        assert_eq!(resumed.save().unwrap(), town.save().unwrap(), "{controller}");
    }
}

#[test]
fn a_fork_differs_only_by_its_other_choice() {
    let (mut town, mut cast) = bundled("planner", 8);
    town.run(&mut cast, 900).unwrap();
    let [same, other] = [None, Some("wait")].map(|choice| {
        let mut replay = Replay::open(&town.save().unwrap()).unwrap();
        replay.advance(400).unwrap();
        let (mut fork, mut cast) = replay.into_parts();
        choice.into_iter().for_each(|action| fork.choose(0, Decision::new(action)).unwrap());
        fork.run(&mut cast, 500).unwrap();
        Town::resume(&fork.save().unwrap()).unwrap().0.hash()
    });
    assert!(same == town.hash() && other != same);
}

#[test]
fn diaries_and_reasons_are_saved_whether_or_not_a_journal_was_kept() {
    for controller in CONTROLLERS {
        let [kept, recalled] = [true, false].map(|keeps| {
            let (mut town, mut cast) = bundled(controller, 7);
            keeps.then(|| town.keep_journal());
            town.run(&mut cast, 2 * DAY).unwrap();
            town.choose(1, Decision::new("wait")).unwrap();
            town.run(&mut cast, 500).unwrap();
            town.choose(0, Decision::new("nap")).unwrap();
            town.save().unwrap()
        });
        assert!(kept == recalled, "{controller}");
        let (town, _) = Town::resume(&recalled).unwrap();
        assert_eq!(town.pending(), [(0, "nap@bed".to_owned())]);
        let portrait = town.portrait(1);
        let diary = portrait["diary"].as_array().unwrap();
        assert!(portrait["reason"] != "" && diary.len() > 10);
        assert!(diary.iter().any(|entry| entry["reason"] == "This was chosen by hand."));
    }
}

/// The save with a change to one of its lines, and checksums to match.
fn resealed(save: &str, old: &str, new: &str) -> String {
    assert!(save.contains(old), "{old}");
    let save = save.replacen(old, new, 1);
    let [body, choices] = [1, 2].map(|at| save.lines().nth(at).unwrap());
    let [crc32, other] = [body, choices].map(|line| crc32fast::hash(line.as_bytes()));
    let heading =
        json!({"format": "counterplay-life", "version": 2, "crc32": crc32, "choices_crc32": other});
    format!("{heading}\n{body}\n{choices}")
}

#[test]
fn a_save_opens_without_a_look_at_its_choices_and_replays_only_by_them() {
    let (mut town, mut cast) = bundled("utility", 9);
    town.run(&mut cast, 100).unwrap();
    for (new, words) in
        [("\n[[0,0,999,0],", "illegal"), ("\n[[0,99,0,0],", "illegal"), ("\n[x", "expected")]
    {
        let save = resealed(&town.save().unwrap(), "\n[", new);
        assert_eq!(Town::resume(&save).unwrap().0.hash(), town.hash());
        let message = Replay::open(&save).unwrap().advance(100).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    let (resumed, _) = Town::resume(&town.snapshot().unwrap()).unwrap();
    assert!(resumed.hash() == town.hash() && resumed.save().is_err());
}

#[test]
fn a_damaged_save_is_refused() {
    let (mut town, mut cast) = bundled("utility", 9);
    town.run(&mut cast, 100).unwrap();
    let save = town.save().unwrap();
    let changed = |old, new| resealed(&save, old, new);
    for (text, words) in [
        (save[..save.len() - 9].to_owned(), "checksum"),
        (save[..save.find("\n[").unwrap()].to_owned(), "checksum"),
        (save.replacen("\"version\":2", "\"version\":3", 1), "version 3"),
        ("[need]".to_owned(), "not a save"),
        (changed("\"tick\":100", "\"tick\":101"), "does not fit"),
        (changed("\"cell\":", "\"cell\":9999"), "does not fit"),
        (changed("\"needs\":[", "\"needs\":[0,"), "does not fit"),
        (changed("\"money\":", "\"money\":-"), "does not fit"),
        (changed("\"money\":", "\"money\":1"), "hash"),
        (changed("\"steered_by\":[0]", "\"steered_by\":[]"), "controller"),
    ] {
        let message = Town::resume(&text).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
}
