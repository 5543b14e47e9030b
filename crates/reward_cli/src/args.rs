//! The command line.

use std::path::PathBuf;

use clap::{
    CommandFactory, Parser, Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
    error::ErrorKind,
    value_parser,
};
use reward_core::{Id, Preset, Vars};

use crate::output::Format;

const EXAMPLES: &str = "\
Examples:
  rewards init loot
  rewards check loot/game.rewards.ron
  rewards odds loot/game.rewards.ron chest --var floor=2 --flag wizard
  rewards odds loot/game.rewards.ron --of fireball --var floor=2
  rewards roll loot/game.rewards.ron chest --seed 7 --explain
  rewards simulate loot/game.rewards.ron floor --seed 7 --count 100000 --var floor=1
  rewards balance loot/game.rewards.ron loot/balance.scenario.ron --runs 1000 --seed 7

Exit status: 0 fine (warnings too), 1 bad tables or an unknown table, 2 bad usage.";

/// The examples of one command.
fn examples(command: &str) -> String {
    let start = format!("  rewards {command} ");
    let own = EXAMPLES.lines().filter(|line| line.starts_with(&start));
    own.fold("Examples:".to_owned(), |text, line| text + "\n" + line)
}

/// Checks, rolls and balances a set of reward tables.
#[derive(Parser)]
#[command(name = "rewards", version, after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Subcommand)]
pub enum Command {
    /// Write a commented starter set; overwrites nothing
    #[command(after_help = examples("init"))]
    Init {
        /// The folder to write to; it is made if need be
        dir: PathBuf,
        /// Which set to start from
        #[arg(long, value_name = "NAME", default_value_t, value_parser = presets())]
        preset: Preset,
    },
    /// Report every error and warning, with its place and likely fix
    #[command(after_help = examples("check"))]
    Check {
        /// The set's root file, *.rewards.ron
        file: PathBuf,
    },
    /// Roll a table, carrying pity from roll to roll
    #[command(after_help = examples("roll"))]
    Roll(Roll),
    /// Compute the odds of one roll, or find every table that drops something
    #[command(after_help = examples("odds"))]
    Odds(Odds),
    /// Roll a table many times, and hold what drops against the computed odds
    #[command(after_help = examples("simulate"))]
    Simulate(Simulate),
    /// Play a scenario many times, and give percentiles at each checkpoint
    #[command(after_help = examples("balance"))]
    Balance(Balance),
}

#[derive(clap::Args)]
pub struct Roll {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The table to roll
    pub table: Id,
    /// The same seed gives the same drops
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// How many rolls
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = at_least_one)]
    pub count: u64,
    /// Show each step, its chance, and what was left out
    #[arg(long)]
    pub explain: bool,
}

#[derive(clap::Args)]
pub struct Odds {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The table to roll
    #[arg(required_unless_present = "of")]
    pub table: Option<Id>,
    /// List the tables that drop this; with a table, the chance of each total of it
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub of: Option<Id>,
}

#[derive(clap::Args)]
pub struct Simulate {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The table to roll
    pub table: Id,
    /// The same seed gives the same figures
    #[arg(long, value_name = "N")]
    pub seed: u64,
    /// How many rolls, each from fresh counters
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    pub count: u64,
}

#[derive(clap::Args)]
pub struct Balance {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The scenario's file
    pub scenario: PathBuf,
    /// How many runs
    #[arg(long, value_name = "N", value_parser = at_least_one)]
    pub runs: u64,
    /// The same seed gives the same figures
    #[arg(long, value_name = "N")]
    pub seed: u64,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// Set a variable, such as floor=2 or stat:luck=3; may be repeated
    #[arg(long = "var", global = true, value_name = "NAME=N", value_parser = variable)]
    variables: Vec<(Id, i64)>,
    /// Turn a flag on; may be repeated
    #[arg(long = "flag", global = true, value_name = "NAME")]
    flags: Vec<Id>,
    /// Print JSON
    #[arg(long, global = true, conflicts_with = "csv")]
    json: bool,
    /// Print CSV
    #[arg(long, global = true)]
    csv: bool,
    /// Threads for long work; they change no result [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
}

impl Shared {
    pub fn format(&self) -> Format {
        match (self.json, self.csv) {
            // Clap sees no conflict where one stands before the command's name and one after.
            (true, true) => Args::command()
                .error(
                    ErrorKind::ArgumentConflict,
                    "choose one of '--json' and '--csv'",
                )
                .exit(),
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        }
    }

    pub fn vars(&self) -> Vars {
        let set = |vars: Vars, (name, value): &(Id, i64)| vars.with(*name, *value);
        let vars = self.variables.iter().fold(Vars::new(), set);
        self.flags.iter().copied().fold(vars, Vars::with_flag)
    }
}

fn variable(text: &str) -> Result<(Id, i64), &'static str> {
    let pair = text.rsplit_once('=').filter(|(name, _)| !name.is_empty());
    let (name, value) = pair.ok_or("write a name and a value, such as `floor=2`")?;
    let value = value.parse().map_err(|_| "a variable is a whole number")?;
    Ok((name.into(), value))
}

fn at_least_one(text: &str) -> Result<u64, &'static str> {
    let count = text.parse().ok().filter(|count| *count > 0);
    count.ok_or("write a whole number, 1 or more")
}

fn presets() -> impl TypedValueParser<Value = Preset> {
    let names = PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.name()));
    names.try_map(|name| {
        let preset = Preset::ALL.iter().find(|preset| preset.name() == name);
        preset.copied().ok_or("there is no such preset")
    })
}
