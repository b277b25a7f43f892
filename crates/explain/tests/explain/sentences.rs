//! What the steps of a game's search say is drawn, and true.

use std::collections::HashMap;

use counterplay_core::{Game, Limits, Match, Rng, Seat, Status};
use counterplay_games::pig::Pig;
use counterplay_games::sticks::Sticks;
use counterplay_games::tictactoe::TicTacToe;
use counterplay_search::{Engine, Outcome, PlainAlphaBeta};
use serde_json::{Value, json};

use crate::page::Page;
use crate::{after, of_match, of_tree, spec};

fn tictactoe(moves: &str) -> Match<TicTacToe> {
    after(TicTacToe::new(3, 3, 3).unwrap(), moves)
}

/// The word after `words`.
fn word_after<'a>(sentence: &'a str, words: &str) -> Option<&'a str> {
    sentence.split_once(words)?.1.split([' ', ',', '.', ':']).next()
}

#[test]
fn the_moves_that_a_step_names_are_those_of_its_nodes() {
    let pig = Match::new(Pig::from_spec(&mut spec("pig:target=10")).unwrap());
    let searches =
        ["minimax:depth=4", "negamax:depth=3", "alphabeta:depth=6", "pvs:depth=6", "mcts:nodes=9k"];
    let found = searches.map(|algorithm| of_match(&tictactoe("a2"), algorithm));
    for found in found.into_iter().chain([of_match(&pig, "expectimax:depth=3")]) {
        let (page, mut named) = (Page::of(&found.picture), 0);
        page.walk(|now| {
            let way = page.way(now.about[0]);
            if let Some(name) = word_after(&now.sentence, " tries ").filter(|&it| it != "skipping")
            {
                assert_eq!(Some(&name), way.last(), "{}", now.sentence);
                named += 1;
            } else if now.sentence.starts_with("Playout") {
                assert!(now.sentence.contains(&format!("through {}, and", way.join(", "))));
                assert_eq!(now.about.len(), way.len() + 1);
                named += 1;
            } else if now.sentence.contains("cannot matter") && found.algorithm == "Alpha-beta" {
                assert!(now.about.iter().any(|&node| now.looks[node][0] == "cut"));
            }
        });
        assert!(named > 5, "{}", found.algorithm);
    }
}

#[test]
fn siblings_that_a_page_cannot_hold_have_a_stand_in() {
    let leaves: Vec<u32> = (0..13_000).map(|leaf| leaf % 7).collect();
    let found = of_tree(&json!(leaves).to_string(), "minimax");
    let mut runs = 0;
    Page::of(&found.picture).walk(|now| {
        let is_stand_in = now.looks[now.about[0]][1].ends_with(" more");
        assert_eq!(is_stand_in, now.sentence.contains("folded here"));
        runs += usize::from(is_stand_in);
    });
    assert_eq!(runs, 1);
}

/// Counts the steps that give a position to one player, each of which a plain search confirms.
fn check_winners<G: Game>(played: &Match<G>, algorithm: &str) -> [usize; 2] {
    let (page, max) = (Page::of(&of_match(played, algorithm).picture), played.status().mover());
    let mut counts = [0; 2];
    page.walk(|now| {
        let claim = now.sentence.split(". ").next().unwrap();
        let is_bound = claim.contains("at most") || claim.contains("at least");
        if now.sentence.contains("cannot matter") || is_bound {
            return;
        }
        let Some((_, name)) = claim.split_once("a win for ") else { return };
        let mut there = played.clone();
        there.play_list(&page.way(now.about[0]).join(" ")).unwrap();
        while !there.status().is_over() {
            let best = PlainAlphaBeta::new().search(&there, &Limits::none().with_depth(9)).unwrap();
            assert_ne!(best.score.outcome(), Some(Outcome::Draw), "{}", now.sentence);
            there.play_list(&there.line_names(&[best.best])[0]).unwrap();
        }
        let is_named = |&seat: &Seat| {
            let role = if Some(seat) == max { "MAX" } else { "MIN" };
            name.starts_with(role) || name.starts_with(&played.game().side(seat).name)
        };
        let winner = [Seat::FIRST, Seat::SECOND].into_iter().find(is_named).unwrap();
        assert_eq!(there.status(), Status::Won(winner), "{}", now.sentence);
        counts[usize::from(Some(winner) != max)] += 1;
    });
    counts
}

