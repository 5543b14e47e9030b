//! Any bytes as a CSV file, as a whole set and as a layer. What loads is rolled and asked for its odds.
//! Any of it is edited.

#![no_main]

mod exercise;

use reward_core::TableReader;

const ROOT: &[u8] = br#"(version: 1, loot: {"gems": Item("ruby")})"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    exercise::edit("drops.csv", b"table,id\nt,a", bytes);
    let files = [("game.rewards.ron", ROOT), ("drops.csv", bytes)];
    let alone = TableReader::new("drops.csv");
    let as_layer = TableReader::new("game.rewards.ron").with_layer("drops.csv");
    for reader in [alone, as_layer] {
        match reader.read_from(&files) {
            Ok(tables) => exercise::roll(&tables),
            Err(report) => {
                assert!(report.iter().all(|it| it.place.is_some()), "{report}");
                let text = report.to_string();
                assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
            }
        }
    }
});
