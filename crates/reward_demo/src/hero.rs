//! Reads the hero's holdings from the plugin.

mod face;
mod words;

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use reward_plugin::{
    catalog::Catalog,
    looter::{Health, Holdings},
    prelude::*,
    view::LooterView,
};

pub use self::words::{
    PriceTag, icon, label, name, piece_icon, piece_name, price, refusal_text, unit,
};
use crate::{fight::Powers, run::Ended};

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

#[derive(Clone, Copy)]
pub struct Bag {
    pub used: u64,
    pub slots: u64,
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

    /// `None` if the bag has no limit.
    pub fn bag(&self) -> Option<Bag> {
        let slots = self.catalog().slots()?;
        let used = self.catalog().slots_used(self.view()?.holder());
        Some(Bag { used, slots })
    }

    pub fn has_flag(&self, flag: &str) -> bool {
        self.view().is_some_and(|view| view.context().is_on(flag))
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
}

/// What the `thorns` flag does to an attacker.
const THORNS: i32 = 2;

/// Fights count in `i32`, and multiply; a table can give far more than that.
const LARGEST: i64 = 30_000;

fn whole(points: u64) -> i32 {
    points.min(LARGEST as u64) as i32
}
