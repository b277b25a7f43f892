//! Opening files and random openings.

use std::collections::HashSet;
use std::fs;

use counterplay_arena::read_openings;
use counterplay_core::Result;

use crate::fixtures::*;

fn read(content: &[u8], plies: usize) -> Result<Vec<String>> {
    let (folder, registry) = (tempfile::tempdir().unwrap(), registry());
    let path = folder.path().join("book");
    fs::write(&path, content).unwrap();
    let openings = read_openings(&registry, &registry.start("race")?, &path, plies)?;
    Ok(openings.iter().map(|opening| opening.history().join(" ")).collect())
}

#[test]
fn a_file_of_positions_is_read_as_people_save_it() {
    assert_eq!(read(b"\xEF\xBB\xBF# mine\r\n1 2\r\n\r\n 3,4 \r\n", 1).unwrap(), ["1 2", "3 4"]);
    let fault = |content| read(content, 1).unwrap_err().to_string();
    assert!(fault(b"1\n\n2 9\n").contains("book: line 3: move 2: `9`"));
    assert!(fault(b"6 6 6 6 6 6 6 6 6 6").contains("line 1: the game is over"));
    assert!(fault(b"# nothing\n").contains("no positions"));
}

#[test]
fn recorded_games_are_cut_to_their_openings() {
    let folder = tempfile::tempdir().unwrap();
    let mut contest = contest("race", vec![always(6), always(4)], 2);
    contest.output = Some(folder.path().join("games"));
    contest.run().unwrap();
    let records = fs::read(folder.path().join("games")).unwrap();
    assert_eq!(read(&records, 3).unwrap(), ["6 4 6", "4 6 4"]);
    assert!(read(&records, 16).unwrap_err().to_string().contains("game 1: it is over after 12"));
}

#[test]
fn rounds_take_the_openings_in_turn() {
    let mut contest = contest("race", randoms(2), 6);
    contest.openings = ["2", "5"].map(|text| contest.start.at_position(text).unwrap()).into();
    let first: String =
        play(&contest).1.iter().map(|game| game.played.history().remove(0)).collect();
    assert_eq!(first, "225522");
}

#[test]
fn random_openings_differ_and_leave_a_game_to_play() {
    let mut contest = contest("race:goal=6", randoms(2), 8);
    contest.random_plies = 1;
    let first: HashSet<_> = play(&contest).1.iter().map(|g| g.played.history().remove(0)).collect();
    assert!(first.len() == 4 && !first.contains("6"), "{first:?}");
    contest.random_plies = 6;
    assert_eq!(refusal(&contest), "6 random plies end the game; ask for fewer");
}
