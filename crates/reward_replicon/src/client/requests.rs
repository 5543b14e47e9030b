//! Turns the requests that a game triggers on a client into intents.

use bevy::prelude::*;
use bevy_replicon::{prelude::*, shared::server_entity_map::ServerEntityMap};
use reward_core::{Rejection, session::Request};
use reward_plugin::{
    network::{self, Forwarded},
    prelude::*,
};

use super::outbox::Outbox;
use crate::{
    plugin::Settings,
    wire::{
        Body, ServerEntity,
        goods::{Goods, IdText},
        intent::{GearAction, Intent, OfferAction},
    },
};

const STALE: Refusal = Refusal::Rejected(Rejection::Stale);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|forwarded: On<Forwarded>, mut commands: Commands| {
        let forwarded = forwarded.clone();
        commands.queue(move |world: &mut World| match body_of(world, &forwarded) {
            Ok(body) => world
                .resource_mut::<Outbox>()
                .push(body, Some(forwarded.asked)),
            Err(reason) => network::refuse(world, forwarded.asked, reason),
        });
    });
}

fn body_of(world: &World, Forwarded { request, asked }: &Forwarded) -> Result<Body, Refusal> {
    if *world.resource::<State<ClientState>>() != ClientState::Connected {
        return Err(Refusal::Rejected(Rejection::NotConnected));
    }
    let per_second = world.resource::<Settings>().per_second;
    if world.resource::<Outbox>().is_full(per_second) {
        return Err(Refusal::Rejected(Rejection::TooFast(per_second)));
    }
    Ok(Body::Intent {
        looter: on_server(world, Some(asked.looter()))?,
        intent: intent_of(world, request, asked.target())?,
    })
}

fn on_server(world: &World, entity: Option<Entity>) -> Result<ServerEntity, Refusal> {
    let map = world.resource::<ServerEntityMap>().to_server();
    let entity = entity.and_then(|entity| map.get(&entity)).ok_or(STALE)?;
    Ok(ServerEntity::new(*entity))
}

fn intent_of(world: &World, request: &Request, target: Option<Entity>) -> Result<Intent, Refusal> {
    let entity = || on_server(world, target);
    let offer = |action| {
        let shown = target.and_then(|it| world.get::<Offer>(it));
        Ok(Intent::Offer {
            offer: entity()?,
            draws: shown.ok_or(Refusal::OfferClosed)?.draws(),
            action,
        })
    };
    let all = |goods: &[Reward]| goods.iter().map(Goods::of).collect::<Result<_, _>>();
    Ok(match *request {
        Request::StockShop { .. } => Intent::StockShop(entity()?),
        Request::Buy { .. } => Intent::Buy(entity()?),
        Request::Sell { ref goods, .. } => Intent::Sell(entity()?, Goods::of(goods)?),
        Request::PickChoice { choice, .. } => return offer(OfferAction::Pick(choice)),
        Request::SkipOffer { .. } => return offer(OfferAction::Skip),
        Request::RerollOffer { .. } => return offer(OfferAction::Reroll),
        Request::BanishChoice { choice, .. } => return offer(OfferAction::Banish(choice)),
        Request::OpenChest { .. } => Intent::OpenChest(entity()?),
        Request::Collect { .. } => Intent::Collect(entity()?),
        Request::PlaceBid { bid, .. } => Intent::PlaceBid(entity()?, bid),
        Request::OpenTrade { .. } => Intent::OpenTrade(entity()?),
        Request::SetTradeGoods { ref goods, .. } => Intent::SetTradeGoods(all(goods)?),
        Request::ConfirmTrade { revision, .. } => Intent::ConfirmTrade { revision },
        Request::CancelTrade { .. } => Intent::CancelTrade,
        Request::UseService { option, target, .. } => Intent::UseService {
            building: entity()?,
            option: option.map(IdText::of),
            target,
        },
        Request::EquipGear { piece, .. } => Intent::Gear(piece, GearAction::Equip),
        Request::UnequipGear { piece, .. } => Intent::Gear(piece, GearAction::Unequip),
        Request::ReforgeGear { piece, .. } => Intent::Gear(piece, GearAction::Reforge),
        Request::SellGear { piece, .. } => Intent::Gear(piece, GearAction::Sell),
        Request::DiscardGear { piece, .. } => Intent::Gear(piece, GearAction::Discard),
        Request::DropGoods { ref goods, .. } => Intent::DropGoods(all(goods)?),
        _ => return Err(Refusal::Rejected(Rejection::OnlyOnServer)),
    })
}
