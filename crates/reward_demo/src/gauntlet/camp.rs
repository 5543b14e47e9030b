//! Between runs: a looter that holds what the profile does, and a service for each talent.

use bevy::prelude::*;
use reward_plugin::prelude::*;

use crate::{
    hero,
    mode::{Mode, Screen},
    run::{Camper, Ended, Playthrough},
    save::Saves,
};

pub fn plugin(app: &mut App) {
    // In `Last`, a run that was asked for in this frame has begun.
    let between_runs =
        not(resource_exists::<Playthrough>).and_then(not(any_with_component::<Camper>));
    app.add_systems(
        Last,
        spawn_camper
            .run_if(in_state(Screen::Title))
            .run_if(resource_equals(Mode::Gauntlet))
            .run_if(between_runs),
    );
}

/// The services that are paid in something kept, in the tables' order.
pub fn talents(tables: &Tables) -> impl Iterator<Item = Id> {
    let is_kept = |currency: Id| {
        tables
            .catalog()
            .currencies
            .get(currency)
            .is_some_and(|it| it.kept)
    };
    tables
        .services()
        .iter()
        .filter(move |(_, service)| is_kept(service.currency))
        .map(|(id, _)| id)
}

/// Whether a talent is one of those that make a kept reward help the run too.
pub fn is_work_order(talent: Id, tables: &Tables) -> bool {
    let item = tables.catalog().items.get(talent);
    item.is_some_and(|item| item.tags.contains(&"work_order".into()))
}

fn spawn_camper(saves: Res<Saves>, run: Res<Run>, tables: Res<Tables>, mut commands: Commands) {
    // A saved run has yet to bank what it holds, so the camp stays shut until it ends.
    if saves.saved_run().is_some() {
        return;
    }
    // Once a run is over, what a looter spends comes straight out of the profile.
    if !run.is_over() {
        commands.trigger(EndRun::new());
        commands.remove_resource::<Ended>();
    }
    let camper = commands
        .spawn((
            Name::new("Camper"),
            Camper,
            Looter::new(hero::ID),
            DespawnOnExit(Screen::Title),
        ))
        .id();
    for id in talents(&tables) {
        commands.spawn((
            Name::new(id.as_str()),
            Service::new(id),
            RollKey::new(id.as_str()),
            ChildOf(camper),
        ));
    }
}
