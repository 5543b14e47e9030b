//! Wearing, reforging, selling and keeping gear.

mod drops;

use bevy::prelude::{Entity, In};
use reward_plugin::{
    gear::{
        DiscardGear, EquipGear, Equipped, PieceId, ReforgeGear, Reforged, SellGear, UnequipGear,
        Unequipped,
    },
    looter::Health,
    prelude::*,
};

use crate::{
    diver::Diver,
    game::{Game, tables},
};

const COINS: &str = "abyss_coins";

/// One slot, whose pieces all have +50% attack and +20 max health.
const SURE: &str = r#"
    stats: {"attack": (base: 10), "max_hp": (base: 100)},
    gear: (
        slots: {"sword": ()},
        rarities: {"rare": (affixes: 2, sell: 7)},
        affixes: {"attack": (percent: [50]), "max_hp": (flat: [20])},
    ),
    loot: {"sword": Gear()}"#;

#[test]
fn a_piece_counts_only_while_it_is_worn_and_goes_cleanly() {
    let mut diver = Diver::with(SURE);
    let hero = diver.hero;
    let bare = diver.get::<Stats>().clone();
    let first = diver.find("sword");
    let second = diver.find("sword");
    assert_eq!(
        (first.id(), second.id(), diver.stat("attack")),
        (PieceId(1), PieceId(2), 10)
    );

    assert_eq!(
        diver.hear::<Equipped>(EquipGear::new(hero, first.id()))[0].piece,
        first
    );
    assert_eq!(diver.hear::<Equipped>(EquipGear::new(hero, first.id())), []);
    assert_eq!(
        diver.hear::<Unequipped>(EquipGear::new(hero, second.id()))[0].piece,
        first
    );
    assert_eq!(
        (diver.stat("attack"), diver.get::<Health>().max()),
        (15, 120)
    );

    diver.ask(UnequipGear::new(hero, first.id()));
    assert_eq!(diver.gear().equipped("sword"), Some(&second));
    diver.ask(UnequipGear::new(hero, second.id()));
    assert_eq!(
        (diver.get::<Stats>(), diver.gear().pieces().len()),
        (&bare, 2)
    );
}

#[test]
fn changing_gear_is_no_way_to_heal_or_to_die() {
    let mut diver = Diver::with(SURE);
    let hero = diver.hero;
    let sword = diver.find("sword").id();
    diver.hurt(50);
    for _ in 0..3 {
        diver.ask(EquipGear::new(hero, sword));
        assert_eq!(diver.get::<Health>().current(), 70);
        diver.ask(UnequipGear::new(hero, sword));
        assert_eq!(diver.get::<Health>().current(), 50);
    }
    diver.ask(EquipGear::new(hero, sword));
    diver.hurt(65);
    diver.ask(UnequipGear::new(hero, sword));
    assert_eq!(diver.get::<Health>().current(), 1);
}

#[test]
fn a_reforge_gives_the_piece_that_was_previewed_even_in_another_run_and_process() {
    let mut diver = Diver::abyss();
    let piece = diver.find("legendary_weapon");
    let quote = diver
        .tables()
        .gear()
        .unwrap()
        .preview_reforge(&piece)
        .unwrap();
    diver.grant(Reward::currency(COINS, 1000));
    diver.retreat();

    let mut diver = diver.restarted();
    diver.ask(StartRun::new(99));
    let reforged = diver
        .hear::<Reforged>(ReforgeGear::new(diver.hero, piece.id()))
        .remove(0);
    assert_eq!((&reforged.before, &reforged.piece), (&piece, &quote.piece));
    assert_eq!(diver.gear().get(piece.id()), Some(&quote.piece));
    assert_eq!(
        (quote.piece.kind(), quote.piece.reforges()),
        (piece.kind(), 1)
    );
    assert_ne!(quote.piece.affixes(), piece.affixes());
}

