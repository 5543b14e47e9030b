//! Services: buildings where a looter pays to roll the table of one of several options.
//!
//! The price follows a curve, and the uses of each building can be limited. Quotes and real uses
//! both go through `ServiceUse::plan`, so they agree.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{curve::Curve, outcome::Outcome, rule_context::RuleContext, site::Site};
use crate::{
    holdings::{
        catalog::{Catalog, Label, Listing},
        health::Health,
        holder::Holder,
    },
    loot::{
        compile::Compiler,
        condition::{Condition, WrittenCondition},
        context::Context,
        node::Loot,
        roll::Roll,
        variable::{Scope, Variable},
        written::WrittenNode,
    },
    reading::{
        checker::Noun,
        spanned::{Map, Name, Raw},
    },
    words::{
        id::Id,
        key::{RollKey, as_pairs},
        refusal::Refusal,
        reward::Reward,
        source::Source,
        stream::{Domain, Stream},
        subject::RewardKind,
    },
};

const SERVICE: Domain = Domain::new("service");

#[derive(Deserialize)]
#[serde(rename = "Service", deny_unknown_fields)]
pub(crate) struct WrittenService {
    name: Option<String>,
    about: Option<String>,
    options: Map<WrittenOption>,
    currency: Option<Name>,
    price: Option<Raw>,
    price_by: Option<Name>,
    #[serde(default)]
    per_point: bool,
    free_uses: Option<Raw>,
    uses: Option<Raw>,
}

#[derive(Deserialize)]
#[serde(rename = "ServiceOption", deny_unknown_fields)]
struct WrittenOption {
    name: Option<String>,
    about: Option<String>,
    gives: WrittenNode,
    when: Option<WrittenCondition>,
    price: Option<Raw>,
}

/// An entry of the `services` section.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServiceInfo {
    /// Its name and description.
    pub label: Label,
    /// What a looter can choose there.
    pub options: Listing<ServiceOption>,
    /// What it is paid in.
    pub currency: Id,
    /// How many uses of each such building are free.
    pub free_uses: u64,
    /// How often each such building can be used.
    pub uses: Option<u64>,
    /// Whether the price is for each point healed.
    pub per_point: bool,
    /// The variable that gives the price curve's n. If `None`, n is the looter's paid uses of this
    /// service in the run.
    price_by: Option<Variable>,
}

/// One thing that a service does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServiceOption {
    /// Its name and description.
    pub label: Label,
    /// The table that it pays.
    pub gives: Id,
    when: Option<Condition>,
    price: Curve,
}

impl WrittenService {
    pub(crate) fn read(&self, compiler: &mut Compiler, Name { id, span }: Name) -> ServiceInfo {
        if self.options.0.is_empty() {
            compiler
                .check
                .error(span, format_args!("the service `{id}` has no options"));
        }
        let price = self
            .price
            .map_or(Curve::FREE, |raw| Curve::read(&mut compiler.check, raw));
        let options = compiler.check.pairs(Noun("option"), &self.options).iter();
        let options = options.map(|(name, option)| {
            let table = format_args!("services.{id}.{}", name.id);
            let option = ServiceOption {
                label: Label::new(name.id, option.name.as_deref(), option.about.as_deref()),
                gives: compiler.inline(table, name.span, &option.gives),
                when: Condition::read_if(&mut compiler.check, option.when.as_ref()),
                price: option
                    .price
                    .map_or(price, |raw| Curve::read(&mut compiler.check, raw)),
            };
            (name.id, option)
        });
        let options = options.collect();
        let check = &mut compiler.check;
        let charges =
            self.price.is_some() || self.options.0.iter().any(|(_, it)| it.price.is_some());
        ServiceInfo {
            label: Label::new(id, self.name.as_deref(), self.about.as_deref()),
            currency: check.currency(self.currency, charges.then_some(span)),
            free_uses: self
                .free_uses
                .map_or(0, |raw| check.count("`free_uses`", raw)),
            uses: self.uses.map(|raw| check.count("`uses`", raw)),
            per_point: self.per_point,
            price_by: self.price_by.map(|name| Variable::read(check, name)),
            options,
        }
    }
}

/// What using a service now would cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ServiceQuote {
    /// The option.
    pub option: Id,
    /// What it is paid in.
    pub currency: Id,
    /// The price. For a `per_point` service it covers as many points as the looter can pay for, and
    /// at least one.
    pub price: u64,
    /// Whether this is one of the building's free uses.
    pub is_free_use: bool,
}

/// One looter's next use of one building.
pub(crate) struct ServiceUse<'a> {
    pub(crate) services: &'a Listing<ServiceInfo>,
    pub(crate) catalog: &'a Catalog,
    pub(crate) seed: u64,
    pub(crate) site: Site,
    /// How often the building has been used, by any looter.
    pub(crate) used: u64,
    /// The chosen option; `None` means the service's first.
    pub(crate) option: Option<Id>,
}

