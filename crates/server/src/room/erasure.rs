//! Taking a person out of a stored log: the one change that is ever made to past entries. Their
//! number and that of their events stay as they are, and no rules are needed.

use std::collections::HashMap;

use super::log::{Entry, Event, Header, not_found, reseat};
use super::{Activity, Occupant, Roster, json};
use crate::refusal::Outcome;
use crate::time;

pub(crate) struct StoredLog<A: Activity> {
    header: Header<A::Setup>,
    entries: Vec<Entry<A::Event>>,
    /// Who sits where in the end.
    pub(crate) roster: Roster,
    /// For the digest of each token that has held a seat, the player whose it was last.
    owners: HashMap<String, Option<String>>,
}

/// A log without a person.
pub(crate) struct Erasure {
    /// The seats that were theirs in the end.
    pub(crate) seats: Vec<usize>,
    /// The entries that change, by their numbers.
    pub(crate) changed: Vec<(i64, String)>,
    /// One more entry, from which a server that has the room in memory learns of it.
    pub(crate) added: (i64, String),
}

impl<A: Activity> StoredLog<A> {
    pub(crate) fn read(bodies: &[String]) -> Outcome<Self> {
        let (header, bodies) = bodies.split_first().ok_or_else(not_found::<A>)?;
        let header = Header::read::<A>(header)?;
        let entries = bodies.iter().map(|body| Entry::read(body)).collect::<Outcome<Vec<_>>>()?;
        let (mut roster, mut owners) = (header.roster.clone(), HashMap::new());
        owners.extend(roster.owners());
        for event in entries.iter().flat_map(|entry| &entry.events) {
            if reseat(&mut roster, event)? {
                owners.extend(roster.owners());
            }
        }
        Ok(StoredLog { header, entries, roster, owners })
    }

    /// The digests of a player's tokens.
    pub(crate) fn digests_of(&self, player: &str) -> Vec<String> {
        let own = self.owners.iter().filter(|(_, owner)| owner.as_deref() == Some(player));
        own.map(|(digest, _)| digest.clone()).collect()
    }

    /// Takes out the names, lines and keys of whoever had the tokens with these digests.
    pub(crate) fn without(mut self, digests: &[String]) -> Outcome<Erasure> {
        let is_theirs = |chair: &Occupant| digests.iter().any(|it| chair.digest() == Some(it));
        let erase = |chair: &mut Occupant| is_theirs(chair).then(|| *chair = Occupant::erased());
        let mut roster = self.header.roster.clone();
        let mut changed = Vec::new();
        if self.header.roster.chairs.iter_mut().filter_map(erase).count() > 0 {
            changed.push((0, json(&self.header)));
        }
        for (number, entry) in (1..).zip(&mut self.entries) {
            let mut is_changed = false;
            for event in &mut entry.events {
                reseat(&mut roster, event)?;
                let holds = |seat: &usize| roster.chairs.get(*seat).is_some_and(is_theirs);
                match event {
                    Event::Sat { chair, .. } if is_theirs(chair) => *chair = Occupant::erased(),
                    Event::Claimed { seats, player } if seats.iter().any(holds) => *player = None,
                    Event::Said { line, key } if holds(&line.seat) => {
                        (line.text, *key) = (String::new(), None);
                    }
                    _ => continue,
                }
                is_changed = true;
            }
            changed.extend(is_changed.then(|| (number, json(entry))));
        }
        let seats = roster.seats_where(is_theirs);
        let at = self.entries.last().map_or(self.header.at, |entry| entry.at).max(time::now());
        let last = Entry::<A::Event> { at, events: vec![Event::Erased(seats.clone())] };
        Ok(Erasure { seats, changed, added: (self.entries.len() as i64 + 1, json(&last)) })
    }
}
