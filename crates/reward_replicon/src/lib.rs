//! Loot that a server rolls and its clients only ask for, over [`bevy_replicon`] and any of its
//! transports.
//!
//! Both ends add the same three plugins. The server says which client [plays](PlayedBy) which looter,
//! and marks the shops, chests and services that clients may use as `Replicated`. A client's code is
//! then that of a local game: it queries its [`LocalLooter`], triggers `Buy` or `PickChoice`, and
//! observes `Granted` and `Refused`.
//!
//! ```
//! use bevy::{prelude::*, state::app::StatesPlugin};
//! use bevy_replicon::{prelude::*, test_app::ServerTestAppExt};
//! use reward_plugin::prelude::*;
//! use reward_replicon::{LocalLooter, PlayedBy, RewardRepliconPlugin};
//!
//! fn welcome(client: On<Add, AuthorizedClient>, mut commands: Commands) {
//!     commands.spawn((Looter::new("Ada"), PlayedBy(client.entity)));
//!     commands.spawn((Chest::default(), Replicated));
//! }
//!
//! fn open_chests(
//!     chests: Query<Entity, (With<Chest>, Without<Opened>)>,
//!     hero: Single<Entity, With<LocalLooter>>,
//!     mut commands: Commands,
//! ) {
//!     chests.iter().for_each(|chest| commands.trigger(OpenChest::new(chest, *hero)));
//! }
//!
//! let [mut server, mut client] = [App::new(), App::new()];
//! for app in [&mut server, &mut client] {
//!     let tables = r#"(version: 1, loot: {"chest": Currency("gold", 30)})"#;
//!     app.add_plugins((MinimalPlugins, StatesPlugin))
//!         .add_plugins(RepliconPlugins.set(ServerPlugin::new(PostUpdate)))
//!         .add_plugins((RewardPlugin::from_ron(tables), RewardRepliconPlugin::default()))
//!         .add_observer(welcome)
//!         .add_systems(Update, open_chests)
//!         .finish();
//! }
//! // A real game adds a transport instead, such as `bevy_replicon_renet`.
//! server.connect_client(&mut client);
//! # for _ in 0..3 {
//! #     server.exchange_with_client(&mut client);
//! #     server.update();
//! #     server.exchange_with_client(&mut client);
//! #     client.update();
//! # }
//! # let mut wallets = client.world_mut().query::<&Wallet>();
//! # assert_eq!(wallets.single(client.world()).unwrap().get("gold"), 30);
//! ```
//!
//! The manual's page on servers says what a client gets, what it may send, and the limits.

mod allowance;
mod client;
mod control;
mod plugin;
mod replication;
mod server;
mod tables;
mod visibility;
mod wire;

pub use self::{
    control::{LocalLooter, PlayedBy, Plays, Unattended},
    plugin::RewardRepliconPlugin,
    server::veto::{Intended, IntentRefused},
    tables::TablesDiffer,
    visibility::ReplicateToOwner,
};
