//! Characters that cannot be seen, or that look like others.

use reward_core::{Tables, loot::Context};

use crate::{
    assert_says, report,
    typed::{assert_mended, with_node, with_sections},
};

#[test]
fn a_character_from_a_web_page_or_a_terminal_is_named() {
    assert_mended(
        with_node,
        &[
            [
                "Chance(0.5,\u{2003}Exp(1))",
                "U+2003",
                "Chance(0.5, Exp(1))",
            ],
            [
                "Chance(0.5,\u{2009}Exp(1))",
                "U+2009",
                "Chance(0.5, Exp(1))",
            ],
            [
                "Cha\u{200b}nce(0.5, Exp(1))",
                "cannot be seen",
                "Chance(0.5, Exp(1))",
            ],
            ["\u{1b}[1;31mExp\u{1b}[0m(1)", "colour code", "Exp(1)"],
            [
                "Item(\"\u{1b}[31mgem\u{1b}[0m\")",
                "control character",
                r#"Item("gem")"#,
            ],
        ],
    );
    assert_mended(
        str::to_owned,
        &[[
            "```ron\n(version: 1)\n```",
            "code fence",
            "\n(version: 1)\n",
        ]],
    );
}

#[test]
fn an_id_that_only_looks_like_another_is_spelt_out() {
    let pair = |ids: &str| {
        let (defined, used) = ids.split_once('|').unwrap();
        with_sections(&format!(
            r#"loot: {{"{defined}": Exp(1), "t": Table("{used}")}}"#
        ))
    };
    assert_mended(
        pair,
        &[
            ["gems|gems\u{200b}", r"`gems\u{200b}`", "gems|gems"],
            ["café|cafe\u{301}", r"`cafe\u{301}`", "café|café"],
            ["각|\u{1100}\u{1161}\u{11a8}", r"\u{1100}", "각|각"],
        ],
    );
    let errors = Tables::from_ron(&pair("\u{feff}gems|gems")).unwrap_err();
    assert_says(
        &errors,
        &[r"did you mean `\u{feff}gems`?", "cannot be seen"],
    );

    // Without a catalogue nothing is unknown, and the game would never see its own id.
    assert_mended(
        with_node,
        &[
            ["Item(\"e\u{301}pe\u{301}e\")", "accent", r#"Item("épée")"#],
            ["Item(\"gem\u{200d}\")", "cannot be seen", r#"Item("gem")"#],
            [r#"Item("gem ")"#, "space", r#"Item("gem")"#],
            ["Item(\"iron\u{a0}bar\")", "no-break", r#"Item("iron bar")"#],
        ],
    );
}

#[test]
fn a_game_that_asks_for_the_id_as_it_looks_is_shown_the_difference() {
    let tables = Tables::from_ron(&with_sections("loot: {\"gems\u{200b}\": Exp(1)}")).unwrap();
    let refusal = tables
        .loot()
        .odds("gems", &Context::new())
        .unwrap_err()
        .to_string();
    assert!(
        refusal.contains(r"did you mean `gems\u{200b}`?"),
        "{refusal}"
    );
}

#[test]
fn joiners_and_marks_that_a_script_needs_get_no_warning() {
    let loaded = Tables::from_ron(&with_node(
        "All([Item(\"👨\u{200d}🎨\"), Item(\"می\u{200c}خ\"), Item(\"सोना\"), Item(\"iron bar\")])",
    ));
    assert!(report(&loaded).is_empty(), "{}", report(&loaded));
}

#[test]
fn a_hidden_character_that_is_written_as_an_escape_is_meant() {
    let loaded = Tables::from_ron(&with_node(r#"Item("gem\u{200b}")"#));
    assert!(report(&loaded).is_empty(), "{}", report(&loaded));
}
