//! Shops.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use reward_plugin::prelude::*;

use crate::{
    game::Game,
    sample::{assert_share, rolls, text},
};

const ITEMS: &str =
    r#"items: {"a": (tier: 1, price: 10, cap: 1), "b": (tier: 1, price: 10), "c": ()}"#;

fn shop_with(fields: &str) -> (Game, Entity) {
    let mut game = Game::with_sections(&format!(r#"{ITEMS}, shops: {{"shop": ({fields})}}"#));
    let shop = stocked(&mut game);
    (game, shop)
}

fn stocked(game: &mut Game) -> Entity {
    let shop = game.spawn(Shop::default());
    game.send(StockShop::new(shop, game.hero));
    shop
}

fn price(game: &mut Game, ware: Ware) -> u64 {
    let hero = game.hero;
    game.world()
        .run_system_once(move |rewards: Rewards| rewards.of(hero).unwrap().price(&ware))
        .unwrap()
}

#[test]
fn the_dungeons_shop_has_tiers_one_three_and_five_shuffled_for_any_class() {
    let tables = Preset::Dungeon.tables();
    let tier = |ware: &Reward| {
        tables
            .catalog()
            .items
            .get(ware.id().unwrap())
            .unwrap()
            .tier
            .unwrap()
    };
    let all = rolls(
        &tables,
        "shops.shop.stock",
        &Vars::new().with_flag("warrior"),
        6_000,
    );
    for wares in &all {
        let mut tiers: Vec<_> = wares.iter().map(tier).collect();
        tiers.sort_unstable();
        assert_eq!(tiers, [1, 3, 5]);
    }
    assert_share(&all, 1.0 / 3.0, |wares| tier(&wares[0]) == 5);
    // A wizard's spell, for which a warrior's affinity is 0.
    assert!(
        all.iter()
            .flatten()
            .any(|ware| ware.id().unwrap() == "ember")
    );
}

#[test]
fn three_slots_and_two_possible_items_give_two_and_stocking_counts_toward_the_cap() {
    let (mut game, shop) = shop_with("stock: Unique(Repeat(3, Find(tier: 1)))");
    assert_eq!(game.wares(shop).len(), 2);
    let second = stocked(&mut game);
    assert_eq!(
        game.wares(second)
            .iter()
            .map(|(_, ware)| ware.reward.to_string())
            .collect::<Vec<_>>(),
        ["b"]
    );
}

#[test]
fn stocking_again_changes_nothing() {
    let mut game = Game::dungeon();
    let shop = stocked(&mut game);
    let wares = game.wares(shop);
    game.send(StockShop::new(shop, game.hero));
    assert_eq!((wares.len(), game.wares(shop)), (3, wares));
}

#[test]
fn of_two_purchases_with_gold_for_one_the_second_is_refused_and_changes_nothing() {
    let (mut game, shop) = shop_with(r#"stock: All([Item("a"), Item("b")])"#);
    game.give(Reward::currency("gold", 15));
    let wares = game.wares(shop);
    game.send(Buy::new(wares[0].0, game.hero));
    let before = game.state();
    game.send(Buy::new(wares[1].0, game.hero));
    game.send(Buy::new(wares[0].0, game.hero));
    assert!(matches!(
        game.refusals()[..],
        [
            Refusal::CannotAfford {
                needed: 10,
                held: 5,
                ..
            },
            Refusal::AlreadyPaid
        ]
    ));
    assert_eq!(game.state(), before);
    assert_eq!(
        (text(&game.grants()), game.wares(shop)),
        (vec!["a".into()], wares[1..].to_vec())
    );
}

#[test]
fn with_master_thief_everything_is_free() {
    let mut game = Game::dungeon();
    let shop = stocked(&mut game);
    game.give(Reward::curio("master_thief"));
    for (entity, ware) in game.wares(shop) {
        assert_eq!(price(&mut game, ware), 0);
        game.send(Buy::new(entity, game.hero));
    }
    assert_eq!((game.grants().len(), game.take::<Spent>().len()), (3, 0));
}

#[test]
fn a_sale_marks_down_some_wares_and_a_discount_comes_on_top() {
    let (mut game, shop) = shop_with(
        r#"stock: Repeat(3, Item("b", 10)), sale: (percent: 25, wares: 2), discount: "haggle""#,
    );
    let mut wares = game.wares(shop);
    wares.sort_by_key(|(_, ware)| ware.price);
    assert_eq!(
        wares.iter().map(|(_, ware)| ware.price).collect::<Vec<_>>(),
        [75, 75, 100]
    );
    game.give(Reward::stat("haggle", 20));
    game.give(Reward::currency("gold", 61));
    assert_eq!(price(&mut game, wares[0].1.clone()), 60);
    game.send(Buy::new(wares[0].0, game.hero));
    assert_eq!(game.gold(), 1);
}

#[test]
fn a_ware_needs_a_price_from_its_catalogue_or_from_the_shop() {
    let (mut game, shop) = shop_with(r#"stock: Item("c")"#);
    assert!(matches!(game.refusals()[..], [Refusal::NoPrice(_)]) && game.wares(shop).is_empty());
    let (game, shop) =
        shop_with(r#"stock: All([Item("c"), Heal(5)]), prices: {"c": 3, "heal": 4}"#);
    assert_eq!(
        game.wares(shop)
            .iter()
            .map(|(_, ware)| ware.price)
            .collect::<Vec<_>>(),
        [3, 4]
    );
}

#[test]
fn a_request_that_needs_a_missing_section_is_refused_with_its_name() {
    let mut game = Game::with_sections("");
    stocked(&mut game);
    let service = game.spawn(Service::new("smith"));
    game.send(UseService::new(service, game.hero));
    game.send(OpenOffer::tokens(game.hero));
    game.send(ClearFloor::new(game.hero, 1));
    assert_eq!(
        game.refusals(),
        ["shops", "services", "tokens", "adventure"].map(Refusal::MissingSection)
    );
}

#[test]
fn a_refused_purchase_names_its_ware_and_a_second_one_has_paid_already() {
    let mut game = Game::dungeon();
    game.watch::<ShopStocked>();
    game.watch::<Bought>();
    let shop = game.spawn(Shop::default());
    game.send(StockShop::new(shop, game.hero));
    let wares = game.take::<ShopStocked>().remove(0).wares;
    assert!(game.wares(shop).iter().map(|(ware, _)| ware).eq(&wares));

    let buy = Buy::new(wares[1], game.hero);
    game.send(buy.clone());
    let refused = game.take::<Refused>().remove(0);
    assert!(refused.request.is::<Buy>() && !refused.request.is::<StockShop>());
    assert_eq!(refused.target, Some(wares[1]));

    game.give(Reward::currency("gold", 500));
    game.send(buy.clone());
    game.send(buy);
    assert_eq!(game.take::<Bought>()[0].shop, Some(shop));
    assert_eq!(game.refusals(), [Refusal::AlreadyPaid]);
}
