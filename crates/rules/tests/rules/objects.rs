use std::collections::{BTreeMap, BTreeSet};

use counterplay_core::Rng;
use counterplay_rules::Value;

use crate::{loaded, output_of};

const BOOKS: &str = "(defclass BOOK (is-a USER) (slot pages) (slot owner))
    (definstances shelf (atlas of BOOK (pages 320)) (leaflet of BOOK (pages 4)))
    (defrule thick (object (is-a BOOK) (name ?n) (pages ?p&:(> ?p 300))) => (println ?n \" \" ?p))";

#[test]
fn a_rule_sees_only_changes_to_the_slots_that_it_names() {
    let mut engine = loaded(BOOKS);
    engine
        .eval("(run) (send [atlas] put-owner me) (run) (send [atlas] put-pages 321) (run)")
        .unwrap();
    assert_eq!(engine.take_output(), "[atlas] 320\n[atlas] 321\n");
}

#[test]
fn a_host_sees_instances_and_none_of_their_hidden_facts() {
    let mut engine = loaded(BOOKS);
    engine.run().unwrap();
    let atlas = engine.instances().next().unwrap();
    assert_eq!((atlas.name(), atlas.class()), ("atlas", "BOOK"));
    assert_eq!(atlas.slot("pages"), Some(&Value::Integer(320)));
    assert_eq!(engine.facts().count() + engine.firings().next().unwrap().facts().count(), 0);
    assert_eq!(engine.assert_ordered("first", []).unwrap().index(), 1);
    assert!(engine.why("thick").unwrap().contains("matched [atlas] of BOOK (pages 320)"));
}

#[test]
fn an_address_does_not_pass_to_a_later_instance() {
    let mut engine = loaded(BOOKS);
    let check = "(bind ?old (instance-address atlas)) (reset)
        (create$ (instance-existp ?old) (instance-existp [atlas]))";
    assert_eq!(engine.eval(check).unwrap().to_string(), "(FALSE TRUE)");
}

#[test]
fn a_reset_works_again_after_a_handler_has_failed_one() {
    let mut engine = loaded(BOOKS);
    let once =
        "(defglobal ?*n* = 1) (bind ?*n* 0) (defmessage-handler BOOK delete before () (/ 1 ?*n*))";
    engine.eval(once).unwrap();
    assert!(engine.reset().is_err());
    engine.reset().unwrap();
    assert_eq!((engine.instances().count(), engine.run().unwrap().fired), (2, 1));
}

#[test]
fn methods_are_chosen_by_their_arguments() {
    let program =
        "(defmethod twice ((?x NUMBER)) (* 2 ?x)) (defmethod twice ((?x STRING)) (str-cat ?x ?x))
        (defrule go => (print (twice 4) (twice \"ab\")))";
    assert_eq!(output_of(program), "8abab");
}

/// The network's matches after random changes, against the conditions evaluated from nothing.
#[test]
fn incremental_matches_of_objects_equal_plain_ones() {
    let program = "(defclass A (is-a USER) (slot x) (slot y)) (defclass B (is-a A))
        (defrule join (object (name ?a) (x ?v)) (object (is-a B) (name ?b) (y ?v)) => (println ?a ?b))
        (defrule alone (object (is-a ~B) (name ?a) (y ?v)) (not (object (x ?v))) => (println ?a))";
    for seed in 0..50 {
        let (mut engine, mut rng, mut held) = (loaded(program), Rng::new(seed), BTreeMap::new());
        for _ in 0..10 {
            let mut steps = String::new();
            for _ in 0..3 {
                let (at, x, y) = (rng.below(5), rng.below(3), rng.below(3));
                steps += &match (held.remove(&at), rng.below(4)) {
                    (Some(_), 0) => format!("(send [i{at}] delete)"),
                    (Some((_, y)), 1) => {
                        held.insert(at, (x, y));
                        format!("(send [i{at}] put-x {x})")
                    }
                    (old, choice) => {
                        held.insert(at, (x, y));
                        match old.filter(|_| choice == 2) {
                            Some(_) => format!("(modify-instance i{at} (x {x}) (y {y}))"),
                            None => format!(
                                "(make-instance i{at} of {} (x {x}) (y {y}))",
                                ["A", "B"][at % 2]
                            ),
                        }
                    }
                };
            }
            let form = ["progn", "object-pattern-match-delay"][rng.below(2)];
            engine.eval(&format!("({form} {steps})")).unwrap();
        }
        let mut expected = BTreeSet::new();
        for (a, &(x, y)) in &held {
            let partners = held.iter().filter(|(b, other)| *b % 2 == 1 && other.1 == x);
            expected.extend(partners.map(|(b, _)| format!("[i{a}][i{b}]")));
            let is_alone = a % 2 == 0 && held.values().all(|other| other.0 != y);
            expected.extend(is_alone.then(|| format!("[i{a}]")));
        }
        assert_eq!(engine.run().unwrap().fired, expected.len() as u64, "seed {seed}");
        assert_eq!(
            engine.take_output().lines().map(String::from).collect::<BTreeSet<_>>(),
            expected
        );
    }
}
