//! `init`, `check`, and the exit status.

use reward_core::Preset;
use serde_json::Value;

use crate::WorkFolder;

#[test]
fn init_writes_each_preset_and_check_finds_it_fine() {
    let folder = WorkFolder::new();
    for preset in Preset::ALL {
        folder.ok(&format!("init sets/{preset} --preset {preset}"));
        for (name, text) in preset.files() {
            assert_eq!(folder.read(&format!("sets/{preset}/{name}")), *text);
        }
        let root = preset.files()[0].0;
        assert!(
            folder
                .ok(&format!("check sets/{preset}/{root}"))
                .contains("0 warnings")
        );
    }
}

#[test]
fn init_writes_nothing_if_one_file_is_in_the_way() {
    let folder = WorkFolder::new();
    folder.write("items.ron", "mine");
    folder.tells("init .", 1, "items.ron` exists already");
    assert_eq!(folder.read("items.ron"), "mine");
    assert!(!folder.0.path().join("game.rewards.ron").exists());
}

#[test]
fn check_reports_every_mistake_with_its_place_and_fix() {
    let folder = WorkFolder::with_table("All([\nChance(10, Nothing),\nTable(\"T\")])");
    let ran = folder.tells("check t.rewards.ron", 1, "t.rewards.ron:2:8");
    assert!(
        ran.out.is_empty()
            && ran.err.contains("write `0.1`")
            && ran.err.contains("did you mean `t`")
    );

    assert!(!ran.err.contains(":::"), "{}", ran.err);

    let report: Value =
        serde_json::from_str(&folder.run("check t.rewards.ron --json").out).unwrap();
    assert_eq!(
        (&report["ok"], &report["diagnostics"][1]["place"]["line"]),
        (&false.into(), &3.into())
    );
    let csv = folder.tells("check t.rewards.ron --csv", 1, "error").out;
    assert!(
        csv.lines()
            .nth(2)
            .unwrap()
            .starts_with("error,t.rewards.ron,3,7,"),
        "{csv}"
    );
}

fn warnings(node: &str) -> Vec<String> {
    let folder = WorkFolder::new();
    let items = r#"{"x": (tier: 2, tags: ["red"]), "y": (tier: 3, tags: ["blue"])}"#;
    folder.write(
        "t.rewards.ron",
        format!(r#"(version: 1, items: {items}, loot: {{"t": {node}}})"#),
    );
    let ran = folder.run("check t.rewards.ron --json");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let all = report["diagnostics"].as_array().unwrap().iter();
    all.map(|one| one["message"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn check_warns_of_what_can_never_drop() {
    for node in [
        r#"OneOf([(weight: 0, drop: Item("x")), (weight: 1, drop: Item("y"))])"#,
        r#"Find(tier: 1)"#,
        r#"Find(tags: ["red", "blue"])"#,
        r#"Find(min_affinity: 2)"#,
        r#"If(And([Flag("f"), Not(Flag("f"))]), Item("x"))"#,
        r#"If(AtMost("v", 2), Nothing, If(AtMost("v", 1), Item("x")))"#,
        r#"If(Flag("f"), OneOf([(weight: 1, when: Not(Flag("f")), drop: Item("x"))]))"#,
        r#"Pity(id: "p", rule: Ramp(chance: 0, after: 3, step: 0), hit: Item("x"))"#,
        r#"First(1, All([Item("x"), Item("y")]))"#,
    ] {
        assert!(
            matches!(&warnings(node)[..], [one] if one.contains("can never drop")),
            "{node}"
        );
    }
}

#[test]
fn check_does_not_warn_of_what_can_drop() {
    for node in [
        r#"Find(tier: 9, tags: ["red"])"#,
        r#"If(AtMost("v", 1), Nothing, If(AtMost("v", 2), Item("x")))"#,
        r#"If(AtMost("v", 0), With({"v": 1}, If(AtLeast("v", 1), Item("x"))))"#,
        r#"If(AtMost("counter:n", 0), All([AddCounter("n", 1), If(AtLeast("counter:n", 1), Item("x"))]))"#,
        r#"Pity(id: "p", rule: Hard(chance: 0, at: 3), hit: Item("x"))"#,
        r#"First(1, All([Chance(0.5, Item("x")), Item("y")]))"#,
    ] {
        assert_eq!(warnings(node), [""; 0], "{node}");
    }
}

#[test]
fn an_unknown_name_is_told_with_the_nearest() {
    let folder = WorkFolder::new();
    for call in [
        "odds",
        "roll --seed 1",
        "simulate --seed 1 --count 1",
        "odds --of gold",
    ] {
        let ran = folder.tells(
            &format!("{call} loot/game.rewards.ron chets --json"),
            1,
            "did you mean `chest`?",
        );
        assert_eq!(ran.out, "");
    }
    folder.tells("odds loot/game.rewards.ron --of firebal", 1, "`fireball`");
    folder.tells(
        "odds loot/game.rewards.ron floor --var flor=1",
        0,
        "`floor`?",
    );
    folder.tells(
        "odds loot/game.rewards.ron floor --var stats:luck=1",
        0,
        "no variable",
    );
    folder.tells(
        "odds loot/game.rewards.ron floor --flag kiten",
        0,
        "`kitten`?",
    );
    folder.ok("odds loot/game.rewards.ron floor --flag thief --flag DRAGON1 --var stat:luck=-1");
    folder.tells(
        "check missing.rewards.ron",
        1,
        "cannot read `missing.rewards.ron`",
    );
    folder.tells(
        "balance loot/game.rewards.ron none.ron --runs 1 --seed 1",
        1,
        "`none.ron`",
    );
}

#[test]
fn bad_usage_has_the_status_2() {
    let folder = WorkFolder::with_table("Nothing");
    for line in [
        "",
        "odds t.rewards.ron",
        "odds t.rewards.ron t --var floor",
        "odds t.rewards.ron t --var floor=1.5",
        "odds t.rewards.ron t --json --csv",
        "--json odds t.rewards.ron t --csv",
        "roll t.rewards.ron t",
        "simulate t.rewards.ron t --seed 1 --count 0",
        "simulate t.rewards.ron t --seed 1 --count 1 --threads 0",
        "init new --preset none",
    ] {
        assert_eq!(folder.tells(line, 2, "--help").out, "", "{line}");
    }
}
