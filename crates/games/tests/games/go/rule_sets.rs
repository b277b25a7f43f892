use std::sync::Arc;

use counterplay_core::checker::{Settings, check};
use counterplay_core::record::{Format, Record};
use counterplay_core::spec::Spec;
use counterplay_core::{Game, Match, Result, Status};
use counterplay_games::go::{Go, RuleSet, Sgf};

/// Black sends two and takes one back, which brings back the stones with the other side to move.
const REPEATS: &str = "SZ[7]AB[ba][ab]AW[bb][cb][da];B[ca];W[aa];B[ba];W[ee]";

fn game(keys: &str) -> Arc<Go> {
    Arc::new(Go::from_spec(&mut Spec::parse(&format!("go:{keys}")).unwrap()).unwrap())
}

fn read(text: &str) -> Result<Record<Go>> {
    Sgf.read(&game(""), text.as_bytes()).next().unwrap()
}

#[test]
fn every_rule_set_passes_the_checker_and_is_read_back() {
    for keys in ["japanese", "japanese,dead=none", "aga", "nz", "ing", "tromp-taylor,ko=simple"] {
        let rules = game(&format!("size=5,rules={keys}"));
        let start = Match::shared(Arc::clone(&rules));
        assert!(check(&start, &Settings::games(4)).unwrap().positions > 40, "{keys}");
        let text = Sgf.write(&Record::new(start)).unwrap();
        assert_eq!(
            read(&text).unwrap().played.game().spec(),
            rules.spec().replace(",dead=none", "")
        );
    }
}

#[test]
fn rule_sets_are_known_by_their_usual_names() {
    for (names, rules) in [
        ("Japanese|JP|Korean|日本|koSIMPLEscoreTERRITORYtaxSEKIsui0", Some(RuleSet::Japanese)),
        ("chinese|CN|中国规则|koPOSITIONALscoreAREAtaxNONEsui0", Some(RuleSet::Chinese)),
        ("AGA|AGA (Area)", Some(RuleSet::Aga)),
        ("NZ|new_zealand", Some(RuleSet::NewZealand)),
        ("GOE|Ing", Some(RuleSet::Ing)),
        ("house|Nothing|Nagano", None),
    ] {
        names.split('|').for_each(|name| assert_eq!(RuleSet::named(name), rules, "{name}"));
    }
}

#[test]
fn the_records_rules_decide_ko() {
    for (stated, keys) in
        [("RU[Japanese]", "rules=japanese"), ("RU[AGA]", "rules=aga"), ("", "ko=simple")]
    {
        let record = read(&format!("(;{stated}{REPEATS})")).unwrap();
        assert_eq!(record.played.history_names(), ["C7", "A7", "B7", "E3"]);
        assert_eq!(record.played.game().spec(), format!("go:size=7,komi=7.5,{keys}"));
        let copy = read(&Sgf.write(&record).unwrap()).unwrap();
        assert_eq!(copy.played.states(), record.played.states());
    }
    let error = read(&format!("(;RU[Chinese]{REPEATS})")).err().unwrap().to_string();
    assert!(error.contains("`B[ba]`") && error.contains("superko of Chinese rules"), "{error}");
}

#[test]
fn a_triple_ko_is_banned_by_superko_and_drawn_under_simple_ko() {
    let board = ".XO....../XO.O...../.XO....../.XO....../X.XO...../.XO....../.XO....../XO.O...../.XO......:b";
    let at = |rules| Match::from_position(game(rules), board).unwrap();
    let cycle = "C8 B5 C2 B8 C5 B2";
    for rules in ["rules=chinese", "rules=aga"] {
        assert!(at(rules).play_list(cycle).unwrap_err().to_string().starts_with("move 6"));
    }
    let mut simple = at("rules=japanese");
    assert!(simple.clone().play_list("C8 B8").is_err());
    let mut moves = cycle.split(' ').cycle();
    while !simple.status().is_over() {
        simple.play_named(moves.next().unwrap()).unwrap();
    }
    assert_eq!((simple.status(), simple.history().len()), (Status::Drawn, 55));
}

#[test]
fn some_rules_let_a_group_take_its_own_last_liberty() {
    let text = |rules| format!("(;RU[{rules}]SZ[5]AB[aa]AW[ab][bb][ca];B[ba])");
    let end = "..O../OO.../...../...../.....:w";
    assert_eq!(read(&text("NZ")).unwrap().played.position_text(), end);
    assert!(read(&text("Japanese")).err().unwrap().to_string().contains("is suicide"));
}

#[test]
fn the_records_rules_decide_the_count() {
    // Black captures one stone, and has another dead inside.
    let walls = "SZ[7]KM[0.5]AB[da:dg][ba]AW[ea:eg][aa][af];B[ab];W[];B[];TB[aa][af]TW[fa]";
    for (stated, count) in [
        ("RU[Chinese]", "Black wins by 6.5"),
        ("RU[Japanese]", "Black wins by 6.5"),
        ("RU[Japanese]AB[cc][cd]", "Black wins by 4.5"),
        ("RU[Japanese]HA[3]", "Black wins by 6.5"),
        ("RU[Chinese]HA[3]", "Black wins by 3.5"),
        ("RU[AGA]HA[3]", "Black wins by 4.5"),
    ] {
        let record = read(&format!("(;{stated}{walls})")).unwrap();
        assert!(
            record.result.as_ref().unwrap().starts_with(count),
            "{stated}: {:?}",
            record.result
        );
    }
}

#[test]
fn territory_scoring_keeps_prisoners_in_the_position_and_gives_seki_no_points() {
    let rules = game("size=5,komi=0,rules=japanese,dead=none");
    let mut played =
        Match::from_position(Arc::clone(&rules), "OX.../...../...../...../.....:b:0-2").unwrap();
    played.play_named("A4").unwrap();
    assert_eq!(played.position_text(), ".X.../X..../...../...../.....:w:1-2");
    // Black's chain at the top has an eye, and shares its other liberty with White's.
    let seki = ".X.O./XXXOO/OOOXX/O.OX./.OOXX:b:pass:pass";
    let end = Match::from_position(Arc::clone(&rules), seki).unwrap();
    assert_eq!(rules.result(end.state()), "W+1");
    let cells = rules.view(end.state(), None).unwrap().cells;
    assert_eq!([0, 4, 19].map(|eye| cells[eye].owner.is_some()), [false, false, true]);
}
