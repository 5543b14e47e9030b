//! The `buildings` section, which says whether a building that a table drops is a chest, a shop, a
//! service or a monster.

use serde::Deserialize;

use crate::{
    holdings::catalog::Label,
    reading::{
        checker::{Checker, Noun},
        spanned::{Name, Raw},
    },
    words::id::Id,
};

pub(crate) const MONSTER: Noun = Noun("monster");
pub(crate) const SERVICE: Noun = Noun("service");
pub(crate) const SHOP: Noun = Noun("shop");

#[derive(Default, Deserialize)]
#[serde(rename = "Building", default, deny_unknown_fields)]
pub(crate) struct WrittenBuilding {
    name: Option<String>,
    about: Option<String>,
    is: Option<WrittenRole>,
    pub(super) data: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "Role")]
enum WrittenRole {
    Chest(Name),
    Shop(Name),
    Service(Name),
    Monster(Name),
}

/// What a building does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BuildingRole {
    /// It is a chest, filled from this table.
    Chest(Id),
    /// It is this entry of the `shops` section.
    Shop(Id),
    /// It is this entry of the `services` section.
    Service(Id),
    /// It is this entry of the `monsters` section.
    Monster(Id),
}

/// An entry of the `buildings` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BuildingInfo {
    /// Its name and description.
    pub label: Label,
    /// What it does; `None` if that is up to the game.
    pub role: Option<BuildingRole>,
}

impl WrittenBuilding {
    pub(crate) fn read(&self, check: &mut Checker, id: Id) -> BuildingInfo {
        let role = self.is.as_ref().map(|role| match *role {
            WrittenRole::Chest(table) => BuildingRole::Chest(check.refer(Noun::TABLE, table)),
            WrittenRole::Shop(shop) => BuildingRole::Shop(check.refer(SHOP, shop)),
            WrittenRole::Service(service) => BuildingRole::Service(check.refer(SERVICE, service)),
            WrittenRole::Monster(monster) => BuildingRole::Monster(check.refer(MONSTER, monster)),
        });
        BuildingInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            role,
        }
    }
}
