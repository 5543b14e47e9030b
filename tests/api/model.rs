//! Random play by several looters, checked after each step against what was reported.
//!
//! Two players make the same moves: directly, from an outcome's observer, or while tables load. One
//! plays straight on and spawns by bundles. The other keeps saving and loading, also in those
//! observers, and spawns by every other means that Bevy has.
//!
//! Each preset is played as it is, with full bags and a trader, and with those and a store of the
//! game's own.
//!
//! `REWARD_MODEL_STEPS=1000000 cargo test --test api model` plays longer, and `REWARD_MODEL_SEED`
//! names the first seed. To cover a new request, add a line to [`moves::MOVES`].

mod books;
mod habits;
mod journal;
mod moves;
mod own_store;
mod player;
mod reloading;
mod setup;
mod trades;
mod turns;

use std::collections::BTreeMap;

use reward_core::Stream;

use self::{player::Player, setup::Setup};
use crate::game::number_from_env;

const STEPS_IN_A_GAME: u64 = 500;

/// Tells how to play a failing game again.
struct Playing {
    seed: u64,
    step: u64,
}

impl Drop for Playing {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("at step {} of REWARD_MODEL_SEED={}", self.step, self.seed);
        }
    }
}

/// Plays one game, and returns how often each request was served.
fn play(seed: u64) -> BTreeMap<&'static str, u64> {
    let setup = Setup::of(seed);
    let mut whim = Stream::new(!seed);
    let mut steady = Player::new(setup, seed, None);
    let mut restless = Player::new(setup, seed, Some(Stream::new(whim.next_u64())));
    for step in 0..STEPS_IN_A_GAME {
        let _playing = Playing { seed, step };
        match whim.below(100) {
            0 => restless.save_and_load(&mut steady, &mut whim),
            1..8 => {
                let saves = whim.chance(0.2);
                turns::make_some_later(&mut steady, false);
                if let Some(checkpoint) = turns::make_some_later(&mut restless, saves) {
                    restless.resume(checkpoint, &mut whim);
                }
                steady.frame();
                restless.frame();
            }
            _ => {
                turns::make_one(&mut steady);
                turns::make_one(&mut restless);
            }
        }
        assert_eq!(
            steady.audit(),
            restless.audit(),
            "a load changed what is paid"
        );
        steady.assert_same_run(&restless);
        journal::check_records(steady.world(), step.is_multiple_of(8));
        journal::check_records(restless.world(), false);
    }
    steady.served
}

#[test]
fn random_play_loses_nothing_pays_nothing_twice_and_is_the_same_across_saves() {
    let first = number_from_env("REWARD_MODEL_SEED", 0);
    let games = number_from_env("REWARD_MODEL_STEPS", 9_000).div_ceil(STEPS_IN_A_GAME);
    let mut served = BTreeMap::<_, u64>::new();
    for (request, times) in (first..first + games).flat_map(play) {
        *served.entry(request).or_default() += times;
    }
    println!("served: {served:?}");
    // Refusals alone would pass every check.
    served.retain(|_, times| *times == 0);
    assert!(games < 18 || served.is_empty(), "never served: {served:?}");
}
