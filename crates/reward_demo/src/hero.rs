//! Reads the hero's holdings from the plugin, and puts rewards into the player's words.

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use reward_plugin::{
    LooterView,
    core::{Catalog, Effect, Holdings, Outcome, Piece, Request, Stat, StatKind},
    prelude::*,
};

use crate::{
    deck::CardWork,
    fight::{Card, Powers, card_face},
    run::Ended,
    ui::{choice::Choice, theme},
};

/// The hero's looter id, which names its account in the profile.
pub const ID: &str = "hero";

/// The one looter, or after the run what it last held. A system that takes this waits for a looter.
#[derive(SystemParam)]
pub struct Hero<'w, 's> {
    looter: Single<'w, 's, Held, With<Looter>>,
    ended: Option<Res<'w, Ended>>,
    pub rewards: Rewards<'w, 's>,
    pub tables: Res<'w, Tables>,
}

#[derive(QueryData)]
pub struct Held {
    entity: Entity,
    health: &'static Health,
    wallet: &'static Wallet,
    experience: &'static Experience,
    stats: &'static Stats,
    inventory: &'static Inventory,
    curios: &'static Curios,
    history: &'static History,
}

impl Hero<'_, '_> {
    pub fn entity(&self) -> Entity {
        self.looter.entity
    }

    pub fn view(&self) -> Option<LooterView<'_>> {
        self.rewards.of(self.entity())
    }

    fn last(&self) -> Option<&Holdings> {
        self.ended.as_ref().map(|ended| &ended.0.holdings)
    }

    fn vitals(&self) -> &Health {
        self.last()
            .and_then(|last| last.health.as_ref())
            .unwrap_or(self.looter.health)
    }

    pub fn health(&self) -> i32 {
        whole(self.vitals().current())
    }

    pub fn max_health(&self) -> i32 {
        whole(self.vitals().max())
    }

    pub fn wallet(&self) -> &Wallet {
        self.last().map_or(self.looter.wallet, |last| &last.wallet)
    }

    pub fn experience(&self) -> &Experience {
        self.last()
            .map_or(self.looter.experience, |last| &last.experience)
    }

    pub fn stats(&self) -> &Stats {
        self.last().map_or(self.looter.stats, |last| &last.stats)
    }

    pub fn inventory(&self) -> &Inventory {
        self.last()
            .map_or(self.looter.inventory, |last| &last.inventory)
    }

    pub fn curios(&self) -> &Curios {
        self.last().map_or(self.looter.curios, |last| &last.curios)
    }

    pub fn history(&self) -> &History {
        self.last()
            .map_or(self.looter.history, |last| &last.history)
    }

    pub fn catalog(&self) -> &Catalog {
        self.tables.catalog()
    }

    pub fn stat(&self, id: impl Into<Id>) -> i32 {
        self.stats().get(id).clamp(-LARGEST, LARGEST) as i32
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.view().is_some_and(|view| view.context().is_on(flag))
    }

    /// What the plugin would answer to the hero's request. Asking changes nothing.
    pub fn preview(&self, request: &Request) -> Vec<Outcome> {
        let (Some(peek), Some(view)) = (self.rewards.peek(), self.view()) else {
            return Vec::new();
        };
        peek.preview(Some(view.holder()), request, &Vars::new())
    }

    /// How much of a reward would fit, as of a heal near full health.
    fn would_get(&self, reward: &Reward) -> Option<i64> {
        let (reward, source) = (reward.clone(), Source::Game);
        match self.preview(&Request::Grant { reward, source }).first()? {
            Outcome::Granted { reward, .. } => Some(reward.amount()),
            _ => None,
        }
    }

    pub fn powers(&self) -> Powers {
        Powers {
            attack: self.stat("attack"),
            magic_attack: self.stat("magic_attack"),
            armor: self.stat("armor"),
            max_mana: self.stat("max_mana"),
            opening_actions: self.stat("ap"),
            crit_chance: self.stat("crit_chance"),
            crit_damage: self.stat("crit_damage"),
            spikes: self.stat("spikes") + if self.has_flag("thorns") { THORNS } else { 0 },
            ward: self.stat("ward"),
            venom: self.stat("venom"),
            ambush: self.stat("ambush"),
            big_hand: self.has_flag("big_hand"),
        }
    }

    /// A reward as a card face: its name, and what it does.
    pub fn describe(&self, reward: &Reward) -> Choice {
        let catalog = self.catalog();
        let about = catalog
            .label(reward.subject())
            .map(|label| label.about.clone());
        let mut face = Choice {
            note: about.unwrap_or_default(),
            ..Choice::new(icon(reward), name(reward, catalog))
        };
        let lines = |effects: &[Effect]| {
            effects
                .iter()
                .flat_map(|effect| self.effect_lines(effect))
                .collect()
        };
        match *reward {
            Reward::Item { id, .. } => {
                let info = catalog.items.get(id);
                if let Some(card) = Card::new(id.as_str()) {
                    face = Choice {
                        note: face.note,
                        ..card_face(&card, &self.powers())
                    };
                } else if let Some(info) = info {
                    face.lines = lines(&info.effects);
                    face.lines
                        .extend(info.kept.then(|| "Kept between runs".to_owned()));
                    face.accent = theme::ORANGE;
                }
            }
            Reward::Offer {
                table: Some(table), ..
            } => face = self.giver(table).unwrap_or(face),
            Reward::Curio { id, .. } => {
                face.lines = catalog
                    .curios
                    .get(id)
                    .map_or_else(Vec::new, |info| lines(&info.effects));
                if face.lines.is_empty() {
                    face.lines.push(std::mem::take(&mut face.note));
                }
                face.accent = theme::PURPLE;
            }
            Reward::Custom { .. } if let Some(work) = CardWork::of(reward) => {
                face.title = work.title().into();
                face.note = "You choose which.".into();
            }
            Reward::Custom { .. } if let Some(initial) = face.title.get_mut(..1) => {
                initial.make_ascii_uppercase();
            }
            _ => {}
        }
        face
    }

    /// Whether a stat counts in percentage points.
    pub fn is_ratio(&self, stat: impl Into<Id>) -> bool {
        self.stats().stat(stat.into()).map(Stat::kind) == Some(StatKind::Ratio)
    }

    fn effect_lines(&self, effect: &Effect) -> impl Iterator<Item = String> {
        let flat = match self.is_ratio(effect.stat) {
            true => Reward::stat_percent(effect.stat, effect.flat),
            false => Reward::stat(effect.stat, effect.flat),
        };
        [flat, Reward::stat_percent(effect.stat, effect.percent)]
            .into_iter()
            .filter(|part| part.amount() != 0)
            .map(|part| name(&part, self.catalog()))
    }

    /// The face of an offer whose table has the id of a god or of a door's reward.
    pub fn giver(&self, table: Id) -> Option<Choice> {
        let doors = self.tables.doors()?;
        let (title, label) = match (doors.patrons.get(table), doors.rewards.get(table)) {
            (Some(god), _) => (format!("Boon of {}", god.label.name), &god.label),
            (None, Some(reward)) => (reward.label.name.clone(), &reward.label),
            (None, None) => return None,
        };
        Some(Choice {
            note: label.about.clone(),
            accent: theme::PURPLE,
            ..Choice::new(table.as_str(), title)
        })
    }

    /// What a reward would change, as "from 2 to 3".
    pub fn change(&self, reward: &Reward) -> Option<String> {
        let (before, after) = match *reward {
            Reward::Stat { id, amount, .. } => {
                let mut stats = self.stats().clone();
                stats.add(
                    id,
                    reward_plugin::core::Modifier::flat(amount, Source::Game),
                );
                (self.stats().get(id), stats.get(id))
            }
            Reward::StatPercent { id, percent, .. } => {
                let mut stats = self.stats().clone();
                stats.add(
                    id,
                    reward_plugin::core::Modifier::percent(percent, Source::Game),
                );
                (self.stats().get(id), stats.get(id))
            }
            Reward::Currency { id, amount, .. } => {
                let held = self.wallet().get(id);
                (held as i64, held.saturating_add(amount) as i64)
            }
            Reward::Curio { id, ranks, .. } if self.curios().rank(id) > 0 => {
                let rank = self.curios().rank(id);
                return Some(format!(
                    "From rank {rank} to {}",
                    rank.saturating_add(ranks)
                ));
            }
            Reward::Heal { .. } | Reward::HealPercent { .. } => {
                let health = i64::from(self.health());
                (health, health.saturating_add(self.would_get(reward)?))
            }
            _ => return None,
        };
        Some(if before == after {
            format!("Stays at {before}")
        } else {
            format!("From {before} to {after}")
        })
    }
}

