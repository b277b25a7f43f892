use std::sync::Arc;

use counterplay_core::checker::{Settings, check};
use counterplay_core::spec::Spec;
use counterplay_core::view::Figure;
use counterplay_core::{Game, Limits, Match, Rng, Seat, Status, perft};
use counterplay_games::chess::{Chess, Draws};

const KIWIPETE: &str = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1";
const SHUFFLED: &str = "nrbkqbrn/pppppppp/8/8/8/8/PPPPPPPP/NRBKQBRN w KQkq - 0 1";
const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8";

fn at(fen: &str) -> Match<Chess> {
    Match::from_position(Arc::new(Chess::new()), fen).unwrap()
}

fn under(spec: &str, fen: &str) -> Match<Chess> {
    let rules = Chess::from_spec(&mut Spec::parse(spec).unwrap()).unwrap();
    Match::from_position(Arc::new(rules), fen).unwrap()
}

fn after(fen: &str, moves: &str) -> Match<Chess> {
    let mut game = at(fen);
    game.play_list(moves).unwrap();
    game
}

fn estimate(fen: &str) -> i32 {
    Chess::new().estimate(at(fen).state(), Seat::FIRST).unwrap()
}

/// Calls `visit` on each unfinished position of some random games.
fn in_random_games(mut visit: impl FnMut(&Match<Chess>)) {
    let mut rng = Rng::new(5);
    for start in ["startpos", KIWIPETE].repeat(4) {
        let mut game = at(start);
        while !game.status().is_over() {
            visit(&game);
            game.play_random(&mut rng);
        }
    }
}

#[test]
fn passes_the_rules_checker() {
    for start in ["startpos", KIWIPETE] {
        assert!(check(&at(start), &Settings::games(6)).unwrap().positions > 300);
    }
}

#[test]
fn perft_gives_the_published_counts_and_goes_on_past_draws() {
    let count = |fen, depth| perft(&at(fen), depth, &Limits::none()).unwrap();
    assert_eq!(count("startpos", 4), 197_281);
    assert_eq!(count(KIWIPETE, 3), 97_862);
    assert_eq!(count("k7/8/8/8/8/8/8/K7 w - - 100 80", 2), 9);
}

#[test]
fn perft_agrees_with_the_shared_suite() {
    let Some(path) = crate::shared_data("chess/perft.epd") else { return };
    let suite = std::fs::read_to_string(path).unwrap();
    for (number, line) in (1..).zip(suite.lines()) {
        let game = match Match::from_batch_line(Arc::new(Chess::new()), line) {
            Err(error) if number == 51 && error.to_string().contains("double check") => continue,
            game => game.unwrap(),
        };
        for (depth, nodes) in line.split(";D").skip(1).filter_map(|count| count.split_once(' ')) {
            let nodes: u64 = nodes.trim().parse().unwrap();
            if nodes < 500_000 {
                let counted = perft(&game, depth.parse().unwrap(), &Limits::none());
                assert_eq!(counted, Ok(nodes), "line {number}");
            }
        }
    }
}

#[test]
fn the_third_occurrence_draws_and_the_fifth_when_nobody_claims() {
    for (draws, rounds) in [(Draws::Claimed, 2), (Draws::Automatic, 4)] {
        let mut game = Match::new(Chess::new().with_draws(draws));
        (0..rounds).for_each(|_| game.play_list(SHUFFLE).unwrap());
        assert_eq!(game.status(), Status::Drawn);
    }
}

#[test]
fn only_a_legal_en_passant_capture_makes_a_position_differ() {
    let twice = "Kd8 Kd1 Ke8 Ke1 Kd8 Kd1 Ke8 Ke1";
    let status = |fen| after(fen, &format!("h4 {twice}")).status();
    assert_eq!(status("4k3/8/8/8/8/8/7P/4K3 w - -"), Status::Drawn);
    assert_eq!(status("4k3/8/8/8/6p1/8/7P/4K3 w - -"), Status::Turn(Seat::SECOND));
    let pinned = after("6k1/8/8/8/6p1/8/7P/4K1R1 w - -", "h4");
    assert_eq!(pinned.position_text(), "6k1/8/8/8/6pP/8/8/4K1R1 b - - 0 1");
}

