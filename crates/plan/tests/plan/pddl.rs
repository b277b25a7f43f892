use counterplay_core::{ErrorKind, Limits, Result};
use counterplay_plan::{Pddl, Search, Verdict};

fn parse(actions: &str, problem: &str) -> Result<Pddl> {
    let domain = format!(
        "(define (domain d) (:types box ball - thing) (:constants red - ball)
         (:predicates (p) (q) (done) (has ?x - thing)) (:functions (total-cost) (price ?x))\n{actions})"
    );
    let problem = format!("(define (problem a) (:domain d) (:objects big small - box)\n{problem})");
    Pddl::parse(("d.pddl", &domain), ("p.pddl", &problem))
}

/// The cost of the cheapest plan, which the validator must accept.
fn cost(actions: &str, problem: &str) -> Option<u64> {
    let pddl = parse(actions, problem).unwrap();
    let plan = pddl.ground(&Limits::none()).unwrap().solve(Search::Optimal, &Limits::none()).plan?;
    assert_eq!(
        pddl.validate("plan", &plan.steps.join("\n")).unwrap(),
        Verdict::Valid { cost: plan.cost }
    );
    Some(plan.cost)
}

const TAKE: &str = "(:action take :parameters (?x - thing) :effect (and (has ?x) (increase (total-cost) (price ?x))))";

#[test]
fn a_negative_precondition_counts() {
    let action = "(:action go :precondition (not (p)) :effect (done))";
    assert_eq!(cost(action, "(:init) (:goal (done))"), Some(1));
    assert_eq!(cost(action, "(:init (p)) (:goal (done))"), None);
}

#[test]
fn conditions_nest_in_any_case() {
    let action = "(:ACTION Go :Precondition (AND (p) (and (Q)))\r\n :effect (DONE))";
    assert_eq!(cost(action, "(:init (P) (q)) (:goal (done))"), Some(1));
}

#[test]
fn quantifiers_equality_and_costs() {
    let prices = "(:init (= (price big) 5) (= (price small) 2) (= (price red) 1)) (:metric minimize (total-cost))";
    for (goal, least) in [
        ("(forall (?x - thing) (has ?x))", 8),
        ("(exists (?x - box) (has ?x))", 2),
        ("(exists (?x - thing) (and (has ?x) (not (= ?x red))))", 2),
        ("(or (has big) (and (has small) (has red)))", 3),
        ("(imply (not (has red)) (has big))", 1),
    ] {
        assert_eq!(cost(TAKE, &format!("{prices} (:goal {goal})")), Some(least), "{goal}");
    }
}

#[test]
fn a_conditional_effect_reads_the_state_before() {
    let actions = "(:action flip :effect (and (when (p) (not (p))) (when (not (p)) (p))))
                   (:action sweep :effect (forall (?x - box) (when (p) (has ?x))))";
    assert_eq!(cost(actions, "(:init) (:goal (and (has big) (has small) (not (p))))"), Some(3));
}

#[test]
fn the_validator_names_the_first_bad_step() {
    let pddl = parse(
        "(:action go :precondition (not (p)) :effect (and (p) (done)))",
        "(:init) (:goal (done))",
    )
    .unwrap();
    let Verdict::Invalid { step, reason } = pddl.validate("plan", "(go)\n(go)").unwrap() else {
        panic!()
    };
    assert!(step == Some(2) && reason.contains("(p)"), "{reason}");
    assert!(matches!(pddl.validate("plan", "").unwrap(), Verdict::Invalid { step: None, .. }));
}

#[test]
fn a_mistake_is_shown_in_its_line() {
    for (action, column, words) in [
        ("(:action a :effect (gone))", 21, "gone"),
        ("(:action a :effect (has))", 20, "has"),
        ("(:action a :effect (has blue))", 25, "blue"),
        ("(:action a :parameters (?x - crate) :effect (p))", 30, "crate"),
        ("(:durative-action a)", 2, "durative"),
    ] {
        let message = parse(action, "(:init) (:goal (p))").unwrap_err().to_string();
        let place = format!("d.pddl:3:{column}");
        assert!([&place, action, words].iter().all(|part| message.contains(part)), "{message}");
    }
}

#[test]
fn a_grounding_that_explodes_names_its_action() {
    let parameters: String = (0..30).map(|at| format!("?x{at} ")).collect();
    let effects: String = (0..30).map(|at| format!("(has ?x{at})")).collect();
    let action =
        format!("(:action wild :parameters ({parameters} - thing) :effect (and {effects}))");
    let error =
        parse(&action, "(:init) (:goal (has big))").unwrap().ground(&Limits::none()).unwrap_err();
    assert!(error.kind() == ErrorKind::Limit && error.to_string().contains("wild"), "{error}");
}

