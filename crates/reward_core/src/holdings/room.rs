//! How much a looter can hold, and what becomes of a reward that does not fit.

use super::{
    catalog::Catalog,
    holder::{Holder, HolderMut},
    store::Store,
    trial::Trial,
};
use crate::words::{
    good::Good,
    props::Props,
    refusal::Refusal,
    reward::Reward,
    source::Source,
    subject::{RewardKind, Subject},
};

/// The parts into which the looter's room has split a reward.
#[derive(Default)]
pub(crate) struct Applied {
    /// What the looter got.
    pub(crate) given: Option<Reward>,
    /// What found no room, and must be kept somewhere.
    pub(crate) rest: Option<Reward>,
    /// What passed the `max` of a currency that does not spill.
    pub(crate) lost: Option<Reward>,
    /// Why the looter's own store took nothing, though it said that it had room.
    pub(crate) fault: Option<Refusal>,
}

impl Catalog {
    /// How many slots a looter has, if the tables have an `inventory` section.
    pub fn slots(&self) -> Option<u64> {
        self.slots
    }

    /// The slots that a looter's items and unworn gear take. What is in a store of the game's own
    /// takes none.
    pub fn slots_used(&self, holder: &dyn Holder) -> u64 {
        let inventory = holder.inventory();
        (inventory.iter())
            .map(|(id, count)| self.slots_for(Subject::item(id), count))
            .fold(inventory.gear().unworn(), u64::saturating_add)
    }

    /// How many of a subject share a slot; `None` for what takes none.
    pub(super) fn stack(&self, subject: Subject) -> Option<u64> {
        match subject.kind {
            RewardKind::Item => Some(self.items.get(subject.id?).map_or(1, |it| it.stack)),
            RewardKind::Gear => Some(1),
            _ => None,
        }
    }

    pub(super) fn slots_for(&self, subject: Subject, count: u64) -> u64 {
        self.stack(subject).map_or(0, |stack| count.div_ceil(stack))
    }

    /// The `max` or the `max_rank` of something.
    pub(crate) fn most(&self, subject: Subject) -> u64 {
        let most = subject.id.and_then(|id| match subject.kind {
            RewardKind::Currency => Some(self.most_held(id)),
            RewardKind::Curio => Some(self.max_rank(id)),
            RewardKind::Item => self.items.get(id)?.max,
            RewardKind::Custom => self.customs.get(id)?.max,
            _ => None,
        });
        most.unwrap_or(u64::MAX)
    }

    /// Refuses an `amount` that would take the looter past the most that it may hold. Unlike room in
    /// a bag, that cannot be made by giving up something else.
    pub(crate) fn check_most(
        &self,
        to: &dyn Holder,
        subject: Subject,
        amount: u64,
    ) -> Result<(), Refusal> {
        self.check_most_from(subject, to.held(subject), amount)?;
        self.check_slot(to, subject, |id| to.curios().has(id))
    }

    pub(super) fn check_most_from(
        &self,
        subject: Subject,
        held: u64,
        amount: u64,
    ) -> Result<(), Refusal> {
        let fits = amount <= self.most(subject).saturating_sub(held);
        match (subject.kind, subject.id) {
            (RewardKind::Currency, Some(id)) if !fits => Err(Refusal::FullWallet(id)),
            (RewardKind::Curio, Some(id)) if !fits => Err(Refusal::HighestRank(id)),
            (RewardKind::Item | RewardKind::Custom, _) if !fits => Err(Refusal::HoldsMost(subject)),
            _ => Ok(()),
        }
    }

    /// Refuses a reward that granting would leave whole where it is, for want of room.
    pub(crate) fn check_some_room(
        &self,
        to: &dyn Holder,
        reward: &Reward,
        source: Source,
    ) -> Result<(), Refusal> {
        let subject = reward.subject();
        match is_held_by_count(to, subject) && self.uncapped(to, reward, source) > 0 {
            true => Trial::new(self, to).add(subject, 1),
            false => Ok(()),
        }
    }

    /// The part of a reward that is not lost to a currency's `max`. Money that a looter had already
    /// never is.
    fn uncapped(&self, to: &dyn Holder, reward: &Reward, source: Source) -> u64 {
        match *reward {
            Reward::Currency { id, amount } if !self.spills(id) && !source.is_transfer() => {
                let held = to.held(reward.subject());
                amount.min(self.most_held(id).saturating_sub(held))
            }
            _ => reward.quantity(),
        }
    }

