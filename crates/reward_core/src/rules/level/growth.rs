//! Stat bonuses that grow with the level. Unlike a level's rewards, they are worked out from the
//! level alone, so a level that is kept between runs brings them into each run.

use serde::Deserialize;

use crate::{
    holdings::catalog::Effect,
    reading::{
        checker::{Checker, Noun},
        spanned::{Map, Raw},
    },
    words::id::Id,
};

#[derive(Deserialize)]
#[serde(rename = "Growth", deny_unknown_fields)]
pub(super) struct WrittenPoint {
    level: Raw,
    add: Raw,
}

/// At `level`, a stat's total bonus is `add`.
#[derive(Clone, Copy, Debug)]
struct Point {
    level: i64,
    add: i64,
}

/// A stat's points, in order of level and starting with a bonus of 0 at level 1. The bonus is
/// interpolated linearly between two points, rounded down to the stat's decimals, and stays
/// constant after the last.
#[derive(Clone, Debug)]
struct StatGrowth {
    stat: Id,
    decimals: u8,
    points: Vec<Point>,
}

#[derive(Clone, Debug)]
pub(super) struct Growth(Vec<StatGrowth>);

impl Growth {
    pub(super) fn read(check: &mut Checker, written: &Map<Vec<WrittenPoint>>) -> Self {
        let mut stats = Vec::new();
        for (name, written) in check.pairs(Noun::STAT, written) {
            let mut points = vec![Point { level: 1, add: 0 }];
            for WrittenPoint { level, add } in written {
                let next = points[points.len() - 1].level.saturating_add(1);
                points.push(Point {
                    level: check.within("the level", *level, next..=i64::MAX),
                    add: check.stat_units(name.id, *add),
                });
            }
            stats.push(StatGrowth {
                stat: check.mention(Noun::STAT, *name),
                decimals: check.decimals_of(name.id),
                points,
            });
        }
        Self(stats)
    }

    pub(super) fn at(&self, level: u32) -> Vec<Effect> {
        let level = i64::from(level.max(1));
        let effect = |StatGrowth {
                          stat,
                          decimals,
                          points,
                      }: &StatGrowth| {
            let above = points.partition_point(|point| point.level <= level);
            let from = points[above - 1];
            let more = points.get(above).map_or(0, |to| {
                let rise =
                    (i128::from(to.add) - i128::from(from.add)) * i128::from(level - from.level);
                rise.div_euclid((to.level - from.level).into())
            });
            Effect {
                stat: *stat,
                flat: (i128::from(from.add) + more) as i64,
                percent: 0,
                decimals: *decimals,
            }
        };
        self.0
            .iter()
            .map(effect)
            .filter(|it| it.flat != 0)
            .collect()
    }
}
