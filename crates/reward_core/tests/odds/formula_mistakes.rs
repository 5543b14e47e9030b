//! A mistake in a formula is reported inside its quotes, with a fix.

use reward_core::{Tables, diagnostic::Diagnostic};

/// The only diagnostic of a set with these sections, and the text from its place on.
#[track_caller]
fn only_diagnostic(sections: &str) -> (Diagnostic, String) {
    let text = format!("(version: 1, {sections})");
    let report = match Tables::from_ron(&text) {
        Ok(tables) => tables.warnings().clone(),
        Err(report) => report,
    };
    let [diagnostic] = &Vec::from_iter(report.iter())[..] else {
        panic!("{report}\nin {text}");
    };
    let column = diagnostic.place.as_ref().unwrap().column;
    (
        (*diagnostic).clone(),
        text.chars().skip(column - 1).collect(),
    )
}

/// Checks that the diagnostic points at `at`, and has `words` in its message or its help.
#[track_caller]
fn assert_reported(sections: &str, at: &str, words: &str) {
    let (diagnostic, from_place) = only_diagnostic(sections);
    let said = format!(
        "{} {}",
        diagnostic.message,
        diagnostic.help.as_deref().unwrap_or_default()
    );
    assert!(
        from_place.starts_with(at) && said.contains(words),
        "{sections}\n{said}\nat {from_place}"
    );
}

fn loot(node: &str) -> String {
    format!(r#"loot: {{"t": {node}}}"#)
}

#[test]
fn a_mistake_in_an_amount_points_at_its_characters() {
    for (formula, at, words) in [
        ("", "\"", "a value is missing"),
        ("幸运 + * 2", "* 2", "a value is missing"),
        ("2 * (x + 1", "(x", "not closed"),
        ("x + 1)", ")\"", "closes nothing"),
        ("2 x", "x\"", "an operator is missing"),
        ("2x", "2x", "write `*` to multiply"),
        ("x + 0,5", ",5", "a decimal with a point"),
        ("min(x, 1,000)", ",000", "a comma inside"),
        ("flor(x)", "flor", "did you mean `floor`?"),
        ("clamp(x, 1)", "clamp", "clamp(x, low, high)"),
        ("clamp(x, 5, 1)", "clamp", "above the high end"),
        ("x ^ 2", "^", "pow(a, b)"),
        ("x % 2", "%", "x * 1%"),
        ("x × 2", "×", "write `*`"),
        ("x ＋ ２", "＋", "the plain `+`"),
        ("held：钥匙", "：", "the plain `:`"),
        ("=x", "=x", "leave it out"),
        ("`a b", "`a", "backtick"),
        ("1 + (x > 2)", "(x > 2)", "if((x > 2), 1, 0)"),
        ("1 + stats:luck", "stats:luck", "did you mean `stat:luck`?"),
        ("0d6", "0d6", "from 1 to 1000 dice"),
        ("5000d6", "5000d6", "from 1 to 1000 dice"),
        ("1 + d6", "d6", "write `1d6`"),
        ("1e999", "1e999", "too large"),
        ("1/0", "1/0", "no finite number"),
        ("7/2", "\"7/2", "3.5 is not a whole number"),
        ("1d4 - 9", "\"1d4", "negative"),
        ("2-5", "\"2-5", "(min: 2, max: 5)"),
        ("2 – 5", "\"2 ", "(min: 2, max: 5)"),
        ("2..5", "\"2..", "(min: 2, max: 5)"),
    ] {
        assert_reported(&loot(&format!(r#"Item("a", "{formula}")"#)), at, words);
    }
}

#[test]
fn a_mistake_in_a_condition_points_at_its_characters() {
    for (formula, at, words) in [
        ("x = 2", "= 2", "write `==`"),
        ("a && b", "&&", "write `and`"),
        ("!a", "!a", "write `not`"),
        ("1 < x < 5", "< 5", "write `and x` before it"),
        ("x + 1", "x + 1", "`x + 1 >= 1`"),
        ("a and held:key", "held:key", "`held:key >= 1`"),
        ("1d6 > 3", "1d6", "With({\"roll\": \"1d6\"}"),
        ("TRUE", "TRUE", "read as a name"),
        ("x > 5 and x < 2", "\"a\"", "can never drop"),
    ] {
        assert_reported(&loot(&format!(r#"If("{formula}", Item("a"))"#)), at, words);
    }
}

#[test]
fn a_formula_of_numbers_is_checked_as_its_number() {
    assert_reported(
        &loot(r#"Chance("150%", Item("a"))"#),
        "\"150",
        "from 0 to 1, not 1.5",
    );
    let report = Tables::from_ron(&loot(r#"Chance("150%", Item("a"))"#)).unwrap_err();
    assert!(!report.to_string().contains("0.015"), "{report}");
    assert_reported(
        &loot(r#"OneOf([(weight: "1 - 2", drop: Nothing)])"#),
        "\"1",
        "negative",
    );
    assert_reported(&loot(r#"Stat("a", "2-5")"#), "\"2-5", "(min: 2, max: 5)");
    assert_reported(
        &loot(r#"Item("a", (min: "1d4", max: 9))"#),
        "1d4",
        "whole amount",
    );
    assert_reported(
        r#"items: {"a": (max: "5 + floor")}"#,
        "floor",
        "cannot read `floor`",
    );
    assert_reported(
        &loot(r#"Item("a", (mean: 9, spread: 10))"#),
        "10",
        "write `\"10%\"`",
    );
}

#[test]
fn names_are_checked_against_the_catalogues() {
    let with = |node: &str| {
        format!(
            r#"variables: {{"luck": "", "magic-find": ""}}, flags: {{"night": ""}}, {}"#,
            loot(node)
        )
    };
    assert_reported(&with(r#"Exp("1 + lock")"#), "lock", "did you mean `luck`?");
    assert_reported(
        &with(r#"Exp("1 + magic-find")"#),
        "magic",
        "between backticks",
    );
    assert_reported(&with(r#"Exp("2 * night")"#), "night", "if(night, 1, 0)");
    assert_reported(&with(r#"If("luck", Exp(1))"#), "luck\"", "luck >= 1");
    assert_reported(
        &with(r#"If("not nigt", Exp(1))"#),
        "nigt",
        "did you mean `night`?",
    );
}

#[test]
fn a_formula_past_a_limit_is_refused_by_that_limit() {
    let nested = |open: &str, close: &str, depth| {
        loot(&format!(
            r#"Exp("{}x{}")"#,
            open.repeat(depth),
            close.repeat(depth)
        ))
    };
    for (open, close) in [("(", ")"), ("-", ""), ("abs(", ")")] {
        assert!(Tables::from_ron(&format!("(version: 1, {})", nested(open, close, 32))).is_ok());
        assert_reported(&nested(open, close, 33), "", "depth limit of 32");
    }
    assert!(Tables::from_ron(&format!("(version: 1, {})", nested("1+", "", 1999))).is_ok());
    assert_reported(&nested("1+", "", 2000), "\"1+", "limit of 4000 characters");
}