    /// As [`apply`](Self::apply), for a looter whose room may run out.
    pub(crate) fn apply_within_room(
        &self,
        to: &mut dyn HolderMut,
        reward: Reward,
        source: Source,
    ) -> Applied {
        let subject = reward.subject();
        let mut applied = Applied::default();
        if !is_held_by_count(to, subject) || reward.quantity() == 0 {
            applied.given = Some(self.apply(to, reward, source));
            return applied;
        }
        let uncapped = self.uncapped(to, &reward, source);
        let allowed = uncapped.min(self.most(subject).saturating_sub(to.held(subject)));
        let mut fitting = Trial::new(self, to).room(subject, allowed);
        let stored = Good::of(subject).filter(|good| to.stores().owns(*good));
        if let Some(good) = stored
            && let Err(fault) = self.add_to_store(to, good, reward.props(), fitting, source)
        {
            applied.fault = Some(fault);
            fitting = 0;
        }
        applied.given = match (reward.part(fitting), stored) {
            (Some(part), None) => Some(self.apply(to, part, source)),
            (None, _) if uncapped == 0 => Some(reward.clone().with_amount(0)),
            (part, _) => part,
        };
        applied.rest = reward.part(uncapped - fitting);
        applied.lost = reward.part(reward.quantity() - uncapped);
        applied
    }

    fn add_to_store(
        &self,
        to: &mut dyn HolderMut,
        good: Good,
        props: &Props,
        amount: u64,
        source: Source,
    ) -> Result<(), Refusal> {
        if let Some(stores) = to.stores_mut().filter(|_| amount > 0) {
            stores.add(good, props, amount, self)?;
            match good {
                Good::Currency(id) => to.history_mut().earn(id, amount, source),
                Good::Item(id) => self.refresh_item(to, id),
                Good::Custom(_) => {}
            }
        }
        Ok(())
    }

    /// Moves into the looter's own stores what its wallet and inventory have held for them, as far
    /// as it fits. That is what it was paid while it had no store, as between a despawn and its
    /// return. Returns what was moved.
    pub(crate) fn fill_stores(&self, holder: &mut dyn HolderMut) -> Vec<Reward> {
        let is_stored = |good| holder.stores().owns(good);
        let currencies = (holder.wallet().iter())
            .filter(|(id, _)| is_stored(Good::Currency(*id)))
            .map(|(id, amount)| Reward::currency(id, amount));
        let items = (holder.inventory().iter())
            .filter(|(id, _)| is_stored(Good::Item(*id)))
            .flat_map(|(id, _)| holder.inventory().stacks(id));
        let waiting: Vec<_> = currencies.chain(items).collect();
        let move_to_store = |reward: Reward| {
            let good = Good::of(&reward)?;
            let amount = holder.stores().room(good, reward.quantity(), self);
            let moved = reward.part(amount)?;
            (holder.stores_mut()?.add(good, moved.props(), amount, self)).ok()?;
            match good {
                Good::Currency(id) => holder.wallet_mut().0.take(id, amount),
                _ => holder
                    .inventory_mut()
                    .take(good.id(), moved.props(), amount),
            }
            Some(moved)
        };
        waiting.into_iter().filter_map(move_to_store).collect()
    }

    /// Replaces the looter's copy of one of its own stores, or with `None` removes it. The effects
    /// of items follow what the game has put in or taken out.
    #[doc(hidden)]
    pub fn follow_store<S: Store>(&self, holder: &mut dyn HolderMut, store: Option<&S>) {
        let Some(stores) = holder.stores_mut() else {
            return;
        };
        let new = stores.with(store);
        let old = std::mem::replace(stores, new);
        for &id in &self.items_with_effects {
            let item = Good::Item(id);
            if S::owns(item) && old.count(item) != holder.stores().count(item) {
                self.refresh_item(holder, id);
            }
        }
    }
}

/// Whether the looter keeps a subject in a wallet, an inventory or a store, which can be full.
pub(crate) fn is_held_by_count(holder: &dyn Holder, subject: Subject) -> bool {
    match Good::of(subject) {
        Some(custom @ Good::Custom(_)) => holder.stores().owns(custom),
        Some(_) => true,
        None => subject.kind == RewardKind::Gear,
    }
}
