//! From the file's tables to a world.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use counterplay_core::Result;
use counterplay_core::notation::printable;
use counterplay_core::words::shortened;
use counterplay_sexpr::Source;

use super::file::{self, Name};
use super::names::{Diagnostics, Symbols};
use super::{
    Activity, Appeal, Career, Item, Lesson, Mode, Object, Rank, Settings, Skill, WAIT, Ware, World,
    actors, audit, spoken, stages,
};
use crate::fixed::{ONE, Whole, Within, minutely, times};

const WAITING_MINUTES: i64 = 5;
const LONGEST_LABEL: usize = 80;

impl World {
    /// Reads and checks a world file. An error shows each fault in its line, under `name`.
    pub fn parse(name: &str, text: &str) -> Result<World> {
        let faults = &Diagnostics::new(Source::new(name, text));
        let mut file = file::parse(faults.source.text()).map_err(|(span, message)| {
            faults.add(span, &message);
            faults.error()
        })?;
        let settings = std::mem::take(&mut file.settings);
        let mut symbols = Symbols::new(&file, faults);
        if file.actor.0.is_empty() {
            faults.add(0..0, "a world needs an actor, such as [actor.Ada]");
        }
        faults.check()?;
        let mut world = build(settings, &mut symbols);
        faults.check()?;
        audit::audit(&mut world, &file, faults).map(|()| world)
    }
}

fn appeal(topic: &Name, excitement: Option<Within<0, 10>>, symbols: &mut Symbols) -> Appeal {
    let excitement = excitement.map_or(5 * ONE, |given| given.0);
    Appeal { topic: symbols.topics.intern(topic), excitement }
}

fn label(text: &str) -> String {
    shortened(&printable(text), LONGEST_LABEL)
}

fn build(settings: Settings, symbols: &mut Symbols) -> World {
    let file = symbols.file;
    let item =
        |(name, item): &(Name, file::Item)| Item { name: name.to_string(), keep: item.keep.0 };
    let skill = |(name, skill): &(Name, file::Skill)| Skill {
        name: name.to_string(),
        requires: symbols.levels(&skill.requires),
        depth: 0,
        teachers: Vec::new(),
    };
    static BUILT: AtomicU64 = AtomicU64::new(0);
    let mut world = World {
        id: BUILT.fetch_add(1, Relaxed),
        name: label(if file.name.is_empty() { "Town" } else { &file.name }),
        emotion_kept: minutely(ONE - settings.emotion_decay.0),
        stride_inverse: (1_u64 << 32).div_ceil(settings.stride.0 as u64),
        settings,
        needs: symbols.needs.all.clone(),
        items: file.item.0.iter().map(item).collect(),
        skills: file.skill.0.iter().map(skill).collect(),
        topics: Vec::new(),
        activities: Vec::new(),
        objects: Vec::new(),
        conversations: Vec::new(),
        wares: Vec::new(),
        careers: Vec::new(),
        accounts: vec!["the town".to_owned()],
        map: stages::map(symbols),
        actors: Vec::new(),
    };
    for (shop, (name, given)) in file.shop.0.iter().enumerate() {
        world.accounts.push(format!("the {}", spoken(name.as_ref())));
        let wares = symbols.items.resolve(&given.sells, |ware| (ware.price.0, ware.stock.0));
        for (item, (price, stock)) in wares {
            world.wares.push(Ware { shop, item, price, stock });
        }
    }
    let (doing, minutes) = (Some("waiting".to_owned()), Some(Whole(WAITING_MINUTES)));
    let wait = file::Activity { doing, minutes, ..Default::default() };
    for (name, given) in [(Name::new(0..0, "wait".to_owned()), wait)].iter().chain(&file.activity.0)
    {
        let built = activity(name, given, &world, symbols);
        world.conversations.extend(built.partner.then_some(world.activities.len()));
        if let Some(lesson) = built.lesson {
            world.skills[lesson.skill].teachers.push(world.activities.len());
        }
        world.activities.push(built);
    }
    file.object.0.iter().for_each(|(name, given)| add_object(name, given, &mut world, symbols));
    file.career.0.iter().for_each(|(name, given)| add_career(name, given, &mut world, symbols));
    world.topics = symbols.topics.all.clone();
    world.actors = actors::cast(&world, symbols);
    world
}

