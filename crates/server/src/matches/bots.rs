//! A bot's turn.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use counterplay_core::catch_failure;
use counterplay_core::words::{short_of_budget, shortened};
use counterplay_players::{Answer, AnyMatch, Clock, Request};

use super::clocks::Clocks;
use super::events::Command;
use super::players::Offerings;
use crate::protocol::Play;
use crate::room::BotSearch;
use crate::time;

/// Who takes over for one who has left.
pub(super) const STAND_IN: &str = "level:3";
const LONGEST_REASON: usize = 500;

/// The player is built for this one move, so that a match costs no memory between moves and any
/// server can take it up. A bot that fails resigns, rather than block the match. Its clock
/// starts once it is built.
pub(super) fn think(
    offerings: Arc<Offerings>,
    game: AnyMatch,
    ply: usize,
    bot: String,
    clocks: Option<Clocks>,
) -> BotSearch<Command> {
    Box::new(move |limits, start_clock| {
        let clocks = clocks.map_or_else(Vec::new, |clocks| {
            let increment = time::duration(clocks.control.increment_ms);
            let left = clocks.read(&[], clocks.since()).into_iter();
            left.map(|left| Clock::new(time::duration(left), increment)).collect()
        });
        let request = Request::new(limits).with_clocks(clocks);
        let choose = || {
            let mut player = offerings.player(&game, &bot)?;
            start_clock();
            player.choose(&game, &request)
        };
        match catch_unwind(AssertUnwindSafe(|| catch_failure(choose))) {
            Ok(Ok(Answer::Move(report))) => {
                let play = Play { ply, text: report.best, hash: None, undos: None };
                let reason = report.reason.or(report.budget_reached.map(short_of_budget));
                Command::BotPlay(play, reason.map(|reason| shortened(&reason, LONGEST_REASON)))
            }
            Ok(Err(error)) => {
                log::error!("{bot} failed at {}, and resigns: {error}", game.spec());
                Command::BotFailed
            }
            _ => Command::BotFailed,
        }
    })
}
