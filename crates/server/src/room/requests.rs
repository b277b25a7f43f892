//! What a client does in a room of any kind, whether by HTTP or on a socket.

use std::sync::Arc;

use super::roster::{check_key, player_of};
use super::{Activity, Request, Room, RoomGuard};
use crate::protocol::{Join, Say, Seated};
use crate::refusal::Outcome;
use crate::secret;

impl<A: Activity> Room<A> {
    pub(crate) async fn join(self: &Arc<Self>, join: Join) -> Outcome<Seated> {
        let token = match &join.key {
            None => secret::token(),
            Some(key) => secret::digest(&format!("{} {}", self.id(), check_key(key)?)),
        };
        let seat = join.seat;
        let mut held = self.submit(Request::Sit(token.clone(), join)).await?;
        let seats = held.roster.seats_of(&token)?;
        held.note_request(&seats);
        Ok(Seated { seat: seat.unwrap_or(seats[0]), token })
    }

    /// Makes a token's seats those of the player with this key.
    pub(crate) async fn claim(self: &Arc<Self>, token: &str, key: &str) -> Outcome<RoomGuard<A>> {
        self.submit(Request::Claim(token.to_owned(), player_of(key)?)).await
    }

    pub(crate) async fn say(self: &Arc<Self>, token: &str, say: Say) -> Outcome<RoomGuard<A>> {
        self.submit(Request::Say(token.to_owned(), say)).await
    }

    pub(crate) async fn act(
        self: &Arc<Self>,
        token: &str,
        command: A::Command,
    ) -> Outcome<RoomGuard<A>> {
        self.submit(Request::Act(token.to_owned(), command)).await
    }
}
