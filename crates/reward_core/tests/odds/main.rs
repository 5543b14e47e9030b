//! Odds and balance, through the public API.

mod balance;
mod brute_force;
mod budget;
mod edits;
mod formula_mistakes;
mod formulas;
mod kills;
mod many_rolls;
mod offers;
mod property;
mod props;
mod published;
mod questions;
mod random_formula;
mod tree;
mod waits;

use reward_core::{
    Reward, Subject, Tables,
    loot::{
        Context,
        odds::{DropOdds, Odds},
    },
};

fn read(text: &str) -> Tables {
    Tables::from_ron(text).unwrap_or_else(|report| panic!("{report}\nin {text}"))
}

/// A set whose table `t` is this node.
fn table(node: &str) -> Tables {
    read(&format!(r#"(version: 1, loot: {{"t": {node}}})"#))
}

fn odds(node: &str) -> Odds {
    table(node).loot().odds("t", &Context::new()).unwrap()
}

fn item(id: &str) -> Subject {
    Reward::item(id, 1).subject()
}

/// The row of an item, which must be exact.
#[track_caller]
fn exact(odds: &Odds, id: &str) -> DropOdds {
    let row = *odds.of(item(id)).expect("a row");
    assert!(row.is_exact(), "{row:?}");
    row
}

#[track_caller]
fn assert_near(got: f64, expected: f64, within: f64) {
    assert!((got - expected).abs() <= within, "{got} is not {expected}");
}

/// A list of `count` parts, each made from its number.
fn list(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(", ")
}
