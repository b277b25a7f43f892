//! Keeps a state's derived bits up to date.
//!
//! They are worked out a strongly connected component at a time, each after all that it reads, and
//! only where something that it reads has changed. Within a component no bit reads a negation.

use crate::bits::{Bit, has, has_all, put};
use crate::components::components;
use crate::lists::FlatLists;

/// A bit that is set whenever all bits of one case are, and otherwise not.
#[derive(Default)]
pub(crate) struct Definition {
    pub(crate) bit: Bit,
    pub(crate) negation: Option<Bit>,
    pub(crate) cases: Vec<Vec<Bit>>,
    /// The cases in its own component that read it, as a member and its case.
    recursions: Vec<(usize, usize)>,
}

impl Definition {
    pub(crate) fn new(bit: Bit, negation: Option<Bit>, cases: Vec<Vec<Bit>>) -> Definition {
        Definition { bit, negation, cases, recursions: Vec::new() }
    }

    fn is_met(&self, state: &[u64]) -> bool {
        self.cases.iter().any(|case| has_all(state, case))
    }
}

pub(crate) struct DerivedBits {
    pub(crate) components: Vec<Vec<Definition>>,
    /// By bit: the components that read it, but for its own.
    readers: FlatLists,
}

impl DerivedBits {
    pub(crate) fn new(mut definitions: Vec<Definition>, bits: usize) -> DerivedBits {
        let mut owners = vec![None; bits];
        for (at, own) in definitions.iter().enumerate() {
            own.negation.iter().chain([&own.bit]).for_each(|&bit| owners[bit as usize] = Some(at));
        }
        let read = |own: &Definition| {
            own.cases.iter().flatten().filter_map(|&bit| owners[bit as usize]).collect()
        };
        let order = components(&Vec::from_iter(definitions.iter().map(read)));
        let (mut components, mut reads) = (Vec::new(), FlatLists::default());
        // By bit: its place in the present component.
        let mut places = vec![None; bits];
        for members in order {
            let mut members: Vec<_> =
                members.into_iter().map(|at| std::mem::take(&mut definitions[at])).collect();
            members.iter().enumerate().for_each(|(at, own)| places[own.bit as usize] = Some(at));
            let (mut inner, mut outer) = (Vec::new(), Vec::new());
            for (member, own) in members.iter().enumerate() {
                for (case, &bit) in own.cases.iter().enumerate().flat_map(numbered) {
                    match places[bit as usize] {
                        Some(place) => inner.push((place, (member, case))),
                        None => outer.push(bit),
                    }
                }
            }
            inner.into_iter().for_each(|(place, reader)| members[place].recursions.push(reader));
            members.iter().for_each(|own| places[own.bit as usize] = None);
            outer.sort_unstable();
            outer.dedup();
            reads.push(outer);
            components.push(members);
        }
        DerivedBits { components, readers: reads.inverted(bits) }
    }

    /// Works out all derived bits. Returns the work that it took, as `update` does.
    pub(crate) fn derive(&self, state: &mut [u64]) -> usize {
        let mut stale = self.none_stale();
        (0..self.components.len()).for_each(|at| put(&mut stale, at as u32, true));
        self.update(state, stale)
    }

    /// An empty set of components.
    #[inline]
    pub(crate) fn none_stale(&self) -> Vec<u64> {
        vec![0; self.components.len().div_ceil(64)]
    }

    /// Sets or clears a bit, and if that changes it marks its readers as stale.
    #[inline]
    pub(crate) fn put(&self, state: &mut [u64], bit: Bit, on: bool, stale: &mut [u64]) {
        if !stale.is_empty() && has(state, bit) != on {
            self.readers[bit].iter().for_each(|&reader| put(stale, reader, true));
        }
        put(state, bit, on);
    }

    /// Works out the stale components, and all that their changes reach. Returns the cases in them.
    pub(crate) fn update(&self, state: &mut [u64], mut stale: Vec<u64>) -> usize {
        let mut work = 0;
        for word in 0..stale.len() {
            while stale[word] != 0 {
                let members = &self.components[64 * word + stale[word].trailing_zeros() as usize];
                stale[word] &= stale[word] - 1;
                let mut settle = |own: &Definition, on: bool, state: &mut [u64]| {
                    work += own.cases.len();
                    self.put(state, own.bit, on, &mut stale);
                    own.negation.inspect(|&bit| self.put(state, bit, !on, &mut stale));
                };
                if let [own] = &members[..]
                    && own.recursions.is_empty()
                {
                    settle(own, own.is_met(state), state);
                } else {
                    let values = least_fixed_point(members, state);
                    members.iter().zip(values).for_each(|(own, on)| settle(own, on, state));
                }
            }
        }
        work
    }
}

fn numbered((at, case): (usize, &Vec<Bit>)) -> impl Iterator<Item = (usize, &Bit)> {
    case.iter().map(move |bit| (at, bit))
}

/// The value of each member. The state is left as it was.
fn least_fixed_point(members: &[Definition], state: &mut [u64]) -> Vec<bool> {
    let mut values: Vec<_> = members.iter().map(|own| has(state, own.bit)).collect();
    members.iter().for_each(|own| put(state, own.bit, false));
    let mut open: Vec<_> = members.iter().filter(|own| own.is_met(state)).collect();
    open.iter().for_each(|own| put(state, own.bit, true));
    while let Some(own) = open.pop() {
        for &(member, case) in &own.recursions {
            let reader = &members[member];
            if !has(state, reader.bit) && has_all(state, &reader.cases[case]) {
                put(state, reader.bit, true);
                open.push(reader);
            }
        }
    }
    for (own, value) in members.iter().zip(&mut values) {
        let before = std::mem::replace(value, has(state, own.bit));
        put(state, own.bit, before);
    }
    values
}
