//! A server whose every looter is a player, with a connected client.

use std::time::{Duration, Instant};

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_replicon::{prelude::*, server::server_tick::ServerTick};
use reward_plugin::{
    player::{LoadPlayer, PlayerSave},
    prelude::*,
    sharing::LootSharing,
};
use reward_replicon::{PlayedBy, RewardRepliconPlugin};

use crate::game::TABLES;

/// The kills in one frame, each by another player.
const KILLS: usize = 10;

pub struct Server {
    app: App,
    looters: Vec<Entity>,
    kills: usize,
}

impl Server {
    /// One on which each kill also drops a pickup for its killer alone.
    pub fn with_personal_pickups(players: usize) -> Self {
        let rewards = RewardPlugin::new(TABLES.clone())
            .with_sharing(LootSharing::Personal)
            .with_pickups([RewardKind::Exp]);
        Self::of(players, rewards)
    }

    pub fn new(players: usize) -> Self {
        Self::of(players, RewardPlugin::new(TABLES.clone()))
    }

    fn of(players: usize, rewards: RewardPlugin) -> Self {
        let replicon = ServerPlugin {
            tick_schedule: None,
            ..default()
        };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, RepliconPlugins.set(replicon)))
            .add_plugins((rewards, RewardRepliconPlugin::default()))
            .add_observer(|refused: On<Refused>| panic!("{:?}", *refused))
            .finish();
        app.world_mut().commands().set_state(ServerState::Running);
        app.world_mut().flush();
        app.update();
        let join = |number| {
            let world = app.world_mut();
            let id = Id::from(format!("player {number}"));
            let client = (ConnectedClient { max_size: 1200 }, AuthorizedClient);
            let client = world.spawn(client).id();
            world.trigger(LoadPlayer::new(PlayerSave::new(id)));
            world.spawn((Looter::new(id), PlayedBy(client))).id()
        };
        let mut server = Self {
            looters: (0..players).map(join).collect(),
            app,
            kills: 0,
        };
        assert!(server.tick().bytes > 0);
        server
    }

    /// A frame with some kills, in which replicon does not tick.
    pub fn play_frame(&mut self, killers: Killers) -> Frame {
        let players = self.looters.len();
        let start = Instant::now();
        for _ in 0..KILLS {
            self.kills += 1;
            let looter = self.looters[match killers {
                Killers::SameTen => self.kills % KILLS * (players / KILLS),
                // A stride that is prime, so that all have their turn.
                Killers::AllByTurns => self.kills * 7 % players,
            }];
            let world = self.app.world_mut();
            let monster = world.spawn(Monster::new(1)).id();
            world.trigger(Defeated::new(monster, looter));
            world.despawn(monster);
        }
        // Any other request has the kills ahead of it served.
        self.app.world_mut().trigger(SetVars::new(Vars::new()));
        self.app.world_mut().flush();
        let kill = start.elapsed() / KILLS as u32;
        self.app.update();
        Frame {
            kill,
            whole: start.elapsed(),
        }
    }

    /// A frame in which replicon sends what has changed.
    pub fn tick(&mut self) -> Tick {
        self.app
            .world_mut()
            .resource_mut::<ServerTick>()
            .increment();
        let start = Instant::now();
        self.app.update();
        let time = start.elapsed();
        let mut messages = self.app.world_mut().resource_mut::<ServerMessages>();
        let bytes = messages.drain_sent().map(|(_, _, bytes)| bytes.len()).sum();
        Tick { time, bytes }
    }
}

#[derive(Clone, Copy)]
pub enum Killers {
    SameTen,
    /// Among many players, each killer's state has then left the processor's cache.
    AllByTurns,
}

pub struct Frame {
    /// One kill, from its report until it is paid and its outcomes are handed to replicon.
    pub kill: Duration,
    pub whole: Duration,
}

pub struct Tick {
    pub time: Duration,
    pub bytes: usize,
}
