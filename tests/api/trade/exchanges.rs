//! A game's own exchanges.

use bevy::prelude::*;
use reward_core::limit::EXCHANGE_TIMES;
use reward_plugin::{
    exchange::{Exchange, Exchanged},
    prelude::*,
};

use super::{assert_lacks, gold, item, on_both_stores, with_built_in_store};

const TABLES: &str = r#"
    items: {"ore": (stack: 10), "bar": (), "hero": (), "key": (max: 1)},
    inventory: (slots: 4),
    loot: {
        "banner": Pity(id: "p", rule: Hard(chance: 0.1, at: 4), hit: Table("hero"),
            miss: Currency("dust", (min: 1, max: 1000))),
        "hero": If(AtLeast("held:hero", 1), Currency("shards", 5), Item("hero")),
        "wide": Currency("dust", (min: 1, max: 1000000000)),
        "bars": Item("bar"),
        "lucky": Chance(0.999, Item("bar")),
        "keys": Chance(0.5, Item("key")),
        "swelling": All([AddCounter("n", 1), If(AtLeast("counter:n", 3),
            Repeat((min: 0, per: {"counter:n": 1000000}), Exp(1))), Currency("dust", 1)]),
    }"#;

#[test]
fn an_exchange_is_made_every_time_or_not_at_all() {
    on_both_stores(TABLES, |game| {
        let smelt = Exchange::new(game.hero)
            .pay(item("ore", 4))
            .pay(gold(1))
            .gain(item("bar", 1));
        game.give(item("ore", 21));
        game.give(gold(9));
        assert_lacks(
            &game.refusal_of(smelt.clone().times(6)),
            &item("ore", 24),
            21,
        );
        // Five bars and the last ore would take six slots.
        assert_eq!(
            game.refusal_of(smelt.clone().times(5)),
            Refusal::NoRoom(Subject::item("bar"))
        );
        game.send(smelt.times(2).because("smelting"));
        assert_eq!(game.holds(["ore", "bar"]), (7, [13, 2]));
        assert_eq!(
            game.take::<Granted>()[0].source,
            Source::Named("smelting".into())
        );
    });
}

#[test]
fn two_exchanges_in_one_frame_never_spend_the_same_coin() {
    on_both_stores(TABLES, |game| {
        game.give(gold(15));
        let buy = Exchange::new(game.hero).pay(gold(10)).gain(item("bar", 1));
        let mut commands = game.world().commands();
        commands.trigger(buy.clone());
        commands.trigger(buy);
        game.update();
        assert_eq!((game.holds(["bar"]), game.refusals().len()), ((5, [1]), 1));
    });
}

#[test]
fn ten_at_once_give_what_ten_in_a_row_would_and_see_their_own_duplicates() {
    on_both_stores(TABLES, |game| {
        let mut single = with_built_in_store(TABLES);
        single.give(gold(100));
        (0..10).for_each(|_| single.send(Exchange::new(single.hero).pay(gold(10)).roll("banner")));
        let expected = single.grants();

        game.give(gold(100));
        game.watch::<Exchanged>();
        let pull = Exchange::new(game.hero)
            .pay(gold(10))
            .roll("banner")
            .times(10);
        assert!(pull.preview(game.app.world()).is_ok());
        game.send(pull);
        assert_eq!(game.grants(), expected);
        assert_eq!(game.take::<Exchanged>()[0].drops.concat(), expected);
        assert_eq!(game.holds(["hero"]), (0, [1]));
        // Pity hits at least twice in ten.
        assert!(game.get::<Wallet>().get("shards") >= 5);
    });
}

