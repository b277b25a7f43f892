use std::time::Duration;

use counterplay_core::{Limits, Rng, Stop};
use counterplay_puzzle::Report;
use counterplay_puzzle::tours::Cities;

use crate::support::{ask, assert_refused, shared};

fn listed(count: usize, format: &str, numbers: &str) -> String {
    format!(
        "TYPE: TSP\nDIMENSION: {count}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {format}\nEDGE_WEIGHT_SECTION\n{numbers}\nEOF\n"
    )
}

fn random_matrix(count: usize, longest: usize, rng: &mut Rng) -> String {
    let numbers: Vec<_> =
        (0..count * (count - 1) / 2).map(|_| rng.below(longest).to_string()).collect();
    listed(count, "UPPER_ROW", &numbers.join(" "))
}

fn random_one_way_matrix(count: usize, longest: usize, rng: &mut Rng) -> String {
    let numbers: Vec<_> = (0..count * count).map(|_| rng.below(longest).to_string()).collect();
    listed(count, "FULL_MATRIX", &numbers.join(" ")).replace("TSP", "ATSP")
}

/// The length of a report's tour, which must visit every city once and add up.
#[track_caller]
fn length(cities: &Cities, report: &Report<usize, u64>) -> u64 {
    let best = report.best.as_ref().unwrap();
    let mut visited = best.path[1..].to_vec();
    visited.sort_unstable();
    assert_eq!((visited, best.path[0]), (Vec::from_iter(0..cities.count()), 0));
    let legs = best.path.windows(2).map(|leg| u64::from(cities.distance(leg[0], leg[1])));
    assert_eq!(legs.sum::<u64>(), best.cost);
    best.cost
}

#[test]
fn held_karp_bounds_agree_with_plain_search() {
    let mut rng = Rng::new(2);
    for round in 0..120 {
        let text = random_matrix(1 + round % 11, [3, 50, 4_000_000_000][round % 3], &mut rng);
        let cities = Cities::parse(&text).unwrap();
        let tuned = cities.shortest_tour(&Limits::none()).unwrap();
        assert!(tuned.optimal);
        assert_eq!(length(&cities, &tuned) as f64, ask("tsp").file(&text).by("astar").optimum());
    }
}

#[test]
fn tsplib_is_proven_or_within_two_percent() {
    let Some(optima) = shared("tsplib/optima.tsv") else { return };
    for line in optima.lines().skip(1) {
        let [name, .., optimum] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}")
        };
        let cities = Cities::parse(&shared(&format!("tsplib/{name}.tsp")).unwrap()).unwrap();
        let optimum: u64 = optimum.parse().unwrap();
        if cities.count() <= 52 {
            let report = cities.shortest_tour(&Limits::none()).unwrap();
            assert_eq!((length(&cities, &report), report.optimal), (optimum, true), "{name}");
        } else {
            let report = cities.short_tour(0, &Limits::none().with_nodes(40_000));
            assert!((optimum..=optimum * 102 / 100).contains(&length(&cities, &report)), "{name}");
            assert!(!report.optimal);
        }
    }
}

#[test]
fn a_tour_is_whole_whenever_a_limit_ends_the_search() {
    let mut rng = Rng::new(4);
    // So few places that many cities share one.
    let points: Vec<_> =
        (0..40).map(|_| (rng.below(6) as f64 * 10.0, rng.below(6) as f64 * 10.0)).collect();
    let (cities, mut shortest) = (Cities::from_points(&points).unwrap(), u64::MAX);
    for nodes in 0..400 {
        let report = cities.shortest_tour(&Limits::none().with_nodes(nodes)).unwrap();
        assert_eq!((report.stop, report.optimal), (Stop::Nodes, false));
        assert!(length(&cities, &report) <= shortest);
        shortest = length(&cities, &report);
    }
    assert_eq!(
        cities.shortest_tour(&Limits::none().with_memory(20_000)).unwrap().stop,
        Stop::Memory
    );
}

#[test]
fn there_is_a_tour_however_soon_a_limit_comes() {
    let (mut rng, none) = (Rng::new(5), Limits::none());
    let points: Vec<_> = (0..70).map(|_| (rng.below(999) as f64, rng.below(999) as f64)).collect();
    let matrices = [random_matrix(70, 999, &mut rng), random_one_way_matrix(70, 999, &mut rng)];
    let listed = matrices.iter().map(|text| Cities::parse(text).unwrap());
    for cities in listed.chain([Cities::from_points(&points).unwrap()]) {
        let as_listed: u64 = (0..70).map(|at| u64::from(cities.distance(at, (at + 1) % 70))).sum();
        for (limits, stop) in [
            (none.clone().with_nodes(20), Stop::Nodes),
            (none.clone().with_time(Duration::ZERO), Stop::Time),
            (none.clone().with_memory(1), Stop::Memory),
        ] {
            for report in [cities.short_tour(0, &limits), cities.shortest_tour(&limits).unwrap()] {
                assert_eq!((report.stop, report.optimal), (stop, false));
                assert!(length(&cities, &report) < as_listed / 2);
            }
        }
    }
}

