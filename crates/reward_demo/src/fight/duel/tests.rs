use super::*;

fn fight(foe: &str, level: u32, powers: Powers, card: &str) -> Fight {
    let foe = Foe::new(foe.to_owned().try_into().unwrap(), level, 100);
    Fight::new(
        foe,
        powers,
        &vec![Card::new(card).unwrap(); 6],
        Dice::new(1, 1),
    )
}

#[test]
fn armour_blunts_a_strike_but_not_a_piercing_one() {
    let powers = Powers {
        attack: 4,
        ..default()
    };
    let hurt = |amount| Beat::FoeHurt {
        amount,
        critical: false,
    };
    assert_eq!(
        fight("golem", 7, powers, "strike").play(0)[1],
        hurt(2 + 4 - 3)
    );
    assert_eq!(fight("golem", 7, powers, "shiv").play(0)[1], hurt(1 + 4));
}

#[test]
fn armour_and_then_block_come_off_a_hit() {
    let mut fight = fight(
        "goblin",
        10,
        Powers {
            armor: 2,
            ..default()
        },
        "guard",
    );
    let blow = fight.foe.intent().damage(0);
    fight.play(0);
    assert_eq!(fight.end_round().0, [Beat::HeroHurt(blow - 2 - 4)]);
}

#[test]
fn ambush_venom_ward_and_spikes_work_without_a_card() {
    let powers = Powers {
        ambush: 7,
        venom: 2,
        ward: 5,
        spikes: 3,
        ..default()
    };
    let mut fight = fight("goblin", 10, powers, "guard");
    let blow = fight.foe.intent().damage(0);
    assert!(fight.end_round().0.contains(&Beat::HeroHurt(blow - 5)));
    assert_eq!(fight.foe.max_health - fight.foe.health, 7 + 2 + 3);
    assert_eq!((fight.block, fight.foe.poison), (5, 1 + 2));
}

#[test]
fn opening_actions_last_for_the_first_round() {
    let mut fight = fight(
        "goblin",
        10,
        Powers {
            opening_actions: 1,
            ..default()
        },
        "heavy_blow",
    );
    assert!(!fight.play(0).is_empty() && !fight.play(0).is_empty());
    fight.end_round();
    assert!(!fight.play(0).is_empty());
    assert_eq!(fight.play(0), []);
}

#[test]
fn a_hoarder_escapes_a_long_fight() {
    let mut fight = fight("goblin_hoarder", 3, Powers::default(), "guard");
    let endings: Vec<_> = (0..5).map(|_| fight.end_round().1).collect();
    assert_eq!(endings, [None, None, None, None, Some(Ending::Escaped)]);
}

/// A fight against a goblin of 132 health, with six of one card and these rules.
fn ruled(card: &str, rules: &str) -> Fight {
    let mut fight = fight("goblin", 10, Powers::default(), card);
    fight.open(crate::content::parse("rules", rules));
    fight
}

fn wounds(fight: &Fight) -> i32 {
    fight.foe.max_health - fight.foe.health
}

#[test]
fn one_rule_sets_off_the_next_and_never_itself() {
    let mut fight = ruled(
        "strike",
        "[(on: Hit, then: Poison, amount: 1), (on: Poison, then: Block, amount: 2),
        (on: Block, then: Damage, amount: 3), 
        (on: Poison, then: Poison, amount: 4)]",
    );
    fight.play(0);
    // Poison is added twice, and each time brings block.
    assert_eq!((fight.foe.poison, fight.block), (1 + 4, 2 + 2));
    // The second block ends a chain of three rules, so only the first deals damage.
    assert_eq!(wounds(&fight), 2 + 3);
}

#[test]
fn a_rule_waits_for_its_nth_time_and_its_condition() {
    let mut fight = ruled(
        "strike",
        "[(on: Hit, every: 2, then: Poison, amount: 1), (on: Hit, when: FoePoisoned, then: Damage, amount: 10)]",
    );
    let totals = [(); 3].map(|()| {
        fight.play(0);
        wounds(&fight)
    });
    assert_eq!(totals, [2, 4 + 10, 6 + 20]);
}

#[test]
fn a_rule_can_measure_the_heros_block() {
    let mut fight = ruled(
        "guard",
        "[(on: RoundEnd, then: Damage, amount: 50, of: Block)]",
    );
    fight.play(0);
    fight.play(0);
    fight.end_round();
    assert_eq!(wounds(&fight), 4);
}

#[test]
fn a_kill_counts_once_however_many_hits_follow() {
    let mut fight = ruled("flurry", "[(on: Kill, then: Heal, amount: 5)]");
    fight.foe.health = 1;
    let beats = fight.play(0);
    assert_eq!(
        beats
            .iter()
            .filter(|it| **it == Beat::HeroHealed(5))
            .count(),
        1
    );
}

#[test]
fn a_rule_reads_as_it_plays_at_its_rank() {
    let rule: Rule = crate::content::parse("rule", "(on: Hit, every: 3, then: Damage, amount: 4)");
    assert_eq!(
        rule.at_rank(3).text().english(),
        "Every 3rd hit: deal 12 damage."
    );
}

#[test]
fn a_card_counts_as_discarded_once_it_is_played() {
    let mut fight = ruled("strike", "[]");
    fight.play(0);
    assert_eq!(fight.discarded(), 1);
}

#[test]
fn a_stat_gained_in_mid_fight_adds_to_the_rage_gained_in_it() {
    let mut fight = ruled("war_cry", "[]");
    fight.play(0);
    fight.follow(
        Powers {
            attack: 5,
            ..default()
        },
        Vec::new(),
    );
    assert_eq!(fight.powers.attack, 5 + 2);
}
