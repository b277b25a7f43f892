//! An outside UCI engine as a player.

use std::time::{Duration, Instant};

use counterplay_core::notation::{list, quote};
use counterplay_core::spec::{Spec, parse_duration};
use counterplay_core::{Error, Limits, Result, Seat, Stop};
use counterplay_players::{Answer, AnyMatch, Player, Request};
use counterplay_search::player::DEFAULT_TIME;
use counterplay_search::{MAX_THREADS, Report};

use super::options::CHESS960;
use super::{go, info, position};
use crate::process::{Deadline, Heard, Process, Program};

/// How long an engine may take to start or to get ready, unless the spec says otherwise.
const PATIENCE: Duration = Duration::from_secs(10);
/// How long it may search to a depth or a node count, unless the spec says otherwise.
const UNTIMED_PATIENCE: Duration = Duration::from_secs(60);
/// How late it may be before it is told to stop, and how long it then has to answer.
const GRACE: Duration = Duration::from_secs(1);
const MOST_OPTIONS: usize = 1_000;
const THREADS: &str = "Threads";
const HASH: &str = "Hash";

/// Starts the engine that a spec such as `uci:command=stockfish,option.UCI_Elo=2300` names.
/// Hand it to [`Setup::with_player`](counterplay_players::Setup::with_player) for a game of chess.
pub fn player(spec: &mut Spec, game: &AnyMatch, _seed: u64) -> Result<Box<dyn Player>> {
    let program = Program::from_spec(spec)?;
    let mut options = spec.prefixed("option.");
    let limits = spec.limits()?;
    let names_threads = !spec.clone().repeated("threads").is_empty();
    let threads = Some(spec.number("threads", 1, 1..=MAX_THREADS)?).filter(|_| names_threads);
    options.extend(threads.filter(|&count| count > 1).map(|n| (THREADS.to_owned(), n.to_string())));
    let plays_chess960 = is_chess960(game)?;
    options.extend(plays_chess960.then(|| (CHESS960.to_owned(), "true".to_owned())));
    let timeout = spec.value("timeout", parse_duration)?;
    spec.finish()?;
    let launch = Launch { program, options, timeout };
    let (engine, offered) = launch.start()?;
    let mut client =
        Client { engine, offered, launch, limits, threads, allotted: [None; 2], plays_chess960 };
    client.allot(threads, client.limits.memory)?;
    Ok(Box::new(client))
}

/// Whether the game's spec has the keys of Chess960.
fn is_chess960(game: &AnyMatch) -> Result<bool> {
    let mut spec = Spec::parse(game.spec())?;
    Ok(spec.flag("chess960", false)? || spec.number("start", 518, 0..=959)? != 518)
}

struct Launch {
    program: Program,
    options: Vec<(String, String)>,
    timeout: Option<Duration>,
}

impl Launch {
    fn start(&self) -> Result<(Process, Vec<Offer>)> {
        let mut engine = Process::start(&self.program)?.with_farewell("quit");
        let mut offered = Vec::new();
        self.exchange(&mut engine, "uci", "uciok", |words| {
            if let (["option", "name", rest @ ..], ..MOST_OPTIONS) = (words, offered.len()) {
                offered.push(Offer::read(rest));
            }
        })?;
        for (name, value) in &self.options {
            let offer = offered.iter().find(|offer| offer.name.eq_ignore_ascii_case(name));
            let offer = offer.ok_or_else(|| self.no_such_option(name, &offered))?;
            engine.send(&offer.command(value)?)?;
        }
        self.exchange(&mut engine, "isready", "readyok", |_| {})?;
        Ok((engine, offered))
    }

    /// Sends `command`, and shows `watch` each line until `reply` comes.
    fn exchange(
        &self,
        engine: &mut Process,
        command: &str,
        reply: &str,
        mut watch: impl FnMut(&[&str]),
    ) -> Result<()> {
        engine.send(command)?;
        let (awaited, deadline) = (quote(reply), Deadline::after(self.timeout.unwrap_or(PATIENCE)));
        while let Some(line) =
            engine.receive(&awaited, &deadline)?.filter(|line| line.trim() != reply)
        {
            watch(&line.split_whitespace().collect::<Vec<_>>());
        }
        Ok(())
    }

    fn no_such_option(&self, name: &str, offered: &[Offer]) -> Error {
        let names: Vec<String> = offered.iter().map(|offer| quote(&offer.name)).collect();
        let names = if names.is_empty() { "none".to_owned() } else { list(&names) };
        let engine = quote(self.program.command());
        Error::bad_spec(format!("{engine} has no option {}; it offers {names}", quote(name)))
    }
}

/// An option that the engine has. Engines ignore a bad value silently, so it is checked here.
struct Offer {
    name: String,
    kind: String,
    range: Option<(i64, i64)>,
}

impl Offer {
    fn read(words: &[&str]) -> Offer {
        let (name, rest) =
            words.split_at(words.iter().position(|&w| w == "type").unwrap_or(words.len()));
        let after = |key| rest.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        let number = |key| after(key)?.parse().ok();
        let kind = after("type").unwrap_or_default().to_owned();
        Offer { name: name.join(" "), kind, range: number("min").zip(number("max")) }
    }

    fn command(&self, value: &str) -> Result<String> {
        let (name, lower) = (&self.name, value.to_lowercase());
        let refusal = |right: String| {
            Err(Error::bad_spec(format!("option {} is {right}, not {}", quote(name), quote(value))))
        };
        match (self.kind.as_str(), self.range) {
            ("button", _) => Ok(format!("setoption name {name}")),
            ("check", _) if lower == "true" || lower == "false" => {
                Ok(format!("setoption name {name} value {lower}"))
            }
            ("check", _) => refusal("true or false".to_owned()),
            ("spin", Some((min, max)))
                if !value.parse().is_ok_and(|n| (min..=max).contains(&n)) =>
            {
                refusal(format!("a whole number from {min} to {max}"))
            }
            _ => Ok(format!("setoption name {name} value {value}")),
        }
    }
}

