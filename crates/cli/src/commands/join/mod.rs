//! `join`: a person in a terminal, or any player, in a match on a server.

mod narration;

use std::io::{self, IsTerminal};
use std::path::Path;
use std::task::Poll;
use std::time::Duration;

use counterplay::notation::printable;
use counterplay::players::{Answer, Clock, Request};
use counterplay::spec::parse_duration;
use counterplay::{Error, ErrorKind, Limits, Player, Registry, Result};
use counterplay_server::protocol::{Code, Phase};
use counterplay_server::{Client, Role, Update};
use serde_json::json;

use crate::console::{Console, DIM, Exit};
use crate::input::Input;
use crate::options::fresh_seed;
use crate::{interrupt, words};
use narration::{Narrator, is_due};

const HELP: &str = "Type a move, or: moves, say TEXT, draw, decline, resign, abort, quit";
const HELP_AFTERWARDS: &str = "Type rematch, decline, say TEXT or quit";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The link to the match, as its page shows it
    url: String,
    /// The game's file, such as `hornets.py`, unless it is a bundled game
    #[arg(long, value_name = "PATH")]
    pub(super) game: Option<String>,
    /// Who plays: human, or any player such as level:4 or mcts:time=1s
    #[arg(long, value_name = "SPEC", default_value = "human")]
    player: String,
    /// What the others call you [default: Guest, or the player's kind]
    #[arg(long)]
    name: Option<String>,
    /// The seat to take, from 0 [default: the first that is open]
    #[arg(long, value_name = "N")]
    seat: Option<usize>,
    /// Return to the seat of this token
    #[arg(long, conflicts_with_all = ["name", "seat"])]
    token: Option<String>,
    /// Take no seat, and only watch
    #[arg(long, conflicts_with_all = ["player", "name", "seat", "token"])]
    watch: bool,
    /// Ask for a rematch after each match, and play on until one is declined
    #[arg(long, conflicts_with = "watch")]
    rematch: bool,
    /// Give up once the server has been out of reach for this long
    #[arg(long, value_name = "TIME", default_value = "300s", value_parser = parse_duration)]
    patience: Duration,
    /// The seed of the player's own randomness
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

enum Participant {
    Spectator,
    Person(Input),
    Machine(Box<dyn Player>),
}

enum Outcome {
    Left,
    Over,
    Rematch,
}

pub(crate) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    let connect = |role| Client::connect(args.url.parse()?, role, registry, args.patience);
    let build = |client: &Client, round: u64| {
        let seed = args.seed.map_or_else(fresh_seed, |seed| seed.wrapping_add(round));
        client.rules().ok_or_else(|| lacks_rules(client))?.player(&args.player, seed)
    };
    let kind = args.player.split(':').next().unwrap_or_default().trim().to_lowercase();
    let (mut participant, name) = match kind.as_str() {
        _ if args.watch => (Participant::Spectator, ""),
        "human" => (Participant::Person(Input::stdin(console.encoding)?), "Guest"),
        // The player is built first, so that a bad spec does not use up a seat.
        _ => {
            let player = build(&connect(Role::Spectator)?, 0)?;
            let stem = Path::new(&kind).file_stem().and_then(|stem| stem.to_str());
            (Participant::Machine(player), stem.filter(|stem| stem.len() <= 40).unwrap_or("Bot"))
        }
    };
    let mut client = connect(match &args.token {
        _ if args.watch => Role::Spectator,
        Some(token) => Role::Holder(token.clone()),
        None => {
            Role::Newcomer { name: args.name.as_deref().unwrap_or(name).into(), seat: args.seat }
        }
    })?;
    for round in 1.. {
        let narrator = Narrator::new(console);
        let mut session = Session { client, console, narrator, wants_rematch: args.rematch };
        let next = match session.run(&mut participant)? {
            Outcome::Rematch => session.client.follow_rematch(registry)?,
            Outcome::Over => None,
            Outcome::Left => {
                console.tell(&json!({"event": "left"}), "You have left; the match goes on.")?;
                None
            }
        };
        session.client.close();
        let Some(next) = next else { break };
        if let Participant::Machine(player) = &mut participant {
            *player = build(&next, round)?;
        }
        client = next;
    }
    Ok(Exit::Done)
}

fn lacks_rules(client: &Client) -> Error {
    let game = printable(&client.state().game);
    Error::unsupported(format!("this program does not have the server's rules of {game}"))
}

struct Session<'a> {
    client: Client,
    console: &'a Console,
    narrator: Narrator<'a>,
    /// Whether it is yet to ask for the rematch that `--rematch` wants.
    wants_rematch: bool,
}

