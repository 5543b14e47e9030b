//! Any bytes as a table file. What loads is rolled, asked for its odds, and played.

#![no_main]

#[path = "../crates/reward_core/tests/replay/script.rs"]
mod script;

use reward_core::{
    Stream, Tables,
    loot::{Context, Roll},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let tables = match Tables::from_files(&[("game.rewards.ron", bytes)]) {
        Ok(tables) => tables,
        Err(report) => {
            let report = report.to_string();
            assert!(!report.contains(|c: char| c.is_control() && c != '\n'));
            return;
        }
    };
    let loot = tables.loot();
    for table in loot.names() {
        _ = loot.roll(table, &Context::new(), &mut Stream::new(7), &mut Roll::new());
    }
    if let Some(first) = loot.names().next() {
        _ = loot.odds(first, &Context::new());
    }
    let mut script = script::Script::new(tables, 7);
    script.trades = true;
    (0..60).for_each(|_| script.step());
});
