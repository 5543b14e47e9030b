//! Read-only questions about a run: prices, odds and previews.

use super::{
    PairOutcomes, Session,
    request::Request,
    run::Run,
    workspace::{RewardSettings, Workspace},
};
use crate::{
    holdings::{
        holder::{Holder, HolderCopy},
        profile::Profile,
    },
    loot::{context::Context, roll::Roll},
    rules::{
        building::BuildingRole,
        door::{Bounty, DoorOdds},
        outcome::Outcome,
        service::{ServiceQuote, ServiceUse},
        shop::Ware,
        site::Site,
        token::{TokenPool, odds::OfferOdds},
    },
    tables::{Tables, needed},
    words::{
        good::Good,
        id::Id,
        key::RollKey,
        refusal::Refusal,
        reward::Reward,
        stream::{Domain, Stream},
        vars::Vars,
    },
};

const MONSTER_LEVEL: Domain = Domain::new("monster level");

/// A read-only view of a run, for prices, previews and odds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is the part with its name")]
pub struct Peek<'a> {
    pub tables: &'a Tables,
    pub run: &'a Run,
    pub pool: &'a TokenPool,
    pub profile: &'a Profile,
    store_owns: &'a [fn(Good) -> bool],
}

impl<'a> Peek<'a> {
    /// A view that borrows these parts.
    pub fn new(
        tables: &'a Tables,
        run: &'a Run,
        pool: &'a TokenPool,
        profile: &'a Profile,
    ) -> Self {
        Self {
            tables,
            run,
            pool,
            profile,
            store_owns: &[],
        }
    }

    /// The same view, for previews in a game that has these kinds of store.
    #[doc(hidden)]
    #[must_use]
    pub fn with_stores(self, store_owns: &'a [fn(Good) -> bool]) -> Self {
        Self { store_owns, ..self }
    }

    /// The same view with the pool and the profile of the looter with this id, which differ if it is
    /// a [`Player`](super::Player). The questions that take a looter choose these themselves.
    #[must_use]
    pub fn of(self, looter: impl Into<Id>) -> Self {
        let Some(own) = self.run.players.loaded.get(looter.into()) else {
            return self;
        };
        Self {
            pool: own.pool.as_ref().unwrap_or(self.pool),
            profile: &own.profile,
            ..self
        }
    }

    fn of_any(self, looter: Option<&dyn Holder>) -> Self {
        looter.map_or(self, |looter| self.of(looter.id()))
    }

