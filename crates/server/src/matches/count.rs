//! Disputing the count that ends a game such as Go: correcting the dead stones, or playing on.
//!
//! The match is over as soon as it is counted, so a player who leaves holds nobody up. The count
//! then stands unless every person agrees to change it.

use counterplay_players::AnyMatch;

use super::commands::{Decision, MOST_UNDOS, NO_TAKING_BACK};
use super::{Event, Match};
use crate::protocol::{Count, CountedGroup, Proposal, Reason};
use crate::refusal::Code;
use crate::room::Roster;
use crate::time::{self, MINUTE, Millis};

/// For this long one player's wish is enough to play on, as the rules of Go have it. Not so with a
/// clock, on which an opponent who has left would lose.
pub(super) const RIGHT_TO_PLAY_ON: Millis = 2 * MINUTE;

impl Match {
    /// The count, for as long as it can be disputed.
    pub(super) fn count(&self) -> Option<Count> {
        let is_open = self.ending.as_ref()?.reason == Reason::Rules && self.rematch.is_none();
        let marking =
            is_open.then(|| self.as_proposed().as_ref().unwrap_or(&self.game).marking())??;
        let groups = marking.groups.into_iter().map(|group| CountedGroup {
            names: group.names,
            cells: group.cells,
            dead: group.is_dead,
        });
        let dead = self.game.marking()?.dead();
        let overruled = self.disputes > 0 && self.game.as_judged().returns() != self.game.returns();
        Some(Count { groups: groups.collect(), dead, overruled, proposal: self.proposal.clone() })
    }

    /// The game with the marking that somebody has proposed, if any has.
    pub(super) fn as_proposed(&self) -> Option<AnyMatch> {
        let (dead, mut game) = (self.proposal.as_ref()?.dead.as_ref()?, self.game.fork());
        game.mark_dead(dead).ok().map(|()| game)
    }

    /// `seats` ask for these groups to be the dead ones, or with none named to play on. To ask for
    /// the marking that stands declines or withdraws a proposal.
    pub(super) fn consider_dispute(
        &self,
        roster: &Roster,
        seats: &[usize],
        undos: u32,
        dead: Option<&[String]>,
    ) -> Decision {
        if dead.is_none() && self.game.has_secrets() {
            return Err(Code::Forbidden.because(NO_TAKING_BACK));
        } else if dead.is_none() && undos < self.undos {
            return Ok(None);
        } else if undos != self.undos {
            return Err(Code::Stale.because(format!("the match has had {} undos", self.undos)));
        } else if self.disputes + self.undos >= MOST_UNDOS {
            return Err(
                Code::TooMany.because(format!("a match allows {MOST_UNDOS} disputes and undos"))
            );
        }
        let Some(marking) = self.count().and_then(|_| self.game.marking()) else {
            return Err(Code::Forbidden.because("the match has no count that is open to dispute"));
        };
        let mut game = self.game.fork();
        dead.map(|dead| game.mark_dead(dead)).transpose()?;
        let dead = dead.and(game.marking()).map(|wanted| wanted.dead());
        if dead == Some(marking.dead()) {
            return Ok(self.proposal.as_ref().map(|_| Event::Proposed(None)));
        }
        let mut proposal = Proposal { seats: seats.to_vec(), dead };
        if let Some(same) = self.proposal.as_ref().filter(|open| open.dead == proposal.dead) {
            proposal.seats.extend(same.seats.iter().filter(|seat| !seats.contains(seat)));
        }
        let is_agreed = roster.is_covered_by(&proposal.seats);
        let is_a_right = self.clocks.is_none() && time::now() < self.counted + RIGHT_TO_PLAY_ON;
        Ok(match proposal.dead {
            Some(dead) if is_agreed => Some(Event::Marked(dead)),
            None if is_agreed || is_a_right => {
                let none = || Code::Forbidden.because("the match began too late to be taken back");
                Some(Event::Undone {
                    ply: self.ply().checked_sub(marking.plies_back).ok_or_else(none)?,
                })
            }
            _ if self.proposal.as_ref() == Some(&proposal) => None,
            _ => Some(Event::Proposed(Some(proposal))),
        })
    }
}
