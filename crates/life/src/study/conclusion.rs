//! Which controller did better, in a few sentences.

use counterplay_core::notation::printable;
use counterplay_core::words::{counted, grouped};

use super::statistics::FEWEST_PAIRS;
use super::{Finding, Study};
use crate::words::{rounded, series};

/// A controller's goals for an actor, and how far that is behind the leader's.
struct Standing<'a> {
    name: String,
    goals: f64,
    behind: &'a Finding,
}

impl Standing<'_> {
    fn is_beaten(&self) -> bool {
        self.behind.low.is_some_and(|low| low > 0.0)
    }

    fn gap(&self) -> String {
        let Finding { value, low, high, .. } = self.behind;
        let [value, low, high] = [value, low, high].map(|number| rounded(number.unwrap_or(0.0), 2));
        format!("{value} goals (95% interval {low} to {high}, by a paired t-test)")
    }
}

/// The leader first.
fn standings(findings: &[Finding]) -> Vec<Standing<'_>> {
    let of = |measure| findings.iter().filter(move |found| found.measure == measure);
    let mut all = Vec::from_iter(of("goals").zip(of("goals_behind")).map(|(goals, behind)| {
        Standing { name: printable(&goals.controller), goals: goals.value.unwrap_or(0.0), behind }
    }));
    all.sort_by(|a, b| b.goals.total_cmp(&a.goals));
    all
}

impl Study {
    /// The controller whose actors reached the most goals, if it is ahead of every other by more
    /// than luck explains.
    pub fn best<'a>(&self, findings: &'a [Finding]) -> Option<&'a str> {
        let standings = standings(findings);
        let (leader, rest) = standings.split_first()?;
        (!rest.is_empty() && rest.iter().all(Standing::is_beaten))
            .then_some(&leader.behind.controller)
    }

    /// Which controller did best, or that it is too close to tell, in a few sentences.
    pub fn conclusion(&self, findings: &[Finding]) -> String {
        let standings = standings(findings);
        let each = |figure: &dyn Fn(&Standing) -> String| {
            series(&Vec::from_iter(
                standings.iter().map(|it| format!("{} with {}", figure(it), it.name)),
            ))
        };
        let (days, goals) = (counted(self.days, "day"), each(&|it| format!("{:.2}", it.goals)));
        let goals = format!("In {days}, the goals that an actor reached averaged {goals}.");
        let verdict = match &standings[..] {
            [] => return "There are no findings.".to_owned(),
            [only] => {
                format!("Only {} was run, so there is nothing to compare. {goals}", only.name)
            }
            _ if self.runs < FEWEST_PAIRS => format!(
                "It is too close to tell which controller did best: that takes at least \
                 {FEWEST_PAIRS} runs. {goals}"
            ),
            [leader, rest @ ..] => match rest.iter().find(|it| !it.is_beaten()) {
                None => format!(
                    "The best controller was {}. {goals} Its lead over {} is {}.",
                    leader.name,
                    rest[0].name,
                    rest[0].gap()
                ),
                Some(close) => {
                    let beaten = rest.iter().filter(|it| it.is_beaten()).map(|it| it.name.clone());
                    let beaten = Some(series(&Vec::from_iter(beaten))).filter(|it| !it.is_empty());
                    format!(
                        "It is too close to tell which controller did best. {goals} The gap between \
                         {} and {} could be luck: it is {}.{}",
                        leader.name,
                        close.name,
                        close.gap(),
                        beaten.map(|it| format!(" Clearly behind: {it}.")).unwrap_or_default()
                    )
                }
            },
        };
        let counts = |standing: &Standing| {
            let own = findings.iter().filter(|found| {
                found.measure == "completed_share" && found.controller == standing.behind.controller
            });
            let own = own.take(self.world.skills.len());
            own.fold([0; 2], |[done, begun], it| {
                [done + it.completions.unwrap_or(0) as u64, begun + it.began.unwrap_or(0) as u64]
            })
        };
        if standings.iter().all(|it| counts(it)[0] == 0) {
            return verdict + " Nobody completed a skill; more days may change that.";
        }
        let completed = each(&|it| counts(it).map(grouped).join(" of "));
        format!("{verdict} Of the skills that they began, actors completed {completed}.")
    }
}
