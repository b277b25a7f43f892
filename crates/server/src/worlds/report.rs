//! What a world's viewers are sent. `docs/life-clients.md` lists the fields.

use serde_json::{Value, json};

use super::simulation::Simulation;
use crate::refusal::{Code, Outcome};
use crate::room::{Activity, Perspective};

pub(super) fn status(simulation: &Simulation, view: &Perspective) -> Value {
    let now = &simulation.attendance;
    let holder = |seat| {
        let (name, is_connected) = (view.roster.name(seat)?, view.presence.seats.contains(&seat));
        Some(
            json!({"actor": seat, "name": name, "present": now.is_present(seat), "connected": is_connected}),
        )
    };
    let limit = simulation.waiting_since().and(simulation.deadline());
    json!({
        "type": "status",
        "seq": view.seq,
        "tick": simulation.town.tick(),
        "hash": simulation.scene["hash"],
        "phase": simulation.phase(),
        "speed": simulation.terms.speed,
        "asked": now.asked,
        "left_ms": limit.map(|limit| (limit - view.now).max(0)),
        "awaited": now.awaited_at_start,
        "holders": Value::from_iter((0..now.steering.len()).filter_map(holder)),
    })
}

/// The status, with the picture for those who draw, and the turns that the viewer is asked.
fn with_turns(simulation: &Simulation, view: &Perspective, kind: &str) -> Value {
    let turns = simulation.attendance.asked.iter().filter(|actor| view.viewer.seats.contains(actor)).map(|&actor| {
        let turn = simulation.town.turn(actor);
        json!({"actor": actor, "turn": turn.number(), "actions": turn.actions(simulation.town.world()), "situation": turn})
    });
    let mut message = status(simulation, view);
    (message["type"], message["turns"]) = (kind.into(), Value::from_iter(turns));
    if view.viewer.draws {
        message["scene"] = simulation.scene.clone();
    }
    message
}

pub(super) fn frame(simulation: &Simulation, view: &Perspective) -> Value {
    let mut message = with_turns(simulation, view, "frame");
    (message["events"], message["ms"]) =
        (json!(simulation.entries), simulation.frame_length.into());
    message
}

pub(super) fn state(simulation: &Simulation, view: &Perspective) -> Value {
    let mut message = with_turns(simulation, view, "state");
    (message["layout"], message["seats"]) = (simulation.town.layout(), json!(view.viewer.seats));
    if !view.viewer.draws {
        message["world"] = simulation.town.scenario().world_file().into();
    }
    message
}

impl Simulation {
    pub(crate) fn portrait(&self, actor: usize) -> Outcome<Value> {
        let known = (actor < self.town.population()).then(|| self.town.portrait(actor));
        known.ok_or_else(|| Code::NotFound.because("there is no such actor"))
    }
}
