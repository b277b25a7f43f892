//! The games on offer.

use counterplay_core::{Result, catch_failure};

use super::editions::blocking;
use super::{Match, Offerings, record, report, start_game};
use crate::protocol::{GameCard, GameParameter, GameTitle, MatchRules, preview};
use crate::room::Roster;

/// Every game in a line. No game file is compiled for it.
pub(crate) fn game_titles(Offerings { registry, .. }: &Offerings) -> Vec<GameTitle> {
    let title = |name: &str| match registry.info(name) {
        Ok(info) => GameTitle {
            name: info.name,
            description: info.description,
            seats: info.seats,
            secrets: info.has_secrets,
        },
        // Its card says what is wrong with it.
        Err(_) => GameTitle { name: name.to_owned(), ..GameTitle::default() },
    };
    blocking(|| registry.names().map(title).collect())
}

/// The cards of all the games, but for those whose files are broken just now.
pub(crate) fn game_cards(offerings: &Offerings) -> Vec<GameCard> {
    let card = |name| game_card(offerings, name).inspect_err(|error| log::warn!("{error}")).ok();
    offerings.registry.names().filter_map(card).collect()
}

/// What the game of this spec is like.
pub(crate) fn game_card(offerings: &Offerings, spec: &str) -> Result<GameCard> {
    blocking(|| catch_failure(|| card_of(offerings, spec)))
}

impl Match {
    pub(crate) fn rules(&self) -> MatchRules {
        let rules = self.game.rules_page().map(str::to_owned);
        let formats =
            if self.outdated.is_some() { vec!["jsonl"] } else { record::formats(&self.game) };
        MatchRules { rules, formats }
    }
}

fn card_of(offerings: &Offerings, spec: &str) -> Result<GameCard> {
    let game = start_game(&offerings.registry, spec, None)?;
    let info = offerings.registry.info(game.name())?;
    Ok(GameCard {
        name: info.name,
        description: info.description,
        rules: game.rules_page().map(str::to_owned),
        seats: report::seats(&game, &Roster::new(Vec::new(), None)),
        parameters: GameParameter::offered(&info.parameters),
        players: offerings.names(game.name()).map(str::to_owned).collect(),
        formats: record::formats(&game),
        preview: preview(&game),
    })
}
