//! Turns a client's intent into a request, if the client may make it.

use std::any::Any;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_core::Rejection;
use reward_plugin::{
    gear::{DiscardGear, EquipGear, PieceId, ReforgeGear, SellGear, UnequipGear},
    network,
    pickup::DropGoods,
    prelude::*,
    sharing::PlaceBid,
    shop::Sell,
    trade::{CancelTrade, ConfirmTrade, OpenTrade, SetTradeGoods, Trade},
};

use super::veto::Intended;
use crate::{
    control::PlayedBy,
    plugin::Settings,
    visibility,
    wire::{
        ServerEntity,
        goods::{Goods, IdText},
        intent::{GearAction, Intent, OfferAction},
    },
};

const STALE: Refusal = Refusal::Rejected(Rejection::Stale);

/// Serves an intent at once, or says why not.
pub(super) fn serve(
    world: &mut World,
    client: Entity,
    looter: ServerEntity,
    intent: Intent,
) -> Result<(), Refusal> {
    // The intent is judged by what the requests ahead of it leave.
    network::catch_up(world)?;
    let looter = looter
        .get()
        .filter(|it| world.get(*it) == Some(&PlayedBy(client)));
    let looter = looter.ok_or(Refusal::Rejected(Rejection::NotYourLooter))?;
    Asker {
        world,
        client,
        looter,
    }
    .serve(intent)
}

/// A client, and the looter of its own that it asks for.
struct Asker<'w> {
    world: &'w mut World,
    client: Entity,
    looter: Entity,
}

