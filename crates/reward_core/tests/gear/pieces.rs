//! What a piece is made of.

use std::collections::BTreeSet;

use reward_core::{
    Stream, Subject,
    loot::{Context, Roll},
    rules::gear::Piece,
    translation::PieceName,
};

use crate::{ARPG, arpg, assert_near, at_level, gear, odds, pieces, read};

fn spelled<T: ToString>(all: impl Iterator<Item = T>) -> String {
    let all: BTreeSet<_> = all.map(|it| it.to_string()).collect();
    Vec::from_iter(all).join("; ")
}

#[test]
fn a_magic_piece_is_named_for_its_one_prefix_and_its_one_suffix() {
    let all = pieces(
        &arpg(r#"Gear(base: "maul", rarity: "magic")"#),
        &at_level(1),
        500,
    );
    assert_eq!(
        spelled(all.iter().map(Piece::name)),
        "Fiery Maul; Fiery Maul of the Bear; Jagged Maul; Jagged Maul of the Bear; Maul of the Bear"
    );
}

#[test]
fn without_a_naming_a_piece_is_named_for_its_rarity_too() {
    let all = pieces(
        &arpg(r#"Gear(base: "maul", rarity: "rare")"#),
        &at_level(1),
        500,
    );
    assert_eq!(
        spelled(all.iter().map(Piece::name)),
        "Rare Fiery Maul; Rare Fiery Maul of the Bear; Rare Jagged Maul; Rare Jagged Maul of the Bear"
    );
}

#[test]
fn values_take_every_step_of_their_range_and_formulas_read_the_item_level() {
    let vars = at_level(9).with("zeal", 100);
    let all = pieces(&arpg(r#"Gear(base: "axe", rarity: "rare")"#), &vars, 2000);
    let of = |id: &'static str| {
        all.iter()
            .flat_map(Piece::affixes)
            .filter(move |it| it.id == id)
    };
    assert_eq!(
        spelled(of("keen")),
        "+1.5 crit; +1.6 crit; +1.7 crit; +1.8 crit; +1.9 crit; +2 crit"
    );
    assert_eq!(spelled(of("bear")), "+1 damage; +118 life");
    assert_eq!(
        spelled(all.iter().flat_map(Piece::implicits)),
        "+4 damage; +5 damage; +6 damage; +7 damage"
    );
}

#[test]
fn a_unique_has_its_name_its_bases_stats_and_its_fixed_affixes_even_below_its_item_level() {
    for piece in pieces(&arpg(r#"Gear(unique: "gnasher")"#), &at_level(2), 20) {
        assert_eq!(
            (piece.name(), piece.base()),
            ("The Gnasher", Some("axe".into()))
        );
        assert!(piece.is_unique() && piece.kind() == "gnasher" && piece.slot() == "weapon");
        assert_eq!(
            spelled(piece.implicits().iter().map(|it| it.stat)),
            "crit; damage"
        );
        assert_eq!(
            spelled(piece.affixes().iter().map(|it| it.id)),
            "bear; sharp"
        );
    }
}

#[test]
fn a_node_draws_only_what_it_leaves_open() {
    for (node, level, kinds) in [
        (
            r#"Gear(tags: ["heavy"])"#,
            10,
            "magic_maul; plain_maul; rare_maul; skullcap",
        ),
        (r#"Gear(tags: ["heavy"])"#, 9, ""),
        (
            r#"Gear(base: "maul")"#,
            9,
            "magic_maul; plain_maul; rare_maul",
        ),
        (r#"Gear(slot: "ring")"#, 24, "magic_band; rare_band"),
        (r#"Gear(slot: "ring")"#, 25, ""),
        (r#"Gear(rarity: "unique")"#, 7, "gnasher"),
        (
            r#"If(AtMost("ilvl", 3), Gear(rarity: "plain"))"#,
            3,
            "plain_axe",
        ),
    ] {
        let odds = odds(&arpg(node), &at_level(level));
        assert_eq!(
            spelled(odds.drops.iter().map(|it| it.subject.name())),
            kinds,
            "{node}"
        );
        let total: f64 = odds.drops.iter().map(|it| it.chance).sum();
        assert_near(total, if kinds.is_empty() { 0.0 } else { 1.0 }, 1e-12);
    }
}

#[test]
fn a_reforge_keeps_the_kind_and_reads_what_the_drop_read() {
    let tables = arpg(r#"Gear(base: "axe", rarity: "magic")"#);
    let mut piece = pieces(&tables, &at_level(9).with("zeal", 100), 1).remove(0);
    let mut all = Vec::new();
    for _ in 0..500 {
        piece = ron::from_str(&ron::to_string(&piece).unwrap()).unwrap();
        piece = tables
            .gear()
            .unwrap()
            .preview_reforge(&piece)
            .unwrap()
            .piece;
        assert_eq!(
            (piece.kind().as_str(), piece.item_level()),
            ("magic_axe", Some(9))
        );
        all.extend(piece.affixes().iter().copied());
    }
    assert_eq!(
        spelled(all.iter().filter(|it| it.stat == "life")),
        "+118 life"
    );
    assert_eq!(
        spelled(all.iter().map(|it| it.id)),
        "bear; cold; fire; keen; luck; sharp"
    );
}

#[test]
fn a_piece_from_before_its_slot_had_bases_is_still_reforged_and_sold() {
    let old = r#"gear: (slots: {"ring": ()}, rarities: {"magic": ()}), loot: {"t": Gear()}"#;
    let piece = pieces(&read(old), &at_level(0), 1).remove(0);
    let tables = read(ARPG);
    let rules = tables.gear().unwrap();
    let reforged = rules.preview_reforge(&piece).unwrap().piece;
    assert_eq!((reforged.kind(), reforged.base()), (piece.kind(), None));
    assert_eq!(rules.sale_price(&piece).amount(), 4);
}

#[test]
fn a_piece_whose_base_is_gone_cannot_be_reforged_and_sells_at_its_raritys_price() {
    let piece = pieces(
        &arpg(r#"Gear(base: "maul", rarity: "magic")"#),
        &at_level(1),
        1,
    )
    .remove(0);
    let tables = read(&ARPG.replace(r#""maul""#, r#""hammer""#));
    let rules = tables.gear().unwrap();
    let refusal = rules.preview_reforge(&piece).unwrap_err();
    assert!(refusal.to_string().contains("magic_maul"), "{refusal}");
    assert_eq!(rules.sale_price(&piece).amount(), 4);
}

#[test]
fn a_trace_shows_the_item_level_each_tier_and_each_value_and_changes_no_piece() {
    let tables = arpg(r#"Gear(unique: "gnasher")"#);
    let vars = at_level(25);
    let mut roll = Roll::traced();
    let context = Context::new().with_vars(&vars);
    (tables
        .loot()
        .roll("t", &context, &mut Stream::new(1), &mut roll))
    .unwrap();
    let piece = &pieces(&tables, &vars, 1)[0];
    assert_eq!(roll.drops()[0].piece(), Some(piece));
    let trace = roll.trace().unwrap().to_string();
    let value = format!(
        "damage (40 to 60%) -> {} (4.76%)",
        piece.affixes()[0].percent
    );
    for step in [
        "item level -> 25",
        "fixed affix -> sharp",
        "tier -> 2 (100%)",
        &value,
        "ilvl",
        "-> 50",
    ] {
        assert!(trace.contains(step), "{step}\n{trace}");
    }
}

#[test]
fn a_value_that_comes_to_no_number_refuses_the_drop_and_the_reforge() {
    let broken = ARPG.replace("(min: 4, max: 7)", r#""100 / (ilvl - 9)""#);
    let node = r#"Gear(base: "axe", rarity: "magic")"#;
    let tables = read(&format!(r#"{broken}, loot: {{"t": {node}}}"#));
    let vars = at_level(9);
    let context = Context::new().with_vars(&vars);
    let dropped = tables
        .loot()
        .roll("t", &context, &mut Stream::new(1), &mut Roll::new());
    let piece = &pieces(&arpg(node), &vars, 1)[0];
    let reforged = tables.gear().unwrap().preview_reforge(piece);
    for refusal in [dropped.unwrap_err(), reforged.unwrap_err()] {
        assert!(
            refusal.to_string().contains("100 / (ilvl - 9)"),
            "{refusal}"
        );
    }
}

#[test]
fn a_table_with_gear_reads_the_item_level_and_what_values_name() {
    let inputs = arpg(r#"Gear(base: "axe", rarity: "magic")"#)
        .loot()
        .inputs("t")
        .unwrap();
    assert_eq!(spelled(inputs.variables.iter()), "ilvl; zeal");
}

#[test]
fn what_an_item_level_holds_back_is_told_with_its_condition() {
    let gates = |subject: Subject| arpg("Gear()").loot().gates_of(subject, &Context::new());
    assert_eq!(gates(gear("plain_maul"))[0].condition, "ilvl >= 10");
    assert_eq!(gates(gear("plain_axe")), []);
}

#[test]
fn the_parts_of_a_name_spell_the_name() {
    let tables = arpg("Gear()");
    let rules = tables.gear().unwrap();
    let spell = |name: PieceName| {
        let keys = [name.rarity, name.prefix, name.noun, name.suffix];
        let words = keys
            .into_iter()
            .flatten()
            .map(|key| tables.text(key).unwrap());
        words.collect::<Vec<_>>().join(" ")
    };
    let mut names = BTreeSet::new();
    for piece in pieces(&tables, &at_level(20), 2_000) {
        assert_eq!(spell(rules.name_parts(&piece)), piece.name());
        let of_kind = rules.name_parts_of_kind(piece.kind()).map(spell);
        assert_eq!(of_kind.as_deref(), rules.name_of_kind(piece.kind()));
        names.insert(piece.name().to_owned());
    }
    for name in ["Axe", "The Gnasher", "Cruel Axe of the Bear"] {
        assert!(names.contains(name), "{name}");
    }
}
