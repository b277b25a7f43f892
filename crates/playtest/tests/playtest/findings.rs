use counterplay_playtest::FindingKind::{self, *};
use counterplay_playtest::{Report, Subject};

use crate::market::{findings, playtest};

fn run(settings: &str, games: u64) -> Report {
    playtest(settings, games).run().unwrap()
}

#[track_caller]
fn assert_finds(report: &Report, wanted: &[(FindingKind, Option<Subject>)]) {
    assert_eq!(findings(report), wanted, "{}", report.text());
    let json = report.json();
    let examples = json["findings"].as_array().unwrap().iter().map(|it| &it["example"]["moves"]);
    examples.for_each(|moves| assert!(moves.is_array(), "{}", report.text()));
}

fn of_move(kind: FindingKind, name: &str) -> (FindingKind, Option<Subject>) {
    (kind, Some(Subject::Move(name.to_owned())))
}

#[test]
fn a_fair_game_has_no_finding_at_any_table() {
    for settings in ["", "players=1", "players=3,tips=9", "players=8,rounds=1,tips=9,premium=9"] {
        let report = run(settings, 48);
        assert_finds(&report, &[]);
        assert!(report.text().contains("Bots are not people"));
    }
    assert!(run("", 20).text().contains("Too close to tell"));
}

#[test]
fn a_head_start_is_an_edge_and_a_debt_is_a_disadvantage() {
    assert_finds(&run("start=-2", 100), &[(SeatAdvantage, Some(Subject::Seat(1)))]);
    let found = findings(&run("players=4,rounds=1,start=-5,tips=9", 80));
    assert!(found.contains(&(SeatDisadvantage, Some(Subject::Seat(0)))), "{found:?}");
}

#[test]
fn a_useless_move_is_found_with_a_turn_that_offers_it() {
    let report = run("dust=true", 100);
    assert_finds(&report, &[of_move(UselessMove, "dust")]);
    let example = &report.json()["findings"][0]["example"];
    let instead = &example["moves"][example["ply"].as_u64().unwrap() as usize];
    assert!(["wool", "wine", "wax"].contains(&instead.as_str().unwrap()));
}

#[test]
fn a_dominant_move_is_found_even_where_bots_repeat_one_game() {
    for settings in ["gold=true", "gold=true,tips=0,rounds=4"] {
        let report = run(settings, 120);
        assert!(findings(&report).contains(&of_move(DominantMove, "<b>gold")), "{}", report.text());
    }
}

#[test]
fn moves_that_tie_are_not_judged_by_their_order() {
    assert_finds(&run("estimates=true,premium=0", 200), &[(Luck, None)]);
}

#[test]
fn draws_and_both_kinds_of_stall_are_found() {
    assert_finds(&run("margin=4", 60), &[(Drawish, None)]);
    let mut trapped = playtest("trap=4,rounds=1", 40);
    (trapped.max_plies, trapped.nodes) = (Some(30), Some(16));
    let report = trapped.run().unwrap();
    assert_finds(&report, &[(Stalls, None)]);
    assert_eq!(report.json()["findings"][0]["example"]["ply"], 30);
    assert!(report.text().contains("It cannot be told"), "{}", report.text());
    let report = run("waiting=true,start=6", 40);
    assert!(findings(&report).contains(&(Stalls, None)), "{}", report.text());
    assert!(report.json()["endings"]["move_limit"]["low"].as_f64().unwrap() > 0.1);
}

#[test]
fn bots_do_not_see_secrets_so_a_blind_guess_is_luck() {
    let mut blind = playtest("hidden=true,rounds=1,tips=3", 500);
    blind.nodes = Some(16);
    assert_finds(&blind.run().unwrap(), &[(Luck, None)]);
}

#[test]
fn an_early_jackpot_decides_the_game() {
    let report = run("jackpot=40,rounds=3", 60);
    assert!(findings(&report).contains(&(DecidedEarly, None)), "{}", report.text());
    assert!(report.json()["luck"]["low"].as_f64().unwrap() > 0.6);
}

#[test]
fn one_game_played_many_times_is_no_evidence_but_a_proof_is() {
    let mut repeated = playtest("tips=0,players=3,rounds=1,estimates=true", 100);
    repeated.nodes = Some(1024);
    let json = repeated.run().unwrap().json();
    assert!(json["distinct_games"].as_u64().unwrap() <= 3 && json["strong_games"] == 200);
    assert!(
        json["seats"][0]["high"].as_f64().unwrap() - json["seats"][0]["low"].as_f64().unwrap()
            > 0.7
    );

    let report = run("tips=0,start=1", 5);
    assert_finds(&report, &[(SeatAdvantage, Some(Subject::Seat(0)))]);
    assert_eq!(report.json()["best_play"], "win");
}

#[test]
fn the_games_own_text_stays_text_in_the_page() {
    let page = run("gold=true", 60).html().unwrap();
    assert!(page.contains("<code>&lt;b&gt;gold</code>") && !page.contains("<b>gold"));
    assert_eq!(page.matches("</script>").count(), 2);
}
