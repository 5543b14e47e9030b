//! A game's own trades: pay this and get that, or pay this and roll that table.

use serde::{Deserialize, Serialize};

use super::{
    grant,
    outcome::{Outcome, Traced},
    pickup::Pickups,
    rule_context::{Drawn, RequestBuffers, RuleContext},
    transaction::{Payment, amounts},
    worth::Appraiser,
};
use crate::{
    holdings::{holder::HolderCopy, profile::Profile},
    words::{id::Id, limit, refusal::Refusal, reward::Reward, source::Source, stream::Domain},
};

const EXCHANGE: Domain = Domain::new("exchange");

/// What a looter pays and gets in one exchange, and how often that is made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct ExchangeTerms {
    /// What each time costs.
    pub costs: Vec<Reward>,
    /// What each time gives for certain.
    pub rewards: Vec<Reward>,
    /// The table that each time rolls.
    pub table: Option<Id>,
    /// How many times it is made, all or none.
    pub times: u64,
    /// The source of its spends and grants.
    pub source: Source,
}

impl Default for ExchangeTerms {
    /// Nothing for nothing, once.
    fn default() -> Self {
        Self {
            costs: Vec::new(),
            rewards: Vec::new(),
            table: None,
            times: 1,
            source: Source::Game,
        }
    }
}

impl ExchangeTerms {
    pub(crate) fn serve(&self, appraiser: Appraiser, cx: &mut RuleContext) -> Result<(), Refusal> {
        if !(1..=limit::EXCHANGE_TIMES).contains(&self.times) {
            return Err(Refusal::ExchangeCount(self.times));
        }
        for reward in &self.rewards {
            grant::check_known(reward, appraiser.tokens, cx)?;
            cx.check_store(reward)?;
        }
        let costs = self.multiplied(&self.costs)?;
        let rewards = self.multiplied(&self.rewards)?;
        cx.check_rolls(self.table.map(|table| (table, self.times)))?;
        cx.check_follow_ups(&rewards)?;

        let context = &cx.roll_context();
        let fixed = (self.rewards.iter()).map(|reward| appraiser.check_reward(reward, context));
        let rolled = self.table.map(|it| appraiser.check_table(it, context));
        let effect = fixed.chain(rolled).reduce(Result::or);
        effect.unwrap_or(Err(Refusal::NoEffect))?;
        let sure = (self.table).map(|it| cx.loot.sure_drops_of_many(it, self.times, context));
        let gains = amounts(&rewards).chain(sure.transpose()?.unwrap_or_default());
        let payment = Payment::check(cx.catalog, cx.looter, costs, gains)?;

        // Each roll sees what the earlier ones gave, so a later one cannot be drawn beforehand. To
        // know that none will fail, all are first made on a copy.
        if self.times > 1 && self.table.is_some() {
            rehearse(cx, |cx| self.commit(payment.clone(), &rewards, cx))?;
        }
        self.commit(payment, &rewards, cx)
    }

    /// Each of these, `times` times: in one sum, or one by one if it has no amount.
    fn multiplied(&self, rewards: &[Reward]) -> Result<Vec<Reward>, Refusal> {
        let mut all = Vec::new();
        for reward in rewards {
            if matches!(reward, Reward::Gear { .. } | Reward::Offer { .. }) {
                all.extend((0..self.times).map(|_| reward.clone()));
            } else {
                let sum = reward.quantity().checked_mul(self.times);
                let too_many = Refusal::HoldsMost(reward.subject());
                all.extend(reward.part(sum.ok_or(too_many)?));
            }
            if all.len() as u64 > limit::REQUEST_VISITS {
                return Err(Refusal::RequestTooLong);
            }
        }
        Ok(all)
    }

    /// Pays, grants and rolls. It changes nothing if the first roll fails.
    fn commit(
        &self,
        payment: Payment,
        rewards: &[Reward],
        cx: &mut RuleContext,
    ) -> Result<(), Refusal> {
        let counter = self
            .table
            .map(|it| Id::new(&format!("exchange:{}", it.as_str())));
        let draw = |cx: &mut RuleContext| -> Result<Option<Drawn>, Refusal> {
            let roll = self.table.zip(counter);
            (roll.map(|(table, counter)| cx.draw_counted(table, EXCHANGE, counter))).transpose()
        };
        let mut drawn = draw(cx)?;
        let first_outcome = cx.scratch.outcomes.len();
        cx.pay(payment, self.source);
        cx.grant_all(rewards, self.source, &Traced::default());
        let mut drops = Vec::new();
        let mut rolls_left = self.times;
        while let Some(roll) = drawn {
            drops.push(roll.roll.drops().to_vec());
            cx.commit_and_grant(roll, self.source);
            rolls_left -= 1;
            drawn = match rolls_left {
                0 => None,
                _ => draw(cx)?,
            };
        }
        let terms = Box::new(self.clone());
        (cx.scratch.outcomes).insert(first_outcome, Outcome::Exchanged { terms, drops });
        Ok(())
    }
}

/// Runs `rule` on a copy of all that a roll or a grant can change.
fn rehearse(
    cx: &RuleContext,
    rule: impl FnOnce(&mut RuleContext) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let id = cx.looter.id();
    let account = cx.profile.account(id).cloned();
    rule(&mut RuleContext {
        digest: &mut 0,
        shared: &mut cx.shared.clone(),
        profile: &mut Profile {
            achievements: cx.profile.achievements.clone(),
            accounts: account.map(|it| (id, it)).into_iter().collect(),
            ..Profile::default()
        },
        looter: &mut HolderCopy::of(cx.looter),
        ground: &mut Pickups::default(),
        scratch: &mut RequestBuffers::default(),
        traces: false,
        ..*cx
    })
}
