//! Adds rewards to a looter's holdings, takes costs out of them, and keeps the stat modifiers of
//! held things and the maximum health in step. Every grant and every spend goes through here.

use super::{
    catalog::{Catalog, Effect},
    health::{Health, MaxHealth},
    holder::{Holder, HolderMut},
    stats::{Lifespan, Modifier},
};
use crate::words::{
    good::Good, id::Id, reward::Reward, rounding::percent_of, source::Source, subject::Subject,
};

impl Catalog {
    /// Adds a reward to the holdings, and returns the part of it that fitted. A reward that changes
    /// no holding, such as a building or a heal for a looter without health, is returned whole.
    ///
    /// It knows nothing of slots, of an item's `max` or of the game's own stores; `room.rs` does.
    pub(crate) fn apply(&self, to: &mut dyn HolderMut, reward: Reward, source: Source) -> Reward {
        match reward {
            Reward::Currency { id, amount } => {
                Reward::currency(id, self.add_currency(to, id, amount, source))
            }
            Reward::Exp { amount } => Reward::exp(to.experience_mut().gain(amount)),
            Reward::Item { id, count, props } => {
                let count = to.inventory_mut().add(id, &props, count);
                self.refresh_item(to, id);
                Reward::Item { id, count, props }
            }
            Reward::Gear { piece } => Reward::gear(to.inventory_mut().gear.add(piece)),
            Reward::Curio { id, ranks } => {
                let ranks = self.has_slot(to, id).map_or(0, |()| ranks);
                let ranks = to
                    .curios_mut()
                    .ranks
                    .add_up_to(id, ranks, self.max_rank(id));
                if to.history().in_fight && self.lasts_one_fight(id) {
                    to.curios_mut().waiting.add(id, ranks);
                }
                self.refresh_curio(to, id);
                Reward::Curio { id, ranks }
            }
            Reward::Heal { .. } | Reward::HealPercent { .. } => {
                match to.health().is_some_and(Health::is_dead) {
                    true => Reward::heal(0),
                    false => self.heal(to, reward),
                }
            }
            Reward::Stat {
                id,
                amount,
                decimals,
            } => {
                to.stats_mut()
                    .add(id, Modifier::flat(amount, source).with_decimals(decimals));
                self.follow_stats(to);
                reward
            }
            Reward::StatPercent {
                id,
                percent,
                decimals,
            } => {
                to.stats_mut().add(
                    id,
                    Modifier::percent(percent, source).with_decimals(decimals),
                );
                self.follow_stats(to);
                reward
            }
            Reward::Building { .. } | Reward::Custom { .. } | Reward::Offer { .. } => reward,
        }
    }

    /// As [`apply`](Self::apply) for a currency. Returns the amount that fitted.
    #[inline]
    pub(crate) fn add_currency(
        &self,
        to: &mut dyn HolderMut,
        id: Id,
        amount: u64,
        source: Source,
    ) -> u64 {
        let most = match self.limits_room {
            true => self.most_held(id),
            false => u64::MAX,
        };
        let amount = to.wallet_mut().0.add_up_to(id, amount, most);
        to.history_mut().earn(id, amount, source);
        amount
    }

    /// As [`apply`](Self::apply) for a heal, but it revives the dead too.
    pub(crate) fn heal(&self, to: &mut dyn HolderMut, heal: Reward) -> Reward {
        let Some(points) = self.heal_points(to, &heal) else {
            return heal;
        };
        Reward::heal(to.health_mut().map_or(0, |health| health.heal(points)))
    }

    /// The points that a heal would give; `None` for another reward, or a looter without health.
    pub(super) fn heal_points(&self, to: &dyn Holder, reward: &Reward) -> Option<u64> {
        let health = to.health()?;
        let points = health.points_of(reward)?;
        let gain = to.stats().get(self.heal_gain).saturating_add(100).max(0);
        Some(percent_of(points, gain.unsigned_abs()).min(health.missing()))
    }

    /// Takes a cost as a `Trial` has returned it. That has taken the part that is in the game's own
    /// stores already.
    pub(crate) fn take(&self, from: &mut dyn HolderMut, cost: &Reward) {
        let is_built_in = from.held_built_in(cost.subject()) > 0;
        match *cost {
            Reward::Currency { id, amount } if is_built_in => from.wallet_mut().0.take(id, amount),
            Reward::Item {
                id,
                count,
                ref props,
            } => {
                if is_built_in {
                    from.inventory_mut().take(id, props, count);
                }
                self.refresh_item(from, id);
            }
            Reward::Curio { id, ranks } => {
                let curios = from.curios_mut();
                curios.ranks.take(id, ranks);
                curios
                    .waiting
                    .set(id, curios.waiting.get(id).min(curios.rank(id)));
                self.refresh_curio(from, id);
            }
            Reward::Exp { amount } => from.experience_mut().lose(amount),
            Reward::Gear { ref piece } => {
                from.inventory_mut().gear.remove(piece.id());
                self.refresh_gear(from);
            }
            _ => {}
        }
    }

