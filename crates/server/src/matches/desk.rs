//! Opening matches and rematches.

use std::sync::Arc;

use counterplay_players::AnyMatch;

use super::{Command, Table, Terms, start_game, vetting};
use crate::protocol::{Created, NewMatch};
use crate::refusal::{Code, Outcome};
use crate::room::{Chair, Hall, Held, Opening, Room, Roster};
use crate::secret;

pub(crate) async fn create(hall: &Hall<Table>, wish: NewMatch) -> Outcome<Created> {
    let game = start_game(&hall.context.registry, &wish.game, wish.position.as_deref())?;
    if game.status().is_over() {
        return Err(Code::BadRequest.because("position: the game is over there"));
    }
    wish.clock.iter().try_for_each(vetting::clock)?;
    let chairs = chairs(hall, &game, wish.seats).await?;
    let (id, invitation) = (secret::room_id(&secret::token()), wish.private.then(secret::token));
    let terms = Terms { game: game.spec().to_owned(), position: wish.position, clock: wish.clock };
    hall.create(&id, Opening::new::<Table>(terms, Roster::new(chairs, invitation.as_deref())))
        .await?;
    Ok(Created { id, invitation })
}

/// Each bot is built once, to see that it fits the game. A named one may read a file or start a
/// program for that, so it is left to the pool.
async fn chairs(
    hall: &Hall<Table>,
    game: &AnyMatch,
    seats: Option<Vec<String>>,
) -> Outcome<Vec<Chair>> {
    let Some(seats) = seats else { return Ok(vec![Chair::Open; game.seats()]) };
    if seats.len() != game.seats() {
        let (name, count, given) = (game.spec(), game.seats(), seats.len());
        return Err(Code::BadRequest.because(format!("{name} has {count} seats, not {given}")));
    }
    let (offer, game) = (Arc::clone(&hall.context), game.fork());
    let is_slow = seats.iter().any(|text| offer.names(game.name()).any(|name| name == text.trim()));
    let chair = move |(seat, text): (usize, &String)| match text.trim() {
        text if text.eq_ignore_ascii_case("open") => Ok(Chair::Open),
        text => match offer.player(&game, text) {
            Ok(_) => Ok(Chair::Bot(text.to_owned())),
            Err(error) => Err(error.at(format_args!("seat {seat}")).into()),
        },
    };
    let all = move || seats.iter().enumerate().map(chair).collect();
    if is_slow { hall.services.pool.run(move |_| all()).await? } else { all() }
}

/// Asks for a rematch, and opens it once all have, with each player one seat further on. Its id
/// follows from this match's, so asking again finishes the job after any failure.
pub(crate) async fn rematch(
    hall: &Hall<Table>,
    room: &Arc<Room<Table>>,
    token: &str,
) -> Outcome<Held<Table>> {
    let held = room.act(token, Command::WantRematch).await?;
    if held.activity.rematch.is_some() || !held.roster.is_covered_by(&held.activity.rematch_offers)
    {
        return Ok(held);
    }
    let (terms, mut roster) = (held.terms.clone(), held.roster.clone());
    drop(held);
    roster.chairs.rotate_right(1);
    let id = secret::room_id(&format!("rematch {}", room.id()));
    hall.create(&id, Opening::new::<Table>(terms, roster)).await?;
    room.act(token, Command::Rematched(id)).await
}
