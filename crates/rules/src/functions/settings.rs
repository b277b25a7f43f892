//! The functions that read and set the engine's switches. Each `set-` gives the old value.

use super::builtin::{Builtin, builtin, word};
use crate::error::{Flow, fail};
use crate::settings::SalienceEvaluation;
use crate::{Strategy, Value};

const EVALUATIONS: [(&str, SalienceEvaluation); 3] = [
    ("when-defined", SalienceEvaluation::WhenDefined),
    ("when-activated", SalienceEvaluation::WhenActivated),
    ("every-cycle", SalienceEvaluation::EveryCycle),
];

pub(super) static ALL: &[Builtin] = &[
    builtin("get-strategy", 0..=0, |engine, _| Ok(Value::symbol(engine.agenda.strategy.name()))),
    builtin("set-strategy", 1..=1, |engine, a| {
        let old = Value::symbol(engine.agenda.strategy.name());
        engine.set_strategy(Strategy::named(word(&a[0])?).or_else(fail)?);
        Ok(old)
    }),
    builtin("get-salience-evaluation", 0..=0, |engine, _| Ok(evaluation(engine.settings.salience))),
    builtin("set-salience-evaluation", 1..=1, |engine, a| {
        let Some(&(_, new)) = EVALUATIONS.iter().find(|(name, _)| a[0].as_str() == Some(name))
        else {
            return fail("expected when-defined, when-activated or every-cycle");
        };
        Ok(evaluation(std::mem::replace(&mut engine.settings.salience, new)))
    }),
    builtin("get-class-defaults-mode", 0..=0, |engine, _| Ok(mode(engine.settings.conserves))),
    builtin("set-class-defaults-mode", 1..=1, |engine, a| {
        let Some(new) = [false, true].into_iter().find(|&new| mode(new) == a[0]) else {
            return fail("expected convenience or conservation");
        };
        Ok(mode(std::mem::replace(&mut engine.settings.conserves, new)))
    }),
    builtin("get-reset-globals", 0..=0, |engine, _| Ok((!engine.settings.keeps_globals).into())),
    builtin("set-reset-globals", 1..=1, |engine, a| {
        Ok((!std::mem::replace(&mut engine.settings.keeps_globals, !a[0].is_true())).into())
    }),
    builtin("get-fact-duplication", 0..=0, |engine, _| Ok(engine.settings.duplicates.into())),
    builtin("set-fact-duplication", 1..=1, |engine, a| set(&mut engine.settings.duplicates, a)),
    builtin("get-sequence-operator-recognition", 0..=0, |engine, _| {
        Ok(engine.settings.expands_sequences.into())
    }),
    builtin("set-sequence-operator-recognition", 1..=1, |engine, a| {
        set(&mut engine.settings.expands_sequences, a)
    }),
    builtin("get-dynamic-constraint-checking", 0..=0, |engine, _| {
        Ok(engine.settings.checks_constraints.into())
    }),
    builtin("set-dynamic-constraint-checking", 1..=1, |engine, a| {
        set(&mut engine.settings.checks_constraints, a)
    }),
];

fn set(switch: &mut bool, arguments: &[Value]) -> Flow {
    Ok(std::mem::replace(switch, arguments[0].is_true()).into())
}

fn evaluation(when: SalienceEvaluation) -> Value {
    Value::symbol(EVALUATIONS[when as usize].0)
}

fn mode(conserves: bool) -> Value {
    Value::symbol(if conserves { "conservation" } else { "convenience" })
}
