//! The server's half.

mod connection;
mod intents;
mod relay;
mod sites;
pub(crate) mod veto;
mod views;

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::prelude::*;

use crate::wire::Report;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        connection::plugin,
        relay::plugin,
        sites::plugin,
        views::plugin,
    ))
    .add_systems(OnEnter(ServerState::Running), warn_of_short_seed)
    .add_observer(
        (|_: On<RunStarted>, run: Res<Run>| warn_of_short_seed(run))
            .run_if(in_state(ServerState::Running)),
    );
}

fn warn_of_short_seed(run: Res<Run>) {
    if u32::try_from(run.seed()).is_ok() {
        warn!(
            "a client could find the reward seed {} by trying all of 32 bits against its drops; \
             leave the seed random, or choose one of 64 random bits",
            run.seed()
        );
    }
}

fn to_client(client: Entity, report: Report) -> ToClients<Report> {
    ToClients {
        targets: SendTargets::Single(client.into()),
        message: report,
    }
}
