//! Scaling by floor, the floors that are open, and what a descent keeps and risks.

use reward_plugin::{
    depth::{DepthRules, EnterFloor, FloorEntered},
    level::{DeathSettled, Died},
    looter::Health,
    prelude::*,
    view::Context,
};

use crate::diver::{Diver, abyss_odds, assert_near, assert_rejected};

fn depth() -> DepthRules {
    Preset::Abyss.tables().depth().unwrap().clone()
}

fn standing(diver: &Diver) -> (u32, u64) {
    let experience = diver.get::<Experience>();
    (experience.level(), experience.progress())
}

#[test]
fn health_and_attack_are_the_published_figures() {
    for (floor, players, rank, expected) in [
        (1, 1, "ordinary", (60, 5)),
        (11, 1, "elite", (960, 14)),
        (35, 2, "boss", (83_835, 41)),
        (100, 1, "ordinary", (460_200, 248)),
        (100, 1, "boss", (2_000_000, 446)),
        // 5 x 1.1 is a half, and rounds up.
        (6, 1, "ordinary", (66, 6)),
        // Past floor 100 the position keeps rising: x 1.2 here.
        (101, 1, "ordinary", (468_000, 252)),
        (u32::MAX, u32::MAX, "boss", (2_000_000, 500)),
    ] {
        let depth = depth();
        let figures = depth.figures(floor, players, rank).unwrap();
        assert_eq!(
            (figures.health, figures.attack),
            expected,
            "floor {floor} {rank}"
        );
    }
}

#[test]
fn each_tier_has_its_published_row_and_kills_drop_gear_by_it() {
    let rows = [
        (60, 5, 0, "leather", 10, 10, 1),
        (160, 9, 8, "iron", 25, 12, 1),
        (430, 14, 14, "diamond", 45, 14, 1),
        (1_150, 21, 24, "diamond", 60, 16, 1),
        (3_100, 31, 32, "netherite", 70, 18, 1),
        (8_300, 46, 40, "netherite", 78, 20, 2),
        (22_000, 68, 46, "netherite", 84, 22, 2),
        (58_000, 99, 52, "netherite", 88, 24, 2),
        (150_000, 145, 58, "netherite", 92, 26, 2),
        (390_000, 210, 64, "netherite", 96, 28, 2),
    ];
    let tables = Preset::Abyss.tables();
    let depth = depth();
    let pieces = |table, floor: u32| {
        let vars = Vars::new().with("floor", floor.into());
        let odds = tables
            .loot()
            .odds(table, &Context::new().with_vars(&vars))
            .unwrap();
        let gear = odds
            .drops
            .iter()
            .filter(|row| row.subject.kind == RewardKind::Gear);
        gear.map(|row| row.mean).sum::<f64>()
    };
    for (first, row) in (1..).step_by(10).zip(rows) {
        let it = depth.figures(first, 1, "ordinary").unwrap();
        let [reference, enchanted, drop, sure] =
            ["reference_break", "enchanted", "gear_drop", "sure_gear"]
                .map(|name| it.tier.vars.get(name).unwrap());
        let armor = it.tier.armor.unwrap().as_str();
        assert_eq!(
            (
                it.health, it.attack, reference, armor, enchanted, drop, sure
            ),
            row
        );
        for floor in [first, first + 9] {
            assert_near(pieces("ordinary", floor), drop as f64 / 100.0, 1e-12);
            assert_near(
                pieces("elite", floor),
                sure as f64 + drop as f64 / 100.0,
                1e-12,
            );
            assert_eq!(depth.is_boss_floor(floor), floor != first);
        }
    }
}

#[test]
fn cores_and_keys_drop_at_the_published_rates() {
    for (rank, cores, keys) in [
        ("ordinary", 0.35, 0.03),
        ("elite", 2.0, 0.03),
        ("boss", 3.0, 0.1),
    ] {
        assert_near(
            abyss_odds(rank, 7, &Reward::currency("cores", 1)).1,
            cores,
            1e-12,
        );
        assert_near(
            abyss_odds(rank, 7, &Reward::currency("abyss_keys", 1)).0,
            keys,
            1e-12,
        );
    }
}