    /// Removes the modifiers and curio ranks that lasted for one fight, and activates the ranks
    /// that waited for the next. Returns the curio ranks that were removed.
    pub(crate) fn end_fight(&self, holder: &mut dyn HolderMut) -> Vec<Reward> {
        let is_for_one_fight = |modifier: &Modifier| modifier.life == Lifespan::NextFight;
        if holder.stats().has_any_for_one_fight() {
            holder
                .stats_mut()
                .retain(|modifier| !is_for_one_fight(modifier));
            self.follow_stats(holder);
        }
        let held = holder.curios().iter().map(|(id, _)| id);
        let ending = |id: &Id| self.lasts_one_fight(*id) || holder.curios().waiting.get(*id) > 0;
        let mut gone = Vec::new();
        for id in held.filter(ending).collect::<Vec<_>>() {
            let curios = holder.curios_mut();
            let ranks = curios.active(id);
            curios.ranks.take(id, ranks);
            curios.waiting.set(id, 0);
            self.refresh_curio(holder, id);
            gone.extend((ranks > 0).then_some(Reward::Curio { id, ranks }));
        }
        gone
    }

    fn lasts_one_fight(&self, curio: Id) -> bool {
        self.curios
            .get(curio)
            .is_some_and(|info| info.life == Lifespan::NextFight)
    }

    /// Brings a looter's stat rules, and the effects of what it holds, in line with this catalogue.
    /// A stat, item or curio that the catalogue does not define is left unchanged.
    pub(crate) fn adopt(&self, holder: &mut dyn HolderMut) {
        for (id, info) in self.stats.iter() {
            holder.stats_mut().set_rule(id, info.rule);
        }
        let built_in = holder.inventory().iter().map(|(id, _)| id);
        let stored = (!holder.stores().is_empty()).then(|| self.items.ids());
        let stored = stored.into_iter().flatten();
        let stored = stored.filter(|id| holder.stores().owns(Good::Item(*id)));
        for id in built_in.chain(stored).collect::<Vec<_>>() {
            if let Some(info) = self.items.get(id) {
                let count = holder.held(Subject::item(id));
                set_effects(holder, Source::Item(id), &info.effects, count);
            }
        }
        for (id, _) in holder.curios().iter().collect::<Vec<_>>() {
            if let Some(info) = self.curios.get(id) {
                let ranks = holder.curios().active(id);
                set_effects(holder, Source::Curio(id), &info.effects, ranks);
            }
        }
        self.follow_stats(holder);
        self.refresh_gear(holder);
    }

    pub(crate) fn refresh_item(&self, holder: &mut dyn HolderMut, id: Id) {
        let effects = self.items.get(id).map(|info| &info.effects[..]);
        let count = holder.held(Subject::item(id));
        self.refresh(holder, Source::Item(id), effects, count);
    }

    pub(crate) fn refresh_curio(&self, holder: &mut dyn HolderMut, id: Id) {
        let effects = self.curios.get(id).map(|info| &info.effects[..]);
        let ranks = holder.curios().active(id);
        self.refresh(holder, Source::Curio(id), effects, ranks);
    }

    /// Sets the modifiers from `source` to `held` copies of `effects`. `None` means that the tables
    /// do not define the item or curio, as after a reload: its modifiers then stay until none is
    /// held.
    fn refresh(
        &self,
        holder: &mut dyn HolderMut,
        source: Source,
        effects: Option<&[Effect]>,
        held: u64,
    ) {
        if effects.is_some() || held == 0 {
            set_effects(holder, source, effects.unwrap_or_default(), held);
        }
        self.follow_stats(holder);
    }

    /// Sets maximum health to the value of its stat. Grants do so themselves; call this after the
    /// game has changed the stats directly.
    #[doc(hidden)]
    pub fn follow_stats(&self, holder: &mut dyn HolderMut) {
        let Some(health) = holder.health().cloned() else {
            return;
        };
        // The first time, the maximum that was given to `Health::new` becomes the stat's base,
        // unless the game has set a base itself.
        if !health.follows && health.max() > 0 && !holder.stats().has_own_base(self.max_health) {
            let base = i64::try_from(health.max()).unwrap_or(i64::MAX);
            holder.stats_mut().set_base(self.max_health, base);
        }
        let max = MaxHealth::of(holder.stats().stat(self.max_health));
        if !health.is_following(max)
            && let Some(health) = holder.health_mut()
        {
            health.follow(max);
        }
    }
}

/// Replaces the `Lifespan::Held` modifiers from `source` with `times` copies of `effects`.
pub(crate) fn set_effects(to: &mut dyn HolderMut, source: Source, effects: &[Effect], times: u64) {
    if to.stats().has_held(source) {
        to.stats_mut().remove_held(source);
    }
    for effect in effects.iter().filter(|_| times > 0) {
        let modifier = Modifier {
            flat: effect.flat,
            percent: effect.percent,
            decimals: effect.decimals,
            life: Lifespan::Held,
            source,
        };
        to.stats_mut().add_copies(effect.stat, modifier, times);
    }
}
