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
fn a_damaged_save_is_refused() {
    let (mut town, mut cast) = bundled("utility", 9);
    town.run(&mut cast, 100).unwrap();
    let save = town.save().unwrap();
    let resealed = |old: &str, new: &str| {
        let body = save.lines().nth(1).unwrap().replacen(old, new, 1);
        format!(
            "{{\"format\":\"counterplay-life\",\"version\":1,\"crc32\":{}}}\n{body}",
            crc32fast::hash(body.as_bytes())
        )
    };
    for (text, words) in [
        (save[..save.len() - 9].to_owned(), "checksum"),
        (save.replacen("\"version\":1", "\"version\":2", 1), "version 2"),
        ("[need]".to_owned(), "not a save"),
        (resealed("\"tick\":100", "\"tick\":101"), "hash"),
        (resealed("\"choices\":[", "\"choices\":[[0,0,999,0],"), "illegal"),
        (resealed("\"choices\":[", "\"choices\":[[0,99,0,0],"), "illegal"),
        (resealed("\"steered_by\":[0]", "\"steered_by\":[]"), "controller"),
    ] {
        let message = Town::resume(&text).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
}
