//! 2048: one player slides tiles and merges equal ones, and chance adds a new one after each move.

mod board;
mod heuristic;

use std::fmt;

use counterplay_core::features::{Feature, Layout};
use counterplay_core::notation::quote;
use counterplay_core::spec::Spec;
use counterplay_core::view::{Cell, Figure, Surface, View};
use counterplay_core::{Error, Game, Result, Rng, Seat, Status, mix};

pub use board::Direction;
use board::{Board, SLIDES, Slides};
use heuristic::{HEURISTIC, Heuristic};

/// 131,072: the largest tile that sixteen cells can build.
const HIGHEST_RANK: u32 = 17;

/// The rules of 2048. Play goes on past the 2048 tile until nothing can move; the status is then
/// [`Status::Drawn`], and the payoff is the score.
#[derive(Clone, Copy)]
pub struct Twenty48 {
    slides: &'static Slides,
    heuristic: &'static Heuristic,
}

/// The tiles and the score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    board: Board,
    score: u32,
    /// The tiles that chance adds before the player moves.
    due: u8,
}

/// A move of the player or of chance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// The player pushes all tiles.
    Slide(Direction),
    /// A 2 appears on this cell, counted row by row from 0 at the top left.
    Two(u8),
    /// A 4 appears.
    Four(u8),
}

impl State {
    /// The tiles' values row by row from the top, with 0 for an empty cell.
    pub fn tiles(&self) -> [u32; 16] {
        std::array::from_fn(|cell| (1 << self.board.rank(cell)) & !1)
    }

    /// The sum of all tiles made by merging.
    pub fn score(&self) -> u32 {
        self.score
    }
}

impl Twenty48 {
    /// The game.
    pub fn new() -> Self {
        Self { slides: &SLIDES, heuristic: &HEURISTIC }
    }

    /// The game for the spec `2048`, which has no keys.
    pub fn from_spec(_: &mut Spec) -> Result<Self> {
        Ok(Self::new())
    }
}

impl Default for Twenty48 {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Twenty48 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Twenty48")
    }
}

