//! A player as a GTP engine.

use std::ops::ControlFlow;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use counterplay_core::record::Format;
use counterplay_core::{Error, Game, Limits, Result, Seat};
use counterplay_games::go::{Go, Move, RuleSet, Sgf};
use counterplay_players::{AnyMatch, MAX_RECORD_FILE, Player, Request};

use super::board::Board;
use super::timing::Timing;

const SYNTAX_ERROR: &str = "syntax error";
/// Free handicap stones beyond the fixed points get this many playouts each, up to this many.
const HANDICAP_PLAYOUTS: u64 = 200;
const MOST_FREE_STONES: usize = 40;

/// The text of a success or of a failure.
type Reply<T = String> = Result<T, String>;
type Handler = fn(&mut Server, &[&str]) -> Reply;

const COMMANDS: [(&str, Handler); 23] = [
    ("boardsize", Server::boardsize),
    ("clear_board", |server, _| server.clear(Arc::clone(&server.board.game))),
    ("final_score", Server::final_score),
    ("final_status_list", Server::final_status_list),
    ("fixed_handicap", Server::fixed_handicap),
    ("genmove", Server::genmove),
    ("kgs-rules", Server::rules),
    ("known_command", |_, words| Ok(handler(&argument::<String>(words, 0)?).is_some().to_string())),
    ("komi", Server::komi),
    ("list_commands", |_, _| Ok(COMMANDS.map(|(name, _)| name).join("\n"))),
    ("loadsgf", Server::loadsgf),
    ("name", |_, _| Ok("Counterplay".to_owned())),
    ("place_free_handicap", Server::place_free_handicap),
    ("play", Server::play),
    ("protocol_version", |_, _| Ok("2".to_owned())),
    ("quit", |_, _| Ok(String::new())),
    ("reg_genmove", |server, words| server.think(colour(words)?, None).map(name_or_resign)),
    ("set_free_handicap", Server::set_free_handicap),
    ("showboard", |server, _| Ok(server.board.diagram())),
    ("time_left", Server::time_left),
    ("time_settings", Server::time_settings),
    ("undo", |server, _| server.board.undo().map(|_| String::new()).ok_or("cannot undo".into())),
    ("version", |_, _| Ok(env!("CARGO_PKG_VERSION").to_owned())),
];

/// Answers GTP commands with a player's moves. It reads and writes nothing itself.
pub struct Server {
    player: Box<dyn Player>,
    limits: Limits,
    /// Carries each position to the player.
    carrier: AnyMatch,
    board: Board,
    time_control: Option<Timing>,
    clocks: [Option<Timing>; 2],
}

impl Server {
    /// An engine that begins with the board and rules of `game`, and asks `player` for moves under
    /// `limits`. Fails unless the game is Go.
    pub fn new(game: &AnyMatch, player: Box<dyn Player>, limits: Limits) -> Result<Server> {
        let not_go = |_| Error::unsupported(format!("GTP is for go, not {}", game.name()));
        let board = Board::of(game.typed::<Go>().map_err(not_go)?, usize::MAX);
        let carrier = game.fork();
        Ok(Server { player, limits, carrier, board, time_control: None, clocks: [None; 2] })
    }

    /// The response to a line, with its closing empty line, or no text for a line with no command.
    /// It breaks after `quit`. A line that could not be read gets a failure.
    pub fn respond(&mut self, line: Result<&str, &Error>) -> ControlFlow<String, String> {
        let line = match line {
            Ok(line) => line.split('#').next().unwrap_or_default(),
            Err(error) => return ControlFlow::Continue(format!("? {error}\n\n")),
        };
        let line = line.replace(|sign: char| sign.is_control() && sign != '\t', "");
        let words: Vec<&str> = line.split_whitespace().collect();
        let (id, words) = match words[..] {
            [] => return ControlFlow::Continue(String::new()),
            [id, ..] if id.bytes().all(|byte| byte.is_ascii_digit()) => (id, &words[1..]),
            _ => ("", &words[..]),
        };
        let (name, arguments) = words.split_first().unwrap_or((&"", &[]));
        let reply = handler(name).map_or(Err("unknown command".into()), |run| run(self, arguments));
        let (sign, text) = reply.map_or_else(|why| ('?', why), |text| ('=', text));
        let response = format!("{sign}{id} {text}\n\n");
        if name.eq_ignore_ascii_case("quit") {
            return ControlFlow::Break(response);
        }
        ControlFlow::Continue(response)
    }

