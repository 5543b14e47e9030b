//! A long scripted run on each preset must be paid what `golden.txt` says: in debug, in release and
//! on WebAssembly, which `.ci/wasm` checks.
//!
//! After changing a preset on purpose, renew the digests with
//! `REWARD_RENEW=1 cargo test --test replay`. That leaves the digests of the released presets alone:
//! if one of those differs, the library now breaks its users' replays.

mod released;
mod script;

use reward_core::Preset;

use self::script::Script;

const STEPS: u32 = 20_000;

/// A line of a `golden.txt`.
fn digest(name: &str, mut script: Script) -> String {
    (0..STEPS).for_each(|_| script.step());
    assert!(script.grants > STEPS / 2, "{name} paid too little to tell");
    format!("{name} {:016x}\n", script.digest)
}

fn preset_digest(preset: Preset, seed: u64) -> String {
    digest(preset.name(), Script::new(preset.tables(), seed))
}

#[test]
fn each_preset_pays_its_golden_digest() {
    let digests: String = Preset::ALL.iter().map(|it| preset_digest(*it, 7)).collect();
    if std::env::var_os("REWARD_RENEW").is_some() {
        let golden = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replay/golden.txt");
        return std::fs::write(golden, digests).unwrap();
    }
    assert_eq!(digests, include_str!("golden.txt"));
}

#[test]
fn each_released_preset_pays_as_in_its_release_where_no_result_was_corrected() {
    let digests: String = released::presets()
        .into_iter()
        .map(|(name, tables)| {
            let mut script = Script::new(tables, 7);
            script.avoids_corrections = true;
            digest(name, script)
        })
        .collect();
    assert_eq!(digests, released::GOLDEN);
}

#[test]
fn the_next_seed_pays_otherwise() {
    assert_ne!(
        preset_digest(Preset::Dungeon, 7),
        preset_digest(Preset::Dungeon, 8)
    );
}
