//! From the file's tables to a world.

use counterplay_core::Result;
use counterplay_core::notation::printable;
use counterplay_core::words::shortened;

use super::file::{self, Name, WorldFile, in_order};
use super::names::{Faults, Names};
use super::{
    Activity, Appeal, Career, Item, Lesson, Levels, Mode, Object, Rank, Skill, WAIT, Ware, World,
    actors, audit, spoken, stages,
};
use crate::fixed::{ONE, Whole, Within, minutely, times};

const WAITING_MINUTES: i64 = 5;
const LONGEST_LABEL: usize = 80;

pub(super) struct Index {
    pub(super) needs: Names,
    pub(super) items: Names,
    pub(super) skills: Names,
    pub(super) activities: Names,
    pub(super) objects: Names,
    pub(super) shops: Names,
    pub(super) careers: Names,
    pub(super) stages: Names,
    pub(super) actors: Names,
    pub(super) topics: Names,
}

impl Index {
    fn new(file: &WorldFile, faults: &mut Faults) -> Index {
        Index {
            needs: Names::new("need", 32, &[]).with(&file.need, faults),
            items: Names::new("item", 500, &[]).with(&file.item, faults),
            skills: Names::new("skill", 500, &[]).with(&file.skill, faults),
            activities: Names::new("activity", 2_000, &["wait"]).with(&file.activity, faults),
            objects: Names::new("object", 1_000, &[]).with(&file.object, faults),
            shops: Names::new("shop", 200, &[]).with(&file.shop, faults),
            careers: Names::new("career", 200, &[]).with(&file.career, faults),
            stages: Names::new("stage", 500, &[]).with(&file.stage, faults),
            actors: Names::new("actor", 500, &[]).with(&file.actor, faults),
            topics: Names::new("taste", 3_000, &[]),
        }
    }

    pub(super) fn levels(&self, table: &file::Levels, faults: &mut Faults) -> Levels {
        self.skills.resolve(table, faults, |level| level.0 as u8)
    }

    fn appeal(
        &mut self,
        topic: &Name,
        excitement: Option<Within<0, 10>>,
        faults: &mut Faults,
    ) -> Appeal {
        let excitement = excitement.map_or(5 * ONE, |given| given.0);
        Appeal { topic: self.topics.declare(topic, faults), excitement }
    }
}

fn label(text: &str) -> String {
    shortened(&printable(text), LONGEST_LABEL)
}

pub(super) fn world(mut file: WorldFile, faults: &mut Faults) -> Result<World> {
    let mut index = Index::new(&file, faults);
    if file.actor.is_empty() {
        faults.add(0..0, "a world needs an actor, such as [actor.Ada]");
    }
    faults.settle()?;
    let settings = std::mem::take(&mut file.settings);
    let item = |(name, item): (&Name, &file::Item)| Item {
        name: name.as_ref().clone(),
        keep: item.keep.0,
    };
    let skill = |(name, skill): (&Name, &file::Skill)| Skill {
        name: name.as_ref().clone(),
        requires: index.levels(&skill.requires, faults),
        depth: 0,
    };
    let mut world = World {
        name: label(if file.name.is_empty() { "Town" } else { &file.name }),
        emotion_kept: minutely(ONE - settings.emotion_decay.0),
        settings,
        needs: index.needs.all.clone(),
        items: in_order(&file.item).into_iter().map(item).collect(),
        skills: in_order(&file.skill).into_iter().map(skill).collect(),
        topics: Vec::new(),
        activities: Vec::new(),
        objects: Vec::new(),
        conversations: Vec::new(),
        wares: Vec::new(),
        careers: Vec::new(),
        accounts: ["the town".to_owned()]
            .into_iter()
            .chain(index.shops.all.iter().map(|shop| format!("the {}", spoken(shop))))
            .collect(),
        map: stages::map(&file, &index, faults),
        actors: Vec::new(),
    };
    for (shop, (_, given)) in in_order(&file.shop).into_iter().enumerate() {
        let wares = index.items.resolve(&given.sells, faults, |ware| (ware.price.0, ware.stock.0));
        world.wares.extend(wares.into_iter().map(|(item, (price, stock))| Ware {
            shop,
            item,
            price,
            stock,
        }));
    }
    let (doing, minutes) = (Some("waiting".to_owned()), Some(Whole(WAITING_MINUTES)));
    let wait = (
        Name::new(0..0, "wait".to_owned()),
        file::Activity { doing, minutes, ..Default::default() },
    );
    for (name, given) in [(&wait.0, &wait.1)].into_iter().chain(in_order(&file.activity)) {
        let built = activity(name, given, &file, &world, &mut index, faults);
        world.conversations.extend(built.partner.then_some(world.activities.len()));
        world.activities.push(built);
    }
    in_order(&file.object)
        .into_iter()
        .for_each(|(name, given)| add_object(name, given, &mut world, &mut index, faults));
    in_order(&file.career)
        .into_iter()
        .for_each(|(name, given)| add_career(name, given, &mut world, &index, faults));
    world.topics = index.topics.all.clone();
    world.actors = actors::cast(&file, &world, &index, faults);
    faults.settle()?;
    audit::audit(&mut world, &file, faults)?;
    Ok(world)
}

