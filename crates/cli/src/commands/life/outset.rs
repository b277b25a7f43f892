//! Where a simulation begins, and where it is saved.

use std::path::{Path, PathBuf};

use counterplay::files::{check_writable, read_text, write_atomically};
use counterplay::life::{Cast, Decision, Replay, Scenario, Town};
use counterplay::{Error, Result};

const LARGEST_SAVE: u64 = 2 << 30;

#[derive(clap::Args)]
pub(super) struct Outset {
    /// The world file [default: the bundled town]
    world: Option<PathBuf>,
    /// The seed of all luck
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// The number of actors; the town grows by districts to house them
    #[arg(long, value_name = "N", value_parser = counterplay::spec::parse_count)]
    population: Option<u64>,
    /// Steer everybody by utility, rules, planner, or a .clp file [default: as the world says]
    #[arg(long, value_name = "C")]
    controller: Option<String>,
    /// Go on from a save
    #[arg(long, value_name = "FILE", conflicts_with_all = ["world", "seed", "population"])]
    resume: Option<PathBuf>,
    /// Begin at this tick, or day and time such as 2/07:30; with --resume, this forks the save
    #[arg(long, value_name = "TIME")]
    at: Option<String>,
    /// Make this choice first, such as Ada=fish; may be repeated
    #[arg(long, value_name = "ACTOR=ACTION")]
    choose: Vec<String>,
}

pub(super) fn scenario(path: Option<&Path>) -> Result<Scenario> {
    path.map_or_else(|| Ok(Scenario::bundled()), Scenario::read)
}

pub(super) fn open_save(path: &Path) -> Result<Replay> {
    Replay::open(&read_text(path, LARGEST_SAVE)?).map_err(|error| error.at(path.display()))
}

/// A save replaces only a whole save, so that a slip loses neither a world file nor a damaged one.
pub(super) fn check_destination(path: &Path) -> Result<()> {
    if path.is_file() && path.metadata().is_ok_and(|file| file.len() > 0) {
        open_save(path).map_err(|error| {
            Error::bad_file(format!("{error}; choose another name to save under"))
        })?;
    }
    check_writable(path)
}

pub(super) fn save(town: &Town, path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| write_atomically(path, town.save()?))
}

impl Outset {
    /// `explains` has the reasons for the choices so far worked out.
    pub(super) fn open(&self, keeps_choices: bool, explains: bool) -> Result<(Town, Cast)> {
        let (mut town, cast) = match &self.resume {
            Some(path) => self.resume(path, explains)?,
            None => self.begin(keeps_choices, explains)?,
        };
        town.take_journal();
        for choice in &self.choose {
            let (actor, action) = choice
                .split_once('=')
                .ok_or_else(|| Error::bad_spec("--choose takes an actor, `=` and an action"))?;
            town.choose(town.actor(actor)?, Decision::new(action))?;
        }
        Ok((town, cast))
    }

    #[cfg(feature = "server")]
    pub(super) fn has_choices(&self) -> bool {
        !self.choose.is_empty()
    }

    fn tick(&self, town: &Town) -> Result<Option<u64>> {
        let tick = self.at.as_deref().map(|text| town.world().parse_tick(text)).transpose()?;
        match tick {
            Some(tick) if tick > super::run::MOST_DAYS * counterplay::life::DAY => {
                Err(Error::bad_spec("--at lies over a hundred years ahead"))
            }
            _ => Ok(tick),
        }
    }

    fn begin(&self, keeps_choices: bool, explains: bool) -> Result<(Town, Cast)> {
        let mut scenario = scenario(self.world.as_deref())?.with_seed(self.seed);
        if let Some(population) = self.population {
            scenario = scenario.with_population(population.try_into().unwrap_or(usize::MAX));
        }
        if let Some(controller) = &self.controller {
            scenario = scenario.with_controller(controller)?;
        }
        let (mut cast, mut town) = (Cast::new(&scenario)?, Town::new(&scenario)?);
        if keeps_choices {
            town.keep_choices();
        }
        if explains {
            town.keep_journal();
        }
        town.run(&mut cast, self.tick(&town)?.unwrap_or(0))?;
        Ok((town, cast))
    }

    fn resume(&self, path: &Path, explains: bool) -> Result<(Town, Cast)> {
        let mut replay = open_save(path)?;
        let tick = self.tick(replay.town())?.unwrap_or(replay.end());
        if tick > replay.end() {
            return Err(Error::bad_spec(format!(
                "--at is tick {tick}, and the save ends at {}",
                replay.end()
            )));
        } else if explains {
            replay.town().keep_journal();
        }
        replay.advance(tick).map_err(|error| error.at(path.display()))?;
        let (mut town, cast) = replay.into_parts();
        let cast =
            self.controller.as_deref().map_or(Ok(cast), |controller| town.recast(controller))?;
        Ok((town, cast))
    }
}
