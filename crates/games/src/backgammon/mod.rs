//! Backgammon without the doubling cube. A move is a whole turn.
//!
//! Its view is a grid on [`Surface::Points`](counterplay_core::view::Surface::Points). The top and
//! bottom rows number the points, and the middle row parts the two halves and holds the dice. A
//! column of `Figure::Bar` is the bar, and one with no numbers is a tray. A click names a stack by
//! its outermost cell, and a move's clicks are pairs, from and to.

mod board;
mod features;
mod movegen;
mod notation;
mod view;

use counterplay_core::features::Layout;
use counterplay_core::notation::{not_legal, quote};
use counterplay_core::spec::Spec;
use counterplay_core::view::{Side, Tint, View};
use counterplay_core::{Error, Game, Result, Rng, Seat, Status};

use board::{Board, CHECKERS, OFF};
pub use board::{Move, State};

const NAMES: [&str; 2] = ["White", "Red"];
const NOT_ROLLED: [u8; 2] = [0, 0];

/// The rules of backgammon. A win pays 1, a gammon 2 and a backgammon 3.
///
/// In the opening roll the first die is the first seat's, and the higher die moves first.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Backgammon;

impl Backgammon {
    /// The game.
    pub fn new() -> Self {
        Backgammon
    }

    /// The game for the spec `backgammon`, which has no keys.
    pub fn from_spec(_: &mut Spec) -> Result<Self> {
        Ok(Backgammon)
    }

    #[doc(hidden)]
    pub fn result_reason(&self, state: &State) -> String {
        let [loser, winner] = [state.mover, state.mover.other()].map(|seat| NAMES[seat.index()]);
        match state.board.stake_lost() {
            1 => format!("{winner} has borne off every checker"),
            2 => format!("a gammon: {loser} has borne off none"),
            _ => format!("a backgammon: {loser} has borne off none, and left one behind"),
        }
    }
}

impl Game for Backgammon {
    type State = State;
    type Move = Move;

    fn start(&self) -> State {
        State {
            board: Board::start(),
            mover: Seat::FIRST,
            dice: NOT_ROLLED,
            opening: true,
            dice_given: false,
        }
    }

    #[inline(always)]
    fn status(&self, state: &State) -> Status {
        if state.board.theirs[usize::from(OFF)] == CHECKERS {
            Status::Won(state.mover.other())
        } else if state.dice == NOT_ROLLED {
            Status::Chance
        } else {
            Status::Turn(state.mover)
        }
    }

    #[inline]
    fn moves(&self, state: &State, out: &mut Vec<Move>) {
        if state.dice != NOT_ROLLED {
            return movegen::list(&state.board, state.dice[0], state.dice[1], out);
        }
        let throws = (1..=6).flat_map(|a| (1..=6).map(move |b| [a, b]));
        out.extend(
            throws.filter(|[a, b]| if state.opening { a != b } else { a >= b }).map(Move::roll),
        );
    }

    #[inline(always)]
    fn play(&self, state: &mut State, mv: Move) {
        if state.dice == NOT_ROLLED {
            let [a, b] = mv.dice();
            if state.opening && b > a {
                state.mover = Seat::SECOND;
            }
            (state.dice, state.opening) = ([a.max(b), a.min(b)], false);
        } else {
            let Board { ours, theirs } = mv.applied_to(state.board);
            state.board = Board { ours: theirs, theirs: ours };
            (state.mover, state.dice, state.dice_given) = (state.mover.other(), NOT_ROLLED, false);
        }
    }

    #[inline(always)]
    fn odds(&self, _: &State, roll: Move) -> f64 {
        if roll.dice()[0] == roll.dice()[1] { 1.0 } else { 2.0 }
    }

    #[inline]
    fn payoff(&self, state: &State, seat: Seat) -> f64 {
        f64::from(state.board.stake_lost()) * if seat == state.mover { -1.0 } else { 1.0 }
    }

    #[inline]
    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-3.0, 3.0))
    }

    #[inline]
    fn chance_move(&self, state: &State, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        loop {
            let dice = [(); 2].map(|()| 1 + rng.below(6) as u8);
            if !state.opening || dice[0] != dice[1] {
                return state.roll(dice);
            }
        }
    }

    #[inline]
    fn estimate(&self, state: &State, seat: Seat) -> Option<i32> {
        let lead = 10 * (board::pips(&state.board.theirs) - board::pips(&state.board.ours));
        Some(if seat == state.mover { lead } else { -lead })
    }

    fn feature_layout(&self) -> Option<Layout> {
        Some(features::layout())
    }

    #[inline(always)]
    fn features(&self, state: &State, out: &mut [u8]) -> Seat {
        features::features(&state.board, out);
        state.mover
    }

    fn move_name(&self, state: &State, mv: Move) -> String {
        match state.dice {
            NOT_ROLLED => format!("{}{}", mv.dice()[0], mv.dice()[1]),
            _ => notation::turn_name(state.board, mv),
        }
    }

    fn parse_move(&self, state: &State, text: &str) -> Result<Move> {
        if state.dice == NOT_ROLLED {
            return notation::parse_dice(text)
                .map(|dice| state.roll(dice))
                .ok_or_else(|| not_legal(text));
        }
        let mut legal = Vec::new();
        self.moves(state, &mut legal);
        notation::find_turn(&state.board, &legal, text)
    }

    fn position_text(&self, state: &State) -> Option<String> {
        let (id, [high, low]) = (notation::position_id(&state.board), state.dice);
        Some(if state.dice_given { format!("{id}:{high}{low}") } else { id })
    }

    /// The first seat is on roll. The dice may follow, as in `4HPwATDgc/ABMA:65`.
    fn parse_position(&self, text: &str) -> Result<State> {
        let (id, dice) = text.split_once(':').map_or((text, None), |(id, dice)| (id, Some(dice)));
        let board = notation::parse_position_id(id)?;
        let mut state = State {
            board,
            mover: Seat::FIRST,
            dice: NOT_ROLLED,
            opening: false,
            dice_given: false,
        };
        if let Some(dice) = dice {
            let refusal =
                || Error::bad_position(format!("{} is not a roll such as 65", quote(dice)));
            let roll = state.roll(notation::parse_dice(dice).ok_or_else(refusal)?);
            self.play(&mut state, roll);
            state.dice_given = true;
        }
        Ok(state)
    }

    fn view(&self, state: &State, seat: Option<Seat>) -> Option<View> {
        Some(view::view(state, seat, NAMES))
    }

    fn clicks(&self, state: &State, seat: Option<Seat>, mv: Move) -> Vec<usize> {
        let own = seat.unwrap_or(Seat::FIRST) == state.mover;
        let steps = mv.steps().filter(|_| state.dice != NOT_ROLLED);
        steps.flat_map(|step| [step.from, step.to]).map(|place| view::foot(place, own)).collect()
    }

    fn side(&self, seat: Seat) -> Side {
        let index = seat.index() % 2;
        Side::new(NAMES[index], [Tint::White, Tint::Red][index])
    }
}
