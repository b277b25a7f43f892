//! The network in floats, and its training by minibatch gradient descent with Adam.
//!
//! Sums are taken in a fixed order and without fused multiplication, so that every processor
//! learns the same.

use std::ops::Range;

use counterplay_core::hardware::Cpu;
use counterplay_core::{MAX_SEATS, Rng};
use counterplay_models::Nnue;
use counterplay_models::nnue::{CEILING, Lane, SECOND, SECOND_LIMIT, TAIL, from_fn};

use super::replay::Example;

const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
const WEIGHT_DECAY: f32 = 0.01;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([f32; SECOND]);

impl Block {
    #[inline(always)]
    fn add(&mut self, factor: f32, other: &Block) {
        self.0 = from_fn(|at| self.0[at] + factor * other.0[at]);
    }

    #[inline(always)]
    fn dot(&self, other: &Block) -> f32 {
        let product = |at: usize| self.0[at] * other.0[at];
        let eight: [f32; 8] =
            from_fn(|at| (product(at) + product(at + 8)) + (product(at + 16) + product(at + 24)));
        let four: [f32; 4] = from_fn(|at| eight[at] + eight[at + 4]);
        (four[0] + four[2]) + (four[1] + four[3])
    }
}

/// The weights lie in blocks: a line for each input, the biases' line, and a line for the slope of
/// each lane; then for each head a block from each unit, the second layer's biases, a block to each
/// output, and one of the outputs' biases and weights of the estimate.
///
/// An amount switches on its slope too, by how far it is from the usual. So neighbouring values
/// share what they learn, and the slope is added into their own weights when they are quantised.
pub(super) struct Student {
    /// The quantised network, as it last was.
    nnue: Nnue,
    weights: Vec<Block>,
    gradients: Vec<Block>,
    moments: Vec<[Block; 2]>,
    /// Blocks in a line.
    width: usize,
    /// For each lane, what one more adds to its slope's input; 0 if it has none.
    slopes: Vec<f32>,
    /// For each line, the number of the last batch that used it, from 1.
    used: Vec<u32>,
    batches: u32,
    /// The number of the first batch that the quantised network has not seen.
    unseen: u32,
    /// The present example's lines, with their inputs.
    active: Vec<(u32, f32)>,
    units: Vec<Block>,
    errors: Vec<Block>,
    live: Vec<u16>,
}

impl Student {
    /// It begins as `nnue` is.
    pub(super) fn new(mut nnue: Nnue) -> Student {
        let (layers, outputs) = (&mut nnue.layers, nnue.senses.scale.outputs());
        let (hidden, width) = (layers.hidden(), layers.hidden() / SECOND);
        let mut floats: Vec<f32> = (0..=layers.inputs()).flat_map(|it| layers.line(it)).collect();
        floats.resize(floats.len() + layers.lanes().len() * hidden, 0.0);
        let (lines, last) = (floats.len() / hidden, layers.last().to_vec());
        for (head, last) in last.chunks(SECOND + outputs * (SECOND + TAIL)).enumerate() {
            floats.extend((0..hidden).flat_map(|unit| layers.onward(head * hidden + unit)));
            floats.extend(&last[..SECOND]);
            let mut tails = [0.0; SECOND];
            for (line, tail) in last[SECOND..].chunks(SECOND + TAIL).zip(tails.chunks_mut(TAIL)) {
                floats.extend(&line[..SECOND]);
                tail.copy_from_slice(&line[SECOND..]);
            }
            floats.extend(tails);
        }
        let weights: Vec<Block> = floats.as_chunks().0.iter().copied().map(Block).collect();
        let slope = |&(lane, _): &(Lane, u32)| match lane {
            Lane::Values { most, is_amount: true, .. } => 8.0 / f32::from(most.max(8)),
            _ => 0.0,
        };
        Student {
            gradients: vec![Block::default(); weights.len()],
            moments: vec![Default::default(); weights.len()],
            weights,
            width,
            slopes: layers.lanes().iter().map(slope).collect(),
            used: vec![0; lines],
            batches: 0,
            unseen: 0,
            active: Vec::new(),
            units: vec![Block::default(); width],
            errors: vec![Block::default(); width],
            live: vec![0; hidden],
            nnue,
        }
    }

