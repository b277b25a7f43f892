//! The methods of generic functions, and their precedence.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use super::class::Classes;
use crate::error::Site;
use crate::expr::Body;

/// What a method asks of one argument, or of each that its wildcard takes.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Restriction {
    /// Empty allows all.
    pub(crate) classes: Vec<usize>,
    /// Its first locals are the parameters, and then `?current-argument`.
    pub(crate) query: Option<Body>,
}

pub(crate) struct Method {
    /// The number by which programs name it.
    pub(crate) index: i64,
    pub(crate) arity: RangeInclusive<usize>,
    /// One for each parameter.
    pub(crate) restrictions: Vec<Restriction>,
    /// Nothing for the built-in function that the generic function overloads.
    pub(crate) body: Option<(Body, Site)>,
}

impl Restriction {
    /// `Less` if this one is the more specific.
    fn compare(&self, other: &Restriction, classes: &Classes) -> Ordering {
        let by_pair = |(&own, &other): (&usize, &usize)| {
            classes.is_a(other, own).cmp(&classes.is_a(own, other))
        };
        let mut pairs = self.classes.iter().zip(&other.classes).map(by_pair);
        (self.classes.is_empty().cmp(&other.classes.is_empty()))
            .then_with(|| pairs.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
            .then(self.classes.len().cmp(&other.classes.len()))
    }
}

impl Method {
    pub(crate) fn has_wildcard(&self) -> bool {
        *self.arity.end() == usize::MAX
    }

    /// Whether it is tried before a method that was defined earlier.
    pub(crate) fn precedes(&self, other: &Method, classes: &Classes) -> bool {
        let (own_count, other_count) = (*self.arity.start(), *other.arity.start());
        for (at, (own, theirs)) in self.restrictions.iter().zip(&other.restrictions).enumerate() {
            // In CLIPS a wildcard yields as such only to a method that has none.
            let yields = |count: usize, rival: &Method| at == count && !rival.has_wildcard();
            let order = yields(own_count, other).cmp(&yields(other_count, self));
            let order = order.then_with(|| own.compare(theirs, classes));
            if order.is_eq() && own.classes != theirs.classes {
                return false;
            }
            let order = order.then(theirs.query.is_some().cmp(&own.query.is_some()));
            if order.is_ne() {
                return order.is_lt();
            }
        }
        own_count > other_count
            || (!self.has_wildcard() && self.restrictions.len() < other.restrictions.len())
    }

    /// `#2`, or `#SYS1` for a built-in function.
    pub(crate) fn label(&self) -> String {
        format!("#{}{}", if self.body.is_some() { "" } else { "SYS" }, self.index)
    }

    /// `#2  (NUMBER <qry>) $?`.
    pub(crate) fn describe(&self, classes: &Classes) -> String {
        let describe = |(at, restriction): (usize, &Restriction)| {
            let names = restriction.classes.iter().map(|&class| &*classes.all[class].name);
            let wildcard = (at == *self.arity.start()).then_some("$?");
            let query = restriction.query.as_ref().map(|_| "<qry>");
            match wildcard.into_iter().chain(names).chain(query).collect::<Vec<_>>()[..] {
                ["$?"] => "$?".to_owned(),
                ref words => format!("({})", words.join(" ")),
            }
        };
        let parameters: Vec<String> = self.restrictions.iter().enumerate().map(describe).collect();
        format!("{}  {}", self.label(), parameters.join(" "))
    }
}
