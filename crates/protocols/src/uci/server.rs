//! Answering a GUI. This thread only reads commands, so `stop` and `isready` work during a search.

use std::io::Write;
use std::sync::mpsc::{self, Sender, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use counterplay_core::notation::{printable, quote};
use counterplay_core::{Cancel, Error, Result};
use counterplay_players::{AnyMatch, Registry};

use super::go::Go;
use super::options::Options;
use super::ponder::PonderHit;
use super::position::Rules;
use super::thinker::{Job, Thinker};

const MOST_WAITING_SEARCHES: usize = 256;
const COMMANDS: [&str; 11] = [
    "uci",
    "isready",
    "setoption",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "debug",
    "register",
];

/// Plays the registry's `chess` as a UCI engine, until `quit` or the end of `commands`.
///
/// A command that cannot be read is answered with an `info string`. After a refused `position`
/// there is none, and `go` gets the null move.
pub fn serve(
    registry: &Registry,
    commands: impl Iterator<Item = Result<String>>,
    output: impl Write + Send,
) -> Result<()> {
    let rules = Rules::new(registry, false)?;
    let output = Mutex::new(output);
    let say = &|line: &str| {
        let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
        // A GUI that has gone away has closed our input too, which ends the session.
        let _ = output.write_all(format!("{line}\n").as_bytes()).and_then(|()| output.flush());
    };
    let (jobs, queue) = mpsc::sync_channel(MOST_WAITING_SEARCHES);
    thread::scope(|scope| {
        scope.spawn(move || Thinker::new(say).work(queue));
        let (position, options, stop) = (Some(rules.start().fork()), Options::new(), Cancel::new());
        Session { registry, rules, position, options, game_number: 0, say, jobs, stop, open: None }
            .run(commands);
    });
    Ok(())
}

struct Session<'a> {
    registry: &'a Registry,
    rules: Rules,
    /// None after one that was refused, since a move for an earlier one would be a wrong answer.
    position: Option<AnyMatch>,
    options: Options,
    game_number: u64,
    say: &'a (dyn Fn(&str) + Sync),
    jobs: SyncSender<Job>,
    /// Ends every search asked for so far.
    stop: Cancel,
    open: Option<OpenSearch>,
}

/// A search that waits for `stop` or `ponderhit`.
struct OpenSearch {
    cancel: Cancel,
    /// Holds the move back until it is dropped.
    _hold: Option<Sender<()>>,
    ponder_hit: Option<PonderHit>,
    is_infinite: bool,
}

impl Session<'_> {
    fn run(mut self, commands: impl Iterator<Item = Result<String>>) {
        for line in commands {
            if line.is_err() {
                // The line that was lost may have been a position.
                self.position = None;
            }
            match line.and_then(|line| self.obey(&line)) {
                Ok(true) => {}
                Ok(false) => break,
                Err(error) => self.complain(&error),
            }
        }
        self.end_open_search();
    }

    /// Says whether to go on.
    fn obey(&mut self, line: &str) -> Result<bool> {
        // The protocol has unknown words skipped, even before a command.
        let known = |word: &&str| COMMANDS.contains(word);
        let words: Vec<&str> = line.split_whitespace().skip_while(|word| !known(word)).collect();
        match words[..] {
            [] if line.trim().is_empty() => {}
            [] => return Err(Error::bad_spec(format!("unknown command {}", quote(line)))),
            ["uci", ..] => self.introduce(),
            ["isready", ..] => (self.say)("readyok"),
            ["setoption", ref rest @ ..] => self.set_option(rest)?,
            ["ucinewgame", ..] => self.game_number += 1,
            ["position", ref rest @ ..] => {
                self.position = None;
                self.position = Some(self.rules.read(rest)?);
            }
            ["go", ref rest @ ..] => self.go(rest)?,
            ["ponderhit", ..] => self.ponder_hit(),
            [command @ ("stop" | "quit"), ..] => {
                std::mem::take(&mut self.stop).cancel();
                self.end_open_search();
                return Ok(command == "stop");
            }
            _ => {}
        }
        Ok(true)
    }

    fn complain(&self, error: &Error) {
        (self.say)(&format!("info string error: {}", printable(&error.to_string())));
    }

    fn introduce(&self) {
        (self.say)(concat!("id name Counterplay ", env!("CARGO_PKG_VERSION")));
        (self.say)("id author the Counterplay contributors");
        Options::offers().for_each(|offer| (self.say)(&offer));
        (self.say)("uciok");
    }

    fn set_option(&mut self, words: &[&str]) -> Result<()> {
        let before = self.options.chess960;
        self.options.set(words)?;
        if self.options.chess960 != before {
            self.rules = Rules::new(self.registry, self.options.chess960 == 1)?;
            let fen = self.position.as_ref().map(AnyMatch::position_text);
            self.position = fen.and_then(|fen| self.rules.read(&["fen", &fen]).ok());
        }
        Ok(())
    }

    fn go(&mut self, words: &[&str]) -> Result<()> {
        self.end_open_search();
        let (mut position, options) = (self.position.clone(), self.options);
        let overhead = Duration::from_millis(options.overhead as u64);
        let known = position.as_ref().unwrap_or(self.rules.start());
        let go = Go::read(words, known, overhead, |error| self.complain(&error));
        if let Some(position) = position.as_mut().filter(|_| !go.only.is_empty()) {
            position.set_shortlist(&go.only)?;
        }
        let (cancel, (hold, released)) = (Cancel::new(), mpsc::channel());
        let mut limits = go.limits.with_cancel(&self.stop).with_cancel(&cancel);
        let ponder_hit = go.ponders.then(|| PonderHit::awaited_by(&mut limits));
        let hold = (go.ponders || go.infinite).then_some(hold);
        if go.endless || hold.is_some() {
            self.open =
                Some(OpenSearch { cancel, _hold: hold, ponder_hit, is_infinite: go.infinite });
        }
        let job = Job { position, options, game_number: self.game_number, limits, released };
        self.jobs.try_send(job).map_err(|_| {
            Error::unsupported(format!("more than {MOST_WAITING_SEARCHES} searches are waiting"))
        })
    }

    /// The search goes on as one that was asked for now.
    fn ponder_hit(&mut self) {
        let Some(hit) = self.open.as_mut().and_then(|open| open.ponder_hit.take()) else { return };
        hit.start_clock();
        self.open.take_if(|open| !open.is_infinite);
    }

    fn end_open_search(&mut self) {
        if let Some(open) = self.open.take() {
            open.cancel.cancel();
        }
    }
}
