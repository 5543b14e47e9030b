//! Times the questions about a whole set beside `check`, on a generated set of a large game's size.
//!
//! It prints `name ours_ns check_ns ratio aim` for each row, and fails if one misses its aim.

use std::{
    fs::{self, File},
    path::Path,
    process::{Command, ExitCode},
    time::{Duration, Instant},
};

use reward_core::Stream;

/// As many as Cataclysm: Dark Days Ahead 0.F has item groups. With the lists below, the set also
/// has about its 20,000 leaves, 1,700 references and 64,000 rows of odds.
const TABLES: u64 = 1_703;
const ITEMS: u64 = 4_200;

/// The most that a question may take, as a multiple of `check`.
const AIM: f64 = 10.0;

/// The calls take turns, and each is known by its best: other load only ever adds time.
const TURNS: usize = 15;

const CALLS: [(&str, &str); 7] = [
    ("check", "check old.ron"),
    ("odds_all", "odds old.ron --all"),
    ("odds_all_json", "odds old.ron --all --json"),
    ("odds_all_csv", "odds old.ron --all --csv"),
    ("diff", "diff old.ron new.ron"),
    ("diff_json", "diff old.ron new.ron --json"),
    ("diff_csv", "diff old.ron new.ron --csv"),
];

/// The set, in which every fifth table's first entry weighs `edit` more.
fn set(edit: u64) -> String {
    let mut dice = Stream::new(7);
    let table = |number: u64| {
        let is_list = dice.chance(0.75);
        let length = 1 + dice.below(13) + dice.below(13);
        let parts = (0..length).map(|at| {
            let node = match dice.below(12) {
                0 if number > 0 => format!(r#"Table("table_{}")"#, dice.below(number.div_ceil(12))),
                1..3 => format!(r#"Item("item_{}", (min: 1, max: 4))"#, dice.below(ITEMS)),
                _ => format!(r#"Item("item_{}")"#, dice.below(ITEMS)),
            };
            let edit = if at == 0 && number.is_multiple_of(5) {
                edit
            } else {
                0
            };
            let weight = 1 + dice.below(90) + edit;
            match is_list {
                true => format!("(weight: {weight}, drop: {node})"),
                false => format!("Chance({}, {node})", weight as f64 / 100.0),
            }
        });
        let parts = parts.collect::<Vec<_>>().join(", ");
        let kind = if is_list { "OneOf" } else { "All" };
        format!("\"table_{number}\": {kind}([{parts}]),\n")
    };
    let tables: String = (0..TABLES).map(table).collect();
    format!("(version: 1, loot: {{\n{tables}}})")
}

fn time(folder: &Path, call: &str) -> Duration {
    let output = File::create(folder.join("output")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_rewards"));
    command.current_dir(folder).args(call.split(' '));
    let start = Instant::now();
    assert!(command.stdout(output).status().unwrap().success());
    let time = start.elapsed();
    let printed = fs::metadata(folder.join("output")).unwrap().len();
    assert!(
        call.starts_with("check") || printed > 1_000_000,
        "`{call}` did too little"
    );
    time
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("old.ron"), set(0)).unwrap();
    fs::write(folder.path().join("new.ron"), set(5)).unwrap();
    let mut best = [Duration::MAX; CALLS.len()];
    for _ in 0..TURNS {
        for (best, (_, call)) in best.iter_mut().zip(CALLS) {
            *best = time(folder.path(), call).min(*best);
        }
    }
    let check = best[0];
    let mut holds = true;
    for ((name, _), time) in CALLS.iter().zip(best).skip(1) {
        let ratio = time.div_duration_f64(check);
        println!(
            "{name} {} {} {ratio:.2} {AIM}",
            time.as_nanos(),
            check.as_nanos()
        );
        holds &= ratio <= AIM;
    }
    ExitCode::from(u8::from(!holds))
}
