//! What a game can ask for.

use serde::{Deserialize, Serialize};

use crate::{
    rules::{desk::Site, door::DoorRequest, kill::Kill},
    words::{id::Id, key::RollKey, piece::PieceId, reward::Reward, source::Source, vars::Vars},
};

/// What a game can ask for on behalf of one looter. It holds only ids and keys, so it can be saved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's line tells its fields")]
pub enum Request {
    /// Pay for a monster's death.
    Kill(Kill),
    /// Hold level-ups back from now on.
    BeginFight,
    /// End the fight, and with it the wait for level-ups.
    EndFight,
    /// Grant a reward as it is.
    Grant { reward: Reward, source: Source },
    /// Take all of these currencies, items, curios and experience points, or none.
    Spend { costs: Vec<Reward>, source: Source },
    /// Roll a table, and `grant` its drops or only report them. With a `key` the same roll can be
    /// asked for again; without one, each is new. A roll that is not granted needs no looter.
    Roll {
        table: Id,
        key: Option<RollKey>,
        grant: bool,
    },
    /// Set variables and flags: the looter's, or without a looter the run's.
    SetVars(Vars),
    /// Roll a chest's contents now, to be paid when it is opened.
    FillChest(Site),
    /// Pay a chest, once.
    OpenChest(Site),
    /// Roll a shop's stock, unless it has been, and report what is left.
    StockShop(Site),
    /// Buy the ware in a `slot` of the shop with this key.
    Buy { shop: RollKey, slot: usize },
    /// Use a service's `option`, or with `None` its first.
    UseService { site: Site, option: Option<Id> },
    /// Take a `choice`, counted from 0, of the `offer` with this number.
    Pick { offer: u64, choice: usize },
    /// End an offer without taking anything.
    Skip { offer: u64 },
    /// Pay to have an offer drawn again.
    Reroll { offer: u64 },
    /// Rule a choice's reward out of the looter's offers for the run, and draw another.
    Banish { offer: u64, choice: usize },
    /// Show, reroll or take a door, or settle the room behind it.
    Door(DoorRequest),
    /// Grant the pickup with this number.
    Collect(u64),
    /// Pay for clearing a floor, once.
    ClearFloor(u32),
    /// Earn an achievement, once for the profile.
    Achieve(Id),
    /// Put a piece on, in place of any other in its slot.
    Equip(PieceId),
    /// Take a piece off.
    Unequip(PieceId),
    /// Pay to have a piece's affixes rolled again.
    Reforge(PieceId),
    /// Give a piece up for its rarity's `sell` price.
    Sell(PieceId),
    /// Give a piece up for nothing.
    Discard(PieceId),
    /// Raise a `counter` `by` so much, and pay the milestones that it reaches.
    Count { counter: Id, by: u64 },
    /// Raise a `counter` to `value` unless it is higher, and pay the milestones that it reaches.
    Reach { counter: Id, value: u64 },
    /// Begin the day with this number, unless it or a later one has begun.
    BeginDay(u64),
    /// Enter a floor that is open at the looter's level, and pay for any that are passed over.
    EnterFloor(u32),
    /// Take a contract into a free slot.
    Sign(Id),
    /// Give a contract up.
    Release(Id),
    /// End the fight, and take what a death costs. The run goes on until it is ended.
    Die,
}
