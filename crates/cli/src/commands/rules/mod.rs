//! `rules`: the CLIPS-language engine.

mod host;
mod prompt;

use std::path::{Path, PathBuf};
use std::time::Instant;

use counterplay::files::read_text;
use counterplay::rules::{self, Engine, ErrorKind, Fact, Strategy};
use counterplay::spec::parse_count;
use counterplay::{Error, Result};
use serde_json::json;

use crate::console::{Console, DIM, Exit};
use crate::{interrupt, words};
use host::{LARGEST_FILE, OpenLine, Reported, Terminal};

/// Enough for the limit on nested calls.
const STACK: usize = 512 << 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The program, in one file or several. With none, a prompt opens
    files: Vec<PathBuf>,
    /// Assert the facts in this file after the reset, as `load-facts` does
    #[arg(long, value_name = "FILE")]
    facts: Vec<PathBuf>,
    /// Stop after this many firings, and name the busiest rule [default: 10M]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    limit: Option<u64>,
    /// Which of equally salient rules fires first
    #[arg(long, value_parser = Strategy::names())]
    strategy: Option<String>,
    /// Trace these as they change
    #[arg(long, value_name = "ITEMS", value_delimiter = ',')]
    #[arg(value_parser = ["facts", "rules", "activations", "focus", "globals", "statistics",
        "instances", "slots", "messages", "message-handlers", "generic-functions", "methods",
        "deffunctions", "all"])]
    watch: Vec<String>,
    /// List the facts and instances at the end
    #[arg(long)]
    show_facts: bool,
    /// Explain the last firing of this rule at the end
    #[arg(long, value_name = "RULE")]
    why: Vec<String>,
    /// Explain what keeps this rule from firing at the end
    #[arg(long, value_name = "RULE")]
    why_not: Vec<String>,
    /// Open a prompt after loading and resetting, instead of running
    #[arg(long, conflicts_with_all = ["why", "why_not", "show_facts"])]
    repl: bool,
    /// Let the program read and write any file
    #[arg(long)]
    allow_files: bool,
    /// Let the program start others with `system`
    #[arg(long)]
    allow_system: bool,
    /// Seeds `random`, and the strategy of that name
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Exit> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new()
            .stack_size(STACK)
            .spawn_scoped(scope, || session(args, console));
        let thread = thread
            .map_err(|error| Error::unsupported(format!("cannot start a thread: {error}")))?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn session(args: &Args, console: &Console) -> Result<Exit> {
    let (open_line, reported, began) = (OpenLine::default(), Reported::default(), Instant::now());
    let mut engine = args.engine(&open_line, &reported, console)?;
    let read = |path: &PathBuf| {
        Ok((path.display().to_string(), read_text(path, LARGEST_FILE, console.encoding)?))
    };
    let [programs, facts] =
        [&args.files, &args.facts].map(|paths| paths.iter().map(read).collect::<Result<Vec<_>>>());
    let prepared = prepare(&mut engine, &programs?, &facts?);
    if args.repl || args.files.is_empty() {
        let ended = open_line.end(console);
        prepared?;
        ended?;
        let exit = prompt::converse(&mut engine, &open_line, &reported, console);
        return engine.close_files().map_err(Error::from).and(exit);
    }
    let is_over = |engine: &Engine| engine.fired().is_some() || engine.has_exited();
    let outcome =
        prepared.and_then(|()| if is_over(&engine) { Ok(()) } else { engine.run().map(drop) });
    let failure = outcome.and(engine.close_files()).err();
    open_line.end(console)?;
    let first = match (reported.take(), &failure) {
        (None, Some(error)) if error.kind() == ErrorKind::Invalid => {
            return Err(error.clone().into());
        }
        (first, _) => first.or(failure.clone()),
    };
    args.report(&mut engine, first.as_ref(), began, console)?;
    failure.iter().for_each(|error| console.error(error));
    Ok(match failure.or(first).map(|error| error.kind()) {
        None => Exit::Done,
        Some(ErrorKind::Limit) => Exit::No,
        Some(_) => Exit::BadInput,
    })
}

/// Loads and resets. A script that has run by itself is left as it is.
fn prepare(
    engine: &mut Engine,
    programs: &[(String, String)],
    facts: &[(String, String)],
) -> rules::Result<()> {
    programs.iter().try_for_each(|(name, text)| engine.load(name, text))?;
    if engine.fired().is_none() && !engine.has_exited() {
        engine.reset()?;
    }
    facts.iter().try_for_each(|(name, text)| engine.load_facts(name, text))
}

impl Args {
    fn engine(
        &self,
        open_line: &OpenLine,
        reported: &Reported,
        console: &Console,
    ) -> Result<Engine> {
        let mut engine = Engine::new();
        let beside = self.files.iter().filter_map(|file| file.parent().map(Path::to_owned));
        engine.set_host(Terminal {
            reported: reported.clone(),
            open_line: open_line.clone(),
            prints: !console.is_json(),
            folders: [PathBuf::from(".")].into_iter().chain(beside).collect(),
            encoding: console.encoding,
            allows_files: self.allow_files,
            allows_system: self.allow_system,
            began: Instant::now(),
        });
        let limits = engine.limits_mut();
        (limits.stack, limits.cancel) = (STACK - (8 << 20), Some(interrupt::token().clone()));
        limits.firings = self.limit.unwrap_or(limits.firings);
        engine.seed(self.seed);
        if let Some(name) = &self.strategy {
            engine.set_strategy(Strategy::named(name).map_err(Error::unsupported)?);
        }
        self.watch.iter().try_for_each(|item| engine.eval(&format!("(watch {item})")).map(drop))?;
        Ok(engine)
    }

    fn report(
        &self,
        engine: &mut Engine,
        failure: Option<&rules::Error>,
        began: Instant,
        console: &Console,
    ) -> Result<()> {
        let (fired, elapsed) = (engine.fired().unwrap_or(0), began.elapsed());
        let mut reasons =
            self.why.iter().map(|rule| engine.why(rule)).collect::<rules::Result<Vec<_>>>()?;
        for rule in &self.why_not {
            reasons.push(engine.why_not(rule)?);
        }
        if console.is_json() {
            console.json(&json!({
                "fired": fired,
                "output": engine.take_output(),
                "facts": engine.facts().map(Fact::to_string).collect::<Vec<_>>(),
                "instances": engine.instances().map(|own| own.to_string()).collect::<Vec<_>>(),
                "why": reasons,
                "error": failure.map(ToString::to_string),
                "rule": failure.and_then(rules::Error::rule),
                "seconds": elapsed.as_secs_f64(),
            }))?;
        }
        let facts = engine.facts().filter(|_| self.show_facts);
        console.text(facts.map(|fact| format!("{:<7} {fact}\n", fact.id())).collect::<String>())?;
        if self.show_facts {
            console.text(engine.instances().map(|own| format!("{own}\n")).collect::<String>())?;
        }
        reasons.iter().try_for_each(|reason| console.line(reason))?;
        let (rules, facts) = (
            words::counted(fired as usize, "rule"),
            words::counted(engine.facts().count(), "fact"),
        );
        console.line(console.paint(
            DIM,
            format_args!("{rules} fired in {}; {facts} at the end", words::duration(elapsed)),
        ))
    }
}
