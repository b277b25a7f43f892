//! A served simulation's state and events.

use counterplay_life::{Cast, Decision, Entry, Town};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::attendance::{Attendance, Steering};
use crate::protocol::Phase;
use crate::refusal::{Code, Outcome, Refusal};
use crate::room::Activity;
use crate::time::Millis;

const FRAME_SECONDS: f64 = 0.2;
/// A frame holds up its room, and a worker, for as long as it is worked out.
const MOST_ACTOR_TICKS_A_FRAME: u64 = 2_000;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Setup {
    /// Where it begins.
    pub(super) save: String,
    pub(super) speed: f64,
    pub(super) last_tick: u64,
    pub(super) patience: Millis,
    pub(super) wait_for: Vec<usize>,
    /// In a checkpoint.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) attendance: Option<Attendance>,
}

pub(crate) enum Command {
    /// With the number of the turn that it answers; with none, it interrupts.
    Choose {
        actor: Option<usize>,
        turn: Option<u64>,
        decision: Decision,
    },
    Steer(Steering),
    Pace(f64),
    /// With the seats that have a socket, if they are known.
    Attend(Option<Vec<usize>>),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Event {
    Chose(usize, Decision),
    /// Whether programs steer these actors, or their own controllers.
    Present(Vec<usize>, bool),
    ByHand(Vec<usize>),
    Paced(f64),
    Attended,
    Frame(Frame),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Frame {
    late: Vec<usize>,
    /// For each tick, what was decided here.
    pub(super) ticks: Vec<Vec<(usize, Decision)>>,
    hash: String,
}

pub(crate) struct Simulation {
    pub(crate) town: Town,
    pub(super) cast: Cast,
    /// With the present speed, and without the save.
    pub(super) terms: Setup,
    pub(super) attendance: Attendance,
    /// The last frame's picture, entries and length.
    pub(super) scene: Value,
    pub(super) entries: Vec<Entry>,
    pub(super) frame_length: Millis,
}

pub(crate) fn check_speed(speed: f64) -> Outcome<f64> {
    let is_valid = speed == 0.0 || (0.001..=1e6).contains(&speed);
    is_valid.then_some(speed).ok_or_else(|| {
        Code::BadRequest.because("a speed is 0, or 0.001 to 1,000,000 minutes a second")
    })
}

fn waiting(reason: String) -> Decision {
    let mut decision = Decision::new("wait");
    decision.reason = reason;
    decision
}

impl Event {
    /// Does to a town what the event does to it.
    pub(super) fn play(&self, town: &mut Town) -> Outcome<()> {
        match self {
            Event::Chose(actor, decision) => town.choose(*actor, decision.clone())?,
            Event::Frame(Frame { ticks, .. }) => {
                for decisions in ticks {
                    decisions.iter().try_for_each(|(actor, it)| town.choose(*actor, it.clone()))?;
                    town.step();
                }
            }
            _ => {}
        }
        Ok(())
    }
}

impl Simulation {
    fn to_ask(&self, town: &Town) -> Vec<usize> {
        town.due().into_iter().filter(|&actor| self.attendance.is_present(actor)).collect()
    }

    pub(super) fn work_out_frame(&mut self) -> Frame {
        let (mut town, late, mut ticks) =
            (self.town.fork(), self.attendance.asked.clone(), Vec::new());
        let most = (MOST_ACTOR_TICKS_A_FRAME / town.population() as u64)
            .min(self.terms.last_tick - town.tick());
        for _ in 0..((self.terms.speed * FRAME_SECONDS) as u64).min(most).max(1) {
            if self.to_ask(&town).iter().any(|actor| !late.contains(actor)) {
                break;
            }
            let decide = |actor: usize| match ticks.is_empty() && late.contains(&actor) {
                true => (actor, waiting("Its player did not answer in time.".to_owned())),
                false => (
                    actor,
                    self.cast
                        .decide(town.world(), &town.open_turn(actor))
                        .unwrap_or_else(|error| waiting(error.to_string())),
                ),
            };
            let mut decisions: Vec<_> = town.due().into_iter().map(decide).collect();
            decisions.retain(|(actor, decision)| town.choose(*actor, decision.clone()).is_ok());
            town.step();
            ticks.push(decisions);
        }
        Frame { late, ticks, hash: town.hash() }
    }

    /// The town has played the frame.
    pub(super) fn show_frame(&mut self, frame: &Frame, at: Millis) -> Outcome<()> {
        self.attendance.set(&frame.late, Steering::Own, at)?;
        (self.scene, self.entries) = (self.town.take_scene(), self.town.take_journal());
        if self.scene["hash"] != frame.hash {
            return Err(Refusal::fault("the world is out of step with its log", &frame.hash));
        }
        self.frame_length = (frame.ticks.len() as f64 * 1000.0 / self.terms.speed).ceil() as Millis;
        let asked = if self.phase() == Phase::Over { Vec::new() } else { self.to_ask(&self.town) };
        let now = &mut self.attendance;
        (now.asked, now.asked_at, now.next_frame) = (asked, at, at + self.frame_length);
        Ok(())
    }

    pub(super) fn consider(
        &self,
        actor: Option<usize>,
        seats: &[usize],
        turn: Option<u64>,
        decision: &Decision,
    ) -> Outcome<Event> {
        let actor = actor.or(seats.first().copied()).filter(|actor| seats.contains(actor));
        let actor = actor.ok_or_else(|| Code::Forbidden.because("that actor is not yours"))?;
        if self.phase() == Phase::Over {
            return Err(Code::Over.because("this world has reached its last day"));
        } else if turn.is_some_and(|turn| turn != self.town.open_turn(actor).number()) {
            return Err(
                Code::Stale.because("that turn has passed; send `resume` to be asked again")
            );
        }
        self.town.fork().choose(actor, decision.clone())?;
        Ok(Event::Chose(actor, decision.clone()))
    }
}
