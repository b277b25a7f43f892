//! Tastes and emotions: valence and arousal, as in Russell's circumplex model.

use crate::fixed::{FINE, Fixed, ONE, percent, times};
use crate::person::{Action, NEUROTICISM, Person};
use crate::world::{Appeal, World};

impl Person {
    /// From −1 to 1: the tastes for an action's activity and its object, together.
    #[inline(always)]
    pub(crate) fn liking(&self, world: &World, action: Action) -> Fixed {
        rating(world, action, |appeal| self.tastes[appeal.topic])
    }

    /// What finishing an action does to the emotions.
    pub(crate) fn enjoy(&mut self, world: &World, action: Action) {
        let thrill = rating(world, action, |appeal| appeal.excitement);
        self.feel(world, self.liking(world, action), thrill);
    }

    pub(crate) fn feel(&mut self, world: &World, pleasure: Fixed, thrill: Fixed) {
        let gain = times(self.traits[NEUROTICISM], world.settings.emotion_gain.0);
        self.valence = (self.valence + times(gain, pleasure)).clamp(-ONE, ONE);
        self.arousal = (self.arousal + times(gain, thrill)).clamp(-ONE, ONE);
    }

    pub(crate) fn calm_down(&mut self, world: &World) {
        self.valence = self.valence * world.emotion_kept / FINE;
        self.arousal = self.arousal * world.emotion_kept / FINE;
    }

    pub(crate) fn mood(&self) -> &'static str {
        let third =
            |value: Fixed| usize::from(value > percent(-20)) + usize::from(value > percent(20));
        [["gloomy", "cross", "tense"], ["sleepy", "calm", "alert"], ["serene", "happy", "excited"]]
            [third(self.valence)][third(self.arousal)]
    }
}

/// Two marks from 0 to 10 as one from −1 to 1. Without an object, the activity's counts twice.
#[inline(always)]
fn rating(world: &World, action: Action, mark: impl Fn(Appeal) -> Fixed) -> Fixed {
    let own = world.activities[action.activity].appeal;
    let object = action.object(world).map_or(own, |object| world.objects[object].appeal);
    (mark(own) + mark(object)) / 10 - ONE
}
