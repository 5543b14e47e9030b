//! The command line.

mod values;

use std::path::PathBuf;

use clap::{CommandFactory, Parser, Subcommand, error::ErrorKind, value_parser};
use clap_complete::Shell;
use reward_core::{Id, Preset, Vars};

pub use self::values::Sweep;
use self::values::{Setting, at_least_one};
use crate::{init::Starter, output::Format};

const EXAMPLES: &str = "\
Examples:
  rewards init loot
  rewards check loot/game.rewards.ron
  rewards list loot/game.rewards.ron
  rewards odds loot/game.rewards.ron chest --var floor=2 --flag wizard
  rewards odds loot/game.rewards.ron --of fireball --var floor=2
  rewards odds loot/game.rewards.ron floor --of chest --var floor=1..3
  rewards odds loot/game.rewards.ron monsters.boss --rolls 3
  rewards until loot/game.rewards.ron floor --of chest --copies 5 --var floor=1
  rewards solve loot/game.rewards.ron floor --of chest --chance 50% --var floor=1
  rewards diff loot/game.rewards.ron loot/game.rewards.ron --fail-over 5%
  rewards publish loot/game.rewards.ron --out site --var floor=1
  rewards completions bash
  rewards roll loot/game.rewards.ron chest --seed 7 --explain
  rewards simulate loot/game.rewards.ron floor --seed 7 --count 100000 --var floor=1
  rewards balance loot/game.rewards.ron loot/balance.scenario.ron --runs 1000 --seed 7

Exit status: 0 fine (warnings too), 1 bad tables, an unknown name or a failed test, 2 bad usage.";

const EXPECTATIONS: &str = r#"A file of expectations:
  (version: 1, expect: [
      (table: "boss", of: "crown", vars: {"floor": 2}, chance: (min: 0.01, max: 0.02)),
  ])"#;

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
        #[arg(long, value_name = "NAME", default_value = Preset::default().name())]
        #[arg(value_parser = values::starters())]
        preset: Starter,
    },
    /// Report every error and warning, with its place and likely fix
    #[command(after_help = examples("check"))]
    Check {
        /// The set's root file, *.rewards.ron
        file: PathBuf,
        /// End with status 1 if there is a warning
        #[arg(long)]
        deny_warnings: bool,
    },
    /// List the tables and drops that a set holds, and the variables and flags that it reads
    #[command(after_help = examples("list"))]
    List {
        /// The set's root file, *.rewards.ron
        file: PathBuf,
    },
    /// Roll a table, carrying pity from roll to roll
    #[command(after_help = examples("roll"))]
    Roll(Roll),
    /// Compute the odds of one roll or many, or find every table that drops something
    #[command(after_help = examples("odds"))]
    Odds(Odds),
    /// Compute how many rolls it takes to get some drops, with pity and limits carried
    #[command(after_help = examples("until"))]
    Until(Until),
    /// Find the weight that gives a drop a wanted chance
    #[command(after_help = examples("solve"))]
    Solve(Solve),
    /// Show every chance and mean that an edit moved, the largest change first
    #[command(after_help = examples("diff"))]
    Diff(Diff),
    /// Hold the odds against a file of expectations
    #[command(after_help = EXPECTATIONS)]
    Test {
        /// The set's root file, *.rewards.ron
        file: PathBuf,
        /// The file of expectations
        expectations: PathBuf,
    },
    /// Write a site of drop rates for players
    #[command(after_help = examples("publish"))]
    Publish(Publish),
    /// Roll a table many times, and hold what drops against the computed odds
    #[command(after_help = examples("simulate"))]
    Simulate(Simulate),
    /// Play a scenario many times, and give percentiles at each checkpoint
    #[command(after_help = examples("balance"))]
    Balance(Balance),
    /// Print a script that completes this command in a shell
    #[command(after_help = examples("completions"))]
    Completions {
        /// The shell
        shell: Shell,
    },
}

#[derive(clap::Args)]
pub struct Roll {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The table to roll, or monsters.ID for a whole kill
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
    /// The table to roll, or monsters.ID for a whole kill
    #[arg(required_unless_present_any = ["of", "all"])]
    pub table: Option<Id>,
    /// List the tables that drop this; with a table, the chance of each total of it
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub of: Option<Id>,
    /// Give the odds of every table
    #[arg(long, conflicts_with_all = ["table", "of"])]
    pub all: bool,
    /// How many rolls in a row, with pity, limits and counters carried
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = values::rolls)]
    pub rolls: u64,
}

