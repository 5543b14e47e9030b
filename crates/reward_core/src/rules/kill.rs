//! What a monster's death pays.
//!
//! A monster with a loot table of its own pays that. Any other pays the experience and gold listed
//! for its level, and may drop a chest in place of the gold. Its kind's `bonus` table is paid on
//! top.

mod as_table;
pub(crate) mod payout;
mod scale;
pub(crate) mod section;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use self::section::MonsterInfo;
use self::{
    payout::Payout,
    scale::Scale,
    section::{Kills, Rounding},
};
use super::{
    outcome::{Outcome, Traced},
    rule_context::{Drawn, RuleContext},
    sharing::Share,
};
use crate::{
    holdings::{catalog::Listing, receipts::Lots},
    loot::trace::Step,
    words::{
        id::Id,
        key::RollKey,
        refusal::Refusal,
        reward::Reward,
        rounding::{as_written, floor, half_up},
        source::Source,
        stream::{Domain, Stream},
        subject::Subject,
    },
};

const KILL: Domain = Domain::new("kill");

/// All the data needed to pay for a kill, so that the monster itself may be gone by then.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Kill {
    /// The key that identifies the monster, and seeds its rolls.
    pub key: RollKey,
    /// How many earlier lives a monster with this key had. Each life rolls differently.
    pub life: u32,
    /// Its level.
    pub level: u32,
    /// Its entry in the `monsters` section.
    pub kind: Option<Id>,
    /// Its own table, in place of the level payout.
    pub loot: Option<Id>,
    /// Multiplies its gold.
    pub gold_mult: f32,
    /// Multiplies its experience.
    pub exp_mult: f32,
    /// Whether it may leave a chest instead of gold.
    pub has_chest: bool,
    /// That chest's table, in place of the one in the `kills` section.
    pub chest_table: Option<Id>,
    /// Where its pickups fall.
    pub position: [f32; 3],
}

impl Kill {
    /// The death of a plain monster.
    pub fn new(key: impl Into<RollKey>, level: u32) -> Self {
        Self {
            key: key.into(),
            life: 0,
            level,
            kind: None,
            loot: None,
            gold_mult: 1.0,
            exp_mult: 1.0,
            has_chest: false,
            chest_table: None,
            position: [0.0; 3],
        }
    }

    /// Checks what can be checked without tables: the multipliers. For the plugin.
    #[doc(hidden)]
    #[inline]
    pub fn check(&self) -> Result<(), Refusal> {
        let check = |name, value| match (0.0..=f32::MAX).contains(&value) {
            true => Ok(()),
            false => Err(Refusal::BadMultiplier { name, value }),
        };
        check("GoldMult", self.gold_mult)?;
        check("ExpMult", self.exp_mult)
    }
}

/// Where a kill's rewards go: straight to the looter, to the ground, or to a party's pool.
pub(crate) struct Delivery<'a> {
    /// Which rewards are dropped as pickups instead of being granted.
    pub(crate) pickups: &'a [Subject],
    /// Whether all are kept back to be shared. No gain stat applies until then.
    pub(crate) is_pooled: bool,
}

impl Delivery<'_> {
    pub(super) fn deliver(
        &self,
        cx: &mut RuleContext,
        reward: Reward,
        source: Source,
        trace: &Traced,
    ) {
        if reward.amount() == 0 {
            return;
        }
        if self.is_pooled {
            cx.scratch.pooled.push(Share {
                reward,
                source,
                position: cx.position,
                takes_gain: false,
                trace: trace.clone(),
            });
        } else if self.pickups.iter().any(|it| it.covers(reward.subject())) {
            cx.drop_pickup(reward, source, trace, Lots::default());
        } else {
            cx.grant(reward, source, trace);
        }
    }

    /// As `deliver`, for what a monster's level pays.
    #[inline(always)]
    fn deliver_payout(&self, cx: &mut RuleContext, payout: Payout, trace: &Traced) {
        if payout.is_nothing() {
            return;
        }
        if self.is_pooled || self.pickups.iter().any(|it| it.covers(payout.subject())) {
            self.deliver(cx, payout.reward(), Source::Kill, trace);
        } else {
            cx.grant_payout(payout, trace);
        }
    }

    fn commit_and_deliver(
        &self,
        cx: &mut RuleContext,
        drawn: Drawn,
        source: Source,
        mut scale: impl FnMut(&Reward) -> Reward,
    ) {
        cx.commit(&drawn);
        for reward in drawn.roll.drops() {
            self.deliver(cx, scale(reward), source, &drawn.trace);
        }
        cx.recycle(drawn);
    }
}