    fn clear(&mut self, game: Arc<Go>) -> Reply {
        let start = game.start();
        (self.board, self.clocks) = (Board::new(game, start), [self.time_control; 2]);
        Ok(String::new())
    }

    fn boardsize(&mut self, words: &[&str]) -> Reply {
        let game = self.board.game.with_board(argument(words, 0)?, self.board.game.komi());
        self.clear(Arc::new(game.map_err(|_| "unacceptable size")?))
    }

    fn komi(&mut self, words: &[&str]) -> Reply {
        let game = self.board.game.with_board(self.board.game.size(), argument(words, 0)?);
        self.board.game = Arc::new(game.map_err(|why| why.to_string())?);
        Ok(String::new())
    }

    fn rules(&mut self, words: &[&str]) -> Reply {
        let rules = RuleSet::named(&argument::<String>(words, 0)?).ok_or("unknown rules")?;
        self.board.set_rules(self.board.game.with_rules(rules));
        Ok(String::new())
    }

    fn play(&mut self, words: &[&str]) -> Reply {
        let (seat, vertex) = (colour(words)?, argument::<String>(words, 1)?);
        let mv = self.board.game.vertex(&vertex).map_err(|_| {
            let (letter, number) = vertex.split_at_checked(1).unwrap_or_default();
            let off_board = letter.bytes().all(|byte| byte.is_ascii_alphabetic());
            if off_board && number.parse::<u8>().is_ok() { "illegal move" } else { SYNTAX_ERROR }
        })?;
        self.board.play(seat, mv).map(|()| String::new())
    }

    fn genmove(&mut self, words: &[&str]) -> Reply {
        let (seat, began) = (colour(words)?, Instant::now());
        let choice = self.think(seat, None)?;
        if let Some(mv) = choice {
            self.board.play(seat, mv)?;
        }
        if let Some(clock) = &mut self.clocks[seat.index()] {
            clock.spend(began.elapsed());
        }
        Ok(name_or_resign(choice))
    }

    /// The player's move, unless it resigns.
    fn think(&mut self, seat: Seat, playouts: Option<u64>) -> Reply<Option<Move>> {
        let mut extra = Limits::none();
        let empty = self.board.game.size().pow(2) - self.board.stones();
        extra.time = self.clocks[seat.index()].map(|clock| clock.share(empty));
        extra.nodes = playouts;
        let request = Request::new(self.limits.and(&extra));
        let choice = self.board.match_for(seat).and_then(|played| {
            if let Some(carried) = self.carrier.downcast_mut() {
                *carried = played;
            }
            let report = self.player.choose(&self.carrier, &request)?.into_report();
            report.map(|report| self.board.game.vertex(&report.best)).transpose()
        });
        // The player cannot see positions from before a move out of turn, and may repeat one.
        let or_pass = |mv| if self.board.after(seat, mv).is_some() { mv } else { Move::PASS };
        Ok(choice.map_err(|why| why.to_string())?.map(or_pass))
    }

    fn final_score(&mut self, _: &[&str]) -> Reply {
        let game = &self.board.game;
        let living = game.without_dead_stones(self.board.position());
        Ok(game.result_with_handicap(&living, self.board.handicap))
    }

    fn final_status_list(&mut self, words: &[&str]) -> Reply {
        let wanted = argument::<String>(words, 0)?.to_ascii_lowercase();
        if !["alive", "dead", "seki"].contains(&wanted.as_str()) {
            return Err(SYNTAX_ERROR.into());
        }
        let (game, position) = (&self.board.game, self.board.position());
        let living = game.without_dead_stones(position);
        let status = |stone| match living.stone(stone) {
            None => "dead",
            Some(_) if game.is_in_seki(&living, stone) => "seki",
            Some(_) => "alive",
        };
        let chains = game.chains(position).into_iter().filter(|chain| status(chain[0]) == wanted);
        Ok(chains.map(|chain| vertices(&chain)).collect::<Vec<_>>().join("\n"))
    }

    fn fixed_handicap(&mut self, words: &[&str]) -> Reply {
        let stones = self.board.game.handicap(argument(words, 0)?);
        self.ensure_empty()?;
        self.give_handicap(&stones.ok_or("invalid number of stones")?)
    }

