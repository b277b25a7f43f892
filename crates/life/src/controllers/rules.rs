//! A CLIPS program that sees the turn as facts, and answers `(do ACTION SCORE)`.

use counterplay_core::{Error, ErrorKind, Result};
use counterplay_rules::{self as clips, Engine, Fact, Value};

use crate::fixed::{Fixed, ONE};
use crate::goals::Goal;
use crate::person::TRAITS;
use crate::time::{DAY, weekday};
use crate::turn::{Action, Intent, Offer};
use crate::{Turn, World};

/// For one decision.
const MOST_FIRINGS: u64 = 100_000;
const MOST_STEPS: u64 = 20_000_000;
/// What `ago` says of an activity that was never done.
const LONG_AGO: u64 = 100_000;

pub(super) struct Rules {
    engine: Engine,
    none: Value,
}

fn failed(cause: impl ToString) -> Error {
    Error::new(ErrorKind::PlayerFailed, cause.to_string())
}

fn whole(number: u64) -> Value {
    Value::Integer(number as i64)
}

fn scaled(value: Fixed, scale: i64) -> Value {
    Value::Integer(value * scale / ONE)
}

impl Rules {
    pub(super) fn load(name: &str, text: &str) -> Result<Rules> {
        let mut engine = Engine::new();
        (engine.limits_mut().firings, engine.limits_mut().steps) = (MOST_FIRINGS, MOST_STEPS);
        engine.load("templates.clp", include_str!("../../assets/templates.clp"))?;
        engine.load(name, text)?;
        Ok(Rules { engine, none: Value::symbol("none") })
    }

    pub(super) fn decide(&mut self, world: &World, turn: &Turn, explains: bool) -> Result<Intent> {
        self.engine.seed(turn.whim.into());
        self.engine
            .reset()
            .and_then(|()| self.describe(world, turn))
            .and_then(|()| self.engine.run())
            .map_err(failed)?;
        self.engine.take_output();
        let score =
            |answer: &Fact| answer.values().get(1).and_then(Value::as_number).unwrap_or(0.0);
        let best = self
            .engine
            .facts_of("do")
            .reduce(|best, other| if score(other) > score(best) { other } else { best });
        let Some(answer) = best else {
            return Ok(Intent {
                reason: "no rule proposed anything".to_owned(),
                ..Intent::new(Action::WAIT)
            });
        };
        let (rule, name) = (
            answer.asserted_by().unwrap_or("deffacts"),
            answer.values().first().map(Value::to_plain),
        );
        let action = turn
            .find(world, &name.unwrap_or_default())
            .map_err(|error| failed(format!("rule `{rule}`: {error}")))?;
        let mut intent = Intent::new(action);
        if explains {
            let comment = self
                .engine
                .firings()
                .rfind(|firing| firing.rule() == rule)
                .and_then(|firing| firing.comment());
            intent.reason = format!(
                "rule `{rule}`{}",
                comment.map(|comment| format!(": {comment}")).unwrap_or_default()
            );
        }
        Ok(intent)
    }

    fn name_or_none(&self, name: Option<&str>) -> Value {
        name.map_or_else(|| self.none.clone(), Value::symbol)
    }

