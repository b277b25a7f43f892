//! A person's turn: reading a move or a command.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::time::Duration;

use counterplay::notation::{list, not_legal, printable};
use counterplay::players::Perspective;
use counterplay::search::Score;
use counterplay::{AnyMatch, Error, ErrorKind, Limits, Result, Seat};
use serde_json::json;

use super::saves;
use super::session::{Ending, Session, think};
use crate::console::{BAD, BOLD, DIM};
use crate::progress::Progress;
use crate::{input, interrupt, verdicts, words};

/// The prompt lists the legal moves while they fit in this many characters.
const SHORT_LIST: usize = 40;
const WHY_TIME: Duration = Duration::from_millis(1_500);
const HELP: &str = "\
  a move         play it
  moves          list the legal moves
  hint           ask the computer for a move
  why [MOVE]     see what each move is worth, and what is wrong with yours
  undo           take back your last move, and the replies to it (not if there are secrets)
  board          draw the board again
  save [FILE]    save the game
  resume FILE    leave this game for a saved one
  resign         give up
  quit           leave; an unfinished game is saved
  Ctrl-C         make a thinking machine move now; at the prompt, quit";

impl<'a> Session<'a> {
    /// Reads and obeys one line. A mistake in it is reported, and the turn stays.
    pub(super) fn ask(&mut self, seat: Seat) -> Result<Option<Ending<'a>>> {
        if !self.hand_over(seat)? {
            return Ok(Some(Ending::Left));
        }
        self.show()?;
        self.prompt(seat)?;
        let Some(line) = self.read_line()? else { return Ok(Some(Ending::Left)) };
        line.and_then(|line| self.obey(seat, line.trim()))
            .or_else(|error| self.complain(&error).map(|()| None))
    }

    /// What a person types, unless the input has ended.
    pub(super) fn read_line(&self) -> Result<Option<Result<String>>> {
        let Some(line) = input::read_line(self.console.encoding)? else {
            self.console.line("")?;
            return Ok(None);
        };
        if !io::stdin().is_terminal() {
            self.console.line(printable(line.as_deref().unwrap_or_default()))?;
        }
        Ok(Some(line))
    }

    pub(super) fn complain(&self, error: &Error) -> Result<()> {
        let event = json!({"event": "error", "error": error.to_string()});
        self.console.tell(&event, format_args!("{} {error}", self.console.paint(BAD, "!")))
    }

    fn prompt(&self, seat: Seat) -> Result<()> {
        let Perspective { legal_moves: moves, position, .. } = self.game.perspective(Some(seat));
        let to_move = seat.index();
        let event =
            json!({"event": "turn", "to_move": to_move, "moves": moves, "position": position});
        self.console.json(&event)?;
        let choices = match words::moves(&moves) {
            all if all.len() <= SHORT_LIST || moves.len() == 1 => all,
            _ => format!("such as {}", words::moves(&moves[moves.len() / 2..][..1])),
        };
        let choices = self.console.paint(DIM, format_args!("[{choices}]"));
        self.console.text(format_args!("{} to move {choices}> ", self.name(seat)))
    }

    fn obey(&mut self, seat: Seat, line: &str) -> Result<Option<Ending<'a>>> {
        // A game may have a move that is spelled like a command, and the move comes first.
        let refusal = match self.make_move(line, None) {
            Err(error) if error.kind() == ErrorKind::IllegalMove => error,
            played => return played.map(|()| None),
        };
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        match (word.to_lowercase().as_str(), rest.trim().trim_matches(['"', '\''])) {
            ("", _) => {}
            ("quit" | "exit" | "q", "") => return Ok(Some(Ending::Left)),
            ("resume" | "load", file) => return self.resume(file).map(Some),
            ("help" | "?", _) => {
                self.console
                    .tell(&json!({"event": "help", "text": HELP}), format_args!("  {HELP}"))?;
            }
            ("moves", "") => self.console.line(words::moves(&self.game.legal_moves()))?,
            ("board", "") => self.stale = true,
            ("hint", "") => self.hint()?,
            ("why", idea) => self.why(idea)?,
            ("undo" | "u", "") => self.undo()?,
            ("save", "") => self.storage.save_as(&self.record(), None)?,
            ("save", file) => self.storage.save_as(&self.record(), Some(expand_home(file)))?,
            ("resign", "") => {
                self.resigned = Some(seat);
                self.changed()?;
            }
            _ => {
                // The rules' own reason for refusing a move may depend on a secret.
                let fair = || self.as_known()?.play(line);
                let refusal = match self.game.has_secrets() {
                    true => fair().err().unwrap_or_else(|| not_legal(line)),
                    false => refusal,
                };
                return Err(Error::illegal_move(format!("{refusal} (or type help)")));
            }
        }
        Ok(None)
    }

    /// The game, with all that the mover does not know made up.
    fn as_known(&self) -> Result<AnyMatch> {
        match self.game.has_secrets() {
            true => self.game.imagined(self.game.status().mover(), 0),
            false => Ok(self.game.fork()),
        }
    }

    fn hint(&mut self) -> Result<()> {
        if self.has_curtain() {
            // It must forget the cards of whoever asked last.
            self.adviser.new_game(self.adviser_seed)?;
        }
        let report = think(&mut *self.adviser, &self.game, "Thinking".to_owned(), self.args);
        interrupt::reset();
        let report = report?.ok_or_else(|| Error::unsupported("the adviser would resign"))?;
        self.console.note_budget(&self.args.hint, &report);
        let best = self.console.paint(BOLD, printable(&report.best));
        let score = match report.score {
            Score::Unknown => String::new(),
            score => format!(" ({})", self.game.score_text(score)),
        };
        self.console.tell(
            &json!({"event": "hint", "best": report.best}),
            format_args!("Hint: {best}{score}"),
        )
    }

    /// Values every move, and judges `idea`, or the best move if there is none.
    fn why(&self, idea: &str) -> Result<()> {
        let idea = idea.strip_prefix("not ").unwrap_or(idea);
        let known = self.as_known()?;
        let idea = (!idea.is_empty()).then(|| known.fork().play(idea)).transpose()?;
        let limits = Limits::none().with_time(WHY_TIME).with_cancel(interrupt::token());
        let progress = Progress::new("Thinking");
        let all = known.appraise(&progress.watch(&limits));
        drop(progress);
        interrupt::reset();
        let all = all?;
        let chosen = all.iter().find(|each| idea.as_ref() == each.line.first()).unwrap_or(&all[0]);
        let moves: Vec<_> = all.iter().map(verdicts::to_json).collect();
        let event = json!({"event": "why", "moves": moves, "asked": verdicts::to_json(chosen)});
        let table = verdicts::table(&self.game, &all, self.console);
        self.console.tell(
            &event,
            format_args!(
                "{table}\n{}",
                verdicts::judgement(&self.game, chosen, &all, self.console)
            ),
        )
    }

    /// Goes back to the latest turn of a person.
    fn undo(&mut self) -> Result<()> {
        if self.game.has_secrets() {
            let why = "what a move has shown cannot be taken back";
            return Err(Error::unsupported(format!("a game with secrets has no undo: {why}")));
        }
        let (mut earlier, mut undone) = (self.game.fork(), Vec::new());
        loop {
            let none = || Error::unsupported("there is no move of yours to take back");
            undone.push(earlier.undo().ok_or_else(none)?);
            if earlier.status().mover().is_some_and(|seat| self.is_person(seat)) {
                break;
            }
        }
        undone.reverse();
        (self.game, self.last) = (earlier, Default::default());
        self.changed()?;
        let event = json!({"event": "undo", "ply": self.game.ply()});
        self.console.tell(&event, format_args!("Took back {}", printable(&list(&undone))))
    }

    fn resume(&self, file: &str) -> Result<Ending<'a>> {
        if file.is_empty() || file == "-" {
            return Err(Error::bad_file("name the file: resume FILE"));
        }
        let path = expand_home(file);
        let record = saves::resume(self.registry, Some(&self.game), &path, self.console)?;
        let mut session = Session::new(self.args, record, self.registry, self.console)?;
        session.storage.keep_in(&session.record(), Some(&path), None)?;
        Ok(Ending::Resumed(Box::new(session)))
    }
}

/// No shell stands between the prompt and us to turn `~` into the home folder.
fn expand_home(file: &str) -> PathBuf {
    let in_home = file.strip_prefix("~/").and_then(|rest| Some(std::env::home_dir()?.join(rest)));
    in_home.unwrap_or_else(|| Path::new(file).to_owned())
}
