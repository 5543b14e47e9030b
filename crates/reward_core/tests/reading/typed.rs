//! RON as people type it. Each slip reads as the clean file, or gets its cause and a fix that works.

use reward_core::{Tables, loot::Context};

use crate::{advice, assert_says, drops, layered, report};

pub fn with_sections(sections: &str) -> String {
    format!("(version: 1, {sections}\n)")
}

pub fn with_node(node: &str) -> String {
    with_sections(&format!("loot: {{\"t\": {node}\n}}"))
}

/// For each `[typed, cause, clean]`: the first message has the cause, and following the advice gives
/// the clean text, which loads without a warning.
#[track_caller]
pub fn assert_mended(file: fn(&str) -> String, cases: &[[&str; 3]]) {
    let failure =
        |[typed, cause, clean]: &[&str; 3]| match advice::follow(&[("t.ron", &file(typed))]) {
            Ok(mended) if mended.cause.contains(cause) && mended.text == file(clean) => None,
            Ok(mended) => Some(format!("{typed}: {}\n{}", mended.cause, mended.text)),
            Err(why) => Some(format!("{typed}: {why}")),
        };
    let failures: Vec<_> = cases.iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn a_number_with_commas_in_a_list_is_not_taken_for_several_in_silence() {
    assert_mended(
        with_sections,
        &[
            [
                "levels: (costs: [500, 1,200, 2,500])",
                "2 numbers",
                "levels: (costs: [500, 1200, 2500])",
            ],
            [
                "levels: (costs: [1,200,300, 5])",
                "3 numbers",
                "levels: (costs: [1200300, 5])",
            ],
            [
                "levels: (costs: [\n500,\n12,500,\n])",
                "2 numbers",
                "levels: (costs: [\n500,\n12500,\n])",
            ],
            [
                "levels: (costs: [1,200])",
                "2 numbers",
                "levels: (costs: [1200])",
            ],
            [
                "levels: (costs: [10,050])",
                "2 numbers",
                "levels: (costs: [10050])",
            ],
        ],
    );
    let gear = |levels: &str| {
        with_sections(&format!(
            r#"gear: (slots: {{"a": ()}}, rarities: {{"b": (levels: {levels})}})"#
        ))
    };
    assert_mended(gear, &[["[0,5, 1,5]", "2 numbers", "[0.5, 1.5]"]]);
}

#[test]
fn a_list_with_no_spaces_at_all_is_taken_at_its_word() {
    for costs in ["[100,200,300]", "[50,100]", "[1,2,3]", "[1, 200, 300]"] {
        let tables =
            Tables::from_ron(&with_sections(&format!("levels: (costs: {costs})"))).unwrap();
        assert!(tables.warnings().is_empty(), "{}", tables.warnings());
    }
}

#[test]
fn thousands_are_told_apart_from_decimals_in_any_notation() {
    assert_mended(
        with_node,
        &[
            [
                r#"Currency("gold", 1.000)"#,
                "read as 1",
                r#"Currency("gold", 1000)"#,
            ],
            [
                "Exp((min: 1, max: 20.000))",
                "read as 20",
                "Exp((min: 1, max: 20000))",
            ],
            ["Exp(1.500)", "whole", "Exp(1500)"],
            ["Exp(1,000)", "comma", "Exp(1000)"],
            ["Exp(1,000,000)", "comma", "Exp(1000000)"],
            ["Exp(1.000.000)", "thousands", "Exp(1000000)"],
            ["Exp(1 000)", "thousands", "Exp(1000)"],
            ["Exp(1'000)", "thousands", "Exp(1000)"],
            [
                "Exp((min: 1, max: 1,500))",
                "comma",
                "Exp((min: 1, max: 1500))",
            ],
            ["Chance(0,5, Exp(1))", "comma", "Chance(0.5, Exp(1))"],
            [
                "OneOf([(weight: 2,5, drop: Exp(1))])",
                "comma",
                "OneOf([(weight: 2.5, drop: Exp(1))])",
            ],
            [
                r#"Exp((min: 1, per: {"luck": 0,5}))"#,
                "comma",
                r#"Exp((min: 1, per: {"luck": 0.5}))"#,
            ],
        ],
    );
}

#[test]
fn a_supplied_variable_with_a_wrong_colon_is_not_left_at_0_in_silence() {
    let clean = r#"If(AtLeast("held:钥匙", 1), Exp(1))"#;
    assert_mended(
        with_node,
        &[
            [
                r#"If(AtLeast("held：钥匙", 1), Exp(1))"#,
                "full-width colon",
                clean,
            ],
            [r#"If(AtLeast("held: 钥匙", 1), Exp(1))"#, "space", clean],
            [
                r#"Exp((per: {"stat：luck": 1}))"#,
                "full-width colon",
                r#"Exp((per: {"stat:luck": 1}))"#,
            ],
        ],
    );
}

#[test]
fn a_formula_without_quotes_is_told_to_take_them() {
    assert_mended(
        with_node,
        &[
            [
                "Chance(1/128, Exp(1))",
                "formula",
                r#"Chance("1/128", Exp(1))"#,
            ],
            [
                "Chance(1 / 128, Exp(1))",
                "formula",
                r#"Chance("1 / 128", Exp(1))"#,
            ],
            [
                "Chance(5% + 1% * luck, Exp(1))",
                "formula",
                r#"Chance("5% + 1% * luck", Exp(1))"#,
            ],
            [
                "Chance(stat:luck / 100, Exp(1))",
                "formula",
                r#"Chance("stat:luck / 100", Exp(1))"#,
            ],
            ["Exp(1d4)", "formula", r#"Exp("1d4")"#],
            [
                r#"Item("a", 2d6 + floor)"#,
                "formula",
                r#"Item("a", "2d6 + floor")"#,
            ],
            ["Exp(floor)", "number", r#"Exp("floor")"#],
            [
                "Exp(max(1, floor / 2))",
                "formula",
                r#"Exp("max(1, floor / 2)")"#,
            ],
            [
                "Exp((1 + floor) * 2)",
                "formula",
                r#"Exp("(1 + floor) * 2")"#,
            ],
            [
                "Exp((min:1,max:2+floor))",
                "formula",
                r#"Exp((min:1,max:"2+floor"))"#,
            ],
            [
                "If(floor >= 2, Exp(1))",
                "formula",
                r#"If("floor >= 2", Exp(1))"#,
            ],
            [
                "OneOf([(weight: 1, when: floor == 2 and not night, drop: Exp(1))])",
                "formula",
                r#"OneOf([(weight: 1, when: "floor == 2 and not night", drop: Exp(1))])"#,
            ],
        ],
    );
}

#[test]
fn the_same_advice_works_for_a_number_that_is_fixed_when_the_tables_load() {
    let pity = |chance: &str| {
        with_node(&format!(
            r#"Pity(id: "p", rule: Hard(chance: {chance}, at: 9), hit: Exp(1))"#
        ))
    };
    assert_mended(
        pity,
        &[["1/20", "formula", r#""1/20""#], ["5%", "`%`", "0.05"]],
    );
}

#[test]
fn a_range_in_any_notation_is_shown_as_an_amount() {
    let clean = r#"Currency("gold", (min: 2, max: 5))"#;
    for range in [
        "2-5",
        "2 - 5",
        "2–5",
        "2~5",
        "2 to 5",
        "2..5",
        "2..=5",
        "2...5",
        "(2,5)",
        "(2, 5)",
        "[2, 5]",
        "2,5",
        "2, 5",
        "min: 2, max: 5",
        "{min: 2, max: 5}",
        r#"{"min": 2, "max": 5}"#,
        r#"("min": 2, "max": 5)"#,
        "Range(2, 5)",
        "Range(min: 2, max: 5)",
    ] {
        assert_mended(
            with_node,
            &[[&format!(r#"Currency("gold", {range})"#), "", clean]],
        );
    }
}

#[test]
fn values_without_their_names_are_given_them() {
    let entry = r#"OneOf([(weight: 9, drop: Item("a"))])"#;
    assert_mended(
        with_node,
        &[
            [r#"OneOf([(9, Item("a"))])"#, "names", entry],
            [r#"OneOf([(Item("a"), 9)])"#, "names", entry],
            [r#"OneOf([("a", 9)])"#, "names", entry],
            [
                r#"Pity(id: "p", rule: Hard(0.05, 20), hit: Exp(1))"#,
                "names",
                r#"Pity(id: "p", rule: Hard(chance: 0.05, at: 20), hit: Exp(1))"#,
            ],
        ],
    );
    assert_mended(
        with_sections,
        &[[
            "kills: (levels: [(1, 3)])",
            "names",
            "kills: (levels: [(exp: 1, gold: 3)])",
        ]],
    );
}

#[test]
fn a_guess_at_the_names_is_not_offered_if_it_would_fail() {
    let errors =
        Tables::from_ron(&with_sections(r#"items: {"sword": ("Sword", 15)}"#)).unwrap_err();
    assert_says(
        &errors,
        &["`field: value`", "the fields are: name, about, tier, price"],
    );
}

#[test]
fn names_that_a_node_does_not_take_are_told_to_go() {
    assert_mended(
        with_node,
        &[
            [
                "Chance(p: 0.25, Exp(1))",
                "no names",
                "Chance(0.25, Exp(1))",
            ],
            [
                "Chance(0.25, node: Exp(1))",
                "no names",
                "Chance(0.25, Exp(1))",
            ],
            [
                r#"Currency(id: "gold", amount: 5)"#,
                "no names",
                r#"Currency("gold", 5)"#,
            ],
            [r#"Currency("gold": 5)"#, "`:`", r#"Currency("gold", 5)"#],
            [
                "Repeat(min: 1, max: 3, Exp(1))",
                "brackets",
                "Repeat((min: 1, max: 3), Exp(1))",
            ],
        ],
    );
}

#[test]
fn a_percentage_in_any_notation_is_shown_as_a_chance() {
    assert_mended(
        with_node,
        &[
            ["Chance(25 %, Exp(1))", "`%`", "Chance(0.25, Exp(1))"],
            ["Chance(12,5 %, Exp(1))", "`%`", "Chance(0.125, Exp(1))"],
            ["Chance(25％, Exp(1))", "U+FF05", "Chance(0.25, Exp(1))"],
            ["Chance(25, Exp(1))", "0 to 1", "Chance(0.25, Exp(1))"],
        ],
    );
}

#[test]
fn another_languages_comment_is_named_whatever_it_says() {
    assert_mended(
        with_node,
        &[
            [
                "Exp(1) # don't touch",
                "no comment",
                "Exp(1) // don't touch",
            ],
            [
                "Exp(1) # “rare”; 5\" long",
                "no comment",
                "Exp(1) // “rare”; 5\" long",
            ],
            [
                "Exp(1) -- don't touch",
                "no comment",
                "Exp(1) // don't touch",
            ],
            [
                "Exp(1)\n; don't touch",
                "no comment",
                "Exp(1)\n// don't touch",
            ],
        ],
    );
    assert_mended(
        str::to_owned,
        &[[
            "# Bob's loot\n(version: 1)",
            "no comment",
            "// Bob's loot\n(version: 1)",
        ]],
    );
}

#[test]
fn every_spelling_that_ron_allows_reads_as_the_clean_file() {
    let read = |node| {
        let tables = Tables::from_ron(&with_node(node)).unwrap();
        assert!(tables.warnings().is_empty(), "{}", tables.warnings());
        let odds = tables.loot().odds("t", &Context::new()).unwrap();
        (drops(&tables), format!("{odds:?}"))
    };
    for [typed, clean] in [
        ["Exp(Amount(min: 2, max: 5))", "Exp((min: 2, max: 5))"],
        ["Chance(Chance(base: 0.5), Exp(1))", "Chance(0.5, Exp(1))"],
        [
            "All([Exp(0x10), Exp(0b11), Exp(0o17), Exp(0x1f32)])",
            "All([Exp(16), Exp(3), Exp(15), Exp(7986)])",
        ],
        [
            "All([Exp(1_000), Exp(5u8), Exp(+3), Exp(2f64)])",
            "All([Exp(1000), Exp(5), Exp(3), Exp(2)])",
        ],
        ["Chance(0.1f32, Exp(1))", "Chance(0.1, Exp(1))"],
        [r##"Item(r#"a"#, Some(2))"##, r#"Item("a", 2)"#],
    ] {
        assert_eq!(read(typed), read(clean), "{typed}");
    }
}

#[test]
fn quotes_that_are_needless_missing_or_wrong_are_put_right() {
    assert_mended(
        str::to_owned,
        &[[
            r#"("version": 1, "loot": {})"#,
            "no quotes",
            "(version: 1, loot: {})",
        ]],
    );
    assert_mended(
        with_sections,
        &[
            [
                r#"stats: {"crit": (kind: "Ratio")}"#,
                "found `\"Ratio\"`",
                r#"stats: {"crit": (kind: Ratio)}"#,
            ],
            [
                r#"stats: {"crit": (kind: "ratio")}"#,
                "found",
                r#"stats: {"crit": (kind: Ratio)}"#,
            ],
            [
                "items: {sword: (name: Long sword)}",
                "double quotes",
                r#"items: {"sword": (name: "Long sword")}"#,
            ],
            [
                r#"items: {"a": (kept: "true")}"#,
                "`true`",
                r#"items: {"a": (kept: true)}"#,
            ],
            [
                r#"items: {"a": (kept: True)}"#,
                "`true`",
                r#"items: {"a": (kept: true)}"#,
            ],
        ],
    );
    assert_mended(
        with_node,
        &[
            ["Item(iron-sword)", "double quotes", r#"Item("iron-sword")"#],
            ["Item('sword')", "single quotes", r#"Item("sword")"#],
            ["Item('a')", "double quotes", r#"Item("a")"#],
            ["Item(“sword”)", "U+201C", r#"Item("sword")"#],
        ],
    );
}

#[test]
fn a_value_that_lacks_what_stands_around_it_is_shown_with_it() {
    let entries = r#"OneOf([(weight: 1, drop: Item("a")), (weight: 1, drop: Item("b"))])"#;
    assert_mended(
        with_node,
        &[
            [
                r#"OneOf([Item("a"), Item("b")])"#,
                "needs a weight",
                entries,
            ],
            [r#"OneOf(["a", "b"])"#, "needs a weight", entries],
            [
                r#"Chance(0.5, "a")"#,
                "expected a node",
                r#"Chance(0.5, Item("a"))"#,
            ],
            [
                "[Exp(1), Heal(1)]",
                "expected a node",
                "All([Exp(1), Heal(1)])",
            ],
        ],
    );
}

#[test]
fn a_file_or_a_layer_with_any_one_character_changed_loads_or_names_a_place() {
    let sections = r#"classes: ["é"], levels: (costs: [1, 200], gives: All([Exp((min: 1, max: 2))])),
        loot: {"é": OneOf([(weight: 0.5, when: Flag("é"), drop: Item("é", 2))])},
        patch: {"levels.gives": [Add(Heal(1)), Remove("exp")]}"#;
    let chars: Vec<_> = sections.chars().collect();
    for at in 0..chars.len() {
        for new in [
            "", "\"", "'", ",", ":", "(", ")", "\\", "é", "-", "/", "%", "\u{1b}", "r#",
        ] {
            let text = String::from_iter(&chars[..at]) + new + &String::from_iter(&chars[at + 1..]);
            for loaded in [layered(&text, &[]), layered(sections, &[&text])] {
                let report = report(&loaded);
                assert!(
                    report.iter().all(|it| it.place.is_some()),
                    "{text}\n{report}"
                );
            }
        }
    }
}
