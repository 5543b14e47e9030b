//! Any bytes as a table file, and as a layer over itself or over a small set. What loads is
//! rolled, asked for its odds, and played. Any of it is edited.

#![no_main]

mod exercise;
#[path = "../crates/reward_core/tests/replay/script.rs"]
mod script;

use reward_core::{TableReader, Tables};

const SMALL: &[u8] = br#"(version: 1, levels: (costs: [1], gives: All([Exp(1)])), loot: {
    "gems": OneOf([(weight: 9, drop: Item("quartz")), (weight: 1, drop: Item("ruby"))]),
})"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::edit("game.rewards.ron", SMALL, bytes);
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
    exercise::roll(&tables);
    let mut script = script::Script::new(tables, 7);
    script.trades = true;
    (0..60).for_each(|_| script.step());
});
