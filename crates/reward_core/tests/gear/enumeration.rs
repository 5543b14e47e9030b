//! The odds of `ARPG`, against a walk through every way that a piece can be drawn.

use std::collections::BTreeMap;

use reward_core::loot::Context;

use crate::{arpg, assert_near, at_level, gear, odds, pieces};

/// A chance for each kind of piece, each affix, and each tier of `sharp` such as `sharp 2`.
type Chances = BTreeMap<String, f64>;

#[derive(Clone, Copy)]
struct Affix {
    id: &'static str,
    group: &'static str,
    kind: char,
    weight: f64,
}

fn open_affixes(base: &str, rarity: &str, level: i64) -> Vec<Affix> {
    let all = [
        ("sharp", "sharp", 'p', 5.0, true),
        ("keen", "keen", 'p', 2.0, base == "axe"),
        ("fire", "element", 'p', 3.0, true),
        ("cold", "element", 'p', 1.0, level >= 8),
        ("bear", "bear", 's', 4.0, true),
        (
            "luck",
            "luck",
            's',
            1.0,
            base != "maul" && rarity == "magic",
        ),
        ("titan", "titan", 's', 2.0, rarity == "rare" && level >= 20),
        ("glow", "glow", '-', 0.5, base == "band" && rarity == "rare"),
    ];
    let open = all.into_iter().filter(|it| it.4);
    (open.map(|(id, group, kind, weight, _)| Affix {
        id,
        group,
        kind,
        weight,
    }))
    .collect()
}

/// Each choice with a weight above 0, and its share of the weights.
fn shares<T: Copy>(choices: &[(T, f64)]) -> Vec<(T, f64)> {
    let total: f64 = choices.iter().map(|it| it.1).sum();
    let open = choices.iter().filter(|it| it.1 > 0.0);
    open.map(|it| (it.0, it.1 / total)).collect()
}

fn only_if(holds: bool, weight: f64) -> f64 {
    if holds { weight } else { 0.0 }
}

struct Walk {
    level: i64,
    chances: Chances,
}

impl Walk {
    fn note(&mut self, what: &str, chance: f64) {
        *self.chances.entry(what.into()).or_default() += chance;
        if what == "sharp" {
            let first = ("sharp 1", only_if(self.level <= 19, 3.0));
            let second = ("sharp 2", only_if(self.level >= 12, 1.0));
            for (tier, share) in shares(&[first, second]) {
                self.note(tier, chance * share);
            }
        }
    }

    fn affixes(&mut self, open: &[Affix], drawn: &[Affix], left: usize, cap: usize, chance: f64) {
        let weigh = |it: &Affix| {
            let of_its_kind = drawn.iter().filter(|other| other.kind == it.kind).count();
            let is_free = drawn.iter().all(|other| other.group != it.group);
            (
                *it,
                only_if(
                    left > 0 && is_free && (it.kind == '-' || of_its_kind < cap),
                    it.weight,
                ),
            )
        };
        for (affix, share) in shares(&open.iter().map(weigh).collect::<Vec<_>>()) {
            self.note(affix.id, chance * share);
            self.affixes(
                open,
                &[drawn, &[affix]].concat(),
                left - 1,
                cap,
                chance * share,
            );
        }
    }

    fn ordinary(&mut self, rarity: &str, chance: f64) {
        let has_rings = rarity != "plain" && (5..=24).contains(&self.level);
        let weapons = [("axe", 2.0), ("maul", only_if(self.level >= 10, 1.0))];
        let slots = [
            (&weapons[..], 3.0),
            (&[("band", 1.0)], only_if(has_rings, 1.0)),
        ];
        for (bases, of_slot) in shares(&slots) {
            for (base, of_base) in shares(bases) {
                let chance = chance * of_slot * of_base;
                self.note(&format!("{rarity}_{base}"), chance);
                let (counts, cap): (&[usize], _) = match rarity {
                    "magic" => (&[1, 2], 1),
                    "rare" => (&[2, 3, 4], 2),
                    _ => (&[], 0),
                };
                let open = open_affixes(base, rarity, self.level);
                for count in counts {
                    self.affixes(&open, &[], *count, cap, chance / counts.len() as f64);
                }
            }
        }
    }

    fn unique(&mut self, chance: f64) {
        let uniques = [
            ("gnasher", 3.0),
            ("skullcap", only_if(self.level >= 10, 1.0)),
        ];
        for (unique, share) in shares(&uniques) {
            self.note(unique, chance * share);
            if unique == "gnasher" {
                self.note("sharp", chance * share);
                self.note("bear", chance * share);
            }
        }
    }
}

/// The chances of one `Gear()`.
fn enumerate(level: i64, find: f64) -> Chances {
    let mut walk = Walk {
        level,
        chances: Chances::new(),
    };
    for (rarity, chance) in shares(&[
        ("plain", 60.0),
        ("magic", 30.0 * (1.0 + find / 100.0)),
        ("rare", 8.0),
        ("unique", only_if(level >= 7, 2.0 + find / 50.0)),
    ]) {
        match rarity {
            "unique" => walk.unique(chance),
            _ => walk.ordinary(rarity, chance),
        }
    }
    walk.chances
}

