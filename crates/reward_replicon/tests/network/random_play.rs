//! Four clients do things at random, over bad links that they lose and make again.

use std::{collections::BTreeMap, time::Duration};

use bevy::prelude::*;
use reward_core::Stream;
use reward_plugin::{
    pickup::DropGoods,
    prelude::*,
    sharing::{Bid, BiddingTimer, LootSharing, PlaceBid},
    shop::Sell,
    trade::{CancelTrade, ConfirmTrade, OpenTrade, SetTradeGoods, Trade, TradeClosed},
};
use reward_replicon::{LocalLooter, RewardRepliconPlugin};

use crate::{
    link::Weather,
    net::{End, NAMES, Net, Setup, gold},
};

const FRAMES: usize = 400;

/// What the server's events say that each looter holds, and what the kills have dropped.
#[derive(Resource, Default)]
struct Books {
    held: BTreeMap<(Id, Subject), i64>,
    /// What looters gave each other, less what they got.
    in_transit: BTreeMap<Subject, i64>,
    /// The pelts that have reached a looter from a kill.
    pelts_taken: usize,
}

impl Books {
    fn enter(&mut self, looter: Id, reward: &Reward, source: Source, sign: i64) {
        *self.held.entry((looter, reward.subject())).or_default() += sign * reward.amount();
        if matches!(source, Source::Gift(_) | Source::Dropped) {
            *self.in_transit.entry(reward.subject()).or_default() -= sign * reward.amount();
        }
        self.pelts_taken +=
            usize::from(source == Source::Kill && *reward == Reward::item("pelt", 1));
    }
}

fn keep_books(server: &mut App) {
    server
        .init_resource::<Books>()
        .add_observer(
            |it: On<Granted>, looters: Query<&Looter>, mut books: ResMut<Books>| {
                books.enter(
                    looters.get(it.looter).unwrap().id(),
                    &it.reward,
                    it.source,
                    1,
                );
            },
        )
        .add_observer(
            |it: On<Spent>, looters: Query<&Looter>, mut books: ResMut<Books>| {
                books.enter(
                    looters.get(it.looter).unwrap().id(),
                    &it.cost,
                    it.source,
                    -1,
                );
            },
        );
}

fn any<C: Component>(app: &mut App, dice: &mut Stream) -> Option<Entity> {
    let all = app.all::<C>();
    all.get(dice.below(all.len().max(1) as u64) as usize)
        .copied()
}

/// One thing that a player might do, by what its client shows, which may be out of date.
fn act(app: &mut App, dice: &mut Stream) -> Option<()> {
    let hero = any::<LocalLooter>(app, dice)?;
    let shop = any::<Shop>(app, dice)?;
    let piece = app.get::<Inventory>(hero).gear().pieces().next().cloned();
    let goods = match dice.below(3) {
        0 => gold(1 + dice.below(20)),
        1 => Reward::item("pelt", 1),
        _ => piece.map_or(Reward::item("bread", 1), Reward::gear),
    };
    let trade = app.world().get::<Trade>(hero).cloned();
    let [ware, pickup, offer, chest, other] = [
        any::<Ware>,
        any::<Pickup>,
        any::<Offer>,
        any::<Chest>,
        any::<Looter>,
    ]
    .map(|any| any(app, dice));
    let bid = [Bid::Need, Bid::Greed, Bid::Pass][dice.below(3) as usize];
    match dice.below(20) {
        0 => app.send(StockShop::new(shop, hero)),
        1 => app.send(Buy::new(ware?, hero)),
        2 => app.send(Sell::new(shop, hero, goods)),
        3..6 => app.send(Collect::new(pickup?, hero)),
        6..8 => app.send(PlaceBid::new(pickup?, hero, bid)),
        8 => app.send(PickChoice::new(offer?, dice.below(2) as usize)),
        9 => app.send(RerollOffer::new(offer?)),
        10 => app.send(OpenChest::new(chest?, hero)),
        11 => app.send(DropGoods::new(hero, goods)),
        12 => app.send(OpenTrade::new(hero, other?)),
        13 => app.send(SetTradeGoods::new(hero, [goods])),
        14 if dice.chance(0.1) => app.send(CancelTrade::new(hero)),
        _ => app.send(ConfirmTrade::new(hero, &trade?)),
    }
    Some(())
}

