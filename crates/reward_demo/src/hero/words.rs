//! Rewards, prices and refusals as the player reads them.

use reward_plugin::{
    catalog::Catalog,
    gear::Piece,
    looter::StatKind,
    prelude::*,
    translation::{Argument, Entry, PieceName},
};

use crate::{
    fight::Card,
    language::{Text, t},
};

/// What a reward is, without its amount.
pub fn label(subject: impl Into<Subject>, tables: &Tables) -> Text {
    let subject = subject.into();
    match subject.kind {
        _ if let Some(entry) = Entry::of(subject) => Text::name(entry, tables),
        RewardKind::Gear if let Some(label) = kind_name(subject, tables) => label,
        RewardKind::Exp => t!("reward-label-exp"),
        RewardKind::Heal | RewardKind::HealPercent => t!("reward-label-heal"),
        RewardKind::Offer => t!("reward-offer"),
        _ => Text::plain(subject.name()),
    }
}

fn kind_name(gear: Subject, tables: &Tables) -> Option<Text> {
    let rules = tables.gear()?;
    let parts = rules.name_parts_of_kind(gear.id?)?;
    Some(compose(rules.name_of_kind(gear.id?)?, parts, tables))
}

pub fn piece_name(piece: &Piece, tables: &Tables) -> Text {
    match tables.gear() {
        Some(rules) => compose(piece.name(), rules.name_parts(piece), tables),
        None => Text::plain(piece.name()),
    }
}

/// English shows the `whole` name, as the tables composed it. Another language orders the parts.
fn compose(whole: &str, parts: PieceName, tables: &Tables) -> Text {
    let part = |key: Option<_>| key.map(|key| Text::of(key, tables)).unwrap_or_default();
    t!(
        "gear-name",
        whole = Text::plain(whole),
        prefix = part(parts.prefix),
        rarity = part(parts.rarity),
        noun = part(parts.noun),
        suffix = part(parts.suffix)
    )
}

/// What follows a stat's figure: a ratio counts in percentage points.
pub fn unit(stat: Id, catalog: &Catalog) -> &'static str {
    match catalog.stats.get(stat) {
        Some(info) if info.kind() == StatKind::Ratio => "%",
        _ => "",
    }
}

/// A reward in a few words, with its amount.
pub fn name(reward: &Reward, tables: &Tables) -> Text {
    if let Some(piece) = reward.piece() {
        return piece_name(piece, tables);
    }
    let name = label(reward, tables);
    let amount = reward.amount();
    let change = |unit| Text::plain(format!("{amount:+}{unit}"));
    match *reward {
        Reward::Currency { .. } => t!("reward-currency", amount, name),
        Reward::Stat { id, .. } => t!(
            "reward-stat",
            change = change(unit(id, tables.catalog())),
            name
        ),
        Reward::StatPercent { .. } => t!("reward-stat", change = change("%"), name),
        Reward::Exp { .. } => t!("reward-exp", amount),
        Reward::Heal { .. } => t!("reward-heal", amount),
        Reward::HealPercent { .. } => t!("reward-heal-percent", amount),
        _ if amount > 1 => t!("reward-several", amount, name),
        _ => name,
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
pub fn price(currency: Id, price: u64, tag: PriceTag, tables: &Tables) -> Text {
    let cost = name(&Reward::currency(currency, price), tables);
    match tag {
        _ if price == 0 => t!("price-free"),
        PriceTag::BuyBack => t!("price-buy-back", cost),
        PriceTag::Was(full_price) if price < full_price => {
            t!("price-sale", cost, full_price)
        }
        PriceTag::Was(_) => cost,
    }
}

/// Why a request was refused, in the player's words where the player can cause it.
pub fn refusal_text(refusal: &Refusal, tables: &Tables) -> Text {
    match refusal {
        Refusal::FullHealth => t!("excuse-full-health"),
        Refusal::AlreadyPaid => t!("excuse-already-paid"),
        Refusal::CannotAfford { .. } => t!("excuse-cannot-afford"),
        Refusal::NoEffect => t!("excuse-no-effect"),
        Refusal::Locked { .. } => t!("excuse-locked"),
        Refusal::NoRoom(_) => t!("excuse-no-room"),
        Refusal::NothingElseToShow => t!("excuse-nothing-else"),
        other => t!("refused", reason = reason(other, tables)),
    }
}

/// Any refusal, by its key and arguments. English has the library's own words.
fn reason(refusal: &Refusal, tables: &Tables) -> Text {
    let mut text = t!(
        "refusal",
        key = Text::plain(refusal.key()),
        english = Text::plain(refusal)
    );
    for (name, argument) in refusal.arguments() {
        let value = match argument {
            Argument::Subject(subject) => label(subject, tables),
            Argument::Count(count) => Text::plain(count),
            Argument::Factor(factor) => Text::plain(factor),
            Argument::Id(id) => Text::plain(id),
            Argument::Text(words) => Text::plain(words),
            _ => continue,
        };
        text = text.with(name, &value);
    }
    text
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