#[test]
fn a_reforge_charges_by_rarity_and_is_refused_without_the_coins() {
    for (rarity, price) in [
        ("fine", 100),
        ("rare", 160),
        ("epic", 240),
        ("legendary", 350),
    ] {
        let mut diver = Diver::abyss();
        let piece = diver.find(&format!("{rarity}_armor")).id();
        diver.grant(Reward::currency(COINS, price - 1));
        let reason = diver.refusal(ReforgeGear::new(diver.hero, piece));
        assert!(reason.starts_with(&format!("it takes {price} of currency abyss_coins")));
        diver.grant(Reward::currency(COINS, 1));
        let spent = diver.hear::<Spent>(ReforgeGear::new(diver.hero, piece));
        assert_eq!(spent[0].cost, Reward::currency(COINS, price));
    }
    let rules = Preset::Abyss.tables().gear().unwrap().clone();
    assert_eq!(rules.rarities.get("common").unwrap().reforge, Some(50));
}

#[test]
fn a_worn_piece_that_is_reforged_stays_on_with_only_its_new_affixes() {
    let mut diver = Diver::abyss();
    let hero = diver.hero;
    let piece = diver.find("epic_weapon").id();
    diver.ask(EquipGear::new(hero, piece));
    diver.grant(Reward::currency(COINS, 10_000));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..20 {
        diver.ask(ReforgeGear::new(hero, piece));
        let worn = diver.gear().equipped("weapon").unwrap();
        let lifesteal = worn.affix("lifesteal").map_or(0, |affix| affix.flat);
        assert_eq!(diver.stat("lifesteal"), lifesteal);
        seen.insert(lifesteal);
    }
    assert!(seen.len() > 2);
}

#[test]
fn a_piece_is_sold_or_discarded_once_and_its_id_is_never_used_again() {
    let mut diver = Diver::with(SURE);
    let hero = diver.hero;
    let sword = diver.find("sword").id();
    assert_eq!(
        diver.refusal(ReforgeGear::new(hero, sword)),
        "gear of rarity `rare` cannot be reforged"
    );
    diver.ask(EquipGear::new(hero, sword));
    assert_eq!(
        diver.hear::<Unequipped>(SellGear::new(hero, sword)).len(),
        1
    );
    assert_eq!((diver.money("gold"), diver.stat("attack")), (7, 10));

    let other = diver.find("sword");
    assert_eq!(
        diver.refusal(SellGear::new(hero, sword)),
        "the looter has no piece #1"
    );
    assert_eq!(
        diver.refusal(EquipGear::new(hero, sword)),
        "the looter has no piece #1"
    );
    let spent = diver.hear::<Spent>(DiscardGear::new(hero, other.id()));
    assert_eq!(spent[0].cost, Reward::gear(other));
    assert_eq!((diver.money("gold"), diver.gear().pieces().len()), (7, 0));
}

#[test]
fn gear_ends_with_the_run_unless_it_is_kept() {
    let mut diver = Diver::with(SURE);
    let sword = diver.find("sword").id();
    diver.ask(EquipGear::new(diver.hero, sword));
    assert_eq!(diver.retreat().banked, []);
    assert_eq!((diver.gear().pieces().len(), diver.stat("attack")), (0, 10));
}

#[test]
fn what_is_done_in_the_camp_is_banked_at_once() {
    let mut diver = Diver::with(&SURE.replace("slots:", "kept: true, slots:"));
    let worn = diver.find("sword");
    let sold = diver.find("sword");
    let banked = diver.retreat().banked;
    assert_eq!(banked, [worn.clone(), sold.clone()].map(Reward::gear));
    diver.ask(EquipGear::new(diver.hero, worn.id()));
    diver.ask(SellGear::new(diver.hero, sold.id()));

    let mut diver = diver.restarted();
    assert!(diver.gear().pieces().eq([&worn]));
    assert_eq!(
        (diver.stat("attack"), diver.get::<Health>().current()),
        (15, 120)
    );
    assert_eq!(diver.find("sword").id(), PieceId(3));
}

