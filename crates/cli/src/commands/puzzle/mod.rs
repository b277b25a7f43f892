//! `puzzle`: single-agent search.

mod output;

use std::path::PathBuf;

use counterplay::explain::explain_puzzle;
use counterplay::puzzle::catalog::{self, Answer, Inputs, Instance};
use counterplay::puzzle::{Outcome, Search, tiles};
use counterplay::{Error, ErrorKind, Limits, Result};

use crate::console::{BOLD, Console, Exit};
use crate::options::LimitArgs;
use crate::pictures::PictureOutput;
use crate::progress::Progress;

const STEPS_PRINTED: usize = 40;
const HELP: &str = r#"Puzzles:
  tiles --start "1 4 7 2 0 5 3 8 6" [--goal ...]   or --batch FILE
  hanoi:discs=3,pegs=3
  missionaries:pairs=3,boat=2
  jugs:sizes=4/3,target=2
  pegs:board=english [--start d4] [--goal d4]      or --file BOARD
  pursuit:rest=4 [--file MAP]
  packing:width=10,height=6                        or --file REGION
  maze:width=19,height=9,loops=0 [--seed N]        or --file MAZE
  grid --file F.map --scenarios F.scen             or --start X,Y --goal X,Y
  tsp --file F.tsp (or F.atsp)
  graph --file F.json                              or F.csv --start S --goal G

Algorithms, which take depth, nodes, time and memory, as in `dfs:depth=20`:
  dfs  iddfs  bfs  exhaustive  random  hill:restarts=100  beam:width=100  best-first
  branch-and-bound  astar:weight=1  idastar  jps (grids)  local (tours)"#;

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// The puzzle, such as `tiles` or `hanoi:discs=4`
    puzzle: String,
    /// How to search, such as `bfs` or `local:time=10s` [default: the fastest optimal one]
    #[arg(long, value_name = "SPEC")]
    algorithm: Option<String>,
    /// Run every algorithm, for a second each unless --time or --nodes is given
    #[arg(long, conflicts_with_all = ["algorithm", "batch", "scenarios", "output"])]
    compare: bool,
    /// Show the search step by step, with its frontier and closed set
    #[arg(long, conflicts_with_all = ["compare", "batch", "scenarios", "generate"])]
    explain: bool,
    /// Where to start
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    start: Option<String>,
    /// Where to end
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    goal: Option<String>,
    /// The map, graph, board or cities (`-` for standard input)
    #[arg(long)]
    file: Option<PathBuf>,
    /// Solve the start on each line of this file (`-` for standard input)
    #[arg(long, value_name = "FILE")]
    batch: Option<PathBuf>,
    /// Answer each query of this Moving AI scenario file
    #[arg(long, value_name = "FILE")]
    scenarios: Option<PathBuf>,
    /// Draw the solution, or with --explain the search, as .svg, .png, .pdf or .html
    #[arg(long, alias = "svg", value_name = "FILE", conflicts_with_all = ["batch", "scenarios"])]
    output: Option<PathBuf>,
    /// Print the generated maze in the form that --file reads, and do not solve it
    #[arg(long, conflicts_with_all = ["algorithm", "compare", "output"])]
    generate: bool,
    /// Allow a solution at most this many steps
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    #[command(flatten)]
    limits: LimitArgs,
    /// Seeds the maze generator and the random algorithms
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Keep pattern databases here [default: COUNTERPLAY_CACHE, or your cache folder]
    #[arg(long, value_name = "FOLDER")]
    cache: Option<PathBuf>,
    /// Puzzle searches use one thread
    #[arg(long, value_name = "N", hide = true, value_parser = ["1"])]
    threads: Option<String>,
}

pub(crate) fn run(args: &Args, console: &Console) -> Result<Exit> {
    let chosen = args.algorithm.as_deref().map(Search::parse).transpose()?;
    let picture_output = PictureOutput::new(args.output.as_deref(), args.file.as_deref(), console)?;
    let instances = catalog::load(&args.puzzle, &args.inputs(console))?;
    let mut limits = args.limits.get();
    limits.depth = args.depth;
    let job = Job { chosen, limits, seed: args.seed, console };
    match &instances[..] {
        [instance] if args.explain => job.explain(instance, &picture_output),
        [instance] if args.generate => print_generated(instance, console),
        [instance] if args.compare => job.compare(instance),
        [instance] if instance.line().is_none() => job.show(instance, &picture_output),
        batch => job.list(batch),
    }
}