#[test]
fn asymmetric_tours_agree_with_plain_search() {
    let mut rng = Rng::new(3);
    for round in 0..90 {
        let text =
            random_one_way_matrix(1 + round % 10, [3, 50, 4_000_000_000][round % 3], &mut rng);
        let cities = Cities::parse(&text).unwrap();
        let tuned = cities.shortest_tour(&Limits::none()).unwrap();
        assert!(tuned.optimal);
        let cost = length(&cities, &tuned) as f64;
        assert_eq!(cost, ask("tsp").file(&text).by("astar").optimum(), "{text}");
    }
}

#[test]
fn an_asymmetric_tour_goes_the_cheap_way_round() {
    let text = listed(4, "FULL_MATRIX", "9999 2 9 7\n8 -1 3 9\n6 9 1e30 4\n1 5 9 0");
    let cities = Cities::parse(&text.replace("TSP", "ATSP")).unwrap();
    let best = cities.shortest_tour(&Limits::none()).unwrap().best.unwrap();
    assert_eq!((best.path, best.cost), (vec![0, 1, 2, 3, 0], 10));
}

#[test]
fn every_matrix_format_gives_the_same_distances() {
    for (formats, numbers) in [
        (&["FULL_MATRIX"][..], "9 1 2 3\n1 9 4 5\n2 4 9 6\n3 5 6 9"),
        (&["UPPER_ROW", "LOWER_COL"], "1 2 3 4 5 6"),
        (&["LOWER_ROW", "UPPER_COL"], "1 2 4 3 5 6"),
        (&["UPPER_DIAG_ROW", "LOWER_DIAG_COL"], "0 1 2 3 0 4 5 0 6 0"),
        (&["LOWER_DIAG_ROW", "upper_diag_col"], "0 1 0 2 4 0 3 5 6 0"),
    ] {
        for format in formats {
            let cities = Cities::parse(&listed(4, format, numbers)).unwrap();
            let all: Vec<_> = (0..16).map(|at| cities.distance(at / 4, at % 4)).collect();
            assert_eq!(all, [0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0], "{format}");
        }
    }
}

const PAIR: &str = "NAME : pair\nDIMENSION : 2\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 1.0e1 10\nEOF";

#[test]
fn each_metric_rounds_in_its_own_way() {
    for (metric, distance) in
        [("EUC_2D", 14), ("CEIL_2D", 15), ("MAN_2D", 20), ("MAX_2D", 10), ("ATT", 5), ("GEO", 1571)]
    {
        assert_eq!(
            Cities::parse(&PAIR.replace("EUC_2D", metric)).unwrap().distance(0, 1),
            distance,
            "{metric}"
        );
    }
}

#[test]
fn faults_in_tsplib_have_their_line() {
    let refused = |text: String, message| assert_refused(Cities::parse(&text), message);
    refused(PAIR.replace(": 2", ": 3"), "line 7: the section ends after 2 of 3 cities");
    refused(PAIR.replace(": 2", ": 1"), "line 6: more numbers than DIMENSION");
    refused(PAIR.replace(": 2", ": 99999999999"), "line 2: DIMENSION must be");
    refused(PAIR.replace("2 1.0e1", "1 10"), "line 6: city `1` is repeated");
    refused(PAIR.replace("1.0e1", "nan"), "line 6: `nan` is not a coordinate");
    refused(PAIR.replace("NAME : pair", "TYPE : CVRP"), "line 1: TYPE `CVRP` is not supported");
    refused(listed(3, "UPPER_ROW", "1\n-2 3"), "line 7: the distance `-2` is negative");
    refused(listed(3, "UPPER_ROW", "1 2"), "line 7: the section ends after 2 distances");
    refused(listed(2, "FULL_MATRIX", "0 1\n2 0"), "line 7: 1 to 2 is 1, but 2 to 1 is 2");
    (0..PAIR.len() - 6).for_each(|cut| refused(PAIR[..cut].to_owned(), "line "));
}
