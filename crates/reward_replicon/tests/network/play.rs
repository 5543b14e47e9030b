//! An honest client's game is that of a local one.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use bevy_replicon::prelude::*;
use reward_plugin::{
    gear::EquipGear,
    prelude::*,
    request::Rejection,
    shop::Sell,
    trade::{ConfirmTrade, OpenTrade, SetTradeGoods, Trade},
};
use reward_replicon::{LocalLooter, RewardRepliconPlugin, TablesDiffer};

use crate::{
    link::Weather,
    net::{ADA, BRAM, End, Net, Setup, TABLES, gold},
};

/// All that a UI might note of one looter's events, with what the entities held as each came.
#[derive(Resource, Default)]
struct Diary(Vec<String>);

fn note<E: EntityEvent>(app: &mut App, line: fn(&E, &World) -> String) {
    app.add_observer(move |event: On<E>, mut commands: Commands, world: &World| {
        if world.get::<LocalLooter>(event.event_target()).is_some() {
            let line = line(event.event(), world);
            commands.queue(|world: &mut World| world.resource_mut::<Diary>().0.push(line));
        }
    });
}

fn user_interface(app: &mut App) {
    app.init_resource::<Diary>();
    note::<Granted>(app, |it, world| {
        let gold = world.get::<Wallet>(it.looter).unwrap().get("gold");
        format!("got {} from {}, and has {gold}", it.reward, it.source)
    });
    note::<Spent>(app, |it, _| format!("spent {}", it.cost));
    note::<Bought>(app, |it, world| {
        format!(
            "bought {} at {:?}",
            it.ware.reward,
            world.get::<Shop>(it.shop.unwrap())
        )
    });
    note::<ShopStocked>(app, |it, world| {
        let wares = it
            .wares
            .iter()
            .map(|it| world.get::<Ware>(*it).unwrap().price);
        format!("sees {:?}", wares.collect::<Vec<_>>())
    });
    note::<OfferOpened>(app, |it, world| {
        let choices = world.get::<Offer>(it.offer).unwrap().choices().iter();
        format!(
            "is offered {:?}",
            choices.map(ToString::to_string).collect::<Vec<_>>()
        )
    });
    note::<OfferClosed>(app, |it, _| {
        format!("closed an offer: {}", it.offer.is_some())
    });
    note::<ChestOpened>(app, |it, world| {
        format!(
            "opened {}",
            world.get::<Opened>(it.chest.unwrap()).is_some()
        )
    });
    note::<PickupDropped>(app, |it, world| {
        format!(
            "{} fell at {}",
            it.reward,
            world.get::<Transform>(it.pickup).unwrap().translation
        )
    });
    note::<PickupCollected>(app, |it, _| format!("collected: {}", it.pickup.is_some()));
    app.add_observer(|it: On<Refused>, mut diary: ResMut<Diary>| {
        diary
            .0
            .push(format!("{} was refused: {}", it.request, it.reason));
    });
}

/// Plays as Ada on her client, or on the server as its host, and returns what her UI saw.
fn tour(is_host: bool) -> Vec<String> {
    let mut net = Net::new(&Setup {
        more: user_interface,
        ..default()
    });
    net.weather = Weather {
        delay: 2,
        loss: 1.0,
    };
    if is_host {
        net.disconnect(ADA);
        let ada = net.looter(ADA);
        net.server.world_mut().entity_mut(ada).insert(LocalLooter);
    }
    let steps: [fn(&mut App, Entity, Entity); 8] = [
        |app, hero, shop| app.send(StockShop::new(shop, hero)),
        |app, hero, shop| app.send(Buy::new(app.get::<Stock>(shop)[1], hero)),
        |app, hero, _| {
            let mut pickups = app.all::<Pickup>().into_iter();
            let own = pickups.find(|it| app.get::<Pickup>(*it).is_for("Ada"));
            app.send(Collect::new(own.unwrap(), hero));
        },
        |app, hero, shop| app.send(Sell::new(shop, hero, Reward::item("pelt", 1))),
        |app, hero, shop| app.send(Sell::new(shop, hero, Reward::item("pelt", 1))),
        |app, hero, _| {
            let chest = app.only::<Chest>();
            app.send(OpenChest::new(chest, hero));
        },
        |app, hero, _| app.send(RerollOffer::new(**app.get::<CurrentOffer>(hero))),
        |app, hero, _| app.send(PickChoice::new(**app.get::<CurrentOffer>(hero), 1)),
    ];
    net.kill("wolf");
    net.serve(ADA, |ada| OpenOffer::table(ada, "cards"));
    fn end(net: &mut Net, is_host: bool) -> &mut App {
        if is_host {
            &mut net.server
        } else {
            &mut net.clients[ADA]
        }
    }
    for step in steps {
        let app = end(&mut net, is_host);
        let hero = app.only::<LocalLooter>();
        let shop = app.only::<Shop>();
        step(app, hero, shop);
        net.settle();
    }
    net.assert_view(BRAM);
    end(&mut net, is_host).world().resource::<Diary>().0.clone()
}

