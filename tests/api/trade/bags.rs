//! `max`, `stack` and `inventory`.

use bevy::prelude::*;
use reward_plugin::{
    achievement::Achieve,
    gear::{DiscardGear, EquipGear, UnequipGear},
    pickup::{Overflowed, Whereabouts},
    prelude::*,
};

use super::{RING, gold, item, on_both_stores, with_built_in_store, with_own_stores};

const BAG: &str = r#"
    items: {"potion": (price: 1, max: 3, stack: 9), "ore": (price: 1, stack: 10), "axe": (price: 1)},
    inventory: (slots: 3),
    loot: {
        "vein": Item("ore", 45),
        "chest": All([Item("axe", 2), Currency("gold", 5), Item("ore", 25)]),
        "cards": All([Item("potion"), Item("axe")]),
    },
    shops: {"shop": (stock: All([Item("ore", 11), Item("potion", 2)]))},
    quests: {"raider": (counts: Chests, goal: 2, gives: Currency("gems", 1))}"#;

#[test]
fn a_drop_fills_the_open_stack_and_the_free_slots_and_the_rest_falls_where_the_monster_died() {
    on_both_stores(BAG, |game| {
        game.give(item("axe", 1));
        game.give(item("ore", 3));
        game.kill((
            Monster::new(1).with_loot("vein"),
            Transform::from_xyz(1.0, 2.0, 3.0),
        ));
        assert_eq!(game.grants(), [item("ore", 17)]);
        assert_eq!(game.holds(["ore", "axe"]), (0, [20, 1]));
        let [(pickup, rest)] = &game.ground()[..] else {
            panic!()
        };
        assert_eq!(*rest, item("ore", 28));
        assert_eq!(
            game.world().get::<Pickup>(*pickup).unwrap().position,
            [1.0, 2.0, 3.0]
        );
        let told = game.take::<Overflowed>();
        assert_eq!(
            (told.len(), told[0].container, told[0].source),
            (1, Some(*pickup), Source::Kill)
        );
    });
}

#[test]
fn a_grant_past_a_max_falls_at_the_looters_feet_and_one_that_fits_nowhere_is_not_granted() {
    on_both_stores(BAG, |game| {
        let hero = game.hero;
        game.world()
            .entity_mut(hero)
            .insert(Transform::from_xyz(5.0, 0.0, 0.0));
        game.send(Grant::new(hero, item("potion", 5)));
        game.send(Grant::new(hero, item("potion", u64::MAX)));
        assert_eq!(game.grants(), [item("potion", 3)]);
        assert_eq!(game.lying(), [item("potion", 2), item("potion", u64::MAX)]);
        assert!(
            game.resource::<Run>()
                .pickups()
                .all(|it| it.position == [5.0, 0.0, 0.0])
        );
    });
}

#[test]
fn a_pickup_keeps_its_entity_and_what_does_not_fit_also_through_a_save() {
    on_both_stores(BAG, |game| {
        let hero = game.hero;
        game.watch::<PickupCollected>();
        game.give(item("ore", 45));
        let pickup = game.ground()[0].0;
        let refusal = game.refusal_of(Collect::new(pickup, hero));
        assert_eq!(refusal, Refusal::NoRoom(Subject::item("ore")));

        game.send(Spend::new(hero, item("ore", 4)));
        (0..2).for_each(|_| game.send(Collect::new(pickup, hero)));
        assert_eq!(game.ground(), [(pickup, item("ore", 11))]);
        assert!(game.take::<PickupCollected>().is_empty());

        game.load(&game.state());
        game.send(Spend::new(hero, item("ore", 30)));
        let pickup = game.ground()[0].0;
        game.send(Collect::new(pickup, hero));
        assert_eq!((game.holds(["ore"]), game.lying()), ((0, [11]), vec![]));
        assert_eq!(game.take::<PickupCollected>().len(), 1);
    });
}

#[test]
fn a_chest_keeps_what_does_not_fit_and_counts_as_one_opening() {
    on_both_stores(BAG, |game| {
        let hero = game.hero;
        let key = RollKey::new("cellar");
        let chest = game.spawn((Chest::default(), key));
        game.watch::<ChestOpened>();
        game.send(OpenChest::new(chest, hero));
        assert_eq!(game.holds(["axe", "ore"]), (5, [2, 10]));
        assert_eq!(game.overflows(), [(item("ore", 15), Whereabouts::Chest)]);
        assert!(game.world().get::<Opened>(chest).is_none());
        assert!(matches!(
            game.refusal_of(OpenChest::new(chest, hero)),
            Refusal::NoRoom(_)
        ));

        assert!(
            ron::to_string(&game.state().0)
                .unwrap()
                .starts_with("(version:2")
        );
        game.load(&game.state());
        assert_eq!(game.resource::<Run>().left_in_chest(key), [item("ore", 15)]);
        game.send(Spend::new(hero, item("axe", 2)));
        game.send(OpenChest::new(chest, hero));
        assert_eq!(game.holds(["ore"]), (5, [25]));
        assert!(game.world().get::<Opened>(chest).is_some());
        assert_eq!(
            game.refusal_of(OpenChest::new(chest, hero)),
            Refusal::AlreadyPaid
        );
        assert_eq!(
            (game.take::<ChestOpened>().len(), game.lying()),
            (1, vec![])
        );
        assert_eq!(game.get::<Wallet>().get("gems"), 0);
    });
}

