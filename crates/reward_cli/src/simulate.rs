//! `rewards simulate`: observed odds beside the computed ones.

use reward_core::loot::odds::DropOdds;
use serde::Serialize;

use crate::{
    affixes,
    args::{Shared, Simulate},
    failure::Failure,
    load::Set,
    odds::{
        self,
        json::{JsonDrop, JsonDrops, JsonOdds},
        rows::{self, COLUMNS, Row, chance_interval},
    },
    output::{
        Field, Format, Output,
        figures::{bar, counted, marked, mean, percent},
        grid::{Column, Grid},
    },
    work::{with_progress, with_spinner},
};

#[derive(Serialize)]
struct JsonSample<'a> {
    seed: u64,
    count: u64,
    #[serde(flatten)]
    odds: JsonOdds<'a>,
}

pub fn run(set: &Set, args: &Simulate, shared: &Shared, out: &mut Output) -> Result<(), Failure> {
    let Simulate {
        table, seed, count, ..
    } = *args;
    let loot = set.loot_for(table);
    let context = set.context();
    let forecast = with_spinner(|progress| loot.forecast(table, 1, &context, progress))?;
    let odds = &forecast.odds;
    let sample = with_progress(shared, count, "rolls", |progress| {
        loot.simulate(table, &context, seed, count, progress)
    })??;
    let observed = odds.drops.iter().map(|row| sample.of(row.subject));
    let mut rows: Vec<_> = Row::all(&forecast).into_iter().zip(observed).collect();
    let affixes = affixes::rows(odds, set, Some(&sample));
    match out.format {
        Format::Json => {
            let drops = rows.iter().map(|(computed, observed)| {
                let mut drop = JsonDrop::from(computed);
                drop.observed = Some(observed.into());
                drop
            });
            let mut odds = JsonOdds::new(set, &forecast);
            odds.drops = JsonDrops::Listed(drops.collect());
            odds.affixes = affixes;
            out.json(&JsonSample { seed, count, odds })
        }
        Format::Csv => {
            let observed = [
                "chance",
                "mean",
                "chance_low",
                "chance_high",
                "mean_low",
                "mean_high",
            ];
            out.header(&format!(
                "{},observed_{}",
                COLUMNS,
                observed.join(",observed_")
            ))?;
            rows.iter().try_for_each(|(computed, observed)| {
                let figures = [observed.chance, observed.mean].map(Field::plain);
                out.record(
                    computed
                        .fields()
                        .chain(figures)
                        .chain(rows::interval_fields(observed.intervals)),
                )
            })?;
            affixes::write_csv(&affixes, None, out)
        }
        Format::Text => {
            let rolls = counted(count, set.noun_for(table));
            let setting = set.setting();
            out.heading(table, format_args!(", {rolls} with seed {seed}{setting}"))?;
            rows.sort_by(|a, b| b.0.chance.total_cmp(&a.0.chance));
            match rows.is_empty() {
                true => out.line("Nothing can drop.")?,
                false => show(&rows, out)?,
            }
            affixes::show(affixes, out)?;
            rows::note_estimate(odds.is_exact(), out)?;
            odds::show_pity(&odds.pity, out)
        }
    }
}

fn show(rows: &[(Row, DropOdds)], out: &mut Output) -> Result<(), Failure> {
    let columns = [
        Column::Words("id"),
        Column::Words("kind"),
        Column::Figures("chance"),
        Column::Bar,
        Column::Figures("observed"),
        Column::Words("95% interval"),
        Column::Figures("mean"),
        Column::Figures("observed"),
        Column::Words("95% interval"),
    ];
    let cells = rows.iter().map(|(computed, observed)| {
        let means = observed
            .intervals
            .map(|it| [it.mean.low, it.mean.high].map(mean));
        [
            computed.name(),
            computed.subject.kind.to_string(),
            marked(computed.is_exact(), percent(computed.chance)),
            bar(computed.chance),
            percent(observed.chance),
            chance_interval(observed.intervals),
            marked(computed.is_exact(), mean(computed.mean)),
            mean(observed.mean),
            means.map(|ends| ends.join(" to ")).unwrap_or_default(),
        ]
    });
    out.write(Grid::new(columns, cells))
}
