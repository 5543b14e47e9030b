//! What formulas come to, in rolls, odds and traces.

use reward_core::{
    Progress, Refusal, Stream, Subject, Vars,
    loot::{Context, Roll},
};

use crate::{assert_near, exact, item, list, odds, read, table};

const GOBLIN: &str = r#"All([
    Chance("1/128", Item("crown")),
    Chance("2.5% + 1% * looting", Item("skull"), Item("bone")),   // the third argument is for a miss
    Currency("gold", "2d6 + floor"),
    Item("arrow", (min: 0, max: "2 + looting")),
    OneOf([
        (weight: "luck - 20", when: "floor >= 2 and not night", drop: Item("ruby")),
        (weight: "pick(fortune, 5, 8, 12)", drop: Item("quartz")),
    ]),
])"#;

fn goblin_vars() -> Vars {
    let vars = Vars::new().with("looting", 3).with("floor", 2);
    vars.with("luck", 24).with("fortune", 7)
}

/// What a formula comes to as the amount of a stat, where `x` is 7, `zero` is 0 and `on` is on.
#[track_caller]
fn amount(formula: &str) -> i64 {
    let mut vars = Vars::new()
        .with("x", 7)
        .with("幸运", 2)
        .with("magic-find", 30);
    vars.set_flag("on", true);
    let tables = table(&format!(r#"Stat("s", "{formula}")"#));
    let drops = tables
        .loot()
        .fixed_drops("t", &Context::new().with_vars(&vars));
    drops
        .unwrap()
        .unwrap()
        .first()
        .map_or(0, reward_core::Reward::amount)
}

#[test]
fn the_goblin_has_the_odds_that_its_formulas_say() {
    let tables = table(GOBLIN);
    let mut vars = goblin_vars();
    let odds_with = |vars: &Vars| {
        tables
            .loot()
            .odds("t", &Context::new().with_vars(vars))
            .unwrap()
    };
    let odds = odds_with(&vars);
    assert_eq!(exact(&odds, "crown").chance, 1.0 / 128.0);
    assert_near(exact(&odds, "skull").chance, 0.055, 1e-15);
    assert_near(exact(&odds, "bone").chance, 0.945, 1e-15);
    assert_near(odds.of(Subject::currency("gold")).unwrap().mean, 9.0, 1e-13);
    assert_near(exact(&odds, "arrow").chance, 5.0 / 6.0, 1e-15);
    assert_near(exact(&odds, "arrow").mean, 2.5, 1e-15);
    assert_near(exact(&odds, "ruby").chance, 4.0 / 16.0, 1e-15);
    vars.set_flag("night", true);
    assert_eq!(odds_with(&vars).chance(item("quartz")), 1.0);
    let unlucky = goblin_vars().with("luck", 3);
    assert_eq!(odds_with(&unlucky).chance(item("quartz")), 1.0);

    let inputs = tables.loot().inputs("t").unwrap();
    assert_eq!(
        Vec::from_iter(inputs.variables),
        ["floor", "fortune", "looting", "luck"]
    );
    assert_eq!(Vec::from_iter(inputs.flags), ["night"]);
}

#[test]
fn arithmetic_and_functions_work_as_on_paper() {
    for (formula, expected) in [
        ("1 + 2 * x - 3", 12),
        ("(1 + 2) * -x", -21),
        ("x - 2 - 3", 2),
        ("x * 12 / 2 / 3", 14),
        ("x / 2", 3),
        ("-x / 2", -4),
        ("x * 1e3 * 1e-3 + .5 + 50 %", 8),
        ("0.29 * (93 + x)", 29),
        ("(999992 + x) / 1000000", 0),
        ("floor(0.29 * (93 + x)) + ceil(7% * (93 + x))", 36),
        ("round(x / 2) - round(-x / 2)", 8),
        ("min(x, 9, 3) + max(x, 1) + abs(-x)", 17),
        ("clamp(x, 1, 5) + clamp(x, 10, 20)", 15),
        ("sqrt(x * 7) + pow(2, x)", 135),
        (
            "pick(x, 1, 2) + pick(-x, 10, 20) + pick(x / 4, 100, 200, 300)",
            212,
        ),
        ("if(on and not off, 1, 2) + if(off or x != 7, 10, 20)", 21),
        ("if(on or off and off, 1, 2)", 1),
        ("if(zero > 0 and 1 / zero > 2, 1 / zero, 5)", 5),
        ("MAX(x, 1) + IF(NOT off AND on, 1, 0)", 8),
        ("floor(x) + floor + 幸运 + `magic-find`", 39),
        ("min(1 / zero, x)", 7),
    ] {
        assert_eq!(amount(formula), expected, "{formula}");
    }
}

#[test]
fn a_chance_is_clamped_and_a_percentage_is_its_decimal() {
    assert_eq!(
        exact(&odds(r#"Chance("2 + x", Item("a"))"#), "a").chance,
        1.0
    );
    let never = odds(r#"Chance("x - 1", Item("a"), Item("b"))"#);
    assert_eq!(
        (never.chance(item("a")), never.chance(item("b"))),
        (0.0, 1.0)
    );
    assert_eq!(exact(&odds(r#"Chance("7%", Item("a"))"#), "a").chance, 0.07);
    assert_eq!(
        exact(&odds(r#"Chance("1e-15", Item("a"))"#), "a").chance,
        1e-15
    );
}

#[test]
fn a_formula_of_numbers_rolls_as_its_number_does() {
    let with = |weight, chance, count| {
        table(&format!(
            r#"Repeat({count}, OneOf([(weight: {weight}, drop: Chance({chance}, Item("a"))),
                (weight: 1, drop: Item("b"))]))"#
        ))
    };
    let rolls = [
        with("3", "0.25", "50"),
        with(r#""6/2""#, r#""25%""#, r#""5 * 10""#),
    ]
    .map(|it| {
        let mut roll = Roll::new();
        (it.loot()
            .roll("t", &Context::new(), &mut Stream::new(1), &mut roll))
        .unwrap();
        roll.drops().to_vec()
    });
    assert_eq!(rolls[0], rolls[1]);
}

#[test]
fn dice_have_their_exact_distribution() {
    let totals = |formula: &str| {
        let tables = table(&format!(r#"Item("a", "{formula}")"#));
        let found = tables
            .loot()
            .distribution("t", item("a"), &Context::new())
            .unwrap();
        assert!(found.exact, "{formula}");
        found
    };
    for total in totals("2d6").totals {
        assert_near(
            total.chance,
            (6 - (total.amount - 7).abs()) as f64 / 36.0,
            1e-15,
        );
    }
    assert_near(totals("max(1d20, 1d20)").at_least(20), 39.0 / 400.0, 1e-15);
    let wide = totals("1d4 * 1000000000");
    assert_eq!(wide.totals.len(), 4);
    assert_eq!(wide.percentile(0.5), 2_000_000_000);
    let rarest = totals("100d100").totals[0];
    assert_eq!(rarest.amount, 100);
    assert_near(rarest.chance / 1e-200, 1.0, 1e-12);
}

#[test]
fn dice_too_many_to_count_are_estimated() {
    let odds = odds(r#"Item("a", "1000d1000000")"#);
    let row = odds.of(item("a")).unwrap();
    assert!(!row.is_exact());
    assert_near(row.mean / 500_000_500.0, 1.0, 0.005);
}

#[test]
fn a_counter_in_a_formula_is_followed_within_a_roll_and_over_many() {
    let once = r#"All([Chance("counter:n / 4", Item("a")), AddCounter("n", 1)])"#;
    let missed = 0.75 * 0.5;
    assert_near(
        exact(&odds(&format!("Repeat(3, {once})")), "a").chance,
        1.0 - missed,
        1e-15,
    );
    for node in [
        once,
        r#"All([If("counter:n * 2 == 4", Chance(0.625, Item("a"))), AddCounter("n", 1)])"#,
        r#"All([If("counter:n == 2", Chance(0.625, Item("a"))), AddCounter("n", "1d1")])"#,
        r#"All([Pity(id: "p", rule: Hard(chance: "counter:n / 4", at: 9), hit: Item("a")), AddCounter("n", 1)])"#,
    ] {
        let tables = table(node);
        let forecast = tables
            .loot()
            .forecast("t", 3, &Context::new(), &Progress::new());
        assert_near(
            exact(&forecast.unwrap().odds, "a").chance,
            1.0 - missed,
            1e-12,
        );
    }
}

#[test]
fn a_formula_that_comes_to_no_number_refuses_its_roll_and_its_odds_by_name() {
    for (node, formula) in [
        (r#"Item("a", "F")"#, "1 / x"),
        (r#"Item("a", "F")"#, "1d6 / x"),
        (r#"Item("a", (min: 1, max: "F"))"#, "sqrt(x - 1)"),
        (r#"Item("a", (mean: "F", spread: 0.1))"#, "pow(x, -1)"),
        (r#"Chance("F", Item("a"))"#, "min(x / x, 1)"),
        (r#"Chance("F", Item("a"))"#, "pick(x / x, 0, 1)"),
        (
            r#"OneOf([(weight: "F", drop: Item("a"))])"#,
            "1e308 * (x + 10)",
        ),
        (
            r#"OneOf([(weight: 1, when: "F", drop: Item("a"))])"#,
            "not 1 / x > 0",
        ),
        (r#"If("F", Item("a"), Item("a"))"#, "x / x == 1 or on"),
        (r#"All([With({"y": "F"}, Nothing), Item("a")])"#, "2 / x"),
        (r#"All([AddCounter("n", "F"), Item("a")])"#, "3 / x"),
        (
            r#"Pity(id: "p", rule: Hard(chance: "F", at: 5), hit: Item("a"))"#,
            "4 / x",
        ),
    ] {
        let node = node.replace("\"F\"", &format!("{formula:?}"));
        let tables = read(&format!(
            r#"(version: 1, loot: {{"inner": {node}, "t": All([Item("b"), Table("inner")]),
                "rare": Chance(1e-12, Table("inner")), "fine": Item("a")}})"#
        ));
        let loot = tables.loot();
        let context = Context::new();
        let mut roll = Roll::new();
        let refusals = [
            loot.roll("t", &context, &mut Stream::new(0), &mut roll)
                .err(),
            loot.odds("t", &context).err(),
            loot.odds("rare", &context).err(),
            loot.distribution("t", item("b"), &context).err(),
        ];
        for refusal in refusals {
            let expected = format!("in `inner`, the formula `{formula}` comes to no finite number");
            assert_eq!(refusal.map(|it| it.to_string()), Some(expected), "{node}");
        }
        assert!(roll.drops().is_empty());
        let sources = loot.sources_of(item("a"), &context);
        assert_eq!(Vec::from_iter(sources.iter().map(|it| it.table)), ["fine"]);
    }
}

#[test]
fn a_formula_that_no_roll_reaches_refuses_nothing() {
    let odds = odds(
        r#"All([If("x > 0", Item("a", "9 / x")), Chance("x", Item("a", "9 / x")),
        OneOf([(weight: "9 / x", when: "x > 0", drop: Item("a")), (weight: 1, drop: Item("b"))])])"#,
    );
    assert_eq!(exact(&odds, "b").chance, 1.0);
}

#[test]
fn a_count_is_not_judged_by_variables_of_zero() {
    let tables = table(r#"Repeat("pick(size, 5000000, 3)", Item("a"))"#);
    let small = Vars::new().with("size", 1);
    let odds = tables.loot().odds("t", &Context::new().with_vars(&small));
    assert_eq!(exact(&odds.unwrap(), "a").mean, 3.0);
    let too_long = Err(Refusal::RollTooLong("t".into()));
    assert_eq!(tables.loot().odds("t", &Context::new()), too_long);
}

#[test]
fn a_roll_whose_formulas_are_too_much_work_is_refused() {
    let dice = list(300, |_| "1000d6".into());
    let tables = table(&format!(r#"Repeat(1000, Item("a", "max({dice})"))"#));
    let mut roll = Roll::new();
    let rolled = tables
        .loot()
        .roll("t", &Context::new(), &mut Stream::new(0), &mut roll);
    assert!(
        rolled
            .unwrap_err()
            .to_string()
            .contains("50000000 steps in formulas")
    );
}

#[test]
fn a_trace_shows_each_formula_with_its_values_and_changes_no_drop() {
    let tables = table(GOBLIN);
    let vars = goblin_vars();
    let context = Context::new().with_vars(&vars);
    let [plain, traced] = [Roll::new(), Roll::traced()].map(|mut roll| {
        (tables
            .loot()
            .roll("t", &context, &mut Stream::new(3), &mut roll))
        .unwrap();
        roll
    });
    assert_eq!(plain.drops(), traced.drops());
    let gold = plain
        .drops()
        .iter()
        .find(|it| it.id().is_some_and(|id| id == "gold"));
    let gold = gold.unwrap().amount();
    let steps = traced.trace().unwrap().steps().iter();
    let shown: Vec<_> = (steps.flat_map(|step| {
        step.formulas
            .iter()
            .map(|it| format!("{}: {it}", step.node))
    }))
    .collect();
    assert_eq!(
        shown,
        [
            "chance 2.5% + 1% * looting: 2.5% + 1% * looting = 0.055 (looting = 3)",
            &format!(
                "currency gold (2d6 + floor): 2d6 + floor = {gold} (2d6 = {}, floor = 2)",
                gold - 2
            ),
            "item arrow (0 to 2 + looting): 2 + looting = 5 (looting = 3)",
            "one of 2: floor >= 2 and not night holds (floor = 2, night is off)",
            "one of 2: luck - 20 = 4 (luck = 24)",
            "one of 2: pick(fortune, 5, 8, 12) = 12 (fortune = 7)",
        ]
    );
}

#[test]
fn a_drop_that_a_formula_keeps_out_names_what_it_needs() {
    let tables = table(GOBLIN);
    let gates = tables.loot().gates_of(item("ruby"), &Context::new());
    assert_eq!(
        gates[0].condition,
        "floor >= 2 and not night and luck - 20 > 0"
    );
    let tables = table(r#"Chance("1 - x", Nothing, If("a * b > 3", Item("a")))"#);
    let gates = tables.loot().gates_of(item("a"), &Context::new());
    assert_eq!(gates[0].condition, "1 - x < 1 and (a * b > 3)");
}

#[test]
fn solving_gives_the_number_to_write_in_place_of_a_formula() {
    let tables = table(GOBLIN);
    let vars = goblin_vars();
    let context = Context::new().with_vars(&vars);
    let solved = tables
        .loot()
        .solve("t", item("ruby"), 0.5, &context, &Progress::new());
    let solution = &solved.unwrap()[0];
    assert_eq!((solution.written, solution.weight), (Some(4.0), Some(12.0)));

    let tables = table(
        r#"With({"lvl": 10}, OneOf([(weight: "lvl", drop: Item("ruby")), (weight: 90, drop: Item("q"))]))"#,
    );
    let solved = (tables.loot()).solve("t", item("ruby"), 0.5, &context, &Progress::new());
    let solution = &solved.unwrap()[0];
    assert_eq!((solution.written, solution.weight), (None, Some(90.0)));
}

#[test]
fn a_named_condition_may_hold_formulas_and_may_nest_deep() {
    let mixed = r#"If(And(["x < 1", Not("x < 0"), Not(Flag("f")) /* so */]) // yes
        , Item("a"))"#;
    assert_eq!(exact(&odds(mixed), "a").chance, 1.0);
    let deep = format!(
        r#"If({}Flag("f"){}, Item("a"))"#,
        "Not(".repeat(151),
        ")".repeat(151)
    );
    assert_eq!(exact(&odds(&deep), "a").chance, 1.0);
}
