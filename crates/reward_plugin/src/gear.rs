//! Gear: pieces with random affixes, to wear, reforge and sell.
//!
//! The tables' `gear` section lists slots, rarities, affixes, bases and uniques, and the node `Gear(...)` makes a
//! [`Piece`] from them. A piece arrives like any reward, by [`Granted`](crate::grant::Granted), and lies in
//! [`Inventory::gear`](crate::looter::Inventory::gear). It does nothing until [`EquipGear`] puts it on; its stats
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
//! [`ReforgeGear`] charges by rarity, keeps the piece's id, kind and item level, and draws its affixes again
//! from the pool that drops use. [`GearRules::preview_reforge`] gives the price and the very piece that
//! paying will make; neither a reload nor a new run changes it. A game that wants a gamble shows
//! [`GearRules::reforge_odds`] instead.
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
//!     for odds in rules.reforge_odds(piece) {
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
    Affix, AffixInfo, AffixKind, AffixOdds, AffixTier, BaseInfo, GearRules, GearSlotInfo, Piece,
    PieceId, RarityInfo, ReforgeQuote, UniqueInfo, Wardrobe,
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
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{gear::*, prelude::*};
/// fn wear_at_once(granted: On<Granted>, mut commands: Commands) {
///     if let Some(piece) = granted.reward.piece() {
///         commands.trigger(EquipGear::new(granted.looter, piece.id()));
///     }
/// }
/// # let tables = r#"(version: 1, gear: (slots: {"ring": ()}, rarities: {"plain": ()}),
/// #     loot: {"drop": Gear()})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.add_observer(wear_at_once);
/// # world.trigger(RollTable::new("drop").granted_to(hero));
/// # world.flush();
/// # assert!(world.get::<Inventory>(hero).unwrap().gear().equipped("ring").is_some());
/// ```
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
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{gear::*, prelude::*};
/// fn take_off_ring(mut commands: Commands, hero: Single<(Entity, &Inventory)>) {
///     let (hero, inventory) = *hero;
///     if let Some(ring) = inventory.gear().equipped("ring") {
///         commands.trigger(UnequipGear::new(hero, ring.id()));
///     }
/// }
/// # let tables = r#"(version: 1, gear: (slots: {"ring": ()}, rarities: {"plain": ()}),
/// #     loot: {"drop": Gear()})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.trigger(RollTable::new("drop").granted_to(hero));
/// # world.flush();
/// # let ring = world.get::<Inventory>(hero).unwrap().gear().pieces().next().unwrap().id();
/// # world.trigger(EquipGear::new(hero, ring));
/// # world.flush();
/// # world.run_system_cached(take_off_ring).unwrap();
/// # assert!(!world.get::<Inventory>(hero).unwrap().gear().is_equipped(ring));
/// ```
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
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{gear::*, prelude::*};
/// fn reforge_all(mut commands: Commands, hero: Single<(Entity, &Inventory)>) {
///     let (hero, inventory) = *hero;
///     for piece in inventory.gear().pieces() {
///         // A `Reforged` follows, or a `Refused` once the gold runs out.
///         commands.trigger(ReforgeGear::new(hero, piece.id()));
///     }
/// }
/// # let tables = r#"(version: 1, gear: (slots: {"ring": ()}, rarities: {"magic": (affixes: 1,
/// #     reforge: 80)}, affixes: {"luck": (flat: [1])}), loot: {"drop": Gear()})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn((Looter::default(), Wallet::default().with("gold", 100))).id();
/// # world.trigger(RollTable::new("drop").granted_to(hero));
/// # world.flush();
/// # world.run_system_cached(reforge_all).unwrap();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 20);
/// ```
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
/// [`Granted`](crate::grant::Granted). A worn piece is taken off first. If any shop `buys`, a piece
/// that was bought at a discount pays no more than it cost.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{gear::*, prelude::*};
/// fn sell_plain_drops(granted: On<Granted>, mut commands: Commands) {
///     if let Some(piece) = granted.reward.piece()
///         && piece.rarity() == "plain"
///     {
///         commands.trigger(SellGear::new(granted.looter, piece.id()));
///     }
/// }
/// # let tables = r#"(version: 1, gear: (slots: {"ring": ()}, rarities: {"plain": (sell: 2)}),
/// #     loot: {"drop": Gear()})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # world.add_observer(sell_plain_drops);
/// # world.trigger(RollTable::new("drop").granted_to(hero));
/// # world.flush();
/// # assert_eq!(world.get::<Wallet>(hero).unwrap().get("gold"), 2);
/// ```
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

/// Gives a piece up for nothing. A worn piece is taken off first. To hand one over instead, see
/// [`Give`](crate::gift::Give) and [`DropGoods`](crate::pickup::DropGoods).
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{gear::*, prelude::*};
/// fn keep_newest_two(mut commands: Commands, hero: Single<(Entity, &Inventory)>) {
///     let (hero, inventory) = *hero;
///     for piece in inventory.gear().pieces().rev().skip(2) {
///         commands.trigger(DiscardGear::new(hero, piece.id()));
///     }
/// }
/// # let tables = r#"(version: 1, gear: (slots: {"ring": ()}, rarities: {"plain": ()}),
/// #     loot: {"drop": Gear()})"#;
/// # let mut app = App::new();
/// # let world = app.add_plugins(RewardPlugin::from_ron(tables)).world_mut();
/// # let hero = world.spawn(Looter::default()).id();
/// # (0..3).for_each(|_| world.trigger(RollTable::new("drop").granted_to(hero)));
/// # world.flush();
/// # world.run_system_cached(keep_newest_two).unwrap();
/// # assert_eq!(world.get::<Inventory>(hero).unwrap().gear().pieces().len(), 2);
/// ```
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
