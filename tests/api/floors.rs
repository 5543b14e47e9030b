//! What a dungeon floor holds, and what clearing it pays.

use std::collections::BTreeSet;

use reward_plugin::prelude::*;

use crate::{
    game::Game,
    sample::{assert_share, rolls, text, total},
};

fn floors(table: &str, vars: &Vars, count: usize) -> Vec<Vec<Reward>> {
    rolls(&Preset::Dungeon.tables(), table, vars, count)
}

#[test]
fn a_floor_has_three_shops_its_healing_one_service_and_two_to_four_extras() {
    for d in 1..=3 {
        let all = floors("floor", &Vars::new().with("floor", d), 20_000);
        let has_pool = |list: &Vec<Reward>| total(&list[1..2], "healing_pool") == 1;
        // Where the list goes on after the healing.
        let rest = |list: &Vec<Reward>| 2 + usize::from(has_pool(list));
        assert!(
            all.iter()
                .all(|list| list[0] == Reward::building("shop", 3))
        );
        assert_share(&all, 0.5, has_pool);
        let packs = |pool| -> BTreeSet<_> {
            let lists = all.iter().filter(|list| has_pool(list) == pool);
            lists
                .map(|list| total(&list[..rest(list)], "health_pack"))
                .collect()
        };
        assert!(packs(true).into_iter().eq(d + 1..=d + 2));
        assert!(packs(false).into_iter().eq(2 * d + 2..=2 * d + 4));
        for (service, extras) in [("monastery", 2), ("blacksmith", 3), ("smoothie_shack", 4)] {
            assert_share(&all, 1.0 / 3.0, |list| {
                list[rest(list)] == Reward::building(service, 1)
            });
            assert_share(&all, 1.0 / 3.0, |list| {
                list.len() - rest(list) - 1 == extras
            });
        }
    }
}

#[test]
fn the_extras_have_their_percentages() {
    let ids = "chest health_pack shop goblin_hoarder mimic blacksmith healing_pool monastery smoothie_shack";
    for (floor, percents) in [
        (1, [40, 15, 15, 10, 0, 5, 5, 5, 5]),
        (2, [40, 15, 15, 5, 5, 5, 5, 5, 5]),
    ] {
        let all = floors("floor_extra", &Vars::new().with("floor", floor), 200_000);
        for (id, percent) in ids.split(' ').zip(percents) {
            assert_share(&all, f64::from(percent) / 100.0, |list| {
                total(list, id) == 1
            });
        }
    }
}

#[test]
fn flags_add_their_buildings() {
    let plain = Vars::new().with("floor", 1);
    let length = floors("floor", &plain, 1)[0].len();
    for (flag, added) in [
        ("DRAGON1", &["chest"][..]),
        ("STEPS1", &["health_pack"]),
        ("grizzly_bear", &["health_pack"]),
        ("kitten", &["healing_pool", "chest"]),
    ] {
        assert_eq!(
            text(&floors("floor", &plain.clone().with_flag(flag), 1)[0][length..]),
            added
        );
    }
}

#[test]
fn an_achievement_pays_once_and_is_a_flag_from_then_on() {
    let mut game = Game::dungeon();
    game.watch::<Rolled>();
    game.send(RollTable::for_floor("floor", 1));
    game.send(Achieve::new(game.hero, "DRAGON1"));
    game.send(Achieve::new(game.hero, "DRAGON1"));
    game.send(RollTable::for_floor("floor", 1));
    assert_eq!(text(&game.grants()), ["20 achievement_points"]);
    assert_eq!(game.refusals(), [Refusal::AlreadyPaid]);
    let [before, after] = &game.take::<Rolled>()[..] else {
        panic!("two lists were asked for")
    };
    assert_eq!(
        after.rewards,
        [&before.rewards[..], &[Reward::building("chest", 1)]].concat()
    );
}

#[test]
fn a_kitten_run_earns_no_achievement_points() {
    let mut game = Game::dungeon();
    game.send(SetVars::flag("kitten", true));
    game.send(Achieve::new(game.hero, "STEPS1"));
    assert!(game.resource::<Profile>().has_achievement("STEPS1"));
    assert_eq!(game.get::<Wallet>().get("achievement_points"), 0);
}

#[test]
fn buildings_become_what_the_tables_say() {
    let mut game = Game::dungeon();
    let [chest, shop, smith] =
        ["chest", "shop", "blacksmith"].map(|id| game.spawn(Building::new(id)));
    assert_eq!(game.world().get(chest), Some(&Chest::new("chest")));
    assert_eq!(game.world().get(shop), Some(&Shop::new("shop")));
    assert_eq!(game.world().get(smith), Some(&Service::new("blacksmith")));
    for (id, levels) in [("goblin_hoarder", 3..=6), ("mimic", 5..=10)] {
        let level = |slot| {
            let monster = game.spawn((Building::new(id), RollKey::building(1, slot)));
            game.world().get::<Monster>(monster).unwrap().level
        };
        assert!(
            (0..100)
                .map(level)
                .collect::<BTreeSet<_>>()
                .into_iter()
                .eq(levels)
        );
    }
    game.spawn(Building::new("chets"));
    assert_eq!(
        game.refusals()[0].to_string(),
        "the tables have no building `chets`; did you mean `chest`?"
    );
}

#[test]
fn clearing_a_floor_other_than_the_last_heals_a_fifth_and_opens_an_offer_once() {
    let mut game = Game::dungeon();
    game.give(Reward::stat("max_hp", 29 - game.stat("max_hp")));
    game.hurt(7);
    for floor in [1, 1, 2, 3, 4] {
        game.send(ClearFloor::new(game.hero, floor));
    }
    // A fifth of 29 rounds down to 5, and the second heal stops at the maximum.
    assert_eq!(
        text(&game.grants()),
        [
            "heal 5",
            "an offer of tokens",
            "heal 2",
            "an offer of tokens"
        ]
    );
    assert!(matches!(
        game.refusals()[..],
        [Refusal::AlreadyPaid, Refusal::OutOfRange { value: 4, .. }]
    ));
}

#[test]
fn a_whole_run_has_fourteen_offers() {
    let mut game = Game::dungeon();
    for floor in 1..=3 {
        for _ in 0..total(&floors("floor_nodes", &Vars::new(), 1)[0], "reward_node") {
            let node = game.spawn(Building::new("reward_node"));
            game.send(UseService::new(node, game.hero));
        }
        game.send(ClearFloor::new(game.hero, floor));
    }
    while let Some((offer, _)) = game.offer_of(game.hero) {
        game.send(PickChoice::new(offer, 0));
    }
    assert_eq!(game.get::<History>().picks(), 14);
    assert_eq!(game.resource::<TokenPool>().remaining(), 98 - 14);
}

#[test]
fn a_floors_buildings_come_one_by_one_with_keys_of_their_own() {
    let mut game = Game::with_sections(
        r#"loot: {"camp": All([Building("tent", 2), Exp(1), Building("well")])}"#,
    );
    game.watch::<Rolled>();
    let [first, again, next] = [1, 1, 2].map(|floor| {
        game.send(RollTable::for_floor("camp", floor));
        let rolled = game.take::<Rolled>().remove(0);
        assert_eq!(rolled.vars.get("floor"), Some(floor.into()));
        rolled.buildings().collect::<Vec<_>>()
    });
    assert!(
        first
            .iter()
            .map(|(building, _)| building.id)
            .eq(["tent", "tent", "well"])
    );
    assert_eq!(first, again);
    let keys: BTreeSet<_> = first.iter().chain(&next).map(|(_, key)| key).collect();
    assert_eq!(keys.len(), 6);
}
