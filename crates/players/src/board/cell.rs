//! A cell as JSON.

use counterplay_core::Seat;
use counterplay_core::view::{Cell, Figure};
use serde::Serialize;

use super::zones::variant_name;

/// Fields that say nothing are left out.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct BoardCell {
    /// `disc`, `crowned`, `cross`, `ring`, `dot`, `dash`, `bar`, `glyph`, `number`, `heap`, `die`,
    /// `hiddendie`, `card` or `cardback`.
    #[serde(skip_serializing_if = "Option::is_none")]
    figure: Option<String>,
    /// A glyph's character, the value of a number, heap or die, or a card in a word.
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    marked: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gap: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<BoardCard>,
    /// In a stack, the owners of the pieces under the top one, from the bottom.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    beneath: Vec<usize>,
    /// How many things lie here.
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u32>,
}

/// The face of a card. What it lacks is empty.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct BoardCard {
    rank: String,
    symbol: String,
    name: String,
    tint: String,
}

impl From<Cell> for BoardCell {
    fn from(cell: Cell) -> BoardCell {
        let text = cell.figure.and_then(|figure| match figure {
            Figure::Glyph { symbol, .. } => Some(symbol.to_string()),
            Figure::Number(value) | Figure::Heap(value) => Some(value.to_string()),
            Figure::Die(face) => Some(face.to_string()),
            _ => cell.card.as_ref().map(ToString::to_string),
        });
        BoardCell {
            figure: cell.figure.map(variant_name),
            text,
            owner: cell.owner.map(Seat::index),
            label: cell.label,
            marked: cell.marked.then_some(true),
            gap: cell.gap.then_some(true),
            card: cell.card.map(|card| BoardCard {
                rank: card.rank,
                symbol: String::from_iter(card.symbol),
                name: card.name,
                tint: variant_name(card.tint),
            }),
            beneath: cell.beneath.into_iter().map(Seat::index).collect(),
            count: cell.count,
        }
    }
}