impl Game for Twenty48 {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        State { board: Board::default(), score: 0, due: 2 }
    }

    #[inline(always)]
    fn status(&self, state: &State) -> Status {
        if state.due > 0 {
            Status::Chance
        } else if state.board.is_stuck() {
            Status::Drawn
        } else {
            Status::Turn(Seat::FIRST)
        }
    }

    #[inline(always)]
    fn moves(&self, state: &State, out: &mut Vec<Move>) {
        if state.due == 0 {
            for direction in Direction::ALL {
                if state.board.can_slide(direction) {
                    out.push(Move::Slide(direction));
                }
            }
            return;
        }
        let mut empty = state.board.empty_cells();
        while empty != 0 {
            let cell = empty.trailing_zeros() as u8 / 4;
            out.extend([Move::Two(cell), Move::Four(cell)]);
            empty &= empty - 1;
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, mv: Move) {
        match mv {
            Move::Slide(direction) => {
                let (board, points) = state.board.slid(direction, self.slides);
                *state = State { board, score: state.score + points, due: 1 };
            }
            Move::Two(cell) | Move::Four(cell) => {
                state.board.place(usize::from(cell), 1 + u8::from(matches!(mv, Move::Four(_))));
                state.due -= 1;
            }
        }
    }

    #[inline(always)]
    fn seats(&self) -> usize {
        1
    }

    #[inline(always)]
    fn odds(&self, _: &State, mv: Move) -> f64 {
        if matches!(mv, Move::Four(_)) { 1.0 } else { 9.0 }
    }

    #[inline(always)]
    fn payoff(&self, state: &State, _: Seat) -> f64 {
        f64::from(state.score)
    }

    #[inline(always)]
    fn key(&self, state: &State) -> u64 {
        let (low, high) = state.board.words();
        let rest = u64::from(state.score) << 2 | u64::from(state.due);
        mix(low ^ mix(rest ^ high.wrapping_mul(mix(0))))
    }

    #[inline(always)]
    fn chance_move(&self, state: &State, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        let mut empty = state.board.empty_cells();
        for _ in 0..rng.below(empty.count_ones() as usize) {
            empty &= empty - 1;
        }
        let cell = empty.trailing_zeros() as u8 / 4;
        if rng.below(10) == 0 { Move::Four(cell) } else { Move::Two(cell) }
    }

    #[inline(always)]
    fn estimate(&self, state: &State, _: Seat) -> Option<i32> {
        Some((state.score / 2) as i32 + self.heuristic.points_to_come(state.board) as i32 / 2)
    }

    #[inline(always)]
    fn expected_payoff(&self, state: &State, _: Seat) -> Option<f64> {
        Some(f64::from(state.score) + f64::from(self.heuristic.points_to_come(state.board)))
    }

    #[inline(always)]
    fn payoff_so_far(&self, state: &State, _: Seat) -> f64 {
        f64::from(state.score)
    }

    /// The four 6-tuples of Yeh, Wu and others (2016). The 4-tuples within them add nothing that
    /// those cannot say, but are learned much sooner (Jaśkowski's redundant encoding).
    fn feature_layout(&self) -> Option<Layout> {
        let large =
            [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 2, 4, 5, 6], [4, 5, 6, 8, 9, 10]];
        let small = [[0, 1, 2, 3], [4, 5, 6, 7], [0, 1, 4, 5], [1, 2, 5, 6], [5, 6, 9, 10]];
        let tuples = large.map(Vec::from).into_iter().chain(small.map(Vec::from));
        Some(Layout::new([Feature::Kind(16); 16]).with_grid_symmetries(4, 4).with_tuples(tuples))
    }

    #[inline(always)]
    fn features(&self, state: &State, out: &mut [u8]) -> Seat {
        let spread = |half: u32| {
            let word = (u64::from(half) | u64::from(half) << 16) & 0x0000_FFFF_0000_FFFF;
            let word = (word | word << 8) & 0x00FF_00FF_00FF_00FF;
            ((word | word << 4) & 0x0F0F_0F0F_0F0F_0F0F).to_le_bytes()
        };
        let ranks = state.board.capped();
        out[..8].copy_from_slice(&spread(ranks as u32));
        out[8..16].copy_from_slice(&spread((ranks >> 32) as u32));
        Seat::FIRST
    }

    fn move_name(&self, _: &State, mv: Move) -> String {
        let square = |cell: u8| format!("{}{}", char::from(b'a' + cell % 4), 4 - cell / 4);
        match mv {
            Move::Slide(direction) => format!("{direction:?}").to_lowercase(),
            Move::Two(cell) => format!("2@{}", square(cell)),
            Move::Four(cell) => format!("4@{}", square(cell)),
        }
    }

    fn position_text(&self, state: &State) -> Option<String> {
        Some(state.tiles().map(|tile| tile.to_string()).join(","))
    }

    /// The score starts from 0, and the player is to move unless the board is empty.
    fn parse_position(&self, text: &str) -> Result<State> {
        let tiles = text.split(is_separator).filter(|tile| !tile.is_empty());
        let count = tiles.clone().count();
        if count != 16 {
            return Err(Error::bad_position(format!(
                "a position is 16 tile values with commas between them, rows from the top and 0 \
                 for an empty cell; {} has {count}",
                quote(text)
            )));
        }
        let mut board = Board::default();
        for (cell, tile) in tiles.enumerate() {
            board.place(cell, rank_of(tile).map_err(|e| e.at(format_args!("cell {}", cell + 1)))?);
        }
        Ok(State { board, score: 0, due: if board == Board::default() { 2 } else { 0 } })
    }

    fn position_in_line<'a>(&self, line: &'a str) -> &'a str {
        let mut tiles = 0;
        let pieces = line.split_inclusive(is_separator).take_while(|piece| {
            tiles += usize::from(!piece.starts_with(is_separator));
            tiles <= 16
        });
        line[..pieces.map(str::len).sum()].trim_matches(is_separator)
    }

    fn view(&self, state: &State, _: Option<Seat>) -> Option<View> {
        let tiles = state.tiles();
        let view = View::grid(Surface::Grid, 4, 4, |column, row| match tiles[4 * row + column] {
            0 => Cell::empty(),
            tile => Cell::neutral(Figure::Number(tile)),
        });
        Some(view.with_coordinates().with_note(format!("Score {}", state.score)))
    }
}

fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '/') || c.is_whitespace()
}

fn rank_of(tile: &str) -> Result<u8> {
    match tile.parse::<u32>() {
        Ok(0) => Ok(0),
        Ok(value) if value.is_power_of_two() && (1..=HIGHEST_RANK).contains(&value.ilog2()) => {
            Ok(value.ilog2() as u8)
        }
        _ => Err(Error::bad_position(format!(
            "{} is not a tile; write 0, or a power of two from 2 to {}",
            quote(tile),
            1 << HIGHEST_RANK
        ))),
    }
}