/// What the library says of a node.
fn computed(node: &str, level: i64, find: i64) -> Chances {
    let tables = arpg(node);
    let vars = at_level(level).with("find", find);
    let odds = odds(&tables, &vars);
    let tiers = (tables
        .loot()
        .tier_odds("t", "sharp", &Context::new().with_vars(&vars)))
    .unwrap();
    assert!(odds.is_exact() && tiers.iter().all(|it| it.exact));
    let kinds = odds
        .drops
        .iter()
        .map(|it| (it.subject.name().into(), it.chance));
    let affixes = odds.affixes.iter().map(|it| (it.id.to_string(), it.chance));
    let tiers = tiers
        .iter()
        .map(|it| (format!("sharp {}", it.tier.unwrap()), it.chance));
    kinds.chain(affixes).chain(tiers).collect()
}

#[track_caller]
fn assert_alike(got: &Chances, expected: &Chances, within: f64) {
    assert_eq!(Vec::from_iter(got.keys()), Vec::from_iter(expected.keys()));
    for (what, chance) in got {
        assert!(
            (chance - expected[what]).abs() <= within,
            "{what}: {chance} is not {}",
            expected[what]
        );
    }
}

/// Applies `combine` to the chance of each thing at each of the item levels.
fn over_levels(levels: &[i64], combine: impl Fn(&[f64]) -> f64) -> Chances {
    let each: Vec<_> = levels.iter().map(|level| enumerate(*level, 0.0)).collect();
    let chances = |what| Vec::from_iter(each.iter().map(|it| it.get(what).copied().unwrap_or(0.0)));
    let things = each.iter().flat_map(Chances::keys);
    things
        .map(|what| (what.clone(), combine(&chances(what))))
        .collect()
}

#[test]
fn every_kind_affix_and_tier_has_the_enumerated_odds_at_every_item_level_and_magic_find() {
    for level in 0..=26 {
        for find in [0, 35, 400] {
            assert_alike(
                &computed("Gear()", level, find),
                &enumerate(level, find as f64),
                1e-12,
            );
        }
    }
}

#[test]
fn rolled_pieces_come_at_the_enumerated_odds() {
    const ROLLS: usize = 100_000;
    for level in [6, 15, 22] {
        let mut seen = Chances::new();
        for piece in pieces(&arpg("Gear()"), &at_level(level).with("find", 400), ROLLS) {
            let mut things: Vec<_> = piece.affixes().iter().map(|it| it.id.to_string()).collect();
            things.dedup();
            things.push(piece.kind().to_string());
            things.extend(piece.affix("sharp").map(|it| format!("sharp {}", it.level)));
            for thing in things {
                *seen.entry(thing).or_default() += 1.0 / ROLLS as f64;
            }
        }
        // Four standard errors, at worst.
        assert_alike(&seen, &enumerate(level, 400.0), 0.0064);
    }
}

#[test]
fn an_item_level_that_is_drawn_mixes_the_odds_of_its_values() {
    let levels = Vec::from_iter(4..=21);
    let mean = |chances: &[f64]| chances.iter().sum::<f64>() / chances.len() as f64;
    let got = computed(r#"With({"ilvl": (min: 4, max: 21)}, Gear())"#, 0, 0);
    assert_alike(&got, &over_levels(&levels, mean), 1e-12);
}

#[test]
fn pieces_of_different_item_levels_keep_their_own_odds_when_a_shuffle_is_cut() {
    let both = r#"All([With({"ilvl": 3}, Gear()), With({"ilvl": 22}, Gear())])"#;
    let either = |it: &[f64]| 1.0 - (1.0 - it[0]) * (1.0 - it[1]);
    assert_alike(&computed(both, 0, 0), &over_levels(&[3, 22], either), 1e-12);
    let one = computed(&format!("First(1, Shuffle({both}))"), 0, 0);
    assert_alike(
        &one,
        &over_levels(&[3, 22], |it| (it[0] + it[1]) / 2.0),
        1e-12,
    );
}

#[test]
fn an_item_level_that_is_a_counter_is_followed_through_the_roll() {
    let node = r#"Repeat(2, All([AddCounter("depth", 10), Gear(base: "axe", rarity: "rare")]))"#;
    let sections = crate::ARPG.replace(r#"item_level: "ilvl""#, r#"item_level: "counter:depth""#);
    let odds = odds(
        &crate::read(&format!(r#"{sections}, loot: {{"t": {node}}}"#)),
        &at_level(0),
    );
    let mut walk = Walk {
        level: 20,
        chances: Chances::new(),
    };
    for count in 2..=4 {
        walk.affixes(&open_affixes("axe", "rare", 20), &[], count, 2, 1.0 / 3.0);
    }
    // Only the second piece is of a level for `titan`.
    let titan = odds.affixes.iter().find(|it| it.id == "titan").unwrap();
    assert!(titan.exact);
    assert_near(titan.mean, walk.chances["titan"], 1e-12);
    assert_eq!(titan.item_level, Some(20));
    assert_eq!(odds.chance(gear("rare_axe")), 1.0);
}
