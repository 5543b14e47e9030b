//! The questions beside a table's rows.

use reward_core::{Progress, loot::Context};

use crate::{assert_near, exact, item, list, odds, read, table};

#[test]
fn the_rolls_needed_are_the_fewest_that_reach_the_confidence() {
    let needed = |chance: f64| {
        let row = exact(&odds(&format!(r#"Chance({chance}, Item("x"))"#)), "x");
        [0.5, 0.9, 0.99, 1.0].map(|confidence| row.rolls_for(confidence))
    };
    assert_eq!(needed(0.01), [Some(69), Some(230), Some(459), None]);
    assert_eq!(needed(0.9), [Some(1), Some(1), Some(2), None]);
    assert_eq!(needed(1.0), [Some(1); 4]);
}

#[test]
fn two_dice_have_their_triangle() {
    let tables = table(r#"Repeat(2, Item("pips", (min: 1, max: 6)))"#);
    let dice = (tables
        .loot()
        .distribution("t", item("pips"), &Context::new()))
    .unwrap();
    assert!(dice.exact && dice.totals.iter().map(|total| total.amount).eq(2..=12));
    assert_near(dice.totals[5].chance, 6.0 / 36.0, 1e-15);
    assert_near(dice.at_least(11), 3.0 / 36.0, 1e-15);
    assert_eq!(
        [0.0, 0.5, 1.0].map(|share| dice.percentile(share)),
        [2, 7, 12]
    );
}

#[test]
fn a_distribution_too_wide_to_list_is_an_estimate() {
    let tables = table(r#"Item("x", (min: 1, max: 1000000000))"#);
    let wide = tables
        .loot()
        .distribution("t", item("x"), &Context::new())
        .unwrap();
    assert!(!wide.exact);
    assert_near(wide.at_least(750_000_000), 0.25, 0.005);
}

#[test]
fn the_sources_of_a_drop_come_best_first_among_ten_thousand_tables() {
    let tables = list(10_000, |n| match n % 3 {
        0 => format!(r#""t{n}": Item("y")"#),
        _ => format!(r#""t{n}": Chance({}, Table("gem"))"#, n as f64 / 10_000.0),
    });
    let tables = read(&format!(
        r#"(version: 1, loot: {{{tables}, "gem": Item("x"), "shut": If(Flag("f"), Item("x"))}})"#
    ));
    let sources = tables.loot().sources_of(item("x"), &Context::new());
    assert_eq!(sources.len(), 6667);
    let best = sources.iter().map(|it| (it.table.as_str(), it.odds.chance));
    assert!(
        best.take(3)
            .eq([("gem", 1.0), ("t9998", 0.9998), ("t9997", 0.9997)])
    );
    assert!(
        tables
            .loot()
            .sources_of(item("z"), &Context::new())
            .is_empty()
    );
}

#[test]
fn a_simulation_reports_its_progress_and_can_be_stopped() {
    let tables = table(r#"Item("x")"#);
    let progress = Progress::new();
    let simulate = |rolls| {
        (tables
            .loot()
            .simulate("t", &Context::new(), 1, rolls, &progress))
        .unwrap()
    };
    assert_eq!((simulate(5000).rolls, progress.fraction()), (5000, 1.0));
    std::thread::scope(|scope| {
        let endless = scope.spawn(|| simulate(u64::MAX));
        while progress.done() <= 5000 {
            std::thread::yield_now();
        }
        progress.cancel();
        let sample = endless.join().unwrap();
        assert_eq!(sample.rolls, progress.done());
        assert_eq!(sample.of(item("x")).chance, 1.0);
    });
}

#[test]
fn what_any_catalogue_lists_has_a_name_though_no_table_drops_it() {
    let tables = read(
        r#"(version: 1, items: {"a": ()}, customs: {"a": ()}, curios: {"a": ()}, currencies: {"a": ()}, stats: {"a": ()})"#,
    );
    assert_eq!(tables.drops_named("a").unwrap().len(), 5);
}

#[test]
fn a_gate_on_a_variable_that_is_set_from_another_says_so() {
    let gates = |value: &str| {
        let node = format!(r#"With({{"lvl": {value}}}, If(AtLeast("lvl", 10), Item("crown")))"#);
        let gates = table(&node).loot().gates(&Context::new());
        Vec::from_iter(gates.into_iter().map(|gate| gate.condition))
    };
    assert_eq!(gates(r#""floor * 2""#), ["lvl >= 10 (lvl = floor * 2)"]);
    assert!(gates("(min: 1, max: 20)").is_empty());

    let decided = r#"With({"floor": 2}, With({"bonus": 5, "lvl": "floor + bonus"},
        If(AtLeast("lvl", 10), Item("crown"))))"#;
    assert!(table(decided).loot().gates(&Context::new()).is_empty());
}

#[test]
fn all_ways_into_a_shared_table_count() {
    let tables = read(
        r#"(version: 1, loot: {
            "t": OneOf([
                (weight: 1, drop: Table("gems")),
                (weight: 1, drop: Chance(0.5, Table("middle"), Table("gems"))),
                (weight: 1, drop: All([Table("gems"), Table("middle")])),
                (weight: 1, drop: With({"rich": 1}, Table("gems"))),
            ]),
            "middle": Chance(0.5, Table("gems")),
            "gems": If(AtLeast("rich", 1), Item("ruby"), Chance(0.2, Item("ruby"))),
        })"#,
    );
    let ruby = exact(&tables.loot().odds("t", &Context::new()).unwrap(), "ruby");
    assert_near(ruby.chance, (0.2 + 0.15 + 0.28 + 1.0) / 4.0, 1e-12);
    assert_near(ruby.mean, (0.2 + 0.15 + 0.3 + 1.0) / 4.0, 1e-12);
}
