//! Where a network finds a position's fields.

use std::hash::{Hash, Hasher};

use counterplay_core::Game;
use counterplay_core::fields::{Field, Fields, Group};

use crate::codec::{Decoder, Encoder};
use crate::extractor::tokens;

/// Where a position's fields come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// The game's own `features`, of which it has this many.
    Features(usize),
    /// A game file's state.
    Structure,
    /// What the state feeds to a hasher, in these groups. The number is its [`fingerprint`].
    Hash(Vec<Grouping>, u64),
    /// The spectator's view.
    View,
}

/// How to read the next of a hasher's writes. They show no nesting, so an `Option` or a `Vec` would
/// otherwise shift all that follows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// So many stay as they are.
    Plain(usize),
    /// An array of so many enums, in which each but the first variant holds so many writes.
    Enums(usize, usize),
    /// A length, and then as many items of so many writes each.
    Items(usize),
}

/// What a write to a hasher may be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Write {
    /// A `usize`, as a length is.
    Length,
    /// An `isize`, as an enum's discriminant is.
    Discriminant,
    /// Any other number, of so many bytes.
    Number(usize),
    /// A slice of numbers.
    Slice,
}

/// Room for reading one position.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    fields: Fields,
    flat: Fields,
}

impl Source {
    /// A position's fields. The game's own features are a row already, and have none.
    #[inline(always)]
    pub fn read<'a, G: Game>(
        &self,
        game: &G,
        state: &G::State,
        Scratch { fields, flat }: &'a mut Scratch,
    ) -> Field<'a> {
        fields.clear();
        match self {
            Source::Features(_) => fields.number(0),
            Source::Structure => {
                game.abilities().structure.inspect(|it| it.write_fields(state, fields));
            }
            Source::Hash(groups, _) if groups.is_empty() => hash_into(state, fields, None),
            Source::Hash(groups, _) => {
                flat.clear();
                hash_into(state, flat, None);
                regroup(flat.root(), groups, fields);
            }
            Source::View => view_into(game, state, fields),
        }
        fields.root()
    }

    /// Whether `game` has what it reads.
    pub(super) fn fits<G: Game>(&self, game: &G) -> bool {
        let has_structure = game.abilities().structure.is_some();
        match self {
            Source::Features(count) => {
                game.feature_layout().is_some_and(|layout| layout.features.len() == *count)
            }
            Source::Structure => has_structure,
            Source::Hash(_, known) => !has_structure && *known == fingerprint(game),
            Source::View => game.view(&game.start(), None).is_some(),
        }
    }

    pub(super) fn write(&self, out: &mut Encoder) {
        match self {
            Source::Features(count) => [0, *count].into_iter().for_each(|it| out.size(it)),
            Source::Structure => out.size(1),
            Source::View => out.size(2),
            Source::Hash(groups, fingerprint) => {
                out.size(3);
                out.number(*fingerprint);
                out.list(groups, |out, &group| {
                    let numbers = match group {
                        Grouping::Plain(count) => [0, count, 0],
                        Grouping::Enums(count, held) => [1, count, held],
                        Grouping::Items(held) => [2, 0, held],
                    };
                    numbers.into_iter().for_each(|it| out.size(it));
                });
            }
        }
    }

    pub(super) fn parse(from: &mut Decoder) -> Option<Source> {
        let group = |from: &mut Decoder| match [from.size()?, from.size()?, from.size()?] {
            [0, count, _] => Some(Grouping::Plain(count)),
            [1, count, held] => Some(Grouping::Enums(count, held)),
            [2, _, held] if held > 0 => Some(Grouping::Items(held)),
            _ => None,
        };
        match from.size()? {
            0 => from.size().map(Source::Features),
            1 => Some(Source::Structure),
            2 => Some(Source::View),
            3 => from.number().and_then(|it| Some(Source::Hash(from.list(usize::MAX, group)?, it))),
            _ => None,
        }
    }
}

/// A hash of the first position's fields. A game in Rust has no hash of its rules, and this notices
/// most changes to its state.
pub fn fingerprint<G: Game>(game: &G) -> u64 {
    let mut fields = Fields::default();
    hash_into(&game.start(), &mut fields, None);
    fields.root().value() as u64
}

