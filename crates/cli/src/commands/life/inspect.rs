//! `life explain`.

use std::path::PathBuf;

use counterplay::Result;
use counterplay::files::{io_error, write_atomically};
use counterplay::life::{Controller, Entry};
use counterplay::notation::printable;
use serde_json::Value;

use super::diary::{Why, print_entry};
use super::start::Start;
use super::steering::print_list;
use crate::console::{Console, Exit};
use crate::outputs::Kind;

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    start: Start,
    /// Whom to explain
    #[arg(long)]
    actor: String,
    /// Give the controller's scores, plan or rule with each reason
    #[arg(long)]
    numbers: bool,
    /// Also write the planner's task at this moment into this folder, as domain.pddl and problem.pddl
    #[arg(long, value_name = "DIR")]
    pddl: Option<PathBuf>,
}

pub(super) fn run(args: &Args, console: &Console) -> Result<Exit> {
    let (mut town, mut cast) = args.start.open(false, true, console)?;
    let actor = town.actor(&args.actor)?;
    let turn = town.turn(actor);
    if town.due().contains(&actor) {
        town.choose(actor, cast.decide(town.world(), &turn)?)?;
    }
    if let Some(folder) = &args.pddl {
        let (domain, problem) = Controller::pddl(town.world(), &turn);
        std::fs::create_dir_all(folder).map_err(|error| io_error("create", folder, &error))?;
        let [domain_file, problem_file] = ["domain.pddl", "problem.pddl"].map(|it| folder.join(it));
        let words = "a task of the life simulation";
        console.claim_file(&domain_file, Kind::Marked(words, "(define (domain life)"), &[])?;
        console.claim_file(&problem_file, Kind::Marked(words, "now) (:domain life)"), &[])?;
        write_atomically(&domain_file, domain)?;
        write_atomically(&problem_file, problem)?;
    }
    let portrait = town.portrait(actor);
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), printable);
    let listed = |list: &str, key: &str, nothing: Value| {
        let members =
            portrait[list].as_array().into_iter().flatten().filter(|member| member[key] != nothing);
        members
            .map(|member| format!("{} {}", text(&member["name"]), text(&member[key])))
            .collect::<Vec<_>>()
            .join(", ")
    };
    console.json(&portrait)?;
    console.line(turn.status(town.world()))?;
    console.field("doing", text(&portrait["doing"]))?;
    console.field("why", text(&portrait["reason"]))?;
    if args.numbers {
        console.field("numbers", text(&portrait["detail"]))?;
    }
    console.field("skills", listed("skills", "level", 0.into()))?;
    console.field("knows", listed("relations", "relation", "stranger".into()))?;
    console
        .line("\nPossible:")
        .and_then(|()| print_list(&turn.actions(town.world()), &[], console))?;
    console.line("\nLocked:").and_then(|()| print_list(turn.locked(), &[], console))?;
    let diary: Vec<Entry> = serde_json::from_value(portrait["diary"].clone()).unwrap_or_default();
    if !diary.is_empty() && !console.is_json() {
        console.line("\nThe last 24 hours:")?;
        let (name, why) = (town.name(actor), Why { why: true, numbers: args.numbers });
        diary.iter().try_for_each(|entry| print_entry(town.world(), &name, entry, why, console))?;
    }
    Ok(Exit::Done)
}
