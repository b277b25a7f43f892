//! Runs a [`Program`] bottom-up: each rule once, by nested-loop joins.
//!
//! `None` means an error, too much work or a tie. The engine then runs the same turn, and its
//! message or its order of firing decides.

use std::cmp::Ordering;

use super::facts::{Atom, FALSE, Facts, Row};
use super::program::{Expr, MOST, Operator, Pattern, Program, Rule};

/// Joins tried, calls and turns of loops: fewer than the firings that the engine allows.
const MOST_STEPS: usize = 90_000;
/// Of expressions within each other, through calls too.
const MOST_DEPTH: usize = 400;

/// Lists that are kept from one decision to the next, for their memory.
#[derive(Default)]
pub(super) struct Scratch {
    /// By level: the facts that pass the pattern's own tests, as in an alpha memory.
    candidates: Vec<Vec<usize>>,
    stack: Vec<Atom>,
}

struct Evaluation<'a> {
    program: &'a Program,
    facts: &'a mut Facts,
    stack: &'a mut Vec<Atom>,
    /// Where the locals of the present call begin on the stack.
    frame: usize,
    /// By level: where the fields of the matched fact begin.
    bound: [usize; MOST],
    steps: usize,
    depth: usize,
}

/// An action's name, its score, and the rule that proposed it.
pub(super) type Answer<'a> = (Atom, f64, &'a Rule);

impl Program {
    /// The best `(do ACTION SCORE)`, if there is any.
    pub(super) fn answer(
        &self,
        facts: &mut Facts,
        Scratch { candidates, stack }: &mut Scratch,
    ) -> Option<Option<Answer<'_>>> {
        facts.rows.resize(self.relations, Vec::new());
        candidates.resize(MOST, Vec::new());
        let bound = [0; MOST];
        let mut run =
            Evaluation { program: self, facts, stack, frame: 0, bound, steps: 0, depth: 0 };
        let (mut best, mut is_tied) = (None::<Answer>, false);
        for rule in &self.rules {
            let known = run.facts.rows[self.answers].len();
            for (level, pattern) in rule.patterns.iter().enumerate() {
                run.select(pattern, level, &mut candidates[level])?;
            }
            run.join(rule, 0, candidates)?;
            for &row in &run.facts.rows[self.answers][known..] {
                let fields = run.facts.fields(row);
                let score = fields.get(1).and_then(|score| score.number()).unwrap_or(0.0);
                let action = *fields.first()?;
                match best {
                    Some((other, most, by)) if score.partial_cmp(&most)?.is_le() => {
                        is_tied |= score == most && !(action == other && std::ptr::eq(by, rule));
                    }
                    _ => (best, is_tied) = (Some((action, score, rule)), false),
                }
            }
        }
        (!is_tied).then_some(best)
    }
}

fn compare(a: Atom, b: Atom) -> Option<Ordering> {
    match (a, b) {
        (Atom::Integer(a), Atom::Integer(b)) => Some(a.cmp(&b)),
        _ => a.number()?.partial_cmp(&b.number()?),
    }
}

#[inline(always)]
fn apply(operator: Operator, a: Atom, b: Atom) -> Option<Atom> {
    let either = |exact: fn(i64, i64) -> Option<i64>, real: fn(f64, f64) -> f64| match (a, b) {
        (Atom::Integer(a), Atom::Integer(b)) => exact(a, b).map(Atom::Integer),
        _ => Some(Atom::float(real(a.number()?, b.number()?))),
    };
    match operator {
        Operator::Add => either(i64::checked_add, |a, b| a + b),
        Operator::Subtract => either(i64::checked_sub, |a, b| a - b),
        Operator::Multiply => either(i64::checked_mul, |a, b| a * b),
        Operator::Divide => Some(Atom::float(a.number()? / b.number().filter(|&b| b != 0.0)?)),
        Operator::Min => Some(if compare(b, a)?.is_lt() { b } else { a }),
        Operator::Max => Some(if compare(b, a)?.is_gt() { b } else { a }),
        Operator::Compare(holds) => Some(holds[(compare(a, b)? as isize + 1) as usize].into()),
        Operator::Same => (is_single(a) && is_single(b)).then(|| (a == b).into()),
    }
}

fn is_single(atom: Atom) -> bool {
    !matches!(atom, Atom::Void | Atom::List(_))
}

