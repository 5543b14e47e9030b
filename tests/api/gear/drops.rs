//! What the `Gear` node makes, its odds, and the checks on its section.

use std::collections::{BTreeMap, BTreeSet};

use reward_core::{Stream, loot::Roll};
use reward_plugin::{gear::Piece, odds::Odds, prelude::*, view::Context};

use crate::{
    diver::{assert_near, assert_rejected},
    game::tables,
};

const ROLLS: usize = 200_000;

/// Four standard errors of a share of the rolls, at worst.
const NOISE: f64 = 0.0045;

fn pieces(tables: &Tables, table: &str, rolls: usize) -> Vec<Piece> {
    let mut stream = Stream::new(1);
    let mut roll = Roll::new();
    let piece = |_| {
        tables
            .loot()
            .roll(table, &Context::new(), &mut stream, &mut roll)
            .unwrap();
        roll.drops()[0].piece().unwrap().clone()
    };
    (0..rolls).map(piece).collect()
}

fn share(pieces: &[Piece], test: impl Fn(&Piece) -> bool) -> f64 {
    pieces.iter().filter(|piece| test(piece)).count() as f64 / pieces.len() as f64
}

fn affix_chance(odds: &Odds, id: &str) -> f64 {
    odds.affixes
        .iter()
        .find(|row| row.id == id)
        .map_or(0.0, |row| row.chance)
}

#[test]
fn a_weapon_has_atk_at_the_published_odds_in_theory_in_drops_and_in_reforges() {
    let tables = Preset::Abyss.tables();
    let rules = tables.gear().unwrap();
    for (rarity, chance, price) in [
        ("fine", 0.272727, 100.0),
        ("rare", 0.311972, 160.0),
        ("epic", 0.496813, 240.0),
        ("legendary", 0.659220, 350.0),
    ] {
        let table = format!("{rarity}_weapon");
        let odds = tables.loot().odds(&table, &Context::new()).unwrap();
        assert!(odds.is_exact());
        assert_near(affix_chance(&odds, "atk"), chance, 5e-7);
        let rows = rules.affix_odds("weapon", rarity).unwrap();
        let row = rows.iter().find(|row| row.id == "atk").unwrap();
        assert_near(row.reforge_cost.unwrap(), price / chance, 0.01);

        let mut all = pieces(&tables, &table, ROLLS);
        let has_atk = |piece: &Piece| piece.affix("atk").is_some();
        assert_near(share(&all, has_atk), chance, NOISE);
        for at in 1..all.len() {
            all[at] = rules.preview_reforge(&all[at - 1]).unwrap().piece;
        }
        assert_near(share(&all, has_atk), chance, NOISE);
    }
}

#[test]
fn each_rarity_has_its_counts_and_only_its_slots_affixes_at_their_values() {
    let tables = Preset::Abyss.tables();
    let fine_weapon =
        "atk 3 6 9, break 2 4 6, coin_bonus 10 20 30, crit_chance 2 4 6, lifesteal 1 2 3";
    let weapon = fine_weapon.replace("lifesteal", "frost 8 14 20, lifesteal") + ", movespeed 3 6 9";
    let fine_armor = "armor 2 4 6, coin_bonus 10 20 30, max_hp 4 8 12";
    let armor = format!("{fine_armor}, movespeed 3 6 9");
    for (rarity, counts, pools) in [
        ("fine", 1..=1, [fine_weapon, fine_armor]),
        ("rare", 1..=2, [&weapon, &armor]),
        ("epic", 2..=3, [&weapon, &armor]),
        ("legendary", 3..=4, [&weapon, &armor]),
    ] {
        for (slot, pool) in ["weapon", "armor"].into_iter().zip(pools) {
            let all = pieces(&tables, &format!("{rarity}_{slot}"), 10_000);
            for count in counts.clone() {
                let even = 1.0 / counts.clone().count() as f64;
                assert_near(
                    share(&all, |piece| piece.affixes().len() == count),
                    even,
                    0.02,
                );
            }
            let mut values = BTreeMap::<_, BTreeSet<_>>::new();
            for affix in all.iter().flat_map(Piece::affixes) {
                values
                    .entry(affix.id)
                    .or_default()
                    .insert(affix.flat + affix.percent);
            }
            let spell = |(id, values): (Id, BTreeSet<i64>)| {
                values
                    .iter()
                    .fold(id.to_string(), |text, value| format!("{text} {value}"))
            };
            assert_eq!(
                values.into_iter().map(spell).collect::<Vec<_>>().join(", "),
                pool
            );
        }
    }
}

#[test]
fn one_common_piece_in_ten_borrows_a_fine_affix() {
    let tables = Preset::Abyss.tables();
    let odds = |rarity| tables.gear().unwrap().affix_odds("weapon", rarity).unwrap();
    assert_eq!(odds("common").len(), 5);
    for (common, fine) in odds("common").iter().zip(odds("fine")) {
        assert_near(common.chance, fine.chance / 10.0, 1e-12);
    }
}

