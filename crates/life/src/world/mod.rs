//! What a world file says, with every name resolved to a position in its list.

mod actors;
mod audit;
mod build;
mod map;
mod names;
mod stages;

use counterplay_core::notation::quote;
use counterplay_core::{Error, Result};
use counterplay_worldfile::{Settings, schema as file};

use crate::fixed::{Fixed, ONE};
use crate::person::Person;
use crate::time::{self, DAY, Hours, TimeOfDay};
pub(crate) use map::Map;
pub(crate) use names::spoken;

pub(crate) const TOP_LEVEL: u8 = 5;
pub(crate) const FULL: Fixed = 100 * ONE;
/// The activity that every world has, and that is always allowed.
pub(crate) const WAIT: usize = 0;

/// Skills, each with the level that is asked for.
pub(crate) type Levels = Vec<(usize, u8)>;
/// Items or wares, each with a count.
pub(crate) type Amounts = Vec<(usize, i64)>;

/// The fixed part of a town: its places, objects, activities, skills, careers and cast.
#[derive(Debug)]
pub struct World {
    /// Differs from that of every other world in this process, for caches.
    pub(crate) id: u64,
    pub(crate) name: String,
    pub(crate) settings: Settings,
    /// The share of an emotion that a minute leaves, in units of `FINE`.
    pub(crate) emotion_kept: i64,
    /// 2³² over the stride, rounded up.
    pub(crate) stride_inverse: u64,
    pub(crate) needs: Vec<String>,
    pub(crate) items: Vec<Item>,
    pub(crate) skills: Vec<Skill>,
    /// What actors have tastes for.
    pub(crate) topics: Vec<String>,
    pub(crate) activities: Vec<Activity>,
    /// The activities that take a partner.
    pub(crate) conversations: Vec<usize>,
    pub(crate) objects: Vec<Object>,
    pub(crate) wares: Vec<Ware>,
    pub(crate) careers: Vec<Career>,
    /// The town's, then each shop's, then each career's.
    pub(crate) accounts: Vec<String>,
    pub(crate) map: Map,
    pub(crate) actors: Vec<Actor>,
}

#[derive(Debug)]
pub(crate) struct Item {
    pub(crate) name: String,
    pub(crate) keep: i64,
}

#[derive(Debug)]
pub(crate) struct Skill {
    pub(crate) name: String,
    pub(crate) requires: Levels,
    /// The length of its longest chain of prerequisites.
    pub(crate) depth: usize,
    /// The activities that teach it.
    pub(crate) teachers: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mode {
    Practice,
    Theory,
}

impl Mode {
    pub(crate) const ALL: [Mode; 2] = [Mode::Practice, Mode::Theory];

    pub(crate) fn name(self) -> &'static str {
        ["practice", "theory"][self as usize]
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lesson {
    pub(crate) skill: usize,
    pub(crate) mode: Mode,
    /// Points a minute, before mood and taste.
    pub(crate) rate: Fixed,
}

/// What an object or an activity does to feelings.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Appeal {
    pub(crate) topic: usize,
    pub(crate) excitement: Fixed,
}

#[derive(Debug)]
pub(crate) struct Activity {
    pub(crate) name: String,
    pub(crate) doing: String,
    pub(crate) icon: String,
    pub(crate) minutes: u64,
    /// By need: what the whole activity adds.
    pub(crate) effects: Vec<Fixed>,
    /// The needs that it lowers, and by how much.
    pub(crate) reliefs: Vec<(usize, Fixed)>,
    /// By need: the change in one minute of it, growth included.
    pub(crate) drift: Vec<Fixed>,
    /// Whether it may end early, at closing time or when `until_met` is at 0.
    pub(crate) flexible: bool,
    pub(crate) until_met: Option<usize>,
    pub(crate) sociable: bool,
    pub(crate) partner: bool,
    pub(crate) hours: Option<Hours>,
    /// With the prerequisites of the skill that it teaches, and of its career's first rank.
    pub(crate) requires: Levels,
    pub(crate) uses: Amounts,
    /// With what it buys.
    pub(crate) makes: Amounts,
    pub(crate) wares: Amounts,
    pub(crate) price: i64,
    pub(crate) payee: usize,
    pub(crate) lesson: Option<Lesson>,
    pub(crate) career: Option<usize>,
    pub(crate) appeal: Appeal,
    pub(crate) objects: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Object {
    pub(crate) name: String,
    pub(crate) icon: String,
    pub(crate) capacity: i64,
    pub(crate) appeal: Appeal,
}

#[derive(Debug)]
pub(crate) struct Ware {
    pub(crate) shop: usize,
    pub(crate) item: usize,
    pub(crate) price: i64,
    pub(crate) stock: i64,
}

#[derive(Debug)]
pub(crate) struct Career {
    pub(crate) name: String,
    pub(crate) account: usize,
    /// Its activity.
    pub(crate) work: usize,
    pub(crate) ranks: Vec<Rank>,
}

#[derive(Debug)]
pub(crate) struct Rank {
    pub(crate) title: String,
    /// Coins an hour.
    pub(crate) wage: i64,
    pub(crate) requires: Levels,
    /// Of work in this career.
    pub(crate) minutes: u64,
}

#[derive(Debug)]
pub(crate) struct Actor {
    pub(crate) name: String,
    pub(crate) controller: String,
    /// By object: the ones that are not in somebody else's home.
    pub(crate) spots: Vec<Vec<usize>>,
    pub(crate) at_start: Person,
}

impl World {
    /// How many there are of each kind of thing.
    pub fn census(&self) -> Vec<(&'static str, usize)> {
        vec![
            ("actors", self.actors.len()),
            ("stages", self.map.stages.len()),
            ("objects", self.map.spots.len()),
            ("activities", self.activities.len() - 1),
            ("needs", self.needs.len()),
            ("skills", self.skills.len()),
            ("careers", self.careers.len()),
        ]
    }

    /// A tick in words: `day 2, Tue 07:05`.
    pub fn date(&self, tick: u64) -> String {
        time::date(self.moment(tick))
    }

    /// Reads a tick's number, or a day from 1 and a time, as in `2/07:05`.
    pub fn parse_tick(&self, text: &str) -> Result<u64> {
        let dated = || {
            let (day, time) = text.split_once(['/', ' '])?;
            let moment = u64::from(day.parse::<u32>().ok()?.checked_sub(1)?) * DAY;
            (moment + TimeOfDay::try_from(time.to_owned()).ok()?.0).checked_sub(self.moment(0))
        };
        text.trim().parse().ok().or_else(dated).ok_or_else(|| {
            let (given, first) = (quote(text), self.settings.start);
            Error::bad_spec(format!("{given} is no tick, nor a day and time from 1/{first} on"))
        })
    }

    pub(crate) fn moment(&self, tick: u64) -> u64 {
        tick + self.settings.start.0
    }

    /// All the points that it takes to reach a level.
    pub(crate) fn points_for(&self, level: u8) -> Fixed {
        self.settings.level_cost.0 * ONE * i64::from(level) * (i64::from(level) + 1) / 2
    }

    pub(crate) fn teachers(&self, skill: usize) -> impl Iterator<Item = (usize, &Activity)> {
        self.skills[skill].teachers.iter().map(|&at| (at, &self.activities[at]))
    }

    pub(crate) fn relation(&self, affinity: Fixed) -> &'static str {
        match affinity {
            _ if affinity >= self.settings.close_friend.0 => "close friend",
            _ if affinity >= self.settings.friend.0 => "friend",
            _ if affinity <= self.settings.rival.0 => "rival",
            _ => "stranger",
        }
    }
}
