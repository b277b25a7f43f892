//! A CLIPS program that sees the turn as facts, and answers `(do ACTION SCORE)`.
//!
//! The rule engine defines the answer. A program that only derives facts gets the same one sooner
//! from [`evaluation`].

mod evaluation;
mod facts;
mod program;

use counterplay_core::{Error, ErrorKind, Result};
use counterplay_rules::{self as clips, Engine, Fact, Value};
use counterplay_sexpr::{Dialect, Node, Source, read};

use crate::person::Action;
use crate::turn::Intent;
use crate::words::sentence;
use crate::{Turn, World};
use evaluation::Scratch;
use facts::{Facts, Symbols};
use program::{Program, Template};

const TEMPLATES: &str = include_str!("../../../assets/templates.clp");
/// For one decision.
const MOST_FIRINGS: u64 = 100_000;
const MOST_STEPS: u64 = 20_000_000;
/// How the names of functions begin whose effects outlast a reset of the engine.
const LASTING: [&str; 6] = ["gensym", "setgen", "set-", "undef", "load", "batch"];
/// Functions that change the program, or may call any other.
const UNBOUNDED: [&str; 4] = ["build", "clear", "eval", "funcall"];

pub(super) struct Rules {
    engine: Engine,
    /// The name and text of a program that must be loaded anew for each decision, lest one decision
    /// depend on another, and so on the number of threads.
    reloads: Option<(String, String)>,
    program: Option<Program>,
    templates: Vec<Template>,
    reads_skills: bool,
    symbols: Symbols,
    facts: Facts,
    scratch: Scratch,
}

/// The `do` fact with the highest score.
struct Proposal<'a> {
    action: Value,
    score: f64,
    rule: &'a str,
    comment: Option<&'a str>,
}

fn failed(cause: impl ToString) -> Error {
    Error::new(ErrorKind::PlayerFailed, cause.to_string())
}

fn engine(name: &str, text: &str) -> clips::Result<Engine> {
    let mut engine = Engine::new();
    (engine.limits_mut().firings, engine.limits_mut().steps) = (MOST_FIRINGS, MOST_STEPS);
    engine.load("templates.clp", TEMPLATES)?;
    engine.load(name, text)?;
    Ok(engine)
}

fn leaves_traces(node: &Node) -> bool {
    let lasts = |name: &str| {
        UNBOUNDED.contains(&name) || LASTING.iter().any(|start| name.starts_with(start))
            // A new instance may be named by `gensym`.
            || name.ends_with("-instance")
            || name == "definstances"
    };
    node.form().is_some_and(|(name, _)| lasts(name))
        || node.list().is_some_and(|items| items.iter().any(leaves_traces))
}

impl Rules {
    pub(super) fn load(name: &str, text: &str) -> Result<Rules> {
        let (engine, source, mut symbols) =
            (engine(name, text)?, Source::new(name, text), Symbols::new());
        let templates =
            read(TEMPLATES, Dialect::Clips).ok().as_deref().and_then(program::templates);
        let templates = templates.expect("the templates are tested");
        let nodes = read(source.text(), Dialect::Clips).map_err(|fault| failed(fault.message))?;
        Ok(Rules {
            reloads: nodes.iter().any(leaves_traces).then(|| (name.to_owned(), text.to_owned())),
            program: Program::read(&nodes, &templates, &mut symbols),
            reads_skills: engine.matches_on("skill"),
            engine,
            templates,
            symbols,
            facts: Facts::default(),
            scratch: Scratch::default(),
        })
    }

    pub(super) fn decide(&mut self, world: &World, turn: &Turn, explains: bool) -> Result<Intent> {
        self.facts.read(world, turn, &mut self.symbols, self.reads_skills);
        let given = self.facts.order.len();
        let quick = self.program.as_ref();
        if let Some(answer) = quick.and_then(|it| it.answer(&mut self.facts, &mut self.scratch)) {
            let proposal = answer.map(|(action, score, rule)| Proposal {
                action: self.facts.value(action, &self.symbols),
                score,
                rule: &rule.name,
                comment: rule.comment.as_deref(),
            });
            return intent(world, turn, proposal, explains);
        }
        self.infer(turn, given).map_err(failed)?;
        let score = |fact: &Fact| fact.values().get(1).and_then(Value::as_number).unwrap_or(0.0);
        let answers = self.engine.facts_of("do");
        let best = answers.reduce(|best, next| if score(next) > score(best) { next } else { best });
        let proposal = best.map(|answer| {
            let rule = answer.asserted_by().unwrap_or("deffacts");
            let firing = self.engine.firings().rfind(|firing| firing.rule() == rule);
            let action = answer.values().first().cloned().unwrap_or(Value::Void);
            Proposal {
                action,
                score: score(answer),
                rule,
                comment: firing.and_then(|it| it.comment()),
            }
        });
        intent(world, turn, proposal, explains)
    }

