//! The odds of affixes, and the cost of reforging.

use super::WorkFolder;

fn abyss() -> WorkFolder {
    let folder = WorkFolder::new();
    folder.ok("init abyss --preset abyss");
    folder
}

#[test]
fn a_table_that_drops_gear_lists_its_affixes_and_what_reforging_for_each_costs() {
    let json =
        abyss().json("simulate abyss/game.rewards.ron legendary_weapon --seed 1 --count 50000");
    let atk = &json["affixes"][0];
    let near = |figure: &serde_json::Value, expected: f64, within: f64| {
        assert!(
            (figure.as_f64().unwrap() - expected).abs() < within,
            "{figure}"
        );
    };
    assert_eq!(atk["id"], "atk");
    near(&atk["chance"], 0.659220, 5e-7);
    near(&atk["observed"]["chance"], 0.659220, 0.009);
    near(&atk["reforge"][0]["mean_cost"], 350.0 / 0.659220, 0.01);
}

#[test]
fn affixes_are_in_every_format_and_only_where_gear_drops() {
    let folder = abyss();
    let odds = "odds abyss/game.rewards.ron";
    let json = folder.json(&format!("{odds} fine_armor"));
    assert_eq!(json["affixes"].as_array().unwrap().len(), 3);
    assert!(
        folder
            .json(&format!("{odds} training"))
            .get("affixes")
            .is_none()
    );
    assert!(
        folder
            .ok(&format!("{odds} fine_weapon"))
            .contains("abyss_coins")
    );
    let rolled = folder.json("roll abyss/game.rewards.ron fine_weapon --seed 1");
    assert!(rolled["rolls"][0]["drops"][0]["affixes"][0]["level"].is_u64());
    for call in [odds, "simulate --seed 1 --count 10 abyss/game.rewards.ron"] {
        let csv = folder.ok(&format!("{call} fine_weapon --csv"));
        let widths: Vec<_> = csv.lines().map(|line| line.split(',').count()).collect();
        assert!(csv.contains("affix,atk,0.272727"), "{csv}");
        assert_eq!(widths, [widths[0]; 7]);
    }
}

/// From item level 10, half of all rings have `life`, and one in four of those has its second tier.
fn rings() -> WorkFolder {
    let folder = WorkFolder::new();
    folder.write(
        "g.ron",
        r#"(
        version: 1,
        stats: {"life": (), "crit": (decimals: 1)},
        gear: (
            item_level: "ilvl",
            slots: {"ring": ()},
            bases: {"band": (slot: "ring", flat: {"crit": 0.5})},
            rarities: {"magic": (affixes: 1, reforge: 10)},
            affixes: {
                "life": (tiers: [(flat: 5, weight: 3), (flat: (min: 6, max: 9), item_level: 10)]),
                "keen": (percent: {"crit": 2.5}, item_level: 10),
            },
        ),
        loot: {"any": Gear(), "deep": With({"ilvl": 10}, Gear()), "boon": Stat("crit", (min: 0.9, max: 1))},
    )"#,
    );
    folder
}

/// The rows of `odds --of AFFIX`, each as its table, its tier and its chance in percent.
fn affix_rows(call: &str) -> Vec<String> {
    let json = rings().json(&format!("odds g.ron {call}"));
    let row = |row: &serde_json::Value| {
        let percent = row["chance"].as_f64().unwrap() * 100.0;
        format!(
            "{} {} {percent:.1}",
            row["table"].as_str().unwrap(),
            row["tier"]
        )
    };
    json["affixes"]
        .as_array()
        .unwrap()
        .iter()
        .map(row)
        .collect()
}

#[test]
fn the_odds_of_an_affix_are_told_by_tier_by_table_and_by_item_level() {
    assert_eq!(
        affix_rows("deep --of affix:life"),
        ["deep null 50.0", "deep 1 37.5", "deep 2 12.5"]
    );
    assert_eq!(
        affix_rows("--of affix:life"),
        ["any null 100.0", "deep null 50.0"]
    );
    assert_eq!(
        affix_rows("any --of keen --var ilvl=9..10"),
        ["any null 0.0", "any null 50.0"]
    );
    assert_eq!(affix_rows("deep --of keen --rolls 2"), ["deep null 75.0"]);
    assert!(
        rings()
            .ok("odds g.ron deep --of affix:life")
            .contains("6 to 9")
    );
}

#[test]
fn the_cost_of_reforging_is_for_the_item_level_that_the_table_drops() {
    for (table, cost) in [("any", 10.0), ("deep", 20.0)] {
        let json = rings().json(&format!("odds g.ron {table}"));
        let life = json["affixes"].as_array().unwrap().last().unwrap();
        assert!((life["reforge"][0]["mean_cost"].as_f64().unwrap() - cost).abs() < 1e-9);
    }
}

#[test]
fn fractions_are_printed_as_they_are_written() {
    let folder = rings();
    let ring = &folder.json("roll g.ron deep --seed 1")["rolls"][0]["drops"][0];
    assert_eq!(ring["implicits"][0]["flat"], 0.5);
    assert_eq!(ring["item_level"], 10);
    let totals = &folder.json("odds g.ron boon --of crit")["drops"][0]["totals"];
    assert_eq!(
        format!("{} {}", totals[0]["amount"], totals[1]["amount"]),
        "0.9 1"
    );
    let explained = folder.ok("roll g.ron boon --seed 1 --count 20 --explain");
    assert!(explained.contains("+0.9 crit") && explained.contains("(0.9 to 1) -> 0.9 (50%)"));
}
