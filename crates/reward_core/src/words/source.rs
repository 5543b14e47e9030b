//! Where a reward came from.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::id::Id;

/// Where a reward, a cost or a stat modifier came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[non_exhaustive]
pub enum Source {
    // Saved modifiers are sorted by this order, so variants never change places.
    /// The game asked for it.
    Game,
    /// The game asked for it, and gave this reason.
    Named(Id),
    /// The game had this table rolled.
    Table(Id),
    /// A monster's death.
    Kill,
    /// The chest that a monster left instead of gold.
    MonsterChest,
    /// A level gained.
    LevelUp,
    /// A floor cleared.
    FloorCleared,
    /// A chest filled from this table.
    Chest(Id),
    /// This kind of shop.
    Shop(Id),
    /// This service.
    Service(Id),
    /// An offer from the token pool.
    Token,
    /// An offer from this table.
    Offer(Id),
    /// A door that showed this reward.
    Door(Id),
    /// Holding this item.
    Item(Id),
    /// Gaining or holding this curio.
    Curio(Id),
    /// Earning this achievement.
    Achievement(Id),
    /// Wearing a piece in this slot.
    Gear(Id),
    /// Reforging a piece.
    Reforge,
    /// Selling a piece.
    Sale,
    /// Reaching this milestone.
    Milestone(Id),
    /// Completing this quest.
    Quest(Id),
    /// Signing or releasing a contract.
    Contract,
    /// Skipping floors.
    Depth,
    /// The looter's own death.
    Death,
    /// Selling something to this kind of shop.
    SoldTo(Id),
    /// Buying from this kind of shop what had been sold to one.
    BoughtBack(Id),
    /// A looter put it on the ground.
    Dropped,
    /// A gift to or from the looter with this id.
    Gift(Id),
}

impl Source {
    /// Whether it only moves or converts what a looter had already. Such a grant counts for no
    /// quest and is not [earned](crate::holdings::History::earned), so no round trip adds to those.
    #[inline]
    pub fn is_transfer(self) -> bool {
        matches!(
            self,
            Self::SoldTo(_) | Self::BoughtBack(_) | Self::Dropped | Self::Gift(_)
        )
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Game => f.write_str("the game"),
            Self::Named(id) => write!(f, "{id}"),
            Self::Table(id) => write!(f, "table {id}"),
            Self::Kill => f.write_str("kill"),
            Self::MonsterChest => f.write_str("monster's chest"),
            Self::LevelUp => f.write_str("level-up"),
            Self::FloorCleared => f.write_str("floor cleared"),
            Self::Chest(id) if *id == "chest" => f.write_str("chest"),
            Self::Shop(id) if *id == "shop" => f.write_str("shop"),
            Self::Chest(id) => write!(f, "chest ({id})"),
            Self::Shop(id) => write!(f, "shop ({id})"),
            Self::Service(id) => write!(f, "service ({id})"),
            Self::Token => f.write_str("token"),
            Self::Offer(id) => write!(f, "offer ({id})"),
            Self::Door(id) => write!(f, "door ({id})"),
            Self::Item(id) => write!(f, "item {id}"),
            Self::Curio(id) => write!(f, "curio {id}"),
            Self::Achievement(id) => write!(f, "achievement {id}"),
            Self::Gear(slot) => write!(f, "gear ({slot})"),
            Self::Reforge => f.write_str("reforge"),
            Self::Sale => f.write_str("sale"),
            Self::Milestone(id) => write!(f, "milestone {id}"),
            Self::Quest(id) => write!(f, "quest {id}"),
            Self::Contract => f.write_str("contract"),
            Self::Depth => f.write_str("depth"),
            Self::Death => f.write_str("death"),
            Self::SoldTo(id) => write!(f, "sale ({id})"),
            Self::BoughtBack(id) => write!(f, "buy-back ({id})"),
            Self::Dropped => f.write_str("the ground"),
            Self::Gift(id) => write!(f, "gift ({id})"),
        }
    }
}