struct Client {
    launch: Launch,
    engine: Process,
    offered: Vec<Offer>,
    limits: Limits,
    /// The threads that the spec names.
    threads: Option<usize>,
    /// The values that `Threads` and `Hash` were last given.
    allotted: [Option<usize>; 2],
    plays_chess960: bool,
}

impl Client {
    /// Sets `Threads` and `Hash` as near to these values as the engine allows, unless an `option.`
    /// has set them.
    fn set_resources(&mut self, values: [Option<usize>; 2]) -> Result<()> {
        for (at, name) in [THREADS, HASH].into_iter().enumerate() {
            let Some(value) = values[at] else { continue };
            let is_new = self.allotted[at].replace(value) != Some(value);
            let is_free =
                !self.launch.options.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
            let offer = self.offered.iter().find(|offer| offer.name.eq_ignore_ascii_case(name));
            if let Some(offer) = offer.filter(|_| is_new && is_free) {
                let (min, max) = offer.range.unwrap_or((1, i64::MAX));
                self.engine.send(&offer.command(&(value as i64).max(min).min(max).to_string())?)?;
                self.launch.exchange(&mut self.engine, "isready", "readyok", |_| {})?;
            }
        }
        Ok(())
    }

    /// Follows the search to its `bestmove`. An engine that overstays is told to stop, and only
    /// fails if it ignores that too.
    fn await_move(
        &mut self,
        position: &AnyMatch,
        mut deadline: Deadline,
        report: &mut Report<String>,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<String> {
        let mut stopped = false;
        loop {
            let line = match self.engine.listen(&deadline)? {
                Heard::Line(line) => line,
                _ if stopped => return Err(self.engine.fail("sent no `bestmove` in time")),
                heard => {
                    report.stop =
                        if heard == Heard::Cancelled { Stop::Cancelled } else { Stop::Time };
                    self.engine.send("stop")?;
                    (stopped, deadline) = (true, Deadline::after(GRACE));
                    continue;
                }
            };
            match line.split_whitespace().collect::<Vec<_>>()[..] {
                ["bestmove", ref rest @ ..] => {
                    return Ok(rest.first().copied().unwrap_or_default().to_owned());
                }
                ["info", ref rest @ ..] if info::read(rest, position, report) => progress(report),
                _ => {}
            }
        }
    }

    fn patience(&self, limits: &Limits, request: &Request, mover: Seat) -> Duration {
        let clock = request.clocks.get(mover.index()).map(|clock| clock.remaining);
        let allowed = [limits.time, limits.pace, clock].into_iter().flatten().min();
        let untimed = self.launch.timeout.unwrap_or(UNTIMED_PATIENCE);
        allowed.map_or(untimed, |time| time.saturating_add(GRACE))
    }
}

impl Player for Client {
    fn choose_with(
        &mut self,
        position: &AnyMatch,
        request: &Request,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Answer> {
        let over = || Error::unsupported("the game is over, so there is no move to choose");
        let mover = position.status().mover().ok_or_else(over)?;
        let mut limits = self.limits.and(&request.limits);
        if !limits.is_bounded() && request.clocks.is_empty() {
            limits.time = Some(DEFAULT_TIME);
        }
        self.allot(None, limits.memory)?;
        self.engine.send(&position::write(position, self.plays_chess960)?)?;
        let only =
            position.erased().shortlist().map(|_| position.legal_moves()).unwrap_or_default();
        self.engine.send(&go::write(&limits, &request.clocks, mover, &only))?;
        let deadline =
            Deadline::after(self.patience(&limits, request, mover)).or_cancelled(&limits);
        let (began, mut report) = (Instant::now(), Report::new(String::new()));
        let name = self.await_move(position, deadline, &mut report, progress)?;
        let Ok(best) = position.fork().play(&name) else {
            let fen = position.position_text();
            let what = format!("played the illegal move {} in {fen}", quote(&name));
            return Err(self.engine.fail_by_illegal_move(what));
        };
        if report.best != best {
            (report.line, report.best) = (vec![best.clone()], best);
        }
        report.elapsed = began.elapsed();
        if report.stop == Stop::Finished {
            report.stop = likely_stop(&limits, request, &report);
        }
        Ok(Answer::Move(report))
    }

    fn new_game(&mut self, _: u64) -> Result<()> {
        if self.engine.has_failed() {
            (self.engine, self.offered) = self.launch.start()?;
            let allotted = std::mem::take(&mut self.allotted);
            self.set_resources(allotted)?;
        }
        self.engine.send("ucinewgame")?;
        self.launch.exchange(&mut self.engine, "isready", "readyok", |_| {})
    }

    fn allot(&mut self, threads: Option<usize>, memory: Option<usize>) -> Result<()> {
        let memory = memory.map(|bytes| bytes.min(self.limits.memory.unwrap_or(bytes)));
        self.set_resources([self.threads.or(threads), memory.map(|bytes| (bytes >> 20).max(1))])
    }
}

/// The protocol does not say why a search ended, so this goes by which limit it reached.
fn likely_stop(limits: &Limits, request: &Request, report: &Report<String>) -> Stop {
    if limits.depth.is_some_and(|depth| report.depth >= depth) {
        Stop::Depth
    } else if limits.nodes.is_some_and(|nodes| report.nodes >= nodes) {
        Stop::Nodes
    } else if limits.time.is_some() || !request.clocks.is_empty() {
        Stop::Time
    } else {
        Stop::Finished
    }
}