const GROUPED: &str = r#"
    gear: (
        slots: {"ring": (), "boot": (weight: 3)},
        rarities: {"plain": (name: "Plain", weight: 4), "magic": (name: "Magic", per: {"luck": 1}, affixes: 2)},
        affixes: {
            "fire": (title: "of embers", flat: [1], weight: 3, group: "element"),
            "ice": (title: "of winter", flat: [1], group: "element"),
            "luck": (title: "of clover", flat: [1], weight: 2),
            "speed": (title: "of haste", flat: [1], weight: 2),
        },
    ),
    loot: {
        "any": Gear(),
        "magic": Gear(slot: "ring", rarity: "magic"),
        "hoard": Repeat(3, Chance(0.5, Table("magic"))),
        "pity": Repeat(2, Pity(id: "p", rule: Hard(chance: 0, at: 2), hit: Table("magic"))),
    }"#;

/// The group is drawn first half the time, and otherwise second 4 times in 6; 3 in 4 of it is fire.
const FIRE: f64 = (0.5 + 0.5 * 4.0 / 6.0) * 0.75;

#[test]
fn affixes_of_one_group_exclude_each_other_and_the_first_names_the_piece() {
    let tables = tables(GROUPED);
    let all = pieces(&tables, "magic", ROLLS);
    let has = |piece: &Piece, id| piece.affix(id).is_some();
    assert_eq!(
        share(&all, |piece| has(piece, "fire") && has(piece, "ice")),
        0.0
    );
    assert_near(share(&all, |piece| has(piece, "fire")), FIRE, NOISE);
    assert_near(
        share(&all, |piece| piece.name() == "Magic ring of embers"),
        3.0 / 8.0,
        NOISE,
    );
}

#[test]
fn a_tables_affix_odds_cover_all_its_pieces() {
    let tables = tables(GROUPED);
    let lucky = Vars::new().with("luck", 3);
    let odds = |table| {
        tables
            .loot()
            .odds(table, &Context::new().with_vars(&lucky))
            .unwrap()
    };
    assert_near(affix_chance(&odds("pity"), "fire"), FIRE, 1e-12);
    assert_near(
        affix_chance(&odds("hoard"), "fire"),
        1.0 - (1.0 - FIRE / 2.0).powi(3),
        1e-12,
    );
    assert_near(odds("hoard").affixes[0].mean, 1.5 * FIRE, 1e-12);

    // Luck makes both rarities weigh 4.
    let any = odds("any");
    assert_near(affix_chance(&any, "fire"), FIRE / 2.0, 1e-12);
    let rows: Vec<_> = any
        .drops
        .iter()
        .map(|row| format!("{} {:.3}", row.subject, row.chance))
        .collect();
    assert_eq!(
        rows,
        [
            "gear magic_boot 0.375",
            "gear magic_ring 0.125",
            "gear plain_boot 0.375",
            "gear plain_ring 0.125"
        ]
    );
}

#[test]
fn a_trace_shows_each_affix_and_changes_no_piece() {
    let tables = tables(GROUPED);
    let mut stream = Stream::new(1);
    let mut roll = Roll::traced();
    tables
        .loot()
        .roll("magic", &Context::new(), &mut stream, &mut roll)
        .unwrap();
    let piece = &pieces(&tables, "magic", 1)[0];
    assert_eq!(roll.drops()[0].piece(), Some(piece));
    let step = format!("affix 2 of 2 -> {} (", piece.affixes()[1].id);
    assert!(roll.trace().unwrap().to_string().contains(&step));
}

#[test]
fn mistakes_in_the_section_are_errors_at_load() {
    for (from, to, words) in [
        (
            "affixes: 2",
            "affixes: 4",
            "rarity `magic` needs up to 4 affixes, and slot `ring` has 3",
        ),
        (
            "affixes: 2",
            "affixes: -1",
            "a piece has from 0 to 16 affixes",
        ),
        (
            "affixes: 2",
            "affixes: 2, levels: [1, 1]",
            "rolls 2 levels, and affix `fire` has 1",
        ),
        (
            "affixes: 2",
            "affixes: 2, levels: [0]",
            "every weight in this list is 0",
        ),
        (
            "affixes: 2",
            "affixes: 2, pool: \"magik\"",
            "did you mean `magic`?",
        ),
        (
            "flat: [1], weight: 3",
            "weight: 3",
            "affix `fire` needs either `flat` or `percent`",
        ),
        ("weight: 2", "slots: [\"rings\"]", "did you mean `ring`?"),
        ("\"ice\"", "\"fire\"", "affix `fire` is given twice"),
        ("slot: \"ring\"", "slot: \"hat\"", "unknown gear slot `hat`"),
        (
            "\"ring\": (), \"boot\": (weight: 3)",
            "",
            "needs a slot with a weight above 0",
        ),
    ] {
        assert_rejected(&GROUPED.replacen(from, to, 1), words);
    }
    assert_rejected(
        r#"loot: {"t": Gear()}"#,
        "the tables have no `gear` section",
    );
}