    /// What a roll for this looter, or for none, would read now.
    pub fn context(&self, looter: Option<&'a dyn Holder>) -> Context<'a> {
        Context {
            looter: looter.or(self
                .run
                .nobody
                .as_deref()
                .map(|nobody| nobody as &dyn Holder)),
            shared: Some(&self.run.shared),
            profile: Some(self.of_any(looter).profile),
            catalog: Some(self.tables.catalog()),
            ..Context::new()
        }
    }

    /// The odds of the token pool's next offer, leaving out what the looter has banished and what
    /// would have no effect on it. Tokens in open offers count as drawn.
    ///
    /// # Errors
    ///
    /// The tables have no `tokens` section.
    pub fn offer_odds(&self, looter: Option<&dyn Holder>) -> Result<OfferOdds, Refusal> {
        let rules = needed("tokens", &self.tables.0.tokens)?;
        let catalog = self.tables.catalog();
        Ok((self.of_any(looter).pool).odds(rules, |cell| {
            looter.is_none_or(|it| cell.suits(catalog, it))
        }))
    }

    /// What the context's looter would pay for a ware, beside its other [`costs`](Ware::costs).
    pub fn price(&self, ware: &Ware, context: &Context) -> u64 {
        ware.price_for(self.tables.shops(), context)
    }

    /// What the kind of `shop` with this id would pay the context's looter for `goods`.
    ///
    /// # Errors
    ///
    /// The shop does not buy them. Goods that the looter does not have are not an error.
    pub fn proceeds(
        &self,
        shop: impl Into<Id>,
        goods: &Reward,
        context: &Context,
    ) -> Result<Reward, Refusal> {
        let id = shop.into();
        let shop = self.tables.shops().require("shops", "shop", id)?;
        let price = shop.bid(id, goods, self.tables.loot(), context)?;
        Ok(Reward::currency(shop.currency, price))
    }

    /// What the context's looter would pay for a service's option, or with `None` its first.
    ///
    /// # Errors
    ///
    /// Why the service cannot be used. A price that the looter cannot afford is not an error.
    pub fn quote(
        &self,
        site: Site,
        option: Option<Id>,
        context: &Context,
    ) -> Result<ServiceQuote, Refusal> {
        let service_use = ServiceUse {
            services: self.tables.services(),
            appraiser: self.tables.0.appraiser(self.of_any(context.looter).pool),
            seed: self.run.seed,
            used: self.run.uses(site.key),
            target: None,
            site,
            option,
        };
        service_use.plan(context, &mut Roll::new())
    }

    /// What doors to these kinds of room in a region could show, if they were drawn now.
    ///
    /// # Errors
    ///
    /// Why the doors could not be drawn.
    pub fn door_odds(
        &self,
        region: impl Into<Id>,
        rooms: &[Id],
        context: &Context,
    ) -> Result<DoorOdds, Refusal> {
        let rules = needed("doors", &self.tables.0.doors)?;
        DoorOdds::of(rules, &self.run.route, region.into(), rooms, context)
    }

    /// The bounties that are still to be won under the context's variables, region by region.
    pub fn open_bounties(&self, context: &Context) -> Vec<Bounty> {
        let doors = self.tables.doors();
        doors.map_or_else(Vec::new, |doors| {
            doors.open_bounties(&self.run.route, context)
        })
    }

    /// What a building does; `None` if that is up to the game.
    ///
    /// # Errors
    ///
    /// The tables list their buildings, and `building` is not among them.
    pub fn role(&self, building: impl Into<Id>) -> Result<Option<BuildingRole>, Refusal> {
        let info = self.tables.buildings().allow("building", building.into())?;
        Ok(info.and_then(|info| info.role))
    }

    /// The level of one monster, drawn by its `key` from the entry `kind` of the `monsters`
    /// section.
    ///
    /// # Errors
    ///
    /// The tables have no such monster.
    pub fn monster_level(
        &self,
        kind: impl Into<Id>,
        key: RollKey,
        context: &Context,
    ) -> Result<u32, Refusal> {
        let kind = kind.into();
        let monster = (self.tables.monsters()).require("monsters", "monster", kind)?;
        let mut stream = Stream::keyed(self.run.seed, MONSTER_LEVEL, key, None, 0);
        let level = context.work_out(kind, |scope| monster.level.draw(scope, &mut stream))?;
        Ok(u32::try_from(level.max(1)).unwrap_or(u32::MAX))
    }

    /// What [`Session::serve`] would return now under these settings, with traces. The request is
    /// served on a copy of the run, so ask when something has changed rather than in every frame.
    ///
    /// # Errors
    ///
    /// Why the request would be refused.
    pub fn preview(
        &self,
        settings: &RewardSettings,
        looter: Option<&dyn Holder>,
        request: &Request,
        vars: &Vars,
    ) -> Result<Vec<Outcome>, Refusal> {
        let mut looter = looter.map(HolderCopy::of);
        let looter = looter.as_mut().map(|looter| looter as _);
        self.on_copy(settings, |it| {
            it.serve(looter, request, vars).map(<[_]>::to_vec)
        })
    }

    /// As [`preview`](Self::preview), for [`Session::serve_pair`].
    ///
    /// # Errors
    ///
    /// Why the request would be refused.
    pub fn preview_pair(
        &self,
        settings: &RewardSettings,
        looter: &dyn Holder,
        other: &dyn Holder,
        request: &Request,
    ) -> Result<PairOutcomes, Refusal> {
        let [looter, other] = &mut [looter, other].map(HolderCopy::of);
        self.on_copy(settings, |it| it.serve_pair(looter, other, request))
    }

    fn on_copy<T>(&self, settings: &RewardSettings, work: impl FnOnce(&mut Session) -> T) -> T {
        let run = &mut self.run.clone();
        let pool = &mut self.pool.clone();
        let profile = &mut self.profile.clone();
        let workspace = &mut Workspace::new(settings.clone());
        workspace.settings.traces = true;
        workspace.store_owns = self.store_owns.to_vec();
        work(&mut Session::new(
            self.tables,
            run,
            pool,
            profile,
            workspace,
        ))
    }
}
