//! Giving and taking at the game's own word.

use super::{desk::Desk, gear, outcome::Traced, token::section::TokenRules};
use crate::{
    holdings::holder::Holdings,
    words::{refusal::Refusal, reward::Reward, source::Source},
};

/// Grants a reward, unless its id is unknown, its offer cannot open or its curio has no room.
pub(crate) fn grant(
    reward: &Reward,
    source: Source,
    tokens: Option<&TokenRules>,
    desk: &mut Desk,
) -> Result<(), Refusal> {
    match *reward {
        Reward::Offer { table: Some(table) } => _ = desk.loot.find(table)?,
        Reward::Offer { table: None } => _ = tokens.ok_or(Refusal::MissingSection("tokens"))?,
        _ => {
            desk.catalog.require(reward.subject())?;
            desk.catalog.has_room(desk.looter, reward)?;
        }
    }
    desk.grant(reward.clone(), source, &Traced::default());
    Ok(())
}

/// Takes all of these costs, or none.
pub(crate) fn spend(costs: &[Reward], source: Source, desk: &mut Desk) -> Result<(), Refusal> {
    // Two costs may draw on one holding, so all are tried on a copy first.
    let mut copy = Holdings::of(desk.looter);
    for cost in costs {
        desk.catalog.take(&mut copy, cost)?;
    }
    for cost in costs {
        match cost.piece() {
            Some(piece) => gear::discard(piece.id(), source, desk)?,
            None => desk.spend(cost.clone(), source)?,
        }
    }
    Ok(())
}
