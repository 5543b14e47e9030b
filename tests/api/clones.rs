//! A clone of an entity is a new one.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::{
    game::{Game, plain},
    runs::banked,
};

fn clone_of(game: &mut Game, entity: Entity) -> Entity {
    game.world().entity_mut(entity).clone_and_spawn()
}

#[test]
fn clones_of_a_dead_monster_and_an_opened_chest_each_pay_their_own_roll() {
    for key in [RollKey::default(), RollKey::new("prefab")] {
        let mut game = plain();
        let mut monster = game.spawn((Monster::new(1).with_loot("wide"), key));
        let mut chest = game.spawn((Chest::new("wide"), key.and(1)));
        for _ in 0..3 {
            game.defeat(monster);
            assert!(!game.world().entity(chest).contains::<Opened>());
            game.send(OpenChest::new(chest, game.hero));
            monster = clone_of(&mut game, monster);
            chest = clone_of(&mut game, chest);
        }
        let mut sums: Vec<_> = game.grants().iter().map(Reward::amount).collect();
        sums.sort_unstable();
        sums.dedup();
        assert_eq!((sums.len(), game.refusals()), (6, vec![]));
    }
}

#[test]
fn a_clone_of_a_looter_has_neither_its_offer_nor_its_gains() {
    let mut game = plain();
    game.give(Reward::currency("gems", 5));
    game.give(Reward::offer("cards"));
    let hero = game.hero;
    let twin = clone_of(&mut game, hero);
    assert!(game.world().get::<CurrentOffer>(twin).is_none());
    assert_eq!(game.offer().1.len(), 2);
    game.send(EndRun::new());
    let accounts = game.resource::<Profile>().accounts();
    let gems: u64 = accounts.map(|(_, it)| it.currencies().get("gems")).sum();
    assert_eq!((gems, banked(&game, "gems")), (5, 5));
}

#[test]
fn a_clone_of_a_looter_that_has_not_played_starts_as_that_did() {
    let mut game = Game::with_sections(r#"currencies: {"gold": (start: 3)}"#);
    let prefab = game.spawn((Looter::default(), Wallet::default().with("gold", 20)));
    game.hero = clone_of(&mut game, prefab);
    assert_eq!(game.gold(), 23);
}

#[test]
fn a_clone_of_a_shop_has_no_stock_even_if_its_wares_are_cloned_with_it() {
    for is_linked in [false, true] {
        let mut game = plain();
        let shop = game.spawn(Shop::default());
        game.send(StockShop::new(shop, game.hero));
        let mut original = game.world().entity_mut(shop);
        let twin =
            original.clone_and_spawn_with_opt_out(move |it| _ = it.linked_cloning(is_linked));
        game.update();
        assert!(game.world().get::<Stock>(twin).is_none());
        assert_eq!((game.wares(shop).len(), game.all::<Ware>().len()), (3, 3));
    }
}

#[test]
fn a_chest_that_is_moved_to_another_entity_stays_opened() {
    let mut game = plain();
    let chest = game.spawn(Chest::default());
    game.send(OpenChest::new(chest, game.hero));
    let other = game.spawn(());
    (game.world().entity_mut(chest)).move_components::<(Chest, RollKey)>(other);
    game.send(OpenChest::new(other, game.hero));
    assert_eq!(game.refusals(), [Refusal::AlreadyPaid]);
}
