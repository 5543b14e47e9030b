//! Which client plays a looter, and what follows when that changes.

use std::time::Duration;

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_replicon::server::visibility::client_visibility::ClientVisibility;
use reward_plugin::{
    prelude::*,
    sharing::{Bid, BiddingOpened, BiddingTimer, LootSharing, PlaceBid},
    trade::{OpenTrade, Trade, TradeClosed},
};
use reward_replicon::{LocalLooter, PlayedBy, ReplicateToOwner, Unattended};
use serde::{Deserialize, Serialize};

use crate::net::{ADA, BRAM, End, Net, Setup};

#[test]
fn a_disconnection_ends_a_trade_and_holds_up_no_bidding_and_the_prize_waits() {
    let mut net = Net::new(&Setup {
        sharing: LootSharing::NeedBeforeGreed(Duration::from_secs(600)),
        ..default()
    });
    net.clients[ADA].watch::<TradeClosed>();
    net.clients[ADA].watch::<BiddingOpened>();
    net.kill("wolf");
    let bram = net.looter(BRAM);
    net.serve(ADA, |ada| OpenTrade::new(ada, bram));
    let pelt = net.clients[ADA].take::<BiddingOpened>()[0].pickup;
    assert_eq!(net.clients[ADA].only::<BiddingTimer>(), pelt);
    net.disconnect(BRAM);
    net.ask(ADA, |hero| PlaceBid::new(pelt, hero, Bid::Pass));
    assert_eq!(net.clients[ADA].take::<TradeClosed>().len(), 1);
    assert_eq!(net.clients[ADA].all::<Pickup>(), []);
    net.connect(BRAM);
    net.settle();
    let hero = net.hero(BRAM);
    assert_eq!(net.clients[BRAM].get::<Inventory>(hero).count("pelt"), 1);
    [ADA, BRAM].into_iter().for_each(|it| net.assert_view(it));
}

#[test]
fn a_looter_whose_client_has_gone_holds_up_no_later_bidding_or_trade() {
    let mut net = Net::new(&Setup {
        sharing: LootSharing::NeedBeforeGreed(Duration::from_secs(600)),
        ..default()
    });
    net.disconnect(BRAM);
    net.kill("wolf");
    let bram = net.looter(BRAM);
    net.serve(ADA, |ada| OpenTrade::new(ada, bram));
    assert_eq!(net.server.all::<Trade>(), []);
    let pelt = net.clients[ADA].only::<Pickup>();
    net.ask(ADA, |hero| PlaceBid::new(pelt, hero, Bid::Pass));
    assert_eq!(net.server.get::<Inventory>(bram).count("pelt"), 1);
    assert_eq!(net.server.refusals(), []);

    net.connect(BRAM);
    net.serve(ADA, |ada| OpenTrade::new(ada, bram));
    assert_eq!(net.server.all::<Trade>().len(), 2);
}

#[test]
fn a_looter_that_is_handed_to_another_client_leaves_nothing_on_the_first() {
    let mut net = Net::default();
    net.kill("wolf");
    net.open_offer(ADA);
    let (ada, successor) = (net.looter(ADA), net.connection(BRAM).client);
    let world = net.server.world_mut();
    world.entity_mut(ada).insert(PlayedBy(successor));
    world.flush();
    // Hidden from the first and despawned, in one tick.
    let offer = **net.server.get::<CurrentOffer>(ada);
    net.serve(ADA, |_| SkipOffer::new(offer));
    let first = &mut net.clients[ADA];
    assert_eq!(first.all::<Offer>(), []);
    assert_eq!(first.all::<Pickup>(), []);
    assert_eq!(first.all::<LocalLooter>(), []);
    assert_eq!(net.clients[BRAM].all::<Pickup>().len(), 2);
    assert_eq!(net.server.all::<Unattended>(), []);
}

#[test]
fn a_despawned_looter_that_was_never_replicated_leaves_no_filter_behind() {
    let mut net = Net::default();
    let bot = net.server.world_mut().spawn(Looter::new("bot")).id();
    let client = net.connection(ADA).client;
    let is_filtered = |net: &Net| {
        let visibility = net.server.get::<ClientVisibility>(client);
        !visibility.get(bot).is_empty()
    };
    assert!(is_filtered(&net));
    net.server.world_mut().despawn(bot);
    net.settle();
    assert!(!is_filtered(&net));
}

#[test]
fn a_client_whose_looter_was_despawned_gets_its_summary_all_the_same() {
    let mut net = Net::default();
    net.clients[ADA].watch::<RunEnded>();
    net.kill("wolf");
    let ada = net.looter(ADA);
    net.server.world_mut().despawn(ada);
    net.serve(BRAM, |_| EndRun::new());
    let ended = net.clients[ADA].take::<RunEnded>().remove(0);
    let ids: Vec<_> = ended.summaries.iter().map(|it| it.holdings.id).collect();
    assert_eq!(ids, ["Ada"]);
}

#[test]
fn a_games_own_component_reaches_only_its_owner() {
    #[derive(Component, Serialize, Deserialize)]
    struct Bag;

    let mut net = Net::new(&Setup {
        more: |app| _ = app.replicate_to_owner::<Bag>(),
        ..default()
    });
    let ada = net.looter(ADA);
    net.server.world_mut().entity_mut(ada).insert(Bag);
    net.settle();
    assert_eq!(
        [ADA, BRAM].map(|it| net.clients[it].all::<Bag>().len()),
        [1, 0]
    );
}

#[test]
fn a_looter_is_its_clients_though_it_gets_its_id_frames_later() {
    let mut net = Net::default();
    let client = net.connection(ADA).client;
    let second = net.server.world_mut().spawn(PlayedBy(client)).id();
    net.settle();
    (net.server.world_mut().entity_mut(second)).insert(Looter::new("Ada's squire"));
    net.settle();
    assert_eq!(net.clients[ADA].all::<LocalLooter>().len(), 2);
}

#[test]
fn a_looter_that_was_disabled_knows_the_variables_that_were_set_meanwhile() {
    let mut net = Net::default();
    let ada = net.looter(ADA);
    net.server.world_mut().entity_mut(ada).insert(Disabled);
    net.serve(BRAM, |_| SetVars::var("floor", 5));
    net.server.world_mut().entity_mut(ada).remove::<Disabled>();
    net.settle();
    let hero = net.hero(ADA);
    let peek = reward_plugin::network::peek_of(net.clients[ADA].world(), hero);
    assert_eq!(peek.unwrap().run.vars().get("floor"), Some(5));
}
