//! Rewards, prices and refusals as the player reads them.

use reward_plugin::{catalog::Catalog, gear::Piece, looter::StatKind, prelude::*};

use crate::fight::Card;

/// The name that the tables give a currency, stat, item or curio.
pub fn label(reward: &Reward, catalog: &Catalog) -> String {
    match catalog.label(reward.subject()) {
        Some(label) => label.name.clone(),
        None => reward.id().map_or("", Id::as_str).replace('_', " "),
    }
}

/// What follows a stat's figure: a ratio counts in percentage points.
pub fn unit(stat: Id, catalog: &Catalog) -> &'static str {
    match catalog.stats.get(stat) {
        Some(info) if info.kind() == StatKind::Ratio => "%",
        _ => "",
    }
}

/// A reward in a few words, with its amount.
pub fn name(reward: &Reward, catalog: &Catalog) -> String {
    let label = label(reward, catalog);
    let amount = reward.amount();
    match reward.kind() {
        // The tables name currencies in the plural.
        RewardKind::Currency if amount == 1 => {
            format!("1 {}", label.to_lowercase().trim_end_matches('s'))
        }
        RewardKind::Currency => format!("{amount} {}", label.to_lowercase()),
        RewardKind::Stat => {
            let unit = reward.id().map_or("", |stat| unit(stat, catalog));
            format!("{amount:+}{unit} {}", label.to_lowercase())
        }
        RewardKind::StatPercent => format!("{amount:+}% {}", label.to_lowercase()),
        RewardKind::Exp => format!("{amount} experience"),
        RewardKind::Heal => format!("Heal {amount}"),
        RewardKind::HealPercent => format!("Heal {amount}%"),
        RewardKind::Offer => "A choice".into(),
        RewardKind::Gear => reward
            .piece()
            .map_or(label, |piece| piece.name().to_owned()),
        _ if amount > 1 => format!("{amount} × {label}"),
        _ => label,
    }
}

/// Why a price is what it is.
#[derive(Clone, Copy)]
pub enum PriceTag {
    /// It was this much before any sale.
    Was(u64),
    /// The hero has sold the ware to this shop.
    BuyBack,
}

impl PriceTag {
    pub fn of(ware: &Ware) -> Self {
        match ware.is_buy_back {
            true => Self::BuyBack,
            false => Self::Was(ware.full_price),
        }
    }
}

/// What something costs, and what it did before a sale.
pub fn price(currency: Id, price: u64, tag: PriceTag, catalog: &Catalog) -> String {
    let cost = name(&Reward::currency(currency, price), catalog);
    match tag {
        _ if price == 0 => "Free".into(),
        PriceTag::BuyBack => format!("Buy back: {cost}"),
        PriceTag::Was(full_price) if price < full_price => {
            format!("Sale: {cost}, was {full_price}")
        }
        PriceTag::Was(_) => cost,
    }
}

/// Why a request was refused, in the player's words where the player can cause it.
pub fn excuse(refusal: &Refusal) -> String {
    match refusal {
        Refusal::FullHealth => "Your health is full".into(),
        Refusal::AlreadyPaid => "Nothing is left".into(),
        Refusal::CannotAfford { .. } => "You cannot afford that".into(),
        Refusal::NoEffect => "Of no use to you now".into(),
        Refusal::Locked { .. } => "Not open to you".into(),
        Refusal::NoRoom(_) => "Your bag is full".into(),
        Refusal::NothingElseToShow => "There is nothing else to show".into(),
        other => format!("Refused: {other}"),
    }
}

/// The sprite of a reward's id if there is one, or else of its kind.
pub fn icon(reward: &Reward) -> &'static str {
    let id = reward.id().map_or("", Id::as_str);
    match (reward.kind(), id) {
        _ if crate::art::exists(id) => id,
        (RewardKind::Item, _) => Card::new(id).map_or("gear", |card| &card.rule().icon),
        (RewardKind::Curio, _) => "relic",
        (RewardKind::Gear, _) => reward.piece().map_or("gear", piece_icon),
        (RewardKind::Currency, _) => "gold",
        (RewardKind::Heal | RewardKind::HealPercent, _) => "heal",
        (RewardKind::Offer, _) => "reward_node",
        (RewardKind::Custom, _) => "card",
        _ => "star",
    }
}

pub fn piece_icon(piece: &Piece) -> &'static str {
    if piece.slot() == "weapon" {
        "weapon_piece"
    } else {
        "armor_piece"
    }
}
