use std::sync::Arc;

use counterplay_core::record::{Format, Record};
use counterplay_core::{Match, Result, Rng};
use counterplay_games::chess::{Chess, Draws, Pgn};

const GOOD: &str = "[Event \"Good\"]\n\n1. d4 d5 1-0\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record<Chess>>> {
    Pgn.read(&Arc::new(Chess::new()), bytes.as_ref()).collect()
}

/// Each game's moves, or its error.
fn games(text: &str) -> Vec<String> {
    let moves = |record: Record<Chess>| record.played.history_names().join(" ");
    read(text).into_iter().map(|game| game.map_or_else(|error| error.to_string(), moves)).collect()
}

fn only(bytes: impl AsRef<[u8]>) -> Record<Chess> {
    let mut games = read(bytes);
    assert_eq!(games.len(), 1);
    games.remove(0).unwrap()
}

#[test]
fn blank_lines_do_not_split_a_game() {
    let game = only("[Event \"A\"]\n\n[White \"B\"]\n\n\n1. e4\n\ne5 *");
    assert_eq!((game.tags.len(), game.played.history().len(), game.returns), (2, 2, None));
}

#[test]
fn keeps_the_main_line_of_an_annotated_game() {
    let text = "% escaped\n{ intro }\n1.e4!$1{a [%clk 0:01] ( comment\n}1...e5 (1... c5 (1... e6 *) \
                {)} 2. Nf3) ; 2. Qh5 {\n2 Nf3 +- 2. ... Nc6 3.Bc4 Bc5 4.0-0 ½-½ {after}";
    assert_eq!(games(text), ["e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1"]);
    assert_eq!(only(text).returns, Some(vec![0.0, 0.0]));
}

#[test]
fn games_need_neither_tags_nor_moves_nor_results() {
    let text = "1. e4 * 1. d4\n[Event \"A\"]\n\n[Event \"B\"][Result \"0-1\"] 1. c4";
    assert_eq!(games(text), ["e2e4", "d2d4", "", "c2c4"]);
    assert_eq!(read(text).remove(3).unwrap().returns, Some(vec![-1.0, 1.0]));
    assert!(read(" \n{nothing}\n").is_empty());
}

#[test]
fn a_bad_game_names_its_place_and_the_next_one_loads() {
    for (bad, cause) in [
        ("[Event \"A\"]\n\n1. e4 e5\n2. Ke3 Nc6 *", "line 4: `Ke3` is not a legal move"),
        ("1. e4 {oops\ne5 *", "line 1: the comment"),
        ("1. e4\n(1. d4 e5 *", "line 2: the variation"),
        ("1. e4 ) e5 *", "line 1: `)`"),
        ("1. e4 f5 2. Qh5+ -- *", "line 1: `--` is a null move"),
        ("1. f3 e5 2. g4 Qh4# 3. a3 *", "line 1: `a3` cannot be played"),
        ("[Event \"A\"]\n[White B]\n[Black \"C\"]\n\n1. e4 *", "line 2: `[White B]` is not a tag"),
        ("[Variant \"Atomic\"]\n1. e4 *", "line 1: the variant `Atomic`"),
        ("\n[FEN \"8/8/8/8/8/8/8/K7 w - -\"]\n*", "line 2: impossible position: Black has no king"),
        (&"(".repeat(100_000), "line 1: the variation"),
        (&"a ".repeat(1_000_001), "line 1: more than the limit"),
    ] {
        let found = games(&format!("{bad}\n\n{GOOD}"));
        assert!(found[0].starts_with(&format!("game 1, {cause}")), "{}", found[0]);
        assert_eq!(found[1..], ["d2d4 d7d5"]);
    }
}

#[test]
fn a_game_may_go_on_past_a_draw_that_nobody_claimed() {
    for (rounds, spec) in [(1, "chess"), (2, "chess:draws=automatic"), (4, "chess:draws=ignored")] {
        let game = only("Nf3 Nf6 Ng1 Ng8 ".repeat(rounds) + "e4 *");
        assert_eq!(game.played.history().len(), 4 * rounds + 1);
        assert_eq!(game.played.game().spec(), spec);
    }
}

#[test]
fn reads_names_in_a_marked_or_named_encoding() {
    let text = "[White \"Réti\"]\r\n[Black \"\"Ed\" \\\"E\\\" L\\\"]\r\n\r\n1. e4 *";
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let wide: Vec<u8> =
        format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let (good, error) = (GOOD.as_bytes(), "game 2, line 4: bytes that are not valid UTF-8");
    let mixed = read([good, &latin, b"\n", good].concat());
    assert!(mixed[1].as_ref().err().unwrap().to_string().starts_with(error));
    assert!(mixed.len() == 3 && mixed[0].is_ok() && mixed[2].is_ok());
    let latin = counterplay_files::recode(latin, "windows-1252".parse().ok());
    for bytes in [text.as_bytes(), &latin, &wide] {
        assert_eq!(only(bytes).players, ["Réti", "\"Ed\" \"E\" L\\"]);
    }
}

