//! `odds`, `roll`, `simulate` and `balance`.

use serde_json::{Value, json};

use crate::WorkFolder;

const PITY: &str = r#"Pity(id: "p", rule: Hard(chance: 0, at: 3), hit: Item("x"))"#;

#[track_caller]
fn assert_near(got: &Value, expected: f64, within: f64) {
    assert!(
        (got.as_f64().unwrap() - expected).abs() <= within,
        "{got} is not {expected}"
    );
}

fn row<'a>(odds: &'a Value, id: &str) -> &'a Value {
    let mut rows = odds["drops"].as_array().unwrap().iter();
    rows.find(|row| row["id"] == id).unwrap()
}

#[test]
fn the_first_floor_has_the_odds_that_follow_from_its_rules() {
    let odds = WorkFolder::new().json("odds loot/game.rewards.ron floor --var floor=1");
    for (id, mean) in [
        ("shop", 3.45),
        ("health_pack", 4.2),
        ("chest", 1.2),
        ("healing_pool", 0.65),
    ] {
        assert_near(&row(&odds, id)["mean"], mean, 1e-12);
        assert_eq!(row(&odds, id)["exact"], true);
    }
    assert_near(&row(&odds, "chest")["chance"], 0.7648, 1e-12);
    assert!(!odds.to_string().contains("mimic"));
}

#[test]
fn json_has_one_sorted_row_for_each_kind_and_id() {
    let folder = WorkFolder::with_table(&format!(
        r#"All([Item("b"), Chance(0.5, Exp(1)), Chance(0.5, Exp(1)), Item("a"), {PITY},
            Pity(id: "q", rule: Even(rate: 0), hit: Nothing)])"#
    ));
    let odds = folder.json("odds t.rewards.ron t");
    let exp = json!({
        "kind": "exp", "chance": 0.75, "mean": 1.0, "exact": true,
        "rolls_for_50": 1, "rolls_for_90": 2, "rolls_for_99": 4,
    });
    let ids = odds["drops"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["id"].as_str());
    assert!(ids.eq([None, Some("a"), Some("b")]));
    assert_eq!((&odds["table"], &odds["drops"][0]), (&json!("t"), &exp));
    assert_eq!(
        odds["pity"],
        json!([{"id": "p", "mean_tries": 3.0}, {"id": "q", "mean_tries": null}])
    );
}

#[test]
fn an_estimate_says_that_it_is_one() {
    let folder = WorkFolder::with_table(
        r#"With({"v": (max: 999999999)}, If(AtLeast("v", 750000000), Item("x")))"#,
    );
    let odds = folder.json("odds t.rewards.ron t");
    assert_eq!(row(&odds, "x")["exact"], false);
    assert_near(&row(&odds, "x")["chance_interval"][0], 0.2473, 0.005);
    assert!(folder.ok("odds t.rewards.ron t").contains("~2"));
}

#[test]
fn of_lists_tables_best_first_and_totals_within_one() {
    let folder = WorkFolder::new();
    let sources = folder.json("odds loot/game.rewards.ron --of chest --var floor=1");
    let tables = sources["tables"].as_array().unwrap().iter();
    assert!(tables.map(|row| &row["table"]).eq(["floor", "floor_extra"]));
    let totals = folder.json("odds loot/game.rewards.ron floor --of chest --var floor=1");
    assert_near(
        &totals["drops"][0]["totals"][0]["chance"],
        1.0 - 0.7648,
        1e-12,
    );
    assert!(
        folder
            .ok("odds loot/game.rewards.ron --of deep_crown")
            .contains("No table")
    );
}

#[test]
fn roll_carries_pity_and_simulate_does_not() {
    let folder = WorkFolder::with_table(PITY);
    let rolls = folder.ok("roll t.rewards.ron t --seed 1 --count 4 --csv");
    assert_eq!(rolls, "roll,kind,id,amount\n1,,,\n2,,,\n3,item,x,1\n4,,,\n");
    assert_eq!(
        folder.json("simulate t.rewards.ron t --seed 1 --count 100")["drops"],
        json!([])
    );
}

#[test]
fn explaining_changes_no_drop_and_tells_what_was_left_out() {
    let folder = WorkFolder::new();
    let call = "roll loot/game.rewards.ron floor --seed 7 --count 20 --var floor=1";
    let plain = folder.json(call);
    let explained = folder.json(&format!("{call} --explain"));
    assert!((0..20).all(|at| plain["rolls"][at]["drops"] == explained["rolls"][at]["drops"]));
    assert_ne!(plain["rolls"][0], plain["rolls"][1]);
    assert!(
        folder
            .ok(&format!("{call} --explain"))
            .contains("left out mimic: needs floor >= 2")
    );
}

#[test]
fn simulate_puts_the_observed_beside_the_computed() {
    let sample = WorkFolder::new()
        .json("simulate loot/game.rewards.ron floor --seed 1 --count 100000 --var floor=1");
    let chest = row(&sample, "chest");
    assert_near(&chest["chance"], 0.7648, 1e-12);
    assert_near(&chest["observed"]["chance"], 0.7648, 0.005);
    assert_near(&chest["observed"]["mean"], 1.2, 0.01);
}

#[test]
fn threads_change_nothing_and_the_seed_does() {
    let folder = WorkFolder::new();
    for call in [
        "simulate loot/game.rewards.ron chest --count 50000 --var floor=2 --json",
        "balance loot/game.rewards.ron loot/balance.scenario.ron --runs 300 --json",
    ] {
        let print = |seed, threads| folder.ok(&format!("{call} --seed {seed} --threads {threads}"));
        let one = print(1, 1);
        assert_eq!((&one, &one), (&print(1, 2), &print(1, 7)));
        assert_ne!(one.replace("\"seed\": 1", "\"seed\": 2"), print(2, 2));
    }
}
