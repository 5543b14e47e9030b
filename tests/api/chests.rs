//! Chests, and the item finder.

use std::collections::{BTreeMap, BTreeSet};

use reward_plugin::prelude::*;

use crate::{
    game::{Game, tables},
    sample::{assert_share, moments, rolls, text, total},
};

const ITEMS: &str = r#"classes: ["knight", "witch"], items: {
    "bread": (),
    "stick": (tier: 1, cap: 1),
    "sword": (tier: 3, affinity: {"knight": 3, "witch": 0}),
    "boots": (tier: 4, tags: ["worn"]),
    "crown": (tier: 4, when: Flag("king")),
    "dragon": (tier: 9),
}"#;

fn found(node: &str, vars: &Vars, count: usize) -> Vec<Vec<Reward>> {
    rolls(
        &tables(&format!(r#"{ITEMS}, loot: {{"t": {node}}}"#)),
        "t",
        vars,
        count,
    )
}

#[test]
fn the_finder_draws_by_affinity_among_unlocked_items_of_its_tiers() {
    let class = |name| Vars::new().with_flag(name);
    for (vars, least, sword) in [
        (class("knight"), 1, 0.75),
        (class("knight"), 2, 1.0),
        (class("knight").with_flag("king"), 1, 0.6),
        (class("witch"), 1, 0.0),
        // An affinity of 0 that passes weighs 1, and without a class every affinity is 1.
        (class("witch"), 0, 0.5),
        (Vars::new(), 1, 0.5),
    ] {
        let all = found(
            &format!("Find(tier: (min: 3, max: 4), min_affinity: {least})"),
            &vars,
            20_000,
        );
        assert_share(&all, sword, |drops| text(drops) == ["sword"]);
        assert!(
            all.iter().all(
                |drops| drops.len() == 1 && total(drops, "stick") + total(drops, "dragon") == 0
            )
        );
    }
}

#[test]
fn the_finder_lowers_the_bottom_tier_one_at_a_time_and_last_gives_the_fallback() {
    assert!(
        found("Find(tier: 8)", &Vars::new(), 100)
            .iter()
            .all(|drops| text(drops) == ["boots"])
    );
    let capped = found(
        r#"Repeat(3, Find(tier: 2, fallback: "bread"))"#,
        &Vars::new(),
        1,
    );
    assert_eq!(text(&capped[0]), ["stick", "bread", "bread"]);
    assert!(
        found(r#"Find(tags: ["worn"])"#, &Vars::new(), 100)
            .iter()
            .all(|drops| text(drops) == ["boots"])
    );
}

#[test]
fn an_item_counts_toward_its_cap_when_it_is_put_in_a_chest() {
    let mut game = Game::with_sections(&format!(
        r#"{ITEMS}, loot: {{"chest": Find(tier: 1, fallback: "bread")}}"#
    ));
    let [filled, other] = [(); 2].map(|()| game.spawn(Chest::default()));
    game.send(FillChest::new(filled, game.hero));
    game.send(OpenChest::new(other, game.hero));
    game.send(OpenChest::new(filled, game.hero));
    assert_eq!(text(&game.grants()), ["bread", "stick"]);
}

fn chests(table: &str, floor: i64, count: usize) -> Vec<Vec<Reward>> {
    rolls(
        &Preset::Dungeon.tables(),
        table,
        &Vars::new().with("floor", floor),
        count,
    )
}

#[test]
fn a_chest_holds_one_to_three_things_shuffled_and_always_an_item() {
    let all = chests("chest", 1, 150_000);
    for (length, chance) in [(1, 0.85), (2, 0.13), (3, 0.02)] {
        assert_share(&all, chance, |drops| drops.len() == length);
    }
    assert!(
        all.iter()
            .all(|drops| drops.iter().any(|drop| drop.kind() == RewardKind::Item))
    );
    let pairs: Vec<_> = all.into_iter().filter(|drops| drops.len() == 2).collect();
    assert_share(&pairs, 0.45, |drops| total(drops, "gold") > 0);
    assert_share(&pairs, 0.225, |drops| {
        drops[0].kind() == RewardKind::Currency
    });
}

#[test]
fn each_floor_has_its_tiers_and_one_outside_counts_as_the_nearest() {
    let tables = Preset::Dungeon.tables();
    let tier = |drops: &Vec<Reward>| {
        tables
            .catalog()
            .items
            .get(drops[0].id().unwrap())
            .unwrap()
            .tier
            .unwrap()
    };
    for (floor, bottom, gold) in [
        (0, 1, 16.0 / 3.0),
        (1, 1, 16.0 / 3.0),
        (2, 4, 15.0),
        (3, 7, 24.0),
        (9, 7, 24.0),
    ] {
        let tiers: BTreeSet<_> = chests("monster_chest", floor, 500)
            .iter()
            .map(tier)
            .collect();
        assert!(tiers.into_iter().eq(bottom..bottom + 3), "floor {floor}");
        let (mean, _) = moments(
            chests("chest_gold", floor, 20_000)
                .iter()
                .map(|drops| total(drops, "gold")),
        );
        assert!((mean - gold).abs() < 0.1, "floor {floor}: {mean}");
    }
}

#[test]
fn the_dungeon_has_forty_items_over_all_tiers_three_classes_and_six_relics() {
    let tables = Preset::Dungeon.tables();
    let tiers: Vec<_> = tables
        .catalog()
        .items
        .iter()
        .filter_map(|(_, item)| item.tier)
        .collect();
    assert!(tiers.len() >= 40 && (1..=10).all(|tier| tiers.contains(&tier)));
    assert_eq!(tables.classes().len(), 3);
    assert!(tables.catalog().curios.iter().len() >= 6);
}

#[test]
fn a_chest_opened_twice_pays_once_also_if_it_is_spawned_again() {
    let mut game = Game::with_sections(r#"loot: {"chest": Item("a")}"#);
    let chest = game.spawn((Chest::default(), RollKey::new("cellar")));
    game.send(OpenChest::new(chest, game.hero));
    game.send(OpenChest::new(chest, game.hero));
    game.world().despawn(chest);
    let again = game.spawn((Chest::default(), RollKey::new("cellar")));
    assert!(game.world().get::<Opened>(again).is_some());
    game.send(OpenChest::new(again, game.hero));
    assert_eq!(text(&game.grants()), ["a"]);
    assert_eq!(
        game.refusals(),
        [Refusal::AlreadyPaid, Refusal::AlreadyPaid]
    );
}

#[test]
fn chests_opened_in_another_order_after_a_reload_each_hold_the_same() {
    let wide = r#"loot: {"chest": Custom("n", (min: 1, max: 1000000))}"#;
    // The dungeon's spawn caps are shared, so its chests are filled as they are placed.
    for (mut game, fill) in [(Game::with_sections(wide), false), (Game::dungeon(), true)] {
        game.watch::<ChestOpened>();
        let mut chests: Vec<_> = (0..30).map(|_| game.spawn(Chest::default())).collect();
        chests
            .iter()
            .filter(|_| fill)
            .for_each(|chest| game.send(FillChest::new(*chest, game.hero)));
        let (run, profile) = game.state();
        let mut open_all = |game: &mut Game| {
            chests.reverse();
            chests
                .iter()
                .for_each(|chest| game.send(OpenChest::new(*chest, game.hero)));
            game.take::<ChestOpened>()
                .into_iter()
                .map(|it| (it.chest, it.rewards))
                .collect::<BTreeMap<_, _>>()
        };
        let first = open_all(&mut game);
        game.send(LoadSave::new(run, profile));
        assert_eq!((first.len(), open_all(&mut game)), (30, first));
    }
}
