//! The part of a looter's holdings that goes to the profile: what the tables mark `kept`, and quest
//! progress.
//!
//! It moves between a looter and its account as differences, by the `follow` methods, and never by
//! overwriting. So a change that the other side made in the meantime is not lost.

use serde::{Deserialize, Serialize};

use super::{
    catalog::Catalog,
    counts::Counts,
    holder::{Holder, HolderMut},
    prop_stacks::PropStacks,
    quest_log::QuestLog,
    wardrobe::Wardrobe,
};
use crate::words::{id::Id, piece::PieceId, reward::Reward};

/// What an account holds, or what a looter brought from it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Lasting {
    pub(crate) currencies: Counts,
    pub(crate) items: Counts,
    #[cfg_attr(feature = "bevy", reflect(default))]
    pub(crate) props: PropStacks,
    pub(crate) contracts: Counts,
    pub(crate) gear: Wardrobe,
    pub(crate) standing: Standing,
    pub(crate) quests: QuestLog,
}

/// A level, and the points toward the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "bevy", derive(bevy_reflect::Reflect))]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Standing {
    /// One less than the level.
    pub(crate) levels_gained: u32,
    pub(crate) progress: u64,
}

/// Whether the `gear`, `contracts` and `levels` sections say `kept`. Currencies and items say so
/// one by one instead.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct KeptSections {
    pub(crate) gear: bool,
    pub(crate) contracts: bool,
    /// The highest level in the tables, if levels are kept.
    pub(crate) levels: Option<u32>,
}

impl Standing {
    fn of(holder: &dyn Holder) -> Self {
        Self {
            levels_gained: holder.experience().level().saturating_sub(1),
            progress: holder.experience().progress(),
        }
    }

    /// Applies the difference from `before` to `after`. The sum stops at the `last` level, unless
    /// `self` or `after` is past that level already. With `None`, levels are not kept and nothing
    /// changes.
    fn follow(&mut self, before: Self, after: Self, last: Option<u32>) {
        let Some(last) = last else { return };
        let most = (last - 1).max(self.levels_gained).max(after.levels_gained);
        let levels = self.levels_gained.saturating_add(after.levels_gained);
        self.levels_gained = levels.saturating_sub(before.levels_gained).min(most);
        let progress = self.progress.saturating_add(after.progress);
        self.progress = progress.saturating_sub(before.progress);
    }
}

impl Lasting {
    /// Whether it holds anything that version 1 of the save format has no field for.
    pub(crate) fn outgrows_version_1(&self) -> bool {
        !self.props.is_empty() || self.gear.outgrows_version_1()
    }

    /// The part of a looter's holdings that this catalogue keeps between runs.
    pub(crate) fn held_by(holder: &dyn Holder, catalog: &Catalog) -> Self {
        Self::held_with(holder, holder.inventory().gear.clone(), catalog)
    }

    /// As `held_by`, with `gear` in place of all the looter's own.
    pub(crate) fn held_with(holder: &dyn Holder, gear: Wardrobe, catalog: &Catalog) -> Self {
        let all = Self {
            currencies: holder.wallet().0.clone(),
            items: holder.inventory().items.clone(),
            props: holder.inventory().props.clone(),
            contracts: holder.curios().ranks.clone(),
            standing: Standing::of(holder),
            quests: holder.history().quests.clone(),
            gear,
        };
        all.kept(catalog)
    }

    /// A copy with only these pieces of gear, and those that are worn.
    pub(crate) fn excerpt(&self, pieces: &[PieceId]) -> Self {
        Self {
            currencies: self.currencies.clone(),
            items: self.items.clone(),
            props: self.props.clone(),
            contracts: self.contracts.clone(),
            gear: self.gear.excerpt(pieces),
            standing: self.standing,
            quests: self.quests.clone(),
        }
    }

    /// The part that this catalogue keeps between runs. Anything else in an account was banked
    /// under other tables: it stays in the account, and is neither brought into a run nor changed.
    pub(crate) fn kept(mut self, catalog: &Catalog) -> Self {
        let keeps = catalog.keeps;
        let currency = |(id, _): &(Id, u64)| catalog.currencies.get(*id).is_some_and(|it| it.kept);
        let item = |(id, _): &(Id, u64)| catalog.items.get(*id).is_some_and(|it| it.kept);
        let contract = |(id, _): &(Id, u64)| keeps.contracts && catalog.is_contract(*id);
        let items = self.items.iter().filter(item).collect();
        self.props.keep_within(&items);
        Self {
            currencies: self.currencies.iter().filter(currency).collect(),
            items,
            props: self.props,
            contracts: self.contracts.iter().filter(contract).collect(),
            gear: if keeps.gear {
                self.gear
            } else {
                Wardrobe::default()
            },
            standing: keeps.levels.map(|_| self.standing).unwrap_or_default(),
            quests: self.quests,
        }
    }

    /// Applies the difference from `before` to `after` to `self`.
    pub(crate) fn follow(&mut self, before: &Self, after: &Self, catalog: &Catalog) {
        self.currencies
            .follow(&before.currencies, &after.currencies);
        self.items.follow(&before.items, &after.items);
        self.props.follow(&before.props, &after.props, &self.items);
        self.contracts.follow(&before.contracts, &after.contracts);
        self.gear.follow(&before.gear, &after.gear);
        self.standing
            .follow(before.standing, after.standing, catalog.keeps.levels);
        self.quests.follow(&before.quests, &after.quests);
    }

    /// The currencies, items and gear that `self` has beyond those of `before`, as rewards.
    pub(crate) fn gains_since(&self, before: &Self) -> Vec<Reward> {
        let currencies = (self.currencies.iter())
            .map(|(id, n)| Reward::currency(id, n.saturating_sub(before.currencies.get(id))));
        let items = (self.items.iter())
            .map(|(id, n)| Reward::item(id, n.saturating_sub(before.items.get(id))));
        let gear = (self.gear.pieces()).filter(|piece| before.gear.get(piece.id()).is_none());
        currencies
            .chain(items)
            .chain(gear.cloned().map(Reward::gear))
            .filter(|gain| gain.amount() > 0)
            .collect()
    }
}

impl Catalog {
    /// Applies to a looter's holdings the change in its account from `before` to `after`. Call
    /// `adopt` afterwards, to give newly brought things their effects.
    pub(crate) fn bring(&self, to: &mut dyn HolderMut, before: &Lasting, after: &Lasting) {
        let wallet = &mut to.wallet_mut().0;
        wallet.follow(&before.currencies, &after.currencies);
        let inventory = to.inventory_mut();
        inventory.items.follow(&before.items, &after.items);
        (inventory.props).follow(&before.props, &after.props, &inventory.items);
        inventory.gear.follow(&before.gear, &after.gear);
        let ranks = &mut to.curios_mut().ranks;
        ranks.follow(&before.contracts, &after.contracts);
        // A contract that both the looter and its account gained is still held only once.
        for (id, _) in after.contracts.iter() {
            ranks.set(id, ranks.get(id).min(1));
        }
        let quests = &mut to.history_mut().quests;
        quests.follow(&before.quests, &after.quests);
        let mut standing = Standing::of(to);
        standing.follow(before.standing, after.standing, self.keeps.levels);
        let experience = to.experience_mut();
        experience.level = standing.levels_gained.saturating_add(1);
        experience.progress = standing.progress;

        // These items and contracts may be gone, and `adopt` refreshes only what is still held.
        for (id, _) in before.items.iter() {
            self.refresh_item(to, id);
        }
        for (id, _) in before.contracts.iter() {
            self.refresh_curio(to, id);
        }
    }
}
