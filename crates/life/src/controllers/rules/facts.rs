//! A turn as facts, in flat tables that both ways of running a program read.

use std::collections::HashMap;

use counterplay_rules::Value;

use crate::action::Offer;
use crate::fixed::{Fixed, ONE};
use crate::time::{DAY, weekday};
use crate::{Turn, World};

/// The relations that a program is given, in the order of `templates.clp`. A row has the order of
/// its template's slots.
const CLOCK: usize = 0;
const ME: usize = 1;
const NEED: usize = 2;
const ITEM: usize = 3;
const SKILL: usize = 4;
const OPTION: usize = 5;
const RELIEF: usize = 6;

/// What `ago` says of an activity that was never done.
const LONG_AGO: u64 = 100_000;

/// A value of the language that is free to copy. `==` is the language's `eq`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Atom {
    Void,
    Integer(i64),
    /// Its bits.
    Float(u64),
    Symbol(u64),
    /// A multifield, by its place in [`Facts::lists`].
    List(u64),
}

pub(super) const FALSE: Atom = Atom::Symbol(0);
const TRUE: Atom = Atom::Symbol(1);
const NONE: Atom = Atom::Symbol(2);
pub(super) const EMPTY: Atom = Atom::List(0);

impl From<bool> for Atom {
    fn from(truth: bool) -> Atom {
        if truth { TRUE } else { FALSE }
    }
}

impl Atom {
    pub(super) fn float(number: f64) -> Atom {
        Atom::Float(number.to_bits())
    }

    pub(super) fn number(self) -> Option<f64> {
        match self {
            Atom::Integer(integer) => Some(integer as f64),
            Atom::Float(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }
}

fn whole(number: u64) -> Atom {
    Atom::Integer(number as i64)
}

fn scaled(value: Fixed, scale: i64) -> Atom {
    Atom::Integer(value * scale / ONE)
}

/// The lists in which a world names things.
#[derive(Clone, Copy)]
enum Names {
    Weekdays,
    Modes,
    Needs,
    Items,
    Skills,
    Careers,
    Actors,
    Activities,
    /// One list for each activity follows, by target.
    Actions,
}

/// Interned symbols.
#[derive(Default)]
pub(super) struct Symbols {
    values: Vec<Value>,
    by_text: HashMap<String, Atom>,
    /// The names of this world that have been looked up, by list and place.
    world: Option<u64>,
    known: Vec<Vec<Atom>>,
}

impl Symbols {
    pub(super) fn new() -> Symbols {
        let mut symbols = Symbols::default();
        let atoms = ["FALSE", "TRUE", "none"].map(|text| symbols.intern(text));
        debug_assert_eq!(atoms, [FALSE, TRUE, NONE]);
        symbols
    }

    pub(super) fn intern(&mut self, text: &str) -> Atom {
        *self.by_text.entry(text.to_owned()).or_insert_with(|| {
            self.values.push(Value::symbol(text));
            Atom::Symbol(self.values.len() as u64 - 1)
        })
    }

    #[inline]
    fn name(&mut self, world: &World, names: Names, at: usize) -> Atom {
        self.cached(names as usize, at, &|| {
            match names {
                Names::Weekdays => weekday(at as u64 * DAY),
                Names::Modes => crate::world::Mode::ALL[at].name(),
                Names::Needs => &world.needs[at],
                Names::Items => &world.items[at].name,
                Names::Skills => &world.skills[at].name,
                Names::Careers => &world.careers[at].name,
                Names::Actors => &world.actors[at].name,
                Names::Activities | Names::Actions => &world.activities[at].name,
            }
            .to_owned()
        })
    }

    #[inline]
    fn cached(&mut self, list: usize, at: usize, text: &dyn Fn() -> String) -> Atom {
        match self.known[list].get(at) {
            Some(&atom @ Atom::Symbol(_)) => atom,
            _ => self.learn(list, at, &text()),
        }
    }

    #[cold]
    fn learn(&mut self, list: usize, at: usize, text: &str) -> Atom {
        let (atom, known) = (self.intern(text), &mut self.known[list]);
        known.resize(known.len().max(at + 1), Atom::Void);
        known[at] = atom;
        atom
    }
}

/// Where a fact's fields are in [`Facts::atoms`].
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) start: usize,
    pub(super) length: usize,
}

#[derive(Default)]
pub(super) struct Facts {
    /// The fields of all facts, in the order of their assertion.
    pub(super) atoms: Vec<Atom>,
    /// By relation.
    pub(super) rows: Vec<Vec<Row>>,
    /// The relation of each fact in turn.
    pub(super) order: Vec<usize>,
    /// The first is the empty one.
    lists: Vec<Row>,
    members: Vec<Atom>,
}

impl Facts {
    #[inline]
    pub(super) fn add(&mut self, relation: usize, fields: &[Atom]) {
        self.rows[relation].push(Row { start: self.atoms.len(), length: fields.len() });
        self.atoms.extend_from_slice(fields);
        self.order.push(relation);
    }

    pub(super) fn fields(&self, row: Row) -> &[Atom] {
        &self.atoms[row.start..][..row.length]
    }

    pub(super) fn members(&self, list: Atom) -> Option<&[Atom]> {
        let Atom::List(at) = list else { return None };
        let Row { start, length } = self.lists[at as usize];
        Some(&self.members[start..][..length])
    }

