//! One copy of the world's stages with its residents, and the passing of a minute there.

mod economy;
mod learning;
mod obstacles;
mod offers;
mod snapshot;
mod social;
mod tasks;

use counterplay_core::{Rng, mix};
use serde::{Deserialize, Serialize};

use crate::journal::{Entry, Notes};
use crate::person::{Action, Goal, Person};
use crate::time::DAY;
use crate::turn::Intent;
use crate::world::{Activity, FULL, WAIT, World};

/// Saves hold these fields.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct District {
    seed: u64,
    /// The town's number for the first resident.
    pub(crate) first: usize,
    pub(crate) tick: u64,
    pub(crate) people: Vec<Person>,
    /// By resident: the last decision.
    pub(crate) intents: Vec<Intent>,
    pub(crate) counters: Vec<Counters>,
    /// By spot.
    pub(crate) users: Vec<i64>,
    /// By ware.
    pub(crate) stock: Vec<i64>,
    /// By the world's accounts. They start at 0, and with the residents' coins keep one sum.
    pub(crate) balances: Vec<i64>,
    /// Whose choice is carried out first: the last to have lost an object to another.
    priority: usize,
}

/// What is counted for studies. It has no effect on the history.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Counters {
    /// By need: minutes.
    pub(crate) critical: Vec<u64>,
    /// By skill and mode: minutes outside work.
    pub(crate) learning: Vec<[u64; 2]>,
    /// By skill: the ticks of the first lesson and of the top level.
    pub(crate) course: Vec<[Option<u64>; 2]>,
    pub(crate) goals: u64,
}

/// What a random number is drawn for. The streams are counter-based, so they keep no state.
#[derive(Clone, Copy)]
enum Stream {
    Character,
    Decision,
    Failure,
    Topic,
    Goal,
}

/// A district while it changes.
struct Update<'a> {
    world: &'a World,
    here: &'a mut District,
    notes: &'a mut Notes,
}

impl District {
    /// The first district has the world's own cast, and the others variations of it.
    pub(crate) fn new(world: &World, seed: u64, first: usize, residents: usize) -> District {
        let (needs, skills) = (world.needs.len(), world.skills.len());
        let counts = Counters {
            critical: vec![0; needs],
            learning: vec![[0; 2]; skills],
            course: vec![[None; 2]; skills],
            goals: 0,
        };
        let mut here = District {
            seed,
            first,
            tick: 0,
            people: Vec::new(),
            intents: vec![Intent::new(Action::WAIT); residents],
            counters: vec![counts; residents],
            users: vec![0; world.map.spots.len()],
            stock: world.wares.iter().map(|ware| ware.stock).collect(),
            balances: vec![0; world.accounts.len()],
            priority: 0,
        };
        for (who, actor) in world.actors[..residents].iter().enumerate() {
            let mut person = match first {
                0 => actor.at_start.clone(),
                _ => actor.at_start.varied(&mut here.rng(who, Stream::Character)),
            };
            person.goals.retain(|goal| !matches!(*goal, Goal::Friend(other) if other >= residents));
            here.people.push(person);
            Update { world, here: &mut here, notes: &mut Notes::default() }.review_goals(who);
        }
        here
    }

    fn rng(&self, who: usize, purpose: Stream) -> Rng {
        let parts = [purpose as u64, (self.first + who) as u64, self.tick];
        Rng::new(parts.into_iter().fold(self.seed, |key, part| mix(key) ^ part))
    }

    pub(crate) fn is_due(&self, who: usize) -> bool {
        self.people[who].task.is_none() && !self.intents[who].is_pending
    }

    pub(crate) fn intend(&mut self, who: usize, intent: Intent) {
        self.intents[who] = Intent { is_pending: true, ..intent };
    }