impl Kills {
    /// Pays for one kill.
    pub(crate) fn settle(
        &self,
        kinds: &Listing<MonsterInfo>,
        kill: &Kill,
        cx: &mut RuleContext,
        to: &Delivery,
    ) -> Result<(), Refusal> {
        kill.check()?;
        cx.monster_level = Some(kill.level);
        cx.position = kill.position;
        let kind = kill
            .kind
            .map(|id| kinds.require("monsters", "monster", id))
            .transpose()?;
        let [gold, exp] = &mut match to.is_pooled {
            true => [Scale::NONE; 2],
            false => self.gains(cx),
        };
        gold.multiplier = as_written(kill.gold_mult) * kind.map_or(1.0, |kind| kind.gold_mult);
        exp.multiplier = as_written(kill.exp_mult) * kind.map_or(1.0, |kind| kind.exp_mult);
        let mut stream = cx.stream(KILL, kill.key, kill.life.into());

        if let Some(table) = kill.loot.or(kind.and_then(|kind| kind.loot)) {
            let drawn = cx.draw(table, &mut stream)?;
            record(kill.level, kill.kind, cx);
            to.commit_and_deliver(cx, drawn, Source::Kill, |it| self.scaled(it, gold, exp));
        } else {
            self.pay_by_level(kill, exp, gold, &mut stream, cx, to)?;
        }
        store_carried(gold, exp, cx);
        // Gain stats apply neither to a chest nor to the bonus.
        for share in &mut cx.scratch.pooled {
            share.takes_gain = share.source == Source::Kill;
        }
        // The kill is paid by this point, so a bonus that fails is reported and refuses nothing.
        match kind
            .and_then(|kind| kind.bonus)
            .map(|bonus| cx.draw(bonus, &mut stream))
        {
            Some(Ok(drawn)) => to.commit_and_deliver(cx, drawn, Source::Kill, Reward::clone),
            Some(Err(reason)) => cx.report(Outcome::Refused { reason }),
            None => {}
        }
        Ok(())
    }

    /// The looter's gains of gold and of experience, with no multiplier yet.
    #[inline(always)]
    fn gains(&self, cx: &RuleContext) -> [Scale; 2] {
        let stats = cx.looter.stats();
        let history = self.carry.then(|| cx.looter.history());
        let gold = Scale {
            gain: stats.get(self.gold_gain),
            carried: history.map(|history| history.carried_gold),
            ..Scale::NONE
        };
        let exp = Scale {
            gain: stats.get(self.exp_gain),
            carried: history.map(|history| history.carried_exp),
            ..Scale::NONE
        };
        [gold, exp]
    }

    /// A drop, scaled if it is gold or experience.
    #[inline]
    fn scaled(&self, reward: &Reward, gold: &mut Scale, exp: &mut Scale) -> Reward {
        match *reward {
            Reward::Exp { amount } => reward.clone().with_amount(exp.of_drop(amount)),
            Reward::Currency { id, amount } if id == self.currency => {
                reward.clone().with_amount(gold.of_drop(amount))
            }
            _ => reward.clone(),
        }
    }

    /// The looter's share of a party's kill, after its own gains.
    pub(super) fn with_gain(&self, share: &Reward, cx: &mut RuleContext) -> Reward {
        let [gold, exp] = &mut self.gains(cx);
        let gained = self.scaled(share, gold, exp);
        store_carried(gold, exp, cx);
        gained
    }

