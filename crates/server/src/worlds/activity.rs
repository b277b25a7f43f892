//! How a room drives a simulation.

use std::sync::Arc;

use counterplay_life::Town;
use serde_json::Value;

use super::attendance::{Attendance, Steering};
use super::report;
use super::simulation::{Command, Event, Setup, Simulation, check_speed};
use crate::protocol::Phase;
use crate::refusal::Outcome;
use crate::room::{Activity, Perspective, Roster};
use crate::time::{MINUTE, Millis};

/// A world that nobody has asked about for this long stands still.
const UNATTENDED: Millis = 15 * MINUTE;

impl Activity for Simulation {
    const KIND: &'static str = "world";
    const AT_THE_LIMIT: &'static str = "unfinished towns; visit one of those by its link, or ask \
        whoever runs the server to delete some (`life towns --delete`) or raise --max-worlds";
    const ENTRIES_A_CHECKPOINT: Option<i64> = Some(256);
    type Context = ();
    type Setup = Setup;
    type Command = Command;
    type Event = Event;
    type Message = Value;

    fn open(_: &Arc<()>, terms: &Setup) -> Outcome<Simulation> {
        let (mut town, cast) = Town::resume(&terms.save)?;
        town.keep_journal();
        let Setup { speed, last_tick, patience, .. } = *terms;
        let (save, wait_for) = (String::new(), Vec::new());
        let fresh = || Attendance::new(town.population(), terms.wait_for.clone());
        Ok(Simulation {
            attendance: terms.attendance.clone().unwrap_or_else(fresh),
            scene: town.take_scene(),
            town,
            cast,
            terms: Setup { save, speed, last_tick, patience, wait_for, attendance: None },
            entries: Vec::new(),
            frame_length: 0,
        })
    }

    fn checkpoint(&self) -> Option<Setup> {
        let (save, attendance) = (self.town.snapshot().ok()?, Some(self.attendance.clone()));
        Some(Setup { save, attendance, ..self.terms.clone() })
    }

    fn decide(&mut self, _: &Roster, seats: &[usize], command: &Command) -> Outcome<Option<Event>> {
        Ok(match command {
            Command::Choose { actor, turn, decision } => {
                Some(self.consider(*actor, seats, *turn, decision)?)
            }
            Command::Steer(Steering::Person) => Some(Event::ByHand(seats.to_vec())),
            Command::Steer(it) => Some(Event::Present(seats.to_vec(), *it == Steering::Program)),
            &Command::Pace(speed) => Some(Event::Paced(check_speed(speed)?)),
            Command::Attend(connected) => {
                let (now, Simulation { attendance, terms, .. }) = (crate::time::now(), &self);
                match connected.as_ref().map(|seats| attendance.gone(seats, now, terms.patience)) {
                    Some(gone) if !gone.is_empty() => Some(Event::Present(gone, false)),
                    _ => (now > attendance.attended + UNATTENDED / 3).then_some(Event::Attended),
                }
            }
        })
    }

    fn follow_up(&mut self, _: &Roster, now: Millis) -> Option<Event> {
        self.deadline().filter(|&due| due <= now).map(|_| Event::Frame(self.work_out_frame()))
    }

    fn apply(&mut self, event: &Event, at: Millis) -> Outcome<()> {
        event.play(&mut self.town)?;
        let now = &mut self.attendance;
        match event {
            Event::Frame(frame) => return self.show_frame(frame, at),
            &Event::Chose(actor, _) => {
                if !now.is_present(actor) {
                    now.set(&[actor], Steering::Program, at)?;
                }
                now.asked.retain(|&other| other != actor);
            }
            Event::Present(actors, true) => now.set(actors, Steering::Program, at)?,
            Event::Present(actors, false) => now.set(actors, Steering::Own, at)?,
            Event::ByHand(actors) => now.set(actors, Steering::Person, at)?,
            &Event::Paced(speed) => {
                (self.terms.speed, now.asked_at, now.next_frame) = (speed, at, at)
            }
            Event::Attended => {}
        }
        now.attended = at;
        Ok(())
    }

    fn excuse(&mut self, _: Millis, to: Millis) {
        self.attendance.asked_at = self.attendance.asked_at.max(to);
    }

    fn waiting_since(&self) -> Option<Millis> {
        self.attendance.limit(0)
    }

    fn phase(&self) -> Phase {
        match self.attendance.awaited_at_start.is_empty() {
            _ if self.town.tick() >= self.terms.last_tick => Phase::Over,
            true => Phase::Playing,
            false => Phase::Waiting,
        }
    }

    fn deadline(&self) -> Option<Millis> {
        let (now, Setup { speed, patience, .. }) = (&self.attendance, &self.terms);
        let runs = self.phase() == Phase::Playing && *speed > 0.0 && now.attended > 0;
        Some(now.next_frame.max(now.limit(*patience).unwrap_or(0))).filter(|&due| {
            runs && !now.waits_for_ever() && due < now.attended + UNATTENDED + patience
        })
    }

    fn snapshot(&self, view: &Perspective) -> Value {
        report::state(self, view)
    }

    fn update(&self, event: &Event, view: &Perspective) -> Value {
        let report = if matches!(event, Event::Frame(_)) { report::frame } else { report::status };
        report(self, view)
    }

    /// Whoever has a world's link may steer it, so worlds are not listed.
    fn summary(&self, _: &str, _: &Roster) -> String {
        "{}".to_owned()
    }
}
