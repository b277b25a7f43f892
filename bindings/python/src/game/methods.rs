//! The methods of a Python game.

use pyo3::prelude::*;

pub(super) type Method = Py<PyAny>;

/// What `counterplay.game.hooks_of` gathers. A method that the game has not written is absent.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(super) struct Methods {
    pub(super) seats: usize,
    pub(super) repetitions: Option<u8>,
    pub(super) start: Method,
    pub(super) status: Method,
    pub(super) moves: Method,
    pub(super) play: Method,
    pub(super) move_name: Method,
    pub(super) key: Option<Method>,
    pub(super) odds: Option<Method>,
    pub(super) payoff: Option<Method>,
    pub(super) margin: Option<Method>,
    pub(super) estimate: Option<Method>,
    pub(super) priority: Option<Method>,
    pub(super) view: Option<Method>,
    pub(super) clicks: Option<Method>,
    pub(super) position_text: Option<Method>,
    pub(super) result_reason: Option<Method>,
    pub(super) parse_position: Option<Method>,
    pub(super) expected_payoff: Option<Method>,
    pub(super) payoff_so_far: Option<Method>,
    pub(super) estimate_with: Option<Method>,
    pub(super) measures: Option<Method>,
    pub(super) prior: Option<Method>,
    pub(super) playout_move: Option<Method>,
    pub(super) random_move: Option<Method>,
    pub(super) chance_move: Option<Method>,
    pub(super) noisy_moves: Option<Method>,
    pub(super) is_noisy: Option<Method>,
    pub(super) in_danger: Option<Method>,
    pub(super) null_move: Option<Method>,
    pub(super) priority_after: Option<Method>,
    pub(super) bounds: Option<Method>,
    pub(super) bounds_for: Option<Method>,
    pub(super) candidates: Option<Method>,
    pub(super) symmetric_key: Option<Method>,
    pub(super) repetition_key: Option<Method>,
    pub(super) remaining: Option<Method>,
    pub(super) slot: Option<Method>,
    pub(super) irreversible: Option<Method>,
    pub(super) parse_move: Option<Method>,
    pub(super) observe: Option<Method>,
    pub(super) is_sealed: Option<Method>,
    pub(super) redeal: Option<Method>,
    pub(super) payoff_range: (f64, f64),
    pub(super) estimate_weights: Vec<i32>,
    pub(super) measure_names: Vec<String>,
}
