//! Sockets, by `bevy_replicon_renet`. Nothing here is about rewards, and any other transport would do.
//!
//! A client is taken at its word for who it is. A real game has renet's `Secure` authentication.

use std::{
    net::{Ipv4Addr, UdpSocket},
    time::SystemTime,
};

use bevy::prelude::*;
use bevy_replicon::prelude::*;
use bevy_replicon_renet::{
    RenetChannelsExt, RenetClient, RenetServer,
    netcode::{
        ClientAuthentication, NetcodeClientTransport, NetcodeServerTransport, ServerAuthentication,
        ServerConfig,
    },
    renet::ConnectionConfig,
};

use crate::PLAYERS;

const PROTOCOL_ID: u64 = 1;

fn channels(world: &World) -> ConnectionConfig {
    let channels = world.resource::<RepliconChannels>();
    ConnectionConfig {
        server_channels_config: channels.server_configs(),
        client_channels_config: channels.client_configs(),
        ..default()
    }
}

/// Listens on this port, or with 0 on any that is free, and returns which.
pub fn listen(world: &mut World, port: u16) -> Result<u16> {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, port))
        .map_err(|error| format!("cannot listen on port {port}: {error}"))?;
    let address = socket.local_addr()?;
    let config = ServerConfig {
        current_time: SystemTime::UNIX_EPOCH.elapsed()?,
        max_clients: PLAYERS.len(),
        protocol_id: PROTOCOL_ID,
        public_addresses: vec![address],
        authentication: ServerAuthentication::Unsecure,
    };
    world.insert_resource(RenetServer::new(channels(world)));
    world.insert_resource(NetcodeServerTransport::new(config, socket)?);
    Ok(address.port())
}

/// Connects as the player with this place in [`PLAYERS`].
pub fn connect(world: &mut World, port: u16, player: usize) -> Result {
    let authentication = ClientAuthentication::Unsecure {
        client_id: player as u64,
        protocol_id: PROTOCOL_ID,
        server_addr: (Ipv4Addr::LOCALHOST, port).into(),
        user_data: None,
    };
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0))?;
    let now = SystemTime::UNIX_EPOCH.elapsed()?;
    // Replicon starts to connect when this is added, not when it is replaced.
    world.remove_resource::<RenetClient>();
    world.insert_resource(RenetClient::new(channels(world)));
    world.insert_resource(NetcodeClientTransport::new(now, authentication, socket)?);
    Ok(())
}

pub fn disconnect(world: &mut World) {
    world.resource_mut::<NetcodeClientTransport>().disconnect();
}
