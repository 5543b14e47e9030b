use super::{Mechanic::*, *};

#[test]
fn charge_dashes_then_runs_faster_and_dashes_again_after_three_seconds() {
    let mut battle = room("mage");
    battle.add(12, &[Charge]);
    battle.wait(1);
    assert_eq!(battle.distance(), 9.0);
    battle.wait(2);
    assert_eq!((battle.distance(), battle.shown(Charge)), (6.0, 1));
    battle.wait(1);
    assert_eq!((battle.distance(), battle.shown(Charge)), (3.0, 2));
}

#[test]
fn split_leaves_two_to_four_copies_with_35_percent_that_pay_nothing() {
    let mut counts = std::collections::BTreeSet::new();
    for seed in 0..30 {
        let mut battle = Battle {
            seed,
            ..room("mage")
        };
        battle.dummy(3, &[Split]).health = 1;
        battle.hit();
        counts.insert(battle.foes.len());
        assert!(battle.foes.iter().all(|copy| copy.health == 3500));
        battle.foes.iter_mut().for_each(|copy| copy.health = 0);
        battle.wait(1);
        assert_eq!(
            (battle.foes.len(), battle.paid(), battle.shown(Split)),
            (0, 1, 1)
        );
    }
    assert!(counts.into_iter().eq(2..=4));
}

#[test]
fn shield_lets_a_tenth_through_for_three_seconds_in_every_six_and_a_half() {
    let mut battle = room("mage");
    battle.dummy(3, &[Shield]);
    battle.wait(1);
    assert_eq!([(); 4].map(|()| battle.hit()), [10, 10, 10, 100]);
    battle.wait(60);
    assert_eq!(battle.shown(Shield), 10);
}

#[test]
fn repair_heals_four_percent_a_second_after_four_seconds_of_peace() {
    let mut battle = room("mage");
    battle.dummy(3, &[Repair]).health = 5100;
    battle.hit();
    battle.wait(3);
    assert_eq!(battle.foes[0].health, 5000);
    battle.wait(2);
    assert_eq!((battle.foes[0].health, battle.shown(Repair)), (5800, 2));
}

#[test]
fn kite_backs_a_ranged_monster_away_every_two_seconds() {
    let mut battle = room("mage");
    battle.add(1, &[Kite]).reach = 6.0;
    battle.wait(2);
    let first = battle.distance();
    assert!(first >= 2.0 && battle.shown(Kite) == 1);
    battle.wait(1);
    assert!(battle.distance() > first && battle.shown(Kite) == 2);
}

#[test]
fn blink_lands_behind_the_hero_every_five_seconds() {
    let mut battle = room("mage");
    battle.dummy(5, &[Blink]);
    battle.hit();
    assert_eq!(battle.foes[0].at, battle.hero.at + Tile::LEFT);
    (0..4).for_each(|_| _ = battle.hit());
    assert_eq!(battle.shown(Blink), 1);
    battle.hit();
    assert_eq!(battle.foes[0].at, battle.hero.at + Tile::RIGHT);
}

#[test]
fn stealth_comes_once_at_40_percent_and_hides_a_faster_harder_hitter_for_good_from_all_but_close_by()
 {
    let mut battle = room("mage");
    battle.add(1, &[Stealth]).health = 4200;
    battle.hit();
    assert_eq!((battle.shown(Stealth), battle.lost()), (0, 100));
    battle.hit();
    battle.wait(1);
    assert_eq!(battle.lost(), 250);
    battle.foes[0].attack = 0;
    battle.wait(60);
    assert_eq!((battle.seen().count(), battle.shown(Stealth)), (1, 1));
    battle.hero.at.x -= 3;
    assert_eq!(
        battle.act(Order::Attack(battle.foes[0].serial)),
        Err(Balk::NoTarget)
    );
    assert_eq!(battle.hunt(), Some(Order::Step(Tile::RIGHT)));

    let mut battle = room("mage");
    battle.add(12, &[Stealth]).health = 1;
    battle.wait(4);
    assert_eq!(
        battle.distance(),
        7.0,
        "four seconds at 1.3 tiles are five whole steps"
    );
}

#[test]
fn explode_hurts_within_four_and_a_half_tiles_and_kills_the_monster() {
    for (steps, lost) in [(2, 180), (3, 0)] {
        let mut battle = room("mage");
        battle.dummy(2, &[Explode]);
        battle.wait(1);
        battle.walk(steps);
        battle.wait(3 - steps);
        assert_eq!((battle.lost(), battle.foes.len()), (lost, 0));
    }
}

