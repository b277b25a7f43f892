//! Opening and resuming a world.

use std::time::Duration;

use counterplay_core::notation::quote;
use counterplay_life::{DAY, Scenario, Town};

use super::simulation::{Command, Setup, Simulation, check_speed};
use crate::protocol::{Created, NewWorld};
use crate::refusal::{Code, Outcome};
use crate::room::{Header, Occupant, Request, RoomManager, Roster};
use crate::secret;

const MOST_ACTORS: usize = 500;
const MOST_DAYS: u64 = 3_650;
const LONGEST_PATIENCE: Duration = Duration::from_secs(3_600);

/// How a served world runs.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WorldSettings {
    /// Simulated minutes a second; 0 is a pause. By default 4.
    pub speed: f64,
    /// It ends after this many more days. By default 365.
    pub days: u64,
    /// How long it waits for a client's answer, unless that is a person who plays alone. By default
    /// 15 seconds.
    pub patience: Duration,
    /// The actors whose clients must have come before time begins.
    pub wait_for: Vec<String>,
}

impl Default for WorldSettings {
    fn default() -> WorldSettings {
        WorldSettings {
            speed: 4.0,
            days: 365,
            patience: Duration::from_secs(15),
            wait_for: Vec::new(),
        }
    }
}

fn terms(town: &Town, settings: &WorldSettings) -> Outcome<Header<Setup>> {
    if town.population() > MOST_ACTORS
        || !(1..=MOST_DAYS).contains(&settings.days)
        || settings.patience > LONGEST_PATIENCE
    {
        return Err(beyond_limits());
    }
    let terms = Setup {
        save: town.save()?,
        speed: check_speed(settings.speed)?,
        last_tick: town.tick() + settings.days * DAY,
        patience: settings.patience.as_millis().max(1) as i64,
        wait_for: settings
            .wait_for
            .iter()
            .map(|name| town.actor(name))
            .collect::<Result<_, _>>()?,
        attendance: None,
    };
    Ok(Header::new::<Simulation>(terms, Roster::new(vec![Occupant::Open; town.population()], None)))
}

fn beyond_limits() -> crate::refusal::Refusal {
    Code::BadRequest.because(format!("a served world has at most {MOST_ACTORS} actors, 1 to {MOST_DAYS} days, and an hour's patience"))
}

/// Opens the operator's own world, and returns its id.
pub(crate) async fn create(
    rooms: &RoomManager<Simulation>,
    town: &Town,
    settings: &WorldSettings,
) -> Outcome<String> {
    let id = secret::room_id(&secret::token());
    rooms.create_beyond_limit(&id, terms(town, settings)?).await?;
    resume(rooms, &id, None).await.map(|()| id)
}

/// Sets a world going, which stands still while nobody attends to it.
pub(crate) async fn resume(
    rooms: &RoomManager<Simulation>,
    id: &str,
    speed: Option<f64>,
) -> Outcome<()> {
    let command = speed.map_or(Command::Attend(None), Command::Pace);
    rooms.room(id)?.submit(Request::Unseated(command)).await.map(drop)
}

/// A request can name no file, so it gets the bundled town and controllers.
pub(crate) async fn create_bundled(
    rooms: &RoomManager<Simulation>,
    request: NewWorld,
) -> Outcome<Created> {
    let mut scenario = Scenario::bundled().with_seed(request.seed.unwrap_or_else(secret::bits));
    match request.population {
        Some(population) if population > MOST_ACTORS => return Err(beyond_limits()),
        Some(population) => scenario = scenario.with_population(population),
        None => {}
    }
    match request.controller.as_deref() {
        Some(name @ ("utility" | "rules" | "planner")) => {
            scenario = scenario.with_controller(name)?
        }
        Some(name) => {
            return Err(Code::BadRequest
                .because(format!("{} is not utility, rules or planner", quote(name))));
        }
        None => {}
    }
    let usual = WorldSettings::default();
    let settings = WorldSettings {
        speed: request.speed.unwrap_or(usual.speed),
        days: request.days.unwrap_or(usual.days),
        patience: request.patience_ms.map_or(usual.patience, Duration::from_millis),
        wait_for: request.wait_for,
    };
    let id = secret::room_id(&secret::token());
    rooms.create(&id, terms(&Town::new(&scenario)?, &settings)?).await?;
    resume(rooms, &id, None).await.map(|()| Created { id, invitation: None })
}
