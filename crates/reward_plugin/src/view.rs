//! Questions from a system: prices, odds and previews. Asking changes nothing.

use std::any::{Any, TypeId};

use bevy::{
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
};
use reward_core::{
    Id, Refusal, Reward, RollKey, Subject, Tables, Vars,
    holdings::{Holder, Profile},
    rules::{
        Outcome, door::Door, offer::Offer, pickup::Pickup, service::ServiceQuote, shop::Ware,
        token::TokenPool,
    },
    session::{RewardSettings, Run},
};
pub use reward_core::{loot::Context, session::Peek};

use crate::{
    chest::Chest,
    kill::{ExpMult, GoldMult, Monster, StoredChest, life::Life},
    looter::{Holding, HoldingItem, Looter},
    offer::OfferedTo,
    replica::{Replica, ServerView},
    request::{
        RewardRequest,
        lookup::{ComponentSource, Lookup},
    },
    service::Service,
    shop::{Shop, SoldBy},
    store::StoreKinds,
};

/// Answers questions about prices and odds, for a tooltip or a bot. Asking changes nothing.
///
/// It reads the plugin's components and resources, so a system that also changes one of them needs a
/// `ParamSet`. Like any query, it does not see disabled entities; [`RewardRequest::preview`] does.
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
    settings: Res<'w, RewardSettings>,
    stores: Option<Res<'w, StoreKinds>>,
    targets: Query<'w, 's, Target>,
    shops: Query<'w, 's, (&'static RollKey, &'static Vars), With<Shop>>,
}

impl Rewards<'_, '_> {
    /// The tables, the run, the pool and the profile; `None` until tables have loaded.
    pub fn peek(&self) -> Option<Peek<'_>> {
        let peek = Peek::new(self.tables.as_ref()?, &self.run, &self.pool, &self.profile);
        Some(peek.with_stores(StoreKinds::owns(self.stores.as_deref())))
    }

    /// One looter as it stands now; `None` if it is no looter, or until tables have loaded.
    pub fn of(&self, looter: Entity) -> Option<LooterView<'_>> {
        let shared = self.peek()?;
        let holding = self.looters.get(looter).ok()?;
        let targets = Lookup::Query(&self.targets);
        let peek = ServerView::peek_or(targets.server_view(looter), shared, holding.id());
        Some(LooterView {
            peek,
            holding,
            targets,
            shops: &self.shops,
        })
    }

    /// What a request would lead to if it were served now, with traces. Requests that still wait are
    /// not taken into account.
    ///
    /// It is served on a copy of the run, so ask when something has changed rather than in every
    /// frame. If that is a [store](crate::store) of your own, ask after
    /// [`RewardSystems::Refresh`](crate::RewardSystems::Refresh).
    ///
    /// ```
    /// # use bevy::prelude::*;
    /// # use reward_plugin::prelude::*;
    /// fn can_buy(In((ware, hero)): In<(Entity, Entity)>, rewards: Rewards) -> bool {
    ///     rewards.preview(&Buy::new(ware, hero)).is_ok()
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// Why it would be refused.
    pub fn preview(&self, request: &impl RewardRequest) -> Result<Vec<Outcome>, Refusal> {
        let peek = self.peek().ok_or(Refusal::NoTables)?;
        let lookup = Lookup::Query(&self.targets);
        let holding = |looter| self.looters.get(looter).ok();
        let holding_of = |id| self.looters.iter().find(|it| it.id() == id);
        (request.resolve(lookup)).preview(peek, &self.settings, lookup, holding, holding_of)
    }
}

