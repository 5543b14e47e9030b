//! `forecast`: many rolls in a row, held against one roll of a table that repeats them.

use reward_core::{
    Progress, Tables, Vars,
    loot::{
        Context,
        odds::{Forecast, Goal, Unanswered},
    },
};

use crate::{assert_near, exact, item, list, read, table, tree::Forest, waits::BANNER};

fn forecast(tables: &Tables, rolls: u64) -> Result<Forecast, Unanswered> {
    (tables.loot()).forecast("t", rolls, &Context::new(), &Progress::new())
}

/// The odds of one roll of a `Repeat` are held against a brute-force walk in `property.rs`.
#[test]
fn three_rolls_of_a_random_table_give_what_a_repeat_of_it_does() {
    let progress = Progress::new();
    let mut carried = 0;
    for seed in 0..58 {
        let repeated = r#"loot: {"thrice": Repeat(3, Table("t2")), "#;
        let text = Forest::grow(seed)
            .to_string()
            .replacen("loot: {", repeated, 1);
        let tables = read(&text);
        let loot = tables.loot();
        let vars = Vars::new().with("v", (seed % 3) as i64);
        let context = Context::new().with_vars(&vars);
        let truths = loot.odds("thrice", &context).unwrap();
        let forecast = loot.forecast("t2", 3, &context, &progress).unwrap();
        if !truths.is_exact() || !forecast.odds.is_exact() {
            continue;
        }
        let near = |what, got: f64, truth: f64| {
            assert!(
                (got - truth).abs() < 1e-9,
                "{what} is {got}, not {truth}\n{text}"
            );
        };
        assert_eq!(forecast.odds.drops.len(), truths.drops.len(), "{text}");
        let once = loot.odds("t2", &context).unwrap();
        for (row, truth) in forecast.odds.drops.iter().zip(&truths.drops) {
            near("a chance", row.chance, truth.chance);
            near("a mean", row.mean, truth.mean);
            let if_independent = 1.0 - (1.0 - once.chance(row.subject)).powi(3);
            carried += u32::from((if_independent - truth.chance).abs() > 1e-6);
        }
        let Some(truth) = truths
            .drops
            .iter()
            .find(|row| row.subject.kind == item("").kind)
        else {
            continue;
        };
        let totals = loot
            .distribution("thrice", truth.subject, &context)
            .unwrap();
        let goal = Goal::any([truth.subject]).with_copies(2);
        let wait = loot.until("t2", &goal, &context, &progress).unwrap();
        if wait.is_exact() && totals.exact {
            near("a wait", wait.chance_within(3), totals.at_least(2));
        }
    }
    assert!(
        carried > 15,
        "only {carried} rows depended on earlier rolls"
    );
}

#[test]
fn the_wait_of_a_row_counts_pity() {
    let forecast = forecast(&table(BANNER), 1).unwrap();
    assert_near(exact(&forecast.odds, "featured").chance, 0.003, 1e-15);
    let wait = forecast.wait(item("featured"));
    assert_eq!(
        [0.5, 0.9, 0.99].map(|it| wait.rolls_for(it)),
        [80, 155, 161].map(Some)
    );
}

#[test]
fn a_billion_rolls_come_to_the_long_run_rate() {
    let odds = forecast(&table(BANNER), 1_000_000_000).unwrap().odds;
    assert_near(1e9 / exact(&odds, "featured").mean, 1.5 * 62.297, 0.001);

    let every_seventh = r#"Pity(id: "p", rule: Hard(chance: 0, at: 7), hit: Item("x"))"#;
    let odds = forecast(&table(every_seventh), 1_000_000_000).unwrap().odds;
    assert_eq!(exact(&odds, "x").mean, 142_857_142.0);
}

#[test]
fn rolls_without_state_are_in_closed_form() {
    let forecast = forecast(&table(r#"Chance(1e-6, Item("x", 3))"#), 1_000_000).unwrap();
    let row = exact(&forecast.odds, "x");
    assert_near(row.chance, 1.0 - (-1.0_f64).exp(), 1e-6);
    assert_near(row.mean, 3.0, 1e-12);
    assert_eq!(forecast.wait(item("x")).mean(), Some(1e6));
}

#[test]
fn what_only_pity_gives_is_a_later_drop() {
    let tables = table(r#"Pity(id: "p", rule: Hard(chance: 0, at: 3), hit: Item("x"))"#);
    let two = forecast(&tables, 2).unwrap();
    let later = two
        .later_drops()
        .map(|(subject, wait)| (subject, wait.most()));
    assert!(two.odds.drops.is_empty() && later.eq([(item("x"), Some(3))]));
    assert_eq!(forecast(&tables, 3).unwrap().odds.chance(item("x")), 1.0);
}

#[test]
fn too_many_states_are_estimated_as_far_as_that_reaches() {
    let entry = |at| format!(r#"(weight: 1, limit: 1, drop: Item("c{at}"))"#);
    let bag = format!("OneOf([{}])", list(40, entry));
    let tables = table(&format!(r#"All([Chance(0.5, Item("plain")), {bag}])"#));
    let odds = forecast(&tables, 10).unwrap().odds;
    assert_eq!(exact(&odds, "plain").mean, 5.0);
    let row = odds.of(item("c0")).unwrap();
    assert!(!row.is_exact());
    assert_near(row.chance, 0.25, 0.02);
    let too_many = forecast(&tables, 1_000_000_000);
    assert!(matches!(too_many, Err(Unanswered::TooManyRolls { .. })));
    assert!(matches!(
        forecast(&tables, 0),
        Err(Unanswered::OutOfRange { .. })
    ));
}

#[test]
fn the_totals_of_many_rolls_are_binomial() {
    let tables = table(r#"Chance(0.5, Item("x"))"#);
    let totals = (tables.loot()).distribution_over("t", item("x"), 4, &Context::new());
    let sixteenths = totals
        .unwrap()
        .totals
        .into_iter()
        .map(|it| it.chance * 16.0);
    assert!(sixteenths.eq([1.0, 4.0, 6.0, 4.0, 1.0]));
}

#[test]
fn a_roll_that_would_fail_refuses_only_a_question_that_reaches_it() {
    let tables = table(
        r#"All([AddCounter("kills", 1), Chance("0.1 / (11 - counter:kills)", Item("gem"))])"#,
    );
    let first = forecast(&tables, 1).unwrap();
    assert_near(exact(&first.odds, "gem").chance, 0.01, 1e-12);
    assert_eq!(first.wait(item("gem")).horizon(), Some(10));
    assert!(matches!(forecast(&tables, 11), Err(Unanswered::Refused(_))));
}

#[test]
fn a_wait_that_a_rare_refusal_cuts_short_tells_nothing_of_later_rolls() {
    let tables = table(
        r#"All([
            AddCounter("k", 1),
            Chance("0.1 / (1 - counter:bad) + counter:k / 1000000000", Item("gem")),
            Chance(0.001, AddCounter("bad", 1)),
        ])"#,
    );
    let wait = forecast(&tables, 1).unwrap().wait(item("gem"));
    let horizon = wait.horizon().unwrap();
    assert_eq!(wait.chance_within(1_000), wait.chance_within(horizon));
}
