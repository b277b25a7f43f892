//! Which variables an expression can see, and where their values are.

use crate::error::Site;
use crate::expr::{Expr, FieldRef};

/// What a variable of a rule's conditions stands for.
#[derive(Clone, Copy)]
pub(super) enum Binding {
    Field(FieldRef),
    /// The fact that matched at this level, with its template.
    Address(usize, usize),
}

#[derive(Default)]
pub(super) struct Scope {
    /// The variables of the conditions so far.
    pub(super) bindings: Vec<(String, Binding)>,
    /// The level of the pattern whose fact is being tested.
    pub(super) own_level: Option<usize>,
    /// Whether an expression has read what an earlier condition matched.
    pub(super) reads_token: bool,
    /// For a rule's actions, the locals that start with a value from its conditions.
    pub(super) inputs: Option<Vec<(usize, Expr)>>,
    /// By index. A loop's variable loses its name when the loop ends.
    pub(super) locals: Vec<String>,
    /// The locals that have been read, and for which no `bind` has been seen.
    pub(super) unbound: Vec<(usize, Site)>,
    pub(super) loops: usize,
    /// The comparisons and calls in the conditions so far.
    pub(super) specificity: usize,
    /// In a message handler, its class.
    pub(super) class: Option<usize>,
}

impl Scope {
    pub(super) fn binding(&self, name: &str) -> Option<Binding> {
        self.bindings.iter().find(|(known, _)| known == name).map(|&(_, binding)| binding)
    }

    pub(super) fn add_local(&mut self, name: &str) -> usize {
        self.locals.push(name.to_owned());
        self.locals.len() - 1
    }

    /// Ends the scope of some locals' names.
    pub(super) fn hide(&mut self, locals: std::ops::Range<usize>) {
        self.locals[locals].iter_mut().for_each(String::clear);
    }

    fn local(&self, name: &str) -> Option<usize> {
        self.locals.iter().rposition(|known| known == name)
    }

    pub(super) fn knows(&self, name: &str) -> bool {
        self.local(name).is_some() || self.binding(name).is_some()
    }

    pub(super) fn read(&mut self, binding: Binding) -> Expr {
        let expr = match binding {
            Binding::Field(place) if Some(place.level) == self.own_level => {
                return Expr::Own(place.index);
            }
            Binding::Field(place) => Expr::Field(place),
            Binding::Address(level, _) => Expr::Address(level),
        };
        self.reads_token = true;
        expr
    }

    /// The local of that name, which in a rule's actions may be made for a condition's variable.
    pub(super) fn local_or_input(&mut self, name: &str) -> Option<usize> {
        self.local(name).or_else(|| {
            let binding = self.binding(name).filter(|_| self.inputs.is_some())?;
            let (local, expr) = (self.add_local(name), self.read(binding));
            self.inputs.as_mut()?.push((local, expr));
            Some(local)
        })
    }

    /// The local that `bind` sets.
    pub(super) fn assign(&mut self, name: &str) -> usize {
        let local = self.local_or_input(name).unwrap_or_else(|| self.add_local(name));
        self.unbound.retain(|&(other, _)| other != local);
        local
    }
}