/// Declares [`Target`], and finds its components by type.
macro_rules! target {
    ($($field:ident: $component:ty,)*) => {
        /// Every component that a request's `resolve` may look up.
        ///
        /// [`Rewards`] reads all of these, and Bevy panics on a system that also writes one. So
        /// adding a released component that games write is a breaking change.
        #[derive(QueryData)]
        struct Target {
            $($field: Option<&'static $component>,)*
        }

        impl ComponentSource for Query<'_, '_, Target> {
            fn has_entity(&self, entity: Entity) -> bool {
                self.contains(entity)
            }

            fn component(&self, entity: Entity, type_id: TypeId) -> Option<&dyn Any> {
                let target = self.get(entity).ok()?;
                $(if type_id == TypeId::of::<$component>() {
                    return Some(target.$field?);
                })*
                debug_assert!(false, "a request looks up a component that `Target` lacks");
                None
            }
        }
    };
}

target! {
    key: RollKey,
    vars: Vars,
    monster: Monster,
    life: Life,
    gold_mult: GoldMult,
    exp_mult: ExpMult,
    stored_chest: StoredChest,
    chest: Chest,
    shop: Shop,
    service: Service,
    ware: Ware,
    sold_by: SoldBy,
    offer: Offer,
    offered_to: OfferedTo,
    pickup: Pickup,
    door: Door,
    looter: Looter,
    replica: Replica,
    server_view: ServerView,
}

/// Finds the variables on a shop's entity, which its prices may read. It is a trait so that
/// [`LooterView`] need not name the lifetimes of the query behind it.
trait Shops {
    fn vars(&self, shop: RollKey) -> Option<&Vars>;
}

impl Shops for Query<'_, '_, (&RollKey, &Vars), With<Shop>> {
    fn vars(&self, shop: RollKey) -> Option<&Vars> {
        self.iter()
            .find_map(|(key, vars)| (*key == shop).then_some(vars))
    }
}

/// One looter as it stands now: its holdings, its prices and its odds. [`Rewards::of`] gives it.
pub struct LooterView<'a> {
    pub(crate) peek: Peek<'a>,
    holding: HoldingItem<'a, 'a>,
    targets: Lookup<'a>,
    shops: &'a dyn Shops,
}

impl LooterView<'_> {
    /// All that it holds.
    pub fn holder(&self) -> &dyn Holder {
        &self.holding
    }

    /// The profile that it plays under: its own if it is a [player](crate::player), or else the shared one.
    pub fn profile(&self) -> &Profile {
        self.peek.profile
    }

    /// The token pool that it draws from: its own if it is a [player](crate::player) with one, or else
    /// the shared one.
    pub fn pool(&self) -> &TokenPool {
        self.peek.pool
    }

    /// How much it holds of a currency, an item or a custom reward, wherever the game keeps that.
    pub fn held(&self, subject: impl Into<Subject>) -> u64 {
        self.holding.held(subject.into())
    }

    /// What a roll for it would read, such as its flags and `stat:luck`.
    pub fn context(&self) -> Context<'_> {
        self.peek.context(Some(&self.holding))
    }

    /// The looter's context, overridden by the variables on a shop's or a service's entity.
    fn context_at<'a>(&'a self, site: Option<&'a Vars>) -> Context<'a> {
        site.map_or(self.context(), |vars| self.context().with_vars(vars))
    }

    /// What it would pay for a ware, with its discounts.
    pub fn price(&self, ware: &Ware) -> u64 {
        self.peek
            .price(ware, &self.context_at(self.shops.vars(ware.shop.key)))
    }

    /// What a shop would pay it for `goods`.
    ///
    /// # Errors
    ///
    /// The shop does not buy them. Goods that the looter does not have are not an error.
    pub fn proceeds(&self, shop: Entity, goods: &Reward) -> Result<Reward, Refusal> {
        let site = self.targets.site::<Shop>(shop)?;
        self.peek.proceeds(site.id, goods, &self.context())
    }

    /// What it would pay for a service's option, or with `None` its first.
    ///
    /// # Errors
    ///
    /// Why it cannot use that, other than for want of money.
    pub fn quote(&self, building: Entity, option: Option<Id>) -> Result<ServiceQuote, Refusal> {
        let site = self.targets.site::<Service>(building)?;
        let vars = self.targets.get::<Vars>(building);
        self.peek.quote(site, option, &self.context_at(vars))
    }

    /// What a table would give it, if none of that is left to chance: for showing a quest's prize or
    /// a service's effect beforehand. `None` if its roll draws any random number.
    ///
    /// # Errors
    ///
    /// There is no such table, or its roll would be refused.
    pub fn fixed_drops(&self, table: impl Into<Id>) -> Result<Option<Vec<Reward>>, Refusal> {
        self.peek.tables.loot().fixed_drops(table, &self.context())
    }
}
