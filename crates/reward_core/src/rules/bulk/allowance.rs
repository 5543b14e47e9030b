//! How much of a thing many rolls may drop before it has to be granted.

use std::collections::BTreeSet;

use crate::{
    holdings::catalog::Listing,
    loot::variable::{Supplier, Variable},
    rules::{quest::QuestInfo, roll::TableRoll, rule_context::RuleContext},
    words::{good::Good, id::Id, refusal::Refusal, reward::Reward},
};

/// Above this, an amount no longer fits in a [`Reward`] of every kind.
const UNLIMITED: u64 = i64::MAX.unsigned_abs();

/// What the allowances of one request depend on, beside the looter.
pub(super) struct Allowances<'a> {
    is_granted: bool,
    quests: &'a Listing<QuestInfo>,
    /// The ids that the table reads as `wallet:ID` or `held:ID`.
    read: BTreeSet<Id>,
    /// Whether the request sets a `counter:ID`.
    sets_counter: bool,
}

impl<'a> Allowances<'a> {
    pub(super) fn new(
        roll: TableRoll,
        quests: &'a Listing<QuestInfo>,
        cx: &RuleContext,
    ) -> Result<Self, Refusal> {
        let supplier = |name| Variable::parse(name).map(|it| it.supplier);
        let holding = |name| match supplier(name)? {
            Supplier::Wallet(id) | Supplier::Held(id) => Some(id),
            _ => None,
        };
        let variables = cx.loot.inputs(roll.table)?.variables;
        let is_counter = |name| matches!(supplier(name), Some(Supplier::Counter(_)));
        Ok(Self {
            is_granted: roll.grant,
            read: variables.into_iter().filter_map(holding).collect(),
            sets_counter: cx.vars.names().any(is_counter),
            quests,
        })
    }

    /// Whether a roll may go on from the counters of the one before. A counter that the request
    /// sets starts from that value in each roll instead.
    pub(super) fn allow_stretches(&self) -> bool {
        !self.sets_counter
    }

    /// The sum of this drop's subject that rolls must stay below, for one grant of it to do just
    /// what a grant after each roll would. With 0, every roll that drops it is served singly.
    pub(super) fn of(&self, drop: &Reward, cx: &RuleContext) -> u64 {
        let good = match *drop {
            Reward::Currency { id, .. } => Good::Currency(id),
            Reward::Item { id, .. } => Good::Item(id),
            Reward::Custom { id, .. } => Good::Custom(id),
            Reward::Exp { .. } if self.is_granted => return exp_to_next_level(cx),
            Reward::Exp { .. } | Reward::Building { .. } => return UNLIMITED,
            // A heal is rounded, a stat may be negative, and a curio has ranks and effects.
            _ => return 0,
        };
        if !self.is_granted {
            return UNLIMITED;
        }
        // A curio's highest rank goes by `held:ID`, which counts an item of the same id too.
        let is_read = self.read.contains(&good.id()) || cx.catalog.curios.get(good.id()).is_some();
        if is_read || does_more_than_count(good, cx) {
            return 0;
        }
        let history = cx.looter.history();
        (self.quests.iter())
            .filter_map(|(_, quest)| quest.left_to_count(drop, history))
            .fold(UNLIMITED, u64::min)
    }
}

/// Whether granting a good changes stats or flags, or takes room for which other goods compete.
fn does_more_than_count(good: Good, cx: &RuleContext) -> bool {
    if cx.looter.stores().owns(good) {
        return true;
    }
    let Good::Item(id) = good else { return false };
    let info = cx.catalog.items.get(id);
    cx.catalog.slots().is_some()
        || info.is_some_and(|info| !info.effects.is_empty() || !info.flags.is_empty())
}

/// The experience that would gain a level. One that is due already waits for the end of a fight, and
/// so do all after it.
fn exp_to_next_level(cx: &RuleContext) -> u64 {
    let experience = cx.looter.experience();
    match experience.next_cost() {
        Some(cost) if cost > experience.progress() => (cost - experience.progress()).min(UNLIMITED),
        Some(_) if !cx.looter.history().in_fight => 0,
        _ => UNLIMITED,
    }
}
