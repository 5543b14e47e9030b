//! What the page asks, and what it is told.

use std::{collections::BTreeMap, error::Error};

use reward_core::{
    Id, Progress, Subject, Tables, Vars,
    diagnostic::Diagnostics,
    loot::{
        Context,
        odds::{Distribution, DropOdds, Forecast, Wait},
    },
};
use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A plot has at most about this many points.
const MOST_POINTS: u64 = 150;

#[derive(Deserialize)]
pub struct Question {
    table: Id,
    numbers: BTreeMap<Id, i64>,
    flags: Vec<Id>,
    /// A [`Row::key`].
    drop: Option<String>,
}

impl Question {
    fn vars(&self) -> Vars {
        let mut vars = Vars::new();
        (self.numbers.iter()).for_each(|(name, value)| vars.set(*name, *value));
        (self.flags.iter()).for_each(|name| vars.set_flag(*name, true));
        vars
    }
}

#[derive(Serialize)]
pub struct Loaded {
    /// The errors or else the warnings, as the command prints them.
    report: String,
    /// Of the first of them.
    line: Option<usize>,
    /// `None` if there is an error.
    tables: Option<Vec<Id>>,
}

impl Loaded {
    pub fn of(tables: &std::result::Result<Tables, Diagnostics>) -> Self {
        let diagnostics = tables
            .as_ref()
            .map_or_else(|errors| errors, Tables::warnings);
        let names = |tables: &Tables| tables.loot_with_kills(&Context::new()).names().collect();
        Self {
            report: diagnostics.to_string(),
            line: diagnostics
                .iter()
                .find_map(|it| Some(it.place.as_ref()?.line)),
            tables: tables.as_ref().ok().map(names),
        }
    }
}

#[derive(Serialize)]
pub struct Odds {
    /// What the table reads.
    variables: Vec<Id>,
    flags: Vec<Id>,
    drops: Vec<Row>,
}

#[derive(Serialize)]
pub struct Row {
    /// Tells it from all other drops.
    key: String,
    name: String,
    kind: String,
    chance: f64,
    mean: f64,
    exact: bool,
}

impl Row {
    fn new(subject: Subject, odds: Option<&DropOdds>) -> Self {
        let kind = subject.kind.to_string();
        Self {
            key: key(subject),
            name: subject.id.map_or_else(|| kind.clone(), |id| id.to_string()),
            kind,
            chance: odds.map_or(0.0, |it| it.chance),
            mean: odds.map_or(0.0, |it| it.mean),
            exact: odds.is_none_or(DropOdds::is_exact),
        }
    }
}

fn key(subject: Subject) -> String {
    format!("{} {}", subject.kind, subject.id.map_or("", Id::as_str))
}

#[derive(Serialize)]
pub struct Plots {
    /// Each total in one roll, with its chance. Many are put together, under the lowest.
    totals: Vec<[f64; 2]>,
    /// Numbers of rolls, with the chance of having had the drop by then.
    wait: Vec<[f64; 2]>,
    exact: bool,
}

/// The odds, and the forecast that they come from.
pub fn odds(tables: &Tables, question: &Question) -> Result<(Odds, Forecast)> {
    let vars = question.vars();
    let context = Context::new().with_vars(&vars);
    let loot = tables.loot_for(question.table, &context);
    let inputs = loot.inputs(question.table)?;
    let forecast = loot.forecast(question.table, 1, &context, &Progress::new())?;
    let now = forecast
        .odds
        .drops
        .iter()
        .map(|it| Row::new(it.subject, Some(it)));
    let later = forecast.later_drops().map(|(it, _)| Row::new(it, None));
    let mut drops: Vec<_> = now.chain(later).collect();
    drops.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let odds = Odds {
        variables: inputs.variables.into_iter().collect(),
        flags: inputs.flags.into_iter().collect(),
        drops,
    };
    Ok((odds, forecast))
}

pub fn plots(tables: &Tables, question: &Question, forecast: &Forecast) -> Result<Plots> {
    let vars = question.vars();
    let context = Context::new().with_vars(&vars);
    let loot = tables.loot_for(question.table, &context);
    let now = forecast.odds.drops.iter().map(|it| it.subject);
    let subject = (now.chain(forecast.later_drops().map(|(it, _)| it)))
        .find(|it| Some(key(*it)) == question.drop)
        .ok_or("the table does not drop that")?;
    let distribution = loot.distribution(question.table, subject, &context)?;
    let wait = forecast.wait(subject);
    Ok(Plots {
        totals: bars(&distribution),
        wait: curve(&wait),
        exact: distribution.exact && wait.is_exact(),
    })
}

pub fn sample(tables: &Tables, question: &Question, seed: u64, rolls: u64) -> Result<Vec<Row>> {
    let vars = question.vars();
    let context = Context::new().with_vars(&vars);
    let loot = tables.loot_for(question.table, &context);
    let sample = loot.simulate(question.table, &context, seed, rolls, &Progress::new())?;
    Ok((sample.drops.iter().map(|it| Row::new(it.subject, Some(it)))).collect())
}

fn bars(distribution: &Distribution) -> Vec<[f64; 2]> {
    let amounts = || distribution.totals.iter().map(|it| i128::from(it.amount));
    let low = amounts().min().unwrap_or(0);
    let width = (amounts().max().unwrap_or(0) - low) / i128::from(MOST_POINTS) + 1;
    let mut bars = BTreeMap::<_, f64>::new();
    for (amount, total) in amounts().zip(&distribution.totals) {
        *bars.entry(amount - (amount - low) % width).or_default() += total.chance;
    }
    let unit = 10_f64.powi(distribution.decimals.into());
    (bars
        .into_iter()
        .map(|(amount, chance)| [amount as f64 / unit, chance]))
    .collect()
}

fn curve(wait: &Wait) -> Vec<[f64; 2]> {
    let reach = wait.rolls_for(0.99 * wait.eventually()).or(wait.horizon());
    let reach = reach.unwrap_or(1).max(1);
    let points = reach.min(MOST_POINTS);
    let rolls =
        (0..=points).map(|at| (u128::from(reach) * u128::from(at) / u128::from(points)) as u64);
    rolls
        .map(|rolls| [rolls as f64, wait.chance_within(rolls)])
        .collect()
}
