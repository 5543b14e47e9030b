//! A long scripted run on each preset must be paid what `golden.txt` says: in debug, in release and
//! on WebAssembly, which `.ci/wasm` checks.
//!
//! After changing a preset on purpose, renew the digests with
//! `REWARD_RENEW=1 cargo test --test replay`. If no preset changed, a new digest means that the
//! library now breaks its users' replays.

mod script;

use reward_core::Preset;

use self::script::Script;

const STEPS: u32 = 20_000;

fn digest(preset: Preset, seed: u64) -> String {
    let mut script = Script::new(preset.tables(), seed);
    (0..STEPS).for_each(|_| script.step());
    assert!(
        script.grants > STEPS / 2,
        "{preset} paid too little to tell"
    );
    format!("{preset} {:016x}\n", script.digest)
}

#[test]
fn each_preset_pays_its_golden_digest() {
    let digests: String = Preset::ALL.iter().map(|it| digest(*it, 7)).collect();
    if std::env::var_os("REWARD_RENEW").is_some() {
        let golden = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/replay/golden.txt");
        return std::fs::write(golden, digests).unwrap();
    }
    assert_eq!(digests, include_str!("golden.txt"));
}

#[test]
fn the_next_seed_pays_otherwise() {
    assert_ne!(digest(Preset::Dungeon, 7), digest(Preset::Dungeon, 8));
}