impl ServiceUse<'_> {
    /// Checks that the use is allowed, rolls what it gives into `roll`, and prices it. This changes
    /// no state, and does not check that the looter can pay.
    pub(crate) fn plan(
        &self,
        loot: &Loot,
        context: &Context,
        roll: &mut Roll,
    ) -> Result<ServiceQuote, Refusal> {
        let looter = context.looter.ok_or(Refusal::NoLooter)?;
        let service = self.services.require("services", "service", self.site.id)?;
        if service.uses.is_some_and(|uses| self.used >= uses) {
            return Err(Refusal::AlreadyPaid);
        }
        let id = self
            .option
            .or_else(|| service.options.ids().next())
            .unwrap_or(self.site.id);
        let option = service.options.require("services", "option", id)?;
        if let Some(when) = option.when.as_ref().filter(|when| !when.holds(context)) {
            return Err(Refusal::Locked {
                condition: when.to_string(),
            });
        }
        let mut stream = Stream::keyed(
            self.seed,
            SERVICE,
            self.site.key,
            Some(looter.id()),
            self.used,
        );
        loot.roll(option.gives, context, &mut stream, roll)?;

        let wasted = |reward: &Reward| {
            is_heal(reward) && looter.health().is_some_and(|it| it.missing() == 0)
        };
        if !roll.drops.is_empty() && roll.drops.iter().all(wasted) {
            return Err(Refusal::FullHealth);
        }
        if let [only] = &roll.drops[..] {
            self.catalog.is_worth_buying(looter, only)?;
        }
        let is_free_use = self.used < service.free_uses;
        let mut price = match is_free_use {
            true => 0,
            false => option.price.at(match service.price_by {
                Some(variable) => context.variable(variable).max(0).unsigned_abs(),
                None => looter.history().paid_uses.get(self.site.id),
            }),
        };
        if service.per_point && price > 0 {
            let affordable = (looter.wallet().get(service.currency) / price).max(1);
            let points = cut_heals(looter, &mut roll.drops, affordable);
            // Drops other than heals cost at least one point, even when there is nothing to heal.
            let least = u64::from(!roll.drops.iter().all(is_heal));
            price = price.saturating_mul(points.max(least));
        }
        Ok(ServiceQuote {
            option: id,
            currency: service.currency,
            price,
            is_free_use,
        })
    }
}

fn is_heal(reward: &Reward) -> bool {
    matches!(reward.kind(), RewardKind::Heal | RewardKind::HealPercent)
}

/// Reduces the heals among `drops` so that together they exceed neither the looter's missing health
/// nor `most` points. Returns the points that they then heal.
fn cut_heals(looter: &dyn Holder, drops: &mut [Reward], most: u64) -> u64 {
    let health = looter.health();
    let most = most.min(health.map_or(u64::MAX, Health::missing));
    let mut left = most;
    for reward in drops.iter_mut().filter(|reward| is_heal(reward)) {
        let wanted = health.and_then(|health| health.points_of(reward));
        let points = wanted.unwrap_or(reward.amount().unsigned_abs()).min(left);
        left -= points;
        *reward = match wanted {
            Some(_) => Reward::heal(points),
            None => reward.clone().with_amount(points.cast_signed()),
        };
    }
    most - left
}

/// How often each service building of a run was used.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Uses(#[serde(with = "as_pairs")] pub(crate) BTreeMap<RollKey, u64>);

impl Uses {
    pub(crate) fn of(&self, key: RollKey) -> u64 {
        self.0.get(&key).copied().unwrap_or(0)
    }

    pub(crate) fn serve(
        &mut self,
        services: &Listing<ServiceInfo>,
        site: Site,
        option: Option<Id>,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let used = self.of(site.key);
        let service_use = ServiceUse {
            services,
            catalog: cx.catalog,
            seed: cx.seed,
            site,
            used,
            option,
        };
        let (drawn, quote) =
            cx.draw_with(|loot, context, roll| service_use.plan(loot, context, roll))?;
        let ServiceQuote {
            option,
            currency,
            price,
            is_free_use,
        } = quote;
        let cost = Reward::currency(currency, price);
        cx.afford(&cost)?;

        self.0.insert(site.key, used.saturating_add(1));
        if !is_free_use {
            cx.looter.history_mut().paid_uses.add(site.id, 1);
        }
        cx.report(Outcome::ServiceUsed {
            service: site.id,
            option,
            price,
        });
        cx.spend(cost, Source::Service(site.id))?;
        cx.commit_and_grant(drawn, Source::Service(site.id));
        Ok(())
    }
}
