//! The limits on a table set: all up to one loads, and one step past it is refused by its name.

use std::{fs, thread};

use reward_core::{Stream, loot::Roll};
use reward_plugin::{prelude::*, view::Context};

use crate::game::Game;

/// Each node that holds another, as what stands before and after that one.
const WRAPPERS: &[(&str, &str)] = &[
    ("All([", ", Nothing])"),
    ("OneOf([(weight: 1, drop: ", ")])"),
    ("Distinct(1, [(weight: 1, drop: ", ")])"),
    ("Repeat(1, ", ")"),
    ("Chance(1, ", ")"),
    ("If(Flag(\"off\"), Nothing, ", ")"),
    ("Shuffle(", ")"),
    ("Pity(id: \"p\", rule: Hard(chance: 1, at: 1), hit: ", ")"),
    ("With({\"a\": 1}, ", ")"),
    ("Unique(", ")"),
    ("First(1, ", ")"),
];

fn set(tables: impl IntoIterator<Item = String>) -> String {
    let named = tables
        .into_iter()
        .enumerate()
        .map(|(at, node)| format!("\"t{at}\": {node},\n"));
    format!("(version: 1, loot: {{\n{}}})", named.collect::<String>())
}

/// A chain that is `depth` nodes deep in all, cut into tables that are `each` deep.
fn chain((open, close): (&str, &str), depth: usize, each: usize) -> String {
    set((0..depth.div_ceil(each)).map(|at| {
        let left = depth - at * each;
        let leaf = if left > each {
            format!("Table(\"t{}\")", at + 1)
        } else {
            "Exp(1)".into()
        };
        let wraps = left.min(each) - 1;
        format!("{}{leaf}{}", open.repeat(wraps), close.repeat(wraps))
    }))
}

fn on_a_small_stack(work: impl FnOnce() + Send + 'static) {
    thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(work)
        .unwrap()
        .join()
        .unwrap();
}

#[track_caller]
fn assert_refused(loaded: Result<Tables, reward_plugin::tables::Diagnostics>, limit: &str) {
    let report = loaded.unwrap_err();
    assert!(
        report.to_string().contains(limit) && report.iter().len() == 1,
        "{report}"
    );
}

#[test]
fn the_deepest_tables_load_roll_and_tell_their_odds_on_a_stack_of_one_mebibyte() {
    on_a_small_stack(|| {
        for (wrapper, depth) in WRAPPERS.iter().flat_map(|it| [(*it, 64), (*it, 256)]) {
            let tables = Tables::from_ron(&chain(wrapper, depth, 64)).unwrap();
            for mut roll in [Roll::new(), Roll::traced()] {
                tables
                    .loot()
                    .roll("t0", &Context::new(), &mut Stream::new(7), &mut roll)
                    .unwrap();
                assert_eq!(roll.drops(), [Reward::exp(1)]);
            }
            let odds = tables.loot().odds("t0", &Context::new()).unwrap();
            assert_eq!(odds.chance(Reward::exp(1).subject()), 1.0, "{wrapper:?}");
        }
    });
}

#[test]
fn one_node_deeper_is_refused_and_so_is_any_depth() {
    on_a_small_stack(|| {
        for wrapper in WRAPPERS {
            for depth in [65, 200, 20_000] {
                assert_refused(
                    Tables::from_ron(&chain(*wrapper, depth, depth)),
                    "depth limit of 64",
                );
            }
            assert_refused(
                Tables::from_ron(&chain(*wrapper, 257, 64)),
                "depth limit of 256",
            );
        }
        assert_refused(
            Tables::from_ron(&chain(("", ""), 20_000, 1)),
            "depth limit of 256",
        );
        let condition = format!(
            "If({}Flag(\"a\"){}, Nothing)",
            "Not(".repeat(20_000),
            ")".repeat(20_000)
        );
        assert_refused(Tables::from_ron(&set([condition])), "depth limit");
    });
}

#[test]
fn a_chain_of_tables_that_each_name_the_next_twice_is_refused_without_being_expanded() {
    let twice = (1..100).map(|next| format!("All([Table(\"t{next}\"), Table(\"t{next}\")])"));
    assert_refused(
        Tables::from_ron(&set(twice.chain(["Exp(1)".into()]))),
        "limit of 1000000 node visits",
    );
}

#[test]
fn a_roll_may_visit_a_million_nodes_and_no_more() {
    let repeat = |times: u64| Tables::from_ron(&set([format!("Repeat({times}, Exp(1))")]));
    let mut roll = Roll::new();
    repeat(999_999)
        .unwrap()
        .loot()
        .roll("t0", &Context::new(), &mut Stream::new(7), &mut roll)
        .unwrap();
    assert_eq!(roll.drops().len(), 999_999);
    assert_refused(repeat(1_000_000), "node visits");
    assert_refused(repeat(i64::MAX as u64), "node visits");
}

#[test]
fn a_roll_that_only_a_variable_makes_too_long_is_refused_and_changes_nothing() {
    let mut game = Game::with_sections(
        r#"loot: {"rain": Repeat((per: {"n": 1}), All([AddCounter("c", 1), Exp(1)]))}"#,
    );
    let before = game.state();
    game.send(
        RollTable::new("rain")
            .granted_to(game.hero)
            .with_var("n", i64::MAX),
    );
    assert_eq!(game.refusals(), [Refusal::RollTooLong("rain".into())]);
    assert_eq!(game.state(), before);
}

#[test]
fn a_set_may_have_256_files_and_no_more() {
    let of = |count: usize| {
        let names: Vec<_> = (0..count).map(|at| format!("{at}.ron")).collect();
        let text = |at: usize| {
            format!(
                "(version: 1, include: {:?})",
                &names[at + 1..count.min(at + 2)]
            )
        };
        let files: Vec<_> = (0..count)
            .map(|at| (names[at].as_str(), text(at)))
            .collect();
        Tables::from_files(&files)
    };
    assert_eq!(of(256).unwrap().files().len(), 256);
    assert_refused(of(257), "limit of 256 files");
}

#[test]
fn a_set_may_have_16_mebibytes_and_a_file_of_any_size_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().join("game.rewards.ron");
    let more = folder.path().join("more.ron");
    let text = r#"(version: 1, include: ["more.ron"])"#;
    fs::write(&root, text).unwrap();
    fs::write(
        &more,
        format!("//{}\n()", "x".repeat((16 << 20) - text.len() - 5)),
    )
    .unwrap();
    assert!(Tables::from_path(&root).is_ok());

    let file = fs::File::options().write(true).open(&more).unwrap();
    for size in [(16 << 20) - text.len() as u64 + 1, 64 << 20] {
        file.set_len(size).unwrap();
        assert_refused(Tables::from_path(&root), "size limit of 16 MiB");
    }
}
