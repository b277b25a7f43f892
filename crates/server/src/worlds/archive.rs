//! The worlds in a database: finding, listing and deleting them.

use std::cmp::Reverse;
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use counterplay_core::Result;
use counterplay_core::notation::quote;
use counterplay_life::{DAY, Replay, Town};
use serde::Deserialize;
use serde_json::{Map, Value};
use tokio::sync::Mutex;

use super::creation::WorldSettings;
use super::simulation::{Event, Setup, Simulation};
use crate::refusal::{Code, Outcome, Refusal};
use crate::room::{Activity, Checkpoint, Header, events_in};
use crate::store::{Access, Store, with_store};
use crate::time;

/// How often a deletion may lose a race to a server that runs the world.
const ATTEMPTS: usize = 100;

/// A life simulation in a server's database.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct StoredWorld {
    /// The end of its link.
    pub id: String,
    /// The path of its world file, as it was given.
    pub file: String,
    /// The seed of its luck.
    pub seed: u64,
    /// The number of its actors.
    pub population: usize,
    /// When it was first served.
    pub opened: SystemTime,
    /// What it was first served with.
    pub settings: WorldSettings,
    /// Whether it has reached its last day.
    pub is_over: bool,
    origin: Origin,
    /// The choices that its save had yet to carry out.
    pending: Vec<(usize, String)>,
    wait_for: Vec<usize>,
}

/// Where a world began: a part of the second line of a save.
#[derive(Clone, Debug, Deserialize)]
struct Origin {
    scenario: Source,
    tick: u64,
    hash: String,
}

#[derive(Clone, Debug, Deserialize)]
struct Source {
    name: String,
    text: String,
    seed: u64,
    /// The population and the controllers.
    #[serde(flatten)]
    rest: Map<String, Value>,
}

impl Origin {
    fn of(save: &str) -> Option<Origin> {
        serde_json::from_str(save.lines().nth(1)?).ok()
    }
}

impl StoredWorld {
    fn read(id: String, is_over: bool, header: &str) -> Outcome<StoredWorld> {
        let Header { at, terms, .. } = Header::<Setup>::read::<Simulation>(header)?;
        let mut replay = Replay::open(&terms.save)?;
        replay.skip_to_end()?;
        let origin = Origin::of(&terms.save);
        let origin = origin.ok_or_else(|| Refusal::fault("a world's save cannot be read", &id))?;
        let settings = WorldSettings {
            speed: terms.speed,
            days: terms.last_tick.saturating_sub(origin.tick) / DAY,
            patience: time::duration(terms.patience),
            wait_for: terms.wait_for.iter().map(|&actor| replay.town().name(actor)).collect(),
        };
        Ok(StoredWorld {
            id,
            file: origin.scenario.name.clone(),
            seed: origin.scenario.seed,
            population: replay.town().population(),
            opened: UNIX_EPOCH + time::duration(at),
            settings,
            is_over,
            origin,
            pending: replay.town().pending(),
            wait_for: terms.wait_for,
        })
    }

    /// Whether its world file has the same name as that of `town`, or is the same file. The folder
    /// does not count, since that may have moved.
    pub fn has_file_of(&self, town: &Town) -> bool {
        let Some(other) = town.snapshot().ok().as_deref().and_then(Origin::of) else {
            return false;
        };
        let (own, other) = (Path::new(&self.file), Path::new(&other.scenario.name));
        own.file_name() == other.file_name()
            || own.canonicalize().is_ok_and(|own| other.canonicalize().is_ok_and(|it| it == own))
    }

