//! Entities that are put together in several steps, changed afterwards, or despawned early.

use bevy::prelude::*;
use reward_plugin::{looter::Health, prelude::*};

use crate::{
    game::{Game, logged, plain, rat},
    runs::{banked, rich},
};

#[test]
fn a_dead_boss_that_gets_its_key_after_its_monster_stays_dead_after_a_load() {
    let mut game = plain();
    let boss = game.spawn((rat(), RollKey::new("boss")));
    game.defeat(boss);
    let mut later = plain();
    later.load(&game.state());
    let boss = later.world().spawn(rat()).insert(RollKey::new("boss")).id();
    later.defeat(boss);
    assert_eq!(later.refusals(), [Refusal::AlreadyPaid]);
}

#[test]
fn what_is_inserted_on_a_new_looter_counts_as_what_it_was_spawned_with() {
    let chain = |game: &mut Game| {
        let old = game.hero;
        _ = game.world().try_despawn(old);
        let mut hero = game.world().spawn(Looter::default());
        hero.insert(Wallet::default().with("gold", 20));
        game.hero = hero.insert(Health::new(30)).id();
        game.update();
        (
            game.gold(),
            game.get::<Wallet>().get("gems"),
            game.get::<Health>().current(),
        )
    };
    let mut game = rich();
    let save = game.state();
    game.send(StartRun::new(2));
    assert_eq!(chain(&mut game), (23, 5, 30), "new to the run");
    game.give(Reward::currency("gold", 1));
    game.hurt(10);
    assert_eq!(chain(&mut game), (24, 5, 20), "spawned again");

    game.despawn_hero();
    game.load(&save);
    assert_eq!(chain(&mut game).0, 12, "loaded");
}

#[test]
fn a_wallet_that_is_inserted_in_a_later_frame_replaces_the_old_one() {
    let mut game = rich();
    let hero = game.hero;
    (game.world().entity_mut(hero)).insert(Wallet::default().with("gold", 1));
    assert_eq!(game.gold(), 1);
}

#[test]
fn a_looter_that_gets_its_name_second_has_that_names_holdings_and_leaves_the_others() {
    let mut game = rich();
    game.despawn_hero();
    let ann = game
        .world()
        .spawn(Looter::default())
        .insert(Looter::new("ann"))
        .id();
    assert_eq!(game.world().get::<Wallet>(ann).unwrap().get("gold"), 3);
    game.hero = game.spawn(Looter::default());
    assert_eq!(game.gold(), 12);
}

#[test]
fn a_buildings_monster_has_the_level_of_the_key_that_is_inserted_after_it() {
    let sections = r#"buildings: {"den": (is: Monster("bear"))},
        monsters: {"bear": (level: (min: 1, max: 1000000))}, kills: (levels: [(exp: 1, gold: 1)])"#;
    let mut game = Game::with_sections(sections);
    let key = RollKey::new("den");
    let bundled = game.spawn((Building::new("den"), key));
    let level = game.world().entity_mut(bundled).take::<Monster>();
    game.world().despawn(bundled);
    let chained = game.world().spawn(Building::new("den")).insert(key).id();
    assert_eq!(game.world().get(chained), level.as_ref());
}

#[test]
fn a_looter_whose_id_was_changed_in_place_can_be_despawned_before_a_load() {
    let mut game = plain();
    game.despawn_hero();
    let save = game.state();
    let hero = game.spawn(Looter::default());
    *game.world().get_mut::<Looter>(hero).unwrap() = Looter::new("ann");
    game.world().despawn(hero);
    game.load(&save);
    assert_eq!(game.state(), save);
}

#[test]
fn a_looter_whose_id_was_changed_in_place_is_loaded_under_the_new_one() {
    let mut game = plain();
    let hero = game.hero;
    *game.world().get_mut::<Looter>(hero).unwrap() = Looter::new("ann");
    game.give(Reward::currency("gold", 5));
    let save = game.state();
    game.give(Reward::currency("gold", 1));
    game.load(&save);
    assert_eq!(game.gold(), 5);
}

#[test]
fn inserting_the_same_looter_again_leaves_its_token_offer_open() {
    let mut game = Game::dungeon();
    game.give(Reward::token_offer());
    let offer = game.offer();
    let hero = game.hero;
    game.world().entity_mut(hero).insert(Looter::default());
    assert_eq!(game.offer(), offer);
}

