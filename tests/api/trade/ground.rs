//! Dropping and giving.

use bevy::prelude::*;
use reward_plugin::{
    gear::{EquipGear, ReforgeGear},
    gift::{GiftReceived, Give},
    pickup::DropGoods,
    prelude::*,
};

use super::{RING, assert_lacks, gold, item, on_both_stores};

const TABLES: &str = r#"
    items: {"ore": (stack: 10), "axe": (stats: {"attack": 5})},
    inventory: (slots: 2),
    quests: {
        "miner": (counts: Item("ore"), goal: 20, gives: Currency("gems", 1)),
        "miser": (counts: Currency("gold"), goal: 20, gives: Currency("gems", 1)),
    }"#;

#[test]
fn goods_are_dropped_all_or_none_and_another_looter_can_collect_them() {
    on_both_stores(TABLES, |game| {
        let hero = game.hero;
        let friend = game.spawn_friend();
        [gold(9), item("axe", 1)]
            .into_iter()
            .for_each(|it| game.give(it));
        let drop = DropGoods::new(hero, gold(4)).and(item("axe", 1));
        assert_lacks(&game.refusal_of(drop.clone().and(gold(6))), &gold(6), 5);
        game.send(drop.at(Vec3::Y));
        assert_eq!((game.holds(["axe"]), game.stat("attack")), ((5, [0]), 0));
        assert!(
            game.resource::<Run>()
                .pickups()
                .all(|it| it.position == [0.0, 1.0, 0.0])
        );

        game.load(&game.state());
        for (pickup, _) in game.ground() {
            game.send(Collect::new(pickup, friend));
        }
        assert_eq!(game.holds_of(friend, ["axe"]), (4, [1]));
        assert_eq!(game.world().get::<Stats>(friend).unwrap().get("attack"), 5);
    });
}

#[test]
fn a_gift_moves_whole_or_is_refused_for_the_givers_lack_or_the_receivers_room() {
    on_both_stores(TABLES, |game| {
        let hero = game.hero;
        let friend = game.spawn_friend();
        game.watch::<GiftReceived>();
        [gold(9), item("ore", 15)]
            .into_iter()
            .for_each(|it| game.give(it));
        game.send(Grant::new(friend, item("axe", 1)));
        let give = |count| Give::new(hero, friend, gold(2)).and(item("ore", count));
        assert_lacks(&game.refusal_of(give(16)), &item("ore", 16), 15);
        assert_eq!(
            game.refusal_of(give(11)),
            Refusal::NoRoom(Subject::item("ore"))
        );
        assert_eq!(
            game.refusal_of(Give::new(hero, hero, gold(1))),
            Refusal::NoEffect
        );
        let stranger = game.spawn(());
        assert_eq!(
            game.refusal_of(Give::new(hero, stranger, gold(1))),
            Refusal::NoLooter
        );

        game.grants();
        assert_eq!(give(10).preview(game.app.world()).unwrap().len(), 5);
        game.send(give(10));
        assert_eq!(
            [hero, friend].map(|it| game.holds_of(it, ["ore"])),
            [(7, [5]), (2, [10])]
        );
        let received = game.take::<GiftReceived>().remove(0);
        assert_eq!((received.looter, received.giver), (friend, "looter".into()));
        assert!(
            game.take::<Granted>()
                .iter()
                .all(|it| it.looter == friend && it.from == Some(hero))
        );
        assert!(game.take::<Spent>().iter().all(|it| it.looter == hero));
    });
}

#[test]
fn a_gift_to_a_looter_that_is_despawned_before_its_turn_stays_with_the_giver() {
    on_both_stores(TABLES, |game| {
        let hero = game.hero;
        let friend = game.spawn_friend();
        game.give(gold(9));
        game.in_observer(move |commands| {
            commands.trigger(Give::new(hero, friend, gold(9)));
            commands.entity(friend).despawn();
        });
        assert_eq!(
            (game.holds([]).0, game.refusals()),
            (9, vec![Refusal::NoLooter])
        );
    });
}

#[test]
fn passing_things_around_farms_no_quest_and_earns_nothing() {
    on_both_stores(TABLES, |game| {
        let hero = game.hero;
        let friend = game.spawn_friend();
        for goods in [gold(10), item("ore", 10)] {
            game.give(goods.clone());
            for _ in 0..3 {
                game.send(Give::new(hero, friend, goods.clone()));
                game.send(DropGoods::new(friend, goods.clone()));
                let pickup = game.ground()[0].0;
                game.send(Collect::new(pickup, hero));
            }
        }
        assert_eq!((game.holds(["ore"]), game.refusals()), ((10, [10]), vec![]));
        assert_eq!(game.get::<History>().earned().get("gold"), 10);
        let gems = [hero, friend].map(|it| game.world().get::<Wallet>(it).unwrap().get("gems"));
        assert_eq!(gems, [0, 0]);
    });
}

#[test]
fn a_worn_piece_is_taken_off_and_handed_over_as_it_is_now() {
    on_both_stores(&format!(r#"{RING}, loot: {{"ring": Gear()}}"#), |game| {
        let hero = game.hero;
        let friend = game.spawn_friend();
        game.give(gold(1));
        game.send(RollTable::new("ring").granted_to(hero));
        let stale = game.grants().remove(0);
        let id = stale.piece().unwrap().id();
        game.send(EquipGear::new(hero, id));
        game.send(ReforgeGear::new(hero, id));
        let twice = Give::new(hero, friend, stale.clone()).and(stale.clone());
        assert_eq!(game.refusal_of(twice), Refusal::NoPiece(id));

        game.send(Give::new(hero, friend, stale));
        assert_eq!(
            (
                game.stat("attack"),
                game.get::<Inventory>().gear().pieces().len()
            ),
            (0, 0)
        );
        assert_eq!(game.grants()[0].piece().unwrap().reforges(), 1);
    });
}

#[test]
fn only_goods_change_hands() {
    on_both_stores(TABLES, |game| {
        let friend = game.spawn_friend();
        for reward in [
            Reward::curio("luck"),
            Reward::exp(1),
            Reward::stat("attack", 1),
        ] {
            game.give(reward.clone());
            let expected = Refusal::CannotHandOver(reward.subject());
            assert_eq!(
                game.refusal_of(DropGoods::new(game.hero, reward.clone())),
                expected
            );
            assert_eq!(
                game.refusal_of(Give::new(game.hero, friend, reward)),
                expected
            );
        }
    });
}

#[test]
fn money_that_was_dropped_is_not_lost_to_a_full_wallet() {
    on_both_stores(r#"currencies: {"gold": (max: 10)}"#, |game| {
        let hero = game.hero;
        game.give(gold(5));
        game.send(DropGoods::new(hero, gold(5)));
        game.give(gold(8));
        let pickup = game.ground()[0].0;
        game.send(Collect::new(pickup, hero));
        assert_eq!((game.holds([]).0, game.lying()), (10, vec![gold(3)]));
        let pickup = game.ground()[0].0;
        let full = Refusal::FullWallet("gold".into());
        assert_eq!(game.refusal_of(Collect::new(pickup, hero)), full);
    });
}