#[test]
fn snare_slows_the_hero_by_30_percent_for_six_seconds_in_every_seven() {
    let mut battle = room("mage");
    battle.dummy(3, &[Snare]);
    battle.wait(1);
    assert_eq!(
        battle.walk(3),
        4.0,
        "three steps at 0.7 tiles a second take 4.3 seconds"
    );
    battle.hero.at.x += 3;
    battle.wait(2);
    assert!(!battle.runs(battle.hero.slowed));
    battle.wait(1);
    assert_eq!(battle.shown(Snare), 2);
}

#[test]
fn curse_weakens_for_five_seconds_on_65_percent_of_melee_hits() {
    let mut battle = room("mage");
    battle.add(1, &[Curse]).attack = 0;
    battle.hero.health = 1_000_000;
    battle.wait(20_000);
    assert!(
        (6350..=6650).contains(&battle.shown(Curse)),
        "three deviations of 10,000 hits"
    );
    battle.cues.clear();
    while battle.shown(Curse) == 0 {
        battle.wait(1);
    }
    battle.foes[0].reach = 0.0;
    assert_eq!([(); 6].map(|()| battle.hit()), [70, 70, 70, 70, 70, 100]);
}

#[test]
fn revive_raises_an_unpaid_monster_after_ten_seconds_unless_stamped_out() {
    let slain = || {
        let mut battle = room("mage");
        battle.dummy(1, &[Revive]).health = 1;
        battle.hit();
        battle
    };
    let mut battle = slain();
    battle.wait(9);
    assert!(battle.foes.is_empty() && !battle.is_won());
    battle.wait(1);
    battle.foes[0].health = 1;
    battle.hit();
    assert!(battle.is_won() && battle.paid() == 1);

    let mut battle = slain();
    battle.act(Order::Step(Tile::RIGHT)).unwrap();
    assert!(battle.is_won());
}

fn boss_room(theme: &str) -> Battle {
    let mut battle = Battle {
        theme: theme.into(),
        waves: u32::MAX,
        ..room("mage")
    };
    battle.spawn_boss();
    let boss = &mut battle.foes[0];
    boss.at = battle.hero.at + Tile::RIGHT;
    boss.worn.clear();
    boss.hide = 0;
    boss.mechanics.retain(|(mechanic, _)| *mechanic == Mirage);
    battle
}

#[test]
fn mirage_gives_the_shadow_boss_two_doubles_at_half_health_which_go_with_it() {
    let mut battle = boss_room("shadow");
    battle.foes[0].health = 5200;
    battle.hit();
    assert_eq!(battle.foes.len(), 1);
    battle.hit();
    battle.hit();
    assert_eq!((battle.foes.len(), battle.shown(Mirage)), (3, 1));
    battle.foes[0].health = 1;
    battle.hit();
    assert!(battle.is_won() && battle.paid() == 1);
    assert!(!boss_room("holy").foes[0].has(Mirage));
}

#[test]
fn the_lava_boss_sets_the_hero_alight_and_the_frost_boss_puts_fire_out() {
    let after_a_fireball = |theme| {
        let mut battle = boss_room(theme);
        battle.act(Order::Cast(0)).unwrap();
        battle.wait(1);
        (battle.lost(), battle.wounds()[0])
    };
    assert_eq!(after_a_fireball("holy"), (100, 280));
    assert_eq!(after_a_fireball("lava"), (115, 280));
    assert_eq!(after_a_fireball("frost"), (100, 250));
}

#[test]
fn a_boss_slams_the_ground_that_it_marked() {
    for (steps, lost) in [(1, 250), (2, 0)] {
        let mut battle = boss_room("holy");
        battle.foes[0].reach = 0.0;
        battle.foes[0].speed = 0;
        battle.wait(13);
        battle.walk(steps);
        battle.wait(3 - steps);
        assert_eq!(battle.lost(), lost);
    }
}

#[test]
fn a_milestones_boss_is_the_themes_own_with_an_elites_figures_and_slams() {
    let mut battle = Battle {
        theme: "holy".into(),
        ..room("mage")
    };
    battle.threat.elite.health = 600;
    battle.spawn_champion();
    battle.foes[0].mechanics.clear();
    let boss = &battle.foes[0];
    assert_eq!(
        (boss.name.as_str(), boss.rank, boss.health),
        ("Fallen seraph", Rank::Elite, 600)
    );
    battle.wait(5);
    assert!(battle.is_marked());
}
