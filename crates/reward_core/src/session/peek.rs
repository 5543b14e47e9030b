//! Looking at a run, which changes nothing.

use std::collections::BTreeSet;

use super::{Session, Settings, Workspace, request::Request, run::Run};
use crate::{
    holdings::{
        holder::{Holder, Holdings},
        profile::Profile,
    },
    loot::{context::Context, roll::Roll},
    rules::{
        building::Role,
        desk::Site,
        door::odds::DoorOdds,
        outcome::Outcome,
        service::{Quote, Visit},
        shop::Ware,
        token::{TokenPool, odds::OfferOdds},
    },
    tables::Tables,
    words::{
        id::Id,
        key::RollKey,
        refusal::Refusal,
        stream::{Domain, Stream},
        vars::Vars,
    },
};

const MONSTER_LEVEL: Domain = Domain::new("monster level");

/// A read-only view of a run, for prices, previews and odds.
#[derive(Clone, Copy)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each field is the part with its name")]
pub struct Peek<'a> {
    pub tables: &'a Tables,
    pub run: &'a Run,
    pub pool: &'a TokenPool,
    pub profile: &'a Profile,
}

impl<'a> Peek<'a> {
    /// The view of these parts.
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
        }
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
            profile: Some(self.profile),
            catalog: Some(self.tables.catalog()),
            ..Context::new()
        }
    }

    /// The odds of the token pool's next offer, less what the looter has banished. Tokens in open
    /// offers count as drawn.
    ///
    /// # Errors
    ///
    /// The tables have no `tokens` section.
    pub fn offer_odds(&self, looter: Option<&dyn Holder>) -> Result<OfferOdds, Refusal> {
        let rules = self
            .tables
            .tokens()
            .ok_or(Refusal::MissingSection("tokens"))?;
        let banished = looter.map(|looter| &looter.history().banished);
        Ok(self.pool.odds(rules, banished.unwrap_or(&BTreeSet::new())))
    }

    /// What the context's looter would pay for a ware.
    pub fn price(&self, ware: &Ware, context: &Context) -> u64 {
        ware.price_for(self.tables.shops(), context)
    }

    /// What the context's looter would pay for a service's option, or with `None` its first.
    ///
    /// # Errors
    ///
    /// Why it cannot be used, other than for want of money.
    pub fn quote(
        &self,
        site: Site,
        option: Option<Id>,
        context: &Context,
    ) -> Result<Quote, Refusal> {
        let (services, catalog) = (self.tables.services(), self.tables.catalog());
        let (seed, used) = (self.run.seed, self.run.uses(site.key));
        let visit = Visit {
            services,
            catalog,
            seed,
            site,
            used,
            option,
        };
        visit.plan(self.tables.loot(), context, &mut Roll::new())
    }

    /// What doors to these kinds of room in a region could show, if they were drawn now.
    ///
    /// # Errors
    ///
    /// Why they could not be drawn.
    pub fn door_odds(
        &self,
        region: impl Into<Id>,
        rooms: &[Id],
        context: &Context,
    ) -> Result<DoorOdds, Refusal> {
        let rules = self.tables.require_doors()?;
        DoorOdds::of(rules, &self.run.route, region.into(), rooms, context)
    }

    /// What a building does; `None` if that is up to the game.
    ///
    /// # Errors
    ///
    /// The tables list their buildings, and this is not one of them.
    pub fn role(&self, building: Id) -> Result<Option<Role>, Refusal> {
        match self.tables.buildings() {
            all if all.is_empty() => Ok(None),
            all => Ok(all.require("buildings", "building", building)?.role),
        }
    }

    /// The level of the monster with this key and this entry in the `monsters` section.
    ///
    /// # Errors
    ///
    /// The tables have no such monster.
    pub fn monster_level(&self, kind: Id, key: RollKey, context: &Context) -> Result<u32, Refusal> {
        let monster = self
            .tables
            .monsters()
            .require("monsters", "monster", kind)?;
        let mut stream = Stream::keyed(self.run.seed, MONSTER_LEVEL, key, None, 0);
        Ok(u32::try_from(monster.level.draw(context, &mut stream).max(1)).unwrap_or(u32::MAX))
    }

    /// What a request would lead to if it were served now, with traces. It is served on a copy of
    /// the run, so ask when something has changed rather than in every frame.
    pub fn preview(
        &self,
        looter: Option<&dyn Holder>,
        request: &Request,
        vars: &Vars,
    ) -> Vec<Outcome> {
        let (mut run, mut pool, mut profile) =
            (self.run.clone(), self.pool.clone(), self.profile.clone());
        let mut workspace = Workspace::new(Settings {
            traces: true,
            ..Settings::default()
        });
        let mut session = Session::new(
            self.tables,
            &mut run,
            &mut pool,
            &mut profile,
            &mut workspace,
        );
        let mut looter = looter.map(Holdings::of);
        _ = session.serve(looter.as_mut().map(|looter| looter as _), request, vars);
        session.outcomes().collect()
    }
}
