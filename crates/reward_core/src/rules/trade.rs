//! A trade between two looters: each lays out goods, and both confirm what they see.
//!
//! Nothing is held back meanwhile, so a trade that ends in any other way has nothing to return. The
//! goods move as two gifts, which are checked together.

use std::collections::BTreeMap;

#[cfg(feature = "bevy")]
use bevy_ecs::prelude::*;
#[cfg(feature = "bevy")]
use bevy_reflect::{ReflectDeserialize, ReflectSerialize};
use serde::{Deserialize, Serialize};

use super::{
    gift,
    notice::Notices,
    outcome::Outcome,
    transaction::{Payment, amounts},
};
use crate::{
    holdings::{catalog::Catalog, holder::Holder},
    words::{id::Id, limit, refusal::Refusal, reward::Reward},
};

/// An open trade, as one of its two looters sees it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    feature = "bevy",
    derive(Component, bevy_reflect::Reflect),
    component(immutable, clone_behavior = Ignore),
    reflect(opaque, Component, Clone, Debug),
    reflect(Serialize, Deserialize)
)]
#[non_exhaustive]
#[serde(deny_unknown_fields)]
pub struct Trade {
    /// The other looter's id.
    pub partner: Id,
    /// Tells these terms from all others, of this trade or any. A confirmation names it.
    pub revision: u64,
    /// What this looter would give, as it holds that.
    pub gives: Vec<Reward>,
    /// What it would get.
    pub gets: Vec<Reward>,
    /// Whether it has confirmed these terms.
    pub has_confirmed: bool,
    /// Whether its partner has.
    pub partner_has_confirmed: bool,
}

/// The open trades of a run. Each is there twice, under the ids of both its looters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Trades {
    sides: BTreeMap<Id, Trade>,
    /// The last revision that was given out.
    revision: u64,
}

/// What each of two looters gives in a trade that both have confirmed.
pub(crate) struct Deal {
    pub(crate) from_looter: Vec<Reward>,
    pub(crate) from_partner: Vec<Reward>,
}