#[test]
fn two_runs_that_gave_out_one_id_keep_both_pieces() {
    let mut first = Diver::abyss();
    let weapon = first.find("epic_weapon");
    first.ask(EquipGear::new(first.hero, weapon.id()));
    let set_aside = first.save();

    let mut second = first.restarted();
    second.ask(StartRun::new(8));
    let armor = second.find("rare_armor");
    assert_eq!(armor.id(), weapon.id());
    second.retreat();
    second.load_run(&set_aside);
    second.retreat();

    let diver = second.restarted();
    assert_eq!(
        (diver.gear().pieces().len(), diver.gear().get(armor.id())),
        (2, Some(&armor))
    );
    assert_eq!(
        diver.gear().equipped("weapon").unwrap().affixes(),
        weapon.affixes()
    );
}

#[test]
fn gear_on_the_ground_survives_a_save_and_is_numbered_when_collected() {
    let plugin = RewardPlugin::new(Preset::Abyss).with_pickups([RewardKind::Gear]);
    let mut diver = Diver::new(plugin);
    diver.slay("elite");
    assert_eq!(diver.gear().pieces().len(), 0);

    let mut diver = diver.continued();
    let world = diver.app.world_mut();
    let (entity, pickup) = world
        .query::<(Entity, &Pickup)>()
        .iter(world)
        .next()
        .unwrap();
    let lying = pickup.reward.piece().unwrap().clone();
    diver.ask(Collect::new(entity, diver.hero));
    let held = diver.gear().get(PieceId(1)).unwrap();
    assert_eq!(
        (held.name(), held.affixes()),
        (lying.name(), lying.affixes())
    );
}

#[test]
fn a_piece_stands_when_the_tables_lose_its_rarity() {
    let mut diver = Diver::with(SURE);
    let sword = diver.find("sword");
    diver.ask(EquipGear::new(diver.hero, sword.id()));
    diver.ask(SwitchTables::new(tables(
        &SURE.replace("rare", "rake").replace("50", "90"),
    )));
    assert_eq!(
        (diver.gear().equipped("sword"), diver.stat("attack")),
        (Some(&sword), 15)
    );
    let reason = diver.refusal(ReforgeGear::new(diver.hero, sword.id()));
    assert_eq!(
        reason,
        "the tables have no rarity `rare`; did you mean `rake`?"
    );
}

#[test]
fn the_odds_of_a_kind_of_piece_can_be_asked_without_having_one() {
    let mut game = Game::with_sections(
        r#"gear: (slots: {"ring": ()}, rarities: {"plain": (weight: 3), "rare": (weight: 1)}),
        loot: {"t": All([Gear(), Chance(0.5, Exp(1))])}"#,
    );
    let hero = game.hero;
    let ask = |In(hero), rewards: Rewards| rewards.of(hero).unwrap().odds("t").unwrap();
    let odds = game.world().run_system_cached_with(ask, hero).unwrap();
    assert_eq!(
        odds.chance(Subject::new(RewardKind::Gear, "rare_ring")),
        0.25
    );
    assert_eq!(odds.chance(RewardKind::Exp), 0.5);
}

#[test]
fn a_worn_piece_that_is_spent_comes_off_first() {
    let mut diver = Diver::with(SURE);
    let hero = diver.hero;
    let piece = diver.find("sword");
    diver.ask(EquipGear::new(hero, piece.id()));
    let off = diver.hear::<Unequipped>(Spend::new(hero, Reward::gear(piece.clone())));
    assert_eq!(
        (
            &off[0].piece,
            diver.stat("attack"),
            diver.gear().pieces().len()
        ),
        (&piece, 10, 0)
    );
}

#[test]
fn a_kind_of_piece_is_named_by_its_rarity_and_slot() {
    let tables = tables(
        r#"gear: (slots: {"off_hand": (name: "shield")}, rarities: {"very_rare": (name: "Royal")})"#,
    );
    let names =
        ["very_rare_off_hand", "very_rare"].map(|kind| tables.gear().unwrap().name_of_kind(kind));
    assert_eq!(names, [Some("Royal shield"), None]);
}
