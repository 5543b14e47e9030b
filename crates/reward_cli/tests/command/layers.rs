//! `--layer`, and includes on a real disk.

use crate::WorkFolder;

#[test]
fn every_command_that_reads_a_set_reads_its_layers() {
    let folder = WorkFolder::new();
    folder.write("bad.ron", "(\nloot: {\"t\": Table(\"nowhere\")})");
    let set = "loot/game.rewards.ron";
    for call in [
        "check SET",
        "list SET",
        "roll SET chest --seed 1",
        "odds SET chest",
        "until SET chest --of gold",
        "solve SET chest --of gold --chance 5%",
        "diff SET SET",
        "test SET expected.ron",
        "publish SET --out site",
        "simulate SET chest --seed 1 --count 1",
        "balance SET loot/balance.scenario.ron --runs 1 --seed 1",
    ] {
        folder.tells(
            &(call.replace("SET", set) + " --layer bad.ron"),
            1,
            "bad.ron:2:19",
        );
    }
}

#[test]
fn the_last_layer_lies_on_top() {
    let folder = WorkFolder::with_table(r#"Item("base")"#);
    folder.write("a.ron", r#"(loot: {"t": Item("first")})"#);
    folder.write("loot/b.csv", "table;id\r\nt;second\r\n");
    let roll = |layers: &str| folder.ok(&format!("roll t.rewards.ron t --seed 1 {layers}"));
    assert!(roll("--layer a.ron --layer loot/b.csv").contains("second"));
    assert!(roll("--layer loot/b.csv --layer a.ron").contains("first"));
}

#[test]
fn an_include_in_the_wrong_letter_case_is_shown_the_right_one() {
    let folder = WorkFolder::new();
    folder.write("loot/rats.ron", "()");
    folder.write(
        "t.rewards.ron",
        r#"(version: 1, include: ["Loot/Rats.ron"])"#,
    );
    // It is an error where the disk minds letter case, and a warning elsewhere.
    folder.tells(
        "check t.rewards.ron --deny-warnings",
        1,
        "did you mean `loot/rats.ron`?",
    );
}
