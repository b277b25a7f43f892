//! From trials to estimates.

use counterplay_core::{Error, Result};
use serde::Serialize;

use super::statistics::{Bootstrap, Spell, survival};
use super::{Study, Trial};
use crate::DAY;

/// One estimate with its 95% interval. `docs/life-study.md` defines each measure.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// Under which controller.
    pub controller: String,
    /// Such as `preference`, `days` or `theory`.
    pub measure: &'static str,
    /// Nothing if it is about all skills together.
    pub skill: Option<String>,
    /// Nothing if the runs do not say.
    pub value: Option<f64>,
    /// The interval's lower end.
    pub low: Option<f64>,
    /// The interval's upper end.
    pub high: Option<f64>,
    /// For durations: how many actors began the skill, over all runs.
    pub began: Option<usize>,
    /// How many of those had not completed it when their run ended.
    pub censored: Option<usize>,
}

/// The ratio of two sums over weighted runs.
fn ratio(trials: &[Trial], parts: impl Fn(&Trial) -> [f64; 2]) -> impl Fn(&[u8]) -> Option<f64> {
    let parts: Vec<[f64; 2]> = trials.iter().map(parts).collect();
    move |weights| {
        let sum = |at: usize| {
            parts
                .iter()
                .zip(weights)
                .map(|(part, &weight)| part[at] * f64::from(weight))
                .sum::<f64>()
        };
        Some(sum(0) / sum(1)).filter(|ratio| ratio.is_finite())
    }
}

/// Of theory, and of both modes.
fn minutes(trial: &Trial, skill: Option<usize>) -> [f64; 2] {
    let chosen = || {
        trial.minutes.iter().enumerate().filter(|(at, _)| skill.is_none_or(|skill| skill == *at))
    };
    [
        chosen().map(|(_, modes)| modes[1]).sum::<u64>() as f64,
        chosen().flat_map(|(_, modes)| modes).sum::<u64>() as f64,
    ]
}

impl Study {
    /// The estimates from all of the study's trials, in their order.
    pub fn findings(&self, trials: &[Trial]) -> Result<Vec<Finding>> {
        let skills = self.world.skills.len();
        if trials.len() != self.trials()
            || trials
                .iter()
                .any(|trial| trial.minutes.len() != skills || trial.courses.len() != skills)
        {
            return Err(Error::bad_spec("these are not the trials of this study"));
        }
        let (bootstrap, mut findings) = (Bootstrap::new(self.runs), Vec::new());
        let first_theory = ratio(&trials[..self.runs], |trial| minutes(trial, None));
        for (at, (controller, trials)) in
            self.controllers().zip(trials.chunks(self.runs)).enumerate()
        {
            let mut add = |measure,
                           skill: Option<usize>,
                           spells: Option<&[Spell]>,
                           statistic: &dyn Fn(&[u8]) -> Option<f64>| {
                let ([value, low, high], controller) =
                    (bootstrap.estimate(statistic), controller.to_owned());
                let (began, censored) = spells
                    .map(|spells| (spells.len(), spells.iter().filter(|spell| !spell.1).count()))
                    .unzip();
                let skill = skill.map(|skill| self.world.skills[skill].name.clone());
                findings.push(Finding {
                    controller,
                    measure,
                    skill,
                    value,
                    low,
                    high,
                    began,
                    censored,
                });
            };
            let theory = ratio(trials, |trial| minutes(trial, None));
            add("theory", None, None, &theory);
            if at > 0 {
                add("theory_difference", None, None, &|weights| {
                    Some(theory(weights)? - first_theory(weights)?)
                });
            }
            add("goals", None, None, &ratio(trials, |trial| [trial.goals_each, 1.0]));
            add("neglect", None, None, &ratio(trials, |trial| [trial.neglect, 1.0]));
            for skill in 0..skills {
                add(
                    "preference",
                    Some(skill),
                    None,
                    &ratio(trials, |trial| {
                        [minutes(trial, Some(skill))[1], minutes(trial, None)[1]]
                    }),
                );
                add(
                    "theory",
                    Some(skill),
                    None,
                    &ratio(trials, |trial| minutes(trial, Some(skill))),
                );
                let runs = trials.iter().enumerate();
                let mut spells: Vec<Spell> = runs
                    .flat_map(|(run, trial)| {
                        trial.courses[skill].iter().map(move |&(time, done)| (time, done, run))
                    })
                    .collect();
                spells.sort_by_key(|&(time, done, _)| (time, !done));
                let curve = |weights: &[u8]| survival(&spells, weights, self.days * DAY);
                add("days", Some(skill), Some(&spells), &|weights| {
                    Some(curve(weights)?.restricted_mean / DAY as f64)
                });
                add("median_days", Some(skill), Some(&spells), &|weights| {
                    Some(curve(weights)?.median? / DAY as f64)
                });
                add("completed", Some(skill), Some(&spells), &|weights| {
                    Some(curve(weights)?.completed)
                });
            }
        }
        Ok(findings)
    }
}
