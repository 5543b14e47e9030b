//! Shops that buy.

use bevy::{ecs::system::RunSystemOnce, prelude::*};
use reward_core::Stream;
use reward_plugin::{
    gear::{EquipGear, SellGear},
    gift::Give,
    pickup::DropGoods,
    prelude::*,
    shop::{Sell, Sold},
};

use super::{RING, assert_lacks, gold, item, on_both_stores, with_built_in_store, with_own_stores};
use crate::game::{Game, tables};

const MARKET: &str = r#"
    currencies: {"gold": (max: 1000), "gems": ()},
    stats: {"haggling": ()},
    items: {"pelt": (price: 10, tags: ["fur"], kept: true), "arrow": (price: 9), "twig": (price: 1), "note": ()},
    shops: {
        "stall": (stock: All([Item("pelt"), Item("arrow", 10)]), prices: {"arrow": 20},
            discount: "haggling", free_when: Flag("thief"), buys: (percent: 80, buy_back: 2)),
        "outlet": (stock: Item("pelt"), sale: (percent: 70)),
        "furrier": (stock: Nothing, buys: (percent: 100, tags: ["fur"])),
    },
    quests: {
        "patron": (counts: Purchases, goal: 2, gives: Currency("gems", 1)),
        "trapper": (counts: Item("pelt"), goal: 2, gives: Currency("gems", 1)),
        "miser": (counts: Currency("gold"), goal: 101, gives: Currency("gems", 1)),
    }"#;

impl Game {
    /// Sells goods, and returns the gold that this paid.
    fn sell(&mut self, shop: Entity, goods: Reward) -> u64 {
        let before = self.holds([]).0;
        self.send(Sell::new(shop, self.hero, goods));
        self.holds([]).0 - before
    }

    fn buy_last(&mut self, shop: Entity) {
        self.send(Buy::new(self.wares(shop).last().unwrap().0, self.hero));
    }

    fn buy_first(&mut self, shop: Entity) {
        self.send(Buy::new(self.wares(shop)[0].0, self.hero));
    }
}

#[test]
fn a_shop_pays_its_share_of_the_price_rounded_down_as_it_has_quoted() {
    on_both_stores(MARKET, |game| {
        let hero = game.hero;
        let stall = game.spawn(Shop::new("stall"));
        game.watch::<Sold>();
        [item("pelt", 3), item("arrow", 7), item("twig", 4)]
            .into_iter()
            .for_each(|it| game.give(it));
        let quote = move |it: Rewards| it.of(hero).unwrap().proceeds(stall, &item("pelt", 3)).ok();
        assert_eq!(game.world().run_system_once(quote).unwrap(), Some(gold(24)));
        assert_eq!(game.sell(stall, item("pelt", 3)), 24);
        let sold = game.take::<Sold>().remove(0);
        assert_eq!(
            (sold.shop, sold.goods, sold.proceeds),
            (Some(stall), item("pelt", 3), gold(24))
        );
        // Its own price is 20 for a ware of ten.
        assert_eq!(game.sell(stall, item("arrow", 7)), 11);
        assert_eq!(game.sell(stall, item("twig", 4)), 3);
        assert_eq!(game.holds(["pelt", "arrow", "twig"]).1, [0; 3]);
    });
}

#[test]
fn a_sale_that_pays_nothing_or_cannot_be_paid_whole_is_refused() {
    on_both_stores(MARKET, |game| {
        let hero = game.hero;
        let [stall, outlet, furrier] = ["stall", "outlet", "furrier"].map(|it| game.stocked(it));
        ["pelt", "twig", "note", "arrow"]
            .into_iter()
            .for_each(|it| game.give(item(it, 1)));
        game.give(gold(995));
        for (shop, goods) in [
            (stall, item("twig", 1)),
            (stall, item("note", 1)),
            (stall, item("pelt", 0)),
            (stall, gold(5)),
            (outlet, item("pelt", 1)),
            (furrier, item("arrow", 1)),
        ] {
            let unwanted = Refusal::NotWanted(goods.subject());
            assert_eq!(game.refusal_of(Sell::new(shop, hero, goods)), unwanted);
        }
        let sell = |goods| Sell::new(stall, hero, goods);
        assert_lacks(&game.refusal_of(sell(item("pelt", 2))), &item("pelt", 2), 1);
        assert_eq!(
            game.refusal_of(sell(item("pelt", 1))),
            Refusal::FullWallet("gold".into())
        );
        assert!(
            game.refusal_of(sell(item("plet", 1)))
                .to_string()
                .contains("`pelt`?")
        );
    });
}

