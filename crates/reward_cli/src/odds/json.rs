//! Odds as JSON.

use reward_core::{
    Id, RewardKind,
    loot::odds::{DropOdds, Forecast, Intervals, PityOdds, Wait},
};
use serde::{Serialize, Serializer};

use super::rows::{CONFIDENCES, Row, ends};
use crate::{
    affixes::{self, Affix},
    load::Set,
};

#[derive(Serialize)]
pub struct JsonOdds<'a> {
    table: Id,
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls: Option<u64>,
    pub drops: JsonDrops<'a>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    later: Vec<JsonDrop>,
    pity: Vec<JsonPity>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub affixes: Vec<Affix>,
}

pub enum JsonDrops<'a> {
    /// Made while they are written, so that those of a whole set are never held at once.
    Of(&'a Forecast),
    Listed(Vec<JsonDrop>),
}

#[derive(Serialize)]
pub struct JsonDrop {
    kind: RewardKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<Id>,
    #[serde(flatten)]
    figures: JsonFigures,
    exact: bool,
    #[serde(flatten)]
    rolls: JsonRolls,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub observed: Option<JsonFigures>,
}

#[derive(Serialize)]
pub struct JsonFigures {
    chance: f64,
    mean: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance_interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_interval: Option<[f64; 2]>,
}

/// The rolls needed. Only an estimate has intervals, in which an unknown end is `null`.
#[derive(Serialize)]
pub struct JsonRolls {
    rolls_for_50: Option<u64>,
    rolls_for_90: Option<u64>,
    rolls_for_99: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls_for_50_interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls_for_90_interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rolls_for_99_interval: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    horizon: Option<u64>,
}

#[derive(Serialize)]
struct JsonPity {
    id: Id,
    mean_tries: Option<f64>,
}

impl<'a> JsonOdds<'a> {
    pub fn new(set: &Set, forecast: &'a Forecast) -> Self {
        let pity = |&PityOdds { id, mean_tries, .. }: &PityOdds| JsonPity { id, mean_tries };
        Self {
            table: forecast.table,
            rolls: (forecast.rolls > 1).then_some(forecast.rolls),
            drops: JsonDrops::Of(forecast),
            later: Row::later(forecast).map(|row| (&row).into()).collect(),
            pity: forecast.odds.pity.iter().map(pity).collect(),
            affixes: affixes::rows(&forecast.odds, set, None),
        }
    }
}

impl Serialize for JsonDrops<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Of(it) => serializer.collect_seq(Row::all(it).iter().map(JsonDrop::from)),
            Self::Listed(drops) => drops.serialize(serializer),
        }
    }
}

impl JsonFigures {
    pub fn new(chance: f64, mean: f64, intervals: Option<Intervals>) -> Self {
        Self {
            chance_interval: intervals.map(|it| ends(it.chance)),
            mean_interval: intervals.map(|it| ends(it.mean)),
            chance,
            mean,
        }
    }
}

impl From<&DropOdds> for JsonFigures {
    fn from(row: &DropOdds) -> Self {
        Self::new(row.chance, row.mean, row.intervals)
    }
}

impl From<&Wait> for JsonRolls {
    fn from(wait: &Wait) -> Self {
        let rolls = CONFIDENCES.map(|it| wait.rolls_for(it));
        let intervals = CONFIDENCES.map(|it| wait.rolls_interval(it).map(ends));
        Self {
            rolls_for_50: rolls[0],
            rolls_for_90: rolls[1],
            rolls_for_99: rolls[2],
            rolls_for_50_interval: intervals[0],
            rolls_for_90_interval: intervals[1],
            rolls_for_99_interval: intervals[2],
            horizon: wait.horizon(),
        }
    }
}

impl From<&Row> for JsonDrop {
    fn from(row: &Row) -> Self {
        Self {
            kind: row.subject.kind,
            id: row.subject.id,
            figures: JsonFigures::new(row.chance, row.mean, row.intervals),
            exact: row.is_exact(),
            rolls: (&row.wait).into(),
            observed: None,
        }
    }
}
