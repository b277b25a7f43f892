//! A PDDL domain and problem, with every name resolved.

/// Returns an error that points at a node, with a message written as for `format!`.
macro_rules! bail {
    ($file:expr, $node:expr, $($message:tt)+) => {
        return Err($file.error($node.span, format!($($message)+)))
    };
}

mod axioms;
mod formulas;
mod model;
mod names;
mod sections;
mod validate;

use counterplay_sexpr::{Source, Span};
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use names::SymbolTable;
pub use validate::Verdict;

pub(crate) type Object = u32;
/// A predicate's or a function's number, and then its arguments.
pub(crate) type GroundAtom = Vec<u32>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Term {
    /// The parameters come first, and then the variables of the quantifiers around the term.
    Variable(usize),
    Object(Object),
}

impl Term {
    #[inline]
    pub(crate) fn value(self, variables: &[Object]) -> Object {
        match self {
            Term::Variable(at) => variables[at],
            Term::Object(object) => object,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub(crate) symbol: u32,
    pub(crate) terms: Vec<Term>,
}

impl Atom {
    pub(crate) fn key(&self, variables: &[Object]) -> GroundAtom {
        let mut key = Vec::with_capacity(1 + self.terms.len());
        self.write_key(variables, &mut key);
        key
    }

    #[inline]
    pub(crate) fn write_key(&self, variables: &[Object], key: &mut GroundAtom) {
        key.clear();
        key.push(self.symbol);
        key.extend(self.terms.iter().map(|term| term.value(variables)));
    }
}

/// A condition in negation normal form.
#[derive(Debug)]
pub(crate) enum Formula {
    Atom(Atom, bool),
    Equal([Term; 2], bool),
    /// `and` if `all`, and else `or`.
    Junction {
        all: bool,
        parts: Vec<Formula>,
    },
    /// `forall` if `all`, and else `exists`, over one of the ranges.
    Quantified {
        all: bool,
        range: usize,
        body: Box<Formula>,
    },
}

#[derive(Debug)]
pub(crate) enum Effect {
    Make(Atom, bool),
    All(Vec<Effect>),
    Forall { range: usize, body: Box<Effect> },
    When(Formula, Box<Effect>),
}

#[derive(Debug)]
pub(crate) enum Cost {
    Fixed(u64),
    Function(Atom),
}

#[derive(Debug)]
pub(crate) struct Schema {
    pub(crate) span: Span,
    /// The range of each parameter.
    pub(crate) parameters: Vec<usize>,
    pub(crate) condition: Formula,
    pub(crate) effect: Effect,
    pub(crate) costs: Vec<Cost>,
}

/// One `:derived`: its predicate holds of the parameters wherever the body does.
#[derive(Debug)]
pub(crate) struct Axiom {
    pub(crate) span: Span,
    pub(crate) parameters: Vec<usize>,
    pub(crate) body: Formula,
}

/// All that derives one predicate.
#[derive(Debug, Default)]
pub(crate) struct Derivation {
    pub(crate) axioms: Vec<Axiom>,
    /// The axioms read no higher stratum, and negate only lower ones.
    pub(crate) stratum: usize,
}

/// A problem with its domain.
///
/// ```
/// use counterplay_core::Limits;
/// use counterplay_plan::{Pddl, Search, Verdict};
///
/// let pddl = Pddl::parse(
///     ("lamp.pddl", "(define (domain lamp) (:predicates (lit ?x))
///         (:action light :parameters (?x) :precondition (not (lit ?x)) :effect (lit ?x)))"),
///     ("hall.pddl", "(define (problem hall) (:domain lamp) (:objects a) (:init) (:goal (lit a)))"),
/// )?;
/// let report = pddl.ground(&Limits::none())?.solve(Search::Greedy, &Limits::none());
/// assert_eq!(report.plan.unwrap().steps, ["(light a)"]);
/// assert_eq!(pddl.validate("plan", "(LIGHT a)")?, Verdict::Valid { cost: 1 });
/// # Ok::<(), counterplay_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Pddl {
    pub(crate) domain: Source,
    pub(crate) problem: Source,
    pub(crate) objects: SymbolTable<()>,
    /// With the number of arguments.
    pub(crate) predicates: SymbolTable<usize>,
    /// By predicate.
    pub(crate) derivations: Vec<Option<Derivation>>,
    pub(crate) schemas: SymbolTable<Schema>,
    /// The objects of each type, or union of types, that a variable has, in rising order.
    pub(crate) ranges: Vec<Vec<Object>>,
    pub(crate) start: FxHashSet<GroundAtom>,
    pub(crate) values: FxHashMap<GroundAtom, u64>,
    pub(crate) goal: (Formula, Span),
    /// Without a metric, every action costs 1.
    pub(crate) has_metric: bool,
}

impl Pddl {
    #[inline]
    pub(crate) fn derivation(&self, predicate: u32) -> Option<&Derivation> {
        self.derivations[predicate as usize].as_ref()
    }

    /// The axioms of an atom's predicate whose parameters have the types of its objects.
    pub(crate) fn axioms_for(&self, key: &[u32]) -> impl Iterator<Item = &Axiom> {
        let fits = |(&range, object): (&usize, _)| self.ranges[range].binary_search(object).is_ok();
        let axioms = self.derivation(key[0]).into_iter().flat_map(|own| &own.axioms);
        axioms.filter(move |axiom| axiom.parameters.iter().zip(&key[1..]).all(fits))
    }

    /// Nothing if it needs a function where the problem gives no value.
    pub(crate) fn cost(&self, schema: &Schema, variables: &[Object]) -> Option<u64> {
        let amount = |cost: &Cost| match cost {
            Cost::Fixed(amount) => Some(*amount),
            Cost::Function(atom) => self.values.get(&atom.key(variables)).copied(),
        };
        if self.has_metric { schema.costs.iter().map(amount).sum() } else { Some(1) }
    }

    /// `(head a b)`.
    pub(crate) fn phrase(&self, head: &str, objects: &[Object]) -> String {
        let names = objects.iter().map(|&object| self.objects.name(object));
        let length = names.clone().map(|name| 1 + name.len()).sum::<usize>();
        let mut text = String::with_capacity(2 + head.len() + length) + "(" + head;
        names.for_each(|name| text.extend([" ", name]));
        text + ")"
    }
}