fn activity(name: &Name, given: &file::Activity, world: &World, symbols: &mut Symbols) -> Activity {
    let Symbols { file, faults, .. } = *symbols;
    let minutes = given.minutes.map_or(1, |minutes| minutes.0);
    if given.minutes.is_none() {
        faults.add(name.span(), "an activity needs its `minutes`");
    } else if given.practice.is_some() && given.theory.is_some() {
        faults.add(name.span(), "an activity teaches by `practice` or by `theory`, not both");
    }
    let effects = symbols.needs.spread(&given.needs, 0, |effect| effect.0);
    let pace = given.pace.map_or(ONE, |pace| pace.0);
    let growth = file.need.0.iter().map(|(_, need)| times(need.rate.0, pace) / 60);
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
        Some(Lesson { skill: symbols.skills.find(skill)?, mode, rate })
    });
    let mut requires = symbols.levels(&given.requires);
    requires.extend(lesson.iter().flat_map(|lesson| &world.skills[lesson.skill].requires));

    let shop = given.shop.as_ref().and_then(|shop| symbols.shops.find(shop));
    let (mut makes, mut wares, mut price) =
        (symbols.amounts(&given.makes), Vec::new(), given.fee.0);
    for (bought, count) in &given.buys.0 {
        let Some(item) = symbols.items.find(bought) else { continue };
        match world.wares.iter().position(|ware| Some(ware.shop) == shop && ware.item == item) {
            Some(ware) => {
                makes.push((item, count.0));
                wares.push((ware, count.0));
                price += world.wares[ware].price * count.0;
            }
            None => faults.add(bought.span(), "the activity names no `shop` that sells this"),
        }
    }
    let shop_hours = || file.shop.0[shop?].1.hours.clone();
    let topic = given.topic.as_ref().or(taught.map(|(skill, ..)| skill)).unwrap_or(name);
    Activity {
        name: name.to_string(),
        doing: label(&given.doing.clone().unwrap_or_else(|| spoken(name.as_ref()))),
        icon: label(given.icon.as_deref().unwrap_or_default()),
        minutes: minutes as u64,
        reliefs: effects.iter().map(|effect| -effect).enumerate().filter(|it| it.1 > 0).collect(),
        effects,
        drift,
        flexible: given.flexible,
        until_met: most_relieved.filter(|_| given.flexible),
        sociable: given.sociable,
        partner: given.partner,
        hours: given.hours.clone().or_else(shop_hours),
        requires,
        uses: symbols.amounts(&given.uses),
        makes,
        wares,
        price,
        payee: shop.map_or(0, |shop| shop + 1),
        lesson,
        career: None,
        appeal: appeal(topic, given.excitement, symbols),
        objects: Vec::new(),
    }
}

fn add_object(name: &Name, given: &file::Object, world: &mut World, symbols: &mut Symbols) {
    for offered in &given.activities {
        let Some(at) = symbols.activities.find(offered) else { continue };
        let activity = &mut world.activities[at];
        if activity.partner || at == WAIT {
            symbols.faults.add(offered.span(), "this activity takes no object");
        } else if !activity.objects.contains(&world.objects.len()) {
            activity.objects.push(world.objects.len());
        }
    }
    world.objects.push(Object {
        name: name.to_string(),
        icon: label(&given.icon.clone().unwrap_or_else(|| name.as_ref().chars().take(1).collect())),
        capacity: given.capacity.map_or(1, |capacity| capacity.0),
        appeal: appeal(given.topic.as_ref().unwrap_or(name), given.excitement, symbols),
    });
}

fn add_career(name: &Name, given: &file::Career, world: &mut World, symbols: &Symbols) {
    let faults = symbols.faults;
    let rank = |rank: &file::Rank| Rank {
        title: label(&rank.title),
        wage: rank.wage.0,
        requires: symbols.levels(&rank.requires),
        minutes: rank.hours.0 as u64 * 60,
    };
    let ranks: Vec<Rank> = given.ranks.iter().map(rank).collect();
    let work = symbols.activities.find(&given.work);
    match (work, ranks.first()) {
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
    let (account, work) = (world.accounts.len(), work.unwrap_or(WAIT));
    world.careers.push(Career { name: name.to_string(), account, work, ranks });
    world.accounts.push(format!("the {}'s employer", spoken(name.as_ref())));
}
