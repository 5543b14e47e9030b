use super::*;

/// Uses a skill among dummies at these distances.
fn cast(class: &str, id: &str, distances: &[i32]) -> Battle {
    let mut battle = room(class);
    distances
        .iter()
        .for_each(|&distance| _ = battle.dummy(distance, &[]));
    let slot = battle
        .build
        .skills()
        .iter()
        .position(|skill| skill.id == id)
        .unwrap();
    battle.act(Order::Cast(slot)).unwrap();
    battle
}

#[test]
fn each_skill_costs_its_energy_and_waits_out_its_cooldown() {
    let warrior = [
        ("charge_slash", 30, 6),
        ("whirlwind", 40, 8),
        ("iron_wall", 25, 10),
        ("sunder", 35, 10),
    ];
    let ranger = [
        ("multishot", 30, 5),
        ("piercing_shot", 35, 10),
        ("roll", 20, 8),
        ("arrow_rain", 45, 12),
    ];
    let mage = [
        ("fireball", 30, 5),
        ("frost_nova", 35, 9),
        ("chain_lightning", 40, 10),
        ("arcane_shield", 30, 12),
        ("meteor", 70, 60),
    ];
    for (class, skills) in [
        ("warrior", &warrior[..]),
        ("ranger", &ranger),
        ("mage", &mage),
    ] {
        for (slot, &(id, energy, cooldown)) in skills.iter().enumerate() {
            let mut battle = cast(class, id, &[1]);
            assert_eq!(battle.hero.energy, 100 - energy + 4, "{id}");
            battle.wait(cooldown - 2);
            assert_eq!(battle.act(Order::Cast(slot)), Err(Balk::NotReady), "{id}");
            battle.wait(1);
            assert_eq!(battle.act(Order::Cast(slot)), Ok(()), "{id}");
        }
    }
}

#[test]
fn a_skill_that_cannot_be_used_costs_neither_energy_nor_time() {
    let mut battle = room("mage");
    battle.build.learned = 0;
    let before = battle.clone();
    assert_eq!(battle.act(Order::Cast(0)), Err(Balk::NoTarget));
    assert_eq!(battle.act(Order::Cast(2)), Err(Balk::NotLearned));
    assert_eq!(battle, before);
    battle.hero.energy = 29;
    assert_eq!(battle.act(Order::Cast(0)), Err(Balk::NoEnergy));
}

#[test]
fn energy_gains_four_a_second_and_eight_a_kill_up_to_100() {
    let mut battle = room("mage");
    battle.hero.energy = 0;
    battle.dummy(1, &[]).health = 1;
    battle.hit();
    assert_eq!(battle.hero.energy, 12);
    battle.wait(30);
    assert_eq!(battle.hero.energy, 100);
}

#[test]
fn charge_slash_dashes_six_and_hits_all_round() {
    let battle = cast("warrior", "charge_slash", &[7, 8, 10]);
    assert_eq!(
        (battle.hero.at, battle.wounds()),
        (field::START + Tile::new(6, 0), vec![220, 220, 0])
    );
}

#[test]
fn iron_wall_takes_40_percent_off_for_four_seconds() {
    let mut battle = cast("warrior", "iron_wall", &[]);
    battle.add(1, &[]);
    battle.wait(3);
    assert_eq!(
        battle.lost(),
        2 * 45,
        "a warrior takes three quarters to begin with"
    );
    battle.wait(2);
    assert_eq!(battle.lost(), 2 * 45 + 75);
}

#[test]
fn whirlwind_hits_within_five_and_knocks_back() {
    let battle = cast("warrior", "whirlwind", &[1, -5, 6]);
    assert_eq!(battle.wounds(), [150, 150, 0]);
    assert!(battle.distance() >= 3.0);
}

#[test]
fn sunder_and_piercing_shot_add_ten_break_for_eight_seconds() {
    for (class, id, distance, damage) in [
        ("warrior", "sunder", 1, 180),
        ("ranger", "piercing_shot", 7, 200),
    ] {
        let mut battle = cast(class, id, &[distance]);
        assert_eq!((battle.wounds()[0], battle.foes[0].shield), (damage, 498));
        (0..9).for_each(|_| _ = battle.hit());
        assert_eq!(battle.foes[0].shield, 498 - 8 * 2 - 1);
    }
}

#[test]
fn multishot_hits_each_monster_within_twelve() {
    let mut battle = room("ranger");
    battle.hero.at.x = 1;
    for distance in [2, 12, 13] {
        battle.dummy(distance, &[]);
    }
    battle.act(Order::Cast(0)).unwrap();
    assert_eq!(battle.wounds(), [90, 90, 0]);
}

#[test]
fn arrow_rain_hits_each_monster_within_ten() {
    assert_eq!(
        cast("ranger", "arrow_rain", &[-3, 10, 11]).wounds(),
        [120, 120, 0]
    );
}

#[test]
fn roll_goes_back_six_and_speeds_up() {
    let mut battle = cast("ranger", "roll", &[1]);
    assert_eq!(battle.hero.at.x, field::START.x - 6);
    assert!(battle.walk(5) < 4.0);
}

#[test]
fn fireball_hits_one_monster_and_burns_for_three_seconds() {
    let mut battle = cast("mage", "fireball", &[3, 4]);
    battle.wait(5);
    assert_eq!(battle.wounds(), [250 + 3 * 15, 0]);
}

#[test]
fn frost_nova_hits_and_slows_within_six() {
    let mut battle = cast("mage", "frost_nova", &[6, -7]);
    assert_eq!(battle.wounds(), [120, 0]);
    battle.foes[0].speed = 100;
    battle.wait(2);
    assert_eq!(battle.distance(), 5.0);
}

#[test]
fn chain_lightning_hits_three() {
    assert_eq!(
        cast("mage", "chain_lightning", &[2, 5, 9, 12]).wounds(),
        [150, 150, 150, 0]
    );
}

#[test]
fn arcane_shield_absorbs_eight_hearts_within_twelve_seconds() {
    for (wait, lost) in [(10, 20), (11, 100)] {
        let mut battle = cast("mage", "arcane_shield", &[]);
        battle.wait(wait);
        battle.add(1, &[]);
        battle.wait(1);
        assert_eq!(battle.lost(), lost);
    }
}

#[test]
fn meteor_hits_and_burns_within_nine() {
    assert_eq!(cast("mage", "meteor", &[-9, 9, 10]).wounds(), [415, 415, 0]);
}
