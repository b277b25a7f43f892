use std::sync::Arc;

use counterplay_core::record::{Format, Record};
use counterplay_core::{Match, Rng, Status};
use counterplay_games::checkers::{Checkers, Pdn};

const MOVES: &str = "9-13 22-18 13-17 21x14 10x17";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record<Checkers>, String>> {
    let records = Pdn.read(&Arc::new(Checkers::new()), bytes.as_ref());
    records.map(|record| record.map_err(|error| error.to_string())).collect()
}

fn only(bytes: impl AsRef<[u8]>) -> Record<Checkers> {
    let mut records = read(bytes);
    assert_eq!(records.len(), 1);
    records.remove(0).unwrap()
}

fn moves(record: &Record<Checkers>) -> String {
    record.played.history_names().join(" ")
}

#[test]
fn moves_are_read_however_they_are_laid_out() {
    for text in [
        "1. 9-13 22-18 2. 13-17 21x14 3. 10x17 *",
        "1.9-13 22-18 2.13-17 21x14 3.10x17",
        "9-13, 22-18, 13-17, 21-14,10-17.",
        "1. 09-13 1... 22-18 2. 13-17 2. ... 21:14 3.\n10X17",
        "1.  9 - 13  22- 18  2. 13 -17  21 x 14  3. 10x 17 1 - 0",
        "1. 9-13!? {a (1-0) [note]} 22-18(?) $4 2. 13-17 (2. 6-9 (12-16 *) 18-14) 21x14* 3. 10x17",
        "% A remark\n[Event \"?\"]\n\n\n1. 9-13 22-18 ; another\n2. 13-17 21x14 3. 10x17 0-1",
    ] {
        assert_eq!(moves(&only(text)), MOVES, "{text}");
    }
}

