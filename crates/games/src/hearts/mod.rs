//! One deal of Hearts for four. Each heart in a trick that you take costs a point, and the queen
//! of spades 13. A seat's payoff is 26 less its points.
//!
//! Chance picks the direction of the pass, and deals the cards one by one round the table. All
//! pass three cards at once. The two of clubs leads, and players follow suit if they can. Unless a
//! hand has nothing else, no points fall on the first trick, and no heart is led before a heart or
//! the queen has been played.

mod deal;
mod policy;
mod redeal;
mod sets;
mod view;

use counterplay_core::abilities::{Abilities, Observation, Secrets};
use counterplay_core::notation::not_legal;
use counterplay_core::spec::Spec;
use counterplay_core::view::{Side, View};
use counterplay_core::{Game, Result, Rng, Seat, Status};

use crate::cards::Card;
use deal::{ALL_POINTS, Phase, SEATS};
pub use deal::{Deal, Direction};
use view::Scene;

const DIRECTIONS: [Direction; 4] =
    [Direction::NoPass, Direction::Left, Direction::Across, Direction::Right];

/// The rules.
#[derive(Clone, Debug)]
pub struct Hearts {
    redeals: bool,
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Chance: where the passed cards go.
    Direction(Direction),
    /// Deal, pass or play this card.
    Card(Card),
}

impl Default for Hearts {
    fn default() -> Self {
        Hearts { redeals: true }
    }
}

impl Hearts {
    /// Sets whether the game offers its own [`redeal`](Secrets::redeal). Without it, bots sample
    /// deals from the rules alone, which is slower.
    #[must_use]
    pub fn with_redeal(self, redeals: bool) -> Self {
        Hearts { redeals }
    }

    /// Reads `redeal` (true).
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        Ok(Hearts { redeals: spec.tuning_flag("redeal", true)? })
    }

    /// A payoff as players count it.
    pub fn payoff_words(payoff: f64) -> String {
        format!("{} penalty points", (10.0 * (f64::from(ALL_POINTS) - payoff)).round() / 10.0)
    }

    #[doc(hidden)]
    pub fn result_reason(&self, deal: &Deal) -> String {
        match result(deal) {
            Status::Won(seat) if deal.taken.contains(&ALL_POINTS) => {
                format!("{} shot the moon", self.side(seat).name)
            }
            Status::Won(_) => "the fewest points".into(),
            _ => "the fewest points are shared".into(),
        }
    }
}

/// The fewest points win, unless they are shared.
fn result(deal: &Deal) -> Status {
    let fewest = Seat::all(SEATS).map(|seat| deal.points(seat)).min();
    let mut best = Seat::all(SEATS).filter(|&seat| Some(deal.points(seat)) == fewest);
    match (best.next(), best.next()) {
        (Some(winner), None) => Status::Won(winner),
        _ => Status::Drawn,
    }
}

impl Game for Hearts {
    type State = Deal;
    type Move = Move;

    fn start(&self) -> Deal {
        Deal::default()
    }

    #[inline(always)]
    fn status(&self, deal: &Deal) -> Status {
        match deal.phase {
            Phase::Passing | Phase::Playing => Status::Turn(Seat::new(deal.mover())),
            Phase::Direction | Phase::Dealing => Status::Chance,
            Phase::Over => result(deal),
        }
    }

    #[inline]
    fn moves(&self, deal: &Deal, out: &mut Vec<Move>) {
        match deal.phase {
            Phase::Direction => out.extend(DIRECTIONS.map(Move::Direction)),
            _ => out.extend(sets::cards(deal.legal()).map(Move::Card)),
        }
    }

    #[inline(always)]
    fn play(&self, deal: &mut Deal, mv: Move) {
        match (mv, deal.phase) {
            (Move::Card(card), Phase::Playing) => deal.play(card),
            (Move::Card(card), Phase::Passing) => deal.pass(card),
            (Move::Card(card), _) => deal.deal(card),
            (Move::Direction(to), _) => (deal.direction, deal.phase) = (to, Phase::Dealing),
        }
    }

    #[inline]
    fn seats(&self) -> usize {
        SEATS
    }

    #[inline]
    fn payoff(&self, deal: &Deal, seat: Seat) -> f64 {
        f64::from(ALL_POINTS - deal.points(seat))
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((0.0, ALL_POINTS.into()))
    }

    #[inline(always)]
    fn slot(&self, _: &Deal, mv: Move) -> usize {
        match mv {
            Move::Card(card) => card.0.into(),
            Move::Direction(to) => to as usize,
        }
    }

    #[inline(always)]
    fn random_move(&self, deal: &Deal, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        Move::Card(sets::any(deal.legal(), rng))
    }

    #[inline(always)]
    fn playout_move(&self, deal: &Deal, rng: &mut Rng, _: &mut Vec<Move>) -> Move {
        Move::Card(policy::choose(deal, rng))
    }

    fn move_name(&self, _: &Deal, mv: Move) -> String {
        match mv {
            Move::Direction(to) => ["no-pass", "left", "across", "right"][to as usize].into(),
            Move::Card(card) => card.to_string(),
        }
    }

    /// A ten is `TH` or `10H`.
    fn parse_move(&self, deal: &Deal, text: &str) -> Result<Move> {
        let (name, mut moves) = (text.replacen("10", "T", 1), Vec::new());
        self.moves(deal, &mut moves);
        let found =
            moves.into_iter().find(|&mv| self.move_name(deal, mv).eq_ignore_ascii_case(&name));
        found.ok_or_else(|| not_legal(text))
    }

    fn view(&self, deal: &Deal, viewer: Option<Seat>) -> Option<View> {
        Some(Scene { deal, viewer }.view())
    }

    fn clicks(&self, deal: &Deal, viewer: Option<Seat>, mv: Move) -> Vec<usize> {
        let Move::Card(card) = mv else { return Vec::new() };
        Scene { deal, viewer }.view().find_card(&card.face()).into_iter().collect()
    }

    fn side(&self, seat: Seat) -> Side {
        view::side(seat)
    }

    #[inline]
    fn abilities(&self) -> Abilities<'_, Deal, Move> {
        Abilities::none().with_secrets(self)
    }
}

impl Secrets<Deal, Move> for Hearts {
    #[inline]
    fn observe(&self, deal: &Deal, _: Move, viewer: Option<Seat>) -> Observation {
        let only = |seat| Observation::seeing(viewer == Some(Seat::new(seat)));
        match deal.phase {
            Phase::Dealing => only(deal.mover()),
            Phase::Passing => only(deal.receiver(deal.mover())),
            _ => Observation::MOVE,
        }
    }

    #[inline]
    fn is_sealed(&self, deal: &Deal) -> bool {
        deal.phase == Phase::Passing && !deal.ends_passing()
    }

    #[inline]
    fn redeal(&self, deal: &Deal, viewer: Seat, rng: &mut Rng) -> Option<Deal> {
        self.redeals.then(|| redeal::redeal(deal, viewer.index() % SEATS, rng))
    }
}
