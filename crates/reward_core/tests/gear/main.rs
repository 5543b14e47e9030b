//! Gear and stats, through the core's public API.

mod enumeration;
mod formulas;
mod large_pool;
mod mistakes;
mod pieces;
mod play;
mod stats;

use reward_core::{
    Reward, RewardKind, Stream, Subject, Tables, Vars,
    loot::{Context, Roll, odds::Odds},
    rules::gear::Piece,
};

/// The gear of an action RPG. `enumeration.rs` has the same rules as plain code.
const ARPG: &str = r#"
    stats: {"damage": (), "life": (), "fire": (), "cold": (), "find": (), "crit": (kind: Ratio, decimals: 1)},
    gear: (
        item_level: "ilvl",
        slots: {"weapon": (weight: 3), "ring": ()},
        bases: {
            "axe": (name: "Axe", slot: "weapon", weight: 2, tags: ["blade"], flat: {"damage": (min: 4, max: 7)}),
            "maul": (name: "Maul", slot: "weapon", item_level: 10, tags: ["heavy"], percent: {"damage": 5}, worth: 2.5),
            "band": (name: "Band", slot: "ring", item_level: (min: 5, max: 24), from: "magic"),
        },
        rarities: {
            "plain": (weight: 60, naming: "{base}", sell: 2, price: 10),
            "magic": (weight: "30 * (1 + find / 100)", affixes: (min: 1, max: 2), prefixes: 1, suffixes: 1,
                naming: "{prefix} {base} {suffix}", reforge: 20, sell: 4, price: 40),
            "rare": (name: "Rare", weight: 8, affixes: (min: 2, max: 4), prefixes: 2, suffixes: 2, price: 60),
            "unique": (weight: "2 + find / 50", reforge: 100, sell: 30, price: 200),
        },
        affixes: {
            "sharp": (kind: Prefix, stat: "damage", weight: 5, tiers: [
                (title: "Jagged", percent: (min: 10, max: 20), weight: 3, item_level: (max: 19)),
                (title: "Cruel", percent: (min: 40, max: 60), item_level: 12),
            ]),
            "keen": (kind: Prefix, title: "Keen", weight: 2, tags: ["blade"], flat: {"crit": (min: 1.5, max: 2)}),
            "fire": (kind: Prefix, title: "Fiery", weight: 3, group: "element", flat: 3),
            "cold": (kind: Prefix, title: "Icy", group: "element", flat: 3, item_level: 8),
            "bear": (kind: Suffix, title: "of the Bear", weight: 4, flat: {"life": "ilvl * 2 + zeal", "damage": 1}),
            "luck": (kind: Suffix, title: "of Luck", not_tags: ["heavy"], to: "magic", flat: {"find": 10}),
            "titan": (kind: Suffix, title: "of Titans", weight: 2, from: "rare", item_level: 20, percent: {"life": 9}),
            "glow": (title: "of Light", weight: 0.5, slots: ["ring"], from: "rare", flat: {"find": 1}),
        },
        uniques: {
            "gnasher": (name: "The Gnasher", base: "axe", rarity: "unique", item_level: 7, weight: 3,
                flat: {"crit": 2.5}, affixes: ["sharp", "bear"]),
            "skullcap": (name: "Skullcracker", base: "maul", rarity: "unique", flat: {"life": (min: 1, max: 900)}),
        },
    )"#;

fn read(sections: &str) -> Tables {
    let text = format!("(version: 1, {sections})");
    let tables = Tables::from_ron(&text).unwrap_or_else(|report| panic!("{report}"));
    assert!(tables.warnings().is_empty(), "{}", tables.warnings());
    tables
}

/// The action RPG, with this node as its table `t`.
fn arpg(node: &str) -> Tables {
    read(&format!(r#"{ARPG}, loot: {{"t": {node}}}"#))
}

#[track_caller]
fn assert_rejected(sections: &str, words: &str) {
    let report = Tables::from_ron(&format!("(version: 1, {sections})")).expect_err(words);
    assert!(report.to_string().contains(words), "{words}\n{report}");
    assert_eq!(report.to_string().matches("error: ").count(), 1, "{report}");
}

fn at_level(level: i64) -> Vars {
    Vars::new().with("ilvl", level)
}

fn odds(tables: &Tables, vars: &Vars) -> Odds {
    let context = Context::new().with_vars(vars);
    tables.loot().odds("t", &context).unwrap()
}

fn gear(kind: &str) -> Subject {
    Subject::new(RewardKind::Gear, kind)
}

/// The pieces of so many rolls of the table `t`.
fn pieces(tables: &Tables, vars: &Vars, rolls: usize) -> Vec<Piece> {
    let context = Context::new().with_vars(vars);
    let mut stream = Stream::new(1);
    let mut roll = Roll::new();
    let mut pieces = Vec::new();
    for _ in 0..rolls {
        (tables.loot().roll("t", &context, &mut stream, &mut roll)).unwrap();
        pieces.extend(roll.drops().iter().filter_map(Reward::piece).cloned());
    }
    pieces
}

#[track_caller]
fn assert_near(got: f64, expected: f64, within: f64) {
    assert!((got - expected).abs() <= within, "{got} is not {expected}");
}
