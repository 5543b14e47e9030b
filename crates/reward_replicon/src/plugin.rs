//! The plugin, and its settings.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::{
    network::{self, kind_of},
    prelude::*,
    request::RequestKind,
};

use crate::{client, control, replication, server, tables, visibility, wire};

/// The most bytes in one message from a client.
pub(crate) const MESSAGE_BYTES: usize = 4_096;

/// Joins [`RewardPlugin`] to `bevy_replicon`. Add it after both, on the server and on its clients. The
/// [crate](crate) has an example.
#[derive(Clone, Debug)]
pub struct RewardRepliconPlugin(Settings);

#[derive(Resource, Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) allowed: Vec<RequestKind>,
    pub(crate) per_second: u32,
}

impl Default for RewardRepliconPlugin {
    /// Clients may stock a shop, buy, sell, pick, skip, reroll, open a chest, collect, bid and trade, 100
    /// times in a second.
    fn default() -> Self {
        Self(Settings {
            allowed: wire::intent::default_kinds().into(),
            per_second: 100,
        })
    }
}

impl RewardRepliconPlugin {
    /// Lets clients make this kind of request too. Each is off by default, since in a game without a
    /// button for it only a cheat would send it: banishing, for one, may be free.
    ///
    /// ```
    /// # use reward_plugin::gear::{EquipGear, UnequipGear};
    /// # use reward_replicon::RewardRepliconPlugin;
    /// let plugin = RewardRepliconPlugin::default().allow::<EquipGear>().allow::<UnequipGear>();
    /// ```
    ///
    /// # Panics
    ///
    /// `R` is none of `BanishChoice`, `UseService`, `DropGoods` and the five requests about gear, nor
    /// allowed by default. No client can send any other.
    #[must_use]
    pub fn allow<R: RewardRequest>(mut self) -> Self {
        let kind = kind_of::<R>();
        assert!(
            wire::intent::default_kinds().contains(&kind)
                || wire::intent::optional_kinds().contains(&kind),
            "no client can send `{kind}`; have it send an event of your own, and trigger `{kind}` on the server"
        );
        self.0.allowed.push(kind);
        self
    }

    /// Refuses this kind of request from clients, though it is allowed by default. A game without a screen
    /// for trading should deny `OpenTrade`, or changed clients could move goods between accounts.
    #[must_use]
    pub fn deny<R: RewardRequest>(mut self) -> Self {
        self.0.allowed.retain(|kind| *kind != kind_of::<R>());
        self
    }

    /// Has the server take this many requests from each client in a second, and twice as many at once.
    /// A client keeps to the rate by itself, so give both ends the same.
    #[must_use]
    pub fn with_rate(mut self, per_second: u32) -> Self {
        self.0.per_second = per_second.max(1);
        self
    }
}

impl Plugin for RewardRepliconPlugin {
    fn build(&self, app: &mut App) {
        assert!(
            app.is_plugin_added::<RewardPlugin>() && app.is_plugin_added::<RepliconSharedPlugin>(),
            "add `RewardPlugin` and `RepliconPlugins` before `RewardRepliconPlugin`"
        );
        app.insert_resource(self.0.clone());
        network::keep_seeds_secret(app.world_mut());
        // Replicon sends a disabled entity too, so it must be hidden like any other.
        network::unfiltered(app, |app| {
            app.add_plugins((wire::plugin, replication::plugin, tables::plugin));
            // A dedicated server or a pure client may leave the other half of replicon out.
            if app.is_plugin_added::<ServerPlugin>() {
                app.add_plugins((control::plugin, visibility::plugin, server::plugin));
            }
            if app.is_plugin_added::<ClientPlugin>() {
                app.add_plugins(client::plugin);
            }
        });
    }
}
