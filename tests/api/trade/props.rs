//! Properties stay with their drop, wherever it goes.

use bevy::prelude::*;
use reward_plugin::{
    Props,
    gift::Give,
    pickup::DropGoods,
    prelude::*,
    shop::Sell,
    store::{Catalog, Good, Store},
};

use super::{assert_lacks, gold, item, with_built_in_store};
use crate::game::{Game, tables};

const WANDS: &str = r#"
    items: {"wand": (price: 10, kept: true), "ore": ()},
    inventory: (slots: 3),
    loot: {"wand": Props({"charges": (min: 10, max: 100), "wood": Pick({"oak": 3, "yew": 1})}, Item("wand"))},
    shops: {"stall": (stock: Table("wand"), buys: (percent: 50, buy_back: 5))}"#;

fn wands(count: u64, charges: i64) -> Reward {
    item("wand", count).with_props(Props::new().with("charges", charges))
}

fn held(game: &Game, looter: Entity) -> Vec<Reward> {
    let inventory = game.app.world().get::<Inventory>(looter).unwrap();
    inventory.stacks("wand").collect()
}

fn spent(game: &mut Game) -> Vec<Reward> {
    game.take::<Spent>().into_iter().map(|it| it.cost).collect()
}

#[test]
fn a_drop_keeps_its_properties_through_a_shop_the_ground_a_gift_and_saves() {
    let mut game = with_built_in_store(WANDS);
    let hero = game.hero;
    let friend = game.spawn_friend();
    let reload = |game: &mut Game| {
        let save = game.state();
        assert!(ron::to_string(&save.0).unwrap().starts_with("(version:2"));
        game.load(&save);
    };
    let stall = game.stocked("stall");
    let wand = game.wares(stall)[0].1.reward.clone();
    assert!((10..=100).contains(&wand.props().number("charges").unwrap()));
    reload(&mut game);
    game.give(gold(20));
    game.grants();
    game.send(Buy::new(game.wares(stall)[0].0, hero));
    assert_eq!(game.grants(), std::slice::from_ref(&wand));
    reload(&mut game);

    game.send(Sell::new(stall, hero, item("wand", 1)));
    reload(&mut game);
    game.send(Buy::new(game.wares(stall)[0].0, hero));
    game.send(DropGoods::new(hero, item("wand", 1)));
    reload(&mut game);
    let (pickup, lying) = game.ground().remove(0);
    assert_eq!(lying, wand);
    game.send(Collect::new(pickup, hero));
    game.send(Give::new(hero, friend, item("wand", 1)));
    assert_eq!(game.refusals(), []);
    assert_eq!(
        (held(&game, hero), held(&game, friend)),
        (vec![], vec![wand])
    );
}

#[test]
fn what_does_not_fit_keeps_its_properties_on_the_ground() {
    let mut game = with_built_in_store(WANDS);
    game.give(wands(5, 7));
    assert_eq!(held(&game, game.hero), [wands(3, 7)]);
    assert_eq!(game.lying(), [wands(2, 7)]);
}

#[test]
fn a_cost_takes_the_items_that_it_names_or_else_plain_ones_first() {
    let mut game = with_built_in_store(WANDS);
    let hero = game.hero;
    for reward in [wands(1, 7), item("wand", 1), wands(1, 9)] {
        game.give(reward);
    }
    assert_lacks(
        &game.refusal_of(Spend::new(hero, wands(2, 7))),
        &wands(2, 7),
        1,
    );
    assert_lacks(
        &game.refusal_of(Spend::new(hero, item("wand", 4))),
        &item("wand", 4),
        3,
    );
    let before = game.state();

    game.send(Spend::new(hero, item("wand", 2)));
    assert_eq!(spent(&mut game), [item("wand", 1), wands(1, 7)]);
    assert_eq!(held(&game, hero), [wands(1, 9)]);

    game.load(&before);
    game.send(Spend::new(hero, item("wand", 2)).and(wands(1, 7)));
    assert_eq!(
        spent(&mut game),
        [wands(1, 7), item("wand", 1), wands(1, 9)]
    );
    assert_eq!(held(&game, hero), []);
}

#[test]
fn several_that_are_sold_together_can_each_be_bought_back() {
    let mut game = with_built_in_store(WANDS);
    let stall = game.stocked("stall");
    for reward in [wands(2, 7), wands(1, 9)] {
        game.give(reward);
    }
    game.send(Sell::new(stall, game.hero, item("wand", 3)));
    assert_eq!(game.gold(), 15);
    let wares = game
        .wares(stall)
        .into_iter()
        .skip(1)
        .map(|(_, it)| (it.reward, it.price));
    assert_eq!(Vec::from_iter(wares), [(wands(2, 7), 10), (wands(1, 9), 5)]);
}

#[test]
fn a_kept_item_has_its_properties_in_the_next_run_and_is_banked_once() {
    let mut game = with_built_in_store(WANDS);
    let hero = game.hero;
    for reward in [wands(1, 7), wands(1, 9)] {
        game.give(reward);
    }
    for _ in 0..2 {
        game.send(EndRun::new());
        let save = game.state();
        assert!(ron::to_string(&save.1).unwrap().starts_with("(version:2"));
        game.load(&save);
        game.send(StartRun::new(2));
        assert_eq!(held(&game, hero), [wands(1, 7), wands(1, 9)]);
    }
    game.send(Spend::new(hero, wands(1, 7)));
    game.send(EndRun::new());
    game.send(StartRun::new(2));
    assert_eq!(held(&game, hero), [wands(1, 9)]);
}

/// A game's own bag, which knows the charges of each wand.
#[derive(Component, Clone, Debug, Default, PartialEq)]
struct Quiver(Vec<i64>);

impl Store for Quiver {
    fn owns(good: Good) -> bool {
        good.id() == "wand"
    }

    fn count(&self, _: Good) -> u64 {
        self.0.len() as u64
    }

    fn add(&mut self, _: Good, amount: u64, _: &Catalog) {
        self.0.extend(vec![0; amount as usize]);
    }

    fn remove(&mut self, _: Good, amount: u64) {
        self.0.drain(..amount as usize);
    }

    fn add_with_props(&mut self, _: Good, amount: u64, props: &Props, _: &Catalog) {
        self.0
            .extend(vec![props.number("charges").unwrap(); amount as usize]);
    }

    fn remove_with_props(&mut self, _: Good, _: u64, props: &Props) {
        self.0
            .retain(|charges| Some(*charges) != props.number("charges"));
    }
}

#[test]
fn a_games_own_store_is_told_the_properties_also_of_what_waited_for_it() {
    let mut game = Game::new(RewardPlugin::new(tables(WANDS)).with_store::<Quiver>());
    let hero = game.hero;
    game.give(wands(1, 7));
    game.world().entity_mut(hero).insert(Quiver::default());
    game.give(wands(1, 9));
    assert_eq!(
        (game.get::<Quiver>(), held(&game, hero)),
        (&Quiver(vec![7, 9]), vec![])
    );
    game.send(Spend::new(hero, wands(1, 9)));
    assert_eq!(game.get::<Quiver>().0, [7]);
    game.send(Spend::new(hero, wands(1, 9)));
    assert_eq!(
        (game.refusals().len(), &game.get::<Quiver>().0[..]),
        (1, &[7][..])
    );
}
