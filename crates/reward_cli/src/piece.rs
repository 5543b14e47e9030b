//! A piece of gear as JSON.

use reward_core::{
    Id,
    rules::gear::{Affix, Piece},
};
use serde::Serialize;

use crate::output::figures::JsonNumber;

#[derive(Serialize)]
pub struct JsonPiece<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<Id>,
    #[serde(skip_serializing_if = "Option::is_none")]
    item_level: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    implicits: Vec<JsonAffix>,
    affixes: Vec<JsonAffix>,
}

#[derive(Serialize)]
struct JsonAffix {
    id: Id,
    level: u32,
    stat: Id,
    flat: JsonNumber,
    percent: JsonNumber,
}

impl<'a> From<&'a Piece> for JsonPiece<'a> {
    fn from(piece: &'a Piece) -> Self {
        Self {
            name: piece.name(),
            base: piece.base(),
            item_level: piece.item_level(),
            implicits: piece.implicits().iter().map(Into::into).collect(),
            affixes: piece.affixes().iter().map(Into::into).collect(),
        }
    }
}

impl From<&Affix> for JsonAffix {
    fn from(affix: &Affix) -> Self {
        Self {
            id: affix.id,
            level: affix.level,
            stat: affix.stat,
            flat: JsonNumber(affix.exact_flat()),
            percent: JsonNumber(affix.exact_percent()),
        }
    }
}
