//! The moves that sell, exchange, give and drop.

use bevy::prelude::EntityRef;
use reward_plugin::{exchange::Exchange, gift::Give, pickup::DropGoods, prelude::*, shop::Sell};

use super::{
    books,
    journal::{Entry, Journal},
    moves::reward,
    player::{Part, Player},
};

/// Some of what a looter holds, or now and then anything at all.
fn goods(p: &mut Player, looter: bevy::prelude::Entity) -> Reward {
    let entity = p.app.world().get_entity(looter).ok();
    let held = entity
        .filter(EntityRef::contains::<Looter>)
        .map(books::goods);
    match p.any(held.unwrap_or_default()).filter(|_| !p.one_in(8)) {
        Some(all) => {
            let amount = 1 + p.below(all.amount().unsigned_abs().min(12));
            all.with_amount(amount.cast_signed())
        }
        None => reward(p),
    }
}

/// Gets something to trade, and someone to trade it with.
pub fn gather(p: &mut Player) {
    let request = RollTable::new("quarry").granted_to(p.looter());
    p.ask(request);
    if !p.defers && p.one_in(4) && p.crowd() <= 16 {
        let part = p.any([
            Part::Shop("trader".into()),
            Part::Service("workbench".into()),
        ]);
        p.spawn(part.unwrap());
    }
}

pub fn sell(p: &mut Player) {
    let shop = p.actor(|part| matches!(part, Part::Shop(_))).entity;
    let looter = p.looter();
    let request = Sell::new(shop, looter, goods(p, looter));
    p.ask(request);
}

pub fn exchange(p: &mut Player) {
    let looter = p.looter();
    let tables = p.tables();
    let request = Exchange::new(looter)
        .pay(goods(p, looter))
        .times(p.below(4));
    let request = match p.one_in(2) {
        true => request.gain(reward(p)),
        false => request.roll(p.id(tables.loot().names())),
    };
    p.ask(request);
}

pub fn give(p: &mut Player) {
    let looter = p.looter();
    let request = Give::new(looter, p.looter(), goods(p, looter));
    let request = if p.one_in(3) {
        request.and(goods(p, looter))
    } else {
        request
    };
    p.ask(request);
}

pub fn drop_goods(p: &mut Player) {
    let looter = p.looter();
    let request = DropGoods::new(looter, goods(p, looter));
    p.ask(request);
}

/// Checks that an item pickup loses just what it pays, however little of it fits.
pub fn collect_and_count(p: &mut Player) {
    p.frame();
    let Some((_, pickup)) = p.numbered(|pickup: &Pickup| pickup.number) else {
        return;
    };
    let before = p.get::<Pickup>(pickup).unwrap();
    let told = p.world().resource::<Journal>().entries.len();
    let looter = p.looter();
    p.send(Collect::new(pickup, looter));
    let left = p.get::<Pickup>(pickup).map_or(0, |it| it.reward.amount());
    let paid = p.world().resource::<Journal>().entries[told..]
        .iter()
        .find_map(|it| match it {
            Entry::Granted(_, reward, _) => Some(reward.amount()),
            _ => None,
        });
    if before.reward.kind() == RewardKind::Item {
        assert_eq!(paid.unwrap_or(0) + left, before.reward.amount());
    }
}
