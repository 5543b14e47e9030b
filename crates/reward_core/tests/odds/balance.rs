//! Scenarios, and the simulator that plays them.

use reward_core::{
    Decimal, Preset, Progress, Tables, Vars,
    balance::{Balance, Checkpoint, Metric, Scenario},
    diagnostic::Diagnostics,
};

use crate::{assert_near, read};

const MARKET: &str = r#"(
    version: 1,
    currencies: {"gold": (start: 100)},
    loot: {
        "town": All([Building("shop"), Building("gym"), Building("trap")]),
        "trap": Stat("bruises", 1),
        "gift": Offer("gifts"),
        "gifts": All([Stat("a", 1), Stat("b", 1)]),
        "die": Currency("gold", (min: 1, max: 30)),
        "mirror": Building("mirror"),
    },
    buildings: {
        "shop": (is: Shop("shop")), "gym": (is: Service("gym")),
        "trap": (is: Chest("trap")), "mirror": (is: Chest("mirror")),
    },
    shops: {"shop": (
        stock: All([Stat("mid", 1), Stat("cheap", 1), Stat("dear", 1)]),
        prices: {"cheap": 10, "mid": 30, "dear": 80},
    )},
    services: {"gym": (free_uses: 1, price: (base: 5, step: 5), options: {
        "lift": (gives: Stat("might", 1)), "run": (gives: Stat("speed", 1)),
    })},
)"#;

fn play(tables: &Tables, text: &str, runs: u64) -> Result<Balance, Diagnostics> {
    Scenario::from_ron(text, tables)?.simulate(&Vars::new(), 1, runs, &Progress::new())
}

