//! Reading conditions and effects.

use counterplay_core::Result;
use counterplay_core::words::counted;
use counterplay_sexpr::{Node, Span, suggestion};

use super::names::File;
use super::{Atom, Cost, Effect, Formula, Object, SymbolTable, Term};
use crate::MAX_COST;

/// The most variables in scope at one term. Grounding recurses through them.
const MOST_VARIABLES: usize = 200;

/// All that has been declared.
#[derive(Default)]
pub(super) struct Vocabulary {
    pub(super) types: SymbolTable<()>,
    /// By type: its direct subtypes, and the objects that were declared with it.
    pub(super) subtypes: Vec<Vec<u32>>,
    pub(super) members: Vec<Vec<Object>>,
    pub(super) objects: SymbolTable<()>,
    pub(super) predicates: SymbolTable<usize>,
    /// By predicate.
    pub(super) is_derived: Vec<bool>,
    pub(super) functions: SymbolTable<usize>,
    /// Named by their types' numbers.
    pub(super) ranges: SymbolTable<Vec<Object>>,
}

impl Vocabulary {
    pub(super) fn type_ids(&self, file: File, types: &[(&str, Span)]) -> Result<Vec<u32>> {
        types.iter().map(|&(name, span)| file.look_up(&self.types, "type", name, span)).collect()
    }

    fn range(&mut self, mut types: Vec<u32>) -> usize {
        let name = format!("{types:?}");
        if let Some(known) = self.ranges.find(&name) {
            return known as usize;
        }
        let (mut objects, mut seen) = (Vec::new(), vec![false; self.types.len()]);
        // Type 0 is `object`.
        if types.is_empty() || types.contains(&0) {
            objects.extend(0..self.objects.len() as Object);
        }
        while let Some(kind) = types.pop().map(|kind| kind as usize) {
            if !std::mem::replace(&mut seen[kind], true) {
                objects.extend(&self.members[kind]);
                types.extend(&self.subtypes[kind]);
            }
        }
        objects.sort_unstable();
        objects.dedup();
        self.ranges.add(&name, objects) as usize
    }
}

pub(super) struct Reader<'a> {
    file: File<'a>,
    words: &'a mut Vocabulary,
    variables: Vec<String>,
    /// What the effects that were read add to the total cost.
    pub(super) costs: Vec<Cost>,
}

impl<'a> Reader<'a> {
    pub(super) fn new(file: File<'a>, words: &'a mut Vocabulary) -> Self {
        Reader { file, words, variables: Vec::new(), costs: Vec::new() }
    }

    /// Brings a typed list of variables into scope, and gives their ranges.
    pub(super) fn declare(&mut self, list: &Node) -> Result<Vec<usize>> {
        let Some(nodes) = list.list() else {
            bail!(self.file, list, "expected variables in brackets")
        };
        self.declare_each(nodes)
    }

    pub(super) fn declare_each(&mut self, nodes: &[Node]) -> Result<Vec<usize>> {
        let (first, mut ranges) = (self.variables.len(), Vec::new());
        for (node, types) in self.file.typed_list(nodes)? {
            let name = self.file.word(node, "a variable")?.to_lowercase();
            if !name.starts_with('?') {
                bail!(self.file, node, "expected a variable, which begins with `?`");
            } else if self.variables[first..].contains(&name) {
                bail!(self.file, node, "`{name}` is declared twice");
            } else if self.variables.len() == MOST_VARIABLES {
                bail!(self.file, node, "more variables than the limit of {MOST_VARIABLES}");
            }
            self.variables.push(name);
            ranges.push(self.words.range(self.words.type_ids(self.file, &types)?));
        }
        Ok(ranges)
    }

    fn term(&self, node: &Node) -> Result<Term> {
        let name = self.file.word(node, "an object or a variable; functions cannot stand here")?;
        if !name.starts_with('?') {
            let object = self.file.look_up(&self.words.objects, "object", name, node.span)?;
            return Ok(Term::Object(object));
        }
        let found = self.variables.iter().rposition(|known| *known == name.to_lowercase());
        found.map(Term::Variable).ok_or_else(|| {
            let hint = suggestion(name, self.variables.iter().map(String::as_str));
            self.file.error(node.span, format!("unknown variable `{name}`{hint}"))
        })
    }

    fn application(&self, node: &Node, symbols: &SymbolTable<usize>, kind: &str) -> Result<Atom> {
        let (name, arguments) = self.file.form(node, &format!("a {kind} in brackets"))?;
        let symbol = self.file.look_up(symbols, kind, &name, node.head().span)?;
        let (wanted, given) = (*symbols.get(symbol), arguments.len());
        if wanted != given {
            let wanted = counted(wanted as u64, "argument");
            bail!(self.file, node, "`{name}` takes {wanted}, not {given}");
        }
        let terms = arguments.iter().map(|node| self.term(node)).collect::<Result<_>>()?;
        Ok(Atom { symbol, terms })
    }

    pub(super) fn atom(&self, node: &Node) -> Result<Atom> {
        self.application(node, &self.words.predicates, "predicate")
    }

    /// An atom that an effect or the initial state sets.
    pub(super) fn basic_atom(&self, node: &Node) -> Result<Atom> {
        let atom = self.atom(node)?;
        if self.words.is_derived[atom.symbol as usize] {
            let name = self.words.predicates.name(atom.symbol);
            bail!(self.file, node, "`{name}` is derived, so no effect or `:init` can set it");
        }
        Ok(atom)
    }

