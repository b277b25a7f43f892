use counterplay_core::Limits;
use counterplay_explain::explain_puzzle;
use counterplay_puzzle::catalog::{Inputs, Instance, load};
use counterplay_puzzle::{Algorithm, Search};

use crate::page::Page;
use crate::texts;

fn instance(name: &str, start: Option<&str>) -> Instance {
    let mut inputs = Inputs::default();
    inputs.start = start.map(str::to_owned);
    load(name, &inputs).unwrap().remove(0)
}

#[test]
fn each_step_has_its_costs_frontier_and_closed_set() {
    let tiles = instance("tiles", Some("1 2 3 4 5 6 0 7 8"));
    let (answer, picture) = explain_puzzle(&tiles, &Search::new(Algorithm::AStar)).unwrap();
    let steps = picture.steps(100);
    assert_eq!(answer.cost, Some(2.0));
    assert!(steps.contains("(g 1, h 1, f 2), which has the lowest f."), "{steps}");
    assert_eq!(
        steps.matches("Frontier: ").count(),
        steps.matches("Closed, latest first: ").count()
    );
    assert!(steps.contains("Closed, latest first: 123/456/078\n"), "{steps}");
    assert_eq!(picture.text(false).matches(" *\n").count(), 3);
    let (_, blind) = explain_puzzle(&tiles, &Search::new(Algorithm::BreadthFirst)).unwrap();
    for (svg, name, has_h) in
        [(picture.svg(), "by A*", true), (blind.svg(), "by breadth-first search", false)]
    {
        assert_eq!((svg.contains(name), svg.contains("h: estimate")), (true, has_h));
    }
}

#[test]
fn every_algorithm_is_explained_and_answers_as_it_does_unwatched() {
    for name in ["hanoi:discs=2", "missionaries", "maze:width=5,height=4,loops=0.5"] {
        let instance = instance(name, None);
        for search in instance.every_search(&Limits::none().with_nodes(3_000)) {
            let (answer, picture) = explain_puzzle(&instance, &search).unwrap();
            assert_eq!(answer.cost, instance.solve(&search).unwrap().cost);
            assert!(texts(&picture.svg()).iter().any(|text| text.starts_with(&answer.verdict())));
            assert!(picture.html().len() < 5 << 20 && picture.steps(3).contains("Frontier"));
        }
    }
}

#[test]
fn the_states_that_a_step_names_are_those_of_its_nodes() {
    for (name, start) in [("jugs", None), ("tiles", Some("1 2 3 0 5 6 4 7 8")), ("pegs", None)] {
        let instance = instance(name, start);
        for search in instance.every_search(&Limits::none().with_nodes(40)) {
            Page::of(&explain_puzzle(&instance, &search).unwrap().1).walk(|now| {
                let drawn: Vec<_> = now.about.iter().map(|&node| &now.looks[node][1]).collect();
                let leads = ["Expand ", "Take ", "It ties with ", "Opened: ", "Passed over: "];
                let lists =
                    now.sentence.split(". ").flat_map(|it| leads.map(|lead| it.strip_prefix(lead)));
                let names = lists.flatten().flat_map(|list| list.split("; "));
                let names: Vec<_> = names.filter(|name| !name.contains(" more")).collect();
                let agree = names.iter().zip(&drawn).all(|(name, value)| name.starts_with(*value));
                assert!(
                    agree && (names.is_empty() || names.len() == drawn.len()),
                    "{}",
                    now.sentence
                );
            });
        }
    }
}

#[test]
fn a_tie_is_told_with_the_rule_that_breaks_it() {
    for (name, algorithm, words) in [
        ("missionaries", "astar", "It ties with 3M2C. The lower h goes first"),
        ("missionaries", "astar", "It ties with 2M2C. Of those with the lowest h, the one reached"),
        ("jugs", "branch-and-bound", "It ties with 0/3. The one reached first goes first."),
        ("missionaries", "hill", "A lot decides."),
        ("missionaries", "hill", "as a restart begins with a random walk"),
    ] {
        let (instance, search) = (instance(name, None), Search::parse(algorithm).unwrap());
        let steps = explain_puzzle(&instance, &search).unwrap().1.steps(300);
        assert!(steps.contains(words), "{steps}");
    }
}

