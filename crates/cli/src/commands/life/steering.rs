//! A person at the keyboard, and `life play`.

use std::collections::HashMap;
use std::path::PathBuf;

use counterplay::Result;
use counterplay::life::{Decision, Listed, Turn, World};
use counterplay::notation::printable;
use serde_json::json;

use super::diary::{Diary, Why};
use super::start::{self, Start};
use crate::console::{BOLD, Console, DIM, Exit};
use crate::input::Input;

const HELP: &str =
    "Type a number or an action's name; or `locked`, `auto` (let the actor decide), `quit`.";

#[derive(clap::Args)]
pub(super) struct Args {
    #[command(flatten)]
    start: Start,
    /// Whom to steer [default: the first]
    #[arg(long)]
    actor: Option<String>,
    /// Keep the run in this file as it goes
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

pub(super) enum Typed {
    Do(Decision),
    Auto,
    Quit,
    Nothing,
}

/// Each of the list comes after its number, if there are `numbers`.
pub(super) fn print_list(list: &[Listed], numbers: &[usize], console: &Console) -> Result<()> {
    let width = list.iter().map(|listed| listed.name.chars().count()).max().unwrap_or(0);
    list.iter().enumerate().try_for_each(|(at, Listed { name, note, .. })| {
        let number = numbers.get(at).map(|number| format!("{number:>3}")).unwrap_or_default();
        console.line(format_args!(
            "{number}  {:<width$}  {}",
            printable(name),
            console.paint(DIM, printable(note))
        ))
    })
}

/// An action has the same number in every turn, so a habit never starts another one.
pub(super) fn show_turn(world: &World, turn: &Turn, console: &Console) -> Result<()> {
    let number_of: HashMap<_, _> = world.action_names().into_iter().zip(1..).collect();
    let mut actions = turn.actions(world);
    actions.sort_by_key(|action| number_of[&action.name]);
    let numbers = Vec::from_iter(actions.iter().map(|action| number_of[&action.name]));
    console.json(&json!({"event": "turn", "turn": turn.number(), "status": turn.status(world), "actions": actions, "numbers": numbers}))?;
    console.line(format_args!("\n{}", console.paint(BOLD, turn.status(world))))?;
    print_list(&actions, &numbers, console)?;
    console.line(console.paint(DIM, HELP))
}

/// The end of the input counts as `quit`.
pub(super) fn read_command(
    line: Option<Result<String>>,
    world: &World,
    turn: &Turn,
    console: &Console,
) -> Result<Typed> {
    let Some(line) = line.transpose()? else { return Ok(Typed::Quit) };
    let line = line.trim();
    let index = line.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    let numbered = index.and_then(|index| world.action_names().into_iter().nth(index));
    Ok(match line.to_lowercase().as_str() {
        "" => Typed::Nothing,
        "quit" | "exit" => Typed::Quit,
        "auto" => Typed::Auto,
        "help" | "?" => show_turn(world, turn, console).map(|()| Typed::Nothing)?,
        "locked" => {
            console.json(&json!({"event": "locked", "locked": turn.locked()}))?;
            print_list(turn.locked(), &[], console).map(|()| Typed::Nothing)?
        }
        _ => Typed::Do(Decision::new(numbered.unwrap_or_else(|| line.to_owned()))),
    })
}

pub(super) fn complain(error: &dyn std::fmt::Display, console: &Console) -> Result<()> {
    console.json(&json!({"event": "error", "error": error.to_string()}))?;
    console.line(printable(&error.to_string()))
}

pub(super) fn play(args: &Args, console: &Console) -> Result<Exit> {
    args.save.iter().try_for_each(|path| args.start.claim_save(path, console))?;
    let (mut town, mut cast) = args.start.open(args.save.is_some(), true, console)?;
    let actor = args.actor.as_deref().map_or(Ok(0), |name| town.actor(name))?;
    let diary = Diary::new(&town, &town.name(actor), Why::default())?;
    let mut input = Input::stdin(console.encoding)?;
    loop {
        while !town.due().contains(&actor) {
            town.run(&mut cast, 1)?;
        }
        start::save(&town, args.save.as_deref())?;
        diary.print(&mut town, console)?;
        let turn = town.turn(actor);
        show_turn(town.world(), &turn, console)?;
        while town.due().contains(&actor) {
            let decision = match read_command(input.next(), town.world(), &turn, console)? {
                Typed::Do(decision) => decision,
                Typed::Auto => cast.decide(town.world(), &turn)?,
                Typed::Nothing => continue,
                Typed::Quit => {
                    let event = json!({"event": "end", "ticks": town.tick(), "hash": town.hash()});
                    return console.json(&event).map(|()| Exit::Done);
                }
            };
            town.choose(actor, decision).or_else(|error| complain(&error, console))?;
        }
    }
}
