//! Shows that nothing is quadratic, by playing with n and with 10n of whatever a game has many of.
//!
//! It prints `name n small_ns large_ns ratio aim` for each row, and fails if one misses its aim. A
//! row `all/X` is work that grows with n. A row `one/X/REQUEST` is one request among that many X;
//! only the worst for each X is printed, unless an argument chooses rows by a part of their names.

mod game;
mod piles;
mod round;

use std::{process::ExitCode, time::Duration};

use self::{game::Game, piles::PILES, round::Times};

/// The most that ten times the work may take, and one request among ten times the state.
const ALL_AIM: f64 = 13.0;
const ONE_AIM: f64 = 2.0;

/// The two sizes take turns, and each is known by its best: other load only ever adds time.
const TURNS: usize = 15;

struct Row {
    name: String,
    n: usize,
    /// At n and at 10n.
    times: [Duration; 2],
    aim: f64,
}

impl Row {
    fn ratio(&self) -> f64 {
        self.times[1].div_duration_f64(self.times[0])
    }
}

fn main() -> ExitCode {
    let filter = std::env::args().skip(1).find(|arg| !arg.starts_with('-'));
    let mut holds = true;
    for pile in PILES {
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
        for row in rows {
            let [small, large] = row.times.map(|time| time.as_nanos());
            println!(
                "{} {} {small} {large} {:.2} {}",
                row.name,
                row.n,
                row.ratio(),
                row.aim
            );
            holds &= row.ratio() <= row.aim;
        }
    }
    ExitCode::from(u8::from(!holds))
}
