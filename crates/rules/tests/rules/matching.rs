use std::collections::BTreeSet;

use counterplay_core::Rng;
use counterplay_rules::{FactId, Strategy, Value, Watch};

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

/// The heap that picks the next activation, against sorting the whole agenda as `agenda` does.
#[test]
fn every_strategy_fires_the_top_of_its_agenda() {
    let program = "(defrule one (n ?a) =>) (defrule two (n ?a) (n ?b&:(> ?b ?a)) =>)
        (defrule gap (n ?a) (not (n =(+ ?a 1))) =>)";
    for name in Strategy::names() {
        let (mut engine, mut rng, mut fired) = (loaded(program), Rng::new(1), 0);
        engine.set_strategy(Strategy::named(name).unwrap());
        engine.watch(Watch::Rules, true);
        for _ in 0..300 {
            let fact = engine.assert_ordered("n", [Value::Integer(rng.below(20) as i64)]).unwrap();
            if rng.below(2) == 0 {
                engine.retract(fact).unwrap();
            }
            engine.eval("(agenda)").unwrap();
            let agenda = engine.take_output();
            fired += engine.run_at_most(1).unwrap().fired;
            let top = |text: &str, skip| text.lines().next().map(|line| line[skip..].to_owned());
            assert_eq!(top(&engine.take_output(), "FIRE    1 ".len()), top(&agenda, 7), "{name}");
        }
        assert!(fired > 250, "{name}");
    }
}

#[test]
fn the_random_strategy_follows_the_seed() {
    let order = |seed| {
        let mut engine = loaded("(defrule show (n ?n) => (print ?n))");
        engine.seed(seed);
        engine.eval("(set-strategy random) (loop-for-count (?n 9) (assert (n ?n))) (run)").unwrap();
        engine.take_output()
    };
    assert!(order(1) == order(1) && order(1) != order(2) && order(1).len() == 9);
}

#[test]
fn logical_may_stand_in_the_branches_of_an_or() {
    let program = "(deffacts s (rain) (hose))
        (defrule wet (or (logical (rain)) (and (logical (hose)) (tap))) => (assert (wet)))
        (defrule dry (wet) ?r <- (rain) => (retract ?r) (print (any-factp ((?w wet)) TRUE)))";
    assert_eq!(output_of(program), "FALSE");
}

#[test]
fn a_query_may_compute_its_template() {
    let program = "(deftemplate cat (slot name)) (deffacts s (cat (name tom)) (ask cat))
        (defrule list (ask ?kind) => (do-for-all-facts ((?f ?kind)) TRUE (print ?f:name)))";
    assert_eq!(output_of(program), "tom");
    assert!(loaded(program).matches_on("cat"));
}

#[test]
fn the_old_names_of_functions_work_unless_a_program_takes_them() {
    let calls = "(defrule r => (print (member b (create$ a b)) (nth 1 (create$ a)) (length abc)))";
    assert_eq!(output_of(calls), "2a3");
    assert_eq!(output_of(&format!("(deffunction length (?x) mine) {calls}")), "2amine");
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
