//! Single rules of the model, in a world small enough to work out by hand.

use counterplay_core::Limits;
use counterplay_plan::{Pddl, Search};

use super::bundled;
use crate::fixed::real;
use crate::time::Hours;
use crate::{Controller, DAY, Decision, Scenario, Study, Town};

const FLAT: &str = "
    need.boredom = { rate = 6, start = 79 }
    activity.read = { minutes = 1, needs = { boredom = -1 }, topic = 'books' }
    activity.iron = { minutes = 30, sociable = true }
    activity.chat = { minutes = 5, partner = true }
    object.desk = { activities = ['read', 'iron'], topic = 'books' }
    stage.flat = { map = '..d', objects = { d = 'desk' } }
    actor.Calm = { home = 'flat', traits = { neuroticism = 0.25 }, tastes = { books = 9, iron = 9, chat = 9 } }
    actor.Edgy = { home = 'flat', traits = { neuroticism = 1 }, tastes = { books = 9 } }
    actor.Bored = { home = 'flat', traits = { neuroticism = 1 }, tastes = { books = 1, iron = 1, chat = 1 } }";

fn flat() -> Town {
    let mut town = Town::new(&Scenario::parse("flat.toml", FLAT).unwrap()).unwrap();
    town.keep_journal();
    town
}

fn act(town: &mut Town, actor: usize, action: &str) {
    town.choose(actor, Decision::new(action)).unwrap();
    town.step();
}

#[test]
fn emotions_follow_taste_and_neuroticism_and_fade() {
    for (actor, expected) in [0.2, 0.8, -0.8].into_iter().enumerate() {
        let mut town = flat();
        town.districts[0].people[actor].needs[0] = 0;
        act(&mut town, actor, "read");
        while !town.due().contains(&actor) {
            town.step();
        }
        assert_eq!(real(town.turn(actor).me.valence), expected);
        (0..60).for_each(|_| town.step());
        assert!((real(town.turn(actor).me.valence) - 0.9 * expected).abs() < 0.002);
    }
}

#[test]
fn a_talk_moves_a_taste_by_the_formula() {
    let mut town = flat();
    act(&mut town, 0, "iron");
    act(&mut town, 2, "chat@calm");
    // 9 + 0.2 × (1 − 9) × 0.5 × (1 + 0) / 2
    let mut tastes: Vec<f64> = town.turn(0).me.tastes.into_iter().map(real).collect();
    tastes.sort_by(f64::total_cmp);
    assert_eq!(tastes, [5.0, 8.6, 9.0, 9.0]);
    assert!(town.turn(0).me.affinity[2] < 0);
}

#[test]
fn those_side_by_side_can_talk_and_the_others_are_told_why_not() {
    let (mut town, mut cast) = bundled("utility", 0);
    town.keep_journal();
    let [ada, bruno, emil] = ["Ada", "Bruno", "Emil"].map(|name| town.actor(name).unwrap());
    let refusal = town.choose(ada, Decision::new("chat@Bruno")).unwrap_err().to_string();
    assert!(
        refusal.ends_with("Bruno is elsewhere; go near first (Rose Cottage, bedroom)"),
        "{refusal}"
    );
    town.choose(ada, Decision::new("chat@Emil")).unwrap();
    act(&mut town, emil, "chat@Ada");
    assert_eq!(town.take_journal().iter().filter(|entry| entry.kind == "talk").count(), 4);
    (0..10).for_each(|_| town.step());
    assert!(!town.due().contains(&ada) && town.due().contains(&bruno));

    act(&mut town, emil, "nap");
    (0..3).for_each(|_| town.step());
    assert!(town.due().contains(&ada));
    let refusal = town.choose(ada, Decision::new("chat@Emil")).unwrap_err().to_string();
    assert!(refusal.ends_with("Emil is taking a nap"), "{refusal}");
    town.run(&mut cast, 30).unwrap();
    crate::Replay::open(&town.save().unwrap()).unwrap().advance(u64::MAX).unwrap();
}

#[test]
fn a_need_that_turns_critical_interrupts() {
    let mut town = flat();
    act(&mut town, 0, "iron");
    (0..9).for_each(|_| town.step());
    assert!(town.take_journal().iter().any(|entry| entry.text == "broke off iron: boredom"));
    assert_eq!(town.turn(0).actions(town.world())[1].note, "desk, 20 min");
}

#[test]
fn priority_for_an_object_rotates() {
    let mut town = flat();
    let winners = [(); 4].map(|()| {
        (0..2).for_each(|actor| town.choose(actor, Decision::new("read")).unwrap());
        (0..3).for_each(|_| town.step());
        town.take_journal().iter().find(|entry| entry.kind == "chose").unwrap().actor
    });
    assert_eq!(winners, [0, 1, 0, 1]);
}

