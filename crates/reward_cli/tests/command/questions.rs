//! `odds` over many rolls, tables and values; `until`, `solve` and `list`.

use serde_json::{Value, json};

use crate::WorkFolder;

const BANNER: &str = r#"Pity(id: "five", rule: Ramp(chance: 0.006, after: 73, step: 0.06),
    hit: If(AtLeast("counter:lost", 1),
        All([Item("featured"), SetCounter("lost", 0)]),
        OneOf([
            (weight: 1, drop: Item("featured")),
            (weight: 1, drop: All([Item("standard"), SetCounter("lost", 1)])),
        ])))"#;

const GEMS: &str = r#"OneOf([
    (weight: 3, drop: Item("quartz")),
    (weight: 0, per: {"floor": 1}, when: Not(Flag("easy")), drop: Item("ruby")),
])"#;

fn rolls_needed(row: &Value) -> Value {
    json!([
        row["rolls_for_50"],
        row["rolls_for_90"],
        row["rolls_for_99"]
    ])
}

fn column(rows: &Value, field: &str) -> Value {
    let rows = rows.as_array().unwrap().iter();
    rows.map(|row| row[field].clone()).collect()
}

#[test]
fn every_command_counts_pity_in_the_rolls_needed() {
    let folder = WorkFolder::with_table(BANNER);
    for (call, row) in [
        ("odds t.rewards.ron t", "/drops/0"),
        ("odds t.rewards.ron t --rolls 10", "/drops/0"),
        ("odds t.rewards.ron --all", "/tables/0/drops/0"),
        ("odds t.rewards.ron --of featured", "/tables/0"),
        ("simulate t.rewards.ron t --seed 1 --count 9", "/drops/0"),
        ("until t.rewards.ron t --of featured", ""),
    ] {
        let answer = folder.json(call);
        assert_eq!(
            rolls_needed(answer.pointer(row).unwrap()),
            json!([80, 155, 161]),
            "{call}"
        );
        assert!(
            folder.ok(&format!("{call} --csv")).contains(",80,155,161"),
            "{call}"
        );
    }
    let wait = folder.json("until t.rewards.ron t --of featured");
    assert_eq!(json!([wait["most"], wait["exact"]]), json!([180, true]));
    let sure = folder.json("odds t.rewards.ron t --rolls 180");
    assert_eq!(sure["drops"][0]["chance"], 1.0);
}

#[test]
fn until_waits_for_any_or_all_or_copies() {
    let folder = WorkFolder::with_table(GEMS);
    let mean = |rest: &str| {
        let wait = folder.json(&format!("until t.rewards.ron t --var floor=3 {rest}"));
        wait["mean"].clone()
    };
    assert_eq!(mean("--of quartz,ruby"), 1.0);
    assert_eq!(mean("--of quartz,ruby --all"), 3.0);
    assert_eq!(mean("--of ruby --copies 4"), 8.0);
    assert_eq!(mean("--of ruby --flag easy"), Value::Null);
    let never = folder.ok("until t.rewards.ron t --of ruby");
    assert!(
        never.contains("Never.") && never.contains("floor > 0"),
        "{never}"
    );
}