    /// Carries out the choices, and lets a minute pass.
    #[inline(never)]
    pub(crate) fn step(&mut self, world: &World, notes: &mut Notes) {
        let (count, priority) = (self.people.len(), self.priority);
        let mut update = Update { world, here: self, notes };
        if update.here.intents.iter().any(|intent| intent.is_pending) {
            for who in (priority..count).chain(0..priority) {
                if update.here.intents[who].is_pending {
                    update.set_out(who);
                }
            }
        }
        for who in 0..count {
            update.live(who);
        }
        update.here.tick += 1;
        if world.moment(update.here.tick).is_multiple_of(DAY) {
            update.close_the_day();
        }
    }

    pub(crate) fn hash(&self, hash: u64) -> u64 {
        let own = [self.tick as i64, self.priority as i64];
        let numbers = own.iter().chain(&self.users).chain(&self.stock).chain(&self.balances);
        let hash = numbers.fold(hash, |hash, &number| mix(hash ^ number as u64));
        self.people.iter().fold(hash, |hash, person| person.hash(hash))
    }
}

impl Update<'_> {
    /// Writes in a resident's diary, if diaries are kept.
    fn note(
        &mut self,
        who: usize,
        kind: &str,
        text: impl FnOnce() -> String,
    ) -> Option<&mut Entry> {
        let (journal, tick, actor) =
            (self.notes.journal.as_mut()?, self.here.tick, self.here.first + who);
        journal.push(Entry {
            tick,
            actor,
            kind: kind.to_owned(),
            text: text(),
            ..Entry::default()
        });
        journal.last_mut()
    }

    /// Adds what the resident said to the entry just written.
    fn say<S: Into<String>>(&mut self, words: impl FnOnce() -> S) {
        if let Some(entry) = self.notes.journal.as_mut().and_then(|journal| journal.last_mut()) {
            entry.says = Some(words().into());
        }
    }

    #[inline(always)]
    fn live(&mut self, who: usize) {
        let (world, person) = (self.world, &mut self.here.people[who]);
        let doing = person.task.as_ref().filter(|task| task.arrived).map(|it| it.action.activity);
        let (activity, critical) =
            (&world.activities[doing.unwrap_or(WAIT)], world.settings.critical.0);
        // By need: whether it is critical, and whether it was.
        let (mut pressing, mut pressed) = (0_u32, 0_u32);
        for (need, (level, drift)) in person.needs.iter_mut().zip(&activity.drift).enumerate() {
            let before = std::mem::replace(level, (*level + drift).max(0));
            if *level >= critical {
                cold();
                *level = FULL.min(*level);
                pressing |= 1 << need;
                pressed |= u32::from(before >= critical) << need;
            }
        }
        person.calm_down(world);
        if pressing != 0 {
            return self.suffer(who, pressing, pressing & !pressed);
        }
        self.go_on(who, doing.map(|_| activity));
    }

    #[inline(always)]
    fn go_on(&mut self, who: usize, doing: Option<&Activity>) {
        match doing {
            Some(activity) => self.carry_on(who, activity),
            None if self.here.people[who].task.is_some() => {
                self.walk(who, self.world.settings.stride.0)
            }
            None => {}
        }
    }

    /// The rest of a minute in which these needs are critical, some of them newly.
    #[cold]
    fn suffer(&mut self, who: usize, needs: u32, new: u32) {
        let (world, person) = (self.world, &mut self.here.people[who]);
        for (need, minutes) in self.here.counters[who].critical.iter_mut().enumerate() {
            *minutes += u64::from(needs >> need & 1);
        }
        person.feel(world, -world.settings.distress.0 / 60, 0);
        let doing = person.task.filter(|task| task.arrived);
        self.go_on(who, doing.map(|task| &world.activities[task.action.activity]));
        if let Some(need) = (new != 0).then(|| new.trailing_zeros() as usize)
            && let Some(task) = self.here.people[who].task
            && world.activities[task.action.activity].effects[need] >= 0
        {
            self.interrupt(who, &world.needs[need]);
        }
    }
}

/// Tells the optimiser that the branch which calls it is rare.
#[cold]
fn cold() {}
