//! A place in the game that keeps state in the run: a chest, a shop or a service.

use serde::{Deserialize, Serialize};

use crate::words::{id::Id, key::RollKey};

/// A chest, shop or service: its key, and its id in the tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Site {
    /// The key that tells this site from others, and seeds its rolls.
    pub key: RollKey,
    /// The chest's table, or the kind of shop or service.
    pub id: Id,
}

impl Site {
    /// The site with this key and this id in the tables.
    pub fn new(key: impl Into<RollKey>, id: impl Into<Id>) -> Self {
        Self {
            key: key.into(),
            id: id.into(),
        }
    }
}