impl Evaluation<'_> {
    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps += steps;
        (self.steps < MOST_STEPS).then_some(())
    }

    fn select(&mut self, pattern: &Pattern, level: usize, chosen: &mut Vec<usize>) -> Option<()> {
        chosen.clear();
        for at in 0..self.facts.rows[pattern.relation].len() {
            let row @ Row { start, length } = self.facts.rows[pattern.relation][at];
            let fields = self.facts.fields(row);
            self.bound[level] = start;
            if length == pattern.length
                && pattern.constants.iter().all(|&(column, constant)| fields[column] == constant)
                && self.all_hold(&pattern.own)?
            {
                chosen.push(start);
            }
        }
        Some(())
    }

    fn join(&mut self, rule: &Rule, level: usize, candidates: &[Vec<usize>]) -> Option<()> {
        let Some(pattern) = rule.patterns.get(level) else {
            self.stack.clear();
            self.stack.resize(rule.actions.locals, Atom::Void);
            return self.value(&rule.actions.expr).map(drop);
        };
        self.spend(candidates[level].len())?;
        for &start in &candidates[level] {
            self.bound[level] = start;
            let (atoms, bound) = (&self.facts.atoms, &self.bound);
            let is_same = |&(own, (level, column)): &(usize, (usize, usize))| {
                atoms[start + own] == atoms[bound[level] + column]
            };
            if !pattern.same.iter().all(is_same) || !self.all_hold(&pattern.joins)? {
                continue;
            } else if pattern.is_negated {
                return Some(());
            } else if self.all_hold(&pattern.after)? {
                self.join(rule, level + 1, candidates)?;
            }
        }
        if pattern.is_negated && self.all_hold(&pattern.after)? {
            self.join(rule, level + 1, candidates)?;
        }
        Some(())
    }

    #[inline(always)]
    fn all_hold(&mut self, tests: &[Expr]) -> Option<bool> {
        for test in tests {
            if !self.holds(test)? {
                return Some(false);
            }
        }
        Some(true)
    }

    #[inline(always)]
    fn holds(&mut self, test: &Expr) -> Option<bool> {
        self.value(test).filter(|&value| value != Atom::Void).map(|value| value != FALSE)
    }

    #[inline(always)]
    fn value(&mut self, expr: &Expr) -> Option<Atom> {
        match *expr {
            Expr::Constant(atom) => Some(atom),
            Expr::Field(level, column) => Some(self.facts.atoms[self.bound[level] + column]),
            Expr::Local(at) => Some(self.stack[self.frame + at]).filter(|&it| it != Atom::Void),
            _ if self.depth == MOST_DEPTH => None,
            _ => {
                self.depth += 1;
                let value = self.compute(expr);
                self.depth -= 1;
                value
            }
        }
    }

    fn compute(&mut self, expr: &Expr) -> Option<Atom> {
        match expr {
            Expr::Binary(operator, operands) => {
                let a = self.value(&operands[0])?;
                apply(*operator, a, self.value(&operands[1])?)
            }
            Expr::If(parts) => {
                let taken = if self.holds(&parts[0])? { &parts[1] } else { &parts[2] };
                self.value(taken)
            }
            _ => self.execute(expr),
        }
    }

    /// Apart from the arithmetic, so that the latter needs only a small stack frame.
    #[inline(never)]
    fn execute(&mut self, expr: &Expr) -> Option<Atom> {
        let base = self.stack.len();
        match expr {
            Expr::Bind(at, value) => {
                let value = self.value(value)?;
                self.stack[self.frame + at] = value;
                Some(value)
            }
            Expr::Sequence(steps) => steps.iter().try_fold(Atom::Void, |_, it| self.value(it)),
            Expr::Each(at, parts) => {
                let list = self.value(&parts[0])?;
                for index in 0..self.facts.members(list)?.len() {
                    self.stack[self.frame + at] = self.facts.members(list)?[index];
                    self.spend(1).and_then(|()| self.value(&parts[1]))?;
                }
                Some(Atom::Void)
            }
            Expr::Member(parts) => {
                let member = self.value(&parts[0]).filter(|&it| is_single(it))?;
                let list = self.value(&parts[1])?;
                Some(self.facts.members(list)?.contains(&member).into())
            }
            Expr::Call(function, arguments) => {
                let body = &self.program.functions[*function];
                self.push(arguments)?;
                self.stack.resize(base + body.locals, Atom::Void);
                let outer = std::mem::replace(&mut self.frame, base);
                let value = self.spend(1).and_then(|()| self.value(&body.expr));
                self.frame = outer;
                self.stack.truncate(base);
                value
            }
            Expr::Assert(relation, fields) => {
                self.push(fields)?;
                self.stack[base..].iter().all(|&it| is_single(it)).then_some(())?;
                self.facts.add(*relation, &self.stack[base..]);
                self.stack.truncate(base);
                Some(Atom::Void)
            }
            _ => self.value(expr),
        }
    }

    #[inline(always)]
    fn push(&mut self, exprs: &[Expr]) -> Option<()> {
        for expr in exprs {
            let value = self.value(expr)?;
            self.stack.push(value);
        }
        Some(())
    }
}
