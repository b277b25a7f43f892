//! Utility AI: scores every offer and takes the best. An agreeable pastime scores about 30 points.

use crate::action::Offer;
use crate::fixed::{Fixed, ONE, percent, times};
use crate::person::{Action, CONSCIENTIOUSNESS, EXTRAVERSION, Goal, OPENNESS};
use crate::turn::Intent;
use crate::words::{sentence, series};
use crate::world::{TOP_LEVEL, WAIT, spoken};
use crate::{Turn, World};

const CONSIDERATIONS: [&str; 10] = [
    "needs",
    "taste",
    "curiosity",
    "goal",
    "duty",
    "company",
    "supplies",
    "cost",
    "sameness",
    "whim",
];
/// After this many minutes an activity feels fresh again.
const FRESH_AFTER: u64 = 8 * 60;
/// The wish for company takes this many minutes to come back after a talk.
const TALKED_OUT: u64 = 100;
/// How many steps back a want is passed: eating wants a meal, and cooking then wants groceries.
const CHAIN: usize = 2;
const WHIM: Fixed = 8 * ONE;
/// A reason leaves out what counts for less than this, but for the best thing about a choice.
const NOTABLE: Fixed = 6 * ONE;

type Score = [Fixed; CONSIDERATIONS.len()];

/// The response curve: a point of relief is worth 1 at five eighths of the critical level, and
/// rises as a cube.
fn urgency(level: Fixed, critical: Fixed) -> Fixed {
    let ratio = level * ONE * 8 / (critical * 5);
    times(times(ratio, ratio), ratio) * if level >= critical { 2 } else { 1 }
}

struct Scorer<'a> {
    world: &'a World,
    turn: &'a Turn,
    urgencies: Vec<Fixed>,
    /// By item: what getting some is worth.
    wants: Vec<Fixed>,
    thrift: i64,
}

