//! Which client plays which looter.

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use reward_plugin::{
    prelude::*,
    sharing::{BiddingOpened, StepAway},
    trade::TradeOpened,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(follow_control)
        .add_observer(follow_loss_of_control)
        .add_observer(step_away_from::<BiddingOpened>)
        .add_observer(step_away_from::<TradeOpened>);
}

/// On a server's looter: the entity of the connected client that plays it. That client gets the looter's
/// holdings, offers, pickups and outcomes, and may make requests for it. No other does.
///
/// Bevy removes this when the client disconnects, and the looter is then [`Unattended`]. Inserting it anew
/// hands the looter to another client.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_replicon::prelude::*;
/// # use reward_plugin::prelude::*;
/// # use reward_replicon::PlayedBy;
/// // The id comes from your own login, never from the client's word alone.
/// fn welcome(In((client, id)): In<(Entity, Id)>, looters: Query<(Entity, &Looter)>, mut commands: Commands) {
///     // A player may be back before its old connection has timed out.
///     match looters.iter().find(|(_, looter)| looter.id() == id) {
///         Some((looter, _)) => _ = commands.entity(looter).insert(PlayedBy(client)),
///         None => _ = commands.spawn((Looter::new(id), PlayedBy(client))),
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

/// On a server's looter that has lost its [`PlayedBy`], until it gets another. Nobody waits for it: it bids
/// greed at once, and a trade with it is called off. Remove this if a bot takes over.
///
/// ```
/// # use bevy::prelude::*;
/// # use reward_plugin::{player::UnloadPlayer, prelude::*};
/// # use reward_replicon::Unattended;
/// fn see_off(looters: Query<(Entity, &Looter), With<Unattended>>, mut commands: Commands) {
///     for (entity, looter) in &looters {
///         commands.entity(entity).despawn();
///         commands.trigger(UnloadPlayer::new(looter.id()));
///     }
/// }
/// ```
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Unattended;

fn follow_control(inserted: On<Insert, PlayedBy>, mut commands: Commands) {
    commands.entity(inserted.entity).try_remove::<Unattended>();
}

fn follow_loss_of_control(removed: On<Remove, PlayedBy>, mut commands: Commands) {
    let looter = removed.entity;
    commands.queue(move |world: &mut World| {
        // The plugin sees to a looter that was despawned.
        if world.get::<Looter>(looter).is_some() && world.get::<PlayedBy>(looter).is_none() {
            world.entity_mut(looter).insert(Unattended);
            world.trigger(StepAway::new(looter));
        }
    });
}

fn step_away_from<E: EntityEvent>(
    opened: On<E>,
    unattended: Query<(), With<Unattended>>,
    mut commands: Commands,
) {
    if unattended.contains(opened.event_target()) {
        commands.trigger(StepAway::new(opened.event_target()));
    }
}
