//! Which client plays which looter.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::{prelude::*, sharing::StepAway};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(step_away);
}

/// On a server's looter: the entity of the connected client that plays it. That client gets the looter's
/// holdings, offers, pickups and outcomes, and may make requests for it. No other does.
///
/// Bevy removes this when the client disconnects. Nobody then waits for the looter in a trade or a
/// bidding; whether it stays in the world is up to the game.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_replicon::prelude::*;
/// # use reward_plugin::prelude::*;
/// # use reward_replicon::PlayedBy;
/// # #[derive(Component)]
/// # struct Account(Id);
/// fn welcome(client: On<Add, AuthorizedClient>, accounts: Query<&Account>, mut commands: Commands) {
///     // The id comes from your own login, never from the client's word alone.
///     if let Ok(account) = accounts.get(client.entity) {
///         commands.spawn((Looter::new(account.0), PlayedBy(client.entity)));
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
#[relationship(relationship_target = Plays)]
#[require(Replicated)]
pub struct PlayedBy(pub Entity);

/// On a server's entity for a client: the looters that it plays.
#[derive(Component, Debug, Deref)]
#[relationship_target(relationship = PlayedBy)]
pub struct Plays(Vec<Entity>);

/// Marks a looter that is played on this machine. A client's gets it from the plugin; on a listen server,
/// spawn the host's with it.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::prelude::*;
/// # use reward_replicon::LocalLooter;
/// fn show_grant(granted: On<Granted>, local: Query<&LocalLooter>) {
///     // A listen server has everyone's outcomes.
///     if local.contains(granted.looter) {
///         info!("you got {}", granted.reward);
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct LocalLooter;

fn step_away(removed: On<Remove, PlayedBy>, mut commands: Commands) {
    let looter = removed.entity;
    commands.queue(move |world: &mut World| {
        // The plugin sees to a looter that was despawned.
        if world.get::<Looter>(looter).is_some() {
            world.trigger(StepAway::new(looter));
        }
    });
}
