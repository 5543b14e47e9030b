//! Handing goods over: to another looter, or to the ground.

use super::{
    gear,
    outcome::{Outcome, Traced},
    rule_context::RuleContext,
    transaction::{Payment, amounts},
};
use crate::{
    holdings::{catalog::Catalog, holder::Holder, receipts::Lots, room::is_held_by_count},
    words::{id::Id, refusal::Refusal, reward::Reward, source::Source},
};

/// Goods that have left their giver, each with its receipts.
#[derive(Debug)]
pub(crate) struct Parcel {
    from: Id,
    goods: Vec<(Reward, Lots)>,
}

/// Refuses a kind of goods that cannot go to or from this looter.
pub(super) fn check_kinds(looter: &dyn Holder, goods: &[Reward]) -> Result<(), Refusal> {
    let mut subjects = goods.iter().map(Reward::subject);
    let fixed = subjects.find(|it| !is_held_by_count(looter, *it));
    fixed.map_or(Ok(()), |subject| Err(Refusal::CannotHandOver(subject)))
}

fn check_movable(looter: &dyn Holder, goods: &[Reward]) -> Result<(), Refusal> {
    check_kinds(looter, goods)?;
    match goods.iter().all(|it| it.quantity() == 0) {
        true => Err(Refusal::NoEffect),
        false => Ok(()),
    }
}

/// Takes all of these goods from the looter, or none. Returns each as it was held, with its
/// receipts.
pub(super) fn hand_over(
    goods: &[Reward],
    source: Source,
    cx: &mut RuleContext,
) -> Result<Vec<(Reward, Lots)>, Refusal> {
    check_movable(cx.looter, goods)?;
    let payment = cx.check_payment(goods, &[])?;
    let mut taken = Vec::new();
    for reward in payment.costs().iter().filter(|it| it.quantity() > 0) {
        let lots = cx.looter.history_mut().receipts.take(reward);
        taken.push((gear::as_held(reward, cx.looter), lots));
    }
    cx.pay(payment, source);
    Ok(taken)
}

/// Refuses a gift that its giver does not have, or that does not fit its receiver whole.
pub(crate) fn check(
    catalog: &Catalog,
    giver: &dyn Holder,
    receiver: &dyn Holder,
    goods: &[Reward],
) -> Result<(), Refusal> {
    if giver.id() == receiver.id() {
        return Err(Refusal::NoEffect);
    }
    check_movable(giver, goods)?;
    check_movable(receiver, goods)?;
    _ = Payment::check(catalog, giver, goods.to_vec(), [])?;
    Payment::check(catalog, receiver, Vec::new(), amounts(goods)).map(drop)
}

/// Serves one half of a gift that has passed [`check`]: the giver's first, and then the receiver's.
pub(crate) fn serve(to: Id, goods: &[Reward], cx: &mut RuleContext) -> Result<(), Refusal> {
    let Some(Parcel { from, goods }) = cx.scratch.parcel.take() else {
        let goods = hand_over(goods, Source::Gift(to), cx)?;
        let from = cx.looter.id();
        cx.scratch.parcel = Some(Parcel { from, goods });
        return Ok(());
    };
    cx.report(Outcome::GiftReceived {
        giver: from,
        goods: goods.iter().map(|(reward, _)| reward.clone()).collect(),
    });
    for (reward, lots) in goods {
        cx.looter.history_mut().receipts.add(&reward, lots);
        cx.grant(reward, Source::Gift(from), &Traced::default());
    }
    Ok(())
}
