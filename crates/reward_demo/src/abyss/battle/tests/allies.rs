use super::*;

#[test]
fn a_minion_has_twice_the_heros_health_and_a_fifth_more_attack() {
    let mut battle = room("mage");
    battle.add(2, &[]);
    battle.act(Order::Summon(AllyKind::Minion)).unwrap();
    assert_eq!(
        (battle.allies[0].health, battle.wounds()[0], battle.lost()),
        (2000 - 100, 120, 0)
    );
}

#[test]
fn a_turret_deals_six_and_the_floor_every_two_seconds_or_two_fifths_of_attack_if_that_is_more() {
    let mut battle = room("mage");
    assert_eq!(battle.turret_damage(), 40);
    battle.build.attack = 18;
    battle.dummy(6, &[]);
    battle.act(Order::Summon(AllyKind::Turret)).unwrap();
    battle.wait(5);
    assert_eq!(battle.wounds(), [3 * (6 + 5)]);
}

#[test]
fn a_frost_tower_slows_within_eight() {
    let mut battle = room("mage");
    battle.dummy(9, &[]);
    battle.dummy(10, &[]);
    battle.act(Order::Summon(AllyKind::FrostTower)).unwrap();
    assert_eq!(
        [0, 1].map(|index| battle.runs(battle.foes[index].state.slowed)),
        [true, false]
    );
}

#[test]
fn a_healer_gives_a_heart_every_four_seconds() {
    let mut battle = room("mage");
    battle.hero.health = 1;
    battle.act(Order::Summon(AllyKind::Healer)).unwrap();
    battle.wait(11);
    assert_eq!(battle.hero.health, 1 + 3 * 10);
}

#[test]
fn a_healer_heals_the_summons_near_it_and_nobody_far_off() {
    let mut battle = room("mage");
    battle.enlist(AllyKind::Minion);
    battle.enlist(AllyKind::Healer);
    battle.allies[0].health = 1;
    battle.hero.health = 1;
    battle.hero.at.x = 1;
    battle.wait(1);
    assert_eq!((battle.allies[0].health, battle.hero.health), (1 + 10, 1));
}

#[test]
fn the_oldest_summon_makes_room_and_the_companion_takes_no_slot() {
    for slots in 1..=4 {
        let mut battle = room("mage");
        battle.build.summon_slots = slots;
        battle.enlist(AllyKind::Companion);
        for kind in AllyKind::SUMMONS {
            battle.act(Order::Summon(kind)).unwrap();
            battle.wait(30);
        }
        let kinds: Vec<_> = battle.summons().map(|ally| ally.kind).collect();
        assert_eq!(
            (&kinds[..], battle.allies.len()),
            (&AllyKind::SUMMONS[4 - slots..], slots + 1)
        );
    }
}

#[test]
fn a_fallen_companion_is_up_again_on_the_next_floor() {
    let mut battle = room("mage");
    battle.enlist(AllyKind::Companion);
    battle.add(2, &[]).attack = 600;
    battle.wait(3);
    assert!(battle.allies[0].is_down() && battle.wounds() == [35]);
    assert_eq!(
        Battle::new(1, threat(6), build("mage"), Some(&battle)).allies[0].health,
        600
    );
}
