//! Any bytes as a table file, and as a layer over itself or over a small set. What loads is
//! rolled, asked for its odds, and played.

#![no_main]

#[path = "../crates/reward_core/tests/replay/script.rs"]
mod script;

use reward_core::{
    Stream, TableReader, Tables,
    loot::{Context, Roll},
};

const SMALL: &[u8] = br#"(version: 1, levels: (costs: [1], gives: All([Exp(1)])), loot: {
    "gems": OneOf([(weight: 9, drop: Item("quartz")), (weight: 1, drop: Item("ruby"))]),
})"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for base in [bytes, SMALL] {
        let files = [("base.ron", base), ("layer.ron", bytes)];
        _ = TableReader::new("base.ron")
            .with_layer("layer.ron")
            .read_from(&files);
    }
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
        _ = loot.roll(
            table,
            &Context::new(),
            &mut Stream::new(7),
            &mut Roll::new(),
        );
    }
    if let Some(first) = loot.names().next() {
        _ = loot.odds(first, &Context::new());
    }
    let mut script = script::Script::new(tables, 7);
    script.trades = true;
    (0..60).for_each(|_| script.step());
});
