//! What is written down about one district, if the town is asked to. A crowd runs much faster with
//! none of it.
//!
//! Words cost more than the simulation itself. So a town that keeps its choices and no journal
//! copies its districts once a day, and writes the last day's diaries only when they are wanted, by
//! replaying from such a checkpoint.

use std::collections::VecDeque;

use crate::district::District;
use crate::journal::Notes;
use crate::person::Action;
use crate::turn::Intent;
use crate::{Cast, DAY, Entry, Turn, World};

/// Of a larger crowd, only so many have diaries, which are most of a save's size.
const MOST_DIARIES: usize = 10_000;
const UNRECORDED: &str = "A player or another controller chose this, and the reason was not kept.";

/// A tick, an actor, an activity and its target.
pub(crate) type Choice = (u64, usize, usize, usize);

/// The residents' entries of the last 24 hours, oldest first.
pub(crate) type Diaries = VecDeque<Entry>;

#[derive(Default)]
pub(crate) struct Records {
    /// In the order of their ticks.
    pub(crate) choices: Option<Vec<Choice>>,
    pub(crate) notes: Notes,
    /// Up to date while there is no checkpoint.
    pub(crate) diaries: Diaries,
    /// The last two, so the older is a day old or is where the diaries broke off.
    checkpoints: VecDeque<(District, Diaries)>,
    /// The choices since then that came with a reason: when, by which resident, and what.
    explained: VecDeque<(u64, usize, Intent)>,
}

impl Records {
    /// Lets a minute pass in the district.
    #[inline]
    pub(crate) fn step(&mut self, world: &World, here: &mut District) {
        let has_diaries = here.first < MOST_DIARIES;
        if self.choices.is_some() {
            self.keep_choices(here, has_diaries && self.notes.journal.is_none());
        }
        let written = self.notes.journal.as_ref().map_or(0, Vec::len);
        here.step(world, &mut self.notes);
        if let Some(journal) = self.notes.journal.as_ref().filter(|_| has_diaries) {
            self.diaries.extend(journal[written..].iter().cloned());
            while self.diaries.front().is_some_and(|entry| entry.tick + DAY < here.tick) {
                self.diaries.pop_front();
            }
        }
    }

    /// Notes what is about to be carried out, and if it `recalls`, what the diaries will need.
    #[inline(never)]
    fn keep_choices(&mut self, here: &District, recalls: bool) {
        if recalls && self.checkpoints.back().is_none_or(|(last, _)| last.tick + DAY <= here.tick) {
            self.checkpoints.drain(..self.checkpoints.len().saturating_sub(1));
            self.checkpoints.push_back((here.clone(), std::mem::take(&mut self.diaries)));
            self.explained.retain(|&(tick, ..)| tick >= self.checkpoints[0].0.tick);
        }
        for (who, intent) in here.intents.iter().enumerate().filter(|it| it.1.is_pending) {
            let Action { activity, target } = intent.action;
            self.choices.get_or_insert_default().push((
                here.tick,
                here.first + who,
                activity,
                target,
            ));
            if recalls && !intent.reason.is_empty() {
                self.explained.push_back((here.tick, who, intent.clone()));
            }
        }
    }

    pub(crate) fn has_diaries_to_write(&self) -> bool {
        !self.checkpoints.is_empty()
    }

    /// The diaries up to now. It gives the residents of `here` the reasons that they lack.
    pub(crate) fn recall(&self, world: &World, here: &mut District, cast: &mut Cast) -> Diaries {
        let (Some((district, diaries)), Some(choices)) = (self.checkpoints.front(), &self.choices)
        else {
            return self.diaries.clone();
        };
        let (mut district, diaries, mut turn) =
            (district.clone(), diaries.clone(), Turn::default());
        let mut records = Records { diaries, ..Records::default() };
        records.notes.journal = Some(Vec::new());
        let since = choices.partition_point(|choice| choice.0 < district.tick);
        let (mut choices, mut explained) =
            (choices[since..].iter().peekable(), self.explained.iter().peekable());
        for tick in district.tick..here.tick {
            while let Some(&(_, actor, activity, target)) = choices.next_if(|it| it.0 == tick) {
                let (who, action) = (actor - here.first, Action { activity, target });
                match explained.next_if(|it| (it.0, it.1) == (tick, who)) {
                    Some((.., intent)) => district.intend(who, intent.clone()),
                    None => _ = repeat(world, &mut district, who, action, cast, true, &mut turn),
                }
            }
            records.step(world, &mut district);
        }
        for (own, recalled) in here.intents.iter_mut().zip(district.intents) {
            if own.reason.is_empty() && !own.is_pending {
                (own.reason, own.detail) = (recalled.reason, recalled.detail);
            }
        }
        records.diaries
    }

    /// Brings the diaries and the reasons up to date.
    pub(crate) fn catch_up(&mut self, world: &World, here: &mut District, cast: &mut Cast) {
        if self.has_diaries_to_write() {
            let diaries = self.recall(world, here, cast);
            self.restart(diaries);
        }
    }

    /// Goes on from these diaries, which are up to date.
    pub(crate) fn restart(&mut self, diaries: Diaries) {
        (self.diaries, self.checkpoints, self.explained) =
            (diaries, VecDeque::new(), VecDeque::new());
    }
}

/// Makes a recorded choice again, unless it is illegal. Its reason and plan were not recorded, but a
/// controller that chooses the same has them.
pub(crate) fn repeat(
    world: &World,
    here: &mut District,
    who: usize,
    action: Action,
    cast: &mut Cast,
    explains: bool,
    turn: &mut Turn,
) -> Option<()> {
    let (mut intent, controller) = (here.legal(world, who, action)?, cast.controller(who));
    if explains || controller.plans() {
        here.observe(world, who, turn);
        match controller.intend(world, turn, explains) {
            Ok(own) if own.action == action => intent = own,
            _ if explains => intent.reason = UNRECORDED.to_owned(),
            _ => {}
        }
    }
    here.intend(who, intent);
    Some(())
}