#[derive(clap::Args)]
pub struct Until {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The table to roll, or monsters.ID for a whole kill
    pub table: Id,
    /// The drops to wait for, with commas between them; any one will do
    #[arg(long, value_name = "IDS", required = true, allow_hyphen_values = true)]
    pub of: Vec<Id>,
    /// Wait for all of them
    #[arg(long)]
    pub all: bool,
    /// Count a drop once its amounts add up to this
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = values::copies)]
    pub copies: u64,
}

#[derive(clap::Args)]
pub struct Solve {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The table to roll, or monsters.ID for a whole kill
    pub table: Id,
    /// The drop
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub of: Id,
    /// Its wanted chance in one roll, such as 2%, 0.02 or 1/50
    #[arg(long, value_name = "P", value_parser = values::chance)]
    pub chance: f64,
}

#[derive(clap::Args)]
pub struct Diff {
    /// The root file before the edit
    pub old: PathBuf,
    /// The root file after it
    pub new: PathBuf,
    /// End with status 1 if a figure moved by more than this share of itself, such as 5%
    #[arg(long, value_name = "SHARE", value_parser = values::share)]
    pub fail_over: Option<f64>,
    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with_all = ["json", "csv"])]
    pub markdown: bool,
}

#[derive(clap::Args)]
pub struct Publish {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The folder to write to; only files that this command wrote are ever replaced
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Write each page as Markdown too, for a wiki
    #[arg(long)]
    pub markdown: bool,
    /// The site's name
    #[arg(long, value_name = "TEXT", default_value = "Drop rates")]
    pub title: String,
    /// Publish only this table; may be repeated [default: every table and kill]
    #[arg(long = "table", value_name = "TABLE", allow_hyphen_values = true)]
    pub tables: Vec<Id>,
}

#[derive(clap::Args)]
pub struct Simulate {
    /// The set's root file, *.rewards.ron
    pub file: PathBuf,
    /// The table to roll, or monsters.ID for a whole kill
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
    /// Set a variable, such as floor=2 or stat:luck=3, or for odds floor=1..10; may be repeated
    #[arg(long = "var", global = true, value_name = "NAME=N", value_parser = values::setting)]
    variables: Vec<Setting>,
    /// Turn a flag on; may be repeated
    #[arg(long = "flag", global = true, value_name = "NAME")]
    flags: Vec<Id>,
    /// Lay a mod's or a DLC's file over the set; may be repeated, and the last lies on top
    #[arg(long = "layer", global = true, value_name = "FILE")]
    pub layers: Vec<PathBuf>,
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
            (true, true) => conflict("choose one of '--json' and '--csv'"),
            (true, _) => Format::Json,
            (_, true) => Format::Csv,
            _ => Format::Text,
        }
    }

    pub fn vars(&self) -> Vars {
        let set = |vars: Vars, setting: &Setting| match setting {
            Setting::Value(name, value) => vars.with(*name, *value),
            Setting::Sweep(_) => vars,
        };
        let vars = self.variables.iter().fold(Vars::new(), set);
        self.flags.iter().copied().fold(vars, Vars::with_flag)
    }

    pub fn sweep(&self) -> Option<&Sweep> {
        self.sweeps().next()
    }

    fn sweeps(&self) -> impl Iterator<Item = &Sweep> {
        self.variables.iter().filter_map(|setting| match setting {
            Setting::Sweep(sweep) => Some(sweep),
            Setting::Value(..) => None,
        })
    }
}

impl Args {
    /// Ends the program if a range of a variable stands where it cannot be swept.
    pub fn check_sweep(&self) {
        let Some(sweep) = self.shared.sweep() else {
            return;
        };
        if !matches!(&self.command, Command::Odds(odds) if odds.table.is_some()) {
            conflict("only 'odds FILE TABLE' takes a range for '--var'");
        } else if self.shared.sweeps().count() > 1 {
            conflict("only one '--var' may be a range");
        } else if self.shared.vars().get(sweep.variable).is_some() {
            conflict("a '--var' cannot have both a range and a value");
        }
    }
}

fn conflict(message: &str) -> ! {
    Args::command()
        .error(ErrorKind::ArgumentConflict, message)
        .exit()
}