/// Water runs from the tap at `a` through the hoses that are joined.
fn garden(start: &str, goal: &str) -> Pddl {
    let domain = "(define (domain hose) (:requirements :adl :derived-predicates)
        (:predicates (tap ?a) (near ?a ?b) (joined ?a ?b) (wet ?a) (dry ?a))
        (:derived (dry ?a) (not (wet ?a)))
        (:derived (wet ?a) (or (tap ?a) (exists (?b) (and (wet ?b) (joined ?b ?a)))))
        (:action join :parameters (?a ?b) :precondition (near ?a ?b) :effect (joined ?a ?b))
        (:action part :parameters (?a ?b) :precondition (near ?a ?b) :effect (not (joined ?a ?b))))";
    let problem = format!(
        "(define (problem lawn) (:objects a b c) (:init (tap a) (near a b) {start}) (:goal {goal}))"
    );
    Pddl::parse(("d", domain), ("p", &problem)).unwrap()
}

#[test]
fn derived_predicates_are_a_least_fixed_point() {
    let ring = "(joined b c) (joined c b)";
    for (start, goal, least) in [
        ("(near b c)", "(wet c)", Some(2)),
        ("", "(wet c)", None),
        // A ring does not keep itself wet.
        (ring, "(wet c)", Some(1)),
        (&format!("(joined a b) {ring}"), "(dry c)", Some(1)),
        ("", "(dry a)", None),
    ] {
        let pddl = garden(start, goal);
        let plan =
            pddl.ground(&Limits::none()).unwrap().solve(Search::Optimal, &Limits::none()).plan;
        assert_eq!(plan.as_ref().map(|plan| plan.cost), least, "{start} {goal}");
        let verdict = pddl.validate("plan", &plan.map_or(String::new(), |it| it.steps.concat()));
        assert_eq!(matches!(verdict, Ok(Verdict::Valid { .. })), least.is_some());
    }
}

#[test]
fn a_derived_predicate_is_never_set_nor_its_own_opposite() {
    for (domain, start, words) in [
        (
            "(:derived (p) (not (q))) (:derived (q) (p))",
            "",
            "3:11: `q` is derived from its own neg",
        ),
        ("(:derived (p) (imply (p) (q)))", "", "`p` is derived from its own negation"),
        ("(:derived (p) (q)) (:action a :effect (not (p)))", "", "3:44: `p` is derived, so no"),
        ("(:derived (p) (q))", "(p)", "p.pddl:2:8: `p` is derived, so no"),
        ("(:derived (has) (q))", "", "`has` takes 1 argument, not 0"),
        ("(:derived (gone) (q))", "", "unknown predicate `gone`"),
        ("(:derived (p))", "", "expected `(:derived (PREDICATE"),
    ] {
        let error = parse(domain, &format!("(:init {start}) (:goal (p))")).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

/// An evaluation takes time in proportion to the chain, so there must be few.
#[test]
fn a_long_chain_is_not_evaluated_at_each_step() {
    const LINKS: u64 = 6_000;
    let places: String = (0..=LINKS).map(|at| format!("p{at} ")).collect();
    let link = |at| format!("(next p{at} p{0}) (next p{0} p{at})", at + 1);
    let links: String = (0..LINKS).map(link).collect();
    let problem = format!(
        "(define (problem c) (:objects {places}) (:init (at p0) {links}) (:goal (at p{LINKS})))"
    );
    for (needs, makes, length) in [
        ("", "", LINKS),
        ("(not (seen ?b))", "(seen ?a)", LINKS),
        ("(or (seen ?b) (not (seen ?a)))", "(seen ?a)", LINKS),
        ("(not (tired))", "(tired)", 2 * LINKS - 1),
    ] {
        let domain = format!(
            "(define (domain c) (:predicates (at ?a) (next ?a ?b) (seen ?a) (tired))
             (:action rest :effect (not (tired)))
             (:action go :parameters (?a ?b) :precondition (and (at ?a) (next ?a ?b) {needs})
                :effect (and (not (at ?a)) (at ?b) {makes})))"
        );
        let pddl = Pddl::parse(("d", &domain), ("p", &problem)).unwrap();
        let task = pddl.ground(&Limits::none()).unwrap();
        let plan = task.solve(Search::Greedy, &Limits::none().with_nodes(10)).plan.expect(needs);
        let verdict = pddl.validate("plan", &plan.steps.concat()).unwrap();
        assert_eq!(verdict, Verdict::Valid { cost: length }, "{needs}");
    }
}