#[test]
fn an_id_of_two_kinds_is_told_apart_by_a_prefix() {
    let folder = WorkFolder::with_table(r#"All([Item("a,b"), Chance(0.25, Currency("a,b", 1))])"#);
    assert_eq!(folder.json("until t.rewards.ron t --of a,b")["mean"], 1.0);
    assert_eq!(
        folder.json("until t.rewards.ron t --of currency:a,b")["mean"],
        4.0
    );
    folder.tells("until t.rewards.ron t --of a,b --all", 1, "`currency:a,b`");
}

#[test]
fn a_sweep_includes_both_ends() {
    let folder = WorkFolder::with_table(GEMS);
    let sweep = &folder.json("odds t.rewards.ron t --var floor=-1..1")["sweep"];
    assert_eq!(column(sweep, "value"), json!([-1, 0, 1]));
    assert_eq!(column(&sweep[0]["drops"], "chance"), json!([1.0]));
    assert_eq!(column(&sweep[2]["drops"], "chance"), json!([0.75, 0.25]));
    let csv = folder.ok("odds t.rewards.ron t --var floor=0..1 --of ruby --csv");
    assert!(csv.contains("\n0,item,ruby,0,") && csv.contains("\n1,item,ruby,0.25,"));
}

#[test]
fn all_gives_each_table_as_odds_does() {
    let folder = WorkFolder::new();
    let all = folder.json("odds loot/game.rewards.ron --all --var floor=1");
    let names = folder.json("list loot/game.rewards.ron")["tables"].clone();
    assert_eq!(column(&all["tables"], "table"), names);
    let floor = folder.json("odds loot/game.rewards.ron floor --var floor=1");
    assert!(all["tables"].as_array().unwrap().contains(&floor));
}

#[test]
fn a_kill_pays_its_level_times_its_multipliers_and_its_bonus() {
    let call = "odds loot/game.rewards.ron monsters.boss --var monster:level=5 --csv";
    let csv = WorkFolder::new().ok(call);
    // Level 5 pays 5 experience, which a boss multiplies by 4.
    assert!(
        csv.contains("\nexp,,1,20,true") && csv.contains("\ncurrency,keystone,1,1,"),
        "{csv}"
    );
}

#[test]
fn a_source_behind_a_condition_is_listed_with_it() {
    let folder = WorkFolder::new();
    let sources = folder.json("odds loot/game.rewards.ron --of mimic --var floor=1");
    assert_eq!(sources["tables"], json!([]));
    assert_eq!(
        column(&sources["conditional"], "table"),
        json!(["floor", "floor_extra"])
    );
    assert_eq!(sources["conditional"][0]["condition"], "floor >= 2");
    let open = folder.json("odds loot/game.rewards.ron --of mimic --var floor=2");
    assert_eq!(open["conditional"], json!([]));
    assert_eq!(open["tables"][0]["condition"], "floor >= 2");
}

#[test]
fn solve_gives_a_weight_or_the_reason_for_none() {
    let folder = WorkFolder::with_table(GEMS);
    let call = "solve t.rewards.ron t --of ruby --var floor=1 --chance";
    for chance in ["50%", "0.5", "1/2"] {
        assert_eq!(folder.json(&format!("{call} {chance}"))["weight"], 2.0);
    }
    let ran = folder.tells(
        &format!("{call} 10% --json"),
        1,
        "weight of 0 in `t` it is 25.00%",
    );
    assert!(ran.out.contains(r#""weight": null"#));
    folder.tells(&format!("{call} 50% --flag easy"), 1, "only if not easy");
}

#[test]
fn list_names_what_is_read_and_anything_else_gets_a_warning() {
    let folder = WorkFolder::with_table(&format!(
        r#"With({{"inner": 1}}, If(AtLeast("inner", 1), {GEMS}))"#
    ));
    let list = folder.json("list t.rewards.ron");
    assert_eq!(
        json!([list["tables"], list["variables"], list["flags"]]),
        json!([["t"], ["floor"], ["easy"]])
    );
    for (option, words) in [
        ("--var flor=1", "did you mean `floor`?"),
        ("--var flor=1..2", "did you mean `floor`?"),
        ("--flag eazy", "did you mean `easy`?"),
        ("--flag floor", "did you mean `--var floor=1`?"),
        ("--var inner=1", "read no variable `inner`"),
    ] {
        folder.tells(&format!("odds t.rewards.ron t {option}"), 0, words);
    }
}

#[test]
fn a_wrong_name_has_the_status_1_and_the_near_name() {
    let folder = WorkFolder::new();
    for (call, near) in [
        ("until FILE flor --of chest", "floor"),
        ("until FILE floor --of shop,chets", "chest"),
        ("solve FILE flor --of chest --chance 1%", "floor"),
        ("solve FILE floor --of chets --chance 1%", "chest"),
        ("odds FILE monsters.bos", "monsters.boss"),
        ("odds FILE flor --var floor=1..2", "floor"),
        ("publish FILE --out site --table flor", "floor"),
    ] {
        let call = call.replace("FILE", "loot/game.rewards.ron");
        assert_eq!(
            folder
                .tells(&call, 1, &format!("did you mean `{near}`?"))
                .out,
            ""
        );
    }
}

#[test]
fn a_wrong_range_or_number_has_the_status_2() {
    let folder = WorkFolder::with_table(GEMS);
    for (call, words) in [
        ("odds FILE t --var floor=5..1", "write `1..5`"),
        ("odds FILE t --var floor=1..", "each end"),
        (
            "odds FILE t --var floor=-9223372036854775808..9223372036854775807",
            "1,000 values",
        ),
        ("odds FILE t --var floor=1..2 --var luck=1..2", "only one"),
        ("odds FILE --all --var floor=1..2", "takes a range"),
        ("odds FILE t --all", "cannot be used with"),
        ("odds FILE t --rolls 0", "1,000,000,000"),
        (
            "odds FILE t --rolls 99999999999999999999999",
            "1,000,000,000",
        ),
        ("until FILE t --of ruby --copies 1000001", "1,000,000"),
        ("solve FILE t --of ruby --chance 2", "write `2%`"),
        ("solve FILE t --of ruby --chance 101%", "0% to 100%"),
        ("diff FILE FILE --fail-over NaN", "such as `2%`"),
    ] {
        folder.tells(&call.replace("FILE", "t.rewards.ron"), 2, words);
    }
}

#[test]
fn the_minimal_preset_is_one_file_whose_hints_run() {
    let folder = WorkFolder::new();
    assert_eq!(
        folder.json("init . --preset minimal")["files"]
            .as_array()
            .unwrap()
            .len(),
        1
    );
    folder.ok("check game.rewards.ron --deny-warnings");
    assert_eq!(
        folder.json("until game.rewards.ron goblin --of crown")["most"],
        150
    );
}

#[test]
fn completions_know_the_commands_and_their_options() {
    let folder = WorkFolder::new();
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = folder.ok(&format!("completions {shell}"));
        assert!(script.contains("until") && script.contains("fail-over"));
    }
}
