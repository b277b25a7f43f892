//! `life serve` and `life join`.

use std::io::IsTerminal;
use std::path::Path;
use std::task::Poll;
use std::time::Duration;

use counterplay::life::{Controller, Town, Turn};
use counterplay::spec::parse_duration;
use counterplay::{Registry, Result};
use counterplay_server::{Link, Role, Server, WorldClient, WorldSettings, WorldUpdate};
use serde_json::json;

use super::diary::{Why, print_entry};
use super::start::Start;
use super::steering::{Typed, complain, read_command, show_turn};
use super::towns;
use crate::commands::serve;
use crate::console::{BOLD, Console, Exit};
use crate::input::Input;
use crate::interrupt;

#[derive(clap::Args)]
pub(super) struct ServeArgs {
    #[command(flatten)]
    start: Start,
    /// Start another town, though this world has one to resume
    #[arg(long)]
    new: bool,
    /// Resume this town, of those that `life towns` lists
    #[arg(long, value_name = "ID", conflicts_with_all = ["ScenarioArgs", "controller", "resume", "at", "choose"])]
    #[arg(conflicts_with_all = ["new", "days", "patience", "wait_for"])]
    town: Option<String>,
    /// Simulated minutes a second; 0 starts paused [default: 4, or as it was]
    #[arg(long, value_name = "N")]
    speed: Option<f64>,
    /// End after this many days [default: 365]
    #[arg(long, value_name = "N")]
    days: Option<u64>,
    /// How long to wait for an answer, unless one person plays alone [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    patience: Option<Duration>,
    /// Let time begin once these actors have clients
    #[arg(long, value_name = "ACTORS", value_delimiter = ',')]
    wait_for: Vec<String>,
    /// Print the link, and open no browser
    #[arg(long)]
    no_browser: bool,
    #[command(flatten, next_help_heading = "Server")]
    server: serve::Args,
}

impl ServeArgs {
    fn open(&self, console: &Console) -> Result<Town> {
        let (mut town, mut cast) = self.start.open(true, false, console)?;
        // Stored towns began a tick after their `--choose`, and are found again by their beginning.
        town.run(&mut cast, u64::from(!self.start.choose.is_empty()))?;
        Ok(town)
    }

    /// The settings of `base`, but for those that are given.
    fn settings(&self, mut base: WorldSettings) -> WorldSettings {
        base.speed = self.speed.unwrap_or(base.speed);
        base.days = self.days.unwrap_or(base.days);
        base.patience = self.patience.unwrap_or(base.patience);
        if !self.wait_for.is_empty() {
            base.wait_for.clone_from(&self.wait_for);
        }
        base
    }

    /// The id of the newest town that these arguments would have started, unless it is over.
    fn town_to_resume(
        &self,
        server: &Server,
        town: &Town,
        console: &Console,
    ) -> Result<Option<String>> {
        let mut stored = server.worlds()?;
        stored.retain(|stored| stored.has_file_of(town));
        let same = stored
            .iter()
            .find(|stored| stored.began_as(town, &self.settings(stored.settings.clone())));
        let why = match same {
            Some(same) if !same.is_over => return Ok(Some(same.id.clone())),
            Some(_) => "has reached its last day",
            None if stored.is_empty() => return Ok(None),
            None => "began from other text in the file, or with other flags",
        };
        console
            .line(format_args!("Starting a new town, as the last one {why}; see `life towns`"))?;
        Ok(None)
    }
}

pub(super) fn serve(args: &ServeArgs, registry: &Registry, console: &Console) -> Result<Exit> {
    let town = args.open(console)?;
    let server = serve::bind(&args.server, registry)?;
    let stored = match &args.town {
        Some(id) => Some(towns::id_in(id).to_owned()),
        None if args.new => None,
        None => args.town_to_resume(&server, &town, console)?,
    };
    let url = match &stored {
        Some(id) => server.resume_world(id, args.speed)?,
        None => server.open_world(&town, &args.settings(WorldSettings::default()))?,
    };
    console.json(&json!({"url": url, "id": towns::id_in(&url), "resumed": stored.is_some()}))?;
    if stored.is_some() {
        console.line("Resuming the town where it stopped; --new starts another")?;
    }
    console.line(format_args!("The town is at {} (Ctrl-C stops)", console.paint(BOLD, &url)))?;
    if !args.no_browser
        && !console.is_json()
        && std::io::stdout().is_terminal()
        && open::that_detached(&url).is_err()
    {
        console.warning(&"no browser could be started; open the link in one");
    }
    server.run();
    Ok(Exit::Done)
}

