use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use counterplay_rules::{Engine, Error, Host, Value, Watch};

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

/// Goes on after errors, and keeps files in memory.
#[derive(Clone, Default)]
struct Lenient {
    errors: Arc<Mutex<Vec<String>>>,
    files: Arc<Mutex<BTreeMap<String, String>>>,
}

impl Host for Lenient {
    fn report(&mut self, error: &Error) -> bool {
        self.errors.lock().unwrap().push(error.to_string());
        true
    }

    fn read_file(&mut self, path: &str) -> Result<String, String> {
        self.files.lock().unwrap().get(path).cloned().ok_or_else(|| "no such file".into())
    }

    fn write_file(&mut self, path: &str, text: &str, append: bool) -> Result<(), String> {
        let mut files = self.files.lock().unwrap();
        let file = files.entry(path.into()).or_default();
        file.truncate(if append { file.len() } else { 0 });
        file.push_str(text);
        Ok(())
    }

    fn date(&mut self) -> u64 {
        951_827_696
    }
}

fn hosted() -> (Engine, Lenient) {
    let (mut engine, host) = (Engine::new(), Lenient::default());
    engine.set_host(host.clone());
    (engine, host)
}

#[test]
fn a_batch_file_goes_on_only_if_the_host_takes_its_errors() {
    let batch = "(print 1) (upcase 7) (print 2 (focus NONE)) (deffacts a (b (c))) (print 3)";
    let mut strict = Engine::new();
    assert!(strict.load("a", batch).is_err());
    assert_eq!(strict.take_output(), "1");
    let (mut engine, host) = hosted();
    engine.load("a", batch).unwrap();
    assert_eq!((&*engine.take_output(), host.errors.lock().unwrap().len()), ("12FALSE3", 3));
    assert!(engine.load("constructs", "(deffacts a (b (c))) (deffacts d)").is_err());
    engine.limits_mut().steps = 1_000;
    assert!(engine.load("endless", "(while TRUE) (print 4)").is_err());
}

#[test]
fn files_hold_instances_and_what_was_printed() {
    let (mut engine, host) = hosted();
    let program = r#"(defclass A (is-a USER) (slot to) (multislot m) (slot r (access read-only)))
        (dribble-on log) (print kept) (dribble-off) (print lost)
        (make-instance a of A (m 1 "q\"" [x]))
        (make-instance b of A (to (instance-address a)))
        (save-instances saved) (reset) (restore-instances saved)"#;
    engine.load("a", program).unwrap();
    let all: Vec<String> = engine.instances().map(|instance| instance.to_string()).collect();
    assert_eq!(
        all,
        [r#"[a] of A (to nil) (m 1 "q"" [x]) (r nil)"#, "[b] of A (to [a]) (m) (r nil)"]
    );
    assert_eq!(host.files.lock().unwrap()["log"], "kept");
    host.files.lock().unwrap().insert("code".into(), "(c of A (to (+ 1 1)))".into());
    assert!(engine.eval("(load-instances code)").unwrap_err().to_string().contains("constants"));
}

#[test]
fn the_date_is_the_hosts() {
    let date = hosted().0.eval("(gm-time)").unwrap();
    assert_eq!(date.to_string(), "(2000 2 29 12 34 56 Tuesday 59 FALSE)");
}
