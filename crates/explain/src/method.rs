//! Which search to watch, read from a spec.

use counterplay_core::erased::AnyGame;
use counterplay_core::notation::{list, quote};
use counterplay_core::spec::Spec;
use counterplay_core::{Error, Limits, Result};
use counterplay_search::erased::{self, Watch};
use counterplay_search::{Observable, engines};

use crate::observed::Order;

/// What an explanation takes besides its algorithm.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Limits on top of those in the algorithm's spec.
    pub limits: Limits,
    /// The seed of MCTS.
    pub seed: u64,
    /// Whether one move stands for all that lead to its mirror images.
    pub symmetry: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Algorithm {
    Minimax,
    Negamax,
    AlphaBeta,
    Pvs,
    Expectimax,
    Mcts,
}

/// Each algorithm's name in a spec and in a title, and its search.
static NAMES: [(Algorithm, &str, &str, &Watch); 7] = [
    (Algorithm::Minimax, "minimax", "Minimax", &erased::MINIMAX),
    (Algorithm::Negamax, "negamax", "Negamax", &erased::NEGAMAX),
    (Algorithm::AlphaBeta, "alphabeta", "Alpha-beta", &erased::PLAIN_ALPHA_BETA),
    (Algorithm::Pvs, "pvs", "Principal variation search", &erased::ALPHA_BETA),
    (Algorithm::Expectimax, "expectimax", "Expectimax", &erased::PLAIN_EXPECTIMAX),
    (Algorithm::Mcts, "mcts", "Monte Carlo tree search", &erased::MCTS),
    (Algorithm::Mcts, "ismcts", "Information-set Monte Carlo tree search", &erased::ISMCTS),
];

/// The engine of play that `algorithm` watches, whose keys and defaults it takes. The textbook
/// searches have none.
#[doc(hidden)]
pub fn engine_behind(algorithm: &str) -> Option<&'static engines::Row> {
    match algorithm {
        "pvs" => engines::named("alphabeta"),
        "mcts" | "ismcts" => engines::named(algorithm),
        _ => None,
    }
}

const ORDERS: [(&str, (Order, &str)); 5] = [
    ("listed", (Order::Listed, "")),
    ("reversed", (Order::Reversed, ", last move first")),
    ("priority", (Order::Priority, ", likeliest move first")),
    ("best", (Order::Best, ", best move first")),
    ("worst", (Order::Worst, ", worst move first")),
];

pub(crate) struct Method {
    pub(crate) algorithm: Algorithm,
    pub(crate) title: String,
    pub(crate) engine: Box<dyn Observable<AnyGame>>,
    pub(crate) limits: Limits,
    pub(crate) order: Order,
    pub(crate) symmetry: bool,
    /// Whether the search sees only what the mover knows.
    pub(crate) keeps_secrets: bool,
}

impl Method {
    pub(crate) fn new(mut spec: Spec, options: &Options) -> Result<Method> {
        let Some(&(algorithm, name, title, build)) =
            NAMES.iter().find(|named| named.1 == spec.name())
        else {
            let (name, names) = (quote(spec.name()), list(&NAMES.map(|named| named.1)));
            return Err(Error::bad_spec(format!("unknown algorithm {name}; there are {names}")));
        };
        let limits = spec.limits()?.and(&options.limits);
        if limits.depth == Some(0) {
            return Err(Error::bad_spec("there is nothing to explain at depth 0; give 1 or more"));
        }
        let (order, ordering) = match algorithm {
            Algorithm::Minimax | Algorithm::Negamax | Algorithm::AlphaBeta => {
                spec.choice("order", &ORDERS)?
            }
            _ => ORDERS[0].1,
        };
        let symmetry = spec.flag("symmetry", options.symmetry)?;
        let mut settings = engines::Options { seed: options.seed, ..Default::default() };
        engine_behind(name).map_or(Ok(()), |row| (row.read_keys)(&mut spec, &mut settings))?;
        spec.finish()?;
        let folding = if symmetry { ", mirror images folded" } else { "" };
        let title = format!("{title}{ordering}{folding}");
        let (engine, keeps_secrets) = (build(&settings), name == "ismcts");
        Ok(Method { algorithm, title, engine, limits, order, symmetry, keeps_secrets })
    }
}