#[derive(clap::Args)]
pub(super) struct JoinArgs {
    /// The link to the world
    url: String,
    /// Whom to steer [default: the first who is free]
    #[arg(long)]
    actor: Option<String>,
    /// Who decides: manual, utility, rules, planner, or a .clp file
    #[arg(long, value_name = "C", default_value = "manual")]
    controller: String,
    /// Return to the actor of this token
    #[arg(long, conflicts_with = "actor")]
    token: Option<String>,
    /// Give up once the server has been out of reach for this long
    #[arg(long, value_name = "TIME", default_value = "300s", value_parser = parse_duration)]
    patience: Duration,
}

pub(super) fn join(args: &JoinArgs, console: &Console) -> Result<Exit> {
    let (link, is_manual): (Link, _) =
        (args.url.parse()?, args.controller.eq_ignore_ascii_case("manual"));
    let mut controller = Controller::new(if is_manual { "utility" } else { &args.controller })?;
    let seat = args.actor.as_deref().map(|actor| WorldClient::seat_of(&link, actor)).transpose()?;
    let stem = Path::new(&args.controller).file_stem().unwrap_or_default();
    let name = stem.to_string_lossy().chars().take(40).collect();
    let role = args.token.clone().map_or(Role::Newcomer { name, seat }, Role::Holder);
    let mut client = WorldClient::connect(link, role, args.patience)?;
    if is_manual {
        client.steer_by_hand();
    }
    let token = client.token().unwrap_or_default();
    console.json(&json!({"event": "seated", "actor": client.actor(), "token": client.token()}))?;
    console.line(format_args!("Joined. After a crash, return with --token {token}"))?;
    let mut input = is_manual.then(|| Input::stdin(console.encoding)).transpose()?;
    let mut latest = None::<Box<Turn>>;
    // Lines that come from a file or a pipe wait for a turn each. A person may interrupt.
    let (may_interrupt, mut is_asked) = (std::io::stdin().is_terminal(), false);
    while !interrupt::token().is_cancelled() {
        if let Some((input, turn)) =
            input.as_mut().zip(latest.as_deref()).filter(|_| is_asked || may_interrupt)
            && let Poll::Ready(line) = input.poll()
        {
            match read_command(line, client.world(), turn, console)? {
                Typed::Do(decision) => client.choose(None, decision),
                Typed::Auto => client.choose(None, controller.decide(client.world(), turn)?),
                Typed::Nothing => continue,
                Typed::Quit => break,
            }
            is_asked = false;
        }
        match client.poll()? {
            Some(WorldUpdate::Turn(turn)) if !is_manual => {
                client.choose(Some(&turn), controller.decide(client.world(), &turn)?)
            }
            Some(WorldUpdate::Turn(turn))
                if latest.as_ref().is_none_or(|old| old.number() != turn.number()) =>
            {
                show_turn(client.world(), &turn, console)?;
                (latest, is_asked) = (Some(turn), true);
            }
            Some(WorldUpdate::Entry(entry)) if Some(entry.actor) == client.actor() => print_entry(
                client.world(),
                "",
                &entry,
                Why { why: !is_manual, numbers: false },
                console,
            )?,
            Some(WorldUpdate::Refused(refusal)) => {
                complain(&refusal.error, console)?;
                is_asked = true;
            }
            Some(WorldUpdate::Countdown(left)) if is_manual => {
                console.json(&json!({"event": "countdown", "seconds": left.as_secs_f64()}))?;
                let left = left.as_secs_f64().ceil();
                console.line(format_args!("Others are waiting: you have {left} s to choose."))?;
            }
            Some(WorldUpdate::TimedOut) if is_manual => {
                console.json(&json!({"event": "timed_out"}))?;
                console.line("Time ran out. The computer steers until you type an action.")?;
            }
            Some(WorldUpdate::Disconnected) => {
                console.warning(&"the connection is lost; trying again")
            }
            Some(WorldUpdate::Over { ticks, hash, .. }) => {
                console.json(&json!({"event": "end", "ticks": ticks, "hash": hash}))?;
                return console.line("The world has reached its last day.").map(|()| Exit::Done);
            }
            _ => {}
        }
    }
    client.leave();
    Ok(Exit::Done)
}