    /// Asserts the first facts, which are the turn's, and runs the engine.
    fn infer(&mut self, turn: &Turn, given: usize) -> clips::Result<()> {
        if let Some((name, text)) = &self.reloads {
            self.engine = engine(name, text)?;
        }
        self.engine.seed(turn.seed.into());
        self.engine.reset()?;
        let mut atoms = self.facts.atoms.iter().map(|&atom| self.facts.value(atom, &self.symbols));
        for &relation in &self.facts.order[..given] {
            let (name, slots) = &self.templates[relation];
            self.engine.assert(name, slots.iter().map(|slot| &*slot.0).zip(&mut atoms))?;
        }
        self.engine.run()?;
        self.engine.take_output();
        Ok(())
    }
}

fn intent(world: &World, turn: &Turn, best: Option<Proposal>, explains: bool) -> Result<Intent> {
    let Some(Proposal { action, score, rule, comment }) = best else {
        return Ok(Intent::because(Action::WAIT, "No rule proposed anything.", ""));
    };
    let name = action.to_plain();
    let action = turn.offered(world, &name);
    let refusal = || failed(format!("rule `{rule}`: {}", turn.refusal(world, &name)));
    let action = action.ok_or_else(refusal)?;
    if !explains {
        return Ok(Intent::new(action));
    }
    let comment = comment.filter(|comment| !comment.trim().is_empty());
    let reason = comment.map_or_else(|| format!("My rule “{rule}” proposed it."), sentence);
    Ok(Intent::because(action, reason, format!("rule `{rule}` scores {score:.0}")))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BUNDLED_RULES, Cast, Scenario, Town};

    /// Uses all that the bundled program does not.
    const VARIED: &str = "
        (deffunction twice (?x) (bind ?y (* ?x 2)) (if (> ?y 9) then (bind ?y (- ?y 0.25))) ?y)
        (defrule last (declare (salience -5)) (fine ?a ?s&~3|4) (option (action ?a) (luck ?l) (ago ?g))
          (not (need (name hunger) (level ?v&:(> ?v (* 12 ?l))))) (test (<> ?l 7))
          => (assert (do ?a (+ (twice ?s) (/ ?l 3) (/ ?g 99991) (min 2.5 ?l 8)))))
        (defrule first (clock (weekday Mon|Wed) (hour ?h)) (skill (name ?k) (wanted ?w&:(< -1 ?w 5)))
          (option (action ?a) (legal TRUE) (skill ?k) (mode theory|practice) (travel ?t&:(neq ?t ?h)))
          => (assert (fine ?a (max ?w ?t))) (assert (fine ?a)))
        (defrule meals (option (action ?a) (legal ~FALSE) (makes $? meal $?) (liking ?l) (lacks $?))
          (me (job ?j) (money ?m&:(and (>= ?m 50) (not (= ?m 60)))))
          => (assert (do ?a (if (eq ?j none) then 1.0e1 else (+ 20 ?l)))))
        (defrule rest => (assert (do wait)))";

    #[test]
    fn evaluation_answers_as_the_engine_does() {
        for (text, days) in [(BUNDLED_RULES, 2), (VARIED, 1)] {
            let [mut quick, mut plain] = [(); 2].map(|()| Rules::load("a.clp", text).unwrap());
            let program = plain.program.take().unwrap();
            let scenario = Scenario::bundled().with_seed(days);
            let (mut town, mut cast) =
                (Town::new(&scenario).unwrap(), Cast::new(&scenario).unwrap());
            let (mut turns, mut answered) = (0, 0);
            for _ in 0..days * 60 {
                town.run(&mut cast, 24).unwrap();
                for turn in (0..3).map(|step| town.turn((turns + step) % 9)).collect::<Vec<_>>() {
                    let [ours, theirs] = [&mut quick, &mut plain].map(|rules| {
                        let intent = rules.decide(town.world(), &turn, true).unwrap();
                        (intent.action, intent.reason, intent.detail)
                    });
                    assert_eq!(ours, theirs);
                    let answer = program.answer(&mut plain.facts, &mut plain.scratch);
                    (turns, answered) = (turns + 1, answered + usize::from(answer.is_some()));
                }
            }
            assert!(answered > turns / 2, "{answered} of {turns}");
        }
    }

    #[test]
    fn what_depends_on_the_order_of_firing_is_left_to_the_engine() {
        for text in [
            "(defrule a (not (do $?)) => (assert (do wait)))",
            "(defrule a => (assert (x))) (defrule b (not (x)) => (assert (do wait)))",
            "(defrule a => (assert (n 1))) (defrule b (n ?n&:(< ?n 3)) => (assert (n (+ ?n 1))))",
            "(defrule a ?f <- (me) => (retract ?f))",
            "(defrule a => (assert (do wait (random))))",
            "(defrule a => (assert (do nap))) (defrule a => (assert (do wait)))",
            "(deffacts a (do wait))",
        ] {
            assert!(Rules::load("a.clp", text).unwrap().program.is_none(), "{text}");
        }
    }

    #[test]
    fn a_decision_leaves_no_trace_in_the_next() {
        let text = "(defrule a => (assert (do (if (eq (gensym) gen1) then nap else wait))))";
        let (mut rules, town) =
            (Rules::load("a.clp", text).unwrap(), Town::new(&Scenario::bundled()).unwrap());
        for _ in 0..2 {
            assert_ne!(
                rules.decide(town.world(), &town.turn(0), false).unwrap().action,
                Action::WAIT
            );
        }
    }
}
