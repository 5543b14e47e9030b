//! What holding a reward does besides changing stats: the `data` of a curio or a stat in the tables.

use bevy::prelude::*;
use reward_plugin::prelude::*;
use serde::Deserialize;

use crate::{abyss, fight, hero::Hero, language::Text};

pub fn plugin(app: &mut App) {
    app.add_observer(pay_for_purchase)
        .add_observer(pay_for_chest);
}

/// The rules that a curio brings with each rank, or a stat with each point.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Perk {
    /// The name of the build that it belongs to.
    pub build: Option<Id>,
    /// For card fights.
    pub cards: Vec<fight::Rule>,
    pub abyss: Vec<abyss::Rule>,
    pub rolls: Vec<Payout>,
}

/// A loot table that is rolled for the hero outside a fight.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Payout {
    on: Occasion,
    table: Id,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
enum Occasion {
    Purchase,
    Chest,
}

impl Perk {
    /// A sentence for each rule of a fight, at this rank.
    pub fn lines(&self, rank: u64) -> Vec<Text> {
        let cards = self.cards.iter().map(|rule| rule.at_rank(rank).text());
        let abyss = self.abyss.iter().map(|rule| rule.at_rank(rank).text());
        cards.chain(abyss).collect()
    }

    pub fn changes_a_rule(&self) -> bool {
        !(self.cards.is_empty() && self.abyss.is_empty() && self.rolls.is_empty())
    }
}

pub fn build_name(build: Id) -> Text {
    Text::written(format_args!("build.{build}.name"), build.as_str())
}

impl Hero<'_, '_> {
    pub fn perk(&self, of: Subject) -> Option<&Perk> {
        self.catalog().data(of)
    }

    /// Each perk that the hero has, with its rank.
    pub fn perks(&self) -> impl Iterator<Item = (&Perk, u64)> {
        let curios = self.curios().iter();
        let curios = curios.map(|(id, rank)| (Subject::curio(id), rank));
        let stats = self.stats().iter();
        let stats = stats.map(|(id, stat)| {
            (
                Subject::new(RewardKind::Stat, id),
                stat.value().max(0).unsigned_abs(),
            )
        });
        curios
            .chain(stats)
            .filter(|(_, rank)| *rank > 0)
            .filter_map(|(subject, rank)| Some((self.perk(subject)?, rank)))
    }

    /// How many of the hero's perks belong to a build.
    pub fn progress_in(&self, build: Id) -> usize {
        self.perks()
            .filter(|(perk, _)| perk.build == Some(build))
            .count()
    }

    pub fn card_rules(&self) -> Vec<fight::Rule> {
        self.perks()
            .flat_map(|(perk, rank)| perk.cards.iter().map(move |rule| rule.at_rank(rank)))
            .collect()
    }

    pub fn abyss_rules(&self) -> Vec<abyss::Rule> {
        self.perks()
            .flat_map(|(perk, rank)| perk.abyss.iter().map(move |rule| rule.at_rank(rank)))
            .collect()
    }
}

fn pay_for_purchase(bought: On<Bought>, hero: Hero, mut commands: Commands) {
    // Otherwise selling and buying back would pay without end.
    if !bought.ware.is_buy_back {
        pay(Occasion::Purchase, &hero, &mut commands);
    }
}

fn pay_for_chest(_: On<ChestOpened>, hero: Hero, mut commands: Commands) {
    pay(Occasion::Chest, &hero, &mut commands);
}

/// A table is rolled once whatever the rank. It can read the rank as `held:ID`.
fn pay(occasion: Occasion, hero: &Hero, commands: &mut Commands) {
    let payouts = hero.perks().flat_map(|(perk, _)| &perk.rolls);
    for payout in payouts.filter(|payout| payout.on == occasion) {
        commands.trigger(RollTable::new(payout.table).granted_to(hero.entity()));
    }
}
