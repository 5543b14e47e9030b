#![doc = include_str!("guide.md")]

mod adventure;
mod building;
mod chest;
pub mod contracts;
pub mod depth;
pub mod door;
mod fight;
pub mod gear;
mod grant;
mod key;
mod ledger;
mod looter;
pub mod milestones;
mod monster;
mod odds;
mod offer;
mod outcome;
mod pickup;
mod plugin;
pub mod quests;
mod queue;
mod request;
mod rewards;
mod roll;
mod run;
mod save;
mod service;
mod shop;
mod site;
mod tables;

/// The engine-free rules under the plugin, with every type that the tables hold.
pub use reward_core as core;
pub use reward_core::{
    Choice, Context, Curios, Diagnostics, Distribution, DropOdds, DropSource, Experience, Health,
    History, Id, Inventory, Life, Modifier, Odds, Offer, OfferOdds, Outcome, Pickup, Preset,
    Profile, Quote, Refusal, Reward, RewardKind, RollKey, Run, Settings as RewardSettings, Source,
    Stats, Subject, Summary, Tables, TokenPool, Trace, Vars, Wallet, Ware,
};

#[cfg(feature = "save_files")]
pub use self::save::folder::{SaveError, SaveFolder};
pub use self::{
    adventure::{Achieve, Achieved, ClearFloor, FloorCleared},
    building::Building,
    chest::{Chest, ChestOpened, FillChest, OpenChest, Opened},
    fight::{FightBegan, FightEnded, LeveledUp},
    grant::{Grant, Granted, Spend, Spent},
    ledger::{Ledger, LedgerEntry, LedgerEvent},
    looter::Looter,
    monster::{ChestDropped, Defeated, ExpMult, GoldMult, KillSettled, Monster, StoredChest},
    offer::{
        Banish, CurrentOffer, OfferClosed, OfferEmpty, OfferOpened, OfferedTo, OpenOffer, Pick,
        Reroll, Skip,
    },
    outcome::Refused,
    pickup::{Collect, PickupCollected, PickupDropped},
    plugin::{RewardPlugin, RewardSystems},
    request::{DebugRequest, RewardRequest},
    rewards::{LooterView, Rewards},
    roll::{RollTable, Rolled, SetVars},
    run::{EndRun, RunEnded, RunStarted, StartRun},
    save::{LoadSave, ProfileSave, RunSave, SaveLoaded},
    service::{Service, ServiceUsed, UseService, UsedUp},
    shop::{Bought, Buy, Shop, ShopStocked, SoldBy, Stock, StockShop},
    tables::{
        RewardState, SwitchTables, TableSource, TableStatus, TablesFailed, TablesLoaded,
        asset::RewardAssets,
    },
};

/// What most games need.
pub mod prelude {
    pub use crate::{
        Achieve, Achieved, Banish, Bought, Building, Buy, Chest, ChestDropped, ChestOpened,
        ClearFloor, Collect, Curios, CurrentOffer, Defeated, EndRun, ExpMult, Experience,
        FightBegan, FightEnded, FillChest, FloorCleared, GoldMult, Grant, Granted, Health, History,
        Id, Inventory, KillSettled, LeveledUp, LoadSave, Looter, Monster, Offer, OfferClosed,
        OfferEmpty, OfferOpened, OfferedTo, OpenChest, OpenOffer, Opened, Pick, Pickup,
        PickupCollected, PickupDropped, Preset, Profile, ProfileSave, Refusal, Refused, Reroll,
        Reward, RewardKind, RewardPlugin, RewardRequest, RewardState, RewardSystems, Rewards,
        RollKey, RollTable, Rolled, Run, RunEnded, RunSave, RunStarted, SaveLoaded, Service,
        ServiceUsed, SetVars, Shop, ShopStocked, Skip, SoldBy, Source, Spend, Spent, StartRun,
        Stats, Stock, StockShop, StoredChest, Subject, SwitchTables, Tables, TablesFailed,
        TablesLoaded, TokenPool, UseService, UsedUp, Vars, Wallet, Ware,
    };
}