fn activity(
    name: &Name,
    given: &file::Activity,
    file: &WorldFile,
    world: &World,
    index: &mut Index,
    faults: &mut Faults,
) -> Activity {
    let minutes = given.minutes.map_or(1, |minutes| minutes.0);
    if given.minutes.is_none() {
        faults.add(name.span(), "an activity needs its `minutes`");
    } else if given.practice.is_some() && given.theory.is_some() {
        faults.add(name.span(), "an activity teaches by `practice` or by `theory`, not both");
    }
    let effects = index.needs.spread(&given.needs, 0, faults, |effect| effect.0);
    let pace = given.pace.map_or(ONE, |pace| pace.0);
    let growth = in_order(&file.need).into_iter().map(|(_, need)| times(need.rate.0, pace) / 60);
    let drift = growth.zip(&effects).map(|(growth, effect)| growth + effect / minutes).collect();
    let most_relieved =
        (0..effects.len()).filter(|&need| effects[need] < 0).min_by_key(|&need| effects[need]);

    let taught = match (&given.practice, &given.theory) {
        (Some(skill), _) => Some((skill, Mode::Practice, world.settings.practice_rate.0)),
        (_, skill) => {
            skill.as_ref().map(|skill| (skill, Mode::Theory, world.settings.theory_rate.0))
        }
    };
    let lesson = taught.and_then(|(skill, mode, rate)| {
        let rate = times(rate, given.intensity.map_or(ONE, |intensity| intensity.0));
        Some(Lesson { skill: index.skills.find(skill, faults)?, mode, rate })
    });
    let mut requires = index.levels(&given.requires, faults);
    requires.extend(lesson.iter().flat_map(|lesson| &world.skills[lesson.skill].requires));

    let shop = given.shop.as_ref().and_then(|shop| index.shops.find(shop, faults));
    let (mut makes, mut wares, mut price) =
        (index.items.resolve(&given.makes, faults, |count| count.0), Vec::new(), given.fee.0);
    for (bought, count) in in_order(&given.buys) {
        let Some(item) = index.items.find(bought, faults) else { continue };
        match world.wares.iter().position(|ware| Some(ware.shop) == shop && ware.item == item) {
            Some(ware) => {
                makes.push((item, count.0));
                wares.push((ware, count.0));
                price += world.wares[ware].price * count.0;
            }
            None => faults.add(bought.span(), "the activity names no `shop` that sells this"),
        }
    }
    let shop_hours = || in_order(&file.shop)[shop?].1.hours.clone();
    let topic = given.topic.as_ref().or(taught.map(|(skill, ..)| skill)).unwrap_or(name);
    Activity {
        name: name.as_ref().clone(),
        doing: label(&given.doing.clone().unwrap_or_else(|| spoken(name.as_ref()))),
        icon: label(given.icon.as_deref().unwrap_or_default()),
        minutes: minutes as u64,
        effects,
        drift,
        flexible: given.flexible,
        until_met: most_relieved.filter(|_| given.flexible),
        sociable: given.sociable,
        partner: given.partner,
        hours: given.hours.clone().or_else(shop_hours),
        requires,
        uses: index.items.resolve(&given.uses, faults, |count| count.0),
        makes,
        wares,
        price,
        payee: shop.map_or(0, |shop| shop + 1),
        lesson,
        career: None,
        appeal: index.appeal(topic, given.excitement, faults),
        objects: Vec::new(),
    }
}

fn add_object(
    name: &Name,
    given: &file::Object,
    world: &mut World,
    index: &mut Index,
    faults: &mut Faults,
) {
    for offered in &given.activities {
        let Some(at) = index.activities.find(offered, faults) else { continue };
        let activity = &mut world.activities[at];
        if activity.partner || at == WAIT {
            faults.add(offered.span(), "this activity takes no object");
        } else if !activity.objects.contains(&world.objects.len()) {
            activity.objects.push(world.objects.len());
        }
    }
    world.objects.push(Object {
        name: name.as_ref().clone(),
        icon: label(&given.icon.clone().unwrap_or_else(|| name.as_ref().chars().take(1).collect())),
        capacity: given.capacity.map_or(1, |capacity| capacity.0),
        appeal: index.appeal(given.topic.as_ref().unwrap_or(name), given.excitement, faults),
    });
}

fn add_career(
    name: &Name,
    given: &file::Career,
    world: &mut World,
    index: &Index,
    faults: &mut Faults,
) {
    let rank = |rank: &file::Rank| Rank {
        title: label(&rank.title),
        wage: rank.wage.0,
        requires: index.levels(&rank.requires, faults),
        minutes: rank.hours.0 as u64 * 60,
    };
    let ranks: Vec<Rank> = given.ranks.iter().map(rank).collect();
    match (index.activities.find(&given.work, faults), ranks.first()) {
        (_, None) => faults.add(name.span(), "a career needs a rank"),
        (Some(at), _) if at == WAIT || world.activities[at].career.is_some() => {
            faults.add(given.work.span(), "a career needs an activity of its own");
        }
        (Some(at), Some(first)) => {
            let work = &mut world.activities[at];
            (work.career, work.hours) = (Some(world.careers.len()), Some(given.shift.clone()));
            (work.flexible, work.until_met) = (true, None);
            work.requires.extend(&first.requires);
        }
        (None, _) => {}
    }
    world.careers.push(Career {
        name: name.as_ref().clone(),
        account: world.accounts.len(),
        ranks,
    });
    world.accounts.push(format!("the {}'s employer", spoken(name.as_ref())));
}
