//! Engines that choose a move in any [`Game`](counterplay_core::Game). All implement [`Engine`]
//! and answer with a [`Report`].

mod adversary;
mod alphabeta;
#[doc(hidden)]
pub mod bestfirst;
mod clock;
mod encoder;
mod ending;
mod engine;
#[doc(hidden)]
pub mod engines;
#[doc(hidden)]
pub mod erased;
mod expectimax;
mod history;
mod ismcts;
mod level;
mod mcts;
mod observer;
mod pimc;
#[doc(hidden)]
pub mod player;
mod puct;
mod report;
mod solver;
mod textbook;
mod threads;
mod walk;

pub use adversary::{Adversary, Duel, DuelEvaluator};
pub use alphabeta::{AlphaBeta, Selectivity};
pub use bestfirst::BestFirst;
pub use encoder::Encoder;
pub use engine::{Engine, Found, MAX_THREADS};
pub use expectimax::Expectimax;
pub use ismcts::Ismcts;
pub use level::Level;
pub use mcts::{Mcts, MctsOptions};
pub use observer::{Event, Observable, Visit};
pub use pimc::Pimc;
pub use puct::{Batch, Examples, Model, Prediction, Puct, PuctOptions, SelfPlay};
pub use report::{Outcome, Report, Score};
pub use solver::{Solution, Solver};
pub use textbook::{MaxN, Minimax, Negamax, PlainAlphaBeta, PlainExpectimax, plain_expectimax};
