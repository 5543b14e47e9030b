//! A server with a shop and a chest, and the clients of its players.

use std::time::Duration;

use bevy::{
    platform::collections::HashMap, prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy,
};
use bevy_replicon::{
    bytes::Bytes,
    prelude::*,
    shared::server_entity_map::ServerEntityMap,
    test_app::{ServerTestAppExt, TestClientEntity},
};
use reward_core::Stream;
use reward_plugin::{
    player::{LoadPlayer, PlayerSave, PlayerUnloaded, UnloadPlayer},
    prelude::*,
    sharing::LootSharing,
};
use reward_replicon::{IntentRefused, LocalLooter, PlayedBy, RewardRepliconPlugin, TablesDiffer};

use crate::link::{Link, Weather};

pub const TABLES: &str = include_str!("game.rewards.ron");
pub const SEED: u64 = 0x9e37_79b9_7f4a_7c15;
pub const NAMES: [&str; 4] = ["Ada", "Bram", "Cleo", "Dev"];
pub const ADA: usize = 0;
pub const BRAM: usize = 1;

pub fn gold(amount: u64) -> Reward {
    Reward::currency("gold", amount)
}

#[derive(Resource)]
struct Seen<E: Event>(Vec<E>);

#[derive(Resource, Default)]
struct Database(HashMap<Id, PlayerSave>);

/// What tests do with either end.
pub trait End {
    /// Records these events from now on, for `take`.
    fn watch<E: Event + Clone>(&mut self);
    fn take<E: Event>(&mut self) -> Vec<E>;
    fn send<'a>(&mut self, event: impl Event<Trigger<'a>: Default>);
    fn all<C: Component>(&mut self) -> Vec<Entity>;
    fn get<C: Component>(&self, entity: Entity) -> &C;

    fn only<C: Component>(&mut self) -> Entity {
        let [entity] = self.all::<C>().try_into().unwrap();
        entity
    }

    fn refusals(&mut self) -> Vec<Refusal> {
        self.take::<Refused>()
            .into_iter()
            .map(|it| it.reason)
            .collect()
    }

    fn gold(&self, looter: Entity) -> u64 {
        self.get::<Wallet>(looter).get("gold")
    }
}

impl End for App {
    fn watch<E: Event + Clone>(&mut self) {
        self.insert_resource(Seen::<E>(Vec::new())).add_observer(
            |event: On<E>, mut seen: ResMut<Seen<E>>| seen.0.push(event.event().clone()),
        );
    }

    fn take<E: Event>(&mut self) -> Vec<E> {
        std::mem::take(&mut self.world_mut().resource_mut::<Seen<E>>().0)
    }

    fn send<'a>(&mut self, event: impl Event<Trigger<'a>: Default>) {
        self.world_mut().trigger(event);
        self.world_mut().flush();
    }

    fn all<C: Component>(&mut self) -> Vec<Entity> {
        let mut query = self.world_mut().query_filtered::<Entity, With<C>>();
        query.iter(self.world()).collect()
    }

    fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).unwrap()
    }
}

/// An end on which each frame takes a twentieth of a second.
pub fn app(rewards: RewardPlugin, network: RewardRepliconPlugin, more: fn(&mut App)) -> App {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin))
        .add_plugins(RepliconPlugins.set(ServerPlugin::new(PostUpdate)))
        .add_plugins((rewards, network, more))
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(
            50,
        )));
    app.watch::<Granted>();
    app.watch::<Spent>();
    app.watch::<Refused>();
    app.watch::<IntentRefused>();
    app.watch::<TablesDiffer>();
    app.finish();
    app.update();
    app
}

/// How both ends are built.
#[derive(Clone)]
pub struct Setup {
    pub sharing: LootSharing,
    pub network: RewardRepliconPlugin,
    pub more: fn(&mut App),
    pub players: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            sharing: LootSharing::Personal,
            network: default(),
            more: |_| {},
            players: 2,
        }
    }
}

