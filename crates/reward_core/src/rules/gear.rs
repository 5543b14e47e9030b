//! Wearing, reforging and parting with gear.

pub use crate::{
    holdings::wardrobe::Wardrobe,
    loot::gear::{
        AffixInfo, GearRules, GearSlotInfo, RarityInfo, ReforgeQuote, chances::AffixOdds,
    },
    words::piece::{Affix, Piece, PieceId},
};

use super::{
    desk::Desk,
    outcome::{Outcome, Traced},
};
use crate::words::{id::Id, refusal::Refusal, reward::Reward, source::Source};

fn rules<'a>(desk: &Desk<'a>) -> Result<&'a GearRules, Refusal> {
    let rules = desk.loot.gear.as_deref();
    rules.ok_or(Refusal::MissingSection("gear"))
}

fn held(id: PieceId, desk: &Desk) -> Result<Piece, Refusal> {
    desk.looter.inventory().gear().require(id).cloned()
}

/// Puts a piece on, in place of any other in its slot.
pub(crate) fn equip(id: PieceId, desk: &mut Desk) -> Result<(), Refusal> {
    let piece = held(id, desk)?;
    change(piece.slot(), Some(piece), desk);
    Ok(())
}

/// Takes a piece off, if it is worn.
pub(crate) fn unequip(id: PieceId, desk: &mut Desk) -> Result<(), Refusal> {
    let slot = held(id, desk)?.slot();
    if desk.looter.inventory().gear().is_equipped(id) {
        change(slot, None, desk);
    }
    Ok(())
}

fn change(slot: Id, new: Option<Piece>, desk: &mut Desk) {
    let old = desk.looter.inventory().gear().equipped(slot).cloned();
    if old == new {
        return;
    }
    let gear = &mut desk.looter.inventory_mut().gear;
    gear.wear(slot, new.as_ref().map(Piece::id));
    desk.catalog.refresh_gear(desk.looter);
    let outcomes = &mut desk.scratch.outcomes;
    outcomes.extend(old.map(|piece| Outcome::Unequipped { piece }));
    outcomes.extend(new.map(|piece| Outcome::Equipped { piece }));
}

pub(crate) fn reforge(id: PieceId, desk: &mut Desk) -> Result<(), Refusal> {
    let before = held(id, desk)?;
    let quote = rules(desk)?.preview_reforge(&before)?;
    desk.spend(quote.cost, Source::Reforge)?;
    let piece = quote.piece;
    desk.looter.inventory_mut().gear.put(piece.clone());
    desk.catalog.refresh_gear(desk.looter);
    desk.report(Outcome::Reforged { before, piece });
    Ok(())
}

pub(crate) fn sell(id: PieceId, desk: &mut Desk) -> Result<(), Refusal> {
    let price = rules(desk)?.sale_price(&held(id, desk)?);
    discard(id, Source::Sale, desk)?;
    if price.amount() > 0 {
        desk.grant(price, Source::Sale, &Traced::default());
    }
    Ok(())
}

pub(crate) fn discard(id: PieceId, source: Source, desk: &mut Desk) -> Result<(), Refusal> {
    unequip(id, desk)?;
    desk.spend(Reward::gear(held(id, desk)?), source)
}