    /// Draws small weights for the inputs that `rows` switch on. The network's values stay those of
    /// the game's estimate, times `trust`, since its last layer is all but zero.
    pub(super) fn randomise(&mut self, rows: &[Vec<u8>], trust: f32, rng: &mut Rng) {
        let (mut is_seen, mut inputs) = (vec![false; self.used.len()], 0);
        for row in rows {
            self.activate(row);
            self.active.iter().for_each(|&(line, _)| is_seen[line as usize] = true);
            inputs += self.active.len();
        }
        let mut draw = |blocks: &mut [Block], size: f32| {
            let weights = blocks.iter_mut().flat_map(|block| &mut block.0);
            weights.for_each(|weight| *weight = size * (2.0 * rng.fraction() as f32 - 1.0));
        };
        let (size, hidden) = ((rows.len() as f32 / inputs as f32).sqrt(), self.live.len());
        for line in (0..=self.nnue.layers.inputs()).filter(|&line| is_seen[line]) {
            draw(&mut self.weights[line * self.width..][..self.width], 0.5 * size);
        }
        let scale = self.nnue.senses.scale;
        for head in 0..=scale.seats {
            let range = self.head(head);
            let (onward, last) = self.weights[range].split_at_mut(hidden);
            draw(onward, (6.0 / hidden as f32).sqrt());
            last[0].0 = [0.1; SECOND];
            draw(&mut last[1..=scale.outputs()], 1e-4);
            last[scale.outputs() + 1].0 = from_fn(|at| trust * (at % TAIL) as f32);
        }
    }

    /// A head's blocks.
    #[inline(always)]
    fn head(&self, head: usize) -> Range<usize> {
        let length = self.live.len() + self.nnue.senses.scale.outputs() + 2;
        let start = self.used.len() * self.width + head * length;
        start..start + length
    }

    #[inline(always)]
    fn activate(&mut self, row: &[u8]) {
        let (layers, active) = (&self.nnue.layers, &mut self.active);
        let biases = layers.inputs() as u32;
        active.clear();
        active.push((biases, 1.0));
        for (at, (&(lane, first), &byte)) in layers.lanes().iter().zip(row).enumerate() {
            let Lane::Values { most, usual, is_amount } = lane else {
                let mut bits = byte;
                while bits != 0 {
                    active.push((first + bits.trailing_zeros(), 1.0));
                    bits &= bits - 1;
                }
                continue;
            };
            let value = byte.min(most);
            active.push((first + u32::from(value), 1.0));
            active.truncate(active.len() - usize::from(value == usual));
            if is_amount && value != usual {
                let distance = f32::from(value) - f32::from(usual);
                active.push((biases + 1 + at as u32, distance * self.slopes[at]));
            }
        }
    }

    /// Takes one step on a batch.
    pub(super) fn learn(&mut self, batch: &[Example], rate: f32) {
        Cpu::detect().run(
            #[inline(always)]
            || {
                self.batches += 1;
                for example in batch {
                    self.add_gradient(example);
                }
                // The rate rises over the first batches, while Adam knows little of the gradients.
                let rate = rate * (self.batches as f32 / 300.0).min(1.0).sqrt();
                for line in 0..self.used.len() {
                    if self.used[line] == self.batches {
                        self.step(
                            line * self.width..(line + 1) * self.width,
                            rate,
                            WEIGHT_DECAY,
                            CEILING,
                        );
                    }
                }
                for head in 0..=self.nnue.senses.scale.seats {
                    let (Range { start, end }, hidden) = (self.head(head), self.live.len());
                    if batch.iter().any(|example| example.head == head) {
                        self.step(start..start + hidden, rate, WEIGHT_DECAY, SECOND_LIMIT);
                        self.step(start + hidden..end, rate, 0.0, 1e4);
                    }
                }
            },
        )
    }

    #[inline(always)]
    fn step(&mut self, blocks: Range<usize>, rate: f32, decay: f32, limit: f32) {
        let moments =
            self.moments[blocks.clone()].iter_mut().zip(&mut self.gradients[blocks.clone()]);
        let kept = 1.0 - rate * decay;
        for (weights, ([mean, square], gradient)) in self.weights[blocks].iter_mut().zip(moments) {
            let gradient = std::mem::take(gradient).0;
            // The small terms keep both moments clear of the slow, subnormal floats.
            mean.0 = from_fn(|at| MOMENTUM * mean.0[at] + (1.0 - MOMENTUM) * gradient[at] + 1e-20);
            square.0 = from_fn(|at| {
                MEMORY * square.0[at] + (1.0 - MEMORY) * gradient[at] * gradient[at] + 1e-9
            });
            weights.0 = from_fn(|at| {
                let moved = kept * weights.0[at] - rate * mean.0[at] / square.0[at].sqrt();
                let moved = if moved > limit { limit } else { moved };
                if moved < -limit { -limit } else { moved }
            });
        }
    }

