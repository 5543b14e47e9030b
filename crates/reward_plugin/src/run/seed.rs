//! Random seeds: short ones to pass on, and long ones for a server.

use bevy::{asset::uuid::Uuid, prelude::*};
use reward_core::session::Run;

/// A seed from the system's entropy. It is logged, so that the run can be played again.
pub(crate) fn random_seed() -> u64 {
    // Bevy's UUIDs already have entropy on every platform, so this needs no further dependency.
    // Only 32 bits are used, since a short seed is easier to pass on.
    let seed = Uuid::new_v4().as_fields().0.into();
    info!("the reward seed is {seed}");
    seed
}

/// Present if the game did not choose the first run's seed.
#[derive(Resource)]
pub(crate) struct FirstSeedIsRandom;

/// Present if random seeds must stay secret from players.
#[derive(Resource)]
pub(super) struct SecretSeeds;

/// Has every random seed take 64 bits. Who sees a few drops could try all seeds of 32 in minutes.
pub fn keep_seeds_secret(world: &mut World) {
    world.insert_resource(SecretSeeds);
    if world.remove_resource::<FirstSeedIsRandom>().is_some() {
        world.resource_mut::<Run>().set_seed(secret_seed());
    }
}

pub(super) fn secret_seed() -> u64 {
    // Each half has a few fixed bits, in places where the other's are random.
    let (high, low) = Uuid::new_v4().as_u64_pair();
    info!(
        "a server takes a longer reward seed instead: {}",
        high ^ low
    );
    high ^ low
}
