//! A state as a set of bits.

pub(crate) type Bit = u32;

#[inline(always)]
pub(crate) fn has(state: &[u64], bit: Bit) -> bool {
    state[bit as usize / 64] >> (bit % 64) & 1 != 0
}

#[inline(always)]
pub(crate) fn put(state: &mut [u64], bit: Bit, on: bool) {
    let word = &mut state[bit as usize / 64];
    *word = *word & !(1 << (bit % 64)) | u64::from(on) << (bit % 64);
}

#[inline(always)]
pub(crate) fn has_all(state: &[u64], bits: &[Bit]) -> bool {
    bits.iter().all(|&bit| has(state, bit))
}

#[inline(always)]
pub(crate) fn set_bits(state: &[u64]) -> impl Iterator<Item = Bit> {
    bits_of(state.iter().copied())
}

/// The bits that are set in `state` and not in `other`.
#[inline(always)]
pub(crate) fn gained(state: &[u64], other: &[u64]) -> impl Iterator<Item = Bit> {
    bits_of(state.iter().zip(other).map(|(own, other)| own & !other))
}

#[inline(always)]
fn bits_of(mut words: impl Iterator<Item = u64>) -> impl Iterator<Item = Bit> {
    let (mut rest, mut end) = (0u64, 0);
    std::iter::from_fn(move || {
        while rest == 0 {
            (rest, end) = (words.next()?, end + 64);
        }
        let bit = end - 64 + rest.trailing_zeros();
        rest &= rest - 1;
        Some(bit)
    })
}