#[test]
fn an_entity_that_becomes_a_looter_again_does_not_bring_what_was_banked() {
    let mut game = rich();
    let hero = game.hero;
    game.world().entity_mut(hero).remove::<Looter>();
    game.send(StartRun::new(2));
    game.world().entity_mut(hero).insert(Looter::default());
    game.send(EndRun::new());
    assert_eq!(banked(&game, "gems"), 5);
}

#[test]
fn unnamed_looters_take_the_first_free_number() {
    let mut game = plain();
    let looters = [(); 3].map(|()| game.spawn(Looter::default()));
    game.world().despawn(looters[1]);
    let ids = [(); 2].map(|()| {
        game.world()
            .spawn(Looter::default())
            .get::<Looter>()
            .unwrap()
            .id()
    });
    assert_eq!(ids, ["looter 3", "looter 5"]);
}

fn despawn_on_add<C: Component>(game: &mut Game) {
    game.app
        .add_observer(|add: On<Add, C>, mut commands: Commands| {
            commands.entity(add.entity).despawn();
        });
}

#[test]
fn a_pickup_that_is_despawned_as_it_is_added_is_gone() {
    let mut game = plain();
    despawn_on_add::<Pickup>(&mut game);
    game.kill(Monster::new(1).with_loot("hoarder"));
    assert_eq!(game.resource::<Run>().pickups().count(), 0);
}

#[test]
fn an_offer_that_is_despawned_as_it_is_added_stays_open_and_hangs_nothing() {
    let mut game = plain();
    despawn_on_add::<Offer>(&mut game);
    game.give(Reward::offer("cards"));
    assert!(game.resource::<Run>().offer("looter").is_some());
}

fn stocked_shop(game: &mut Game) -> Entity {
    let shop = game.spawn((Shop::default(), RollKey::new("inn")));
    game.send(StockShop::new(shop, game.hero));
    shop
}

#[test]
fn a_ware_that_is_despawned_is_gone_also_from_a_save_in_that_frame() {
    let mut game = plain();
    let shop = stocked_shop(&mut game);
    let bread = game.wares(shop)[0].0;
    game.world().despawn(bread);
    let mut later = plain();
    later.load(&game.state());
    game.send(StockShop::new(shop, game.hero));
    let other = stocked_shop(&mut later);
    assert_eq!((game.wares(shop).len(), later.wares(other).len()), (2, 2));

    let mut picky = plain();
    despawn_on_add::<Ware>(&mut picky);
    stocked_shop(&mut picky);
    picky.update();
    assert_eq!(
        picky.resource::<Run>().wares(RollKey::new("inn")),
        Some(&[][..])
    );
}

#[test]
fn wares_that_are_despawned_with_their_shop_are_there_on_the_next_visit() {
    for wares_go_first in [false, true] {
        let mut game = plain();
        let shop = stocked_shop(&mut game);
        for (ware, _) in game.wares(shop).into_iter().filter(|_| wares_go_first) {
            game.world().despawn(ware);
        }
        game.world().despawn(shop);
        let shop = stocked_shop(&mut game);
        assert_eq!(game.wares(shop).len(), 3);
    }
}

#[test]
fn two_entities_with_one_key_get_a_warning() {
    let mut game = plain();
    let mut spawn = || logged(|| _ = game.spawn((Chest::default(), RollKey::new("cellar"))));
    assert_eq!(spawn(), "");
    assert!(spawn().contains("has the `RollKey` of"));
}

#[test]
fn a_name_that_the_tables_do_not_list_gets_one_warning() {
    let mut game = Game::with_sections(r#"variables: {"floor": ""}, flags: {"night": ""}"#);
    let mut set = |request: SetVars| logged(|| game.send(request));
    assert_eq!(
        set(SetVars::var("floor", 2)) + &set(SetVars::flag("night", true)),
        ""
    );
    assert!(set(SetVars::var("flor", 2)).contains("did you mean `floor`?"));
    assert!(set(SetVars::flag("nihgt", true)).contains("did you mean `night`?"));
    assert_eq!(set(SetVars::var("flor", 3)), "");
}
