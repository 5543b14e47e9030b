//! What a player should see, read from either end.

use bevy::prelude::*;
use reward_plugin::{prelude::*, trade::Trade};
use serde::Serialize;

use crate::net::{End, NAMES, Net};

/// A value as a client may have it.
fn text(value: &impl Serialize) -> String {
    reward_core::without_secrets(|| ron::to_string(value).unwrap())
}

fn view(app: &mut App, looter: Entity, is_for_it: impl Fn(&Pickup) -> bool) -> Vec<String> {
    let world = app.world();
    let offer = world
        .get::<CurrentOffer>(looter)
        .map(|it| app.get::<Offer>(**it));
    let mut view = vec![
        text(app.get::<Wallet>(looter)),
        text(app.get::<Experience>(looter)),
        text(app.get::<Stats>(looter)),
        text(app.get::<Inventory>(looter)),
        text(app.get::<Curios>(looter)),
        text(&(
            app.get::<History>(looter).kills(),
            app.get::<History>(looter).earned(),
        )),
        text(&world.get::<Trade>(looter)),
        text(&offer),
    ];
    let shop = app.only::<Shop>();
    let stock = app
        .world()
        .get::<Stock>(shop)
        .into_iter()
        .flat_map(Stock::iter);
    view.extend(stock.map(|ware| text(app.get::<Ware>(ware))));
    let pickups = app.all::<Pickup>();
    let mut pickups: Vec<_> = pickups.iter().map(|it| app.get::<Pickup>(*it)).collect();
    pickups.sort_by_key(|it| it.number);
    view.extend(pickups.into_iter().filter(|it| is_for_it(it)).map(text));
    view.push(text(&(app.all::<Chest>().len(), app.all::<Opened>().len())));
    view
}

impl Net {
    /// Holds all that a client has against what the server has for its player.
    pub fn assert_view(&mut self, player: usize) {
        let looter = self.looter(player);
        let on_server = view(&mut self.server, looter, |it| it.is_for(NAMES[player]));
        let hero = self.hero(player);
        let client = &mut self.clients[player];
        assert_eq!(view(client, hero, |_| true), on_server, "{}", NAMES[player]);
        let offers = usize::from(client.world().get::<CurrentOffer>(hero).is_some());
        assert_eq!(client.all::<Offer>().len(), offers);
        for other in client.all::<Looter>().into_iter().filter(|it| *it != hero) {
            assert_eq!(*client.get::<Wallet>(other), Wallet::default());
            assert_eq!(*client.get::<Inventory>(other), Inventory::default());
            assert_eq!(*client.get::<History>(other), History::default());
            assert!(client.world().get::<Trade>(other).is_none());
        }
    }
}
