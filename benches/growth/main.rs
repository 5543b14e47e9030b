//! Shows that nothing is quadratic, by playing with n and with 10n of whatever a game has many of.
//!
//! It prints `name n small_ns large_ns ratio aim` for each row, and fails if one misses its aim. A
//! row `all/X` is work that grows with n. A row `one/X/REQUEST` is one request among that many X;
//! only the worst for each X is printed, unless an argument chooses rows by a part of their names.
//! The rows `players/X` compare a server of 10 players with one of 1,000.

mod game;
mod piles;
mod players;
mod round;

use std::{process::ExitCode, time::Duration};

use self::{
    game::Game,
    piles::PILES,
    players::{Killers, Server},
    round::Times,
};

/// The most that ten times the work may take, and one request among ten times the state.
const ALL_AIM: f64 = 13.0;
const ONE_AIM: f64 = 2.0;
/// The most that a kill may take among a hundred times the players.
const PLAYERS_AIM: f64 = 1.5;

/// The two sizes take turns, and each is known by its best: other load only ever adds time.
const TURNS: usize = 15;

struct Row {
    name: String,
    n: usize,
    /// At n and at the larger size.
    times: [Duration; 2],
    aim: f64,
}

impl Row {
    fn ratio(&self) -> f64 {
        self.times[1].div_duration_f64(self.times[0])
    }

    /// Prints it, and says whether it holds its aim.
    fn report(&self) -> bool {
        let [small, large] = self.times.map(|time| time.as_nanos());
        let Self { name, n, aim, .. } = self;
        println!("{name} {n} {small} {large} {:.2} {aim}", self.ratio());
        self.ratio() <= *aim
    }
}

fn main() -> ExitCode {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    let is_players_only = filter.as_ref().is_some_and(|it| it.starts_with("players"));
    let mut holds = true;
    for pile in PILES.iter().filter(|_| !is_players_only) {
        let sizes = [pile.n, 10 * pile.n];
        let mut work = [Duration::MAX; 2];
        for _ in 0..TURNS {
            for (best, n) in work.iter_mut().zip(sizes) {
                *best = Game::new().time(|game| (pile.work)(game, n)).min(*best);
            }
        }
        let mut games = sizes.map(|n| {
            let mut game = Game::new();
            (pile.build)(&mut game, n);
            (game, Times::default())
        });
        for number in 0..round::ROUNDS {
            (games.iter_mut()).for_each(|(game, times)| round::play(game, number, times));
        }
        let [(_, small), (_, large)] = games;
        let mut rows: Vec<_> = (small.medians().zip(large.medians()))
            .map(|((request, small), (_, large))| Row {
                name: format!("one/{}/{request}", pile.name),
                n: pile.n,
                times: [small, large],
                aim: ONE_AIM,
            })
            .collect();
        rows.sort_by(|a, b| b.ratio().total_cmp(&a.ratio()));
        rows.truncate(if filter.is_some() { usize::MAX } else { 1 });
        rows.push(Row {
            name: format!("all/{}", pile.name),
            n: pile.n,
            times: work,
            aim: ALL_AIM,
        });
        rows.retain(|row| filter.as_ref().is_none_or(|it| row.name.contains(it)));
        rows.iter().for_each(|row| holds &= row.report());
    }
    if filter.is_none() || is_players_only {
        holds &= report_players();
    }
    ExitCode::from(u8::from(!holds))
}

fn report_players() -> bool {
    let sizes = [10, 1_000];
    let mut servers = sizes.map(Server::new);
    let mut kill = [Duration::MAX; 2];
    let mut cold_kill = [Duration::MAX; 2];
    let mut frame = [Duration::MAX; 2];
    let mut tick = [Duration::MAX; 2];
    let mut idle_bytes = 0;
    for _ in 0..TURNS {
        for (at, server) in servers.iter_mut().enumerate() {
            let frames = (0..100).map(|_| server.play_frame(Killers::SameTen));
            kill[at] = kill[at].min(median(frames.map(|it| it.kill)));
            let frames = (0..100).map(|_| server.play_frame(Killers::AllByTurns));
            let frames: Vec<_> = frames.collect();
            cold_kill[at] = cold_kill[at].min(median(frames.iter().map(|it| it.kill)));
            frame[at] = frame[at].min(median(frames.iter().map(|it| it.whole)));
            assert!(server.tick().bytes > 0);
            let idle = server.tick();
            tick[at] = tick[at].min(idle.time);
            idle_bytes += idle.bytes;
        }
    }
    let row = |name: &str, times, aim| Row {
        name: format!("players/{name}"),
        n: sizes[0],
        times,
        aim,
    };
    // Replicon weighs each replicated entity against each client in every tick, so this has no aim.
    row("idle_tick", tick, f64::INFINITY).report();
    // Nor has this: a pickup is hidden from each of the other clients in turn.
    let mut servers = sizes.map(Server::with_personal_pickups);
    let mut with_pickup = [Duration::MAX; 2];
    for _ in 0..TURNS {
        for (at, server) in servers.iter_mut().enumerate() {
            with_pickup[at] = with_pickup[at].min(server.play_frame(Killers::SameTen).kill);
        }
    }
    row("personal_pickup", with_pickup, f64::INFINITY).report();
    row("cold_kill", cold_kill, f64::INFINITY).report();
    println!("players/idle_bytes {idle_bytes}");
    let holds = [
        row("kill", kill, PLAYERS_AIM),
        row("frame", frame, PLAYERS_AIM),
    ]
    .map(|it| it.report());
    holds == [true; 2] && idle_bytes == 0
}

fn median(times: impl Iterator<Item = Duration>) -> Duration {
    let mut times: Vec<_> = times.collect();
    times.sort();
    times[times.len() / 2]
}
