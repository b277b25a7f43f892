//! The named constructs with their text, for the commands that list and print them.

use rustc_hash::FxHashMap;

use crate::error::Site;

/// A kind of construct, such as `defrule`; a module; and a name.
type Key = (&'static str, usize, String);

#[derive(Default)]
pub(crate) struct Catalog {
    /// Each with its place in the order of definition. What a program only implies has no text.
    entries: FxHashMap<Key, (usize, Option<Site>)>,
    defined: usize,
}

impl Catalog {
    pub(crate) fn add(
        &mut self,
        kind: &'static str,
        module: usize,
        name: &str,
        site: Option<Site>,
    ) {
        self.defined += 1;
        self.entries.insert((kind, module, name.to_owned()), (self.defined, site));
    }

    pub(crate) fn remove(&mut self, kind: &'static str, module: usize, name: &str) {
        self.entries.remove(&(kind, module, name.to_owned()));
    }

    /// Nothing if there is no such construct, and else its text if it has one.
    pub(crate) fn get(
        &self,
        kind: &'static str,
        module: usize,
        name: &str,
    ) -> Option<Option<&Site>> {
        self.entries.get(&(kind, module, name.to_owned())).map(|(_, site)| site.as_ref())
    }

    /// The names of a kind in a module, in the order of their definition.
    pub(crate) fn names(&self, kind: &str, module: usize) -> Vec<String> {
        let own = self.entries.iter().filter(|(key, _)| key.0 == kind && key.1 == module);
        let mut names: Vec<_> = own.map(|(key, (place, _))| (*place, &key.2)).collect();
        names.sort_unstable();
        names.into_iter().map(|(_, name)| name.clone()).collect()
    }
}
