//! Random trees of every node: computed odds against enumeration, and against real rolls.

use std::collections::BTreeMap;

use reward_core::{Progress, Subject, Vars, loot::Context};

use crate::{
    brute_force::{Name, enumerate},
    read,
    tree::Forest,
};

fn name(subject: Subject) -> Name {
    let id = subject.id.map(reward_core::Id::as_str);
    (subject.kind.name().replace('_', ""), id)
}

fn setting(seed: u64) -> (i64, bool, Vars) {
    let v = (seed % 3) as i64;
    let mage = seed % 5 < 2;
    let mut vars = Vars::new().with("v", v);
    vars.set_flag("mage", mage);
    (v, mage, vars)
}

#[test]
fn computed_odds_equal_an_enumeration_of_every_way() {
    compare_with_enumeration(Forest::grow);
}

#[test]
fn the_odds_of_trees_with_formulas_equal_an_enumeration_of_every_way() {
    compare_with_enumeration(Forest::grow_with_formulas);
}

fn compare_with_enumeration(grow: fn(u64) -> Forest) {
    let mut compared = 0;
    for seed in 0..1500 {
        let forest = grow(seed);
        let (v, mage, vars) = setting(seed);
        let Some(truths) = enumerate(&forest, v, mage) else {
            continue;
        };
        compared += 1;
        let tables = read(&forest.to_string());
        let context = Context::new().with_vars(&vars);
        let loot = tables.loot();
        let near = |what, got: f64, truth: f64| {
            assert!(
                (got - truth).abs() < 1e-9,
                "seed {seed}: {what} is {got}, not {truth}\n{forest}"
            );
        };
        let odds = loot.odds("t2", &context).unwrap();
        let mut names: Vec<_> = odds.drops.iter().map(|row| name(row.subject)).collect();
        names.sort();
        assert!(
            odds.is_exact() && truths.keys().eq(&names),
            "seed {seed}: {odds:?}\n{forest}"
        );
        for row in &odds.drops {
            let truth = &truths[&name(row.subject)];
            near("a chance", row.chance, truth.chance);
            near("a mean", row.mean, truth.mean);

            let sources = loot.sources_of(row.subject, &context);
            let source = sources.iter().find(|source| source.table == "t2").unwrap();
            near("a source's chance", source.odds.chance, truth.chance);

            let spread = loot.distribution("t2", row.subject, &context).unwrap();
            let totals: BTreeMap<_, _> = spread
                .totals
                .iter()
                .map(|it| (it.amount, it.chance))
                .collect();
            near("the sum of a distribution", totals.values().sum(), 1.0);
            assert!(
                totals
                    .keys()
                    .filter(|total| **total != 0)
                    .eq(truth.totals.keys())
            );
            for (total, chance) in &truth.totals {
                near("a total's chance", totals[total], *chance);
            }
        }
    }
    assert!(compared > 1200, "only {compared} trees were small enough");
}

#[test]
fn computed_odds_match_real_rolls() {
    compare_with_rolls(Forest::grow);
}

#[test]
fn the_odds_of_trees_with_formulas_match_real_rolls() {
    compare_with_rolls(Forest::grow_with_formulas);
}

fn compare_with_rolls(grow: fn(u64) -> Forest) {
    const ROLLS: f64 = 20_000.0;
    let mut rows = 0.0;
    let mut covered = 0.0;
    for seed in 0..400 {
        let forest = grow(seed);
        let (.., vars) = setting(seed);
        let tables = read(&forest.to_string());
        let context = Context::new().with_vars(&vars);
        let loot = tables.loot();
        let (Ok(odds), Ok(sample)) = (
            loot.odds("t2", &context),
            loot.simulate("t2", &context, seed, ROLLS as u64, &Progress::new()),
        ) else {
            panic!("seed {seed} is refused\n{forest}");
        };
        assert!(
            sample
                .drops
                .iter()
                .all(|seen| odds.of(seen.subject).is_some())
        );
        for row in odds.drops.iter().filter(|row| row.is_exact()) {
            let seen = sample.of(row.subject);
            let error = (row.chance * (1.0 - row.chance) / ROLLS).sqrt();
            let is_near = (seen.chance - row.chance).abs() <= 4.5 * error + 2.0 / ROLLS;
            assert!(is_near, "seed {seed}: {seen:?} against {row:?}\n{forest}");
            if (0.01..0.99).contains(&row.chance) {
                let intervals = seen.intervals.unwrap();
                let error = (intervals.mean.high - seen.mean) / 1.96;
                let is_near = (seen.mean - row.mean).abs() <= 4.5 * error;
                assert!(is_near, "seed {seed}: {seen:?} against {row:?}\n{forest}");
                rows += 2.0;
                covered += f64::from(u8::from(intervals.chance.contains(row.chance)));
                covered += f64::from(u8::from(intervals.mean.contains(row.mean)));
            }
        }
    }
    assert!(rows > 900.0, "{rows}");
    crate::assert_near(covered / rows, 0.95, 0.02);
}
