//! Doors that show their rewards, in a game with stores, rooms and rewards of its own.
//!
//! A salvage ship steers a third of its stops toward research, whichever doors its pilot prefers.

use bevy::prelude::*;
use reward_plugin::{door::*, prelude::*};

const TABLES: &str = r#"(
    version: 1,
    doors: (
        steer: (store: "research", otherwise: "salvage", pull: 10),
        regions: {"belt": (target: 0.33)},
        stores: {
            "research": (bag: {"samples": (copies: 2), "charts": (copies: 1)}),
            "salvage": (bag: {"scrap": (copies: 3), "plating": (copies: 1), "fuel": (copies: 2)}),
        },
        rewards: {
            "samples": (gives: Currency("samples", (min: 2, max: 4))),
            "charts": (gives: Item("star_chart")),
            "scrap": (gives: Currency("scrap", (min: 10, max: 20))),
            "plating": (gives: Stat("hull", 5)),
            "fuel": (gives: Currency("fuel", 3)),
        },
        fallback: "fuel",
        rooms: {"wreck": (), "minefield": (shows: Store("salvage"), times: {"scrap": 2})},
    ),
)"#;

const EXITS: [&str; 2] = ["wreck", "minefield"];

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RewardPlugin::from_ron(TABLES).with_seed(7)))
        .add_systems(Startup, |mut commands: Commands| {
            commands.spawn(Looter::default());
        })
        .add_systems(Update, approach)
        .add_observer(choose)
        .add_observer(|granted: On<Granted>| println!("  got {}", granted.reward));
    for _ in 0..9 {
        app.update();
    }
    let tally = app.world().resource::<Run>().route().tally();
    println!("{} of {} stops were research", tally.steered, tally.rooms);
}

fn approach(ship: Single<Entity, With<Looter>>, rewards: Rewards, mut commands: Commands) {
    if let Some(Ok(odds)) = rewards.of(*ship).map(|it| it.door_odds("belt", EXITS)) {
        println!("chance of research: {}", odds.steering);
    }
    commands.trigger(ShowDoors::new(*ship, "belt", EXITS));
}

fn choose(shown: On<DoorsShown>, doors: Query<&Door>, mut commands: Commands) {
    for door in doors.iter_many(&shown.doors) {
        let reward = door.reward.map_or("nothing", Id::as_str);
        println!("  a {} shows {reward}", door.room);
    }
    commands.trigger(TakeDoor::new(shown.doors[0], shown.looter));
    // A real game plays the room here, and claims its reward when that is won.
    commands.trigger(ClaimRoom::new(shown.looter));
}