#[test]
fn fifty_moves_draw_unless_the_last_one_mates() {
    let fen = "k7/8/1K6/8/8/8/8/7R w - - 99 80";
    assert_eq!(after(fen, "Rh2").status(), Status::Drawn);
    assert_eq!(after(fen, "Rh8").status(), Status::Won(Seat::FIRST));
}

#[test]
fn stalemate_and_bare_material_draw() {
    for (pieces, drawn) in [
        ("k7/2Q5/1K6/8/8/8/8/8", true),
        ("k7/8/8/8/8/8/8/KN6", true),
        ("kb6/8/8/8/8/8/8/K1B1B3", true),
        ("kb6/8/8/8/8/8/8/KB6", false),
        ("kn6/8/8/8/8/8/8/KN6", false),
        ("k7/8/8/8/8/8/8/KNN5", false),
        ("k7/8/8/8/8/8/P7/K7", false),
    ] {
        assert_eq!(at(&format!("{pieces} b - -")).status() == Status::Drawn, drawn, "{pieces}");
    }
}

#[test]
fn reads_moves_as_people_write_them() {
    let game = at("r3k2r/1P6/8/3pP3/2n5/1P1B1N2/8/RN2K2R w KQkq d6 0 1");
    for (name, spellings) in [
        ("e1g1", "O-O 0-0 o-o e1g1 e1h1 E1G1"),
        ("b7a8q", "bxa8=Q+ bxa8Q ba8q b7xa8(Q) b7a8q B7A8Q"),
        ("e5d6", "exd6 exd6e.p. ed6 e5-d6"),
        ("b3c4", "bxc4 b3c4"),
        ("d3c4", "Bxc4!? ♗xc4 Bd3xc4"),
        ("b1d2", "Nbd2 N1d2 nbd2 Nb1-d2"),
    ] {
        for text in spellings.split(' ') {
            assert_eq!(game.move_name(game.parse_move(text).unwrap()), name, "{text}");
        }
    }
    for (text, cause) in [
        ("Nd2", "could be any of Nbd2, Nfd2"),
        ("b8", "could be any of b8=Q+"),
        ("d6", "not a legal move"),
        ("Kg1", "not a legal move"),
        ("Bb4", "not a legal move"),
        ("e6=Q", "not a legal move"),
        ("é", "not a legal move"),
        ("q", "not a legal move"),
        ("", "not a legal move"),
    ] {
        assert!(game.parse_move(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn every_move_is_read_back_from_its_san() {
    in_random_games(|game| {
        for mv in game.legal_moves() {
            assert_eq!(game.parse_move(&game.game().san(game.state(), mv)), Ok(mv));
        }
    });
}

#[test]
fn finds_the_position_in_epd_and_perft_lines() {
    for (rest, counts) in [
        ("", "0 1"),
        (" 3 9 ;D1 15 ;D2 66", "3 9"),
        ("\t3\t9,15", "3 9"),
        (" bm O-O; id \"hmvc 4\";", "0 1"),
        (" bm O-O; hmvc 7; fmvn 30;", "7 30"),
        (" 120 0 2.5", "120 1"),
    ] {
        let line = format!("4k3/8/8/8/8/8/8/4K2R w K -{rest}");
        let game = Match::from_batch_line(Arc::new(Chess::new()), &line).unwrap();
        assert_eq!(game.position_text(), format!("4k3/8/8/8/8/8/8/4K2R w K - {counts}"));
    }
}

#[test]
fn refuses_bad_and_impossible_positions_with_the_cause() {
    for (fen, cause) in [
        ("e4", "not a FEN"),
        ("k7/8/8/K7 w - -", "has 4"),
        ("k7/8/8/8/8/8/8/K8 w - -", "rank 1: `K8` has 9 squares"),
        ("k7/8/8/8/8/8/8/Kx6 w - -", "`x` is none of"),
        ("k7/8/8/8/8/8/8/K7 x - -", "the mover is `x`"),
        ("k7/8/8/8/8/8/8/K7 w - - -1 1", "halfmove clock"),
        ("k7/8/8/8/8/8/8/K7 w - - x 1", "the move counts"),
        ("8/8/8/8/8/8/8/KK6 w - -", "White has 2 kings; Black has no king"),
        ("8/8/8/8/8/8/k7/K7 w - -", "side by side"),
        ("k6P/8/8/8/8/8/8/K7 w - -", "back rank at h8"),
        ("k7/8/8/8/8/P7/PPPPPPPP/K7 w - -", "9 pawns"),
        ("k6R/8/8/8/8/8/8/K7 w - -", "Black is in check, but White is to move"),
        ("k7/8/8/8/8/8/8/K6R w X -", "castling is `X`"),
        ("k7/8/8/8/8/8/8/K5R1 w G -", "chess:chess960=true"),
        (SHUFFLED, "chess:chess960=true"),
        ("k7/2N5/1N6/8/8/8/8/K7 b - -", "double check"),
        ("R2k3R/8/8/8/8/8/8/K7 b - -", "double check"),
        ("k6R/2N5/8/8/8/8/8/K6B b - -", "from 3 pieces"),
    ] {
        let error = Chess::new().parse_position(fen).unwrap_err().to_string();
        assert!(error.contains(cause), "{fen}: {error}");
    }
}

#[test]
fn stale_castling_rights_and_en_passant_squares_are_dropped() {
    for (pieces, given, kept) in [
        ("5rk1/8/8/8/8/8/8/R3K2R w", "KQq -", "KQ -"),
        ("r2k3r/8/8/8/8/8/8/R2K3R w", "KQkq -", "- -"),
        ("r3k1r1/8/8/8/8/8/8/1R2K2R w", "KQkq -", "Kq -"),
        ("r3k2r/8/8/8/8/8/8/R3K2R w", "HAha -", "KQkq -"),
        ("k7/8/8/3P4/8/8/8/K7 w", "- e6", "- -"),
        ("k7/8/8/3Pp3/8/8/8/K7 w", "- e3", "- -"),
        ("k7/8/8/3Pp3/8/8/8/K7 w", "KQkq e6", "- e6"),
    ] {
        let written = at(&format!("{pieces} {given}")).position_text();
        assert_eq!(written, format!("{pieces} {kept} 0 1"));
    }
}

#[test]
fn chess960_numbers_its_starts_and_passes_the_checker() {
    for (spec, rank) in [("chess:start=0", "bbqnnrkr"), ("chess:start=959", "rkrnnqbb")] {
        let game = under(spec, "startpos");
        assert!(game.position_text().starts_with(rank));
        assert!(check(&game, &Settings::games(2)).unwrap().positions > 50);
    }
    assert!(Chess::chess960(960).is_err());
    let spec = "chess:draws=ignored,chess960=true,start=7,null_moves=true";
    assert_eq!(under(spec, "startpos").game().spec(), spec);
}

#[test]
fn in_chess960_the_king_castles_onto_its_rook() {
    let game = under("chess:chess960=true", "4k3/8/8/8/8/8/8/RR3KR1 w GB - 0 1");
    assert_eq!(game.position_text(), "4k3/8/8/8/8/8/8/RR3KR1 w KB - 0 1");
    for (spellings, name, rank) in [
        ("O-O f1g1", "f1g1", "RR3RK1"),
        ("O-O-O f1b1 f1c1", "f1b1", "R1KR2R1"),
        ("Ke1 f1e1", "f1e1", "RR2K1R1"),
    ] {
        for text in spellings.split(' ') {
            let mut next = game.clone();
            next.play_named(text).unwrap();
            assert_eq!(next.history_names(), [name]);
            assert!(next.position_text().contains(&format!("/{rank} b - ")), "{text}");
        }
    }
    let step = under("chess:chess960=true", "4k3/8/8/8/8/8/8/5K1R w K - 0 1");
    let san = |text| step.game().san(step.state(), step.parse_move(text).unwrap());
    assert_eq!([san("f1g1"), san("f1h1")], ["Kg1", "O-O"]);
}

#[test]
fn a_null_move_needs_its_parameter_and_no_check() {
    assert!(at("startpos").parse_move("--").unwrap_err().to_string().contains("null move"));
    let mut game = under("chess:null_moves=true", "startpos");
    assert!(check(&game, &Settings::games(2)).unwrap().positions > 50);
    game.play_list("e4 0000 Bc4 Z0 Bxf7+").unwrap();
    assert_eq!(game.history_names()[..2], ["e2e4", "0000"]);
    assert!(game.parse_move("--").unwrap_err().to_string().contains("cannot answer a check"));
}

#[test]
fn each_side_sees_the_board_from_its_own_end() {
    let game = at(KIWIPETE);
    let (rules, castling) = (game.game(), game.parse_move("O-O").unwrap());
    for (seat, clicks, corner) in [(Seat::FIRST, [60, 62], "a"), (Seat::SECOND, [3, 1], "h")] {
        let view = rules.view(game.state(), Some(seat)).unwrap();
        assert_eq!(rules.clicks(game.state(), Some(seat), castling), clicks);
        assert_eq!(view.cells[clicks[0]].figure, Some(Figure::Glyph { symbol: '♚', letter: 'K' }));
        assert_eq!(view.column_labels[0], corner);
    }
}

#[test]
fn the_estimate_favours_neither_colour() {
    let swap = |c: char| if c.is_ascii_alphabetic() { (c as u8 ^ 32) as char } else { c };
    in_random_games(|game| {
        let fen = game.position_text();
        let fields: Vec<&str> = fen.split(' ').collect();
        let rows: Vec<&str> = fields[0].rsplit('/').collect();
        let [pieces, castling] =
            [&rows.join("/"), fields[2]].map(|text| text.chars().map(swap).collect::<String>());
        let mover = if fields[1] == "w" { "b" } else { "w" };
        let mirrored = format!("{pieces} {mover} {castling} - {} 1", fields[4]);
        assert_eq!(estimate(&fen), -estimate(&mirrored), "{fen}");
    });
}

#[test]
fn the_estimate_knows_which_leads_do_not_win() {
    assert!(estimate("startpos").abs() < 40);
    assert!(estimate("k7/8/8/8/8/8/8/KNN5 w - -") < 60);
    assert!(estimate("k7/8/8/P7/8/8/8/K1B5 w - -") < 60);
    assert!(estimate("k7/8/8/P7/8/8/8/KB6 w - -") > 300);
}

#[test]
fn a_move_has_negative_priority_only_if_the_exchange_loses() {
    for (fen, mv, loses) in [
        ("k7/8/2p5/3p4/8/8/8/K2R4 w - -", "Rxd5", true),
        ("k2r4/8/8/3p4/8/8/3R4/K2R4 w - -", "Rxd5", false),
        ("k2r4/3r4/8/3p4/8/8/3R4/K2R4 w - -", "Rxd5", true),
        ("k7/8/2p5/3n4/8/8/6B1/K7 w - -", "Bxd5", false),
        ("8/8/4k3/3p4/8/8/6B1/K2Q4 w - -", "Qxd5", false),
        ("k7/8/2p5/8/8/8/8/K2R4 w - -", "Rd5", true),
        ("k2r4/8/8/8/8/8/8/K2R4 w - -", "Rd5", true),
        ("k2r4/8/8/8/4P3/8/8/K2R4 w - -", "Rd5", false),
        ("k2r4/8/8/8/8/8/8/K2R4 w - -", "Rc1", false),
        ("1k6/8/8/8/8/8/8/K1R5 w - -", "Rc8+", false),
    ] {
        let game = at(fen);
        let priority = game.game().priority(game.state(), game.parse_move(mv).unwrap());
        assert_eq!(priority < 0, loses, "{fen} {mv}");
    }
}

#[test]
fn a_fallen_flag_draws_only_against_a_side_that_cannot_mate() {
    for (fen, is_drawn) in [
        ("4k3/8/8/8/8/8/PP6/Q3K3 w - - 0 1", true),
        ("1n2k3/8/8/8/8/8/8/Q3K3 w - - 0 1", true),
        ("1n2k3/8/8/8/8/8/8/R3K3 w - - 0 1", false),
        ("2b1k3/8/8/8/8/8/8/R3K3 w - - 0 1", true),
        ("2b1k3/8/8/8/8/8/8/R3KB2 w - - 0 1", true),
        ("2b1k3/8/8/8/8/8/8/2B1K3 w - - 0 1", false),
        ("2b1k3/8/8/8/8/8/P7/4K3 w - - 0 1", false),
        ("4k3/p7/8/8/8/8/8/Q3K3 w - - 0 1", false),
        // White's only move takes the queen; and then pawns that nothing can pass.
        ("4k3/8/8/8/8/R7/6q1/7K w - - 0 1", true),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", true),
        ("startpos", false),
    ] {
        assert_eq!(at(fen).is_timeout_a_draw(Seat::FIRST), is_drawn, "{fen}");
    }
}