/// Returns how many pelts it has dropped.
fn run_the_world(net: &mut Net, sharing: LootSharing, dice: &mut Stream) -> usize {
    let player = dice.below(NAMES.len() as u64) as usize;
    let looter = net.find_looter(player);
    match (dice.below(40), looter) {
        (0..5, Some(_)) => {
            let party = net.server.all::<Looter>().len();
            net.kill("troll");
            return if sharing.pools_kills() { 1 } else { party };
        }
        (5..7, Some(looter)) => net.server.send(OpenOffer::table(looter, "cards")),
        (7, Some(looter)) => net.server.send(RestockShop::new(net.shop, looter)),
        (8, _) if net.connections[player].is_some() => {
            net.disconnect(player);
            if dice.chance(0.5) {
                net.unload(player);
            }
        }
        (8..16, _) if net.connections[player].is_none() => net.connect(player),
        _ => {}
    }
    0
}

fn play(sharing: LootSharing, seed: u64) -> usize {
    let mut net = Net::new(&Setup {
        sharing,
        players: NAMES.len(),
        network: RewardRepliconPlugin::default().allow::<DropGoods>(),
        ..default()
    });
    keep_books(&mut net.server);
    net.server.watch::<TradeClosed>();
    net.weather = Weather {
        delay: 3,
        loss: 0.3,
    };
    let dice = &mut Stream::new(seed);
    let mut pelts = 0;
    for _ in 0..FRAMES {
        pelts += run_the_world(&mut net, sharing, dice);
        net.clients
            .iter_mut()
            .for_each(|client| _ = act(client, dice));
        net.frame();
    }
    for player in 0..NAMES.len() {
        if net.connections[player].is_none() {
            net.connect(player);
        }
    }
    net.weather.loss = 0.0;
    net.settle();
    while !net.server.all::<BiddingTimer>().is_empty() {
        net.frame();
    }
    net.settle();

    (0..NAMES.len()).for_each(|player| net.assert_view(player));
    assert_books(&mut net, pelts);
    net.server
        .take::<TradeClosed>()
        .iter()
        .filter(|it| it.is_made)
        .count()
        / 2
}

fn assert_books(net: &mut Net, pelts_dropped: usize) {
    let books = net.server.world_mut().remove_resource::<Books>().unwrap();
    for (player, name) in NAMES.into_iter().enumerate() {
        let looter = net.looter(player);
        let inventory = net.server.get::<Inventory>(looter);
        let told = |subject| {
            books
                .held
                .get(&(name.into(), subject))
                .copied()
                .unwrap_or(0)
        };
        assert_eq!(
            net.server.gold(looter) as i64,
            50 + told(Subject::currency("gold"))
        );
        for item in ["pelt", "bread", "ale"] {
            assert_eq!(inventory.count(item) as i64, told(Subject::item(item)));
        }
        assert_eq!(
            inventory.gear().pieces().len() as i64,
            told(Subject::new(RewardKind::Gear, "magic_ring"))
        );
    }
    let run = net.server.world().resource::<Run>();
    for (subject, in_transit) in books.in_transit {
        let dropped = run
            .pickups()
            .filter(|it| it.source == Source::Dropped && it.reward.subject() == subject);
        assert_eq!(
            in_transit,
            dropped.map(|it| it.reward.amount()).sum::<i64>(),
            "{subject}"
        );
    }
    let lying = run
        .pickups()
        .filter(|it| it.source == Source::Kill && it.reward == Reward::item("pelt", 1));
    assert_eq!(books.pelts_taken + lying.count(), pelts_dropped);
}

/// `REWARD_NETWORK_SEEDS` makes it play more games.
#[test]
fn each_clients_view_ends_as_the_servers_and_the_books_balance() {
    let seeds = std::env::var("REWARD_NETWORK_SEEDS").map_or(1, |it| it.parse().unwrap());
    let ways = [
        LootSharing::Personal,
        LootSharing::FirstCome,
        LootSharing::RoundRobin,
        LootSharing::NeedBeforeGreed(Duration::from_secs(1)),
    ];
    let games = (0..4 * seeds).zip(ways.into_iter().cycle());
    let trades: usize = games.map(|(seed, sharing)| play(sharing, seed)).sum();
    assert!(trades >= 4, "only {trades} trades were made");
}
