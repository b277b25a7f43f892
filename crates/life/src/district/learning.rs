//! Points, levels and goals.

use super::{Stream, Update};
use crate::fixed::{ONE, times};
use crate::person::Action;
use crate::world::{Lesson, TOP_LEVEL, spoken};

impl Update<'_> {
    /// One minute of a lesson. Its skill is open, since its activity requires that.
    #[inline(never)]
    pub(super) fn learn(&mut self, who: usize, action: Action, lesson: &Lesson) {
        let Lesson { skill, mode, rate } = *lesson;
        let (world, person, counts) =
            (self.world, &mut self.here.people[who], &mut self.here.counters[who]);
        if person.levels[skill] == TOP_LEVEL {
            return;
        }
        counts.learning[skill][mode as usize] +=
            u64::from(world.activities[action.activity].career.is_none());
        counts.course[skill][0].get_or_insert(self.here.tick);
        let mood = ONE + times(world.settings.mood_effect.0, person.valence);
        let taste = ONE + times(world.settings.taste_effect.0, person.liking(world, action));
        person.points[skill] = (person.points[skill] + times(times(rate, mood), taste))
            .min(world.points_for(TOP_LEVEL));
        while self.here.people[who].points[skill]
            >= world.points_for(self.here.people[who].levels[skill] + 1)
        {
            self.level_up(who, skill);
        }
    }

    #[cold]
    fn level_up(&mut self, who: usize, skill: usize) {
        let world = self.world;
        self.here.people[who].levels[skill] += 1;
        let level = self.here.people[who].levels[skill];
        if level == TOP_LEVEL {
            self.here.counters[who].course[skill][1] = Some(self.here.tick + 1);
        }
        let name = || spoken(&world.skills[skill].name);
        self.note(who, "level", || format!("reached {} {level}", name()));
        self.say(|| format!("Level {level} in {}!", name()));
        for later in world.skills.iter().filter(|later| later.requires.contains(&(skill, level))) {
            if self.here.people[who].meets(&later.requires) {
                self.note(who, "opened", || format!("can now learn {}", spoken(&later.name)));
            }
        }
    }

    /// Strikes off what is reached. Who has nothing left to learn for draws a goal from the tree.
    pub(super) fn review_goals(&mut self, who: usize) {
        let world = self.world;
        while let person = &self.here.people[who]
            && let Some(at) = person.goals.iter().position(|goal| goal.is_reached(world, person))
        {
            let goal = self.here.people[who].goals.remove(at);
            self.here.counters[who].goals += 1;
            self.note(who, "goal", || format!("achieved a goal: {}", goal.text(world)));
            self.say(|| "I did it!");
        }
        let person = &self.here.people[who];
        if person.ambition(world).is_none()
            && let Some(goal) = person.draw_goal(world, &mut self.here.rng(who, Stream::Goal))
        {
            self.here.people[who].goals.push(goal);
            self.note(who, "goal", || format!("set a new goal: {}", goal.text(world)));
        }
    }
}