#[test]
fn one_nil_is_a_win_for_black_who_moves_first() {
    for (spellings, returns) in [
        (&["1-0", "2-0", "1 - 0", "1:0"][..], Some(vec![1.0, -1.0])),
        (&["0-1", "0-2"], Some(vec![-1.0, 1.0])),
        (&["1/2-1/2", "1/2 - 1/2", "½-½", "1-1", "Drawn"], Some(vec![0.0, 0.0])),
        (&["0-0"], Some(vec![-1.0, -1.0])),
        (&["*"], None),
    ] {
        for result in spellings {
            assert_eq!(only(format!("11-15 {result}")).returns, returns, "{result}");
            assert_eq!(only(format!("[Result \"{result}\"] 11-15 *")).returns, returns, "{result}");
        }
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    let text = format!("[White \"Ré\"]\r\n[Black \"Bo\"]\r\n\r\n{MOVES} *\r\n");
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().map(|c| c as u8).collect();
    let latin1 = counterplay_files::recode(latin1, "latin1".parse().ok());
    for bytes in [format!("\u{FEFF}{text}").into_bytes(), utf16, latin1] {
        let record = only(bytes);
        assert_eq!(
            (moves(&record), record.players),
            (MOVES.into(), vec!["Bo".into(), "Ré".into()])
        );
    }
}

#[test]
fn a_game_may_start_from_a_set_up() {
    for set_up in ["[Setup \"1\"]\n[FEN \"W:W22:B18,10,4.\"]", "/FEN \"W:W22:B18,10,4\"/"] {
        let record = only(format!("{set_up}\n1... 22x6 2. 4-8"));
        assert_eq!(moves(&record), "22x15x6 4-8");
    }
}

#[test]
fn a_bad_game_names_its_place_and_the_next_still_loads() {
    for (text, fault) in [
        ("1. 11-15 22-18\n2. 9-13 18x11 *", "game 2, line 5: `9-13` is not a legal move: a jump"),
        ("1. 11-15 banana *", "game 2, line 4: `banana`"),
        ("11 15 *", "game 2, line 4: `11`"),
        ("[GameType \"20,W,10,10,N2,0\"] 32-28 *", "game 2, line 4: GameType `20,W"),
        ("[FEN \"W:W99:B1\"] *", "game 2, line 4: `99` is not a square"),
        ("[FEN \"B:W6,7,14,15:B2\"] 2x18 *", "game 2, line 4: `2x18` is ambiguous"),
        ("11-15 /FEN \"W:W21:B1\"/ *", "game 2, line 4: `/FEN"),
        ("11-15 (22-18", "game 2, line 4: the variation"),
        ("11-15 {", "game 2, line 4: the comment"),
    ] {
        let records = read(format!("11-15 *\n\n[Event \"Bad\"]\n{text}\n\n[Event \"?\"]\n{MOVES}"));
        let error = records[1].as_ref().err().unwrap();
        assert!(error.starts_with(fault), "{error}");
        assert_eq!((records.len(), moves(records[2].as_ref().unwrap())), (3, MOVES.into()));
    }
}

#[test]
fn later_moves_settle_a_short_jump() {
    let game = |rest| read(format!("[FEN \"B:W14,15,22,23,32:B10\"] 1. 10x26 {rest} *")).remove(0);
    assert_eq!(moves(&game("14-9").unwrap()), "10x19x26 14-9");
    assert_eq!(moves(&game("32-28 2. 26-30 15-11").unwrap()), "10x17x26 32-28 26-30 15-11");
    assert!(game("32-28").err().unwrap().contains("`10x26` is ambiguous"));
    assert!(game("14-9 2. 26-30 15-11").err().unwrap().contains("`15-11` is not a legal move"));
}

#[test]
fn other_kinds_of_draughts_are_named() {
    for (text, kind) in [
        ("1. 33-29 17-22", "this is 10×10 draughts"),
        ("1. 32-28", "this is 10×10 draughts"),
        ("[FEN \"W:W31-50:B1-20\"]", "this is 10×10 draughts"),
        ("1. 44-39 27-33 2. 51-44 21-27 3. 56-51", "this is 12×12 draughts"),
        ("[GameType \"25\"] 1. c3-d4", "is Russian draughts, not English"),
        ("1. c3-d4 d6-e5", "may be Russian, Brazilian or Czech"),
        ("1. 21-17 12-15", "may be Italian"),
        ("1. 11-15 33-18", "line 1: `33-18` is not a legal move"),
    ] {
        let error = read(text).remove(0).err().unwrap();
        assert!(error.contains(kind), "{text}: {error}");
    }
}

#[test]
fn writing_keeps_to_version_3() {
    for (fen, jump, written) in
        [("W:W22:B18,10,4", "22x15x6", "22x6"), ("B:W14,15,22,23:B10", "10x19x26", "10x19x26")]
    {
        for result in ["1-0", "0-0"] {
            let record = only(format!("[FEN \"{fen}\"][note \"a\"] {jump} {result}"));
            let text = Pdn.write(&record).unwrap();
            assert!(text.ends_with(&format!(". {written} *\n\n")), "{text}");
            assert!(text.contains(&format!("[Result \"{result}\"]")) && text.contains("[Note "));
            assert_eq!(only(&text).returns, record.returns);
        }
    }
}

#[test]
fn play_may_go_on_past_an_unclaimed_draw() {
    let shuffle = "1-5 32-28 5-1 28-32 ";
    let drawn = only(format!("[FEN \"B:WK32:BK1\"] {}", shuffle.repeat(2)));
    assert_eq!(drawn.played.status(), Status::Drawn);
    let longer = only(format!("[FEN \"B:WK32:BK1\"] {}", shuffle.repeat(25)));
    assert_eq!(longer.played.history().len(), 100);
    assert_eq!(longer.played.game().spec(), "checkers:draws=ignored");
}

#[test]
fn written_games_are_read_back() {
    let (rules, mut rng) = (Arc::new(Checkers::new()), Rng::new(4));
    let starts = ["B:W21-32:B1-12", "W:W21-32:B1-12", "B:WK30,K31,27:BK2,K3,9"];
    let records = Vec::from_iter(starts.iter().cycle().take(30).map(|start| {
        let mut played = Match::from_position(Arc::clone(&rules), start).unwrap();
        while played.play_random(&mut rng).is_some() {}
        let mut record = Record::new(played);
        record.players = vec!["A \"quoted\" name".into(), "level:3".into()];
        record
    }));
    let text: String = records.iter().map(|record| Pdn.write(record).unwrap()).collect();
    let copies: Vec<_> = read(&text).into_iter().map(Result::unwrap).collect();
    assert_eq!(copies.len(), records.len());
    for (copy, record) in copies.iter().zip(&records) {
        assert_eq!(copy.played.states(), record.played.states());
        assert_eq!((&copy.returns, &copy.players), (&record.returns, &record.players));
    }
    assert_eq!(copies.iter().map(|copy| Pdn.write(copy).unwrap()).collect::<String>(), text);
}

#[test]
fn damaged_text_never_panics() {
    let pieces =
        ["11", "-", "x", " ", "\n", "/FEN", "/", "\"", "é", "×", "*", ",", ".", "(", "$", "]"];
    let mut rng = Rng::new(5);
    for _ in 0..5_000 {
        let text: String = (0..10).map(|_| pieces[rng.below(pieces.len())]).collect();
        assert!(read(&text).len() <= 10, "{text}");
    }
}
