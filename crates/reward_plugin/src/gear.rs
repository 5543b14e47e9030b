//! Gear: pieces with random affixes, to wear, reforge and sell.
//!
//! The tables' `gear` section lists slots, rarities and affixes, and the loot node `Gear(...)` makes a
//! [`Piece`] from them. A piece arrives like any reward, by [`Granted`](crate::grant::Granted), and lies in
//! [`Inventory::gear`](crate::looter::Inventory::gear). It does nothing until [`EquipGear`] puts it on; its affixes
//! are then modifiers in the looter's [`Stats`](crate::looter::Stats), and go when it is taken off.
//!
//! ```
//! # use bevy::prelude::*;
//! use reward_plugin::{gear::EquipGear, prelude::*};
//!
//! /// Wears what drops, if its slot is empty.
//! fn dress(granted: On<Granted>, looters: Query<&Inventory>, mut commands: Commands) {
//!     if let Some(piece) = granted.reward.piece()
//!         && let Ok(inventory) = looters.get(granted.looter)
//!         && inventory.gear().equipped(piece.slot()).is_none()
//!     {
//!         commands.trigger(EquipGear::new(granted.looter, piece.id()));
//!     }
//! }
//! ```
//!
//! # Reforging
//!
//! [`ReforgeGear`] charges by rarity, keeps the piece's id, slot and rarity, and draws its affixes again
//! from the pool that drops use. [`GearRules::preview_reforge`] gives the price and the very piece that
//! paying will make; neither a reload nor a new run changes it. A game that wants a gamble shows
//! [`GearRules::affix_odds`] instead.
//!
//! ```
//! # use bevy::prelude::*;
//! # use reward_plugin::prelude::*;
//! fn anvil(tables: Res<Tables>, inventory: Single<&Inventory>) -> Result {
//!     let (Some(rules), Some(piece)) = (tables.gear(), inventory.gear().equipped("weapon")) else {
//!         return Ok(());
//!     };
//!     let quote = rules.preview_reforge(piece)?;
//!     info!("for {}: {}", quote.cost, quote.piece);
//!     for odds in rules.affix_odds(piece.slot(), piece.rarity())? {
//!         info!("{}: {:.1}%", odds.id, odds.chance * 100.0);
//!     }
//!     Ok(())
//! }
//! ```
//!
//! # Between runs
//!
//! With `kept: true`, pieces and what is worn go to the [`Profile`](crate::run::Profile) at
//! [`EndRun`](crate::run::EndRun). Every request here works until the next run starts, and is banked at
//! once: that is a camp.
//!
//! `docs/gear.md` has the section's format, and `cargo run --example gear` shows the whole round.

use bevy::prelude::*;
pub use reward_core::rules::gear::{
    Affix, AffixInfo, AffixOdds, GearRules, GearSlotInfo, Piece, PieceId, RarityInfo, ReforgeQuote,
    Wardrobe,
};
use reward_core::session::Request;

use crate::request::{RewardRequest, lookup::Lookup, receive, resolved::Resolved};

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Equipped>()
        .add_message::<Unequipped>()
        .add_message::<Reforged>()
        .add_observer(receive::<EquipGear>)
        .add_observer(receive::<UnequipGear>)
        .add_observer(receive::<ReforgeGear>)
        .add_observer(receive::<SellGear>)
        .add_observer(receive::<DiscardGear>);
}

/// Puts a piece on, in place of any other in its slot. A piece that is worn already stays so.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct EquipGear {
    /// Who holds the piece.
    pub looter: Entity,
    /// Which piece.
    pub piece: PieceId,
}

impl EquipGear {
    /// Has `looter` wear `piece`.
    pub fn new(looter: Entity, piece: PieceId) -> Self {
        Self { looter, piece }
    }
}

impl RewardRequest for EquipGear {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::equip_gear(self.piece))
    }
}

/// Takes a piece off, if it is worn. It stays in the inventory.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct UnequipGear {
    /// Who holds the piece.
    pub looter: Entity,
    /// Which piece.
    pub piece: PieceId,
}

impl UnequipGear {
    /// Has `looter` take `piece` off.
    pub fn new(looter: Entity, piece: PieceId) -> Self {
        Self { looter, piece }
    }
}

impl RewardRequest for UnequipGear {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::unequip_gear(self.piece))
    }
}

/// Pays its rarity's price to have a piece's affixes drawn again. A worn piece stays on.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct ReforgeGear {
    /// Who holds the piece, and pays.
    pub looter: Entity,
    /// Which piece.
    pub piece: PieceId,
}

impl ReforgeGear {
    /// Has `looter` pay to reforge `piece`.
    pub fn new(looter: Entity, piece: PieceId) -> Self {
        Self { looter, piece }
    }
}

impl RewardRequest for ReforgeGear {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::reforge_gear(self.piece))
    }
}

/// Gives a piece up for its rarity's `sell` price: a [`Spent`](crate::grant::Spent), then a
/// [`Granted`](crate::grant::Granted). A worn piece is taken off first.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct SellGear {
    /// Who holds the piece.
    pub looter: Entity,
    /// Which piece.
    pub piece: PieceId,
}

impl SellGear {
    /// Has `looter` sell `piece`.
    pub fn new(looter: Entity, piece: PieceId) -> Self {
        Self { looter, piece }
    }
}

impl RewardRequest for SellGear {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::sell_gear(self.piece))
    }
}

/// Gives a piece up for nothing. The [`Spent`](crate::grant::Spent) carries it, so that a game can grant it
/// to another looter. A worn piece is taken off first.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub struct DiscardGear {
    /// Who holds the piece.
    pub looter: Entity,
    /// Which piece.
    pub piece: PieceId,
}

impl DiscardGear {
    /// Has `looter` throw `piece` away.
    pub fn new(looter: Entity, piece: PieceId) -> Self {
        Self { looter, piece }
    }
}

impl RewardRequest for DiscardGear {
    fn resolve(&self, _: Lookup) -> Resolved {
        Resolved::new(self.looter, Request::discard_gear(self.piece))
    }
}

/// A piece was put on, and the looter's stats have its affixes.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equipped {
    /// Who wears it.
    #[event_target]
    pub looter: Entity,
    /// The piece.
    pub piece: Piece,
}

/// A piece was taken off: by request, for another, or to be given up.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unequipped {
    /// Who wore it.
    #[event_target]
    pub looter: Entity,
    /// The piece.
    pub piece: Piece,
}

/// A [`ReforgeGear`] was served. Its [`Spent`](crate::grant::Spent) came first.
#[derive(EntityEvent, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reforged {
    /// Who paid.
    #[event_target]
    pub looter: Entity,
    /// The piece as it was.
    pub before: Piece,
    /// The piece as it is, with the same id.
    pub piece: Piece,
}
