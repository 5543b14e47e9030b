//! What a client cannot do, also if its program was changed.

use bevy::{ecs::entity_disabling::Disabled, prelude::*};
use bevy_replicon::{postcard_utils::to_extend_mut, prelude::*};
use reward_core::Stream;
use reward_plugin::{
    exchange::Exchange,
    gear::SellGear,
    gift::Give,
    prelude::*,
    request::Rejection,
    shop::Sell,
    tables::TableSource,
    trade::{ConfirmTrade, OpenTrade, SetTradeGoods, Trade},
};
use reward_replicon::{Intended, IntentRefused, RewardRepliconPlugin};
use serde::Serialize;

use crate::net::{ADA, BRAM, End, Net, SEED, Setup, TABLES, app, gold};

const MESSAGE_BYTES: usize = 4_096;

/// The places of some intents in the protocol.
const SELL: u8 = 2;
const OFFER: u8 = 3;
const OPEN_CHEST: u8 = 4;
const COLLECT: u8 = 5;

fn bytes_of(value: impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::new();
    to_extend_mut(&value, &mut bytes).unwrap();
    bytes
}

fn rejected(rejection: Rejection) -> Refusal {
    Refusal::Rejected(rejection)
}

impl Net {
    /// Sends an intent that Ada's client has written by hand.
    fn forge_intent(&mut self, sequence: u64, intent: impl Serialize) {
        let looter = self.looter(ADA).to_bits();
        self.forge(ADA, bytes_of((sequence, 0_u8, looter, intent)));
    }

    fn server_refusals(&mut self) -> Vec<Refusal> {
        self.settle();
        self.server
            .take::<IntentRefused>()
            .into_iter()
            .map(|it| it.reason)
            .collect()
    }

    fn was_sent(&mut self, player: usize, part: &[u8]) -> bool {
        let mut log = self.connection(player).down.log.iter();
        log.any(|(_, bytes)| bytes.windows(part.len()).any(|it| it == part))
    }

    fn last_request(&mut self, player: usize) -> Vec<u8> {
        let log = &self.connection(player).up.log;
        let channel = log.iter().map(|it| it.0).max().unwrap();
        log.iter().rfind(|it| it.0 == channel).unwrap().1.to_vec()
    }
}

#[test]
fn a_client_cannot_grant_roll_kill_or_set_variables() {
    let mut net = Net::default();
    let before = net.state();
    let hero = net.hero(ADA);
    let bram = net.looter(BRAM);
    let bram = net.on_client(ADA, bram);
    let shop = net.on_client(ADA, net.shop);
    let client = &mut net.clients[ADA];
    let monster = client
        .world_mut()
        .spawn(Monster::new(1).with_loot("wolf"))
        .id();
    client.send(Grant::new(hero, gold(1000)));
    client.send(Exchange::new(hero).gain(gold(1000)));
    client.send(RollTable::new("wolf").granted_to(hero));
    client.send(OpenOffer::table(hero, "cards"));
    client.send(SetVars::var("stat:luck", 99).for_looter(hero));
    client.send(Achieve::new(hero, "hero"));
    client.send(RestockShop::new(shop, hero));
    client.send(Give::new(bram, hero, gold(1)));
    client.send(Defeated::new(monster, hero));
    // These change only the client's own world.
    client.send(SetVars::var("floor", 99));
    client
        .world_mut()
        .entity_mut(hero)
        .insert(Wallet::default().with("gold", 1000));
    net.settle();
    assert_eq!(
        net.clients[ADA].refusals(),
        vec![rejected(Rejection::OnlyOnServer); 9]
    );
    assert_eq!(net.clients[ADA].take::<Granted>(), []);
    assert_eq!(net.state(), before);
}

#[test]
fn the_variables_on_a_clients_shop_do_not_lower_a_price() {
    let mut net = Net::default();
    let ale = net.visit_shop(ADA)[1];
    let shop = net.on_client(ADA, net.shop);
    let free = Vars::new().with("stat:haggling", 100);
    net.clients[ADA].world_mut().entity_mut(shop).insert(free);
    net.ask(ADA, |hero| Buy::new(ale, hero));
    let ada = net.looter(ADA);
    assert_eq!(net.server.gold(ada), 44);
}

#[test]
fn a_client_cannot_make_a_request_that_the_game_has_not_allowed() {
    let mut net = Net::default();
    net.serve(ADA, |ada| RollTable::new("ring").granted_to(ada));
    let ring = net.clients[ADA].take::<Granted>()[0]
        .reward
        .piece()
        .unwrap()
        .id();
    let offer = net.open_offer(ADA);
    let before = net.state();
    net.ask(ADA, |_| BanishChoice::new(offer, 0));
    net.ask(ADA, |hero| SellGear::new(hero, ring));
    assert_eq!(
        net.server_refusals(),
        vec![rejected(Rejection::OnlyOnServer); 2]
    );
    assert_eq!(net.state(), before);
}

