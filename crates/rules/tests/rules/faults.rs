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
        ("(defclass PET (is-a USR))", 21, "did you mean `USER`"),
        ("(defclass A (is-a USER) (slot x (access none)))", 33, "read-only"),
        ("(defclass A (is-a OBJECT USER))", 1, "order of the superclasses"),
        ("(defclass A (is-a USER)) (defmessage-handler A m () ?self:x)", 53, "no slot `x`"),
        ("(defclass A (is-a USER)) (defrule r (object (x 1)) =>)", 45, "no reactive class"),
        ("(defmethod if (?x))", 1, "cannot be overloaded"),
        ("(defrule r (pet) (or (logical (a)) (b)) =>)", 22, "must come before"),
        ("(defrule r (not (logical (a))) =>)", 17, "cannot stand inside"),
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
        ("(defmethod f (?n) (f ?n)) (defrule wild => (f 1))", "recursion"),
        ("(defmethod f ((?n (f ?n)))) (defrule wild => (f 1))", "recursion"),
        ("(defmessage-handler OBJECT m () (send 1 m)) (defrule wild => (send 1 m))", "recursion"),
        (
            "(defclass A (is-a USER)) (defmessage-handler A init after () (make-instance of A))
             (defrule wild => (make-instance of A))",
            "limit",
        ),
        (
            "(defclass A (is-a USER)) (defrule wild => (while TRUE (make-instance of A)))",
            "instances",
        ),
        (
            "(defclass A (is-a USER) (multislot m (default 1)))
             (defrule wild => (make-instance a of A)
                 (while TRUE (send [a] put-m (send [a] get-m) (send [a] get-m))))",
            "limit",
        ),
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
fn a_deep_hierarchy_is_refused() {
    let heirs = (0..300).map(|at| format!("(defclass C{} (is-a C{at}))", at + 1));
    let error = failure_of(&format!("(defclass C0 (is-a USER)) {}", heirs.collect::<String>()));
    assert!(error.to_string().contains("at most 200"), "{error}");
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
        "(load-instances \"a\")",
        "(save-instances \"a\")",
        "(dribble-on \"a\")",
        "(remove \"a\")",
        "(rename \"a\" \"b\")",
    ] {
        let error = Engine::new().eval(call).unwrap_err();
        assert!(error.to_string().contains("does not allow"), "{call}: {error}");
    }
}
