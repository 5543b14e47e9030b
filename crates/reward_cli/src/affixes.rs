//! The part of `odds` and `simulate` that is about the affixes of gear.

use std::collections::BTreeMap;

use reward_core::{
    Id, RewardKind,
    loot::odds::{DroppedAffix, Odds, Sample},
};
use serde::Serialize;

use crate::{
    failure::Failure,
    load::Set,
    output::{
        Field, Output,
        figures::{bar, mean, percent},
        grid::{Column, Grid},
    },
};

/// One affix of the gear that a table drops.
#[derive(Serialize)]
pub struct Affix {
    id: Id,
    #[serde(flatten)]
    figures: Figures,
    exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    observed: Option<Figures>,
    /// The highest item level that drops with it, which is the one that `reforge` is for.
    #[serde(skip_serializing_if = "Option::is_none")]
    item_level: Option<u32>,
    reforge: Vec<Reforge>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Figures {
    chance: f64,
    mean: f64,
}

/// What it takes to reforge one kind of piece until it has the affix.
#[derive(Serialize)]
struct Reforge {
    gear: Id,
    chance: f64,
    mean_cost: f64,
    currency: Id,
}

impl From<&DroppedAffix> for Figures {
    fn from(&DroppedAffix { chance, mean, .. }: &DroppedAffix) -> Self {
        Self { chance, mean }
    }
}

/// The affixes of some odds, with what a `sample` of the same table showed.
pub fn rows(odds: &Odds, set: &Set, sample: Option<&Sample>) -> Vec<Affix> {
    let row = |row: &DroppedAffix| Affix {
        id: row.id,
        figures: row.into(),
        exact: row.exact,
        observed: sample.map(|sample| {
            let at = sample.affixes.binary_search_by_key(&row.id, |seen| seen.id);
            at.map(|at| (&sample.affixes[at]).into())
                .unwrap_or_default()
        }),
        item_level: row.item_level,
        reforge: Vec::new(),
    };
    let mut rows: Vec<_> = odds.affixes.iter().map(row).collect();
    let Some(rules) = set.tables.gear() else {
        return rows;
    };
    let mut by_item_level = BTreeMap::<_, BTreeMap<_, _>>::new();
    for row in &mut rows {
        let of_level = by_item_level.entry(row.item_level).or_default();
        of_level.insert(row.id, &mut row.reforge);
    }
    let subjects = odds.drops.iter().map(|drop| drop.subject);
    let kinds = subjects.filter_map(|it| it.id.filter(|_| it.kind == RewardKind::Gear));
    for (item_level, mut reforges) in by_item_level {
        for gear in kinds.clone() {
            for affix in rules.affix_odds_at(gear, item_level.unwrap_or(1), &set.context()) {
                if let Some(mean_cost) = affix.reforge_cost
                    && let Some(reforge) = reforges.get_mut(&affix.id)
                {
                    reforge.push(Reforge {
                        chance: affix.chance,
                        currency: rules.currency,
                        gear,
                        mean_cost,
                    });
                }
            }
        }
    }
    rows
}

/// Writes the rows under the columns of drops, with `affix` as their kind, each after a `first`
/// field if there is one.
pub fn write_csv(rows: &[Affix], first: Option<Field>, out: &mut Output) -> Result<(), Failure> {
    let blank = |count| (0..count).map(|_| Field::text(""));
    let both = |it: Figures| [it.chance, it.mean].map(Field::plain);
    rows.iter().try_for_each(|row| {
        let mut fields = vec![Field::plain("affix"), Field::id(row.id)];
        fields.extend(both(row.figures));
        fields.push(Field::plain(row.exact));
        fields.extend(blank(
            crate::odds::rows::COLUMNS.split(',').count() - fields.len(),
        ));
        if let Some(observed) = row.observed {
            fields.extend(both(observed).into_iter().chain(blank(4)));
        }
        out.record(first.clone().into_iter().chain(fields))
    })
}

pub fn show(mut rows: Vec<Affix>, out: &mut Output) -> Result<(), Failure> {
    if rows.is_empty() {
        return Ok(());
    }
    rows.sort_by(|a, b| b.figures.chance.total_cmp(&a.figures.chance));
    let columns = [
        Column::Words("affix"),
        Column::Figures("chance"),
        Column::Bar,
        Column::Figures("observed"),
        Column::Words("mean cost of reforging until it appears"),
    ];
    let cells = rows.iter().map(|row| {
        let mark = if row.exact { "" } else { "~" };
        [
            row.id.to_string(),
            format!("{mark}{}", percent(row.figures.chance)),
            bar(row.figures.chance),
            (row.observed.map(|it| percent(it.chance))).unwrap_or_default(),
            cheapest(&row.reforge),
        ]
    });
    out.write(format_args!("\n{}", Grid::new(columns, cells)))
}

fn cheapest(all: &[Reforge]) -> String {
    let Some(best) = all
        .iter()
        .min_by(|a, b| a.mean_cost.total_cmp(&b.mean_cost))
    else {
        return String::new();
    };
    let cost = format!("{} {}", mean(best.mean_cost), best.currency);
    match all.len() {
        1 => cost,
        _ => format!("{cost} at best, on {}", best.gear),
    }
}