#[test]
fn reads_back_what_it_writes() {
    let (rules, mut rng) = (Arc::new(Chess::new()), Rng::new(3));
    for start in ["startpos", "r3k2r/pppppppp/8/8/8/8/PPPPPPPP/R3K2R b KQkq - 4 17"].repeat(4) {
        let mut played = Match::from_position(Arc::clone(&rules), start).unwrap();
        while played.play_random(&mut rng).is_some() {}
        let mut record = Record::new(played);
        record.players = vec!["a \"b\"] \\".to_owned(), "c".to_owned()];
        record.tags.push(("odd name".to_owned(), "two\nlines".to_owned()));
        let text = Pgn.write(&record).unwrap();
        assert!(text.lines().all(|line| line.len() < 80));
        let copy = only(&text);
        assert_eq!(copy.played.states(), record.played.states());
        assert_eq!((&copy.players, &copy.returns), (&record.players, &record.returns));
        assert_eq!(Pgn.write(&copy).unwrap(), text);
    }
}

#[test]
fn null_moves_are_read_and_written() {
    for null in ["--", "Z0", "0000"] {
        let game = only(format!("1. d4 d5 2. c4 {null} 3. Nc3 e6 4.{null} *"));
        let fen = "rnbqkbnr/ppp2ppp/4p3/3p4/2PP4/2N5/PP2PPPP/R1BQKBNR b KQkq - 1 4";
        assert_eq!(game.played.position_text(), fen);
        assert_eq!(game.played.game().spec(), "chess:null_moves=true");
        assert!(Pgn.write(&game).unwrap().contains("2. c4 -- 3. Nc3 e6 4. -- *"));
    }
}

#[test]
fn chess960_is_known_by_its_tag_its_fen_or_its_castling() {
    let start = "[FEN \"nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1\"] 1. e4";
    let middle = "[FEN \"5rk1/5ppp/8/8/8/8/5PPP/R3K2R w KQq - 0 1\"] 1. O-O";
    for (text, moves, spec) in [
        (format!("[Variant \"Fischer Random\"]{start}"), "e2e4", "chess:chess960=true"),
        (start.to_owned(), "e2e4", "chess:chess960=true"),
        (format!("[Variant \"chess 960\"]{middle}"), "e1h1", "chess:chess960=true"),
        (format!("{middle} O-O-O"), "e1h1 g8f8", "chess:chess960=true"),
        (format!("{middle} h6"), "e1g1 h7h6", "chess"),
    ] {
        let game = only(&text);
        assert_eq!((&*games(&text)[0], &*game.played.game().spec()), (moves, spec));
        let written = Pgn.write(&game).unwrap();
        assert_eq!(written.contains("[Variant \"Chess960\"]"), spec != "chess");
        assert_eq!(only(&written).played.states(), game.played.states());
    }
    assert!(games(&format!("[Variant \"Standard\"]{middle} O-O-O"))[0].contains("not a legal"));
}

#[test]
fn neither_its_length_its_draws_nor_its_tags_keep_a_game_from_being_read_back() {
    let mut played = Match::new(Chess::new().with_draws(Draws::Ignored));
    for rounds in [2, 5_000] {
        played.play_list(&"Nf3 Nf6 Ng1 Ng8 ".repeat(rounds)).unwrap();
        let mut record = Record::new(played.clone());
        record.tags.push(("Variant".to_owned(), "our club's".to_owned()));
        let copy = only(Pgn.write(&record).unwrap());
        assert_eq!((copy.played.history(), copy.returns), (played.history(), None));
        record.tags = vec![("Note".to_owned(), String::new()); 1_000];
        assert!(Pgn.write(&record).unwrap_err().to_string().contains(".jsonl"));
    }
}

#[test]
fn the_servers_reasons_become_the_standards_words() {
    for (reason, word) in
        [("resignation", "normal"), ("time", "time forfeit"), ("Normal", "Normal")]
    {
        let text = Pgn.write(&only(format!("[Termination \"{reason}\"] 1. e4 1-0"))).unwrap();
        assert!(text.contains(&format!("[Termination \"{word}\"]")) && text.contains(reason));
    }
}

#[test]
fn the_shared_files_replay() {
    let Some(folder) = crate::shared_data("chess/pgn") else { return };
    for path in folder.read_dir().unwrap().map(|file| file.unwrap().path()) {
        let games = read(std::fs::read(&path).unwrap());
        assert!(!games.is_empty() && games.iter().all(Result::is_ok), "{path:?}");
    }
}
