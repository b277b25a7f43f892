//! `life study`.

use std::path::PathBuf;
use std::time::Instant;

use counterplay::files::{io_error, write_atomically};
use counterplay::life::Study;
use counterplay::{ErrorKind, Result};
use serde_json::json;

use super::start::ScenarioArgs;
use crate::console::{Console, Exit};
use crate::options::{or_all_cores, parse_threads};
use crate::outputs::Kind;
use crate::progress::Progress;
use crate::{interrupt, words};

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    scenario: ScenarioArgs,
    /// Runs under each controller
    #[arg(long, value_name = "N", default_value = "20")]
    runs: usize,
    /// The length of a run
    #[arg(long, value_name = "N", default_value = "30")]
    days: u64,
    /// The controllers to compare: utility, rules, planner, and .clp files
    #[arg(long, value_name = "C", value_delimiter = ',', default_value = "utility,rules,planner")]
    controller: Vec<String>,
    /// Runs at once; the results do not depend on it [default: one a core]
    #[arg(long, value_name = "N", value_parser = parse_threads)]
    threads: Option<usize>,
    /// Write study.csv and study.html into this folder
    #[arg(long, value_name = "DIR")]
    output: Option<PathBuf>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Exit> {
    let scenario = args.scenario.read(console)?;
    let mut study = Study::new(&scenario, &args.controller, args.runs, args.days)?;
    args.output.iter().try_for_each(|folder| {
        std::fs::create_dir_all(folder).map_err(|error| io_error("create", folder, &error))?;
        let files =
            [("study.csv", "controller,measure,skill,"), ("study.html", "<title>Life study")];
        files.iter().try_for_each(|(name, mark)| {
            console.claim_file(&folder.join(name), Kind::Marked("a study", mark), &[])
        })
    })?;
    let threads = or_all_cores(args.threads);
    let (began, progress, interrupt) =
        (Instant::now(), Progress::new("Studying"), interrupt::token());
    let trials = study.run_until_stopped(threads, &|done| {
        progress.count(done as u64, "runs");
        !interrupt.is_cancelled()
    });
    drop(progress);
    let findings = match trials {
        Err(error) if error.kind() == ErrorKind::Limit => {
            console.error(&error);
            return Ok(Exit::No);
        }
        trials => study.findings(&trials?)?,
    };
    if let Some(folder) = &args.output {
        write_atomically(&folder.join("study.csv"), study.csv(&findings))?;
        write_atomically(&folder.join("study.html"), study.html(&findings)?)?;
    }
    findings.iter().try_for_each(|finding| console.json(&json!(finding)))?;
    console.json(&json!({"conclusion": study.conclusion(&findings), "best": study.best(&findings), "runs": study.runs(), "interrupted": study.runs() < args.runs, "days": args.days, "controllers": args.controller, "seconds": began.elapsed().as_secs_f64()}))?;
    console.line(study.text(&findings))?;
    let wrote = args
        .output
        .as_ref()
        .map(|folder| format!("; wrote study.csv and study.html in {}", folder.display()));
    console.line(format_args!(
        "{} for each controller in {}{}",
        words::counted(study.runs(), "run"),
        words::duration(began.elapsed()),
        wrote.unwrap_or_default()
    ))?;
    if study.runs() == args.runs {
        return Ok(Exit::Done);
    }
    let finished = words::counted(study.runs(), "finished run");
    console.error(&format_args!("interrupted; the findings are from {finished} of {}", args.runs));
    Ok(Exit::No)
}