    fn describe(&mut self, world: &World, turn: &Turn) -> clips::Result<()> {
        let (me, moment) = (&turn.me, world.moment(turn.tick));
        let clock =
            [("day", moment / DAY + 1), ("hour", moment % DAY / 60), ("minute", moment % 60)]
                .map(|(slot, number)| (slot, whole(number)));
        self.engine.assert(
            "clock",
            clock.into_iter().chain([("weekday", Value::symbol(weekday(moment)))]),
        )?;
        let own = [
            ("name", Value::symbol(&world.actors[me.role].name)),
            ("money", me.money.into()),
            ("saving", me.is_saving().into()),
            ("job", self.name_or_none(me.job.map(|job| world.careers[job.career].name.as_str()))),
            ("valence", scaled(me.valence, 100)),
            ("arousal", scaled(me.arousal, 100)),
        ];
        self.engine.assert(
            "me",
            own.into_iter()
                .chain(TRAITS.into_iter().zip(me.traits.map(|value| scaled(value, 100)))),
        )?;
        for (name, &level) in world.needs.iter().zip(&me.needs) {
            let margin = scaled(world.settings.critical.0 - level, 1);
            self.engine.assert(
                "need",
                [("name", Value::symbol(name)), ("level", scaled(level, 1)), ("margin", margin)],
            )?;
        }
        for (item, &count) in world.items.iter().zip(&me.items) {
            self.engine.assert(
                "item",
                [
                    ("name", Value::symbol(&item.name)),
                    ("count", count.into()),
                    ("keep", item.keep.into()),
                ],
            )?;
        }
        for (at, skill) in world
            .skills
            .iter()
            .enumerate()
            .take(if self.engine.matches_on("skill") { usize::MAX } else { 0 })
        {
            let levels = [("level", me.levels[at]), ("wanted", turn.wanted_levels[at])]
                .map(|(slot, level)| (slot, whole(level.into())));
            self.engine.assert(
                "skill",
                levels.into_iter().chain([("name", Value::symbol(&skill.name))]),
            )?;
        }
        turn.offers.iter().try_for_each(|offer| self.describe_offer(world, turn, offer, true))?;
        turn.blocked.iter().try_for_each(|offer| self.describe_offer(world, turn, offer, false))
    }

    fn describe_offer(
        &mut self,
        world: &World,
        turn: &Turn,
        offer: &Offer,
        is_legal: bool,
    ) -> clips::Result<()> {
        let (me, action, activity) =
            (&turn.me, offer.action, &world.activities[offer.action.activity]);
        let (name, partner) = (Value::symbol(&action.name(world)), action.partner(world));
        let is_aim = turn.serves_ambition(world, action.activity)
            || partner.is_some_and(|partner| me.goals.contains(&Goal::Friend(partner)))
            || activity.career.is_some_and(|career| me.aims_at_career(career));
        let items = |amounts: &mut dyn Iterator<Item = &(usize, i64)>| {
            Value::multifield(amounts.map(|&(item, _)| Value::symbol(&world.items[item].name)))
        };
        let slots = [
            ("action", name.clone()),
            ("legal", is_legal.into()),
            ("activity", Value::symbol(&activity.name)),
            (
                "partner",
                self.name_or_none(partner.map(|partner| world.actors[partner].name.as_str())),
            ),
            ("affinity", scaled(partner.map_or(0, |partner| me.affinity[partner]), 100)),
            ("sociable", activity.sociable.into()),
            ("travel", whole(offer.travel)),
            ("minutes", whole(offer.minutes)),
            ("price", offer.price.into()),
            ("liking", scaled(me.liking(world, action), 10)),
            (
                "ago",
                whole(
                    me.ago(world, action.activity, turn.tick)
                        .map_or(LONG_AGO, |ago| ago.min(LONG_AGO)),
                ),
            ),
            (
                "skill",
                self.name_or_none(
                    activity.lesson.map(|lesson| world.skills[lesson.skill].name.as_str()),
                ),
            ),
            ("mode", self.name_or_none(activity.lesson.map(|lesson| lesson.mode.name()))),
            ("level", whole(activity.lesson.map_or(0, |lesson| me.levels[lesson.skill].into()))),
            ("work", activity.career.is_some().into()),
            ("aim", is_aim.into()),
            ("luck", turn.fancy(action, 10).into()),
            ("makes", items(&mut activity.makes.iter())),
            (
                "lacks",
                items(
                    &mut activity
                        .uses
                        .iter()
                        .filter(|&&(item, count)| !is_legal && me.items[item] < count),
                ),
            ),
        ];
        self.engine.assert("option", slots)?;
        for (need, relief) in (0..world.needs.len())
            .map(|need| (need, offer.relief(world, need)))
            .filter(|relief| relief.1 >= ONE)
        {
            self.engine.assert(
                "relief",
                [
                    ("action", name.clone()),
                    ("need", Value::symbol(&world.needs[need])),
                    ("amount", scaled(relief, 1)),
                ],
            )?;
        }
        Ok(())
    }
}
