//! Weights in training, which see rows of features and nothing of the game.

use counterplay_core::hardware::Cpu;
use counterplay_core::{Result, Rng};
use counterplay_models::Model;
use counterplay_models::parts::{Design, Form, Network, Tuples};

use super::network::NetworkLearner;
use super::rows::{LambdaReturn, Rows};
use super::tuples::TupleLearner;

#[derive(Clone, Copy)]
pub(crate) struct Rates {
    /// The learning rate: the most of an error that one update corrects.
    pub(super) rate: f32,
    /// How far a value learns from the game's result rather than from the next value.
    pub(super) lambda: f32,
}

/// One thread's learner.
#[derive(Clone)]
pub(crate) struct Learner {
    kind: Kind,
    cpu: Cpu,
}

#[derive(Clone)]
enum Kind {
    Tuples(TupleLearner),
    Network(NetworkLearner),
}

impl Learner {
    pub(super) fn new(
        design: &Design,
        seats: usize,
        resumed: Option<&Model>,
        rng: &mut Rng,
    ) -> Result<Learner> {
        let kind = match design.form {
            Form::Network(hidden) => {
                let network = Network::new(&design.layout, hidden)?;
                Kind::Network(NetworkLearner::new(network, &design.layout, resumed, rng))
            }
            _ => Kind::Tuples(TupleLearner::new(Tuples::new(&design.layout)?, resumed, seats > 1)?),
        };
        Ok(Learner { kind, cpu: Cpu::detect() })
    }

    /// Enough for some hundredths of a second.
    pub(super) fn moves_in_a_round(&self, slow_features: bool) -> u64 {
        match self.kind {
            Kind::Tuples(_) if !slow_features => 200_000,
            _ => 5_000,
        }
    }

    /// Sets `outputs` to the output for each row.
    pub(super) fn evaluate(&mut self, rows: &Rows, outputs: &mut Vec<f32>) {
        outputs.clear();
        self.cpu.run(
            #[inline(always)]
            || match &mut self.kind {
                Kind::Tuples(tuples) => tuples.evaluate(rows, outputs),
                Kind::Network(network) => network.evaluate(rows, outputs),
            },
        );
    }

    /// Learns from a game that passed through `rows` and was worth `outcome` to the first seat.
    pub(super) fn learn(&mut self, rows: &Rows, outcome: f32, Rates { rate, lambda }: Rates) {
        let returns = LambdaReturn { outcome, lambda };
        self.cpu.run(
            #[inline(always)]
            || match &mut self.kind {
                Kind::Tuples(tuples) => tuples.learn(rows, returns, rate),
                Kind::Network(network) => network.learn(rows, returns, rate),
            },
        );
    }

    /// Brings the threads' weights together after a round. Tables are shared all along.
    pub(super) fn merge<'a>(learners: impl Iterator<Item = &'a mut Learner>) {
        let network = |learner: &'a mut Learner| match &mut learner.kind {
            Kind::Network(network) => Some(network),
            Kind::Tuples(_) => None,
        };
        NetworkLearner::average(&mut learners.filter_map(network).collect::<Vec<_>>());
    }

    pub(super) fn model(&self, design: Design, bits: u32) -> Result<Model> {
        match &self.kind {
            Kind::Tuples(tuples) => Model::new(design, tuples.weights(), bits),
            Kind::Network(network) => Model::new(design, network.weights(), bits),
        }
    }
}