/// What the `thorns` flag does to an attacker.
const THORNS: i32 = 2;

/// Fights count in `i32`, and multiply; a table can give far more than that.
const LARGEST: i64 = 30_000;

fn whole(points: u64) -> i32 {
    points.min(LARGEST as u64) as i32
}

/// The name that the tables give a currency, stat, item or curio.
pub fn label(reward: &Reward, catalog: &Catalog) -> String {
    match catalog.label(reward.subject()) {
        Some(label) => label.name.clone(),
        None => reward.id().map_or("", Id::as_str).replace('_', " "),
    }
}

/// A reward in a few words, with its amount.
pub fn name(reward: &Reward, catalog: &Catalog) -> String {
    let (label, amount) = (label(reward, catalog), reward.amount());
    match reward.kind() {
        // The tables name currencies in the plural.
        RewardKind::Currency if amount == 1 => {
            format!("1 {}", label.to_lowercase().trim_end_matches('s'))
        }
        RewardKind::Currency => format!("{amount} {}", label.to_lowercase()),
        RewardKind::Stat => format!("{amount:+} {}", label.to_lowercase()),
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

/// What something costs, and what it did before a sale.
pub fn price(currency: Id, price: u64, full_price: u64, catalog: &Catalog) -> String {
    let cost = name(&Reward::currency(currency, price), catalog);
    match price {
        0 => "Free".into(),
        _ if price < full_price => format!("Sale: {cost}, was {full_price}"),
        _ => cost,
    }
}

/// Why a request was refused, in the player's words where the player can cause it.
pub fn excuse(refusal: &Refusal) -> String {
    match refusal {
        Refusal::FullHealth => "Your health is full".into(),
        Refusal::AlreadyPaid => "Nothing is left".into(),
        Refusal::CannotAfford { .. } => "You cannot afford that".into(),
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