#[test]
fn the_latest_sales_can_be_bought_back_for_just_what_they_paid_also_after_a_load() {
    on_both_stores(MARKET, |game| {
        let stall = game.stocked("stall");
        let first_ware = game.wares(stall)[0].0;
        game.give(item("pelt", 6));
        (1..=3).for_each(|count| _ = game.sell(stall, item("pelt", count)));
        assert_eq!(game.wares(stall)[0].0, first_ware);
        let shelf = |game: &Game| -> Vec<_> {
            game.wares(stall)
                .into_iter()
                .map(|(_, it)| (it.slot, it.price, it.is_buy_back))
                .collect()
        };
        let expected = [(0, 10, false), (1, 20, false), (3, 16, true), (4, 24, true)];
        assert_eq!(shelf(game), expected);
        game.load(&game.state());
        assert_eq!(shelf(game), expected);

        game.give(Reward::stat("haggling", 50));
        game.send(SetVars::flag("thief", true));
        game.buy_last(stall);
        assert_eq!(game.holds(["pelt"]), (24, [3]));
    });
}

#[test]
fn no_discount_is_paid_back_however_it_has_gone_since() {
    on_both_stores(MARKET, |game| {
        let [stall, outlet, furrier] = ["stall", "outlet", "furrier"].map(|it| game.stocked(it));
        game.give(gold(100));
        game.give(Reward::stat("haggling", 50));
        game.buy_first(stall);
        game.give(Reward::stat("haggling", -50));
        game.load(&game.state());
        assert_eq!(game.sell(stall, item("pelt", 1)), 5);

        // One that was found sells first, for its full share.
        game.buy_first(outlet);
        game.give(item("pelt", 1));
        assert_eq!(
            [(); 2].map(|()| game.sell(furrier, item("pelt", 1))),
            [10, 3]
        );

        game.send(SetVars::flag("thief", true));
        game.buy_first(stall);
        let refusal = game.refusal_of(Sell::new(stall, game.hero, item("arrow", 10)));
        assert_eq!(refusal, Refusal::NotWanted(Subject::item("arrow")));
    });
}

#[test]
fn a_receipt_goes_along_with_a_gift_a_pickup_and_what_outlives_the_run_and_ends_with_its_use() {
    on_both_stores(MARKET, |game| {
        let hero = game.hero;
        let friend = game.spawn_friend();
        let [outlet, furrier] = ["outlet", "furrier"].map(|it| game.stocked(it));
        game.give(gold(100));
        game.buy_first(outlet);
        game.send(Give::new(hero, friend, item("pelt", 1)));
        game.send(DropGoods::new(friend, item("pelt", 1)));
        game.load(&game.state());
        let pickup = game.ground()[0].0;
        game.send(Collect::new(pickup, hero));
        game.send(StartRun::new(8));
        assert_eq!(game.sell(furrier, item("pelt", 1)), 3);

        game.send(StockShop::new(outlet, hero));
        game.buy_first(outlet);
        game.send(Spend::new(hero, item("pelt", 1)));
        game.give(item("pelt", 1));
        assert_eq!(game.sell(furrier, item("pelt", 1)), 10);
    });
}

#[test]
fn buying_and_selling_back_farms_no_quest_and_earns_nothing() {
    on_both_stores(MARKET, |game| {
        let stall = game.stocked("stall");
        game.give(gold(100));
        for _ in 0..4 {
            game.send(RestockShop::new(stall, game.hero));
            game.buy_first(stall);
            game.sell(stall, item("pelt", 1));
            game.buy_last(stall);
            game.sell(stall, item("pelt", 1));
        }
        assert_eq!((game.holds([]).0, game.refusals()), (92, vec![]));
        assert_eq!(game.get::<History>().earned().get("gold"), 100);
        assert_eq!(game.get::<Wallet>().get("gems"), 0);

        // The first of these replaces the one that was returned, and the second is really new.
        for _ in 0..2 {
            game.send(RestockShop::new(stall, game.hero));
            game.buy_first(stall);
        }
        assert_eq!(game.get::<Wallet>().get("gems"), 2);
    });
}

#[test]
fn random_trading_that_ends_with_no_more_goods_never_ends_with_more_gold() {
    let mut sales = 0;
    for seed in 0..40 {
        let mut dice = Stream::new(seed);
        let mut game = with_built_in_store(MARKET);
        let hero = game.hero;
        let shops = ["stall", "outlet", "furrier"].map(|it| game.stocked(it));
        game.watch::<Sold>();
        game.give(gold(500));
        for _ in 0..120 {
            let shop = shops[dice.below(3) as usize];
            let wares = game.wares(shop);
            let goods = item(["pelt", "arrow"][dice.below(2) as usize], 1 + dice.below(4));
            match (dice.below(9), wares.get(dice.below(4) as usize)) {
                (0, _) => game.send(RestockShop::new(shop, hero)),
                (1, _) => game.give(Reward::stat("haggling", dice.between(-40, 40))),
                (2, _) => game.send(SetVars::flag("thief", dice.chance(0.3))),
                (3..6, Some((ware, _))) => game.send(Buy::new(*ware, hero)),
                _ => game.send(Sell::new(shop, hero, goods)),
            }
            assert!(game.gold() <= 500, "seed {seed}");
        }
        sales += game.take::<Sold>().len();
    }
    assert!(sales > 100, "{sales}");
}