#[inline(never)]
fn view_into<G: Game>(game: &G, state: &G::State, out: &mut Fields) {
    let tokens = game.view(state, None).as_ref().map(tokens::of_view).unwrap_or_default();
    let opened = out.open();
    tokens.iter().for_each(|&token| out.number(token as i64));
    out.close(opened, Group::Record, tokens.len());
}

/// Appends a record with a part for each write that `state` makes to a hasher.
#[inline(always)]
pub fn hash_into(state: &impl Hash, out: &mut Fields, writes: Option<&mut Vec<Write>>) {
    let opened = out.open();
    let mut listener = Listener { out, writes, parts: 0, length: 0 };
    state.hash(&mut listener);
    let parts = listener.parts;
    out.close(opened, Group::Record, parts);
}

struct Listener<'a> {
    out: &'a mut Fields,
    writes: Option<&'a mut Vec<Write>>,
    parts: usize,
    /// The last `usize`. Before a slice it is the number of items, and so gives their size.
    length: usize,
}

impl Listener<'_> {
    #[inline(always)]
    fn count(&mut self, write: Write) {
        self.parts += 1;
        if let Some(writes) = &mut self.writes {
            writes.push(write);
        }
    }

    #[inline(always)]
    fn number(&mut self, write: Write, number: i64) {
        self.count(write);
        self.out.number(number);
    }

    #[inline(never)]
    fn wide_list(&mut self, bytes: &[u8], size: usize) {
        let opened = self.out.open();
        for item in bytes.chunks_exact(size) {
            let mut word = [0; 8];
            word[..size].copy_from_slice(item);
            // The sign is not known. Either reading keeps the bits, and this one keeps −1 small.
            let spare = 64 - 8 * size as u32;
            self.out.number(i64::from_le_bytes(word) << spare >> spare);
        }
        self.out.close(opened, Group::List, bytes.len() / size);
    }
}

macro_rules! numbers {
    ($($name:ident($kind:ty))*) => {$(
        #[inline]
        fn $name(&mut self, number: $kind) {
            self.number(Write::Number(size_of::<$kind>()), number as i64);
        }
    )*};
}

impl Hasher for Listener<'_> {
    numbers!(write_u8(u8) write_u16(u16) write_u32(u32) write_u64(u64));
    numbers!(write_i8(i8) write_i16(i16) write_i32(i32) write_i64(i64));

    fn finish(&self) -> u64 {
        0
    }

    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.count(Write::Slice);
        let length = std::mem::take(&mut self.length);
        let is_size = |size: &usize| length.wrapping_mul(*size) == bytes.len();
        match [1, 2, 4, 8, 16].into_iter().find(is_size) {
            Some(size @ 2..) => self.wide_list(bytes, size.min(8)),
            _ => self.out.list(bytes.iter().map(|&byte| byte.into())),
        }
    }

    #[inline]
    fn write_u128(&mut self, number: u128) {
        self.write_u64(number as u64);
        self.write_u64((number >> 64) as u64);
    }

    #[inline]
    fn write_usize(&mut self, number: usize) {
        self.length = number;
        self.number(Write::Length, number as i64);
    }

    #[inline]
    fn write_isize(&mut self, number: isize) {
        self.number(Write::Discriminant, number as i64);
    }
}

fn regroup(flat: Field, groups: &[Grouping], out: &mut Fields) {
    fn record<'a>(parts: impl Iterator<Item = Field<'a>>, out: &mut Fields) {
        let opened = out.open();
        let count = parts.map(|part| out.copy(part)).count();
        out.close(opened, Group::Record, count);
    }
    let (mut writes, root, mut parts) = (flat.parts(), out.open(), 0);
    for &group in groups {
        if let Grouping::Plain(count) = group {
            parts += writes.by_ref().take(count).map(|part| out.copy(part)).count();
            continue;
        }
        let (list, mut items) = (out.open(), 0);
        let count = match group {
            Grouping::Enums(count, _) => count,
            _ => writes.next().map_or(0, |length| length.value() as usize),
        };
        while let Some(first) = (items < count).then(|| writes.next()).flatten() {
            let more = match group {
                Grouping::Enums(_, held) if first.value() != 0 => held,
                Grouping::Items(held) => held - 1,
                _ => 0,
            };
            match more {
                0 => out.copy(first),
                _ => record([first].into_iter().chain(writes.by_ref().take(more)), out),
            }
            items += 1;
        }
        out.close(list, Group::List, items);
        parts += 1;
    }
    out.close(root, Group::Record, parts);
}