#[test]
fn one_ui_sees_the_same_on_a_client_as_on_a_listen_server_though_every_unreliable_message_is_lost()
{
    let on_client = tour(false);
    assert_eq!(on_client, tour(true));
    for start in [
        "got 7 gold from kill, and has 57",
        "sees [4, 6, 4, 9]",
        "Sell was refused",
        "closed an offer: true",
    ] {
        assert!(
            on_client.iter().any(|it| it.starts_with(start)),
            "{start} in {on_client:#?}"
        );
    }
}

#[test]
fn a_client_tells_prices_and_odds_as_its_server_would() {
    let mut net = Net::default();
    let wares = net.visit_shop(ADA);
    net.serve(ADA, |ada| Grant::new(ada, Reward::stat("haggling", 50)));
    net.serve(ADA, |ada| Spend::new(ada, gold(48)));
    net.serve(ADA, |ada| Achieve::new(ada, "hero"));
    net.serve(ADA, |_| SetVars::var("floor", 4));
    let hero = net.hero(ADA);
    let chest = net.on_client(ADA, net.chest);
    let ask = move |rewards: Rewards, query: Query<&Ware>| {
        let view = rewards.of(hero).unwrap();
        assert_eq!(view.price(query.get(wares[1]).unwrap()), 3);
        assert_eq!(view.fixed_drops("prize"), Ok(Some(vec![gold(41)])));
        assert!(rewards.preview(&Buy::new(wares[0], hero)).is_ok());
        let too_dear = rewards.preview(&Buy::new(wares[1], hero));
        assert!(matches!(too_dear, Err(Refusal::CannotAfford { .. })));
        let secret = rewards.preview(&OpenChest::new(chest, hero));
        assert_eq!(secret, Err(Refusal::Rejected(Rejection::OnlyOnServer)));
    };
    net.clients[ADA].world_mut().run_system_once(ask).unwrap();

    // The inspector asks this way.
    let peek = reward_plugin::network::peek_of(net.clients[ADA].world(), hero).unwrap();
    assert!(peek.profile.has_achievement("hero"));
    assert_eq!(peek.run.vars().get("floor"), Some(4));
}

#[test]
fn a_stat_with_many_modifiers_has_its_value_on_the_client() {
    let mut net = Net::default();
    let ada = net.looter(ADA);
    for source in 0..50 {
        net.server
            .send(Grant::new(ada, Reward::stat("might", 2)).because(source.to_string()));
    }
    net.settle();
    let hero = net.hero(ADA);
    assert_eq!(net.clients[ADA].get::<Stats>(hero).get("might"), 100);
}

#[test]
fn two_clients_trade_gear_and_an_item_with_properties() {
    let mut net = Net::default();
    net.serve(ADA, |ada| RollTable::new("ring").granted_to(ada));
    net.serve(BRAM, |bram| RollTable::new("wand").granted_to(bram));
    let [ring, wand] = [ADA, BRAM].map(|it| net.clients[it].take::<Granted>().remove(0).reward);
    let bram = net.looter(BRAM);
    let partner = net.on_client(ADA, bram);
    net.ask(ADA, |hero| OpenTrade::new(hero, partner));
    net.ask(ADA, |hero| SetTradeGoods::new(hero, [ring]));
    net.ask(BRAM, |hero| {
        SetTradeGoods::new(hero, [wand.clone(), gold(5)])
    });
    for player in [ADA, BRAM] {
        let hero = net.hero(player);
        let shown = net.clients[player].get::<Trade>(hero).clone();
        net.ask(player, |hero| ConfirmTrade::new(hero, &shown));
    }
    let got: Vec<_> = net.clients[ADA]
        .take::<Granted>()
        .into_iter()
        .map(|it| it.reward)
        .collect();
    assert_eq!(got, [wand, gold(5)]);
    assert_eq!(net.server.get::<Inventory>(bram).gear().pieces().len(), 1);
    [ADA, BRAM].into_iter().for_each(|it| net.assert_view(it));
}

#[test]
fn a_request_without_a_connection_is_refused_and_the_clients_own_game_is_untouched() {
    let mut net = Net::default();
    let before = RunSave::capture(net.clients[ADA].world()).looters().len();
    let hero = net.hero(ADA);
    let chest = net.on_client(ADA, net.chest);
    net.visit_shop(ADA);
    net.open_offer(ADA);
    let client = &mut net.clients[ADA];
    bevy_replicon::test_app::ServerTestAppExt::disconnect_client(&mut net.server, client);
    client.send(OpenChest::new(chest, hero));
    assert_eq!(
        client.refusals(),
        [Refusal::Rejected(Rejection::NotConnected)]
    );
    assert_eq!(
        [
            client.all::<Ware>(),
            client.all::<Offer>(),
            client.all::<LocalLooter>()
        ],
        [[]; 3]
    );

    let offline = client.world_mut().spawn(Looter::new("Ada")).id();
    client.send(Grant::new(offline, gold(1)));
    assert_eq!(client.gold(offline), 51);
    assert_eq!(
        (before, RunSave::capture(client.world()).looters().len()),
        (0, 1)
    );
}

