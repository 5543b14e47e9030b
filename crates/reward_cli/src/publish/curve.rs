//! The chance of having a drop, drawn over the number of rolls.

use std::fmt::Write;

use reward_core::loot::odds::Wait;

use crate::output::figures::grouped;

/// The plot within the picture, whose size `templates/page.html` sets.
const LEFT: f64 = 44.0;
const WIDTH: f64 = 332.0;
const BOTTOM: f64 = 190.0;
const HEIGHT: f64 = 180.0;

/// A line has a point for each roll, up to this many.
const MOST_POINTS: u64 = 120;

/// The style sheet has this many kinds of line.
const MOST_LINES: usize = 4;

/// A wait that is this many times as long as another would flatten it against the axis.
const MOST_SPREAD: u64 = 20;

struct Drawn<'a> {
    name: &'a str,
    wait: &'a Wait,
    /// The rolls after which its line is nearly flat.
    reach: u64,
}

pub struct Chart {
    pub lines: Vec<Line>,
    pub ticks: Vec<Tick>,
}

pub struct Line {
    pub name: String,
    /// As an SVG `polyline` takes them.
    pub points: String,
}

/// A mark on the axis of rolls.
pub struct Tick {
    pub x: f64,
    pub label: String,
}

impl Chart {
    /// Draws the first wait, and the next few that differ from it but fit its scale. `None` if none
    /// ever ends.
    pub fn new<'a>(all: impl Iterator<Item = (&'a str, &'a Wait)>) -> Option<Self> {
        let mut drawn = Vec::<Drawn>::new();
        for (name, wait) in all.filter(|(_, wait)| wait.eventually() > 0.0) {
            let Some(reach) = wait.rolls_for(0.99 * wait.eventually()) else {
                continue;
            };
            let fits =
                |first: &Drawn| reach.max(first.reach) / reach.min(first.reach) < MOST_SPREAD;
            let is_same = |it: &Drawn| it.reach == reach && it.wait.mean() == wait.mean();
            if drawn.first().is_none_or(fits) && !drawn.iter().any(is_same) {
                drawn.push(Drawn { name, wait, reach });
            }
            if drawn.len() == MOST_LINES {
                break;
            }
        }
        let longest = drawn.iter().map(|it| it.reach).max()?;
        let step = tick_step(longest);
        let last = longest.div_ceil(step).max(2).saturating_mul(step);
        let x = |rolls: u64| LEFT + WIDTH * rolls as f64 / last as f64;
        let line = |&Drawn { name, wait, reach }: &Drawn| {
            // A quick drop beside a slow one still gets its points where it rises.
            let own = reach.saturating_mul(2).min(last);
            let count = own.min(MOST_POINTS);
            let spaced = (0..=count).map(|at| (own as f64 * at as f64 / count as f64) as u64);
            let mut points = String::new();
            for rolls in spaced
                .chain([last])
                .map(|it| it.min(wait.horizon().unwrap_or(it)))
            {
                let y = BOTTOM - HEIGHT * wait.chance_within(rolls);
                _ = write!(points, "{:.1},{y:.1} ", x(rolls));
            }
            let name = name.to_owned();
            Line { name, points }
        };
        let ticks = (0..=last / step).map(|at| Tick {
            x: x(at * step).round(),
            label: short(at * step),
        });
        Some(Self {
            lines: drawn.iter().map(line).collect(),
            ticks: ticks.collect(),
        })
    }
}

/// The least of 1, 2, 5, 10, 20, ... of which five reach `longest`.
fn tick_step(longest: u64) -> u64 {
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|it| it * 10_u64.pow(power)));
    let mut enough = steps.filter(|step| step.saturating_mul(5) >= longest);
    enough.next().unwrap_or(longest)
}

/// A count that fits under the axis.
fn short(rolls: u64) -> String {
    match rolls {
        ..1_000_000 => grouped(rolls),
        1_000_000..1_000_000_000 => format!("{}M", rolls as f64 / 1e6),
        _ => format!("{rolls:e}"),
    }
}
