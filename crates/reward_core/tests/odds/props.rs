//! What a `Props` node rolls.

use std::collections::{BTreeMap, BTreeSet};

use reward_core::{
    Id, Props, Refusal, Reward, Stream, Tables,
    loot::{Context, Roll},
};
use serde::Deserialize;

use crate::{assert_near, exact, odds, read, table};

fn rolled(node: &str, mut roll: Roll) -> Roll {
    let tables = table(node);
    (tables
        .loot()
        .roll("t", &Context::new(), &mut Stream::new(1), &mut roll))
    .unwrap();
    roll
}

#[test]
fn each_drop_gets_its_own_amount_and_one_text_by_weight() {
    #[derive(Deserialize)]
    struct Wand {
        charges: u8,
        wood: Id,
        cursed: Option<bool>,
    }
    let tables = read(
        r#"(version: 1,
        customs: {"sword": (price: 30, data: (icon: "sword.png", kilos: 3.5))},
        loot: {"wand": Props({"charges": (min: 10, max: 100), "wood": Pick({"oak": 3, "yew": 1})}, Item("wand"))},
    )"#,
    );
    let mut stream = Stream::new(1);
    let mut roll = Roll::new();
    let mut charges = BTreeSet::new();
    let mut woods = BTreeMap::<&str, f64>::new();
    for _ in 0..10_000 {
        (tables
            .loot()
            .roll("wand", &Context::new(), &mut stream, &mut roll))
        .unwrap();
        let wand: Wand = roll.drops()[0].props().read().unwrap();
        assert_eq!(wand.cursed, None);
        charges.insert(wand.charges);
        *woods.entry(wand.wood.as_str()).or_default() += 1e-4;
    }
    assert!(charges.into_iter().eq(10..=100));
    assert_near(woods["oak"], 0.75, 0.02);
    assert_near(woods["yew"], 0.25, 0.02);
}

#[test]
fn only_items_and_custom_rewards_get_properties_and_the_innermost_counts() {
    let node = r#"With({"x": 4}, Props({"a": 1, "b": "x * 2", "c": Pick({"never": "x - 4"})}, All([
        Item("i", 3), Currency("gold", 1), Props({"a": 0}, Custom("c")),
    ])))"#;
    let props = |a: i64| Props::new().with("a", a).with("b", 8);
    let expected = [
        Reward::item("i", 3).with_props(props(1)),
        Reward::currency("gold", 1),
        Reward::custom("c", 1).with_props(props(0)),
    ];
    assert_eq!(rolled(node, Roll::new()).drops(), expected);
    assert_eq!(expected[0].to_string(), "3 x i (a 1, b 8)");
    let many = rolled(
        r#"Props({"n": "1d1000000"}, Repeat(5, Item("i")))"#,
        Roll::new(),
    );
    assert_eq!(
        BTreeSet::from_iter(many.drops().iter().map(Reward::props)).len(),
        5
    );
}

#[test]
fn properties_change_no_odds_and_show_in_a_trace() {
    let node = r#"Props({"wood": Pick({"oak": 1, "yew": 1}), "size": (min: 1, max: 4)}, Repeat(2, Chance(0.5, Item("a"))))"#;
    assert_eq!(exact(&odds(node), "a").chance, 0.75);
    let node = node.replace("0.5", "1");
    let traced = rolled(&node, Roll::traced());
    assert_eq!(traced.drops(), rolled(&node, Roll::new()).drops());
    let steps = traced.trace().unwrap().steps();
    let last: Vec<_> = steps[steps.len() - 2..]
        .iter()
        .map(ToString::to_string)
        .collect();
    let props = traced.drops()[1].props();
    let expected = [
        format!("wood of item a -> {} (50%)", props.text("wood").unwrap()),
        format!("size of item a -> {} (25%)", props.number("size").unwrap()),
    ];
    assert_eq!(last, expected);
}

#[test]
fn a_property_that_does_not_fit_the_games_type_is_named() {
    #[derive(Debug, Deserialize)]
    struct Wand {
        #[serde(rename = "charges")]
        _charges: u8,
    }
    let error = Props::new()
        .with("charges", 300)
        .read::<Wand>()
        .unwrap_err();
    assert!(
        error
            .to_string()
            .starts_with("`charges`: invalid value: integer `300`")
    );
}

#[test]
fn properties_count_toward_the_limit_of_a_roll() {
    let tables = table(r#"Props({"a": 1, "b": 2}, Repeat("400000 + x", Item("i")))"#);
    let rolled = tables
        .loot()
        .roll("t", &Context::new(), &mut Stream::new(1), &mut Roll::new());
    assert_eq!(rolled, Err(Refusal::RollTooLong("t".into())));
}

#[test]
fn mistakes_in_properties_are_reported() {
    let said =
        |node: &str| match Tables::from_ron(&format!(r#"(version: 1, loot: {{"t": {node}}})"#)) {
            Ok(tables) => tables.warnings().to_string(),
            Err(report) => report.to_string(),
        };
    for (node, words) in [
        (
            r#"Props({"wood": "oak"}, Item("a"))"#,
            r#"write `Pick({"oak": 1})`"#,
        ),
        (
            r#"Props({"wood": Pik({"oak": 1})}, Item("a"))"#,
            "did you mean `Pick`?",
        ),
        (
            r#"Props({"wood": Pick({"oak": 0})}, Item("a"))"#,
            "no text with a weight above 0",
        ),
        (
            r#"Props({"n": 1, "n": 2}, Item("a"))"#,
            "property `n` is given twice",
        ),
        (r#"Props({"n": 1}, Exp(1))"#, "nothing under this `Props`"),
    ] {
        assert!(said(node).contains(words), "{}", said(node));
    }
    assert_eq!(said(r#"Props({"level": "(floor)"}, Item("a"))"#), "");
    assert_eq!(
        said(r#"All([Props({"level": "floor"}, Item("a")), Exp("floor")])"#),
        ""
    );
}
