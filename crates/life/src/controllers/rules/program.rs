//! Reads a program that only derives facts: non-recursive Datalog with arithmetic. Its results do
//! not depend on the order of firing, so it needs no agenda and no Rete network.
//!
//! The engine has accepted the text already. `None` means that it uses something more, and that
//! the engine must run it.

use counterplay_sexpr::{Kind, Node};

use super::facts::{Atom, EMPTY, FALSE, Symbols};

/// Of conditions in a rule, of functions, and of nesting. Evaluation recurses through these.
pub(super) const MOST: usize = 24;
/// Ordering the rules and looking names up take quadratic time.
const MOST_NODES: usize = 20_000;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    /// Whether it holds for less, for equal, and for greater.
    Compare([bool; 3]),
    Same,
}

pub(super) enum Expr {
    Constant(Atom),
    /// The level of a condition, and a field of the fact that it matched.
    Field(usize, usize),
    Local(usize),
    Bind(usize, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
    /// `and`, `or` and `not` are written with this, too.
    If(Box<[Expr; 3]>),
    Sequence(Vec<Expr>),
    /// A local, a multifield and a body.
    Each(usize, Box<[Expr; 2]>),
    /// A value and a multifield.
    Member(Box<[Expr; 2]>),
    Call(usize, Vec<Expr>),
    Assert(usize, Vec<Expr>),
}

#[derive(Default)]
pub(super) struct Pattern {
    pub(super) relation: usize,
    pub(super) length: usize,
    pub(super) is_negated: bool,
    pub(super) constants: Vec<(usize, Atom)>,
    /// The tests that need only the fact.
    pub(super) own: Vec<Expr>,
    /// A field, and the earlier one that it must equal.
    pub(super) same: Vec<(usize, (usize, usize))>,
    pub(super) joins: Vec<Expr>,
    /// The `test` conditions that follow it.
    pub(super) after: Vec<Expr>,
}

pub(super) struct Body {
    pub(super) expr: Expr,
    pub(super) locals: usize,
}

pub(super) struct Rule {
    pub(super) name: String,
    pub(super) comment: Option<String>,
    pub(super) patterns: Vec<Pattern>,
    pub(super) actions: Body,
    asserts: Vec<usize>,
}

/// A given relation: its name, and each slot with whether it is a multislot.
pub(super) type Template = (String, Vec<(String, bool)>);

pub(super) struct Program {
    /// Each comes after all that assert what it matches.
    pub(super) rules: Vec<Rule>,
    pub(super) functions: Vec<Body>,
    pub(super) relations: usize,
    /// The relation `do`.
    pub(super) answers: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Condition,
    Function,
    Actions,
}

struct Reader<'a> {
    templates: &'a [Template],
    symbols: &'a mut Symbols,
    /// Numbered on from the templates.
    derived: Vec<&'a str>,
    /// With the number of parameters.
    functions: Vec<(&'a str, usize)>,
    fields: Vec<(&'a str, (usize, usize))>,
    locals: Vec<&'a str>,
    asserts: Vec<usize>,
    place: Place,
    /// The lowest level whose fields have been read.
    lowest: usize,
}

pub(super) fn templates(nodes: &[Node]) -> Option<Vec<Template>> {
    let slot = |node: &Node| {
        let (kind, name) = node.form()?;
        Some((name.first()?.atom()?.to_owned(), kind == "multislot"))
    };
    let template = |node: &Node| {
        let (name, slots) = node.form()?.1.split_first()?;
        Some((name.atom()?.to_owned(), slots.iter().map(slot).collect::<Option<_>>()?))
    };
    nodes.iter().map(template).collect()
}

fn size(nodes: &[Node], depth: usize) -> Option<usize> {
    let inner = |node: &Node| node.list().map_or(Some(0), |items| size(items, depth + 1));
    let sizes = nodes.iter().map(|node| Some(1 + inner(node)?));
    sizes.sum::<Option<usize>>().filter(|_| depth < MOST)
}

fn branch(test: Expr, yes: Expr, no: Expr) -> Expr {
    Expr::If([test, yes, no].into())
}

fn truth(truth: bool) -> Expr {
    Expr::Constant(truth.into())
}

fn not(test: Expr) -> Expr {
    branch(test, truth(false), truth(true))
}

fn all(tests: Vec<Expr>) -> Expr {
    tests.into_iter().rfold(truth(true), |rest, test| branch(test, rest, truth(false)))
}

fn any(tests: Vec<Expr>) -> Expr {
    tests.into_iter().rfold(truth(false), |rest, test| branch(test, truth(true), rest))
}

fn variable(word: &str) -> Option<&str> {
    word.strip_prefix('?').filter(|name| !name.contains(['*', ':']) && !name.ends_with("-index"))
}

impl Program {
    pub(super) fn read<'a>(
        nodes: &[Node<'a>],
        templates: &'a [Template],
        symbols: &'a mut Symbols,
    ) -> Option<Program> {
        size(nodes, 0).filter(|&size| size <= MOST_NODES)?;
        let (functions, fields, locals, asserts) = Default::default();
        let (derived, place, lowest) = (vec!["do"], Place::Condition, 0);
        let mut reader = Reader {
            templates,
            symbols,
            derived,
            functions,
            fields,
            locals,
            asserts,
            place,
            lowest,
        };
        let (mut names, mut rules, mut functions) = (Vec::new(), Vec::new(), Vec::new());
        for node in nodes {
            let (construct, [name, rest @ ..]) = node.form()? else { return None };
            let name = name.atom().filter(|name| !name.contains(':') && !names.contains(name))?;
            let (comment, rest) = match rest {
                [Node { kind: Kind::Quoted(text), .. }, rest @ ..] => (Some(text.clone()), rest),
                _ => (None, rest),
            };
            names.push(name);
            (reader.fields, reader.locals) = Default::default();
            match construct {
                "defrule" => rules.push(reader.rule(name, comment, rest)?),
                "deffunction" if functions.len() < MOST => {
                    functions.push(reader.function(name, rest)?);
                }
                _ => return None,
            }
        }
        let (answers, relations) = (templates.len(), templates.len() + reader.derived.len());
        Some(Program { rules: in_order(rules, answers)?, functions, relations, answers })
    }
}

/// A topological sort. A derived relation that no rule asserts may be one of the engine's own.
fn in_order(mut open: Vec<Rule>, first_derived: usize) -> Option<Vec<Rule>> {
    let asserted = |rules: &[Rule]| Vec::from_iter(rules.iter().flat_map(|it| it.asserts.clone()));
    let (known, mut sorted) = (asserted(&open), Vec::new());
    let mut matched = open.iter().flat_map(|rule| &rule.patterns).map(|it| it.relation);
    matched.all(|relation| relation < first_derived || known.contains(&relation)).then_some(())?;
    while !open.is_empty() {
        let (growing, before) = (asserted(&open), sorted.len());
        let is_ready =
            |rule: &mut Rule| rule.patterns.iter().all(|it| !growing.contains(&it.relation));
        sorted.extend(open.extract_if(.., is_ready));
        (sorted.len() > before).then_some(())?;
    }
    Some(sorted)
}

impl<'a> Reader<'a> {
    fn function(&mut self, name: &'a str, rest: &[Node<'a>]) -> Option<Body> {
        let (parameters, body) = rest.split_first()?;
        let parameters = parameters.list()?.iter().map(|node| variable(node.atom()?));
        (self.locals, self.place) = (parameters.collect::<Option<_>>()?, Place::Function);
        let (count, expr) = (self.locals.len(), self.sequence(body)?);
        self.functions.push((name, count));
        Some(Body { expr, locals: self.locals.len() })
    }

    fn rule(&mut self, name: &str, comment: Option<String>, rest: &[Node<'a>]) -> Option<Rule> {
        let arrow = rest.iter().position(|node| node.atom() == Some("=>"))?;
        let mut patterns: Vec<Pattern> = Vec::new();
        self.place = Place::Condition;
        for node in &rest[..arrow] {
            let level = Some(patterns.len()).filter(|&level| level < MOST)?;
            match node.form()? {
                ("declare", [salience]) => match salience.form()? {
                    ("salience", [number]) if number.atom().is_some() => {}
                    _ => return None,
                },
                ("test", [test]) => patterns.last_mut()?.after.push(self.expr(test)?),
                // Whether a derived fact is absent depends on when a rule fires.
                ("not", [inner]) => {
                    let (known, pattern) = (self.fields.len(), self.pattern(inner, level)?);
                    (pattern.relation < self.templates.len()).then_some(())?;
                    self.fields.truncate(known);
                    patterns.push(Pattern { is_negated: true, ..pattern });
                }
                _ => patterns.push(self.pattern(node, level)?),
            }
        }
        self.place = Place::Actions;
        let actions = Body { expr: self.sequence(&rest[arrow + 1..])?, locals: self.locals.len() };
        let (name, asserts) = (name.to_owned(), std::mem::take(&mut self.asserts));
        Some(Rule { name, comment, patterns, actions, asserts })
    }

    fn derived(&mut self, name: &'a str) -> Option<usize> {
        (!name.contains(':') && self.templates.iter().all(|it| it.0 != name)).then_some(())?;
        let at = self.derived.iter().position(|&known| known == name).unwrap_or_else(|| {
            self.derived.push(name);
            self.derived.len() - 1
        });
        Some(self.templates.len() + at)
    }

    fn pattern(&mut self, node: &Node<'a>, level: usize) -> Option<Pattern> {
        let ((name, mut items), mut pattern) = (node.form()?, Pattern::default());
        let Some(relation) = self.templates.iter().position(|it| it.0 == name) else {
            pattern.relation = self.derived(name)?;
            while !items.is_empty() {
                let column = pattern.length;
                self.constraint(&mut items, &mut pattern, (level, column))?;
                pattern.length += 1;
            }
            return Some(pattern);
        };
        let slots = &self.templates[relation].1;
        (pattern.relation, pattern.length) = (relation, slots.len());
        for item in items {
            let (slot, mut content) = item.form()?;
            let column = slots.iter().position(|it| it.0 == slot)?;
            if slots[column].1 {
                self.multislot(content, &mut pattern, (level, column))?;
            } else {
                self.constraint(&mut content, &mut pattern, (level, column))?;
                content.is_empty().then_some(())?;
            }
        }
        Some(pattern)
    }

    fn field(&self, name: &str) -> Option<(usize, usize)> {
        self.fields.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    fn multislot(
        &mut self,
        content: &[Node<'a>],
        pattern: &mut Pattern,
        (level, column): (usize, usize),
    ) -> Option<()> {
        match content.iter().map(Node::atom).collect::<Option<Vec<_>>>()?[..] {
            [] => pattern.constants.push((column, EMPTY)),
            ["$?"] => {}
            [whole] => {
                let name = variable(whole.strip_prefix('$')?)?;
                self.field(name).is_none().then(|| self.fields.push((name, (level, column))))?;
            }
            ["$?", _, "$?"] => {
                let operands = [self.expr(&content[1])?, Expr::Field(level, column)];
                pattern.joins.push(Expr::Member(operands.into()));
            }
            _ => return None,
        }
        Some(())
    }

    /// Takes the constraint on one field, such as `?x&~5&:(> ?x 2)`, off the front of `nodes`.
    fn constraint(
        &mut self,
        nodes: &mut &[Node<'a>],
        pattern: &mut Pattern,
        place @ (level, column): (usize, usize),
    ) -> Option<()> {
        let sign = |nodes: &mut &[Node], sign: &str| {
            nodes.first().and_then(Node::atom) == Some(sign) && nodes.split_off_first().is_some()
        };
        let leads = nodes.get(1).and_then(Node::atom) != Some("|");
        if let Some(name) = nodes.first()?.atom().and_then(variable).filter(|_| leads) {
            match self.field(name) {
                Some(earlier) => pattern.same.push((column, earlier)),
                None if name.is_empty() => {}
                None => self.fields.push((name, place)),
            }
            nodes.split_off_first();
            if !sign(nodes, "&") {
                return Some(());
            }
        }
        let (mut cases, mut terms) = (Vec::new(), Vec::new());
        self.lowest = level;
        for _ in 0..MOST {
            let (is_negated, is_call) = (sign(nodes, "~"), sign(nodes, ":"));
            let node = nodes.split_off_first().filter(|node| node.list().is_some() == is_call)?;
            let operand = self.expr(node)?;
            let goes_on = matches!(nodes.first().and_then(Node::atom), Some("&" | "|"));
            let is_alone = !goes_on && !is_negated && cases.is_empty() && terms.is_empty();
            let test = match operand {
                _ if is_call => operand,
                Expr::Constant(constant) if is_alone => {
                    pattern.constants.push((column, constant));
                    return Some(());
                }
                _ => Expr::Binary(Operator::Same, [Expr::Field(level, column), operand].into()),
            };
            terms.push(if is_negated { not(test) } else { test });
            if sign(nodes, "&") {
                continue;
            }
            cases.push(if terms.len() == 1 {
                terms.pop()?
            } else {
                all(std::mem::take(&mut terms))
            });
            if !sign(nodes, "|") {
                let test = if cases.len() == 1 { cases.pop()? } else { any(cases) };
                if self.lowest < level { &mut pattern.joins } else { &mut pattern.own }.push(test);
                return Some(());
            }
        }
        None
    }

    fn each(&mut self, nodes: &[Node<'a>]) -> Option<Vec<Expr>> {
        (nodes.len() <= MOST).then_some(())?;
        nodes.iter().map(|node| self.expr(node)).collect()
    }

    fn sequence(&mut self, nodes: &[Node<'a>]) -> Option<Expr> {
        let mut steps = self.each(nodes)?;
        if steps.len() == 1 { steps.pop() } else { Some(Expr::Sequence(steps)) }
    }

    fn word(&mut self, word: &str) -> Option<Expr> {
        let digits = word.strip_prefix(['+', '-']).unwrap_or(word);
        if let Some(name) = variable(word) {
            if let Some(local) = self.locals.iter().position(|&known| known == name) {
                return Some(Expr::Local(local)).filter(|_| !name.is_empty());
            }
            let (level, column) = self.field(name)?;
            self.lowest = self.lowest.min(level);
            return Some(Expr::Field(level, column));
        }
        Some(Expr::Constant(match digits.chars().next()? {
            '0'..='9' => {
                let float = || word.parse().ok().map(Atom::float);
                word.parse().ok().map(Atom::Integer).or_else(float)?
            }
            first if first.is_alphabetic() => self.symbols.intern(word),
            _ => return None,
        }))
    }

    /// The place of a variable that is given a value. A pattern's variables keep theirs.
    fn local(&mut self, node: &Node<'a>) -> Option<usize> {
        let name = variable(node.atom()?).filter(|name| self.field(name).is_none())?;
        (self.place != Place::Condition).then_some(())?;
        Some(self.locals.iter().position(|&known| known == name).unwrap_or_else(|| {
            self.locals.push(name);
            self.locals.len() - 1
        }))
    }

    fn expr(&mut self, node: &Node<'a>) -> Option<Expr> {
        if let Some(word) = node.atom() {
            return self.word(word);
        }
        let (name, items) = node.form()?;
        if let Some(at) = self.functions.iter().position(|&it| it == (name, items.len())) {
            return Some(Expr::Call(at, self.each(items)?));
        }
        Some(match (name, items) {
            ("and", _) => all(self.each(items)?),
            ("or", _) => any(self.each(items)?),
            ("not", [test]) => not(self.expr(test)?),
            ("if", [test, then, rest @ ..]) if then.atom() == Some("then") => {
                let mut parts = rest.splitn(2, |node| node.atom() == Some("else"));
                let (test, yes) = (self.expr(test)?, self.sequence(parts.next()?)?);
                let no = parts.next().map_or(Some(Expr::Constant(FALSE)), |no| self.sequence(no));
                branch(test, yes, no?)
            }
            ("bind", [name, value]) => {
                let value = self.expr(value)?;
                Expr::Bind(self.local(name)?, value.into())
            }
            ("foreach", [name, list, body @ ..]) => {
                let (list, fresh) = (self.expr(list)?, self.locals.len());
                let local = self.local(name).filter(|&local| local == fresh)?;
                let body = self.sequence(body)?;
                self.locals[local] = "";
                Expr::Each(local, [list, body].into())
            }
            ("assert", [fact]) if self.place == Place::Actions => {
                let (relation, fields) = fact.form()?;
                let relation = self.derived(relation)?;
                self.asserts.push(relation);
                Expr::Assert(relation, self.each(fields)?)
            }
            ("neq", [_, _]) => not(self.fold(Operator::Same, items)?),
            ("eq", [_, _]) => self.fold(Operator::Same, items)?,
            ("<" | "<=" | "=" | ">=" | ">" | "<>", [a, b, rest @ ..]) => {
                let operator = Operator::Compare(['<', '=', '>'].map(|sign| name.contains(sign)));
                let mut pair =
                    |a, b| Some(Expr::Binary(operator, [self.expr(a)?, self.expr(b)?].into()));
                match rest {
                    [] => pair(a, b)?,
                    // All three are evaluated first, so only plain values may be written twice.
                    [c] if name != "<>" && items.iter().all(|it| it.atom().is_some()) => {
                        branch(pair(a, b)?, pair(b, c)?, truth(false))
                    }
                    _ => return None,
                }
            }
            ("+", [_, _, ..]) => self.fold(Operator::Add, items)?,
            ("-", [_, _, ..]) => self.fold(Operator::Subtract, items)?,
            ("*", [_, _, ..]) => self.fold(Operator::Multiply, items)?,
            ("/", [_, _, ..]) => self.fold(Operator::Divide, items)?,
            ("min", [_, _, ..]) => self.fold(Operator::Min, items)?,
            ("max", [_, _, ..]) => self.fold(Operator::Max, items)?,
            _ => return None,
        })
    }

    fn fold(&mut self, operator: Operator, items: &[Node<'a>]) -> Option<Expr> {
        self.each(items)?.into_iter().reduce(|a, b| Expr::Binary(operator, [a, b].into()))
    }
}