    pub(super) fn value(&self, atom: Atom, symbols: &Symbols) -> Value {
        match atom {
            Atom::Void => Value::Void,
            Atom::Integer(integer) => integer.into(),
            Atom::Float(bits) => f64::from_bits(bits).into(),
            Atom::Symbol(at) => symbols.values[at as usize].clone(),
            Atom::List(_) => {
                let members = self.members(atom).unwrap_or_default().iter();
                Value::multifield(members.map(|&member| self.value(member, symbols)))
            }
        }
    }

    fn list(&mut self, members: impl Iterator<Item = Atom>) -> Atom {
        let start = self.members.len();
        self.members.extend(members);
        if self.members.len() == start {
            return EMPTY;
        }
        self.lists.push(Row { start, length: self.members.len() - start });
        Atom::List(self.lists.len() as u64 - 1)
    }

    /// Forgets all facts, and takes in those of a turn.
    pub(super) fn read(&mut self, world: &World, turn: &Turn, symbols: &mut Symbols, skills: bool) {
        if symbols.world.replace(world.id) != Some(world.id) {
            symbols.known = vec![Vec::new(); Names::Actions as usize + world.activities.len()];
        }
        self.rows.resize(self.rows.len().max(RELIEF + 1), Vec::new());
        self.rows.iter_mut().for_each(Vec::clear);
        self.atoms.clear();
        self.order.clear();
        self.members.clear();
        self.lists.clear();
        self.lists.push(Row { start: 0, length: 0 });
        self.read_actor(world, turn, symbols, skills);
        turn.offers.iter().for_each(|offer| self.read_offer(world, turn, symbols, offer, true));
        turn.blocked.iter().for_each(|offer| self.read_offer(world, turn, symbols, offer, false));
    }

    fn read_actor(&mut self, world: &World, turn: &Turn, symbols: &mut Symbols, skills: bool) {
        let (me, moment) = (&turn.me, world.moment(turn.tick));
        let mut name = |names, at| symbols.name(world, names, at);
        let (day, weekday) = (moment / DAY, name(Names::Weekdays, (moment / DAY % 7) as usize));
        self.add(CLOCK, &[whole(day + 1), weekday, whole(moment % DAY / 60), whole(moment % 60)]);
        let own = [
            name(Names::Actors, me.role),
            Atom::Integer(me.money),
            me.is_saving().into(),
            me.job.map_or(NONE, |job| name(Names::Careers, job.career)),
            scaled(me.valence, 100),
            scaled(me.arousal, 100),
        ];
        self.add(ME, &[&own[..], &me.traits.map(|value| scaled(value, 100))].concat());
        for (at, &level) in me.needs.iter().enumerate() {
            let margin = scaled(world.settings.critical.0 - level, 1);
            self.add(NEED, &[name(Names::Needs, at), scaled(level, 1), margin]);
        }
        for (at, item) in world.items.iter().enumerate() {
            let [count, keep] = [me.items[at], item.keep].map(Atom::Integer);
            self.add(ITEM, &[name(Names::Items, at), count, keep]);
        }
        for at in 0..if skills { world.skills.len() } else { 0 } {
            let [level, wanted] = [me.levels[at], turn.wanted_levels[at]].map(u64::from).map(whole);
            self.add(SKILL, &[name(Names::Skills, at), level, wanted]);
        }
    }

    fn read_offer(
        &mut self,
        world: &World,
        turn: &Turn,
        symbols: &mut Symbols,
        offer: &Offer,
        is_legal: bool,
    ) {
        let (me, action) = (&turn.me, offer.action);
        let (activity, partner) = (&world.activities[action.activity], action.partner(world));
        let (list, lesson) = (Names::Actions as usize + action.activity, activity.lesson);
        let own_name = symbols.cached(list, action.target, &|| action.name(world));
        let mut name = |names, at| symbols.name(world, names, at);
        let lacks = me.missing(&activity.uses).filter(|_| !is_legal);
        let fields = [
            own_name,
            is_legal.into(),
            name(Names::Activities, action.activity),
            partner.map_or(NONE, |partner| name(Names::Actors, partner)),
            scaled(partner.map_or(0, |partner| me.affinity[partner]), 100),
            activity.sociable.into(),
            whole(offer.travel),
            whole(offer.minutes),
            Atom::Integer(offer.price),
            scaled(me.liking(world, action), 10),
            Atom::Integer(LONG_AGO as i64 - turn.cooldown_left(world, action, LONG_AGO)),
            lesson.map_or(NONE, |lesson| name(Names::Skills, lesson.skill)),
            lesson.map_or(NONE, |lesson| name(Names::Modes, lesson.mode as usize)),
            whole(lesson.map_or(0, |lesson| me.levels[lesson.skill].into())),
            activity.career.is_some().into(),
            turn.serves_goal(world, action).into(),
            Atom::Integer(turn.noise(action, 10)),
            self.list(activity.makes.iter().map(|made| name(Names::Items, made.0))),
            self.list(lacks.map(|item| name(Names::Items, item))),
        ];
        self.add(OPTION, &fields);
        for (need, relief) in offer.reliefs(world) {
            self.add(RELIEF, &[own_name, name(Names::Needs, need), scaled(relief, 1)]);
        }
    }
}
