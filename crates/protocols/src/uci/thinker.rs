//! The thread that searches for a GUI, one `go` after another.

use std::sync::mpsc::Receiver;
use std::time::Instant;

use counterplay_core::notation::printable;
use counterplay_core::{Error, Limits, Result, Status, hash_of};
use counterplay_players::{AnyMatch, Player, Request};
use counterplay_search::Report;

use super::options::Options;
use super::{NO_MOVE, info};

pub(super) struct Job {
    /// With a shortlist, for `searchmoves`.
    pub(super) position: Option<AnyMatch>,
    pub(super) options: Options,
    /// The number of `ucinewgame`s so far.
    pub(super) game_number: u64,
    pub(super) limits: Limits,
    /// Hangs up once the move may be sent.
    pub(super) released: Receiver<()>,
}

/// The hash size, the threads, the level and the game's number. Any change makes a fresh player.
type Make = (usize, usize, usize, u64);

pub(super) struct Thinker<'a> {
    say: &'a (dyn Fn(&str) + Sync),
    player: Option<(Make, Box<dyn Player>)>,
}

impl<'a> Thinker<'a> {
    pub(super) fn new(say: &'a (dyn Fn(&str) + Sync)) -> Self {
        Thinker { say, player: None }
    }

    pub(super) fn work(mut self, jobs: Receiver<Job>) {
        for job in jobs {
            let answer = match self.think(&job) {
                Ok(report) => {
                    let reply = report.line.get(1).map(|reply| format!(" ponder {reply}"));
                    report.best + &reply.unwrap_or_default()
                }
                Err(error) => {
                    (self.say)(&format!("info string {}", printable(&error.to_string())));
                    NO_MOVE.to_owned()
                }
            };
            let _ = job.released.recv();
            (self.say)(&format!("bestmove {answer}"));
        }
    }

    fn think(&mut self, job: &Job) -> Result<Report<String>> {
        // A search's own clock stands still while it ponders.
        let (Job { position, options, .. }, say, began) = (job, self.say, Instant::now());
        let refused = || Error::bad_position("there is no position, since the last was refused");
        let position = position.as_ref().ok_or_else(refused)?;
        if position.status().is_over() {
            let score = if position.status() == Status::Drawn { "cp 0" } else { "mate 0" };
            say(&format!("info depth 0 score {score}"));
        }
        let player = self.player_for(job, position)?;
        let memory = options.memory.saturating_mul(1 << 20);
        let request = Request::new(job.limits.clone().with_memory(memory));
        let mut tell = |lines: &[Report<String>]| {
            // A limit may end the search before it has looked at the later lines.
            for (rank, line) in (1..).zip(lines).filter(|(rank, it)| *rank == 1 || it.depth > 0) {
                say(&info::write(line, (options.lines > 1).then_some(rank), began.elapsed()));
            }
        };
        let lines = if options.lines > 1 {
            player.best_lines(position, &request, options.lines, &mut tell)?
        } else {
            let on_the_way = &mut |report: &Report<String>| tell(std::slice::from_ref(report));
            Vec::from_iter(player.choose_with(position, &request, on_the_way)?.into_report())
        };
        tell(&lines);
        lines.into_iter().next().ok_or_else(|| Error::unsupported("the player resigns"))
    }

    fn player_for(&mut self, job: &Job, position: &AnyMatch) -> Result<&mut dyn Player> {
        let Options { memory, threads, level, .. } = job.options;
        let make = (memory, threads, level, job.game_number);
        let kept = match self.player.take().filter(|(kept, _)| *kept == make) {
            Some(kept) => kept,
            None => {
                let spec = if level == 0 { "alphabeta".into() } else { format!("level:{level}") };
                let seed = hash_of(&(job.game_number, position.key()));
                (make, position.player_with_threads(&spec, seed, threads)?)
            }
        };
        Ok(&mut *self.player.insert(kept).1)
    }
}
