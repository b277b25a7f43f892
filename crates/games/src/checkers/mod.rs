//! English checkers (draughts) on the 8×8 board. Black moves first, and jumps must be taken.
//!
//! ```
//! use counterplay_core::Match;
//! use counterplay_games::checkers::Checkers;
//!
//! let mut game = Match::new(Checkers::new());
//! game.play_list("11-15 22-18")?;
//! assert_eq!(game.line_names(&game.legal_moves()), ["15x22"]);
//! # Ok::<(), counterplay_core::Error>(())
//! ```

mod board;
mod evaluation;
mod moves;
mod notation;
mod pdn;
mod variants;

use counterplay_core::spec::Spec;
use counterplay_core::view::{Cell, Figure, Side, Surface, Tint, View};
use counterplay_core::{Game, Repetition, Result, Seat, Status, mix};

pub use board::Position;
pub use moves::Move;
pub use pdn::Pdn;

use self::board::{QUIET_PLIES, bit_at, coordinates, crowning_row, number_of, set_of_range};
use crate::bits::count;

/// The rules of English checkers.
#[derive(Clone, Copy, Debug, Default)]
pub struct Checkers {
    ignores_draws: bool,
}

impl Checkers {
    /// The game, which is drawn when a position stands for the third time, and after 40 moves each
    /// without a capture or a man's move.
    pub fn new() -> Self {
        Self::default()
    }

    /// The game that only a win can end, for records in which nobody claimed a draw.
    #[must_use]
    pub fn without_draws(self) -> Self {
        Self { ignores_draws: true }
    }

    /// The game for a spec, whose key `draws` is `claimed` or `ignored`.
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        Ok(Self { ignores_draws: spec.choice("draws", &[("claimed", false), ("ignored", true)])? })
    }

    /// The spec that [`from_spec`](Self::from_spec) reads as these rules.
    pub fn spec(&self) -> String {
        if self.ignores_draws { "checkers:draws=ignored" } else { "checkers" }.to_owned()
    }
}

