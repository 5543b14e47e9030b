//! Loot tables with exact odds and replayable rolls, and the reward rules that are built on them.
//!
//! This crate has no engine in it. A Bevy game uses `reward_plugin`, whose documentation is the
//! guide; use this one for tools, servers and simulations.
//!
//! ```
//! use reward_core::{Context, Roll, Stream, Tables};
//!
//! let tables = Tables::from_ron(r#"(version: 1, loot: {"goblin": Currency("gold", (min: 2, max: 5))})"#)?;
//! let mut roll = Roll::new();
//! tables.loot().roll("goblin", &Context::new(), &mut Stream::new(7), &mut roll)?;
//! assert!((2..=5).contains(&roll.drops()[0].amount()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Tables`] reads and checks a set of files, [`Loot`] rolls its tables, and [`Session`] serves a
//! game's [`Request`]s by the rules.

// From the ground up. No import runs back up this list.
mod words;

mod reading;

mod holdings;

mod loot;

mod rules;

mod tables;

mod session;

mod balance;

/// Doors that show the reward behind them, for a game that is played room by room.
pub mod door {
    pub use crate::{
        holdings::bounty::Bounty,
        rules::door::{
            Door, DoorOutcome, DoorRequest,
            odds::DoorOdds,
            route::{Passage, Room, Route},
            section::{
                BagEntry, DoorRewardInfo, DoorRules, PatronInfo, RegionInfo, RoomInfo, StoreInfo,
            },
            steering::{Steering, Tally},
        },
    };
}

pub use self::{
    balance::{Balance, Checkpoint, Metric, Spread, scenario::Scenario},
    holdings::{
        catalog::{
            Catalog, CurioCategory, CurioInfo, CurrencyInfo, Effect, ItemInfo, Label, Listing,
            StatInfo,
        },
        contract_slots::ContractRules,
        counts::Counts,
        experience::Experience,
        health::Health,
        history::History,
        holder::{Holder, HolderMut, Holdings},
        possessions::{Curios, Inventory, Wallet},
        profile::{Account, Profile},
        stats::{Life, Modifier, Stat, StatKind, Stats},
        wardrobe::Wardrobe,
    },
    loot::{
        context::Context,
        gear::{AffixInfo, GearRules, GearSlotInfo, RarityInfo, ReforgeQuote, chances::AffixOdds},
        inputs::Inputs,
        node::{Loot, PityInfo},
        odds::{
            DropOdds, DropSource, Interval, Intervals, Odds, PityOdds,
            affixes::DroppedAffix,
            budget::ODDS_STATES,
            distribution::{Distribution, Total},
            sample::Sample,
        },
        outline::OutlineRow,
        pity::{PityRule, PityScope},
        roll::Roll,
        trace::{Exclusion, LeftOut, Step, Trace},
        weights::Weights,
    },
    reading::syntax::read_ron,
    rules::{
        achievement::AchievementInfo,
        adventure::Adventure,
        building::{BuildingInfo, Role},
        depth::{Depth, Figures, Tier},
        desk::Site,
        kill::{Kill, MonsterInfo},
        level::Levels,
        milestone::MilestoneInfo,
        offer::{Choice, Offer, OfferRules},
        outcome::Outcome,
        pickup::Pickup,
        quest::{QuestInfo, QuestKind, QuestProgress},
        service::{Quote, ServiceInfo, ServiceOption},
        shop::{ShopInfo, Ware},
        token::{
            Token, TokenCell, TokenPool,
            odds::{OfferOdds, TokenOdds},
            section::TokenRules,
        },
    },
    session::{
        Session, Settings, Workspace, lifecycle::Summary, peek::Peek, request::Request, run::Run,
    },
    tables::{Tables, preset::Preset, reader::TableReader},
    words::{
        diagnostic::{Diagnostic, Diagnostics, Place, Severity},
        id::{Escaped, Id},
        key::RollKey,
        limit,
        piece::{Affix, Piece, PieceId},
        progress::Progress,
        refusal::Refusal,
        reward::{Reward, RewardKind, Subject},
        source::Source,
        stream::{Domain, Stream},
        vars::Vars,
    },
};
