use counterplay_core::Match;
use counterplay_explain::Picture;
use counterplay_games::sticks::Sticks;
use counterplay_games::tictactoe::TicTacToe;

use crate::{of_match, of_tree, texts};

#[test]
fn the_terminal_marks_bounds_cuts_and_the_best_line() {
    let text = of_tree("[[4,3],[2,1]]", "alphabeta").picture.text(false);
    let tree = "\
MAX 3 [α 3, β ∞] *
├─ MIN 3 [α −∞, β 3] *
│  ├─ 4
│  └─ 3 *
└─ MIN ≤2 [α 3, β 2]
   ├─ 2
   └─ 1 cut
";
    assert!(text.contains(tree), "{text}");
}

#[test]
fn negamax_shows_each_value_for_its_mover() {
    let text = of_tree("[[4,3],[2,1]]", "negamax").picture.text(false);
    assert!(text.contains("MAX 3 *\n├─ MIN −3 *\n│  ├─ 4\n"), "{text}");
}

#[test]
fn small_trees_fit_a_slide_whole() {
    let sticks = of_match(&Match::new(Sticks::new(5, 2).unwrap()), "minimax");
    let marks = Match::new(TicTacToe::new(3, 3, 3).unwrap());
    for found in [sticks, of_match(&marks, "minimax:depth=2,symmetry=true")] {
        let svg = found.picture.svg();
        assert_eq!(svg.matches("class='board'").count() as u64, found.nodes);
        assert!(!texts(&svg).iter().any(|text| text.starts_with("Left out")));
    }
}

#[test]
fn a_large_search_is_folded_and_accounts_for_every_node() {
    let found = of_match(&Match::new(TicTacToe::new(3, 3, 3).unwrap()), "minimax:depth=5");
    let text = found.picture.text(false);
    let rows: Vec<_> = text.lines().skip(2).take_while(|row| !row.is_empty()).collect();
    let folded = |row: &&str| {
        row.split(' ').find_map(|word| word.strip_prefix('+')?.replace(',', "").parse::<u64>().ok())
    };
    let hidden: u64 = rows.iter().filter_map(folded).sum();
    let drawn = rows.iter().filter(|row| !row.contains(" more")).count() as u64;
    assert_eq!((drawn + hidden, found.nodes), (18_730, 18_730));
    assert!(text.contains("of the 18,730 nodes searched") && rows.len() < 70);
    assert_eq!(rows.iter().filter(|row| row.ends_with('*')).count(), 6);
}

#[test]
fn names_stay_text() {
    let name = r#"</script><b a='1'>&\"\u001b"#;
    let found = of_tree(&format!(r#"[{{"name": "{name}", "value": 1}}, 0]"#), "minimax");
    assert!(texts(&found.picture.svg()).iter().any(|text| text.contains("</script><b a='1'>&\"")));
    let page = found.picture.html();
    assert_eq!((page.matches("</script>").count(), page.contains("<b a")), (2, false));
    assert!(!(found.picture.text(false) + &found.picture.steps(9)).contains('\x1b'));
}

#[test]
fn a_comparison_gives_the_nodes_saved() {
    let [all, pruned] = ["minimax", "alphabeta"].map(|name| of_tree("[[4,3],[2,1]]", name));
    let verdict = "Alpha-beta saves 1 of 7 nodes (14%).".to_owned();
    assert!(texts(&Picture::compare(&all, &pruned).svg()).contains(&verdict));
}

#[test]
fn a_slide_shows_the_best_line_to_its_end() {
    let found = of_match(&Match::new(TicTacToe::new(3, 3, 3).unwrap()), "alphabeta");
    let svg = found.picture.svg();
    assert_eq!(svg.matches("'node best'").count() - svg.matches(">continued<").count(), 10);
}
