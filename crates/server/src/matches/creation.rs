//! Opening matches and rematches.

use std::sync::Arc;

use counterplay_core::catch_failure;
use counterplay_players::AnyMatch;

use super::bots::STAND_IN;
use super::editions::Edition;
use super::timing::usual_grace;
use super::{Command, Match, Setup, validate};
use crate::protocol::{Created, NewMatch};
use crate::refusal::{Code, Outcome};
use crate::room::{Header, Occupant, Room, RoomGuard, RoomManager, Roster};
use crate::secret;

pub(crate) async fn create(rooms: &RoomManager<Match>, request: NewMatch) -> Outcome<Created> {
    let mut game = rooms.context.begin(&request.game)?;
    if let Some(text) = &request.position {
        game = catch_failure(|| game.at_position(text)).map_err(|error| error.at("position"))?;
    }
    if game.has_secrets() && request.position.is_some() {
        let why = "position: this game has secrets, which whoever set it up would know";
        return Err(Code::BadRequest.because(why));
    } else if game.status().is_over() {
        return Err(Code::BadRequest.because("position: the game is over there"));
    }
    request.clock.iter().try_for_each(validate::clock)?;
    let grace = request.grace_ms.unwrap_or(usual_grace(request.clock));
    validate::span("grace_ms", grace, 0)?;
    request.away_ms.map(|away| validate::span("away_ms", away, 0)).transpose()?;
    let chairs = chairs(rooms, &game, request.seats).await?;
    let (id, invitation) = (secret::room_id(&secret::token()), request.private.then(secret::token));
    let (spec, edition) = (game.spec().to_owned(), Edition::of(&game));
    let NewMatch { position, clock, away_ms: away, .. } = request;
    let terms = Setup { game: spec, position, clock, edition, grace, away };
    rooms
        .create(&id, Header::new::<Match>(terms, Roster::new(chairs, invitation.as_deref())))
        .await?;
    Ok(Created { id, invitation })
}

/// Each bot is built once, to see that it fits the game. A named one may read a file or start a
/// program for that, so it is left to the pool.
async fn chairs(
    rooms: &RoomManager<Match>,
    game: &AnyMatch,
    seats: Option<Vec<String>>,
) -> Outcome<Vec<Occupant>> {
    let Some(seats) = seats else { return Ok(vec![Occupant::Open; game.seats()]) };
    if seats.len() != game.seats() {
        let (name, count, given) = (game.spec(), game.seats(), seats.len());
        return Err(Code::BadRequest.because(format!("{name} has {count} seats, not {given}")));
    }
    let (offerings, game) = (Arc::clone(&rooms.context), game.fork());
    let is_slow = seats.iter().any(|text| offerings.is_named(text.trim()));
    let chair = move |(seat, text): (usize, &String)| match text.trim() {
        text if text.eq_ignore_ascii_case("open") => Ok(Occupant::Open),
        text => match offerings.player(&game, text) {
            Ok(_) => Ok(Occupant::Bot(text.to_owned())),
            Err(error) => Err(error.at(format_args!("seat {seat}")).into()),
        },
    };
    let all = move || seats.iter().enumerate().map(chair).collect();
    if is_slow { rooms.services.pool.run(move |_| all()).await? } else { all() }
}

/// Asks for a rematch, and opens it once all have, with each player one seat further on and a bot
/// for any who left. Its id
/// follows from this match's, so asking again finishes the job after any failure. Like any new
/// match, it has the present rules.
pub(crate) async fn rematch(
    rooms: &RoomManager<Match>,
    room: &Arc<Room<Match>>,
    token: &str,
    agree: bool,
) -> Outcome<RoomGuard<Match>> {
    let held = room.act(token, Command::WantRematch(agree)).await?;
    let this = &held.activity;
    if this.rematch.is_some() || !this.is_rematch_agreed(&held.roster) {
        return Ok(held);
    }
    let (mut terms, mut roster) = (held.terms.clone(), held.roster.clone());
    for &seat in this.departures.keys().filter(|seat| !this.offers.rematch.contains(seat)) {
        roster.chairs[seat] = Occupant::Bot(STAND_IN.to_owned());
    }
    drop(held);
    let game = rooms.context.begin(&terms.game)?;
    if game.seats() != roster.chairs.len() {
        let why = format!("the rules have changed, and {} now has other seats", terms.game);
        return Err(Code::Forbidden.because(why));
    } else if let Some(text) = &terms.position {
        catch_failure(|| game.at_position(text)).map_err(|error| error.at("position"))?;
    }
    terms.edition = Edition::of(&game);
    let id = secret::room_id(&format!("rematch {}", room.id()));
    rooms.create(&id, Header::new::<Match>(terms, roster.rotated())).await?;
    room.act(token, Command::Rematched(id)).await
}