impl Trades {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.sides.is_empty()
    }

    pub(crate) fn of(&self, looter: Id) -> Option<&Trade> {
        self.sides.get(&looter)
    }

    /// No trades, for the next run. The revisions go on, so that no old confirmation fits a new one.
    pub(crate) fn emptied(&self) -> Self {
        Self {
            sides: BTreeMap::new(),
            revision: self.revision,
        }
    }

    pub(crate) fn open(
        &mut self,
        looter: Id,
        partner: Id,
        notices: &mut Notices,
    ) -> Result<(), Refusal> {
        if looter == partner {
            return Err(Refusal::NoEffect);
        }
        if let Some(busy) = [looter, partner].iter().find(|it| self.of(**it).is_some()) {
            return Err(Refusal::AlreadyTrading(*busy));
        }
        self.revision = self.revision.wrapping_add(1);
        for (own, other) in [(looter, partner), (partner, looter)] {
            let trade = Trade {
                partner: other,
                revision: self.revision,
                gives: Vec::new(),
                gets: Vec::new(),
                has_confirmed: false,
                partner_has_confirmed: false,
            };
            self.sides.insert(own, trade.clone());
            let trade = Box::new(trade);
            notices.push(own, Outcome::TradeOpened { trade });
        }
        Ok(())
    }

    /// Lays out these goods in place of the looter's earlier ones.
    pub(crate) fn set_goods(
        &mut self,
        catalog: &Catalog,
        looter: &dyn Holder,
        goods: &[Reward],
        notices: &mut Notices,
    ) -> Result<(), Refusal> {
        let trade = self.of(looter.id()).ok_or(Refusal::NoTrade)?;
        let goods = as_held(catalog, looter, goods)?;
        if goods == trade.gives {
            return Err(Refusal::NoEffect);
        }
        self.revise(looter.id(), goods, notices);
        Ok(())
    }

    /// Follows what a request did to goods that the looter has laid out. If it has reforged a piece
    /// the trade shows the new one, and if it lacks anything its side is cleared.
    pub(crate) fn follow(&mut self, catalog: &Catalog, looter: &dyn Holder, notices: &mut Notices) {
        let Some(trade) = self.of(looter.id()) else {
            return;
        };
        let goods = as_held(catalog, looter, &trade.gives).unwrap_or_default();
        if goods != trade.gives {
            self.revise(looter.id(), goods, notices);
        }
    }

    /// Changes what a looter gives, which withdraws both confirmations.
    fn revise(&mut self, giver: Id, goods: Vec<Reward>, notices: &mut Notices) {
        self.revision = self.revision.wrapping_add(1);
        let revision = self.revision;
        self.change(giver, notices, |trade, is_giver| {
            trade.revision = revision;
            trade.has_confirmed = false;
            trade.partner_has_confirmed = false;
            match is_giver {
                true => trade.gives.clone_from(&goods),
                false => trade.gets.clone_from(&goods),
            }
        });
    }

    /// Edits both sides of a looter's trade, and tells both. `edit` learns if a side is that looter's.
    fn change(&mut self, looter: Id, notices: &mut Notices, edit: impl Fn(&mut Trade, bool)) {
        let partner = self.of(looter).map(|trade| trade.partner);
        for id in std::iter::once(looter).chain(partner) {
            if let Some(trade) = self.sides.get_mut(&id) {
                edit(trade, id == looter);
                let trade = Box::new(trade.clone());
                notices.push(id, Outcome::TradeChanged { trade });
            }
        }
    }

    /// Confirms the terms with this `revision`. If the partner has too, the trade is closed, and the
    /// caller must move the goods of the deal, which cannot fail.
    pub(crate) fn confirm(
        &mut self,
        catalog: &Catalog,
        looter: &dyn Holder,
        partner: &dyn Holder,
        revision: u64,
        notices: &mut Notices,
    ) -> Result<Option<Deal>, Refusal> {
        let own = self.of(looter.id()).ok_or(Refusal::NoTrade)?;
        let other = self.of(partner.id()).filter(|it| it.partner == looter.id());
        let other = other.filter(|_| own.partner == partner.id() && own.revision == revision);
        let other = other.ok_or(Refusal::TradeChanged)?;
        if own.has_confirmed || (own.gives.is_empty() && other.gives.is_empty()) {
            return Err(Refusal::NoEffect);
        }
        check_side(catalog, looter, &own.gives, &other.gives)?;
        if !other.has_confirmed {
            self.change(looter.id(), notices, |trade, is_own| match is_own {
                true => trade.has_confirmed = true,
                false => trade.partner_has_confirmed = true,
            });
            return Ok(None);
        }
        // The true reason would tell what the partner holds.
        check_side(catalog, partner, &other.gives, &own.gives)
            .or(Err(Refusal::PartnerCannotTrade(partner.id())))?;
        let deal = Deal {
            from_looter: own.gives.clone(),
            from_partner: other.gives.clone(),
        };
        self.close(looter.id(), true, notices)?;
        Ok(Some(deal))
    }

    /// Ends a looter's trade, which `is_made` or called off.
    pub(crate) fn close(
        &mut self,
        looter: Id,
        is_made: bool,
        notices: &mut Notices,
    ) -> Result<(), Refusal> {
        let partner = self.sides.remove(&looter).ok_or(Refusal::NoTrade)?.partner;
        self.sides.remove(&partner);
        for (own, partner) in [(looter, partner), (partner, looter)] {
            notices.push(own, Outcome::TradeClosed { partner, is_made });
        }
        Ok(())
    }
}

/// The goods as the looter would hand them over: each item with its properties, and each piece as it
/// is now. So the partner sees what it will get.
fn as_held(
    catalog: &Catalog,
    looter: &dyn Holder,
    goods: &[Reward],
) -> Result<Vec<Reward>, Refusal> {
    gift::check_kinds(looter, goods)?;
    let payment = Payment::check(catalog, looter, goods.to_vec(), [])?;
    let costs = payment.costs().iter().filter(|it| it.quantity() > 0);
    let mut goods: Vec<_> = costs.map(|it| super::gear::as_held(it, looter)).collect();
    if goods.len() > limit::TRADE_GOODS {
        return Err(Refusal::TooManyGoods(goods.len()));
    }
    // A payment's own order, so that asking again gives the same list.
    goods.sort_by_key(|it| it.props().is_empty());
    Ok(goods)
}

/// Refuses a looter that no longer has just what it `gives`, or would have no room for what it `gets`.
fn check_side(
    catalog: &Catalog,
    looter: &dyn Holder,
    gives: &[Reward],
    gets: &[Reward],
) -> Result<(), Refusal> {
    if as_held(catalog, looter, gives)? != gives {
        return Err(Refusal::TradeChanged);
    }
    gift::check_kinds(looter, gets)?;
    Payment::check(catalog, looter, gives.to_vec(), amounts(gets)).map(drop)
}
