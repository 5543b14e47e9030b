use std::collections::BTreeSet;

use super::*;
use crate::abyss::tactics;

fn openings(floor: u32) -> impl Iterator<Item = Battle> {
    let threat = Threat {
        boss_floor: floor.is_multiple_of(10),
        ..threat(floor)
    };
    (0..200).map(move |seed| Battle::new(seed, threat, build("mage"), None))
}

fn monsters(floor: u32) -> Vec<Foe> {
    openings(floor).flat_map(|battle| battle.foes).collect()
}

#[test]
fn every_theme_monster_and_mechanic_comes_up() {
    let themes: BTreeSet<_> = openings(1).map(|battle| battle.theme.as_str()).collect();
    assert!(
        themes
            .into_iter()
            .eq(["frost", "holy", "lava", "poison", "shadow", "storm"])
    );
    let foes = [monsters(5), monsters(10)].concat();
    assert!(
        CODEX
            .monsters
            .keys()
            .all(|&id| foes.iter().any(|foe| foe.sprite == id))
    );
    assert!(
        Mechanic::ALL
            .into_iter()
            .all(|mechanic| foes.iter().any(|foe| foe.has(mechanic)))
    );
}

#[test]
fn a_monster_has_one_to_three_different_mechanics_by_tier() {
    for (floor, count) in [(9, 1), (11, 2), (29, 2), (31, 3)] {
        for foe in monsters(floor) {
            let different: BTreeSet<_> =
                foe.mechanics.iter().map(|(mechanic, _)| mechanic).collect();
            assert_eq!((foe.mechanics.len(), different.len()), (count, count));
            assert!(foe.sprite != "bomber" || foe.has(Mechanic::Explode));
            assert!(foe.sprite != "cave_spider" || foe.has(Mechanic::Stealth));
            assert!(foe.sprite != "zombie" || !foe.has(Mechanic::Split));
        }
    }
}

#[test]
fn split_waits_for_floor_three_and_revive_for_floor_five() {
    let comes = |floor, mechanic| monsters(floor).iter().any(|foe| foe.has(mechanic));
    assert!(!comes(2, Mechanic::Split) && comes(3, Mechanic::Split));
    assert!(!comes(4, Mechanic::Revive) && comes(5, Mechanic::Revive));
}

#[test]
fn twenty_waves_come_and_the_crystals_fall_after_five_minutes() {
    let mut battle = Battle::new(1, threat(1), build("mage"), None);
    let mut starts = vec![0];
    for second in 1..=300 {
        assert!((2..=3).contains(&battle.crystals.len()));
        battle.foes.clear();
        battle.wait(1);
        if battle.waves as usize > starts.len() {
            starts.push(second);
        }
    }
    let expected: Vec<_> = (0..8)
        .map(|n| n * 10)
        .chain((1..=12).map(|n| 70 + n * 15))
        .collect();
    assert_eq!(starts, expected);
    assert!(battle.is_won());
}

#[test]
fn a_crystal_takes_a_core() {
    let mut battle = room("mage");
    battle.crystals.push(battle.hero.at + Tile::UP);
    assert_eq!(battle.act(Order::Step(Tile::UP)), Err(Balk::NoCore));
    battle.build.cores = 1;
    battle.act(Order::Step(Tile::UP)).unwrap();
    assert!(battle.is_won() && battle.deeds == [Deed::CoreUsed]);
}

#[test]
fn a_fight_saved_at_every_turn_goes_as_one_that_never_stopped() {
    let sturdy = Build {
        max_health: 100_000,
        attack: 2000,
        ..build("ranger")
    };
    let mut straight = Battle::new(3, threat(35), sturdy, None);
    let mut saved = straight.clone();
    for _ in 0..80 {
        saved = ron::from_str(&ron::to_string(&saved).unwrap()).unwrap();
        for battle in [&mut straight, &mut saved] {
            battle.act(tactics::choose(battle, &[])).unwrap();
            battle.cues.clear();
        }
    }
    assert!(straight.paid() > 5);
    assert_eq!(saved, straight);
}

#[test]
fn the_hero_greets_some_waves_with_each_of_its_lines() {
    let cues = (1..=5).flat_map(openings).flat_map(|battle| battle.cues);
    let said: Vec<_> = cues
        .filter_map(|cue| match cue {
            Cue::Said(line) => Some(line),
            _ => None,
        })
        .collect();
    // Three deviations of 1,000 waves at 30%.
    assert!((257..=343).contains(&said.len()), "{}", said.len());
    assert_eq!(BTreeSet::from_iter(said).len(), 4);
}
