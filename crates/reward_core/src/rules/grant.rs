//! Grants and spends that the game requests directly.

use std::collections::{BTreeMap, BTreeSet};

use super::{gear, outcome::Traced, rule_context::RuleContext, token::section::TokenRules};
use crate::words::{refusal::Refusal, reward::Reward, source::Source};

/// Grants a reward, unless its id is unknown, its offer cannot open or its curio has no room.
pub(crate) fn grant(
    reward: &Reward,
    source: Source,
    tokens: Option<&TokenRules>,
    cx: &mut RuleContext,
) -> Result<(), Refusal> {
    match *reward {
        Reward::Offer {
            table: Some(table), ..
        } => _ = cx.loot.find(table)?,
        Reward::Offer { table: None, .. } => _ = tokens.ok_or(Refusal::MissingSection("tokens"))?,
        // The game's own heal is the only one that revives.
        Reward::Heal { .. } | Reward::HealPercent { .. } => {
            let healed = cx.catalog.heal(cx.looter, reward.clone());
            cx.report_grant(healed, source, &Traced::default());
            return Ok(());
        }
        Reward::Curio { .. } => {
            cx.catalog.require(reward.subject())?;
            cx.catalog.check_room(cx.looter, reward.subject(), 1)?;
            cx.check_follow_ups(std::slice::from_ref(reward))?;
        }
        _ => cx.catalog.require(reward.subject())?,
    }
    cx.grant(reward.clone(), source, &Traced::default());
    Ok(())
}

/// Takes all of these costs, or none.
pub(crate) fn spend(costs: &[Reward], source: Source, cx: &mut RuleContext) -> Result<(), Refusal> {
    // Two costs may take from the same holding, so each is checked with those before it.
    let mut totals = BTreeMap::new();
    let mut pieces = BTreeSet::new();
    for cost in costs {
        // An id that is no longer in the tables can still be spent while it is held, so it is only
        // reported as unknown once taking it has failed.
        let unknown = |refusal| cx.catalog.require(cost.subject()).err().unwrap_or(refusal);
        let taken = totals.entry(cost.subject()).or_default();
        *taken += cx
            .catalog
            .afford_after(cx.looter, cost, *taken)
            .map_err(unknown)?;
        if let Some(piece) = cost.piece().filter(|piece| !pieces.insert(piece.id())) {
            return Err(Refusal::NoPiece(piece.id()));
        }
    }
    for cost in costs {
        match cost.piece() {
            Some(piece) => gear::discard(piece.id(), source, cx)?,
            None => cx.spend(cost.clone(), source)?,
        }
    }
    Ok(())
}
