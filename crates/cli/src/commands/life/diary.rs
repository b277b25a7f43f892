//! Printing diaries, and `life replay`.

use std::path::PathBuf;

use counterplay::Result;
use counterplay::life::{DAY, Entry, Town, World};
use counterplay::notation::printable;
use serde_json::json;

use super::start::open_save;
use crate::console::{BOLD, Console, DIM, Exit};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The save
    file: PathBuf,
    /// Whose diary to print
    #[arg(long, value_name = "ACTOR", default_value = "all")]
    log: String,
    #[command(flatten)]
    why: Why,
}

/// How much is said of the reason for a choice.
#[derive(clap::Args, Clone, Copy, Default)]
pub(super) struct Why {
    /// Give the reason for each choice in the diary
    #[arg(long)]
    pub(super) why: bool,
    /// Give it with the controller's scores, plan or rule
    #[arg(long)]
    pub(super) numbers: bool,
}

pub(super) struct Diary {
    /// Nobody means everybody.
    actor: Option<usize>,
    why: Why,
}

pub(super) fn print_entry(
    world: &World,
    name: &str,
    entry: &Entry,
    why: Why,
    console: &Console,
) -> Result<()> {
    let date = world.date(entry.tick);
    if console.is_json() {
        let mut object = json!(entry);
        (object["event"], object["name"], object["date"]) =
            ("entry".into(), name.into(), date.into());
        return console.json(&object);
    }
    let text = printable(&entry.text);
    let text = match entry.kind.as_str() {
        "chose" => text,
        "level" | "job" | "goal" | "relation" | "opened" => {
            console.paint(BOLD, format_args!("  {text}"))
        }
        _ => console.paint(DIM, format_args!("  {text}")),
    };
    let says = entry.says.iter().map(|words| format!(" \"{}\"", printable(words)));
    let reason = entry.reason.iter().filter(|_| why.why || why.numbers);
    let reason = reason.chain(entry.detail.iter().filter(|_| why.numbers));
    let reason = reason.map(|it| console.paint(DIM, format_args!("  [{}]", printable(it))));
    console.line(format_args!(
        "{}  {name:<6} {text}{}",
        console.paint(DIM, date),
        says.chain(reason).collect::<String>()
    ))
}

impl Diary {
    pub(super) fn new(town: &Town, actor: &str, why: Why) -> Result<Diary> {
        let actor = (!actor.eq_ignore_ascii_case("all")).then(|| town.actor(actor)).transpose()?;
        Ok(Diary { actor, why })
    }

    pub(super) fn print(&self, town: &mut Town, console: &Console) -> Result<()> {
        let mut entries = town
            .take_journal()
            .into_iter()
            .filter(|entry| self.actor.is_none_or(|actor| actor == entry.actor));
        entries.try_for_each(|entry| {
            print_entry(town.world(), &town.name(entry.actor), &entry, self.why, console)
        })
    }
}

pub(super) fn replay(args: &Args, console: &Console) -> Result<Exit> {
    let mut replay = open_save(&args.file)?;
    let diary = Diary::new(replay.town(), &args.log, args.why)?;
    replay.town().keep_journal();
    for _ in 0..=replay.end() / DAY {
        replay.advance(DAY).map_err(|error| error.at(args.file.display()))?;
        diary.print(replay.town(), console)?;
    }
    let town = replay.town();
    console
        .json(&json!({"ticks": town.tick(), "actors": town.population(), "hash": town.hash()}))?;
    console.line(format_args!("The choices lead to the saved hash, {}.", town.hash()))?;
    Ok(Exit::Done)
}
