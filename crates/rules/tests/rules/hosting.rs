use counterplay_rules::{Engine, Value, Watch};

use crate::loaded;

const PETS: &str = "(deftemplate pet (slot name) (slot age (default 1)))
    (defrule old \"ten years is old\" (pet (name ?n) (age ?a&:(> ?a 9))) (not (spry ?n)) => (assert (old ?n)))";

#[test]
fn it_says_why_and_why_not() {
    let mut engine = loaded(PETS);
    assert!(engine.why_not("old").unwrap().contains("no fact matches (pet"));
    engine.assert("pet", [("name", Value::symbol("rex")), ("age", 12.into())]).unwrap();
    let spry = engine.assert_ordered("spry", [Value::symbol("rex")]).unwrap();
    assert!(engine.why_not("old").unwrap().contains("because of f-2 (spry rex)"));
    engine.retract(spry).unwrap();
    engine.run().unwrap();
    let why = engine.why("old").unwrap();
    assert!(
        why.contains("matched f-1 (pet (name rex) (age 12))") && why.contains("(old rex)"),
        "{why}"
    );
}

#[test]
fn a_host_modifies_facts_and_reads_globals() {
    let count = "(defglobal ?*old* = 0) (defrule count (old ?) => (bind ?*old* (+ ?*old* 1)))";
    let mut engine = loaded(&format!("{PETS} {count}"));
    let rex = engine.assert("pet", [("name", Value::symbol("rex"))]).unwrap();
    engine.modify(rex, [("age", 10.into())]).unwrap();
    engine.run().unwrap();
    assert_eq!((engine.global("old"), engine.global("young")), (Some(&1.into()), None));
}

#[test]
fn watch_traces_facts_and_firings() {
    let mut engine = loaded(PETS);
    engine.watch(Watch::Facts, true);
    engine.watch(Watch::Rules, true);
    engine.eval("(assert (pet (name rex) (age 12)))").unwrap();
    engine.run().unwrap();
    let trace =
        "==> f-1     (pet (name rex) (age 12))\nFIRE    1 old: f-1,*\n==> f-2     (old rex)\n";
    assert_eq!(engine.take_output(), trace);
}

#[test]
fn a_host_function_can_fail_a_rule() {
    let mut engine = Engine::new();
    engine.add_function("sensor", 0..=0, |_| Err("unplugged".into()));
    engine.load("a.clp", "(defrule read => (sensor))").and_then(|()| engine.reset()).unwrap();
    let error = engine.run().unwrap_err();
    assert!(error.rule() == Some("read") && error.to_string().contains("unplugged"), "{error}");
}