#[test]
fn floor_0_a_party_of_0_and_an_unknown_rank_are_refused() {
    let reason = |floor, players, rank| {
        depth()
            .figures(floor, players, rank)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(reason(0, 1, "boss"), "there is no floor 0");
    assert_eq!(reason(1, 0, "boss"), "there is no party of 0");
    assert_eq!(
        reason(1, 1, "bos"),
        "the tables have no rank `bos`; did you mean `boss`?"
    );
    let mut diver = Diver::abyss();
    assert_eq!(
        diver.refusal(EnterFloor::new(diver.hero, 0)),
        "there is no floor 0"
    );
    let mut diver = Diver::with("");
    assert_eq!(
        diver.refusal(EnterFloor::new(diver.hero, 1)),
        "the tables have no `depth` section"
    );
}

#[test]
fn floors_open_with_the_level() {
    for level in 1..100 {
        assert_eq!(depth().deepest_open(level), Some(10.max(level / 10 * 10)));
    }
    assert_eq!(depth().deepest_open(100), None);
    let mut diver = Diver::at_level(19);
    (1..=10).for_each(|floor| diver.ask(EnterFloor::new(diver.hero, floor)));
    assert!(
        diver
            .refusal(EnterFloor::new(diver.hero, 11))
            .starts_with("floor 11 is closed")
    );
}

#[test]
fn a_key_starts_a_descent_deeper_and_kills_then_pay_by_that_tier() {
    let mut diver = Diver::at_level(40);
    let hero = diver.hero;
    assert!(
        diver
            .refusal(EnterFloor::new(hero, 2))
            .contains("1 of currency abyss_keys")
    );
    diver.grant(Reward::currency("abyss_keys", 2));
    assert_eq!(
        diver.hear::<FloorEntered>(EnterFloor::new(hero, 30))[0].tier,
        3
    );
    let shallow = diver.slay("ordinary")[0].reward.clone();
    let keys = diver.money("abyss_keys");
    diver.ask(EnterFloor::new(hero, 31));
    assert_eq!((keys, diver.money("abyss_keys")), (1, 1));
    let deep = diver.slay("ordinary")[0].reward.clone();
    let exp = |floor| Reward::exp(depth().tier(floor).unwrap().vars.get("exp").unwrap() as u64);
    assert_eq!((shallow, deep), (exp(30), exp(31)));

    diver.retreat();
    assert_eq!(
        diver.refusal(EnterFloor::new(hero, 30)),
        "the run has ended"
    );
}

#[test]
fn death_costs_a_tenth_of_the_progress_and_never_a_level() {
    let mut diver = Diver::abyss();
    diver.ask(FightBegan::new(diver.hero));
    // The first two levels cost 20 and 33, and wait for the fight to end.
    diver.grant(Reward::exp(20 + 33 + 39));
    assert_eq!(
        diver.hear::<DeathSettled>(Died::new(diver.hero))[0].exp_lost,
        3
    );
    assert_eq!(diver.retreat().holdings.history.exp_lost(), 3);
    assert_eq!(diver.refusal(Died::new(diver.hero)), "the run has ended");
    assert_eq!(standing(&diver.restarted()), (3, 36));
}

#[test]
fn retreat_banks_all_that_lasts_once_and_cores_end_with_the_descent() {
    let mut diver = Diver::abyss();
    let lasting = [
        Reward::currency("abyss_coins", 70),
        Reward::currency("abyss_keys", 2),
        Reward::exp(25),
    ];
    let fleeting = [Reward::currency("cores", 4), Reward::curio("lava_skin")];
    lasting
        .iter()
        .chain(&fleeting)
        .for_each(|reward| diver.grant(reward.clone()));
    let saved = diver.save();
    let summary = diver.retreat();
    assert_eq!(summary.banked, lasting);
    assert_eq!(summary.holdings.history.earned().get("cores"), 4);

    diver.load_run(&saved);
    assert_eq!(diver.retreat().banked, []);
    let diver = diver.restarted();
    assert_eq!(
        ["abyss_coins", "abyss_keys", "cores"].map(|id| diver.money(id)),
        [70, 2, 0]
    );
    assert_eq!(
        (standing(&diver), diver.get::<Curios>().iter().count()),
        ((2, 5), 0)
    );
}

#[test]
fn a_kept_level_brings_its_growth_into_each_run_and_stops_at_100() {
    let mut diver = Diver::abyss();
    diver.grant(Reward::exp(100_000_000));
    let grown = diver.get::<Stats>().get("attack");
    assert!(grown > 1000 * Diver::abyss().stat("attack"));
    for seed in [8, 9] {
        diver.ask(StartRun::new(seed));
        assert_eq!((standing(&diver), diver.stat("attack")), ((100, 0), grown));
        assert_eq!(diver.get::<Health>().missing(), 0);
        diver.slay("boss");
    }
}

#[test]
fn the_heros_growth_keeps_pace_with_the_tiers() {
    for level in (20..=100).step_by(10) {
        let diver = Diver::at_level(level);
        let depth = depth();
        let monster = depth.figures(level, 1, "ordinary").unwrap();
        let hits_to_kill = monster.health.div_ceil(diver.stat("attack") as u64);
        let hits_to_die = diver.get::<Health>().max() / monster.attack;
        assert!(
            (4..=6).contains(&hits_to_kill) && (20..=25).contains(&hits_to_die),
            "level {level}"
        );
    }
}

#[test]
fn summon_slots_open_at_levels_25_50_and_75() {
    let slots = [1, 24, 25, 49, 50, 74, 75, 100].map(|it| Diver::at_level(it).stat("summon_slots"));
    assert_eq!(slots, [1, 1, 2, 2, 3, 3, 4, 4]);
}

#[test]
fn each_theme_offers_its_two_talents_until_they_are_held() {
    for (theme, cards) in [
        ("lava", ["flame_enchant", "lava_skin"]),
        ("frost", ["frost_chain", "frozen_heart"]),
        ("poison", ["toxin_stack", "venom_resist"]),
        ("holy", ["holy_might", "sacred_guard"]),
        ("shadow", ["shadow_step", "soul_leech"]),
        ("storm", ["thunder_chain", "storm_blessing"]),
    ] {
        let mut diver = Diver::abyss();
        for (held, card) in cards.into_iter().enumerate() {
            diver.ask(OpenOffer::table(diver.hero, format!("{theme}_talents")));
            let (entity, choices) = diver.offer();
            assert_eq!(choices.len(), 3 - held);
            assert_eq!(choices[0].rewards, [Reward::curio(card)]);
            diver.ask(PickChoice::new(entity, 0));
        }
    }
}

#[test]
fn mistakes_in_the_section_are_errors_at_load() {
    const DEPTH: &str = r#"depth: (
        floors_per_tier: 10, last_tier: 3, ranks: {"ordinary": ()}, opens: [(level: 1, floor: 5), (level: 9)],
        tiers: [(tier: 1, health: 1, attack: 1), (tier: 2, health: 1, attack: 1), (tier: 3, health: 1, attack: 1)],
    )"#;
    for (from, to, words) in [
        ("(tier: 2, health: 1, attack: 1),", "", "tier 2 is missing"),
        ("last_tier: 3", "last_tier: 4", "tier 4 is missing"),
        (
            "last_tier: 3",
            "last_tier: 2",
            "there can be no tier past 2",
        ),
        ("(tier: 2", "(tier: 1", "the tier is 1"),
        ("per_tier: 10", "per_tier: 0", "`floors_per_tier` is 0"),
        ("health: 1", "health: -1", "cannot be negative"),
        ("level: 9", "level: 1", "the level is 1"),
        ("\"ordinary\": ()", "", "`depth` has no rank"),
        (
            "attack: 1)",
            "attack: 1, vars: {\"stat:luck\": 1})",
            "cannot set a name with a colon",
        ),
    ] {
        assert_rejected(&DEPTH.replacen(from, to, 1), words);
    }
    let no_tiers = r#"depth: (floors_per_tier: 1, ranks: {"a": ()}, tiers: []), loot: {"t": AtDepth("u"), "u": Nothing}"#;
    assert_rejected(no_tiers, "tier 1 is missing");
    assert_rejected(&format!(r#"{DEPTH}, loot: {{"t": AtDepth("t")}}"#), "cycle");
    assert_rejected(
        r#"loot: {"t": AtDepth("u"), "u": Nothing}"#,
        "no `depth` section",
    );
    assert_rejected(
        r#"levels: (growth: {"a": [(level: 5, add: 1), (level: 5, add: 2)]})"#,
        "at least 6",
    );
}
