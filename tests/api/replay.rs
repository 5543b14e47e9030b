//! The version 1 fixtures, which every release must open and pay the same from. The presets' golden
//! digests are in `reward_core`, whose tests also run on WebAssembly.

use std::fs;

use reward_plugin::{SaveFolder, prelude::*};

use crate::saves::{Save, tour};

/// The fixtures were saved before this step of the tour with seed 7: in its second run, with kills
/// in the queue, and an offer, doors, stock and pickups waiting.
const SAVED_AT: u64 = 6 * tour::ROUND + 7;
const END: u64 = 11 * tour::ROUND;
const GOLDEN: u64 = 0x6599474df18819cd;

#[test]
fn the_version_1_tables_pay_their_golden_digest() {
    let mut game = tour::game(7);
    tour::play(&mut game, 0..END);
    assert_eq!(game.resource::<Run>().digest(), GOLDEN);
}

#[test]
fn the_version_1_saves_play_on_as_they_would_have() {
    let mut unbroken = tour::game(7);
    (0..SAVED_AT).for_each(|step| tour::step(&mut unbroken, step));
    unbroken.grants();
    let expected = tour::play(&mut unbroken, SAVED_AT..END);

    let ron: Save = SaveFolder::new(tour::fixture(""))
        .read("save")
        .unwrap()
        .unwrap();
    let json = serde_json::from_slice(&fs::read(tour::fixture("save.json")).unwrap()).unwrap();
    for (run, profile) in [ron, json] {
        let mut game = tour::game(99);
        game.send(LoadSave::new(run, profile));
        assert_eq!(tour::play(&mut game, SAVED_AT..END), expected);
        assert_eq!(game.state().1, unbroken.state().1);
    }
}
