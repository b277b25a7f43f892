//! Go, under Chinese, Japanese and other rules.

mod board;
mod life;
mod point;
mod policy;
mod position;
mod priors;
mod referee;
mod rule_set;
mod rules;
mod score;
mod sgf;
mod shapes;
mod tactics;
mod text;

use counterplay_core::abilities::Abilities;
use counterplay_core::notation::quote;
use counterplay_core::view::{Side, Tint, View};
use counterplay_core::{Error, Game, Repetition, Result, Rng, Seat, Status, mix};

use self::board::Board;
pub use self::point::Move;
pub use self::position::Position;
use self::rule_set::Ko;
pub use self::rule_set::RuleSet;
pub use self::rules::Go;
pub use self::sgf::Sgf;

/// Simple ko allows longer cycles, which end a game with no result when the players agree. They
/// are taken to agree when a position stands for this many times.
const CYCLES: u8 = 10;

impl Game for Go {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        Position::new(Board::new(self.size), Seat::FIRST)
    }

    #[inline(always)]
    fn status(&self, position: &Position) -> Status {
        if !position.is_over() {
            return Status::Turn(position.mover);
        }
        let lead = match position.living {
            None => f64::from(position.area_lead) - f64::from(position.area_excess),
            Some(_) => self.lead(position),
        };
        Status::by_lead(i32::from(lead > self.komi) - i32::from(lead < self.komi))
    }

    fn moves(&self, position: &Position, out: &mut Vec<Move>) {
        let legal = |&at: &usize| position.board.is_empty(at) && position.allows(at);
        point::all(self.size).filter(legal).for_each(|at| out.push(Move::on(at)));
        if self.rules.allows_suicide() {
            let dies = |&at: &usize| position.board.is_empty(at) && position.is_group_suicide(at);
            out.extend(point::all(self.size).filter(dies).map(Move::on));
        }
        out.push(Move::PASS);
    }

    #[inline(always)]
    fn play(&self, position: &mut Position, mv: Move) {
        position.play(mv);
        if self.rules != RuleSet::Chinese {
            position.finish_move(self.rules);
        }
    }

    #[inline]
    fn repetition(&self) -> Repetition {
        if self.ko == Ko::Simple { Repetition::Draw(CYCLES) } else { Repetition::Ban }
    }

    #[inline]
    fn repetition_key(&self, position: &Position) -> u64 {
        // A pass must leave a banning key as it is, so the side is the one that did not play last.
        let side = (position.mover.index() + usize::from(position.passes)) % 2;
        match self.ko {
            Ko::Positional => position.board.hash,
            Ko::Situational => position.board.hash ^ mix(!(side as u64)),
            Ko::Simple => position.repetition_key(),
        }
    }

    #[inline]
    fn key(&self, position: &Position) -> u64 {
        position.key()
    }

    #[inline]
    fn slot(&self, _: &Position, mv: Move) -> usize {
        mv.point()
    }

    #[inline(always)]
    fn random_move(&self, position: &Position, rng: &mut Rng, scratch: &mut Vec<Move>) -> Move {
        if self.rules.allows_suicide() {
            scratch.clear();
            self.moves(position, scratch);
            return scratch[rng.below(scratch.len())];
        }
        policy::uniform(position, rng)
    }

    fn playout_move(&self, position: &Position, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        policy::plausible(position, self.shapes, rng)
    }

    fn prior(&self, position: &Position, mv: Move) -> Option<f32> {
        Some(priors::prior(self, position, mv))
    }

    fn move_name(&self, _: &Position, mv: Move) -> String {
        mv.to_string()
    }

    fn parse_move(&self, position: &Position, text: &str) -> Result<Move> {
        let mv = self.vertex(text)?;
        let refusal = |why| Error::illegal_move(format!("{} {why}", quote(text)));
        position.objection(mv, self.rules).map(refusal).map_or(Ok(mv), Err)
    }

    fn position_text(&self, position: &Position) -> Option<String> {
        Some(text::write(position))
    }

    fn parse_position(&self, text: &str) -> Result<Position> {
        text::read(self, text)
    }

    fn view(&self, position: &Position, _: Option<Seat>) -> Option<View> {
        Some(text::view(self, position))
    }

    fn clicks(&self, _: &Position, _: Option<Seat>, mv: Move) -> Vec<usize> {
        (mv != Move::PASS).then(|| self.cell(mv.point())).into_iter().collect()
    }

    fn abilities(&self) -> Abilities<'_, Position, Self::Move> {
        if self.judges_dead_stones || self.rules.counts_territory() {
            Abilities::none().with_arbiter(self)
        } else {
            Abilities::none()
        }
    }

    fn side(&self, seat: Seat) -> Side {
        match seat {
            Seat::FIRST => Side::new("Black", Tint::Black),
            _ => Side::new("White", Tint::White),
        }
    }
}
