//! From trials to estimates.

use counterplay_core::{Error, Result};
use serde::Serialize;

use super::statistics::{Bootstrap, Spell, paired, survival};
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
    /// How many of them had.
    pub completions: Option<usize>,
    /// How the value and its interval are worked out.
    pub method: &'static str,
    /// Why there is no value: `not reached` if too few completed the skill, or `not begun`.
    pub note: Option<&'static str>,
}

fn method(measure: &str) -> &'static str {
    match measure {
        "goals" | "neglect" => "mean over runs, bootstrap interval",
        "goals_behind" => "mean difference on equal seeds, paired t interval",
        "theory_difference" => "difference of shares on equal seeds, bootstrap interval",
        "days" => "Kaplan-Meier restricted mean, bootstrap interval",
        "median_days" => "Kaplan-Meier median, bootstrap interval",
        "completed" => "Kaplan-Meier estimate, bootstrap interval",
        _ => "share over all runs, bootstrap interval",
    }
}

/// A figure from runs that each count as often as their weight says.
type Statistic<'a> = dyn Fn(&[u8]) -> Option<f64> + 'a;

/// The ratio of two sums over weighted runs.
fn ratio(
    trials: &[Trial],
    parts: &dyn Fn(&Trial) -> [f64; 2],
) -> impl Fn(&[u8]) -> Option<f64> + use<> {
    let parts: Vec<[f64; 2]> = trials.iter().map(parts).collect();
    move |weights| {
        let weighted = parts.iter().zip(weights.iter().map(|&weight| f64::from(weight)));
        let sum = |at: usize| weighted.clone().map(|(part, weight)| part[at] * weight).sum::<f64>();
        Some(sum(0) / sum(1)).filter(|ratio| ratio.is_finite())
    }
}

/// Of theory, and of both modes.
fn minutes(trial: &Trial, skill: Option<usize>) -> [f64; 2] {
    let chosen = skill.map_or(&trial.minutes[..], |skill| &trial.minutes[skill..=skill]);
    let [practice, theory] = [0, 1].map(|mode| chosen.iter().map(|modes| modes[mode]).sum::<u64>());
    [theory as f64, (practice + theory) as f64]
}

/// How long each actor who began a skill took, as [`survival`] wants them.
fn spells(trials: &[Trial], skill: usize) -> Vec<Spell> {
    let mut spells = Vec::new();
    for (run, trial) in trials.iter().enumerate() {
        spells.extend(trial.courses[skill].iter().map(|&(time, done)| (time, done, run)));
    }
    spells.sort_by_key(|&(time, done, _)| (time, !done));
    spells
}

impl Study {
    /// The estimates from all of the study's trials, in their order.
    pub fn findings(&self, trials: &[Trial]) -> Result<Vec<Finding>> {
        let skills = self.world.skills.len();
        let fits = |trial: &Trial| trial.minutes.len() == skills && trial.courses.len() == skills;
        if trials.len() != self.trials() || !trials.iter().all(fits) {
            return Err(Error::bad_spec("these are not the trials of this study"));
        }
        let (bootstrap, mut findings) = (Bootstrap::new(self.runs), Vec::new());
        let first_theory = ratio(&trials[..self.runs], &|trial| minutes(trial, None));
        let goals = |trials: &[Trial]| trials.iter().map(|trial| trial.goals_each).sum::<f64>();
        let leader = trials.chunks(self.runs).rev().max_by(|a, b| goals(a).total_cmp(&goals(b)));
        for (at, (name, trials)) in self.controllers().zip(trials.chunks(self.runs)).enumerate() {
            let finding = |measure, skill: Option<usize>, spells: Option<&[Spell]>, estimate| {
                let began = spells.map(<[Spell]>::len);
                let completions =
                    spells.map(|spells| spells.iter().filter(|spell| spell.1).count());
                // With no completion, the restricted mean is only the length of a run.
                let is_void = measure == "days" && completions == Some(0);
                let [value, low, high]: [Option<f64>; 3] =
                    if is_void { [None; 3] } else { estimate };
                let lack = if began > Some(0) { "not reached" } else { "not begun" };
                Finding {
                    controller: name.to_owned(),
                    measure,
                    skill: skill.map(|skill| self.world.skills[skill].name.clone()),
                    value,
                    low,
                    high,
                    began,
                    censored: began.zip(completions).map(|(began, done)| began - done),
                    completions,
                    method: method(measure),
                    note: value.is_none().then_some(lack),
                }
            };
            let mut add = |measure, skill, spells: Option<&[Spell]>, of: &Statistic| {
                findings.push(finding(measure, skill, spells, bootstrap.estimate(of)));
            };
            let theory = ratio(trials, &|trial| minutes(trial, None));
            add("theory", None, None, &theory);
            if at > 0 {
                let difference = |weights: &[u8]| Some(theory(weights)? - first_theory(weights)?);
                add("theory_difference", None, None, &difference);
            }
            add("goals", None, None, &ratio(trials, &|trial| [trial.goals_each, 1.0]));
            add("neglect", None, None, &ratio(trials, &|trial| [trial.neglect, 1.0]));
            for at in 0..skills {
                let (skill, spells) = (Some(at), spells(trials, at));
                let share = |trial: &Trial| [minutes(trial, skill)[1], minutes(trial, None)[1]];
                add("preference", skill, None, &ratio(trials, &share));
                add("theory", skill, None, &ratio(trials, &|trial| minutes(trial, skill)));
                let curve = |weights: &[u8]| survival(&spells, weights, self.days * DAY);
                let (spells, day) = (Some(&spells[..]), DAY as f64);
                add("days", skill, spells, &|weights| Some(curve(weights)?.restricted_mean / day));
                add("median_days", skill, spells, &|weights| Some(curve(weights)?.median? / day));
                add("completed", skill, spells, &|weights| Some(curve(weights)?.completed));
                let counts = |trial: &Trial| {
                    let courses = &trial.courses[at];
                    [courses.iter().filter(|course| course.1).count() as f64, courses.len() as f64]
                };
                add("completed_share", skill, spells, &ratio(trials, &counts));
            }
            let pairs = leader.into_iter().flatten().zip(trials);
            let gaps = Vec::from_iter(pairs.map(|(best, own)| best.goals_each - own.goals_each));
            findings.push(finding("goals_behind", None, None, paired(&gaps)));
        }
        Ok(findings)
    }
}