    fn place_free_handicap(&mut self, words: &[&str]) -> Reply {
        let count: usize = argument(words, 0)?;
        self.ensure_empty()?;
        if !(2..self.board.game.size().pow(2)).contains(&count) {
            return Err("invalid number of stones".into());
        }
        let fixed = (2..=count).rev().find_map(|count| self.board.game.handicap(count));
        let mut stones = fixed.unwrap_or_default();
        // The protocol lets an engine place fewer stones than it was asked to.
        while stones.len() < count.min(MOST_FREE_STONES) {
            self.give_handicap(&stones)?;
            let choice = self.think(Seat::FIRST, Some(HANDICAP_PLAYOUTS))?;
            let Some(mv) = choice.filter(|&mv| mv != Move::PASS) else { break };
            stones.push(mv);
        }
        self.give_handicap(&stones)
    }

    fn set_free_handicap(&mut self, words: &[&str]) -> Reply {
        self.ensure_empty()?;
        let stones = words.iter().map(|word| self.board.game.vertex(word));
        let stones = stones.collect::<Result<Vec<_>>>().ok().filter(|stones| stones.len() >= 2);
        self.give_handicap(&stones.ok_or("bad vertex list")?).map(|_| String::new())
    }

    fn ensure_empty(&self) -> Reply<()> {
        if self.board.stones() == 0 { Ok(()) } else { Err("board not empty".into()) }
    }

    fn give_handicap(&mut self, points: &[Move]) -> Reply {
        let stones: Vec<_> = points.iter().map(|&mv| (Seat::FIRST, mv)).collect();
        let start = self.board.game.set_up(&stones, Seat::SECOND).map_err(|_| "bad vertex list")?;
        self.board = Board::new(Arc::clone(&self.board.game), start);
        self.board.handicap = points.len();
        Ok(vertices(points))
    }

    fn time_settings(&mut self, words: &[&str]) -> Reply {
        self.time_control =
            Timing::new(seconds(words, 0)?, seconds(words, 1)?, argument(words, 2)?);
        self.clocks = [self.time_control; 2];
        Ok(String::new())
    }

    fn time_left(&mut self, words: &[&str]) -> Reply {
        let (seat, left, stones) = (colour(words)?, seconds(words, 1)?, argument(words, 2)?);
        let clock = &mut self.clocks[seat.index()];
        // Some controllers report zeros in a game with no clock.
        if clock.is_some() || !left.is_zero() {
            *clock = Some(clock.unwrap_or_default().with_left(left, stones));
        }
        Ok(String::new())
    }

    fn loadsgf(&mut self, words: &[&str]) -> Reply {
        let path: String = argument(words, 0)?;
        let before: usize = if words.len() > 1 { argument(words, 1)? } else { usize::MAX };
        // A lone `-` would mean standard input, where the commands come from.
        let path = Path::new(if path == "-" { "./-" } else { &path });
        let record = counterplay_files::read_bytes(path, MAX_RECORD_FILE)
            .map(|bytes| counterplay_files::recode(bytes, self.carrier.encoding()))
            .and_then(|bytes| Sgf.read(&self.board.game, &bytes).next().transpose());
        let record = record.map_err(|why| format!("cannot load file: {why}"))?;
        let record = record.ok_or("cannot load file")?;
        self.board = Board::of(&record.played, before.saturating_sub(1));
        let stated = record.tags.iter().find(|(name, _)| name == "HA");
        let stones = stated.and_then(|(_, stones)| stones.trim().parse().ok());
        self.board.handicap = stones.filter(|&stones| stones > 1).unwrap_or(0);
        Ok(String::new())
    }
}

fn handler(name: &str) -> Option<Handler> {
    COMMANDS.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, run)| run)
}

fn argument<T: FromStr>(words: &[&str], index: usize) -> Reply<T> {
    words.get(index).and_then(|word| word.parse().ok()).ok_or_else(|| SYNTAX_ERROR.into())
}

/// The first argument as a colour.
fn colour(words: &[&str]) -> Reply<Seat> {
    match argument::<String>(words, 0)?.to_ascii_lowercase().as_str() {
        "b" | "black" => Ok(Seat::FIRST),
        "w" | "white" => Ok(Seat::SECOND),
        _ => Err(SYNTAX_ERROR.into()),
    }
}

/// The protocol has whole seconds, but some controllers send fractions, or less than none.
fn seconds(words: &[&str], index: usize) -> Reply<Duration> {
    let seconds = argument::<f64>(words, index)?.clamp(0.0, f64::from(i32::MAX));
    Duration::try_from_secs_f64(seconds).map_err(|_| SYNTAX_ERROR.into())
}

fn name_or_resign(choice: Option<Move>) -> String {
    choice.map_or_else(|| "resign".to_owned(), |mv| mv.to_string())
}

fn vertices(points: &[Move]) -> String {
    points.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}