    pub(super) fn function(&self, node: &Node) -> Result<Atom> {
        self.application(node, &self.words.functions, "function")
    }

    pub(super) fn amount(&self, node: &Node) -> Result<u64> {
        let number = node.atom().and_then(|text| text.parse::<f64>().ok());
        match number {
            Some(cost) if cost.fract() == 0.0 && (0.0..=MAX_COST as f64).contains(&cost) => {
                Ok(cost as u64)
            }
            _ => bail!(self.file, node, "a cost is a whole number from 0 to {MAX_COST}"),
        }
    }

    /// Reads what `read` does with a list's variables in scope, and wraps it once for each.
    fn quantified<T>(
        &mut self,
        list: &Node,
        read: impl FnOnce(&mut Self) -> Result<T>,
        wrap: impl Fn(usize, Box<T>) -> T,
    ) -> Result<T> {
        let (outer, ranges) = (self.variables.len(), self.declare(list)?);
        let body = read(self)?;
        self.variables.truncate(outer);
        Ok(ranges.into_iter().rfold(body, |body, range| wrap(range, body.into())))
    }

    /// The condition, or its opposite unless `sign`.
    pub(super) fn formula(&mut self, node: &Node, sign: bool) -> Result<Formula> {
        if node.list().is_some_and(<[_]>::is_empty) {
            return Ok(Formula::Junction { all: sign, parts: Vec::new() });
        }
        let (head, items) = self.file.form(node, "a condition")?;
        Ok(match (head.as_str(), items) {
            ("and" | "or", _) => {
                let parts =
                    items.iter().map(|item| self.formula(item, sign)).collect::<Result<_>>()?;
                Formula::Junction { all: (head == "and") == sign, parts }
            }
            ("not", [inner]) => self.formula(inner, !sign)?,
            ("imply", [cause, result]) => Formula::Junction {
                all: !sign,
                parts: vec![self.formula(cause, !sign)?, self.formula(result, sign)?],
            },
            ("forall" | "exists", [list, body]) => {
                let all = (head == "forall") == sign;
                let wrap = |range, body| Formula::Quantified { all, range, body };
                self.quantified(list, |reader| reader.formula(body, sign), wrap)?
            }
            ("=", [a, b]) if a.list().or(b.list()).is_none() => {
                Formula::Equal([self.term(a)?, self.term(b)?], sign)
            }
            ("=" | "<" | ">" | "<=" | ">=", [_, _]) => {
                return self.file.unsupported(node, "numeric conditions");
            }
            ("not" | "imply" | "forall" | "exists" | "=", _) => return self.misshapen(node, &head),
            ("preference", _) if self.words.predicates.find(&head).is_none() => {
                return self.file.unsupported(node, "preferences");
            }
            _ => Formula::Atom(self.atom(node)?, sign),
        })
    }

    fn misshapen<T>(&self, node: &Node, head: &str) -> Result<T> {
        let parts = if head == "not" { "one part" } else { "two parts" };
        let fix = "join several conditions or effects with `and`";
        self.file.refuse(node, format!("`{head}` takes {parts}; {fix}"))
    }

    /// `plain` says that no `when` or `forall` is around it.
    pub(super) fn effect(&mut self, node: &Node, plain: bool) -> Result<Effect> {
        if node.list().is_some_and(<[_]>::is_empty) {
            return Ok(Effect::All(Vec::new()));
        }
        let (head, items) = self.file.form(node, "an effect")?;
        let is_total = |node: &Node| {
            node.head().atom().is_some_and(|name| name.eq_ignore_ascii_case("total-cost"))
        };
        Ok(match (head.as_str(), items) {
            ("and", _) => Effect::All(
                items.iter().map(|item| self.effect(item, plain)).collect::<Result<_>>()?,
            ),
            ("not", [atom]) => Effect::Make(self.basic_atom(atom)?, false),
            ("when", [condition, body]) => {
                Effect::When(self.formula(condition, true)?, self.effect(body, false)?.into())
            }
            ("forall", [list, body]) => self.quantified(
                list,
                |reader| reader.effect(body, false),
                |range, body| Effect::Forall { range, body },
            )?,
            ("not" | "when" | "forall", _) => return self.misshapen(node, &head),
            _ if self.words.predicates.find(&head).is_some() => {
                Effect::Make(self.basic_atom(node)?, true)
            }
            ("increase", [total, _]) if is_total(total) && !plain => {
                return self.file.unsupported(node, "costs inside `when` or `forall`");
            }
            ("increase", [total, amount]) if is_total(total) => {
                let cost = match amount.form() {
                    Some(("+" | "-" | "*" | "/", _)) => {
                        return self.file.unsupported(amount, "computed costs");
                    }
                    Some(_) => Cost::Function(self.function(amount)?),
                    None => Cost::Fixed(self.amount(amount)?),
                };
                self.costs.push(cost);
                Effect::All(Vec::new())
            }
            ("increase" | "decrease" | "assign" | "scale-up" | "scale-down", _) => {
                return self
                    .file
                    .unsupported(node, "numeric effects other than raising `total-cost`");
            }
            ("oneof" | "probabilistic", _) => {
                return self.file.unsupported(node, "uncertain effects");
            }
            _ => Effect::Make(self.basic_atom(node)?, true),
        })
    }
}
