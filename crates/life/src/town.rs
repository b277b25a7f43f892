//! A world in motion.

use std::sync::{Arc, Mutex, PoisonError};

use counterplay_core::notation::{list, printable, quote};
use counterplay_core::words::{grouped, shortened};
use counterplay_core::{Error, Result};

use crate::district::District;
use crate::records::Records;
use crate::turn::Intent;
use crate::{Cast, Decision, Entry, Scenario, Turn, World};

const MOST_ACTORS: usize = 1_000_000;
/// Actors times the things that each keeps a number for.
const MOST_NUMBERS: usize = 400_000_000;
const LONGEST_REASON: usize = 1_000;
const LONGEST_PLAN: usize = 200;
/// The actor-ticks that pay for starting a thread.
const WORTH_A_THREAD: u64 = 10_000;
/// Districts are run in strides of this many, since neighbours share cache lines (false sharing).
const APART: usize = 4;

/// The state of a simulation. Actors are numbered from 0.
///
/// A turn goes: [`due`](Town::due), [`turn`](Town::turn), [`choose`](Town::choose) and
/// [`step`](Town::step); [`run`](Town::run) does all that with a [`Cast`]. A method that is given
/// the number of no actor panics, unless it returns a `Result`.
pub struct Town {
    pub(crate) scenario: Arc<Scenario>,
    pub(crate) world: Arc<World>,
    pub(crate) districts: Vec<District>,
    /// By district.
    pub(crate) records: Vec<Records>,
    /// The choices from before it was resumed, as the save has them, without the outer brackets.
    pub(crate) history: String,
}

impl Town {
    /// The town at tick 0.
    pub fn new(scenario: &Scenario) -> Result<Town> {
        Town::of(Arc::new(scenario.clone()), Arc::new(scenario.world()?))
    }

    pub(crate) fn of(scenario: Arc<Scenario>, world: Arc<World>) -> Result<Town> {
        let cast = world.actors.len();
        let numbers = world.topics.len()
            + 4 * world.activities.len()
            + 8 * world.skills.len()
            + world.items.len()
            + cast
            + world.map.spots.len() / cast;
        let (population, most) =
            (scenario.population.unwrap_or(cast), MOST_ACTORS.min(MOST_NUMBERS / numbers));
        if !(1..=most).contains(&population) {
            let most = grouped(most as u64);
            return Err(Error::bad_spec(format!(
                "the population of this world runs from 1 to {most}"
            )));
        }
        let district =
            |first| District::new(&world, scenario.seed, first, cast.min(population - first));
        let districts = (0..population).step_by(cast).map(district).collect();
        Ok(Town::with(scenario, world, districts))
    }

    fn with(scenario: Arc<Scenario>, world: Arc<World>, districts: Vec<District>) -> Town {
        let records = districts.iter().map(|_| Records::default()).collect();
        Town { scenario, world, districts, records, history: String::new() }
    }

    /// A copy that goes its own way, and keeps no records.
    #[must_use]
    pub fn fork(&self) -> Town {
        Town::with(Arc::clone(&self.scenario), Arc::clone(&self.world), self.districts.clone())
    }

    /// What it began from.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// Its fixed part.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The minutes that have passed.
    pub fn tick(&self) -> u64 {
        self.districts[0].tick
    }

    /// The number of actors.
    pub fn population(&self) -> usize {
        self.districts.last().map_or(0, |last| last.first + last.people.len())
    }

    /// The number of choices that have been carried out.
    pub fn decisions(&self) -> u64 {
        self.districts.iter().flat_map(|district| &district.people).map(|person| person.turns).sum()
    }

    /// The largest share of the time for which any actor has had any one need critical.
    pub fn worst_neglect(&self) -> f64 {
        let counters = self.districts.iter().flat_map(|district| &district.counters);
        let worst = counters.flat_map(|counts| &counts.critical).max();
        worst.map_or(0.0, |&minutes| minutes as f64 / self.tick().max(1) as f64)
    }

    /// Sixteen hexadecimal digits that stand for the whole state.
    pub fn hash(&self) -> String {
        format!("{:016x}", self.districts.iter().fold(0, |hash, district| district.hash(hash)))
    }

    pub(crate) fn locate(&self, actor: usize) -> (usize, usize) {
        (actor / self.world.actors.len(), actor % self.world.actors.len())
    }

    /// The name in the file; in later districts `Ada-2`, `Ada-3` and so on.
    pub fn name(&self, actor: usize) -> String {
        match self.locate(actor) {
            (0, who) => self.world.actors[who].name.clone(),
            (district, who) => format!("{}-{}", self.world.actors[who].name, district + 1),
        }
    }

    /// The actor of this name, in any letter case.
    pub fn actor(&self, name: &str) -> Result<usize> {
        let names: Vec<String> = (0..self.population()).map(|actor| self.name(actor)).collect();
        let found = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        found.ok_or_else(|| {
            Error::bad_spec(format!("unknown actor {}; there are {}", quote(name), list(&names)))
        })
    }

    /// The actors who are idle and have not chosen.
    pub fn due(&self) -> Vec<usize> {
        let is_due = |(district, who): (usize, usize)| self.districts[district].is_due(who);
        (0..self.population()).filter(|&actor| is_due(self.locate(actor))).collect()
    }

    /// What an actor knows and may do, whether it is due or busy.
    pub fn turn(&self, actor: usize) -> Turn {
        let (district, who) = self.locate(actor);
        Turn { locked: self.districts[district].locked(&self.world, who), ..self.open_turn(actor) }
    }