#[test]
fn a_purchase_that_does_not_fit_whole_is_refused() {
    on_both_stores(BAG, |game| {
        let hero = game.hero;
        [gold(50), item("potion", 2), item("axe", 1)]
            .into_iter()
            .for_each(|it| game.give(it));
        let shop = game.stocked("shop");
        let wares = game.wares(shop);
        let refusals = [0, 1].map(|at| game.refusal_of(Buy::new(wares[at].0, hero)));
        let ore = Refusal::NoRoom(Subject::item("ore"));
        assert_eq!(refusals, [ore, Refusal::HoldsMost(Subject::item("potion"))]);
    });
}

#[test]
fn an_offer_leaves_out_what_is_at_its_max_and_a_pick_for_a_full_bag_falls_to_the_ground() {
    on_both_stores(BAG, |game| {
        game.give(item("potion", 3));
        game.give(item("ore", 20));
        game.send(OpenOffer::table(game.hero, "cards"));
        let (offer, choices) = game.offer();
        assert_eq!(
            choices
                .iter()
                .map(|it| it.reward().clone())
                .collect::<Vec<_>>(),
            [item("axe", 1)]
        );
        game.send(PickChoice::new(offer, 0));
        assert_eq!(game.lying(), [item("axe", 1)]);
    });
}

#[test]
fn a_currency_past_its_max_is_told_as_lost_unless_it_spills() {
    on_both_stores(r#"currencies: {"gold": (max: 10)}"#, |game| {
        (0..2).for_each(|_| game.send(Grant::new(game.hero, gold(12))));
        assert_eq!(game.grants(), [gold(10), gold(0)]);
        assert_eq!(
            game.overflows(),
            [2, 12].map(|it| (gold(it), Whereabouts::Lost))
        );
        assert_eq!(game.lying(), []);
    });
    on_both_stores(r#"currencies: {"gold": (max: 10, spills: true)}"#, |game| {
        game.give(gold(12));
        let (pickup, rest) = game.ground().remove(0);
        assert_eq!((game.holds([]).0, rest), (10, gold(2)));
        let refusal = game.refusal_of(Collect::new(pickup, game.hero));
        assert_eq!(refusal, Refusal::FullWallet("gold".into()));
    });
}

#[test]
fn a_piece_takes_a_slot_unless_it_is_worn() {
    let sections = format!(r#"{RING}, inventory: (slots: 1), loot: {{"ring": Gear()}}"#);
    let mut game = with_built_in_store(&sections);
    let hero = game.hero;
    (0..2).for_each(|_| game.send(RollTable::new("ring").granted_to(hero)));
    let worn = game.grants()[0].piece().unwrap().id();
    let pickup = game.ground()[0].0;
    assert!(matches!(
        game.refusal_of(Collect::new(pickup, hero)),
        Refusal::NoRoom(_)
    ));

    game.send(EquipGear::new(hero, worn));
    game.send(Collect::new(pickup, hero));
    assert_eq!(game.get::<Inventory>().gear().pieces().len(), 2);
    assert!(matches!(
        game.refusal_of(UnequipGear::new(hero, worn)),
        Refusal::NoRoom(_)
    ));
    game.send(DiscardGear::new(hero, worn));
    assert_eq!((game.refusals(), game.stat("attack")), (vec![], 0));
}

#[test]
fn a_bag_that_a_reload_has_made_too_small_loses_nothing_and_takes_nothing_new() {
    on_both_stores(BAG, |game| {
        game.give(item("axe", 3));
        game.send(SwitchTables::new(crate::game::tables(
            &BAG.replace("slots: 3", "slots: 1"),
        )));
        game.give(item("ore", 1));
        assert_eq!(
            (game.holds(["axe", "ore"]), game.lying()),
            ((0, [3, 0]), vec![item("ore", 1)])
        );
    });
}

#[test]
fn a_stack_or_a_max_of_0_is_an_error_at_its_place() {
    for field in ["stack", "max"] {
        let text = format!("(version: 1,\nitems: {{\"ore\": ({field}: 0)}})");
        let errors = Tables::from_ron(&text).unwrap_err().to_string();
        assert!(
            errors.contains(&format!("`{field}` is 0, and must be at least 1")),
            "{errors}"
        );
        assert!(errors.contains(":2:"), "{errors}");
    }
}

#[test]
fn an_achievements_kept_item_reaches_the_profile_from_a_full_bag() {
    let sections = r#"items: {"rock": (), "medal": (kept: true)}, inventory: (slots: 1),
        achievements: {"first": (gives: Item("medal"))}"#;
    for mut game in [with_built_in_store(sections), with_own_stores(sections)] {
        game.give(item("rock", 1));
        game.send(Achieve::new(game.hero, "first"));
        assert_eq!(game.lying(), []);
        let mut next = with_built_in_store(sections);
        next.send(LoadSave::profile(game.state().1));
        assert_eq!(next.holds(["medal"]).1, [1]);
    }
}