/// The medians of all currencies and stats after some steps, in words.
fn after(policy: &str, steps: &str) -> String {
    let text = format!(r#"(version: 1, policy: ({policy}), steps: [{steps}, Checkpoint("end")])"#);
    let balance = play(&read(MARKET), &text, 1).unwrap();
    let spreads = balance.checkpoints[0].spreads.iter().skip(1);
    let words: Vec<_> = spreads
        .map(|it| format!("{} {}", it.metric, it.p50))
        .collect();
    words.join(", ")
}

#[test]
fn the_policy_decides_what_is_bought() {
    let shop = |policy| after(policy, r#"Use("shop")"#);
    assert_eq!(shop(""), "gold 100");
    assert_eq!(shop("buy: Cheapest"), "gold 60, cheap 1, mid 1");
    assert_eq!(shop("buy: Dearest"), "gold 10, cheap 1, dear 1");
    assert_eq!(shop("buy: Dearest, wares: 1"), "gold 20, dear 1");
    assert_eq!(shop("buy: Dearest, keep: 65"), "gold 70, mid 1");
    assert_eq!(shop(r#"prefer: ["mid"]"#), "gold 70, mid 1");
}

#[test]
fn the_policy_decides_what_is_used_and_picked() {
    assert_eq!(after("", r#"Roll("town")"#), "gold 100, bruises 1, might 1");
    let policy = r#"paid_uses: 2, options: {"gym": "run"}, avoid: ["trap"]"#;
    assert_eq!(after(policy, r#"Roll("town")"#), "gold 85, speed 3");
    let gift = |policy| after(policy, r#"Roll("gift")"#);
    assert_eq!(gift("pick: First"), "gold 100, a 1");
    assert_eq!(gift("pick: Skip"), "gold 100");
    assert_eq!(gift(r#"pick: Skip, prefer: ["b"]"#), "gold 100, b 1");
}

#[test]
fn percentiles_are_those_of_the_distribution() {
    let text = r#"(version: 1, steps: [Checkpoint("before"), Roll("die"), Checkpoint("after")])"#;
    let balance = play(&read(MARKET), text, 20_000).unwrap();
    let earned = |at: usize| {
        *balance.checkpoints[at]
            .of(Metric::Earned("gold".into()))
            .unwrap()
    };
    assert_eq!((earned(0).p95, earned(1).p5, earned(1).p95), (0, 2, 29));
    assert!((15..=16).contains(&earned(1).p50));
    assert_near(earned(1).mean, 15.5, 0.2);
}

#[test]
fn repeats_number_their_checkpoints_and_kills_follow_the_rules() {
    let text = r#"(version: 1, steps: [Repeat(3, [
        Add("floor", 1),
        Kill(level: (per: {"floor": 1}), count: 2),
        Checkpoint("floor"),
    ])])"#;
    let balance = play(&Preset::Dungeon.tables(), text, 4000).unwrap();
    // 2, 6 and 12 experience, against levels that cost 2, 4 and 7.
    for (at, (name, level, gold)) in [
        ("floor 1", 2, 6.0),
        ("floor 2", 3, 18.0),
        ("floor 3", 3, 36.0),
    ]
    .into_iter()
    .enumerate()
    {
        let checkpoint = &balance.checkpoints[at];
        assert_eq!(
            (
                checkpoint.name.as_str(),
                checkpoint.of(Metric::Level).unwrap().p5
            ),
            (name, level)
        );
        assert_near(
            checkpoint.of(Metric::Currency("gold".into())).unwrap().mean,
            gold,
            0.1,
        );
    }
}

#[test]
fn the_scenario_of_each_preset_plays() {
    for preset in Preset::ALL {
        if let Some(text) = preset.scenario() {
            assert_eq!(play(&preset.tables(), text, 200).unwrap().runs, 200);
        }
    }
    let dungeon = play(
        &Preset::Dungeon.tables(),
        Preset::Dungeon.scenario().unwrap(),
        50,
    )
    .unwrap();
    let keystones = |at: &Checkpoint| at.of(Metric::Currency("keystone".into())).unwrap().mean;
    assert!(
        dungeon
            .checkpoints
            .iter()
            .map(keystones)
            .eq([1.0, 2.0, 3.0])
    );
}

#[test]
fn every_mistake_in_a_scenario_is_reported_with_its_place() {
    let text = r#"(version: 1, flags: ["kiten"],
        policy: (options: {"smoothie_shack": "helth"}),
        steps: [Roll("flor"),
            Kill(count: 2),
            Repeat(1000000, [Use("chest")])])"#;
    let report = play(&Preset::Dungeon.tables(), text, 1).unwrap_err();
    assert!(
        report
            .iter()
            .map(|one| one.place.as_ref().unwrap().line)
            .eq(1..=5),
        "{report}"
    );
    for fix in [
        "`kitten`",
        "`health`",
        "`floor`",
        "a `level` or a `kind`",
        "100000 steps",
    ] {
        assert!(report.to_string().contains(fix), "{report}");
    }
}

#[test]
fn a_step_that_is_refused_or_never_ends_is_reported() {
    for (step, cause) in [
        ("ClearFloor(1)", "no `adventure` section"),
        (r#"Use("mirror")"#, "1000000 actions"),
    ] {
        let text = format!("(version: 1, steps: [\n{step}, Checkpoint(\"end\")])");
        let report = play(&read(MARKET), &text, 100).unwrap_err();
        let fault = report.iter().next().unwrap();
        assert!(
            fault.message.contains(cause) && fault.place.as_ref().unwrap().line == 2,
            "{report}"
        );
    }
}

#[test]
fn a_looter_sells_what_it_does_not_keep_and_crafts_while_it_has_the_costs() {
    let tables = read(
        r#"(version: 1,
        items: {"ore": (price: 10), "pelt": (price: 4), "sword": ()},
        loot: {"haul": All([Item("ore", 11), Item("pelt", 5)])},
        buildings: {"stall": (is: Shop("stall")), "anvil": (is: Service("anvil"))},
        shops: {"stall": (stock: Nothing, buys: (percent: 50, buy_back: 4))},
        services: {"anvil": (options: {"sword": (
            costs: [Item("ore", 3), Currency("gold", 5)], gives: Item("sword"))})})"#,
    );
    let scenario = r#"(version: 1, items: ["sword", "ore"],
        policy: (buy: Cheapest, sell: {"ore": 7, "pelt": 0}, paid_uses: 9),
        steps: [Roll("haul"), Use("stall"), Use("anvil"), Checkpoint("end")])"#;
    let end = play(&tables, scenario, 1).unwrap().checkpoints.remove(0);
    let metrics = [
        Metric::Currency("gold".into()),
        Metric::Item("sword".into()),
        Metric::Item("ore".into()),
    ];
    // Four ore at 5 and five pelts at 2, less two swords at 5.
    assert_eq!(metrics.map(|it| end.of(it).unwrap().p50), [20, 2, 1]);
}

#[test]
fn a_stat_keeps_its_decimals() {
    let tables = read(
        r#"(version: 1, stats: {"crit": (decimals: 1)}, loot: {"shrine": Stat("crit", 0.5)})"#,
    );
    let steps = r#"(version: 1, steps: [Roll("shrine"), Checkpoint("end")])"#;
    let balance = play(&tables, steps, 3).unwrap();
    let crit = balance.checkpoints[0].of(Metric::Stat("crit".into()));
    let crit = crit.unwrap();
    assert_eq!(crit.percentiles().map(Decimal::to_f64), [0.5; 3]);
    assert_eq!(crit.mean, 0.5);
}