    /// The same without what is locked, which takes most of the time.
    #[doc(hidden)]
    pub fn open_turn(&self, actor: usize) -> Turn {
        let ((district, who), mut turn) = (self.locate(actor), Turn::default());
        self.districts[district].observe(&self.world, who, &mut turn);
        turn.nearby = self.districts[district].nearby(&self.world, who);
        turn
    }

    /// The choices that have yet to be carried out, each after its actor.
    #[doc(hidden)]
    pub fn pending(&self) -> Vec<(usize, String)> {
        let intents = self.districts.iter().flat_map(|district| &district.intents).enumerate();
        let pending = intents.filter(|(_, intent)| intent.is_pending);
        pending.map(|(actor, intent)| (actor, intent.action.name(&self.world))).collect()
    }

    /// Sets what an actor does at the next step, which interrupts it if it is busy. An illegal
    /// action is refused, and changes nothing.
    pub fn choose(&mut self, actor: usize, decision: Decision) -> Result<()> {
        if actor >= self.population() {
            return Err(Error::bad_spec(format!("there is no actor {actor}")));
        }
        let (Decision { action, reason, detail, mut plan }, (district, who)) =
            (decision, self.locate(actor));
        let found = self.open_turn(actor).find(&self.world, &action);
        let intent = found.and_then(|it| self.districts[district].legal(&self.world, who, it));
        let intent = intent.ok_or_else(|| self.turn(actor).refusal(&self.world, &action))?;
        if plan.len() > LONGEST_PLAN || !plan.iter().all(|step| step.fits(&self.world)) {
            plan.clear();
        }
        let [reason, detail] =
            [reason, detail].map(|it| shortened(&printable(&it), LONGEST_REASON));
        self.districts[district].intend(who, Intent { reason, detail, plan, ..intent });
        Ok(())
    }

    /// Carries out the choices and lets a minute pass. Who is due and has not chosen stays idle.
    pub fn step(&mut self) {
        for (district, records) in self.districts.iter_mut().zip(&mut self.records) {
            records.step(&self.world, district);
        }
    }

    /// Lets `ticks` pass, with the cast choosing for whoever is due. After a controller's error
    /// the districts may stand at different ticks, and the town is of no further use.
    pub fn run(&mut self, cast: &mut Cast, ticks: u64) -> Result<()> {
        let worthwhile = ticks.saturating_mul(self.population() as u64) / WORTH_A_THREAD;
        let (world, threads) = (&*self.world, worthwhile.min(self.districts.len() as u64));
        // Districts never meet, so each has its whole span while its state is in one core's cache.
        let mut open = Vec::from_iter(self.districts.iter_mut().zip(&mut self.records).enumerate());
        open.sort_by_key(|(at, _)| at % APART);
        let open = Mutex::new(open.into_iter().map(|(_, parts)| parts).enumerate());
        let next = || open.lock().unwrap_or_else(PoisonError::into_inner).next();
        let failures = Mutex::new(Vec::new());
        cast.share(threads as usize, &|cast| {
            let mut turn = Turn::default();
            while let Some((order, (district, records))) = next() {
                if let Err(error) = run(world, district, records, cast, ticks, &mut turn) {
                    let mut failures = failures.lock().unwrap_or_else(PoisonError::into_inner);
                    return failures.push((order, error));
                }
            }
        })?;
        let failures = failures.into_inner().unwrap_or_else(PoisonError::into_inner);
        failures
            .into_iter()
            .min_by_key(|failure| failure.0)
            .map_or(Ok(()), |failure| Err(failure.1))
    }

    /// Keeps the choices, which [`save`](Town::save) needs from tick 0 on.
    pub fn keep_choices(&mut self) {
        if self.tick() == 0 {
            self.records.iter_mut().for_each(|records| _ = records.choices.get_or_insert_default());
        }
    }

    /// Keeps every entry of the diaries from now on, with the reason for each choice.
    pub fn keep_journal(&mut self) {
        self.write_diaries();
        self.records
            .iter_mut()
            .for_each(|records| _ = records.notes.journal.get_or_insert_default());
    }

    /// The entries since the last call, oldest first.
    pub fn take_journal(&mut self) -> Vec<Entry> {
        let journals = self.records.iter_mut().filter_map(|records| records.notes.journal.as_mut());
        let mut entries = Vec::from_iter(journals.flat_map(|journal| journal.drain(..)));
        entries.sort_by_key(|entry| entry.tick);
        entries
    }

    /// Brings an actor's diary and reason up to date, in a town that keeps its choices.
    #[doc(hidden)]
    pub fn write_diary(&mut self, actor: usize, cast: &mut Cast) {
        let at = self.locate(actor).0;
        self.records[at].catch_up(&self.world, &mut self.districts[at], cast);
    }

    pub(crate) fn write_diaries(&mut self) {
        if self.records.iter().any(Records::has_diaries_to_write)
            && let Ok(mut cast) = Cast::of(&self.scenario)
        {
            for (district, records) in self.districts.iter_mut().zip(&mut self.records) {
                records.catch_up(&self.world, district, &mut cast);
            }
        }
    }
}

fn run(
    world: &World,
    district: &mut District,
    records: &mut Records,
    cast: &mut Cast,
    ticks: u64,
    turn: &mut Turn,
) -> Result<()> {
    let explains = records.notes.journal.is_some();
    for _ in 0..ticks {
        for who in 0..district.people.len() {
            if district.is_due(who) {
                district.observe(world, who, turn);
                district.intend(who, cast.controller(who).intend(world, turn, explains)?);
            }
        }
        records.step(world, district);
    }
    Ok(())
}