#[test]
fn gear_sells_by_the_shops_price_or_its_raritys_and_comes_back_the_same() {
    let shops = r#"loot: {"ring": Gear()}, shops: {
        "pawn": (stock: Nothing, buys: (percent: 50, buy_back: 1)),
        "jeweller": (stock: Nothing, prices: {"plain_ring": 40}, buys: (percent: 50))}"#;
    let sections = format!("{RING}, {shops}");
    assert!(tables(&sections).warnings().is_empty());
    on_both_stores(&sections, |game| {
        let [pawn, jeweller] = ["pawn", "jeweller"].map(|it| game.stocked(it));
        game.send(RollTable::new("ring").granted_to(game.hero));
        let ring = game.grants().remove(0);
        game.send(EquipGear::new(game.hero, ring.piece().unwrap().id()));
        assert_eq!((game.sell(pawn, ring.clone()), game.stat("attack")), (5, 0));
        game.buy_last(pawn);
        let again = game.grants().pop().unwrap();
        assert_eq!(
            again.piece().unwrap().affixes(),
            ring.piece().unwrap().affixes()
        );
        assert_eq!(game.sell(jeweller, again), 20);
    });
}

#[test]
fn a_custom_reward_sells_from_a_games_own_store() {
    let sections =
        r#"customs: {"sword": (price: 30)}, shops: {"s": (stock: Nothing, buys: (percent: 50))}"#;
    let sword = Reward::custom("sword", 1);
    let mut game = with_own_stores(sections);
    let shop = game.stocked("s");
    game.give(sword.clone());
    assert_eq!(game.sell(shop, sword.clone()), 15);

    let mut game = with_built_in_store(sections);
    let shop = game.stocked("s");
    let refusal = game.refusal_of(Sell::new(shop, game.hero, sword.clone()));
    assert_eq!(refusal, Refusal::CannotSpend(sword.subject()));
}

#[test]
fn a_trade_route_pays_and_is_a_warning() {
    let route = r#"items: {"silk": (price: 10)}, shops: {"port": (stock: Item("silk")),
        "inland": (stock: Nothing, prices: {"silk": PRICE}, buys: (percent: 50))}"#;
    assert!(tables(&route.replace("PRICE", "20")).warnings().is_empty());
    let route = route.replace("PRICE", "30");
    assert!(
        tables(&route)
            .warnings()
            .to_string()
            .contains("can cost 10 gold, and sells for 15 gold")
    );
    let mut game = with_built_in_store(&route);
    let [port, inland] = ["port", "inland"].map(|it| game.stocked(it));
    game.give(gold(10));
    game.buy_first(port);
    assert_eq!(game.sell(inland, item("silk", 1)), 15);
}

#[test]
fn a_buy_back_brings_back_the_receipt_and_makes_no_trade_route() {
    on_both_stores(MARKET, |game| {
        let [stall, outlet, furrier] = ["stall", "outlet", "furrier"].map(|it| game.stocked(it));
        game.give(gold(3));
        game.buy_first(outlet);
        assert_eq!(game.sell(stall, item("pelt", 1)), 3);
        game.load(&game.state());
        game.buy_last(stall);
        assert_eq!(game.sell(furrier, item("pelt", 1)), 3);
    });
}

#[test]
fn a_discount_is_not_paid_back_in_another_currency_or_for_barter() {
    let sections = r#"currencies: {"gold": (), "gems": ()},
        items: {"pelt": (price: 10), "charm": (price: 20), "shell": ()},
        shops: {
            "abroad": (currency: "gems", stock: Item("pelt"), sale: (percent: 50)),
            "home": (stock: Item("charm"), prices: {"charm": [Item("shell", 3)]},
                free_when: Flag("thief"), buys: (percent: 80)),
        }"#;
    on_both_stores(sections, |game| {
        let [abroad, home] = ["abroad", "home"].map(|it| game.stocked(it));
        game.give(Reward::currency("gems", 5));
        game.buy_first(abroad);
        assert_eq!(game.sell(home, item("pelt", 1)), 4);
        game.give(item("shell", 3));
        game.buy_first(home);
        assert_eq!(game.sell(home, item("charm", 1)), 16);

        game.send(SetVars::flag("thief", true));
        game.send(RestockShop::new(home, game.hero));
        game.buy_first(home);
        let refusal = game.refusal_of(Sell::new(home, game.hero, item("charm", 1)));
        assert_eq!(refusal, Refusal::NotWanted(Subject::item("charm")));
    });
}