#[test]
fn the_frontier_is_listed_in_the_order_that_it_is_taken() {
    let maze = instance("maze:width=6,height=5,loops=0.5", None);
    for algorithm in ["astar", "best-first", "branch-and-bound", "bfs", "dfs", "exhaustive"] {
        let search = Search::parse(&format!("{algorithm}:nodes=200")).unwrap();
        let steps = explain_puzzle(&maze, &search).unwrap().1.steps(usize::MAX);
        let lines: Vec<_> = steps.lines().collect();
        for step in lines.windows(3).filter(|step| step[2].contains(". Expand ")) {
            let next =
                step[0].trim().strip_prefix("Frontier: ").unwrap().split(';').next().unwrap();
            assert!(step[2].contains(&format!("Expand {next}")), "{algorithm}: {step:?}");
        }
        assert!(!steps.contains("rounding"));
    }
}

#[test]
fn every_form_shows_the_whole_solution() {
    // The last two outgrow what is recorded.
    for (name, start, algorithm) in [
        ("missionaries", None, "astar"),
        ("hanoi:discs=4", None, "idastar"),
        ("tiles", Some("8 1 3 4 0 2 7 6 5"), "bfs"),
        ("tiles", Some("1 4 7 2 0 5 3 8 6"), "beam:width=400"),
    ] {
        let instance = instance(name, start);
        let (answer, picture) =
            explain_puzzle(&instance, &Search::parse(algorithm).unwrap()).unwrap();
        let page = Page::of(&picture);
        let end = page.walk(|_| {});
        assert_eq!(page.way(end.about[0]), answer.steps, "{name}");
        assert!(end.looks[end.about[0]][2].starts_with(&format!("g {}", answer.cost.unwrap())));
        let (text, svg) = (picture.text(false), picture.svg());
        let nodes = answer.steps.len() + 1;
        assert_eq!(text.matches(" *\n").count() - text.matches("continued").count(), nodes);
        assert_eq!(svg.matches("'node best'").count() - svg.matches(">continued<").count(), nodes);
    }
}

#[test]
fn a_very_long_solution_keeps_its_ends_and_counts_its_middle() {
    let hanoi = instance("hanoi:discs=9", None);
    let (answer, picture) = explain_puzzle(&hanoi, &Search::new(Algorithm::DepthFirst)).unwrap();
    let (text, moves) = (picture.text(false), answer.steps.len());
    let line: Vec<_> =
        text.lines().filter(|it| it.ends_with('*') && !it.contains("continued")).collect();
    let gap =
        |row: &&str| row.split_once(" more")?.0.rsplit(' ').next()?.replace(',', "").parse().ok();
    let gaps: Vec<usize> = line.iter().filter_map(gap).collect();
    assert!(moves > 6_000 && line[line.len() - 1].contains(&format!("[g {moves}]")), "{text}");
    assert_eq!(line.len() - gaps.len() + gaps.iter().sum::<usize>(), moves + 1);
}

#[test]
fn a_map_has_its_coordinates_in_the_terminal_and_on_the_slide() {
    let maze = instance("maze:width=6,height=2", None);
    let picture = explain_puzzle(&maze, &Search::new(Algorithm::AStar)).unwrap().1;
    let text = picture.text(false);
    assert!(
        text.contains("     0 1 2 3 4 5 6 7 8 9 0 1 2\n   0 ██") && text.contains("   1 ██S "),
        "{text}"
    );
    let numbers = texts(&picture.svg()).into_iter().filter_map(|text| text.parse::<u8>().ok());
    assert!(numbers.eq((0..13).chain(0..5)));
}
