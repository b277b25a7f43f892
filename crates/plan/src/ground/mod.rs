//! From actions with variables to those that can be reached, if nothing is ever made false.

mod instance;
mod join;

use counterplay_core::words::grouped;
use counterplay_core::{Budget, Error, Limits, Meter, Result, Stop};
use rustc_hash::FxHashSet;

use crate::Task;
use crate::pddl::{Atom, Effect, Formula, Key, Object, Pddl};
use instance::Builder;
use join::Reached;

const MOST_ACTIONS: usize = 2_000_000;
/// Literals in the conditions and effects of all actions.
const MOST_LITERALS: usize = 20_000_000;
/// Combinations of objects that are tried.
const MOST_TRIES: u64 = 200_000_000;
/// Atoms beyond these are tested after the join, which recurses through them.
const MOST_JOINED: usize = 200;

/// Why grounding stopped early.
enum Halt {
    Past(u64, &'static str),
    Stopped(Stop),
}

type Grounding<T = ()> = Result<T, Halt>;

/// Counts one combination of objects.
#[inline]
fn try_one(meter: &mut Meter) -> Grounding {
    meter.tick().map_err(|stop| match stop {
        Stop::Nodes => Halt::Past(MOST_TRIES, "combinations of objects"),
        other => Halt::Stopped(other),
    })
}

/// The atoms that a condition needs in any case.
fn necessary<'a>(formula: &'a Formula, atoms: &mut Vec<&'a Atom>) {
    match formula {
        Formula::Atom(atom, true) if atoms.len() < MOST_JOINED => atoms.push(atom),
        Formula::Junction { all: true, parts } => {
            parts.iter().for_each(|part| necessary(part, atoms))
        }
        _ => {}
    }
}

fn mark_changing(effect: &Effect, changing: &mut [bool]) {
    match effect {
        Effect::Make(atom, _) => changing[atom.symbol as usize] = true,
        Effect::All(parts) => parts.iter().for_each(|part| mark_changing(part, changing)),
        Effect::Each { body, .. } | Effect::When(_, body) => mark_changing(body, changing),
    }
}

pub(crate) fn ground(pddl: &Pddl, limits: &Limits) -> Result<Task> {
    let budget = Budget::start(&limits.clone().with_nodes(MOST_TRIES));
    let (mut meter, mut changing) = (budget.meter(), vec![false; pddl.predicates.len()]);
    let (mut needs, mut triggers) = (Vec::new(), vec![Vec::new(); pddl.predicates.len()]);
    for (id, schema) in pddl.schemas.items().enumerate() {
        mark_changing(&schema.effect, &mut changing);
        let mut atoms = Vec::new();
        necessary(&schema.condition, &mut atoms);
        atoms
            .iter()
            .enumerate()
            .for_each(|(at, atom)| triggers[atom.symbol as usize].push((id, at)));
        needs.push(atoms);
    }
    let mut start: Vec<&Key> = pddl.start.iter().collect();
    start.sort_unstable();
    let mut reached = Reached::new(pddl.predicates.len());
    start.into_iter().for_each(|key| reached.add(key.clone()));

    let (mut builder, mut made) =
        (Builder::new(pddl, changing), FxHashSet::<(usize, Vec<Object>)>::default());
    // Makes every instance of an action in which its atom number `given.0` is the fact `given.1`.
    let mut instantiate = |id: usize, given: Option<(usize, &Key)>, reached: &Reached| {
        let schema = pddl.schemas.get(id as u32);
        let outcome =
            reached.join(pddl, schema, &needs[id], given, &mut meter, &mut |objects, meter| {
                let is_new = builder.add_action(id as u32, objects, meter, || {
                    made.insert((id, objects.to_vec()))
                })?;
                if is_new && made.len() > MOST_ACTIONS {
                    Err(Halt::Past(MOST_ACTIONS as u64, "actions"))
                } else {
                    Ok(())
                }
            });
        let subject = || format!("action `{}`", pddl.schemas.name(id as u32));
        outcome.map_err(|halt| {
            halted(halt, |message| pddl.domain.describe(schema.span, message), &subject())
        })?;
        Ok(std::mem::take(&mut builder.added))
    };
    for id in (0..needs.len()).filter(|&id| needs[id].is_empty()) {
        instantiate(id, None, &reached)?.into_iter().for_each(|key| reached.add(key));
    }
    while let Some(key) = reached.take_next() {
        for &(id, at) in &triggers[key[0] as usize] {
            instantiate(id, Some((at, &key)), &reached)?
                .into_iter()
                .for_each(|key| reached.add(key));
        }
    }
    let describe = |message: &str| pddl.problem.describe(pddl.goal.1, message);
    builder.finish(&mut meter).map_err(|halt| halted(halt, describe, "the goal"))
}

fn halted(halt: Halt, describe: impl Fn(&str) -> String, subject: &str) -> Error {
    Error::new(
        counterplay_core::ErrorKind::Limit,
        describe(&match halt {
            Halt::Past(limit, what) => {
                format!("grounding {subject} passed the limit of {} {what}", grouped(limit))
            }
            Halt::Stopped(stop) => format!("grounding {subject} was stopped ({stop})"),
        }),
    )
}
