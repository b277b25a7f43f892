//! Which stones are dead when a game ends: those that the opponent comes to own in most playouts.
//!
//! That is far too dear for the ends that a search imagines, which count every stone. Only a count
//! from a position that a match has really reached is judged, and only once somebody asks.

use std::sync::Arc;

use counterplay_core::abilities::{Arbiter, Group, Marking};
use counterplay_core::{Rng, Seat};

use super::board::Board;
use super::point::{self, POINTS, Point};
use super::position::Position;
use super::{Go, Move, policy, referee, score};

/// Playouts come in batches, until every chain's fate is clear.
const BATCH: usize = 32;
const MOST_BATCHES: usize = 12;
/// The share of playouts in which a dead chain dies.
const DEAD: f64 = 0.6;
/// A fate is clear this many standard errors from that share.
const CLEAR: f64 = 3.0;

impl Go {
    /// The position without the chains that die in most playouts, or that were marked dead.
    pub fn without_dead_stones(&self, position: &Position) -> Position {
        let living = match position.living {
            Some(_) if self.judges_dead_stones => self.counted(position).clone(),
            _ => self.judge(&position.board),
        };
        let counts = self.rules.counts_territory();
        let prisoners = if counts { referee::prisoners_with(position, &living) } else { [0; 2] };
        Position { prisoners, ..Position::new(living, position.mover) }
    }

    /// The stones that count.
    pub(super) fn counted<'a>(&self, position: &'a Position) -> &'a Board {
        match &position.living {
            Some(living) if self.judges_dead_stones => {
                living.get_or_init(|| self.judge(&position.board))
            }
            _ => &position.board,
        }
    }

    fn judge(&self, board: &Board) -> Board {
        let heads: Vec<Point> = point::all(self.size).filter(|&at| board.head(at) == at).collect();
        let (mut rng, mut deaths, mut played) = (Rng::new(0), [0.0; POINTS], 0.0);
        for _ in 0..MOST_BATCHES {
            let error = (DEAD * (1.0 - DEAD) * played).sqrt();
            if heads.iter().all(|&at| (deaths[at] - DEAD * played).abs() > CLEAR * error) {
                break;
            }
            for round in 0..BATCH {
                let owners = score::owners(&self.play_out(board, Seat::new(round % 2), &mut rng));
                for &at in &heads {
                    deaths[at] += f64::from(owners[at] == board.at(at).enemy());
                }
            }
            played += BATCH as f64;
        }
        without(board, heads.into_iter().filter(|&at| deaths[at] >= DEAD * played))
    }

    fn play_out(&self, board: &Board, mover: Seat, rng: &mut Rng) -> Board {
        let mut end = Position::new(board.clone(), mover);
        for _ in 0..4 * self.size * self.size {
            if end.is_over() {
                break;
            }
            end.play(policy::plausible(&end, self.shapes, rng));
        }
        end.board
    }
}

/// The board without the chains of these stones.
fn without(board: &Board, stones: impl IntoIterator<Item = Point>) -> Board {
    let mut living = board.clone();
    for at in stones {
        if !living.is_empty(at) {
            living.remove(at);
        }
    }
    living
}

impl Arbiter<Position> for Go {
    /// From the first pass on, so that a search knows what passing back would really bring.
    fn adjudicate(&self, position: &mut Position) {
        if position.passes > 0 {
            position.living.get_or_insert_default();
        }
        if self.rules.counts_territory() {
            // Playouts fill their own territory, so they must be counted by area. That exceeds the
            // territory by the stones played, of which the mover may yet get in one more.
            let [black, white] = score::stones(&position.board);
            let to_come = if position.mover == Seat::FIRST { 0.5 } else { -0.5 };
            position.area_excess = (black - white - position.prisoner_lead()) as f32 + to_come;
        }
    }

    fn marking(&self, position: &Position) -> Option<Marking> {
        let living =
            (position.is_over() && self.judges_dead_stones).then(|| self.counted(position))?;
        let group = |chain: Vec<Move>| Group {
            names: chain.iter().map(Move::to_string).collect(),
            cells: chain.iter().map(|mv| self.cell(mv.point())).collect(),
            is_dead: living.is_empty(chain[0].point()),
        };
        Some(Marking {
            groups: self.chains(position).into_iter().map(group).collect(),
            plies_back: 2,
        })
    }

    fn mark_dead(&self, position: &mut Position, names: &[String]) -> bool {
        let stone = |name: &String| {
            let mv = Move::parse(name, self.size)?;
            position.stone(mv).map(|_| mv.point())
        };
        let stones: Option<Vec<_>> = names.iter().map(stone).collect();
        let Some(stones) = stones.filter(|_| position.is_over() && self.judges_dead_stones) else {
            return false;
        };
        position.living = Some(Arc::new(without(&position.board, stones).into()));
        true
    }
}
