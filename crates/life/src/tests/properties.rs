//! What holds of every minute of a run, under each controller.

use std::collections::BTreeSet;

use super::{CONTROLLERS, bundled, start};
use crate::district::District;
use crate::fixed::{FINE, ONE, times};
use crate::person::NEUROTICISM;
use crate::world::{FULL, TOP_LEVEL};
use crate::{DAY, Decision, Entry, Scenario, Town, World};

/// A minute, with the district before and after it.
struct Change<'a> {
    world: &'a World,
    before: &'a District,
    after: &'a District,
    entries: &'a [Entry],
    footprints: &'a [(usize, usize)],
}

impl Change<'_> {
    fn entries_of(&self, who: usize, kind: &'static str) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| entry.actor == who && entry.kind == kind)
    }

    fn quantities_stay_in_range(&self) {
        for person in &self.after.people {
            let feelings = [person.valence, person.arousal];
            assert!(person.needs.iter().all(|level| (0..=FULL).contains(level)));
            assert!(person.affinity.iter().chain(&feelings).all(|value| value.abs() <= ONE));
            assert!(person.tastes.iter().all(|taste| (0..=10 * ONE).contains(taste)));
            assert!(
                person.money >= 0
                    && person.items.iter().chain(&self.after.stock).all(|&count| count >= 0)
            );
            assert!(person.levels.iter().zip(&person.points).all(|(&level, &points)| {
                level <= TOP_LEVEL
                    && (self.world.points_for(level)..self.world.points_for(level + 1))
                        .contains(&points)
            }));
        }
    }

    fn walks_and_objects_are_sound(&self) {
        let (map, mut users) = (&self.world.map, vec![0; self.after.users.len()]);
        for (who, person) in self.after.people.iter().enumerate() {
            let (mut cell, mut steps) = (self.before.people[who].cell, 0);
            for &(_, next) in self.footprints.iter().filter(|print| print.0 == who) {
                let ([x, y], [next_x, next_y]) = (map.position(cell), map.position(next));
                assert!(
                    x.abs_diff(next_x) + y.abs_diff(next_y) == 1
                        && ".,+".contains(map.cells[next].ground)
                );
                (cell, steps) = (next, steps + 1);
            }
            assert!(cell == person.cell && steps <= self.world.settings.stride.0);
            if let Some(task) = person.task.filter(|task| task.action.object(self.world).is_some())
            {
                users[task.spot.unwrap()] += 1;
                assert_eq!(task.arrived, map.spots[task.spot.unwrap()].cell == person.cell);
            }
        }
        assert_eq!(users, self.after.users);
        assert!(
            users
                .iter()
                .zip(&map.spots)
                .all(|(&count, spot)| count <= self.world.objects[spot.object].capacity)
        );
    }

    fn the_ledger_balances(&self) {
        let total = |here: &District| {
            here.people
                .iter()
                .map(|person| person.money)
                .chain(here.balances.iter().copied())
                .sum::<i64>()
        };
        assert_eq!(total(self.before), total(self.after));
        for (who, person) in self.after.people.iter().enumerate() {
            let booked: i64 = self
                .entries_of(who, "payment")
                .map(|entry| entry.payment.as_ref().unwrap().coins)
                .sum();
            assert_eq!(person.money - self.before.people[who].money, booked);
        }
    }

    fn liking_moves_valence(&self, seen: &mut BTreeSet<&str>) {
        for (who, (before, after)) in self.before.people.iter().zip(&self.after.people).enumerate()
        {
            let Some(task) = before
                .task
                .filter(|task| after.last_done[task.action.activity] == Some(self.before.tick))
            else {
                continue;
            };
            let is_plain =
                self.entries_of(who, "talk").chain(self.entries_of(who, "failed")).next().is_none();
            if is_plain && after.needs.iter().all(|&level| level < self.world.settings.critical.0) {
                let (liking, gain) = (
                    before.liking(self.world, task.action),
                    times(before.traits[NEUROTICISM], self.world.settings.emotion_gain.0),
                );
                assert_eq!(
                    after.valence,
                    (before.valence * self.world.emotion_kept / FINE + times(gain, liking))
                        .clamp(-ONE, ONE)
                );
                seen.insert(if liking < 0 { "disliked" } else { "liked" });
            }
        }
    }

    fn talk_moves_tastes_towards_the_speaker(&self, seen: &mut BTreeSet<&str>) {
        let talks: Vec<&Entry> = self.entries.iter().filter(|entry| entry.kind == "talk").collect();
        for (who, (before, after)) in self
            .before
            .people
            .iter()
            .zip(&self.after.people)
            .enumerate()
            .filter(|_| talks.len() <= 2)
        {
            for topic in (0..before.tastes.len())
                .filter(|&topic| before.tastes[topic] != after.tastes[topic])
            {
                let (old, new, speakers) = (
                    before.tastes[topic],
                    after.tastes[topic],
                    self.before.people[talks[0].actor].tastes[topic],
                );
                assert!(
                    talks[1].actor == who && (old.min(speakers)..=old.max(speakers)).contains(&new)
                );
                seen.insert("persuaded");
            }
        }
    }

    fn locked_skills_gain_nothing(&self, seen: &mut BTreeSet<&str>) {
        for (who, (before, after)) in self.before.people.iter().zip(&self.after.people).enumerate()
        {
            let mut opened = 0;
            for (at, skill) in self
                .world
                .skills
                .iter()
                .enumerate()
                .filter(|(_, skill)| !before.meets(&skill.requires))
            {
                assert_eq!(after.points[at], 0);
                opened += usize::from(after.meets(&skill.requires));
            }
            assert_eq!(self.entries_of(who, "opened").count(), opened);
            seen.extend((opened > 0).then_some("opened"));
        }
    }
}

