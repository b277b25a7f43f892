//! Saves. One holds a snapshot of the town, so it opens at once, and every choice, so it can also be
//! opened at any earlier tick. A save of version 1 has only the choices.

use std::sync::Arc;

use counterplay_core::{Error, Result};
use counterplay_files::{Encoding, decode};
use serde::{Deserialize, Serialize};

use crate::district::District;
use crate::person::Action;
use crate::records::{Choice, Diaries, repeat};
use crate::{Cast, DAY, Scenario, Town, Turn};

const FORMAT: &str = "counterplay-life";
/// It also stands for the model: a change to what a choice leads to needs a new one.
const VERSION: u32 = 2;
const LAST_TICK: u64 = 36_500 * DAY;

/// The first line.
#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u32,
    /// Of the second line.
    crc32: u32,
    /// Of the third, which is the list of choices.
    choices_crc32: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct Body {
    scenario: Scenario,
    tick: u64,
    hash: String,
    /// In version 1.
    #[serde(default, skip_serializing)]
    choices: Vec<Choice>,
    snapshot: Option<Snapshot>,
}

/// Each list is by district.
#[derive(Serialize, Deserialize)]
struct Snapshot {
    districts: Vec<District>,
    diaries: Vec<Diaries>,
}

fn damaged(why: impl std::fmt::Display) -> Error {
    Error::bad_file(format!("the save is damaged: {why}"))
}

fn checksum(line: &str) -> u32 {
    crc32fast::hash(line.as_bytes())
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("saves have only text keys")
}

impl Town {
    /// The text of a save. It needs [`keep_choices`](Town::keep_choices).
    pub fn save(&self) -> Result<String> {
        if !self.can_save() {
            return Err(Error::unsupported("this town has not kept its choices"));
        }
        let kept = self.records.iter().flat_map(|records| records.choices.iter().flatten());
        let mut choices = Vec::from_iter(kept);
        choices.sort_unstable();
        let comma = if self.history.is_empty() || choices.is_empty() { "" } else { "," };
        self.write(Some(&format!("[{}{comma}{}", self.history, &json(&choices)[1..])))
    }

    /// Whether it has its choices from tick 0 on.
    #[doc(hidden)]
    pub fn can_save(&self) -> bool {
        self.records[0].choices.is_some() || self.tick() == 0
    }

    /// A save without the choices, for a store that has its own log of them. Its size does not grow
    /// with the town's age, and what is resumed from it cannot be saved.
    #[doc(hidden)]
    pub fn snapshot(&self) -> Result<String> {
        self.write(None)
    }

    fn write(&self, choices: Option<&str>) -> Result<String> {
        let (mut districts, mut cast) = (self.districts.clone(), Cast::of(&self.scenario)?);
        let diaries = self.records.iter().zip(&mut districts);
        let diaries =
            diaries.map(|(kept, here)| kept.recall(&self.world, here, &mut cast)).collect();
        let body = json(&Body {
            scenario: (*self.scenario).clone(),
            tick: self.tick(),
            hash: self.hash(),
            choices: Vec::new(),
            snapshot: Some(Snapshot { districts, diaries }),
        });
        let (crc32, choices_crc32) = (checksum(&body), choices.map(checksum));
        let heading = Heading { format: FORMAT.to_owned(), version: VERSION, crc32, choices_crc32 };
        let lines = [Some(&*json(&heading)), Some(&body), choices, Some("")];
        Ok(Vec::from_iter(lines.into_iter().flatten()).join("\n"))
    }

    /// The town at the end of a save, with its controllers.
    pub fn resume(save: &str) -> Result<(Town, Cast)> {
        let mut replay = Replay::open(save)?;
        replay.skip_to_end()?;
        replay.advance(u64::MAX)?;
        Ok(replay.into_parts())
    }

    /// Hands everybody to another controller, in later saves too.
    pub fn recast(&mut self, controller: &str) -> Result<Cast> {
        self.recast_as(controller, None)
    }

    /// The same, where the user may have named the `encoding` of a file of rules.
    pub fn recast_as(&mut self, controller: &str, encoding: Option<Encoding>) -> Result<Cast> {
        let mut scenario = (*self.scenario).clone();
        scenario.encoding = encoding;
        let scenario = scenario.with_controller(controller)?;
        let cast = Cast::new(&scenario)?;
        self.write_diaries();
        self.scenario = Arc::new(scenario);
        Ok(cast)
    }
}

/// A save, played back. Stop at any tick, and [take the town](Replay::into_parts) to fork it.
pub struct Replay {
    town: Town,
    cast: Cast,
    /// The list of choices, until they are needed, and then those that are still to come.
    unread: Option<String>,
    choices: std::iter::Peekable<std::vec::IntoIter<Choice>>,
    snapshot: Option<Snapshot>,
    end: u64,
    hash: String,
}

