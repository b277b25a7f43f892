//! A rule's conditions: in disjunctive normal form, over patterns, tests and groups.

use counterplay_sexpr::Node;

use super::Compiler;
use super::patterns::calls_in;
use super::scope::Binding;
use crate::Result;
use crate::expr::FieldRef;
use crate::objects::View;
use crate::rete::{Condition, Element};

/// The most disjuncts that a rule's `or` conditions expand to.
const MOST_DISJUNCTS: usize = 4_096;
/// The most conditions in one disjunct. Matching recurses through them.
const MOST_CONDITIONS: usize = 500;

#[derive(Clone)]
pub(super) enum Item<'t, 'n> {
    Pattern {
        node: &'t Node<'n>,
        address: Option<&'t Node<'n>>,
    },
    Test {
        node: &'t Node<'n>,
        call: &'t Node<'n>,
    },
    /// Holds if `inner` has a match (`wanted`), or if it has none.
    Group {
        node: &'t Node<'n>,
        inner: Conjunction<'t, 'n>,
        wanted: bool,
    },
    /// Ends a `logical`, which holds so many of the items before it.
    Support {
        node: &'t Node<'n>,
        covers: usize,
    },
}

/// Conditions that must all hold.
pub(super) type Conjunction<'t, 'n> = Vec<Item<'t, 'n>>;

fn size(disjunct: &[Item]) -> usize {
    disjunct
        .iter()
        .map(|item| if let Item::Group { inner, .. } = item { 1 + size(inner) } else { 1 })
        .sum()
}

fn none_of<'t, 'n>(node: &'t Node<'n>, disjuncts: Vec<Conjunction<'t, 'n>>) -> Conjunction<'t, 'n> {
    disjuncts.into_iter().map(|inner| Item::Group { node, inner, wanted: false }).collect()
}

type Dnf<'t, 'n> = Vec<Conjunction<'t, 'n>>;