impl Session<'_> {
    /// Returns when the match is over or left, or its rematch has opened.
    fn run(&mut self, participant: &mut Participant) -> Result<Outcome> {
        self.narrator.greet(&self.client)?;
        if matches!(participant, Participant::Person(_)) {
            self.console.line(self.console.paint(DIM, HELP))?;
        }
        let (mut held_line, mut has_hinted) = (None, false);
        while !interrupt::token().is_cancelled() {
            self.narrator.show(&self.client)?;
            let state = self.client.state();
            let is_over = state.standing.result.is_some();
            if state.rules_changed.is_some() && !is_over {
                let why =
                    "the server's rules have changed since this match began, so it cannot go on";
                return Err(Error::unsupported(why));
            } else if is_over && state.you.is_empty() {
                return Ok(Outcome::Over);
            } else if state.rematch.is_some() && self.has_offered_rematch() {
                return Ok(Outcome::Rematch);
            }
            match participant {
                _ if !self.client.is_settled() => {}
                _ if is_over && std::mem::take(&mut self.wants_rematch) => {
                    self.client.rematch(true)
                }
                Participant::Machine(player) if is_due(&self.client) => {
                    self.think(player.as_mut())?
                }
                Participant::Person(input) => {
                    // A program that pipes moves in waits for this one to end with the match.
                    let lingers = io::stdin().is_terminal() || self.has_offered_rematch();
                    if is_over && lingers && !std::mem::replace(&mut has_hinted, true) {
                        self.console.line(self.console.paint(DIM, HELP_AFTERWARDS))?;
                    }
                    match held_line.take().map_or_else(|| input.poll(), Poll::Ready) {
                        Poll::Ready(None) => break,
                        Poll::Ready(Some(line)) => match line?.trim() {
                            "quit" | "exit" => break,
                            "resign" if self.is_waiting_guest() => {
                                self.client.resign();
                                break;
                            }
                            line if is_over && !lingers && line != "rematch" => break,
                            line if !self.obey(line)? => {
                                held_line = Some(Some(Ok(line.to_owned())))
                            }
                            _ => {}
                        },
                        Poll::Pending if is_over && !lingers => break,
                        Poll::Pending => {}
                    }
                }
                _ if is_over && !self.has_offered_rematch() => break,
                _ => {}
            }
            match self.client.poll()? {
                // A machine would only offer the same move again.
                Some(Update::Refused(refusal))
                    if refusal.code == Code::IllegalMove
                        && matches!(participant, Participant::Machine(_)) =>
                {
                    return Err(Error::new(ErrorKind::PlayerFailed, printable(&refusal.error)));
                }
                Some(update) => self.narrator.report(&self.client, update)?,
                None => {}
            }
        }
        Ok(if self.client.state().standing.result.is_some() {
            Outcome::Over
        } else {
            Outcome::Left
        })
    }

    fn has_offered_rematch(&self) -> bool {
        let state = self.client.state();
        state.you.iter().any(|seat| state.rematch_offers.contains(seat))
    }

    fn is_waiting_guest(&self) -> bool {
        let state = self.client.state();
        state.standing.phase == Phase::Waiting
            && state.host.is_some_and(|host| !state.you.contains(&host))
    }

    fn think(&mut self, player: &mut dyn Player) -> Result<()> {
        let (game, state) =
            (self.client.game().ok_or_else(|| lacks_rules(&self.client))?, self.client.state());
        let span = |ms: i64| Duration::from_millis(ms.max(0) as u64);
        let increment = span(state.clock.map_or(0, |clock| clock.increment_ms));
        let clocks =
            state.standing.clocks_ms.iter().flatten().map(|&ms| Clock::new(span(ms), increment));
        let request = Request::new(Limits::none().with_cancel(interrupt::token()));
        match player.choose(game, &request.with_clocks(clocks.collect::<Vec<_>>()))? {
            _ if interrupt::token().is_cancelled() => {}
            Answer::Move(report) => {
                self.console.note_budget("the level", &report);
                self.client.play(&report.best);
            }
            _ => self.client.resign(),
        }
        Ok(())
    }

    /// Returns false for a piped move that must wait for its turn.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let standing = &self.client.state().standing;
        let (legal, is_over) = (&standing.legal, standing.result.is_some());
        match line.split_once(' ').unwrap_or((line, "")) {
            _ if legal.iter().any(|name| name == line) => self.client.play(line),
            ("", _) => {}
            ("help" | "?", "") => self.console.line(HELP)?,
            ("moves", "") => self.console.line(words::moves(legal))?,
            ("say", text) => self.client.say(text),
            ("draw", "") => self.client.draw(true),
            ("rematch", "") if is_over => self.client.rematch(true),
            ("decline", "") if is_over => self.client.rematch(false),
            ("abort", "") => self.client.abort(),
            ("decline", "") => self.client.draw(false),
            ("resign", "") => self.client.resign(),
            _ if is_due(&self.client) || is_over || io::stdin().is_terminal() => {
                self.client.play(line)
            }
            _ => return Ok(false),
        }
        Ok(true)
    }
}
