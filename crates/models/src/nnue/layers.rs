//! The quantised layers: inputs → clipped ReLU → 32 ReLU → an output for each seat.

use counterplay_core::hardware::Cpu;

use super::kernel::{Block, SECOND, TOP, UNITS, second_layer};
use super::senses::{Percept, Senses};
use crate::codec::{Decoder, Encoder};
use crate::row::{Changes, Chunk, chunks_for};

/// As [`std::array::from_fn`], which is not always inlined, and then misses [`Cpu::run`].
#[inline(always)]
pub fn from_fn<T: Copy + Default, const N: usize>(make: impl Fn(usize) -> T) -> [T; N] {
    let mut array = [T::default(); N];
    for (at, item) in array.iter_mut().enumerate() {
        *item = make(at);
    }
    array
}

/// The most units in the first layer.
pub const MOST_HIDDEN: usize = 1_024;
/// The first layer's activations are clipped here.
pub const CEILING: f32 = TOP as f32 / FIRST_ONE;
/// The second layer's weights stay within this.
pub const SECOND_LIMIT: f32 = 4.0;
/// What follows an output's weights: its bias, and the weight of the game's estimate.
pub const TAIL: usize = 2;
/// What 1 is stored as, in the first layer and in the second.
const FIRST_ONE: f32 = 256.0;
const SECOND_ONE: f32 = 1_024.0;
const MOST_WEIGHTS: usize = 1 << 26;

/// The inputs that one byte of a row switches on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    /// One for each value up to `most`. The `usual` value's weights are 0, so it costs nothing.
    Values {
        /// Larger values count as this.
        most: u8,
        /// The commonest value.
        usual: u8,
        /// Whether one more means much the same, which training makes use of.
        is_amount: bool,
    },
    /// One for each bit.
    Bits,
}

impl Lane {
    /// The number of its inputs.
    pub fn inputs(self) -> usize {
        if let Lane::Values { most, .. } = self { usize::from(most) + 1 } else { 8 }
    }

    /// The byte that switches nothing on.
    pub fn rest(self) -> u8 {
        if let Lane::Values { usual, .. } = self { usual } else { 0 }
    }
}

/// The weights.
#[derive(Clone, Debug)]
pub struct Layers {
    /// Each byte's lane, with its first input.
    lanes: Vec<(Lane, u32)>,
    /// Blocks in a line.
    width: usize,
    /// A line for each input, and last the biases.
    first: Vec<Block>,
    /// For each head and each pair of units, the two weights to each unit of the second layer.
    second: Vec<Block>,
    /// For each head, the second layer's biases, and each output's weights and [`TAIL`].
    last: Vec<f32>,
}

/// The first layer's sums for a row. They wrap round, so they never depend on the rows before.
#[derive(Clone, Debug)]
pub(super) struct Accumulator {
    row: Vec<Chunk>,
    sums: Vec<Block>,
    /// The first block of each line to add, and to take away.
    changes: [Vec<u32>; 2],
}

fn rounded(weight: f32, one: f32) -> i16 {
    (weight * one + 0.5f32.copysign(weight)) as i16
}

impl Layers {
    /// Layers of zeros, with `hidden` units in the first; none if that makes too many weights.
    pub fn new(lanes: &[Lane], hidden: usize, senses: &Senses) -> Option<Layers> {
        let (heads, width, mut inputs) = (senses.scale.seats + 1, hidden / UNITS, 0);
        let numbered = lanes.iter().map(|&lane| {
            inputs += lane.inputs();
            (lane, (inputs - lane.inputs()) as u32)
        });
        let (lanes, zeros) = (numbered.collect::<Vec<_>>(), Block([0; UNITS]));
        let fits = lanes.len() == senses.width()
            && hidden.is_multiple_of(UNITS)
            && (UNITS..=MOST_HIDDEN).contains(&hidden)
            && inputs * hidden <= MOST_WEIGHTS;
        fits.then(|| Layers {
            lanes,
            width,
            first: vec![zeros; (inputs + 1) * width],
            second: vec![zeros; heads * hidden / 2],
            last: vec![0.0; heads * (SECOND + senses.scale.outputs() * (SECOND + TAIL))],
        })
    }

    /// Each byte's lane, with its first input.
    #[inline]
    pub fn lanes(&self) -> &[(Lane, u32)] {
        &self.lanes
    }

    /// The number of units in the first layer.
    pub fn hidden(&self) -> usize {
        self.width * UNITS
    }

