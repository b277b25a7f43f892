//! What was learned under one edition of a game's rules, and is met under another.

use std::path::Path;

use counterplay_core::{Error, Limits, Result};
use counterplay_equilibrium::{MAX_STRATEGY_FILE, Strategy};
use counterplay_files::{WriteLock, decode, read_bytes, write_atomically};
use counterplay_models::Knowledge;

use crate::AnyMatch;

impl AnyMatch {
    /// Marks a file of weights, a book, a memory or a strategy as made for the present edition of
    /// the rules. A strategy is measured afresh, within `limits`. A file that names a position or
    /// a move that these rules lack is refused, and stays as it is.
    pub fn adopt(&self, path: &Path, limits: &Limits) -> Result<()> {
        let _lock = WriteLock::take(path)?;
        let bytes = read_bytes(path, MAX_STRATEGY_FILE)?;
        let adopted = if Knowledge::is_knowledge(&bytes) {
            self.knowledge_of_any_edition(&bytes).map(|mut known| {
                // Trial games under other rules say nothing of these.
                known.lead = None;
                known.curve.iter_mut().for_each(|point| point.lead = None);
                known.to_bytes()
            })
        } else {
            self.adopted_strategy(&bytes, limits).map(String::into_bytes)
        };
        write_atomically(path, adopted.map_err(|error| error.at(path.display()))?)
    }

    fn adopted_strategy(&self, bytes: &[u8], limits: &Limits) -> Result<String> {
        let mut strategy = Strategy::from_json(&decode(bytes, self.encoding)?, &self.identity)?;
        // The old figure must not stand where the tree is too large to measure.
        strategy.summary.exploitability = None;
        strategy.summary.rules_hash = self.rules_hash().map(str::to_owned);
        self.measure_strategy(&mut strategy, limits).map(|()| strategy.to_json())
    }

    /// A file with no hash passes, as nothing is known against it.
    pub(crate) fn require_edition(&self, stored: Option<&str>, own: Option<&str>) -> Result<()> {
        if stored.is_none() || stored == own {
            return Ok(());
        }
        Err(Error::bad_file(format!(
            "the rules of {} have changed since it was made; make it again, or, if the state is laid \
             out as before, keep it with `counterplay adopt GAME FILE` (in code, a match's `adopt`)",
            self.name()
        )))
    }
}