impl Compiler<'_> {
    /// A rule's conditions in disjunctive normal form.
    pub(super) fn disjuncts<'t, 'n>(&self, nodes: &'t [Node<'n>]) -> Result<Dnf<'t, 'n>> {
        let Some(first) = nodes.first() else { return Ok(vec![Conjunction::new()]) };
        self.all_of(first, nodes)?.into_iter().map(|disjunct| self.supported(disjunct)).collect()
    }

    /// Keeps only the last end of `logical` conditions, before which there may be no others.
    fn supported<'t, 'n>(&self, disjunct: Conjunction<'t, 'n>) -> Result<Conjunction<'t, 'n>> {
        let is_end = |item: &Item| matches!(item, Item::Support { .. });
        let Some(last) = disjunct.iter().rposition(is_end) else { return Ok(disjunct) };
        let mut at = last;
        while let Item::Support { node, covers } = disjunct[at] {
            match (at - covers).checked_sub(1) {
                Some(before) if is_end(&disjunct[before]) => at = before,
                Some(_) => bail!(self, node, "`logical` must come before all other conditions"),
                None => break,
            }
        }
        let kept =
            disjunct.into_iter().enumerate().filter(|(at, item)| *at == last || !is_end(item));
        Ok(kept.map(|(_, item)| item).collect())
    }

    fn product<'t, 'n>(
        &self,
        node: &Node,
        firsts: Dnf<'t, 'n>,
        seconds: Dnf<'t, 'n>,
    ) -> Result<Dnf<'t, 'n>> {
        let longest = |disjuncts: &[Conjunction]| {
            disjuncts.iter().map(|disjunct| size(disjunct)).max().unwrap_or(0)
        };
        if firsts.len() * seconds.len() > MOST_DISJUNCTS {
            bail!(self, node, "`or` multiplies out past the limit of {MOST_DISJUNCTS} cases");
        } else if longest(&firsts) + longest(&seconds) > MOST_CONDITIONS {
            bail!(self, node, "a rule may have at most {MOST_CONDITIONS} conditions");
        }
        let join = |first: &Conjunction<'t, 'n>| {
            seconds.iter().map(|second| [&first[..], second].concat()).collect::<Vec<_>>()
        };
        Ok(firsts.iter().flat_map(join).collect())
    }

    /// The disjuncts of each condition in a list, where `?name <- pattern` is one.
    fn each_of<'t, 'n>(&self, whole: &Node, mut nodes: &'t [Node<'n>]) -> Result<Vec<Dnf<'t, 'n>>> {
        let mut each = Vec::new();
        while let Some((first, rest)) = nodes.split_first() {
            let (node, address);
            (node, address, nodes) = match rest {
                [arrow, node, rest @ ..] if arrow.atom() == Some("<-") => (node, Some(first), rest),
                _ => (first, None, rest),
            };
            each.push(self.one(node, address)?);
        }
        if each.is_empty() { self.refuse(whole, "expected a condition in here") } else { Ok(each) }
    }

    fn all_of<'t, 'n>(&self, whole: &Node, nodes: &'t [Node<'n>]) -> Result<Dnf<'t, 'n>> {
        let mut each = self.each_of(whole, nodes)?.into_iter();
        each.try_fold(vec![Conjunction::new()], |disjuncts, more| {
            self.product(whole, disjuncts, more)
        })
    }

    fn one<'t, 'n>(
        &self,
        node: &'t Node<'n>,
        address: Option<&'t Node<'n>>,
    ) -> Result<Dnf<'t, 'n>> {
        let (name, items) = self.form(node, "a condition, or `=>`")?;
        let is_pattern =
            !matches!(name, "and" | "or" | "not" | "exists" | "forall" | "test" | "logical");
        if let Some(address) = address.filter(|_| !is_pattern) {
            bail!(self, address, "only a pattern has an address, and `{name}` is none");
        }
        let disjunct = match (name, items) {
            ("and", _) => return self.all_of(node, items),
            ("or", _) => {
                return self.product(
                    node,
                    vec![Conjunction::new()],
                    self.each_of(node, items)?.concat(),
                );
            }
            ("not", [_]) => none_of(node, self.all_of(node, items)?),
            ("exists", _) => {
                let mut disjuncts = self.all_of(node, items)?;
                let wanted = disjuncts.len() == 1;
                let inner = if wanted { disjuncts.remove(0) } else { none_of(node, disjuncts) };
                vec![Item::Group { node, inner, wanted }]
            }
            ("forall", [_, _, ..]) => {
                let (cases, demands) =
                    (self.all_of(node, &items[..1])?, self.all_of(node, &items[1..])?);
                none_of(node, self.product(node, cases, vec![none_of(node, demands)])?)
            }
            ("test", [call]) => vec![Item::Test { node, call }],
            ("not", _) => bail!(self, node, "`not` takes one condition; join several with `and`"),
            ("test", _) => bail!(self, node, "`test` takes one function call"),
            ("forall", _) => bail!(self, node, "`forall` takes at least two conditions"),
            ("logical", _) => {
                let mut disjuncts = self.all_of(node, items)?;
                for disjunct in &mut disjuncts {
                    disjunct.push(Item::Support { node, covers: disjunct.len() });
                }
                return Ok(disjuncts);
            }
            ("declare", _) => bail!(self, node, "`declare` must come before the conditions"),
            _ => vec![Item::Pattern { node, address }],
        };
        Ok(vec![disjunct])
    }

    /// Compiles conditions of which the first gets a node at `level`.
    pub(super) fn conditions(&mut self, disjunct: &[Item], level: usize) -> Result<Vec<Condition>> {
        let mut conditions: Vec<Condition> = Vec::new();
        for item in disjunct {
            let level = level + conditions.len();
            let (element, node) = match *item {
                Item::Test { node, call } => {
                    // As CLIPS counts, which is not quite as its manual does.
                    self.scope.specificity += match conditions.last().map(|last| &last.element) {
                        Some(Element::Pattern { wanted: Some(_), .. }) => 0,
                        Some(Element::Group { .. }) => 1 + calls_in(call),
                        _ => calls_in(call),
                    };
                    let test = (self.body(call)?, self.site(node.span));
                    match conditions.last_mut() {
                        Some(last) if !matches!(last.element, Element::Support) => {
                            last.tests.push(test)
                        }
                        _ => conditions.push(Condition {
                            element: Element::Pass,
                            site: None,
                            tests: vec![test],
                        }),
                    }
                    continue;
                }
                Item::Support { .. } => (Element::Support, None),
                Item::Pattern { node, address } => (self.joined(node, address, level)?, Some(node)),
                Item::Group { node, ref inner, wanted } => {
                    let outer = self.scope.bindings.len();
                    let group = self.group(inner, wanted, level)?;
                    self.scope.bindings.truncate(outer);
                    (group, Some(node))
                }
            };
            let site = node.map(|node| self.site(node.span));
            conditions.push(Condition { element, site, tests: vec![] });
        }
        Ok(conditions)
    }

    fn joined(&mut self, node: &Node, address: Option<&Node>, level: usize) -> Result<Element> {
        let (pattern, join) = self.pattern(node, level)?;
        if let Some(address) = address {
            let name = self.variable_name(address)?;
            if self.scope.binding(name).is_some() {
                bail!(self, address, "`?{name}` already has a value");
            }
            let binding = match node.form() {
                Some(("object", _)) => Binding::Field(FieldRef { level, index: View::ADDRESS }),
                _ => Binding::Address(level, pattern.template),
            };
            self.scope.bindings.push((name.to_owned(), binding));
        }
        Ok(Element::Pattern { pattern, join, wanted: None })
    }

    /// A group of one pattern and some tests needs no nodes of its own.
    fn group(&mut self, inner: &[Item], wanted: bool, level: usize) -> Result<Element> {
        for item in inner {
            if let Item::Support { node, .. } = item {
                bail!(self, node, "`logical` cannot stand inside `not`, `exists` or `forall`");
            }
        }
        let call = |item: &Item<'_, '_>| matches!(item, Item::Test { .. });
        let (node, tests) = match inner {
            [Item::Pattern { node, address: None }, tests @ ..] if tests.iter().all(call) => {
                (node, tests)
            }
            _ => return Ok(Element::Group { inner: self.conditions(inner, level + 1)?, wanted }),
        };
        let (pattern, mut join) = self.pattern(node, level)?;
        self.scope.own_level = Some(level);
        for test in tests {
            if let Item::Test { call, .. } = test {
                self.scope.specificity += calls_in(call);
                join.others.push(self.body(call)?);
            }
        }
        self.scope.own_level = None;
        Ok(Element::Pattern { pattern, join, wanted: Some(wanted) })
    }
}
