//! What a referee does before and after play: set-up, handicap, seki and the result.

use std::cmp::Ordering;

use counterplay_core::{Error, Result, Seat};

use super::board::{Board, Colour};
use super::point::{self, Move, POINTS, point};
use super::position::Position;
use super::{Go, score};

impl Go {
    /// A position with these stones. Fails if two share a point, or if a chain has no liberty.
    pub fn set_up(&self, stones: &[(Seat, Move)], mover: Seat) -> Result<Position> {
        let mut board = Board::new(self.size);
        for &(seat, mv) in stones {
            let (at, colour) = (mv.point(), Colour::of(seat));
            if !board.is_empty(at) {
                return Err(Error::bad_position(format!("{mv} is not an empty point")));
            }
            // A legal position stays legal with stones left out, so the order does not matter.
            if !board.has_liberty(at, colour) || board.place(at, colour) > 0 {
                return Err(Error::bad_position(format!("{mv} leaves a chain with no liberty")));
            }
        }
        Ok(Position::new(board, mover))
    }

    /// The points of a fixed handicap, as GTP lays them down, if the board has room for it: from 2
    /// stones to 9 on odd sizes from 9, and to 4 on the other sizes from 7.
    pub fn handicap(&self, stones: usize) -> Option<Vec<Move>> {
        let most = match self.size {
            ..7 => 0,
            size if size == 7 || size % 2 == 0 => 4,
            _ => 9,
        };
        let low = if self.size < 13 { 2 } else { 3 };
        let (middle, high) = (self.size / 2, self.size - 1 - low);
        let corners = [(low, low), (high, high), (low, high), (high, low)];
        let flanks = [(low, middle), (high, middle), (middle, low), (middle, high)];
        let centre = (stones > 4 && stones % 2 == 1).then_some((middle, middle));
        let outer = corners.into_iter().chain(flanks).take(stones - usize::from(centre.is_some()));
        let points = outer.chain(centre).map(|(column, row)| Move::on(point(column, row)));
        (2..=most).contains(&stones).then(|| points.collect())
    }

    /// The chains on the board, each with its stones.
    pub fn chains(&self, position: &Position) -> Vec<Vec<Move>> {
        let board = &position.board;
        let heads = point::all(self.size).filter(|&at| board.head(at) == at);
        heads.map(|head| board.stones(head).map(Move::on).collect()).collect()
    }

    /// Whether a stone's chain shares a liberty with the enemy that neither side can safely fill.
    pub fn is_in_seki(&self, position: &Position, stone: Move) -> bool {
        position.stone(stone).is_some() && score::is_in_seki(&position.board, stone.point())
    }

    /// Whose each point counts as, on a board without dead stones.
    pub(super) fn owners(&self, living: &Board) -> [Colour; POINTS] {
        if self.rules.counts_territory() {
            score::owners_outside_seki(living)
        } else {
            score::owners(living)
        }
    }

    /// Each seat's points before komi: its area, or its territory and prisoners.
    pub(super) fn points(&self, position: &Position) -> [i32; 2] {
        let living = if position.is_over() { self.counted(position) } else { &position.board };
        let owners = self.owners(living);
        let (alive, prisoners) = (score::stones(living), prisoners_with(position, living));
        [0, 1].map(|seat| {
            let colour = Colour::of(Seat::new(seat));
            let area = owners.iter().filter(|&&owner| owner == colour).count() as i32;
            let territory = area - alive[seat] + i32::from(prisoners[seat]);
            if self.rules.counts_territory() { territory } else { area }
        })
    }

    /// Black's points less White's, before komi.
    #[inline(never)]
    pub(super) fn lead(&self, position: &Position) -> f64 {
        let [black, white] = self.points(position);
        f64::from(black - white)
    }

    /// The count with komi, as in `B+3.5`, `W+0.5` or `0`. Once a match has ended, its dead stones
    /// are left out; in any other position every stone counts.
    pub fn result(&self, position: &Position) -> String {
        self.result_with_handicap(position, 0)
    }

    /// The same where Black began with handicap `stones`, for which White may get
    /// [compensation](super::RuleSet::compensation).
    pub fn result_with_handicap(&self, position: &Position, stones: usize) -> String {
        let lead = self.lead(position) - self.komi - self.rules.compensation(stones) as f64;
        let lead = (lead * 1e6).round() / 1e6;
        match lead.partial_cmp(&0.0) {
            Some(Ordering::Greater) => format!("B+{lead}"),
            Some(Ordering::Less) => format!("W+{}", -lead),
            _ => "0".to_owned(),
        }
    }
}

/// Each seat's prisoners, with the opponent's stones that are missing from `living`.
pub(super) fn prisoners_with(position: &Position, living: &Board) -> [u16; 2] {
    let (all, alive) = (score::stones(&position.board), score::stones(living));
    let dead = |seat: usize| (all[seat] - alive[seat]) as u16;
    [0, 1].map(|seat| position.prisoners[seat].saturating_add(dead(1 - seat)))
}
