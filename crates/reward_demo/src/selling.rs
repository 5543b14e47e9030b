//! Selling to a shop: the second page of its counter.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::vec2;
use reward_plugin::{
    prelude::*,
    shop::{Sell, Sold},
};

use crate::{
    deck::Deck,
    fight::Card,
    hero::{self, Hero},
    language::{Text, t},
    run::Playthrough,
    ui::{
        Gui,
        choice::{self, Choice, Picking},
        dialog::{self, AtCounter, Dialog},
        theme,
    },
};

pub fn plugin(app: &mut App) {
    app.add_observer(give_up_card);
}

/// Draws a counter, and at a shop lets the player turn to selling and back.
#[derive(SystemParam)]
pub struct ShopScreen<'w, 's> {
    /// The shop whose selling page is open.
    selling_to: Local<'s, Option<Entity>>,
    run: Res<'w, Playthrough>,
    commands: Commands<'w, 's>,
}

impl ShopScreen<'_, '_> {
    /// Shows the `wares` of a `building`, or what it would buy.
    pub fn show(
        &mut self,
        gui: &Gui,
        dialog: &Dialog,
        wares: &[Choice],
        building: Option<Entity>,
        hero: &Hero,
    ) -> Option<AtCounter> {
        let gold = hero.wallet().get("gold");
        let sales = building.map_or_else(Vec::new, |shop| sales(shop, hero, &self.run.deck));
        // The page stays when all is sold, or one more press of a key would buy a ware.
        let Some(shop) = building.filter(|_| *self.selling_to == building) else {
            let input = dialog.counter(gui, wares, gold, !sales.is_empty());
            *self.selling_to = building.filter(|_| matches!(input, Some(AtCounter::Sell)));
            return input;
        };
        let page = Dialog {
            subtitle: t!("shop-selling"),
            ..dialog.clone()
        };
        let (mut body, mut buttons) = page.show(gui, vec2(920.0, 560.0));
        let faces: Vec<_> = sales.iter().map(|sale| sale.face(hero)).collect();
        if let Some(at) = choice::grid(&mut body, &faces, vec2(165.0, 186.0), Picking::ByClickOrKey)
        {
            let goods = sales[at].goods.clone();
            self.commands.trigger(Sell::new(shop, hero.entity(), goods));
        }
        if dialog::dismiss(&mut buttons, t!("shop-back")) {
            *self.selling_to = None;
        }
        dialog::purse(&mut buttons, gold);
        None
    }
}

/// One item that a shop would buy.
struct Sale {
    goods: Reward,
    proceeds: Reward,
}

impl Sale {
    fn face(&self, hero: &Hero) -> Choice {
        Choice {
            footer: t!("sell-for", price = hero::name(&self.proceeds, &hero.tables)),
            footer_color: Some(theme::GOLD),
            note: Text::default(),
            ..hero.describe_gained(&self.goods)
        }
    }
}

/// The card that an item is, as it was gained.
fn card_of(item: &Reward) -> Option<Card> {
    Card::new(item.id()?.as_str())
}

fn sales(shop: Entity, hero: &Hero, deck: &Deck) -> Vec<Sale> {
    let items = hero.inventory().iter().map(|(id, _)| Reward::item(id, 1));
    // A card that was upgraded or removed is no longer the item that was gained.
    let items = items.filter(|item| card_of(item).is_none_or(|card| deck.cards.contains(&card)));
    let sale = |goods| {
        let proceeds = hero.view()?.proceeds(shop, &goods).ok()?;
        Some(Sale { goods, proceeds })
    };
    items.filter_map(sale).collect()
}

fn give_up_card(sold: On<Sold>, mut run: If<ResMut<Playthrough>>) {
    let card = card_of(&sold.goods);
    let cards = &mut run.deck.cards;
    if let Some(at) = cards.iter().rposition(|it| Some(it) == card.as_ref()) {
        cards.remove(at);
    }
}
