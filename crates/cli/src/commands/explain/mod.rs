//! `explain`: a search, step by step; a strategy; or worksheets.

mod worksheets;

use std::path::{Path, PathBuf};

use counterplay::explain::{MAX_TREE_FILE, Options, Picture, Tree};
use counterplay::files::read_text;
use counterplay::notation::printable;
use counterplay::spec::Spec;
use counterplay::{AnyMatch, Error, Registry, Result, Stop};

use crate::console::{Console, Exit};
use crate::equilibria::{Search, parse_exploitability};
use crate::options::{LimitArgs, Start};
use crate::pictures::PictureOutput;
use crate::positions::viewer;
use crate::progress::Progress;
use crate::{board, words};

const HELP: &str = "\
Algorithms:
  minimax  negamax  alphabeta   as in the textbook; order=listed, reversed, priority, best or worst
  expectimax                    with chance nodes
  pvs                           the alpha-beta engine that plays, with its table and null windows
  mcts                          Monte Carlo tree search
  ismcts                        information-set MCTS, for a game with secrets
  cfr  mccfr                    an equilibrium as a table, with its curve of convergence
  astar                         with --worksheet, which also takes minimax, alphabeta and expectimax

Examples:
  counterplay explain --tree '[[4,3],[2,1]]'
  counterplay explain tictactoe --algorithm minimax --depth 2 --symmetry --output slide.svg
  counterplay explain connect4 --depth 4 --compare alphabeta:order=best --output race.html
  counterplay explain --worksheet --algorithm astar --students 30 --seed 7 --output week3.pdf";

#[derive(clap::Args)]
#[command(after_help = HELP)]
pub(crate) struct Args {
    /// The game, such as `tictactoe`
    #[arg(required_unless_present_any = ["tree", "worksheet"])]
    pub(super) game: Option<String>,
    #[command(flatten)]
    start: Start,
    /// Explain a tree typed as JSON: a file, `-` for standard input, or the text itself
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "position", "moves", "symmetry"])]
    tree: Option<PathBuf>,
    /// The search to watch, such as `alphabeta:depth=3` [default: one that fits]
    #[arg(long, value_name = "SPEC")]
    algorithm: Option<String>,
    /// Draw a strategy that `solve --output` wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["tree", "algorithm", "exploitability", "nodes"])]
    strategy: Option<PathBuf>,
    /// Find an equilibrium this accurately, and draw it [default with cfr: 0.001]
    #[arg(long, value_name = "GAIN", value_parser = parse_exploitability, conflicts_with = "tree")]
    exploitability: Option<f64>,
    /// Show this second search beside it, with the nodes saved
    #[arg(long, value_name = "SPEC")]
    compare: Option<String>,
    /// Let one move stand for all that lead to its mirror images
    #[arg(long)]
    symmetry: bool,
    /// Look at most this many moves ahead [default: all of a small game, or else a few]
    #[arg(long, value_name = "N")]
    depth: Option<u32>,
    #[command(flatten)]
    limits: LimitArgs,
    /// The seed of MCTS, or of the worksheets
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Write a slide (.svg, .png, .pdf) or a page that steps through the search (.html)
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// In the terminal and on a slide, draw up to this many nodes side by side
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(8..=2000))]
    width: Option<u16>,
    /// Print a sentence for each step
    #[arg(long)]
    steps: bool,
    #[command(flatten)]
    class: worksheets::Class,
}

