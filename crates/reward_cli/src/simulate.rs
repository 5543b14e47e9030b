//! `rewards simulate`: observed odds beside the computed ones.

use reward_core::loot::odds::DropOdds;
use serde::Serialize;

use crate::{
    affixes,
    args::{Shared, Simulate},
    failure::Failure,
    load::Set,
    odds::{self, JsonDrop, JsonOdds, chance_interval, marked, name},
    output::{
        Field, Format, Output,
        figures::{bar, counted, mean, percent},
        grid::{Column, Grid},
    },
    work::with_progress,
};

#[derive(Serialize)]
struct JsonSample {
    seed: u64,
    count: u64,
    #[serde(flatten)]
    odds: JsonOdds,
}

pub fn run(set: &Set, args: &Simulate, shared: &Shared, out: &mut Output) -> Result<(), Failure> {
    let Simulate {
        table, seed, count, ..
    } = *args;
    let loot = set.loot();
    let context = set.context();
    let odds = loot.odds(table, &context)?;
    let sample = with_progress(shared, count, "rolls", |progress| {
        loot.simulate(table, &context, seed, count, progress)
    })??;
    let pair = |row: &DropOdds| (*row, sample.of(row.subject));
    let mut rows: Vec<_> = odds.drops.iter().map(pair).collect();
    let affixes = affixes::rows(&odds, set.tables.gear(), Some(&sample));
    match out.format {
        Format::Json => {
            let drops = rows.iter().map(|(computed, observed)| {
                let mut drop = JsonDrop::from(computed);
                drop.observed = Some(observed.into());
                drop
            });
            let drops = drops.collect();
            let pity = odds.pity.iter().map(Into::into).collect();
            let odds = JsonOdds {
                table,
                drops,
                pity,
                affixes,
            };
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
                odds::COLUMNS,
                observed.join(",observed_")
            ))?;
            rows.iter().try_for_each(|(computed, observed)| {
                let figures = [observed.chance, observed.mean].map(Field::plain);
                out.record(
                    odds::fields(computed)
                        .chain(figures)
                        .chain(odds::interval_fields(observed)),
                )
            })?;
            affixes::write_csv(&affixes, out)
        }
        Format::Text => {
            let rolls = counted(count, "roll");
            let setting = set.setting();
            out.heading(table, format_args!(", {rolls} with seed {seed}{setting}"))?;
            rows.sort_by(|a, b| b.0.chance.total_cmp(&a.0.chance));
            match rows.is_empty() {
                true => out.line("Nothing can drop.")?,
                false => show(&rows, out)?,
            }
            affixes::show(affixes, out)?;
            odds::note_estimates(odds.is_exact(), out)?;
            odds::show_pity(&odds.pity, out)
        }
    }
}

fn show(rows: &[(DropOdds, DropOdds)], out: &mut Output) -> Result<(), Failure> {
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
            name(computed.subject.id),
            computed.subject.kind.to_string(),
            marked(computed, percent(computed.chance)),
            bar(computed.chance),
            percent(observed.chance),
            chance_interval(observed),
            marked(computed, mean(computed.mean)),
            mean(observed.mean),
            means.map(|ends| ends.join(" to ")).unwrap_or_default(),
        ]
    });
    out.write(Grid::new(columns, cells))
}