impl Args {
    fn inputs(&self, console: &Console) -> Inputs {
        let mut inputs = Inputs::default();
        (inputs.start, inputs.goal) = (self.start.clone(), self.goal.clone());
        (inputs.file, inputs.batch) = (self.file.clone(), self.batch.clone());
        (inputs.scenarios, inputs.seed) = (self.scenarios.clone(), self.seed);
        inputs.encoding = console.encoding;
        inputs.cache = self.cache.clone().or_else(tiles::default_cache);
        inputs
    }
}

fn print_generated(instance: &Instance, console: &Console) -> Result<Exit> {
    let refusal = || Error::bad_spec("--generate needs the puzzle `maze`, without --file");
    let text = instance.generated().ok_or_else(refusal)?;
    console.json(&serde_json::json!({"maze": text}))?;
    console.text(text).map(|()| Exit::Done)
}

struct Job<'a> {
    chosen: Option<Search>,
    limits: Limits,
    seed: u64,
    console: &'a Console,
}

impl Job<'_> {
    fn solve<'i>(&self, instance: &'i Instance, search: Option<Search>) -> Result<Answer<'i>> {
        let search = search.unwrap_or_else(|| instance.default_search());
        let progress = Progress::new(format!("Searching by {}", search.algorithm()));
        instance.solve(&search.with_seed(self.seed).with_limits(&progress.watch(&self.limits)))
    }

    fn show(&self, instance: &Instance, picture_output: &PictureOutput) -> Result<Exit> {
        let answer = self.solve(instance, self.chosen.clone())?;
        output::in_full(instance, &answer, self.console)?;
        picture_output.write_still(&|| answer.svg())?;
        Ok(exit_for(&answer))
    }

    fn explain(&self, instance: &Instance, picture_output: &PictureOutput) -> Result<Exit> {
        let search = self.chosen.clone().unwrap_or_else(|| instance.watched_search());
        let progress = Progress::new(format!("Searching by {}", search.algorithm()));
        let search = search.with_seed(self.seed).with_limits(&progress.watch(&self.limits));
        let (answer, picture) = explain_puzzle(instance, &search)?;
        drop(progress);
        picture_output.write(&picture)?;
        self.console.json(&output::to_json(instance, &answer))?;
        picture_output.print(&picture, STEPS_PRINTED, self.console).map(|()| exit_for(&answer))
    }

    fn list(&self, instances: &[Instance]) -> Result<Exit> {
        let (mut exit, mut totals) = (Exit::Done, output::Totals::default());
        for instance in instances {
            if self.limits.is_cancelled() {
                self.console.error(&"interrupted before the end of the file");
                return Ok(exit.max(Exit::No));
            }
            exit = exit.max(match self.solve(instance, self.chosen.clone()) {
                Ok(answer) => {
                    totals.add(instance, &answer);
                    output::in_brief(instance, &answer, self.console).map(|()| exit_for(&answer))?
                }
                Err(error) if error.kind() == ErrorKind::Unsupported => return Err(error),
                Err(error) => output::bad_line(instance, &error, self.console)?,
            });
        }
        totals.print(instances.len(), self.console).map(|()| exit)
    }

    fn compare(&self, instance: &Instance) -> Result<Exit> {
        self.console.line(self.console.paint(BOLD, output::title(instance)))?;
        output::table_head(self.console)?;
        let mut exit = Exit::No;
        for search in instance.every_search(&self.limits) {
            match self.solve(instance, Some(search)) {
                Ok(answer) => {
                    output::table_row(instance, &answer, self.console)?;
                    exit = exit.min(exit_for(&answer));
                }
                Err(error) if error.kind() == ErrorKind::Unsupported => {
                    self.console.warning(&error)
                }
                Err(error) => return Err(error),
            }
            if self.limits.is_cancelled() {
                return Ok(Exit::No);
            }
        }
        Ok(exit)
    }
}

/// A count of solutions that a limit cut short is no answer to what was asked.
fn exit_for(answer: &Answer) -> Exit {
    use counterplay::Stop::{Depth, Finished};
    let whole = answer.solutions.is_none() || matches!(answer.stop, Finished | Depth);
    if answer.outcome == Outcome::Solved && whole { Exit::Done } else { Exit::No }
}