    /// The number of inputs. The biases count as one more.
    pub fn inputs(&self) -> usize {
        self.first.len() / self.width - 1
    }

    /// Those of inputs that were never seen do not count.
    pub(super) fn weights(&self) -> usize {
        let used = self.first.iter().filter(|block| block.0 != [0; UNITS]).count();
        (used + self.second.len()) * UNITS + self.last.len()
    }

    /// An input's weights.
    pub fn line(&self, input: usize) -> impl Iterator<Item = f32> {
        let blocks = &self.first[input * self.width..][..self.width];
        blocks.iter().flat_map(|block| block.0).map(|weight| f32::from(weight) / FIRST_ONE)
    }

    /// Sets an input's weights.
    pub fn set_line(&mut self, input: usize, weights: &[f32]) {
        for (block, weights) in
            self.first[input * self.width..].iter_mut().zip(weights.chunks(UNITS))
        {
            block.0.iter_mut().zip(weights).for_each(|(to, &it)| *to = rounded(it, FIRST_ONE));
        }
    }

    /// The weights from a unit to the second layer. The heads' units are numbered in one run.
    pub fn onward(&self, unit: usize) -> [f32; SECOND] {
        from_fn(|to| f32::from(self.second[unit / 2].0[2 * to + unit % 2]) / SECOND_ONE)
    }

    /// Sets the [`onward`](Self::onward) weights of a unit.
    pub fn set_onward(&mut self, unit: usize, weights: &[f32; SECOND]) {
        for (pair, &weight) in self.second[unit / 2].0.chunks_exact_mut(2).zip(weights) {
            pair[unit % 2] = rounded(weight, SECOND_ONE);
        }
    }

    /// The weights that stay floats.
    pub fn last(&mut self) -> &mut [f32] {
        &mut self.last
    }

    pub(super) fn accumulator(&self) -> Accumulator {
        let mut row = chunks_for(self.lanes.len());
        let bytes = row.as_flattened_mut().iter_mut();
        bytes.zip(&self.lanes).for_each(|(byte, (lane, _))| *byte = lane.rest());
        let sums = self.first[self.first.len() - self.width..].to_vec();
        Accumulator { row, sums, changes: Default::default() }
    }

    pub(super) fn run(&self, cpu: Cpu, seen: &Percept, at: &mut Accumulator, outputs: &mut [f32]) {
        cpu.run(
            #[inline(always)]
            || {
                self.update(&seen.row, at);
                let pairs = self.hidden() / 2;
                let sums = second_layer(cpu, &at.sums, &self.second[seen.head * pairs..][..pairs]);
                let stride = SECOND + outputs.len() * (SECOND + TAIL);
                let (biases, rest) = self.last[seen.head * stride..].split_at(SECOND);
                let units: [f32; SECOND] = from_fn(|at| {
                    (sums[at] as f32 / (FIRST_ONE * SECOND_ONE) + biases[at]).max(0.0)
                });
                let lines = rest.as_chunks::<{ SECOND + TAIL }>().0;
                for ((output, line), estimate) in outputs.iter_mut().zip(lines).zip(seen.estimates)
                {
                    let eight: [f32; 8] = from_fn(|at| {
                        let product = |by: usize| units[at + by] * line[at + by];
                        (product(0) + product(8)) + (product(16) + product(24))
                    });
                    let four: [f32; 4] = from_fn(|at| eight[at] + eight[at + 4]);
                    let sum = (four[0] + four[2]) + (four[1] + four[3]);
                    *output = sum + line[SECOND] + estimate * line[SECOND + 1];
                }
            },
        );
    }

    #[inline(always)]
    fn update(&self, row: &[Chunk], at: &mut Accumulator) {
        let [added, removed] = &mut at.changes;
        added.clear();
        removed.clear();
        let line = |input: u32| input * self.width as u32;
        for ((old, new), lanes) in at.row.iter_mut().zip(row).zip(self.lanes.chunks(64)) {
            for place in Changes::between(old, new) {
                let (before, now) = (old[place], new[place]);
                let (lane, first) = lanes[place];
                if let Lane::Values { most, usual, .. } = lane {
                    for (value, list) in [(now, &mut *added), (before, &mut *removed)] {
                        list.push(line(first + u32::from(value.min(most))));
                        list.truncate(list.len() - usize::from(value == usual));
                    }
                    continue;
                }
                for (mut bits, list) in
                    [(now & !before, &mut *added), (before & !now, &mut *removed)]
                {
                    while bits != 0 {
                        list.push(line(first + bits.trailing_zeros()));
                        bits &= bits - 1;
                    }
                }
            }
            *old = *new;
        }
        for (column, block) in at.sums.iter_mut().enumerate() {
            let (mut sums, weights) = (block.0, &self.first[column..]);
            for &line in &*added {
                let line = &weights[line as usize].0;
                sums = from_fn(|at| sums[at].wrapping_add(line[at]));
            }
            for &line in &*removed {
                let line = &weights[line as usize].0;
                sums = from_fn(|at| sums[at].wrapping_sub(line[at]));
            }
            block.0 = sums;
        }
    }