#[test]
fn a_client_that_asks_in_every_frame_or_all_at_once_is_never_refused_for_it() {
    let mut net = Net::new(&Setup {
        network: RewardRepliconPlugin::default().with_rate(10),
        players: 1,
        ..default()
    });
    net.weather.delay = 4;
    (0..40).for_each(|_| net.kill("wolf"));
    let hero = net.hero(ADA);
    for _ in 0..120 {
        let client = &mut net.clients[ADA];
        (client.all::<Pickup>().into_iter()).for_each(|it| client.send(Collect::new(it, hero)));
        net.frame();
    }
    assert_eq!(net.clients[ADA].get::<Inventory>(hero).count("pelt"), 40);
    assert_eq!(net.clients[ADA].refusals(), []);
}

#[test]
fn a_game_may_allow_services_and_gear() {
    let mut net = Net::new(&Setup {
        network: RewardRepliconPlugin::default()
            .allow::<UseService>()
            .allow::<EquipGear>(),
        ..default()
    });
    net.server
        .world_mut()
        .spawn((Service::default(), Replicated));
    net.serve(ADA, |ada| RollTable::new("ring").granted_to(ada));
    let ring = net.clients[ADA].take::<Granted>()[0]
        .reward
        .piece()
        .unwrap()
        .clone();
    let anvil = net.clients[ADA].only::<Service>();
    net.ask(ADA, |hero| {
        UseService::new(anvil, hero).with_option("sharpen")
    });
    net.ask(ADA, |hero| EquipGear::new(hero, ring.id()));
    let hero = net.hero(ADA);
    assert_eq!(
        net.clients[ADA].get::<Stats>(hero).get("might"),
        1 + ring.affixes()[0].flat
    );
    assert_eq!(net.clients[BRAM].all::<UsedUp>().len(), 1);
}

#[test]
fn a_merchant_that_is_a_looter_too_sells_to_clients() {
    let mut net = Net::default();
    let shop = net.shop;
    net.server
        .world_mut()
        .entity_mut(shop)
        .insert(Looter::new("merchant"));
    assert_eq!(net.visit_shop(ADA).len(), 4);
}

#[test]
fn a_client_is_told_of_a_runs_end_and_start_with_only_its_own_summary_and_no_seed() {
    let mut net = Net::default();
    net.clients[ADA].watch::<RunEnded>();
    net.clients[ADA].watch::<RunStarted>();
    net.kill("wolf");
    net.open_offer(ADA);
    net.serve(ADA, |_| EndRun::new());
    net.serve(ADA, |_| StartRun::new(u64::MAX));
    let ended = net.clients[ADA].take::<RunEnded>().remove(0);
    assert!(
        ended
            .summaries
            .iter()
            .map(|it| it.holdings.wallet.get("gold"))
            .eq([57])
    );
    assert_eq!(net.clients[ADA].take::<RunStarted>()[0].seed, 0);
    net.assert_view(ADA);
}

#[test]
fn tables_that_differ_are_reported_on_both_ends_at_connection_and_at_a_reload() {
    let mut net = Net::default();
    let reports = |net: &mut Net| {
        net.settle();
        let on_server = net.server.take::<TablesDiffer>().len();
        [
            on_server,
            net.clients[ADA].take::<TablesDiffer>().len(),
            net.clients[BRAM].take::<TablesDiffer>().len(),
        ]
    };
    let tables = |text: String| SwitchTables::new(Tables::from_ron(&text).unwrap());
    net.clients[BRAM].send(tables(format!("\u{feff}{}", TABLES.replace('\n', "\r\n"))));
    assert_eq!(reports(&mut net), [0, 0, 0]);

    net.disconnect(ADA);
    net.clients[ADA].send(tables(TABLES.replace("price: 4", "price: 1")));
    net.connect(ADA);
    assert_eq!(reports(&mut net), [1, 1, 0]);
    net.server
        .send(tables(TABLES.replace("price: 4", "price: 1")));
    assert_eq!(reports(&mut net), [1, 0, 1]);
}

#[test]
fn an_idle_frame_sends_nothing() {
    let mut net = Net::default();
    net.kill("wolf");
    net.visit_shop(ADA);
    net.open_offer(BRAM);
    let sent = |net: &mut Net| {
        [ADA, BRAM].map(|it| net.connection(it).down.log.len() + net.connection(it).up.log.len())
    };
    let before = sent(&mut net);
    (0..20).for_each(|_| net.frame());
    assert_eq!(sent(&mut net), before);
}