impl Scorer<'_> {
    /// Relief for the time that it takes.
    #[inline(always)]
    fn relief(&self, offer: &Offer) -> Fixed {
        // What is left of a broken-off activity counts as the whole. Else it would never be worth
        // finishing, and so never be on offer whole again.
        let worth = |&(need, amount): &(usize, Fixed)| {
            times(amount.min(self.turn.me.needs[need]), self.urgencies[need])
        };
        match self.world.activities[offer.action.activity].reliefs.iter().map(worth).sum::<Fixed>()
        {
            0 => 0,
            relief => 30 * relief / (offer.travel + offer.minutes.min(40) + 20) as i64,
        }
    }

    /// For the other needs that it would let come near critical.
    fn risk(&self, offer: &Offer) -> Fixed {
        let (world, activity) = (self.world, &self.world.activities[offer.action.activity]);
        let uneasy = world.settings.critical.0 - 6 * ONE;
        let growing =
            self.turn.me.needs.iter().enumerate().filter(|it| activity.effects[it.0] >= 0);
        let risk = |(need, level): (usize, &Fixed)| {
            let after = level
                + world.activities[WAIT].drift[need] * offer.travel as i64
                + activity.drift[need] * offer.minutes as i64;
            2 * (after - uneasy).clamp(0, 15 * ONE)
        };
        growing.map(risk).sum()
    }

    /// Its score without the risk, and with the most that a whim can add.
    #[inline(always)]
    fn ceiling(&self, offer: &Offer) -> Score {
        let (world, turn, me, action) = (self.world, self.turn, &self.turn.me, offer.action);
        let (activity, diligence) =
            (&world.activities[action.activity], me.traits[CONSCIENTIOUSNESS]);
        let is_work = activity.career.is_some();
        let lesson =
            activity.lesson.filter(|lesson| !is_work && me.levels[lesson.skill] < TOP_LEVEL);
        let curiosity = lesson.map_or(0, |lesson| {
            44 * me.traits[OPENNESS] / (3 + i64::from(me.levels[lesson.skill]))
        });
        let company = match action.partner(world) {
            Some(partner) => {
                let rested = TALKED_OUT as i64 - turn.cooldown_left(world, action, TALKED_OUT);
                (70 * me.traits[EXTRAVERSION] + 30 * me.affinity[partner]) * rested
                    / TALKED_OUT as i64
                    - 5 * ONE
            }
            None if activity.sociable => 10 * me.traits[EXTRAVERSION] - 3 * ONE,
            None => 0,
        };
        let price = if offer.price == 0 {
            0
        } else {
            offer.price * self.thrift * 50 * ONE / (me.money + 50)
        };
        let unneeded = !activity.wares.is_empty()
            && activity.makes.iter().all(|&(item, _)| self.wants[item] <= 0);
        let staleness = if is_work { 0 } else { turn.cooldown_left(world, action, FRESH_AFTER) };
        [
            self.relief(offer),
            // Low spirits seek comfort.
            times(me.liking(world, action), 28 * ONE - 8 * me.valence)
                / if is_work { 2 } else { 1 },
            curiosity,
            if turn.serves_goal(world, action) { 8 * ONE + 30 * diligence } else { 0 },
            if is_work { 42 * ONE + 24 * diligence } else { 0 },
            company,
            activity.makes.iter().map(|&(item, _)| self.wants[item]).max().unwrap_or(0)
                - if unneeded { 50 * ONE } else { 0 },
            -(offer.travel as i64) * percent(60) - price,
            -staleness * 26 * ONE / FRESH_AFTER as i64,
            WHIM,
        ]
    }

    fn whim(&self, action: Action) -> Fixed {
        if action == Action::WAIT { -10 * ONE } else { self.turn.noise(action, WHIM) }
    }

    fn score(&self, offer: &Offer) -> Score {
        let mut score = self.ceiling(offer);
        score[0] -= self.risk(offer);
        score[CONSIDERATIONS.len() - 1] = self.whim(offer.action);
        score
    }

    /// The sum of its score, unless that is surely below `least`, as it is for most offers.
    #[inline(never)]
    fn total(&self, offer: &Offer, least: Fixed) -> Option<Fixed> {
        let ceiling: Fixed = self.ceiling(offer).iter().sum();
        (ceiling >= least).then(|| ceiling - self.risk(offer) - WHIM + self.whim(offer.action))
    }

    /// What a consideration says for an offer, or against it.
    fn phrase(&self, offer: &Offer, consideration: &str, is_for: bool) -> String {
        let (world, me, action) = (self.world, &self.turn.me, offer.action);
        let (activity, partner) = (&world.activities[action.activity], action.partner(world));
        let words = match (consideration, is_for) {
            ("needs", true) => {
                let worth = |&need: &usize| {
                    times((-activity.effects[need]).min(me.needs[need]), self.urgencies[need])
                };
                let need = (0..world.needs.len()).max_by_key(worth);
                need.map(|need| format!("it eases my {}", spoken(&world.needs[need])))
            }
            ("curiosity", _) => activity.lesson.map(|lesson| {
                format!("I am curious about {}", spoken(&world.skills[lesson.skill].name))
            }),
            ("goal", _) => {
                let is_served = |goal: &Goal| match *goal {
                    Goal::Friend(other) => partner == Some(other),
                    Goal::Career(career, _) => activity.career == Some(career),
                    _ => false,
                };
                let goal = me.goals.iter().copied().find(is_served).or_else(|| me.ambition(world));
                goal.map(|goal| format!("it serves my goal to {}", goal.text(world)))
            }
            ("company", true) => {
                partner.map(|other| format!("I feel like {}'s company", world.actors[other].name))
            }
            ("supplies", true) => {
                let item = activity.makes.iter().max_by_key(|made| self.wants[made.0]);
                item.map(|made| format!("I need the {}", spoken(&world.items[made.0].name)))
            }
            ("cost", _) if offer.price > 0 => Some(format!("it costs {} coins", offer.price)),
            _ => None,
        };
        words.unwrap_or_else(|| {
            match (consideration, is_for) {
                ("needs", _) => "my needs will grow meanwhile",
                ("taste", true) => "I like it",
                ("taste", false) => "I do not like it",
                ("duty", _) => "it is my shift",
                ("company", true) => "I may meet people",
                ("company", false) => "I would rather be alone",
                ("supplies", _) => "I have enough already",
                ("cost", _) => "it is a long walk",
                ("sameness", _) => "I did it not long ago",
                _ => "nothing else appeals more",
            }
            .to_owned()
        })
    }

    /// The best offer's reason as a sentence, and its scores.
    fn explain(&self) -> (String, String) {
        let scored = self
            .turn
            .offers
            .iter()
            .rev()
            .map(|offer| (offer, self.score(offer).iter().sum::<Fixed>()));
        let mut offers = Vec::from_iter(scored);
        offers.sort_by_key(|&(_, total)| -total);
        let ((best, total), world) = (offers[0], self.world);
        let mut parts = Vec::from_iter(CONSIDERATIONS.into_iter().zip(self.score(best)));
        parts.retain(|(_, points)| points.abs() >= ONE);

        let numbers = parts.iter().map(|(part, points)| format!("{part} {:+}", points / ONE));
        let mut detail = format!("scores {} ({})", total / ONE, Vec::from_iter(numbers).join(", "));
        for (&(rival, total), word) in offers[1..].iter().zip(["; then", ","]) {
            detail += &format!("{word} {} {}", rival.action.name(world), total / ONE);
        }

        parts.retain(|&(part, _)| part != "whim");
        parts.sort_by_key(|&(_, points)| -points);
        let strongest = parts.iter().zip([ONE, NOTABLE]).filter(|(part, least)| part.1 >= *least);
        let pros = Vec::from_iter(strongest.map(|(part, _)| self.phrase(best, part.0, true)));
        let mut reason =
            if pros.is_empty() { self.phrase(best, "whim", true) } else { series(&pros) };
        if let Some((part, _)) = parts.last().filter(|part| part.1 <= -NOTABLE) {
            reason += &format!(", although {}", self.phrase(best, part, false));
        }
        let mut others = offers.iter().filter(|it| it.0.action.activity != best.action.activity);
        let second =
            others.next().map(|it| format!(" My second choice was {}.", it.0.action.label(world)));
        (sentence(&reason) + &second.unwrap_or_default(), detail)
    }
}

