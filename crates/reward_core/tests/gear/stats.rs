//! Stats with fractions, and stats that multiply.

use reward_core::{
    Decimal, Progress, Refusal, Reward, RewardKind, Source, Subject, Vars,
    holdings::{Health, Modifier},
    loot::Context,
    session::Request,
};

use crate::{assert_near, assert_rejected, odds, play::Game, read};

const CRIT: &str =
    r#"stats: {"crit": (kind: Ratio, decimals: 1, base: 0.5, min: -1.5, max: 20.5)}"#;

fn with_crit(sections: &str) -> Game {
    Game::new(&format!("{CRIT}, {sections}"))
}

#[test]
fn a_fraction_may_be_written_wherever_a_stats_value_is() {
    let mut game = with_crit(
        r#"items: {"lens": (stats: {"crit": 0.1})},
        curios: {"eye": (percent: {"crit": 1.2})},
        levels: (costs: [1, 1, 1], gives: StatPercent("crit", 0.3), growth: {"crit": [(level: 4, add: 1.0)]}),
        loot: {"t": Stat("crit", 2.5)}"#,
    );
    assert_eq!(game.stat("crit"), "0.5");
    game.roll("t");
    assert_eq!(game.stat("crit"), "3");
    game.grant(Reward::item("lens", 3));
    assert_eq!(game.stat("crit"), "3.3");
    game.grant(Reward::curio("eye").with_amount(2));
    assert_eq!(game.stat("crit"), "5.7");
    // The level's own 0.3, and a third of the growth, rounded down to 0.3.
    game.grant(Reward::exp(1));
    game.save_and_load();
    assert_eq!(game.stat("crit"), "6.3");
    assert!(game.hero.outgrows_version_1());
}

#[test]
fn a_token_has_the_decimals_of_its_stat() {
    let tokens = |value| {
        format!(
            r#"tokens: (offer_size: 1, tiers: {{"t": 1}}, kinds: {{"k": (gives: Stat("crit"),
                value_range: (min: 0.5, max: 2.5), tokens: {{"t": (count: 1, value: {value})}})}})"#
        )
    };
    assert_eq!(
        with_crit(&tokens(1.5)).pool.cells()[0].reward.to_string(),
        "+1.5 crit"
    );
    assert_rejected(
        &format!("{CRIT}, {}", tokens(2.6)),
        "this value is 2.6, and must be from 0.5 to 2.5",
    );
}

