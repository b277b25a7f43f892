//! The rule engine as a host uses it. `tests/peers/test_rules.py` compares it with CLIPS.

mod faults;
mod hosting;
mod matching;
mod objects;

use counterplay_rules::{Engine, Error};

fn loaded(program: &str) -> Engine {
    let mut engine = Engine::new();
    engine.load("test.clp", program).and_then(|()| engine.reset()).unwrap();
    engine
}

fn output_of(program: &str) -> String {
    let mut engine = loaded(program);
    engine.run().unwrap();
    engine.take_output()
}

fn failure_of(program: &str) -> Error {
    let mut engine = Engine::new();
    let limits = engine.limits_mut();
    (limits.firings, limits.steps, limits.facts, limits.matches) = (50, 200_000, 1_000, 10_000);
    limits.size = 100_000;
    let outcome = engine.load("test.clp", program).and_then(|()| engine.reset());
    outcome.and_then(|()| engine.run()).unwrap_err()
}