#[test]
fn a_price_in_several_things_that_another_shop_outbids_is_a_warning() {
    let shops = r#"items: {"ore": (price: 2), "sword": (price: 30)}, shops: {"smith": (
        stock: Item("sword"), prices: {"sword": [Currency("gold", 5), Item("ore", 2)]},
        buys: (percent: 80)), OTHER}"#;
    assert!(tables(&shops.replace("OTHER", "")).warnings().is_empty());
    let pawn = r#""pawn": (stock: Nothing, buys: (percent: 80))"#;
    let warnings = tables(&shops.replace("OTHER", pawn)).warnings().to_string();
    assert!(
        warnings.contains("can cost 9 gold, and sells for 24 gold"),
        "{warnings}"
    );
}

#[test]
fn selling_gear_without_a_shop_pays_back_no_discount_and_farms_no_quest() {
    let shops = r#"stats: {"haggling": (base: 50), "attack": ()},
        shops: {"s": (stock: Gear(), prices: {"plain_ring": 12}, discount: "haggling", buys: (percent: 50))},
        quests: {"patron": (counts: Purchases, goal: 2, gives: Currency("gems", 1))}"#;
    on_both_stores(&format!("{RING}, {shops}"), |game| {
        let shop = game.stocked("s");
        game.give(gold(6));
        for _ in 0..3 {
            game.send(RestockShop::new(shop, game.hero));
            game.buy_first(shop);
            let ring = game.grants().pop().unwrap();
            game.send(SellGear::new(game.hero, ring.piece().unwrap().id()));
            assert_eq!(game.holds([]).0, 6);
        }
        assert_eq!(game.get::<History>().earned().get("gold"), 6);
        assert_eq!(game.get::<Wallet>().get("gems"), 0);
    });
}

#[test]
fn having_a_friend_sell_what_was_bought_farms_no_quest() {
    on_both_stores(MARKET, |game| {
        let (hero, friend) = (game.hero, game.spawn_friend());
        let [stall, furrier] = ["stall", "furrier"].map(|it| game.stocked(it));
        game.give(gold(10));
        for _ in 0..3 {
            game.send(RestockShop::new(stall, hero));
            game.buy_first(stall);
            game.send(Give::new(hero, friend, item("pelt", 1)));
            game.send(Sell::new(furrier, friend, item("pelt", 1)));
            game.send(Give::new(friend, hero, gold(10)));
            game.load(&game.state());
        }
        assert_eq!(
            (game.get::<Wallet>().get("gems"), game.refusals()),
            (0, vec![])
        );
    });
}

#[test]
fn of_a_ware_that_replaces_a_few_that_were_sold_the_rest_counts() {
    let quest = r#"quests: {"archer": (counts: Item("arrow"), goal: 19, gives: Currency("gems", 1)),
        "hoarder": (counts: Item("arrow"), goal: 20, gives: Currency("gems", 10)),"#;
    on_both_stores(&MARKET.replace("quests: {", quest), |game| {
        let stall = game.stocked("stall");
        game.give(gold(40));
        game.buy_last(stall);
        game.sell(stall, item("arrow", 1));
        game.send(RestockShop::new(stall, game.hero));
        game.buy_last(stall);
        assert_eq!(
            (game.holds(["arrow"]).1, game.get::<Wallet>().get("gems")),
            ([19], 1)
        );
    });
}

#[test]
fn the_receipt_of_a_cost_ends_also_when_it_pays_for_what_was_sold_before() {
    let sections = r#"items: {"ore": (price: 10), "sword": (price: 30)}, shops: {
        "mine": (stock: Item("ore"), sale: (percent: 90)),
        "armory": (stock: Item("sword"), buys: (percent: 50)),
        "smith": (stock: Item("sword"), prices: {"sword": [Currency("gold", 25), Item("ore", 1)]}),
    }"#;
    on_both_stores(sections, |game| {
        game.give(gold(100));
        let [mine, armory, smith] = ["mine", "armory", "smith"].map(|it| game.stocked(it));
        game.buy_first(mine);
        game.buy_first(armory);
        game.sell(armory, item("sword", 1));
        game.buy_first(smith);
        game.give(item("ore", 1));
        assert_eq!(game.sell(armory, item("ore", 1)), 5);
    });
}
