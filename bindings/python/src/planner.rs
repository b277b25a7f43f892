//! PDDL.

use counterplay::plan::{Pddl, Search, Verdict};
use pyo3::prelude::*;
use serde_json::json;

use crate::calls::{Effort, Witness, options};

/// A name for messages, and a text.
type Source = (String, String);

fn parse(domain: &Source, problem: &Source) -> counterplay::Result<Pddl> {
    Pddl::parse((&domain.0, &domain.1), (&problem.0, &problem.1))
}

#[pyfunction]
pub(crate) fn plan(
    py: Python<'_>,
    domain: Source,
    problem: Source,
    optimal: bool,
    effort: &str,
) -> PyResult<String> {
    let (limits, search) = (
        options::<Effort>(effort)?.limits()?,
        if optimal { Search::Optimal } else { Search::Greedy },
    );
    Witness::default().run(py, |cancel| {
        let limits = limits.with_cancel(cancel);
        let task = parse(&domain, &problem)?.ground(&limits)?;
        Ok(counterplay::json::plan(&task, &task.solve(search, &limits), optimal).to_string())
    })
}

#[pyfunction]
pub(crate) fn validate(
    py: Python<'_>,
    domain: Source,
    problem: Source,
    plan: &str,
) -> PyResult<String> {
    let verdict =
        Witness::default().run(py, |_| parse(&domain, &problem)?.validate("the plan", plan))?;
    Ok(match verdict {
        Verdict::Valid { cost } => json!({"valid": true, "cost": cost}),
        Verdict::Invalid { step, reason } => {
            json!({"valid": false, "step": step, "reason": reason})
        }
    }
    .to_string())
}
