//! The `rewards` command: checks, rolls and balances a set of tables without the game.

mod affixes;
mod args;
mod balance;
mod check;
mod diff;
mod expectations;
mod failure;
mod init;
mod list;
mod load;
mod odds;
mod output;
mod piece;
mod publish;
mod roll;
mod simulate;
mod solve;
mod until;
mod work;

use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use self::{
    args::{Args, Command},
    failure::Failure,
    load::{load, load_for_scenario},
    output::Output,
};

fn main() -> ExitCode {
    let args = Args::parse();
    args.check_sweep();
    let mut out = Output::new(args.shared.format());
    let done = run(&args, &mut out);
    let flushed = out.flush();
    done.and(flushed)
        .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(Args { command, shared }: &Args, out: &mut Output) -> Result<(), Failure> {
    match command {
        Command::Init { dir, preset } => init::run(dir, *preset, out),
        Command::Check {
            file,
            deny_warnings,
        } => check::run(file, *deny_warnings, shared, out),
        Command::List { file } => list::run(&load(file, shared)?, out),
        Command::Roll(args) => roll::run(&load(&args.file, shared)?, args, out),
        Command::Odds(args) => odds::run(&load(&args.file, shared)?, args, shared, out),
        Command::Until(args) => until::run(&load(&args.file, shared)?, args, out),
        Command::Solve(args) => solve::run(&load(&args.file, shared)?, args, out),
        Command::Diff(args) => diff::run(args, shared, out),
        Command::Test { file, expectations } => {
            expectations::run(&load(file, shared)?, expectations, out)
        }
        Command::Publish(args) => publish::run(&load(&args.file, shared)?, args, shared, out),
        Command::Simulate(args) => simulate::run(&load(&args.file, shared)?, args, shared, out),
        Command::Balance(args) => {
            balance::run(&load_for_scenario(&args.file, shared)?, args, shared, out)
        }
        Command::Completions { shell } => {
            // Clap panics if it cannot write, so a closed pipe must not reach it.
            let mut script = Vec::new();
            clap_complete::generate(*shell, &mut Args::command(), "rewards", &mut script);
            out.write(String::from_utf8_lossy(&script))
        }
    }
}
