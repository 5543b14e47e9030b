//! Each loot node.

use std::collections::BTreeSet;

use reward_core::{
    Refusal, Reward, RewardKind, Stream, Vars,
    loot::{Context, Roll, trace::Exclusion},
};
use reward_plugin::prelude::*;

use crate::{
    game::{Game, tables},
    sample::{assert_share, moments, rolls, text, total},
};

fn many_with(node: &str, vars: &Vars, count: usize) -> Vec<Vec<Reward>> {
    rolls(
        &tables(&format!(r#"loot: {{"t": {node}, "sub": Item("s")}}"#)),
        "t",
        vars,
        count,
    )
}

fn many(node: &str) -> Vec<Vec<Reward>> {
    many_with(node, &Vars::new(), 60_000)
}

fn once_with(node: &str, vars: &Vars) -> Vec<String> {
    text(&many_with(node, vars, 1)[0])
}

fn once(node: &str) -> Vec<String> {
    once_with(node, &Vars::new())
}

#[test]
fn leaves_drop_in_written_order_with_their_amounts() {
    let drops = once(
        r#"All([Nothing, Item("a"), Item("b", 3), Building("c"), Custom("d", 2), Currency("gold", 4), Exp(5),
            Heal(6), HealPercent(20), Stat("e", -1), StatPercent("e", 15), Curio("f"), Table("sub"), Offer("sub")])"#,
    );
    let expected = "a, 3 x b, c, 2 x d, 4 gold, 5 exp, heal 6, heal 20%, -1 e, +15% e, f, s, an offer from sub";
    assert_eq!(drops.join(", "), expected);
}

#[test]
fn an_amount_of_zero_or_less_gives_no_drop_except_for_stats() {
    let node = r#"All([Item("a", (per: {"n": 1})), Stat("b", (per: {"n": 1}))])"#;
    assert!(once(node).is_empty());
    assert_eq!(once_with(node, &Vars::new().with("n", -2)), ["-2 b"]);
}

#[test]
fn a_range_includes_both_ends_and_per_is_rounded_down() {
    let all = many_with(
        r#"Item("a", (min: 2, max: 4, per: {"n": 0.5}))"#,
        &Vars::new().with("n", 3),
        60_000,
    );
    for amount in 3..=5 {
        assert_share(&all, 1.0 / 3.0, |drops| total(drops, "a") == amount);
    }
}

