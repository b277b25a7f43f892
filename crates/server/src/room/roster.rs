//! Who sits where.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::chat::plain_text;
use crate::protocol::Join;
use crate::refusal::{Code, Outcome};
use crate::secret::digest;

const LONGEST_NAME: usize = 40;
const MOST_CHANGES: usize = 200;
const SHORTEST_KEY: usize = 16;
pub(crate) const ERASED_NAME: &str = "Deleted player";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Occupant {
    Open,
    Bot(String),
    /// Taken by whoever has the token with this digest. One token may hold several seats.
    Client {
        name: String,
        digest: String,
        /// The digest of a player's key, which holds the seat too.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        player: Option<String>,
    },
}

impl Occupant {
    /// No token has an empty digest.
    pub(super) fn erased() -> Occupant {
        Occupant::Client { name: ERASED_NAME.to_owned(), digest: String::new(), player: None }
    }

    /// Present if somebody holds the seat.
    pub(crate) fn digest(&self) -> Option<&String> {
        match self {
            Occupant::Client { digest, .. } if !digest.is_empty() => Some(digest),
            _ => None,
        }
    }

    pub(crate) fn player(&self) -> Option<&String> {
        if let Occupant::Client { player, .. } = self { player.as_ref() } else { None }
    }

    fn is_held_by(&self, digest: &String) -> bool {
        self.digest() == Some(digest) || self.player() == Some(digest)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Roster {
    pub(crate) chairs: Vec<Occupant>,
    /// The digest of the secret that a private room asks of those who would sit.
    invitation: Option<String>,
    /// The seat that was taken first.
    #[serde(skip)]
    pub(crate) host: Option<usize>,
    /// The occupants who have left, or whose seats have gone to another player.
    #[serde(skip)]
    former: Vec<Occupant>,
}

impl Roster {
    pub(crate) fn new(chairs: Vec<Occupant>, invitation: Option<&str>) -> Roster {
        Roster { chairs, invitation: invitation.map(digest), host: None, former: Vec::new() }
    }

    pub(crate) fn is_private(&self) -> bool {
        self.invitation.is_some()
    }

    pub(crate) fn is_full(&self) -> bool {
        !self.chairs.contains(&Occupant::Open)
    }

    pub(crate) fn bot(&self, seat: usize) -> Option<&str> {
        match self.chairs.get(seat)? {
            Occupant::Bot(spec) => Some(spec),
            _ => None,
        }
    }

    pub(crate) fn name(&self, seat: usize) -> Option<&str> {
        match self.chairs.get(seat)? {
            Occupant::Client { name, .. } | Occupant::Bot(name) => Some(name),
            Occupant::Open => None,
        }
    }

    /// Whether `seats` are all the seats but the bots'.
    pub(crate) fn is_covered_by(&self, seats: &[usize]) -> bool {
        (0..self.chairs.len()).all(|seat| seats.contains(&seat) || self.bot(seat).is_some())
    }

    /// The seats whose token holds another too.
    pub(crate) fn shared_seats(&self) -> Vec<usize> {
        let digests = self.chairs.iter().map(Occupant::digest);
        let is_shared = |one| digests.clone().filter(|other| *other == Some(one)).count() > 1;
        let seats = digests.clone().enumerate();
        seats.filter_map(|(seat, digest)| is_shared(digest?).then_some(seat)).collect()
    }

    pub(crate) fn seats_where(&self, fits: impl Fn(&Occupant) -> bool) -> Vec<usize> {
        (0..self.chairs.len()).filter(|&seat| fits(&self.chairs[seat])).collect()
    }

    /// The seats that a token or a player's key holds: at least one.
    pub(crate) fn seats_of(&self, token: &str) -> Outcome<Vec<usize>> {
        let given = digest(token);
        let seats = self.seats_where(|chair| chair.is_held_by(&given));
        if seats.is_empty() {
            return Err(Code::BadToken.because("that token holds no seat here"));
        }
        Ok(seats)
    }

    pub(super) fn has_left(&self, token: &str) -> bool {
        let given = digest(token);
        let sits = |chairs: &[Occupant]| chairs.iter().any(|chair| chair.is_held_by(&given));
        sits(&self.former) && !sits(&self.chairs)
    }

    /// Each player who has sat here, with the seats that are theirs now.
    pub(super) fn players(&self) -> BTreeMap<String, Vec<usize>> {
        let players = self.chairs.iter().chain(&self.former).filter_map(Occupant::player);
        let seats = |player| self.seats_where(|chair| chair.player() == Some(player));
        players.map(|player| (player.clone(), seats(player))).collect()
    }

    /// The digest of each seat's token, and the player whose it is.
    pub(super) fn owners(&self) -> impl Iterator<Item = (String, Option<String>)> {
        let owner = |chair: &Occupant| Some((chair.digest()?.clone(), chair.player().cloned()));
        self.chairs.iter().filter_map(owner)
    }

    /// These three give nothing if there is no such seat.
    pub(super) fn seat(&mut self, seat: usize, chair: Occupant) -> Option<()> {
        *self.chairs.get_mut(seat)? = chair;
        self.host.get_or_insert(seat);
        Some(())
    }

    pub(super) fn vacate(&mut self, seat: usize) -> Option<()> {
        self.former.push(std::mem::replace(self.chairs.get_mut(seat)?, Occupant::Open));
        Some(())
    }

    pub(super) fn claim(&mut self, seat: usize, owner: &Option<String>) -> Option<()> {
        self.former.push(self.chairs.get(seat)?.clone());
        if let Occupant::Client { player, .. } = &mut self.chairs[seat] {
            player.clone_from(owner);
        }
        Some(())
    }

    /// Refuses one more change of hands, so that no log grows without end.
    pub(super) fn require_room_for_change(&self) -> Outcome<()> {
        let why = || format!("a match's seats change hands at most {MOST_CHANGES} times");
        (self.former.len() < MOST_CHANGES).then_some(()).ok_or_else(|| Code::TooMany.because(why()))
    }

    /// The same seats for another room, each occupant one further on.
    pub(crate) fn rotated(&self) -> Roster {
        let mut chairs = self.chairs.clone();
        chairs.rotate_right(1);
        Roster { invitation: self.invitation.clone(), ..Roster::new(chairs, None) }
    }

    /// The seat that a request gets and its new occupant; nothing if it was granted before.
    pub(super) fn consider(&self, token: &str, join: &Join) -> Outcome<Option<(usize, Occupant)>> {
        let name = plain_text("a name", &join.name, LONGEST_NAME)?;
        let player = join.player.as_deref().map(player_of).transpose()?;
        let held = self.seats_of(token).unwrap_or_default();
        if join.seat.map_or(!held.is_empty(), |seat| held.contains(&seat)) {
            return Ok(None);
        }
        if self.is_private() && self.invitation != join.invitation.as_deref().map(digest) {
            return Err(
                Code::Forbidden.because("this match is private: joining takes its invitation")
            );
        }
        let first_open = self.chairs.iter().position(|chair| *chair == Occupant::Open);
        let full = || Code::SeatTaken.because("every seat is taken");
        let seat = join.seat.or(first_open).ok_or_else(full)?;
        match self.chairs.get(seat) {
            Some(Occupant::Open) => {
                Ok(Some((seat, Occupant::Client { name, digest: digest(token), player })))
            }
            Some(_) => Err(Code::SeatTaken.because(format!("seat {seat} is taken"))),
            None => {
                let last = self.chairs.len() - 1;
                Err(Code::BadRequest.because(format!("the seats are 0 to {last}, not {seat}")))
            }
        }
    }
}

pub(super) fn check_key(key: &str) -> Outcome<&str> {
    let why = || format!("a key is a random secret of {SHORTEST_KEY} characters or more");
    (key.len() >= SHORTEST_KEY).then_some(key).ok_or_else(|| Code::BadRequest.because(why()))
}

/// What is stored in place of a player's key.
pub(crate) fn player_of(key: &str) -> Outcome<String> {
    check_key(key).map(digest)
}
