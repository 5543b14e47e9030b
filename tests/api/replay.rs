//! The fixtures, which every release must open and pay the same from. The presets' golden
//! digests are in `reward_core`, whose tests also run on WebAssembly.

use std::fs;

use reward_core::{
    rules::{Site, gear::PieceId},
    session::Request,
};
use reward_plugin::{prelude::*, save::SaveFolder};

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

#[test]
fn the_version_2_save_tells_and_serves_what_waited_in_it() {
    let folder = SaveFolder::new(tour::fixture("../v2"));
    let save: Save = folder.read("save").unwrap().unwrap();
    let mut game = tour::game(99);
    game.watch::<SaveLoaded>();
    game.load(&save);
    game.update();
    // It was taken in the first outcome of this step's kills, with a grant and a load behind them.
    let mut unbroken = tour::game(7);
    (0..SAVED_AT - 1).for_each(|step| tour::step(&mut unbroken, step));
    unbroken.grants();
    unbroken.update();
    let mut expected = unbroken.grants();
    assert!(!expected.is_empty());
    expected.push(Reward::currency("gold", 1));
    assert_eq!(game.grants(), expected);
    assert_eq!(game.take::<SaveLoaded>().len(), 2);
}

#[test]
fn every_request_that_can_wait_in_a_version_1_save_still_reads() {
    let text = fs::read_to_string(tour::fixture("requests.ron")).unwrap();
    let a = Id::new("a");
    let key = ron::from_str::<RollKey>("Chosen(1)").unwrap();
    let piece = PieceId(1);
    let site = Site::new(key, a);
    let expected = [
        Request::begin_fight(),
        Request::end_fight(),
        Request::die(),
        Request::collect(1),
        Request::grant(Reward::exp(1), Source::Game),
        Request::spend(vec![Reward::exp(1)], Source::Named(a)),
        Request::roll(a, None, true),
        Request::set_vars(Vars::new().with(a, 1)),
        Request::fill_chest(site),
        Request::open_chest(site),
        Request::stock_shop(site),
        Request::restock_shop(site),
        Request::buy(key, 2),
        Request::use_service(site, None),
        Request::pick_choice(1, 2),
        Request::banish_choice(1, 2),
        Request::skip_offer(1),
        Request::reroll_offer(1),
        Request::rejoin(),
        Request::show_doors(a, vec![a]),
        Request::reroll_door(1),
        Request::take_door(1),
        Request::claim_room(Some(a)),
        Request::forfeit_room(),
        Request::equip_gear(piece),
        Request::unequip_gear(piece),
        Request::reforge_gear(piece),
        Request::sell_gear(piece),
        Request::discard_gear(piece),
        Request::enter_floor(1),
        Request::clear_floor(1),
        Request::achieve(a),
        Request::add_count(a, 1),
        Request::reach_count(a, 1),
        Request::begin_day(1),
        Request::sign_contract(a),
        Request::release_contract(a),
    ];
    assert_eq!(ron::from_str::<Vec<Request>>(&text).unwrap(), expected);
}