#[test]
#[should_panic = "no client can send `Grant`"]
fn a_game_cannot_allow_clients_to_grant() {
    _ = RewardRepliconPlugin::default().allow::<Grant>();
}

#[test]
fn a_client_cannot_act_for_anothers_looter() {
    let mut net = Net::default();
    let bread = net.visit_shop(ADA)[0];
    let before = net.state();
    let bram = net.looter(BRAM);
    let bram = net.on_client(ADA, bram);
    net.ask(ADA, |_| Buy::new(bread, bram));
    net.ask(ADA, |hero| OpenTrade::new(bram, hero));
    assert_eq!(
        net.clients[ADA].refusals(),
        vec![rejected(Rejection::NotYourLooter); 2]
    );
    assert_eq!(net.state(), before);
}

#[test]
fn a_client_cannot_use_anothers_offer_or_pickup_or_a_chest_that_it_was_not_shown() {
    let mut net = Net::default();
    net.kill("wolf");
    net.open_offer(BRAM);
    let offer = net.server.only::<Offer>();
    let mut pickups = net.server.all::<Pickup>().into_iter();
    let pickup = pickups
        .find(|it| net.server.get::<Pickup>(*it).is_for("Bram"))
        .unwrap();
    let hidden = net.server.world_mut().spawn(Chest::default()).id();
    let before = net.state();
    net.forge_intent(10, (OFFER, offer.to_bits(), 1_u64, (0_u8, 0_u8)));
    net.forge_intent(11, (COLLECT, pickup.to_bits()));
    net.forge_intent(12, (OPEN_CHEST, hidden.to_bits()));
    let expected = [
        Refusal::OfferClosed,
        Refusal::AlreadyPaid,
        rejected(Rejection::Stale),
    ];
    assert_eq!(net.server_refusals(), expected);
    assert_eq!(net.state(), before);
    // The forgery itself is sound.
    net.forge_intent(13, (OPEN_CHEST, net.chest.to_bits()));
    assert_eq!(net.server_refusals(), []);
    assert_eq!(net.server.only::<Opened>(), net.chest);
}

#[test]
fn a_client_is_never_sent_the_seed_a_closed_chests_contents_or_what_is_anothers() {
    let mut net = Net::default();
    let chest = net.chest;
    net.server
        .world_mut()
        .entity_mut(chest)
        .insert(Vars::new().with_flag("mimic"));
    net.serve(ADA, |ada| FillChest::new(chest, ada));
    net.serve(BRAM, |bram| OpenOffer::table(bram, "wand"));
    net.serve(BRAM, |bram| Grant::new(bram, Reward::item("ale", 1)));
    net.kill("wolf");
    net.settle();
    let bram = net.looter(BRAM);
    net.server.world_mut().entity_mut(bram).insert(Disabled);
    for is_rejoined in [false, true] {
        if is_rejoined {
            net.disconnect(ADA);
            net.connect(ADA);
            net.settle();
        }
        for secret in [
            bytes_of(SEED),
            bytes_of("wand"),
            bytes_of("ale"),
            bytes_of("mimic"),
        ] {
            assert!(!net.was_sent(ADA, &secret), "{secret:?}");
        }
        assert!(net.was_sent(ADA, &bytes_of("pelt")) && net.was_sent(BRAM, &bytes_of("wand")));
        assert_eq!(net.clients[ADA].all::<Pickup>().len(), 1);
    }
}

#[test]
fn a_client_is_never_sent_the_seed_of_a_piece_which_would_tell_its_reforges() {
    let mut net = Net::default();
    let ring = net.visit_shop(ADA)[3];
    net.ask(ADA, |hero| Buy::new(ring, hero));
    net.kill("ring");
    net.serve(ADA, |ada| OpenOffer::table(ada, "ring"));
    let [ada, bram] = [ADA, BRAM].map(|it| net.looter(it));
    net.server.send(OpenTrade::new(ada, bram));
    let piece = net
        .server
        .get::<Inventory>(ada)
        .gear()
        .pieces()
        .next()
        .cloned();
    net.serve(ADA, |ada| SetTradeGoods::new(ada, piece.map(Reward::gear)));
    let state = ron::to_string(&net.state()).unwrap();
    net.serve(ADA, |_| EndRun::new());
    let seeds = state
        .split("seed:")
        .skip(1)
        .map(|it| it.split(',').next().unwrap());
    let seeds: Vec<u64> = seeds.map(|it| it.parse().unwrap()).collect();
    assert!(seeds.len() >= 6, "{seeds:?}");
    for seed in seeds {
        assert!(!net.was_sent(ADA, &bytes_of(seed)) && !net.was_sent(BRAM, &bytes_of(seed)));
    }
}

