//! Rock, paper, scissors: one round, in which both choose at once.

use counterplay_core::abilities::{Abilities, Secrets};
use counterplay_core::view::{Card, Cell, View};
use counterplay_core::{Game, Seat, Status};

use crate::seating::from_bottom;

/// The rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct RockPaperScissors;

/// A move. Each beats the one before it, and the first beats the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Sign {
    Rock,
    Paper,
    Scissors,
}

const SIGNS: [Sign; 3] = [Sign::Rock, Sign::Paper, Sign::Scissors];

impl Sign {
    fn card(self) -> Card {
        let (name, symbol) = [("Rock", '●'), ("Paper", '□'), ("Scissors", '✂')][self as usize];
        Card::named(name).with_symbol(symbol)
    }
}

/// A position: what each seat has chosen.
pub type Choices = [Option<Sign>; 2];

impl RockPaperScissors {
    #[doc(hidden)]
    pub fn result_reason(&self, choices: &Choices) -> String {
        let reason = match [Sign::Rock, Sign::Paper].map(|sign| choices.contains(&Some(sign))) {
            _ if choices[0] == choices[1] => "both chose the same",
            [true, true] => "paper wraps rock",
            [true, false] => "rock blunts scissors",
            [false, _] => "scissors cut paper",
        };
        reason.into()
    }
}

impl Game for RockPaperScissors {
    type State = Choices;
    type Move = Sign;

    fn start(&self) -> Choices {
        [None; 2]
    }

    fn status(&self, choices: &Choices) -> Status {
        match *choices {
            [None, _] => Status::Turn(Seat::FIRST),
            [_, None] => Status::Turn(Seat::SECOND),
            [Some(first), Some(second)] => {
                Status::by_lead((first as i32 - second as i32 + 4) % 3 - 1)
            }
        }
    }

    fn moves(&self, _: &Choices, out: &mut Vec<Sign>) {
        out.extend(SIGNS);
    }

    fn play(&self, choices: &mut Choices, sign: Sign) {
        choices[usize::from(choices[0].is_some())] = Some(sign);
    }

    fn payoff_range(&self) -> Option<(f64, f64)> {
        Some((-1.0, 1.0))
    }

    fn move_name(&self, _: &Choices, sign: Sign) -> String {
        ["rock", "paper", "scissors"][sign as usize].into()
    }

    fn view(&self, choices: &Choices, viewer: Option<Seat>) -> Option<View> {
        let is_over = choices[1].is_some();
        let chosen = from_bottom::<2>(viewer).map(|seat| {
            let cell = match choices[seat.index()] {
                _ if !is_over && viewer != Some(seat) => Cell::card_back(),
                sign => sign.map_or(Cell::empty(), |sign| Cell::card(sign.card())),
            };
            View::cards(1, [cell]).with_title(self.side(seat).name).with_owner(seat)
        });
        let has_to_choose = viewer.is_some_and(|seat| choices.get(seat.index()) == Some(&None));
        let signs = SIGNS.into_iter().filter(|_| has_to_choose).map(|it| Cell::card(it.card()));
        let hand = viewer.map(|_| View::hand(SIGNS.len(), signs));
        Some(View::table([chosen.into(), Vec::from_iter(hand)]))
    }

    fn clicks(&self, _: &Choices, viewer: Option<Seat>, sign: Sign) -> Vec<usize> {
        viewer.map(|_| 2 + sign as usize).into_iter().collect()
    }

    fn abilities(&self) -> Abilities<'_, Choices, Sign> {
        Abilities::none().with_secrets(self)
    }
}

impl Secrets<Choices, Sign> for RockPaperScissors {
    fn is_sealed(&self, choices: &Choices) -> bool {
        choices[0].is_none()
    }
}