    /// Pays the experience for the monster's level, and then either a chest or normally distributed
    /// gold. A level outside the `kills` section's list counts as the nearest one in it.
    #[inline]
    fn pay_by_level(
        &self,
        kill: &Kill,
        exp: &mut Scale,
        gold: &mut Scale,
        stream: &mut Stream,
        cx: &mut RuleContext,
        to: &Delivery,
    ) -> Result<(), Refusal> {
        let level = kill.level.min(self.levels.len() as u32).max(1);
        let payout = self
            .levels
            .get(level as usize - 1)
            .ok_or(Refusal::MissingSection("kills"))?;
        // A monster whose gold is multiplied, up or down, never drops a chest.
        let chest = self
            .chest
            .as_ref()
            .filter(|_| kill.has_chest && gold.multiplier == 1.0);
        let chance = chest.map_or(Ok(0.0), |chest| {
            (cx.roll_context()).work_out(chest.table, |scope| chest.chance.value(scope))
        })?;
        let dropped = chest.filter(|_| stream.chance(chance));
        let contents =
            dropped.map(|chest| cx.draw(kill.chest_table.unwrap_or(chest.table), stream));
        let contents = contents.transpose()?;
        let chest_step = || match dropped {
            Some(_) => Step::new(0, "stored chest").chose("dropped", Some(chance)),
            None => Step::new(0, "stored chest").chose("kept", Some(1.0 - chance)),
        };

        record(kill.level, kill.kind, cx);
        let trace = cx.explain(|| [exp.step("experience", level, payout.exp)]);
        let points = exp.gained(exp.multiplied(payout.exp));
        to.deliver_payout(cx, Payout::Exp(points), &trace);

        if let (Some(chest), Some(mut contents)) = (dropped, contents) {
            cx.report(Outcome::ChestDropped {
                announcement: chest.announcement.clone(),
            });
            let mut trace = cx.explain(|| [chest_step()]);
            if let (Some(outer), Some(inner)) = (&mut trace.0, &contents.trace.0) {
                Arc::make_mut(outer).nest(inner);
            }
            contents.trace = trace;
            to.commit_and_deliver(cx, contents, Source::MonsterChest, Reward::clone);
            return Ok(());
        }
        let gold_before = *gold;
        let amount = self.draw_gold(payout.gold, gold, stream);
        let trace = cx.explain(|| {
            let draw = Step::new(0, format_args!("normal draw, spread {}", self.spread));
            let mean = gold_before.step("gold mean", level, payout.gold);
            let steps = [mean, draw.chose(amount, None)];
            chest.map(|_| chest_step()).into_iter().chain(steps)
        });
        to.deliver_payout(cx, Payout::Gold(self.currency, amount), &trace);
        Ok(())
    }

    /// A normal draw around a level's gold. With `carry` the gain applies after the draw is rounded,
    /// so that its fraction is exact.
    #[inline]
    fn draw_gold(&self, listed: f64, scale: &mut Scale, stream: &mut Stream) -> u64 {
        let mean = match self.carry {
            true => scale.multiplied(listed) as f64,
            false => scale.mean(listed),
        };
        let drawn = mean * (1.0 + self.spread * stream.normal());
        let amount = match self.rounding {
            Rounding::Nearest => half_up(drawn),
            Rounding::Down => floor(drawn),
        };
        let amount = amount.max(0).unsigned_abs();
        let amount = if self.carry {
            scale.gained(amount)
        } else {
            amount
        };
        amount.max(self.min.unsigned_abs())
    }
}

/// Keeps the fractions that the gains left over, if the tables say `carry`.
#[inline(always)]
fn store_carried(gold: &Scale, exp: &Scale, cx: &mut RuleContext) {
    if let (Some(gold), Some(exp)) = (gold.carried, exp.carried) {
        let history = cx.looter.history_mut();
        history.carried_gold = gold;
        history.carried_exp = exp;
    }
}

/// Counts and reports the kill, and begins a fight if the looter is not in one.
#[inline]
pub(super) fn record(level: u32, kind: Option<Id>, cx: &mut RuleContext) {
    let history = cx.looter.history_mut();
    history.kills = history.kills.saturating_add(1);
    history.in_fight = true;
    // Built in place, as in `report_grant`.
    let settled = || Outcome::KillSettled { level, kind };
    cx.scratch.outcomes.extend(std::iter::once_with(settled));
}