#[test]
fn a_servers_random_seeds_are_too_long_to_try() {
    let mut server = app(RewardPlugin::from_ron(TABLES), default(), |_| {});
    let first = server.world().resource::<Run>().seed();
    server.send(StartRun::random());
    let second = server.world().resource::<Run>().seed();
    assert!(first.min(second) > u64::from(u32::MAX) && first != second);
    server.send(StartRun::new(7));
    assert_eq!(server.world().resource::<Run>().seed(), 7);
}

#[test]
fn the_game_vetoes_what_is_out_of_reach() {
    let mut net = Net::default();
    let bread = net.visit_shop(ADA)[0];
    let shop = net.shop;
    net.server.add_observer(move |mut intended: On<Intended>| {
        if intended.request.is::<Buy>()
            && intended.target == Some(shop)
            && intended.goods == [Reward::item("bread", 1)]
        {
            intended.veto("too far");
        }
    });
    let before = net.state();
    net.ask(ADA, |hero| Buy::new(bread, hero));
    let refused = net.clients[ADA].take::<Refused>().remove(0);
    assert_eq!(
        refused.reason,
        rejected(Rejection::Vetoed("too far".into()))
    );
    assert!(refused.request.is::<Buy>() && refused.target == Some(bread));
    assert_eq!(net.state(), before);
}

#[test]
fn the_game_can_veto_a_service_for_its_option_and_target() {
    let mut net = Net::new(&Setup {
        network: RewardRepliconPlugin::default().allow::<UseService>(),
        ..default()
    });
    (net.server.world_mut()).spawn((Service::default(), Replicated));
    net.server.add_observer(|mut intended: On<Intended>| {
        if (intended.service_option, intended.service_target) == (Some("sharpen".into()), Some(9)) {
            intended.veto("no such card");
        }
    });
    net.settle();
    let anvil = net.clients[ADA].only::<Service>();
    net.ask(ADA, |hero| {
        UseService::new(anvil, hero)
            .with_option("sharpen")
            .with_target(9)
    });
    let vetoed = rejected(Rejection::Vetoed("no such card".into()));
    assert_eq!(net.clients[ADA].refusals(), [vetoed]);
}

#[test]
fn a_client_cannot_trade_in_a_game_that_denies_it() {
    let mut net = Net::new(&Setup {
        network: RewardRepliconPlugin::default().deny::<OpenTrade>(),
        ..default()
    });
    let bram = net.looter(BRAM);
    let bram = net.on_client(ADA, bram);
    net.ask(ADA, |hero| OpenTrade::new(hero, bram));
    assert_eq!(net.server_refusals(), [rejected(Rejection::OnlyOnServer)]);
    assert_eq!(net.server.all::<Trade>(), []);
}

#[test]
fn a_refusal_of_what_the_game_asks_for_meanwhile_is_not_the_clients() {
    let mut net = Net::default();
    let bread = net.visit_shop(ADA)[0];
    let rat = net
        .server
        .world_mut()
        .spawn(Monster::new(1).with_loot("no such table"))
        .id();
    net.server
        .add_observer(move |intended: On<Intended>, mut commands: Commands| {
            commands.trigger(Defeated::new(rat, intended.looter));
        });
    net.ask(ADA, |hero| Buy::new(bread, hero));
    assert_eq!(net.server.refusals().len(), 1);
    assert_eq!(net.clients[ADA].refusals(), []);
}

#[test]
fn a_stale_intent_is_refused() {
    let mut net = Net::default();
    let offer = net.open_offer(ADA);
    // The pick is of a choice that the reroll replaces.
    net.clients[ADA].send(RerollOffer::new(offer));
    net.ask(ADA, |_| PickChoice::new(offer, 0));
    assert_eq!(net.clients[ADA].refusals(), [rejected(Rejection::Stale)]);

    let [for_ada, for_bram] = [ADA, BRAM].map(|it| net.visit_shop(it)[0]);
    let hero = net.hero(ADA);
    net.clients[ADA].send(Buy::new(for_ada, hero));
    net.ask(BRAM, |hero| Buy::new(for_bram, hero));
    assert_eq!(net.clients[BRAM].refusals(), [Refusal::AlreadyPaid]);

    let [ada, bram] = [ADA, BRAM].map(|it| net.looter(it));
    net.server.send(OpenTrade::new(ada, bram));
    net.serve(BRAM, |bram| SetTradeGoods::new(bram, [gold(9)]));
    let shown = net.clients[ADA].get::<Trade>(hero).clone();
    net.server.send(SetTradeGoods::new(bram, [gold(1)]));
    net.ask(ADA, |hero| ConfirmTrade::new(hero, &shown));
    assert_eq!(net.clients[ADA].refusals(), [Refusal::TradeChanged]);
}

