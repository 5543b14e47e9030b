//! `rewards odds --of AFFIX`: the odds of one affix, and of each of its tiers.

use reward_core::{
    Id,
    loot::{Context, Loot, odds::DroppedAffix},
    rules::gear::AffixInfo,
};
use serde::Serialize;

use super::{forecasts, rows::note_estimate};
use crate::{
    args::{self, Shared},
    failure::Failure,
    load::Set,
    output::{
        Field, Format, Output,
        figures::{bar, counted, marked, mean, percent},
        grid::{Column, Grid},
    },
    work::with_spinner,
};

#[derive(Serialize)]
struct JsonAffix<'a> {
    of: Id,
    affixes: &'a [Row],
}

/// The odds of the affix in one table.
#[derive(Serialize)]
struct Row {
    table: Id,
    /// In a sweep: the variable's value.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<i64>,
    /// Absent in the row for all tiers together.
    #[serde(skip_serializing_if = "Option::is_none")]
    tier: Option<u32>,
    chance: f64,
    mean: f64,
    exact: bool,
}

impl Row {
    /// A row of zeros, if there are no `odds`.
    fn new(table: Id, value: Option<i64>, odds: Option<&DroppedAffix>) -> Self {
        Self {
            tier: odds.and_then(|it| it.tier),
            chance: odds.map_or(0.0, |it| it.chance),
            mean: odds.map_or(0.0, |it| it.mean),
            exact: odds.is_none_or(|it| it.exact),
            table,
            value,
        }
    }
}

/// An affix that is asked about.
pub struct Question<'a> {
    set: &'a Set,
    id: Id,
    info: &'a AffixInfo,
    rolls: u64,
}

impl<'a> Question<'a> {
    /// The question, if `--of` names an affix: as `affix:ID`, or by an id that no drop has.
    pub fn of(set: &'a Set, args: &args::Odds) -> Option<Self> {
        let name = args
            .of
            .filter(|name| set.tables.drops_named(*name).is_err())?;
        let id = name.as_str().strip_prefix("affix:").map_or(name, Id::new);
        Some(Self {
            info: set.tables.gear()?.affixes.get(id)?,
            rolls: args.rolls,
            set,
            id,
        })
    }

    pub fn answer(
        &self,
        table: Option<Id>,
        shared: &Shared,
        out: &mut Output,
    ) -> Result<(), Failure> {
        let rows = match table {
            Some(table) => self.rows_of_table(table, shared)?,
            None => self.rows_of_all_tables(shared)?,
        };
        match out.format {
            Format::Json => out.json(&JsonAffix {
                of: self.id,
                affixes: &rows,
            }),
            Format::Csv => write_csv(&rows, out),
            Format::Text => self.show(&rows, shared, out),
        }
    }

    fn rows_of_all_tables(&self, shared: &Shared) -> Result<Vec<Row>, Failure> {
        let loot = self.set.loot();
        let tables: Vec<_> = loot.names().collect();
        let mut rows = Vec::new();
        for forecast in forecasts(self.set, loot, &tables, self.rolls, shared)? {
            let own = forecast.odds.affixes.iter().find(|it| it.id == self.id);
            rows.extend(own.map(|it| Row::new(forecast.table, None, Some(it))));
        }
        rows.sort_by(|a, b| b.chance.total_cmp(&a.chance));
        Ok(rows)
    }

    fn rows_of_table(&self, table: Id, shared: &Shared) -> Result<Vec<Row>, Failure> {
        let Some(sweep) = shared.sweep() else {
            return self.rows_in(&self.set.loot_for(table), table, None, &self.set.context());
        };
        let mut rows = Vec::new();
        for value in sweep.values.clone() {
            let vars = self.set.vars.clone().with(sweep.variable, value);
            let context = Context::new().with_vars(&vars);
            let loot = self.set.tables.loot_for(table, &context);
            rows.extend(self.rows_in(&loot, table, Some(value), &context)?);
        }
        Ok(rows)
    }

    /// The affix's row and, for a single roll, those of its tiers.
    fn rows_in(
        &self,
        loot: &Loot,
        table: Id,
        value: Option<i64>,
        context: &Context,
    ) -> Result<Vec<Row>, Failure> {
        let forecast =
            with_spinner(|progress| loot.forecast(table, self.rolls, context, progress))?;
        let own = forecast.odds.affixes.iter().find(|it| it.id == self.id);
        let mut rows = vec![Row::new(table, value, own)];
        if self.rolls == 1 && self.info.tiers.len() > 1 {
            let tiers = loot.tier_odds(table, self.id, context)?;
            rows.extend(tiers.iter().map(|it| Row::new(table, value, Some(it))));
        }
        Ok(rows)
    }

    fn show(&self, rows: &[Row], shared: &Shared, out: &mut Output) -> Result<(), Failure> {
        let rest = format!(", in {}{}", counted(self.rolls, "roll"), self.set.setting());
        out.heading(format_args!("affix {}", self.id), rest)?;
        if rows.is_empty() {
            return out.line("No table drops it as things stand.");
        }
        let columns = [
            Column::Words("table"),
            Column::Words("tier"),
            Column::Figures("chance"),
            Column::Bar,
            Column::Figures("mean"),
            Column::Words("values"),
        ];
        let cells = rows.iter().map(|row| {
            let table = match row.value.zip(shared.sweep()) {
                _ if row.tier.is_some() => String::new(),
                Some((value, sweep)) => format!("{} ({} = {value})", row.table, sweep.variable),
                None => row.table.to_string(),
            };
            let tier = match (row.tier, &self.info.tiers[..]) {
                (Some(tier), tiers) => tiers.get(tier as usize - 1),
                (None, [only]) => Some(only),
                (None, _) => None,
            };
            [
                table,
                row.tier.map_or("any".into(), |tier| tier.to_string()),
                marked(row.exact, percent(row.chance)),
                bar(row.chance),
                marked(row.exact, mean(row.mean)),
                tier.map(ToString::to_string).unwrap_or_default(),
            ]
        });
        out.write(Grid::new(columns, cells))?;
        note_estimate(rows.iter().all(|row| row.exact), out)
    }
}

fn write_csv(rows: &[Row], out: &mut Output) -> Result<(), Failure> {
    out.header("table,value,tier,chance,mean,exact")?;
    rows.iter().try_for_each(|row| {
        out.record([
            Field::id(row.table),
            Field::optional(row.value),
            Field::optional(row.tier),
            Field::plain(row.chance),
            Field::plain(row.mean),
            Field::plain(row.exact),
        ])
    })
}
