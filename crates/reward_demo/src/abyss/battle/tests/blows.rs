use super::{
    super::foe::{Worn, shield_of},
    *,
};

/// A mage with one change, beside a monster that fights back, after `turns` of attacking it.
fn duel(turns: u32, change: impl Fn(&mut Build)) -> Battle {
    let mut battle = room("mage");
    change(&mut battle.build);
    battle.add(1, &[]);
    (0..turns).for_each(|_| _ = battle.hit());
    battle
}

fn with_talent(turns: u32, id: &str) -> Battle {
    duel(turns, |build| build.rules = talent(id))
}

#[test]
fn a_shield_is_the_reference_break_and_twice_the_need_and_at_least_ten() {
    let set = |material: &str| {
        [Worn {
            material: material.into(),
            enchanted: false,
        }; 4]
    };
    assert_eq!(shield_of(&set("leather"), 0), 10);
    assert_eq!(shield_of(&set("diamond"), 14), 14 + 2 * 24);
    assert_eq!(shield_of(&set("netherite"), 64), 64 + 2 * 40);
}

#[test]
fn a_hit_chips_one_and_one_more_for_each_full_ten_break() {
    for (points, chip) in [(0, 1), (9, 1), (10, 2), (29, 3)] {
        let battle = duel(1, |build| build.shield_break = points);
        assert_eq!(
            (battle.foes[0].shield, battle.wounds()[0]),
            (500 - chip, 100)
        );
    }
}

#[test]
fn a_broken_shield_stuns_doubles_damage_and_then_refills() {
    let mut battle = room("mage");
    battle.add(1, &[]).shield = 1;
    assert_eq!([(); 4].map(|()| battle.hit()), [100, 200, 200, 200]);
    assert_eq!((battle.lost(), battle.foes[0].shield), (0, 0));
    assert_eq!([(); 2].map(|()| battle.hit()), [200, 100]);
    assert_eq!((battle.lost(), battle.foes[0].shield), (100, 499));
}

#[test]
fn affixes_and_contracts_change_the_damage_on_both_sides() {
    let exchange = |change: fn(&mut Build)| {
        let battle = duel(1, change);
        (battle.wounds()[0], battle.lost())
    };
    assert_eq!(exchange(|_| {}), (100, 100));
    assert_eq!(exchange(|build| build.crit_chance = 100), (150, 100));
    assert_eq!(exchange(|build| build.damage_dealt = 140), (140, 100));
    assert_eq!(exchange(|build| build.protection = 6), (100, 94));
    assert_eq!(exchange(|build| build.damage_taken = 125), (100, 125));
}

#[test]
fn lifesteal_and_kills_heal_in_hearts_scaled_by_healing() {
    assert_eq!(duel(2, |build| build.lifesteal = 3).lost(), 100 - 30);
    assert_eq!(
        duel(2, |build| {
            build.lifesteal = 3;
            build.healing = 50;
        })
        .lost(),
        100 - 15
    );
    let mut battle = duel(1, |build| build.kill_heal = 3);
    battle.foes[0].health = 1;
    battle.hit();
    assert_eq!(battle.lost(), 100 - 30);
}

#[test]
fn frost_slows_a_monsters_attacks() {
    assert_eq!(
        (
            duel(6, |_| {}).lost(),
            duel(6, |build| build.frost = 100).lost()
        ),
        (300, 200)
    );
}

#[test]
fn move_speed_saves_turns() {
    let mut battle = room("mage");
    battle.build.speed = 125;
    assert_eq!(battle.walk(10), 8.0);
}

#[test]
fn a_taunt_draws_monsters_past_allies() {
    let mut battle = room("mage");
    battle.build.taunts = true;
    battle.enlist(AllyKind::Minion);
    battle.add(2, &[]);
    battle.wait(3);
    assert_eq!((battle.lost(), battle.allies[0].health), (100, 2000));
}

