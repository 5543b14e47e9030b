#![doc = include_str!("guide.md")]

pub mod achievement;
pub mod adventure;
mod announce;
pub mod building;
pub mod chest;
pub mod contract;
pub mod depth;
mod disabled;
pub mod door;
mod driver;
mod emit;
pub mod exchange;
pub mod gear;
pub mod gift;
pub mod grant;
mod identity;
mod key;
pub mod kill;
pub mod ledger;
pub mod level;
pub mod looter;
pub mod milestone;
mod mirror;
#[doc(hidden)]
pub mod network;
pub mod odds;
pub mod offer;
mod origin;
pub mod pickup;
mod place;
pub mod player;
mod plugin;
pub mod quest;
mod queue;
mod replica;
pub mod request;
pub mod roll;
pub mod run;
pub mod save;
mod scene;
pub mod service;
mod session;
pub mod sharing;
pub mod shop;
mod site;
pub mod store;
mod table_source;
pub mod tables;
pub mod token;
pub mod trade;
pub mod vars;
pub mod view;

/// The engine-free rules under the plugin, for tools and simulations.
pub use reward_core;
pub use reward_core::{
    Id, Prop, Props, Reward, RewardKind, RollKey, Source, Subject, holdings::catalog,
    session::RewardSettings, translation,
};

pub use self::plugin::{RewardPlugin, RewardSystems};
// For the guide's links.
#[cfg(doc)]
use self::{
    ledger::Ledger,
    looter::Health,
    offer::Choice,
    prelude::*,
    tables::{RewardAssets, TableStatus},
};

/// What most games need. It leaves out [`Health`], since most games have their own.
pub mod prelude {
    pub use crate::{
        Id, Reward, RewardKind, RewardPlugin, RewardSystems, RollKey, Source, Subject,
        achievement::{Achieve, Achieved},
        adventure::{ClearFloor, FloorCleared},
        building::Building,
        chest::{Chest, ChestOpened, FillChest, OpenChest, Opened},
        grant::{Grant, Granted, Spend, Spent},
        kill::{ChestDropped, Defeated, ExpMult, GoldMult, KillSettled, Monster, StoredChest},
        level::{FightBegan, FightEnded, LeveledUp},
        looter::{Curios, Experience, History, Inventory, Looter, Stats, Wallet},
        offer::{
            BanishChoice, CurrentOffer, Offer, OfferClosed, OfferEmpty, OfferOpened, OfferedTo,
            OpenOffer, PickChoice, RerollOffer, SkipOffer,
        },
        pickup::{Collect, Pickup, PickupCollected, PickupDropped},
        request::{Refusal, Refused, RewardRequest},
        roll::{RollTable, Rolled},
        run::{EndRun, Profile, Run, RunEnded, RunStarted, StartRun},
        save::{LoadSave, ProfileSave, RunSave, SaveLoaded},
        service::{Service, ServiceUsed, UseService, UsedUp},
        shop::{Bought, Buy, RestockShop, Shop, ShopStocked, SoldBy, Stock, StockShop, Ware},
        tables::{Preset, RewardState, SwitchTables, Tables, TablesFailed, TablesLoaded},
        token::TokenPool,
        vars::{SetVars, Vars},
        view::Rewards,
    };
}
