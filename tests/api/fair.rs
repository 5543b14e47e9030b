//! The five rules that keep play fair to the player, one module for each, and all of them together
//! under random play.

mod choices;
mod economy;
mod fractions;
mod health;
mod payments;
mod property;
mod random_tables;

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::game::Game;

/// Makes a request that must be refused and change nothing, and returns the reason.
#[track_caller]
fn refusal(game: &mut Game, request: impl for<'a> Event<Trigger<'a>: Default>) -> Refusal {
    let before = game.state();
    game.send(request);
    assert_eq!(game.state(), before);
    let [refusal] = game.refusals().try_into().expect("one refusal");
    refusal
}

/// Loads the game's own save, by way of text.
fn reload(game: &mut Game) {
    let text = ron::to_string(&game.state()).unwrap();
    game.load(&ron::from_str(&text).unwrap());
}