#[test]
fn talents_add_fire_poison_and_frost() {
    assert_eq!(with_talent(2, "flame_enchant").wounds(), [200 + 2 * 15]);
    assert_eq!(with_talent(2, "lava_skin").wounds(), [200 + 15]);
    assert_eq!(
        with_talent(6, "toxin_stack").wounds(),
        [600 + 4 * (1 + 2 + 3 + 4 + 5 + 5)]
    );
    assert_eq!(with_talent(7, "frost_chain").lost(), 300);
    assert_eq!(with_talent(7, "frozen_heart").lost(), 300);
}

#[test]
fn talents_guard_heal_and_empower() {
    let mut battle = with_talent(1, "holy_might");
    battle.foes[0].rank = Rank::Elite;
    assert_eq!((battle.wounds()[0], battle.hit()), (100, 125));

    let mut battle = with_talent(1, "soul_leech");
    battle.foes[0].health = 1;
    battle.hit();
    assert_eq!(battle.lost(), 100 - 20);

    let mut battle = with_talent(0, "storm_blessing");
    battle.hero.energy = 0;
    battle.wait(2);
    assert_eq!(battle.hero.energy, 12);

    let mut battle = with_talent(0, "venom_resist");
    battle.add(-1, &[Mechanic::Curse]).attack = 0;
    battle.dummy(4, &[Mechanic::Snare]);
    battle.wait(10);
    assert!(battle.shown(Mechanic::Curse) > 0 && battle.shown(Mechanic::Snare) > 0);
    assert!(!battle.runs(battle.hero.slowed) && !battle.runs(battle.hero.weakened));

    let guarded = Build {
        rules: talent("sacred_guard"),
        ..build("mage")
    };
    assert_eq!(
        Battle::new(1, threat(1), guarded, None)
            .hero
            .barrier
            .amount(0.0),
        60
    );
}

#[test]
fn shadow_step_dodges_and_thunder_chain_arcs_at_their_odds() {
    let mut battle = with_talent(0, "shadow_step");
    battle.build.rules.extend(talent("thunder_chain"));
    battle.dummy(3, &[]);
    battle.hero.health = 1_000_000;
    battle
        .foes
        .iter_mut()
        .for_each(|foe| (foe.health, foe.max_health, foe.shield) = (1 << 30, 1 << 30, 1 << 30));
    (0..8000).for_each(|_| _ = battle.hit());
    // Three deviations of 4,000 attacks at 85%, and of 8,000 hits at 25%.
    assert!((3332..=3468).contains(&((1_000_000 - battle.hero.health) / 100)));
    assert!((1884..=2116).contains(&(battle.wounds()[1] / 50)));
}

#[test]
fn a_heart_is_a_hundredth_of_max_health_and_at_least_two() {
    let heart = |max_health| {
        Build {
            max_health,
            ..build("mage")
        }
        .heart()
    };
    assert_eq!([100, 200, 5300].map(heart), [2, 2, 53]);
}

#[test]
fn the_heros_shield_takes_damage_first_and_is_full_again_with_each_wave() {
    let shielded = Build {
        max_shield: 130,
        ..build("mage")
    };
    let mut battle = Battle::new(1, threat(1), shielded, None);
    battle.foes.clear();
    battle.add(1, &[]);
    battle.wait(3);
    assert_eq!((battle.hero.shield, battle.lost()), (0, 200 - 130));
    battle.foes.clear();
    battle.wait(7);
    assert_eq!(battle.hero.shield, 130);
}

#[test]
fn one_talent_feeds_another() {
    let burning = [talent("flame_enchant"), talent("kindling")].concat();
    let battle = duel(2, |build| build.rules.clone_from(&burning));
    assert_eq!(battle.wounds(), [100 + 140 + 2 * 15]);
}

#[test]
fn a_skills_upgrade_raises_only_that_skill() {
    let mut battle = with_talent(1, "fireball_upgrade");
    battle.act(Order::Cast(0)).unwrap();
    assert_eq!(battle.wounds(), [100 + 350 + 15]);
}

#[test]
fn a_breakers_talent_breaks_an_ordinary_shield_in_two_hits() {
    let mut battle = with_talent(0, "shield_splitter");
    assert_eq!([(); 3].map(|()| battle.hit()), [100, 100, 200]);
}
