//! Grounding and search against the validator, which reads the formulas themselves, on small random
//! domains with quantifiers, conditional effects and recursive derived predicates.

use counterplay_core::{Limits, Rng};
use counterplay_plan::{Pddl, Search, Verdict};

const OBJECTS: [&str; 3] = ["a", "b", "c"];
const DEPTH: u64 = 3;
/// `s` is static, `p` and `r` are set by actions, and `d` and `e` are derived in two strata.
const PREDICATES: [&str; 5] = ["s", "p", "r", "d", "e"];

struct Writer(Rng);

impl Writer {
    fn term(&mut self, variables: usize) -> String {
        match self.0.below(3 * variables + 1) {
            0 => OBJECTS[self.0.below(3)].to_owned(),
            at => format!("?v{}", at % variables),
        }
    }

    fn atom(&mut self, name: &str, variables: usize) -> String {
        let second = if "sr".contains(name) { self.term(variables) } else { String::new() };
        format!("({name} {} {second})", self.term(variables))
    }

    /// Of the first `known` predicates; those from `negated` on are not negated.
    fn formula(&mut self, depth: u32, variables: usize, known: usize, negated: usize) -> String {
        let part =
            |writer: &mut Self, more| writer.formula(depth - 1, variables + more, known, negated);
        match if depth == 0 { self.0.below(6) } else { 3 + self.0.below(9) } {
            0 => format!("(not (= {} {}))", self.term(variables), self.term(variables)),
            1..=5 => {
                let at = self.0.below(known);
                let atom = self.atom(PREDICATES[at], variables);
                if at < negated && self.0.below(3) == 0 { format!("(not {atom})") } else { atom }
            }
            6 | 7 => format!("(and {} {})", part(self, 0), part(self, 0)),
            8 | 9 => format!("(or {} {})", part(self, 0), part(self, 0)),
            10 => format!("(exists (?v{variables}) {})", part(self, 1)),
            _ => format!("(forall (?v{variables} - t) {})", part(self, 1)),
        }
    }

    fn effect(&mut self, depth: u32, variables: usize) -> String {
        match self.0.below(if depth == 0 { 3 } else { 6 }) {
            0 => format!("(not {})", self.atom("r", variables)),
            1 => self.atom("r", variables),
            2 if self.0.below(2) == 0 => format!("(not {})", self.atom("p", variables)),
            2 => self.atom("p", variables),
            3 => format!("(forall (?v{variables}) {})", self.effect(depth - 1, variables + 1)),
            _ => {
                let condition = self.formula(1, variables, 5, 5);
                format!("(when {condition} {})", self.effect(depth - 1, variables))
            }
        }
    }

    fn task(&mut self) -> (String, String) {
        let mut domain = "(define (domain w) (:types t) (:constants a b - t c)
            (:predicates (s ?x ?y) (p ?x) (r ?x ?y) (d ?x) (e ?x))
            (:derived (d ?x) (exists (?y) (and (d ?y) (r ?y ?x))))"
            .to_owned();
        domain += &format!("(:derived (d ?v0 - t) {})", self.formula(2, 1, 4, 3));
        domain += &format!("(:derived (e ?v0) {})", self.formula(2, 1, 5, 4));
        for name in ["x", "y"] {
            let needs = if name == "x" { self.formula(2, 1, 5, 5) } else { "()".to_owned() };
            let effects: String = (0..3).map(|_| self.effect(2, 1)).collect();
            domain += &format!(
                "\n(:action {name} :parameters (?v0) :precondition {needs} :effect (and {effects}))"
            );
        }
        let start: String = ["s", "s", "s", "p", "r", "r"].map(|name| self.atom(name, 0)).concat();
        let name = PREDICATES[1 + self.0.below(4)];
        let goal = match self.0.below(4) {
            0 => self.formula(1, 0, 5, 5),
            1 => format!("(not {})", self.atom(name, 0)),
            _ => self.atom(name, 0),
        };
        (domain + ")", format!("(define (problem w) (:init {start}) (:goal {goal}))"))
    }
}

/// The length of the shortest plan that the validator accepts, up to `DEPTH`.
fn shortest(pddl: &Pddl) -> Option<u64> {
    let mut plans = vec![String::new()];
    for length in 0..=DEPTH {
        for plan in std::mem::take(&mut plans) {
            match pddl.validate("plan", &plan).unwrap() {
                Verdict::Valid { .. } => return Some(length),
                Verdict::Invalid { step: Some(_), .. } => {}
                Verdict::Invalid { .. } => plans.extend(
                    OBJECTS.iter().flat_map(|it| ["x", "y"].map(|by| format!("{plan}({by} {it})"))),
                ),
            }
        }
    }
    None
}

#[test]
fn the_planner_and_the_validator_agree() {
    let mut needing_steps = 0;
    for seed in 0..1_500 {
        let (domain, problem) = Writer(Rng::new(seed)).task();
        let pddl = Pddl::parse(("d", &domain), ("p", &problem)).unwrap();
        let task = pddl.ground(&Limits::none()).unwrap();
        let [any, best] = [Search::Greedy, Search::Optimal].map(|search| {
            let plan = task.solve(search, &Limits::none()).plan?;
            let verdict = pddl.validate("plan", &plan.steps.concat()).unwrap();
            assert_eq!(verdict, Verdict::Valid { cost: plan.cost }, "{domain}\n{problem}");
            Some(plan.cost)
        });
        assert_eq!(any.is_some(), best.is_some(), "{domain}\n{problem}");
        assert_eq!(best.filter(|&cost| cost <= DEPTH), shortest(&pddl), "{domain}\n{problem}");
        needing_steps += usize::from(best > Some(0));
    }
    assert!(needing_steps > 150, "{needing_steps}");
}
