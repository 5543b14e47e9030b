//! Nothing comes from a round trip.

use reward_plugin::{
    contract::{ReleaseContract, SignContract},
    gear::{EquipGear, UnequipGear},
    level::Died,
    looter::Health,
    prelude::*,
};

use super::reload;
use crate::diver::Diver;

const TABLES: &str = r#"
    stats: {"max_hp": (base: 100), "pacts": (base: 2)},
    items: {"amulet": (stats: {"max_hp": 30})},
    curios: {
        "vigour": (stats: {"max_hp": 50}),
        "frailty": (percent: {"max_hp": -50}),
        "heart": (stats: {"max_hp": 10}),
        "rage": (stats: {"max_hp": 40}, life: NextFight),
    },
    contracts: (curios: ["vigour", "frailty"], slots: "pacts"),
    levels: (then: 10, growth: {"max_hp": [(level: 11, add: 50)]}, gives: Heal(3)),
    kills: (levels: [(exp: 10, gold: 0)]),
    gear: (slots: {"mail": ()}, rarities: {"rare": (affixes: 1)}, affixes: {"max_hp": (flat: [20])}),
    loot: {"mail": Gear(), "cure": All([Heal(9), HealPercent(50), Stat("max_hp", 5)])}"#;

fn health(diver: &Diver) -> u64 {
    diver.get::<Health>().current()
}

fn hurt_to(diver: &mut Diver, points: u64) {
    let damage = health(diver) - points;
    diver.hurt(damage);
}

fn at(points: u64) -> Diver {
    let mut diver = Diver::with(TABLES);
    hurt_to(&mut diver, points);
    diver
}

#[test]
fn signing_and_releasing_sorcery_leaves_a_wounded_diver_as_it_was() {
    let mut diver = Diver::at_level(100);
    let hero = diver.hero;
    hurt_to(&mut diver, 10);
    for _ in 0..5 {
        diver.ask(SignContract::new(hero, "sorcery"));
        assert_eq!(health(&diver), 10);
        diver.ask(ReleaseContract::new(hero, "sorcery"));
        assert_eq!(health(&diver), 10);
    }
}

#[test]
fn gear_that_comes_off_at_the_last_point_gives_nothing_back_even_after_a_load() {
    let mut diver = at(100);
    let hero = diver.hero;
    let mail = diver.find("mail").id();
    diver.ask(EquipGear::new(hero, mail));
    hurt_to(&mut diver, 1);
    diver.ask(UnequipGear::new(hero, mail));
    reload(&mut diver);
    diver.ask(EquipGear::new(hero, mail));
    assert_eq!((health(&diver), diver.get::<Health>().max()), (1, 120));

    diver.ask(UnequipGear::new(hero, mail));
    diver.grant(Reward::heal(999));
    diver.ask(EquipGear::new(hero, mail));
    assert_eq!(health(&diver), 120, "a full heal clears what was owed");
}

#[test]
fn a_contract_an_item_and_a_curio_for_one_fight_take_back_the_health_that_they_gave() {
    let mut diver = at(10);
    let hero = diver.hero;
    diver.ask(SignContract::new(hero, "vigour"));
    diver.grant(Reward::item("amulet", 1));
    diver.grant(Reward::curio("rage"));
    assert_eq!(health(&diver), 130);
    diver.ask(FightBegan::new(hero));
    diver.ask(FightEnded::new(hero));
    diver.ask(Spend::new(hero, Reward::item("amulet", 1)));
    diver.ask(ReleaseContract::new(hero, "vigour"));
    assert_eq!(health(&diver), 10);
}

#[test]
fn a_curse_that_was_signed_at_full_health_cannot_be_lifted_for_a_heal() {
    let mut diver = at(100);
    let hero = diver.hero;
    diver.ask(SignContract::new(hero, "frailty"));
    hurt_to(&mut diver, 10);
    diver.ask(ReleaseContract::new(hero, "frailty"));
    diver.ask(SignContract::new(hero, "frailty"));
    assert_eq!(health(&diver), 10);
}

#[test]
fn gear_that_goes_on_without_a_curse_and_off_under_it_leaves_nothing() {
    let mut diver = at(10);
    let hero = diver.hero;
    let mail = diver.find("mail").id();
    diver.ask(EquipGear::new(hero, mail));
    diver.ask(SignContract::new(hero, "frailty"));
    assert_eq!(health(&diver), 10 + 20 / 2);
    diver.ask(UnequipGear::new(hero, mail));
    diver.ask(ReleaseContract::new(hero, "frailty"));
    assert_eq!(health(&diver), 10);
}

#[test]
fn a_stat_a_curio_and_a_level_heal_by_what_they_add_also_under_a_curse() {
    let mut diver = at(10);
    diver.grant(Reward::stat("max_hp", 7));
    diver.grant(Reward::curio("heart"));
    diver.grant(Reward::exp(10));
    assert_eq!(health(&diver), 10 + 7 + 10 + 5 + 3);
    diver.ask(SignContract::new(diver.hero, "frailty"));
    let before = (health(&diver), diver.get::<Health>().max());
    diver.grant(Reward::stat("max_hp", 20));
    let after = (health(&diver), diver.get::<Health>().max());
    assert_eq!(after, (before.0 + 10, before.1 + 10));
}

#[test]
fn only_the_games_own_heal_revives_the_dead() {
    let mut diver = at(100);
    let hero = diver.hero;
    let mail = diver.find("mail").id();
    diver.kill(Monster::new(1));
    hurt_to(&mut diver, 0);
    diver.ask(Died::new(hero));
    assert_eq!((diver.get::<Experience>().level(), health(&diver)), (2, 0));
    diver.ask(EquipGear::new(hero, mail));
    diver.ask(SignContract::new(hero, "vigour"));
    diver.ask(RollTable::new("cure").granted_to(hero));
    assert_eq!(health(&diver), 0);
    diver.grant(Reward::heal(4));
    assert_eq!(health(&diver), 4);
}
