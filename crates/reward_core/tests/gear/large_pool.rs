//! A pool of 1,000 affixes.

use reward_core::{
    Stream, Tables,
    loot::{Context, Roll},
};

use crate::{assert_near, at_level, odds, pieces, read};

/// Even affixes are prefixes and odd ones suffixes. The weights run from 1 to 10.
fn thousand_affixes(node: &str) -> Tables {
    let affix = |at: usize| {
        let kind = ["Prefix", "Suffix"][at % 2];
        format!(
            r#""a{at}": (kind: {kind}, flat: 1, weight: {})"#,
            at % 10 + 1
        )
    };
    let affixes = Vec::from_iter((0..1000).map(affix)).join(",");
    read(&format!(
        r#"gear: (slots: {{"ring": ()}}, affixes: {{{affixes}}}, rarities: {{
            "magic": (affixes: 2, prefixes: 1, suffixes: 1),
            "rare": (affixes: (min: 3, max: 6), prefixes: 3, suffixes: 3),
        }}), loot: {{"t": {node}}}"#
    ))
}

#[test]
fn with_one_prefix_and_one_suffix_each_affix_has_its_share_of_its_kind() {
    let odds = odds(&thousand_affixes(r#"Gear(rarity: "magic")"#), &at_level(1));
    assert!(odds.is_exact());
    assert_eq!(odds.affixes.len(), 1000);
    for row in odds.affixes {
        let at: usize = row.id.as_str()[1..].parse().unwrap();
        assert_near(
            row.chance,
            (at % 10 + 1) as f64 / [2500.0, 3000.0][at % 2],
            1e-15,
        );
    }
}

#[test]
fn the_chances_of_all_affixes_add_up_to_the_mean_count() {
    let odds = odds(&thousand_affixes(r#"Gear(rarity: "rare")"#), &at_level(1));
    assert_near(odds.affixes.iter().map(|it| it.chance).sum(), 4.5, 1e-11);
}

#[test]
fn a_large_pool_gives_its_few_open_affixes_by_weight_and_within_the_caps() {
    // A try finds an open affix once in a hundred, so about half of the draws come to a scan.
    let closed = (0..990).map(|at| format!(r#""a{at}": (flat: 1, item_level: 50)"#));
    let tables = read(&format!(
        r#"gear: (item_level: "ilvl", slots: {{"ring": ()}}, rarities: {{"magic": (affixes: 2, prefixes: 1)}},
            affixes: {{{}, "x": (kind: Prefix, flat: 1, weight: 6), "y": (kind: Prefix, flat: 1, weight: 2),
                "z": (flat: 1, weight: 2)}}),
        loot: {{"t": Gear()}}"#,
        Vec::from_iter(closed).join(",")
    ));
    let all = pieces(&tables, &at_level(1), 10_000);
    for (affix, chance) in [("x", 0.75), ("y", 0.25), ("z", 1.0)] {
        let count = all.iter().filter(|it| it.affix(affix).is_some()).count();
        assert_near(count as f64 / 10_000.0, chance, 0.018);
    }
}

#[test]
fn a_roll_that_would_weigh_a_large_pool_without_end_is_refused() {
    let tables = thousand_affixes(r#"Repeat(400000, Gear(slot: "ring", rarity: "magic"))"#);
    let rolled = (tables.loot()).roll("t", &Context::new(), &mut Stream::new(1), &mut Roll::new());
    assert!(rolled.is_err());
}
