//! Tells both ends when a client's tables are not the server's.

use bevy::prelude::*;
use reward_plugin::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<TablesDiffer>()
        .init_resource::<Fingerprint>()
        .add_systems(
            First,
            follow_tables.run_if(resource_exists_and_changed::<Tables>),
        );
}

/// The files of a client's tables differ from the server's in more than their line ends. It is sent on
/// both ends when they connect, and again when either reloads its tables and they still differ.
///
/// The server's tables decide everything, so nothing can be gained by this. But the client shows names,
/// prices and odds from its own. To turn it away, disconnect it:
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_replicon::prelude::*;
/// # use reward_replicon::TablesDiffer;
/// fn turn_away(differ: On<TablesDiffer>, mut requests: MessageWriter<DisconnectRequest>) {
///     if let Some(client) = differ.client {
///         requests.write(DisconnectRequest { client });
///     }
/// }
/// ```
#[derive(Event, Message, Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TablesDiffer {
    /// On the server, the client's entity. On the client, `None`.
    pub client: Option<Entity>,
}

/// That of the tables in force; `None` until some have loaded.
#[derive(Resource, Default, PartialEq)]
pub(crate) struct Fingerprint(pub(crate) Option<u64>);

fn follow_tables(tables: Res<Tables>, mut fingerprint: ResMut<Fingerprint>) {
    fingerprint.set_if_neq(Fingerprint(Some(tables.fingerprint())));
}

pub(crate) fn report_difference(world: &mut World, client: Option<Entity>) {
    match client {
        Some(client) => debug!("the reward tables of client {client} differ from the server's"),
        None => warn!(
            "the reward tables differ from the server's, so names, prices and odds may be wrong"
        ),
    }
    world.write_message(TablesDiffer { client });
    world.trigger(TablesDiffer { client });
    world.flush();
}