pub struct Connection {
    /// On the server.
    pub client: Entity,
    pub up: Link,
    pub down: Link,
}

pub struct Net {
    pub server: App,
    pub clients: Vec<App>,
    pub connections: Vec<Option<Connection>>,
    pub weather: Weather,
    pub dice: Stream,
    /// On the server.
    pub shop: Entity,
    pub chest: Entity,
}

impl Default for Net {
    fn default() -> Self {
        Self::new(&Setup::default())
    }
}

impl Net {
    pub fn new(setup: &Setup) -> Self {
        let end = |seed| {
            let rewards = RewardPlugin::from_ron(TABLES)
                .with_seed(seed)
                .with_sharing(setup.sharing);
            let rewards = rewards.with_pickups([RewardKind::Item, RewardKind::Gear]);
            app(rewards, setup.network.clone(), setup.more)
        };
        let mut server = end(SEED);
        server.init_resource::<Database>().add_observer(
            |unloaded: On<PlayerUnloaded>, mut database: ResMut<Database>| {
                database.0.insert(unloaded.save.id(), unloaded.save.clone());
            },
        );
        let mut net = Self {
            shop: server.world_mut().spawn((Shop::default(), Replicated)).id(),
            chest: server
                .world_mut()
                .spawn((Chest::default(), Replicated))
                .id(),
            server,
            clients: (0..setup.players).map(|_| end(1)).collect(),
            connections: (0..setup.players).map(|_| None).collect(),
            weather: Weather::default(),
            dice: Stream::new(1),
        };
        (0..setup.players).for_each(|player| net.connect(player));
        net.settle();
        net
    }

    /// Connects a client, and gives it its looter: the one that has stayed, or else one from its save.
    pub fn connect(&mut self, player: usize) {
        let app = &mut self.clients[player];
        self.server.connect_client(app);
        let client = **app.world().resource::<TestClientEntity>();
        let channels = app.world().resource::<RepliconChannels>();
        self.connections[player] = Some(Connection {
            client,
            up: Link::new(channels.client_channels()),
            down: Link::new(channels.server_channels()),
        });
        let looter = self.find_looter(player).unwrap_or_else(|| {
            let id = Id::new(NAMES[player]);
            let save = self
                .server
                .world()
                .resource::<Database>()
                .0
                .get(&id)
                .cloned();
            self.server
                .send(LoadPlayer::new(save.unwrap_or_else(|| PlayerSave::new(id))));
            self.server.world_mut().spawn(Looter::new(id)).id()
        });
        self.server
            .world_mut()
            .entity_mut(looter)
            .insert(PlayedBy(client));
    }

    /// Cuts a connection, with all that is on its way. The looter stays in the world.
    pub fn disconnect(&mut self, player: usize) {
        self.connections[player] = None;
        let app = &mut self.clients[player];
        self.server.disconnect_client(app);
        (app.all::<Remote>().into_iter()).for_each(|it| _ = app.world_mut().try_despawn(it));
    }

    pub fn unload(&mut self, player: usize) {
        let looter = self.looter(player);
        self.server.world_mut().despawn(looter);
        self.server.send(UnloadPlayer::new(NAMES[player]));
    }

    pub fn find_looter(&mut self, player: usize) -> Option<Entity> {
        let mut looters = self.server.all::<Looter>().into_iter();
        looters.find(|it| self.server.get::<Looter>(*it).id() == NAMES[player])
    }

    /// A player's looter on the server.
    pub fn looter(&mut self, player: usize) -> Entity {
        self.find_looter(player).unwrap()
    }

    /// A player's looter on its own client.
    pub fn hero(&mut self, player: usize) -> Entity {
        self.clients[player].only::<LocalLooter>()
    }

    /// A server's entity on a client.
    pub fn on_client(&self, player: usize, entity: Entity) -> Entity {
        self.clients[player]
            .world()
            .resource::<ServerEntityMap>()
            .to_client()[&entity]
    }