#[test]
fn every_minute_keeps_the_rules() {
    for controller in CONTROLLERS {
        let ((mut town, mut cast), mut seen) = (bundled(controller, 1), BTreeSet::new());
        town.keep_journal();
        for _ in 0..4 * DAY {
            town.records[0].notes.footprints = Some(Vec::new());
            let before = town.districts[0].clone();
            town.run(&mut cast, 1).unwrap();
            let (entries, footprints) =
                (&town.take_journal(), town.records[0].notes.footprints.as_deref().unwrap());
            let change = Change {
                world: &town.world,
                before: &before,
                after: &town.districts[0],
                entries,
                footprints,
            };
            change.quantities_stay_in_range();
            change.walks_and_objects_are_sound();
            change.the_ledger_balances();
            change.liking_moves_valence(&mut seen);
            change.talk_moves_tastes_towards_the_speaker(&mut seen);
            change.locked_skills_gain_nothing(&mut seen);
        }
        assert_eq!(
            Vec::from_iter(seen),
            ["disliked", "liked", "opened", "persuaded"],
            "{controller}"
        );
    }
}

#[test]
fn nobody_in_a_crowd_is_neglected() {
    let (mut town, mut cast) = start(Scenario::bundled().with_population(1_000), "utility", 0);
    town.run(&mut cast, 10 * DAY).unwrap();
    assert!(town.worst_neglect() <= 0.02, "{}", town.worst_neglect());
}

#[test]
fn a_month_meets_needs_and_a_goal_three_prerequisites_deep() {
    for controller in CONTROLLERS {
        let (mut town, mut cast) = bundled(controller, 2);
        town.run(&mut cast, 30 * DAY).unwrap();
        assert!(town.worst_neglect() <= 0.02, "{controller}: {}", town.worst_neglect());
        let deepest = town.world.skills.iter().position(|skill| skill.depth == 3).unwrap();
        assert!(
            town.districts[0].people[town.actor("Ada").unwrap()].levels[deepest] > 0,
            "{controller}"
        );
    }
}

/// As a server and its clients do it: every turn and decision goes through JSON.
fn run_by_messages(town: &mut Town, cast: &mut crate::Cast, ticks: u64) {
    fn sent<T: serde::Serialize + serde::de::DeserializeOwned>(message: &T) -> T {
        serde_json::from_str(&serde_json::to_string(message).unwrap()).unwrap()
    }
    for _ in 0..ticks {
        for actor in town.due() {
            let turn = sent(&town.turn(actor));
            turn.check(town.world()).unwrap();
            assert!(town.choose(actor, Decision::new("fly@moon")).is_err());
            town.choose(actor, sent(&cast.decide(town.world(), &turn).unwrap())).unwrap();
        }
        town.step();
    }
}

#[test]
fn the_seed_fixes_the_history_wherever_the_controller_runs() {
    for controller in CONTROLLERS {
        let [direct, other] = [3, 4].map(|seed| {
            let (mut town, mut cast) =
                start(Scenario::bundled().with_population(11), controller, seed);
            town.run(&mut cast, DAY).unwrap();
            town.hash()
        });
        let (mut town, mut cast) = start(Scenario::bundled().with_population(11), controller, 3);
        run_by_messages(&mut town, &mut cast, DAY);
        assert!(town.hash() == direct && direct != other, "{controller}");
    }
}

#[test]
fn the_history_is_the_same_on_any_number_of_threads() {
    for controller in CONTROLLERS {
        let [alone, shared] = [1, 3].map(|threads| {
            let (mut town, mut cast) =
                start(Scenario::bundled().with_population(100), controller, 3);
            cast.set_threads(threads);
            town.keep_journal();
            town.run(&mut cast, 300).unwrap();
            (town.save().unwrap(), format!("{:?}", town.take_journal()))
        });
        assert!(alone == shared, "{controller}");
    }
}