pub(super) fn decide(world: &World, turn: &Turn, explains: bool) -> Intent {
    let urgencies =
        turn.me.needs.iter().map(|&level| urgency(level, world.settings.critical.0)).collect();
    let shortage = world.items.iter().zip(&turn.me.items).map(|(item, &count)| {
        if count < item.keep { 60 * ONE * (item.keep - count) / item.keep } else { 0 }
    });
    let thrift = if turn.me.is_saving() { 2 } else { 1 };
    let mut scorer = Scorer { world, turn, urgencies, wants: shortage.collect(), thrift };
    for pass in 0..CHAIN {
        for offer in &turn.blocked {
            let activity = &world.activities[offer.action.activity];
            // Only the worth of what makes something can have grown since the first pass.
            if (pass == 0 || !activity.makes.is_empty())
                && let Some(total) = scorer.total(offer, 0)
            {
                let worth = times(total, percent(90));
                for item in turn.me.missing(&activity.uses) {
                    scorer.wants[item] = scorer.wants[item].max(worth);
                }
            }
        }
    }
    let mut best = (Fixed::MIN, Action::WAIT);
    for offer in &turn.offers {
        if let Some(total) = scorer.total(offer, best.0).filter(|&total| total >= best.0) {
            best = (total, offer.action);
        }
    }
    let (reason, detail) = if explains { scorer.explain() } else { Default::default() };
    Intent::because(best.1, reason, detail)
}
