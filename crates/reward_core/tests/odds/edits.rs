//! `solve`, `diff` and the gates of a drop.

use reward_core::{
    Progress, Tables, Vars,
    loot::{Context, odds::Solution},
    questions::{ChangeOf, Diff},
};

use crate::{assert_near, item, read, table};

fn solve(tables: &Tables, chance: f64) -> Vec<Solution> {
    let vars = Vars::new().with("luck", 2);
    let context = Context::new().with_vars(&vars);
    (tables
        .loot()
        .solve("t", item("x"), chance, &context, &Progress::new()))
    .unwrap()
}

#[test]
fn a_solved_weight_follows_from_the_algebra() {
    let list = r#"OneOf([(weight: 90, drop: Item("y")), (weight: 1, drop: Item("x"))])"#;
    let lucky = list.replace("weight: 1,", r#"weight: 1, per: {"luck": 3},"#);
    for (node, chance, weight) in [
        (list.to_owned(), 0.1, 10.0),
        (list.to_owned(), 0.0, 0.0),
        (list.to_owned(), 1e-9, 90e-9 / (1.0 - 1e-9)),
        (format!("Chance(0.5, {list})"), 0.05, 10.0),
        (format!("Repeat(2, {list})"), 0.19, 10.0),
        (lucky, 0.1, 4.0),
    ] {
        let solutions = solve(&table(&node), chance);
        assert_eq!((solutions.len(), solutions[0].index), (1, 1));
        assert_near(solutions[0].weight.unwrap(), weight, 1e-9 * weight);
    }
}

#[test]
fn the_entry_nearest_the_drop_is_solved_in_whichever_table_holds_it() {
    let tables = read(
        r#"(version: 1, loot: {
        "t": OneOf([(weight: 3, drop: Nothing), (weight: 1, drop: Table("gems"))]),
        "gems": OneOf([
            (weight: 1, when: Flag("off"), drop: Item("x")),
            (weight: 1, drop: Item("x")),
            (weight: 4, drop: Item("y")),
        ]),
    })"#,
    );
    let [only] = &solve(&tables, 0.125)[..] else {
        panic!("one entry has a say");
    };
    assert_eq!(
        (only.table.as_str(), only.index, only.weight),
        ("gems", 1, Some(4.0))
    );
}

