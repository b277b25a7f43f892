//! Tests that look inside a town. `tests/server/test_world.py` has those that need a network.

mod checker;
mod mechanics;
mod properties;
mod saves;

use crate::{BUNDLED_WORLD, Cast, Scenario, Town};

const CONTROLLERS: [&str; 3] = ["utility", "rules", "planner"];

/// The bundled world file with each of these texts, which must be in it, replaced once.
fn edited(edits: &[(&str, &str)]) -> String {
    edits.iter().fold(BUNDLED_WORLD.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

fn start(scenario: Scenario, controller: &str, seed: u64) -> (Town, Cast) {
    let scenario = scenario.with_controller(controller).unwrap().with_seed(seed);
    let mut town = Town::new(&scenario).unwrap();
    town.keep_choices();
    (town, Cast::new(&scenario).unwrap())
}

fn bundled(controller: &str, seed: u64) -> (Town, Cast) {
    start(Scenario::bundled(), controller, seed)
}
