use counterplay_rules::{Engine, ErrorKind, Value};

use crate::{failure_of, loaded};

#[test]
fn a_mistake_is_shown_in_its_line() {
    for (line, column, words) in [
        ("(defrule r (pet (nmae ?n)) =>)", 18, "nmae"),
        ("(defrule r => (frobnicate 1))", 16, "frobnicate"),
        ("(defrule r => (abs 1 2))", 15, "abs"),
        ("(defrule r => (print ?who))", 22, "?who"),
        ("(defrule r => (print 1)", 1, "("),
        ("(defclass pet (is-a USER))", 2, "defclass"),
    ] {
        let error = failure_of(&format!("(deftemplate pet (slot name))\n{line}"));
        let message = error.to_string();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{message}");
        let place = format!("test.clp:2:{column}");
        assert!([&place, line, words].iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn what_would_never_end_stops_and_names_its_rule() {
    for (program, words) in [
        (
            "(deffacts a (n 0)) (defrule wild ?f <- (n ?n) => (retract ?f) (assert (n (+ ?n 1))))",
            "50",
        ),
        ("(deffunction f (?n) (f ?n)) (defrule wild => (f 1))", "recursion"),
        ("(defrule wild => (while TRUE))", "steps"),
        ("(defrule wild => (bind ?s x) (while TRUE (bind ?s (str-cat ?s ?s))))", "limit"),
        ("(defrule wild => (loop-for-count (?n 2000) (assert (n ?n))))", "facts"),
        (
            "(defrule wild (n ?) (n ?) (n ?) =>) (defrule r => (loop-for-count (?n 99) (assert (n ?n))))",
            "matches",
        ),
    ] {
        let error = failure_of(program);
        assert_eq!((error.kind(), error.rule()), (ErrorKind::Limit, Some("wild")), "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn integers_do_not_wrap() {
    for sum in [
        "(+ 9223372036854775807 1)",
        "(* 4294967296 4294967296)",
        "(abs (- -9223372036854775807 1))",
    ] {
        let error = failure_of(&format!("(defrule big => {sum})"));
        assert!(error.rule() == Some("big") && error.to_string().contains("overflow"), "{error}");
    }
}

#[test]
fn deep_nesting_is_refused() {
    let error = failure_of(&format!("(defrule r => {}", "(+ 1 ".repeat(100_000)));
    assert!(error.to_string().contains("200"), "{error}");
}

#[test]
fn the_engine_outlives_an_error() {
    let mut engine = loaded("(defrule waiting =>)");
    assert_eq!(engine.eval("(+ 1 a)").unwrap_err().kind(), ErrorKind::Failed);
    assert_eq!(engine.eval("(+ 1 2)").unwrap(), Value::Integer(3));
    engine.eval("(clear)").unwrap();
    assert_eq!(engine.run().unwrap().fired, 0);
}

#[test]
fn files_and_programs_need_the_hosts_leave() {
    for call in [
        "(system \"true\")",
        "(load-facts \"a\")",
        "(save-facts \"a\")",
        "(open \"a\" a \"w\")",
        "(load \"a\")",
    ] {
        let error = Engine::new().eval(call).unwrap_err();
        assert!(error.to_string().contains("does not allow"), "{call}: {error}");
    }
}
