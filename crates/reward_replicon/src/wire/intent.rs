//! All that a client can ask for. None of it grants anything, or sets a variable.

use reward_plugin::{
    gear::{DiscardGear, EquipGear, PieceId, ReforgeGear, SellGear, UnequipGear},
    network::kind_of,
    pickup::DropGoods,
    prelude::*,
    request::RequestKind,
    sharing::{Bid, PlaceBid},
    shop::Sell,
    trade::{CancelTrade, ConfirmTrade, OpenTrade, SetTradeGoods},
};
use serde::{Deserialize, Serialize};

use super::{
    ServerEntity,
    goods::{Goods, IdText},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Intent {
    StockShop(ServerEntity),
    Buy(ServerEntity),
    Sell(ServerEntity, Goods),
    /// `draws` tells the choices that the player saw from those after a reroll.
    Offer {
        offer: ServerEntity,
        draws: u64,
        action: OfferAction,
    },
    OpenChest(ServerEntity),
    Collect(ServerEntity),
    PlaceBid(ServerEntity, Bid),
    OpenTrade(ServerEntity),
    SetTradeGoods(Vec<Goods>),
    ConfirmTrade {
        revision: u64,
    },
    CancelTrade,
    UseService {
        building: ServerEntity,
        option: Option<IdText>,
        target: Option<u64>,
    },
    Gear(PieceId, GearAction),
    /// Where the server has the looter.
    DropGoods(Vec<Goods>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum OfferAction {
    Pick(usize),
    Skip,
    Reroll,
    Banish(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum GearAction {
    Equip,
    Unequip,
    Reforge,
    Sell,
    Discard,
}

impl Intent {
    /// Whether a second of the same, made before the first is answered, could add nothing. A game that
    /// collects what is near sends one in every frame until the pickup is gone.
    pub(crate) fn is_idle_if_repeated(&self) -> bool {
        matches!(
            self,
            Self::Buy(_) | Self::Offer { .. } | Self::OpenChest(_) | Self::Collect(_)
        )
    }
}

/// The requests that have an intent, and that a client may make unless the game denies them.
pub(crate) fn default_kinds() -> [RequestKind; 13] {
    [
        kind_of::<StockShop>(),
        kind_of::<Buy>(),
        kind_of::<Sell>(),
        kind_of::<PickChoice>(),
        kind_of::<SkipOffer>(),
        kind_of::<RerollOffer>(),
        kind_of::<OpenChest>(),
        kind_of::<Collect>(),
        kind_of::<PlaceBid>(),
        kind_of::<OpenTrade>(),
        kind_of::<SetTradeGoods>(),
        kind_of::<ConfirmTrade>(),
        kind_of::<CancelTrade>(),
    ]
}

/// The requests that have an intent, and that a game must allow.
pub(crate) fn optional_kinds() -> [RequestKind; 8] {
    [
        kind_of::<BanishChoice>(),
        kind_of::<UseService>(),
        kind_of::<DropGoods>(),
        kind_of::<EquipGear>(),
        kind_of::<UnequipGear>(),
        kind_of::<ReforgeGear>(),
        kind_of::<SellGear>(),
        kind_of::<DiscardGear>(),
    ]
}
