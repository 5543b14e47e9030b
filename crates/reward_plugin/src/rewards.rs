//! Questions from a system. Asking changes nothing.

use bevy::{ecs::system::SystemParam, prelude::*};
use reward_core::{
    Context, Holder, Id, Peek, Profile, Quote, Refusal, RollKey, Run, Site, Tables, TokenPool,
    Vars, Ware,
};

use crate::{
    looter::{Holding, HoldingItem},
    service::Service,
    shop::Shop,
};

/// Answers questions about prices and odds, for a tooltip or a bot. Asking changes nothing.
///
/// It reads every looter's holdings, so a system that also changes one of them needs a `ParamSet`.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// fn price_tags(rewards: Rewards, hero: Single<Entity, With<Looter>>, wares: Query<&Ware>) {
///     let Some(hero) = rewards.of(*hero) else { return };
///     for ware in &wares {
///         info!("{} for {} {}", ware.reward, hero.price(ware), ware.currency);
///     }
/// }
/// ```
#[derive(SystemParam)]
pub struct Rewards<'w, 's> {
    tables: Option<Res<'w, Tables>>,
    run: Res<'w, Run>,
    pool: Res<'w, TokenPool>,
    profile: Res<'w, Profile>,
    looters: Query<'w, 's, Holding>,
    sites: Query<
        'w,
        's,
        (
            &'static RollKey,
            Option<&'static Service>,
            Option<&'static Vars>,
        ),
        Or<(With<Service>, With<Shop>)>,
    >,
}

impl Rewards<'_, '_> {
    /// The tables, the run, the pool and the profile; `None` until tables have loaded.
    pub fn peek(&self) -> Option<Peek<'_>> {
        Some(Peek::new(
            self.tables.as_ref()?,
            &self.run,
            &self.pool,
            &self.profile,
        ))
    }

    /// One looter as it stands now; `None` if it is no looter, or until tables have loaded.
    pub fn of(&self, looter: Entity) -> Option<LooterView<'_>> {
        Some(LooterView {
            peek: self.peek()?,
            holding: self.looters.get(looter).ok()?,
            sites: self,
        })
    }
}

/// Hides the lifetimes of [`Rewards`] from its views.
trait Sites {
    fn service(&self, entity: Entity) -> Option<(Site, Option<&Vars>)>;
    fn shop_vars(&self, key: RollKey) -> Option<&Vars>;
}

impl Sites for Rewards<'_, '_> {
    fn service(&self, entity: Entity) -> Option<(Site, Option<&Vars>)> {
        let (key, service, vars) = self.sites.get(entity).ok()?;
        Some((Site::new(*key, service?.id), vars))
    }

    fn shop_vars(&self, key: RollKey) -> Option<&Vars> {
        self.sites
            .iter()
            .find_map(|(own, _, vars)| vars.filter(|_| *own == key))
    }
}

/// One looter as it stands now: its luck, its pity, its purse.
pub struct LooterView<'a> {
    pub(crate) peek: Peek<'a>,
    holding: HoldingItem<'a, 'a>,
    sites: &'a dyn Sites,
}

impl LooterView<'_> {
    /// All that it holds.
    pub fn holder(&self) -> &dyn Holder {
        &self.holding
    }

    /// What a roll for it would read, such as its flags and `stat:luck`.
    pub fn context(&self) -> Context<'_> {
        self.peek.context(Some(&self.holding))
    }

    fn context_at<'a>(&'a self, site: Option<&'a Vars>) -> Context<'a> {
        site.map_or(self.context(), |vars| self.context().with_vars(vars))
    }

    /// What it would pay for a ware, with its discounts.
    pub fn price(&self, ware: &Ware) -> u64 {
        self.peek
            .price(ware, &self.context_at(self.sites.shop_vars(ware.shop.key)))
    }

    /// What it would pay for a service's option, or with `None` its first.
    ///
    /// # Errors
    ///
    /// Why it cannot use that, other than for want of money.
    pub fn quote(&self, building: Entity, option: Option<Id>) -> Result<Quote, Refusal> {
        let (site, vars) = self
            .sites
            .service(building)
            .ok_or(Refusal::NotA("Service"))?;
        self.peek.quote(site, option, &self.context_at(vars))
    }
}
