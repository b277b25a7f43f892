use counterplay_core::{ErrorKind, Game, Match, Seat, Status};
use counterplay_models::Knowledge;

use crate::school::{board, least_gain, plan, train, trainer};

/// Players take a card from either end of a row, and the higher total wins. Its estimate has the
/// wrong sign.
struct Ends;

const CARDS: [i32; 24] = [3, 9, 1, 2, 7, 4, 8, 8, 1, 5, 6, 2, 9, 3, 3, 7, 1, 6, 4, 9, 2, 5, 8, 4];

impl Game for Ends {
    /// The cards taken from each end, and the first seat's lead.
    type State = ([usize; 2], i32);
    type Move = usize;

    fn start(&self) -> Self::State {
        ([0, 0], 0)
    }
    fn status(&self, &([left, right], lead): &Self::State) -> Status {
        match left + right {
            taken if taken < CARDS.len() => Status::Turn(Seat::new(taken % 2)),
            _ => Status::Won(Seat::new(usize::from(lead <= 0))),
        }
    }
    fn moves(&self, _: &Self::State, out: &mut Vec<usize>) {
        out.extend([0, 1]);
    }
    fn play(&self, (taken, lead): &mut Self::State, end: usize) {
        let card = [CARDS[taken[0]], CARDS[CARDS.len() - 1 - taken[1]]][end];
        *lead += if (taken[0] + taken[1]) % 2 == 0 { card } else { -card };
        taken[end] += 1;
    }
    fn estimate(&self, state: &Self::State, seat: Seat) -> Option<i32> {
        Some(self.estimate_with(state, seat, self.estimate_weights()))
    }
    fn estimate_weights(&self) -> &[i32] {
        &[-5]
    }
    fn estimate_with(&self, &(_, lead): &Self::State, seat: Seat, weights: &[i32]) -> i32 {
        weights[0] * if seat == Seat::FIRST { lead } else { -lead }
    }
}

#[test]
fn tuning_turns_a_wrong_weight_round() {
    let known = train(&Match::new(Ends), "tune", 400);
    assert!(known.tuned[0] > 0, "{:?}", known.tuned);
    let gain = least_gain(&Match::new(Ends), &known, 1);
    assert!(gain > 0.0, "{gain}");
}

#[test]
fn a_game_with_no_weights_cannot_be_tuned() {
    let refusal = trainer(&board(3, 3), Knowledge::new("game"), plan("tune", 1)).err().unwrap();
    assert_eq!(refusal.kind(), ErrorKind::Unsupported);
    assert!(refusal.to_string().contains("estimate_weights"), "{refusal}");
}
