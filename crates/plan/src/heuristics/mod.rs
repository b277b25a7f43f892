//! Heuristics from the delete relaxation, in which nothing that has been made true is ever lost.

mod ff;
mod lm_cut;
mod lookahead;
mod queue;
mod relaxed;

pub(crate) use ff::FfHeuristic;
pub(crate) use lm_cut::LandmarkCut;
