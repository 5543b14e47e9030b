//! Replicates the doors, and the wares of each shop that is replicated.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::{door::Door, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_door)
        .add_observer(show_ware)
        .add_observer(show_stock);
}

fn show_door(added: On<Add, Door>, remote: Query<&Remote>, mut commands: Commands) {
    if !remote.contains(added.entity) {
        commands.entity(added.entity).try_insert(Replicated);
    }
}

fn show_ware(
    inserted: On<Insert, SoldBy>,
    wares: Query<&SoldBy, Without<Replicated>>,
    shops: Query<&Shop, With<Replicated>>,
    mut commands: Commands,
) {
    if (wares.get(inserted.entity)).is_ok_and(|shop| shops.contains(shop.0)) {
        commands.entity(inserted.entity).try_insert(Replicated);
    }
}

fn show_stock(added: On<Add, Replicated>, shops: Query<&Stock>, mut commands: Commands) {
    for ware in shops.get(added.entity).into_iter().flat_map(Stock::iter) {
        commands.entity(ware).try_insert(Replicated);
    }
}