#[test]
fn whole_numbers_from_the_game_stay_whole_numbers_and_reading_one_rounds_down() {
    let mut game = with_crit(r#"loot: {"t": Currency("gold", (min: 0, per: {"stat:crit": 10}))}"#);
    game.grant(Reward::stat("crit", 2));
    game.hero
        .stats
        .add("crit", Modifier::flat(4, Source::Game).with_decimals(1));
    assert_eq!(
        (game.stat("crit").as_str(), game.hero.stats.get("crit")),
        ("2.9", 2)
    );
    game.roll("t");
    assert_eq!(game.hero.wallet.get("gold"), 20);
    game.hero.stats.set_base("crit", 10);
    assert_eq!(game.stat("crit"), "12.4");
    game.grant(Reward::stat("crit", 100));
    assert_eq!(game.stat("crit"), "20.5");
    game.grant(Reward::stat("crit", -200));
    assert_eq!(
        (game.stat("crit").as_str(), game.hero.stats.get("crit")),
        ("-1.5", -2)
    );
}

#[test]
fn a_reload_that_changes_decimals_changes_only_the_rounding() {
    let stats = |decimals| format!(r#"stats: {{"speed": (base: 1, decimals: {decimals})}}"#);
    let mut game = Game::new(&stats(2));
    game.grant(Reward::stat("speed", 155).with_decimals(2));
    for (decimals, value) in [(1, "2.6"), (0, "3"), (4, "2.55")] {
        game.reload(&stats(decimals));
        assert_eq!(game.stat("speed"), value);
        assert!(game.hero.outgrows_version_1());
    }
}

#[test]
fn a_product_multiplies_each_percentage_even_those_of_one_source() {
    let mut game = Game::new(
        r#"stats: {"rate": (kind: Product, base: 100, decimals: 3), "sum": (base: 100)},
        curios: {"spring": (percent: {"rate": 10, "sum": 10})}"#,
    );
    game.grant(Reward::curio("spring").with_amount(3));
    assert_eq!([game.stat("rate"), game.stat("sum")], ["133.1", "130"]);
    game.grant(Reward::stat_percent("rate", -50));
    game.grant(Reward::stat_percent("rate", -50));
    game.grant(Reward::stat("rate", 100));
    game.save_and_load();
    // 200 x 1.1^3 x 0.5^2
    assert_eq!(game.stat("rate"), "66.55");
    game.hero
        .stats
        .add("rate", Modifier::percent(-150, Source::Token));
    game.hero
        .stats
        .add("rate", Modifier::percent(-150, Source::Sale));
    assert_eq!(game.stat("rate"), "0");
}

#[test]
fn maximum_health_follows_a_product_with_a_fraction_rounded_down() {
    let mut game = Game::new(r#"stats: {"max_hp": (kind: Product, base: 10, decimals: 2)}"#);
    game.hero.health = Some(Health::default());
    game.grant(Reward::stat_percent("max_hp", 50));
    game.grant(Reward::stat_percent("max_hp", 50));
    assert_eq!(game.hero.health.as_ref().map(Health::max), Some(22));
}

#[test]
fn many_rolls_add_up_fractions_but_not_the_percentages_of_a_product() {
    let mut game = Game::new(
        r#"stats: {"rate": (kind: Product, decimals: 1)},
        loot: {"flat": Stat("rate", 0.1), "percent": StatPercent("rate", 10)}"#,
    );
    game.serve(Request::roll_many("flat".into(), None, true, 1003));
    assert_eq!(game.stat("rate"), "100.3");
    let refused = game.try_serve(Request::roll_many("percent".into(), None, true, 2));
    assert!(matches!(refused, Err(Refusal::DoesNotAddUp(_))));
}

#[test]
fn huge_numbers_saturate() {
    for kind in ["Value", "Ratio", "Product"] {
        let mut game = Game::new(&format!(
            r#"stats: {{"s": (kind: {kind}, base: 1, decimals: 6)}}, items: {{"i": (stats: {{"s": 9e12}}, percent: {{"s": 9e12}})}}"#
        ));
        game.grant(Reward::item("i", u64::MAX));
        for decimals in [0, 6, 255] {
            game.grant(Reward::stat("s", i64::MAX).with_decimals(decimals));
            game.grant(Reward::stat_percent("s", i64::MAX).with_decimals(decimals));
        }
        assert_eq!(game.hero.stats.exact_value("s"), Decimal::new(i64::MAX, 6));
    }
}

#[test]
fn odds_and_words_have_the_point_in_place() {
    let tables = read(&format!(
        r#"{CRIT}, loot: {{"t": Stat("crit", (min: 1.5, max: 2))}}"#
    ));
    let loot = tables.loot();
    let crit = Subject::new(RewardKind::Stat, "crit");
    let context = Context::new();
    assert_near(
        odds(&tables, &Vars::new()).of(crit).unwrap().mean,
        1.75,
        1e-12,
    );
    let sample = loot
        .simulate("t", &context, 1, 10_000, &Progress::new())
        .unwrap();
    assert_near(sample.of(crit).mean, 1.75, 0.01);
    let totals = loot.distribution("t", crit, &context).unwrap();
    assert_eq!((totals.totals[0].amount, totals.decimals), (15, 1));
    assert_eq!(loot.outline("t").unwrap()[0].node, "stat crit (1.5 to 2)");
}

#[test]
fn the_mean_over_rolls_with_pity_has_the_point_in_place() {
    let node = r#"Pity(id: "p", rule: Hard(chance: 0, at: 2), hit: Stat("crit", 2.5))"#;
    let tables = read(&format!(r#"{CRIT}, loot: {{"t": {node}}}"#));
    let forecast = (tables
        .loot()
        .forecast("t", 6, &Context::new(), &Progress::new()))
    .unwrap();
    assert_near(forecast.odds.drops[0].mean, 7.5, 1e-12);
}

#[test]
fn a_number_with_more_decimals_than_its_stat_is_an_error_with_a_fix() {
    for (sections, words) in [
        (
            r#"loot: {"t": Stat("crit", 2.5)}"#,
            r#"in `stats` write `"crit": (decimals: 1)`"#,
        ),
        (
            r#"stats: {"crit": (decimals: 1, base: 0.25)}"#,
            "0.25 has 2 decimals, and `crit` has 1",
        ),
        (
            r#"stats: {"crit": (decimals: 6, base: 1e-7)}"#,
            "at most 6 decimals",
        ),
        (r#"stats: {"crit": (decimals: 7)}"#, "must be from 0 to 6"),
        (
            r#"stats: {"crit": (decimals: 6, base: 1e14)}"#,
            "the most is 9223372036854.775807",
        ),
        (
            r#"stats: {"crit": (decimals: 1, min: 2.5, max: 2)}"#,
            "`max` is 2, and must be at least 2.5",
        ),
    ] {
        assert_rejected(sections, words);
    }
}
