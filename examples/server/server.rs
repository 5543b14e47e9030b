//! The server: it loads and stores players, and reports what they kill.

use bevy::{platform::collections::HashMap, prelude::*};
use bevy_replicon::{prelude::*, shared::backend::connected_client::NetworkId};
use reward_plugin::{
    player::{LoadPlayer, PlayerSave, PlayerUnloaded, UnloadPlayer},
    prelude::*,
    shop::Sell,
};
use reward_replicon::{Intended, PlayedBy, Unattended};

use crate::{PLAYERS, WOLVES, checks, transport};

/// Stands in for the game's database.
#[derive(Resource, Default)]
pub struct Database(pub HashMap<Id, PlayerSave>);

/// The server, and the port that it listens on.
pub fn new(port: u16) -> Result<(App, u16)> {
    let mut app = crate::app();
    app.init_resource::<Database>()
        .add_plugins(checks::plugin)
        .add_observer(welcome)
        .add_observer(store)
        .add_observer(keep_the_last_pelt)
        .add_systems(Update, (see_off, hunt));
    app.world_mut().spawn((Shop::default(), Replicated));
    let port = transport::listen(app.world_mut(), port)?;
    println!("server: listening on port {port}");
    Ok((app, port))
}

fn welcome(
    client: On<Add, AuthorizedClient>,
    clients: Query<&NetworkId>,
    looters: Query<(Entity, &Looter)>,
    database: Res<Database>,
    mut commands: Commands,
) {
    let player = clients.get(client.entity).ok();
    let Some(&name) = player.and_then(|it| PLAYERS.get(it.get() as usize)) else {
        return;
    };
    println!("server: {name} joins");
    // It may be back before its old connection has timed out.
    if let Some((looter, _)) = looters.iter().find(|(_, it)| it.id() == name) {
        commands.entity(looter).insert(PlayedBy(client.entity));
        return;
    }
    let save = database.0.get(&Id::new(name)).cloned();
    commands.trigger(LoadPlayer::new(
        save.unwrap_or_else(|| PlayerSave::new(name)),
    ));
    commands.spawn((Looter::new(name), PlayedBy(client.entity)));
}

fn see_off(looters: Query<(Entity, &Looter), With<Unattended>>, mut commands: Commands) {
    for (entity, looter) in &looters {
        commands.entity(entity).despawn();
        commands.trigger(UnloadPlayer::new(looter.id()));
    }
}

fn store(unloaded: On<PlayerUnloaded>, mut database: ResMut<Database>) {
    println!("server: {} leaves", unloaded.save.id());
    database.0.insert(unloaded.save.id(), unloaded.save.clone());
}

/// Stands in for the fighting: once both are there, they kill a wolf in each frame.
fn hunt(mut killed: Local<u64>, party: Query<Entity, With<PlayedBy>>, mut commands: Commands) {
    let party: Vec<_> = party.iter().collect();
    if party.len() == PLAYERS.len() && *killed < WOLVES {
        *killed += 1;
        let wolf = commands.spawn(Monster::new(1).with_loot("wolf")).id();
        commands.trigger(Defeated::new(wolf, party[0]).shared_with(party));
        commands.entity(wolf).despawn();
    }
}

/// A rule of this game's own: the shop never gets a looter's last pelt.
fn keep_the_last_pelt(mut intended: On<Intended>, bags: Query<&Inventory>) {
    let pelts = bags.get(intended.looter).map_or(0, |bag| bag.count("pelt"));
    if intended.request.is::<Sell>() && intended.goods == [Reward::item("pelt", pelts)] {
        intended.veto("keep one for the winter");
    }
}
