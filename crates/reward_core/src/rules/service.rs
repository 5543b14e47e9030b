//! Services: buildings where a looter pays to roll the table of one of several options.
//!
//! The price follows a curve, and the uses of each building can be limited. Quotes and real uses
//! both go through `ServiceUse::plan`, so they agree.

pub(crate) mod section;

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

pub use self::section::{ServiceInfo, ServiceOption};
use super::{
    cost::with_price,
    offer::Choice,
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
    site::Site,
    transaction::Payment,
    worth::Appraiser,
};
use crate::{
    holdings::{catalog::Listing, health::Health, holder::Holder},
    loot::{context::Context, roll::Roll, variable::Scope},
    words::{
        id::Id,
        key::{RollKey, as_pairs},
        refusal::Refusal,
        reward::Reward,
        source::Source,
        stream::{Domain, Stream},
        subject::{RewardKind, Subject},
    },
};

const SERVICE: Domain = Domain::new("service");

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
    /// What it takes beside the price. A free use takes nothing.
    pub costs: Vec<Reward>,
    /// Whether this is one of the building's free uses.
    pub is_free_use: bool,
    /// What the looter can choose among, if the option has `targets`. Asking again shows the same,
    /// until the building is used or what the table reads has changed.
    pub targets: Vec<Choice>,
}

impl ServiceQuote {
    /// The price, and then the other costs.
    pub(crate) fn all_costs(&self) -> Vec<Reward> {
        with_price(self.currency, self.price, &self.costs)
    }
}

/// One looter's next use of one building.
pub(crate) struct ServiceUse<'a> {
    pub(crate) services: &'a Listing<ServiceInfo>,
    pub(crate) appraiser: Appraiser<'a>,
    pub(crate) seed: u64,
    pub(crate) site: Site,
    /// How often the building has been used, by any looter.
    pub(crate) used: u64,
    /// The chosen option; `None` means the service's first.
    pub(crate) option: Option<Id>,
    /// The chosen one among the option's targets, if it has any.
    pub(crate) target: Option<u64>,
}

impl ServiceUse<'_> {
    /// Checks that the use is allowed, rolls what it gives into `roll`, and prices it. This changes
    /// no state, and does not check that the looter can pay.
    pub(crate) fn plan(&self, context: &Context, roll: &mut Roll) -> Result<ServiceQuote, Refusal> {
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
        if let Some(when) = &option.when
            && !context.work_out(self.site.id, |scope| when.holds(scope))?
        {
            return Err(Refusal::Locked {
                condition: when.to_string(),
            });
        }
        let is_free_use = self.used < service.free_uses;
        let step = match service.price_by {
            Some(variable) => context.variable(variable).max(0).unsigned_abs(),
            None => looter.history().paid_uses.get(self.site.id),
        };
        let (mut price, costs) = context.work_out(self.site.id, |scope| match is_free_use {
            true => (0, Vec::new()),
            false => (
                option.price.at_in(step, scope),
                option.all_costs.settled(scope).collect(),
            ),
        })?;
        let all_costs = with_price(service.currency, price, &costs);
        let stream = &mut Stream::keyed(
            self.seed,
            SERVICE,
            self.site.key,
            Some(looter.id()),
            self.used,
        );
        let targets = self.roll(option, &all_costs, context, stream, roll)?;
        if service.per_point && price > 0 {
            let currency = Subject::currency(service.currency);
            let also_due = costs.iter().filter(|it| it.subject() == currency);
            let also_due = also_due.fold(0, |sum, it| it.quantity().saturating_add(sum));
            let affordable = (looter.held(currency).saturating_sub(also_due) / price).max(1);
            let points = cut_heals(looter, &mut roll.drops, affordable);
            // Drops other than heals cost at least one point, even when there is nothing to heal.
            let least = u64::from(!roll.drops.iter().all(is_heal));
            price = price.saturating_mul(points.max(least));
        }
        Ok(ServiceQuote {
            option: id,
            currency: service.currency,
            price,
            costs,
            is_free_use,
            targets,
        })
    }

    /// Rolls the chosen target and what the option gives into `roll`, and returns all targets.
    ///
    /// The option is judged by its table and never by its roll. A refusal does not count as a use,
    /// so the next try would roll the same, and be refused again.
    fn roll(
        &self,
        option: &ServiceOption,
        costs: &[Reward],
        context: &Context,
        stream: &mut Stream,
        roll: &mut Roll,
    ) -> Result<Vec<Choice>, Refusal> {
        let appraiser = self.appraiser;
        let loot = appraiser.loot;
        let looter = context.looter.ok_or(Refusal::NoLooter)?;
        let check_room = |sure| Payment::check_room(appraiser.catalog, looter, costs, sure);
        let mut sure = loot.sure_drops(option.gives, context)?;
        let Some(table) = option.targets else {
            check_room(sure)?;
            if !option.gives_nothing {
                appraiser.check_table(option.gives, context)?;
            }
            loot.roll(option.gives, context, stream, roll)?;
            return Ok(Vec::new());
        };
        loot.roll_choices(table, context, stream, roll, &BTreeSet::new())?;
        let choices = roll.choices.iter();
        let targets: Vec<_> = choices
            .map(|it| Choice::of(roll, it, Traced::default()))
            .collect();
        if targets.is_empty() {
            return Err(Refusal::NoEffect);
        }
        let mut chosen = &[][..];
        if let Some(target) = self.target {
            let at = usize::try_from(target)
                .ok()
                .filter(|at| *at < targets.len());
            let at = at.ok_or(Refusal::out_of_range("target", target))?;
            roll.keep_claims_of(at, context);
            chosen = &targets[at].rewards;
        }
        for reward in chosen {
            let total = sure.entry(reward.subject()).or_default();
            *total = total.saturating_add(reward.amount().unsigned_abs());
        }
        check_room(sure)?;
        loot.roll_continuing(option.gives, context, stream, roll)?;
        roll.drops.splice(..0, chosen.iter().cloned());
        Ok(targets)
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
        service_use: &ServiceUse,
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let ServiceUse {
            site, used, target, ..
        } = *service_use;
        let (drawn, quote) = cx.draw_with(|_, context, roll| service_use.plan(context, roll))?;
        if target.is_none() && !quote.targets.is_empty() {
            return Err(Refusal::NoTarget);
        }
        let payment = cx.check_payment(quote.all_costs(), &[])?;

        self.0.insert(site.key, used.saturating_add(1));
        if !quote.is_free_use {
            cx.looter.history_mut().paid_uses.add(site.id, 1);
        }
        cx.report(Outcome::ServiceUsed {
            service: site.id,
            option: quote.option,
            price: quote.price,
            target,
            costs: quote.costs,
        });
        cx.pay(payment, Source::Service(site.id));
        cx.commit_and_grant(drawn, Source::Service(site.id));
        Ok(())
    }
}
