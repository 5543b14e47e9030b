//! Stats, health and the wallet.

use reward_plugin::{
    looter::{Health, Lifespan, Modifier},
    prelude::*,
};

use crate::{game::Game, sample::text};

const STATS: &str = r#"stats: {"max_hp": (base: 20), "attack": (base: 10, min: 0), "crit": (kind: Ratio, base: 5, max: 50)},
    items: {"ring": (stats: {"attack": 2}, percent: {"max_hp": 50})}"#;

fn health(game: &Game) -> (u64, u64) {
    (game.get::<Health>().current(), game.get::<Health>().max())
}

#[test]
fn a_value_multiplies_its_sums_and_rounds_to_nearest_within_its_bounds() {
    let mut game = Game::with_sections(STATS);
    for reward in [
        Reward::stat("attack", 5),
        Reward::stat_percent("attack", 20),
        Reward::stat_percent("attack", 30),
    ] {
        game.give(reward);
    }
    assert_eq!(game.stat("attack"), 23);
    game.give(Reward::stat("attack", -99));
    assert_eq!(game.stat("attack"), 0);
}

#[test]
fn a_ratio_adds_its_percentage_points() {
    let mut game = Game::with_sections(STATS);
    game.give(Reward::stat("crit", 10));
    game.give(Reward::stat_percent("crit", 10));
    assert_eq!(game.stat("crit"), 25);
    game.give(Reward::stat("crit", 99));
    assert_eq!(game.stat("crit"), 50);
}

#[test]
fn a_modifier_knows_its_source_and_goes_cleanly_with_what_is_held() {
    let mut game = Game::with_sections(STATS);
    let before = game.get::<Stats>().clone();
    game.give(Reward::item("ring", 2));
    let [modifier] = game.get::<Stats>().stat("attack").unwrap().modifiers() else {
        panic!("one source")
    };
    assert_eq!(
        (modifier.flat, modifier.source, modifier.life),
        (4, Source::Item("ring".into()), Lifespan::Held)
    );
    assert_eq!(health(&game), (40, 40));
    game.send(Spend::new(game.hero, Reward::item("ring", 2)));
    assert_eq!((game.get::<Stats>(), health(&game)), (&before, (20, 20)));
}

#[test]
fn raising_max_health_raises_health_by_as_much() {
    let mut game = Game::with_sections(STATS);
    game.hurt(8);
    game.give(Reward::stat("max_hp", 5));
    assert_eq!(health(&game), (17, 25));
}

#[test]
fn health_follows_a_falling_maximum_down_and_stays_above_zero() {
    let mut game = Game::with_sections(STATS);
    game.hurt(2);
    game.give(Reward::stat("max_hp", -1));
    assert_eq!(health(&game), (18, 19));
    game.give(Reward::stat("max_hp", -9));
    assert_eq!(health(&game), (10, 10));
    game.give(Reward::stat("max_hp", -99));
    assert_eq!(health(&game), (1, 1));
}

#[test]
fn a_game_can_set_bases_and_add_its_own_modifiers() {
    let mut game = Game::with_sections(STATS);
    game.hero = game.spawn((
        Looter::default(),
        Health::new(30),
        Stats::default().with_base("attack", 1),
    ));
    let hero = game.hero;
    let potion = Source::Named("potion".into());
    game.world().get_mut::<Stats>(hero).unwrap().add(
        "max_hp",
        Modifier::flat(5, potion).lasting(Lifespan::NextFight),
    );
    game.update();
    assert_eq!((game.stat("attack"), health(&game)), (1, (35, 35)));
    game.send(FightBegan::new(hero));
    game.end_fight();
    assert_eq!(health(&game), (30, 30));
}

#[test]
fn a_reward_with_no_component_to_land_in_is_still_reported() {
    let mut game = Game::dungeon();
    let ghost = game.spawn(Looter::default());
    for reward in [
        Reward::heal(4),
        Reward::heal_percent(20),
        Reward::custom("dance", 1),
    ] {
        game.send(Grant::new(ghost, reward));
    }
    assert_eq!(text(&game.grants()), ["heal 4", "heal 20%", "dance"]);
}

#[test]
fn a_wallet_five_short_of_its_maximum_takes_and_reports_five() {
    for (sections, max) in [("", u64::MAX), (r#"currencies: {"gold": (max: 999)}"#, 999)] {
        let mut game = Game::with_sections(sections);
        game.give(Reward::currency("gold", max - 5));
        game.send(Grant::new(game.hero, Reward::currency("gold", 20)));
        assert_eq!(
            (game.gold(), game.grants()),
            (max, vec![Reward::currency("gold", 5)])
        );
    }
}

#[test]
fn a_spend_takes_all_of_its_costs_or_none() {
    let mut game = Game::with_sections("");
    game.give(Reward::currency("gold", 10));
    let six = Reward::currency("gold", 6);
    game.send(Spend::new(game.hero, six.clone()).and(six.clone()));
    game.send(Spend::new(game.hero, six.clone()).and(Reward::heal(1)));
    assert!(matches!(
        game.refusals()[..],
        [Refusal::CannotAfford { .. }, Refusal::CannotSpend(_)]
    ));
    game.send(Spend::new(game.hero, six).because("toll"));
    assert_eq!(
        (game.gold(), game.take::<Spent>()[0].source),
        (4, Source::Named("toll".into()))
    );
}

#[test]
fn a_stat_with_a_hundred_modifiers_follows_each_change_as_one_with_few_does() {
    let mut game = Game::with_sections(STATS);
    let hero = game.hero;
    let name = |number: i64| Source::Named(number.to_string().into());
    for number in (0..100).chain(0..10) {
        game.send(Grant::new(hero, Reward::stat("max_hp", 1)).because(number.to_string()));
    }
    game.give(Reward::item("ring", 2));
    assert_eq!(health(&game), (260, 260));
    game.send(Spend::new(hero, Reward::item("ring", 1)));
    let mut stats = game.world().get_mut::<Stats>(hero).unwrap();
    stats.remove(name(0));
    stats.add(
        "max_hp",
        Modifier::percent(50, name(7)).lasting(Lifespan::NextFight),
    );
    assert_eq!(stats.get("max_hp"), 256);
    game.send(FightBegan::new(hero));
    game.end_fight();
    assert_eq!(health(&game), (192, 192));
}

#[test]
fn a_save_with_fractions_or_item_levels_says_version_2_and_reads_back() {
    let mut game = Game::with_sections(
        r#"stats: {"crit": (decimals: 1)},
        gear: (kept: true, item_level: "ilvl", slots: {"ring": ()}, rarities: {"plain": ()}),
        loot: {"t": All([Gear(), Stat("crit", 2.5)])}"#,
    );
    let hero = game.hero;
    game.send(RollTable::new("t").granted_to(hero));
    let with_crit = game.state();
    game.send(StartRun::new(2));
    let save = (with_crit.0, game.state().1);
    let json = serde_json::to_value(&save).unwrap();
    assert_eq!([&json[0]["version"], &json[1]["version"]], [2, 2]);
    game.load(&serde_json::from_value(json).unwrap());
    assert_eq!(game.get::<Stats>().exact_value("crit").to_f64(), 2.5);
}
