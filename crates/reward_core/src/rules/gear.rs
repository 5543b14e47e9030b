//! Equipping, reforging, selling and discarding gear.

pub use crate::{
    holdings::wardrobe::Wardrobe,
    loot::gear::{
        GearRules, GearSlotInfo, ReforgeQuote,
        affix::{AffixInfo, AffixKind, AffixTier},
        base::{BaseInfo, UniqueInfo},
        chances::AffixOdds,
        rarity::RarityInfo,
    },
    words::piece::{Affix, Piece, PieceId},
};

use super::{
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
    shop::buying::Rate,
};
use crate::{
    holdings::holder::Holder,
    holdings::receipts::Returns,
    loot::gear::prices::GearPrice,
    words::{id::Id, refusal::Refusal, reward::Reward, source::Source},
};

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

/// Takes a piece off, if it is worn and the inventory has a slot for it.
pub(crate) fn unequip(id: PieceId, cx: &mut RuleContext) -> Result<(), Refusal> {
    let piece = held(id, cx)?;
    if cx.looter.inventory().gear().is_equipped(id) {
        cx.check_some_room(&Reward::gear(piece.clone()), Source::Game)?;
        take_off(&piece, cx);
    }
    Ok(())
}

/// Takes off a piece that is about to leave the looter, and returns it as it is held: the caller's
/// copy may be from before a reforge.
pub(super) fn take_off(piece: &Piece, cx: &mut RuleContext) -> Piece {
    if cx.looter.inventory().gear().is_equipped(piece.id()) {
        change(piece.slot(), None, cx);
    }
    held(piece.id(), cx).unwrap_or_else(|_| piece.clone())
}

/// A reward with its piece, if it is gear, as the looter holds it now.
pub(super) fn as_held(reward: &Reward, looter: &dyn Holder) -> Reward {
    let gear = looter.inventory().gear();
    let piece = reward.piece().and_then(|piece| gear.get(piece.id()));
    piece.map_or_else(|| reward.clone(), |piece| Reward::gear(piece.clone()))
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
    cx.spend([quote.cost], Source::Reforge)?;
    let piece = quote.piece;
    cx.looter.inventory_mut().gear.put(piece.clone());
    cx.catalog.refresh_gear(cx.looter);
    cx.report(Outcome::Reforged { before, piece });
    Ok(())
}

pub(crate) fn sell(
    id: PieceId,
    returns: &mut Returns,
    cx: &mut RuleContext,
) -> Result<(), Refusal> {
    let piece = held(id, cx)?;
    let rules = rules(cx)?;
    let mut price = rules.price_of(&piece, GearPrice::Sell)?.unwrap_or(0);
    let goods = Reward::gear(piece);
    // A piece that was bought is returned, as if to a shop.
    let lots = cx.looter.history().receipts.of(&goods);
    let mut source = Source::Sale;
    if let Some(lot) = lots.0.first() {
        price = price.min(Rate::whole(price).most_for(lot, None, rules.currency));
        source = Source::SoldTo(lot.purchase.shop);
    }
    let price = Reward::currency(rules.currency, price);
    let payment = cx.check_payment([goods.clone()], std::slice::from_ref(&price))?;
    returns.add(goods.subject(), &lots);
    cx.pay(payment, Source::Sale);
    if price.amount() > 0 {
        cx.grant(price, source, &Traced::default());
    }
    Ok(())
}

/// Removes a piece from the inventory, taking it off first if it is worn.
pub(crate) fn discard(id: PieceId, cx: &mut RuleContext) -> Result<(), Refusal> {
    cx.spend([Reward::gear(held(id, cx)?)], Source::Game)
}
