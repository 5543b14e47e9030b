//! The result of a run, on standard output.

use bevy::prelude::*;
use serde::Serialize;

use crate::{
    mode::Mode,
    options::Options,
    platform,
    run::{Ended, Outcome, Playthrough},
    save::SaveSystems,
};

pub fn plugin(app: &mut App) {
    let wanted =
        |options: Res<Options>| (options.headless || options.json) && options.survey.is_none();
    app.add_systems(
        Last,
        print
            .run_if(resource_added::<Ended>)
            .run_if(wanted)
            .after(SaveSystems),
    );
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Report {
    mode: Mode,
    seed: u64,
    pub outcome: Outcome,
    floor: u32,
    kills: u64,
    level: u32,
    gold: u64,
    /// In hexadecimal, since a JSON number cannot hold 64 bits.
    pub digest: String,
}

impl Report {
    /// `None` until the run has ended.
    pub fn of(world: &World) -> Option<Self> {
        let held = &world.get_resource::<Ended>()?.0.holdings;
        let run = world.get_resource::<Playthrough>()?;
        Some(Self {
            mode: *world.resource(),
            seed: run.seed,
            outcome: run.outcome?,
            floor: run.floor,
            kills: held.history.kills(),
            level: held.experience.level(),
            gold: held.wallet.get(
                world
                    .resource::<reward_plugin::tables::Tables>()
                    .gear()
                    .map_or("gold".into(), |gear| gear.currency),
            ),
            digest: format!(
                "{:016x}",
                world.resource::<reward_plugin::run::Run>().digest()
            ),
        })
    }
}

fn print(world: &World, options: Res<Options>, mut commands: Commands) -> Result {
    let Some(report) = Report::of(world) else {
        return Ok(());
    };
    if options.json {
        platform::print(&serde_json::to_string(&report)?);
    } else {
        let Report {
            seed,
            outcome,
            floor,
            kills,
            level,
            gold,
            digest,
            ..
        } = report;
        platform::print(&format!(
            "{outcome:?} on floor {floor}: level {level}, {kills} kills, {gold} gold (seed {seed}, digest {digest})"
        ));
    }
    commands.write_message(AppExit::Success);
    Ok(())
}
