//! A survivors game: 2,000 kills a second, experience gems to pick up, and three upgrades to choose
//! from at every level.

mod checks;

use bevy::{prelude::*, time::TimeUpdateStrategy};
use reward_plugin::prelude::*;

const SECONDS: u32 = 5;
const TICKS_A_SECOND: u32 = 50;
const BATS_A_TICK: u32 = 40;
/// What the player wants, best first.
const WISHES: [&str; 3] = ["storm", "whip", "tome"];

fn main() {
    let rewards = RewardPlugin::from_ron(include_str!("game.rewards.ron"))
        .with_seed(7)
        .with_pickups([RewardKind::Exp])
        .with_immediate_level_ups()
        .in_schedule(FixedPostUpdate);
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, rewards, checks::plugin))
        // Without a window, each update is one tick, as fast as it will go.
        .insert_resource(Time::<Fixed>::from_hz(TICKS_A_SECOND.into()))
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(Startup, spawn_hero)
        .add_systems(FixedUpdate, (swarm, strike, pull_gems).chain())
        .add_systems(Update, choose_upgrade);
    while app.world().resource::<Time<Fixed>>().elapsed_secs() < SECONDS as f32 {
        app.update();
    }
    let world = app.world_mut();
    world.run_system_cached(report).unwrap();
    world.run_system_cached(checks::verify).unwrap();
}

/// The hero stands at the origin.
fn spawn_hero(mut commands: Commands) {
    commands.spawn(Looter::default());
}

fn swarm(mut bats: Query<&mut Transform, With<Monster>>, mut commands: Commands) {
    for mut bat in &mut bats {
        bat.translation = bat.translation.move_towards(Vec3::ZERO, 1.0);
    }
    for n in 0..BATS_A_TICK {
        let place = Vec2::from_angle(n as f32).extend(0.0) * 8.0;
        commands.spawn((
            Monster::new(1).of_kind("bat"),
            Transform::from_translation(place),
        ));
    }
}

fn strike(
    hero: Single<(Entity, &Stats), With<Looter>>,
    bats: Query<(Entity, &Transform), With<Monster>>,
    mut commands: Commands,
) {
    let (hero, stats) = *hero;
    let reach = stats.get("reach") as f32 / 10.0;
    for (bat, place) in &bats {
        if place.translation.length() <= reach {
            commands.trigger(Defeated::new(bat, hero));
            commands.entity(bat).despawn();
        }
    }
}

/// A gem is an entity with a `Pickup`, spawned where its monster died.
fn pull_gems(
    hero: Single<(Entity, &Stats), With<Looter>>,
    mut gems: Query<(Entity, &mut Transform), With<Pickup>>,
    mut commands: Commands,
) {
    let (hero, stats) = *hero;
    let pull = stats.get("magnet") as f32 / 10.0;
    for (gem, mut place) in &mut gems {
        place.translation = place.translation.move_towards(Vec3::ZERO, pull);
        if place.translation.length() < 0.5 {
            commands.trigger(Collect::new(gem, hero));
        }
    }
}

/// Stands in for the level-up screen. It runs only while an offer is open.
fn choose_upgrade(
    offer: Single<(Entity, &Offer)>,
    hero: Single<(&Experience, &Wallet)>,
    mut commands: Commands,
) {
    let ((entity, offer), (experience, wallet)) = (*offer, *hero);
    let choices = offer.choices();
    let find = |id| {
        choices
            .iter()
            .position(|it| *it.reward() == Reward::curio(id))
    };
    let shown: Vec<_> = choices.iter().map(ToString::to_string).collect();
    print!("level {:2}: {:26}", experience.level(), shown.join(", "));

    if let Some(garlic) = find("garlic")
        && wallet.get("seals") > 0
    {
        // The offer stays open, with another choice in its place.
        println!("banishes garlic");
        commands.trigger(BanishChoice::new(entity, garlic));
    } else {
        let best = WISHES.into_iter().find_map(find).unwrap_or(0);
        println!("takes {}", choices[best]);
        commands.trigger(PickChoice::new(entity, best));
    }
}

fn report(hero: Single<(&History, &Wallet, &Curios)>) {
    let (history, wallet, curios) = *hero;
    let (kills, gold) = (history.kills(), wallet.get("gold"));
    println!("{kills} kills and {gold} gold in {SECONDS} seconds");
    for (upgrade, rank) in curios.iter() {
        println!("  {upgrade}, rank {rank}");
    }
}
