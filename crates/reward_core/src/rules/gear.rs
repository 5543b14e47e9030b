//! Equipping, reforging, selling and discarding gear.

pub use crate::{
    holdings::wardrobe::Wardrobe,
    loot::gear::{
        AffixInfo, GearRules, GearSlotInfo, RarityInfo, ReforgeQuote, chances::AffixOdds,
    },
    words::piece::{Affix, Piece, PieceId},
};

use super::{
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
};
use crate::words::{id::Id, refusal::Refusal, reward::Reward, source::Source};

fn rules<'a>(cx: &RuleContext<'a>) -> Result<&'a GearRules, Refusal> {
    let rules = cx.loot.gear.as_deref();
    rules.ok_or(Refusal::MissingSection("gear"))
}

fn held(id: PieceId, cx: &RuleContext) -> Result<Piece, Refusal> {
    cx.looter.inventory().gear().require(id).cloned()
}

/// Puts a piece on, in place of any other in its slot.
pub(crate) fn equip(id: PieceId, cx: &mut RuleContext) -> Result<(), Refusal> {
    let piece = held(id, cx)?;
    change(piece.slot(), Some(piece), cx);
    Ok(())
}

/// Takes a piece off, if it is worn.
pub(crate) fn unequip(id: PieceId, cx: &mut RuleContext) -> Result<(), Refusal> {
    let slot = held(id, cx)?.slot();
    if cx.looter.inventory().gear().is_equipped(id) {
        change(slot, None, cx);
    }
    Ok(())
}

/// Puts `new` in a slot, or with `None` empties it, then updates the stats and reports the change.
fn change(slot: Id, new: Option<Piece>, cx: &mut RuleContext) {
    let old = cx.looter.inventory().gear().equipped(slot).cloned();
    if old == new {
        return;
    }
    let gear = &mut cx.looter.inventory_mut().gear;
    gear.wear(slot, new.as_ref().map(Piece::id));
    cx.catalog.refresh_gear(cx.looter);
    let outcomes = &mut cx.scratch.outcomes;
    outcomes.extend(old.map(|piece| Outcome::Unequipped { piece }));
    outcomes.extend(new.map(|piece| Outcome::Equipped { piece }));
}

pub(crate) fn reforge(id: PieceId, cx: &mut RuleContext) -> Result<(), Refusal> {
    let before = held(id, cx)?;
    let quote = rules(cx)?.preview_reforge(&before)?;
    cx.spend(quote.cost, Source::Reforge)?;
    let piece = quote.piece;
    cx.looter.inventory_mut().gear.put(piece.clone());
    cx.catalog.refresh_gear(cx.looter);
    cx.report(Outcome::Reforged { before, piece });
    Ok(())
}

pub(crate) fn sell(id: PieceId, cx: &mut RuleContext) -> Result<(), Refusal> {
    let price = rules(cx)?.sale_price(&held(id, cx)?);
    let amount = price.amount().unsigned_abs();
    cx.catalog.check_room(cx.looter, price.subject(), amount)?;
    discard(id, Source::Sale, cx)?;
    if amount > 0 {
        cx.grant(price, Source::Sale, &Traced::default());
    }
    Ok(())
}

/// Removes a piece from the inventory, taking it off first if it is worn.
pub(crate) fn discard(id: PieceId, source: Source, cx: &mut RuleContext) -> Result<(), Refusal> {
    unequip(id, cx)?;
    cx.spend(Reward::gear(held(id, cx)?), source)
}
