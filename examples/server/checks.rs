//! What must hold in this game. A game of your own needs none of it.

use bevy::prelude::*;
use reward_plugin::{player::PlayerUnloaded, prelude::*};

use crate::server::Database;

pub fn plugin(app: &mut App) {
    app.add_systems(Last, check_the_books);
}

/// Once both have left for the second time.
fn check_the_books(
    mut unloaded: MessageReader<PlayerUnloaded>,
    mut departures: Local<usize>,
    database: Res<Database>,
    run: Res<Run>,
    mut exit: MessageWriter<AppExit>,
) {
    *departures += unloaded.read().count();
    if *departures < 4 {
        return;
    }
    // Each began with 5 gold, had half of 6 x 7, sold a pelt for 4 and bought bread for 3: 27 gold.
    // Then Bram paid Ada 6 for one of the two pelts that she had left.
    for (name, gold, pelts) in [("Ada", 33, 1), ("Bram", 21, 3)] {
        let held = database.0[&Id::new(name)].holdings().unwrap();
        let goods = ["pelt", "bread"].map(|it| held.inventory.count(it));
        assert_eq!(
            (held.wallet.get("gold"), goods),
            (gold, [pelts, 1]),
            "{name}"
        );
    }
    assert_eq!((run.pickups().count(), run.players().count()), (0, 0));
    println!("server: the books balance");
    exit.write(AppExit::Success);
}
