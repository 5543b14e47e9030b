//! What a designer is told about a mistake.

use reward_plugin::{prelude::*, tables::Diagnostics};

/// The report on a file whose one table, on line 3, is this node.
fn report_on(node: &str) -> Diagnostics {
    let text = format!("(version: 1, items: {{\"sword\": ()}},\nloot: {{\"goblin\":\n{node}\n}})");
    let report = Tables::from_ron(&text).unwrap_err();
    println!("{report}\n");
    report
}

#[track_caller]
fn assert_told(node: &str, column: usize, words: &[&str]) {
    let report = report_on(node);
    let text = report.to_string();
    let place = format!("game.rewards.ron:3:{column}\n");
    assert!(
        text.contains(&place) && words.iter().all(|it| text.contains(it)),
        "{place}{words:?}\n{text}"
    );
    assert_eq!(report.iter().len(), 1, "{text}");
}

#[test]
fn a_report_has_the_cause_the_place_the_line_and_the_fix() {
    let expected = r#"error: unknown item `sowrd`
 --> game.rewards.ron:3:6
  |
3 | Item("sowrd")
  |      ^^^^^^^
  |
  = help: did you mean `sword`?"#;
    assert_eq!(report_on(r#"Item("sowrd")"#).to_string(), expected);
}

#[test]
fn a_chance_that_is_written_another_way_is_shown_how() {
    assert_told("Chance(10, Exp(1))", 8, &["`0.1`"]);
    assert_told("Chance(10%, Exp(1))", 8, &["`0.1`"]);
    assert_told("Chance(0.7%, Exp(1))", 8, &["`0.007`"]);
    assert_told("Chance(33.3, Exp(1))", 8, &["`0.333`"]);
    assert_told("Chance(0,5, Exp(1))", 8, &["`0.5`"]);
    assert_told("Exp(2..4)", 5, &["`(min: 2, max: 4)`"]);
    assert_told("Exp(2..=4)", 5, &["`(min: 2, max: 4)`"]);
}

#[test]
fn a_misspelt_or_wrongly_cased_word_gets_the_nearest_name() {
    assert_told(
        "OneOf([(wieght: 1, drop: Nothing)])",
        9,
        &["`wieght`", "did you mean `weight`?"],
    );
    assert_told("Exp((Min: 1))", 6, &["did you mean `min`?"]);
    assert_told(
        "oneof([(weight: 1, drop: Nothing)])",
        1,
        &["did you mean `OneOf`?"],
    );
    assert_told(
        "If(AtLest(\"a\", 1), Nothing)",
        4,
        &["did you mean `AtLeast`?"],
    );
    assert_told(r#"Item("Sword")"#, 6, &["did you mean `sword`?"]);
    assert_told("Item(sword)", 6, &["double quotes"]);
    assert_told("Item('sword')", 6, &["single quotes"]);
}

#[test]
fn a_number_that_cannot_be_is_an_error_at_its_place() {
    assert_told("OneOf([(weight: -1, drop: Exp(1))])", 17, &["negative"]);
    assert_told("OneOf([(weight: inf, drop: Exp(1))])", 17, &["finite"]);
    assert_told("OneOf([(weight: NaN, drop: Exp(1))])", 17, &["finite"]);
    assert_told("Exp((min: 5, max: 2))", 5, &["`min`", "`max`"]);
    assert_told("Exp(1.5)", 5, &["whole"]);
}

#[test]
fn a_slip_of_syntax_says_what_to_write() {
    assert_told("All([Exp(1) Exp(2)])", 13, &["add a `,`"]);
    assert_told("All(Exp(1), Exp(2))", 5, &["[first, second"]);
    assert_told("OneOf([(drop: Exp(1))])", 21, &["`weight` is missing"]);
    assert_told(r#"Currency("gold")"#, 16, &["amount"]);
    assert_told(r#"Item("sword)"#, 6, &["quote"]);
    assert_told("Exp(1) # a note", 8, &["`//`"]);
    assert_told("Exp((min = 1))", 10, &["`:`"]);
    assert_told("All([Exp(1))", 12, &["`]`"]);
}

#[test]
fn the_same_id_twice_shows_both_places() {
    let root =
        "(version: 1, include: [\"more.ron\"],\nloot: {\"rat\": Nothing}, levels: (costs: [1]))";
    for more in [
        "(\n\nloot: {\"rat\": Exp(1)})",
        "(\n\nlevels: (costs: [2]))",
    ] {
        let report = Tables::from_files(&[("game.rewards.ron", root), ("more.ron", more)])
            .unwrap_err()
            .to_string();
        println!("{report}\n");
        assert!(
            ["twice", "more.ron:3:", "game.rewards.ron:2:"]
                .iter()
                .all(|it| report.contains(it)),
            "{report}"
        );
    }
    assert_told(
        r#"Exp((per: {"luck": 1, "luck": 2}))"#,
        23,
        &["twice", ":3:12"],
    );
    assert_told(r#"Nothing, "goblin": Nothing"#, 10, &["twice", ":2:8"]);
}

#[test]
fn a_cycle_is_spelt_out() {
    assert_told(
        r#"Table("orc"), "orc": Table("goblin")"#,
        28,
        &["goblin -> orc -> goblin"],
    );
    let files = [
        ("a.ron", r#"(version: 1, include: ["b.ron"])"#),
        ("b.ron", r#"(include: ["a.ron"])"#),
    ];
    let report = Tables::from_files(&files).unwrap_err().to_string();
    assert!(
        report.contains("a.ron -> b.ron -> a.ron") && report.contains("b.ron:1:12"),
        "{report}"
    );
}

#[test]
fn five_mistakes_are_told_in_one_report_in_order() {
    let report = report_on(
        r#"All([Item("swrod"),
            Chance(25, Exp(1)),
            Table("gobiln"),
            OneOf([(weight: -2, drop: Nothing)]),
            Repaet(2, Exp(1))])"#,
    );
    let lines: Vec<_> = report
        .iter()
        .map(|it| it.place.as_ref().unwrap().line)
        .collect();
    assert_eq!(lines, [3, 4, 5, 6, 7]);
}

#[test]
fn a_misspelt_word_does_not_shift_the_mistakes_after_it() {
    let report = report_on(r#"All([Chanc(0.5, Exp(1)), Item("swrod")])"#);
    let second = report.iter().nth(1).unwrap().place.as_ref().unwrap();
    assert_eq!(
        (second.column, second.excerpt.contains("Chanc(")),
        (31, true)
    );
}

#[test]
fn long_lines_long_ids_and_long_lists_are_cut_short() {
    let padding = "Exp(1), ".repeat(10_000);
    let long_line = report_on(&format!(
        "All([{padding}Item(\"{}\"), {padding}])",
        "x".repeat(10_000)
    ))
    .to_string();
    assert!(
        long_line.contains(":3:80011") && long_line.len() < 600,
        "{long_line}"
    );

    let text = format!(
        "(version: 1, loot: {{\"a\": All([{}])}})",
        "Table(\"b\"),\n".repeat(500)
    );
    let many = Tables::from_ron(&text).unwrap_err();
    assert_eq!((many.iter().len(), many.omitted()), (50, 450));
    assert!(many.to_string().ends_with("and 450 more"));
}

#[test]
fn a_newer_or_missing_version_is_told_as_such() {
    let told = |text| Tables::from_ron(text).unwrap_err().to_string();
    assert!(told("(pets: Many, version: 2)").contains("format version 2"));
    assert!(told("(loot: {})").contains("add `version: 1,`"));
}

#[test]
fn a_supplied_variable_is_no_flag() {
    assert_told(
        r#"If(Flag("held:sword"), Exp(1))"#,
        9,
        &["reserved", r#"AtLeast("held:sword", 1)"#],
    );
}
