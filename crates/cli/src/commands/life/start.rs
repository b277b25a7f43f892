//! Where a simulation begins, and where it is saved.

use std::path::{Path, PathBuf};

use counterplay::files::{is_same_file, read_text, write_atomically};
use counterplay::life::{Cast, DAY, Decision, Replay, Scenario, Town};
use counterplay::{Error, Result};

use crate::console::Console;
use crate::outputs::Kind;

pub(super) const MOST_DAYS: u64 = 36_500;
const LARGEST_SAVE: u64 = 4 << 30;

#[derive(clap::Args)]
pub(super) struct ScenarioArgs {
    /// The world file [default: the bundled town]
    world: Option<PathBuf>,
    /// The seed of all luck; in a study, each further run has the next
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// The number of actors; the town grows by districts to house them
    #[arg(long, value_name = "N", value_parser = counterplay::spec::parse_count)]
    population: Option<u64>,
}

impl ScenarioArgs {
    pub(super) fn read(&self, console: &Console) -> Result<Scenario> {
        let scenario =
            Scenario::read_as(self.world.as_deref(), console.encoding)?.with_seed(self.seed);
        Ok(match self.population {
            Some(count) => scenario.with_population(count.try_into().unwrap_or(usize::MAX)),
            None => scenario,
        })
    }
}

#[derive(clap::Args)]
pub(super) struct Start {
    #[command(flatten)]
    scenario: ScenarioArgs,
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
    pub(super) choose: Vec<String>,
}

/// We write saves as UTF-8, whatever `--encoding` says of other files.
fn read_save(path: &Path) -> Result<String> {
    read_text(path, LARGEST_SAVE, None)
}

pub(super) fn open_save(path: &Path) -> Result<Replay> {
    Replay::open(&read_save(path)?).map_err(|error| error.at(path.display()))
}

pub(super) fn save(town: &Town, path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| write_atomically(path, town.save()?))
}

impl Start {
    /// Claims the file to save in. It may hold only the town that this run goes on with: a fork
    /// from an earlier tick would lose the later ones.
    pub(super) fn claim_save(&self, path: &Path, console: &Console) -> Result<()> {
        let is_continued = |path: &Path| -> Result<bool> {
            let Some(source) = &self.resume else { return Ok(false) };
            let mut replay = open_save(source)?;
            let is_fork = self.tick(replay.town())?.is_some_and(|tick| tick < replay.end());
            Ok(!is_fork && read_save(source)? == read_save(path)?)
        };
        let objection = |path: &Path| {
            (!is_continued(path).unwrap_or(false)).then(|| match &self.resume {
                _ if !Kind::TOWN.fits(path) => "holds something other than a saved town",
                _ if open_save(path).is_err() => "holds a save that cannot be read",
                Some(source) if is_same_file(path, source) => "holds the days after this fork",
                _ => "holds another saved town, which --resume goes on with",
            })
        };
        console.claim_file(path, Kind::Unless(&objection), &[])
    }

    /// `explains` has the reasons for the choices so far worked out.
    pub(super) fn open(
        &self,
        keeps_choices: bool,
        explains: bool,
        console: &Console,
    ) -> Result<(Town, Cast)> {
        let (mut town, cast) = match &self.resume {
            Some(path) => self.resume(path, explains, console)?,
            None => self.begin(keeps_choices, explains, console)?,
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

    fn tick(&self, town: &Town) -> Result<Option<u64>> {
        let tick = self.at.as_deref().map(|text| town.world().parse_tick(text)).transpose()?;
        match tick {
            Some(tick) if tick > MOST_DAYS * DAY => {
                Err(Error::bad_spec("--at lies over a hundred years ahead"))
            }
            _ => Ok(tick),
        }
    }

    fn begin(
        &self,
        keeps_choices: bool,
        explains: bool,
        console: &Console,
    ) -> Result<(Town, Cast)> {
        let mut scenario = self.scenario.read(console)?;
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

    fn resume(&self, path: &Path, explains: bool, console: &Console) -> Result<(Town, Cast)> {
        let mut replay = open_save(path)?;
        let tick = self.tick(replay.town())?.unwrap_or(replay.end());
        if tick > replay.end() {
            return Err(Error::bad_spec(format!(
                "--at is tick {tick}, and the save ends at {}",
                replay.end()
            )));
        }
        let skipped = if tick == replay.end() { replay.skip_to_end() } else { Ok(()) };
        skipped.and_then(|()| replay.advance(tick)).map_err(|error| error.at(path.display()))?;
        let (mut town, cast) = replay.into_parts();
        if explains {
            town.keep_journal();
        }
        let cast = self
            .controller
            .as_deref()
            .map_or(Ok(cast), |controller| town.recast_as(controller, console.encoding))?;
        Ok((town, cast))
    }
}
