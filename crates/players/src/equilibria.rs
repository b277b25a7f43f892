//! Equilibria and strategy files, for a game chosen at run time.

use std::path::Path;
use std::sync::Arc;

use counterplay_core::{Limits, Result};
use counterplay_equilibrium::{
    Checkpoint, Equilibrium, MAX_STRATEGY_FILE, Options, Strategy, solve_erased, solve_if_small,
};
use counterplay_files::read_text;

use crate::AnyMatch;

impl AnyMatch {
    /// Looks for an equilibrium of the game, from its start: see
    /// [`solve`](counterplay_equilibrium::solve). It tells `progress` of each checkpoint.
    pub fn equilibrium(
        &self,
        options: &Options,
        progress: &mut dyn FnMut(Checkpoint),
    ) -> Result<Equilibrium> {
        let mut found = solve_erased(&self.identity, self.erased(), options, progress)?;
        found.summary.rules_hash = self.rules_hash().map(str::to_owned);
        Ok(found)
    }

    /// Reads a strategy file. A damaged one, or one for another game or another edition of its
    /// rules, is refused by name.
    pub fn read_strategy(&self, path: &Path) -> Result<Strategy> {
        let text = read_text(path, MAX_STRATEGY_FILE, self.encoding)?;
        let read = Strategy::from_json(&text, &self.identity).and_then(|strategy| {
            let stored = strategy.summary.rules_hash.as_deref();
            self.require_edition(stored, self.rules_hash()).map(|()| strategy)
        });
        read.map_err(|error| error.at(path.display()))
    }

    /// Works out afresh what a strategy is worth: see [`Strategy::measure`].
    pub fn measure_strategy(&self, strategy: &mut Strategy, limits: &Limits) -> Result<()> {
        strategy.measure(self.erased(), limits)
    }

    /// The equilibrium that the top level plays, if the game has secrets and is small.
    pub(crate) fn small_equilibrium(&self) -> Option<Arc<Strategy>> {
        self.has_secrets().then_some(())?;
        // No thread waits for another's solving, which may need Python's lock that this one holds.
        let known = &self.extras.equilibrium;
        let solve = || solve_if_small(&self.identity, self.at_start().erased()).map(Arc::new);
        let found = known.get().cloned().unwrap_or_else(solve);
        known.get_or_init(|| found).clone()
    }
}
