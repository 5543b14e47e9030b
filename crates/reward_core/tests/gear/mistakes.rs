//! Mistakes in the `gear` section.

use crate::{ARPG, assert_rejected};

#[test]
fn each_mistake_is_one_error_that_says_what_to_do() {
    let sections = format!(r#"{ARPG}, loot: {{"t": Gear(base: "band")}}"#);
    for (from, to, words) in [
        (
            r#"item_level: "ilvl","#,
            "",
            "write `item_level: \"monster:level\"`",
        ),
        (
            "(min: 5, max: 24)",
            "(min: 5, max: 4)",
            "`max` is 4, and must be from 5",
        ),
        (
            r#"slot: "ring""#,
            r#"slot: "rings""#,
            "did you mean `ring`?",
        ),
        (
            r#"not_tags: ["heavy"]"#,
            r#"not_tags: ["haevy"]"#,
            "did you mean `heavy`?",
        ),
        (
            r#"["sharp", "bear"]"#,
            r#"["sharp", "beer"]"#,
            "did you mean `bear`?",
        ),
        (
            r#"["sharp", "bear"]"#,
            r#"["bear", "bear"]"#,
            "affix `bear` is given twice",
        ),
        (
            r#"base: "axe", rarity"#,
            "rarity",
            "needs either `base` or `slot`",
        ),
        (
            r#"Prefix, title: "Icy""#,
            r#"Suffix, title: "Icy""#,
            "share a group, and differ in `kind`",
        ),
        (
            "{prefix} {base}",
            "{prefix} {item}",
            "the parts are `{rarity}`",
        ),
        (
            "{base} {suffix}",
            "{base} {suffix",
            "the parts are `{rarity}`",
        ),
        (
            r#"to: "magic""#,
            r#"from: "rare", to: "magic""#,
            "`to` names a lower rarity",
        ),
        (
            "weight: 60,",
            "weight: 60, prefixes: 1,",
            "this rarity has no `affixes`",
        ),
        (
            r#"rarity: "unique", item_level: 7"#,
            r#"rarity: "rare", item_level: 7"#,
            "has uniques, so it draws no `affixes`",
        ),
        (
            r#"tags: ["heavy"], percent"#,
            r#"tags: ["heavy"], from: "nope", percent"#,
            "unknown rarity `nope`",
        ),
        (
            r#"weight: 2, from: "rare""#,
            r#"weight: 2, not_tags: ["heavy"], from: "rare""#,
            "needs up to 4 affixes, and base `maul` has 3",
        ),
        (
            r#""gnasher":"#,
            r#""magic_axe":"#,
            "two kinds of piece would be called `magic_axe`",
        ),
        (
            "weight: 5, tiers",
            "flat: 1, tiers",
            "move the value into each tier",
        ),
        (
            "percent: (min: 40, max: 60),",
            "",
            "needs either `flat` or `percent` in each tier",
        ),
        (
            "percent: (min: 40, max: 60)",
            "percent: [40, 60]",
            "write each level as one of the affix's `tiers`",
        ),
        (
            r#"{"crit": 2.5}"#,
            r#"{"crit": 2.55}"#,
            "2.55 has 2 decimals, and `crit` has 1",
        ),
        (r#"{"find": 10}"#, r#"{"fnid": 10}"#, "did you mean `find`?"),
        (
            r#"Gear(base: "band")"#,
            r#"Gear(base: "band", rarity: "plain")"#,
            "no piece is all that this `Gear` asks for",
        ),
        (
            r#"Gear(base: "band")"#,
            r#"Gear(unique: "gnashr")"#,
            "did you mean `gnasher`?",
        ),
    ] {
        assert!(sections.contains(from), "{from}");
        assert_rejected(&sections.replacen(from, to, 1), words);
    }
}

#[test]
fn a_section_past_a_limit_is_refused_with_that_limit() {
    let list = |count, entry: fn(usize) -> String| Vec::from_iter((0..count).map(entry)).join(",");
    let section = |rest: String| {
        format!(
            r#"gear: (slots: {{"s": ()}}, rarities: {{"r": (affixes: 1), "q": (affixes: 1)}}, {rest})"#
        )
    };
    let affixes = list(10_001, |at| format!(r#""a{at}": (flat: 1)"#));
    assert_rejected(
        &section(format!("affixes: {{{affixes}}}")),
        "limit of 10000 affixes",
    );
    let tiers = list(101, |_| "(flat: 1)".into());
    assert_rejected(
        &section(format!(r#"affixes: {{"a": (tiers: [{tiers}])}}"#)),
        "limit of 100 tiers",
    );
    let bases = list(2_000, |at| {
        format!(r#""b{at}": (slot: "s", tags: ["t{at}"])"#)
    });
    let tags = list(2_000, |at| format!(r#""t{at}""#));
    let rest = format!(r#"bases: {{{bases}}}, affixes: {{"a": (flat: 1, tags: [{tags}])}}"#);
    assert_rejected(&section(rest), "limit of 4000 pools");
}