#[test]
fn a_chance_that_no_weight_gives_has_none() {
    let list = r#"OneOf([(weight: 9, drop: Item("y")), (weight: 1, drop: Item("x"))])"#;
    for (node, chance) in [
        (format!("Chance(0.1, {list})"), 0.2),
        (format!("Repeat(5, {list})"), 1.0),
        (format!(r#"All([Chance(0.5, Item("x")), {list}])"#), 0.4),
        (r#"OneOf([(weight: 1, drop: Item("x"))])"#.to_owned(), 0.5),
    ] {
        assert_eq!(solve(&table(&node), chance)[0].weight, None, "{node}");
    }
    assert_eq!(solve(&table(r#"Chance(0.1, Item("x"))"#), 0.2), []);
}

fn diff(old: &str, new: &str) -> Diff {
    let set = |gems| {
        read(&format!(
            r#"(version: 1, loot: {{"gems": {gems}, "boss": Repeat(2, Table("gems")), "rat": Item("tail")}})"#
        ))
    };
    (set(old).diff(&set(new), &Context::new(), &Progress::new())).unwrap()
}

#[test]
fn a_diff_reaches_the_tables_that_refer_to_the_edit_and_puts_the_largest_first() {
    let diff = diff(
        r#"OneOf([(weight: 9, drop: Item("quartz")), (weight: 1, drop: Item("ruby"))])"#,
        r#"OneOf([(weight: 8, drop: Item("quartz")), (weight: 2, drop: Item("ruby"))])"#,
    );
    let rows = diff.changes.iter().map(|it| (it.table.as_str(), it.of));
    let [ruby, quartz] = ["ruby", "quartz"].map(|id| ChangeOf::Drop(item(id)));
    assert!(rows.eq([
        ("boss", ruby),
        ("gems", ruby),
        ("gems", quartz),
        ("boss", quartz)
    ]));
    assert_near(diff.changes[0].new.unwrap().chance, 0.36, 1e-12);
    assert!(diff.exceeds(0.99) && !diff.exceeds(1.0));
}

#[test]
fn an_edit_that_breaks_a_table_takes_its_drops_away() {
    let gems = |divisor| format!(r#"Chance("1 / {divisor}", Item("ruby"))"#);
    let diff = diff(&gems("(floor + 1)"), &gems("floor"));
    assert_eq!((diff.refused.len(), diff.changes.len()), (2, 2));
    assert!(diff.changes.iter().all(|it| it.new.is_none()) && diff.exceeds(0.99));
}

#[test]
fn an_observed_affix_has_the_intervals_of_a_drop_that_comes_with_it() {
    let tables = read(
        r#"(version: 1, gear: (slots: {"ring": ()}, rarities: {"magic": (affixes: 1)}, affixes: {"keen": (flat: 1)}),
            stats: {"keen": ()}, loot: {"t": Repeat(3, Chance(0.2, Gear()))})"#,
    );
    let context = Context::new();
    let sample = (tables.loot()).simulate("t", &context, 1, 2_000, &Progress::new());
    let sample = sample.unwrap();
    let intervals = sample.affixes[0].intervals;
    assert_eq!(intervals, sample.drops[0].intervals);
    assert!(intervals.is_some_and(|it| it.mean.high - it.mean.low < 0.1));
}

#[test]
fn an_edit_that_moves_no_odds_is_no_change() {
    let diff = diff(
        r#"OneOf([(weight: 1, drop: Item("a")), (weight: 2, drop: Item("b"))])"#,
        r#"OneOf([(weight: 0.2, drop: Item("b")), (weight: 0.1, drop: Item("a"))])"#,
    );
    assert!(diff.changes.is_empty() && !diff.exceeds(0.0));
    assert_eq!(diff.unmoved, ["gems"]);
}

#[test]
fn a_changed_guarantee_shows_though_the_first_roll_is_the_same() {
    let rule = |at| format!(r#"Pity(id: "p", rule: Hard(chance: 0, at: {at}), hit: Item("x"))"#);
    let diff = diff(&rule(10), &rule(12));
    assert!(diff.changes.is_empty() && diff.exceeds(0.19) && !diff.exceeds(0.2));
    assert_eq!(diff.pity[0].new.mean_tries, Some(12.0));
}

#[test]
fn a_gate_says_what_stands_in_the_way() {
    let condition = |node: &str| {
        let gates = table(node).loot().gates_of(item("x"), &Context::new());
        gates.first().map(|gate| gate.condition.clone())
    };
    for (node, words) in [
        (
            r#"If(Flag("a"), If(AtLeast("n", 2), Nothing, Item("x")))"#,
            Some("a and n <= 1"),
        ),
        (
            r#"All([If(Flag("a"), Item("x")), If(Flag("b"), Item("x"))])"#,
            Some("a; or b"),
        ),
        (
            r#"Chance((per: {"luck": 0.1}), Item("x"))"#,
            Some("0 + 0.1 x luck > 0"),
        ),
        (
            r#"Pity(id: "p", rule: Hard(chance: 0, at: 3), hit: Item("x"))"#,
            Some("pity p has built up"),
        ),
        (
            r#"If(AtMost("n", 1), Nothing, If(AtMost("n", 2), Item("x")))"#,
            Some("n = 2"),
        ),
        (r#"All([If(Flag("a"), Item("x")), Item("x")])"#, None),
        (
            r#"All([If(AtMost("n", 1), Item("x")), If(AtLeast("n", 2), Item("x"))])"#,
            None,
        ),
        (
            r#"With({"n": 3}, Repeat((per: {"n": 1}), Item("x")))"#,
            None,
        ),
    ] {
        assert_eq!(condition(node).as_deref(), words, "{node}");
    }
}
