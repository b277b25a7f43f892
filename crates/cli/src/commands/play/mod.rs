//! `play`: a game at one keyboard.

mod args;
mod count;
mod curtain;
mod narration;
mod prompt;
mod saves;
mod seating;
mod session;
mod storage;

use std::time::SystemTime;

use counterplay::players::AnyRecord;
use counterplay::{Registry, Result};

use crate::console::{Console, Exit};
use crate::interrupt;
pub(crate) use args::Args;
use session::{Ending, Session};

pub(crate) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    let mut record = match (&args.resume, args.game.as_deref()) {
        (Some(path), game) => {
            let game = game.map(|spec| registry.start(spec)).transpose()?;
            saves::resume(registry, game.as_ref(), path, console)?
        }
        (None, game) => {
            AnyRecord::new(registry.start(game.unwrap_or_default())?).with_date(SystemTime::now())
        }
    };
    record.played.refuse_undeclared_secrets()?;
    record.played = args.start.apply(&record.played)?;
    let mut session = Session::new(args, record, registry, console)?;
    session.storage.keep_in(&session.record(), args.resume.as_deref(), args.save.as_deref())?;
    loop {
        let ending = play(&mut session).and_then(|ending| session.close_curtain().map(|()| ending));
        // Whatever ended the session, a failed player or a closed pipe too, the moves are kept.
        let kept =
            if session.is_over() { Ok(()) } else { session.storage.leave(&session.record()) };
        match kept.and(ending)? {
            Ending::Left => return Ok(Exit::Done),
            Ending::Resumed(other) => session = *other,
        }
    }
}

/// Plays until the game ends or the people leave.
fn play<'a>(session: &mut Session<'a>) -> Result<Ending<'a>> {
    session.welcome()?;
    if session.game.has_secrets() {
        session.narrate()?;
    }
    let interrupt = interrupt::token();
    while !session.is_over() || session.dispute()? {
        if interrupt.is_cancelled() {
            return Ok(Ending::Left);
        }
        match session.game.status().mover() {
            None => session.roll()?,
            Some(seat) if session.is_person(seat) => {
                if let Some(ending) = session.ask(seat)? {
                    return Ok(ending);
                }
            }
            Some(seat) => session.let_machine_move(seat)?,
        }
    }
    session.announce_result().map(|()| Ending::Left)
}