pub(crate) fn run(args: &Args, registry: &Registry, console: &Console) -> Result<Exit> {
    if args.class.worksheet {
        return worksheets::run(
            &args.class,
            args.algorithm.as_deref(),
            args.depth,
            args.seed,
            args.output.as_deref(),
            console,
        );
    }
    let input = args.tree.as_deref().or(args.strategy.as_deref());
    let picture_output = PictureOutput::new(args.output.as_deref(), input, console)?;
    let tree = args.tree.as_deref().map(|path| read_tree(path, console)).transpose()?;
    let game =
        args.game.as_deref().map(|spec| args.start.apply(&registry.start(spec)?)).transpose()?;
    let spec = args.algorithm.as_deref().map(Spec::parse).transpose()?;
    let is_cfr = spec.is_some_and(|spec| matches!(spec.name(), "cfr" | "mccfr"));
    if let Some(game) = &game
        && (is_cfr || args.strategy.is_some() || args.exploitability.is_some())
    {
        return strategy(args, game, &picture_output, console);
    }
    let explain = |algorithm: Option<&str>| {
        let (mut options, progress) = (Options::default(), Progress::new("Searching"));
        options.limits = progress.watch(&args.limits.get());
        (options.limits.depth, options.seed, options.symmetry) =
            (args.depth, args.seed, args.symmetry);
        match (&tree, &game) {
            (Some(tree), _) => {
                tree.explain(Spec::parse(algorithm.unwrap_or(tree.usual_algorithm()))?, &options)
            }
            (_, game) => game.as_ref().expect("clap asks for one").explain(algorithm, &options),
        }
    };
    let first = explain(args.algorithm.as_deref())?;
    let second = args.compare.as_deref().map(|spec| explain(Some(spec))).transpose()?;
    let compared = second.as_ref().map(|second| Picture::compare(&first, second));
    let mut picture = compared.unwrap_or_else(|| first.picture.clone());
    if let Some(width) = args.width {
        picture = picture.with_width(width.into());
    }
    if args.output.is_some() && first.stop == counterplay::Stop::Cancelled && first.value.is_none()
    {
        console.error(&"interrupted before there was anything to draw");
        return Ok(Exit::No);
    }
    picture_output.write(&picture)?;
    console.json(&counterplay::json::comparison(&first, second.as_ref()))?;
    if let Some(game) = game.filter(|_| !console.is_json()) {
        console.line(board::draw(&game, viewer(&game), &[], console))?;
    }
    picture_output.print(&picture, if args.steps { usize::MAX } else { 0 }, console)?;
    let cut_short = [Some(first), second]
        .iter()
        .flatten()
        .any(|found| found.value.is_none() || found.stop == Stop::Cancelled);
    Ok(if cut_short { Exit::No } else { Exit::Done })
}

fn strategy(
    args: &Args,
    game: &AnyMatch,
    output: &PictureOutput,
    console: &Console,
) -> Result<Exit> {
    let for_searches = [
        ("--compare", args.compare.is_some()),
        ("--symmetry", args.symmetry),
        ("--depth", args.depth.is_some()),
        ("--width", args.width.is_some()),
        ("--steps", args.steps),
    ];
    if let Some((flag, _)) = for_searches.iter().find(|(_, is_given)| *is_given) {
        return Err(Error::bad_spec(format!("{flag} is for a search, and not for a strategy")));
    }
    let limits = args.limits.get();
    if let Some(path) = &args.strategy {
        let mut strategy = game.read_strategy(path)?;
        // The file may have been edited, or the rules changed.
        let measured =
            game.measure_strategy(&mut strategy, &Progress::new("Measuring").watch(&limits));
        measured.map_err(|error| error.at(printable(&path.to_string_lossy())))?;
        return output.show_strategy(&strategy, console).map(|()| Exit::Done);
    }
    let algorithm = args.algorithm.as_deref().map(str::parse).transpose()?.unwrap_or_default();
    let search = Search { algorithm, exploitability: args.exploitability, seed: args.seed, limits };
    let (found, exit) = search.run(game)?;
    output.show_strategy(&found.strategy()?, console)?;
    if found.stop != Stop::Finished {
        console
            .warning(&format_args!("{}, so this is the best so far", words::stopped(found.stop)));
    }
    Ok(exit)
}

fn read_tree(path: &Path, console: &Console) -> Result<Tree> {
    let name = path.to_string_lossy();
    if name.trim_start().starts_with(['[', '{', '(']) && !path.exists() {
        return Tree::parse(&name).map_err(|error| error.at("--tree"));
    }
    Tree::parse(&read_text(path, MAX_TREE_FILE, console.encoding)?)
        .map_err(|error| error.at(printable(&name)))
}
