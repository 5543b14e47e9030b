//! A hero defeats a goblin, and the built-in dungeon tables pay for it.

use bevy::{log::LogPlugin, prelude::*};
use reward_plugin::prelude::*;

fn main() {
    App::new()
        .add_plugins((
            MinimalPlugins,
            LogPlugin::default(),
            RewardPlugin::default().with_seed(7),
        ))
        .add_systems(Startup, first_blood)
        .add_observer(|granted: On<Granted>| info!("{}: {}", granted.source, granted.reward))
        .update();
}

fn first_blood(mut commands: Commands) {
    let hero = commands.spawn(Looter::default()).id();
    let goblin = commands
        .spawn((Monster::new(3), GoldMult(1.0), StoredChest::default()))
        .id();
    commands.trigger(Defeated::new(goblin, hero));
    commands.entity(goblin).despawn();
    commands.trigger(FightEnded::new(hero));
}
