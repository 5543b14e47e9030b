//! The dungeon's services.

use bevy::ecs::system::RunSystemOnce;
use reward_plugin::prelude::*;

use crate::{game::Game, sample::text};

/// Uses a service, checks that it cost what was quoted, and returns that.
fn visit(game: &mut Game, request: UseService) -> u64 {
    let UseService {
        building,
        looter,
        option,
        ..
    } = request;
    let quote =
        move |rewards: Rewards| rewards.of(looter).unwrap().quote(building, option).unwrap();
    let quote = game.world().run_system_once(quote).unwrap();
    let gold = game.gold();
    game.send(request);
    assert_eq!(gold - game.gold(), quote.price);
    quote.price
}

#[test]
fn each_building_has_a_free_use_and_the_price_counts_the_looters_paid_ones() {
    for (id, custom, prices) in [
        ("blacksmith", "upgrade_card", [0, 5, 10, 0, 15]),
        ("monastery", "remove_card", [0, 10, 25, 0, 40]),
    ] {
        let mut game = Game::dungeon();
        game.give(Reward::currency("gold", 100));
        let [first, second] =
            [(); 2].map(|()| UseService::new(game.spawn(Service::new(id)), game.hero));
        assert_eq!(
            [&first, &first, &first, &second, &second].map(|it| visit(&mut game, it.clone())),
            prices
        );
        assert_eq!(text(&game.grants()), [custom; 5]);
    }
}

#[test]
fn a_use_that_cannot_be_paid_for_changes_nothing() {
    let mut game = Game::dungeon();
    let smith = UseService::new(game.spawn(Service::new("blacksmith")), game.hero);
    game.send(smith.clone());
    let before = game.state();
    game.send(smith.clone());
    game.send(smith.with_option("melt"));
    assert!(matches!(
        game.refusals()[..],
        [
            Refusal::CannotAfford { needed: 5, .. },
            Refusal::Unknown { what: "option", .. }
        ]
    ));
    assert_eq!(game.state(), before);
}

#[test]
fn the_smoothie_shack_has_three_options_at_a_rising_price() {
    let mut game = Game::dungeon();
    game.give(Reward::currency("gold", 100));
    let shack = UseService::new(game.spawn(Service::new("smoothie_shack")), game.hero);
    let prices =
        ["health", "mana", "exp"].map(|option| visit(&mut game, shack.clone().with_option(option)));
    assert!(prices[0] == 0 && 0 < prices[1] && prices[1] < prices[2]);
    assert_eq!(text(&game.grants()), ["+3 max_hp", "+2 max_mana", "1 exp"]);
}

#[test]
fn a_health_pack_heals_three_a_floor_once_and_is_not_wasted_on_full_health() {
    let mut game = Game::dungeon();
    game.send(SetVars::var("floor", 2));
    let pack = UseService::new(game.spawn(Service::new("health_pack")), game.hero);
    game.send(pack.clone());
    game.hurt(15);
    assert_eq!(visit(&mut game, pack.clone()), 0);
    game.send(pack.clone());
    assert_eq!(text(&game.grants()), ["heal 6"]);
    assert_eq!(game.refusals(), [Refusal::FullHealth, Refusal::AlreadyPaid]);
    assert!(game.world().get::<UsedUp>(pack.building).is_some());
}

#[test]
fn a_pools_first_full_heal_is_free_and_then_a_point_costs_one_gold() {
    let mut game = Game::dungeon();
    game.give(Reward::currency("gold", 10));
    let pool = UseService::new(game.spawn(Service::new("healing_pool")), game.hero);
    let prices = [12, 7, 9].map(|damage| {
        game.hurt(damage);
        visit(&mut game, pool.clone())
    });
    assert_eq!(prices, [0, 7, 3]);
    assert_eq!(text(&game.grants()), ["heal 12", "heal 7", "heal 3"]);
    game.send(pool);
    assert!(matches!(
        game.refusals()[..],
        [Refusal::CannotAfford {
            needed: 1,
            held: 0,
            ..
        }]
    ));
}

#[test]
fn a_game_can_add_its_own_service_with_a_condition() {
    let mut game = Game::with_sections(
        r#"services: {"altar": (currency: "souls", price: 2, options: {"pray": (when: Flag("pious"), gives: Curio("halo"))})}"#,
    );
    game.give(Reward::currency("souls", 2));
    let altar = UseService::new(game.spawn(Service::new("altar")), game.hero);
    game.send(altar.clone());
    game.send(SetVars::flag("pious", true));
    game.send(altar);
    assert!(
        matches!(&game.refusals()[..], [Refusal::Locked { condition, .. }] if condition == "pious")
    );
    assert!(game.get::<Curios>().has("halo") && game.get::<Wallet>().get("souls") == 0);
}

/// Uses an option of the service `s` with 100 gold, and returns what that cost.
fn price_paid(sections: &str, option: &str) -> Result<u64, Refusal> {
    let mut game = Game::with_sections(sections);
    game.give(Reward::currency("gold", 100));
    let service = game.spawn(Service::new("s"));
    game.send(UseService::new(service, game.hero).with_option(option));
    game.refusals().pop().map_or(Ok(100 - game.gold()), Err)
}

#[test]
fn an_option_may_have_a_price_of_its_own() {
    let banner = r#"services: {"s": (price: 10, options: {"one": (gives: Item("egg")), "ten": (gives: Item("egg", 10), price: 90)})}"#;
    assert_eq!(
        ["one", "ten"].map(|it| price_paid(banner, it)),
        [Ok(10), Ok(90)]
    );
}

#[test]
fn a_price_by_the_point_is_paid_once_for_what_is_no_heal() {
    let smith = r#"services: {"s": (price: 2, per_point: true, options: {"rod": (gives: All([Heal(5), Item("rod")]))})}"#;
    assert_eq!(price_paid(smith, "rod"), Ok(2));
}

#[test]
fn nobody_pays_for_a_currency_of_which_no_more_fits() {
    let bank = r#"currencies: {"gold": (), "keys": (start: 3, max: 3)}, services: {"s": (price: 2, options: {"key": (gives: Currency("keys", 1))})}"#;
    assert_eq!(
        price_paid(bank, "key"),
        Err(Refusal::FullWallet("keys".into()))
    );
}