    pub(super) fn write(&self, out: &mut Encoder) {
        out.list(&self.lanes, |out, &(lane, _)| match lane {
            Lane::Bits => out.size(0),
            Lane::Values { most, usual, is_amount } => [1 + u8::from(is_amount), most, usual]
                .into_iter()
                .for_each(|it| out.size(it.into())),
        });
        out.size(self.hidden());
        for block in self.first.iter().chain(&self.second) {
            let weights = if block.0 == [0; UNITS] { &[][..] } else { &block.0 };
            out.list(weights, |out, &weight| out.signed(weight.into()));
        }
        self.last.iter().for_each(|&weight| out.real(weight.into()));
    }

    pub(super) fn parse(from: &mut Decoder, senses: &Senses) -> Option<Layers> {
        let byte = |from: &mut Decoder| u8::try_from(from.size()?).ok();
        let lanes = from.list(senses.width(), |from| match from.size()? {
            0 => Some(Lane::Bits),
            kind => {
                let (most, usual) = (byte(from)?, byte(from)?);
                (usual <= most).then_some(Lane::Values { most, usual, is_amount: kind == 2 })
            }
        })?;
        let mut layers = Layers::new(&lanes, from.size()?, senses)?;
        for block in layers.first.iter_mut().chain(&mut layers.second) {
            let weights = from.list(UNITS, |from| i16::try_from(from.signed()?).ok())?;
            block.0[..weights.len()].copy_from_slice(&weights);
        }
        for weight in &mut layers.last {
            *weight = from.single()?;
        }
        Some(layers)
    }
}

#[cfg(test)]
mod tests {
    use counterplay_core::Rng;

    use super::*;
    use crate::nnue::reader::{Reader, Rule};
    use crate::nnue::senses::Scale;
    use crate::nnue::source::Source;

    #[test]
    fn fast_incremental_values_equal_plain_ones_from_scratch() {
        let scale = Scale { seats: 3, is_duel: false, is_bounded: true, middle: 0.0, unit: 1.0 };
        let reader = Reader::new(Rule::Bytes(70));
        let (source, tuned) = (Source::Structure, Vec::new());
        let senses = Senses { source, reader, estimate: None, tuned, points: 1.0, scale };
        let kinds = [Lane::Bits, Lane::Values { most: 9, usual: 2, is_amount: false }];
        let mut layers = Layers::new(&kinds.repeat(35), 128, &senses).unwrap();
        let mut rng = Rng::new(1);
        let blocks = layers.first.iter_mut().chain(&mut layers.second);
        blocks.flat_map(|block| &mut block.0).for_each(|it| *it = rng.below(201) as i16 - 100);
        layers.last.iter_mut().for_each(|it| *it = rng.fraction() as f32 - 0.5);
        for place in (1..70).step_by(2) {
            layers.set_line(layers.lanes[place].1 as usize + 2, &[0.0; 128]);
        }
        let (mut seen, mut kept, mut last) = (senses.percept(), layers.accumulator(), [0.0; 3]);
        let mut changes = 0;
        for _ in 0..200 {
            for _ in 0..3 {
                seen.row.as_flattened_mut()[rng.below(70)] += 1 + rng.below(3) as u8;
            }
            seen.head = rng.below(4);
            let (mut fast, mut plain) = ([0.0; 3], [0.0; 3]);
            layers.run(Cpu::detect(), &seen, &mut kept, &mut fast);
            layers.run(Cpu::baseline(), &seen, &mut layers.accumulator(), &mut plain);
            assert_eq!(fast, plain);
            changes += usize::from(fast != std::mem::replace(&mut last, fast));
        }
        assert!(changes > 150, "{changes}");
    }
}