/// The hashes are the release's. Stored towns replay their choices, so these never change.
#[test]
fn histories_are_those_of_the_release() {
    for (controller, hash) in
        CONTROLLERS.into_iter().zip(["da77739227ef039d", "5e6516cf29b8bd13", "e54aeb4c2756eaab"])
    {
        let (mut town, mut cast) = start(Scenario::bundled().with_population(13), controller, 11);
        town.run(&mut cast, 3 * DAY).unwrap();
        assert_eq!(town.hash(), hash, "{controller}");
    }
}

#[test]
fn an_action_is_legal_or_has_a_reason_and_keeps_its_place() {
    let (mut town, mut cast) = start(Scenario::bundled().with_population(11), "utility", 4);
    let menu = |town: &Town, actor| town.portrait(actor)["menu"].as_array().unwrap().clone();
    let names =
        |town: &Town, actor| Vec::from_iter(menu(town, actor).iter().map(|it| it["name"].clone()));
    let first = Vec::from_iter((0..11).map(|actor| names(&town, actor)));
    for actor in (0..11).cycle().take(33) {
        town.run(&mut cast, 47).unwrap();
        assert_eq!(names(&town, actor), first[actor]);
        for row in menu(&town, actor) {
            let (name, note) = (row["name"].as_str().unwrap(), row["note"].as_str().unwrap());
            let refusal = town.fork().choose(actor, Decision::new(name)).err();
            assert!(!note.is_empty() && refusal.is_some() == row["locked"], "{row}");
            assert!(refusal.is_none_or(|it| it.to_string().ends_with(note)), "{row}");
        }
    }
}

#[test]
fn a_reason_is_a_sentence_and_its_detail_has_the_controllers_terms() {
    for (controller, term) in CONTROLLERS.into_iter().zip(["scores ", "rule `", "plan for"]) {
        let (mut town, mut cast) = bundled(controller, 1);
        town.keep_journal();
        town.run(&mut cast, DAY).unwrap();
        for entry in town.take_journal().into_iter().filter(|entry| entry.kind == "chose") {
            let reason = entry.reason.unwrap();
            assert!(reason.starts_with(char::is_uppercase) && reason.ends_with('.'), "{reason}");
            assert!(!reason.contains(['@', '`', '(', '+']), "{reason}");
            assert!(entry.text == "waiting" || entry.detail.unwrap().contains(term));
        }
    }
}

#[test]
fn a_taste_for_reading_raises_the_share_of_theory() {
    for controller in CONTROLLERS {
        let [low, high] = [2, 8].map(|taste| {
            let (mut town, mut cast) = bundled(controller, 5);
            let reading = town.world.topics.iter().position(|topic| topic == "reading").unwrap();
            town.districts[0]
                .people
                .iter_mut()
                .for_each(|person| person.tastes[reading] = taste * ONE);
            town.run(&mut cast, 4 * DAY).unwrap();
            let minutes = |mode: usize| {
                town.districts[0]
                    .counters
                    .iter()
                    .flat_map(|counts| &counts.learning)
                    .map(|modes| modes[mode] as f64)
                    .sum::<f64>()
            };
            minutes(1) / (minutes(0) + minutes(1))
        });
        assert!(high > low + 0.1, "{controller}: {low} {high}");
    }
}

#[test]
fn an_interruption_keeps_the_progress_and_frees_the_object() {
    for controller in CONTROLLERS {
        let ((mut town, mut cast), mut interruptions) = (bundled(controller, 6), 0);
        for actor in (0..town.population()).cycle().take(40) {
            town.run(&mut cast, 17).unwrap();
            let before = town.districts[0].clone();
            let Some(task) = before.people[actor]
                .task
                .filter(|task| task.arrived && task.action.object(&town.world).is_some())
            else {
                continue;
            };
            let mut fork = town.fork();
            fork.choose(actor, Decision::new("wait")).unwrap();
            fork.step();
            let (at, turn) = (task.action.activity, fork.turn(actor));
            assert_eq!(turn.me.progress[at], before.people[actor].progress[at]);
            assert!(fork.districts[0].users[task.spot.unwrap()] < before.users[task.spot.unwrap()]);
            let rest = town.world.activities[at].minutes - turn.me.progress[at].unwrap();
            assert!(
                turn.offers
                    .iter()
                    .filter(|offer| offer.action == task.action)
                    .all(|offer| offer.minutes <= rest && offer.price == 0)
            );
            interruptions += 1;
        }
        assert!(interruptions > 20, "{controller}");
    }
}