impl Replay {
    /// Reads a save, and stands at its tick 0.
    pub fn open(save: &str) -> Result<Replay> {
        let mut lines = save.lines().map(str::trim).filter(|line| !line.is_empty());
        let (heading, body) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
        // A caller's own reader may have left a byte order mark. The body is checksummed as it is.
        let heading = decode(heading.as_bytes(), None).unwrap_or_default();
        let heading =
            serde_json::from_str(&heading).ok().filter(|it: &Heading| it.format == FORMAT);
        let Heading { version, crc32, choices_crc32, .. } =
            heading.ok_or_else(|| Error::bad_file("it is not a save of the life simulation"))?;
        let unread = lines.next();
        if !(1..=VERSION).contains(&version) {
            return Err(Error::bad_file(format!(
                "the save has version {version}, and this release reads up to {VERSION}"
            )));
        } else if (checksum(body), unread.map(checksum), lines.next())
            != (crc32, choices_crc32, None)
        {
            return Err(damaged("its checksum is wrong"));
        }
        let Body { scenario, tick, hash, choices, snapshot } =
            serde_json::from_str(body).map_err(damaged)?;
        if tick > LAST_TICK {
            return Err(damaged("it lasts over a hundred years"));
        }
        let (mut town, cast) = (Town::new(&scenario)?, Cast::new(&scenario)?);
        town.keep_choices();
        let (unread, choices) = (unread.map(str::to_owned), choices.into_iter().peekable());
        Ok(Replay { town, cast, unread, choices, snapshot, end: tick, hash })
    }

    /// Goes to the end at once, unless it has begun to play. A save of version 1 has no snapshot
    /// to go to, and stays where it is.
    pub fn skip_to_end(&mut self) -> Result<()> {
        if self.snapshot.is_none() || self.town.tick() > 0 {
            return Ok(());
        }
        self.adopt_snapshot()?;
        match self.unread.take() {
            Some(list) => {
                let inner = list.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
                self.town.history =
                    inner.ok_or_else(|| damaged("its choices are no list"))?.to_owned();
            }
            None => self.town.records.iter_mut().for_each(|records| records.choices = None),
        }
        Ok(())
    }

    /// The snapshot has what no replay gives: the choices yet to be carried out, and all reasons.
    fn adopt_snapshot(&mut self) -> Result<()> {
        let Some(Snapshot { districts, diaries }) = self.snapshot.take() else { return Ok(()) };
        let town = &mut self.town;
        let mut pairs = districts.iter().zip(&town.districts);
        if [districts.len(), diaries.len()] != [town.districts.len(); 2]
            || !pairs.all(|(saved, own)| saved.fits(&town.world, own, self.end))
            || diaries.iter().flatten().any(|entry| entry.tick > self.end)
        {
            return Err(damaged("its snapshot does not fit its world and its tick"));
        }
        town.districts = districts;
        town.records
            .iter_mut()
            .zip(diaries)
            .for_each(|(records, diaries)| records.restart(diaries));
        if town.hash() == self.hash {
            Ok(())
        } else {
            Err(damaged("its snapshot has another hash"))
        }
    }

    /// The tick at which the save was made.
    pub fn end(&self) -> u64 {
        self.end
    }

    /// The town so far, for looking at it and for its journal.
    pub fn town(&mut self) -> &mut Town {
        &mut self.town
    }

    /// Plays on for so many ticks, or to the end, where the state must have the saved hash.
    pub fn advance(&mut self, ticks: u64) -> Result<()> {
        if let Some(list) = self.unread.take() {
            let choices: Vec<Choice> = serde_json::from_str(&list).map_err(damaged)?;
            self.choices = choices.into_iter().peekable();
        }
        let (town, mut turn) = (&mut self.town, Turn::default());
        let explains = town.records[0].notes.journal.is_some();
        for tick in town.tick()..self.end.min(town.tick().saturating_add(ticks)) {
            while let Some((_, actor, activity, target)) =
                self.choices.next_if(|choice| choice.0 == tick)
            {
                let (action, (district, who)) = (Action { activity, target }, town.locate(actor));
                let here = town.districts.get_mut(district).filter(|it| who < it.people.len());
                let cast = &mut self.cast;
                here.and_then(|it| repeat(&town.world, it, who, action, cast, explains, &mut turn))
                    .ok_or_else(|| damaged(format_args!("a choice at tick {tick} is illegal")))?;
            }
            town.step();
        }
        if town.tick() < self.end {
            Ok(())
        } else if town.tick() == self.end
            && (town.hash() != self.hash || self.choices.peek().is_some())
        {
            Err(damaged("its choices do not lead to its hash"))
        } else {
            self.adopt_snapshot()
        }
    }

    /// The town as it stands, which keeps its choices, and its controllers.
    pub fn into_parts(self) -> (Town, Cast) {
        (self.town, self.cast)
    }
}
