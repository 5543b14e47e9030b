//! A server and two clients, over UDP on the loopback address. They kill, shop, trade, disconnect and
//! rejoin; then the books are checked.
//!
//! ```sh
//! cargo run --example server                      # all three, in one process
//! cargo run --example server -- --server 5000     # or each in a terminal of its own
//! cargo run --example server -- --client 5000 Ada
//! cargo run --example server -- --client 5000 Bram
//! ```

mod checks;
mod client;
mod server;
mod transport;

use std::{
    process::ExitCode,
    thread,
    time::{Duration, Instant},
};

use bevy::{prelude::*, state::app::StatesPlugin};
use bevy_replicon::prelude::*;
use bevy_replicon_renet::RepliconRenetPlugins;
use reward_plugin::{prelude::*, sharing::LootSharing};
use reward_replicon::RewardRepliconPlugin;

const PLAYERS: [&str; 2] = ["Ada", "Bram"];
const WOLVES: u64 = 6;
const USAGE: &str =
    "give no arguments, or `--server PORT`, or `--client PORT Ada`, or `--client PORT Bram`";

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    match play(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn play(arguments: &[&str]) -> Result {
    let port = |text: &str| {
        text.parse()
            .map_err(|_| format!("`{text}` is no port; {USAGE}"))
    };
    match *arguments {
        [] => {
            let (server, port) = server::new(0)?;
            let ends = vec![server, client::new(port, 0)?, client::new(port, 1)?];
            run(ends, Some(Duration::from_secs(120)))
        }
        ["--server", text] => run(vec![server::new(port(text)?)?.0], None),
        ["--client", text, name] => {
            let player = PLAYERS.iter().position(|it| *it == name).ok_or(USAGE)?;
            run(vec![client::new(port(text)?, player)?], None)
        }
        _ => Err(USAGE.into()),
    }
}

/// What the server and its clients have in common.
fn app() -> App {
    let rewards = RewardPlugin::from_ron(include_str!("game.rewards.ron"))
        .with_sharing(LootSharing::RoundRobin)
        .with_pickups([RewardKind::Item]);
    let mut app = App::new();
    app.add_plugins((
        MinimalPlugins,
        StatesPlugin,
        RepliconPlugins,
        RepliconRenetPlugins,
    ))
    .add_plugins((rewards, RewardRepliconPlugin::default()));
    app
}

/// Updates each end in turn until it exits. A real game has one, and calls `App::run`.
fn run(mut ends: Vec<App>, time_limit: Option<Duration>) -> Result {
    let start = Instant::now();
    ends.iter_mut().for_each(App::finish);
    while !ends.is_empty() {
        ends.iter_mut().for_each(App::update);
        let exits = ends.iter().filter_map(App::should_exit);
        if exits.into_iter().any(|it| it.is_error()) {
            return Err("the game did not come to its end".into());
        }
        if time_limit.is_some_and(|limit| start.elapsed() > limit) {
            return Err("the game took too long".into());
        }
        ends.retain(|end| end.should_exit().is_none());
        thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}
