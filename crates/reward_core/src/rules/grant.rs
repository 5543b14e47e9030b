//! Grants that the game requests directly.

use super::{outcome::Traced, rule_context::RuleContext, token::section::TokenRules};
use crate::words::{refusal::Refusal, reward::Reward, source::Source};

/// Refuses a reward that the game made up, if its id is unknown or its offer cannot open.
pub(crate) fn check_known(
    reward: &Reward,
    tokens: Option<&TokenRules>,
    cx: &RuleContext,
) -> Result<(), Refusal> {
    match *reward {
        Reward::Offer {
            table: Some(table), ..
        } => cx.loot.find(table).map(drop),
        Reward::Offer { table: None, .. } => {
            tokens.map(drop).ok_or(Refusal::MissingSection("tokens"))
        }
        _ => cx.catalog.require(reward.subject()),
    }
}

/// Grants a reward, unless it is not known or its curio has no room.
pub(crate) fn grant(
    reward: &Reward,
    source: Source,
    tokens: Option<&TokenRules>,
    cx: &mut RuleContext,
) -> Result<(), Refusal> {
    check_known(reward, tokens, cx)?;
    match *reward {
        // The game's own heal is the only one that revives.
        Reward::Heal { .. } | Reward::HealPercent { .. } => {
            let healed = cx.catalog.heal(cx.looter, reward.clone());
            cx.report_grant(healed, source, &Traced::default());
            return Ok(());
        }
        Reward::Curio { .. } => {
            cx.catalog.check_most(cx.looter, reward.subject(), 1)?;
            cx.check_follow_ups(std::slice::from_ref(reward))?;
        }
        _ => {}
    }
    cx.grant(reward.clone(), source, &Traced::default());
    Ok(())
}
