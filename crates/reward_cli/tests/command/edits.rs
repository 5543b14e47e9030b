//! What guards a set in CI: `diff`, `test` and `check --deny-warnings`.

use serde_json::{Value, json};

use crate::WorkFolder;

fn set(gems: &str) -> String {
    format!(r#"(version: 1, loot: {{"gems": {gems}, "boss": Chance(0.5, Table("gems"))}})"#)
}

fn edited(old: &str, new: &str) -> WorkFolder {
    let folder = WorkFolder::new();
    folder.write("old.ron", set(old));
    folder.write("new.ron", set(new));
    folder
}

#[test]
fn diff_fails_only_past_its_limit() {
    let folder = edited(
        r#"Chance(0.5, Item("ruby"))"#,
        r#"Chance(0.525, Item("ruby"))"#,
    );
    let changes = &folder.json("diff old.ron new.ron")["changes"];
    assert_eq!(
        json!([changes[0]["table"], changes[1]["table"]]),
        json!(["gems", "boss"])
    );
    assert_eq!(
        changes[1]["old"],
        json!({"chance": 0.25, "mean": 0.25, "exact": true})
    );
    folder.ok("diff old.ron new.ron --fail-over 5%");
    let ran = folder.tells("diff old.ron new.ron --fail-over 4.9%", 1, "more than 4.9%");
    assert!(ran.out.contains("+5.0%"), "{}", ran.out);
    assert_eq!(
        folder.ok("diff old.ron old.ron --fail-over 0"),
        "No odds moved.\n"
    );
}

#[test]
fn a_drop_that_comes_or_goes_has_null_on_one_side() {
    let folder = edited(r#"Item("ruby")"#, r#"Item("a|*b*<i>")"#);
    let changes = &folder.json("diff old.ron new.ron")["changes"];
    assert!(changes[0]["old"].is_null() && changes[0]["new"]["chance"] == 1.0);
    assert!(changes[3]["new"].is_null() && changes[3]["id"] == "ruby");
    folder.tells("diff old.ron new.ron --fail-over 1000%", 1, "moved");
    let markdown = folder.ok("diff old.ron new.ron --markdown");
    assert!(
        markdown.contains(r"| gems | a\|\*b\*&lt;i&gt; | item | new |"),
        "{markdown}"
    );
}

#[test]
fn diff_sees_a_monsters_multiplier() {
    let folder = WorkFolder::new();
    folder.ok("init new");
    let kills = folder.read("new/kills.ron");
    folder.write("new/kills.ron", kills.replace("exp_mult: 4", "exp_mult: 5"));
    let csv = folder.ok("diff loot/game.rewards.ron new/game.rewards.ron --csv");
    assert!(
        csv.lines()
            .skip(1)
            .eq(["monsters.boss,exp,,1,1,4,5,0.25,true"]),
        "{csv}"
    );
}

fn expecting(lines: &[&str]) -> WorkFolder {
    let folder = WorkFolder::with_table(
        r#"All([Chance((base: 0.1, per: {"floor": 0.2}), Item("gem", 2)),
            Pity(id: "p", rule: Hard(chance: 0, at: 5), hit: Item("crown"))])"#,
    );
    folder.write(
        "e.ron",
        format!("(version: 1, expect: [\n{}\n])", lines.join(",\n")),
    );
    folder
}

#[test]
fn expectations_that_hold_pass() {
    let folder = expecting(&[
        r#"(table: "t", of: "gem", vars: {"floor": 1}, chance: (min: 0.3, max: 0.3), mean: 0.6)"#,
        r#"(table: "t", of: "crown", chance: 0, rolls_for_99: (max: 5))"#,
        r#"(table: "t", of: "crown", rolls: 10, mean: (min: 2))"#,
    ]);
    assert_eq!(
        folder.ok("test t.rewards.ron e.ron"),
        "3 of 3 expectations met\n"
    );
    assert_eq!(folder.json("test t.rewards.ron e.ron")["ok"], true);
}

#[test]
fn a_failure_shows_expected_and_got_at_its_line() {
    let folder = expecting(&[
        r#"(table: "t", of: "gem", chance: (max: 0.5))"#,
        r#"(table: "t", of: "gem", chance: (min: 0.01, max: 0.02))"#,
    ]);
    let ran = folder.tells(
        "test t.rewards.ron e.ron --json",
        1,
        "expected 0.01 to 0.02, got 0.1",
    );
    assert!(ran.err.contains("e.ron:3:") && !ran.err.contains("e.ron:2:"));
    let report: Value = serde_json::from_str(&ran.out).unwrap();
    let results = &report["results"];
    assert_eq!(
        json!([report["ok"], results[0]["ok"], results[1]["ok"]]),
        json!([false, true, false])
    );
}

#[test]
fn a_mistake_in_an_expectation_is_told_at_its_line() {
    for (line, status, words) in [
        (
            r#"(table: "tt", of: "gem", chance: 0.1)"#,
            1,
            "did you mean `t`?",
        ),
        (
            r#"(table: "t", of: "gme", chance: 0)"#,
            1,
            "did you mean `gem`?",
        ),
        (r#"(table: "t", of: "gem", chanse: 0.1)"#, 1, "`chance`"),
        (r#"(table: "t", of: "gem")"#, 1, "expects nothing"),
        (r#"(table: "t", of: "gem", chance: ())"#, 1, "no end"),
        (
            r#"(table: "t", of: "gem", chance: (max: 10))"#,
            1,
            "write `0.1`",
        ),
        (
            r#"(table: "t", of: "gem", mean: (min: 2, max: 1))"#,
            1,
            "swap them",
        ),
        (
            r#"(table: "t", of: "gem", rolls: 0, mean: 1)"#,
            1,
            "`rolls` is 0",
        ),
        (
            r#"(table: "t", of: "gem", vars: {"flor": 1}, chance: 0.1)"#,
            0,
            "`floor`?",
        ),
    ] {
        let ran = expecting(&[line]).tells("test t.rewards.ron e.ron", status, words);
        assert!(ran.err.contains("e.ron:2:"), "{}", ran.err);
    }
}

#[test]
fn denied_warnings_fail_the_check() {
    let folder = WorkFolder::with_table(r#"Chance(0, Item("x"))"#);
    folder.tells("check t.rewards.ron", 0, "never");
    let ran = folder.tells(
        "check t.rewards.ron --deny-warnings --json",
        1,
        "allows no warning",
    );
    assert!(ran.out.contains(r#""ok": false"#));
}
