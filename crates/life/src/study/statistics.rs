//! Intervals and survival curves.

use counterplay_core::Rng;

const RESAMPLES: usize = 1_000;
/// Two differences are equal too often for their spread to mean anything.
pub(super) const FEWEST_PAIRS: usize = 3;

/// The 97.5% quantile of Student's t: from a table up to 4 degrees of freedom, and beyond by the
/// Cornish-Fisher expansion.
fn t_quantile(freedom: usize) -> f64 {
    let terms = [1.959_964, 2.372_272, 2.822_499, 2.555_850, 1.589_534];
    let series = || terms.iter().rfold(0.0, |sum, term| sum / freedom as f64 + term);
    [12.706, 4.303, 3.182, 2.776].get(freedom - 1).copied().unwrap_or_else(series)
}

/// The mean of paired differences, and the ends of its 95% t interval. With few runs the bootstrap's
/// interval is too narrow to name a winner by.
pub(super) fn paired(differences: &[f64]) -> [Option<f64>; 3] {
    let count = differences.len() as f64;
    let mean = differences.iter().sum::<f64>() / count;
    let squares: f64 = differences.iter().map(|it| (it - mean).powi(2)).sum();
    let margin = (differences.len() >= FEWEST_PAIRS)
        .then(|| t_quantile(differences.len() - 1) * (squares / (count - 1.0) / count).sqrt());
    [Some(mean), margin.map(|margin| mean - margin), margin.map(|margin| mean + margin)]
}

/// The bootstrap over whole runs, since the actors of one run are not independent. Every statistic
/// gets the same resamples, which pairs the controllers by seed.
pub(super) struct Bootstrap {
    runs: usize,
    /// For each resample, how often it holds each run.
    weights: Vec<Vec<u8>>,
}

impl Bootstrap {
    pub(super) fn new(runs: usize) -> Bootstrap {
        let mut rng = Rng::new(0);
        let resample = |_| {
            let mut weights = vec![0; runs];
            (0..runs).for_each(|_| weights[rng.below(runs)] += 1);
            weights
        };
        Bootstrap {
            runs,
            weights: (0..if runs > 1 { RESAMPLES } else { 0 }).map(resample).collect(),
        }
    }

    /// A statistic of weighted runs, and the ends of its 95% interval. An end is unknown if it
    /// could lie among the resamples for which the statistic is.
    pub(super) fn estimate(&self, statistic: impl Fn(&[u8]) -> Option<f64>) -> [Option<f64>; 3] {
        let mut values: Vec<f64> =
            self.weights.iter().filter_map(|weights| statistic(weights)).collect();
        values.sort_by(f64::total_cmp);
        let (tail, is_known) = (values.len() / 40, RESAMPLES - values.len() <= RESAMPLES / 40);
        let end = |at: usize| values.get(at).copied().filter(|_| is_known);
        [statistic(&vec![1; self.runs]), end(tail), end(values.len().saturating_sub(tail + 1))]
    }
}

/// A duration, whether it ended in the event or was cut short, and its run.
pub(super) type Spell = (u64, bool, usize);

/// What the Kaplan-Meier curve says up to a horizon.
pub(super) struct Survival {
    /// The area under the curve: the mean duration, with none counted beyond the horizon.
    pub(super) restricted_mean: f64,
    pub(super) median: Option<f64>,
    pub(super) completed: f64,
}

/// `spells` are in order of duration, and among equal ones the events come first.
pub(super) fn survival(spells: &[Spell], weights: &[u8], horizon: u64) -> Option<Survival> {
    let mut at_risk: f64 = spells.iter().map(|spell| f64::from(weights[spell.2])).sum();
    let (mut surviving, mut area, mut last, mut median) = (1.0, 0.0, 0, None);
    if at_risk == 0.0 {
        return None;
    }
    for &(minutes, is_event, run) in spells.iter().filter(|spell| weights[spell.2] > 0) {
        area += surviving * (minutes - std::mem::replace(&mut last, minutes)) as f64;
        if is_event {
            surviving *= 1.0 - f64::from(weights[run]) / at_risk;
            median = median.or((surviving <= 0.5 + 1e-12).then_some(minutes as f64));
        }
        at_risk -= f64::from(weights[run]);
    }
    Some(Survival {
        restricted_mean: area + surviving * horizon.saturating_sub(last) as f64,
        median,
        completed: 1.0 - surviving,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_censored_spell_counts_for_as_long_as_it_lasted() {
        // The curve is 1 until 2, then 3/4 until 6, then 3/8.
        let found = survival(&[(2, true, 0), (4, false, 0), (6, true, 0), (8, false, 0)], &[1], 10)
            .unwrap();
        assert_eq!((found.restricted_mean, found.median, found.completed), (6.5, Some(6.0), 0.625));
    }

    #[test]
    fn the_t_interval_is_that_of_the_tables() {
        for (freedom, quantile) in [(2, 4.303), (5, 2.571), (9, 2.262), (30, 2.042), (120, 1.980)] {
            assert!((t_quantile(freedom) - quantile).abs() < 0.002, "{freedom}");
        }
        let [mean, low, high] = paired(&[1.0, 2.0, 3.0]).map(Option::unwrap);
        assert!(mean == 2.0 && (low + 0.484).abs() < 0.001 && (high - 4.484).abs() < 0.001);
        assert_eq!(paired(&[1.0, 1.0])[1], None);
    }

    #[test]
    fn the_interval_of_a_mean_is_about_two_standard_errors() {
        let mean = |weights: &[u8]| {
            Some(weights.iter().step_by(2).map(|&weight| f64::from(weight)).sum::<f64>() / 400.0)
        };
        let [value, low, high] = Bootstrap::new(400).estimate(mean).map(Option::unwrap);
        assert!(
            value == 0.5 && (low - 0.451).abs() < 0.008 && (high - 0.549).abs() < 0.008,
            "{low} {high}"
        );
        assert_eq!(Bootstrap::new(1).estimate(mean)[1], None);
    }
}