#[test]
fn a_normal_amount_has_its_mean_and_spread_and_keeps_within_its_bounds() {
    let amounts = |node| many(node).into_iter().map(|drops| total(&drops, "a"));
    let (mean, deviation) = moments(amounts(r#"Item("a", (mean: 100, spread: 0.1))"#));
    assert!(
        (mean - 100.0).abs() < 0.17 && (deviation - 10.004).abs() < 0.12,
        "{mean} {deviation}"
    );
    let seen: BTreeSet<_> =
        amounts(r#"Item("a", (mean: 10, spread: 1, min: 9, max: 11))"#).collect();
    assert!(seen.into_iter().eq(9..=11));
}

#[test]
fn of_weights_two_and_one_the_second_wins_a_third_of_the_time() {
    // The second list has a condition, and so takes the other of the two ways to draw.
    for when in ["", r#"when: Not(Flag("x")),"#] {
        let all = many(&format!(
            r#"OneOf([(weight: 2, drop: Item("a")), (weight: 1, {when} drop: Item("b"))])"#
        ));
        assert_share(&all, 1.0 / 3.0, |drops| total(drops, "b") == 1);
    }
}

#[test]
fn an_item_and_a_sub_table_in_one_list_give_exactly_one_of_them() {
    let all = many(r#"OneOf([(weight: 1, drop: Item("a")), (weight: 1, drop: Table("sub"))])"#);
    assert!(all.iter().all(|drops| drops.len() == 1));
    assert_share(&all, 0.5, |drops| total(drops, "s") == 1);
}

#[test]
fn per_adds_to_a_weight_and_a_list_with_nothing_eligible_gives_nothing() {
    let node = r#"OneOf([(weight: 1, per: {"luck": -1}, drop: Item("a")), (weight: 0, per: {"luck": 2}, when: Flag("f"), drop: Item("b"))])"#;
    assert_eq!(once(node), ["a"]);
    assert!(once_with(node, &Vars::new().with("luck", 1)).is_empty());
    assert_eq!(
        once_with(node, &Vars::new().with("luck", 1).with_flag("f")),
        ["b"]
    );
}

#[test]
fn distinct_picks_by_weight_and_rolls_in_written_order() {
    let entries = r#"[(weight: 1, drop: Item("a")), (weight: 1, drop: Item("b")), (weight: 2, drop: Item("c"))]"#;
    let all = many(&format!("Distinct(2, {entries})"));
    assert!(
        all.iter()
            .all(|drops| drops.len() == 2 && drops[0].id() < drops[1].id())
    );
    // Without c: a then b, or b then a, each 1/4 x 1/3.
    assert_share(&all, 1.0 / 6.0, |drops| total(drops, "c") == 0);
    assert_eq!(once(&format!("Distinct(9, {entries})")), ["a", "b", "c"]);
}

#[test]
fn a_gate_above_a_sure_drop_passes_its_share_and_the_odds_say_so() {
    let node = r#"Chance(0.1, Table("sub"))"#;
    assert_share(&many(node), 0.1, |drops| !drops.is_empty());
    let tables = tables(&format!(r#"loot: {{"t": {node}, "sub": Item("s")}}"#));
    let odds = tables.loot().odds("t", &Context::new()).unwrap();
    assert!((odds.drops[0].chance - 0.1).abs() < 1e-12);
}

#[test]
fn a_chance_with_variables_is_clamped() {
    let node = r#"Chance((base: 0.4, per: {"luck": 0.5}), Item("a"))"#;
    assert_share(
        &many_with(node, &Vars::new().with("luck", 2), 500),
        1.0,
        |drops| !drops.is_empty(),
    );
    assert_share(
        &many_with(node, &Vars::new().with("luck", -1), 500),
        0.0,
        |drops| !drops.is_empty(),
    );
}

#[test]
fn conditions_read_flags_and_variables_and_unset_ones_are_off_and_zero() {
    let node = r#"If(And([Or([Flag("a"), AtLeast("n", 2)]), Not(AtMost("n", -1))]), Item("yes"), Item("no"))"#;
    assert_eq!(once(node), ["no"]);
    assert_eq!(once_with(node, &Vars::new().with_flag("a")), ["yes"]);
    assert_eq!(once_with(node, &Vars::new().with("n", 2)), ["yes"]);
    assert_eq!(
        once_with(node, &Vars::new().with_flag("a").with("n", -1)),
        ["no"]
    );
}

#[test]
fn shuffle_gives_every_order_equally() {
    let all = many(r#"Shuffle(All([Item("a"), Item("b"), Item("c")]))"#);
    for order in ["abc", "acb", "bac", "bca", "cab", "cba"] {
        assert_share(&all, 1.0 / 6.0, |drops| text(drops).concat() == order);
    }
}

#[test]
fn with_sets_variables_for_its_node_alone() {
    let node = r#"All([With({"n": 5}, All([Exp((per: {"n": 1})), With({"n": 7}, Exp((per: {"n": 1})))])), Exp((per: {"n": 1}))])"#;
    assert_eq!(
        once_with(node, &Vars::new().with("n", 1)),
        ["5 exp", "7 exp", "1 exp"]
    );
}

#[test]
fn unique_rules_out_what_has_dropped_inside_it() {
    let pick = r#"OneOf([(weight: 99, drop: Item("a")), (weight: 1, drop: Item("b"))])"#;
    for drops in many_with(
        &format!(r#"All([Item("a"), Unique(Repeat(5, {pick}))])"#),
        &Vars::new(),
        200,
    ) {
        assert_eq!((total(&drops, "a"), total(&drops, "b")), (2, 1));
    }
}

#[test]
fn first_stops_the_node_and_keeps_a_random_few_of_a_shuffle() {
    let node = r#"All([First(2, Repeat(9, All([Item("a"), AddCounter("n", 1)]))), Exp((per: {"counter:n": 1}))])"#;
    assert_eq!(once(node), ["a", "a", "1 exp"]);
    let all = many(r#"First(1, Shuffle(All([Item("a"), Item("b"), Item("c")])))"#);
    assert_share(&all, 1.0 / 3.0, |drops| text(drops) == ["c"]);
}

#[test]
fn counters_change_at_once_and_last_from_roll_to_roll() {
    let mut game = Game::with_sections(
        r#"loot: {"add": All([AddCounter("n", 2), Exp((per: {"counter:n": 1}))]), "set": SetCounter("n", -1)}"#,
    );
    for table in ["add", "add", "set", "add"] {
        game.send(RollTable::new(table).granted_to(game.hero));
    }
    assert_eq!(text(&game.grants()), ["2 exp", "4 exp", "1 exp"]);
}

#[test]
fn an_early_pity_hit_restarts_the_counter() {
    let node = r#"Repeat(40000, Pity(id: "p", rule: Hard(chance: 0.3, at: 4), hit: Item("hit"), miss: Item("miss")))"#;
    let drops = once(node);
    let tries: Vec<_> = drops
        .split_inclusive(|drop| drop == "hit")
        .map(<[_]>::len)
        .collect();
    for (length, chance) in [(1, 0.3), (2, 0.21), (3, 0.147), (4, 0.343)] {
        assert_share(&tries, chance, |tries| *tries == length);
    }
}

#[test]
fn ramp_and_even_pity_follow_their_formulas() {
    let ramp = r#"Repeat(8, Pity(id: "p", rule: Ramp(chance: 0, after: 3, step: 1), hit: Item("x"), miss: Item("o")))"#;
    assert_eq!(once(ramp).concat(), "oooxooox");
    let even = once(
        r#"Repeat(60000, Pity(id: "p", rule: Even(rate: 0.25), hit: Item("x"), miss: Item("o")))"#,
    );
    assert_share(&even, 0.25, |drop| drop == "x");
    assert!(!even.concat().contains(&"o".repeat(12)));
}

#[test]
fn pity_is_kept_per_looter_and_only_the_profile_scope_outlives_the_run() {
    let pity = |id, scope| {
        format!(
            r#"Pity(id: "{id}", rule: Hard(chance: 0, at: 2), hit: Item("{id}"), scope: {scope})"#
        )
    };
    let mut game = Game::with_sections(&format!(
        r#"loot: {{"t": All([{}, {}])}}"#,
        pity("run", "Run"),
        pity("kept", "Profile")
    ));
    let other = game.spawn(Looter::default());
    game.send(RollTable::new("t").granted_to(game.hero));
    game.send(RollTable::new("t").granted_to(other));
    assert!(game.grants().is_empty());
    game.send(StartRun::new(8));
    game.send(RollTable::new("t").granted_to(game.hero));
    assert_eq!(text(&game.grants()), ["kept"]);
}

#[test]
fn a_limit_counts_the_draws_of_a_whole_run() {
    let mut game =
        Game::with_sections(r#"loot: {"t": OneOf([(weight: 1, limit: 2, drop: Item("a"))])}"#);
    let other = game.spawn(Looter::default());
    for looter in [game.hero, other, game.hero, other] {
        game.send(RollTable::new("t").granted_to(looter));
    }
    assert_eq!(game.grants().len(), 2);
    game.send(StartRun::new(8));
    game.send(RollTable::new("t").granted_to(other));
    assert_eq!(game.grants().len(), 1);
}

#[test]
fn variables_come_from_the_request_else_the_looter_else_the_run() {
    let mut game = Game::with_sections(r#"loot: {"t": Custom("n", (per: {"n": 1}))}"#);
    let roll = RollTable::new("t").granted_to(game.hero);
    game.send(SetVars::var("n", 2));
    game.send(roll.clone());
    game.send(SetVars::var("n", 3).for_looter(game.hero));
    game.send(roll.clone());
    game.send(roll.with_var("n", 4));
    assert_eq!(text(&game.grants()), ["2 x n", "3 x n", "4 x n"]);
}

#[test]
fn supplied_variables_are_read_once_as_the_roll_starts() {
    let per = r#"{"held:key": 1, "wallet:gold": 10, "stat:luck": 100, "looter:level": 1000, "monster:level": 10000}"#;
    let mut game = Game::with_sections(&format!(
        r#"loot: {{"t": All([Item("key"), Custom("n", (per: {per}))])}}"#
    ));
    for reward in [
        Reward::item("key", 2),
        Reward::currency("gold", 3),
        Reward::stat("luck", 4),
    ] {
        game.give(reward);
    }
    game.kill(Monster::new(5).with_loot("t"));
    assert_eq!(total(&game.grants(), "n"), 51_432);
}

#[test]
fn a_roll_that_a_variable_makes_too_long_is_refused_and_moves_no_counter() {
    let mut game =
        Game::with_sections(r#"loot: {"t": Repeat((per: {"n": 1}), AddCounter("c", 1))}"#);
    let before = game.state();
    game.send(
        RollTable::new("t")
            .granted_to(game.hero)
            .with_var("n", i64::MAX),
    );
    assert_eq!(game.refusals(), [Refusal::RollTooLong("t".into())]);
    assert_eq!(game.state(), before);
}

#[test]
fn a_trace_tells_each_choice_and_exclusion_and_changes_no_drop() {
    let tables = tables(
        r#"loot: {"t": OneOf([(weight: 3, drop: Exp(1)), (weight: 1, drop: Heal(1)), (weight: 5, when: Flag("f"), drop: Item("a"))])}"#,
    );
    let mut traced = Roll::traced();
    tables
        .loot()
        .roll("t", &Context::new(), &mut Stream::new(1), &mut traced)
        .unwrap();
    let step = &traced.trace().unwrap().steps()[1];
    let expected = if traced.drops()[0].kind() == RewardKind::Exp {
        0.75
    } else {
        0.25
    };
    assert_eq!(step.chance, Some(expected));
    assert_eq!(
        (&*step.left_out[0].entry, &step.left_out[0].reason),
        ("a", &Exclusion::Condition("f".into()))
    );

    let dungeon = Preset::Dungeon.tables();
    let mut plain = Roll::new();
    for (seed, table) in (0..600).zip(dungeon.loot().names().cycle()) {
        for roll in [&mut plain, &mut traced] {
            dungeon
                .loot()
                .roll(table, &Context::new(), &mut Stream::new(seed), roll)
                .unwrap();
        }
        assert_eq!(plain.drops(), traced.drops(), "{table}");
    }
}
