//! Contracts and their slots.

use reward_plugin::{
    contract::{ReleaseContract, SignContract},
    looter::Health,
    prelude::*,
};

use crate::diver::{Diver, assert_rejected};

const ALL: [&str; 4] = ["berserk", "bloodbound", "sorcery", "greed"];

#[test]
fn a_slot_opens_at_levels_30_60_and_90_and_a_contract_past_the_slots_is_refused() {
    for (level, slots) in [(1, 1), (29, 1), (30, 2), (59, 2), (60, 3), (89, 3), (90, 4)] {
        let mut diver = Diver::at_level(level);
        let hero = diver.hero;
        ALL[..slots]
            .iter()
            .for_each(|id| diver.ask(SignContract::new(hero, *id)));
        if let Some(id) = ALL.get(slots) {
            let full = format!("no contract slot is free; the looter has {slots}");
            assert_eq!(diver.refusal(SignContract::new(hero, *id)), full);
            assert_eq!(diver.refusal(Grant::new(hero, Reward::curio(*id))), full);
            diver.ask(ReleaseContract::new(hero, ALL[0]));
            diver.ask(SignContract::new(hero, *id));
        }
    }
}

#[test]
fn each_contract_has_its_gain_and_its_curse_and_goes_cleanly() {
    let effects = [
        [("damage_dealt", 40), ("heal_gain", -50)],
        [("kill_heal", 3), ("damage_taken", 25)],
        [("break", 6), ("max_hp", 80)],
        [("coin_bonus", 50), ("damage_taken", 15)],
    ];
    let mut diver = Diver::abyss();
    let hero = diver.hero;
    let bare = diver.get::<Stats>().clone();
    for (id, effects) in ALL.into_iter().zip(effects) {
        diver.ask(SignContract::new(hero, id));
        assert_eq!(effects.map(|(stat, _)| (stat, diver.stat(stat))), effects);
        diver.ask(ReleaseContract::new(hero, id));
        assert_eq!(diver.get::<Stats>(), &bare);
    }
    let curios = &diver.tables().catalog().curios.clone();
    assert_eq!(curios.get("bloodbound").unwrap().flags, ["taunt"]);
}

#[test]
fn greed_raises_a_kills_coins_by_half_and_berserk_halves_a_heal() {
    let coins = |diver: &mut Diver| diver.slay("boss")[1].reward.amount();
    let mut plain = Diver::abyss();
    let mut greedy = Diver::abyss();
    greedy.ask(SignContract::new(greedy.hero, "greed"));
    assert_eq!(coins(&mut greedy) * 2, coins(&mut plain) * 3);

    plain.ask(SignContract::new(plain.hero, "berserk"));
    plain.hurt(50);
    plain.grant(Reward::heal(20));
    assert_eq!(plain.get::<Health>().missing(), 40);
}

#[test]
fn a_contract_signed_in_the_camp_holds_until_it_is_released() {
    let mut diver = Diver::abyss();
    diver.retreat();
    diver.ask(SignContract::new(diver.hero, "sorcery"));
    let mut diver = diver.restarted();
    diver.ask(StartRun::new(8));
    assert_eq!((diver.stat("break"), diver.get::<Health>().max()), (6, 80));
    diver.ask(ReleaseContract::new(diver.hero, "sorcery"));
    diver.retreat();
    assert_eq!(diver.restarted().stat("break"), 0);
}

#[test]
fn only_a_contract_is_signed_only_once_and_only_a_signed_one_released() {
    let mut diver = Diver::at_level(90);
    let hero = diver.hero;
    diver.ask(SignContract::new(hero, "greed"));
    assert_eq!(
        diver.refusal(SignContract::new(hero, "greed")),
        "`greed` is at its highest rank"
    );
    assert_eq!(
        diver.refusal(SignContract::new(hero, "lava_skin")),
        "the tables have no contract `lava_skin`"
    );
    assert!(
        diver
            .refusal(ReleaseContract::new(hero, "berserk"))
            .contains("the looter has 0")
    );
}

const PACTS: &str = r#"
    stats: {"pacts": (base: 1)},
    curios: {"fury": (), "stone": ()},
    contracts: (curios: ["fury", "stone"], slots: "pacts"),
    loot: {"both": All([Curio("fury", 5), Curio("stone")])}"#;

#[test]
fn a_drop_fills_no_more_than_the_slots_and_ends_with_the_run() {
    let mut diver = Diver::with(PACTS);
    diver.ask(RollTable::new("both").granted_to(diver.hero));
    assert!(diver.get::<Curios>().iter().eq([(Id::new("fury"), 1)]));
    diver.retreat();
    assert!(!diver.get::<Curios>().has("fury"));
}

#[test]
fn mistakes_in_the_section_are_errors_at_load() {
    assert_rejected(
        &PACTS.replace("[\"fury\"", "[\"furry\""),
        "did you mean `fury`?",
    );
    assert_rejected(
        &PACTS.replace("slots: \"pacts", "slots: \"pact"),
        "did you mean `pacts`?",
    );
    assert_rejected(
        &PACTS.replace("\"fury\": ()", "\"fury\": (gives: Exp(1))"),
        "cannot have `gives`",
    );
}
