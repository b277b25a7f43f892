//! PDDL.

use counterplay::Budget;
use counterplay::plan::{Pddl, Search};
use pyo3::prelude::*;

use crate::calls::{ExceptionSlot, LimitOptions, options};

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
        options::<LimitOptions>(effort)?.limits()?,
        if optimal { Search::Optimal } else { Search::Greedy },
    );
    ExceptionSlot::default().run(py, |cancel| {
        let budget = Budget::start(&limits.with_cancel(cancel));
        let task = parse(&domain, &problem)?.ground(&budget.rest())?;
        Ok(counterplay::json::plan(&task, &task.solve(search, &budget.rest()), optimal).to_string())
    })
}

#[pyfunction]
pub(crate) fn validate(
    py: Python<'_>,
    domain: Source,
    problem: Source,
    plan: &str,
) -> PyResult<String> {
    let verdict = ExceptionSlot::default()
        .run(py, |_| parse(&domain, &problem)?.validate("the plan", plan))?;
    Ok(counterplay::json::validity(&verdict).to_string())
}