    #[inline(always)]
    fn add_gradient(&mut self, example: &Example) {
        self.activate(example.row);
        let (width, hidden, head) = (self.width, self.live.len(), self.head(example.head));
        for (column, pair) in self.units.as_chunks_mut::<2>().0.iter_mut().enumerate() {
            let mut sums = [Block::default(); 2];
            for &(line, input) in &self.active {
                let blocks = &self.weights[line as usize * width + 2 * column..][..2];
                sums[0].add(input, &blocks[0]);
                sums[1].add(input, &blocks[1]);
            }
            *pair = sums;
        }
        let mut count = 0;
        for (unit, &sum) in self.units.iter().flat_map(|block| &block.0).enumerate() {
            self.live[count] = unit as u16;
            count += usize::from(sum > 0.0);
        }
        let live = self.live[..count].iter().map(|&unit| usize::from(unit));
        let level = |unit: usize| self.units[unit / SECOND].0[unit % SECOND];
        let (onward, last) = self.weights[head.clone()].split_at(hidden);
        let mut second = last[0];
        for unit in live.clone() {
            second.add(level(unit).min(CEILING), &onward[unit]);
        }
        second.0 = from_fn(|at| if second.0[at] > 0.0 { second.0[at] } else { 0.0 });

        let (scale, outputs) = (self.nnue.senses.scale, example.targets.len().min(MAX_SEATS));
        let (to_onward, to_last) = self.gradients[head].split_at_mut(hidden);
        let mut blame = Block::default();
        for (at, (&target, &estimate)) in example.targets.iter().zip(example.estimates).enumerate()
        {
            let tail = &last[outputs + 1].0[TAIL * at..];
            let output = second.dot(&last[1 + at]) + tail[0] + estimate * tail[1];
            // For a logit this is the gradient of the cross-entropy, and else of Huber's loss.
            let target = if scale.is_bounded { target.clamp(-1.0, 1.0) } else { target };
            let error = (scale.units(output) - target).clamp(-3.0, 3.0);
            blame.add(error, &last[1 + at]);
            to_last[1 + at].add(error, &second);
            to_last[outputs + 1].0[TAIL * at] += error;
            to_last[outputs + 1].0[TAIL * at + 1] += error * estimate;
        }
        blame.0 = from_fn(|at| if second.0[at] > 0.0 { blame.0[at] } else { 0.0 });
        to_last[0].add(1.0, &blame);
        self.errors.fill(Block::default());
        for unit in live {
            to_onward[unit].add(level(unit).min(CEILING), &blame);
            let error = if level(unit) < CEILING { onward[unit].dot(&blame) } else { 0.0 };
            self.errors[unit / SECOND].0[unit % SECOND] = error;
        }
        for (column, &pair) in self.errors.as_chunks::<2>().0.iter().enumerate() {
            for &(line, input) in &self.active {
                let blocks = &mut self.gradients[line as usize * width + 2 * column..][..2];
                blocks[0].add(input, &pair[0]);
                blocks[1].add(input, &pair[1]);
            }
        }
        self.active.iter().for_each(|&(line, _)| self.used[line as usize] = self.batches);
    }

    /// The network in whole numbers.
    pub(super) fn quantised(&mut self) -> &Nnue {
        let (hidden, biases) = (self.live.len(), self.nnue.layers.inputs());
        let (weights, width) = (&self.weights, self.width);
        let floats = |line: usize| weights[line * width..][..width].iter().flat_map(|it| &it.0);
        let (mut line, is_stale) = (Vec::new(), |line: usize| self.used[line] >= self.unseen);
        let lanes = self.nnue.layers.lanes().to_vec();
        for (at, (lane, first)) in
            lanes.into_iter().chain([(Lane::Bits, biases as u32)]).enumerate()
        {
            let (slope, first) = (self.slopes.get(at).copied().unwrap_or(0.0), first as usize);
            for input in first..(first + lane.inputs()).min(biases + 1) {
                if is_stale(input) || slope > 0.0 && is_stale(biases + 1 + at) {
                    line.clear();
                    line.extend(floats(input));
                    if slope > 0.0 {
                        let distance = ((input - first) as f32 - f32::from(lane.rest())) * slope;
                        let shared = line.iter_mut().zip(floats(biases + 1 + at));
                        shared.for_each(|(own, shared): (&mut f32, _)| *own += distance * shared);
                    }
                    self.nnue.layers.set_line(input, &line);
                }
            }
        }
        let mut floats = Vec::new();
        for head in 0..=self.nnue.senses.scale.seats {
            let (onward, last) = weights[self.head(head)].split_at(hidden);
            for (unit, block) in onward.iter().enumerate() {
                self.nnue.layers.set_onward(head * hidden + unit, &block.0);
            }
            floats.extend(last[0].0);
            for (block, tail) in
                last[1..last.len() - 1].iter().zip(last[last.len() - 1].0.chunks(TAIL))
            {
                floats.extend(block.0.iter().chain(tail));
            }
        }
        self.nnue.layers.last().copy_from_slice(&floats);
        self.unseen = self.batches + 1;
        &self.nnue
    }
}