    pub fn connection(&mut self, player: usize) -> &mut Connection {
        self.connections[player].as_mut().unwrap()
    }

    /// Puts bytes on the channel of a client's requests, as a changed client could.
    pub fn forge(&mut self, player: usize, bytes: impl Into<Bytes>) {
        let world = self.clients[player].world_mut();
        let channel = world.resource::<RepliconChannels>().client_channels().len() - 1;
        world.resource_mut::<ClientMessages>().send(channel, bytes);
    }

    /// One frame on the server, and then one on each client.
    pub fn frame(&mut self) {
        let (weather, dice) = (self.weather, &mut self.dice);
        let mut inbox = self.server.world_mut().resource_mut::<ServerMessages>();
        for (app, connection) in self.clients.iter_mut().zip(&mut self.connections) {
            let Some(Connection { client, up, .. }) = connection else {
                continue;
            };
            for (channel, bytes) in app
                .world_mut()
                .resource_mut::<ClientMessages>()
                .drain_sent()
            {
                up.send(channel, bytes, weather, dice);
            }
            (up.receive().into_iter())
                .for_each(|(channel, bytes)| inbox.insert_received(*client, channel, bytes));
        }
        self.server.update();
        for (client, channel, bytes) in self
            .server
            .world_mut()
            .resource_mut::<ServerMessages>()
            .drain_sent()
        {
            let mut connections = self.connections.iter_mut().flatten();
            let connection = connections.find(|it| it.client == client).unwrap();
            connection.down.send(channel, bytes, weather, dice);
        }
        for (app, connection) in self.clients.iter_mut().zip(&mut self.connections) {
            let mut inbox = app.world_mut().resource_mut::<ClientMessages>();
            for (channel, bytes) in connection.iter_mut().flat_map(|it| it.down.receive()) {
                inbox.insert_received(channel, bytes);
            }
            app.update();
        }
    }

    /// Frames enough for a request to be sent and answered.
    pub fn settle(&mut self) {
        (0..3 * (self.weather.delay + 1)).for_each(|_| self.frame());
    }

    /// Has a client make a request for its looter, and waits for the answer.
    pub fn ask<'a, E: Event<Trigger<'a>: Default>>(
        &mut self,
        player: usize,
        request: impl FnOnce(Entity) -> E,
    ) {
        let hero = self.hero(player);
        self.clients[player].send(request(hero));
        self.settle();
    }

    /// Has the server make a request for a player's looter, and waits until that is known.
    pub fn serve<'a, E: Event<Trigger<'a>: Default>>(
        &mut self,
        player: usize,
        request: impl FnOnce(Entity) -> E,
    ) {
        let looter = self.looter(player);
        self.server.send(request(looter));
        self.settle();
    }

    /// Reports a kill for all looters on the server.
    pub fn kill(&mut self, table: &str) {
        let party: Vec<_> = (0..self.clients.len())
            .filter_map(|it| self.find_looter(it))
            .collect();
        if let Some(first) = party.first().copied() {
            let monster = (
                Monster::new(1).with_loot(table),
                Transform::from_xyz(3.0, 4.0, 0.0),
            );
            let monster = self.server.world_mut().spawn(monster).id();
            self.server
                .send(Defeated::new(monster, first).shared_with(party));
            self.server.world_mut().despawn(monster);
        }
    }

    /// Stocks the shop from a client, and returns its wares there.
    pub fn visit_shop(&mut self, player: usize) -> Vec<Entity> {
        let shop = self.on_client(player, self.shop);
        self.ask(player, |hero| StockShop::new(shop, hero));
        self.clients[player].get::<Stock>(shop).to_vec()
    }

    /// Opens an offer for a player, and returns its entity on that client.
    pub fn open_offer(&mut self, player: usize) -> Entity {
        self.serve(player, |looter| OpenOffer::table(looter, "cards"));
        self.clients[player].only::<Offer>()
    }

    pub fn state(&self) -> RunSave {
        RunSave::capture(self.server.world())
    }
}
