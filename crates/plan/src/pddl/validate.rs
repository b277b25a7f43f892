//! Checking a plan against the text of the domain, with none of the planner's machinery.

use counterplay_core::Result;
use counterplay_core::words::counted;
use counterplay_sexpr::{Node, Source};

use super::model::{MOST_CASES, Model, STORED};
use super::names::File;
use super::{Effect, Formula, GroundAtom, Object, Pddl, Schema};

/// Whether a plan works.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Every step can be taken, and the goal holds at the end.
    Valid {
        /// The sum of the steps' costs.
        cost: u64,
    },
    /// Something does not hold.
    Invalid {
        /// The step that cannot be taken, from 1; none if it is the goal that fails.
        step: Option<usize>,
        /// What is missing, and where.
        reason: String,
    },
}

impl Pddl {
    /// Checks a plan's text: steps such as `(move a b)`, with comments and any `1:` before them.
    /// A step that names no action or the wrong objects is an error.
    pub fn validate(&self, name: &str, plan: &str) -> Result<Verdict> {
        let source = Source::new(name, plan);
        let (file, mut cost) = (File(&source), 0);
        let mut model = Model::at_start(self);
        let is_label = |node: &&Node| node.atom().is_some_and(|word| word.ends_with([':', ']']));
        let too_many = format!("its quantifiers pass the limit of {MOST_CASES} cases");
        for (node, step) in file.trees()?.iter().filter(|node| !is_label(node)).zip(1..) {
            let schema;
            (schema, model.variables) = self.read_step(file, node)?;
            match self.take(schema, &mut model) {
                _ if model.cases > MOST_CASES => return file.refuse(node, too_many),
                Ok(price) => (cost, model.cases) = (cost + price, 0),
                Err(fault) => {
                    let reason = source
                        .describe(node.span, &format!("step {step} cannot be taken: {fault}"));
                    return Ok(Verdict::Invalid { step: Some(step), reason });
                }
            }
        }
        model.variables.clear();
        Ok(match self.violation(&self.goal.0, &mut model) {
            _ if model.cases > MOST_CASES => {
                return Err(File(&self.problem).error(self.goal.1, too_many));
            }
            None => Verdict::Valid { cost },
            Some(fault) => {
                Verdict::Invalid { step: None, reason: format!("the goal is not reached: {fault}") }
            }
        })
    }

    fn read_step(&self, file: File, node: &Node) -> Result<(&Schema, Vec<Object>)> {
        let (name, arguments) = file.form(node, "a step in brackets, such as `(move a b)`")?;
        let schema =
            self.schemas.get(file.look_up(&self.schemas, "action", &name, node.head().span)?);
        if arguments.len() != schema.parameters.len() {
            let wanted = counted(schema.parameters.len() as u64, "argument");
            bail!(file, node, "`{name}` takes {wanted}, not {}", arguments.len());
        }
        let object = |(argument, &range): (&Node, &usize)| {
            let word = file.word(argument, "an object")?;
            let object = file.look_up(&self.objects, "object", word, argument.span)?;
            if self.ranges[range].binary_search(&object).is_err() {
                bail!(file, argument, "this is of the wrong type for `{name}`");
            }
            Ok(object)
        };
        Ok((schema, arguments.iter().zip(&schema.parameters).map(object).collect::<Result<_>>()?))
    }

    /// Takes a step, and gives its cost.
    fn take(&self, schema: &Schema, model: &mut Model) -> Result<u64, String> {
        self.violation(&schema.condition, model).map_or(Ok(()), Err)?;
        let mut changes = Vec::new();
        collect(&schema.effect, model, &mut changes);
        changes.sort_by_key(|&(_, truth)| truth);
        changes.into_iter().for_each(|(key, truth)| model.set(key, truth));
        self.cost(schema, &model.variables)
            .ok_or_else(|| "the problem gives its cost no value".to_owned())
    }

    /// Why a condition does not hold, if it does not.
    fn violation(&self, formula: &Formula, model: &mut Model) -> Option<String> {
        let wrong = |head, objects: &[Object], wanted: bool| {
            Some(format!("{} is {}", self.phrase(head, objects), !wanted))
        };
        match formula {
            Formula::Junction { all: true, parts } => {
                parts.iter().find_map(|part| self.violation(part, model))
            }
            Formula::Quantified { all: true, range, body } => {
                model.each(*range, |model| self.violation(body, model))
            }
            _ if model.holds(formula) => None,
            Formula::Atom(atom, wanted) => {
                let key = atom.key(&model.variables);
                wrong(self.predicates.name(key[0]), &key[1..], *wanted)
            }
            Formula::Equal(terms, wanted) => {
                wrong("=", &terms.map(|term| term.value(&model.variables)), *wanted)
            }
            Formula::Junction { parts, .. } => {
                let faults = parts.iter().filter_map(|part| self.violation(part, model));
                Some(format!("no alternative holds ({})", Vec::from_iter(faults).join("; ")))
            }
            Formula::Quantified { .. } => Some("no object meets an `exists`".to_owned()),
        }
    }
}

fn collect(effect: &Effect, model: &mut Model, changes: &mut Vec<(GroundAtom, bool)>) {
    match effect {
        Effect::Make(atom, truth) => {
            model.cases += STORED;
            changes.push((atom.key(&model.variables), *truth));
        }
        Effect::All(parts) => parts.iter().for_each(|part| collect(part, model, changes)),
        Effect::When(condition, body) if model.holds(condition) => collect(body, model, changes),
        Effect::When(..) => {}
        Effect::Forall { range, body } => {
            model.each(*range, |model| {
                collect(body, model, changes);
                None::<()>
            });
        }
    }
}
