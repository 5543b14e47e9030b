//! Measures the library beside its peers, and prints `name ours_ns peer_ns ratio` for each row.
//!
//! Arguments, if any, choose the rows whose names contain them; one that ends in `$` must end the name.

mod bulk;
mod draws;
mod formulas;
mod frames;
mod real_kills;
mod tables;

use std::time::Instant;

use self::{frames::Sender, tables::Cache};

/// Does some work, checks that it was done, and returns the nanoseconds for each unit of it.
type Side = Box<dyn FnMut() -> f64>;

/// Our side, and the peers of which the fastest counts.
struct Row {
    ours: Side,
    peers: Vec<Side>,
}

/// The sides take turns, and each is known by its best round: other load only ever adds time.
const ROUNDS: usize = 31;

fn main() {
    let filters: Vec<_> = std::env::args()
        .skip(1)
        .filter(|arg| !arg.starts_with('-'))
        .collect();
    let rows: [(&str, fn() -> Row); _] = [
        ("draw_9", || draws::row(9)),
        ("draw_100", || draws::row(100)),
        ("draw_10000", || draws::row(10_000)),
        ("roll", tables::roll),
        ("formulas", formulas::against_numbers),
        ("formulas_per", formulas::against_per),
        ("bulk", bulk::row),
        ("kills", || frames::kills(Sender::Commands)),
        ("kills_world", || frames::kills(Sender::World)),
        ("kills_real", real_kills::row),
        ("kills_10x", frames::kills_10x),
        ("idle", frames::idle),
        ("odds", || tables::odds(Cache::Warm)),
        ("odds_cold", || tables::odds(Cache::Cold)),
        ("threads", tables::threads),
    ];
    for (name, row) in rows {
        let is_named = |filter| format!("{name}$").contains(filter);
        if !filters.is_empty() && !filters.iter().any(is_named) {
            continue;
        }
        let mut row = row();
        let mut ours = f64::INFINITY;
        let mut peer = f64::INFINITY;
        for _ in 0..ROUNDS {
            ours = ours.min((row.ours)());
            peer = row.peers.iter_mut().map(|side| side()).fold(peer, f64::min);
        }
        println!("{name} {ours:.2} {peer:.2} {:.3}", ours / peer);
    }
}

/// Times `work`, and returns the nanoseconds for each of its `units` with its result.
fn timed<T>(units: usize, work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (start.elapsed().as_secs_f64() * 1e9 / units as f64, result)
}