impl Game for Checkers {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        let sides = [set_of_range(1, 12), set_of_range(21, 32)];
        Position { sides, kings: 0, mover: Seat::FIRST, quiet_plies: 0 }
    }

    #[inline(always)]
    fn status(&self, state: &Position) -> Status {
        if !moves::can_move(state) {
            Status::Won(state.mover.other())
        } else if state.quiet_plies >= QUIET_PLIES && !self.ignores_draws {
            Status::Drawn
        } else {
            Status::Turn(state.mover)
        }
    }

    #[inline(always)]
    fn moves(&self, state: &Position, out: &mut Vec<Move>) {
        moves::list(state, out);
    }

    #[inline(always)]
    fn play(&self, state: &mut Position, mv: Move) {
        let (from, to) = (1 << mv.from(), 1 << mv.to());
        let ends_as_king = if state.moves_a_man(mv) { to & crowning_row(state.mover) } else { to };
        let quiet_plies = (state.quiet_plies + 1).min(QUIET_PLIES);
        state.quiet_plies =
            if self.irreversible(state, mv) || self.ignores_draws { 0 } else { quiet_plies };
        state.kings = state.kings & !(from | mv.captured()) | ends_as_king;
        let changes = [from ^ to, mv.captured()];
        let black_moves = state.mover == Seat::FIRST;
        state.sides[0] ^= if black_moves { changes[0] } else { changes[1] };
        state.sides[1] ^= if black_moves { changes[1] } else { changes[0] };
        state.mover = state.mover.other();
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    #[inline(always)]
    fn repetition(&self) -> Repetition {
        if self.ignores_draws { Repetition::Allowed } else { Repetition::Draw(3) }
    }

    #[inline(always)]
    fn repetition_key(&self, state: &Position) -> u64 {
        // The three sets have 35 bits each, so the kings are split over the two spare ends.
        let first = state.sides[0] | state.kings << 35;
        let second = state.sides[1] | state.kings >> 29 << 35 | (state.mover.index() as u64) << 63;
        mix(mix(first) ^ second)
    }

    #[inline(always)]
    fn continuations(&self, state: &Position, out: &mut Vec<Move>) {
        moves::list(state, out);
    }

    #[inline(always)]
    fn count_continuations(&self, state: &Position) -> Option<usize> {
        let [a, b, c, d] = moves::step_targets(state, state.mover);
        (!self.in_danger(state)).then_some((count(a) + count(b) + count(c) + count(d)) as usize)
    }

    /// A win may be out of reach when a draw by the move count is near, so the count is part of
    /// the key.
    #[inline(always)]
    fn key(&self, state: &Position) -> u64 {
        self.repetition_key(state) ^ mix(state.quiet_plies.into())
    }

    #[inline(always)]
    fn priority(&self, state: &Position, mv: Move) -> i32 {
        2 * count(mv.captured()) + count(mv.captured() & state.kings) + i32::from(state.crowns(mv))
    }

    #[inline(always)]
    fn slot(&self, _: &Position, mv: Move) -> usize {
        (35 * mv.from() + mv.to()) as usize
    }

    #[inline(always)]
    fn irreversible(&self, state: &Position, mv: Move) -> bool {
        mv.captured() != 0 || state.moves_a_man(mv)
    }

    #[inline(always)]
    fn estimate(&self, state: &Position, seat: Seat) -> Option<i32> {
        let points = evaluation::estimate(state);
        Some(if seat == Seat::FIRST { points } else { -points })
    }

    fn measure_names(&self) -> Vec<String> {
        ["pieces", "kings", "advance", "back_row", "centre", "mobility", "threats"]
            .map(String::from)
            .into()
    }

    fn measures(&self, state: &Position, seat: Seat, out: &mut [i32]) {
        out[..7].copy_from_slice(&evaluation::measures(state, seat));
    }

    #[inline(always)]
    fn noisy_moves(&self, state: &Position, out: &mut Vec<Move>) {
        moves::list_noisy(state, out);
    }

    #[inline(always)]
    fn is_noisy(&self, state: &Position, mv: Move) -> bool {
        mv.captured() != 0 || state.crowns(mv)
    }

    #[inline(always)]
    fn in_danger(&self, state: &Position) -> bool {
        moves::jumpers(state, state.mover) != 0
    }

    fn parse_move(&self, state: &Position, text: &str) -> Result<Move> {
        notation::parse_move(state, text)
    }

    fn position_text(&self, state: &Position) -> Option<String> {
        Some(notation::fen(state))
    }

    fn parse_position(&self, text: &str) -> Result<Position> {
        notation::parse_fen(text)
    }

    fn position_in_line<'a>(&self, line: &'a str) -> &'a str {
        notation::fen_in_line(line)
    }

    fn view(&self, state: &Position, seat: Option<Seat>) -> Option<View> {
        let cell = |column: usize, row: usize| {
            let at = as_seen_by(seat, 8 * row + column) as u32;
            let Some(bit) = bit_at(at % 8, at / 8) else { return Cell::empty() };
            let figure = if state.kings >> bit & 1 == 1 { Figure::Crowned } else { Figure::Disc };
            let owner = Seat::all(2).find(|&owner| state.side(owner) >> bit & 1 == 1);
            let cell = owner.map_or_else(Cell::empty, |owner| Cell::piece(owner, figure));
            cell.with_label(number_of(bit))
        };
        let [black, white] = state.sides.map(count);
        let view = View::grid(Surface::Checkered, 8, 8, cell)
            .with_note(format!("Black {black}, White {white}"));
        Some(match (QUIET_PLIES - state.quiet_plies).div_ceil(2) {
            left @ 1..=20 => view.with_note(format!("Moves left before a draw: {left}")),
            _ => view,
        })
    }

    fn clicks(&self, _: &Position, seat: Option<Seat>, mv: Move) -> Vec<usize> {
        let cell = |(column, row): (u32, u32)| as_seen_by(seat, (8 * row + column) as usize);
        mv.path().into_iter().map(coordinates).map(cell).collect()
    }

    fn side(&self, seat: Seat) -> Side {
        match seat {
            Seat::FIRST => Side::new("Black", Tint::Black),
            _ => Side::new("White", Tint::White),
        }
    }
}

impl Checkers {
    #[doc(hidden)]
    pub fn result_reason(&self, state: &Position) -> String {
        let name = self.side(state.mover).name;
        match (state.side(state.mover), moves::can_move(state)) {
            (0, _) => format!("{name} has no pieces left"),
            (_, false) => format!("{name} cannot move"),
            _ => format!("{} moves each without a capture or a man's move", QUIET_PLIES / 2),
        }
    }
}

/// Turns a cell of the usual diagram round for Black, who sits at its top, or back again.
fn as_seen_by(seat: Option<Seat>, cell: usize) -> usize {
    if seat == Some(Seat::FIRST) { 63 - cell } else { cell }
}
