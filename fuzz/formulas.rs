//! Any text as a formula, in each place that takes one. What loads is rolled, and must agree with its
//! exact odds.

#![no_main]

use reward_core::{
    RewardKind, Stream, Subject, Tables, Vars,
    loot::{Context, Roll},
};

const PLACES: [&str; 5] = [
    r#"Stat("s", FORMULA)"#,
    r#"Stat("s", (min: FORMULA, max: 9))"#,
    r#"Chance(FORMULA, Stat("s", 1), Stat("s", 2))"#,
    r#"If(FORMULA, Stat("s", 1))"#,
    r#"OneOf([(weight: FORMULA, drop: Stat("s", 1)), (weight: 1, drop: Nothing)])"#,
];

libfuzzer_sys::fuzz_target!(|formula: &str| {
    let quoted = ron::to_string(formula).unwrap();
    let vars = Vars::new().with("x", 3).with("y", -2).with("z", i64::MAX);
    let vars = vars.with_flag("a");
    let context = Context::new().with_vars(&vars);
    for place in PLACES {
        let node = place.replace("FORMULA", &quoted);
        let tables = match Tables::from_ron(&format!(r#"(version: 1, loot: {{"t": {node}}})"#)) {
            Ok(tables) => tables,
            Err(report) => {
                let report = report.to_string();
                assert!(!report.contains(|c: char| c.is_control() && c != '\n'));
                continue;
            }
        };
        let loot = tables.loot();
        let mut roll = Roll::traced();
        let rolled = loot.roll("t", &context, &mut Stream::new(7), &mut roll);
        let odds = loot.distribution("t", Subject::new(RewardKind::Stat, "s"), &context);
        if let Some(odds) = odds.ok().filter(|it| it.exact) {
            rolled.unwrap();
            let amount = roll.drops().first().map_or(0, |it| it.amount());
            assert!(odds.totals.iter().any(|total| total.amount == amount));
        }
    }
});
