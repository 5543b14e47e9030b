//! Cut and mutated tables and saves. Whatever still loads is played; nothing may panic or hang.
//!
//! `REWARD_MUTANTS=50000 cargo test --test api mutation` tries that many of each, and
//! `REWARD_MUTANT_SEED` names the first seed.

#[path = "../../crates/reward_core/tests/replay/script.rs"]
mod script;

use std::{
    fs,
    ops::Range,
    panic::{AssertUnwindSafe, catch_unwind},
};

use reward_core::{Stream, loot::Roll};
use reward_plugin::{prelude::*, view::Context};

use self::script::Script;
use crate::{
    game::number_from_env,
    saves::{Save, tour},
};

const NUMBERS: &[&str] = &[
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "99",
    "1e-320",
    "1e308",
    "inf",
    "NaN",
    "65536",
    "2147483648",
    "4294967295",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551615",
];
const SCRAPS: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "'",
    "\\",
    "/*",
    "//",
    "r#\"",
    "#!",
    "%",
    "..",
    "\r",
    "\0",
    "“",
    "é",
    "\u{feff}",
    "\u{1b}[2J",
];

fn any<'a, T>(dice: &mut Stream, all: &'a [T]) -> &'a T {
    &all[dice.below(all.len() as u64) as usize]
}

/// The run of such bytes that starts next after a random place.
fn word(dice: &mut Stream, text: &[u8], is: fn(&u8) -> bool) -> Range<usize> {
    let from = dice.below(text.len() as u64) as usize;
    let end_of = |from: usize, inside: bool| {
        from + text[from..]
            .iter()
            .take_while(|it| is(it) == inside)
            .count()
    };
    let start = end_of(end_of(from, true), false);
    start..end_of(start, true)
}

/// What stands between the quotes of the string after a random place.
fn string(dice: &mut Stream, text: &[u8]) -> Range<usize> {
    let between = word(dice, text, |byte| *byte != b'"');
    match text.get(between.start) {
        Some(first) if first.is_ascii_alphabetic() => between,
        _ => between.end..between.end,
    }
}

/// Most changes keep the syntax whole, so that they reach the checks and the rules.
fn mutate(dice: &mut Stream, text: &mut Vec<u8>) {
    let digit = |byte: &u8| byte.is_ascii_digit() || *byte == b'.';
    let line = |byte: &u8| *byte != b'\n';
    for _ in 0..=dice.below(5) / 2 {
        let at = dice.below(text.len() as u64) as usize;
        let (place, new) = match dice.below(16) {
            0 => (at..text.len(), Vec::new()),
            1 => (at..text.len().min(at + 1), vec![dice.next_u64() as u8]),
            2 => (at..at, any(dice, SCRAPS).as_bytes().to_vec()),
            3 => (word(dice, text, line), Vec::new()),
            4 => {
                let line = word(dice, text, line);
                (line.end..line.end, text[line].to_vec())
            }
            5 => (
                word(dice, text, u8::is_ascii_alphabetic),
                text[word(dice, text, u8::is_ascii_alphabetic)].to_vec(),
            ),
            6..9 => (string(dice, text), text[string(dice, text)].to_vec()),
            _ => (
                word(dice, text, digit),
                any(dice, NUMBERS).as_bytes().to_vec(),
            ),
        };
        text.splice(place, new);
    }
}

/// Tries each seed, and demands that a fair share of the mutants `loads` and that some do not.
fn try_mutants(mut loads: impl FnMut(&mut Stream) -> bool) {
    let first = number_from_env("REWARD_MUTANT_SEED", 0);
    let count = number_from_env("REWARD_MUTANTS", 500);
    let mut loaded = 0;
    let mut panicked = Vec::new();
    for seed in first..first + count {
        match catch_unwind(AssertUnwindSafe(|| loads(&mut Stream::new(seed)))) {
            Ok(it_loaded) => loaded += u64::from(it_loaded),
            Err(_) => panicked.push(seed),
        }
    }
    println!("{loaded} of {count} loaded");
    assert!(panicked.is_empty(), "these seeds panicked: {panicked:?}");
    assert!(count < 100 || (count / 10..count).contains(&loaded));
}

#[test]
fn mutated_tables_are_refused_or_can_be_played() {
    let folder = tour::fixture("tables/").to_string_lossy().into_owned();
    let read = |path: &String| (path[folder.len()..].to_owned(), fs::read(path).unwrap());
    let fixture: Vec<_> = tour::tables().files().iter().map(read).collect();
    let embedded = |(name, text): &(&str, &str)| ((*name).to_owned(), text.as_bytes().to_vec());
    let presets: Vec<Vec<_>> = Preset::ALL
        .iter()
        .map(|it| it.files().iter().map(embedded).collect())
        .collect();
    try_mutants(|dice| {
        let set = if dice.chance(0.9) {
            &fixture
        } else {
            any(dice, &presets)
        };
        let mut files: Vec<_> = set
            .iter()
            .map(|(name, text)| (name.as_str(), text.clone()))
            .collect();
        let at = dice.below(files.len() as u64) as usize;
        mutate(dice, &mut files[at].1);
        let tables = match Tables::from_files(&files) {
            Ok(tables) => tables,
            Err(report) => {
                let report = report.to_string();
                assert!(report.starts_with("error"), "{report}");
                assert!(
                    !report.contains(|c: char| c.is_control() && c != '\n'),
                    "{report:?}"
                );
                return false;
            }
        };
        let loot = tables.loot();
        for table in loot.names() {
            _ = loot.roll(table, &Context::new(), dice, &mut Roll::new());
        }
        let mut script = Script::new(tables, dice.next_u64());
        script.trades = true;
        (0..150).for_each(|_| script.step());
        true
    });
}

#[test]
fn mutated_saves_are_refused_or_can_be_played() {
    let mut game = tour::game(7);
    let saves: Vec<_> = (0..6 * tour::ROUND)
        .map(|step| {
            let save = game.state();
            tour::step(&mut game, step);
            (
                step,
                ron::to_string(&save).unwrap(),
                serde_json::to_string(&save).unwrap(),
            )
        })
        .collect();
    let mut spare = None;
    try_mutants(|dice| {
        let (step, ron, json) = any(dice, &saves);
        let is_ron = dice.chance(0.5);
        let mut text = if is_ron { ron } else { json }
            .replace(",\"", ",\n\"")
            .into_bytes();
        mutate(dice, &mut text);
        let save: Option<Save> = match is_ron {
            true => ron::de::from_bytes(&text).ok(),
            false => serde_json::from_slice(&text).ok(),
        };
        let Some((run, profile)) = save else {
            return false;
        };
        // A panic leaves no game behind, so that the next mutant is not blamed for it.
        let mut game = spare.take().unwrap_or_else(|| tour::game(7));
        game.send(LoadSave::new(run, profile));
        (*step..step + tour::ROUND).for_each(|at| tour::step(&mut game, at));
        game.send(EndRun::new());
        game.update();
        game.grants();
        spare = Some(game);
        true
    });
}
