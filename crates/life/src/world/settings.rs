//! The numbers of the model. `docs/life-worlds.md` explains each.

use serde::Deserialize;

use crate::fixed::{ONE, Whole, Within, percent};
use crate::time::TimeOfDay;

#[derive(Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) start: TimeOfDay,
    pub(crate) stride: Whole<1, 100>,
    pub(crate) critical: Within<10, 100>,
    pub(crate) emotion_gain: Within<0, 10>,
    pub(crate) emotion_decay: Within<0, 1>,
    pub(crate) distress: Within<0, 10>,
    pub(crate) disappointment: Within<0, 1>,
    pub(crate) persuasion: Within<0, 1>,
    pub(crate) bonding: Within<0, 1>,
    pub(crate) sharing: Within<0, 1>,
    pub(crate) tolerance: Within<1, 10>,
    pub(crate) rival: Within<-1, 0>,
    pub(crate) friend: Within<0, 1>,
    pub(crate) close_friend: Within<0, 1>,
    pub(crate) level_cost: Whole<1, 100_000>,
    pub(crate) practice_rate: Within<0, 100>,
    pub(crate) theory_rate: Within<0, 100>,
    pub(crate) mood_effect: Within<0, 1>,
    pub(crate) taste_effect: Within<0, 1>,
    pub(crate) failure: Within<0, 1>,
    pub(crate) rent: Whole<0, 1_000_000>,
    pub(crate) allowance: Whole<0, 1_000_000>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            start: TimeOfDay(7 * 60),
            stride: Whole(4),
            critical: Within(80 * ONE),
            emotion_gain: Within(ONE),
            emotion_decay: Within(percent(10)),
            distress: Within(percent(30)),
            disappointment: Within(percent(40)),
            persuasion: Within(percent(20)),
            bonding: Within(percent(10)),
            sharing: Within(percent(2)),
            tolerance: Within(4 * ONE),
            rival: Within(percent(-25)),
            friend: Within(percent(30)),
            close_friend: Within(percent(70)),
            level_cost: Whole(100),
            practice_rate: Within(ONE),
            theory_rate: Within(percent(70)),
            mood_effect: Within(percent(25)),
            taste_effect: Within(percent(25)),
            failure: Within(percent(40)),
            rent: Whole(0),
            allowance: Whole(0),
        }
    }
}