#[test]
fn a_refused_exchange_and_a_free_roll_do_not_change_what_an_exchange_rolls() {
    let first_pull = |disturbs: bool| {
        let mut game = with_built_in_store(TABLES);
        let pull = Exchange::new(game.hero).pay(gold(1)).roll("wide");
        if disturbs {
            game.send(pull.clone());
            game.send(RollTable::new("wide").for_looter(game.hero));
        }
        game.give(gold(2));
        (0..2).for_each(|_| game.send(pull.clone()));
        game.grants()
    };
    let undisturbed = first_pull(false);
    assert_ne!(undisturbed[0], undisturbed[1]);
    assert_eq!(first_pull(true), undisturbed);
}

#[test]
fn what_a_table_is_sure_to_give_must_fit_and_what_it_gives_by_chance_overflows() {
    on_both_stores(TABLES, |game| {
        game.give(gold(50));
        let pull = Exchange::new(game.hero).pay(gold(1)).times(5);
        assert_eq!(
            game.refusal_of(pull.clone().roll("bars")),
            Refusal::NoRoom(Subject::item("bar"))
        );
        game.send(pull.roll("lucky"));
        assert_eq!(
            (game.holds(["bar"]), game.lying()),
            ((45, [4]), vec![item("bar", 1)])
        );
    });
}

#[test]
fn a_roll_that_fails_late_leaves_none_of_the_earlier_ones_made() {
    on_both_stores(TABLES, |game| {
        game.give(gold(50));
        let pull = Exchange::new(game.hero).pay(gold(1)).roll("swelling");
        assert_eq!(
            game.refusal_of(pull.clone().times(3)),
            Refusal::RollTooLong("swelling".into())
        );
        game.send(pull.times(2));
        assert_eq!(game.holds([]).0, 48);
    });
}

#[test]
fn an_exchange_for_nothing_or_past_a_limit_is_refused_with_its_cause() {
    on_both_stores(TABLES, |game| {
        game.give(gold(50));
        game.give(item("key", 1));
        let pay = Exchange::new(game.hero).pay(gold(1));
        let ore = pay.clone().gain(item("ore", 1));
        for (request, words) in [
            (pay.clone(), "no effect"),
            (pay.clone().gain(item("ore", 0)), "no effect"),
            (
                pay.clone().roll("keys"),
                "may not hold that much more of item key",
            ),
            (pay.clone().roll("baner"), "did you mean `banner`?"),
            (pay.clone().gain(item("oer", 1)), "did you mean `ore`?"),
            (ore.clone().pay(Reward::heal(1)), "heal cannot be spent"),
            (ore.clone().times(0), "from 1 to 100000 times, not 0"),
            (
                ore.clone().times(EXCHANGE_TIMES + 1),
                "from 1 to 100000 times",
            ),
            (
                ore.clone().pay(gold(u64::MAX)).times(2),
                "may not hold that much more of currency gold",
            ),
        ] {
            let refusal = game.refusal_of(request).to_string();
            assert!(refusal.contains(words), "{refusal}");
        }
    });
}

#[test]
fn a_save_with_a_waiting_exchange_has_version_2() {
    on_both_stores(TABLES, |game| {
        game.give(gold(30));
        let buy = Exchange::new(game.hero).pay(gold(10)).gain(item("bar", 1));
        game.in_observer(move |commands| {
            commands.trigger(buy);
            commands.queue(|world: &mut World| {
                let text = ron::to_string(&RunSave::capture(world)).unwrap();
                assert!(text.starts_with("(version:2") && text.contains("Exchange"));
            });
        });
        assert_eq!(game.holds(["bar"]), (20, [1]));
    });
}

#[test]
fn two_contracts_need_two_slots() {
    let sections = r#"stats: {"slots": (base: 1)}, curios: {"a": (), "b": ()},
        contracts: (curios: ["a", "b"], slots: "slots")"#;
    let mut game = with_built_in_store(sections);
    game.give(gold(5));
    let one = (Exchange::new(game.hero).pay(gold(5))).gain(Reward::curio("a"));
    let refusal = game.refusal_of(one.gain(Reward::curio("b")));
    assert!(matches!(refusal, Refusal::NoFreeSlot { slots: 1, .. }));
}
