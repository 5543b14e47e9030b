//! What is exact, what is estimated, and what it costs.

use reward_core::{Refusal, Vars, loot::Context};

use crate::{assert_near, exact, item, list, odds, read, table};

/// A pity without memory, whose counter still takes every value.
fn plain_pity(id: &str, hit: &str) -> String {
    format!(r#"Pity(id: "{id}", rule: Hard(chance: 0.01, at: 1000), hit: {hit})"#)
}

#[test]
fn one_pity_under_100_repeats_and_two_under_30_are_exact() {
    let many = list(200, |n| format!(r#"(weight: 1, drop: Item("i{n}"))"#));
    let p = plain_pity("p", r#"Item("x")"#);
    let q = plain_pity("q", &format!("OneOf([{many}])"));
    let one = odds(&format!("Repeat(100, {p})"));
    assert_near(exact(&one, "x").chance, 1.0 - 0.99_f64.powi(100), 1e-12);
    let two = odds(&format!("Repeat(30, All([{p}, {q}]))"));
    assert_near(exact(&two, "x").chance, 1.0 - 0.99_f64.powi(30), 1e-12);
    assert_near(exact(&two, "i7").mean, 0.3 / 200.0, 1e-12);
}

#[test]
fn counters_that_nothing_reads_again_cost_nothing() {
    let all = list(100, |n| plain_pity(&format!("p{n}"), r#"Item("x")"#));
    assert_near(exact(&odds(&format!("All([{all}])")), "x").mean, 1.0, 1e-12);
}

#[test]
fn a_distinct_of_16_weights_or_of_many_equal_ones_is_exact() {
    let entries = list(16, |n| {
        format!(r#"(weight: {}, drop: Item("i{n}"))"#, n + 1)
    });
    let sixteen = odds(&format!("Distinct(8, [{entries}])"));
    assert!(sixteen.is_exact());
    assert_near(sixteen.drops.iter().map(|row| row.chance).sum(), 8.0, 1e-9);

    let entries = list(500, |n| format!(r#"(weight: 1, drop: Item("i{}"))"#, n / 2));
    let equal = odds(&format!("Distinct(100, [{entries}])"));
    assert_near(
        exact(&equal, "i7").chance,
        1.0 - 400.0 / 500.0 * 399.0 / 499.0,
        1e-12,
    );
}

#[test]
fn huge_amounts_are_exact() {
    let odds =
        odds(r#"All([Item("a", (mean: 1e12, spread: 0.1)), Item("b", (max: 1000000000000))])"#);
    assert_near(exact(&odds, "a").mean, 1e12, 1.0);
    assert_near(exact(&odds, "b").mean, 5e11, 1e-3);
}

#[test]
fn past_the_budget_only_the_rows_that_depend_on_the_state_are_estimates() {
    let entries = list(60, |n| format!(r#"(weight: 1, drop: Item("i{n}"))"#));
    let node = format!(
        r#"All([
            Chance(0.3, Item("sure")),
            Unique(All([
                Repeat(30, OneOf([{entries}])),
                Chance(1e-12, Item("rare")),
                If(Flag("off"), Item("never")),
            ])),
        ])"#
    );
    let estimate = odds(&node);
    assert_eq!(estimate, odds(&node));
    assert_eq!(exact(&estimate, "sure").chance, 0.3);
    assert_eq!(estimate.of(item("never")), None);
    let interval = |id: &str| estimate.of(item(id)).unwrap().intervals.unwrap().chance;
    assert!(interval("rare").contains(1e-12) && interval("rare").high < 3e-4);
    let covered = (0..60).filter(|n| interval(&format!("i{n}")).contains(0.5));
    assert!(covered.count() >= 53);
    assert_near(interval("i0").high - interval("i0").low, 0.014, 0.001);
}

#[test]
fn shared_tables_are_worked_out_once_however_many_paths_lead_to_them() {
    for bottom in [
        r#"Chance(0.01, Item("x"))"#.into(),
        plain_pity("p", r#"Item("x")"#),
    ] {
        let layers = list(100, |n| {
            let next = format!(r#"(weight: 1, drop: Table("t{}"))"#, n + 1);
            format!(r#""t{n}": OneOf([{next}, {next}])"#)
        });
        let tables = read(&format!(
            r#"(version: 1, loot: {{{layers}, "t100": {bottom}}})"#
        ));
        let odds = tables.loot().odds("t0", &Context::new()).unwrap();
        assert_near(exact(&odds, "x").chance, 0.01, 1e-15);
    }
}

#[test]
fn a_roll_that_would_be_refused_has_no_odds() {
    let tables = table(r#"Repeat((per: {"n": 1}), Repeat((per: {"n": 1}), Item("x")))"#);
    let odds = |n| {
        let vars = Vars::new().with("n", n);
        tables.loot().odds("t", &Context::new().with_vars(&vars))
    };
    assert_eq!(exact(&odds(900).unwrap(), "x").mean, 810_000.0);
    for n in [1100, i64::MAX] {
        assert_eq!(odds(n), Err(Refusal::RollTooLong("t".into())));
    }
}

#[test]
fn the_deepest_tables_fit_a_stack_of_one_mebibyte() {
    let wrappers = [
        ("All([", "])"),
        ("Repeat(1, ", ")"),
        ("Distinct(1, [(weight: 1, drop: ", ")])"),
        ("OneOf([(weight: 1, drop: ", ")])"),
        ("First(1, ", ")"),
        (r#"With({"v": 1}, "#, ")"),
        (r#"Pity(id: "p", rule: Even(rate: 1), hit: "#, ")"),
    ];
    let bottoms = [r#"Item("x")"#, r#"First(1, Item("x"))"#];
    for ((open, close), bottom) in wrappers.into_iter().flat_map(|it| bottoms.map(|b| (it, b))) {
        // Five tables of 49 wrappers and a reference each, and the bottom.
        let open = open.repeat(49);
        let close = close.repeat(49);
        let chain = list(5, |n| {
            format!(r#""t{n}": {open}Table("t{}"){close}"#, n + 1)
        });
        let tables = read(&format!(
            r#"(version: 1, loot: {{{chain}, "t5": {bottom}}})"#
        ));
        let ask = move || {
            let loot = tables.loot();
            let context = Context::new();
            assert_eq!(exact(&loot.odds("t0", &context).unwrap(), "x").chance, 1.0);
            assert!(loot.distribution("t0", item("x"), &context).unwrap().exact);
        };
        let thread = std::thread::Builder::new().stack_size(1 << 20).spawn(ask);
        thread.unwrap().join().unwrap();
    }
}