    /// Whether it is what serving `town` with these settings leads to, at whatever speed. A town at
    /// tick 0 with nothing chosen leads to any history of its world, seed and controllers.
    pub fn began_as(&self, town: &Town, settings: &WorldSettings) -> bool {
        let Some(other) = town.snapshot().ok().as_deref().and_then(Origin::of) else {
            return false;
        };
        let (own, source) = (&self.origin.scenario, &other.scenario);
        let wait_for: Result<Vec<_>> =
            settings.wait_for.iter().map(|name| town.actor(name)).collect();
        own.text.lines().eq(source.text.lines())
            && (own.seed, &own.rest) == (source.seed, &source.rest)
            && (other.tick == 0 && town.pending().is_empty()
                || (other.tick, &other.hash, &town.pending())
                    == (self.origin.tick, &self.origin.hash, &self.pending))
            && settings.days == self.settings.days
            && settings.patience.abs_diff(self.settings.patience) <= Duration::from_millis(1)
            && wait_for.is_ok_and(|actors| actors == self.wait_for)
    }
}

/// The newest first. One that cannot be read is logged, and does not hide the others.
pub(crate) async fn stored(store: &Store) -> Outcome<Vec<StoredWorld>> {
    let headers = store.headers(Simulation::KIND).await?.into_iter();
    let read = |(id, is_over, header): (_, _, String)| StoredWorld::read(id, is_over, &header).ok();
    let mut worlds: Vec<_> = headers.filter_map(read).collect();
    worlds.sort_by_key(|world| Reverse(world.opened));
    Ok(worlds)
}

/// The life simulations in a server's database, the newest first, each with the tick that it has
/// reached. A server may be using the database.
pub fn list_worlds(database: &str) -> Result<Vec<(StoredWorld, u64)>> {
    with_store(database, Access::Read, async |store| {
        let mut listed = Vec::new();
        for world in stored(store).await? {
            let checkpoint = Checkpoint::<Setup>::load(store, &world.id).await?;
            let start = checkpoint
                .and_then(|it| Some((Origin::of(&it.header.terms.save)?.tick, it.entries)));
            let (mut tick, next) = start.unwrap_or((world.origin.tick, 1));
            for body in store.entries(&world.id, next).await?.unwrap_or_default() {
                for event in events_in::<Simulation>(&body)? {
                    if let Event::Frame(frame) = event {
                        tick += frame.ticks.len() as u64;
                    }
                }
            }
            listed.push((world, tick));
        }
        Ok(listed)
    })
}

/// The save of a world that was opened from a checkpoint, and so lacks its earlier choices.
pub(crate) async fn save_from_log(store: &Store, id: &str) -> Outcome<String> {
    // It takes a core for as long as the world is old, so one is made at a time.
    static TURN: Mutex<()> = Mutex::const_new(());
    let turn = TURN.lock().await;
    let bodies = store.entries(id, 0).await?.unwrap_or_default();
    let replay = move || {
        let (_turn, gone) = (turn, || Code::NotFound.because("there is no world with that id"));
        let (header, entries) = bodies.split_first().ok_or_else(gone)?;
        let (mut town, _) = Town::resume(&Header::<Setup>::read::<Simulation>(header)?.terms.save)?;
        for body in entries {
            events_in::<Simulation>(body)?.iter().try_for_each(|event| event.play(&mut town))?;
        }
        Ok(town.save()?)
    };
    let made = tokio::task::spawn_blocking(replay).await;
    made.unwrap_or_else(|failure| Err(Refusal::fault("the save could not be made", failure)))
}

/// Deletes life simulations for good; none, if any id is unknown. No server may be using a SQLite
/// file.
pub fn delete_worlds(database: &str, ids: &[&str]) -> Result<()> {
    with_store(database, Access::Edit, async |store| {
        let known = store.headers(Simulation::KIND).await?;
        if let Some(id) = ids.iter().find(|&id| known.iter().all(|(known, ..)| known != id)) {
            return Err(Code::NotFound.because(format!("there is no town {}", quote(id))));
        }
        for id in ids {
            delete(store, id).await?;
        }
        Ok(())
    })
}

async fn delete(store: &Store, id: &str) -> Outcome<()> {
    for _ in 0..ATTEMPTS {
        if store.delete(id).await? {
            return Ok(());
        }
    }
    Err(Code::Unavailable.because(format!("the town {id} runs too fast to delete; pause it")))
}
