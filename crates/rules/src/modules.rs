//! Modules, and which names each of them sees.

use rustc_hash::FxHashMap;

pub(crate) const MAIN: usize = 0;

/// The kinds of construct that modules can share.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Namespace {
    Template,
    Global,
    /// Generic functions too.
    Function,
    Class,
}

/// What an `import` or an `export` covers; `None` stands for all.
pub(crate) struct Port {
    pub(crate) space: Option<Namespace>,
    pub(crate) names: Option<Vec<String>>,
}

impl Port {
    fn covers(&self, space: Namespace, name: &str) -> bool {
        self.space.is_none_or(|own| own == space)
            && self.names.as_ref().is_none_or(|names| names.iter().any(|own| own == name))
    }
}

#[derive(Default)]
pub(crate) struct Module {
    pub(crate) name: String,
    pub(crate) exports: Vec<Port>,
    pub(crate) imports: Vec<(usize, Port)>,
    names: [FxHashMap<String, usize>; 4],
}

pub(crate) struct Modules {
    pub(crate) all: Vec<Module>,
    pub(crate) current: usize,
}

impl Default for Modules {
    fn default() -> Modules {
        Modules { all: vec![Module { name: "MAIN".into(), ..Module::default() }], current: MAIN }
    }
}

impl Modules {
    pub(crate) fn named(&self, name: &str) -> Result<usize, String> {
        let names = || self.all.iter().map(|module| module.name.as_str());
        names().position(|known| known == name).ok_or_else(|| {
            format!("unknown module `{name}`{}", counterplay_sexpr::suggestion(name, names()))
        })
    }

    /// The module of that name, which is added if it is new.
    pub(crate) fn open(&mut self, name: &str) -> usize {
        self.named(name).unwrap_or_else(|_| {
            self.all.push(Module { name: name.into(), ..Module::default() });
            self.all.len() - 1
        })
    }

    pub(crate) fn define(&mut self, space: Namespace, name: &str, id: usize) {
        self.all[self.current].names[space as usize].insert(name.to_owned(), id);
    }

    /// Gives what the name stood for.
    pub(crate) fn forget(&mut self, module: usize, space: Namespace, name: &str) -> Option<usize> {
        self.all[module].names[space as usize].remove(name)
    }

    /// What the current module itself defines under a name.
    pub(crate) fn own(&self, space: Namespace, name: &str) -> Option<usize> {
        self.all[self.current].names[space as usize].get(name).copied()
    }

    /// What a name, which may start with `MODULE::`, means in the current module.
    pub(crate) fn find(&self, space: Namespace, name: &str) -> Option<usize> {
        // Looking for one byte first spares most names the dearer search.
        match name.bytes().any(|byte| byte == b':').then(|| name.split_once("::")).flatten() {
            Some((module, name)) => self.seen_from(self.named(module).ok()?, space, name),
            None => self.seen_from(self.current, space, name),
        }
    }

    /// What a bare name means in a module.
    #[inline]
    pub(crate) fn seen_from(&self, start: usize, space: Namespace, name: &str) -> Option<usize> {
        if let Some(&id) = self.all[start].names[space as usize].get(name) {
            return Some(id);
        }
        let (mut reached, mut next) = (vec![start], 0);
        while let Some(module) = reached.get(next).map(|&at| &self.all[at]) {
            if let Some(&id) = module.names[space as usize].get(name) {
                return Some(id);
            }
            for (from, port) in &module.imports {
                let exported = self.all[*from].exports.iter().any(|out| out.covers(space, name));
                if exported && port.covers(space, name) && !reached.contains(from) {
                    reached.push(*from);
                }
            }
            next += 1;
        }
        None
    }

    /// As [`Modules::find`], or else in any module: the host is not bound by exports.
    pub(crate) fn find_anywhere(&self, space: Namespace, name: &str) -> Option<usize> {
        let own = |module: &Module| module.names[space as usize].get(name).copied();
        self.find(space, name).or_else(|| self.all.iter().find_map(own))
    }

    pub(crate) fn names(&self, space: Namespace) -> impl Iterator<Item = &str> {
        self.all.iter().flat_map(move |module| module.names[space as usize].keys()).map(|n| &**n)
    }
}