#[test]
fn a_win_is_given_to_the_player_who_wins() {
    for algorithm in ["minimax:depth=4", "negamax:depth=4", "alphabeta:depth=5", "pvs:depth=5"] {
        let all = [
            check_winners(&tictactoe("b2 a1 c3 a3"), algorithm),
            check_winners(&tictactoe("b2 a2 a1"), algorithm),
            // Here whoever moves last loses.
            check_winners(&Match::new(Sticks::new(5, 2).unwrap()), algorithm),
        ];
        assert!([0, 1].iter().all(|&side| all.iter().any(|it| it[side] > 0)), "{algorithm}");
    }
    let steps = of_match(&tictactoe("b2 a1"), "alphabeta:depth=3").picture.steps(usize::MAX);
    assert!(steps.contains("So b3 is worth a win for MAX at depth 3."), "{steps}");
    assert!(!steps.contains("for MIN") && !steps.contains("a win in"));
    assert!(steps.contains("MIN can put off losing until depth 3 elsewhere"), "{steps}");
    assert!(!steps.contains("get a win for MAX"), "{steps}");
}

/// A tree in which either player may move anywhere. `truth` gets each name's value and player.
fn named_tree(rng: &mut Rng, depth: u32, truth: &mut HashMap<String, (i64, &str)>) -> (Value, i64) {
    let count = if depth == 0 { 0 } else { 2 + rng.below(2) };
    let (children, values): (Vec<_>, Vec<_>) =
        (0..count).map(|_| named_tree(rng, depth - 1, truth)).unzip();
    let (name, player) = (format!("n{}", truth.len()), ["MAX", "MIN"][rng.below(2)]);
    let best = if player == "MAX" { values.iter().max() } else { values.iter().min() };
    let value = best.copied().unwrap_or(rng.below(9) as i64);
    truth.insert(name.clone(), (value, player));
    match count {
        0 => (json!({"name": name, "value": value}), value),
        _ => (json!({"name": name, "type": player, "children": children}), value),
    }
}

#[test]
fn every_value_and_bound_on_the_way_is_true() {
    let mut claims = 0;
    for (seed, algorithm) in (0..60).zip(["alphabeta", "alphabeta", "minimax"].iter().cycle()) {
        let mut truth = HashMap::new();
        let (tree, _) = named_tree(&mut Rng::new(seed), 4, &mut truth);
        let page = Page::of(&of_tree(&tree.to_string(), algorithm).picture);
        page.walk(|now| {
            let (sentence, fact) = (&now.sentence, |node: usize| truth[page.label(node)]);
            for &node in now.changed.iter().filter(|&&node| !now.looks[node][1].is_empty()) {
                let shown = &now.looks[node][1];
                let number: i64 = shown.trim_start_matches(['≤', '≥']).parse().unwrap();
                let holds = match shown.chars().next() {
                    Some('≤') => fact(node).0 <= number,
                    Some('≥') => fact(node).0 >= number,
                    _ => fact(node).0 == number,
                };
                assert!(holds, "{shown} at {}: {sentence}\n{tree}", page.label(node));
            }
            for player in ["MAX", "MIN"] {
                if sentence.contains(&format!("{player} tries")) {
                    assert_eq!(fact(page.parent(now.about[0]).unwrap()).1, player, "{sentence}");
                }
                // What a player has is the value of one of the step's nodes, which it can choose.
                for words in
                    ["can get", "can already get", "prefers that to", "has a move that gives"]
                {
                    let Some(number) = word_after(sentence, &format!("{player} {words} ")) else {
                        continue;
                    };
                    let source = *now.about.last().unwrap();
                    let chooser = fact(page.parent(source).unwrap()).1;
                    assert_eq!(
                        (&fact(source).0.to_string()[..], chooser),
                        (number, player),
                        "{sentence}"
                    );
                    claims += 1;
                }
            }
        });
    }
    assert!(claims > 500);
}
