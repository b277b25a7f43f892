use std::collections::BTreeSet;

use counterplay_core::Rng;
use counterplay_rules::{FactId, Strategy, Value};

use crate::{loaded, output_of};

#[test]
fn a_rule_fires_once_for_the_same_facts() {
    let mut engine =
        loaded("(defrule make => (assert (x))) (defrule drop ?x <- (x) => (retract ?x))");
    assert_eq!(engine.run().unwrap().fired, 2);
    assert_eq!(engine.facts().count(), 0);
}

#[test]
fn salience_goes_before_the_strategy() {
    let program = "(deffacts start (n 1) (n 2) (n 3))
        (defrule each (n ?n) => (print ?n))
        (defrule first (declare (salience 1)) (n 2) => (print \"!\"))";
    assert_eq!(output_of(program), "!321");
    let mut engine = loaded(program);
    engine.set_strategy(Strategy::Breadth);
    engine.reset().and_then(|()| engine.run()).unwrap();
    assert_eq!(engine.take_output(), "!123");
}

#[test]
fn a_condition_waits_for_a_group_that_begins_like_it() {
    let program = "(deffacts start (edge 1 2) (edge 3 4) (node 4))
        (defrule all (forall (edge ? ?b) (node ?b)) (edge ?a ?) => (print all ?a))
        (defrule some (exists (edge ? ?b) (node ?b)) (edge 1 ?) (edge ?a ?) (test (= ?a 3))
            => (print some))
        (defrule none (not (and (edge ? ?b) (node ?b))) (edge ?a ?) => (print none ?a))";
    assert_eq!(output_of(program), "some");
}

#[test]
fn modules_take_turns_by_focus() {
    let program = "(defmodule MAIN (export ?ALL)) (defrule go => (focus B A) (print m))
        (defmodule A) (defrule a => (print a)) (defmodule B) (defrule b => (print b))";
    assert_eq!(output_of(program), "mba");
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    assert_eq!(output_of("\u{FEFF}; hello\r\n(defrule r\r\n=>\r\n(print ok))\r\n"), "ok");
}

/// The network's matches after random changes, against the conditions evaluated from nothing.
#[test]
fn incremental_matches_equal_plain_ones() {
    let program = "
        (defrule join (edge ?a ?b) (edge ?b ?c&~?a) => (println join ?a ?b ?c))
        (defrule oneway (edge ?a ?b) (not (edge ?b ?a)) => (println oneway ?a ?b))
        (defrule source (node ?a) (exists (edge ?a ?)) => (println source ?a))
        (defrule mutual (node ?a) (forall (edge ?a ?b) (edge ?b ?a)) => (println mutual ?a))
        (deffacts nodes (node 0) (node 1) (node 2) (node 3))";
    for seed in 0..100 {
        let (mut engine, mut rng) = (loaded(program), Rng::new(seed));
        let mut held: [[Option<FactId>; 4]; 4] = Default::default();
        for _ in 0..30 {
            let (a, b) = (rng.below(4), rng.below(4));
            match held[a][b].take() {
                Some(id) => engine.retract(id).unwrap(),
                None => {
                    let ends = [a, b].map(|end| Value::Integer(end as i64));
                    held[a][b] = Some(engine.assert_ordered("edge", ends).unwrap());
                }
            }
        }
        let edge = |a: usize, b: usize| held[a][b].is_some();
        let mut expected = BTreeSet::new();
        for a in 0..4 {
            expected.extend((0..4).any(|b| edge(a, b)).then(|| format!("source{a}")));
            expected
                .extend((0..4).all(|b| !edge(a, b) || edge(b, a)).then(|| format!("mutual{a}")));
            for b in (0..4).filter(|&b| edge(a, b)) {
                expected.extend((!edge(b, a)).then(|| format!("oneway{a}{b}")));
                expected.extend(
                    (0..4).filter(|&c| c != a && edge(b, c)).map(|c| format!("join{a}{b}{c}")),
                );
            }
        }
        assert_eq!(engine.run().unwrap().fired, expected.len() as u64, "seed {seed}");
        assert_eq!(
            engine.take_output().lines().map(String::from).collect::<BTreeSet<_>>(),
            expected
        );
    }
}