#[test]
fn a_locked_activity_says_all_that_is_missing() {
    let (mut town, _) = bundled("utility", 0);
    let message = town.choose(0, Decision::new("Build-Robot")).unwrap_err().to_string();
    assert!(
        message.ends_with(
            "needs electronics 2; needs programming 2; needs 1 × parts, from buying parts"
        ),
        "{message}"
    );
}

#[test]
fn hours_pass_midnight_and_keep_to_their_days() {
    let hours = Hours::try_from("sat-Monday 22:00–02:00".to_owned()).unwrap();
    let moments = [(0, 21), (0, 23), (1, 1), (1, 23), (0, 1)];
    assert_eq!(moments.map(|(day, hour)| hours.left(day * DAY + hour * 60)), [0, 180, 60, 0, 60]);
}

#[test]
fn the_planners_pddl_is_solved_by_the_same_activity() {
    let (mut town, mut cast) = bundled("planner", 0);
    let mut longest = 0;
    for _ in 0..60 {
        town.run(&mut cast, 29).unwrap();
        let mut turn = town.turn(0);
        turn.plan.clear();
        let (domain, problem) = Controller::pddl(town.world(), &turn);
        let task = Pddl::parse(("domain", &domain), ("problem", &problem))
            .unwrap()
            .ground(&Limits::none())
            .unwrap();
        let steps = task.solve(Search::Optimal, &Limits::none()).plan.unwrap().steps;
        assert_eq!(
            steps.len(),
            cast.decide(town.world(), &turn).unwrap().detail.split(", then ").count(),
            "{steps:?}"
        );
        longest = longest.max(steps.len());
    }
    assert!(longest > 5);
}

#[test]
fn a_study_is_the_same_on_any_number_of_threads() {
    let study = Study::new(&Scenario::bundled(), &["utility", "planner"], 3, 1).unwrap();
    let [alone, shared] =
        [1, 2].map(|threads| study.findings(&study.run(threads, &|_| true).unwrap()).unwrap());
    assert_eq!(alone, shared);
    let shares =
        alone.iter().filter(|found| found.measure == "preference").filter_map(|found| found.value);
    assert!((shares.sum::<f64>() - 2.0).abs() < 1e-9);
    assert!(alone.iter().any(|found| found.censored > Some(0)));
    assert!(study.run(1, &|_| false).is_err());
}

#[test]
fn a_study_names_a_winner_only_beyond_luck_and_counts_what_was_completed() {
    let study = |controllers: &[&str], runs, goals: &[[f64; 3]]| {
        let study = Study::new(&Scenario::bundled(), controllers, runs, 5).unwrap();
        let trials = goals.iter().flat_map(|each| &each[..runs]).enumerate().map(|(at, goals)| {
            let mut courses = vec![Vec::new(); 15];
            courses[0] = vec![(6000, at == 0), (100, false), (200, false), (7000, false)];
            let (minutes, courses) = (vec![[1, 1]; 15], courses);
            let trial = serde_json::json!({"minutes": minutes, "courses": courses, "goals_each": goals, "neglect": 0});
            serde_json::from_value(trial).unwrap()
        });
        let findings = study.findings(&Vec::from_iter(trials)).unwrap();
        (study.best(&findings).map(str::to_owned), study.text(&findings), findings)
    };
    let pair = ["utility", "rules"];
    let (best, text, findings) = study(&pair, 3, &[[1.0, 5.0, 9.0], [2.0, 6.1, 9.9]]);
    assert!(
        best.unwrap() == "rules" && text.starts_with("The best controller was rules."),
        "{text}"
    );
    assert!(
        ["1 of 12 (8%)", "0 of 12 (0%)", "not reached", "not begun"]
            .iter()
            .all(|it| text.contains(it))
    );
    let days = findings.iter().filter(|it| it.measure == "days" && it.began == Some(12));
    let days = Vec::from_iter(days.map(|it| (it.completions, it.value.is_some(), it.note)));
    assert_eq!(days, [(Some(1), true, None), (Some(0), false, Some("not reached"))]);
    for (controllers, runs, goals, opening) in [
        (&pair[..], 3, &[[1.0, 5.0, 9.0], [2.0, 5.0, 11.0]][..], "It is too close to tell"),
        (&pair, 3, &[[1.0; 3], [1.0; 3]], "It is too close to tell"),
        (&pair, 2, &[[1.0; 3], [9.0; 3]], "It is too close to tell"),
        (&pair[..1], 3, &[[1.0; 3]], "Only utility was run"),
    ] {
        let (best, text, _) = study(controllers, runs, goals);
        assert!(best.is_none() && text.starts_with(opening), "{text}");
    }
}
