//! Figures that others have published, or that follow from the rules by hand.

use reward_core::{
    Preset, RewardKind, Vars,
    loot::{Context, PityRule},
};

use crate::{assert_near, exact, odds};

fn pity(rule: &str) -> reward_core::loot::odds::PityOdds {
    odds(&format!(r#"Pity(id: "p", rule: {rule}, hit: Item("x"))"#)).pity[0]
}

#[test]
fn the_minecraft_armorers_chest_has_its_published_odds() {
    let odds = odds(
        r#"Repeat((min: 1, max: 5), OneOf([
            (weight: 4, drop: Item("bread", (min: 1, max: 4))),
            (weight: 2, drop: Item("iron", (min: 1, max: 3))),
            (weight: 1, drop: Item("emerald")),
            (weight: 1, drop: Item("helmet")),
        ]))"#,
    );
    for (id, percent, mean) in [
        ("bread", 80.6, 3.75),
        ("iron", 54.2, 1.5),
        ("emerald", 31.8, 0.375),
    ] {
        assert_near(exact(&odds, id).chance * 100.0, percent, 0.05);
        assert_near(exact(&odds, id).mean, mean, 1e-12);
    }
}

#[test]
fn genshins_five_star_takes_the_measured_number_of_tries() {
    let tries = pity("Ramp(chance: 0.006, after: 73, step: 0.06)").mean_tries;
    assert_near(tries.unwrap(), 62.297, 0.0005);
}

#[test]
fn dotas_even_chance_has_its_constant_and_its_rate() {
    let even = pity("Even(rate: 0.25)");
    assert!(matches!(even.rule, PityRule::Even { .. }));
    assert_near(even.next_chance, 0.084_744_091_852_317, 1e-14);
    assert_eq!(even.mean_tries, Some(4.0));
}

#[test]
fn mean_tries_hold_at_the_edges_of_each_rule() {
    let tries = |rule| pity(rule).mean_tries;
    assert_eq!(tries("Ramp(chance: 0, after: 5, step: 0)"), None);
    assert_eq!(tries("Even(rate: 0)"), None);
    assert_eq!(tries("Hard(chance: 0, at: 7)"), Some(7.0));
    assert_eq!(tries("Hard(chance: 1, at: 7)"), Some(1.0));
    assert_eq!(tries("Ramp(chance: 0, after: 5, step: 1)"), Some(6.0));
    assert_near(tries("Hard(chance: 0.5, at: 3)").unwrap(), 1.75, 1e-12);
    // A slight ramp from 0 takes sqrt(pi / 2 step) tries.
    let slight = tries("Ramp(chance: 0, after: 0, step: 1e-30)").unwrap();
    assert_near(slight / 1e15, std::f64::consts::FRAC_PI_2.sqrt(), 1e-6);
}

#[test]
fn hard_pity_within_one_roll_is_certain() {
    let odds =
        odds(r#"Repeat(10, Pity(id: "p", rule: Hard(chance: 0.05, at: 10), hit: Item("x")))"#);
    assert_eq!(exact(&odds, "x").chance, 1.0);
}

#[test]
fn a_normal_amount_that_reaches_below_one_may_give_nothing() {
    let row = exact(&odds(r#"Item("x", (mean: 1, spread: 1))"#), "x");
    assert_near(row.chance, 0.6915, 0.00005);
    assert_near(row.mean, 1.0733, 0.00005);
}

#[test]
fn a_gate_above_a_sure_drop_and_two_halves_have_their_plain_odds() {
    assert_eq!(exact(&odds(r#"Chance(0.1, Item("x"))"#), "x").chance, 0.1);
    let halves = odds(r#"All([Chance(0.5, Item("x")), Chance(0.5, Item("x"))])"#);
    assert_eq!(
        (exact(&halves, "x").chance, exact(&halves, "x").mean),
        (0.75, 1.0)
    );
}

#[test]
fn a_tiny_chance_keeps_its_digits_through_repeats() {
    let odds = odds(
        r#"Repeat(1000, OneOf([(weight: 1, drop: Item("x")), (weight: 1e18, drop: Nothing)]))"#,
    );
    assert_near(exact(&odds, "x").chance * 1e15, 1.0, 1e-9);
}

#[test]
fn the_dungeons_chests_and_shops_are_exact() {
    let tables = Preset::Dungeon.tables();
    let vars = Vars::new().with("floor", 1);
    let odds = |table| {
        tables
            .loot()
            .odds(table, &Context::new().with_vars(&vars))
            .unwrap()
    };
    assert!(tables.loot().names().all(|table| odds(table).is_exact()));
    let items = |table: &str| {
        let rows = odds(table.into()).drops.into_iter();
        rows.filter(|row| row.subject.kind == RewardKind::Item)
            .map(|row| row.mean)
            .sum()
    };
    assert_near(items("chest"), 1.0 + (0.13 + 2.0 * 0.02) * 0.55, 1e-12);
    assert_near(items("shops.shop.stock"), 3.0, 1e-12);
}
