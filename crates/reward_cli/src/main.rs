//! The `rewards` command: checks, rolls and balances a set of tables without the game.

mod affixes;
mod args;
mod balance;
mod check;
mod failure;
mod init;
mod load;
mod odds;
mod output;
mod roll;
mod simulate;
mod sources;
mod work;

use std::process::ExitCode;

use clap::Parser;

use self::{
    args::{Args, Command},
    failure::Failure,
    load::load,
    output::Output,
};

fn main() -> ExitCode {
    let args = Args::parse();
    let mut out = Output::new(args.shared.format());
    let done = run(&args, &mut out);
    let flushed = out.flush();
    done.and(flushed)
        .map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

fn run(Args { command, shared }: &Args, out: &mut Output) -> Result<(), Failure> {
    match command {
        Command::Init { dir, preset } => init::run(dir, *preset, out),
        Command::Check { file } => check::run(file, out),
        Command::Roll(args) => roll::run(&load(&args.file, shared)?, args, out),
        Command::Odds(args) => {
            let set = load(&args.file, shared)?;
            match (args.table, args.of) {
                (Some(table), None) => odds::run(&set, table, out),
                (Some(table), Some(id)) => sources::totals(&set, table, id, out),
                (None, Some(id)) => sources::tables(&set, id, out),
                (None, None) => unreachable!("clap requires one of them"),
            }
        }
        Command::Simulate(args) => simulate::run(&load(&args.file, shared)?, args, shared, out),
        Command::Balance(args) => balance::run(&load(&args.file, shared)?, args, shared, out),
    }
}