impl Asker<'_> {
    /// What was never shown is refused just as what is gone, so a guess tells a client nothing.
    fn serve(self, intent: Intent) -> Result<(), Refusal> {
        let looter = self.looter;
        match intent {
            Intent::StockShop(shop) => {
                let (shop, _) = self.shown::<Shop>(shop).ok_or(STALE)?;
                self.ask(StockShop::new(shop, looter), Some(shop), Vec::new())
            }
            Intent::Buy(ware) => {
                let (entity, ware) = self.shown::<Ware>(ware).ok_or(Refusal::AlreadyPaid)?;
                let shop = self.world.get::<SoldBy>(entity).map(|it| it.0);
                let shop = shop
                    .filter(|it| self.is_shown(*it))
                    .ok_or(Refusal::AlreadyPaid)?;
                let goods = vec![ware.reward.clone()];
                self.ask(Buy::new(entity, looter), Some(shop), goods)
            }
            Intent::Sell(shop, goods) => {
                let (shop, _) = self.shown::<Shop>(shop).ok_or(STALE)?;
                let goods = self.look_up(&goods)?;
                self.ask(
                    Sell::new(shop, looter, goods.clone()),
                    Some(shop),
                    vec![goods],
                )
            }
            Intent::Offer {
                offer,
                draws,
                action,
            } => self.answer_offer(offer, draws, action),
            Intent::OpenChest(chest) => {
                let (chest, _) = self.shown::<Chest>(chest).ok_or(STALE)?;
                self.ask(OpenChest::new(chest, looter), Some(chest), Vec::new())
            }
            Intent::Collect(pickup) => {
                let (entity, pickup) = self.shown::<Pickup>(pickup).ok_or(Refusal::AlreadyPaid)?;
                let goods = vec![pickup.reward.clone()];
                self.ask(Collect::new(entity, looter), Some(entity), goods)
            }
            Intent::PlaceBid(pickup, bid) => {
                let (pickup, _) = self.shown::<Pickup>(pickup).ok_or(Refusal::BiddingClosed)?;
                // A member bids from wherever it is.
                self.ask(PlaceBid::new(pickup, looter, bid), None, Vec::new())
            }
            Intent::OpenTrade(partner) => {
                // Not `is_shown`, since most games hide some component of a player from the others.
                let partner = partner
                    .get()
                    .filter(|it| self.world.get::<Replicated>(*it).is_some());
                let partner = partner.filter(|it| self.world.get::<Looter>(*it).is_some());
                let partner = partner.ok_or(STALE)?;
                self.ask(OpenTrade::new(looter, partner), Some(partner), Vec::new())
            }
            Intent::SetTradeGoods(goods) => {
                let goods = self.look_up_all(&goods)?;
                let (_, partner) = self.trade()?;
                self.ask(SetTradeGoods::new(looter, goods.clone()), partner, goods)
            }
            Intent::ConfirmTrade { revision } => {
                let (trade, partner) = self.trade()?;
                let mut confirm = ConfirmTrade::new(looter, trade);
                confirm.revision = revision;
                let goods = trade.gives.clone();
                self.ask(confirm, partner, goods)
            }
            Intent::CancelTrade => self.ask(CancelTrade::new(looter), None, Vec::new()),
            Intent::UseService {
                building,
                option,
                target,
            } => {
                let (building, _) = self.shown::<Service>(building).ok_or(STALE)?;
                let mut request = UseService::new(building, looter);
                request.option = option.as_ref().map(IdText::look_up).transpose()?;
                request.target = target;
                self.ask(request, Some(building), Vec::new())
            }
            Intent::Gear(piece, action) => self.handle_gear(piece, action),
            Intent::DropGoods(goods) => {
                let goods = self.look_up_all(&goods)?;
                let mut request =
                    DropGoods::new(looter, goods.first().ok_or(Refusal::NoEffect)?.clone());
                request.goods.clone_from(&goods);
                self.ask(request, None, goods)
            }
        }
    }

    fn answer_offer(
        self,
        offer: ServerEntity,
        draws: u64,
        action: OfferAction,
    ) -> Result<(), Refusal> {
        let own = self.world.get::<CurrentOffer>(self.looter).map(|it| **it);
        let offer = own.filter(|own| offer.get() == Some(*own));
        let offer = offer.ok_or(Refusal::OfferClosed)?;
        if self.world.get::<Offer>(offer).map(Offer::draws) != Some(draws) {
            return Err(STALE);
        }
        match action {
            OfferAction::Pick(choice) => self.ask(PickChoice::new(offer, choice), None, Vec::new()),
            OfferAction::Skip => self.ask(SkipOffer::new(offer), None, Vec::new()),
            OfferAction::Reroll => self.ask(RerollOffer::new(offer), None, Vec::new()),
            OfferAction::Banish(choice) => {
                self.ask(BanishChoice::new(offer, choice), None, Vec::new())
            }
        }
    }

    fn handle_gear(self, piece: PieceId, action: GearAction) -> Result<(), Refusal> {
        let looter = self.looter;
        let goods = vec![self.look_up(&Goods::Piece(piece))?];
        match action {
            GearAction::Equip => self.ask(EquipGear::new(looter, piece), None, goods),
            GearAction::Unequip => self.ask(UnequipGear::new(looter, piece), None, goods),
            GearAction::Reforge => self.ask(ReforgeGear::new(looter, piece), None, goods),
            GearAction::Sell => self.ask(SellGear::new(looter, piece), None, goods),
            GearAction::Discard => self.ask(DiscardGear::new(looter, piece), None, goods),
        }
    }

    /// Has a request served, if its kind is allowed and the game does not veto it.
    fn ask<R: RewardRequest>(
        self,
        request: R,
        target: Option<Entity>,
        goods: Vec<Reward>,
    ) -> Result<(), Refusal> {
        let kind = network::kind_of::<R>();
        if !self.world.resource::<Settings>().allowed.contains(&kind) {
            return Err(Refusal::Rejected(Rejection::OnlyOnServer));
        }
        let service = (&request as &dyn Any).downcast_ref::<UseService>();
        let mut intended = Intended {
            client: self.client,
            looter: self.looter,
            request: kind,
            target,
            goods,
            service_option: service.and_then(|it| it.option),
            service_target: service.and_then(|it| it.target),
            veto: None,
        };
        self.world.trigger_ref(&mut intended);
        self.world.flush();
        // What the observers have asked for comes first, so that its refusal is not taken for the client's.
        network::catch_up(self.world)?;
        match intended.veto {
            Some(reason) => Err(Refusal::Rejected(Rejection::Vetoed(reason))),
            None => network::serve(self.world, request),
        }
    }

    fn is_shown(&self, entity: Entity) -> bool {
        visibility::is_shown(self.world, self.client, entity)
    }

    fn shown<C: Component>(&self, entity: ServerEntity) -> Option<(Entity, &C)> {
        let entity = entity.get().filter(|it| self.is_shown(*it))?;
        Some((entity, self.world.get(entity)?))
    }

    /// The looter's trade, and its partner's entity.
    fn trade(&self) -> Result<(&Trade, Option<Entity>), Refusal> {
        let trade = self
            .world
            .get::<Trade>(self.looter)
            .ok_or(Refusal::NoTrade)?;
        Ok((trade, network::looter_with_id(self.world, trade.partner)))
    }

    fn look_up(&self, goods: &Goods) -> Result<Reward, Refusal> {
        goods.look_up(self.world.get(self.looter).ok_or(Refusal::NoLooter)?)
    }

    fn look_up_all(&self, goods: &[Goods]) -> Result<Vec<Reward>, Refusal> {
        goods.iter().map(|it| self.look_up(it)).collect()
    }
}