#[test]
fn a_repeated_message_is_served_once() {
    let mut net = Net::default();
    net.serve(ADA, |ada| Grant::new(ada, Reward::item("pelt", 2)));
    let shop = net.on_client(ADA, net.shop);
    net.ask(ADA, |hero| Sell::new(shop, hero, Reward::item("pelt", 1)));
    let message = net.last_request(ADA);
    net.forge(ADA, message);
    assert_eq!(net.server_refusals(), [rejected(Rejection::Repeated)]);
    let ada = net.looter(ADA);
    assert_eq!(net.server.gold(ada), 55);
}

#[test]
fn a_malformed_or_oversized_message_is_refused_and_leaves_no_id_behind() {
    let mut net = Net::default();
    let before = net.state();
    let unknown = "an id that nobody has made";
    let shop = net.shop.to_bits();
    net.forge(ADA, Vec::new());
    net.forge(ADA, vec![0xff; 40]);
    net.forge_intent(10, 200_u8);
    net.forge_intent(11, (OPEN_CHEST, net.chest.to_bits(), "and more"));
    net.forge_intent(12, (SELL, shop, 0_u8, unknown, 1_u64));
    net.forge_intent(13, (SELL, shop, 1_u8, "pelt", 1_u64, u64::MAX));
    net.forge_intent(14, (SELL, shop, 0_u8, "x".repeat(MESSAGE_BYTES), 1_u64));
    let mut expected = vec![rejected(Rejection::Malformed); 6];
    expected.push(rejected(Rejection::TooLarge(MESSAGE_BYTES)));
    assert_eq!(net.server_refusals(), expected);
    assert_eq!((net.state(), Id::existing(unknown)), (before, None));
}

#[test]
fn no_damaged_message_panics_the_server_or_makes_gold() {
    let mut net = Net::new(&Setup {
        network: RewardRepliconPlugin::default().with_rate(100_000),
        ..default()
    });
    net.serve(ADA, |ada| Grant::new(ada, Reward::item("pelt", 1)));
    net.kill("wolf");
    net.open_offer(BRAM);
    net.visit_shop(ADA);
    let entities = net.server.all::<Replicated>();
    let mut dice = Stream::new(3);
    for sequence in 10..5_000_u64 {
        let entity = entities[dice.below(entities.len() as u64) as usize];
        let mut intent = bytes_of((dice.below(15) as u8, entity.to_bits()));
        intent.truncate(if dice.chance(0.2) { 1 } else { usize::MAX });
        let length = dice.below(5);
        intent.extend((0..length).map(|_| [0, 1, 3, 0xff][dice.below(4) as usize]));
        let head = bytes_of((sequence, 0_u8, net.looter(ADA).to_bits()));
        net.forge(ADA, [head, intent].concat());
    }
    let refused = net.server_refusals().len();
    assert!((4_000..4_990).contains(&refused), "{refused}");
    let [ada, bram] = [ADA, BRAM].map(|it| net.looter(it));
    assert!(net.server.gold(ada) <= 57 && net.server.gold(bram) == 57);
    assert_eq!(net.server.all::<Offer>().len(), 1);
}

#[test]
fn a_flood_is_refused_past_the_rate_and_then_cut_off_and_others_play_on() {
    let mut net = Net::new(&Setup {
        network: RewardRepliconPlugin::default().with_rate(10),
        ..default()
    });
    // The greeting has counted too.
    (0..5).for_each(|_| net.frame());
    let before = net.state();
    let answers = net.connection(ADA).down.log.len();
    (10..10_000).for_each(|sequence| net.forge_intent(sequence, (COLLECT, 0_u64)));
    net.frame();
    let requests = net.server.world().resource::<Messages<DisconnectRequest>>();
    let cut_off: Vec<_> = requests
        .get_cursor()
        .read(requests)
        .map(|it| it.client)
        .collect();
    assert_eq!(cut_off, [net.connection(ADA).client]);
    let expected = [
        vec![Refusal::AlreadyPaid; 20],
        vec![rejected(Rejection::TooFast(10)); 101],
    ];
    assert_eq!(net.server_refusals(), expected.concat());
    assert_eq!(net.connection(ADA).down.log.len() - answers, 121);
    assert_eq!(net.state(), before);
    assert_eq!(net.visit_shop(BRAM).len(), 4);
}

#[test]
fn intents_do_not_pile_up_while_the_server_has_no_tables() {
    let mut net = Net::default();
    let broken = TableSource::Broken(Tables::from_ron("(").unwrap_err());
    net.server.send(SwitchTables::new(broken));
    let before = net.state();
    let chest = net.on_client(ADA, net.chest);
    net.ask(ADA, |hero| OpenChest::new(chest, hero));
    assert_eq!(net.clients[ADA].refusals(), [Refusal::NoTables]);
    assert_eq!(net.state(), before);
}
