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
